"""Measures speed: python -m tests.scripts.benchmark [MEASURE]... Memory needs Linux or macOS."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections import Counter
from copy import copy
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from sgc.compiler.backends.python.loader import load
from sgc.runtime.model.pool import Pool
from sgc.runtime.simulation import DEFAULT_BOTS, Match, play_match
from tests.helpers import layouts
from tests.helpers.editor_client import Editor
from tests.helpers.support import FONT, ROOT, bundled, general, sgc
from tests.scripts import benchmark_table

RUNS = 7
# In the units in which the system reports memory.
MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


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

    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / MEGABYTE


def measured(*arguments, cwd):
    """The seconds and peak megabytes of one command, whatever has run before it."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "sgc", *map(str, arguments)]
    process = subprocess.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0
    return time.perf_counter() - started, usage.ru_maxrss / MEGABYTE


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


def turns_a_second(bots, jobs, games=300, table=()):
    with TemporaryDirectory() as folder:
        options = ("--games", games, "--bots", f"{bots},{bots}", "--jobs", jobs, "--json")
        done = sgc("sim", *options, *table, cwd=folder)
    done.check_returncode()
    totals = json.loads(done.stdout)
    return totals["turns"] / totals["seconds"]


def sim():
    """The ratio means little unless two cores are idle."""
    setups = (("random", 1), ("smart", 1), ("smart", 2))
    # In turn, so that a slow minute on the machine falls on all of them.
    rounds = [[turns_a_second(*setup) for setup in setups] for _ in range(5)]
    for (bots, jobs), speeds in zip(setups, zip(*rounds, strict=True), strict=True):
        print(
            f"sim: {median(speeds):.0f} encounter turns a second "
            f"({min(speeds):.0f} to {max(speeds):.0f}) with {bots} bots, --jobs {jobs}"
        )
    print(f"sim: two jobs are {median(two / one for _, one, two in rounds):.2f} times as fast")


def seated():
    """Fails below 400 turns a second."""
    table = ("--mode", "身份局", "--players", 8)
    speeds = [turns_a_second("smart", 1, 100, table) for _ in range(5)]
    print(
        f"seated: {median(speeds):.0f} turns a second ({min(speeds):.0f} to {max(speeds):.0f}) "
        "with 8 smart bots, --jobs 1"
    )
    assert median(speeds) >= 400


def pool():
    """The same forty generals fifty times over, so that the games are alike but for the pool."""
    few = load(bundled().program)
    many = copy(few)
    many.pool = Pool(
        replace(one, name=f"{one.name}{n}") for n in range(50) for one in few.generals.values()
    )
    many.generals = many.pool.generals
    for how, draft in (("by lot", False), ("picked", True)):
        turns, seconds = Counter(), Counter()
        for seed in range(300):
            for content in (few, many):
                started = time.perf_counter()
                turns[content] += play_match(content, Match(DEFAULT_BOTS, draft), seed).turns
                seconds[content] += time.perf_counter() - started
        ratio = turns[many] / seconds[many] / (turns[few] / seconds[few])
        print(f"pool: 2,000 generals {how} play at {ratio:.2f} times the speed of 40")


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
            for row in random.choices([n for n, line in enumerate(lines) if line.strip()], k=3):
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


def many_skills(count):
    """Generals with five skills each, no two of which have the same text."""
    forms = (
        "出牌阶段限一次，你可以弃置{a}张牌，对一名敌军造成{b}点伤害，然后摸{c}张牌",
        "当你受到伤害后，若你的手牌数小于{a}，你可以：\n  摸{b}张牌\n  令一名友军回复{c}点体力",
        "锁定技，若你的体力值不大于{a}，你的手牌上限+{b}，你与其他角色的距离-{c}",
        "每回合限{a}次，你可以将{b}张点数大于{c}的红色牌当【杀】使用",
        "结束阶段，你可以进行判定，若结果的点数大于{a}，摸{b}张牌；否则获得{c}点护甲",
    )
    numbers = [
        {"a": n % 10 + 1, "b": n // 10 % 10 + 1, "c": n // 100 + 1} for n in range(count // 5)
    ]
    return "".join(
        general(f"将{n}号", *(f.format(**one) for f in forms)) for n, one in enumerate(numbers)
    )


def scale():
    """Run after `build`, which reports the peak memory of every process so far."""
    times = {}
    with TemporaryDirectory() as folder:
        for count in (500, 5000):
            Path(folder, "many.sg").write_text(many_skills(count), encoding="utf-8")
            started = time.perf_counter()
            sgc("build", "many.sg", "-o", count, cwd=folder).check_returncode()
            times[count] = time.perf_counter() - started
        helps = []
        for _ in range(RUNS):
            started = time.perf_counter()
            sgc("--help", cwd=folder).check_returncode()
            helps.append(time.perf_counter() - started)
    memory = "" if os.name == "nt" else f" and {peak_megabytes():.0f} MB"
    print(f"5,000 skills: {times[5000]:.1f} s{memory}, {times[5000] / times[500]:.1f} times 500")
    print(f"--help: {median(helps):.2f} s")


def importing():
    """Each format in five random layouts, with the bundled skills' texts."""
    for suffix in (".txt", ".docx", ".xlsx"):
        runs = []
        for seed in range(5):
            with TemporaryDirectory() as folder:
                some, path = layouts.written(seed, suffix, Path(folder), count=500)
                runs.append(measured("import", path, "-o", "mine", cwd=folder))
                source = Path(folder, "mine", f"{seed}.sg").read_text(encoding="utf-8")
                assert layouts.described(source) == some
        seconds, megabytes = map(max, zip(*runs, strict=True))
        print(
            f"import: 500 generals from {suffix} in at most {seconds:.1f} s and {megabytes:.0f} MB"
        )
        assert seconds < 10 and megabytes < 300


def workbench():
    """From saving a file to the server's having its new face and its scenarios' results."""
    times = []
    with TemporaryDirectory() as folder:
        sgc("init", folder, cwd=folder).check_returncode()
        path = Path(folder, "generals.sg")
        text = path.read_text(encoding="utf-8")
        command = [sys.executable, "-X", "utf8", "-m", "sgc", "serve", folder, "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
            url, news = server.stdout.readline().partition("：")[2].strip(), {"version": "none"}
            for number in range(2, 22):
                started, mark = time.perf_counter(), f"手牌上限+{number}"
                more = f"  技能 多谋\n    你的{mark}\n\n  技能 轻身"
                path.write_text(text.replace("  技能 轻身", more), encoding="utf-8")
                while not all(one in news.get("html", "") for one in (mark, "<img", "个测试通过")):
                    with urlopen(f"{url}changes?after={news['version']}") as reply:
                        news = json.load(reply)
                times.append(time.perf_counter() - started)
                time.sleep(0.2)
            server.kill()
    # The first includes starting up.
    print(f"workbench: median {median(times[1:]):.2f} s, slowest {max(times[1:]):.2f} s")


if __name__ == "__main__":
    measures = {
        "build": build,
        "scale": scale,
        "import": importing,
        "editor": editor,
        "workbench": workbench,
        "table": benchmark_table.measure,
        "print": printing,
        "sim": sim,
        "seated": seated,
        "pool": pool,
    }
    with TemporaryDirectory() as bytecode:
        # As for a user, Python keeps what it compiles.
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=bytecode)
        sgc("build", cwd=bytecode).check_returncode()
        for name in sys.argv[1:] or measures:
            measures[name]()
