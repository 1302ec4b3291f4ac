"""Many seeded games between two bots, and their totals."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from sgc.runtime.errors import explain
from sgc.runtime.game import Result
from sgc.runtime.model.content import Content
from sgc.runtime.simulation.match import Match, play_match, seating


@dataclass
class Totals:
    games: int = 0
    # By bot, not by side.
    wins: list[int] = field(default_factory=lambda: [0, 0])
    draws: int = 0
    turns: int = 0
    played: Counter[str] = field(default_factory=Counter)
    won: Counter[str] = field(default_factory=Counter)
    fired: Counter[str] = field(default_factory=Counter)
    # The seed and the message of each game that failed.
    failures: list[tuple[int, str]] = field(default_factory=list)

    def add(self, result: Result, seating: Sequence[int]) -> None:
        self.turns += result.turns
        self.fired.update(result.fired)
        for names in result.generals:
            self.played.update(names)
        if result.winner is None:
            self.draws += 1
        else:
            self.wins[seating[result.winner]] += 1
            self.won.update(result.generals[result.winner])


def simulate(content: Content, bots: Sequence[str], games: int, first_seed: int) -> Totals:
    """Game n has seed `first_seed + n`, which alone decides it, sides included."""
    totals = Totals(games)
    for seed in range(first_seed, first_seed + games):
        try:
            totals.add(play_match(content, Match((bots[0], bots[1])), seed), seating(seed))
        except Exception as error:
            # One broken game must not cost the designer the rest.
            totals.failures.append((seed, explain(error)))
    return totals
