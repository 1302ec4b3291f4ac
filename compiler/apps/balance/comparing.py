"""Two versions of the content on the same seeds, and which differences are more than noise."""

from collections import defaultdict
from functools import partial
from typing import Any

from sgc.compiler.apps.balance.running import Outcome
from sgc.compiler.apps.balance.stats import WIN, Paired, beyond_noise
from sgc.compiler.apps.balance.tally import Tally, outcome_for
from sgc.compiler.ir import Program
from sgc.runtime.game import Result

Json = dict[str, Any]
_SHARES = {"contest": WIN, "first_move": WIN, "draws": 1, "errors": 1}
_LENGTHS = ("turns", "strategic_turns")


class Comparison:
    def __init__(self, old: Tally, new: Tally) -> None:
        self.old, self.new = old, new
        precision = new.precision
        self._measures = {name: Paired(unit, precision) for name, unit in _SHARES.items()}
        # A length has no bound, without which no test can be stopped at will.
        self._measures |= {name: Paired(1) for name in _LENGTHS if not precision}
        self._generals: defaultdict[str, Paired] = defaultdict(partial(Paired, WIN, precision))
        self._other_winner = 0
        self._before, self._after = before, after = _designs(old.program), _designs(new.program)
        self._edited = [name for name in after if before.get(name, after[name]) != after[name]]

    def add(self, seed: int, old: Outcome, new: Outcome) -> None:
        self._measures["errors"].add(isinstance(old, str), isinstance(new, str), seed)
        if isinstance(old, str) or isinstance(new, str):
            return
        self._other_winner += old.winner != new.winner
        before, after = _values(self.old, old), _values(self.new, new)
        for name in after.keys() & self._measures.keys():
            self._measures[name].add(before[name], after[name], seed)
        for name, side, _ in set(self.old.starters(old)) & set(self.new.starters(new)):
            self._generals[name].add(outcome_for(old, side), outcome_for(new, side), seed)

    def asked(self) -> list[Paired]:
        """The differences that the run is for."""
        match, generals = self.new.match, self._generals
        if match.versus:
            return [one for one in [self._measures["contest"]] if one.pairs]
        names = [match.focus] if match.focus else self._edited
        return [generals[name] for name in names if name in generals] or list(generals.values())

    def findings(self) -> Json:
        before, after, edited, focus = self._before, self._after, self._edited, self.new.match.focus
        both = (*self.old.program.generals, *self.new.program.generals)
        unjudged = list(dict.fromkeys(one.source.name for one in both if one.idle))
        compared = [name for name in after if name in self._generals and name not in unjudged]
        generals = {name: self._generals[name] for name in compared}
        asked = {("general", n): one.p for n, one in generals.items() if n in (*edited, focus)}
        rest = {("general", n): one.p for n, one in generals.items() if ("general", n) not in asked}
        rest |= {("measure", name): one.p for name, one in self._measures.items() if one.pairs}
        real = beyond_noise(asked, rest)
        return {
            "significant": bool(real),
            "pairs": self._measures["draws"].pairs,
            "other_winner": self._other_winner,
            "edited": edited,
            "unjudged": unjudged,
            "added": [name for name in after if name not in before],
            "removed": [name for name in before if name not in after],
            "generals": {
                name: change(one, ("general", name) in real) for name, one in generals.items()
            },
            "measures": {
                name: change(one, ("measure", name) in real)
                for name, one in self._measures.items()
                if one.pairs
            },
        }


def _values(tally: Tally, result: Result) -> dict[str, int]:
    """One game's measures."""
    values = {"draws": int(result.winner is None), "turns": result.turns}
    if not result.seats:
        values["first_move"] = outcome_for(result, result.first)
        values["strategic_turns"] = result.strategic_turns
    if tally.match.versus:
        values["contest"] = tally.contest_outcome(result)
    return values


def _designs(program: Program) -> dict[str, object]:
    """What each general is, leaving out where it was written."""
    return {
        one.source.name: (
            (one.source.factions, one.source.health, one.source.shield, one.source.gender),
            [(skill.source.name, skill.tags, skill.reading) for skill in one.skills],
        )
        for one in program.generals
    }


def change(paired: Paired, significant: bool) -> Json:
    low, high = paired.interval()
    whole = paired.unit * paired.pairs
    return {
        "pairs": paired.pairs,
        "old": round(paired.old / whole, 4),
        "new": round(paired.new / whole, 4),
        "difference": round((paired.new - paired.old) / whole, 4),
        "low": round(low, 4),
        "high": round(high, 4),
        "p": float(f"{paired.p:.3g}"),
        "significant": significant,
    }
