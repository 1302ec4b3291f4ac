"""`sgc sim` against an earlier revision: python -m tests.scripts.benchmark_release [REVISION]

It needs Linux or macOS.
"""

import io
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from tests.helpers.support import ROOT

RELEASE = "fa66a3b"
ROUNDS = 5
# Games in one run, by bot.
GAMES = {"random": 200, "smart": 60}
# The seconds for which one runs before the other does. A machine's speed drifts within a run.
SLICE = 0.05
# `sgc`, whose clock then counts only its own time on the processor.
ON_CPU_TIME = """
import runpy, time
time.perf_counter = time.process_time
runpy.run_module("sgc", run_name="__main__")
"""


def export(revision, folder):
    command = ["git", "archive", "--format=zip", revision]
    archive = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    ZipFile(io.BytesIO(archive)).extractall(folder)
    return folder


def install(source, folder):
    """Lays a checkout out as `pyproject.toml` maps it, for a Python that runs in the folder."""
    shutil.copytree(source / "compiler" / "_root", folder / "sgc")
    for name in ("cards", "compiler", "grammar", "runtime"):
        shutil.copytree(source / name, folder / "sgc" / name)
    return folder


def start(folder, bot, seed):
    """A run that is stopped until its first turn."""
    options = ("--games", GAMES[bot], "--seed", seed, "--bots", f"{bot},{bot}", "--jobs", 1)
    command = [sys.executable, "-c", ON_CPU_TIME, "sim", *map(str, options), "--json"]
    own = {"PYTHONPATH": folder, "XDG_CACHE_HOME": folder, "LOCALAPPDATA": folder}
    env = os.environ | {name: str(path) for name, path in own.items()}
    with (folder / "totals.json").open("wb") as totals:
        run = subprocess.Popen(command, cwd=folder, env=env, stdout=totals)
    run.send_signal(signal.SIGSTOP)
    return run


def turns_a_second(folders, bot, seed):
    """Of each, on the same seeds."""
    runs = [start(folder, bot, seed) for folder in folders]
    try:
        while going := [run for run in runs if run.poll() is None]:
            for run in going:
                run.send_signal(signal.SIGCONT)
                time.sleep(SLICE)
                run.send_signal(signal.SIGSTOP)
    finally:
        for run in runs:
            run.kill()
    assert not any(run.returncode for run in runs)
    totals = [json.loads((folder / "totals.json").read_bytes()) for folder in folders]
    return [one["turns"] / one["seconds"] for one in totals]


def measure(revision=RELEASE):
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with TemporaryDirectory() as folder:
        then = install(export(revision, Path(folder, "source")), Path(folder, "then"))
        now = install(ROOT, Path(folder, "now"))
        for bot in GAMES:
            rounds = [turns_a_second((then, now), bot, n * GAMES[bot]) for n in range(ROUNDS)]
            old, new = map(median, zip(*rounds, strict=True))
            ratios = [after / before for before, after in rounds]
            print(
                f"{bot}: {median(ratios):.2f} times {revision} "
                f"({min(ratios):.2f} to {max(ratios):.2f}); "
                f"{new:.0f} encounter turns a second against {old:.0f}",
                flush=True,
            )


if __name__ == "__main__":
    measure(*sys.argv[1:])
