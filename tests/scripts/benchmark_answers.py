"""What `sgc sim` promises of its answers: `suggest`, `twins` and `pairs`, or all three."""

import json
import os
import sys
import time
from pathlib import Path
from statistics import variance
from tempfile import TemporaryDirectory

from sgc.compiler.apps.balance.running import Entry, play_all
from sgc.compiler.apps.balance.tally import Tally, outcome_for
from sgc.compiler.backends.python.package import emit_package
from sgc.runtime.simulation import DEFAULT_BOTS, Match
from tests.apps.test_sim_statistics import most_by_chance
from tests.helpers.simulated import MODES, SMALL, studied
from tests.helpers.support import compile_text, general, sgc

OVERPOWERED = general("霸王", "当一名角色使用牌后，你可以摸两张牌").replace("霸王1", "扛鼎")
SECONDS, RUNS, GAMES = 300, 30, 400


def suggest():
    """An overpowered general among the bundled ones, on the map, with every default."""
    with TemporaryDirectory() as folder:
        Path(folder, "mine.sg").write_text(OVERPOWERED, encoding="utf-8")
        started, before = time.perf_counter(), os.times()
        done = sgc(
            "sim", "mine.sg", "--focus", "霸王", "--suggest", "--jobs", 2, "--json", cwd=folder
        )
    seconds = time.perf_counter() - started
    # Windows does not count a child's time.
    used = sum(os.times()[2:4]) - sum(before[2:4])
    search = json.loads(done.stdout)["suggestions"]
    print(f"{seconds:.0f} s, {used:.0f} s of CPU, {len(search['screened'])} variants")
    for one in (search | {"changes": ["as it is"]}, *search["edits"]):
        print(" ", *one["changes"], one["verdict"], one["ratings"]["as_general"])
    is_mended = any(one["verdict"] == "inside" for one in search["edits"])
    return search["verdict"] == "outside" and is_mended and seconds <= SECONDS


def twins():
    """Runs that stop at a precision, among generals who are all alike, so any verdict is false.

    The two bots differ, or else the games of a pair would mirror each other exactly.
    """
    bots, passed = ("smart", "random"), True
    matches = {
        "versus": Match(bots, pool=("丁",), versus=("戊",), paired=True),
        "focus": Match(bots, focus="丁", paired=True),
    }
    for mode in MODES:
        for name, match in matches.items():
            alarms = 0
            for run in range(RUNS):
                plan = {"games": 1000, "seed": 1000 * run, "precision": 0.25}
                found = studied(SMALL, match=match, mode=mode, **plan)
                own = found["generals"]["丁"]
                rate = found.get("contest") or own.get("overall") or own["as_general"]
                alarms += rate["significant"]
            print(f"{mode or 'map'}, {name}: {alarms} verdicts in {RUNS} runs")
            passed &= alarms <= most_by_chance(RUNS)
    return passed


def pairs():
    """The games that a rate needs in pairs, as a share of those that it needs without."""
    matches = {
        "focus": Match(DEFAULT_BOTS, focus="关羽", paired=True),
        "versus": Match(DEFAULT_BOTS, pool=("关羽",), versus=("赵云",), paired=True),
    }
    for mode in MODES[:2]:
        program = compile_text("", mode=mode).program
        for name, match in matches.items():
            entry, tally = Entry(emit_package(program), match), Tally(program, match)
            scores = [
                outcome_for(game, next(s.side for s in tally.starters(game) if s.name == "关羽"))
                if name == "focus"
                else tally.contest_outcome(game)
                for _, [game] in play_all([entry], range(GAMES), 1, bool)
            ]
            sums = [first + second for first, second in zip(scores[::2], scores[1::2], strict=True)]
            print(f"{mode or 'map'}, {name}: {variance(sums) / (2 * variance(scores)):.2f}")
    return True


if __name__ == "__main__":
    parts = {part.__name__: part for part in (suggest, twins, pairs)}
    results = [parts[name]() for name in sys.argv[1:] or parts]
    sys.exit(not all(results))
