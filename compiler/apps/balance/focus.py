"""Why the general in focus wins or loses: what each skill is worth, and whom it plays with."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import sqrt

from sgc.compiler.apps.balance.comparing import Json, change
from sgc.compiler.apps.balance.findings import rate
from sgc.compiler.apps.balance.running import Outcome
from sgc.compiler.apps.balance.stats import DRAW, WIN, Paired, Record, beyond_noise
from sgc.compiler.apps.balance.tally import Starter, Tally, outcome_for
from sgc.compiler.ir import Program
from sgc.runtime.game import Result


def without_each_skill(program: Program, name: str) -> dict[str, Program]:
    """By the skill that does nothing. It keeps its tags, so that a lord is still seated as one."""
    general, found = program.general(name), {}
    for skill in general.skills:
        if not skill.paper:
            idle = replace(skill, abilities=(), goal=None)
            less = replace(general, skills=[idle if s is skill else s for s in general.skills])
            generals = [less if one is general else one for one in program.generals]
            found[skill.source.name] = replace(program, generals=generals)
    return found


def _in_focus(tally: Tally, result: Result) -> Starter:
    return next(one for one in tally.starters(result) if one.name == tally.match.focus)


class Worth:
    """The same seeds with and without each skill."""

    def __init__(self, tally: Tally, skills: Sequence[str]) -> None:
        self._tally, self._skills = tally, skills
        paired = partial(Paired, WIN, tally.precision)
        self._changes: defaultdict[tuple[str, str], Paired] = defaultdict(paired)

    def add(self, seed: int, whole: Outcome, lacking: Sequence[Outcome]) -> None:
        if isinstance(whole, str):
            return
        _, side, post = _in_focus(self._tally, whole)
        for skill, result in zip(self._skills, lacking, strict=True):
            if not isinstance(result, str):
                paired = self._changes[skill, "overall" if whole.seats else post]
                paired.add(outcome_for(result, side), outcome_for(whole, side), seed)

    def findings(self) -> list[Json]:
        real = beyond_noise({key: one.p for key, one in self._changes.items()})
        order = sorted(self._changes, key=lambda key: (key[1], self._skills.index(key[0])))
        return [
            {"name": key[0], "rating": key[1], **change(self._changes[key], key in real)}
            for key in order
        ]


class Company:
    """Its games against each general and beside each.

    Each is measured against its own rate in the same posts. Otherwise every partner would look
    good in a game whose worst role has none.
    """

    def __init__(self, tally: Tally) -> None:
        self._tally = tally
        self._posts: defaultdict[str, Record] = defaultdict(Record)
        # Each rests on about a tenth of the games, and so can be only a third as precise.
        record = partial(Record, tally.precision and 3 * tally.precision)
        self._records: defaultdict[tuple[str, str], Record] = defaultdict(record)
        self._decided: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)

    def add(self, seed: int, result: Outcome) -> None:
        if isinstance(result, str):
            return
        own = _in_focus(self._tally, result)
        outcome = outcome_for(result, own.side)
        self._posts[own.post].add(outcome, seed)
        for other in self._tally.starters(result):
            if other != own:
                key = "partners" if other.side == own.side else "opponents", other.name
                self._records[key].add(outcome, seed)
                if outcome != DRAW:
                    self._decided[key][own.post] += 1

    def findings(self) -> Json:
        """The best for it first. A lead counts for more the more games it rests on."""
        records = self._records
        pars = {
            key: sum(self._posts[post].rate * n for post, n in posts.items()) / posts.total()
            for key, posts in self._decided.items()
        }
        real = beyond_noise({key: records[key].against(par) for key, par in pars.items()})
        found: Json = {"opponents": [], "partners": []}
        for key in sorted(
            pars, key=lambda k: (pars[k] - records[k].rate) * sqrt(records[k].decided)
        ):
            one = {"name": key[1], **rate(records[key], key in real), "par": round(pars[key], 4)}
            found[key[0]].append(one)
        return found
