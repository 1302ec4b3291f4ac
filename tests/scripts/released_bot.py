"""`smart` against that of the first release: python -m tests.scripts.released_bot [GAMES [SEED]]

The released bot's own code comes from git, and plays on the present engine. It is shown outlooks as
its compiler made them: with a guess for every condition and number, and flat marks and piles.
"""

import subprocess
import sys
from dataclasses import replace
from functools import cache
from importlib import import_module
from multiprocessing import Pool
from pathlib import Path
from tempfile import TemporaryDirectory

from sgc.compiler.backends.python.loader import load
from sgc.runtime import SmartBot
from sgc.runtime.outlook import DAMAGE, Good, guessed
from tests.helpers.support import ROOT, bundled
from tests.scripts.benchmark_release import RELEASE
from tests.scripts.fit_bot import south_wins

MODULES = ("campaign", "cardplay", "position", "ratings", "smart", "valuation")
# Where what it imports lives now.
MOVED = {
    "sgc.runtime.bots": "released",
    "sgc.runtime.choices": "sgc.runtime",
    "import DECLINING, ": "import ",
    "sgc.runtime.sight": "sgc.runtime.views.sight",
    "sgc.runtime.view ": "sgc.runtime ",
    ", Terrain\n": "\n",
    "from sgc.runtime.model.terms import Terrain\n": "",
    "Terrain.CITY": "'城池'",
    "Terrain.PALACE": "'宫殿'",
}
PRELUDE = "from sgc.runtime.model.decisions import DECLINING\n"
# For each one gained, and each one lost.
FLAT = {Good.MARK: (0.6, 0.4), Good.PILE: (1.1, 0.4), Good.REJUDGE: (0.7, 0.7)}


@cache
def released_class():
    with TemporaryDirectory() as folder:
        Path(folder, "released").mkdir()
        for name in MODULES:
            command = ["git", "show", f"{RELEASE}:runtime/bots/{name}.py"]
            code = subprocess.check_output(command, cwd=ROOT).decode()
            for old, new in MOVED.items():
                code = code.replace(old, new)
            Path(folder, "released", f"{name}.py").write_text(PRELUDE + code, encoding="utf-8")
        sys.path.insert(0, folder)
        return import_module("released.smart").SmartBot


@cache
def flat(outlook):
    def stake(who, good, amount, detail):
        if good in FLAT:
            return who, Good.EDGE, amount * FLAT[good][amount < 0], ""
        if isinstance(detail, str):
            return who, good, amount, "" if detail.startswith(DAMAGE) else detail
        return who, good, amount, tuple(map(flat, detail))

    return tuple(stake(*one) for one in guessed(outlook))


@cache
def flat_content():
    """A copy of the bundled game, and its skills by name."""
    content = load(bundled().program)
    skills = {x.name: x for one in content.generals.values() for x in one.skills + one.derived}
    for source in (*skills.values(), *content.cards.values()):
        for ability in (*source.abilities, *getattr(source, "usages", ())):
            object.__setattr__(ability, "outlook", flat(ability.outlook))
    return content, skills


def flat_occasion(one):
    return one and one._replace(outlook=flat(one.outlook), cause=flat_occasion(one.cause))


class FlatSight:
    def __init__(self, sight):
        self._sight = sight
        self.content, self._skills = flat_content()

    def __getattr__(self, name):
        return getattr(self._sight, name)

    def figure(self, number):
        figure = self._sight.figure(number)
        return figure._replace(skills=tuple(self._skills[one.name] for one in figure.skills))

    def ability(self, option):
        you, outlook = self._sight.ability(option)
        return you, flat(outlook)

    def aiming(self):
        return flat(self._sight.aiming())

    def occasion(self):
        return flat_occasion(self._sight.occasion())

    def prospect(self):
        one = self._sight.prospect()
        return one and one._replace(
            occasion=flat_occasion(one.occasion), outlooks=tuple(map(flat, one.outlooks))
        )


class Released:
    def __init__(self, seed):
        self.bot = released_class()(seed)

    def choose(self, decision):
        return self.bot.choose(replace(decision, sight=FlatSight(decision.sight)))


def game(number):
    """1 if the present bot wins, and -1 if it loses. Each seed is played from both sides."""
    seed, side = divmod(number, 2)
    players = [SmartBot(seed), Released(seed)]
    return south_wins(players[::-1], seed) * -1 if side else south_wins(players, seed)


def main(games=2000, seed=500_000):
    with Pool() as pool:
        results = pool.map(game, range(2 * seed, 2 * seed + games), chunksize=10)
    won, lost = results.count(1), results.count(-1)
    print(f"Of {games} games: {won} won ({won / games:.1%}), {lost} lost, the rest drawn")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
