"""Terrains, tokens and map rules in `sgc play`, `sgc sim` and the workbench."""

import re
from pathlib import Path

import pytest
from click import unstyle

from sgc.compiler.apps.setup import Setup
from sgc.compiler.apps.terminal.screen import Screen
from sgc.compiler.apps.workbench.bench import Bench
from sgc.compiler.backends.print.preview import Previewer
from tests.helpers.frontier import FRONTIER, LONG, RULES, TERRAINS
from tests.helpers.printed import ALONE
from tests.helpers.support import FONT, general

GAME = (
    FRONTIER
    + general("敌王", "主公技，你的手牌上限+1")
    + general("甲", "结束阶段，摸一张牌")
    + general("乙", "结束阶段，摸一张牌")
    + "规则\n  待命武将数：1\n  补充武将数：0\n  随机事件数：0\n"
)
# The bundled cards and rules, which this game needs, come with generals that it ignores.
PACKS = ALONE[-2:]
END = "结束战略回合"
# One in which the south goes first.
SEED = 0


@pytest.fixture
def play(run, monkeypatch):
    """工匠's side makes each move, given by words of its option or as keys to type.

    None has the other side take over the script. Gives what was shown at each prompt, by side.
    """

    def play(*moves, how="--solo"):
        todo, shown, screens, said = list(moves), [], [], Screen.say
        picks, hero = iter(("工匠", "敌王", "甲", "乙")), []

        def read(screen, prompt):
            text = "\n".join(shown)
            shown.clear()
            if "回车" in prompt:
                screens.append(("", prompt))
                return ""
            hero.append(prompt)
            screens.append(("我" if prompt == hero[0] else "敌", text))
            if ">> 挑选" in unstyle(text):
                return next(picks)
            if not todo:
                return "q"
            if (move := todo.pop(0))[0] in "?m":
                return move
            asked = next(one for _, one in reversed(screens) if ">> " in one).rpartition(">> ")[2]
            return re.search(rf"(\d+)\. (?:(?!\d\. ).)*{move}", asked)[1]

        monkeypatch.setattr(Screen, "say", lambda s, *x: (shown.extend(x), said(s, *x)))
        monkeypatch.setattr(Screen, "read", read)
        status, out, _ = run("play", "mine.sg", *PACKS, how, "--seed", SEED, mine=GAME)
        assert status == 0 and hero[0] == "南方> "
        return screens, out

    return play


def box(screen, cell):
    """The lines of one cell of the map."""
    rows = re.split(r"\n?\+[-+]+\n", screen)
    row = next(one for one in rows if f"|{cell} " in one).splitlines()
    column = [one[:2] for one in row[0].split("|")].index(cell)
    return [text for line in row if (text := line.split("|")[column].strip())]


def test_the_board_shows_tokens_changes_and_closed_cells(play):
    screens, _ = play("工匠1", "工匠4", "规则“放火”", "工匠6", "?b2", "?雪原", "m")
    *_, board, cell, snow, legend = (text for _, text in screens)
    assert box(board, "b1") == ["b1 南王帐3", "南主:工匠", "南“粮”x2"]
    assert box(board, "b2") == ["b2 火海*"] and box(board, "c2") == ["c2 海洋", "不能通行"]
    assert box(board, "a2") == ["a2 迹7"] and "南方（你）  下个战略回合多 1 个行动点" in board
    assert "b1 -> c1 雪原，消耗 2 个行动点" in board and board.count("消耗") == 1
    assert "原来是陆地" in cell and "裁定：被推进去不算。" in snow
    assert f"地形“{LONG}”（迹）" in legend and "规则“踏雪”：若连续" in legend
    assert "荒漠" not in legend


def test_a_face_down_token_and_a_scouted_general_are_one_sides_secret(play):
    screens, _ = play("工匠2", "b2", "工匠5", END, "?b2", "m", how="--hotseat")
    mine = [text for side, text in screens if side == "我"][-1]
    assert box(mine, "b2") == ["b2 陆地", "南暗“陷阱”"] and "待命：乙（已探明）" in mine
    theirs = [text for side, text in screens if side == "敌"]
    assert box(theirs[-1], "b2") == ["b2 陆地", "南暗标记"] and "南暗标记" in theirs[-2]
    assert not any(word in text for text in theirs for word in ("陷阱", "已探明"))


def test_stepping_about_near_a_face_down_token_passes_the_keyboard_as_a_blind(play):
    def blinds(*first):
        screens, _ = play(*first, END, "-> c3", how="--hotseat")
        return sum("交还" in text for _, text in screens)

    assert (blinds("工匠1"), blinds("工匠2", "a1")) == (0, 1)


def test_a_victory_is_counted_up_and_named(play):
    screens, out = play("-> c1", END, END, END)
    counts = re.findall(r"规则“踏雪”的条件成立，已保持 (\d)/2", "".join(t for _, t in screens))
    assert counts == ["0", "1", "1"] and "对局结束：南方凭规则“踏雪”获胜。" in out


def test_a_terrain_is_painted_in_its_own_colour(play, monkeypatch):
    made = Screen.__init__
    monkeypatch.setattr(Screen, "__init__", lambda s: made(s) or setattr(s, "has_colour", True))
    monkeypatch.setenv("COLORTERM", "truecolor")
    board = play()[0][-1][1]
    assert "\x1b[30m\x1b[48;2;244;248;255mc1 雪原" in board and "\x1b[42mb2 陆地" in board


def test_sim_says_how_games_were_won(run):
    rules = (
        "地图规则 速胜\n  若己方占领一个宫殿，你获胜\n地图规则 无望\n  若己方占领九个陆地，你获胜\n"
    )
    arguments = ("sim", "mine.sg", "--games", 3, "--jobs", 1)
    found = run(*arguments, "--json", mine=rules)[1]["victories"]
    assert [(one["by"], one["games"]) for one in found] == [("速胜", 3), (None, 0), ("无望", 0)]
    said = "获胜的方式：“速胜” 3 局（100.0%）；杀死主公 0 局（0.0%）；“无望” 0 局（0.0%）。"
    assert said in run(*arguments)[1]
    page = Path("out", "sim", "index.html").read_text(encoding="utf-8")
    assert "<h2>获胜的方式</h2>" in page and page.count("从未达成") == 2
    assert "获胜的方式" not in run("sim", "--games", 1, "--jobs", 1)[1]


def test_the_workbench_draws_terrains_and_runs_no_test_without_a_broken_rule(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bench = Bench([Path()], Setup(("expansion",)), Previewer(str(FONT)).faces, were_typed=True)
    trial = "测试 试\n  我方 A：赵云\n  敌方 B：张辽\n  应有：A未死亡\n"

    def after(rules):
        Path("a.sg").write_text(TERRAINS + rules + trial, encoding="utf-8")
        list(bench.update())
        [sheet] = bench.sheets
        return {card.name: card.key in bench.faces for card in sheet.cards}, sheet.results

    drawn, results = after(RULES)
    assert drawn["雪原"] and not drawn["放火"] and results == [("试", None)]
    assert after(RULES.replace("变为火海", "变为油锅"))[1] == []
