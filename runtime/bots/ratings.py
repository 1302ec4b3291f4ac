"""What cards and skills are worth at any time, read off their outlooks once for each content."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, cast

from sgc.runtime.model.content import Ability, CardKind, Content, Modifier, Skill
from sgc.runtime.model.terms import BEYOND_FIGHTS, EQUIPMENT, Deed, Tag
from sgc.runtime.outlook import ON, THRONE, TOUCHING, Good, Outlook, Stake, Who

# Everything is reckoned in cards.
HEALTH = 2.0
_UNITS: dict[str, float] = {
    Good.CARDS: 1,
    Good.HAND: 2.5,
    Good.SPENT: 2,
    Good.HEALTH: HEALTH,
    Good.EDGE: 1,
    Good.STOCK: 0.5,
    Good.USE: 1.4,
    Good.AIMED_AT: -1.4,
    Good.UNDO: 1.5,
    Good.CAPTURE: -2,
    Good.DEATH: -4,
}
_OURS = (Who.YOU, Who.ALLIES, Who.OWN_SIDE, Who.OWN_GENERALS, Who.OWN_LORD)
_THEIRS = (Who.ENEMIES, Who.ENEMY_GENERALS, Who.ENEMY_LORD)
# The stages of a 出牌阶段. What is done first can make the later things better, or possible.
DRAWING, EQUIPPING, STRIPPING, BOOSTING, STRIKING, LAST = range(6)
_BINDING = (Good.PICK, Good.PICK_ON_MAP, Good.EACH)


class CardRating(NamedTuple):
    # What it is worth to have in hand.
    keep: float
    # The outlook of using it in the 出牌阶段, and those of using it in answer to something.
    free: Outlook
    answers: tuple[Outlook, ...]
    rescues: bool
    # What it is worth once equipped; 0 for any other card.
    worn: float
    stage: int
    # It takes all its targets, with no choice among them.
    hits_all: bool = False
    # Its user chooses whom to use it on.
    is_aimed: bool = False


class SkillRating(NamedTuple):
    # What it adds to its owner's strength in a fight, and what it gives others from outside one.
    fight: float
    support: float
    # Where it likes to stand, and how much.
    grounds: tuple[tuple[str, float], ...]
    # For whom it makes a token worth standing on.
    tokens: tuple[tuple[str, str, float], ...]


def stakes_in(outlook: Outlook) -> Iterator[Stake]:
    for stake in outlook:
        yield stake
        if not isinstance(stake[3], str):
            for inner in stake[3]:
                yield from stakes_in(inner)


def _rough(outlook: Outlook, other: int, chosen: int = -1) -> float:
    """The worth to 你, with no table to look at. `other` is 1 if the unnamed party is a friend."""
    total = 0.0
    for who, good, amount, detail in outlook:
        sign = 1 if who in _OURS else -1 if who in _THEIRS else other
        sign = chosen if who == Who.CHOSEN else sign
        if isinstance(detail, str):
            total += sign * amount * _UNITS.get(good, 0)
        elif good in _BINDING:
            total += amount * _rough(detail[0], other, sign)
        else:
            worths = [_rough(one, other, chosen) for one in detail]
            total += amount * (max(worths) if sign > 0 else sum(worths) / len(worths))
    return total


def rough_worth(outlook: Outlook) -> float:
    return max(_rough(outlook, 1), _rough(outlook, -1))


def worth_to_target(outlook: Outlook) -> float:
    return (_rough(outlook, 1) - _rough(outlook, -1)) / 2


def _lasting(abilities: Iterable[Ability]) -> float:
    """What the abilities give over a whole fight. Each counts for less than it promises."""
    total = 0.0
    for ability in abilities:
        worth = rough_worth(ability.outlook)
        if isinstance(ability, Modifier):
            total += min(1.5 * worth, 3)
        elif ability.topics[0][0] not in BEYOND_FIGHTS:
            total += min(max(worth, 0.3), 3)
    return total


@lru_cache(maxsize=4096)
def stage_of(outlook: Outlook) -> int:
    stakes = list(stakes_in(outlook))
    if any(good == Good.HEALTH and amount < 0 for _, good, amount, _ in stakes):
        return STRIKING
    if any(good in (Good.USE, Good.AIMED_AT) for _, good, _, _ in stakes):
        return STRIKING
    if any(good in (Good.CAPTURE, Good.LEAVE) for _, good, _, _ in stakes):
        return LAST
    if any(good == Good.CARDS and amount >= 2 for _, good, amount, _ in stakes):
        return DRAWING
    boosts = any(good == Good.EDGE and detail for _, good, _, detail in stakes)
    return BOOSTING if boosts else STRIPPING


def _rate_card(kind: CardKind) -> CardRating:
    if kind.category in EQUIPMENT:
        worn = max(0.5 + 0.6 * _lasting(kind.abilities), 0.2)
        return CardRating(
            min(worn, 1.1), ((Who.YOU, Good.EDGE, worn, ""),), (), False, worn, EQUIPPING
        )
    free = next((usage.outlook for usage in kind.usages if not usage.deeds), ())
    free += tuple(stake for ability in kind.abilities for stake in ability.outlook)
    answers = tuple(usage.outlook for usage in kind.usages if usage.deeds)
    rescues = any(Deed.AWAITING_RESCUE in usage.deeds for usage in kind.usages)
    hits_all = any(not usage.deeds and usage.choose is None for usage in kind.usages)
    is_aimed = any(not usage.deeds and usage.choose for usage in kind.usages)
    keep = max(
        min(0.5 + 0.2 * rough_worth(free), 1.2),
        *(min(0.8 + 0.3 * rough_worth(one), 1.3) for one in answers),
        (1.7 + 0.2 * rough_worth(free)) * rescues,
    )
    return CardRating(keep, free, answers, rescues, 0, stage_of(free), hits_all, is_aimed)


def _rate_skills(skills: tuple[type[Skill], ...]) -> SkillRating:
    grounds: dict[str, float] = {}
    tokens: list[tuple[str, str, float]] = []
    for skill in skills:
        if Tag.ALLIED in skill.tags:
            grounds[TOUCHING] = 1
        if Tag.LORD in skill.tags:
            grounds[THRONE] = 3
        for ability in skill.abilities:
            for who, good, amount, detail in ability.outlook:
                if good == Good.GROUND and isinstance(detail, str) and detail.startswith(ON):
                    tokens.append((who, detail, amount))
                elif good == Good.GROUND and isinstance(detail, str):
                    grounds[detail] = amount
    return SkillRating(
        sum(_lasting(skill.abilities) for skill in skills if Tag.MAP not in skill.tags),
        sum(_lasting(skill.abilities) for skill in skills if Tag.MAP in skill.tags),
        tuple(grounds.items()),
        tuple(tokens),
    )


# Cast, because mypy takes a tuple of classes to be unhashable.
rate_skills = cast(Callable[[tuple[type[Skill], ...]], SkillRating], lru_cache(4096)(_rate_skills))


@lru_cache(maxsize=8)
def card_ratings(content: Content) -> dict[str, CardRating]:
    return {name: _rate_card(kind) for name, kind in content.cards.items()}
