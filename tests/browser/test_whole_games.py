"""Whole games, played by clicking on whatever the page lights up."""

from playwright.sync_api import expect

from tests.helpers.clicking import PHONE, READY, bot, person

FITS = "document.documentElement.scrollWidth <= innerWidth && visualViewport.scale === 1"
HURRY = """(ready) => {
  [...document.querySelectorAll("button")].find((one) => one.textContent === "快进")?.click();
  return document.querySelector(ready);
}"""


def test_a_map_game_from_the_lobby_to_its_replay(site, visit):
    me = visit(site)
    page = me.page
    me.go("/")
    page.get_by_label("名字").fill("阿明")
    page.get_by_role("textbox", name="种子", exact=True).fill("3")
    me.press("开始")
    me.play_until("END")

    assert {"GENERAL", "STRATEGY", "PLAY", "CONFIRM"} <= set(me.asked)
    expect(page.locator(".ending")).to_contain_text("种子 3")
    # One side wins a map game, and the seal says whether it is this one.
    winner = page.locator(".ending li.won")
    expect(winner).to_have_count(1)
    expect(page.locator(".ending .seal")).to_have_text(
        "胜" if "阿明" in winner.inner_text() else "败"
    )

    me.press("看回放")
    expect(page.locator(".replay")).to_have_attribute("data-step", "0")
    page.get_by_label("进度").fill("20")
    expect(page.locator(".replay")).to_have_attribute("data-step", "20")
    earlier = me.log()
    me.press("下一步")
    expect(page.locator(".replay")).to_have_attribute("data-step", "21")
    assert len(me.log()) > len(earlier)
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".replay")).to_have_attribute("data-step", "20")
    assert me.log() == earlier
    me.press("退出")
    me.press("再来一局")
    me.asked_for("GENERAL")


def test_a_role_game_of_eight_on_a_phone(site, visit):
    me = visit(site, device=PHONE)
    page = me.page
    me.go("/lobby")
    me.touch(page.get_by_role("button", name="身份局"))
    me.press("8 人")
    page.get_by_label("身份", exact=True).first.select_option("反贼")
    page.get_by_role("textbox", name="种子", exact=True).fill("3")
    assert page.evaluate(FITS)
    me.press("开始")
    me.play_until("PLAY")

    figures = page.locator(".figure")
    expect(figures).to_have_count(8)
    for one in (*figures.all(), page.locator(".decline")):
        expect(one).to_be_in_viewport(ratio=1)
    assert page.evaluate(FITS)
    expect(page.locator(".own .badge")).to_have_text("反贼")
    # Only the lord's role is open, and the dead's.
    expect(page.locator(".fight .figure:not(.dead) .badge:not(.unknown)")).to_have_text(["主公"])

    me.play_until("END")
    roles = page.locator(".ending .badge").all_text_contents()
    assert sorted(roles) == sorted(["主公", "内奸", *["忠臣"] * 2, *["反贼"] * 4])
    expect(page.get_by_role("button", name="看回放")).to_be_in_viewport()


def test_a_simulated_game_plays_back_by_itself(site, visit):
    me = visit(site)
    me.go("/lobby")
    me.touch("summary")
    me.page.get_by_label("模拟的模式").select_option(label="单挑")
    me.page.get_by_label("那一局的种子").fill("3")
    me.press("看回放")
    strip = me.page.locator(".replay")
    last = me.page.get_by_label("进度").get_attribute("max")
    me.page.get_by_label("进度").fill(str(int(last) - 3))
    expect(strip).to_have_attribute("data-step", str(int(last) - 3))
    me.press("播放")
    expect(strip).to_have_attribute("data-step", last)
    expect(strip).to_contain_text("获胜")


def test_what_happens_is_shown_step_by_step_at_the_players_pace(site, visit):
    # At this pace the first thing that happens would hold the table for hours.
    me = visit(site, pace=1e5)
    me.sit([person("百问", role="先手"), bot("木人")], mode="单挑")
    me.page.locator(".table").wait_for()
    me.press("不等")
    me.deal(百问=["杀"], 木人=[])
    me.page.evaluate("localStorage.clear()")
    me.page.reload()
    me.touch(me.card("杀").and_(me.page.locator(".lit")))
    me.confirm()
    expect(me.page.locator(".played figcaption")).to_have_text("百问→ 木人")
    expect(me.page.locator("#effects .arrow")).to_have_count(1)
    beads = me.figure("木人").locator(".beads")
    expect(beads).to_have_attribute("aria-label", "体力 4/4")
    me.press("快进")
    # It skips only what has arrived, and the rest may still be on its way.
    me.page.wait_for_function(HURRY, arg=READY)
    expect(beads).to_have_attribute("aria-label", "体力 3/4")
