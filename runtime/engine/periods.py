"""Phases, turns and the longer periods: what each has counted, granted and seen."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import takewhile
from typing import TYPE_CHECKING

from sgc.runtime.engine.listeners import Listener, Listeners
from sgc.runtime.model.content import Ability, Limit, Source
from sgc.runtime.model.terms import Deed, Period

if TYPE_CHECKING:
    from sgc.runtime.model.happenings import Happening
    from sgc.runtime.model.pieces import Piece, Side


@dataclass
class Span:
    """One run of a period, begun when `start` happenings had been recorded."""

    start: int = 0
    counts: Counter[Hashable] = field(default_factory=Counter)
    grants: list[Listener[Ability]] = field(default_factory=list)


class Periods:
    def __init__(self, listeners: Listeners) -> None:
        self._listeners = listeners
        self._spans: defaultdict[tuple[str, int], Span] = defaultdict(Span)
        self._history: defaultdict[Deed, list[tuple[int, Happening]]] = defaultdict(list)
        self._recorded = 0

    def span(self, period: str, side: Side) -> Span:
        return self._spans[_key(period, side)]

    def renew(self, period: Period, side: Side) -> None:
        """Ends the running span, with all that was granted for it, and begins the next."""
        for listener in self.span(period, side).grants:
            self._listeners.remove(listener)
        self._spans[_key(period, side)] = Span(self._recorded)

    def left(self, piece: Piece, what: Hashable, limit: Limit) -> int:
        return limit.times - self.span(limit.period, piece.side).counts[piece, what]

    def count(self, piece: Piece, what: Hashable, limit: Limit) -> None:
        self.span(limit.period, piece.side).counts[piece, what] += 1

    def record(self, deed: Deed, event: Happening) -> None:
        self._history[deed].append((self._recorded, event))
        self._recorded += 1

    def forget_history(self) -> None:
        self._history.clear()

    def since(self, start: int, deeds: tuple[Deed, ...]) -> list[Happening]:
        """The happenings of these kinds recorded from `start` on, oldest first."""
        found = [
            entry
            for deed in deeds
            for entry in takewhile(lambda entry: entry[0] >= start, reversed(self._history[deed]))
        ]
        return [event for _, event in sorted(found, key=lambda entry: entry[0])]


def _key(period: str, side: Side) -> tuple[str, int]:
    return period, side.index if period == Period.INITIATIVE else 0


def history(piece: Piece, period: str, *deeds: Deed) -> list[Happening]:
    periods = piece.game.periods
    return periods.since(periods.span(period, piece.side).start, deeds)


def grant(source: Source, you: Piece, period: str, *abilities: Ability) -> bool:
    """Gives `you` some abilities until the period ends."""
    game = you.game
    if not you.alive:
        return False
    for ability in abilities:
        listener = Listener(ability, source, you, you, granted=True)
        game.listeners.add(listener)
        game.periods.span(period, you.side).grants.append(listener)
    return True
