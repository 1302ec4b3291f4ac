"""`sgc sim`: its games, its statistics and its report."""

import json
import os
import re
import signal
import subprocess
import sys
from collections import Counter
from contextlib import suppress

import pytest

from sgc.compiler.apps.balance import page, running, stats, summary, words
from sgc.compiler.backends.python.loader import load
from sgc.compiler.backends.python.package import emit_package
from sgc.runtime import Act, ContentError
from sgc.runtime.bots import BOTS
from sgc.runtime.simulation import Match, play_match
from sgc.runtime.simulation.lineup import draw_lineup
from tests.helpers.simulated import LORD, OPTIONS, RANDOM, SMALL, program, studied
from tests.helpers.support import ROOT, bundled_content, compiled, general

ECHO = general("庚", "当你摸牌后，摸一张牌", hp=1)


def script(folder, body, *arguments, **options):
    """Starts the command as Windows would: its workers share nothing with it."""
    (folder / "a.sg").write_text(SMALL, encoding="utf-8")
    head = "import multiprocessing\nmultiprocessing.set_start_method('spawn')\n"
    code = f"{head}{body}\nfrom sgc.compiler.apps.cli import main\nmain()"
    command = [sys.executable, "-c", code, "sim", "a.sg", *OPTIONS, "--json", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, cwd=folder, **pipes, **options)


def interrupted(folder, body):
    """An endless run, which `body` interrupts."""
    with script(folder, body, "--games", str(10**9), "--jobs", "2", process_group=0) as child:
        try:
            # This returns only when the workers, which share the pipes, have gone too.
            out, err = child.communicate(timeout=100)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)
    return child.returncode, out, err


def totals(found):
    return [found[key] for key in ("wins", "draws", "turns", "generals", "fired", "length")]


def test_spawned_workers_give_what_one_job_does(run, tmp_path):
    out, _ = script(tmp_path, "", "--games", "30", "--jobs", "3").communicate(timeout=100)
    status, alone, _ = run("sim", "a.sg", *OPTIONS, "--games", 30, "--jobs", 1, "--json")
    assert (status, sum(alone["wins"]) + alone["draws"]) == (0, 30)
    assert json.loads(out) | {"seconds": 0} == alone | {"seconds": 0}


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one group")
def test_ctrl_c_gives_the_games_so_far(tmp_path):
    # A terminal sends it to the whole group. Here that happens once some games are in.
    body = (
        "import os, signal\nfrom sgc.compiler.apps.balance.tally import Tally\nadd = Tally.add\n"
        "Tally.add = lambda t, n, r: (add(t, n, r), n == 9 and os.killpg(0, signal.SIGINT))"
    )
    status, out, _ = interrupted(tmp_path, body)
    found = json.loads(out)
    assert (status, found["interrupted"]) == (130, True)
    assert totals(found) == totals(studied(SMALL, games=found["games"])) and found["games"] >= 10
    assert "已中断" in (tmp_path / "out/sim/index.html").read_text(encoding="utf-8")


def test_the_first_bot_plays_south_on_even_seeds():
    content = load(program(SMALL))
    for seed in range(4):
        winner = play_match(content, RANDOM, seed).winner
        assert studied(SMALL, games=1, seed=seed)["wins"][(winner + seed) % 2] == 1


def test_the_first_mover_is_the_one_in_the_log():
    content = load(program(SMALL))
    results = [play_match(content, RANDOM, seed, log=True) for seed in range(8)]
    opened = [next(line for line in one.log if "战略回合" in line) for one in results]
    assert [one.first for one in results] == ["北" in line for line in opened]
    wins = sum(one.winner == one.first for one in results)
    assert studied(SMALL, games=8)["first_move"]["wins"] == wins


def test_a_failing_game_is_reported_and_the_rest_go_on(run):
    status, found, err = run(
        "sim", "a b.sg", *OPTIONS, "--games", 8, "--jobs", 1, "--json", **{"a b": SMALL + ECHO}
    )
    assert status == 1 and 0 < found["errors"] < 8
    assert "失真" in summary.summary(found, len)
    assert found["errors"] + sum(found["wins"]) + found["draws"] == 8
    seed, line = found["failures"][0]["seeds"][0], (SMALL + ECHO).count("\n")
    assert f"〖庚1〗（a b.sg:{line}）" in err
    hint = f"sgc replay 'a b.sg' --seed {seed} --bots random,random {' '.join(OPTIONS[:4])}\n"
    assert hint in err.replace('"', "'")
    with pytest.raises(ContentError) as caught:
        play_match(load(program(SMALL + ECHO)), RANDOM, seed, log=True)
    assert "庚" in caught.value.log[-1]


def test_a_skill_that_keeps_the_turn_for_ever_is_found_unless_it_has_its_limit():
    source = (ROOT / "cards/campaign/shu.sg").read_text(encoding="utf-8")
    envoy = "武将 " + next(one for one in source.split("\n武将 ") if "技能 说敌" in one)
    recall = (ROOT / "cards/campaign/events.sg").read_text(encoding="utf-8").split("\n\n")[1]
    limited = f"{SMALL}{envoy}\n{recall}\n"
    stripped = limited.replace("，对方的两个战略回合之间限一次", "")
    match = Match(RANDOM.bots, focus=envoy.split()[1])
    sound = studied(limited, games=25, match=match)
    assert sound["fired"]["说敌"] and "说敌" not in str(sound["stalls"])

    found = studied(stripped, games=25, match=match)
    [stall] = [one for one in found["stalls"] if one["kind"] == "held"]
    line = stripped[: stripped.index("若你与敌方主公接触")].count("\n") + 1
    assert stall["culprits"][f"〖说敌〗（mine.sg:{line}）"] == stall["games"]
    assert "regained" in [one["kind"] for one in found["stalls"]]
    assert "held" in [one["cause"] for one in found["draw_causes"]]
    log = play_match(load(program(stripped)), match, stall["seeds"][0], log=True).log
    assert len(set([line for line in log if line.startswith("====")][-12:])) == 1
    assert any(one.startswith("※ 僵持") and "〖说敌〗" in one for one in log)


def test_a_turn_kept_by_the_luck_of_the_draw_is_blamed_on_no_skill():
    lucky = "随机事件 天助\n  效果：\n    结束遭遇战\n    获得战略回合\n"
    keen = general("庚", "当你主动触发遭遇战后，摸99张牌", hp=1)
    found = studied(SMALL + lucky + keen, games=25, match=Match(RANDOM.bots, focus="庚"))
    assert found["fired"]["天助"] and "regained" not in [one["kind"] for one in found["stalls"]]


def test_a_lasting_effect_counts_once_however_often_it_applies():
    hunger = "随机事件 歉收\n  效果：本场遭遇战，你于摸牌阶段少摸一张牌\n"
    herald = general("庚", "当你进入遭遇战后，视为触发随机事件【歉收】", hp=4)
    content = load(program(SMALL + hunger + herald))
    games = [play_match(content, Match(RANDOM.bots, focus="庚"), n, log=True) for n in range(10)]
    told = sum("触发随机事件【歉收】" in line for game in games for line in game.log)
    assert sum(game.fired.get("歉收", 0) for game in games) == told > 0


class Idler:
    """Walks for as long as it may, and never fights."""

    def __init__(self, seed):
        pass

    def choose(self, decision):
        return next(
            one for one in decision.options if one.act in (Act.MOVE, Act.PASS, Act.END_TURN)
        )


def test_games_that_get_nowhere_are_told_apart(monkeypatch):
    monkeypatch.setitem(BOTS, "idler", Idler)
    monkeypatch.setattr("sgc.runtime.simulation.stalls._MOST_CHOICES_PER_TURN", 200)
    idle = Match(("idler", "idler"))
    assert studied(SMALL, games=1, match=idle)["draw_causes"][0]["cause"] == "standoff"
    free = studied(SMALL.replace("行动点：2", "行动点：300"), games=1, match=idle)
    assert "回合无法结束" in free["failures"][0]["message"]
    assert "回合无法结束" in page.render(free, "") and "出错 1 局" in summary.summary(free, len)
    short = studied(SMALL.replace("轮数上限：30", "轮数上限：1"), games=3)
    assert "deadlock" in [one["kind"] for one in short["stalls"]]


def test_an_event_that_kills_both_lords_decides_a_draw():
    text = SMALL.replace("摸牌数：2", "摸牌数：30") + "随机事件 天崩\n  效果：所有角色死亡\n"
    found = studied(text, games=12)
    [decided], [drawn] = found["decided_by_event"], found["draw_causes"]
    assert (decided["name"], drawn["cause"]) == ("天崩", "both_lords")
    assert (
        0 < found["draws"] <= decided["games"] <= found["fired"]["天崩"] and decided["games"] < 12
    )


def test_skills_of_one_name_are_counted_apart():
    busy, idle = general("庚", "准备阶段，摸一张牌"), general("辛", "当你拼点后，摸一张牌")
    found = studied(SMALL + busy + idle.replace("辛1", "庚1"), games=30)
    counts = {one["general"]: one["count"] for one in found["skills"] if one["name"] == "庚1"}
    assert counts["庚"] > 0 == counts["辛"]
    assert "辛〖庚1〗" in words.silent(found)[0] and "庚〖" not in words.silent(found)[0]


@pytest.mark.parametrize("draft", [False, True])
def test_the_general_in_focus_is_in_every_game(draft):
    found = studied(SMALL, games=8, match=Match(RANDOM.bots, draft, "甲"))["generals"]["甲"]
    assert (found["games"], found["as_lord"]["games"], found["as_general"]["games"]) == (8, 4, 4)


def test_only_a_draft_lets_the_bots_pick():
    for draft, word in ((False, "分到"), (True, "选择")):
        log = play_match(load(program(SMALL)), Match(RANDOM.bots, draft), 0, log=True).log
        assert all(word in line for line in log[:4])


def test_lots_are_fair_and_a_new_general_leaves_the_other_games_alone():
    before, after = bundled_content(), load(compiled(general("新人")).program)
    lords, seats = Counter(), Counter()
    for seed in range(400):
        old, new = (draw_lineup(one, seed, False, None) for one in (before, after))
        assert (old == new or "新人" in new.seats.values()) and len(set(new.seats.values())) == 8
        for (_, place), name in new.seats.items():
            (seats if place else lords)[name] += 1
    assert len(seats) == len(after.generals)
    for counts in (list(lords.values()), [n for name, n in seats.items() if name not in lords]):
        mean = sum(counts) / len(counts)
        assert all(abs(count - mean) < 4 * mean**0.5 for count in counts)


def test_a_much_stronger_general_is_found():
    strong = SMALL.replace(general("甲", LORD, hp=1), general("甲", LORD, hp=12))
    found = studied(strong, SMALL, games=70)
    both = found["comparison"]
    assert both["significant"] and both["edited"] == ["甲"]
    assert both["generals"]["甲"]["significant"] and both["generals"]["甲"]["low"] > 0
    assert "甲当主公偏强" in summary.summary(found, len)
    assert not any(one["as_lord"]["significant"] for one in both["old"]["generals"].values())


def test_the_same_content_in_other_words_is_no_different(run):
    files = {"a": SMALL, "b": "# 旧版\n" + SMALL}
    call = ("sim", "a.sg", "--against", "b.sg", *OPTIONS, "--games", 10, "--jobs", 1, "--json")
    both = run(*call, **files)[1]["comparison"]
    assert (both["significant"], both["edited"], both["other_winner"]) == (False, [], 0)
    assert all(
        one["low"] < one["difference"] == 0 < one["high"] for one in both["generals"].values()
    )


def test_the_statistics_match_known_values():
    assert stats.wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert stats.sign_test(9, 1) == pytest.approx(22 / 1024)
    assert stats.sign_test(0, 0) == 1 and 0.04 < stats.sign_test(501_000, 499_000) < 0.05
    forty = dict.fromkeys(range(38), 0.5) | {"lucky": 0.01, "real": 0.0001}
    assert stats.beyond_noise(forty) == {"real"}
    assert stats.beyond_noise({"asked": 0.01}, forty) == {"real", "asked"}


def test_play_stays_only_a_little_ahead_of_the_tally(monkeypatch):
    batches, submit = [], running.ProcessPoolExecutor.submit
    monkeypatch.setattr(
        running.ProcessPoolExecutor, "submit", lambda *call: batches.append(1) or submit(*call)
    )
    entry = running.Entry(emit_package(program(SMALL)), RANDOM)
    games = running.play_all([entry], range(10**5), 2, bool)
    assert next(games)[0] == 0 and len(batches) < 50
    games.close()


def test_the_report_shows_names_as_text_and_asks_for_nothing(browser):
    found = studied(SMALL, SMALL, games=6, match=Match(RANDOM.bots, focus="甲"))
    name = "<img src=x onerror=alert(1)>"
    tab, asked = browser.new_page(viewport={"width": 420, "height": 800}), []
    tab.on("request", lambda request: asked.append(request))
    html = page.render(json.loads(json.dumps(found, ensure_ascii=False).replace("甲", name)), "")
    tab.set_content(html)
    assert name in tab.inner_text("body") and "不是真人的" in tab.inner_text("body")
    assert not asked and not tab.query_selector("img") and not re.search("https?:", html)
    assert tab.locator("svg circle").count() > 6
    verdicts = [one.bounding_box() for one in tab.locator(".verdict").all()]
    assert len(verdicts) > 6 and max(box["x"] + box["width"] for box in verdicts) <= 420
    assert tab.evaluate("document.documentElement.scrollWidth") <= 420


def test_the_report_replaces_only_its_own(run, tmp_path):
    call = ("sim", "a.sg", *OPTIONS, "--games", 2, "--jobs", 1, "-o", "there")
    assert run(*call, a=SMALL)[0] == 0
    status, out, _ = run(*call)
    assert status == 0 and "不是真人的" in out and out.encode("cp936")
    report = tmp_path / "there/sim/index.html"
    report.write_text("mine", encoding="utf-8")
    assert run(*call)[:2] == (2, "") and report.read_text(encoding="utf-8") == "mine"


def test_the_report_uses_a_packs_faction_colours(run, tmp_path):
    source = f"卡包 彩\n  势力颜色：群 #123456\n{SMALL}"
    assert run("sim", "a.sg", *OPTIONS, "--games", 2, "--jobs", 1, a=source)[0] == 0
    assert "color: #123456" in (tmp_path / "out/sim/index.html").read_text(encoding="utf-8")


def test_a_misspelt_focus_is_a_wrong_call_with_a_guess(run):
    status, _, err = run("sim", "--focus", "张非")
    assert status == 2 and "张飞" in err


def test_a_skill_and_a_card_of_one_name_are_counted_apart():
    namesake = general("庚", "当你拼点后，摸一张牌", "准备阶段，摸一张牌", LORD, hp=1)
    namesake = namesake.replace("庚1", "杀").replace("庚2", "乐不思蜀")
    unusable = "锦囊 乐不思蜀\n  条件：你的体力值大于9\n  效果：摸一张牌\n"
    found = studied(SMALL + unusable + namesake, games=12, match=Match(RANDOM.bots, focus="庚"))
    skills, cards = ({one["name"]: one["count"] for one in found[k]} for k in ("skills", "cards"))
    assert skills["杀"] == 0 < cards["杀"] and cards["乐不思蜀"] == 0 < skills["乐不思蜀"]


def test_the_skills_of_the_general_in_focus_come_first():
    found = studied(SMALL, games=2, match=Match(RANDOM.bots, focus="丙"))
    assert [one["name"] for one in found["skills"]] == ["丙1", "甲1", "乙1"]
    assert "丙的技能：〖丙1〗每局" in summary.summary(found, len)


def test_a_comparison_names_its_versions(run, tmp_path):
    call = ("sim", "b.sg", "--against", "a.sg", *OPTIONS, "--games", 2, "--jobs", 1)
    assert "新版是“b.sg”，旧版是“a.sg”" in run(*call, a=SMALL, b=SMALL)[1]
    assert "新版是“b.sg”，旧版是“a.sg”" in (tmp_path / "out/sim/index.html").read_text("utf-8")


def test_a_replay_marks_the_stall(run):
    call = ("a.sg", *OPTIONS, "--seed", 0)
    short = SMALL.replace("轮数上限：30", "轮数上限：1")
    assert run("sim", *call, "--games", 1, "--json", a=short)[1]["stalls"][0]["kind"] == "deadlock"
    *log, last = run("replay", *call)[1].splitlines()
    assert sum(line.startswith("※ 僵持：这场遭遇战") for line in log) == 1 and "1 行" in last


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one group")
def test_ctrl_c_while_workers_start_ends_quietly(tmp_path):
    # The first worker sends it as soon as its interpreter is up, before it has read anything.
    body = (
        "import multiprocessing.spawn as spawn\nusual = spawn.get_command_line\n"
        "def command(**given):\n"
        "    words = usual(**given)\n"
        "    at = words.index('-c') + 1\n"
        "    words[at] = 'import os; os.killpg(0, 2); ' + words[at]\n"
        "    spawn.get_command_line = usual\n"
        "    return words\n"
        "spawn.get_command_line = command"
    )
    status, out, err = interrupted(tmp_path, body)
    assert (status, json.loads(out)["interrupted"], err) == (130, True, b"")
