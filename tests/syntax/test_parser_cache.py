"""The grammar's rules are kept between runs."""

import json

import pytest

from sgc import grammar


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
    assert grammar._cache_folder().is_absolute()
