"""Laying tokens on cells, looking at them and taking them away."""

from collections.abc import Sequence
from dataclasses import dataclass

from sgc.runtime.engine import triggers
from sgc.runtime.model.events import Event
from sgc.runtime.model.periods import PeriodRun
from sgc.runtime.model.pieces import Piece, Side
from sgc.runtime.model.secrecy import sees_token
from sgc.runtime.model.terms import Deed, whole
from sgc.runtime.model.tokens import Token
from sgc.runtime.modes.map.state import map_of

# Far more than any box holds. It keeps a runaway skill from filling the memory.
_MOST = 999


@dataclass(eq=False, slots=True)
class TokenEvent(Event):
    token: Token
    cell: str | None


def find(
    piece: Piece,
    name: str = "",
    side: Side | None = None,
    face_down: bool = False,
    sees_all: bool = False,
    among: Sequence[Token] | None = None,
) -> list[Token]:
    """One whose face the piece has not seen answers to no name, or asking would give it away."""
    return [
        token
        for token in (map_of(piece.game).tokens if among is None else among)
        if side in (None, token.owner.side) and (token.face_down or not face_down)
        if not name or (token.name == name and (sees_all or sees_token(piece.controller, token)))
    ]


def on_cells(tokens: Sequence[Token], cells: Sequence[str]) -> list[Token]:
    return [token for token in tokens if token.cell in cells]


def cells_with(tokens: Sequence[Token]) -> list[str]:
    return list(dict.fromkeys(token.cell for token in tokens if token.cell))


def while_lying(tokens: Sequence[Token]) -> PeriodRun:
    """The duration of what their laying has set up."""
    return next((token.run for token in tokens if token.cell), PeriodRun(is_over=True))


def lay(
    piece: Piece, cells: Sequence[str], name: str, count: float, face_down: bool = False
) -> list[Token]:
    lying, run = map_of(piece.game).tokens, PeriodRun()
    laid = []
    for cell in cells:
        for _ in range(min(whole(count), _MOST - len(lying))):
            laid.append(token := Token(name, cell, piece, run, face_down, piece.viewers))
            lying.append(token)
            piece.game.note("{}在{}暗置{}" if face_down else "{}在{}放置{}", piece, cell, token)
    _announce(Deed.TOKEN_LAID, [TokenEvent(piece, token, token.cell) for token in laid])
    return laid


def _announce(deed: Deed, events: list[TokenEvent]) -> None:
    for event in events:
        triggers.emit(deed, event)


def take(piece: Piece, tokens: Sequence[Token], count: float | None = None) -> int:
    """The piece's own go first, and the oldest of those. A token is shown as it goes."""
    lying = map_of(piece.game).tokens
    there = sorted((one for one in tokens if one.cell), key=lambda one: one.owner is not piece)
    taken = there[: None if count is None else whole(count)]
    events = [TokenEvent(piece, token, token.cell) for token in taken]
    for token in taken:
        token.face_down = False
        piece.game.note("{}上的{}被移去", token.cell, token)
        lying.remove(token)
        token.cell = None
        if all(other.run is not token.run for other in lying):
            token.run.finish()
    _announce(Deed.TOKEN_TAKEN, events)
    return len(taken)


def carry(piece: Piece, tokens: Sequence[Token], count: float | None, to: Sequence[str]) -> int:
    """What they have set up goes with them."""
    moved = [one for one in tokens if to and one.cell not in (None, to[0])]
    moved = moved[: None if count is None else whole(count)]
    for token in moved:
        piece.game.note("{}上的{}被移至{}", token.cell, token, to[0])
        token.cell = to[0]
    return len(moved)


def unseen(piece: Piece, tokens: Sequence[Token]) -> list[Token]:
    return [token for token in tokens if not sees_token(piece.controller, token)]


def look(piece: Piece, tokens: Sequence[Token]) -> bool:
    for token in (new := unseen(piece, tokens)):
        token.known_to |= piece.viewers
        piece.game.note("{}观看{}上的{}", piece, token.cell, token)
    return bool(new)


def turn_up(piece: Piece, tokens: Sequence[Token]) -> bool:
    for token in (hidden := [one for one in tokens if one.face_down]):
        token.face_down = False
        piece.game.note("{}翻开{}上的{}", piece, token.cell, token)
    return bool(hidden)
