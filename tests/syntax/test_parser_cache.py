"""The grammar's rules, and the parses of the bundled packs, are kept between runs."""

import json

import pytest

from sgc import grammar
from sgc.compiler.syntax import lexer
from sgc.compiler.syntax.memory import Memory
from sgc.grammar import stored


@pytest.fixture
def cached(tmp_path, monkeypatch):
    known, built = grammar.load(), []
    for name in ("XDG_CACHE_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr(grammar, "expand", lambda *_: built.append(1) or known)
    grammar.load.__wrapped__()
    [file] = (tmp_path / "sgc").iterdir()
    return file, built


def test_they_come_back_as_they_were(cached):
    assert json.dumps(grammar.load.__wrapped__()) == json.dumps(grammar.load())
    assert cached[1] == [1]


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe", b"[1]", b"[[[1]]]", b"{}"])
def test_a_broken_file_is_made_anew(cached, damage):
    file, built = cached
    whole = file.read_bytes()
    file.write_bytes(damage)
    assert grammar.load.__wrapped__().words == grammar.load().words
    assert (built, file.read_bytes()) == ([1, 1], whole)


def test_none_is_looked_for_in_the_current_folder(monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", "cache")
    assert stored.folder().is_absolute()


LINE = ("当你受到伤害后,你可以令一名与你距离为1的角色摸一张牌", "member_line", ())


@pytest.fixture
def remembered(cached):
    memory, before = Memory(), set(stored.folder().iterdir())
    with memory.keeping():
        memory.parses(*LINE)
    memory.parses("结束阶段,翻面", "member_line", ())
    [file] = set(stored.folder().iterdir()) - before
    return file


def test_only_kept_lines_come_back_unparsed(remembered, monkeypatch):
    expected = lexer.parses(*LINE)
    monkeypatch.setattr(lexer, "parses", lambda *_: "parsed anew")
    assert Memory().parses(*LINE) == expected
    assert Memory().parses("结束阶段,翻面", "member_line", ()) == "parsed anew"


@pytest.mark.parametrize("damage", [lambda text: text[:40], lambda text: text.replace("[[", "[")])
def test_a_line_that_is_kept_broken_is_parsed_again(remembered, damage):
    remembered.write_text(damage(remembered.read_text("utf-8")), "utf-8")
    assert Memory().parses(*LINE) == lexer.parses(*LINE)
