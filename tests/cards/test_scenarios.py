"""Runs every 测试 block: of the bundled packs, the phrase tests and the samples."""

from functools import cache
from statistics import median

import pytest

from sgc.compiler.backends.python.loader import load, run
from sgc.compiler.check import packs
from sgc.compiler.diagnostics import Report
from sgc.compiler.pipeline import compile_paths
from sgc.compiler.syntax.tree import phrases
from sgc.compiler.vocabulary import ENTRIES
from sgc.compiler.vocabulary.terms import TRUE
from sgc.runtime.model.terms import Stat
from sgc.runtime.scenario.model import Step
from tests.helpers.support import (
    PHRASES,
    ROOT,
    SAMPLE,
    SEATED,
    STANDARD,
    bundled,
    shown,
    skill_lengths,
)

COMPILED = {"bundled": bundled()} | {
    path.stem: compile_paths([path], with_tests=True) for path in (PHRASES, SAMPLE)
}
COMPILED |= {path.stem: compile_paths([path], (), True, "身份局") for path in (STANDARD, SEATED)}
COMPILED["roles"] = compile_paths([SAMPLE.with_name("roles.sg")], with_tests=True)
COMPILED["terrain"] = compile_paths([SAMPLE.with_name("terrain")], with_tests=True)
UNCOUNTED = (Stat.SUIT, Stat.DISABLED, Stat.IDENTITY)
STANDARD_SKILLS = """
    奸雄 反馈 鬼才 刚烈 突袭 裸衣 天妒 遗计 洛神 倾国 仁德 武圣 咆哮 观星 空城 龙胆 马术 铁骑 集智
    奇才 制衡 奇袭 克己 苦肉 英姿 反间 国色 流离 谦逊 连营 结姻 枭姬 急救 青囊 无双 离间 闭月
    护驾 激将 救援
"""


@cache
def content(source):
    return load(COMPILED[source].program)


@cache
def outcome(source, index):
    return run(content(source), COMPILED[source].scenarios[index])


def about(source, name):
    """A scenario's name begins with that of what it tests."""
    scenarios = enumerate(COMPILED[source].scenarios)
    return [(one, outcome(source, n)) for n, one in scenarios if one.name.startswith(f"{name}：")]


def own(source):
    """The skills, and the cards and events, that a source adds."""
    program = COMPILED[source].program
    pack = "custom" if source in ("phrases", "seated") else source
    is_own = {"bundled": lambda one: True}.get(source, lambda one: one.pack == pack)
    skills = [skill for general in program.generals if is_own(general) for skill in general.skills]
    return skills, [card for card in program.cards + program.events if is_own(card)]


@pytest.mark.parametrize("source", COMPILED)
def test_compiles_with_no_message(source):
    # The skills that try out single phrases are not designs, and many are free to use at will.
    allowed = {"phrases": ("free-action", "not-dealt"), "terrain": ("replaces",)}.get(source, ())
    assert shown(one for one in COMPILED[source].diagnostics if one.code not in allowed) == ""
    assert COMPILED[source].scenarios


@pytest.mark.parametrize(
    ("source", "index"), [(s, n) for s, one in COMPILED.items() for n in range(len(one.scenarios))]
)
def test_scenario(source, index):
    failure = outcome(source, index).failure
    assert not failure, f"{COMPILED[source].scenarios[index].name}\n{failure}"


@pytest.mark.parametrize("source", ["bundled", "standard"])
def test_everything_has_a_scenario_in_which_it_works(source):
    skills, cards = own(source)
    names = [one.source.name for one in skills + cards]
    assert [n for n in names if not any(found.fired[n] for _, found in about(source, n))] == []


@pytest.mark.parametrize("source", ["bundled", "standard"])
def test_everything_with_a_condition_has_a_scenario_in_which_it_must_not(source):
    def holds_back(name):
        return any(
            not found.fired[name] or any(isinstance(s, Step) and s.forbidden for s in one.script)
            for one, found in about(source, name)
        )

    def is_conditional(card):
        return any(one.applies is not TRUE or one.limits for one in card.everything)

    skills, cards = own(source)
    names = [one.source.name for one in skills + list(filter(is_conditional, cards))]
    assert [name for name in names if not holds_back(name)] == []


@cache
def fired_in(source):
    outcomes = [outcome(source, n) for n in range(len(COMPILED[source].scenarios))]
    fired = {name for one in outcomes for name, times in one.fired.items() if times}
    # These are looked up at any time, and so never counted as fired.
    return fired | {
        one.source.name
        for one in COMPILED[source].program.worded
        if any(getattr(ability, "stat", None) in UNCOUNTED for ability in one.abilities)
        and about(source, one.source.name)
    }


def test_each_skill_that_tries_out_a_phrase_works_in_a_scenario():
    skills, cards = own("phrases")
    assert len(skills) > 200
    assert {one.source.name for one in skills + cards} - fired_in("phrases") == set()


def test_each_phrase_and_negation_is_in_something_that_works_in_a_scenario():
    working = [
        one.source
        for source in ("bundled", "phrases", "standard", "seated", "terrain")
        for one in COMPILED[source].program.worded
        if one.source.name in fired_in(source)
    ]
    # Conditions are also tried directly, in 应有 lines.
    tests = packs.tests_of(packs.gather([PHRASES, SEATED, ROOT / "cards"], (), True, Report()))
    used = {(phrase.name, phrase.negated) for phrase in phrases(working + tests)}
    wanted = {(name, False) for name in ENTRIES}
    wanted |= {(name, True) for name, entry in ENTRIES.items() if "/" in entry.text}
    # The parser rewrites 其本回合… as 本回合，其…, so that phrase leaves no trace.
    assert wanted - used == {("timed", False)}


def test_the_standard_pack_has_the_standard_skills_in_a_median_of_four_lines():
    skills, _ = own("standard")
    assert sorted(skill.source.name for skill in skills) == sorted(STANDARD_SKILLS.split())
    assert median(skill_lengths(skills)) <= 4
