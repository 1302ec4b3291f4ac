"""What the first release made goes on working. data/release/README.md lists it."""

import io
import json
import shutil
import subprocess
import sys

import pytest

from sgc.runtime import script
from tests.helpers.support import ROOT, bundled_content
from tests.scripts.release_logs import SEEDS, digest_line

RELEASE = ROOT / "tests" / "data" / "release"
SAVES = sorted(path.name for path in (RELEASE / "saves").glob("*.json"))
# The bundled cards that have been reworded on purpose since.
REVISED = dict.fromkeys(("来使", "说敌", "高平陵之变"), "rulings")
REVISED |= dict.fromkeys(("背水", "劝降", "圣旨召回"), "text rulings")
REVISED |= dict.fromkeys(("郿坞", "符水", "酒", "酒杀", "八卦阵", "决斗", "鸣金收军"), "text")
REVISED |= dict.fromkeys(("乐不思蜀", "闪电", "兵粮寸断", "散谣惑敌", "瘟疫", "围歼"), "text")
# What the answers that the migration supplies add to a log. The release did not ask.
SUPPLIED = ("姜维发动〖背水〗",)
PLAY_THE_BUILD = """
from sg_content import content
from sgc.runtime import RandomBot, SmartBot, play
for seed in range(30):
    print(play(content, [SmartBot(seed), RandomBot(seed)], seed).turns)
"""


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def still_there(old, new):
    """`new` without the keys that it has gained."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: still_there(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(still_there, old, new))
    return new


def differences(old, new, name=""):
    """The name of each thing that differs, with the keys in which it does."""
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for pair in zip(old, new, strict=True):
            yield from differences(*pair, name)
    elif isinstance(old, dict) and isinstance(new, dict):
        name, keys = old.get("name", name), [key for key in old if old[key] != new.get(key, ...)]
        inner = [
            key for key in keys if key in new and key in ("generals", "skills", "cards", "events")
        ]
        for key in inner:
            yield from differences(old[key], new[key], name)
        if own := " ".join(key for key in keys if key not in inner):
            yield name, own
    elif old != new:
        yield name, "the whole"


def test_all_ten_saves_are_kept():
    assert len(SAVES) == 10


@pytest.mark.parametrize("name", SAVES)
def test_a_released_save_opens_and_plays_on(run, tmp_path, monkeypatch, name):
    for file in (name, "mine.sg"):
        shutil.copy(RELEASE / "saves" / file, tmp_path)
    before = read(tmp_path / name)
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n0\n" * 10))
    status, out, _ = run("play", name, "--solo")
    after = read(tmp_path / name)
    assert status == 0 and "重现" not in out
    log = [line for line in after["log"] if line not in SUPPLIED]
    assert log[: len(before["log"])] == before["log"]
    if before["over"]:
        assert after["over"] and "对局结束" in out
    else:
        assert len(log) > len(before["log"])


def test_the_manifest_keeps_every_released_key_and_value(run, tmp_path):
    shutil.copy(RELEASE / "saves" / "mine.sg", tmp_path)
    assert run("build", "mine.sg", "-o", "out")[0] == 0
    released = read(RELEASE / "manifest.json")
    now = still_there(released, read(tmp_path / "out" / "manifest.json"))
    assert dict(differences(released, now)) == REVISED


def test_the_released_build_plays():
    command = [sys.executable, "-B", "-c", PLAY_THE_BUILD]
    done = subprocess.run(command, cwd=RELEASE, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode("utf-8", "replace")
    turns = list(map(int, done.stdout.split()))
    assert len(turns) == 30 and all(turns)


def test_every_name_that_a_released_build_may_call_is_there():
    names = (RELEASE / "script-names.txt").read_text(encoding="utf-8").split()
    assert [name for name in names if not hasattr(script, name)] == []


def test_seeded_games_come_out_as_recorded():
    recorded = (RELEASE / "logs.txt").read_text(encoding="utf-8").splitlines()
    assert [digest_line(bundled_content(), seed) for seed in SEEDS] == recorded
