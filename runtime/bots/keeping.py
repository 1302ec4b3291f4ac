"""What each card is worth to have in hand or to wear, read off its outlooks."""

from functools import lru_cache
from typing import NamedTuple

from sgc.runtime.bots.ratings import CardRating, card_ratings, rough_worth
from sgc.runtime.bots.weights import Weights
from sgc.runtime.model.content import CardKind, Content
from sgc.runtime.model.terms import EQUIPMENT, Category
from sgc.runtime.outlook import Good, Outlook, Who, guessed


class Price(NamedTuple):
    keep: float
    # What each further copy is worth, as a share of the one before.
    copy: float
    # It stops a card or saves a life.
    is_defence: bool = False
    # Once equipped; 0 for any other card.
    worn: float = 0


def _total(outlook: Outlook, who: str, good: str) -> float:
    return sum(one[2] for one in guessed(outlook) if one[:2] == (who, good))


def _to_use(kind: CardKind, free: Outlook, w: Weights) -> float:
    harms = kind.deals_damage
    return (
        w.keep_free
        + w.keep_promise * min(rough_worth(free), 3.5)
        + w.keep_drawing * min(max(_total(free, Who.YOU, Good.CARDS), 0), 2)
        + w.keep_harm * harms
        + w.keep_strike * (harms and kind.category == Category.BASIC)
        + w.keep_delayed * (kind.category == Category.DELAYED)
    )


def _to_answer(kind: CardKind, outlook: Outlook, w: Weights) -> float:
    if not _total(outlook, Who.YOU, Good.UNDO):
        return w.keep_answer * min(0.6 + 0.2 * rough_worth(outlook), 1.2)
    return w.keep_dodge if kind.category == Category.BASIC else w.keep_counter


def _price(kind: CardKind, rating: CardRating, w: Weights) -> Price:
    if kind.category in EQUIPMENT:
        worn = w.worn + w.worn_abilities * rating.lasting
        worn = max(worn + w.worn_armour * (kind.category == Category.ARMOUR), 0.2)
        return Price(w.keep_equipment * min(worn, 1.2), w.copy_limited, worn=worn)
    if rating.rescues:
        heals = _total(rating.free, Who.YOU, Good.HEALTH) > 0
        return Price(w.keep_rescue + w.keep_cure * heals, 1, True)
    answers = (_to_answer(kind, one, w) for one in rating.answers)
    keep = max([0.1, _to_use(kind, rating.free, w), *answers])
    is_limited = kind.category == Category.DELAYED or any(one.limits for one in kind.usages)
    stops = any(_total(one, Who.YOU, Good.UNDO) for one in rating.answers)
    return Price(keep, w.copy_limited if is_limited else w.copy, stops)


@lru_cache(maxsize=8)
def prices(content: Content, weights: Weights) -> dict[str, Price]:
    ratings = card_ratings(content)
    return {name: _price(kind, ratings[name], weights) for name, kind in content.cards.items()}
