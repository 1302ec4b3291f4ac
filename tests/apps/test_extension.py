"""The VS Code extension: its package, its colours, and its client against the real server."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import version
from xml.etree import ElementTree

import pytest

from sgc.compiler.apps.editor import extension, highlighting
from sgc.compiler.apps.editor.highlighting import (
    ACTION,
    BLOCK,
    COMMENT,
    CONTROL,
    FIELD,
    NAME,
    NUMBER,
    PIECE,
    PLAIN,
    TAG,
    TEXT,
    TIMING,
)
from sgc.compiler.syntax.folding import widen
from sgc.compiler.syntax.lexicon import lexicon
from tests.helpers.support import ROOT, bundled, sgc, without_terms

FOLDER = ROOT / "grammar" / "vscode"
PATTERNS = [
    (re.compile(one["match"]), one)
    for one in json.loads(highlighting.FILE.read_text(encoding="utf-8"))["patterns"]
]
CARD = "string.other.card.sg"


def test_the_package_is_whole_and_starts_this_python(tmp_path):
    done = sgc("vscode", cwd=tmp_path)
    assert done.returncode == 0 and b"VSIX" in done.stdout
    with zipfile.ZipFile(tmp_path / "sgc.vsix") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    own = {f"extension/{path.name}" for path in FOLDER.iterdir()}
    assert set(files) == {"[Content_Types].xml", "extension.vsixmanifest", *own}

    package = json.loads(files["extension/package.json"])
    parts = package["contributes"]
    setting = parts["configuration"]["properties"]["sgc.serverCommand"]
    assert setting["default"] == [sys.executable, "-m", "sgc", "lsp"]
    assert setting["scope"] == "machine" and package["version"] == version("sgc")
    named = [package["main"], parts["languages"][0]["configuration"], parts["grammars"][0]["path"]]
    assert {f"extension/{name.removeprefix('./')}" for name in named} < own

    manifest = ElementTree.fromstring(files["extension.vsixmanifest"])
    identity = manifest.find(".//{*}Identity").attrib
    assert [identity[key] for key in ("Id", "Version", "Publisher")] == [
        package[key] for key in ("name", "version", "publisher")
    ]
    assert manifest.find(".//{*}Asset").get("Path") in files
    types = {one.get("Extension") for one in ElementTree.fromstring(files["[Content_Types].xml"])}
    assert types == {".js", ".json", ".vsixmanifest"}


def test_only_an_earlier_output_is_replaced(tmp_path):
    for _ in range(2):
        assert sgc("vscode", "-o", "我的 扩展.vsix", cwd=tmp_path).returncode == 0
    (tmp_path / "text.vsix").write_bytes(b"mine")
    with zipfile.ZipFile(tmp_path / "other.vsix", "w") as archive:
        archive.writestr("extension/package.json", "{}")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for name in ("text.vsix", "other.vsix"):
        done = sgc("vscode", "-o", name, cwd=tmp_path)
        assert done.returncode == 2 and "不会覆盖" in done.stderr.decode("utf-8")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("out", "message"),
    [("none/a.vsix", "这个文件夹"), ("file/a.vsix", "无法写入"), (".", "以 .vsix 结尾")],
)
def test_a_path_that_will_not_do(tmp_path, out, message):
    (tmp_path / "file").touch()
    done = sgc("vscode", "-o", out, cwd=tmp_path)
    assert done.returncode == 2 and message in done.stderr.decode("utf-8")


def test_the_extension_knows_no_general_or_skill_by_name():
    text = "".join(path.read_text(encoding="utf-8") for path in FOLDER.iterdir())
    names = [one.source.name for g in bundled().program.generals for one in (g, *g.skills)]
    assert [name for name in names if name in without_terms(text)] == []


def test_the_highlighting_is_up_to_date():
    is_current = highlighting.FILE.read_text(encoding="utf-8") == highlighting.text()
    assert is_current, f"Run: {highlighting.COMMAND}"


def tokens(line):
    """As TextMate does it: the leftmost match, and of several there, the first pattern's."""
    position, found = 0, []
    while hits := [(hit, one) for regex, one in PATTERNS if (hit := regex.search(line, position))]:
        hit, one = min(hits, key=lambda pair: pair[0].start())
        for group, part in one.get("captures", {"0": one}).items():
            found.append((hit[int(group)].strip(), part["name"]))
        position = hit.end()
    return found


def test_each_fixed_word_is_matched_whole():
    words = {
        one
        for word in lexicon().words.values()
        for one in (word, *lexicon().synonyms.get(word, ()))
    }
    split = {
        word
        for word in {*words, *map(widen, words)}
        if [text for text, _ in tokens(f"  …{word}")] != [word]
    }
    # These are coloured as a number and its measure word.
    assert split == {"一张", "两张", "一个", "一点", "1点"}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("武将 摸牌的你 # 注", {"武将": BLOCK, "摸牌的你": NAME, "# 注": COMMENT}),
        ("延时锦囊牌　若水", {"延时锦囊牌": BLOCK, "若水": NAME}),
        ("  技能 可以", {"技能": BLOCK, "可以": NAME}),
        ("  描述:你可以 # 摸", {"描述": FIELD, "你可以 # 摸": TEXT}),
        ("  体力：４ ＃注", {"体力": FIELD, "４": NUMBER, "＃注": COMMENT}),
        ("  目标：目标", [("目标", FIELD), ("目标", PIECE)]),
        ("  锁定技，结束阶段", {"锁定技": TAG, "结束阶段": TIMING}),
        (
            "  当前回合角色可摸X张",
            {"当前回合角色": PIECE, "可": CONTROL, "摸": ACTION, "X": NUMBER},
        ),
        ("  【无中生有】[杀]", {"【无中生有】": CARD, "[杀]": CARD}),
        ("  我方 甲：其他", {"我方": FIELD, "甲": PIECE, "其他": NAME}),
        ("  牌堆 ：无", {"牌堆": FIELD}),
        ("  xiaohao#", {}),
    ],
)
def test_colours(line, expected):
    pairs = list(expected.items()) if isinstance(expected, dict) else expected
    assert [one for one in tokens(line) if one[1] != PLAIN] == pairs


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    """What drive_extension.js saw."""
    if not (node := shutil.which("node")):
        pytest.skip("Running extension.js needs node on PATH.")
    top = tmp_path_factory.mktemp("editor")
    extension.write(top / "sgc.vsix")
    shutil.unpack_archive(top / "sgc.vsix", top, "zip")
    (work := top / "我的 设计").mkdir()
    head = "武将 𠮷\n  势力:群\n  体力：4\n"
    texts = {
        "a.sg": f"{head}  技能 某\n    结束阶段，模两张牌\n    你可以将一张装备牌当【闪】使用\n",
        "b.sg": head,
        "sgc.py": "raise SystemExit('the workspace shadows the package')",
    }
    for name, text in texts.items():
        (work / name).write_text(text, encoding="utf-8", newline="\n")
    script = ROOT / "tests" / "helpers" / "drive_extension.js"
    command = [node, script, top / "extension", work, top / "storage"]
    return json.loads(subprocess.check_output(command, cwd=work, timeout=120))


def test_diagnostics_come_with_their_fixes_and_related_places(seen):
    [typo], [duplicate] = seen["problems"]["a.sg"], seen["problems"]["b.sg"]
    assert (typo["severity"], typo["range"]["line"], typo["range"]["start"]) == (0, 4, 9)
    assert duplicate["relatedInformation"][0]["location"]["uri"]["key"] == "a.sg"
    assert (duplicate["range"]["start"], duplicate["range"]["end"]) == (3, 5)
    assert seen["fixes"][0]["edit"]["a.sg"] == [{"range": typo["range"], "text": "摸"}]


def test_opening_a_file_under_another_spelling_keeps_its_diagnostics(seen):
    assert [one["code"] for one in seen["opened"]] == ["duplicate"]


def test_a_file_opened_in_the_wrong_encoding_is_not_called_damaged(seen):
    [only] = seen["garbled"]
    assert "不要保存" in only["message"] and "GB18030" in only["message"]


def test_hover_definition_outline_and_format(seen):
    assert "**闪**" in seen["hover"]["contents"]["value"]
    assert seen["definition"]["uri"]["key"].endswith(".sg")
    [general] = seen["outline"]
    assert (general["name"], general["kind"], general["children"][0]["name"]) == ("𠮷", 4, "某")
    assert "势力：群" in seen["format"][0]["text"]


def test_completion_takes_initials_and_puts_the_usual_words_first(seen):
    initials, after_may = seen["completions"].values()
    [item] = initials["items"]
    assert initials["isIncomplete"] and item["range"]["start"] == 4
    assert (item["insertText"], item["filterText"]) == ("出牌阶段", "cpjd")
    assert {"弃置", "摸", "令"} < {one["label"] for one in after_may["items"][:12]}
    assert {one["range"]["start"] for one in after_may["items"]} == {12}


def test_a_server_that_cannot_start_is_reported_once(seen):
    missing, dying = seen["errors"]
    assert "无法启动" in missing and "sgc vscode" in missing and "退出码 3" in dying
    assert seen["left"] == 0
