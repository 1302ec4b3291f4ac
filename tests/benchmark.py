"""Times `sgc build` and random play: python tests/benchmark.py. Memory needs Linux or macOS."""

import json
import os
import subprocess
import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

from support import sgc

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


def main():
    with TemporaryDirectory() as cache:
        first = median(first_build() for _ in range(RUNS))
        timed_build(cache)
        later = median(timed_build(cache) for _ in range(RUNS))
        print(f"build: {later:.2f} s, or {first:.2f} s the first time on a machine")
        if os.name != "nt":
            print(f"build: at most {peak_megabytes():.0f} MB")
        command = [sys.executable, "-m", "sgc", "sim", "--games", "200", "--json"]
        totals = json.loads(subprocess.check_output(command, cwd=cache))
    print(f"random play: {totals['turns'] / totals['seconds']:.0f} encounter turns a second")


if __name__ == "__main__":
    main()
