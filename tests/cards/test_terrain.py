"""Runs the 测试 blocks of the packs that bring their own map."""

from functools import cache

import pytest

from sgc.compiler.backends.python.loader import load, run
from sgc.compiler.pipeline import compile_paths
from tests.helpers.support import JIN, ROOT, diagnose, shown

PACKS = {"terrain": ROOT / "tests" / "data" / "terrain", "jin": JIN}


@cache
def compiled(pack):
    return compile_paths([PACKS[pack]], with_tests=True)


@cache
def outcomes(pack):
    content = load(compiled(pack).program)
    return [(one.name, run(content, one)) for one in compiled(pack).scenarios]


@pytest.mark.parametrize("pack", PACKS)
def test_compiles_with_only_the_note_that_it_replaces_the_map(pack):
    assert shown(one for one in compiled(pack).diagnostics if one.code != "replaces") == ""


@pytest.mark.parametrize("pack", PACKS)
def test_scenarios(pack):
    assert outcomes(pack)
    failures = [f"{name}\n{found.failure}" for name, found in outcomes(pack) if found.failure]
    assert not failures, "\n\n".join(failures)


@pytest.mark.parametrize("pack", PACKS)
def test_everything_works_in_a_scenario_named_after_it(pack):
    program = compiled(pack).program
    skills = [skill for one in program.generals if one.pack == pack for skill in one.skills]
    cards = [one for one in program.cards + program.events if one.pack == pack]
    names = {one.source.name for one in skills + cards}
    assert names
    fired = {
        name
        for name in names
        for title, found in outcomes(pack)
        if title.startswith(f"{name}：") and found.fired[name]
    }
    assert names - fired == set()


def test_a_name_that_gives_no_symbol_asks_for_one():
    [error] = diagnose("地形 南蛮洞\n  耐久值：1\n")
    assert error.code == "missing" and "符号：" in error.whole_hint
