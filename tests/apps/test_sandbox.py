"""The designer's tools: 试玩, the sandbox, 存为测试, and going on with a new version."""

from random import Random

import pytest

from sgc.compiler.apps.sandbox import saving
from sgc.compiler.apps.sandbox.drafting import draft
from sgc.compiler.apps.sandbox.retracing import Trace
from sgc.runtime.bots import BOTS
from sgc.runtime.model.decisions import FREE_ACTIONS
from sgc.runtime.modes.choosing import mode_of
from sgc.runtime.session.playing import Session
from sgc.runtime.session.record import Record
from tests.helpers import support
from tests.helpers.served import serving
from tests.helpers.support import general

HERO = general(
    "镖师",
    "出牌阶段限一次，摸一张牌",
    "出牌阶段，弃置一张手牌，然后选择一项：\n  获得1点护甲\n  对一名敌军造成1点伤害",
    "出牌阶段，随机弃置一名敌军的一张手牌",
)


def cards(*names):
    return [{"name": name} for name in names]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("home")
    (pack := folder / "我的 卡包").mkdir()
    (pack / "a.sg").write_text(HERO, encoding="utf-8")
    with serving(folder, [pack]) as site:
        site.folder, site.pack = folder, pack
        yield site


class Bench:
    """镖师's first 出牌阶段, against 许褚."""

    def __init__(self, site, mine=(), theirs=(), top=(), hp=4):
        self.site, self.game = site, site.duel("镖师")
        self.path, self.me = f"/games/{self.game['id']}", site.sit(self.game["url"], as_host=True)
        self.me.go_to("PLAY")
        pieces = [{"id": 0, "hand": cards(*mine)}, {"id": 1, "hp": hp, "hand": cards(*theirs)}]
        self.position = self.set(pieces=pieces, top=cards(*top))

    def set(self, **wanted):
        position = self.site.post(f"{self.path}/sandbox", **wanted)
        self.me.next_prompt()
        return position

    def start(self):
        assert self.site.post(f"{self.path}/test/start")["recording"]

    def save(self, name="试"):
        saved = self.site.post(f"{self.path}/test", name=name)
        assert (self.site.folder / saved["file"]).read_text(encoding="utf-8") == saved["text"]
        return saved, [line.strip() for line in saved["text"].splitlines()]

    def hand(self):
        return [card["name"] for card in self.me.state["view"]["pieces"][0]["hand"]]


def test_the_sandbox_sets_hands_health_and_the_top_and_the_save_keeps_them(site):
    # The deck has one 青釭剑, so the second is made.
    bench = Bench(site, ["青釭剑", "青釭剑"], ["闪"], top=["桃", "酒"], hp=2)
    rival = bench.me.state["view"]["pieces"][1]
    assert (rival["hp"], rival["hand_size"], rival["hand"]) == (2, 1, [])
    assert [card["name"] for card in bench.position["top"][:2]] == ["桃", "酒"]
    site.host.delete(f"/api{bench.path}")
    bench.me = site.sit(site.post("/games", save=bench.game["file"])["url"])
    bench.me.go_to("PLAY")
    bench.me.pick(name="镖师1")
    assert sorted(bench.hand()) == sorted(["青釭剑", "青釭剑", "桃"])


def test_a_bad_setting_changes_nothing(site):
    bench = Bench(site, ["杀"])
    good = {"id": 0, "hand": cards("桃")}
    for bad, said in [
        ({"id": 1, "hp": 5}, "1 到 4"),
        ({"id": 1, "hp": 0}, "1 到 4"),
        ({"id": 2, "hp": 1}, "交战"),
        ({"id": 0, "hp": 1}, "两次"),
        ({"id": 1, "hand": cards("没这张")}, "没这张"),
        ({"id": 1, "hand": [{"name": "杀", "rank": 14}]}, "点数"),
        ({"id": 1, "hand": cards("杀") * 41}, "40"),
        ({"id": 1, "hand": "杀"}, "hand"),
    ]:
        assert said in site.refusal(f"{bench.path}/sandbox", pieces=[good, bad])
    assert site.get(f"{bench.path}/sandbox") == bench.position


def test_a_saved_test_reads_as_one_would_write_it_and_sgc_test_passes_it(site, run):
    bench = Bench(site, hp=2, top=["杀"])
    bench.set(
        pieces=[{"id": 0, "hand": [{"name": "闪", "suit": "红桃", "rank": 2}]}],
        top=[{"name": "杀", "suit": "黑桃", "rank": 7}],
    )
    assert "起点" in site.refusal(f"{bench.path}/test", name="试")
    bench.start()
    assert "还没有走完一步" in site.refusal(f"{bench.path}/test", name="试")
    bench.me.pick(name="镖师1")
    bench.me.pick(name="镖师2")
    bench.me.pick(card={"name": "闪"})
    bench.me.pick(name="获得1点护甲")
    bench.me.pick(act="USE")
    assert "名字" in site.refusal(f"{bench.path}/test", name=" ")
    saved, lines = bench.save("摸到杀/就用")
    assert lines == [
        "测试 摸到杀/就用",
        "模式：单挑",
        "先手 甲：镖师，手牌【闪♥2】",
        "后手 乙：许褚，体力2",
        "牌堆顶：【杀♠7】",
        "甲发动〖镖师1〗",
        "应有：甲的手牌数为2",
        "甲发动〖镖师2〗，选择【闪】，选择第1项  # 获得1点护甲",
        "应有：甲的手牌数为1且甲的护甲值为1",
        "甲对乙使用【杀】",
        "应有：甲的手牌数为0",
        "应有：乙的体力值为1",
    ]
    assert (saved["file"], saved["notes"]) == ("我的 卡包/测试-摸到杀-就用.sg", [])
    status, out, _ = run("test", site.pack)
    assert status == 0 and "0 个未通过" in out


def test_what_cannot_be_laid_out_is_played_up_to_or_else_named(site):
    bench = Bench(site, ["酒", "杀"])
    bench.me.pick(card={"name": "酒"})
    bench.start()
    bench.me.pick(card={"name": "杀"})
    saved, lines = bench.save()
    assert (
        lines[-4:-2] == ["甲使用【酒】", "甲对乙使用【杀】"] and lines[-1] == "应有：乙的体力值为2"
    )
    assert "更早" in saved["notes"][0]

    # The sandbox comes between, so there is no playing up to it.
    bench = Bench(site, ["酒"])
    bench.me.pick(card={"name": "酒"})
    bench.set(pieces=[{"id": 0, "hand": cards("杀")}])
    bench.start()
    bench.me.pick(card={"name": "杀"})
    again, lines = bench.save()
    said = "".join(again["notes"])
    assert "【酒】留下的效果" in said and "对局里最后是乙的体力值为2" in said
    assert not any(line.startswith("应有：乙") for line in lines)
    assert again["file"] != saved["file"] and f"# {again['notes'][0]}" in lines


def test_trying_a_general_on_the_map_needs_no_picks_and_its_moves_are_saved(site):
    game = site.post("/games", **{"try": "镖师"})
    me, path = site.sit(game["url"]), f"/games/{game['id']}"
    assert me.next_prompt()["prompt"]["question"] != "GENERAL"
    me.go_to("STRATEGY")
    [hero] = [one for one in me.state["view"]["pieces"] if one["name"] == "镖师"]
    assert "遭遇战" in site.refusal(f"{path}/sandbox", top=cards("杀"))
    site.post(f"{path}/test/start")
    me.pick(act="PLACE", piece=hero["id"], cell="a1")
    me.go_to("STRATEGY")
    text = site.post(f"{path}/test", name="上场")["text"]
    label = text.partition("：镖师，待命，暗置")[0][-1]
    assert f"{label}放置于a1\n" in text and f"应有：{label}位于a1" in text


def test_whoever_tries_a_general_on_the_map_moves_first(site):
    for _ in range(8):
        game = site.post("/games", **{"try": "镖师"})
        me = site.sit(game["url"])
        me.go_to("STRATEGY")
        assert [line for line in me.log if "战略回合" in line] == [me.log[-1]]
        site.host.delete(f"/api/games/{game['id']}")


def test_a_game_goes_on_with_a_file_that_was_saved(site):
    bench = Bench(site, top=["桃", "酒", "闪"])
    try:
        (site.pack / "a.sg").write_text(HERO.replace("摸一张", "莫一张"), encoding="utf-8")
        assert "a.sg:6" in bench.me.until(lambda one: one.get("trouble"))["trouble"]
        (site.pack / "a.sg").write_text(HERO.replace("摸一张", "摸三张"), encoding="utf-8")
        assert "镖师" in bench.me.until(lambda one: one.get("update"))["update"]["changes"]
        bench.me.send("update")
        bench.me.until(lambda one: one.get("prompt") and not one["update"])
        bench.me.pick(name="镖师1")
        assert sorted(bench.hand()) == sorted(["桃", "酒", "闪"]) and not bench.me.room["trouble"]
        catalogue = site.guest(bench.me.room["edition"]["catalogue"]).json()
        assert "摸三张牌" in catalogue["skills"]["镖师1"]["text"]
    finally:
        (site.pack / "a.sg").write_text(HERO, encoding="utf-8")


@pytest.mark.parametrize("mode", [None, "身份局"])
def test_any_stretch_of_a_bots_game_becomes_a_test_that_passes(mode):
    content = support.table(mode)[1]
    blocks, whole = [], 0
    for seed in range(5):
        bots = [BOTS["smart"](f"{seed} {seat}") for seat in range(5 if mode else 2)]
        session = Session(content, Record(seed), bots)
        session.game.on_free_action = None
        session.play()
        record = session.record
        free = [n for n, one in enumerate(record.choices) if one.question in FREE_ACTIONS]
        start = Random(seed).randrange(len(free) - 6)
        drafted = draft(Trace(content, record.before(free[start + 6]), mode_of, free[start]))
        blocks.append(saving.block(f"第{seed}局", drafted))
        whole += not any("只带上" in note or "不是这样" in note for note in drafted.notes)
    support.passes("\n".join(blocks))
    assert whole >= 4
