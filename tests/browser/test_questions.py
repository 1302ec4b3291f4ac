"""Each kind of question, answered as a player would."""

import pytest
from playwright.sync_api import expect

from sgc.runtime import Question
from tests.helpers.clicking import DESKTOP, PHONE, bot, person

ON_THE_MAP = {"GENERAL", "STRATEGY", "REVEAL", "CELL", "FIGHT", "RETREAT"}
IN_A_FIGHT = {one.name for one in Question} - ON_THE_MAP


def duel(me, rival="木人", hand=("杀", "闪", "桃"), theirs=(), top=()):
    me.sit([person("百问", role="先手"), bot(rival)], mode="单挑")
    me.deal(top, **{"百问": hand, rival: theirs})


def invoke(me, skill, question):
    me.asked_for("PLAY")
    me.press(skill)
    return me.asked_for(question)


def hand_of(me):
    me.asked_for("PLAY")
    return [
        one.get_attribute("aria-label").split()[0] for one in me.page.locator(".hand .card").all()
    ]


def test_every_question_of_a_fight_on_a_phone(site, visit):
    me = visit(site, device=PHONE)
    duel(me, hand=["杀 黑桃 7", "闪 方块 2", "决斗 方块 1"], theirs=["杀", "桃"], top=["酒"] * 5)

    invoke(me, "问色", "DECLARE")
    me.press("黑桃")
    me.sees_in_log("弃置【杀")
    assert hand_of(me) == ["闪", "决斗"]

    invoke(me, "问数", "NUMBER")
    me.press("2")
    strip = me.asked_for("SKILL")
    expect(strip.locator(".asker")).to_contain_text("问伤")
    expect(strip.locator(".why")).to_contain_text("失去2点体力")
    expect(strip.locator(".declining")).to_contain_text("不发动")
    me.press("发动〖问伤〗")
    expect(me.figure("百问").locator(".shield")).to_have_text("1")
    expect(me.figure("百问").locator(".beads")).to_have_attribute("aria-label", "体力 2/4")

    invoke(me, "问项", "OPTION")
    me.press("获得1点护甲")
    expect(me.figure("百问").locator(".shield")).to_have_text("2")

    invoke(me, "问人", "PIECE")
    me.touch(me.figure("木人"))
    me.confirm()
    me.decline("AGREE")
    assert hand_of(me) == ["闪", "决斗", "酒", "酒"]
    expect(me.figure("木人").locator(".hand-size")).to_have_text("3")

    invoke(me, "问敌", "CARD")
    expect(me.page.locator(".tray .card .back")).to_have_count(3)
    me.touch(".tray .card")
    me.confirm()
    expect(me.figure("木人").locator(".hand-size")).to_have_text("2")

    me.deal(百问=["火攻", "决斗", "杀"], 木人=["杀"])
    me.touch(me.card("火攻"))
    me.asked_for("TARGET")
    me.press("取消")
    me.asked_for("PLAY")
    me.touch(me.card("决斗"))
    me.confirm()
    expect(me.asked_for("ANSWER").locator(".asker")).to_contain_text("决斗")
    me.touch(me.card("杀"))
    me.confirm()
    expect(me.figure("木人").locator(".beads")).to_have_attribute("aria-label", "体力 3/4")
    assert set(me.asked) - {"CONFIRM"} == IN_A_FIGHT


def test_every_question_of_the_map(site, visit):
    me = visit(site)
    page = me.page

    def cell(name):
        return page.locator(f".stage [data-cell={name}]")

    def lit():
        return {one.get_attribute("data-cell") for one in page.locator(".stage .cell.lit").all()}

    me.sit([person("问路"), person("木人")], devices="solo", seed=2)
    for name in ("刘备", "曹操", "关羽", "张辽", "张飞", "郭嘉"):
        me.asked_for("GENERAL")
        me.press(name)
        me.confirm()

    me.asked_for("STRATEGY")
    expect(cell("b1").locator(".walls")).to_have_text("4")
    expect(page.locator(".camp.far .counter .unknown")).to_have_count(3)
    me.press("南方 问路")
    assert lit() == {"a1", "c1"}
    me.touch(cell("c1"))
    me.confirm()
    expect(page.locator(".points")).to_have_attribute("aria-label", "1 个行动点")
    me.asked_for("STRATEGY")
    assert lit() == {"c2", "d1"}
    me.touch(cell("c2"))
    me.asked_for("REVEAL")
    me.touch(".option")
    me.asked_for("CELL")
    me.touch(cell("c3"))
    me.confirm()
    me.asked_for("FIGHT")
    me.touch(".option")

    me.decline_until("PLAY")
    me.deal(["闪"] * 8, 曹操=[])
    me.press("散财")
    me.confirm()
    me.decline_until("RETREAT")
    expect(page.locator(".own .figure")).to_have_attribute("aria-label", "曹操")
    me.decline("RETREAT")
    me.asked_for("PLAY")
    me.decline_until("RETREAT")
    expect(page.locator(".own .figure")).to_have_attribute("aria-label", "问路")
    me.press("撤退")

    me.decline_until("STRATEGY")
    me.press("问路发动〖填海〗")
    me.asked_for("CELL")
    assert lit() == {"b3", "c2"}
    me.touch(cell("b3"))
    me.confirm()
    expect(cell("b3")).to_have_attribute("aria-label", "b3 陆地")
    me.asked_for("STRATEGY")
    me.press("问路发动〖插旗〗")
    me.asked_for("CELL")
    me.touch(".stage .cell.lit")
    me.confirm()
    expect(page.locator(".stage .token")).to_have_text("旗")
    assert set(me.asked) >= ON_THE_MAP


def test_nothing_is_played_until_it_is_confirmed(site, visit):
    me = visit(site)
    me.sit([person("百问", role="主公"), bot("木人"), bot("许褚"), bot("甘宁")], mode="身份局")
    me.deal(百问=["决斗", "过河拆桥", "闪", "闪"], 木人=["闪"], 许褚=["闪"], 甘宁=["闪"])
    before = me.log()
    picked = me.page.locator(".hand .picked, .figure.picked")

    def shows(*labels):
        expect(picked).to_have_count(len(labels))
        found = {one.get_attribute("aria-label").split()[0] for one in picked.all()}
        assert found == set(labels)

    me.touch(me.card("决斗"))
    me.touch(me.figure("木人").and_(me.page.locator(".lit")))
    me.asked_for("CONFIRM")
    shows("决斗", "木人")
    me.touch(me.figure("许褚"))
    expect(me.asked_for("CONFIRM")).to_contain_text("许褚")
    shows("决斗", "许褚")
    me.touch(me.card("过河拆桥"))
    me.asked_for("TARGET")
    shows("过河拆桥")
    me.page.keyboard.press("Escape")
    me.asked_for("PLAY")
    shows()

    # These clicks do not wait for the server's replies.
    invoke(me, "问牌", "CARD")
    me.page.evaluate("[2, 3].forEach((n) => document.querySelectorAll('.hand .card')[n].click())")
    me.asked_for("CONFIRM")
    expect(picked).to_have_count(2)
    me.touch(me.card("闪").first)
    expect(me.asked_for("CARD").locator(".count")).to_have_text("已选 1 / 2")
    me.touch(me.card("决斗"))
    me.asked_for("CONFIRM")
    shows("闪", "决斗")
    assert me.log() == before
    me.page.keyboard.press("Enter")
    me.sees_in_log("弃置")
    assert hand_of(me)[:2] == ["过河拆桥", "闪"]

    me.press("悔棋")
    expect(me.page.locator(".hand .card")).to_have_count(4)
    assert me.log() == before


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["dragging", "tapping"])
def test_cards_are_arranged(site, visit, device):
    me = visit(site, device=device)
    duel(me, hand=["无中生有"], top=["杀", "闪", "桃", "酒"])
    me.press("问天")
    me.confirm()
    me.asked_for("CARD")
    bottom = me.page.locator("[data-row=bottom]")
    slash, dodge, peach = (me.page.locator(f'.tray [aria-label^="{one} "]') for one in "杀闪桃")
    if device is PHONE:
        for one in (slash, bottom.locator(".slot"), peach, dodge):
            me.touch(one)
    else:
        slash.drag_to(bottom)
        peach.drag_to(dodge, target_position={"x": 5, "y": 40})
    expect(bottom.locator(".card")).to_have_count(1)
    me.confirm()
    me.asked_for("PLAY")
    me.touch(me.card("无中生有"))
    me.confirm()
    expect(me.page.locator(".hand .card")).to_have_count(2)
    assert hand_of(me) == ["桃", "闪"]


def test_a_skill_set_to_always_and_a_card_muted_are_not_asked_about(site, visit):
    me = visit(site)
    duel(me, hand=["无懈可击", "决斗", "决斗"], top=["闪"] * 4)
    shield = me.figure("百问").locator(".shield")
    invoke(me, "问数", "NUMBER")
    me.press("1")
    me.asked_for("SKILL")
    me.press("总是")
    expect(shield).to_have_text("1")
    invoke(me, "问数", "NUMBER")
    me.press("1")
    expect(shield).to_have_text("2")

    me.touch(me.page.get_by_role("button", name="问伤"))
    me.press("从不")
    expect(me.page.locator(".own .skill-chip small")).to_have_text("从不")
    me.press("关闭")
    invoke(me, "问数", "NUMBER")
    me.press("1")
    expect(me.figure("百问").locator(".beads")).to_have_attribute("aria-label", "体力 1/4")
    me.asked_for("PLAY")
    expect(shield).to_have_text("2")

    me.touch(me.card("决斗").first)
    me.confirm()
    me.asked_for("ANSWER")
    me.press("本回合不出无懈可击")
    me.asked_for("PLAY")
    me.touch(me.card("决斗"))
    me.confirm()
    expect(me.figure("木人").locator(".beads")).to_have_attribute("aria-label", "体力 2/4")
