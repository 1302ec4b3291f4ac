"""The command line: exit codes, JSON, packs and consoles."""

import json
import os
import shutil
from pathlib import Path

import pytest

from sgc.compiler.apps.cli import windows
from sgc.compiler.apps.cli.commands import sgc as sgc_group
from tests.helpers.support import ROOT, SAMPLE, general, scenario, sgc


def test_check_reports_each_mistake_as_data(run):
    text = general("错", "出牌阶段，视为使用一张【杀杀】", "当你受到伤害后，其摸一张牌")
    status, found, _ = run("check", "a.sg", "--json", a=text)
    assert status == 1
    assert found[0] == {
        "file": "a.sg",
        "line": 6,
        "column": 16,
        "end_column": 20,
        "severity": "error",
        "code": "unknown-card",
        "message": "没有叫【杀杀】的牌。",
        "hint": found[0]["hint"],
        "fixes": found[0]["fixes"],
        "related": [],
    }
    assert "\n出牌阶段，视为使用一张【杀】\n" in found[0]["hint"] + "\n"
    edit = {"file": "a.sg", "line": 6, "column": 16, "end_column": 20, "text": "【杀】"}
    assert found[0]["fixes"][0]["edits"] == [edit]
    assert [(one["line"], one["column"], one["code"]) for one in found[1:]] == [
        (8, 13, "no-referent")
    ]


def test_a_mistake_is_marked_under_its_wide_characters(run):
    status, out, err = run("build", "a.sg", a=general("错", "出牌阶段，摸鱼"))
    assert (status, out) == (1, "")
    assert err.splitlines()[:3] == [
        "a.sg:6:11: 错误：看不懂这里的“鱼”。[syntax]",
        "     6 |     出牌阶段，摸鱼",
        "       | " + " " * 16 + "^^",
    ]


def test_test_runs_only_the_scenarios_in_its_paths(run):
    assert run("test", SAMPLE, "--json")[:2] == (0, {"passed": 7, "failed": 0, "failures": []})
    wrong = scenario("我方 甲：张辽", "敌方 乙：关羽", "应有：甲已死亡")
    status, found, _ = run("test", SAMPLE, "a.sg", "--json", a=wrong)
    assert (status, found["passed"], found["failed"], found["failures"][0]["name"]) == (
        1,
        7,
        1,
        "试",
    )


def test_test_gives_json_even_when_nothing_compiles(run):
    status, found, _ = run("test", "a.sg", "--json", a="武将\n")
    assert (status, found["passed"], found["failed"]) == (1, 0, 1)


def test_sim_adds_up(run):
    status, found, _ = run("sim", "--games", 5, "--seed", 1, "--bots", "random,random", "--json")
    assert (status, found["games"], found["errors"]) == (0, 5, 0)
    assert sum(found["wins"]) + found["draws"] == 5
    assert sum(one["games"] for one in found["generals"].values()) >= 5 * 8
    assert found["turns"] > 0 and found["fired"]["杀"] > 0 and found["fired"]["赤兔"] == 0


def generals_built(tmp_path):
    manifest = json.loads((tmp_path / "out" / "manifest.json").read_text(encoding="utf-8"))
    return {one["name"]: one for one in manifest["generals"]}


def test_a_general_of_the_same_name_replaces_the_bundled_one_with_a_notice(run, tmp_path):
    status, _, err = run("build", "a.sg", a=general("关羽", hp=5))
    assert status == 0 and "a.sg:1:4: 说明：" in err
    assert generals_built(tmp_path)["关羽"]["hp"] == 5


def test_a_copy_of_a_bundled_pack_stands_in_for_it(run, tmp_path):
    shutil.copytree(ROOT / "cards" / "campaign", tmp_path / "cards" / "mine")
    (tmp_path / "cards" / "mine" / "wei.sg").unlink()
    assert run("build")[::2] == (0, "")
    assert "张辽" not in generals_built(tmp_path) and "张飞" in generals_built(tmp_path)


def test_without_leaves_a_pack_out(run, tmp_path):
    text = "卡包 试作\n" + general("新人")
    assert run("build", "a.sg", a=text)[0] == 0
    assert generals_built(tmp_path)["新人"]["pack"] == "试作"
    assert run("build", "a.sg", "--without", "试作")[0] == 0
    assert "新人" not in generals_built(tmp_path)


@pytest.mark.parametrize(
    "arguments",
    [
        "build missing.sg",
        "build .",
        "build --without nothing",
        "build --colour",
        "build -o",
        "sim --games 0",
        "sim --jobs 0",
        "sim --against missing.sg",
        "sim --bots random",
        "sim --bots random,oracle",
        "frobnicate",
    ],
)
def test_a_wrong_call_exits_with_two_in_chinese(run, arguments):
    status, out, err = run(*arguments.split())
    assert (status, out) == (2, "") and err.startswith("错误：") and "Error" not in err


def test_an_output_folder_that_is_a_file_is_a_wrong_call(run):
    assert run("build", "-o", "a.sg", a="")[0] == 2


@pytest.mark.parametrize("command", ["", *sgc_group.commands])
def test_help_is_chinese(run, command):
    status, out, _ = run(*command.split(), "--help")
    assert status == 0 and out.startswith("用法：") and "Options" not in out and "Show" not in out


def test_a_chinese_console_gets_its_code_page(tmp_path):
    (tmp_path / "设计.sg").write_text(general("𠮷", "出牌阶段，♣喝"), encoding="utf-8")
    env = os.environ | {"PYTHONIOENCODING": "cp936"}
    done = sgc("check", "设计.sg", cwd=tmp_path, env=env)
    assert done.returncode == 1 and "设计.sg:6:11: 错误" in done.stderr.decode("cp936")


def test_a_chinese_console_spells_out_what_it_lacks_and_keeps_the_marks_in_line(tmp_path):
    text = general("某", "结束阶段，获得一枚“𠮷”标记，弃置一张♣排")
    (tmp_path / "a.sg").write_text(text, encoding="utf-8")
    env = {k: v for k, v in os.environ.items() if k not in ("WT_SESSION", "TERM_PROGRAM")}
    done = sgc("check", "a.sg", cwd=tmp_path, env=env | {"PYTHONIOENCODING": "cp936"})
    _, line, marks, *_ = done.stderr.splitlines()
    assert "“<U+20BB7>”标记，弃置一张梅花排" in line.decode("cp936")
    # In that code page a character is as many columns as it is bytes.
    assert line[marks.index(b"^") : len(marks)].decode("cp936") == "排"


def test_a_pipe_that_has_no_chinese_gets_utf8(tmp_path):
    done = sgc("doc", "拼点", cwd=tmp_path, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert done.returncode == 0 and "与一名敌军拼点" in done.stdout.decode("utf-8")


def test_a_long_line_is_cut_down_to_the_mistake(run):
    _, _, err = run("check", "a.sg", a=general("错", "结束阶段，" + "摸一张牌，" * 15 + "莫一张牌"))
    _, line, marks, *_ = err.splitlines()
    assert len(marks) < 80 and len(line[: line.index("莫")].encode("gbk")) == marks.index("^")


def test_a_file_that_notepad_saved_as_txt_is_pointed_out(run, tmp_path):
    (tmp_path / "a.sg.txt").write_text("", encoding="utf-8")
    assert all("a.sg.txt" in run("check", path)[2] for path in ("a.sg", "."))


def test_a_fault_in_sgc_itself_is_no_traceback(run, monkeypatch):
    monkeypatch.setattr("sgc.compiler.pipeline.assemble", lambda *_: 1 / 0)
    status, _, err = run("check")
    assert status == 70 and "不是你的错" in err and "Traceback" not in err


def test_a_flood_of_messages_is_cut_short(run):
    _, _, err = run("check", "a.sg", a=general("某") * 201)
    assert err.count("[duplicate]") == 120 and "还有 80 条" in err and "共有 200 处错误" in err


def unread(run, *paths):
    found = run("check", *paths, "--json")[1]
    return [Path(one["file"]).as_posix() for one in found if one["code"] == "not-read"]


@pytest.mark.parametrize("name", ["b.sg.txt", "b.SG.TXT", "b.sg.rtf", "b。sg", "b．sg.txt"])
def test_a_misnamed_file_beside_others_is_said_to_be_unread(run, tmp_path, name):
    (inner := tmp_path / "pack" / "inner").mkdir(parents=True)
    for one in ("a.sg", name, "notes.txt", "a.sg.bak", "~a.sg.txt"):
        (inner / one).write_text("", encoding="utf-8")
    assert unread(run, "pack") == [f"pack/inner/{name}"]
    assert unread(run, "pack", f"pack/inner/{name}") == unread(run, "pack/inner/a.sg") == []


def test_a_newer_copy_that_notepad_misnamed_is_said_to_be_unread(run, tmp_path):
    (tmp_path / "a.sg.txt").write_text("", encoding="utf-8")
    status, out, err = run("check", "a.sg", a="")
    assert status == 0 and "没有读 a.sg.txt" in err and "警告" in out
    assert all("没有读 a.sg.txt" in run(one, "a.sg")[2] for one in ("fmt", "test"))


def test_with_no_path_what_lies_in_the_current_folder_is_said_to_be_unread(run, tmp_path):
    for folder in ("cards", "江湖"):
        (tmp_path / folder).mkdir()
    (tmp_path / "cards" / "a.sg").write_text("", encoding="utf-8")
    assert unread(run) == []
    (tmp_path / "江湖" / "a.sg").write_text("", encoding="utf-8")
    status, out, err = run("check", mine="武将")
    assert status == 0 and "mine.sg、江湖" in err and "警告" in out
    assert unread(run, "江湖") == []


def test_json_is_ascii_so_that_no_shell_can_garble_it(tmp_path):
    (tmp_path / "设计.sg").write_text(general("𠮷", "【𠮷】"), encoding="utf-8")
    found = json.loads(sgc("check", "设计.sg", "--json", cwd=tmp_path).stdout.decode("ascii"))
    assert found[0]["file"] == "设计.sg"


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        (r'check ".\我的 卡包\"', ["check", ".\\我的 卡包\\"]),
        (r'print "a b\" --png -o "c d\"', ["print", "a b\\", "--png", "-o", "c d\\"]),
        (r'--out="a b\"  ""', ["--out=a b\\", ""]),
    ],
)
def test_a_backslash_before_a_quote_ends_a_windows_path(line, meant):
    assert windows.split(line) == meant
