"""`sgc sim` against an earlier revision: python -m tests.scripts.benchmark_release [REVISION]"""

import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from tests.helpers.support import ROOT

RELEASE = "fa66a3b"
ROUNDS = 9
# Games in one run, by bot. A run is short, so that a slow minute falls on both revisions.
GAMES = {"random": 200, "smart": 60}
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


def turns_a_second(folder, bot, games, seed):
    options = ("--games", games, "--seed", seed, "--bots", f"{bot},{bot}", "--jobs", 1, "--json")
    command = [sys.executable, "-c", ON_CPU_TIME, "sim", *map(str, options)]
    own = {"PYTHONPATH": folder, "XDG_CACHE_HOME": folder, "LOCALAPPDATA": folder}
    env = os.environ | {name: str(path) for name, path in own.items()}
    done = subprocess.run(command, cwd=folder, env=env, stdout=subprocess.PIPE, check=True)
    totals = json.loads(done.stdout)
    return totals["turns"] / totals["seconds"]


def compare(then, now, bot):
    """Both speeds in each round. The two take turns to go first, and play the same seeds."""
    for number in range(ROUNDS):
        order = (now, then) if number % 2 else (then, now)
        speeds = {one: turns_a_second(one, bot, GAMES[bot], number * GAMES[bot]) for one in order}
        yield speeds[then], speeds[now]


def measure(revision=RELEASE):
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with TemporaryDirectory() as folder:
        then = install(export(revision, Path(folder, "source")), Path(folder, "then"))
        now = install(ROOT, Path(folder, "now"))
        for bot in GAMES:
            rounds = list(compare(then, now, bot))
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
