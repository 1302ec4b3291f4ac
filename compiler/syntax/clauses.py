"""Nests lines, and the lines indented under them, into clauses."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sgc.compiler.diagnostics import Fault
from sgc.compiler.source import Span
from sgc.compiler.syntax import slashes, variables
from sgc.compiler.syntax.afterthoughts import dangling
from sgc.compiler.syntax.chain import Chain
from sgc.compiler.syntax.lines import LineParser
from sgc.compiler.syntax.nesting import Option, empty
from sgc.compiler.syntax.outline import Line, walk
from sgc.compiler.syntax.tree import (
    Branching,
    Clause,
    Limit,
    Opener,
    Phrase,
    Step,
    Tag,
    Tagged,
    Unread,
)


def forbid(children: Sequence[Line]) -> None:
    if children:
        hint = "让它和上一行对齐。只有以冒号结尾的行、“技能 名字”和顶格的行下面才缩进。"
        raise Fault(children[0].span, "indent", "上一行已经写完，这一行不应缩进。", hint)


class Block:
    """Collects the clauses of one indented block, a line at a time."""

    def __init__(self, clauses: list[Clause], parser: LineParser, depth: int = 0) -> None:
        self.clauses = clauses
        self.depth = depth
        self.parser = parser
        # The openers of the line before, to one of which a leading 否则 may belong.
        self._previous: list[Opener] = []

    def read(self, children: Sequence[Line]) -> None:
        for line in children:
            with self.reading(line):
                phrase = self.parser.parse(line, "member_line")
                if phrase.name != "clauses":
                    hint = "“效果：”“裁定：”这样的项目要和它所属的技能或牌的其他行对齐。"
                    raise Fault(line.span, "misplaced", "这一行不能写在一句话的下面。", hint)
                self.add(phrase, line.children)

    @contextmanager
    def reading(self, line: Line) -> Iterator[None]:
        """A line with a mistake leaves a placeholder, and nothing half made."""
        clauses, length = self.clauses, len(self.clauses)
        try:
            yield
        except Fault as fault:
            self.parser.add(fault.diagnostic)
            self.parser.salvage(line.children)
            clauses[length:] = [Unread(line.span, " ".join(one.text for one in walk([line])))]
            # A 否则 then has something to belong to, and is no second error.
            self._previous = [Branching(line.span)]

    def add(self, phrase: Phrase, children: Sequence[Line]) -> None:
        if versions := slashes.versions(phrase):
            forbid(children)
            self._add_paired(versions, phrase.span)
            return
        variables.tell_apart([one for one in phrase.parts if isinstance(one, Phrase)], self.clauses)
        chain = Chain(self.clauses, phrase, self.depth)
        chain.previous, chain.is_continued = self._previous, bool(children)
        chain.read()
        nest = chain.nest
        self._previous, depth = nest.openers, self.depth + len(nest)
        if chain.menu:
            self._read_options(chain.menu, children, depth + 1)
        elif options := [one for one in nest.openers if isinstance(one, Option)]:
            for option in options:
                option.check(is_continued=bool(children))
            if not nest.top.body:
                raise empty(nest.last)
        elif children and isinstance(chain.latest, Step) and chain.latest.verb.name == "instead":
            body = nest.top.body
            start = len(body)
            Block(body, self.parser, depth).read(children)
            for first in body[start : start + 1]:
                if isinstance(first, Step):
                    first.joined = True
        elif nest:
            opener, body = nest.top.opener, nest.top.body
            if isinstance(opener, Tagged) and not (body or children) and len(nest) == 1:
                # On a line by itself, it is the whole skill's.
                self.clauses[-1] = Tag(opener.span, opener.name)
                return
            if children and body:
                hint = "要么全写在这一行，要么在冒号后换行，全部缩进。"
                raise Fault(children[0].span, "indent", "上一行已经写完，这一行不应缩进。", hint)
            Block(body, self.parser, depth).read(children)
            if not (body or children) and isinstance(opener, Limit) and not chain.acts:
                # A limit by itself governs the lines that follow it.
                self.clauses = body
            elif not (body or children):
                raise dangling(opener) if isinstance(opener, Limit) else empty(nest.last)
        else:
            forbid(children)

    def _add_paired(self, versions: list[Phrase], span: Span) -> None:
        blocks = [Block([*self.clauses], self.parser, self.depth) for _ in versions]
        lists = [block.clauses for block in blocks]
        for block, version in zip(blocks, versions, strict=True):
            block.add(version, ())
        added = [one[len(self.clauses) :] for one in lists]
        self.clauses += slashes.joined(added, span, is_effect=bool(self.depth))

    def _read_options(self, menu: Step, children: Sequence[Line], depth: int) -> None:
        if len(children) < 2:
            hint = "在“选择一项：”下面缩进，每行写一项。"
            raise Fault(menu.span, "empty", "“选择一项”至少要有两项。", hint)
        for line in children:
            menu.options.append([])
            Block(menu.options[-1], self.parser, depth).read([line])
