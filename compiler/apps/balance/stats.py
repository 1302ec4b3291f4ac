"""Intervals and tests, for a set number of games or, given a precision, for stopping at will."""

from collections.abc import Iterable, Mapping
from math import exp, lgamma, log, sqrt
from statistics import NormalDist
from typing import TypeVar

from sgc.compiler.apps.balance.sequences import ALPHA, ConfidenceSequence

K = TypeVar("K")
_NORMAL = NormalDist()
_Z = _NORMAL.inv_cdf(1 - ALPHA / 2)
# A game's outcome for one side, in half points.
LOSS, DRAW, WIN = 0, 1, 2


def wilson(hits: int, tries: int) -> tuple[float, float]:
    if not tries:
        return 0.0, 1.0
    centre = hits + _Z**2 / 2
    spread = _Z * sqrt(hits * (tries - hits) / tries + _Z**2 / 4)
    return max((centre - spread) / (tries + _Z**2), 0), min((centre + spread) / (tries + _Z**2), 1)


def sign_test(ups: int, downs: int) -> float:
    """The exact chance that a fair coin falls at least this unevenly."""
    return against_par(ups, ups + downs, 0.5)


def against_par(wins: int, games: int, par: float) -> float:
    """Twice the chance of ending at least this far to one side of `par` by luck.

    Where the games' own chances differ and only average `par`, luck varies less than this allows.
    """
    if not (games and 0 < par < 1):
        return 1.0
    if wins > games * par:
        wins, par = games - wins, 1 - par
    ways = lgamma(games + 1) - lgamma(wins + 1) - lgamma(games - wins + 1)
    term, tail = exp(ways + wins * log(par) + (games - wins) * log(1 - par)), 0.0
    for k in range(wins, -1, -1):
        tail += term
        term *= k / (games - k + 1) * (1 - par) / par
    return min(2 * tail, 1.0)


def beyond_noise(*families: Mapping[K, float]) -> set[K]:
    """Holm's method, on p-values. The chance of any false alarm is at most `ALPHA`.

    The families share that chance equally, so a few questions asked beforehand keep their power
    beside forty that were not.
    """
    found = set()
    for family in filter(None, families):
        alpha = ALPHA / sum(map(bool, families))
        for rank, key in enumerate(sorted(family, key=family.__getitem__)):
            if family[key] > alpha / (len(family) - rank):
                break
            found.add(key)
    return found


class Record:
    """Wins and losses. Its rate leaves out draws."""

    def __init__(self, precision: float | None = None) -> None:
        self.wins = self.losses = self.draws = 0
        self._sequence = ConfidenceSequence(precision) if precision else None

    def add(self, outcome: int, seed: int) -> None:
        self.wins += outcome == WIN
        self.losses += outcome == LOSS
        self.draws += outcome == DRAW
        if self._sequence and outcome != DRAW:
            self._sequence.add(outcome / WIN, seed)

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def decided(self) -> int:
        return self.wins + self.losses

    @property
    def rate(self) -> float:
        return self.wins / self.decided

    def against(self, par: float = 0.5) -> float:
        """The p-value."""
        if self._sequence:
            return self._sequence.against(par)
        return against_par(self.wins, self.decided, par)

    def interval(self) -> tuple[float, float]:
        return self._sequence.interval() if self._sequence else wilson(self.wins, self.decided)

    def outlook(self) -> float:
        assert self._sequence
        return self._sequence.outlook()


class Paired:
    """One measure, taken on the same seeds in two versions, and told in `unit`s.

    With a `precision`, no value may be more than one unit.
    """

    def __init__(self, unit: int = WIN, precision: float | None = None) -> None:
        self.unit = unit
        self.pairs = self.old = self.new = self._ups = self._downs = self._squares = 0
        self._sequence = ConfidenceSequence(precision) if precision else None

    def add(self, old: int, new: int, seed: int) -> None:
        self.pairs += 1
        self.old += old
        self.new += new
        self._ups += new > old
        self._downs += new < old
        self._squares += (new - old) ** 2
        if self._sequence:
            self._sequence.add((1 + (new - old) / self.unit) / 2, seed)

    @property
    def p(self) -> float:
        if self._sequence:
            return self._sequence.against(0.5)
        if not self._squares:
            return 1.0
        # The sum must stand out, and so must the signs, whose test is exact on few games.
        of_sum = 2 * _NORMAL.cdf(-abs(self.new - self.old) / sqrt(self._squares))
        return max(of_sum, sign_test(self._ups, self._downs))

    def interval(self) -> tuple[float, float]:
        """Of the mean difference."""
        if self._sequence:
            low, high = self._sequence.interval()
            return 2 * low - 1, 2 * high - 1
        # Two made-up pairs keep it from shrinking to 0.
        n, total = self.pairs + 2, (self.new - self.old) / self.unit
        spread = _Z * sqrt(self._squares / self.unit**2 + 1 - total**2 / n)
        return (total - spread) / n, (total + spread) / n

    def outlook(self) -> float:
        assert self._sequence
        return 2 * self._sequence.outlook()


def games_wanted(measures: Iterable[Record | Paired], precision: float, played: int) -> int:
    """About how many more, until every interval reaches no further than `precision` either way."""
    wanted = 0
    for measure in measures:
        low, high = measure.interval()
        if high - low > 2 * precision:
            wanted = max(wanted, round(played * ((measure.outlook() / precision) ** 2 - 1)), 2)
    return wanted
