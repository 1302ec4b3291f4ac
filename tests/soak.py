"""Plays many audited random games: python tests/soak.py [GAMES]. The test suite plays a few."""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from audit import audited_games, names_in
from sgc.runtime.scenario.runner import run
from support import bundled, bundled_content


def play(seeds):
    return audited_games(bundled_content(), seeds)


def main(games):
    batches = [range(start, min(start + 50, games)) for start in range(0, games, 50)]
    with ProcessPoolExecutor() as pool:
        fired = sum(pool.map(play, batches), Counter())
    names = names_in(bundled().program)
    print(f"{games} games, no error")
    print("only in scenarios:", *(name for name in names if not fired[name]))
    for scenario in bundled().scenarios:
        fired += run(bundled_content(), scenario).fired
    never = [name for name in names if not fired[name]]
    print("never fired:", *never or ["none"])
    return 1 if never else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 2000))
