"""Searches for the fewest small changes that bring the general in focus into range.

Many variants are raced on a few seeds, and the worse half drops out each round. The winners of a
race look better than they are, so each is measured again on seeds that none has played. If none is
confirmed, the search goes on from the nearest.
"""

from __future__ import annotations

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from math import ceil, inf, log2
from typing import NamedTuple

from sgc.compiler.apps.balance.comparing import Json
from sgc.compiler.apps.balance.findings import rate
from sgc.compiler.apps.balance.running import Entry
from sgc.compiler.apps.balance.sequences import ALPHA
from sgc.compiler.apps.balance.stages import Stages
from sgc.compiler.apps.balance.stats import games_wanted
from sgc.compiler.apps.balance.tally import Rating, Tally
from sgc.compiler.apps.balance.variants import Variant, Workshop
from sgc.compiler.backends.python.package import emit_package

_FINALISTS = 3
# Shares of the games that measuring one rate takes: for a round of the race, for all its
# runners together; and before anything is given up on a hunch.
_ROUND, _HUNCH = 0.25, 0.15
_FEWEST_RACED = 24
# About the least that a point of 体力 is worth, and the most that one change moves a number.
_POINT, _LONGEST_REACH = 0.1, 3


class Verdict(StrEnum):
    # The whole interval is in range; only the estimate is; not even that is.
    INSIDE = "inside"
    LIKELY = "likely"
    OUTSIDE = "outside"
    # It has a paper skill, or no game was decided.
    UNJUDGED = "unjudged"


class Target(NamedTuple):
    focus: str
    # How far from par each of its rates may be, and how closely one is measured at most.
    tolerance: float
    precision: float
    # Every finalist is measured to the end, though one has been confirmed.
    is_thorough: bool = False

    @property
    def games(self) -> int:
        """About what it takes to measure one rate."""
        return round(2 / self.precision**2)

    @property
    def fewest_games(self) -> int:
        """In whole pairs."""
        return 2 * ceil(_HUNCH * self.games / 2)

    @property
    def room(self) -> float:
        """How far from par a rate can be, and still have its whole interval in range."""
        return max(self.tolerance - self.precision, self.tolerance / 2)

    def leads(self, tally: Tally) -> list[float]:
        return [record.rate - par for record, par in tally.ratings(self.focus).values()]

    def miss(self, tally: Tally) -> float:
        """How far from par its furthest rate is."""
        return max(map(abs, self.leads(tally)), default=inf)

    def directions(self, tally: Tally) -> list[int]:
        """-1 to weaken it and 1 to strengthen it. A lord may be in need of both."""
        return sorted({-1 if one > 0 else 1 for one in self.leads(tally) if abs(one) > self.room})

    def reach(self, tally: Tally) -> int:
        """How far to move a number, so that a general far from par need not race once a point."""
        return min(1 + int(self.miss(tally) / _POINT), _LONGEST_REACH)

    def verdict(self, tally: Tally) -> Verdict:
        ratings = tally.ratings(self.focus).values()
        if not ratings or tally.program.general(self.focus).idle:
            return Verdict.UNJUDGED
        if all(map(self._is_inside, ratings)):
            return Verdict.INSIDE
        return Verdict.LIKELY if self.miss(tally) <= self.tolerance else Verdict.OUTSIDE

    def wanted(self, tally: Tally, is_variant: bool = False) -> int:
        """More games, until it is known to be in range, looks well out, or is measured closely.

        A variant is also given up if it looks too near the edge for its interval ever to fit.
        """
        ratings = tally.ratings(self.focus).values()
        if any(map(self._is_outside, ratings)):
            return 0
        if (short := self.fewest_games - tally.games) > 0:
            return short
        room = self.room if is_variant else self.tolerance
        if any(_looks_beyond(one, room) for one in ratings):
            return 0
        unsure = [one.record for one in ratings if not self._is_inside(one)]
        return games_wanted(unsure, self.precision, tally.games)

    def _is_inside(self, rating: Rating) -> bool:
        return all(abs(end - rating.par) <= self.tolerance for end in rating.record.interval())

    def _is_outside(self, rating: Rating) -> bool:
        low, high = rating.record.interval()
        return max(low - rating.par, rating.par - high) > self.tolerance


def _looks_beyond(rating: Rating, room: float) -> bool:
    """By about a standard error, which is a sixth of the interval."""
    low, high = rating.record.interval()
    return abs(rating.record.rate - rating.par) - room > (high - low) / 6


class _Trial(NamedTuple):
    variant: Variant
    entry: Entry
    tally: Tally
    seed: int


class Search:
    def __init__(
        self, workshop: Workshop, target: Target, stages: Stages, now: Tally, most: int
    ) -> None:
        """`now` has the games of the general as it is. No stage takes more than `most` seeds."""
        self._workshop, self._target, self._stages = workshop, target, stages
        self._now, self._most = now, most
        self._raced: list[Json] = []
        self._confirmed: list[Json] = []

    def run(self, steps: int) -> Json:
        target, stages = self._target, self._stages
        base, tally, is_out_of_steps = self._workshop.original, self._now, False
        for step in range(1, steps + 1) if target.verdict(tally) is Verdict.OUTSIDE else ():
            label = f"第 {step} 处改动："
            variants = self._variants(base, tally, label)
            finalists = self._confirm(self._race(variants, label), label)
            if not finalists or stages.is_cut_short or any(map(self._is_confirmed, finalists)):
                break
            base, _, tally, _ = min(finalists, key=self._miss)
            if target.miss(tally) <= target.room:
                break
            is_out_of_steps = step == steps
        order = list(Verdict)
        return {
            "tolerance": target.tolerance,
            "verdict": target.verdict(self._now),
            "ratings": self._ratings(self._now),
            "complete": not stages.is_cut_short,
            "out_of_steps": is_out_of_steps,
            "edits": sorted(self._confirmed, key=lambda e: (order.index(e["verdict"]), e["miss"])),
            "screened": self._raced,
        }

    def _variants(self, base: Variant, tally: Tally, label: str) -> list[Variant]:
        found, ways, reach = [], self._target.directions(tally), self._target.reach(tally)
        for variant in (one for way in ways for one in self._workshop.neighbours(base, way, reach)):
            if self._stages.is_cut_short:
                return []
            found.append(variant)
            self._stages.progress.say(f"{label}找到 {len(found)} 种改法")
        return found

    def _race(self, variants: list[Variant], label: str) -> list[Variant]:
        target, rates = self._target, len(self._now.ratings(self._target.focus))
        everyone = running = self._trials(variants)
        budget = round(_ROUND * target.games * rates)
        for rounds_left in reversed(range(ceil(log2(max(len(variants) / _FINALISTS, 2))))):
            if not running:
                break
            pairs = max(budget // max(len(running), 2 * _FINALISTS), _FEWEST_RACED) // 2
            later = rounds_left * budget + rates * target.games
            self._play(f"{label}初选 {len(running)} 种", running, min(2 * pairs, self._most), later)
            ranked = sorted(filter(self._is_sound, running), key=self._miss)
            running = ranked[: max(ceil(len(running) / 2), _FINALISTS)]
        self._raced += [
            self._findings(one) for one in sorted(everyone, key=self._miss) if one.tally.games
        ]
        # Besides the nearest, only those are worth the games that luck alone could have kept out.
        hopeful = [one for one in running[1:] if self._may_be_in_range(one)]
        return [one.variant for one in running[:1] + hopeful]

    def _confirm(self, variants: list[Variant], label: str) -> list[_Trial]:
        """All play a little. Then the nearest goes on alone, and the next only if need be."""
        target, trials = self._target, self._trials(variants)
        if trials:
            most = min(target.fewest_games, self._most)

            def anyone_wants() -> int:
                return max(target.wanted(one.tally, is_variant=True) for one in trials)

            self._play(f"{label}复核 {len(trials)} 种", trials, most, target.games, anyone_wants)
        for one in sorted(trials, key=self._miss):
            if any(map(self._is_confirmed, trials)) and not target.is_thorough:
                break
            if (wanted := partial(target.wanted, one.tally, is_variant=True))():
                self._play(f"{label}细测", [one], self._most - one.tally.games, wanted=wanted)
        trials = [one for one in trials if self._is_sound(one)]
        for one in trials:
            self._confirmed.append(
                self._findings(one) | {"verdict": self._target.verdict(one.tally)}
            )
        return trials

    def _trials(self, variants: list[Variant]) -> list[_Trial]:
        self._stages.skip_to_a_pair()
        match, precision = self._now.match, self._target.precision
        return [
            _Trial(
                one,
                Entry(emit_package(one.program), match),
                Tally(one.program, match, precision),
                self._stages.seed,
            )
            for one in variants
        ]

    def _play(
        self,
        label: str,
        trials: list[_Trial],
        most: int,
        later: int = 0,
        wanted: Callable[[], int] | None = None,
    ) -> None:
        entries = [one.entry for one in trials]
        first = trials[0].seed + trials[0].tally.games
        for seed, outcomes in self._stages.play(
            label, entries, range(first, first + most), wanted, later
        ):
            for one, outcome in zip(trials, outcomes, strict=True):
                one.tally.add(seed, outcome)

    def _miss(self, trial: _Trial) -> float:
        return self._target.miss(trial.tally)

    def _is_confirmed(self, trial: _Trial) -> bool:
        return self._is_sound(trial) and self._target.verdict(trial.tally) is Verdict.INSIDE

    def _is_sound(self, trial: _Trial) -> bool:
        """A change that makes games fail, as by an endless loop, is no advice."""
        return self._miss(trial) < inf and bool(self._now.failures or not trial.tally.failures)

    def _may_be_in_range(self, trial: _Trial) -> bool:
        # One standard error.
        return all(
            abs(record.rate - par) <= self._target.tolerance + 0.5 / record.decided**0.5
            for record, par in trial.tally.ratings(self._target.focus).values()
        )

    def _findings(self, trial: _Trial) -> Json:
        changes, tally = trial.variant.changes, trial.tally
        ratings = self._ratings(tally)
        return {
            "changes": self._workshop.titles(trial.variant),
            "lines": self._workshop.lines(trial.variant),
            "misdescribed": sorted({one.subject for one in changes if one.misdescribes}),
            "seed": trial.seed,
            "games": tally.games,
            "errors": tally.games - tally.first_bot.games,
            "miss": round(self._miss(trial), 4) if ratings else None,
            "ratings": ratings,
        }

    def _ratings(self, tally: Tally) -> Json:
        ratings = tally.ratings(self._target.focus).items()
        return {
            key: rate(record, record.against(par) <= ALPHA) | {"par": round(par, 4)}
            for key, (record, par) in ratings
        }
