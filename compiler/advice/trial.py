"""Tries a change out on a copy of one definition, so that no hint is offered untested."""

from collections import Counter
from dataclasses import dataclass

from sgc.compiler.advice.site import Site
from sgc.compiler.check.definitions import Checked, check_file
from sgc.compiler.check.world import World
from sgc.compiler.diagnostics import Diagnostic, Report
from sgc.compiler.source import Edit, SourceFile, edited_lines
from sgc.compiler.syntax.definitions import ParsedFile, parse_file

# Lines move, so an error is known by what it says.
Key = tuple[str, str]


def key(error: Diagnostic) -> Key:
    return error.code, error.message


@dataclass
class Outcome:
    world: World
    parsed: ParsedFile
    errors: list[Diagnostic]
    # The numbers, in the copy, of the lines that were changed.
    changed: set[int]
    # What to add to a line's number in the copy to get that in the file.
    shift: int

    @property
    def counts(self) -> Counter[Key]:
        return Counter(map(key, self.errors))

    @property
    def unchecked(self) -> int:
        """How many lines lie under one that was refused."""
        return sum(one.is_salvaged for one in self.parsed.readings.values())


def attempt(site: Site, edits: tuple[Edit, ...] = ()) -> Outcome:
    original, changes = site.parsed.file, edited_lines(edits)
    first, last = site.lines[0].span.line, site.lines[-1].span.line
    lines: list[str] = []
    changed: set[int] = set()
    for number in range(first, last + 1):
        for text in changes.get(number, original.lines[number - 1]).split("\n"):
            lines.append(text)
            if text.strip() != original.lines[number - 1].strip():
                changed.add(len(lines))
    file = SourceFile(original.path, "\n".join(lines), pack=original.pack)
    parsed, report = parse_file(file), Report()
    world = site.world.including(parsed.definitions)
    check_file(world, parsed, Checked(), report)
    return Outcome(world, parsed, report.diagnostics, changed, first - 1)
