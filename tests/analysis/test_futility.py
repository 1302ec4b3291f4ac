"""A skill that can never do anything, and a card that lies, are warned of."""

import pytest

from tests.helpers.support import codes, diagnose, general

STRIKES = "地图技，当一名敌军受到伤害后，你可以对其造成1点伤害"


@pytest.mark.parametrize(
    ("skill", "code"),
    [
        ("地图技，当你杀死一名敌军后，你可以移动一格", "never-fires"),
        ("地图技，当你造成伤害后，获得一枚“记”标记", "never-fires"),
        ("结束阶段，摸一张牌。地图技，当你受到伤害后，移动一格", "never-fires"),
        ("①地图技，当你移动后，移动一格。②当你受到伤害后，摸一张牌", None),
        ("地图技，战略回合限一次，将一名与你距离为1的敌军移动一格", None),
        ("地图技，战略回合限一次，将一名你攻击范围内的敌军移动一格", "misleading"),
        ("地图技，战略回合限一次，将一名与你相距一格的敌军移动一格", None),
        ("出牌阶段限一次，跳过摸牌阶段", "never-fires"),
        ("结束阶段，你可以跳过弃牌阶段", "never-fires"),
        ("当你的出牌阶段结束时，你可以跳过出牌阶段", "never-fires"),
        ("回合结束时，你可以跳过摸牌阶段", "never-fires"),
        ("出牌阶段限一次，跳过下个摸牌阶段", None),
        ("准备阶段，你可以跳过摸牌阶段", None),
        ("当一名敌军的结束阶段开始时，你可以跳过摸牌阶段", None),
        ("一名敌军的结束阶段，令其跳过出牌阶段", "never-fires"),
        ("一名敌军的准备阶段，令其跳过出牌阶段", None),
        ("结束阶段，摸零张牌", "never-fires"),
        ("结束阶段，每名角色弃置一张牌，若如此做，摸一张牌", "misleading"),
        ("结束阶段，每名角色弃置一张牌，若如此做，你摸一张牌", None),
        ("结束阶段，每名角色可以弃置一张牌，若如此做，摸一张牌", None),
        ("你的手牌上限+0", "never-fires"),
        ("你的手牌上限为0", None),
        ("结束阶段，若你的体力值大于2且你的体力值小于3，摸一张牌", "never-fires"),
        ("结束阶段，若你的体力值大于1且你的体力值小于3，摸一张牌", None),
        ("结束阶段，若你的手牌数小于0，摸一张牌", "never-fires"),
        ("你的回合外，出牌阶段限一次，摸一张牌", "never-fires"),
        ("你的回合外，当你的出牌阶段开始时，摸一张牌", "never-fires"),
        ("你的回合外，当一名角色的出牌阶段开始时，摸一张牌", None),
        ("结束阶段，若你已横置且你未横置，摸一张牌", "never-fires"),
        ("出牌阶段限一次，与一名敌军触发遭遇战", "never-fires"),
        ("当你受到伤害后，获得战略回合", "never-fires"),
        ("当你受到伤害后，结束遭遇战，获得战略回合", None),
    ],
)
def test_futile_skills(skill, code):
    assert codes(general("某", skill)) == [code] * bool(code)


def test_a_piece_that_strikes_from_outside_can_kill_from_there():
    assert codes(general("某", "地图技，当你杀死一名敌军后，你可以移动一格", STRIKES)) == []


@pytest.mark.parametrize(
    ("clauses", "told", "named"),
    [
        ("结束阶段，你可以弃置一张牌", "结束阶段，你可以弃置一张手牌。", "一张手牌"),
        ("准备阶段，摸一张牌", "回合开始时，你摸一张牌。", "回合开始时"),
        ("结束阶段，令一名角色摸一张牌", "结束阶段，你令一名其他角色摸一张牌。", "其他角色"),
        (
            "结束阶段，若你的体力值大于2，摸一张牌",
            "结束阶段，若你的体力值小于2，摸一张牌。",
            "小于",
        ),
        ("结束阶段，若你有手牌，摸一张牌", "结束阶段，若你没有手牌，摸一张牌。", "没有手牌"),
        ("结束阶段，摸一张牌", "锁定技，结束阶段，摸一张牌。", "锁定技"),
        ("结束阶段：\n  你可以翻面\n  横置", "结束阶段，你可以翻面，然后横置。", "无论是否如此做"),
    ],
)
def test_a_description_that_can_be_read_is_compared_as_a_program(clauses, told, named):
    [found] = diagnose(general("某", f"{clauses}\n描述：{told}"))
    assert found.code == "description" and named in found.message


def test_other_words_for_the_same_program_are_no_difference():
    text = "结束阶段，令一名敌军摸两张牌\n描述：結束階段開始時，你令1個敵人抽二張牌。"
    assert codes(general("某", text)) == []


@pytest.mark.parametrize(
    ("clauses", "told"),
    [
        ("结束阶段，弃置一张【杀】或【闪】", "结束阶段，弃置一张【闪】或【杀】。"),
        ("结束阶段，若你已受伤且没有手牌，翻面", "结束阶段，若你没有手牌且已受伤，翻面。"),
        ("你的手牌上限+1\n你的攻击范围+1", "你的攻击范围+1，且你的手牌上限+1。"),
    ],
)
def test_nor_is_an_order_that_does_not_matter(clauses, told):
    assert codes(general("某", f"{clauses}\n描述：{told}")) == []


@pytest.mark.parametrize("faction", ["蜀#暂定", "蜀//暂定", "蜀（暂定）", "蜀？", "蜀 暂定"])
def test_a_note_after_a_faction_is_remarked(faction):
    assert codes(general("某").replace("势力：群", f"势力：{faction}")) == ["odd-name"]


@pytest.mark.parametrize(
    ("line", "is_noted"),
    [("称号：夜半#待改", True), ("编号：A#01", False), ("画师：https://example.org", False)],
)
def test_a_note_after_another_value_is_remarked(line, is_noted):
    assert codes(general("某") + f"  {line}\n") == ["odd-name"] * is_noted
