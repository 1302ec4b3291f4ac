"""What the compiler derives about an effect for players: who stands to gain or lose what."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache
from typing import Any, TypeAlias


class Who(StrEnum):
    """The piece that a stake concerns. Allies and enemies are those of 你."""

    YOU = auto()
    # The target of the card whose effect this is.
    TARGET = auto()
    # The piece that the timing's event befalls, and the one that brought it about.
    SUBJECT = auto()
    SOURCE = auto()
    CURRENT = auto()
    OWN_LORD = auto()
    ENEMY_LORD = auto()
    # The piece of the nearest enclosing PICK or EACH, and that of the one before.
    CHOSEN = auto()
    EARLIER = auto()
    # Groups.
    ENEMIES = auto()
    ALLIES = auto()
    OWN_SIDE = auto()
    OWN_GENERALS = auto()
    ENEMY_GENERALS = auto()
    GENERALS = auto()
    OTHERS = auto()
    EVERYONE = auto()


class Good(StrEnum):
    """What is at stake. A negative amount is a loss to the piece."""

    # The detail may be PER_CARD, BY_RANK, STRIPPED or TAKEN.
    CARDS = auto()
    # So many times its whole hand.
    HAND = auto()
    # It takes back all the cards that it has just spent, which it cannot do if there are none.
    SPENT = auto()
    # For damage, the detail is DAMAGE and then its nature.
    HEALTH = auto()
    # The marks, or the cards on its general, that the detail names.
    MARK = auto()
    PILE = auto()
    # It puts a card of its choice in place of the judgement under way.
    REJUDGE = auto()
    # Any other advantage, in cards. If the detail names a card, it counts only with one to use.
    EDGE = auto()
    # An advantage for each card in its hand of the kind that the detail names.
    STOCK = auto()
    # It uses the card that the detail names, or one of its choice; or is that card's target.
    USE = auto()
    AIMED_AT = auto()
    # It sets off the random event that the detail names.
    EVENT = auto()
    # The event under way does not take place.
    UNDO = auto()
    DEATH = auto()
    CAPTURE = auto()
    # The detail may be RETREAT, which wins its side the strategic turn.
    LEAVE = auto()
    JOIN = auto()
    # An encounter with 你 as its attacker, and one that is about to start and does not.
    FIGHT = auto()
    AVOID = auto()
    # It moves, or is put, so many steps away; the detail may say HOME, ABROAD, AHEAD or BACK.
    MOVE = auto()
    SHIFT = auto()
    # It changes places with the piece that the detail names, or takes the lord's title.
    SWAP = auto()
    CROWN = auto()
    POINTS = auto()
    # It lays the token that the detail names; its side's palace gains durability; its side wins.
    TOKEN = auto()
    WALLS = auto()
    WIN = auto()
    # It does better on the terrain or ON the token that the detail names, or with a TOUCHING ally.
    GROUND = auto()
    # These hold outlooks as their detail. The piece takes one of several; or the one applies to a
    # piece picked from the group, among the fighters or on the map; or to each of the group.
    CHOICE = auto()
    PICK = auto()
    PICK_ON_MAP = auto()
    EACH = auto()
    # The first outlook holds during an encounter, and the second on the map.
    IF_FIGHTING = auto()
    # The first holds if the piece wins the 拼点 that comes before, and else the second.
    IF_WINNING = auto()
    # These have a `Gauge` in place of a piece. The first outlook holds if its test does, and else
    # the second; or the one outlook, which is written for its guess, grows with its number.
    IF = auto()
    TIMES = auto()


# What follows grows with the number of cards given up; the cards are compared by rank.
PER_CARD, BY_RANK = "per card", "by rank"
# 你 picks the card and may pick equipment, to discard it or to gain it.
STRIPPED, TAKEN = "stripped", "taken"
HOME, ABROAD, AHEAD, BACK, TOUCHING = "home", "abroad", "ahead", "back", "touching"
# Put before a terrain, for the cell at the piece's back.
BEHIND = "behind "
# Put before a token's name.
ON = "on "
# Any terrain on which a 主公技 works.
THRONE = "throne"
DAMAGE, RETREAT = "damage ", "retreat"
# What a gauge may need besides pieces: the judgement's card, and the ability's own event.
CARD, EVENT = "card", "event"


@dataclass(frozen=True, eq=False, slots=True)
class Gauge:
    """A condition or a number of an effect, to be worked out before the effect runs."""

    read: Callable[..., Any]
    # What `read` takes: each a Who, CARD or EVENT.
    needs: tuple[str, ...]
    # The odds or the number to go by, where it rests on a secret or on something yet to be chosen.
    guess: float
    # The odds of those parts of a condition that `read` leaves out.
    doubt: float = 1


# A Who or a gauge, a Good, the amount to be expected and a detail. Plain tuples are constants to
# Python, so generated code pays nothing to mention one.
Stake: TypeAlias = "tuple[Any, str, float, str | tuple[Outlook, ...]]"
Outlook: TypeAlias = "tuple[Stake, ...]"


def scaled(outlook: Iterable[Stake], by: float) -> Outlook:
    return tuple((who, good, amount * by, detail) for who, good, amount, detail in outlook)


@lru_cache(maxsize=4096)
def guessed(outlook: Outlook) -> Outlook:
    """What is left of it with no table to look at: each gauge gives way to its guess."""
    found: list[Stake] = []
    for who, good, amount, detail in outlook:
        if isinstance(detail, str):
            found.append((who, good, amount, detail))
        elif good == Good.TIMES:
            found += scaled(guessed(detail[0]), amount)
        elif good in (Good.IF, Good.IF_WINNING):
            odds = who.guess if good == Good.IF else 0.5
            found += scaled(guessed(detail[0]), amount * odds)
            found += scaled(guessed(detail[1]), amount * (1 - odds))
        else:
            found.append((who, good, amount, tuple(map(guessed, detail))))
    return tuple(found)
