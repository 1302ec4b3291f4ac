"""The edits that `sgc sim --suggest` would try, and what it calls them."""

import pytest

from sgc.compiler.apps.balance import titles
from sgc.compiler.apps.balance.variants import Workshop
from sgc.compiler.apps.setup import Setup
from tests.helpers.simulated import SMALL, WITHOUT
from tests.helpers.support import general


@pytest.fixture
def workshop(tmp_path):
    def of(*skills, mode="单挑", hp=4):
        path, setup = tmp_path / "a.sg", Setup((*WITHOUT, "standard"), mode)
        path.write_text(SMALL + general("庚", *skills, hp=hp), encoding="utf-8")
        project = setup.open([path])
        return Workshop(project, project.compile().program, [path], setup, "庚")

    return of


def titled(shop, base=None, step=-1):
    found = shop.neighbours(base or shop.original, step)
    return {"；".join(shop.titles(one)): one for one in found}


def test_a_count_of_pieces_is_raised_only_where_it_is_a_most(workshop):
    skills = ("结束阶段，令一名敌军弃置一张牌", "准备阶段，令至多两名角色各摸一张牌")
    found = "\n".join(titled(workshop(*skills, mode=None)))
    assert "令一名敌军弃置两张牌" in found and "至多三名" in found and "至多一名" in found
    assert "两名敌军" not in found


@pytest.mark.parametrize(
    "path",
    [
        ("体力 4 改为 3", "体力 4 改为 2"),
        ("〖庚1〗“摸三张牌”改为“摸两张牌”", "〖庚1〗“摸三张牌”改为“摸一张牌”"),
        ("〖庚1〗加上“每回合限一次”", "体力 4 改为 3；〖庚1〗加上“每回合限一次”"),
    ],
)
def test_a_title_leads_from_the_designers_line_to_the_last(workshop, path):
    shop = workshop("当你受到伤害后，摸三张牌 # 原稿：摸三张牌")
    assert path[1] in titled(shop, titled(shop)[path[0]])


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("甲，摸三张", "每轮限两次，甲，摸一张", ["加上“每轮限两次”", "“摸三张”改为“摸一张”"]),
        ("摸一张，摸两张，甲", "摸两张，摸两张，甲", ["“摸一张”改为“摸两张”"]),
        (
            "甲，摸一张，摸两张",
            "甲，摸两张，摸三张",
            ["“摸一张”改为“摸两张”", "“摸两张”改为“摸三张”"],
        ),
    ],
)
def test_each_changed_clause_of_a_line_is_named_once(old, new, said):
    assert titles.of_skill("技", old, new) == [f"〖技〗{one}" for one in said]


def limited(shop, step=-1):
    """The lines in which a limit is new or changed."""
    found = titled(shop, step=step).items()
    return {shop.lines(one)[0]["new"].strip() for title, one in found if "限" in title}


def test_an_action_gets_one_limit_in_its_usual_wording(workshop):
    assert limited(workshop("出牌阶段，失去1点体力")) == {
        "出牌阶段限一次，失去1点体力",
        "每局游戏限一次，出牌阶段，失去1点体力",
    }
    twice = workshop("描述：出牌阶段限两次，你可以摸一张牌。")
    assert limited(twice) == {
        "描述：出牌阶段限一次，你可以摸一张牌。",
        "描述：每局游戏限两次，出牌阶段，你可以摸一张牌。",
    }
    assert limited(twice, 1) == {"描述：出牌阶段限三次，你可以摸一张牌。"}


def test_what_is_used_once_a_game_gets_no_limit(workshop):
    assert not limited(workshop("限定技，出牌阶段，你可以摸一张牌"))


def test_a_long_stride_goes_only_the_way_that_is_wanted_and_stops_at_half(workshop):
    shop = workshop("限定技，出牌阶段，你可以摸四张牌", hp=6)
    found = {shop.lines(one)[0]["new"].strip() for one in shop.neighbours(shop.original, -1, 3)}
    draws = {f"限定技，出牌阶段，你可以摸{count}张牌" for count in "两三五"}
    assert found == {"体力：5", "体力：4", "体力：3", *draws}
