"""Decides which texts stay on paper. Nothing is half played, so that spreads to what needs them."""

from collections.abc import Iterator
from dataclasses import replace

from sgc.compiler import ir
from sgc.compiler.check import names, readings
from sgc.compiler.check.readings import Trial
from sgc.compiler.check.world import World
from sgc.compiler.diagnostics import Diagnostic, Fault, Report
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.tree import Printed, SkillDef, Word


def bracketed(printed: Printed) -> str:
    return f"〖{printed.name}〗" if isinstance(printed, SkillDef) else f"【{printed.name}】"


class Paper:
    """Works on demand, so that an editor pays only for the file being typed in."""

    def __init__(self, world: World, trial: Trial) -> None:
        self.world, self.trial = world, trial
        self._doubts: dict[Printed, Diagnostic | None] = {}
        self._tried: dict[Printed, ir.Worded | None] = {}
        self._own: dict[Printed, Diagnostic | None] = {}

    def doubt(self, printed: Printed) -> Diagnostic | None:
        """Settles which reading it has. This says why, if two remain."""
        if printed.rivals and printed not in self._doubts:
            with (report := Report()).catching():
                self._tried[printed] = readings.settle(self.world, printed, self.trial)
            self._doubts[printed] = next(iter(report.diagnostics), None)
        return self._doubts.get(printed)

    def stop(self, printed: Printed) -> Diagnostic | None:
        """Why it stays on paper, at the place where reading stopped. None if it plays."""
        self.doubt(printed)
        if not printed.is_text:
            return None
        if own := self._own_stop(printed):
            return own
        for word, needed in self._needs(printed):
            if self._leads_to_paper(needed, {printed}):
                message = f"它要用到的{bracketed(needed)}只印不玩。"
                return Diagnostic(word.span, "paper", message, "")
        return None

    def tried(self, printed: Printed) -> ir.Worded | None:
        """What its trial came to, unless what it names might have made a difference."""
        is_final = not any(one.rivals or one.is_text for _, one in self._needs(printed))
        return self._tried.get(printed) if is_final else None

    def lacks(self, printed: Printed) -> dict[Printed, Word]:
        """What its clauses name that is on paper, and where they first do."""
        found = [(needed, word) for word, needed in self._needs(printed) if self.stop(needed)]
        return dict(reversed(found))

    def _leads_to_paper(self, start: Printed, seen: set[Printed]) -> bool:
        todo = [start]
        while todo:
            if (one := todo.pop()).is_text and one not in seen:
                if self._own_stop(one):
                    return True
                seen.add(one)
                todo += [needed for _, needed in self._needs(one)]
        return False

    def _own_stop(self, printed: Printed) -> Diagnostic | None:
        if printed not in self._own:
            self._own[printed] = printed.stop or self.doubt(printed) or self._first_fault(printed)
        return self._own[printed]

    def _first_fault(self, printed: Printed) -> Diagnostic | None:
        report = Report()
        names.check_words(self.world, printed.effect_words, report)
        if not report.error_count:
            with report.catching():
                tried = self._tried.get(printed)
                self._tried[printed] = tried or self.trial(self.world, printed, report)
        for first in report.diagnostics[:1]:
            # A fault of the whole, or of something borrowed, is shown at the text.
            is_inside = any(word.span.line == first.span.line for word in printed.description)
            here = is_inside and first.span.file is printed.span.file
            return first if here else replace(first, span=printed.description[0].span)
        return None

    def _needs(self, printed: Printed) -> Iterator[tuple[Word, Printed]]:
        revised = tree.words([one for one in printed.phrases if one.name == "revise_skill"])
        for word in (*printed.effect_words, *map(self.world.revision, revised)):
            if word.kind == "CARD" and word.text in self.world.cards:
                yield word, self.world.cards[word.text]
            elif word.kind == "SKILL":
                try:
                    yield word, self.world.skill(word, self.world.general_of(printed))
                except Fault:
                    continue
