"""Each code's input and whole message, as a designer sees them.

After a deliberate change, rewrite them with SGC_SNAPSHOTS=write and read the difference.
"""

import ast
import os
from pathlib import Path
from unittest import mock

import pytest

from sgc.compiler.advice.codes import CODES, ERROR, NOTE, WARNING
from sgc.compiler.backends.print.preview import Previewer
from sgc.compiler.check import unread
from sgc.compiler.syntax import files
from tests.helpers.faulty import FILES, SKILLS
from tests.helpers.support import FONT, ROOT, compiled, diagnose, general, shown

SNAPSHOTS = ROOT / "tests" / "data" / "snapshots"
LOCKED = "(a file that another program has locked)"
MISNAMED = "(a file called mine.sg.txt)"
MORE = {
    "unreadable": [LOCKED],
    "encoding": [
        b"PK\x03\x04",
        "武将 某\n".encode() + "  势力：群\n".encode("gbk"),
        b"\x81\x20\xff",
        general("某", "结束阶段，弃置一张?牌"),
    ],
    "question-mark": [general("张?").encode("gbk")],
    "not-read": [MISNAMED],
    "syntax": [
        general("某", "出牌阶段限一次，你可以请一名敌军吃火锅"),
        general("某", "每当你受到了一次伤害以后，你能把一张手牌给任意一个队友。"),
        general("某", "你可以将一张红色牌当杀使用"),
    ],
    "description": [
        general("某", "锁定技，你使用的【杀】造成的伤害+1\n描述：你的【决斗】可以多造成2点伤害。")
    ],
}
# Only printing finds these.
IN_PRINT = {
    "overfull": [general("某", *["当你受到伤害后，你可以摸一张牌"] * 20), general("某" * 25)],
    "missing-glyph": [general("某\U00030edc")],
}
MORE |= IN_PRINT


def inputs(code):
    listed = [(c, general("某", text)) for c, text in SKILLS] + FILES
    own = [CODES[code].wrong] if CODES[code].wrong else []
    return own + MORE.get(code, []) + [text.replace("»", "") for c, text in listed if c == code]


def messages(text):
    if any(text in texts for texts in IN_PRINT.values()):
        program = compiled(text).program
        return Previewer(FONT).faces(program, program.generals[-1:])[1]
    if text == MISNAMED:
        with mock.patch.object(unread, "misnamed", return_value=[Path("mine.sg.txt")]):
            return unread.warnings([], were_typed=True)
    if text != LOCKED:
        return diagnose(text)
    diagnose("")  # So that the bundled files have been read already.
    with mock.patch.object(files.Path, "is_file", side_effect=PermissionError(13, "Denied")):
        return diagnose("")


@pytest.mark.parametrize("code", CODES)
def test_snapshot(code):
    parts = []
    for text in inputs(code):
        found = [one for one in messages(text) if one.code != "replaces" or code == one.code]
        assert {one.code for one in found} == {code}, shown(found)
        kinds = {ERROR: "error", WARNING: "warning", NOTE: "note"}
        assert {one.severity for one in found} == {kinds[CODES[code].kind]}
        parts.append(f"----- input\n{str(text).rstrip()}\n\n----- message\n{shown(found)}\n")
    path = SNAPSHOTS / f"{code}.txt"
    if os.environ.get("SGC_SNAPSHOTS") == "write":
        path.write_text("\n".join(parts), encoding="utf-8", newline="\n")
    assert parts and "\n".join(parts) == path.read_text(encoding="utf-8")


@pytest.mark.parametrize("code", [name for name, code in CODES.items() if code.right])
def test_the_mended_example_of_a_code_is_clean(code):
    assert [one.code for one in diagnose(CODES[code].right) if one.code != "replaces"] == []


@pytest.mark.parametrize("code", CODES)
def test_every_fix_offered_removes_its_message(code):
    for text in inputs(code):
        for one in messages(text):
            for fix in one.fixes:
                after = diagnose(one.span.file.edited(fix.edits))
                assert not any(left.is_error or left.code == code for left in after), shown([one])


def test_the_compiler_uses_just_the_codes_that_are_explained():
    used = set()
    for path in (ROOT / "compiler").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            maker = ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""
            if maker in ("Fault", "Diagnostic", "error", "warning"):
                used |= {one.value for one in node.args[1:2] if isinstance(one, ast.Constant)}
    assert used == set(CODES) == {path.stem for path in SNAPSHOTS.iterdir()}
