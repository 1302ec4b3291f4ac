"""What the rules know of a pick, beyond its options."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from sgc.runtime.model.content import Source, Usage
from sgc.runtime.model.decisions import Option


class Purpose(StrEnum):
    # Discarding down to the hand limit.
    HAND_LIMIT = auto()
    # The targets of a card, and the cards or the kind of card that a skill makes one of.
    TARGETS = auto()
    CONVERSION = auto()
    # Cards go onto or under the deck in the order picked, highest first.
    TOP = auto()
    BOTTOM = auto()
    # As TOP, and those that are left are then ordered for the BOTTOM.
    TOP_THEN_BOTTOM = auto()
    # The next cell of a move that has begun.
    STEP = auto()


@dataclass(slots=True)
class Request:
    """Several things are picked one at a time, and all those questions share one of these."""

    purpose: Purpose | None = None
    # The card being aimed, or the skill that makes one. Neither is running yet.
    source: Source | None = None
    usage: Usage | None = None
    # The operation that cards or a number are for, the facet to name, or the words to agree to.
    matter: str = ""
    least: int = 1
    most: int = 1
    # What each option stands for, as it was at first, and those that have been picked.
    among: Sequence[tuple[Option, object]] = ()
    chosen: Sequence[object] = ()
