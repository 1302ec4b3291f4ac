"""Remakes runtime/bots/fitted.py by self-play: python -m tests.scripts.fit_bot [SHARE [JOBS]]

This is simultaneous perturbation (SPSA). Every weight is nudged up or down at random, and that bot
plays its mirror image on one seed from both sides. The weights then move towards the winner's. The
result is their average over the later half, and does not depend on the number of jobs.

The weights of a fight are fitted first, on each game's first encounter alone: both bots then hold
the same cards, so luck mostly cancels. Those of the map need whole games. SHARE scales both runs.
"""

import sys
from contextlib import suppress
from dataclasses import asdict
from multiprocessing import Pool
from random import Random
from statistics import fmean
from typing import NamedTuple

from sgc.runtime import SmartBot
from sgc.runtime.bots.weights import Weights
from sgc.runtime.game import Game, play_out
from sgc.runtime.model.dealer import Dealer
from sgc.runtime.simulation.lineup import draw_lineup
from tests.helpers.support import ROOT, bundled_content

BATCH = 20
GUESSES = asdict(Weights())
NUDGES = {name: max(0.35 * abs(value), 0.15) for name, value in GUESSES.items()}
NUDGES |= {
    "hunt": 3,
    "eagerness": 1,
    "emptying": 0.5,
    "guard": 0.7,
    "exposure": 0.25,
    "keep_now": 0.06,
    "keep_promise": 0.08,
}
NUDGES |= {"copy": 0.12, "copy_limited": 0.15, "nearness": 0.12, "stay": 2, "lords_retreat": 3}
NUDGES |= {"tempo": 2.5, "besieging": 3, "besieged": 3, "defence": 1.5, "bare_defence": 2.5}
NUDGES |= dict.fromkeys(("lords_health", "palace_health", "spare_health", "low_health"), 0.4)
NUDGES |= dict.fromkeys(("first_if_escapable", "first_if_feeding", "patience", "map_skill"), 0.6)
NUDGES |= dict.fromkeys(("keep_in_danger", "worn_armour", "siege", "support"), 0.4)
SHARES = ("copy", "copy_limited", "surplus", "nearness")
# The others mean nothing below zero.
SIGNED = ("spare_health", "lords_health", "palace_health", "hunt", "guard", "lords_retreat")
SIGNED += ("keep_harm", "keep_strike", "keep_delayed", "map_skill", "worn_armour")
SIGNED += ("first_if_escapable", "first_if_feeding", "besieging", "besieged")


def played(players, seed, watch=lambda game: None):
    content = bundled_content()
    game = Game(content, players, Dealer(seed), False)
    game.on_free_action = lambda: watch(game)
    with suppress(FightOver):
        play_out(game, draw_lineup(content, seed, draft=False, focus=None))
    return game


def south_wins(players, seed):
    """1 if the first player wins, -1 if it loses, and 0 for a draw."""
    winner = played(players, seed).winner
    return 0 if winner is None else 1 - 2 * winner.index


class FightOver(Exception):
    pass


def south_gains(players, seed):
    """By the first encounter, in generals. A lord counts as three, and a palace as one."""

    def watch(game):
        if game.encounters and not game.encounter:
            raise FightOver

    def left(side):
        picked = (one for one in game.pieces if one.first_side is side)
        lost = sum(3 if x.is_lord else 1 for x in picked if not x.alive or x.side is not side)
        walls = sum(game.durability[cell] for cell in game.content.board.thrones(side.index))
        return walls / game.rules.durability - lost

    game = played(players, seed, watch)
    return left(game.sides[0]) - left(game.sides[1])


class Stage(NamedTuple):
    names: list
    score: object
    # No measurement uses these seeds.
    first_seed: int
    pairs: int
    # How far a point of the score moves each weight, as a share of its nudge.
    rate: float


_NAMES = list(GUESSES)
STAGES = (
    Stage(_NAMES[: _NAMES.index("lord")], south_gains, 1_000_000, 12000, 0.007),
    Stage(_NAMES[_NAMES.index("lord") :], south_wins, 2_000_000, 6000, 0.01),
)


def bounded(name, value):
    least = -1e9 if name in SIGNED else 0.5 if name == "spread" else 0
    return min(max(value, least), 0.97 if name in SHARES else 1e9)


def moved(values, stage, seed, by):
    random = Random(seed)
    nudges = {name: by * random.choice((-1, 1)) * NUDGES[name] for name in stage.names}
    return values | {name: bounded(name, values[name] + nudges[name]) for name in nudges}


def margin(values, stage, seed):
    """By how much the bot that is nudged beats the one that is nudged the other way."""
    up, down = (Weights(**moved(values, stage, seed, by)) for by in (1, -1))
    first = stage.score([SmartBot(seed, up), SmartBot(-seed, down)], seed)
    return first - stage.score([SmartBot(seed, down), SmartBot(-seed, up)], seed)


def fit(values, stage, share, pool):
    path, pairs = [], round(share * stage.pairs)
    for start in range(stage.first_seed, stage.first_seed + pairs, BATCH):
        seeds = range(start, start + BATCH)
        margins = pool.starmap(margin, [(values, stage, seed) for seed in seeds], chunksize=1)
        for seed, won in zip(seeds, margins, strict=True):
            values = moved(values, stage, seed, stage.rate * won)
        path.append(values)
        print(f"{stage.score.__name__}: {len(path) * BATCH} of {pairs}", end="\r", flush=True)
    later = path[len(path) // 2 :]
    return {name: round(fmean(one[name] for one in later), 2) for name in values}


def write(values):
    lines = "".join(f"    {name}={value},\n" for name, value in values.items())
    (ROOT / "runtime" / "bots" / "fitted.py").write_text(
        '"""Written by `python -m tests.scripts.fit_bot`."""\n\n'
        f"from sgc.runtime.bots.weights import Weights\n\nFITTED = Weights(\n{lines})\n",
        encoding="utf-8",
    )


def main(share="1", jobs=None):
    values = GUESSES
    with Pool(jobs and int(jobs)) as pool:
        for stage in STAGES:
            write(values := fit(values, stage, float(share), pool))


if __name__ == "__main__":
    main(*sys.argv[1:])
