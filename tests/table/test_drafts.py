"""Putting an action together: nothing is played before it is confirmed."""

import re

import pytest

from tests.helpers.sitting import deal, pass_until


def names(cards):
    return [card["name"] for card in cards]


def drafted(page):
    return [one["card"]["name"] if one["card"] else one["name"] for one in page.prompt["draft"]]


def test_a_card_and_its_target_can_be_cancelled_until_they_are_confirmed(sit):
    table, me, other = sit(2)
    deal(table, {"百事": "杀 桃", "路人甲": ""})
    before, heard = (me.state["view"], me.log[:]), len(other.messages)
    me.pick("使用【杀")
    # The seat across the table is out of range.
    assert [one["label"] for one in me.prompt["options"]] == ["路人甲", "路人丙"]
    assert me.prompt["asker"]["name"] == "杀" and me.refusal("confirm") == "malformed"
    me.pick("路人甲")
    assert me.prompt["question"] == "CONFIRM" and "目标是路人甲" in me.prompt["text"]
    me.do("cancel")
    assert me.prompt["question"] == "PLAY" and (me.state["view"], me.log) == before
    assert len(other.messages) == heard
    me.play("使用【杀", "路人甲")
    assert me.piece("路人甲")["hp"] == 3 and names(me.piece("百事")["hand"]) == ["桃"]
    told = [one for state in other.messages[heard:] for one in state["happenings"]]
    assert [(one["kind"], one["who"], one["targets"]) for one in told[:2]] == [
        ("use", "p0", ["p1"]),
        ("damage", "p1", ["p0"]),
    ]
    assert [one["text"] for one in told] == other.log[len(before[1]) :]


def test_a_skills_cost_and_target_are_one_draft_and_cards_are_picked_together(sit):
    table, me = sit()
    deal(table, {"百事": "杀 桃 闪 酒"})
    me.pick("百事4")
    assert me.prompt["count"] == {"least": 2, "most": 2, "picked": 0}
    assert {one["card"]["id"] for one in me.prompt["options"]} == {
        one["id"] for one in me.piece("百事")["hand"]
    }
    me.do("pick", options=me.ids("【杀") + me.ids("【闪"))
    me.pick("路人乙")
    me.do("unpick", index=1)
    assert drafted(me) == ["百事4", "闪"] and me.prompt["count"]["picked"] == 1
    assert me.piece("百事")["hand_size"] == 4
    me.play("【酒", "路人乙")
    assert names(me.piece("百事")["hand"]) == ["杀", "桃"] and me.piece("路人乙")["hp"] == 3


def test_a_cancelled_skill_has_not_been_used(sit):
    _, me = sit()
    me.pick("百事1", "2")
    me.do("cancel")
    assert me.piece("百事")["hp"] == 5
    me.play("百事1", "3")
    assert me.piece("百事")["hp"] == 2 and not me.ids("百事1")


def test_cards_that_are_alike_can_each_be_picked_for_a_conversion(sit):
    table, me = sit()

    def twins(game):
        for card in game.pieces[0].hand.cards[:3]:
            card.printed, card.printed_suit, card.rank = game.content.cards["闪"], "方块", 2
            card.role = card.printed

    deal(table, {"百事": "闪 闪 闪 桃", "路人甲": ""})
    table.edit(twins).result()
    table.settle()
    me.pick("百事8")
    first, second, third = me.ids("【闪")
    me.do("pick", options=[third])
    assert me.ids("【闪") == [first, second]
    assert me.refusal("pick", options=[third]) == "malformed"
    me.do("pick", options=[first])
    me.play("路人甲")
    assert me.piece("百事")["hand_size"] == 2 and me.piece("路人甲")["hp"] == 3


def test_confirming_ends_a_choice_of_up_to_so_many(sit):
    table, me = sit()
    deal(table, {"百事": "铁索连环", "路人甲": "", "路人乙": "", "路人丙": ""})
    me.pick("使用【铁索连环", "路人乙")
    me.do("confirm")
    assert [one["name"] for one in me.state["view"]["pieces"] if one["chained"]] == ["路人乙"]


@pytest.mark.parametrize(("top", "bottom"), [("酒杀", "桃"), ("", "桃酒杀"), ("桃杀酒", "")])
def test_cards_are_arranged_in_one_message(sit, top, bottom):
    table, me = sit()
    deal(table, {"百事": ""}, top="杀 桃 酒")
    me.pick("百事3")
    # To see the cards, the skill has to be confirmed.
    assert me.prompt["question"] == "CONFIRM" and not me.state["view"]["shown"]
    me.do("confirm")
    assert me.prompt["arrange"] == {"top": True, "bottom": True}
    above, below = ([me.ids(f"【{name}")[0] for name in some] for some in (top, bottom))
    assert me.refusal("arrange", top=above, bottom=below + me.ids("【杀")) == "malformed"
    assert me.refusal("arrange", top=me.ids("【杀"), bottom=[]) == "malformed"
    me.do("arrange", top=above, bottom=below)
    deck = table.inspect(lambda game, _: "".join(x.printed.name for x in game.deck.cards)).result()
    assert deck.startswith(top) and deck.endswith(bottom) and me.prompt["question"] == "PLAY"


def test_a_prompt_says_who_asks_why_and_what_declining_does(sit):
    table, me, other = sit(2)
    deal(table, {"百事": "杀 南蛮入侵 决斗", "路人甲": "闪 杀", "路人乙": "", "路人丙": ""})
    told = []
    for words in (("使用【杀", "路人甲"), ("南蛮入侵",), ("决斗", "路人甲")):
        me.play(*words)
        while not other.prompt or other.prompt["idle"]:
            (me if me.prompt else other).decline()
        told.append((other.prompt["asker"]["text"], other.prompt["why"], other.prompt["declining"]))
        pass_until([me, other], me, "PLAY")
    assert [(asker, why.split(" ")[0], cost) for asker, why, cost in told] == [
        ("百事的【杀】", "百事对路人甲使用【杀", "【杀】将对路人甲生效"),
        ("百事的【南蛮入侵】", "百事对路人甲、路人乙、路人丙使用【南蛮入侵", "路人甲将失去体力"),
        ("百事的【决斗】", "百事对路人甲使用【决斗", "轮流出牌到此为止，你输"),
    ]


@pytest.mark.parametrize(
    ("skill", "text"),
    [
        ("百事1", "选择失去几点体力"),
        ("百事2", "选择一种花色"),
        ("百事4", "选择要弃置的两张牌"),
        ("百事7", "是否执行“获得1点护甲”？"),
        ("百事8", "选择要转化的两张牌"),
    ],
)
def test_a_prompt_says_what_the_choice_is_for(sit, skill, text):
    _, me = sit()
    me.play(skill)
    assert (me.prompt["asker"]["name"], me.prompt["text"]) == (skill, text)


def test_a_skill_that_supplies_a_card_is_told_what_for(sit):
    table, me, other = sit(2)
    deal(table, {"百事": "八卦阵", "路人甲": "杀"})
    me.play("八卦阵")
    pass_until([me, other], other, "PLAY")
    other.play("使用【杀", "百事")
    assert re.fullmatch("路人甲对百事使用【杀 .+】，百事需要【闪】", me.prompt["why"])


def test_a_skill_is_asked_about_always_never_or_each_time(sit):
    table, me = sit()
    deal(table, {"百事": "", "路人甲": "", "路人乙": "", "路人丙": ""}, top="闪 " * 15)
    assert me.state["preferences"]["skills"] == [{"name": "百事5", "value": "ask"}]
    me.decline()
    assert (me.prompt["question"], me.prompt["why"]) == ("SKILL", "百事的结束阶段开始时")
    # It answers the present question too.
    me.do("prefer", skill="百事5", value="always")
    for value, uses in (("always", 2), ("never", 2)):
        me.post({"type": "prefer", "skill": "百事5", "value": value})
        assert me.prompt["question"] == "PLAY"
        deal(table, {"百事": "", "路人甲": "", "路人乙": "", "路人丙": ""}, top="闪 " * 15)
        me.decline()
        assert me.log.count("百事发动〖百事5〗") == uses
    assert me.refusal("prefer", skill="奸雄", value="always") == "malformed"


def test_a_card_is_not_asked_for_until_the_turn_ends(sit):
    table, me, other = sit(2)
    deal(
        table,
        {"百事": "无中生有 决斗", "路人甲": "无懈可击 杀 无中生有", "路人乙": "", "路人丙": ""},
    )
    me.do("mute", card="无懈可击", on=True)
    me.play("无中生有")
    assert other.ids("无懈可击")
    other.do("mute", card="无懈可击", on=True)
    me.play("决斗", "路人甲")
    assert other.prompt["text"] == "是否打出【杀】？"
    pass_until([me, other], other, "PLAY")
    assert other.state["preferences"]["mutes"] == [{"name": "无懈可击", "on": False}]
    other.play("无中生有")
    assert other.ids("无懈可击") and other.refusal("mute", card="桃", on=True) == "malformed"
