"""What a designer does at the table: try a general, set a position, keep it, and edit."""

import pytest
from playwright.sync_api import expect

from tests.helpers.clicking import PHONE, bot, person
from tests.helpers.served import serving
from tests.helpers.support import FONT, sgc

MARKUP = "<img src=x id=bad>"
DESIGN = f"""\
武将 游侠
  称号：{MARKUP}
  势力：蜀
  体力：4
  性别：男
  技能 磨剑
    出牌阶段限两次，摸一张牌
    裁定：{MARKUP}</p><script>alert(1)</script>
  技能 走火
    出牌阶段限一次，获得一枚“火”标记
  技能 入魔
    锁定技，当你获得“火”标记后，获得一枚“火”标记
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("design")
    (folder / "mine.sg").write_text(DESIGN, encoding="utf-8")
    with serving(folder, [folder / "mine.sg"]) as site:
        site.folder = folder
        yield site


def duel(me, **seat):
    me.sit([person("游侠", role="先手", **seat), bot("许褚")], mode="单挑")
    me.asked_for("PLAY")


def test_a_position_from_the_sandbox_is_saved_as_a_test_that_passes(site, visit):
    me = visit(site)
    duel(me)
    me.tool("沙盒")
    mine, theirs, top = map(me.page.locator(".sandbox-row").nth, range(3))
    for row in (mine, theirs):
        me.touch(row.get_by_text("清空手牌"))
    me.touch(theirs.get_by_label("减少体力"))
    for row, card in ((mine, "杀 黑桃7"), (top, "酒")):
        me.touch(row.get_by_text("加一张"))
        me.press(card)
    me.press("摆好了")
    expect(me.page.locator(".hand .card")).to_have_count(1)

    me.tool("存为测试")
    expect(me.page.locator(".recording")).to_be_visible()
    me.page.reload()
    me.asked_for("PLAY")
    me.press("磨剑")
    me.confirm()
    for card in ("酒", "杀"):
        me.touch(me.card(card).and_(me.page.locator(".lit")))
        me.confirm()
    expect(me.figure("许褚").locator(".beads")).to_have_attribute("aria-label", "体力 1/4")
    me.asked_for("PLAY")
    me.press("保存测试")
    me.page.get_by_label("测试的名字").fill("磨剑摸到酒")
    me.press("保存")

    block = me.page.locator("pre.source").text_content()
    assert "测试 磨剑摸到酒" in block and "磨剑" in block.split("磨剑摸到酒")[1]
    [saved] = [one for one in site.folder.rglob("*.sg") if one.name != "mine.sg"]
    assert block.strip() in saved.read_text(encoding="utf-8")
    done = sgc("test", "mine.sg", str(saved), cwd=site.folder)
    assert done.returncode == 0, done.stdout


def test_designers_text_and_players_names_stay_text(site, visit):
    me = visit(site, device=PHONE)
    duel(me, name=MARKUP)
    expect(me.page.locator(".own .player")).to_contain_text(MARKUP)
    me.touch(me.figure("游侠"))
    expect(me.page.locator("dialog .facts").first).to_contain_text(MARKUP)
    expect(me.page.locator("dialog .ruling")).to_contain_text("</p><script>alert(1)</script>")
    expect(me.page.locator("#bad")).to_have_count(0)
    me.press("关闭")
    me.tool("玩家")
    expect(me.page.locator(".players")).to_contain_text(MARKUP)
    expect(me.page.locator("#bad")).to_have_count(0)
    me.go("/lobby")
    expect(me.page.locator(".panel").first).to_contain_text(MARKUP)
    expect(me.page.locator("#bad")).to_have_count(0)


def test_a_failing_skill_names_its_line_and_the_game_goes_on_once_it_is_mended(site, visit):
    me = visit(site)
    duel(me)
    me.press("走火")
    me.confirm()
    expect(me.page.locator(".ending")).to_contain_text("mine.sg:12")

    mended = DESIGN.replace("后，获得一枚“火”标记", "后，获得3点护甲")
    (site.folder / "mine.sg").write_text(mended, encoding="utf-8")
    expect(me.page.locator(".banner.update")).to_contain_text("入魔")
    me.touch(".banner.update .primary")
    expect(me.page.locator(".ending")).to_have_count(0)
    expect(me.figure("游侠").locator(".shield")).to_have_text("3")
    me.press("入魔")
    expect(me.page.locator("dialog")).to_contain_text("3点护甲")


def test_the_workbench_starts_a_game_with_a_general_and_its_printed_face(tmp_path, visit):
    (tmp_path / "mine.sg").write_text(DESIGN, encoding="utf-8")
    with serving(tmp_path, [tmp_path / "mine.sg"], font=FONT, opens_on_workbench=True) as site:
        me = visit(site)
        me.go("/")
        with me.page.expect_popup() as opened:
            me.press("试玩游侠")
        me.page = opened.value
        me.play_until("STRATEGY")
        me.page.get_by_role("button", name="南方 游侠").click(button="right")
        me.page.wait_for_function("() => document.querySelector('dialog .face img')?.naturalWidth")
