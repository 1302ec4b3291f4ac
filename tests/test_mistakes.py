"""Each mistake gets one message, at the place where it was made."""

from random import Random

import pytest

from sgc.compiler.emit import output
from sgc.compiler.emit.loader import load
from support import ROOT, SAMPLE, compile_text, general, scenario, shown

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
    ("syntax", "»武奖 某\n  体力：3"),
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
    compilation = compile_text(text.replace("»", ""))
    found = [one for one in compilation.diagnostics if one.severity == "error"]
    assert [(d.code, d.span.line, d.span.column) for d in found] == [
        (code, len(before), len(before[-1]) + 1)
    ], shown(found)
    assert compilation.program is None


def test_the_hint_for_an_ambiguous_piece_shows_a_way_to_name_one():
    [found] = compile_text(general("某", "当一名角色对一名敌军造成伤害后，其摸一张牌")).diagnostics
    assert "一名角色A" in found.whole_hint
    assert compile_text(general("某", "当一名角色A对一名敌军造成伤害后，A摸一张牌")).program


def test_three_mistakes_give_three_messages():
    text = general("某", "结束阶段，摸鱼", "结束阶段，其摸一张牌") + "锦囊 空\n"
    assert [one.span.line for one in compile_text(text).diagnostics] == [6, 8, 9]


@pytest.mark.parametrize("data", [b"\x00\x01\x02", b"\xff\xfe\x00", b"\x81\x20\xff"])
def test_a_file_that_is_not_text_is_refused(data):
    assert [one.code for one in compile_text(data).diagnostics] == ["encoding"]


@pytest.mark.parametrize("clause", ["若你已受伤，" * 200, "重复两次，" * 30, "你可以" * 140])
def test_absurd_nesting_is_refused(clause):
    found = compile_text(general("某", f"结束阶段，{clause}摸一张牌")).diagnostics
    assert [one.code for one in found] == ["too-big"]


def test_a_mutated_file_builds_or_gets_a_located_message():
    """Swaps in pieces of other lines, which gets further than noise does."""
    random = Random(0)
    files = [SAMPLE, *(ROOT / "cards" / "campaign" / f"{n}.sg" for n in ("shu", "cards"))]
    blocks = [b for path in files for b in path.read_text(encoding="utf-8").split("\n\n")]
    built = 0
    for _ in range(40):
        text = ""
        for block in random.sample(blocks, 1):
            donor = random.choice(blocks)
            cut, start = random.randrange(len(block)), random.randrange(len(donor))
            text += block[:cut] + donor[start : start + random.randrange(4)] + block[cut + 1 :]
        compilation = compile_text(text)
        if compilation.program:
            built += bool(load(compilation.program) and output.render(compilation.program))
        for one in compilation.diagnostics:
            assert 1 <= one.span.line <= len(one.span.file.lines) and shown([one])
    assert built


def test_tests_with_no_map_give_one_message():
    text = scenario(*TABLE, "应有：甲未死亡") * 2
    found = compile_text(text, without=("campaign", "expansion")).diagnostics
    assert [(one.code, one.span.line) for one in found] == [("bad-test", 1)]
