"""What `sgc sim` says of the general in focus: its skills' worth, and what to change."""

import os
import signal
from pathlib import Path

import pytest

from sgc.compiler.apps.balance import page, summary
from sgc.compiler.apps.balance.stages import Stages
from sgc.compiler.apps.balance.variants import Workshop
from sgc.compiler.apps.setup import Setup
from sgc.runtime.simulation import Match
from tests.helpers.simulated import MODES, RANDOM, SMALL, WITHOUT, options, studied
from tests.helpers.support import general

# All the others have one 体力, and die of this at once.
FATAL = "每局游戏限一次，当你进入遭遇战后，若你的体力值大于1，所有其他角色失去1点体力"
QUICK = ("--suggest", "--tolerance", 25, "--brief")


@pytest.mark.parametrize("mode", MODES)
def test_a_skill_is_worth_what_it_wins_and_an_idle_one_nothing(mode):
    winning = "当你进入遭遇战后，" + ("所有其他角色死亡" if mode else "敌方主公死亡")
    text = SMALL + general("庚", winning, "当你拼点后，摸一张牌", hp=1)
    found = studied(text, games=40, match=Match(RANDOM.bots, focus="庚"), mode=mode, worth=True)
    strong, idle = found["worth"]
    assert (strong["name"], strong["pairs"]) == ("庚1", 40) and strong["difference"] > 0
    assert (found["games"], found["played"]) == (40, 3 * 40)
    assert (idle["name"], idle["difference"], idle["significant"]) == ("庚2", 0, False)
    # Without its skill it is its rivals' equal, and plays as a general written without it would.
    plain = SMALL + general("庚", hp=1)
    alone = studied(plain, games=40, match=Match(RANDOM.bots, focus="庚"), mode=mode)
    rate = alone["generals"]["庚"][strong["rating"]]
    assert strong["old"] == (rate["wins"] + rate["draws"] / 2) / 40
    assert "〖庚1〗值 +" in summary.summary(found, len) and "技能值多少" in page.render(found, "")


def test_a_lord_without_its_lord_skill_still_leads():
    found = studied(SMALL, games=8, match=Match(RANDOM.bots, focus="甲"), worth=True)
    assert {one["rating"]: one["pairs"] for one in found["worth"]} == {
        "as_general": 4,
        "as_lord": 4,
    }
    assert sum(one["games"] for one in found["opponents"]) == 2 * 8
    assert sum(one["games"] for one in found["partners"]) == 8


def neighbours(tmp_path, text, step, mode="单挑"):
    """The lines that each variant of 庚 changes."""
    path, setup = tmp_path / "a.sg", Setup((*WITHOUT, "standard"), mode)
    path.write_text(SMALL + text, encoding="utf-8")
    project = setup.open([path])
    workshop = Workshop(project, project.compile().program, [path], setup, "庚")
    # What was compiled is what is edited, even if the designer has gone on typing.
    path.write_text("武将", encoding="utf-8")
    variants = workshop.neighbours(workshop.original, step)
    return {line["new"].strip() for one in variants for line in workshop.lines(one)}


def test_the_edits_to_weaken_a_general(tmp_path):
    text = general(
        "庚", "每轮限一次，当你受到伤害后，回复1点体力 # 原稿是2点\n裁定：一次摸三张", hp="3/4"
    )
    assert neighbours(tmp_path, text + "  护甲：1\n", -1) == {
        "体力：2/3",
        "护甲：0",
        "每轮限一次，当你受到伤害后，回复2点体力 # 原稿是2点",
        "每局游戏限一次，当你受到伤害后，回复1点体力 # 原稿是2点",
    }


def test_the_edits_to_strengthen_one_read_its_description(tmp_path):
    assert neighbours(tmp_path, general("庚", "描述：当你每回合第三次使用牌时，摸两张牌。"), 1) == {
        "体力：5",
        "描述：当你每回合第二次使用牌时，摸两张牌。",
        "描述：当你每回合第四次使用牌时，摸两张牌。",
        "描述：当你每回合第三次使用牌时，摸一张牌。",
        "描述：当你每回合第三次使用牌时，摸三张牌。",
    }


def test_a_limit_is_offered_only_where_it_could_bind_and_nothing_that_fails_to_compile(tmp_path):
    text = general("庚", "结束阶段，回复体力至上限", "地图技\n当你移动后，回到城池", hp=1)
    assert neighbours(tmp_path, text, -1, mode=None) == {
        "每场遭遇战限一次，结束阶段，回复体力至上限",
        "每个战略回合限一次，当你移动后，回到城池",
        "每局游戏限一次，当你移动后，回到城池",
    }


def suggested(run, text, *more, mode="单挑"):
    call = ("sim", "a.sg", *options(mode), "--focus", "庚", *QUICK, *more, "--json")
    status, found, _ = run(*call, a=SMALL + text)
    assert Path("a.sg").read_text(encoding="utf-8") == SMALL + text
    return status, found


@pytest.mark.parametrize("mode", ["单挑", "身份局"])
def test_an_overpowered_general_is_brought_into_range_on_fresh_seeds(run, mode):
    text = general("庚", FATAL, hp=2)
    status, found = suggested(run, text, mode=mode)
    search = found["suggestions"]
    assert (status, search["verdict"], search["complete"]) == (0, "outside", True)
    # With one 体力, it is just like the others.
    [edit] = [one for one in search["edits"] if one["changes"] == ["体力 2 改为 1"]]
    line = (SMALL + text).splitlines().index("  体力：2") + 1
    assert edit["lines"] == [{"file": "a.sg", "line": line, "old": "  体力：2", "new": "  体力：1"}]
    rate = edit["ratings"]["overall"]
    assert edit["verdict"] == "inside"
    assert rate["par"] - 0.25 <= rate["low"] < rate["par"] < rate["high"] <= rate["par"] + 0.25
    assert found["games"] <= min(one["seed"] for one in search["screened"])
    assert edit["seed"] >= max(one["seed"] + one["games"] for one in search["screened"])
    assert f"a.sg:{line}\n   - 体力：2\n   + 体力：1\n" in summary.summary(found, len)
    assert "<code>体力：1</code>" in page.render(found, "")
    # The designer who makes the edit sees those very games.
    again = (
        "--focus",
        "庚",
        "--paired",
        "--brief",
        "--seed",
        edit["seed"],
        "--games",
        rate["games"],
    )
    mended = SMALL + general("庚", FATAL, hp=1)
    own = run("sim", "a.sg", *options(mode), *again, "--json", a=mended)[1]["generals"]["庚"]
    assert own["wins"] == rate["wins"]


def test_it_says_so_if_no_edit_is_enough_and_else_goes_on_from_the_nearest(run):
    # Either skill wins alone, unless its condition is made false.
    skill = "每局游戏限一次，游戏开始时，若你的体力上限为1，所有其他角色死亡"
    text = general("庚", skill, skill.replace("体力上限", "体力值"), hp=1)
    found = suggested(run, text, "--steps", 1, "--games", 24, "--tolerance", 5)[1]
    assert {one["verdict"] for one in found["suggestions"]["edits"]} == {"outside"}
    assert "没有一种足以" in summary.summary(found, len)
    found["suggestions"]["tolerance"] = 0.4
    assert "误差还大" in summary.summary(found, len)
    best = suggested(run, text)[1]["suggestions"]["edits"][0]
    assert best["verdict"] == "inside" and len(best["changes"]) == 2
    assert all("为2" in line["new"] for line in best["lines"])


def test_a_general_who_always_wins_is_measured_briefly_and_cut_by_several_points_at_once(run):
    # It starts with four cards, so it wins at once. With 4 for the 7 it is just like the others.
    winning = "游戏开始时，若你的手牌数小于7，所有其他角色死亡"
    found = suggested(run, general("庚", winning, hp=1), "--steps", 1)[1]
    best = found["suggestions"]["edits"][0]
    assert best["verdict"] == "inside" and len(best["changes"]) == 1
    assert "小于4" in best["lines"][0]["new"]
    # A fair coin does not fall one way 40 times, which is when it is first looked at.
    narrow = ("--steps", 1, "--tolerance", 8, "--games", 60)
    assert suggested(run, general("庚", winning, hp=1), *narrow)[1]["games"] == 40


def test_it_says_when_the_steps_or_the_games_were_too_few(run):
    text = general("庚", "游戏开始时，所有其他角色死亡", hp=9)
    found = suggested(run, text, "--steps", 1)[1]
    assert found["suggestions"]["out_of_steps"] and "加大 --steps" in summary.summary(found, len)
    said = summary.summary(suggested(run, general("庚", hp=1), "--games", 4)[1], len)
    assert "局数太少" in said and "大概" not in said and "带 *" not in said


def test_only_the_confirmed_edits_are_said_to_work(run):
    found = suggested(run, general("庚", FATAL, hp=2))[1]
    best = found["suggestions"]["edits"][0]
    found["suggestions"]["edits"] = [best, best | {"verdict": "likely"}]
    assert "第 1 种能把庚带进" in (said := summary.summary(found, len)) and "还没有确认" in said


def test_a_fair_general_and_one_on_paper_get_no_edits(run):
    for text, said in (
        (general("庚", hp=1), "不用改"),
        (general("庚", "描述：胡言乱语"), "评不了"),
    ):
        found = suggested(run, text)[1]
        assert not found["suggestions"]["screened"] and said in summary.summary(found, len)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_during_the_search_keeps_what_was_found(run, monkeypatch):
    play = Stages.play

    def interrupting(stages, label, *rest):
        for done, played in enumerate(play(stages, label, *rest), 1):
            yield played
            if "复核" in label and done == 4:
                os.kill(os.getpid(), signal.SIGINT)

    monkeypatch.setattr(Stages, "play", interrupting)
    status, found = suggested(run, general("庚", FATAL, hp=2))
    search = found["suggestions"]
    assert (status, search["complete"]) == (130, False) and search["screened"]
    assert {one["games"] for one in search["edits"]} == {4}
    assert "inside" not in [one["verdict"] for one in search["edits"]]
    assert "还没有试完" in Path("out/sim/index.html").read_text(encoding="utf-8")
