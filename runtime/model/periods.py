"""Phases, turns and the longer periods: what each has counted, granted and seen."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable
from operator import itemgetter
from typing import NamedTuple, Protocol

from sgc.runtime.model.content import Limit
from sgc.runtime.model.events import Event
from sgc.runtime.model.pieces import Piece, Side
from sgc.runtime.model.terms import BRIEF, WITHIN_ENCOUNTER, Deed, Period

# A piece, the name of its skill or card, the limit's ordinal, and the limit's key.
Counted = tuple[Piece, str, int, Hashable]
# The one period that runs apart for each side.
_INITIATIVE = Period.INITIATIVE
_TURN, _ORDINAL = Period.TURN, itemgetter(0)

# Makes the events of something that has happened, should anything ask.
Deferred = Callable[[], list[Event]]
_Entry = tuple[int, Event | Deferred]


class Lasting(Protocol):
    """An effect that holds for a duration. It is plain data, so that a game can be stored."""

    def begin(self) -> None: ...

    def end(self) -> None: ...


class PeriodRun:
    """One run of a period, begun when `start` events had been recorded."""

    def __init__(self, start: int = 0, is_over: bool = False) -> None:
        self.start, self.is_over = start, is_over
        self.counts: dict[Counted, int] = {}
        self.effects: list[Lasting] = []

    def finish(self) -> None:
        self.is_over = True
        for effect in self.effects:
            effect.end()


Count = tuple[PeriodRun, Counted]


class NextTurn(NamedTuple):
    """A duration: until a piece's next turn 开始 or 结束, or 内 that turn."""

    piece: Piece
    edge: str


class NextPhase(NamedTuple):
    """As `NextTurn`, for the next phase of that name that the piece really plays."""

    piece: Piece
    phase: str
    edge: str


class NextStrategicTurn(NamedTuple):
    """As `NextTurn`, for a side's strategic turn."""

    side: Side
    edge: str


class NextEncounter(NamedTuple):
    """Within the next encounter in which the piece takes a seat."""

    piece: Piece
    edge: str = "内"


# A run that is no period's is ended by whatever keeps it.
Duration = str | PeriodRun | NextTurn | NextPhase | NextStrategicTurn | NextEncounter


def _made(entries: list[_Entry], first: int) -> list[tuple[int, Event]]:
    """Makes the deferred events from that place on, and keeps them: each is made only once."""
    made = []
    for ordinal, kept in entries[first:]:
        if isinstance(kept, Event):
            made.append((ordinal, kept))
        else:
            made += [(ordinal, event) for event in kept()]
    entries[first:] = made
    return made


class Periods:
    def __init__(self, recalled: frozenset[Deed], lasting: frozenset[Deed]) -> None:
        # Only these deeds are recorded, and only the lasting ones are kept for the whole game.
        self.recalled, self.lasting = recalled, lasting
        self._runs: defaultdict[str | Side, PeriodRun] = defaultdict(PeriodRun)
        self._history: defaultdict[Deed, list[_Entry]] = defaultdict(list)
        self._awaiting_turn: list[tuple[Piece, str, Lasting]] = []
        self.awaiting_phase: list[tuple[Piece, str, str, Lasting]] = []
        # These outlast an encounter.
        self._awaiting_map: list[tuple[Side | Piece, str, Lasting]] = []
        self.recorded = 0

    def run(self, period: str, side: Side) -> PeriodRun:
        return self._runs[side if period == _INITIATIVE else period]

    def renew(self, period: Period | Side) -> None:
        """Ends the period, or a side's own, with all that was granted for it."""
        run = self._runs[period]
        if run.counts or run.effects:
            self._runs[period] = PeriodRun(self.recorded)
            run.finish()
        else:
            run.start = self.recorded

    def hold(self, duration: Duration, side: Side, effect: Lasting) -> None:
        if isinstance(duration, str | PeriodRun):
            run = self.run(duration, side) if isinstance(duration, str) else duration
            if not run.is_over:
                run.effects.append(effect)
                effect.begin()
            return
        if isinstance(duration, NextPhase):
            self.awaiting_phase.append((*duration, effect))
        elif isinstance(duration, NextTurn):
            self._awaiting_turn.append((*duration, effect))
        else:
            self._awaiting_map.append((duration[0], duration.edge, effect))
        if duration.edge != "内":
            effect.begin()

    def begins_for(self, whom: Side | Piece) -> None:
        """A side's strategic turn has begun, or a piece has taken its seat."""
        if not self._awaiting_map:
            return
        period = Period.STRATEGIC_TURN if isinstance(whom, Side) else Period.ENCOUNTER
        for entry in [entry for entry in self._awaiting_map if entry[0] is whom]:
            self._awaiting_map.remove(entry)
            self._arrive(period, *entry[1:])

    def turn_begins(self, piece: Piece) -> None:
        self.renew(_TURN)
        if not self._awaiting_turn:
            return
        for entry in [entry for entry in self._awaiting_turn if entry[0] is piece]:
            self._awaiting_turn.remove(entry)
            self._arrive(Period.TURN, *entry[1:])

    def phase_begins(self, piece: Piece, phase: str) -> None:
        for entry in [entry for entry in self.awaiting_phase if entry[:2] == (piece, phase)]:
            self.awaiting_phase.remove(entry)
            self._arrive(Period.PHASE, *entry[2:])

    def _arrive(self, period: Period, edge: str, effect: Lasting) -> None:
        """The turn or phase that an effect was waiting for has begun."""
        if edge == "开始":
            effect.end()
            return
        if edge == "内":
            effect.begin()
        self._runs[period].effects.append(effect)

    def renew_encounter(self) -> None:
        for period in WITHIN_ENCOUNTER:
            self.renew(period)

    def no_more_turns(self) -> None:
        waiting = [entry[-2:] for entry in self._awaiting_turn]
        waiting += [entry[-2:] for entry in self.awaiting_phase]
        self._awaiting_turn, self.awaiting_phase = [], []
        for edge, effect in waiting:
            if edge != "内":
                effect.end()

    def left(self, piece: Piece, name: str, limit: Limit, key: Hashable = None) -> float:
        counts = self.run(limit.period, piece.side).counts
        return limit.times - counts.get((piece, name, limit.n, key), 0) if counts else limit.times

    def count(
        self, piece: Piece, name: str, limit: Limit, key: Hashable = None, by: int = 1
    ) -> Count:
        run, entry = self.run(limit.period, piece.side), (piece, name, limit.n, key)
        run.counts[entry] = run.counts.get(entry, 0) + by
        return run, entry

    def has_used(self, piece: Piece, name: str) -> bool:
        counts = (pair for run in self._runs.values() for pair in run.counts.items())
        return any(count for entry, count in counts if entry[:2] == (piece, name))

    def reset(self, piece: Piece, name: str) -> None:
        for run in self._runs.values():
            for entry in run.counts:
                if entry[:2] == (piece, name):
                    run.counts[entry] = 0

    def record(self, deed: Deed, event: Event | Deferred) -> None:
        if deed in self.recalled:
            self._history[deed].append((self.recorded, event))
            self.recorded += 1

    def strike(self, deed: Deed, event: Event) -> None:
        self._history[deed] = [entry for entry in self._history[deed] if entry[1] is not event]

    def forget_stale(self) -> None:
        """Drops what no brief period reaches back to. Kept, it would burden the collector."""
        start = self.recorded
        for period in BRIEF:
            if self._runs[period].start < start:
                start = self._runs[period].start
        for deed, entries in self._history.items():
            if entries and entries[0][0] < start and deed not in self.lasting:
                del entries[: bisect_left(entries, start, key=_ORDINAL)]

    def make_deferred(self) -> None:
        """The history is plain data only after this."""
        for entries in self._history.values():
            _made(entries, 0)

    def histories(self) -> list[list[_Entry]]:
        self.make_deferred()
        return list(self._history.values())

    def forget_history(self) -> None:
        self._history.clear()

    def since(self, start: int, deeds: tuple[Deed, ...]) -> list[Event]:
        """The events of these kinds recorded from `start` on, oldest first."""
        assert self.recalled.issuperset(deeds), "the content did not declare these deeds"
        found = []
        for deed in deeds:
            entries = self._history[deed]
            if entries and entries[-1][0] >= start:
                found += _made(entries, bisect_left(entries, start, key=_ORDINAL))
        return [event for _, event in sorted(found, key=_ORDINAL)] if found else []
