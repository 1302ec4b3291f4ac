"""`sgc play` and `sgc replay`: through pipes, and through a real terminal."""

import io
import json
import os
import re
import select
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click import unstyle

from sgc.compiler.backends.python.loader import load
from sgc.compiler.pipeline import compile_paths
from sgc.runtime.bots import BOTS, RandomBot
from sgc.runtime.simulation import Match, play_match
from tests.helpers.support import ROOT, general

SAVED = ROOT / "tests" / "data" / "saved"
PACKS = ("base", "campaign", "expansion")
SMALL = ("small.sg", *(word for pack in PACKS for word in ("--without", pack)))
NEW = ("play", *SMALL, "--seed", 3, "--save", "g")
# South picks, walks its lord up to the enemy's and attacks.
TO_THE_FIGHT = ("甲王", "丙将", "2", "1")
FACE = r"(?:黑桃|红桃|梅花|方块)(?:[AJQK]|\d+)"
PROMPTS = tuple(f"{word}> ".encode() for word in ("方", "）", "交还", "退出"))
needs_a_pty = pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminals")


class Plain:
    """Takes the first card or fight, and never moves: a test need not follow a changing bot."""

    def __init__(self, seed):
        pass

    def choose(self, decision):
        return decision.options[-1 if decision.question.name in ("STRATEGY", "GENERAL") else 0]


@pytest.fixture
def play(run, tmp_path, monkeypatch):
    """Runs a command beside the small game, typing a line for each key."""
    shutil.copytree(SAVED, tmp_path, dirs_exist_ok=True)
    for name in list(BOTS):
        monkeypatch.setitem(BOTS, name, Plain)

    def play(*arguments, keys=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{key}\n" for key in keys)))
        return run(*arguments)

    return play


def saved(name="g.json"):
    return json.loads(Path(name).read_text(encoding="utf-8"))


def edit(name, old, new):
    text = Path(name).read_text(encoding="utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new), encoding="utf-8")


def last_question(out):
    return out[out.rindex(">> ") :].split("南方>")[0]


def faces(lines):
    return set(re.findall(FACE, "\n".join(lines)))


class Terminal:
    """The command in a process of its own, on a pseudo-terminal."""

    def __init__(self, *arguments, cwd, **env):
        self.fd, theirs = os.openpty()
        usual = {k: v for k, v in os.environ.items() if k != "NO_COLOR"}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "sgc", *map(str, arguments)],
            cwd=cwd,
            env=usual | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"} | env,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
        )
        os.close(theirs)
        self.shown = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.fd)

    def read(self):
        """Up to the next prompt, or the end."""
        data = b""
        while not data.endswith(PROMPTS):
            assert select.select([self.fd], [], [], 100)[0], "the game hangs"
            try:
                chunk = os.read(self.fd, 65536)
            except OSError:
                break
            if not chunk:
                break
            data += chunk
        self.shown += (text := data.decode("utf-8"))
        return unstyle(text)

    def send(self, key):
        os.write(self.fd, f"{key}\n".encode())
        return self.read()


def eager(screen):
    """The key of a player who heads north and fights whoever is there."""
    options = re.findall(r"(\d+)\. (.+?)(?=  +\d+\. |\r|$)", screen[screen.rindex(">> ") :])
    steps = [(found[1], key) for key, text in options if (found := re.search(r"-> .(\d)", text))]
    return max(steps)[1] if steps else options[0][0]


@needs_a_pty
def test_a_whole_game_of_the_bundled_packs_is_played_in_a_real_terminal(tmp_path, run):
    with Terminal("play", "--seed", 2, "--save", "g", cwd=tmp_path) as terminal:
        screen = terminal.read()
        while screen.endswith("> "):
            screen = terminal.send(eager(screen))
        assert terminal.process.wait() == 0
    assert re.search("对局结束：[南北]方获胜，你[赢输]了", screen) and "接着玩" not in screen
    assert "\x1b[42m" in terminal.shown and "的出牌阶段" in terminal.shown
    assert "没有这一项" not in terminal.shown and saved()["over"]
    status, out, _ = run("replay", "g.json")
    assert status == 0 and out.splitlines()[-1].strip() == saved()["log"][-1]


@needs_a_pty
def test_a_killed_game_resumes_at_the_same_question(play, tmp_path):
    with Terminal(*NEW, "--solo", cwd=tmp_path, NO_COLOR="1") as terminal:
        terminal.read()
        for key in TO_THE_FIGHT:
            screen = terminal.send(key)
    assert terminal.process.returncode == -9 and not re.search(r"\x1b\[[\d;]*m", terminal.shown)
    _, out, _ = play("play", "g.json", "--solo")
    assert "的出牌阶段" in screen
    assert last_question(out).split() == last_question(screen).split()


@needs_a_pty
def test_ctrl_c_says_how_to_resume(play, tmp_path):
    with Terminal(*NEW, cwd=tmp_path) as terminal:
        terminal.read()
        terminal.process.send_signal(2)
        assert "接着玩：sgc play g.json" in terminal.read()
        assert terminal.process.wait() == 130 and "Traceback" not in terminal.shown


@needs_a_pty
def test_hot_seat_wipes_each_hand_before_the_other_player_sits_down(play, tmp_path):
    with Terminal(*NEW, "--hotseat", cwd=tmp_path) as terminal:
        screen = terminal.read()
        while terminal.shown.count("结束出牌阶段") < 4:
            screen = terminal.send(eager(screen) if ">> " in screen else "")
        terminal.send("q")
    log = saved()["log"]
    lords = {line[:2]: line[4:] for line in log[:2]}
    public = faces(line for line in log if "使用" in line or "弃置" in line)
    # Only erasing the history ends what a player can scroll back to.
    stretches = unstyle(terminal.shown.replace("\x1b[3J", "\0")).split("\0")
    for side, lord in lords.items():
        hand = faces(line for line in log if line.startswith(lord)) - public
        holders = {
            tuple(set(re.findall("(.方)(?:> |准备)", one)))
            for one in stretches
            if hand & faces([one])
        }
        assert holders == {(side,)}
    assert not faces(stretches[-1:])
    assert faces([play("replay", "g.json")[1]]) == public


def test_hot_seat_changes_hands_whether_or_not_the_other_has_an_answer(play):
    # One screen on the way into the fight is already a blind.
    keys = ["", *TO_THE_FIGHT, "", "", "", "1", "", "0", ""]
    edit("small.sg", "你可以摸一张牌", "摸一张牌")
    _, holding, _ = play(*NEW, "--hotseat", keys=keys)
    edit("small.sg", "【闪】：方块", "【杀】：方块")
    _, lacking, _ = play(*NEW, "--hotseat", "--save", "h", keys=keys)
    assert "乙王是否使用【闪】" in holding and "是否使用【闪】" not in lacking
    for out in (holding, lacking):
        assert re.findall("请把电脑交给(.)", out) == list("南北南北南")
        assert "甲王的出牌阶段" in last_question(out)


def test_in_hot_seat_undo_passes_over_the_other_players_answer(play):
    keys = ["", *TO_THE_FIGHT, "", "", "", "1", "", "0", "0", "", "u"]
    _, out, _ = play(*NEW, "--hotseat", keys=keys)
    assert "乙王是否使用【闪】" in out and saved()["choices"][-1]["act"] == "FIGHT"
    assert "".join(re.findall("请把电脑交给(.)", out)) == "南北南北南"
    assert "请把电脑交给" not in out[out.index("南方> u") :]


def test_against_the_bot_its_hand_and_hidden_general_stay_hidden(play):
    keys = [*TO_THE_FIGHT, "?", "l", "m", "d"]
    _, out, _ = play(*NEW, keys=keys)
    mine, theirs = (faces(x for x in saved()["log"] if x.startswith(n)) for n in ("甲王", "乙王"))
    assert len(theirs) == 4 and faces([out]) == mine
    assert "北方（敌）  待命：暗将 " in out
    assert faces([play("replay", "g.json")[1]]) == mine
    assert faces([play("replay", "g.json", "--reveal")[1]]) == mine | theirs


def test_hidden_enemies_are_not_offered_in_the_order_that_they_were_picked(play):
    edit("small.sg", "待命武将数：1", "待命武将数：2")
    edit(
        "small.sg", "  北宫 北城\n  陆   海\n  南宫 南城", "  北城 陆 北城 北宫\n  南城 南宫 陆 陆"
    )
    edit(
        "small.sg",
        "武将 丁将",
        "武将 戊将\n  势力：群\n  体力：2\n武将 己将\n  势力：群\n  体力：2\n武将 丁将",
    )
    for name, placings in (("a", "35"), ("b", "44")):
        keys = ["甲王", "丙将", "丁将", "戊将", "0", *placings, "3"]
        _, out, _ = play(*NEW, "--solo", "--save", name, keys=keys)
        assert re.findall(r"与暗置的武将（(..)）开战", out) == ["a2", "c2"]
    assert (
        saved("a.json")["log"][-4] == "丁将放置于a2"
        and saved("b.json")["log"][-4] == "丁将放置于c2"
    )


def test_a_wrong_key_asks_again_and_changes_nothing(play):
    wrong = ["", "99", "-1", "0", "x", "1 2", "²²", "\x1b[A", "9" * 5000]
    status, out, _ = play(*NEW, keys=[*wrong, "u", "?谁", "？１", "１"])
    assert status == 0 and out.count("没有这一项。请输入 1 到 2") == len(wrong)
    assert "还没有可以悔的棋" in out and "没有可看的说明" in out and "〖养士〗主公技" in out
    assert [one["name"] for one in saved()["choices"]] == ["甲王", "乙王"]
    assert "接着玩：sgc play g.json" in out and "\x1b" not in out


def test_a_prompt_says_what_is_being_answered(play):
    _, out, _ = play(*NEW, keys=[*TO_THE_FIGHT, "0", "1", "1", "1", "1"])
    assert re.search(rf"1\. 对乙王使用【杀 {FACE}】", out) and "手牌超过上限，弃置四张" in out
    assert re.search(rf"响应：乙王对甲王使用【杀 {FACE}】\n>> 甲王是否使用【闪】？", out)


@pytest.mark.parametrize("verb", ["展示", "明置", "弃置"])
def test_a_prompt_says_what_a_card_is_picked_for(play, verb):
    skill = f"  技能 试手\n    出牌阶段限一次，{verb}一张手牌，然后弃置一名敌军的一张牌\n"
    edit("small.sg", "  技能 养士\n", skill + "  技能 养士\n")
    question = last_question(play(*NEW, keys=[*TO_THE_FIGHT, "5"])[1])
    assert f"〖试手〗：甲王选择要{verb}的一张牌" in question


def test_a_skill_that_led_to_the_fight_is_not_blamed_for_its_questions(play):
    march = "  技能 急行\n    地图技\n    每个战略回合限一次，当你移动后，你移动一格\n"
    edit("small.sg", "  技能 养士\n", march + "  技能 养士\n")
    edit("small.sg", "  北宫 北城\n  陆   海", "  北城 北宫\n  陆   海")
    _, out, _ = play(*NEW, keys=["甲王", "丙将", "1", "2", "1", "0"])
    assert "甲王发动〖急行〗" in out and "手牌超过上限" in last_question(out)


def test_undo_takes_back_a_choice_and_all_that_followed(play):
    _, before, _ = play(*NEW, keys=TO_THE_FIGHT)
    kept = saved()
    _, after, _ = play("play", "g.json", keys=["1", "u"])
    assert "甲王对乙王使用" in after and last_question(after) == last_question(before)
    assert saved() == kept
    _, out, _ = play("play", "g.json", keys=["u"] * 5)
    assert "挑选你的主公" in last_question(out) and saved()["choices"] == []


def test_a_game_that_is_left_and_resumed_is_the_same_game(play, monkeypatch):
    monkeypatch.setitem(BOTS, "random", RandomBot)
    keys = list("1213101" * 12)
    play(*NEW, "--bot", "random", "--save", "whole", keys=keys)
    play(*NEW, "--bot", "random", keys=keys[:7])
    assert len(saved()["choices"]) < len(saved("whole.json")["choices"])
    play("play", "g.json", keys=keys[7:])
    assert saved() == saved("whole.json")


def test_the_first_format_still_opens_whatever_the_bot_would_now_do(play, monkeypatch):
    monkeypatch.delitem(BOTS, "random")
    monkeypatch.setitem(BOTS, "other", Plain)
    monkeypatch.setattr("sgc.runtime.simulation.DEFAULT_BOTS", ("other", "other"))
    before = saved("format-1.json")
    assert "乙王对甲王使用" in play("replay", "format-1.json")[1]
    status, out, _ = play("play", "format-1.json")
    assert status == 0 and "改由 other 接手" in out and "是否使用【闪】" in last_question(out)
    after = saved("format-1.json")
    assert "变了" not in out and after["format"] == 2 and after["log"] == before["log"]
    assert after["sources"][0]["text"] == Path("small.sg").read_text(encoding="utf-8")
    pairs = zip(before["choices"], after["choices"], strict=True)
    assert all(old.items() <= new.items() for old, new in pairs)


def test_the_first_format_gets_the_answer_to_a_question_that_it_was_never_asked(play):
    edit("small.sg", "  技能 固守\n", "  技能 远见\n    准备阶段，你可以摸一张牌\n  技能 固守\n")
    before = saved("format-1.json")
    _, out, _ = play("play", "format-1.json")
    after = saved("format-1.json")
    assert "是否使用【闪】" in last_question(out) and after["log"] == before["log"]
    assert [one["act"] for one in after["choices"] if one["question"] == "SKILL"] == ["PASS"]


def test_the_second_format_opens_from_its_snapshot_and_its_own_sources(play):
    """Its first hands were dealt under other rules, and 离间 has a lasting effect in force."""
    before = saved("format-2.json")
    status, out, _ = play("play", "format-2.json", keys=["0", "1", "1", "1", "1"])
    assert status == 0 and "仍用存档里保存的那一份" in out and "重现" not in out
    log, lines = saved("format-2.json")["log"], len(before["log"])
    assert log[:lines] == before["log"] and log[lines].startswith("甲王弃置")
    assert log[lines + 1 : lines + 3] == ["甲王发动〖离间〗", "乙王的“疑”标记增至1枚"]


def test_comments_layout_and_a_move_are_no_change(play, tmp_path):
    _, before, _ = play(*NEW, keys=TO_THE_FIGHT)
    edit("small.sg", "武将 甲王", "# 注释\n\n\n武将   甲王")
    edit(
        "small.sg",
        "    主公技\n    出牌",
        "    裁定：随便。\n    描述：摸牌。\n    主公技\n    出牌",
    )
    edit("small.sg", "  行动点：2\n  移动消耗：1", "  移动消耗: 1\n  行动点: 2")
    Path("small.sg").rename("moved.sg")
    _, out, _ = play("play", "g.json")
    assert "找不到这一局用的 small.sg" in out and last_question(out) == last_question(before)
    status, _, err = play("play", "format-1.json")
    assert status == 2 and "找不到这一局用的 small.sg" in err
    assert "甲王对乙王触发遭遇战" in play("replay", "g.json")[1]
    _, out, _ = play("play", "g.json", "moved.sg")
    assert "变了" not in out and last_question(out) == last_question(before)
    (tmp_path / "box").mkdir()
    for name in ("g.json", "moved.sg"):
        shutil.move(name, "box")
    assert last_question(play("play", "box/g.json")[1]) == last_question(before)


def test_a_change_that_leaves_the_past_alone_is_named_and_play_goes_on(play):
    play(*NEW, keys=TO_THE_FIGHT)
    edit("small.sg", "你可以摸一张牌", "你可以摸两张牌")
    assert "游戏内容变了（固守）" in play("replay", "g.json")[1]
    _, out, _ = play("play", "g.json")
    assert "游戏内容变了（固守）" in out and "不受影响" in out and "的出牌阶段" in out


def test_a_change_that_would_alter_the_past_holds_from_here_on(play):
    _, before, _ = play(*NEW, keys=TO_THE_FIGHT)
    kept = saved()
    edit("small.sg", "起始手牌数：4", "起始手牌数：3")
    edit("small.sg", "  技能 养士\n", "  技能 新得\n    出牌阶段限一次，摸三张牌\n  技能 养士\n")
    _, out, _ = play("play", "g.json")
    assert "游戏内容变了" in out and saved()["log"] == kept["log"]
    assert "〖新得〗" in last_question(out) and "〖新得〗" not in last_question(before)
    # Undo reaches back to the change in any later run, and beyond it to the start.
    play("play", "g.json", keys=["1"])
    assert saved()["log"] != kept["log"]
    play("play", "g.json", keys=["u"])
    assert saved()["log"] == kept["log"]
    _, out, _ = play("play", "g.json", keys=["u"] * 4)
    assert "挑选你的主公" in last_question(out) and saved()["choices"] == []


def test_an_undo_into_a_past_that_has_changed_asks_first(play):
    play(*NEW, keys=[*TO_THE_FIGHT, "1"])
    edit("small.sg", "起始手牌数：4", "起始手牌数：3")
    play("play", "g.json")
    kept = saved()
    _, out, _ = play("play", "g.json", keys=["u", "0"])
    assert "不悔棋了" in out and "的出牌阶段" in last_question(out) and saved() == kept
    play("play", "g.json", keys=["u", "1"])
    assert saved() == kept and len(saved("g-2.json")["choices"]) < len(kept["choices"])


@pytest.mark.parametrize(
    ("old", "new"),
    [("武将 丙将", "武将 新将"), ("势力：群", "势力"), ("规则 小局", "#")],
)
def test_a_game_that_the_files_no_longer_suit_goes_on_with_its_own_copy(play, old, new):
    _, before, _ = play(*NEW, keys=TO_THE_FIGHT)
    kept = saved()
    edit("small.sg", old, new)
    status, out, _ = play("play", "g.json")
    assert status == 0 and last_question(out) == last_question(before)
    assert "仍用存档里保存的那一份" in out and saved()["sources"] == kept["sources"]


def test_a_save_carries_whole_packs_whose_pictures_have_gone(play, tmp_path):
    assert play("init", "包")[0] == 0
    Path("包/更多").mkdir()
    Path("包/更多/pack.sg").write_text(general("更夫") + "  图片：无.png\n", encoding="utf-8")
    Path("散.sg").write_text(general("散人"), encoding="utf-8")
    _, before, _ = play("play", "包", "散.sg", "--seed", 1, "--save", "g", keys=["1"])
    shutil.rmtree("包")
    _, out, _ = play("play", "g.json")
    assert "仍用存档里" in out and "更夫" in out and last_question(out) == last_question(before)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("起始手牌数：4", "起始手牌数：5", "经过和原来不同"),
        ("武将 丙将", "武将 新将", "只能重现前"),
    ],
)
def test_a_first_format_game_whose_past_has_changed_is_told_and_left_alone(play, old, new, told):
    kept = saved("format-1.json")
    if "经过" in told:
        # Up to the deal, no choice depends on the cards.
        fight = [one["act"] for one in kept["choices"]].index("FIGHT")
        kept["choices"] = kept["choices"][: fight + 1]
    Path("g.json").write_text(json.dumps(kept), encoding="utf-8")
    story = play("replay", "g.json")[1]
    edit("small.sg", old, new)
    _, out, _ = play("play", "g.json", keys=["x", "0"])
    assert told in out and ">> " not in out
    _, out, _ = play("play", "g.json", keys=["1"])
    assert "接着玩：sgc play g-2.json" in out and saved("g-2.json")["log"] != kept["log"]
    assert saved() == kept and play("replay", "g.json")[1].startswith(story)


def test_an_edited_snapshot_is_never_played(play):
    _, before, _ = play(*NEW, keys=TO_THE_FIGHT)
    edit("g.json", '"黑桃",2,', '"红桃",2,')
    edit("format-2.json", '"黑桃",2,', '"红桃",2,')
    # The choices make the one again, and of the other they give another game.
    assert last_question(play("play", "g.json")[1]) == last_question(before)
    text = Path("format-2.json").read_text(encoding="utf-8")
    assert "存档被改动过" in play("play", "format-2.json", keys=["0"])[1]
    assert Path("format-2.json").read_text(encoding="utf-8") == text


@pytest.mark.parametrize("command", ["play", "replay"])
@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda text: text[:200], "已损坏"),
        (lambda text: text.replace('"seed": 1', '"seed": "1"'), "已损坏"),
        (lambda text: text.replace('"log": [', '"log": [1,'), "已损坏"),
        (lambda text: text.replace('"format": 1', '"format": 3'), "请先升级"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "已损坏"),
        (lambda text: text.replace('"act": "PICK"', '"act": "pick"'), "已损坏"),
        (lambda text: text.replace('"card": [', '"card": [1,'), "已损坏"),
        (lambda text: '{"format": 1}', "不是 sgc 的存档"),
        (lambda text: "", "不是 sgc 的存档"),
    ],
)
def test_a_file_that_cannot_be_opened_is_explained_and_kept(play, command, spoil, told):
    text = spoil(Path("format-1.json").read_text(encoding="utf-8"))
    Path("g.json").write_text(text, encoding="utf-8")
    status, _, err = play(command, "g.json", keys=["1"])
    assert status == 2 and told in err and Path("g.json").read_text(encoding="utf-8") == text
    assert told != "已损坏" or "sgc import" not in err


def test_no_other_file_is_overwritten(play, monkeypatch):
    play(*NEW, keys=TO_THE_FIGHT)
    kept = saved()
    assert play(*NEW)[0] == 2 and saved() == kept

    class Meddler(Plain):
        def choose(self, decision):
            Path("h.json").write_text("别的东西", encoding="utf-8")
            return super().choose(decision)

    monkeypatch.setitem(BOTS, "random", Meddler)
    _, out, _ = play(*NEW, "--bot", "random", "--save", "h", keys=["1"])
    assert Path("h.json").read_text(encoding="utf-8") == "别的东西"
    assert "改存到 h-2.json" in out and len(saved("h-2.json")["choices"]) == 2


def test_a_failed_write_is_told_and_keeps_the_last_good_save(play, monkeypatch):
    play(*NEW, keys=TO_THE_FIGHT)
    kept = saved()

    def full(_):
        raise OSError(28, "full")

    monkeypatch.setattr("os.fsync", full)
    status, out, _ = play("play", "g.json", keys=["1"])
    assert status == 1 and "磁盘已满" in out and "对局保存在" not in out and saved() == kept


def test_the_bot_leaves_a_general_that_is_asked_for(play):
    play(*NEW, "--seed", 1, "--general", "乙王")
    assert saved()["log"][:2] == ["北方选择甲王", "南方选择乙王"]


def test_a_skill_that_never_stops_can_be_undone(play):
    edit("small.sg", "效果：对其造成1点伤害", "效果：视为对其使用一张【杀】")
    edit("small.sg", "当【杀】对你生效前", "当【闪】对你生效前")
    status, out, _ = play(*NEW, keys=[*TO_THE_FIGHT, "1"])
    assert status == 1 and "对局无法继续：【杀】" in out
    status, out, _ = play("play", "g.json", keys=["u"])
    assert status == 0 and "的出牌阶段" in last_question(out)


def test_a_wide_map_stays_in_line_on_a_chinese_console(play, tmp_path):
    wide = "  北宫 北城" + " 陆" * 9 + "\n  南宫 南城" + " 海" * 9
    edit("small.sg", "  北宫 北城\n  陆   海\n  南宫 南城", wide)
    edit("small.sg", "甲王", "𠮷王")
    done = subprocess.run(
        [sys.executable, "-m", "sgc", *map(str, NEW), "--solo"],
        input="1\n丙将\n".encode("cp936") + b"\xff\n",
        env=os.environ | {"PYTHONIOENCODING": "cp936", "COLUMNS": "80"},
        capture_output=True,
        check=True,
    )
    rows = [row for row in done.stdout.splitlines() if row.startswith(b"|")]
    text = b"\n".join(rows).decode("cp936")
    assert "k2 陆地" in text and "南主:<U+20BB7>王" in text and max(map(len, rows)) < 80
    # In that code page a character is as many columns as it is bytes.
    assert len({len(box) for row in rows for box in row.split(b"|")[1:-1]}) == 1
    assert "没有这一项" in done.stdout.decode("cp936")


def test_replay_prints_the_game_that_sim_plays(play, monkeypatch):
    monkeypatch.setitem(BOTS, "random", RandomBot)
    monkeypatch.setitem(BOTS, "plain", Plain)
    content = load(compile_paths([Path("small.sg")], PACKS).program)
    log = play_match(content, Match(("random", "plain"), focus="丙将"), 3, log=True).log
    status, out, _ = play(
        "replay", *SMALL, "--seed", 3, "--bots", "random,plain", "--focus", "丙将"
    )
    heading, *lines = out.splitlines()
    assert heading == "南方：机器人 plain  北方：机器人 random"
    assert status == 0 and "".join(lines).replace(" ", "") == "".join(log).replace(" ", "")


def test_replay_prints_a_failing_game_up_to_its_failure(play, monkeypatch):
    monkeypatch.setitem(BOTS, "random", RandomBot)
    edit("small.sg", "效果：对其造成1点伤害", "效果：视为对其使用一张【杀】")
    status, out, err = play("replay", *SMALL, "--seed", 0, "--bots", "random,random")
    assert status == 1 and "触发遭遇战" in out and "对局在这里出错：【杀】" in err


@pytest.mark.parametrize(
    "arguments",
    [
        "play --bot oracle",
        "play --hotseat --bot random",
        "play format-1.json --seed 2",
        "play missing.json",
        "play --general 无名氏 " + " ".join(SMALL),
        "play --save nowhere/g " + " ".join(SMALL),
        "replay",
        "replay small.sg",
        "replay format-1.json --seed 1",
        "replay --seed 1 --bots random",
    ],
)
def test_a_wrong_call_leaves_no_save_behind(play, tmp_path, arguments):
    status, _, err = play(*arguments.split())
    assert status == 2 and "错误：" in err
    assert [path.name for path in tmp_path.glob("*.json") if not (SAVED / path.name).exists()] == []


def test_a_game_opens_by_naming_what_is_idle(play):
    assert "只印不玩" not in play("play", *SMALL, "--save", "plain", keys=["q"])[1]
    paper = general("更夫", "描述：你唱一首歌。") + "随机事件 大雾\n  描述：大家闭上眼睛。\n"
    Path("paper.sg").write_text(paper, encoding="utf-8")
    _, out, _ = play(*NEW, "paper.sg", keys=["?更夫", "q"])
    assert out.count("只印不玩，在对局里不起作用：更夫〖更夫1〗、【大雾】。") == 1
    assert "〖更夫1〗（只印不玩）你唱一首歌。" in out
