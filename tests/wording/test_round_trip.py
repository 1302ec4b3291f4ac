"""The card does not lie: its printed text compiles back to the same program."""

from random import Random

import pytest

from sgc.compiler.pipeline import Project
from tests.helpers.round_trip import outcomes, try_made_up
from tests.helpers.support import PHRASES, STANDARD, general, project_of

# What may govern a clause, with the clause that follows inside it or after it.
OPENERS = ["若你已受伤", "你可以", "你须", "重复两次", "依次对每名敌军执行", "每轮限一次"]


@pytest.mark.parametrize(
    ("pack", "mode"), [(STANDARD, "身份局"), (PHRASES, None)], ids=["standard", "phrases"]
)
def test_real_skills(pack, mode):
    found = outcomes(Project([pack], mode=mode))
    assert len(found) > 30 and [one for one in found if one.fault] == []


def test_a_verb_with_several_objects_is_printed_once():
    texts = [
        "锁定技，你跳过准备阶段、判定阶段和结束阶段。",
        "你可以跳过判定阶段、摸牌阶段和出牌阶段。",
    ]
    assert [one.text for one in outcomes(project_of(general("某", *texts)), "某")] == texts


def test_each_way_to_nest_two_openers_prints_its_own_text():
    skills = [
        f"结束阶段：\n  摸一张牌\n  {outer}：\n    翻面\n"
        f"    {inner}：\n      横置\n{indent}失去1点体力"
        for outer in OPENERS
        for inner in OPENERS
        for indent in ("  ", "    ", "      ")
    ]
    found = outcomes(project_of(general("某", *skills)), "某")
    assert len({one.text for one in found}) == len(skills)
    assert [one for one in found if one.fault] == []


@pytest.mark.parametrize("depth", [1, 2])
def test_made_up_skills(depth):
    """Only a text past the length of a line may be refused."""
    found = try_made_up(Random(depth), 120, depth)
    assert [one for one in found if one.fault not in ("", "too-big")] == []
    assert sum(not one.fault for one in found) > 90
