"""Helpers that the tests share."""

import re
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent, indent

from click import unstyle
from noto_cjk_sans_otc import FONT_PATH

from sgc.compiler.apps.cli.messages import render
from sgc.compiler.backends.python.loader import load, run
from sgc.compiler.check.packs import read_file
from sgc.compiler.pipeline import Project, compile_paths
from sgc.compiler.syntax.files import BUNDLED

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "tests" / "data" / "sample.sg"
PHRASES = ROOT / "tests" / "data" / "phrases"
JIN = ROOT / "docs" / "examples" / "jin"
STANDARD = ROOT / "cards" / "standard"
SEATED = ROOT / "tests" / "data" / "seated"
FONT = str(FONT_PATH)


@cache
def bundled():
    return compile_paths(with_tests=True)


@cache
def bundled_content():
    return load(bundled().program)


@cache
def table(mode, players=None):
    """A bundled mode's program and content."""
    program = Project(read=_read, mode=mode, players=players).compile().program
    return program, load(program)


def project_of(text, without=(), mode=None, players=None):
    """One file, called mine.sg, on top of the bundled packs."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "mine.sg")
        path.write_bytes(text if isinstance(text, bytes) else text.encode("utf-8"))
        return Project([path], without, True, _read, mode, players)


def compile_text(text, without=(), **table):
    return project_of(text, without, **table).compile()


def diagnose(text):
    """The messages about that file alone, which is much quicker than compiling the game."""
    project = project_of(text)
    return project.diagnose(project.own_files[0])


def codes(text):
    return [one.code for one in diagnose(text)]


def _read(path, with_tests):
    """The bundled files are parsed once for the whole run, as they are for an editor."""
    if path.is_relative_to(BUNDLED):
        return _read_once(path, with_tests)
    parsed = read_file(path, with_tests)
    parsed.file.path = path.name
    return parsed


_read_once = cache(read_file)


def shown(diagnostics):
    return unstyle("\n".join(map(render, diagnostics)))


def compiled(text, **table):
    compilation = compile_text(text, **table)
    assert compilation.program, shown(compilation.diagnostics)
    return compilation


def failures(text):
    """The message of each scenario in the text that fails."""
    compilation = compiled(text)
    assert compilation.scenarios
    content = load(compilation.program)
    outcomes = [run(content, scenario) for scenario in compilation.scenarios]
    return [outcome.failure for outcome in outcomes if outcome.failure]


def passes(text):
    assert not (found := failures(text)), "\n".join(found)


def general(name, *skills, hp=4, gender="男"):
    """The source of a general whose skills are named 名1, 名2 and so on after it."""
    lines = [f"武将 {name}", "  势力：群", f"  体力：{hp}", f"  性别：{gender}"]
    for number, skill in enumerate(skills, 1):
        lines += [f"  技能 {name}{number}", indent(dedent(skill).strip("\n"), "    ")]
    return "\n".join(lines) + "\n"


def scenario(*lines):
    return "测试 试\n" + "".join(f"  {line}\n" for line in lines)


def sgc(*arguments, cwd, env=None):
    """Runs the command in a process of its own, as a user would."""
    command = [sys.executable, "-m", "sgc", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, check=False)


def without_terms(code):
    """Before a colon, 背水 is the cards' own term for a last option, and not the skill."""
    return re.sub(r"背水\[?[:：]", "", code)


def skill_lengths(skills):
    """In lines, with the header and the rulings."""
    for span in (skill.source.span for skill in skills):
        lines = [*span.file.lines[span.line :], ""]
        yield 1 + next(n for n, line in enumerate(lines) if not line.startswith("    "))


REPLACEMENTS = {
    "乐不思蜀": "散谣惑敌",
    "闪电": "瘟疫",
    "借刀杀人": "笑里藏刀",
    "桃园结义": "以逸待劳",
    "五谷丰登": "暗渡陈仓",
    "铁索连环": "围歼",
    "过河拆桥": "劝降",
}
