"""Running totals of one version's games. Their size depends on the content, not on the games."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from sgc.compiler.apps.balance.running import Outcome
from sgc.compiler.apps.balance.stats import DRAW, LOSS, WIN, Record
from sgc.compiler.ir import General, Program
from sgc.runtime.game import Result, Stalling
from sgc.runtime.simulation import Match
from sgc.runtime.simulation.playing import first_bot_seat

_SEEDS_KEPT, _MOST_MESSAGES = 5, 50
_DRAWING = (Stalling.HELD, Stalling.STANDOFF)
_OTHER_FAILURES = "其他错误。"


@dataclass
class Cases:
    """Games of one sort, and the seeds of the first few."""

    games: int = 0
    seeds: list[int] = field(default_factory=list)
    culprits: Counter[str] = field(default_factory=Counter)

    def add(self, seed: int, culprits: tuple[str, ...] = ()) -> None:
        self.games += 1
        self.culprits.update(culprits)
        if len(self.seeds) < _SEEDS_KEPT:
            self.seeds.append(seed)


@dataclass
class Use:
    # The games in which its firing could be counted, those in which it fired, and how often.
    games: int = 0
    fired_in: int = 0
    count: int = 0

    def add(self, count: int) -> None:
        self.games += 1
        self.fired_in += count > 0
        self.count += count


class Rating(NamedTuple):
    """How a general has done, and what would be fair."""

    record: Record
    par: float


class Starter(NamedTuple):
    """A general that a side began with."""

    name: str
    side: int
    # Its role, or on the map the key of its rating.
    post: str


def outcome_for(result: Result, side: int) -> int:
    return DRAW if result.winner is None else WIN if result.winner == side else LOSS


def cause_of_draw(result: Result) -> str | None:
    if result.draw is None:
        return None
    stalled = (one.kind for one in result.stalls if one.kind in _DRAWING)
    return str(next(stalled, result.draw))


class Tally:
    def __init__(self, program: Program, match: Match, precision: float | None = None) -> None:
        """With a `precision`, its intervals hold whenever the games stop."""
        self.program, self.match, self.precision = program, match, precision
        record = partial(Record, precision)
        self._pool, self._versus = frozenset(match.pool), frozenset(match.versus)
        self._places = 1 + (program.rules.numbers["standby"] if program.rules else 0)
        self._skills = {g.source.name: [s.source.name for s in g.skills] for g in program.generals}
        self.games = 0
        self.first_bot, self.first_mover = Record(), record()
        # The pool's games against the other set, and those in which outsiders filled seats.
        self.contest, self.filled_in = record(), 0
        # A side draws recruits only when it is losing, so they count in `fielded` alone.
        self.fielded: defaultdict[str, Record] = defaultdict(record)
        self.as_lord: defaultdict[str, Record] = defaultdict(record)
        self.as_general: defaultdict[str, Record] = defaultdict(record)
        # In a seated game: each role's games, its seats, and each general's seats by role.
        self.roles: defaultdict[str, Record] = defaultdict(record)
        self.role_seats: defaultdict[str, Record] = defaultdict(Record)
        self.in_role: defaultdict[tuple[str, str], Record] = defaultdict(record)
        # How many games had each length.
        self.rounds: Counter[int] = Counter()
        self.turns: Counter[int] = Counter()
        self.strategic_turns: Counter[int] = Counter()
        self.fired: Counter[str] = Counter()
        # Of cards and events: how often each came into play, and in how many games.
        self.used: Counter[str] = Counter()
        self.used_in: Counter[str] = Counter()
        self.skills: defaultdict[tuple[str, str], Use] = defaultdict(Use)
        self.decided: defaultdict[str, Cases] = defaultdict(Cases)
        # By the rule, skill or card that declared the winner, or "" for a death.
        self.victories: defaultdict[str, Cases] = defaultdict(Cases)
        self.draws: defaultdict[str, Cases] = defaultdict(Cases)
        self.stalls: defaultdict[str, Cases] = defaultdict(Cases)
        self.failures: defaultdict[str, Cases] = defaultdict(Cases)

    @property
    def generals(self) -> list[General]:
        """Those that were meant to play, and any outsiders that did."""
        return [
            one
            for one in self.program.generals
            if not self._pool
            or (name := one.source.name) in self._pool
            or name in self._versus
            or self.fielded[name].games
        ]

    def starters(self, result: Result) -> list[Starter]:
        return [Starter(one.general, one.side, one.role) for one in result.seats] or [
            Starter(name, side, "as_general" if place else "as_lord")
            for side, names in enumerate(result.generals)
            for place, name in enumerate(names[: self._places])
        ]

    def ratings(self, name: str) -> dict[str, Rating]:
        """By their keys in the findings. Only those that rest on a decided game."""
        if not self.program.mode:
            both = {"as_general": self.as_general[name], "as_lord": self.as_lord[name]}
            return {key: Rating(one, 0.5) for key, one in both.items() if one.decided}
        if not (whole := self.fielded[name]).decided:
            return {}
        # What its roles win, whoever holds them.
        expected = sum(
            seats.rate * self.in_role[name, role].decided
            for role, seats in sorted(self.role_seats.items())
            if seats.decided and (name, role) in self.in_role
        )
        return {"overall": Rating(whole, expected / whole.decided)}

    def contest_outcome(self, result: Result) -> int:
        """For the pool."""
        starters = self.starters(result)
        outcome = outcome_for(result, starters[0].side)
        return outcome if starters[0].name in self._camps(starters)[0] else WIN - outcome

    def _camps(self, starters: list[Starter]) -> tuple[set[str], set[str]]:
        """The pool's and the other set's. One is the first seat's side, and one all the rest."""
        first = {one.name for one in starters if one.side == starters[0].side}
        rest = {one.name for one in starters} - first
        # The larger set may have lent generals to both.
        is_smaller = len(self._pool) <= len(self._versus)
        is_first = bool(first & self._pool) if is_smaller else not first & self._versus
        return (first, rest) if is_first else (rest, first)

    def add(self, seed: int, result: Outcome) -> None:
        self.games += 1
        if isinstance(result, str):
            has_room = result in self.failures or len(self.failures) < _MOST_MESSAGES
            self.failures[result if has_room else _OTHER_FAILURES].add(seed)
            return
        if seats := result.seats:
            seat = seats[first_bot_seat(len(seats), self.match.deal(seed).number)]
            self.first_bot.add(outcome_for(result, seat.side), seed)
            self._add_seats(seed, result)
        else:
            self.first_bot.add(outcome_for(result, seed % 2), seed)
            for name, side, post in self.starters(result):
                records = self.as_lord if post == "as_lord" else self.as_general
                records[name].add(outcome_for(result, side), seed)
        if self._versus:
            self.contest.add(self.contest_outcome(result), seed)
            own, other = self._camps(self.starters(result))
            self.filled_in += not (own <= self._pool and other <= self._versus)
        self.first_mover.add(outcome_for(result, result.first), seed)
        for side, names in enumerate(result.generals):
            for name in names:
                self.fielded[name].add(outcome_for(result, side), seed)
        self.turns[result.turns] += 1
        self.strategic_turns[result.strategic_turns] += 1
        self._add_firings(result)
        if result.winner is not None:
            self.victories[result.won_by].add(seed)
        if result.deciding_event:
            self.decided[result.deciding_event].add(seed)
        if cause := cause_of_draw(result):
            self.draws[cause].add(seed)
        for stall in result.stalls:
            self.stalls[str(stall.kind)].add(seed, stall.culprits)

    def _add_seats(self, seed: int, result: Result) -> None:
        self.rounds[result.rounds] += 1
        best: dict[str, int] = {}
        for seat in result.seats:
            outcome = outcome_for(result, seat.side)
            best[seat.role] = max(best.get(seat.role, LOSS), outcome)
            self.role_seats[seat.role].add(outcome, seed)
            self.in_role[seat.general, seat.role].add(outcome, seed)
        for role, outcome in best.items():
            self.roles[role].add(outcome, seed)

    def _add_firings(self, result: Result) -> None:
        self.fired.update(result.fired)
        used = Counter(result.fired) - Counter(result.skills_fired)
        self.used.update(used)
        self.used_in.update(used.keys())
        held = [(g, skill) for names in result.generals for g in names for skill in self._skills[g]]
        holders = Counter(skill for _, skill in held)
        for general, skill in held:
            # Firings go by name, so a game with two skills of one name says nothing of either.
            if holders[skill] == 1:
                self.skills[general, skill].add(result.skills_fired.get(skill, 0))
