"""What all the games of one run have in common, and what each one's seed decides."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

DEFAULT_BOTS = ("smart", "smart")


class Deal(NamedTuple):
    # Seeds the lots, the cards and the bots.
    number: int
    # It is the second game of a pair, in which sides are changed.
    swapped: bool = False


@dataclass(frozen=True)
class Match:
    # Keys of `BOTS`.
    bots: tuple[str, str]
    # The bots pick their generals, which are otherwise drawn by lot.
    draft: bool = False
    # A general who is in every game.
    focus: str | None = None
    # The generals who take part, or none for all of them. It has the one in focus.
    pool: tuple[str, ...] = ()
    # Other generals, against whom the pool plays.
    versus: tuple[str, ...] = ()
    # Each even seed and the next share one deal, so that its luck cancels out.
    paired: bool = False

    def deal(self, seed: int) -> Deal:
        if not self.paired:
            return Deal(seed)
        # In a draft only the general in focus can be moved, and a mere repeat would be wasted.
        can_swap = bool(self.focus) or not self.draft
        # Seats go round with the number. Scrambling it makes every pair a like, independent draw,
        # which statistics that may stop at any pair depend on.
        number = Random(f"pair {seed // 2 if can_swap else seed}").getrandbits(48)
        return Deal(number, can_swap and seed % 2 == 1)
