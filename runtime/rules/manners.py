"""What is said of one use in particular: 无距离限制的【杀】, （不能被响应）.

A manner does for its card what a modifier of the same stat does for every card that it fits.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from sgc.runtime.model.cards import Cards
from sgc.runtime.model.events import Use
from sgc.runtime.model.terms import Stat, signed

Manners = tuple[tuple[Stat, Any], ...]
# The name of the card to be made, or a test of the kinds to choose from. None leaves it as it is.
Kinds = str | Callable[[Cards], object] | None


class Mannered(NamedTuple):
    kinds: Kinds
    manners: Manners


Made = Kinds | Mannered


def in_manner(made: Made, manners: Manners | None) -> Mannered:
    kinds, had = made if isinstance(made, Mannered) else (made, ())
    return Mannered(kinds, had + (manners or ()))


def is_made_as(card: Cards, kinds: Kinds) -> bool:
    """A name stands for that very card, and not for its variants."""
    return bool(kinds(card)) if callable(kinds) else card.kind.name == kinds


def has(manners: Manners, stat: Stat) -> bool:
    return any(one is stat for one, _ in manners)


def total(manners: Manners, stat: Stat) -> int:
    return sum(signed(value) for one, value in manners if one is stat)


def adopt(use: Use) -> None:
    """Those that bear on what the card does, once its targets have been chosen."""
    for stat, value in use.card.manners:
        match stat:
            case Stat.UNANSWERABLE if value:
                use.proofs += ((None, value),)
            case Stat.UNANSWERABLE:
                use.barred |= {None}
            case Stat.UNCOUNTERABLE:
                use.is_sure = True
            case Stat.ANSWERS:
                name, count = value
                use.demands += ((None, name, count),)
            case Stat.DAMAGE_DEALT:
                use.bonus[None] = use.bonus.get(None, 0) + signed(value)
