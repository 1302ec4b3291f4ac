"""What the docs show can be copied and run."""

import re
import shlex
import subprocess
import sys

import pytest

import phrase_table
from sgc.compiler.emit.loader import load
from sgc.runtime.scenario.runner import run
from support import ROOT, compiled, sgc, shown

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def fences(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "text", [pytest.param(text, id=page.name) for page in PAGES for text in fences(page, "sg")]
)
def test_sg_example(text):
    compilation = compiled(text)
    # An example of one card need not come with a deck to hold it.
    assert shown(one for one in compilation.diagnostics if one.code != "not-dealt") == ""
    content = load(compilation.program)
    assert [one.name for one in compilation.scenarios if run(content, one).failure] == []


def test_the_readmes_program_plays_a_game_from_a_build(tmp_path):
    [program] = fences(ROOT / "README.md", "python")
    assert sgc("build", cwd=tmp_path).returncode == 0
    printed = subprocess.check_output([sys.executable, "-X", "utf8", "-c", program], cwd=tmp_path)
    assert re.search("[南北]方获胜|平局", printed.decode("utf-8"))


def test_ci_runs_the_readmes_test_command():
    [command] = [line for line in fences(ROOT / "README.md", "sh")[1].splitlines() if line]
    assert "pytest" in command and command in (ROOT / ".ci" / "run").read_text(encoding="utf-8")


def test_the_generated_pages_are_up_to_date():
    assert phrase_table.MESSAGES.read_text(encoding="utf-8") == phrase_table.messages_page()
    assert phrase_table.PAGE.read_text(encoding="utf-8") == phrase_table.page()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_tutorial_works_from_start_to_finish(run, tmp_path):
    """Its files are saved and its commands run in order, and print what it says that they do."""
    page = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    mine, printed, statuses = tmp_path / "我的卡包" / "generals.sg", "", []
    for kind, body in re.findall(r"```(.+)\n((?:.*\n)*?)```", page):
        if kind == "sh":
            status, out, err = run(*shlex.split(body)[1:])
            printed = out + err
            statuses.append(status)
        elif kind == "text":
            assert body.replace("\\", "/") in printed.replace("\\", "/")
        elif kind in ("sg whole", "sg more"):
            before = mine.read_text(encoding="utf-8") + "\n" if kind == "sg more" else ""
            mine.write_text(before + body, encoding="utf-8")
        else:
            assert kind == "powershell"
    # Only the deliberate typo fails.
    assert statuses == [0, 0, 1, 0, 0, 0, 0, 0]
    assert "镖师" in (tmp_path / "out" / "reference" / "index.html").read_text(encoding="utf-8")
    assert (tmp_path / "out" / "print" / "cards.pdf").read_bytes().startswith(b"%PDF")
