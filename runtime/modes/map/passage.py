"""Where a piece may go, and what going there costs."""

from collections.abc import Callable
from functools import partial
from typing import Any

from sgc.runtime.engine import modifiers
from sgc.runtime.model.events import Query
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import Stat, signed, whole
from sgc.runtime.modes.map import scouting
from sgc.runtime.modes.map.state import map_of

_BANS = frozenset({Stat.NO_ENTRY, Stat.NO_LEAVING, Stat.NO_PASSING, Stat.NO_MOVING})
_TOLLS = frozenset({Stat.MOVE_PRICE, Stat.MOVE_COST, Stat.FREE_MOVING})


def has_bans(game: State) -> bool:
    return not game.listeners.stats.isdisjoint(_BANS)


def has_tolls(game: State) -> bool:
    return not game.listeners.stats.isdisjoint(_TOLLS)


def _is_banned(stat: Stat, piece: Piece, origin: str | None, destination: str | None) -> bool:
    return stat in piece.game.listeners.awake and modifiers.holds(
        stat, Query(piece, origin=origin, destination=destination)
    )


def may_enter(piece: Piece, cell: str) -> bool:
    return not _is_banned(Stat.NO_ENTRY, piece, piece.cell, cell)


def may_pass(piece: Piece, cell: str) -> bool:
    """Whether it may go on from there in the move or strategic turn that brought it."""
    return not _is_banned(Stat.NO_PASSING, piece, cell, cell)


def may_cross(piece: Piece, origin: str | None, cell: str) -> bool:
    """By any means: moving, being placed or being pushed."""
    is_held = origin is not None and _is_banned(Stat.NO_LEAVING, piece, origin, cell)
    return not is_held and may_enter(piece, cell)


def may_step(piece: Piece, origin: str | None, cell: str) -> bool:
    """By a move of its own, which has come as far as `origin`."""
    is_passing = origin != piece.cell or piece in map_of(piece.game).arrived
    if origin and is_passing and not may_pass(piece, origin):
        return False
    return not _is_banned(Stat.NO_MOVING, piece, origin, cell) and may_cross(piece, origin, cell)


def _price(piece: Piece, values: Callable[[Stat], list[Any]]) -> int:
    """The newest that names a price sets it, and the others add to that."""
    price = [piece.game.rules.move_cost, *map(whole, values(Stat.MOVE_PRICE))][-1]
    return max(price + sum(map(signed, values(Stat.MOVE_COST))), 0)


def quote(piece: Piece, origin: str | None, cell: str, player: int | None = None) -> int:
    """The cost of a step by the open generals' skills, or less by the player's hidden ones."""
    query = Query(piece, origin=origin, destination=cell)
    if modifiers.peek(Stat.FREE_MOVING, query, player):
        return 0
    peek = partial(modifiers.peek, query=query)
    return min(_price(piece, partial(peek, player=who)) for who in {None, player})


def surcharge(piece: Piece, origin: str, cell: str) -> int:
    """What an extra step costs, which is only what its way costs beyond a plain move."""
    query = Query(piece, origin=origin, destination=cell)
    price = _price(piece, lambda stat: modifiers.peek(stat, query))
    return max(price - piece.game.rules.move_cost, 0)


def pay(piece: Piece, cell: str) -> bool:
    """For a move's first step. It fails if an enemy shows a skill that makes it too dear."""
    side, cost = piece.side, piece.game.rules.move_cost
    if has_tolls(piece.game):
        query = Query(piece, origin=piece.cell, destination=cell)
        if quote(piece, piece.cell, cell) > side.points:
            # To move without the points is to choose the skills that allow it, hidden or not.
            for stat in sorted(_TOLLS):
                for one in modifiers.available(stat, query):
                    if one.hidden and one.owner.side is side:
                        scouting.unmask(one.owner)
        cost = _price(piece, lambda stat: modifiers.values(stat, query))
        cost = 0 if cost and modifiers.spend_one(Stat.FREE_MOVING, query) else cost
    if cost > side.points:
        return False
    side.points -= cost
    return True
