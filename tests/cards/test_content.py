"""The bundled game is the designer's: its deck, its size and its words."""

import ast
import csv
import sys
from collections import Counter
from statistics import median

import pytest

from sgc.compiler.pipeline import compile_paths
from tests.helpers.support import (
    REPLACEMENTS,
    ROOT,
    bundled,
    compiled,
    skill_lengths,
    without_terms,
)

# The designer's replacements. Every mount becomes 鸣金收军.
GENERALS = """
    蜀 诸葛亮 3 出师 前课; 蜀 姜维 4 背水 挑衅; 蜀 赵云 4 游龙 救主; 蜀 关羽 4 武圣 义释;
    蜀 刘备 4 仁望; 蜀 刘禅 3 若愚 放权; 蜀 简雍 3 来使 说敌; 蜀 张飞 4 断喝 咆哮;
    蜀 马超 4 驰骋 铁骑; 蜀 魏延 4 反骨 奇谋; 魏 司马懿 3 起事 隐忍; 魏 邓艾 4 屯粮 奇袭;
    魏 荀彧 3 举贤 驱虎; 魏 程昱 3 设伏 断后; 魏 张辽 4 突袭; 魏 郭嘉 3 鬼才 天妒
"""


def printed_deck():
    with (ROOT / "tests" / "data" / "deck.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_deck_is_the_printed_one_with_its_replacements():
    expected = Counter()
    for row in printed_deck():
        name = "鸣金收军" if "坐骑" in row["子类"] else REPLACEMENTS.get(row["牌名"], row["牌名"])
        expected[name, row["花色"], 7 if name == "劝降" else int(row["点数"])] += 1
    deck = bundled().program.deck
    assert Counter((row.name, row.suit, row.rank) for row in deck) == expected
    assert (len(deck), sum(row.name != row.original for row in deck)) == (160, 29)


def test_equipment_has_its_printed_slot_and_range():
    cards = {card.source.name: card.source for card in bundled().program.cards}
    for row in printed_deck():
        if row["类别"] == "装备牌":
            card = cards[row["牌名"]]
            assert (card.category, str(card.attack_range or "")) == (row["子类"], row["攻击范围"])


def test_the_sixteen_generals():
    found = [
        [g.source.faction, g.source.name, str(g.source.hp), *(s.source.name for s in g.skills)]
        for g in bundled().program.generals
        if g.pack == "campaign"
    ]
    assert found == [row.split() for row in GENERALS.split(";")]


def test_all_text_is_generated():
    program = bundled().program
    skills = [skill for general in program.generals for skill in general.skills]
    assert not any(one.source.description for one in skills + program.cards + program.events)


@pytest.mark.parametrize("pack", ["campaign", "expansion"])
def test_the_median_skill_is_at_most_five_lines(pack):
    generals = [one for one in bundled().program.generals if one.pack == pack]
    assert median(skill_lengths(skill for one in generals for skill in one.skills)) <= 5


def test_our_own_twenty_four_fill_the_other_factions_with_lords():
    ours = [one for one in bundled().program.generals if one.pack == "expansion"]
    assert Counter(one.source.faction for one in ours) == {"魏": 4, "吴": 10, "群": 10}
    lords = Counter(g.source.faction for g in ours if any("主公技" in s.tags for s in g.skills))
    assert all(lords[faction] >= 2 for faction in "魏吴群")


def test_without_the_campaign_the_deck_is_the_printed_one():
    deck = compile_paths(without=["campaign", "expansion"]).program.deck
    expected = Counter((row["牌名"], row["花色"], int(row["点数"])) for row in printed_deck())
    assert Counter((row.name, row.suit, row.rank) for row in deck) == expected


def test_a_pack_on_top_can_keep_a_replaced_card():
    deck = compiled("牌堆 保留\n  【闪电】：黑桃 A\n").program.deck
    assert Counter(row.name for row in deck if row.original == "闪电") == {"瘟疫": 2, "闪电": 1}


def source_files(*folders):
    patterns = ("*.py", "*.lark", "*.jinja")
    return [path for folder in folders for glob in patterns for path in (ROOT / folder).rglob(glob)]


def test_no_code_knows_a_general_skill_or_event_by_name():
    program = bundled().program
    names = [one.source.name for g in program.generals for one in (g, *g.skills)]
    names += [event.source.name for event in program.events]
    for path in source_files("grammar", "compiler", "runtime"):
        text = without_terms(path.read_text(encoding="utf-8"))
        assert [name for name in names if name in text] == [], path


def test_the_runtime_needs_only_the_standard_library():
    for path in source_files("runtime"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            for name in [node.module] if isinstance(node, ast.ImportFrom) else names:
                own = name.startswith("sgc.runtime")
                assert own or name.split(".")[0] in sys.stdlib_module_names, path
