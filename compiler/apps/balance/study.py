"""One run of `sgc sim`, from compiled content to findings."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from sgc.compiler.apps.balance.comparing import Comparison, Json
from sgc.compiler.apps.balance.findings import Replay, findings
from sgc.compiler.apps.balance.focus import Company, Worth, without_each_skill
from sgc.compiler.apps.balance.progress import Progress
from sgc.compiler.apps.balance.running import Entry, Outcome
from sgc.compiler.apps.balance.stages import Stages
from sgc.compiler.apps.balance.stats import Paired, Record, games_wanted
from sgc.compiler.apps.balance.suggesting import Search, Target
from sgc.compiler.apps.balance.tally import Tally
from sgc.compiler.apps.balance.variants import Workshop
from sgc.compiler.backends.python.package import emit_package
from sgc.compiler.ir import Program
from sgc.runtime.simulation import Match


class Version(NamedTuple):
    program: Program
    match: Match
    replay: Replay
    # What the designer knows it by: its paths.
    name: str = ""
    # And the two sets that play each other.
    sets: tuple[str, str] = ("", "")


class Suggesting(NamedTuple):
    workshop: Workshop
    tolerance: float
    # The most changes in one suggestion.
    steps: int


class Plan(NamedTuple):
    # With a precision or suggestions, it may stop before their end.
    seeds: range
    jobs: int = 1
    # Half the width of the intervals that the run is for.
    precision: float | None = None
    # Whether to play the general in focus without each of its skills too.
    worth: bool = False
    suggesting: Suggesting | None = None


def study(versions: Sequence[Version], plan: Plan, progress: Progress | None = None) -> Json:
    """A second version is the old one, to compare the first with. Ctrl-C only cuts it short."""
    started = time.perf_counter()
    stages = Stages(plan.seeds.start, plan.jobs, progress or Progress())
    with stages.running():
        found = _Study(versions, plan).run(stages)
    return found | {
        "seconds": round(time.perf_counter() - started, 3),
        "played": stages.games,
        "interrupted": stages.interrupted,
        "broken": stages.broken,
    }


class _Study:
    def __init__(self, versions: Sequence[Version], plan: Plan) -> None:
        self._versions, self._plan = versions, plan
        program, self._match = versions[0].program, versions[0].match
        focus, self._target, self._aim = self._match.focus, None, plan.precision
        if focus and plan.suggesting:
            self._aim = plan.precision or plan.suggesting.tolerance / 2
            self._target = Target(focus, plan.suggesting.tolerance, self._aim, bool(plan.precision))
        elif self._match.paired and not self._aim:
            # A pair's games are not independent, which only a confidence sequence allows for.
            self._aim = min((2 / len(plan.seeds)) ** 0.5, 0.25)
        self._tallies = [Tally(one.program, one.match, self._aim) for one in versions]
        self._tally = tally = self._tallies[0]
        self._comparison = Comparison(self._tallies[1], tally) if versions[1:] else None
        self._lacking = without_each_skill(program, focus) if focus and plan.worth else {}
        self._worth, self._company = Worth(tally, list(self._lacking)), Company(tally)

    def run(self, stages: Stages) -> Json:
        plan, target = self._plan, self._target
        entries = [Entry(emit_package(one.program), one.match) for one in self._versions]
        lacking = [Entry(emit_package(one), self._match) for one in self._lacking.values()]
        wanted = self._wanted if plan.precision or target else None
        later = 2 * target.games if target else 0
        # Telling whether it is in range can take long, and would be slower by a share a skill.
        priced = 2 * target.fewest_games if target and not plan.precision else len(plan.seeds)
        for seeds, more in ((plan.seeds[:priced], lacking), (plan.seeds[priced:], [])):
            for seed, outcomes in stages.play("对战中", entries + more, seeds, wanted, later):
                self._add(seed, outcomes)
            if wanted and not wanted():
                break
        found = self._findings()
        if target and plan.suggesting:
            workshop, _, steps = plan.suggesting
            search = Search(workshop, target, stages, self._tally, len(plan.seeds))
            found["suggestions"] = search.run(steps)
        return found

    def _add(self, seed: int, outcomes: Sequence[Outcome]) -> None:
        for tally, outcome in zip(self._tallies, outcomes, strict=False):
            tally.add(seed, outcome)
        if self._comparison:
            self._comparison.add(seed, outcomes[1], outcomes[0])
        if self._match.focus:
            if lacking := outcomes[len(self._tallies) :]:
                self._worth.add(seed, outcomes[0], lacking)
            self._company.add(seed, outcomes[0])

    def _asked(self) -> Sequence[Record | Paired]:
        """What the precision is of."""
        tally, match = self._tally, self._match
        if self._comparison:
            return self._comparison.asked()
        names = [match.focus] if match.focus else [one.source.name for one in tally.generals]
        names = [] if match.versus and not match.focus else names
        records = [one.record for name in names for one in tally.ratings(name).values()]
        return records + [tally.contest] * bool(tally.contest.decided)

    def _wanted(self) -> int:
        if precision := self._plan.precision:
            return games_wanted(self._asked(), precision, self._tally.games)
        assert self._target
        # A few games may show that it is out of range, but not what its skills are worth.
        short = self._target.fewest_games - self._tally.games if self._lacking else 0
        return max(short, self._target.wanted(self._tally))

    def _findings(self) -> Json:
        versions, plan = self._versions, self._plan
        found = findings(self._tally, versions[0].replay) | vars(self._match)
        found |= {"seed": plan.seeds.start, "planned": len(plan.seeds)}
        found |= {"anytime": bool(self._aim), "precision": None}
        if plan.precision:
            widths = [high - low for low, high in (one.interval() for one in self._asked())]
            got = round(max(widths) / 2, 4) if widths else None
            reached = bool(widths) and max(widths) <= 2 * plan.precision
            found["precision"] = {"wanted": plan.precision, "got": got, "reached": reached}
        if self._match.versus:
            found["contest"]["names"] = list(versions[0].sets)
        if self._match.focus:
            found |= {"worth": self._worth.findings(), **self._company.findings()}
        if self._comparison:
            found["comparison"] = self._comparison.findings() | {
                "old": findings(self._comparison.old, versions[1].replay),
                "names": {"new": versions[0].name, "old": versions[1].name},
            }
        return found
