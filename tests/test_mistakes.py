"""Each mistake gets one message, at the place where it was made."""

import pytest

from support import compile_text, diagnose, general, scenario, shown

# In each, » stands before the place that the message must point at.
SKILLS = [
    ("syntax", "出牌阶段，摸»鱼"),
    ("syntax", "当你受到伤害后，摸两张»"),
    ("empty", "当你受到伤害后，»你可以："),
    ("empty", "出牌阶段，»选择一项：\n  摸一张牌"),
    ("indent", "出牌阶段，摸一张牌\n  »摸一张牌"),
    ("misplaced", "出牌阶段：\n  摸一张牌\n  »否则：摸两张牌"),
    ("misplaced", "当你受到伤害后，»你的手牌上限+1"),
    ("misplaced", "每回合限一次，»你的手牌上限+1"),
    ("misplaced", "当你受到伤害后，你可以»将一张手牌当【闪】打出"),
    ("empty", "当你受到伤害后，摸一张牌，»每回合限一次"),
    ("empty", "当你受到伤害后，摸一张牌\n»每回合限一次"),
    ("no-timing", "»摸一张牌"),
    ("no-timing", "每回合限一次，你可以视为使用一张»无距离限制的【杀】"),
    ("no-timing", "当你受到伤害后，摸一张牌\n»回复1点体力"),
    ("unknown-card", "你不能使用»【杀闪】"),
    ("unknown-name", "你不能使用»“绘有风景”的牌"),
    ("unknown-cell", "若你位于»e9，你的手牌上限+1"),
    ("wrong-kind", "出牌阶段，视为使用一张»【丰收】"),
    ("wrong-kind", "出牌阶段，视为触发随机事件»【杀】"),
    ("wrong-kind", "结束阶段，若3大于»你，摸一张牌"),
    ("undefined", "结束阶段，摸»X张牌"),
    ("undefined", "结束阶段，摸X张牌，X为»X+1"),
    ("duplicate", "结束阶段，摸X张牌\nX为1\n»X为2"),
    ("no-referent", "结束阶段，»其摸一张牌"),
    ("no-referent", "结束阶段，获得»此牌"),
    ("no-referent", "结束阶段，»伤害来源摸一张牌"),
    ("no-referent", "结束阶段，若»结果为红色，摸一张牌"),
    ("no-referent", "结束阶段，若»你赢，摸一张牌"),
    ("no-referent", "结束阶段：\n  若你已受伤：令一名敌军摸一张牌\n  »其弃置一张牌"),
    ("no-referent", "当你»失去此装备后，摸一张牌"),
    ("ambiguous", "当一名角色对一名敌军造成伤害后，»其摸一张牌"),
    ("ambiguous", "当你使用牌时，进行判定，获得»此牌"),
    ("not-one", "结束阶段，令»敌军摸一张牌"),
    ("not-one", "结束阶段，若»一名敌军已受伤，摸一张牌"),
    ("bad-cards", "结束阶段，获得»一张牌"),
    ("bad-cards", "结束阶段，获得»牌堆顶的一张【杀】"),
    ("bad-timing", "当你受到伤害后，»防止此伤害"),
    ("bad-timing", "结束阶段，»取消之"),
    ("bad-timing", "当你移动后，»摸一张牌"),
    ("bad-timing", "当你受到伤害»前，摸一张牌"),
    ("too-big", "结束阶段，摸»99999999999张牌"),
]
TABLE = ("我方 甲：张辽", "敌方 乙：关羽")
FILES = [
    ("syntax", "»武奖 某\n  势力：群\n  体力：3"),
    ("missing", "武将 »某\n  势力：群"),
    ("bad-number", "武将 某\n  势力：群\n  体力：»0"),
    ("duplicate", "武将 某\n  势力：群\n  体力：3\n  »体力：4"),
    ("duplicate", general("某") + general("»某")),
    ("misplaced", general("某") + "  »你的手牌上限+1"),
    ("indent", "武将 某\n    势力：群\n  »体力：3"),
    ("missing", "锦囊 某\n  »目标：一名敌军"),
    ("missing", "延时锦囊 某\n  目标：»所有敌军\n  效果：其摸一张牌"),
    ("unknown-card", "锦囊 某\n  替换：»【乐不思属】\n  效果：摸一张牌"),
    ("unknown-card", "牌堆 某\n  »【没这张】：黑桃 1 2"),
    ("bad-number", "牌堆 某\n  【杀】：黑桃 »14"),
    ("bad-map", "地图 某\n  北宫 陆\n  »南宫"),
    ("bad-map", "地图 »某\n  北宫 陆"),
    ("unknown-name", "规则\n  »行动力：3"),
    ("unknown-general", scenario("我方 甲：»张聊", "敌方 乙：关羽", "应有：甲未死亡")),
    ("unknown-skill", scenario(*TABLE, "甲发动»〖突击〗", "应有：甲未死亡")),
    ("syntax", scenario(*TABLE, "甲对»丙使用【杀】", "应有：甲未死亡")),
    ("no-referent", scenario(*TABLE, "应有：»你未死亡")),
    ("bad-test", scenario("我方 甲：张辽，装备»【杀】", "敌方 乙：关羽", "应有：甲未死亡")),
    ("bad-test", scenario(*TABLE).replace(" 试", " »试")),
]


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
        general("某", "火锅技\n出牌阶段限一次：\n  阳：摸一张牌\n  阴：翻面"),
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
