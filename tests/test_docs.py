"""What the docs show can be copied and run."""

import re
import shlex
import subprocess
import sys

import pytest

from sgc.compiler.backends.python.loader import load, run
from tests.helpers.support import ROOT, compiled, sgc, shown
from tests.scripts import phrase_table

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def fences(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "text", [pytest.param(text, id=page.name) for page in PAGES for text in fences(page, "sg")]
)
def test_sg_example(text):
    compilation = compiled(text)
    # An example of one card need not come with a deck to hold it.
    expected = {"not-dealt"}
    if re.search("^地图 ", text, re.MULTILINE):
        # A game has one map, so any other replaces the bundled one.
        expected.add("replaces")
    assert shown(one for one in compilation.diagnostics if one.code not in expected) == ""
    content = load(compilation.program)
    assert [one.name for one in compilation.scenarios if run(content, one).failure] == []


def test_the_readmes_program_plays_a_game_from_a_build(tmp_path):
    [program] = fences(ROOT / "README.md", "python")
    assert sgc("build", cwd=tmp_path).returncode == 0
    printed = subprocess.check_output([sys.executable, "-X", "utf8", "-c", program], cwd=tmp_path)
    assert re.search("[南北]方获胜|平局", printed.decode("utf-8"))


def test_ci_runs_the_readmes_test_command():
    [command] = [one.strip() for one in fences(ROOT / "README.md", "sh") if "pytest" in one]
    assert "\n" not in command and command in (ROOT / ".ci" / "run").read_text(encoding="utf-8")


def test_the_readmes_document_imports_and_prints(run, tmp_path):
    [document] = fences(ROOT / "README.md", "txt")
    [commands] = [one for one in fences(ROOT / "README.md", "sh") if one.startswith("sgc import")]
    (tmp_path / "designs.txt").write_text(document, encoding="utf-8")
    results = [run(*shlex.split(line, comments=True)[1:]) for line in commands.splitlines()]
    assert [status for status, _, _ in results] == [0, 0, 0]
    assert results[-1][2].count("[paper]") == 1 and "〖亮镖〗只印不玩" in results[-1][2]
    assert list((tmp_path / "out" / "print" / "png").glob("*镖师.png"))


def test_the_generated_pages_are_up_to_date():
    assert phrase_table.MESSAGES.read_text(encoding="utf-8") == phrase_table.messages_page()
    assert phrase_table.PAGE.read_text(encoding="utf-8") == phrase_table.page()


def prose(page):
    return re.sub("```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def links(page):
    """Each relative link or picture as typed, with its file and its anchor."""
    for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', prose(page)):
        path, _, anchor = link.partition("#")
        yield link, (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall("^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    broken = [
        link
        for link, file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    listed = {file for _, file, _ in links(PAGES[0])}
    assert [page for page in PAGES[1:] if page.resolve() not in listed] == []


def test_the_tutorial_works_from_start_to_finish(run, tmp_path):
    """Its files are saved and its commands run in order, and print what it says that they do."""
    page = (ROOT / "docs" / "guide" / "tutorial.md").read_text(encoding="utf-8")
    mine, printed, statuses = tmp_path / "江湖" / "江湖.sg", "", []
    for kind, body in re.findall(r"```(.+)\n((?:.*\n)*?)```", page):
        if kind == "sh":
            status, out, err = run(*shlex.split(body)[1:])
            printed = out + err
            statuses.append(status)
        elif kind == "text":
            assert body.replace("\\", "/") in printed.replace("\\", "/")
        elif kind == "txt":
            (tmp_path / "江湖.txt").write_text(body, encoding="utf-8")
        elif kind == "sg whole":
            # It shows the file as imported, with a line added.
            assert body.splitlines()[:-1] == mine.read_text(encoding="utf-8").splitlines()
            mine.write_text(body, encoding="utf-8")
        elif kind == "sg more":
            mine.write_text(f"{mine.read_text(encoding='utf-8')}\n{body}", encoding="utf-8")
        else:
            assert kind == "powershell"
    # Only the deliberate typo fails.
    assert statuses == [0, 0, 0, 1, 0, 0, 0, 0, 0, 0]
    assert "镖师" in (tmp_path / "out" / "reference" / "index.html").read_text(encoding="utf-8")
    assert (tmp_path / "out" / "print" / "cards.pdf").read_bytes().startswith(b"%PDF")
