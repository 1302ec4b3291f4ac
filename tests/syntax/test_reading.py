"""Files as people save and type them mean the same as a clean one."""

import os
import re

import pytest
from opencc import OpenCC

from sgc.compiler.backends.manifest import manifest
from sgc.compiler.backends.python.loader import load, run
from sgc.compiler.backends.python.package import emit_package
from sgc.compiler.pipeline import compile_paths
from sgc.compiler.syntax import files
from tests.helpers.support import (
    codes,
    compiled,
    diagnose,
    general,
    passes,
    scenario,
    shown,
)
from tests.helpers.variants import CLEAN, VARIANTS


def seen(text):
    """The card text and the Python, apart from which line each clause came from."""
    compilation = compiled(text)
    assert shown(compilation.diagnostics) == ""
    content = load(compilation.program)
    assert [run(content, one).failure for one in compilation.scenarios] == [None] * 7
    python = emit_package(compilation.program)["custom.py"].partition("SOURCE_MAP")[0]
    return manifest(compilation.program), re.sub(r"line=\d+|\.sg:\d+", "", python)


@pytest.fixture(scope="module")
def clean():
    return seen(CLEAN)


@pytest.mark.parametrize("name", VARIANTS)
def test_variant_builds_the_same_game(name, clean):
    assert VARIANTS[name] != CLEAN
    assert seen(VARIANTS[name]) == clean


@pytest.mark.parametrize(("script", "encoding"), [("s2t", "utf-8"), ("s2tw", "cp950")])
def test_traditional_characters_keep_their_names_and_mean_the_same(script, encoding, clean):
    text = CLEAN.replace("♥", "红桃").replace("♠", "黑桃").replace("♣", "梅花")
    # Big5 has no 〖〗.
    text = text.replace("〖", "「").replace("〗", "」")
    described, _ = seen(OpenCC(script).convert(text).encode(encoding))
    ours, theirs = (one["generals"][-3:] for one in (clean[0], described))
    assert [one["name"] for one in theirs] == ["斥候", "力士", "糧官"]
    assert [one["faction"] for one in theirs] == ["群"] * 3
    texts = [[s["text"] for one in generals for s in one["skills"]] for generals in (ours, theirs)]
    assert texts[0] == texts[1]


def test_a_name_is_found_in_either_script_and_printed_as_defined():
    text = general("孫乾", "當你受到傷害後，獲得一枚“權”標記", "若你有“权”标记，你不能使用【殺】")
    *_, built = manifest(compiled(text).program)["generals"]
    assert built["name"] == "孫乾"
    assert built["skills"][1]["text"] == "若你有“權”标记，你不能使用【杀】。"
    passes(
        text
        + scenario("我方 甲：孙乾，一枚“权”，手牌【杀】", "敌方 乙：張遼", "甲不能对乙使用【杀】")
    )


# The spellings that real cards use, each with the standard one.
SAME = [
    ("抽两张牌", "摸两张牌"),
    ("得到一名敌军的一张牌", "获得一名敌军的一张牌"),
    ("弃两张牌", "弃置两张牌"),
    ("判定", "进行判定"),
    ("失去1点体力上限", "减1点体力上限"),
    ("流失1点体力", "失去1点体力"),
    ("摸X张牌（X为你已损体力）", "摸X张牌（X为你已损失的体力值）"),
    ("回复1点血", "回复1点体力"),
    ("若你的手牌数量为0，摸一张牌", "若你的手牌数为0，摸一张牌"),
    ("令一名玩家摸一张牌", "令一名角色摸一张牌"),
    ("令一名敌人翻面", "令一名敌军翻面"),
    ("令一位敌军翻面", "令一名敌军翻面"),
    ("令一个角色翻面", "令一名角色翻面"),
    ("获得一层“忍”标记", "获得一枚“忍”标记"),
    ("重置技能“某个技能”", "重置技能〖某个技能〗"),
    ("一名敌军需弃置一张牌", "一名敌军须弃置一张牌"),
    ("弃置一张牌，若这样做，翻面", "弃置一张牌，若如此做，翻面"),
    ("若你已受伤则摸一张牌", "若你已受伤，摸一张牌"),
    ("弃置一张【杀】或者【闪】", "弃置一张【杀】或【闪】"),
    ("该回合，你不能使用牌", "本回合，你不能使用牌"),
    ("直至你受到伤害，你不能使用牌", "直到你受到伤害，你不能使用牌"),
    ("跳过回合开始阶段", "跳过准备阶段"),
    ("跳过回合结束阶段", "跳过结束阶段"),
    ("阶段技，摸一张牌", "出牌阶段限一次，摸一张牌"),
    ("若你的体力值≥2，翻面", "若你的体力值不小于2，翻面"),
    ("若你的体力值≤2，翻面", "若你的体力值不大于2，翻面"),
    ("若你的体力值≠2，翻面", "若你的体力值不为2，翻面"),
    ("若你的体力值>2，翻面", "若你的体力值大于2，翻面"),
    ("若你的体力值<2，翻面", "若你的体力值小于2，翻面"),
    ("摸X张牌（X=你的体力值）", "摸X张牌（X为你的体力值）"),
    ("若你的体力值为2或更多，翻面", "若你的体力值不小于2，翻面"),
    ("弃置两张或更多牌", "弃置至少两张牌"),
    ("本回合你的手牌上限加一", "本回合你的手牌上限+1"),
    ("本回合你的手牌上限减一", "本回合你的手牌上限-1"),
    ("选择一种种类", "选择一种类别"),
    ("令一名敌军阵亡", "令一名敌军死亡"),
    ("与一名敌军拼点，若你输，翻面", "与一名敌军拼点，若你没赢，翻面"),
    ("本回合你使用牌无视距离", "本回合你使用牌无距离限制"),
    ("本回合你使用牌没有次数限制", "本回合你使用牌无次数限制"),
    ("选择一项：①翻面；②横置", "选择一项：1.翻面；2.横置"),
    ("选择一项：翻面；或横置", "选择一项：1.翻面；2.横置"),
    ("选择一项：1.翻面；或横置", "选择一项：1.翻面；2.横置"),
    ("翻面. 若你已受伤，横置", "翻面。若你已受伤，横置"),
    ("获得一枚”忍”标记", "获得一枚“忍”标记"),
    ("令1名角色摸2张牌并回复一点体力", "令一名角色摸两张牌并回复1点体力"),
    ("获得1个“忍”标记", "获得一枚“忍”标记"),
    ("自减1点体力，扣减1点体力上限", "失去1点体力，减1点体力上限"),
    ("弃掉一张牌，摸取一张牌", "弃置一张牌，摸一张牌"),
    ("视为使用一张火【杀】", "视为使用一张【火杀】"),
    ("重置技能【某个技能】", "重置〖某个技能〗"),
    ("重置技能「某个技能」", "重置〖某个技能〗"),
    ("与一名敌军拼点，她翻面", "与一名敌军拼点，其翻面"),
    ("若你的手牌张数不少于2，翻面", "若你的手牌数不小于2，翻面"),
    ("摸X张牌(x为你已失去的体力)", "摸X张牌（X为你已损失的体力值）"),
    ("弃置一张红心牌或草花牌", "弃置一张红桃牌或梅花牌"),
    ("本回合你使用牌不受距离限制", "本回合你使用牌无距离限制"),
    *(
        (f"选择一项：{a}翻面；{b}横置", "选择一项：1.翻面；2.横置")
        for a, b in ("⒈⒉", ("1、", "2、"), ("(1)", "(2)"))
    ),
]


def test_each_other_spelling_prints_the_same_text():
    """All in one compile, as two generals' skills side by side."""
    whole = "准备阶段开始时，摸一张牌", "①锁定技。当你受到伤害后，摸一张牌。②结束阶段，翻面"
    usual = "准备阶段，摸一张牌", "①锁定技，当你受到伤害后，摸一张牌\n②结束阶段，翻面"
    lines = [
        [f"{'' if '阶段技' in a or '限一次' in a else '回合开始时，'}{a}" for a in side]
        for side in zip(*SAME, strict=True)
    ]
    text = general("甲", *lines[0], *whole) + general("乙", *lines[1], *usual)
    typed, meant = compiled(f"{text}  技能 某个技能\n    你的手牌上限+1\n").program.generals[-2:]
    assert [one.text for one in typed.skills] == [one.text for one in meant.skills[:-1]]


@pytest.mark.parametrize(
    "data",
    [
        b"\x00\x01\x02",
        b"\xff\xfe\x00",
        b"\x81\x20\xff",
        b"PK\x03\x04word/document.xml",
        "これは日本語です".encode("shift_jis"),
        CLEAN.encode("utf-8") + CLEAN.encode("gb18030"),
    ],
)
def test_a_file_whose_encoding_cannot_be_told_is_refused(data):
    assert codes(data) == ["encoding"]


def test_a_damaged_byte_is_located():
    [found] = diagnose(CLEAN.encode("utf-8").replace("进行".encode(), b"\xe8\xbf"))
    assert (found.code, found.span.line, found.span.column) == ("encoding", 10, 7)


def test_tabs_beside_spaces_are_refused_only_where_their_width_would_matter():
    assert codes("武将 某\n\t势力：群\n    体力：3\n") == ["mixed-indent"]
    assert codes("武将 某\n\t势力：群\n\t体力：3\n\t技能 甲\n\t  你的手牌上限+1\n") == []


def test_a_column_counts_the_invisible_characters_that_an_editor_does():
    [found] = diagnose(general("某", "结束\u200b阶段，\u200b莫一张牌"))
    assert found.as_json()["column"] == len("    结束\u200b阶段，\u200b") + 1


def test_a_folder_is_read_past_its_litter(tmp_path):
    folder = tmp_path / "我的 卡包"
    for litter in ("a.sg~", "a.sg.bak", "~$a.sg", ".#a.sg", "#a.sg#", "._a.sg", ".history/a.sg"):
        (folder / litter).parent.mkdir(parents=True, exist_ok=True)
        (folder / litter).write_bytes(b"\x00 litter")
    (folder / "新 武将.SG").write_text(general("某"), encoding="utf-8")
    compilation = compile_paths([folder])
    assert (compilation.diagnostics, compilation.program.generals[-1].source.name) == ([], "某")


@pytest.mark.skipif(os.name == "nt", reason="Needs named pipes and symbolic links.")
def test_what_cannot_be_read_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe.sg")
    (tmp_path / "loop.sg").symlink_to("loop.sg")
    (tmp_path / "lost.sg").symlink_to("nowhere")
    assert [one.code for one in compile_paths([tmp_path]).diagnostics] == ["unreadable"] * 3


def test_a_file_past_the_size_limit_is_refused():
    assert codes(b"#" * (files.MAX_MEGABYTES * 2**20 + 1)) == ["too-big"]


def test_a_file_of_something_else_gets_a_limited_number_of_messages():
    found = codes("天下大势，分久必合。\n" * 5000)
    assert len(found) <= 101 and found[-1] == "too-big"


@pytest.mark.parametrize(
    "clause", ["若你已受伤，" * 200, "重复两次，" * 30, "你可以" * 140, "好" * 2001]
)
def test_absurd_nesting_and_length_are_refused(clause):
    assert codes(general("某", f"结束阶段，{clause}摸一张牌")) == ["too-big"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (general("某", "结束阶段，弃置一张♠牌"), "encoding"),
        (general("某", "结束阶段，进行判定，若结果为♥，摸一张牌"), "encoding"),
        ("牌堆 加量\n  【杀】：♣ 7\n", "encoding"),
        ("测试 试\n  我方 甲：张辽，手牌【杀♠7】\n  敌方 乙：关羽\n  应有：甲未死亡\n", "encoding"),
        (general("某", "你不能撤退\n描述：你不能撤退，♦也不行。"), "question-mark"),
        (general("张𠮷"), "question-mark"),
    ],
)
def test_what_notepads_ansi_turned_into_a_question_mark_is_pointed_out(text, code):
    [found] = diagnose(text.encode("gbk", "replace"))
    assert (found.code, found.span.text, found.fixes) == (code, "?", ()) and "ANSI" in found.message


def test_a_question_is_no_lost_character():
    assert diagnose((general("某") + "  台词：谁敢战我?  # 真的?\n").encode("gbk")) == []


@pytest.mark.parametrize("rare", ["\U00031350", "\U0002ebf0"], ids=["extension H", "extension I"])
def test_a_name_may_have_a_character_newer_than_python(rare):
    text = general(rare, f"结束阶段，获得一枚“{rare}”标记").replace("群", f"{rare}/魏")
    compilation = compiled(text)
    *_, built = manifest(compilation.program)["generals"]
    assert (built["name"], built["factions"]) == (rare, (rare, "魏"))
    assert rare in load(compilation.program).generals
    assert rare in shown(diagnose(general("某", f"你不能使用【{rare}】")))
