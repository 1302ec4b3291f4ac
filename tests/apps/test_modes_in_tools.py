"""Each command follows --mode."""

import io
import json
import re
from collections import Counter
from math import comb

import pytest

from sgc.compiler.apps.balance.findings import findings
from sgc.compiler.apps.balance.stats import against_par
from sgc.compiler.apps.balance.tally import Tally
from sgc.compiler.apps.setup import Setup
from sgc.compiler.apps.workbench.bench import Bench
from sgc.compiler.backends.print import faces
from sgc.compiler.backends.print.selection import Selection, select
from sgc.runtime.game import Result, SeatResult
from sgc.runtime.simulation import DEFAULT_BOTS, Match
from tests.helpers.support import FONT, general, scenario, table

MINE = general("游侠", "结束阶段，摸一张牌") + general("斥候", "结束阶段，令一名友军摸一张牌")
ROLES = ("--mode", "身份局")


def test_check_notes_who_cannot_play_and_focus_refuses_him(run):
    status, found, _ = run("check", "mine.sg", *ROLES, "--json", mine=MINE)
    assert status == 0 and [(one["code"], one["line"]) for one in found] == [("left-out", 12)]
    status, _, err = run("sim", "mine.sg", *ROLES, "--focus", "斥候")
    assert status == 2 and "斥候不能参加身份局：身份不公开，“友军”" in err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("build", "--mode", "国战"), "身份局、单挑、2v2"),
        (("build", *ROLES, "--players", 9), "4、5、6、7、8"),
        (("sim", "--players", 5), "--mode"),
        (("sim", *ROLES, "--without", "standard"), "只有 0 名，不够 5 个人"),
        (("play", *ROLES, "--role", "地主"), "主公、忠臣、反贼、内奸"),
    ],
)
def test_a_wrong_table_is_a_wrong_call(run, arguments, said):
    status, _, err = run(*arguments)
    assert status == 2 and said in err


def test_a_build_describes_its_mode_and_no_map(run, tmp_path):
    assert run("build", *ROLES, "--players", 8)[0] == 0
    manifest = json.loads((tmp_path / "out" / "manifest.json").read_bytes())
    assert Counter(manifest["mode"]["seats"]) == {"主公": 1, "忠臣": 2, "反贼": 4, "内奸": 1}
    page = (tmp_path / "out" / "reference" / "index.html").read_text(encoding="utf-8")
    words = re.sub("<(style|script).*?</\\1>|<[^>]*>", "", page, flags=re.DOTALL)
    assert "与主公同胜负" in words and "8 人：主公、两名忠臣、四名反贼、内奸" in words
    assert not re.search("地图|宫殿|遭遇战|战略回合", words)


def test_print_gives_role_cards_and_no_map(run, tmp_path):
    cards = select(table("身份局", 8)[0], Selection())
    roles = Counter(card.name for card in cards if card.kind == faces.ROLE)
    assert roles == {"主公": 1, "忠臣": 2, "反贼": 4, "内奸": 1}
    assert Counter(card.kind for card in cards) == {"武将": 25, "游戏牌": 160, "身份": 8, "体力": 8}
    assert run("print", *ROLES, "--card", "主公、反贼", "--font", FONT)[0] == 0
    printed = sorted(path.name for path in (tmp_path / "out" / "print").iterdir())
    assert printed == ["cards.pdf", "reference.pdf"]


def test_the_workbench_outlasts_a_mistake_in_the_mode_being_played(tmp_path):
    test = scenario("模式：比剑", "剑客 甲：游侠", "剑客 乙：游侠", "应有：甲未受伤")
    mode = "模式 比剑\n  座次：两名剑客\n  卡包：base\n  身份 剑客\n    各自为战\n"
    bench = Bench([tmp_path], Setup(mode="比剑"), None, were_typed=True)
    for victory, results in (("", []), ("    胜利条件：没有其他角色\n", [("试", None)])):
        (tmp_path / "mine.sg").write_text(MINE + test + mode + victory, encoding="utf-8")
        list(bench.update())
        [sheet] = bench.sheets
        assert sheet.results == results and sheet.cards[0].name == "游侠"


def test_sim_reports_by_role_and_replay_shows_its_games(run, tmp_path):
    arguments = ("mine.sg", *ROLES, "--focus", "游侠")
    status, found, _ = run("sim", *arguments, "--games", 5, "--jobs", 1, "--json", mine=MINE)
    assert status == 0 and found["errors"] == 0
    roles = found["roles"]
    assert list(roles) == ["主公", "忠臣", "反贼", "内奸"] and roles["主公"] == roles["忠臣"]
    assert sum(roles[name]["wins"] for name in ("主公", "反贼", "内奸")) + found["draws"] == 5
    assert found["generals"]["游侠"]["games"] == 5
    assert found["generals"]["游侠"]["roles"]["主公"]["games"] == 1
    assert "武将和身份" in (tmp_path / "out" / "sim" / "index.html").read_text(encoding="utf-8")
    status, out, _ = run("sim", *arguments, "--games", 1, "--jobs", 1, "--against", "mine.sg")
    [won] = re.findall(r"(主公|反贼|内奸) 100.0%", out)
    assert status == 0 and not re.search("战略|遭遇战|五成到", out)
    status, out, _ = run("replay", *arguments, "--seed", 0)
    assert status == 0 and "一号位分到游侠" in out and out.split()[-1].startswith(won)


def test_a_general_is_judged_against_its_roles_and_not_against_a_half():
    tally = Tally(table("单挑")[0], Match(DEFAULT_BOTS))
    # Whoever goes first wins 80%, and so does 关羽, who always does. 张飞 wins 50% going second.
    games = {("关羽", "马超"): (80, 20), ("赵云", "张飞"): (50, 50), ("许褚", "马超"): (190, 10)}
    for names, wins in games.items():
        for winner in [0] * wins[0] + [1] * wins[1]:
            seats = tuple(
                SeatResult(role, name, side, side == winner)
                for side, (role, name) in enumerate(zip(("先手", "后手"), names, strict=True))
            )
            tally.add(0, Result(winner, 0, 1, tuple((n,) for n in names), {}, (), seats=seats))
    found = findings(tally, str)["generals"]
    judged = {
        name: (found[name]["overall"]["par"], found[name]["overall"]["significant"])
        for name in ("关羽", "张飞")
    }
    assert judged == {"关羽": (0.8, False), "张飞": (0.2, True)}


def test_the_chance_of_a_record_against_par_is_the_binomial_tail():
    tail = sum(comb(30, k) * 0.2**k * 0.8 ** (30 - k) for k in range(12, 31))
    assert against_par(12, 30, 0.2) == pytest.approx(2 * tail) == against_par(18, 30, 0.8)


def test_a_game_in_the_terminal_keeps_its_secrets_and_goes_on_from_its_save(
    run, tmp_path, monkeypatch
):
    def play(keys, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO(keys))
        status, out, _ = run("play", *arguments, mine=MINE)
        assert status == 0
        return out, json.loads((tmp_path / "g.json").read_bytes())

    options = ("--role", "内奸", "--general", "游侠", "--seed", 3, "--save", "g")
    out, before = play("?内奸\n0\n1\nu\nm\n", "mine.sg", *ROLES, *options)
    assert re.search("你 .号位 内奸 游侠", out) and "成为最后一名存活的角色，你获胜" in out
    assert "你看不到的身份：忠臣 1 名、反贼 2 名" in out and "已悔棋" in out
    assert not re.search("号位 (忠臣|反贼)", out) and not before["over"]
    told = run("replay", "g.json")[1]
    assert told.count("的身份：未知") == 3 and "的身份：内奸" in told
    out, after = play("0\n1\n" * 400, "g.json")
    assert after["over"] and after["log"][: len(before["log"])] == before["log"]
    assert ("你赢了" in out) == (after["log"][-1] == "内奸获胜") and "重现" not in out
    assert "未知" not in run("replay", "g.json")[1]


@pytest.mark.parametrize("how", ["--solo", "--hotseat"])
def test_people_pick_their_generals_and_play_every_seat(run, monkeypatch, how):
    monkeypatch.setattr("sys.stdin", io.StringIO("\n1\n" * 40))
    status, out, _ = run("play", "--mode", "2v2", how, "--seed", 1)
    assert status == 0 and out.count("挑选你的武将") == 4 and "二号位> 1" in out
    assert ("请把电脑交给三号位" in out) == (how == "--hotseat") and "的出牌阶段" in out
