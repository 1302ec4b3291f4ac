"""Confidence sequences: intervals that hold however often one looks, and whenever one stops.

A gambler bets, pair after pair, that the mean lies above some value. If it does not, the bets are
at best fair, and by Ville's inequality the chance that the stake is ever multiplied by 40 is at
most 1 in 40. So every value against which it has been is ruled out; likewise from above. The stake
is spread over bets of fixed sizes, so that the wealth depends only on how often each result came.
"""

from collections import Counter
from math import exp, log, log1p, sqrt

ALPHA = 0.05
_RULED_OUT = log(2 / ALPHA)
# The best bet is the edge over the variance, which for a pair's win rate is about a ninth.
_BET_PER_EDGE = 9
# Most of the stake goes on the size that suits the precision wanted: (size, share).
_SPREAD = [(2.0**step, 1 / (1 + abs(step)) ** 2) for step in range(-4, 6)]
_SHARES = sum(share for _, share in _SPREAD)
# No pair may lose more than this much of a stake.
_MOST_RISKED = 0.9
# Half the width in standard errors, by the time that the precision is reached.
_ERRORS_WIDE = 2.95

# The sum of a pair's values, how many it had, and how many pairs were like that.
_Pairs = list[tuple[float, int, int]]


class ConfidenceSequence:
    """Of the mean of values from 0 to 1, of which there are only a few different ones.

    The values of an even seed and the next are one observation, as they may share a deal.
    """

    def __init__(self, precision: float) -> None:
        self._bet = _BET_PER_EDGE * precision
        self._seen: Counter[tuple[float, int]] = Counter()
        self._pair: int | None = None
        self._latest = (0.0, 0)

    def add(self, value: float, seed: int) -> None:
        if seed // 2 == self._pair:
            self._seen[self._latest] -= 1
        else:
            self._pair, self._latest = seed // 2, (0.0, 0)
        self._latest = self._latest[0] + value, self._latest[1] + 1
        self._seen[self._latest] += 1

    def interval(self) -> tuple[float, float]:
        return self._least(self._pairs()), 1 - self._least(self._pairs(mirrored=True))

    def against(self, mean: float) -> float:
        """A p-value for this being the mean."""
        above = self._log_wealth(self._pairs(), mean)
        below = self._log_wealth(self._pairs(mirrored=True), 1 - mean)
        return min(2 * exp(-max(above, below, 0)), 1.0)

    def outlook(self) -> float:
        """Roughly the half width, but shrinking as a square root, to foretell the time needed."""
        pairs = self._pairs()
        values = max(sum(count * times for _, count, times in pairs), 1)
        mean = sum(total * times for total, _, times in pairs) / values
        # One made-up lopsided pair keeps an early run of equal ones from promising too much.
        squares = 1 + sum((total - mean * count) ** 2 * times for total, count, times in pairs)
        return _ERRORS_WIDE * sqrt(squares) / values

    def _pairs(self, mirrored: bool = False) -> _Pairs:
        return [
            (count - total if mirrored else total, count, times)
            for (total, count), times in sorted(self._seen.items())
            if times
        ]

    def _log_wealth(self, pairs: _Pairs, mean: float) -> float:
        """From betting that the truth is above `mean`. It falls as `mean` rises."""
        most, logs = _MOST_RISKED / max(mean, 1e-9), []
        for size, share in _SPREAD:
            bet = min(size * self._bet, most) / 2
            gains = (times * log1p(bet * (total - mean * count)) for total, count, times in pairs)
            logs.append(log(share / _SHARES) + sum(gains))
        top = max(logs)
        return top + log(sum(exp(one - top) for one in logs))

    def _least(self, pairs: _Pairs) -> float:
        low, high = 0.0, 1.0
        for _ in range(16):
            middle = (low + high) / 2
            if self._log_wealth(pairs, middle) >= _RULED_OUT:
                low = middle
            else:
                high = middle
        return low
