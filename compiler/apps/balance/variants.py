"""A general with some edits made to it, compiled in memory. No file is ever written."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from sgc.compiler.analysis.fingerprints import fingerprint
from sgc.compiler.apps.balance import titles
from sgc.compiler.apps.balance.comparing import Json
from sgc.compiler.apps.balance.edits import Change, changes
from sgc.compiler.apps.setup import Setup
from sgc.compiler.check.packs import read_file
from sgc.compiler.ir import Program
from sgc.compiler.pipeline import Project
from sgc.compiler.syntax.definitions import ParsedFile, parse_file


@dataclass(frozen=True, eq=False)
class Variant:
    program: Program
    # The file that has the general.
    parsed: ParsedFile
    changes: tuple[Change, ...] = ()


class Workshop:
    """Makes the variants of one general, none that plays like an earlier one."""

    def __init__(
        self, project: Project, program: Program, roots: list[Path], setup: Setup, name: str
    ) -> None:
        self._roots, self._setup, self._name = roots, setup, name
        # The designer may well go on editing during a long run.
        self._files = {Path(one.file.path): one.file for one in project.files}
        file = program.general(name).source.span.file
        self.original = Variant(program, next(one for one in project.files if one.file is file))
        self._made = [fingerprint(program)]

    def neighbours(self, base: Variant, step: int, reach: int = 1) -> Iterator[Variant]:
        """Those that are one change away and still play in full."""
        general, file = base.program.general(self._name), base.parsed.file
        for change in changes(general, base.parsed, bool(base.program.mode), step, reach):
            parsed = parse_file(replace(file, text=file.edited(change.edits)), with_tests=False)
            if any(one.is_error for one in parsed.diagnostics):
                continue
            program = self._compile(parsed)
            if not program or program.idle != base.program.idle:
                continue
            if (mark := fingerprint(program)) not in self._made and (
                program.left_out == base.program.left_out
            ):
                self._made.append(mark)
                yield Variant(program, parsed, (*base.changes, change))

    def lines(self, variant: Variant) -> list[Json]:
        """Those that differ from the designer's. No change adds or removes one."""
        old, new = self.original.parsed.file, variant.parsed.file
        return [
            {"file": old.path, "line": number, "old": before, "new": after}
            for number, (before, after) in enumerate(zip(old.lines, new.lines, strict=True), 1)
            if before != after
        ]

    def titles(self, variant: Variant) -> list[str]:
        """One for each clause or field that differs from the designer's."""
        on_line = {one.edits[0].span.line: one for one in variant.changes}
        found = []
        for line in self.lines(variant):
            change = on_line[line["line"]]
            name = titles.of_field if change.is_field else titles.of_skill
            found += name(change.subject, line["old"], line["new"])
        return found

    def _compile(self, edited: ParsedFile) -> Program | None:
        def read(path: Path, with_tests: bool) -> ParsedFile:
            if path == Path(edited.file.path):
                return edited
            file = self._files.get(path)
            return parse_file(replace(file), with_tests) if file else read_file(path, with_tests)

        project = self._setup.open(self._roots, read=read)
        return project.program() if project.is_sound() else None
