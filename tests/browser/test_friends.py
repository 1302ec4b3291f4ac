"""Several people at one table."""

import pytest
from playwright.sync_api import expect

from tests.helpers.clicking import PHONE, person
from tests.helpers.served import serving

SEATS = [person("百问", name="阿明", role="先手"), person("木人", name="小红")]


def hand(one):
    return [card.get_attribute("aria-label") for card in one.page.locator(".hand .card").all()]


@pytest.fixture
def pair(site, visit):
    """The host holds a 杀, and the guest no 闪."""
    host, guest = visit(site), visit(site, is_host=False)
    game = host.sit(SEATS, mode="单挑", devices="own", sandbox=True)
    guest.go(game["links"][1]["path"])
    expect(host.page.locator(".opposite .player:not(.away)")).to_contain_text("小红")
    host.deal(百问=["杀"], 木人=["酒"])
    return host, guest


def test_two_browsers_play_on_through_a_reload_and_a_restart(tmp_path, visit):
    with serving(tmp_path) as site:
        host, guest = visit(site), visit(site, device=PHONE, is_host=False)
        host.go("/lobby")
        host.touch(host.page.get_by_role("button", name="单挑"))
        host.page.get_by_label("身份", exact=True).first.select_option("先手")
        host.page.get_by_label("谁来坐").last.select_option(label="玩家")
        host.press("各用各的设备")
        host.page.get_by_label("允许沙盒和存为测试").check()
        for seat, general in enumerate(("张飞", "许褚")):
            host.touch(host.page.locator(".seat-row").nth(seat).get_by_role("button"))
            host.press(general)
        host.press("开始")
        links = host.page.locator(".link")
        expect(links).to_have_count(3)
        host.page.wait_for_function("() => [...document.images].every((one) => one.naturalWidth)")
        guest.page.goto(links.nth(1).locator("code").inner_text())
        host.touch(host.page.locator("dialog").get_by_role("link", name="入座"))
        site.host.get(site.server.door.host_link)
        [host.game] = site.get("/lobby")["games"]
        host.deal(张飞=["杀", "杀"], 许褚=["闪 方块 2", "桃 红桃 3"])

        host.touch(host.card("杀").first)
        host.confirm()
        guest.asked_for("ANSWER")
        guest.page.reload()
        guest.asked_for("ANSWER")
        assert hand(guest) == ["闪 方块2", "桃 红桃3"]
        host.sees_in_log("对许褚使用")
        logs = host.log(), guest.log()

    for one in (host, guest):
        expect(one.page.locator(".banners")).to_contain_text("正在重连")
    with serving(tmp_path, port=site.port):
        for one in (host, guest):
            expect(one.page.locator(".banner")).to_have_count(0)
        guest.asked_for("ANSWER")
        assert (host.log(), guest.log()) == logs
        guest.touch(guest.card("闪"))
        guest.confirm()
        host.sees_in_log("被抵消")
        host.asked_for("PLAY")
        host.touch(host.card("杀"))
        host.confirm()
        guest.decline("ANSWER")
        for one in (host, guest):
            expect(one.figure("许褚").locator(".beads")).to_have_attribute("aria-label", "体力 3/4")


def test_one_who_cannot_answer_is_waited_for_and_undo_needs_consent(pair):
    host, guest = pair
    guest.page.evaluate("window.luck = 0")
    host.touch(host.card("杀"))
    host.confirm()
    # The guest clicks nothing: the page declines for a hand with no 闪.
    beads = guest.figure("木人").locator(".beads")
    expect(beads).to_have_attribute("aria-label", "体力 3/4")

    host.asked_for("PLAY")
    host.press("悔棋")
    expect(guest.page.locator(".banner")).to_contain_text("阿明想悔棋")
    guest.press("不同意")
    expect(host.page.locator("#toasts")).to_contain_text("不同意")
    expect(guest.page.locator(".banner")).to_have_count(0)
    expect(beads).to_have_attribute("aria-label", "体力 3/4")
    host.press("悔棋")
    guest.press("同意")
    expect(beads).to_have_attribute("aria-label", "体力 4/4")
    expect(host.card("杀")).to_have_count(1)


def test_a_spectator_sees_no_hand_and_a_bot_takes_an_abandoned_seat(pair):
    host, guest = pair
    expect(guest.page.get_by_role("button", name="设置")).to_be_visible()
    expect(guest.page.get_by_role("button", name="沙盒")).to_have_count(0)
    guest.go(host.game["links"][-1]["path"])
    expect(guest.page.locator(".hand .card .back")).to_have_count(1)
    expect(guest.page.locator(".hand button")).to_have_count(0)

    expect(host.page.locator(".opposite .player")).to_contain_text("离线")
    host.touch(host.card("杀"))
    host.confirm()
    host.press("交给机器人")
    expect(guest.figure("木人").locator(".beads")).to_have_attribute("aria-label", "体力 3/4")
    expect(guest.page.locator(".opposite .player")).to_contain_text("托管")

    host.go("/lobby")
    host.touch(host.page.get_by_role("button", name="收桌").first)
    expect(guest.page.locator("h2")).to_have_text("这张牌桌已经收了")


def test_the_curtain_hides_one_hand_from_the_next_person(site, visit):
    me = visit(site)
    me.sit(SEATS, mode="单挑", devices="one")
    me.press("我是阿明，继续")
    me.deal(百问=["杀", "无懈可击"], 木人=["闪 方块 2"])
    me.touch(me.card("杀"))
    me.confirm()
    expect(me.page.locator(".curtain")).to_contain_text("请把设备交给小红")
    assert "无懈可击" not in me.page.locator("body").text_content()
    expect(me.page.locator(".hand button")).to_have_count(0)
    me.press("我是小红，继续")
    me.asked_for("ANSWER")
    assert hand(me) == ["闪 方块2"]
    assert "无懈可击" not in me.page.locator("body").text_content()
