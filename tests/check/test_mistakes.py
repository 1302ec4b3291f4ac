"""Each mistake gets one message, at the place where it was made."""

import pytest

from tests.helpers.faulty import FILES, SKILLS, TABLE
from tests.helpers.support import compile_text, diagnose, general, scenario, shown


# In each, » stands before the place that the message must point at.
@pytest.mark.parametrize(("code", "text"), [(c, general("某", s)) for c, s in SKILLS] + FILES)
def test_a_mistake_is_located(code, text):
    before = text.partition("»")[0].split("\n")
    found = [one for one in diagnose(text.replace("»", "")) if one.is_error]
    assert [(d.code, d.span.line, d.span.column) for d in found] == [
        (code, len(before), len(before[-1]) + 1)
    ], shown(found)
    assert found[0].whole_hint


def test_the_hint_for_an_ambiguous_piece_shows_a_way_to_name_one():
    [found] = compile_text(general("某", "当一名角色对一名敌军造成伤害后，其摸一张牌")).diagnostics
    assert "一名角色A" in found.whole_hint
    assert compile_text(general("某", "当一名角色A对一名敌军造成伤害后，A摸一张牌")).program


@pytest.mark.parametrize(
    "text",
    [
        general("某", "结束阶段，摸»鱼", "结束阶段，»其摸一张牌") + "锦囊 »空\n",
        general("某", "结束阶段，摸»鱼\n准备阶段，»其摸一张牌\n你不能使用»【没这张】"),
        general("某", "当你受到»火锅后：\n  摸»鱼\n  视为使用一张»【没这张】"),
        general("某", "你不能使用»【没这张】、»【也没这张】或»【更没这张】"),
        general("某", "结束阶段：\n  »防止此伤害\n  令»敌军翻面\n  获得»一张牌"),
        "»武奖 某\n  势力：群\n  体力：»很多\n  技能 甲\n    结束阶段，摸»鱼\n",
        scenario("我方 甲：»没这人", "敌方 乙：关羽", "甲»睡觉", "应有：乙有»【没这张】"),
    ],
)
def test_three_mistakes_give_three_messages(text):
    lines = [n for n, line in enumerate(text.split("\n"), 1) for _ in range(line.count("»"))]
    found = diagnose(text.replace("»", ""))
    assert [one.span.line for one in found] == lines, shown(found)


@pytest.mark.parametrize(
    "text",
    [
        general("某", "结束阶段：\n  令一名敌军吃火锅\n  其摸一张牌"),
        general("某", "结束阶段，摸X张牌\nX为火锅的数量"),
        general("某", "结束阶段：\n  若火锅开了：摸一张牌\n  否则：翻面"),
        general("某", "吃火锅\n出牌阶段限一次：\n  阳：摸一张牌\n  阴：翻面"),
        general("某", "结束阶段，吃火锅并获得一枚“饱”标记", "若你有“饱”标记，你的手牌上限+1"),
        "武奖 某\n  势力：群\n  体力：3\n" + scenario("我方 甲：某", TABLE[1], "应有：甲未死亡"),
        "武将 某\n势力：群\n体力：3\n技能 甲\n结束阶段，摸一张牌\n",
    ],
)
def test_one_mistake_gives_one_message_however_much_follows_from_it(text):
    assert len(found := diagnose(text)) == 1, shown(found)


def test_tests_with_no_map_give_one_message():
    text = scenario(*TABLE, "应有：甲未死亡") * 2
    found = compile_text(text, without=("campaign", "expansion")).diagnostics
    assert [(one.code, one.span.line) for one in found] == [("bad-test", 1)]
