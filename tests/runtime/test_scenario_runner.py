"""A scenario must fail when it should, and say why."""

import pytest

from tests.helpers.support import codes, failures, general, passes, scenario

TABLE = ("我方 甲：张辽，手牌【杀】、【杀】", "敌方 乙：关羽")


def test_an_unmet_condition_shows_expected_actual_and_the_log():
    [message] = failures(scenario(*TABLE, "甲对乙使用【杀】", "应有：乙的体力值为4"))
    assert "mine.sg:5 应有：乙的体力值为4\n  实际：乙的体力值为3" in message
    assert "对局记录：" in message and "甲对乙使用【杀黑桃7】" in message


def test_an_unmet_condition_of_several_parts_shows_each_number():
    [message] = failures(scenario(*TABLE, "应有：乙的体力值为4且乙未死亡且甲的手牌数为1"))
    assert "实际：乙的体力值为4，甲的手牌数为2\n" in message


def test_a_step_that_never_becomes_legal_fails():
    steps = ["甲对乙使用【杀】"] * 2
    [message] = failures(scenario(*TABLE, *steps, "应有：乙未死亡"))
    assert "mine.sg:5 这一步无法执行：甲对乙使用【杀】" in message
    assert "此时可以：结束出牌阶段" in message


def test_a_forbidden_step_that_is_possible_fails():
    [message] = failures(scenario(*TABLE, "甲不能对乙使用【杀】"))
    assert "实际：可以这样做" in message


def test_a_condition_between_steps_is_checked_there():
    steps = ("应有：乙的体力值为3", "甲对乙使用【杀】", "应有：乙的体力值为3")
    [message] = failures(scenario(*TABLE, *steps))
    assert message.count("应有：") == 1 and "mine.sg:4" in message


def test_only_an_explicit_step_passes_a_free_action():
    table = ("我方 甲：张辽", "敌方 乙：关羽，手牌【杀】")
    assert failures(scenario(*table, "乙对甲使用【杀】", "应有：甲的体力值为3"))
    passes(scenario(*table, "甲结束出牌阶段", "乙对甲使用【杀】", "应有：甲的体力值为3"))


def test_a_step_can_name_a_card_that_its_chooser_cannot_see():
    table = ("我方 甲：张辽，手牌【顺手牵羊】", "敌方 乙：关羽，手牌【杀】、【桃】、【闪】")
    passes(scenario(*table, "甲对乙使用【顺手牵羊】，选择【桃】", "应有：甲有【桃】"))


def test_a_position_from_the_middle_of_a_game_can_be_laid_out():
    hero = general("镖师", "出牌阶段，摸一张牌\n出牌阶段，获得1点护甲", "你的手牌上限+1")
    passes(
        hero
        + scenario(
            "我方 甲：关羽，手牌【杀】，没有〖武圣〗",
            "敌方 乙：镖师，体力2/6，护甲1，拥有〖咆哮〗，没有〖镖师2〗",
            "牌堆顶：【桃】",
            "牌堆顶：【酒】",
            "从乙的出牌阶段开始",
            "应有：乙的手牌数为0且乙的体力值为2且乙的体力上限为6且乙的手牌上限为2",
            "应有：乙拥有〖咆哮〗且甲没有〖武圣〗",
            "乙发动〖镖师1〗第2项",
            "应有：乙的护甲值为2",
            "乙发动〖镖师1〗第1项",
            "应有：乙有【桃】",
            "乙发动〖镖师1〗",
            "应有：乙有【酒】",
        )
    )


@pytest.mark.parametrize(
    ("setting", "line", "code"),
    [
        ("，体力3/2", "", "bad-number"),
        ("，没有〖咆哮〗", "", "bad-test"),
        ("，拥有〖没这个〗", "", "unknown-skill"),
        ("", "行动点：1", "bad-test"),
        ("，护甲1", "从我方的战略回合开始", "bad-test"),
    ],
)
def test_a_setting_that_cannot_be_is_an_error(setting, line, code):
    lines = (f"我方 甲：关羽{setting}", "敌方 乙：张辽", line, "应有：甲未死亡")
    assert codes(scenario(*filter(None, lines))) == [code]
