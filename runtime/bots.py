"""Players that need no person."""

from collections.abc import Callable
from random import Random

from sgc.runtime.choices import Decision, Option, Player


class RandomBot:
    """Takes any legal option with equal chance."""

    def __init__(self, seed: int | str = 0) -> None:
        self._random = Random(f"bot {seed}")

    def choose(self, decision: Decision) -> Option:
        return self._random.choice(decision.options)


# The bots that can be named on the command line, each made from a seed.
BOTS: dict[str, Callable[[str], Player]] = {"random": RandomBot}
