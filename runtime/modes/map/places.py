"""Where pieces stand, and their coming onto a cell by whatever means."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import filterfalse

from sgc.runtime.engine import modifiers, triggers
from sgc.runtime.model.events import Event
from sgc.runtime.model.pieces import Piece, Side
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import MISSING, Deed, Stat, signed
from sgc.runtime.modes.map import passage
from sgc.runtime.modes.map.state import map_of
from sgc.runtime.rules import measures

_LEFT, _ENTERED = Deed.LEFT_CELL, Deed.ENTERED_CELL
_CROSSINGS, _ROOM = frozenset({_LEFT, _ENTERED}), Stat.ROOM


@dataclass(eq=False, slots=True)
class Crossing(Event):
    origin: str | None
    destination: str | None

    @property
    def open(self) -> bool:
        return self.piece.alive and self.piece.cell == self.destination


def on_map(piece: Piece) -> list[Piece]:
    return [other for other in measures.in_service(piece) if other.cell is not None]


def steps(piece: Piece, other: Piece) -> float:
    if piece.cell is None or other.cell is None:
        return MISSING
    return map_of(piece.game).board.steps(piece.cell, other.cell)


def free_neighbours(piece: Piece, cell: str | None) -> list[str]:
    board = piece.game.content.board
    return free_among(piece.game, board.neighbours[cell]) if board and cell else []


def taken(game: State) -> list[str | None]:
    return [piece.cell for piece in game.pieces]


def free_among(game: State, cells: Iterable[str]) -> list[str]:
    return list(filterfalse(taken(game).__contains__, cells))


def can_put(piece: Piece, cell: str) -> bool:
    return map_of(piece.game).is_free(cell) and passage.may_cross(piece, piece.cell, cell)


def put(piece: Piece, cell: str) -> None:
    origin, piece.cell = piece.cell, cell
    piece.game.note("{}被置于{}", piece, cell)
    announce_crossing(piece, origin)


def has_watchers(game: State) -> bool:
    return not _CROSSINGS.isdisjoint(game.listeners.awake_deeds)


def is_crossing_observed(game: State) -> bool:
    return has_watchers(game) or not _CROSSINGS.isdisjoint(game.periods.recalled)


def announce_crossing(piece: Piece, origin: str | None, is_moving: bool = False) -> None:
    """The piece has just come from `origin` to where it is."""
    state = map_of(piece.game)
    if piece in state.arrived:
        state.arrived.remove(piece)
    if is_moving:
        state.arrived.append(piece)
    if is_crossing_observed(piece.game):
        event = Crossing(piece, origin, piece.cell)
        for deed, cell in ((_LEFT, origin), (_ENTERED, piece.cell)):
            if cell:
                triggers.emit_if_heard(deed, event)


def has_room(side: Side) -> bool:
    """Whether the side may bring another general onto the map."""
    if not (generals := side.generals):
        return False
    game = generals[0].game
    most = game.rules.generals_on_map
    if _ROOM in game.listeners.awake:
        most += sum(map(signed, modifiers.of_side(_ROOM, members(game, side))))
    return len([one for one in generals if one.cell is not None]) < most


def members(game: State, side: Side) -> list[Piece]:
    """What is said of any of these is said of the side."""
    return [*side.pieces, map_of(game).referees[side.index]]
