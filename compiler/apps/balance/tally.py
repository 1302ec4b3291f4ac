"""Running totals of one version's games. Their size depends on the content, not on the games."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from sgc.compiler.apps.balance.running import Outcome
from sgc.compiler.apps.balance.stats import DRAW, LOSS, WIN, Record
from sgc.compiler.ir import Program
from sgc.runtime.game import Result, Stalling
from sgc.runtime.simulation import first_bot_seat, seating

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


def outcome_for(result: Result, side: int) -> int:
    return DRAW if result.winner is None else WIN if result.winner == side else LOSS


def cause_of_draw(result: Result) -> str | None:
    if result.draw is None:
        return None
    stalled = (one.kind for one in result.stalls if one.kind in _DRAWING)
    return str(next(stalled, result.draw))


class Tally:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._places = 1 + (program.rules.numbers["standby"] if program.rules else 0)
        self._skills = {g.source.name: [s.source.name for s in g.skills] for g in program.generals}
        self.games = 0
        self.first_bot, self.first_mover = Record(), Record()
        # A side draws recruits only when it is losing, so they count in `fielded` alone.
        self.fielded: defaultdict[str, Record] = defaultdict(Record)
        self.as_lord: defaultdict[str, Record] = defaultdict(Record)
        self.as_general: defaultdict[str, Record] = defaultdict(Record)
        # In a seated game: each role's games, its seats, and each general's seats by role.
        self.roles: defaultdict[str, Record] = defaultdict(Record)
        self.role_seats: defaultdict[str, Record] = defaultdict(Record)
        self.in_role: defaultdict[tuple[str, str], Record] = defaultdict(Record)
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

    def starters(self, result: Result) -> Iterator[tuple[str, int, bool]]:
        """Each general that a side began with, the side, and whether it was the lord."""
        for side, names in enumerate(result.generals):
            for place, name in enumerate(names if result.seats else names[: self._places]):
                yield name, side, place == 0 and not result.seats

    def add(self, seed: int, result: Outcome) -> None:
        self.games += 1
        if isinstance(result, str):
            has_room = result in self.failures or len(self.failures) < _MOST_MESSAGES
            self.failures[result if has_room else _OTHER_FAILURES].add(seed)
            return
        if seats := result.seats:
            self.first_bot.add(outcome_for(result, seats[first_bot_seat(len(seats), seed)].side))
            self._add_seats(result)
        else:
            self.first_bot.add(outcome_for(result, seating(seed).index(0)))
        self.first_mover.add(outcome_for(result, result.first))
        for side, names in enumerate(result.generals):
            for name in names:
                self.fielded[name].add(outcome_for(result, side))
        for name, side, leads in self.starters(result):
            (self.as_lord if leads else self.as_general)[name].add(outcome_for(result, side))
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

    def _add_seats(self, result: Result) -> None:
        self.rounds[result.rounds] += 1
        best: dict[str, int] = {}
        for seat in result.seats:
            outcome = outcome_for(result, seat.side)
            best[seat.role] = max(best.get(seat.role, LOSS), outcome)
            self.role_seats[seat.role].add(outcome)
            self.in_role[seat.general, seat.role].add(outcome)
        for role, outcome in best.items():
            self.roles[role].add(outcome)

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
