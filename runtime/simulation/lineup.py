"""Assigns generals by lot, so that two versions of the content get much the same games.

Every general holds a ticket that its name decides, and every seat calls out its own series of
numbers until one is held. All are equally likely, a bigger pool takes fewer calls, and adding or
removing a general changes only the seats that it wins.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from random import Random
from typing import NamedTuple

from sgc.runtime.errors import ContentError
from sgc.runtime.model.content import Content
from sgc.runtime.model.dealer import Dealer
from sgc.runtime.model.mode import Lineup
from sgc.runtime.model.pool import Pool
from sgc.runtime.model.table import Role, Table
from sgc.runtime.modes.seated.places import deal_places

# Pools of up to 2,048 share one range of numbers, and so stay paired with each other.
_FEWEST_BITS = 12
# A search for edits plays a few dozen versions of the content by turns.
KEPT = 128


class _Urn:
    def __init__(self, names: Iterable[str]) -> None:
        self.names = frozenset(names)
        self._bits = max(_FEWEST_BITS, (len(self.names) - 1).bit_length() + 1)
        self._holders: dict[int, str] = {}
        for name in sorted(self.names):
            tickets = Random(f"ticket {name}")
            while self._holders.setdefault(tickets.getrandbits(self._bits), name) != name:
                pass

    def draw(self, seat: str, taken: Collection[str]) -> str | None:
        if len(taken) >= len(self.names) and self.names.issubset(taken):
            return None
        calls = map(Random(seat).getrandbits, repeat(self._bits))
        held = filter(None, map(self._holders.get, calls))
        return next(name for name in held if name not in taken)


class Urns(NamedTuple):
    lords: _Urn
    everyone: _Urn

    def for_place(self, place: int, lot: str, taken: Collection[str]) -> str | None:
        """On the map."""
        return (self.everyone if place else self.lords).draw(lot, taken)

    def for_role(self, role: Role, lot: str, taken: Collection[str]) -> str | None:
        """A lord comes up as often as the role would be offered one."""
        offered = role.candidates + role.lord_candidates
        leads = Random(f"lord {lot}").randrange(offered) < role.lord_candidates
        return (leads and self.lords.draw(lot, taken)) or self.everyone.draw(lot, taken)


@lru_cache(KEPT)
def pool_of(content: Content, names: tuple[str, ...]) -> Pool:
    """No names stand for everyone."""
    return Pool(content.generals[name] for name in names) if names else content.pool


@lru_cache(KEPT)
def urns_of(pool: Pool) -> Urns:
    lords = (name for name, general in pool.generals.items() if general.can_lead)
    return Urns(_Urn(lords), _Urn(pool.generals))


def first_mover(deal: int) -> int:
    return Random(f"first {deal}").getrandbits(1)


def draw_lineup(
    content: Content,
    deal: int,
    draft: bool,
    focus: str | None,
    pool: tuple[str, ...] = (),
    swapped: bool = False,
) -> Lineup:
    """In a draft, the lot only says who goes first.

    If `swapped`, the general in focus is on the other side. Failing one, the lords are.
    """
    assert content.rules is not None
    urns, places = urns_of(pool_of(content, pool)), 1 + content.rules.standby
    seats = {}
    if focus is not None:
        seats[deal // 2 % 2 ^ swapped, _focus_place(urns, deal, focus, places)] = focus
    for place in range(0 if draft else places):
        for side in (0, 1):
            seat = side ^ (swapped and focus is None and place == 0), place
            lot = f"seat {deal} {side} {place}"
            if seat not in seats and (name := urns.for_place(place, lot, seats.values())):
                seats[seat] = name
    return Lineup(first_mover(deal), seats)


def draw_table(
    content: Content,
    table: Table,
    deal: int,
    draft: bool,
    focus: str | None,
    pool: tuple[str, ...] = (),
    swapped: bool = False,
) -> Lineup:
    """The general in focus takes each seat in turn, and so each role as often as there is one.

    If `swapped`, it sits with another team. Failing one, all do whose roles do not want a lord.
    """
    urns = urns_of(pool_of(content, pool))
    # Only an open role is offered lords, and it sits where it is written.
    roles = [table.role[name] for name in table.seating[table.players]]
    movable = [seat for seat, role in enumerate(roles) if focus or not role.lord_candidates]
    moved = _across(table, deal, movable) if swapped else {}
    seats = {}
    if focus is not None:
        seats[moved.get(deal % table.players, deal % table.players), 0] = focus
    for lot, role in enumerate(() if draft else roles):
        seat = lot if focus else moved.get(lot, lot), 0
        if seat not in seats and (
            name := urns.for_role(role, f"seat {deal} {lot}", seats.values())
        ):
            seats[seat] = name
    return Lineup(0, seats)


def _across(table: Table, deal: int, seats: Sequence[int]) -> dict[int, int]:
    """Maps the seats one to one, each to another team's unless one team has most of them."""
    places = deal_places(table, table.players, Dealer(deal))
    ring = sorted(seats, key=lambda seat: places[seat].side)
    return {seat: ring[(at + len(ring) // 2) % len(ring)] for at, seat in enumerate(ring)}


def _focus_place(urns: Urns, deal: int, focus: str, places: int) -> int:
    """Over any eight deals it has each bot and each side, as lord and as general if it can."""
    if focus not in urns.everyone.names:
        raise ContentError(f"没有叫“{focus}”的武将。")
    lords = urns.lords.names
    # One of only two possible lords is needed as a lord.
    leads = focus in lords and (deal // 4 % 2 == 0 or len(lords) == 2 or places == 1)
    if not leads and places == 1:
        raise ContentError(f"待命武将数为 0，而{focus}不能当主公，所以无法上场。")
    return 0 if leads else 1
