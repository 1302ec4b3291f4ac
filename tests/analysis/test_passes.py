"""Passes read the checked program, so spelling, layout and names cannot sway them."""

import pytest

from sgc.compiler.analysis import history, outlooks
from sgc.compiler.analysis.fingerprints import changes, fingerprint
from sgc.compiler.ir.meaning import meaning
from sgc.runtime.outlook import TOUCHING
from tests.helpers.support import compiled, general


def abilities(text):
    return compiled(general("游侠", text)).program.generals[-1].skills[0].abilities


@pytest.mark.parametrize(
    "condition", ["你与一名友军接触", "你與一名友軍接觸", "你与 一名 友军 接触"]
)
def test_an_outlook_knows_where_its_owner_should_stand_in_any_spelling(condition):
    found = outlooks.derive(abilities(f"结束阶段，若{condition}，摸一张牌"))
    assert [*found.of_abilities.values()] == [
        (("you", "cards", 1, ""), ("you", "ground", 1, TOUCHING))
    ]


@pytest.mark.parametrize(
    ("condition", "recalled", "lasting"),
    [
        ("你已受伤", "used", ""),
        ("你本回合受到过伤害", "used damaged", ""),
        ("你本局游戏受到过伤害", "used damaged", "damaged"),
        ("你本轮使用或打出过【杀】", "used responded", ""),
        ("你本局游戏造成的伤害值大于1", "used dealt", "dealt"),
        ("你本回合使用的上一张牌为红色", "used", ""),
        ("你本局游戏使用的上一张牌为红色", "used", "used"),
        ("你本回合弃置的牌数大于1", "used discarded", ""),
        ("你本回合重铸过牌", "used acted", ""),
    ],
)
def test_only_what_is_asked_about_is_recalled(condition, recalled, lasting):
    needs = history.needs(abilities(f"当你回复体力后，若{condition}，摸一张牌"))
    assert [" ".join(deeds) for deeds in needs] == [recalled, lasting]


def test_a_wait_for_something_may_outlast_any_period():
    needs = history.needs(abilities("结束阶段，直到你受到伤害，你的手牌上限+1"))
    assert needs.lasting == ["damaged"]


def test_meaning_ignores_how_a_skill_is_written_and_nothing_else():
    plain = "当你受到伤害后，你可以令一名敌军弃置一张牌"
    same = "# 注\n當你受到傷害後：\n  可 令1名敌人弃置1张牌"
    assert meaning(abilities(plain)) == meaning(abilities(same))
    for old, new in (
        ("一张", "两张"),
        ("敌军", "友军"),
        ("可以", ""),
        ("后", "时"),
        ("一名", "每名"),
    ):
        assert meaning(abilities(plain)) != meaning(abilities(plain.replace(old, new))), old


def test_a_fingerprint_names_what_has_changed():
    def of(text, hp=4):
        return fingerprint(compiled(general("游侠", text, hp=hp)).program)

    before = of("结束阶段，摸一张牌")
    assert changes(before, of("\n结束阶段，你摸1张牌")) == ""
    assert changes(before, of("结束阶段，摸两张牌")) == "游侠1"
    assert changes(before, of("结束阶段，摸一张牌", hp=3)) == "游侠"
