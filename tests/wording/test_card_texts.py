"""A card or event that has only its printed text plays as the card does."""

import pytest

from sgc.compiler.ir.meaning import meaning
from sgc.compiler.pipeline import Project
from tests.helpers.support import PHRASES, compile_text, compiled


def sense(card):
    source = card.source
    return source.counts_as and source.counts_as.text, source.recastable, meaning(card.everything)


def block(name, card, *lines):
    reach = [f"攻击范围：{card.attack_range}"] * (card.attack_range is not None)
    return "\n  ".join([f"{card.category} {name}", *reach, *lines]) + "\n"


def test_all_that_is_printed_reads_back(tmp_path):
    program = Project([PHRASES]).compile().program
    cards = [one for one in program.cards + program.events if not one.paper]
    copies = [block(f"抄{n}", one.source, f"描述：{one.reading}") for n, one in enumerate(cards)]
    (tmp_path / "copies.sg").write_text("".join(copies), "utf-8")
    again = Project([PHRASES, tmp_path]).compile().program
    found = {one.source.name: one for one in again.cards + again.events}
    assert len(cards) > 60
    assert [c.reading for n, c in enumerate(cards) if sense(found[f"抄{n}"]) != sense(c)] == []


SAME = [
    (
        "锦囊",
        "出牌阶段，若此牌是你使用的第一张锦囊牌，你可以回复2点体力。",
        "条件：你本阶段未使用过锦囊牌\n  目标：你\n  效果：回复2点体力",
    ),
    (
        "锦囊",
        "出牌阶段，你可以令一名敌军翻面，然后其摸三张牌。",
        "目标：一名敌军\n  效果：令其翻面，然后其摸三张牌",
    ),
    (
        "锦囊",
        "出牌阶段，若你已受伤，你可以摸三张牌。",
        "条件：你已受伤\n  目标：你\n  效果：摸三张牌",
    ),
    (
        "锦囊",
        "一名敌军的摸牌阶段结束后，你可以使用此牌弃置其一张手牌。",
        "时机：当一名敌军的摸牌阶段结束后\n  目标：其\n  效果：弃置其一张手牌",
    ),
    (
        "基本牌",
        "弃牌阶段结束后，你可以回复1点体力。",
        "时机：当你的弃牌阶段结束后\n  目标：你\n  效果：回复1点体力",
    ),
    (
        "延时锦囊",
        "出牌阶段，你可以将此牌置于一名敌军的判定区，该角色的判定阶段进行判定，若结果为黑色，其翻面。",
        "目标：一名敌军\n  效果：其进行判定，若结果为黑色，其翻面",
    ),
]


@pytest.mark.parametrize(("category", "text", "fields"), SAME)
def test_a_designers_own_way_of_putting_it(category, text, fields):
    source = f"{category} 甲牌\n  描述：{text}\n{category} 乙牌\n  {fields}\n"
    told, written = compiled(source).program.cards[-2:]
    assert sense(told) == sense(written)


def test_a_card_that_stays_on_paper_counts_as_no_other():
    text = "基本牌 毒杀\n  描述：此牌也是【杀】。出牌阶段，对一名敌军使用。其失去X点体力。\n"
    card = compile_text(text).program.cards[-1]
    assert card.paper and card.source.counts_as is None
