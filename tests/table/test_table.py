"""Whole games through links, and what a table does around a game."""

import io
import json
from dataclasses import replace
from pathlib import Path

import pytest

from sgc.compiler.apps.playing.building import CannotPlay, build
from sgc.compiler.apps.playing.saves import HUMAN, read
from sgc.compiler.apps.setup import Setup
from sgc.compiler.apps.table.replay import Replay
from sgc.compiler.apps.table.table import Table
from sgc.runtime import Question
from sgc.runtime.game import play_out
from sgc.runtime.session import snapshots
from sgc.runtime.session.playing import Playback
from sgc.runtime.session.record import to_data
from sgc.runtime.session.resuming import Fit, resume
from sgc.runtime.simulation import DEFAULT_BOTS, Match, play_match
from tests.helpers.sitting import (
    CAST,
    JIN,
    Clicker,
    Page,
    built,
    deal,
    open_table,
    pass_until,
    play_on,
)
from tests.helpers.support import ROOT

NOBODY = {"路人甲": "", "路人乙": "", "路人丙": ""}
PACKS = ("base", "campaign", "expansion")


def position(page):
    prompt = page.prompt and {**page.prompt, "id": None}
    return page.state["view"], page.log[:], prompt


def undo(page):
    page.do("undo", seq=page.state["seq"])


def reopened(tables, path, game):
    return tables(Table.open(path, lambda roots, setup: game))


def test_whole_games_ask_every_kind_of_question(tables, tmp_path):
    on_map, seated = built(text=CAST, roots=(JIN,)), built("身份局", 4, CAST)
    games = [
        (on_map, [HUMAN, "smart"], 3, {0: ["百事", "走卒"]}),
        (on_map, [HUMAN, HUMAN], 2, {0: ["百事", "走卒"], 1: ["司马炎", "马隆"]}),
        (seated, [HUMAN, "smart", HUMAN, "random"], 3, {0: ["百事"]}),
    ]
    prompts = []
    for number, (game, players, seed, generals) in enumerate(games):
        table = tables(open_table(game, players, seed, generals, tmp_path / f"{number}.json"))
        pages = [Page(table, [seat]) for seat, one in enumerate(players) if one == HUMAN]
        play_on(pages, Clicker(seed))
        prompts += [one["prompt"] for page in pages for one in page.messages if one["prompt"]]
        save, result = read(table.path), pages[0].state["result"]
        assert table.status == "over" and save.over and result["text"] == save.record.log[-1]
        assert result["won"] == (0 in result["winners"]) and result["seed"] == seed
        # Drafts and idle questions have left no trace: the bare rules give the same game.
        again, fit = resume(game.content, save.record, save.new_mode)
        assert fit is Fit.SAME and to_data(again) == to_data(save.record)
    assert {one["question"] for one in prompts} == {*Question.__members__, "CONFIRM"}
    assert any(one["arrange"] for one in prompts) and any(one["idle"] for one in prompts)
    for one in prompts:
        assert bool(one["declining"]) == any(option["declines"] for option in one["options"])


@pytest.mark.parametrize("mode", [None, "身份局"])
def test_the_rehearsal_keeps_in_step_through_any_number_of_cancelled_drafts(tables, mode):
    game = built(mode, 4, CAST) if mode else built(text=CAST, roots=(JIN,))
    table = tables(open_table(game, [HUMAN] + ["random"] * (game.seats - 1), 5, {0: ["百事"]}))
    page, clicker, taken = Page(table, [0]), Clicker(5, dithers=0.5), []
    play_on([page], clicker, lambda: len(page.log) > 90)
    record = table.inspect(lambda _, record: record).result()

    class Plain(Playback):
        def choose(self, decision):
            return self.recall(decision) or 1 / 0

    plain = Plain(game.content, replace(record, snapshots=[]), table.save.new_mode)
    [latest] = record.snapshots
    plain.game.on_free_action = lambda: (
        plain.place == latest[:3] and taken.append(snapshots.take(plain.game))
    )
    with pytest.raises(ZeroDivisionError):
        play_out(plain.game)
    assert taken == [latest.state]


def test_a_bad_message_is_refused_and_changes_nothing(sit, tmp_path):
    table, me, other = sit(2, tmp_path / "g.json")
    watcher = Page(table, [])
    old = {"type": "pick", "prompt": me.prompt["id"], "options": me.ids("百事6")}
    me.post(old)
    name, first = me.prompt["id"], me.prompt["options"][0]["id"]
    pick = {"type": "pick", "prompt": name, "options": [first]}
    before = table.path.read_bytes(), position(me)
    heard = [len(page.messages) for page in (me, other, watcher)]
    broken = [None, 1, "pick", [], {}, {"type": []}, {"type": "__class__"}, {"type": "pick"}]
    broken += [
        pick | {"options": one} for one in ([], "x", [1], [[]], ["x"], [first] * 2, [first] * 999)
    ]
    broken += [pick | {"sure": 1}, {"type": "prefer", "skill": "百事5", "value": {}}]
    broken += [{"type": "unpick", "prompt": name, "index": one} for one in (-1, 1, True, 0.0)]
    broken += [{"type": "arrange", "prompt": name, "top": [first], "bottom": []}]
    broken += [{"type": "name", "name": one} for one in ("名" * 21, "a\0", "\ud800", 1)]
    broken += [
        {"type": "bot", "seat": s, "bot": b} for s, b in ((2, "smart"), (-1, None), (1, "x"))
    ]
    cases = [(me, one, "malformed") for one in broken] + [
        (me, old, "stale"),
        (me, {"type": "undo", "seq": 0}, "stale"),
        (me, {"type": "consent", "agree": True}, "stale"),
        (me, {"type": "update"}, "stale"),
        (me, {"type": "replay", "step": 0}, "forbidden"),
        (other, pick, "stale"),
        (other, {"type": "uncover", "seat": 0}, "forbidden"),
        (other, {"type": "bot", "seat": 0, "bot": "smart"}, "forbidden"),
        (watcher, pick, "forbidden"),
        (watcher, {"type": "name", "name": "看客"}, "forbidden"),
    ]
    for page, message, code in cases:
        assert [one.get("code") for one in page.post(message)] == [code], message
    later = [
        x for page, n in zip((me, other, watcher), heard, strict=True) for x in page.messages[n:]
    ]
    assert len(later) == len(cases)
    assert (table.path.read_bytes(), position(Page(table, [0]))) == before
    me.post(pick | {"sure": True})
    assert me.post(pick | {"sure": True})[0]["code"] == "stale"


def test_undo_against_bots_goes_back_over_a_whole_action_and_all_that_followed(sit):
    table, me = sit()
    assert not me.state["undo"]["can"] and me.refusal("undo", seq=me.state["seq"]) == "forbidden"
    deal(table, {"百事": "杀 闪 桃"})
    start = position(me)
    me.play("百事4", "【杀", "【闪", "路人甲")
    middle = position(me)
    me.do("prefer", skill="百事5", value="always")
    me.decline()
    assert len(me.log) > len(middle[1]) + 3
    for earlier in (middle, start):
        undo(me)
        assert position(me) == earlier
    assert ["已悔棋。"] in [one["notices"] for one in me.messages[-3:] if one["fresh"]]


def test_undo_among_people_needs_the_consent_of_all(sit):
    table, me, second, third = sit(3)
    start = position(me)
    me.play("百事6", "护甲")
    undo(me)
    assert second.state["undo"]["request"] == {"seat": 0, "mine": False, "answer": True}
    assert me.refusal("consent", agree=True) == "stale"
    assert Page(table, []).refusal("consent", agree=True) == "forbidden"
    second.do("consent", agree=True)
    third.do("consent", agree=False)
    assert me.state["undo"]["request"] is None and me.piece("百事")["shield"] == 1
    undo(me)
    third.do("consent", agree=True)
    assert me.piece("百事")["shield"] == 1
    second.do("consent", agree=True)
    assert position(me) == start and third.piece("百事")["shield"] == 0


def test_a_bot_stands_in_for_a_person_until_the_seat_is_given_back(sit):
    table, me, other = sit(2)
    deal(table, {"百事": "杀", "路人甲": "闪"})
    me.play("使用【杀", "路人甲")
    other.link.close()
    table.settle()
    assert me.state["waiting"]["seat"] == 1 and not me.state["seats"][1]["online"]
    me.do("bot", seat=1, bot="smart")
    assert "被抵消" in me.log[-1] and me.prompt and me.state["seats"][1]["stand_in"]
    table.give_seat(1, None)
    pass_until([me, back := Page(table, [1])], back, "PLAY")
    with pytest.raises(CannotPlay):
        table.give_seat(2, None)


def test_a_game_goes_on_from_its_file_with_nothing_lost(sit, tables, tmp_path):
    table, me, other = sit(2, tmp_path / "g.json")
    me.do("name", name="<阿明>")
    me.do("prefer", skill="百事5", value="never")
    me.do("mute", card="无懈可击", on=True)
    deal(table, {"百事": "杀 桃", "路人甲": "闪"})
    me.play("使用【杀", "路人甲")
    other.pick("闪")
    # A reload keeps even the draft.
    assert Page(table, [1]).prompt == other.prompt
    other.do("cancel")
    # The table is not closed, as if its process had been killed.
    Path(tmp_path, "copy.json").write_bytes(table.path.read_bytes())
    again = reopened(tables, tmp_path / "copy.json", table.built)
    pages = Page(again, [0]), Page(again, [1])
    for new, old in zip(pages, (me, other), strict=True):
        assert position(new) == position(old)
        assert all(new.state[key] == old.state[key] for key in ("preferences", "seats", "waiting"))
    undo(pages[0])
    pages[1].do("consent", agree=True)
    assert pages[0].ids("使用【杀") and pages[0].piece("百事")["hand_size"] == 2


def test_a_failed_edit_or_write_loses_nothing(sit, tmp_path, monkeypatch):
    table, me = sit(1, tmp_path / "g.json")
    before = position(me)
    with pytest.raises(ZeroDivisionError):
        table.edit(lambda game: (game.pieces[0].hand.cards.clear(), 1 / 0)).result()
    assert position(Page(table, [0])) == before
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", lambda _: (_ for _ in ()).throw(OSError(28, "full")))
        me.play("百事3")
    assert "没有保存" in me.state["notices"][0]
    with pytest.raises(CannotPlay):
        table.edit(print).result()
    table.close()
    assert "百事发动〖百事3〗" in read(table.path).record.log


@pytest.fixture
def small(tables, tmp_path):
    """A game in a file of its own, at 甲王's 出牌阶段. `changed` edits and builds that file."""
    path = tmp_path / "small.sg"
    path.write_bytes((ROOT / "tests" / "data" / "saved" / "small.sg").read_bytes())

    def changed(old="", new=""):
        path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
        return build([path], Setup(PACKS))

    first = changed("  技能 养士\n", "  技能 屯粮\n    出牌阶段限一次，摸两张牌\n  技能 养士\n")
    generals = {0: ["甲王", "丙将"]}
    table = tables(open_table(first, [HUMAN] * 2, 3, generals, tmp_path / "g.json"))
    page = Page(table, [0, 1], host=True, curtain=False)
    page.play("甲王 a1 -> a2")
    page.play("开战")
    return table, page, changed


def test_the_game_goes_on_with_a_new_version_of_a_skill(small, tables):
    table, page, changed = small
    guest = Page(table, [])
    page.play("屯粮")
    table.offer(changed("出牌阶段限一次，摸两张牌", "出牌阶段限两次，摸三张牌"))
    table.settle()
    assert (
        page.state["update"] == {"changes": "屯粮", "warning": None} and not guest.state["update"]
    )
    size, log = page.piece("甲王")["hand_size"], page.log[:]
    page.do("update")
    assert (page.piece("甲王")["hand_size"], page.log, page.state["update"]) == (size, log, None)
    page.play("屯粮")
    assert page.piece("甲王")["hand_size"] == size + 3
    table.close()
    assert position(Page(tables(Table.open(table.path)), [0])) == position(page)


def test_a_version_that_does_not_fit_is_taken_only_by_force_and_in_a_new_file(small):
    table, page, changed = small
    path, log = table.path, page.log[:]
    table.offer(changed("武将 丙将", "武将 新将"))
    page.do("update")
    assert "只能重现" in page.state["update"]["warning"] and page.log == log
    kept = path.read_bytes()
    page.do("update", force=True)
    assert page.prompt["question"] == "GENERAL" and table.path != path and path.read_bytes() == kept


def test_a_skill_that_fails_ends_its_own_game_at_its_line(small, sit):
    table, page, changed = small
    _, bystander = sit()
    table.offer(changed("效果：对其造成1点伤害", "效果：视为对其使用一张【杀】"))
    page.do("update")
    page.play("使用【杀")
    while page.prompt:
        page.decline()
    assert table.status == "failed" and page.state["failure"]["place"].endswith("small.sg:25")
    bystander.play("百事6", "护甲")
    assert bystander.piece("百事")["shield"] == 1
    undo(page)
    assert table.status == "playing" and page.prompt and not page.state["failure"]


def steps_of(page, seat=None):
    page.do("replay", step=0, seat=seat)
    shown = [position(page)]
    for step in range(1, page.state["replay"]["steps"]):
        page.do("replay", step=step, seat=seat)
        told, new = [x["text"] for x in page.state["happenings"]], page.log[len(shown[-1][1]) :]
        assert not page.state["fresh"] and new and (told == new or "沙盒改动了局面" in new)
        shown.append(position(page))
    return shown


def test_a_finished_game_is_stepped_through_both_ways_and_by_any_seat(sit, tables, tmp_path):
    table, me = sit(1, tmp_path / "g.json")
    me.play("百事6", "护甲")
    deal(table, {"百事": "杀"} | NOBODY)
    play_on([me], Clicker(1))
    result, own = me.state["result"], me.log[:]
    shown = steps_of(me)
    assert shown[-1][1][-1] == result["text"] and "沙盒改动了局面" in shown[-1][1]
    for view, *_ in shown:
        assert all(len(x["hand"]) == x["hand_size"] and x["role"] for x in view["pieces"])
    for step in (len(shown) - 2, 7, 6, 0):
        me.do("replay", step=step)
        assert position(me) == shown[step]
    assert steps_of(me, 0)[-1][1] == own
    assert me.refusal("replay", step=len(shown)) == me.refusal("replay", step=0, seat=4)
    me.do("replay", step=None)
    assert me.state["result"] == result and me.state["replay"] is None
    page = Page(tables(Replay.saved(table.path, lambda *_: table.built)), [])
    assert steps_of(page) == shown and page.refusal("undo", seq=1) == "forbidden"


def test_a_game_that_people_have_yet_to_finish_is_not_replayed(sit, tmp_path):
    table, *_ = sit(2, tmp_path / "g.json")
    with pytest.raises(CannotPlay, match="泄露"):
        Replay.saved(table.path, lambda *_: table.built)


@pytest.mark.parametrize("mode", [None, "身份局"])
def test_a_simulated_game_is_replayed_as_sim_plays_it(tables, mode):
    game = built(mode, 4, CAST) if mode else built(text=CAST, roots=(JIN,))
    result = play_match(game.content, Match(DEFAULT_BOTS), 2, log=True)
    page = Page(tables(Replay.simulated(game, 2)), [])
    marks = page.state["replay"]["marks"]
    assert sum(one["level"] == 1 for one in marks) == result.turns
    page.do("replay", step=page.state["replay"]["steps"] - 1)
    assert page.log == [line.lstrip("=— ").replace("： ", "：") for line in result.log]
    assert page.state["result"]["text"] == result.log[-1]


def test_the_terminal_and_the_table_open_each_others_saves(small, run, tables, monkeypatch):
    table, *_ = small
    table.close()
    monkeypatch.setattr("sys.stdin", io.StringIO("0\n"))
    status, out, _ = run("play", table.path, "--solo")
    assert status == 0 and "甲王的出牌阶段" in out
    assert json.loads(table.path.read_bytes())["wishes"][0] == ["甲王", "丙将"]
    assert "手牌超过上限" in Page(tables(Table.open(table.path)), [0]).prompt["text"]
