"""Runs the stages, from paths to a checked program."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sgc.compiler import ir
from sgc.compiler.check import packs, program, scenarios
from sgc.compiler.diagnostics import Diagnostic, Report
from sgc.compiler.emit.loader import compile_probe
from sgc.runtime.scenario.model import Scenario


@dataclass
class Compilation:
    diagnostics: list[Diagnostic]
    # None if there was an error, so that nothing unsound can reach an emitter.
    program: ir.Program | None
    scenarios: list[Scenario]


def compile_paths(
    paths: Sequence[Path] = (), without: Sequence[str] = (), with_tests: bool = False
) -> Compilation:
    """Compiles the bundled packs with `paths` on top. The tests are those in `paths`, if any."""
    report = Report()
    stack = packs.gather(paths, without, with_tests, report)
    checked, world = program.check(stack, report)
    written = [test for test in packs.tests_of(stack) if not test.broken]
    if written and not (world.board and checked.rules):
        # One message, not one for every line of every test. A broken map has had its own.
        if not report.error_count:
            report.error(written[0].span, "bad-test", "没有“地图”或“规则”，无法检查和运行测试。")
        written = []
    tests = [scenarios.check_test(world, test, compile_probe, report) for test in written]
    if report.error_count:
        return Compilation(report.diagnostics, None, [])
    return Compilation(report.diagnostics, checked, tests)
