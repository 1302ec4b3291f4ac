"""Runs every 测试 block of the bundled packs and of the sample."""

from functools import cache

import pytest

from audit import names_in
from sgc.compiler import ir
from sgc.compiler.emit.loader import load
from sgc.compiler.pipeline import compile_paths
from sgc.runtime.scenario.model import Step
from sgc.runtime.scenario.runner import run
from support import SAMPLE, bundled, bundled_content

sample = compile_paths([SAMPLE], with_tests=True)


@cache
def outcome(index):
    return run(bundled_content(), bundled().scenarios[index])


def about(name):
    """A bundled scenario's name begins with that of what it tests."""
    scenarios = enumerate(bundled().scenarios)
    return [(one, outcome(n)) for n, one in scenarios if one.name.startswith(f"{name}：")]


def test_the_bundled_packs_and_the_sample_compile_with_no_message():
    assert [str(one) for one in bundled().diagnostics + sample.diagnostics] == []
    assert len(sample.scenarios) == SAMPLE.read_text(encoding="utf-8").count("\n测试 ")


@pytest.mark.parametrize("index", range(len(bundled().scenarios)))
def test_bundled_scenario(index):
    assert not outcome(index).failure, (
        f"{bundled().scenarios[index].name}\n{outcome(index).failure}"
    )


@pytest.mark.parametrize("scenario", sample.scenarios)
def test_sample_scenario(scenario):
    assert run(load(sample.program), scenario).failure is None


def test_everything_has_a_scenario_in_which_it_works():
    names = names_in(bundled().program)
    assert [name for name in names if not any(found.fired[name] for _, found in about(name))] == []


def test_everything_with_a_condition_has_a_scenario_in_which_it_must_not():
    def holds_back(name):
        return any(
            not found.fired[name] or any(isinstance(s, Step) and s.forbidden for s in one.script)
            for one, found in about(name)
        )

    program = bundled().program
    skills = [skill for general in program.generals for skill in general.skills]
    cards = [
        card for card in program.cards if any(map(is_conditional, card.usages + card.abilities))
    ]
    assert [one.source.name for one in skills + cards if not holds_back(one.source.name)] == []


def is_conditional(ability: ir.Ability):
    return bool({"applies", "limit"} & set(ability.arguments))
