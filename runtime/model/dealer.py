"""All of a game's chance, so that content, seed and choices determine the game."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import filterfalse
from random import Random
from typing import TypeVar

from sgc.runtime.model.cards import IS_EVENT, Card

T = TypeVar("T")


@cache
def _picks(size: int) -> list[tuple[int, int]]:
    """For each step of a shuffle, the last place to pick from and the bits that it takes."""
    return [(left - 1, left.bit_length()) for left in range(size, 0, -1)]


class Dealer:
    def __init__(self, seed: int) -> None:
        # Seeding with text keeps a seed apart from its negative, and from a bot's seed.
        self.random = Random(f"dealer {seed}")

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """Gives what `Random.sample` would, which takes twice as long over a deck."""
        bits, left = self.random.getrandbits, list(items)
        for last, width in _picks(len(left)):
            while (index := bits(width)) > last:
                pass
            left[index], left[last] = left[last], left[index]
        return left[::-1]

    def calls(self, items: Sequence[T]) -> Iterator[T]:
        """Names items at random for as long as it is asked, some more than once."""
        while True:
            yield self.random.choice(items)

    def new_deck(self, cards: Sequence[Card]) -> list[Card]:
        """The deck from which an encounter's opening hands are dealt, top first."""
        return self.shuffled(list(filterfalse(IS_EVENT, cards)))

    def position(self, deck_size: int) -> int:
        """Where a random event goes into the deck after the deal."""
        return self.random.randint(0, deck_size)
