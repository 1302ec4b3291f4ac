"""Measures speed: python tests/benchmark.py [build|editor|play|print]...

Memory needs Linux or macOS.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from editor_client import Editor
from support import FONT, ROOT, sgc

RUNS = 7


def timed_build(cache):
    with TemporaryDirectory() as folder:
        env = os.environ | {"XDG_CACHE_HOME": cache, "LOCALAPPDATA": cache}
        started = time.perf_counter()
        sgc("build", cwd=folder, env=env).check_returncode()
        return time.perf_counter() - started


def first_build():
    with TemporaryDirectory() as cache:
        return timed_build(cache)


def peak_megabytes():
    import resource

    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def build():
    with TemporaryDirectory() as cache:
        first = median(first_build() for _ in range(RUNS))
        timed_build(cache)
        later = median(timed_build(cache) for _ in range(RUNS))
        print(f"build: {later:.2f} s, or {first:.2f} s the first time on a machine")
        if os.name != "nt":
            print(f"build: at most {peak_megabytes():.0f} MB")


def timed_print(*options):
    with TemporaryDirectory() as folder:
        started = time.perf_counter()
        sgc("print", *options, cwd=folder).check_returncode()
        return time.perf_counter() - started


def printing():
    for what, options in (("the system's fonts", ()), ("the pinned font", ("--font", FONT))):
        print(f"print: {median(timed_print(*options) for _ in range(RUNS)):.2f} s with {what}")
    print(f"print: {timed_print('--png', '--tts'):.1f} s with --png and --tts")


def play():
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "sgc", "sim", "--games", "200", "--json"]
        totals = json.loads(subprocess.check_output(command, cwd=folder))
    print(f"random play: {totals['turns'] / totals['seconds']:.0f} encounter turns a second")


def editor():
    """From sending an edit to receiving its diagnostics, with a copy of the bundled game open."""
    random, times = Random(0), []
    with TemporaryDirectory() as folder:
        cards = Path(folder, "cards").resolve()
        shutil.copytree(ROOT / "cards", cards)
        client = Editor(cards)
        for path in sorted(cards.rglob("*.sg")):
            lines = path.read_text(encoding="utf-8").split("\n")
            client.write(path.as_uri(), "\n".join(lines))
            # A line is retyped, so most of these edits leave a mistake to be advised on.
            for row in random.sample([n for n, line in enumerate(lines) if line.strip()], 3):
                for length in random.choices(range(len(lines[row]) + 1), k=4):
                    text = "\n".join([*lines[:row], lines[row][:length], *lines[row + 1 :]])
                    started = time.perf_counter()
                    client.write(path.as_uri(), text)
                    times.append(1000 * (time.perf_counter() - started))
            client.write(path.as_uri(), "\n".join(lines))
        client.quit()
    times.sort()
    print(
        f"editor: {len(times)} edits; median {median(times):.0f} ms, "
        f"95th percentile {times[len(times) * 95 // 100]:.0f} ms, slowest {times[-1]:.0f} ms"
    )


if __name__ == "__main__":
    measures = {"build": build, "editor": editor, "play": play, "print": printing}
    for name in sys.argv[1:] or measures:
        measures[name]()
