"""What a player could work out about the map: what each step costs, and how near a victory is."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sgc.runtime.model.content import Ability
from sgc.runtime.model.listeners import Listener
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.secrecy import sees_token
from sgc.runtime.model.terms import Stat
from sgc.runtime.modes.map import passage, victory
from sgc.runtime.modes.map.state import MapState
from sgc.runtime.outlook import Outlook
from sgc.runtime.views.covering import Supposing


class Goal(NamedTuple):
    """What one way for a side to win speaks of."""

    side: int
    cells: tuple[str, ...]
    tokens: tuple[str, ...]
    # The strategic turns for which it has held so far, or None if it does not hold.
    held: int | None


@contextmanager
def _looking(state: MapState, player: int | None) -> Iterator[None]:
    """As `Supposing`, and the tokens that it has not seen are blank."""
    unseen = [one for one in state.tokens if one.face_down]
    names = [(one, one.name) for one in unseen if player is None or not sees_token(player, one)]
    for token, _ in names:
        token.name = ""
    try:
        with Supposing(state.game):
            yield
    finally:
        for token, name in names:
            token.name = name


def closed(state: MapState) -> list[str]:
    if Stat.NO_ENTRY not in state.game.listeners.awake:
        return []
    with _looking(state, None):
        return [
            cell
            for cell in state.board.cells
            if not any(passage.may_enter(one, cell) for one in state.game.pieces if one.alive)
        ]


def tolls(state: MapState, player: int, piece: Piece) -> dict[tuple[str, str], float] | None:
    """Each step that the piece could take, in plain moves. None if all are allowed and plain."""
    game, neighbours = state.game, state.board.neighbours
    if not (passage.has_tolls(game) or passage.has_bans(game)):
        return None
    found: dict[tuple[str, str], float] = {}
    with _looking(state, player):
        for cell in state.board.cells:
            # Having to stop there wastes about a move.
            delay = 0 if passage.may_pass(piece, cell) else 1
            for origin in neighbours[cell]:
                if passage.may_cross(piece, origin, cell):
                    cost = passage.quote(piece, origin, cell, player)
                    found[origin, cell] = cost / game.rules.move_cost + delay
    return found


def cost(state: MapState, player: int, piece: Piece, cell: str) -> int:
    if not passage.has_tolls(state.game):
        return state.game.rules.move_cost
    with _looking(state, player):
        return passage.quote(piece, piece.cell, cell, player)


def _is_known(listener: Listener[Ability], player: int) -> bool:
    return not listener.hidden or player in listener.owner.viewers


def holds(state: MapState, player: int) -> list[tuple[int, str, int, int]]:
    """For each that holds: the side that would win, its name, and the turns held and needed."""
    if Stat.VICTORY not in state.game.listeners.awake:
        return []
    with _looking(state, player):
        return [
            (one.winner.index, one.listener.source.name, state.streaks.get(one.key, 0), one.turns)
            for one in victory.claims(state)
            if _is_known(one.listener, player)
        ]


def holders_if(state: MapState, player: int, piece: Piece, cell: str | None) -> list[int]:
    """The sides for which a victory would hold, were the piece there."""
    stood, piece.cell = piece.cell, cell
    try:
        return [side for side, *_ in holds(state, player)]
    finally:
        piece.cell = stood


def goals(state: MapState, player: int) -> list[Goal]:
    found = []
    holding = {(side, name): held for side, name, held, _ in holds(state, player)}
    for first, *_ in state.game.listeners.held.values():
        source, owner = first.source, first.owner
        if (goal := type(source).goal) and _is_known(first, player):
            for side in [owner.side] if owner.side in state.game.sides else state.game.sides:
                held = holding.get((side.index, source.name))
                found.append(Goal(side.index, tuple(goal(owner)), source.goal_tokens, held))
    return found


def waiting_on(state: MapState, player: int) -> list[Outlook | None]:
    """For each token, what its laying has set up. None if the player has not seen its face."""
    return [
        tuple(
            s for one in token.run.effects if isinstance(one, Listener) for s in one.ability.outlook
        )
        if sees_token(player, token)
        else None
        for token in state.tokens
    ]
