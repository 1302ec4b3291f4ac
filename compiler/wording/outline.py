"""Puts the program back in the order in which it is said: a line for each clause."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from sgc.compiler import ir
from sgc.compiler.syntax import tree


@dataclass(eq=False)
class Line:
    # Gives the line's own words. What it governs, and who does it, are the program's.
    clause: tree.Clause
    subject: ir.Subject | None = None
    body: list[Line] = field(default_factory=list)
    orelse: list[Line] = field(default_factory=list)
    options: list[list[Line]] = field(default_factory=list)
    # These two are set by `joints`. The first is what stands before it.
    joint: str = ""
    is_braced: bool = False

    @property
    def is_either(self) -> bool:
        """Whether it is a menu that can be said with 或, as it was written."""
        actions = [some[0].clause for some in self.options if len(some) == 1]
        are_bare = all(isinstance(one, tree.Step) and not one.subject for one in actions)
        is_written = isinstance(self.clause, tree.Step) and self.clause.is_either
        return is_written and are_bare and len(actions) == len(self.options)

    def walk(self) -> Iterator[Line]:
        yield self
        for line in (*self.body, *self.orelse, *(one for some in self.options for one in some)):
            yield from line.walk()


def of_statements(body: Iterable[ir.Statement]) -> list[Line]:
    """Choices and loops have no line: the words of the step that needs them say as much."""
    found: list[Line] = []
    for one in body:
        match one:
            case ir.Step():
                # What waits for its card is set up before it, but said after it.
                later = [line for line in found if _follows(line, one.source)]
                found.insert(len(found) - len(later), Line(one.source, one.subject))
            case ir.Menu():
                options = [of_statements(option.body) for option in one.options]
                found.append(Line(one.source, one.subject, options=options))
            case ir.If():
                then, otherwise = of_statements(one.body), of_statements(one.orelse)
                found.append(Line(one.source, None, then, otherwise))
            case ir.Offer():
                then = of_statements((*filter(None, [one.question]), *one.body))
                found.append(Line(one.source, one.subject, then, of_statements(one.orelse)))
            case ir.Block():
                inside = sorted(of_statements(one.body), key=lambda line: _place(line.clause))
                found.append(Line(one.source, one.subject, inside))
            case ir.Each() | ir.Repeat():
                found += of_statements(one.body)
            case ir.Grant():
                found += of_abilities(one.abilities)
    return found


def _follows(line: Line, step: tree.Step) -> bool:
    return isinstance(line.clause, tree.When) and _place(line.clause) > _place(step)


def of_abilities(abilities: Iterable[ir.Ability]) -> list[Line]:
    """Abilities that were written under one head are said under one."""
    top: list[Line] = []
    for ability in abilities:
        lines = top
        for clause, holds in _as_said(ability.heads):
            if not (lines and _is_same(lines[-1].clause, clause)):
                lines.append(Line(clause))
            lines = lines[-1].body if holds else lines[-1].orelse
        if isinstance(ability, ir.Conversion):
            own = [Line(ability.source), *of_statements(ability.body)]
            own.sort(key=lambda line: _place(line.clause))
        elif isinstance(ability, ir.Modifier | ir.Borrowing):
            own = [Line(ability.source)]
        else:
            own = of_statements(getattr(ability, "body", ()))
        # One clause can make several abilities, as when it has two timings.
        if not (lines and own and _is_same(lines[-1].clause, own[-1].clause)):
            lines += own
    return top


def _as_said(heads: tuple[ir.Head, ...]) -> list[ir.Head]:
    """As they were written, but a limit comes before its timing, and 可以 after 阳 or 阴."""
    said = sorted(heads, key=lambda one: (isinstance(one.clause, tree.May), _place(one.clause)))
    for index, limit in enumerate(heads):
        if isinstance(limit.clause, tree.Limit):
            under = heads[index:]
            first = next(one for one in said if one in under or isinstance(one.clause, tree.When))
            place = said.index(first)
            said.remove(limit)
            said.insert(place, limit)
    return said


def _place(clause: tree.Clause) -> tuple[int, int]:
    return clause.span.line, clause.span.column


def _is_same(one: tree.Clause, other: tree.Clause) -> bool:
    return type(one) is type(other) and one.span is other.span
