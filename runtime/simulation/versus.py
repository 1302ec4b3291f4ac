"""Seats one set of generals against another.

The seats fall into two camps: the map's two sides, or the first seat's team and everyone else.
The sets change camps within a pair and nothing else changes, so equal sets win equally often
however unequal the camps are. Each holds only as many seats as the smaller could. Outsiders take
the rest, and failing them, more of the larger set.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from sgc.runtime.errors import ContentError
from sgc.runtime.model.content import Content, General
from sgc.runtime.model.dealer import Dealer
from sgc.runtime.model.mode import Lineup
from sgc.runtime.model.pool import Pool
from sgc.runtime.model.table import Table
from sgc.runtime.modes.seated.places import deal_places
from sgc.runtime.simulation.lineup import KEPT, Urns, first_mover, pool_of, urns_of
from sgc.runtime.simulation.match import Deal, Match

# A player and a place, as in a `Lineup`.
Seat = tuple[int, int]


class _Reserves(Pool):
    """Nobody is left to pick, and a general recruits only from its own set."""

    def __init__(self, pools: Sequence[Pool]) -> None:
        super().__init__(())
        self._homes = {name: pool for pool in pools for name in pool.generals}

    def left(self, like: General, taken: set[str]) -> int:
        return self._homes[like.name].left(like, taken)

    def draw(self, like: General, count: int, taken: set[str], dealer: Dealer) -> list[General]:
        return self._homes[like.name].draw(like, count, taken, dealer)


@lru_cache(KEPT)
def _pools(content: Content, match: Match) -> tuple[Pool, Pool, Pool]:
    """The two sets, and the outsiders."""
    inside = {*match.pool, *match.versus}
    outsiders = Pool(one for name, one in content.generals.items() if name not in inside)
    return pool_of(content, match.pool), pool_of(content, match.versus), outsiders


@lru_cache(KEPT)
def reserves(content: Content, match: Match) -> Pool:
    return content.pool if content.table else _Reserves(_pools(content, match))


def draw_versus(content: Content, match: Match, deal: Deal) -> Lineup:
    *sets, outsiders = map(urns_of, _pools(content, match))
    size, table = min(len(match.pool), len(match.versus)), content.table
    if table:
        camps = _table_camps(table, deal.number)
        held = [camp[:size] for camp in camps]
    else:
        assert content.rules is not None
        places = range(1 + content.rules.standby)
        camps = [[(side, place) for place in places] for side in (0, 1)]
        start = 0 if _have_lords(sets, match.focus, size) else 1
        held = [camp[start : start + size] for camp in camps]
        if not held[0]:
            raise ContentError("待命武将数为 0，所以两边都得有能当主公的武将。")
    seats: dict[Seat, str] = {}

    def fill(seat: Seat, lot: str, *sources: Urns) -> None:
        for urns in sources:
            if table:
                role = table.role[table.seating[table.players][seat[0]]]
                name = urns.for_role(role, lot, seats.values())
            else:
                name = urns.for_place(seat[1], lot, seats.values())
            if name:
                seats[seat] = name
                return
        if table or not seat[1]:
            lacking = "武将" if table else "能当主公的武将"
            raise ContentError(f"两边的{lacking}不够，其余的武将也补不齐。")

    for index, urns in enumerate(sets):
        own = held[index ^ deal.number % 2 ^ deal.swapped]
        if match.focus and match.focus in urns.everyone.names:
            seats[own[0] if table else _focus_seat(own, urns, match.focus, deal)] = match.focus
        for rank, seat in enumerate(own):
            if seat not in seats:
                fill(seat, f"set {deal.number} {index} {rank}", urns)
    larger = sets[len(match.pool) <= len(match.versus)]
    # Lords first, lest the last one be taken as a general.
    for seat in sorted((*camps[0], *camps[1]), key=lambda seat: seat[1]):
        if seat not in seats:
            fill(seat, f"seat {deal.number} {seat[0]} {seat[1]}", outsiders, larger)
    return Lineup(0 if table else first_mover(deal.number), seats)


def _table_camps(table: Table, deal: int) -> list[list[Seat]]:
    """Each is shuffled, so that a small set gets all the roles in time."""
    places = deal_places(table, table.players, Dealer(deal))
    seats = Random(f"camps {deal}").sample(range(table.players), table.players)
    return [
        [(seat, 0) for seat in seats if (places[seat].side == places[0].side) is first]
        for first in (True, False)
    ]


def _have_lords(sets: Sequence[Urns], focus: str | None, size: int) -> bool:
    """Whether the sets bring their own. Either both do or neither does, to be fair."""
    has_room = size > 1 or not focus or any(focus in one.lords.names for one in sets)
    return has_room and all(one.lords.names for one in sets)


def _focus_seat(own: Sequence[Seat], urns: Urns, focus: str, deal: Deal) -> Seat:
    """On the map. It leads in half of the pairs if it can, and in all if nobody else can."""
    lords, standing_by = urns.lords.names, [seat for seat in own if seat[1]]
    if focus in lords and (len(lords) == 1 or deal.number // 4 % 2 == 0 or not standing_by):
        return own[0]
    if not standing_by:
        raise ContentError(f"待命武将数为 0，而{focus}不能当主公，所以无法上场。")
    return standing_by[0]
