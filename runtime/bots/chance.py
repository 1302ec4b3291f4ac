"""The bot that leaves everything to chance."""

from random import Random

from sgc.runtime.model.decisions import Option
from sgc.runtime.views.player import Decision


class RandomBot:
    """Takes any legal option with equal chance."""

    def __init__(self, seed: int | str = 0) -> None:
        self._bits = Random(f"bot {seed}").getrandbits

    def choose(self, decision: Decision) -> Option:
        """As `Random.choice` would, which takes three times as long."""
        options = decision.options
        while (index := self._bits(len(options).bit_length())) >= len(options):
            pass
        return options[index]
