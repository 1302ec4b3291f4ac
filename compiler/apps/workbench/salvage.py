"""What can still be played of a game with mistakes in it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from sgc.compiler import ir
from sgc.compiler.check.packs import BadSetup, Reader
from sgc.compiler.check.specs import bare_name
from sgc.compiler.pipeline import Compilation, Project
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.definitions import ParsedFile
from sgc.compiler.syntax.folding import name_key
from sgc.compiler.syntax.outline import Line


def faulty(project: Project, parsed: ParsedFile) -> set[Line]:
    """The top line of each block that has an error in it."""
    errors = [one.span.line for one in project.diagnose(parsed) if one.is_error]
    tops = list(parsed.blocks)[::-1]
    found = (next((top for top in tops if top.span.line <= line), None) for line in errors)
    return {top for top in found if top} | {top for top in tops if not parsed.blocks[top]}


def salvage(project: Project, read: Reader, open_with: Callable[[Reader], Project]) -> Compilation:
    """Leaves out each block with an error, then each that needed one of those, and so on."""
    originals = {one.file.path: one for one in project.files}
    kept: dict[str, ParsedFile] = {}

    def read_kept(path: Path, with_tests: bool) -> ParsedFile:
        return kept.get(str(path)) or read(path, with_tests)

    compilation = project.compile()
    try:
        while (compilation := project.compile()).program is None:
            if not (smaller := dict(_without_errors(project))):
                break
            kept |= smaller
            project = open_with(read_kept)
    except BadSetup:
        # The mode being played had a mistake, and there is no game without it.
        return compilation
    finally:
        # The smaller files share their words with these, and have tied them to other names.
        for path in kept:
            originals[path].bound_to = None
    lost = {
        top: one
        for path, parsed in kept.items()
        for top, one in originals[path].blocks.items()
        if top not in parsed.blocks and not isinstance(one, tree.TestDef)
    }
    return replace(compilation, scenarios=_fair(compilation.scenarios, project, lost))


def _without_errors(project: Project) -> Iterator[tuple[str, ParsedFile]]:
    for parsed in project.files:
        tops = faulty(project, parsed)
        # A 卡包 block makes its folder a pack, so it first loses only the lines that were refused.
        if parsed.diagnostics:
            tops -= {top for top, one in parsed.blocks.items() if isinstance(one, tree.PackDef)}
        if tops or parsed.diagnostics:
            blocks = {top: one for top, one in parsed.blocks.items() if top not in tops}
            readings = {r.line.span.line: r for top in blocks for r in parsed.under(top)}
            yield parsed.file.path, ParsedFile(parsed.file, [], blocks, readings)


def _fair(
    scenarios: list[ir.Test], project: Project, lost: dict[Line, tree.Definition | None]
) -> list[ir.Test]:
    """No test is run on the bundled definition that shows through where the designer's was."""
    of_every_game = tree.RulesDef | tree.MapDef | tree.ModeDef | tree.MapRuleDef
    if any(isinstance(one, of_every_game) for one in lost.values()):
        return []
    gone = {name_key(one.name if one else top.text.split()[-1]) for top, one in lost.items()}
    own = (one for parsed in project.own_files for one in parsed.definitions)
    gone -= {name_key(one.name) for one in own if not isinstance(one, tree.TestDef)}
    unfair = {
        (parsed.file.path, test.name)
        for parsed in project.own_files
        for top, test in parsed.blocks.items()
        for word in (word for reading in parsed.under(top) for word in reading.names)
        if isinstance(test, tree.TestDef) and bare_name(name_key(word.text)) in gone
    }
    return [one for one in scenarios if (one.file, one.name) not in unfair]
