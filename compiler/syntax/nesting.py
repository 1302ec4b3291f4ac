"""The openers that are still open at some point of a line."""

from __future__ import annotations

from dataclasses import dataclass

from sgc.compiler.diagnostics import Fault
from sgc.compiler.source import Span
from sgc.compiler.syntax.cases import Question
from sgc.compiler.syntax.tree import Clause, During, Opener, Part, Step, Switch, When


def empty(span: Span) -> Fault:
    hint = "接着写要做的事，或者换行并缩进。"
    return Fault(span, "empty", f"“{span.text}”后面缺少内容。", hint)


@dataclass(eq=False)
class Option(Opener):
    """Stands among a line's openers for the option that is being read."""

    menu: Step
    # How its number is written, if it has one: 1 for 1. and 1、, ① for a circle.
    style: str = ""

    def check(self, is_continued: bool = False) -> None:
        if is_continued or len(self.menu.options) < 2 or not self.menu.options[-1]:
            hint = "至少写两项：要么都写在这一行，用编号或分号隔开；要么都换行缩进。"
            raise Fault(self.menu.span, "empty", "选项没有写全。", hint)


@dataclass(eq=False)
class Level:
    """An opener, or the line itself, with the list that takes what comes next."""

    opener: Opener | None
    body: list[Clause]
    # Whom a clause with no subject is about: after a comma, and after 并 or 且.
    subject: Part = None
    doer: Part = None
    # It is the unwritten 否则 between two cases, and ends with the case under it.
    is_rung: bool = False
    # It was written 获得以下效果, so semicolons and numbers part its effects and do not end it.
    is_list: bool = False
    question: Question | None = None


class Nest:
    def __init__(self, clauses: list[Clause], span: Span) -> None:
        self.root = Level(None, clauses)
        self.open: list[Level] = []
        # The latest words, which an opener left empty is blamed on.
        self.last = span

    def __len__(self) -> int:
        return len(self.open)

    @property
    def top(self) -> Level:
        return self.around(len(self))

    @property
    def openers(self) -> list[Opener]:
        return [level.opener for level in self.open if level.opener]

    def around(self, index: int) -> Level:
        """The level that holds the opener at this place."""
        return self.open[index - 1] if index else self.root

    def nearest(self, *kinds: type[Opener]) -> int:
        """Its place among the open ones, or their number if none is of these kinds."""
        found = [index for index, one in enumerate(self.openers) if isinstance(one, kinds)]
        return found[-1] if found else len(self)

    def has(self, *kinds: type[Opener]) -> bool:
        return self.nearest(*kinds) < len(self)

    def push(self, opener: Opener, body: list[Clause], subject: Part) -> Level:
        self.open.append(Level(opener, body, subject, subject))
        return self.top

    def wrap(self, index: int, wrapper: Opener) -> None:
        """Puts the opener at this place under a new one, which is open too."""
        outer, inner = self.around(index), self.openers[index]
        outer.body[outer.body.index(inner)] = wrapper
        wrapper.body.append(inner)
        self.open.insert(index, Level(wrapper, wrapper.body, outer.subject, outer.doer))

    def close_from(self, index: int, rungs: bool = True) -> None:
        if index >= len(self):
            return
        if not self.top.body:
            raise empty(self.last)
        for one in self.openers[index:]:
            if isinstance(one, Option):
                one.check()
        del self.open[index:]
        while rungs and self.top.is_rung:
            self.open.pop()

    def before(self, index: int) -> list[Clause]:
        """The clauses of the ability that come before the opener at this place."""
        pairs = zip(self.open[:index], self.openers[1:], strict=False)
        said = (one for level, inner in pairs for one in level.body if one is not inner)
        return [one for one in said if not isinstance(one, Switch | When | During)]
