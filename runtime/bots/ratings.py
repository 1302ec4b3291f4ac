"""What cards and skills are worth at any time, read off their outlooks once for each content."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, cast

from sgc.runtime.model.content import Ability, CardKind, Content, Modifier, Skill
from sgc.runtime.model.terms import BEYOND_FIGHTS, EQUIPMENT, Deed, Tag
from sgc.runtime.outlook import ON, THRONE, TOUCHING, Good, Outlook, Stake, Who, guessed

# Everything is reckoned in cards.
HEALTH = 2.0
_UNITS: dict[str, float] = {
    Good.CARDS: 1,
    Good.HAND: 2.5,
    Good.SPENT: 2,
    Good.HEALTH: HEALTH,
    Good.EDGE: 1,
    Good.MARK: 0.5,
    Good.PILE: 0.8,
    Good.REJUDGE: 1.7,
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
# A mark and a card on a general, where nothing is known to use them.
STORED: dict[str, float] = {Good.MARK: 0.4, Good.PILE: 1.1}
# The share of what one is later spent on that it is worth while it waits.
_WAITING = 0.75
_OPENINGS = (Deed.ENTERED, Deed.ATTACKED, Deed.WAS_ATTACKED)
_BINDING = (Good.PICK, Good.PICK_ON_MAP, Good.EACH)


class CardRating(NamedTuple):
    # The outlook of using it in the 出牌阶段, and those of using it in answer to something.
    free: Outlook
    answers: tuple[Outlook, ...]
    rescues: bool
    # What its abilities give once it is equipped.
    lasting: float
    stage: int
    # It takes all its targets, with no choice among them.
    hits_all: bool = False
    # Its user chooses whom to use it on.
    is_aimed: bool = False
    # Its target may pay to escape it; it goes better for the cards left in hand.
    is_escapable: bool = False
    feeds: bool = False


class SkillRating(NamedTuple):
    # What it adds to its owner's strength in a fight, and what it gives others from outside one.
    fight: float
    support: float
    # What it gives just once, on entering a fight as the attacker and as the defender.
    openings: tuple[float, float]
    # Where it likes to stand, and how much.
    grounds: tuple[tuple[str, float], ...]
    # For whom it makes a token worth standing on.
    tokens: tuple[tuple[str, str, float], ...]
    # What one of each mark, or one card of each pile, is worth for its later use.
    stores: dict[str, float]


def stakes_in(outlook: Outlook) -> Iterator[Stake]:
    for stake in guessed(outlook):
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
    outlook = guessed(outlook)
    return max(_rough(outlook, 1), _rough(outlook, -1))


def worth_to_target(outlook: Outlook) -> float:
    outlook = guessed(outlook)
    return (_rough(outlook, 1) - _rough(outlook, -1)) / 2


def _lasting(abilities: Iterable[Ability]) -> float:
    """What the abilities give over a whole fight. Each counts for less than it promises."""
    total = 0.0
    for ability in abilities:
        worth = rough_worth(ability.outlook)
        if isinstance(ability, Modifier):
            total += min(1.5 * worth, 3)
        elif (deed := ability.topics[0][0]) not in BEYOND_FIGHTS and not (
            ability.own and deed in _OPENINGS
        ):
            total += min(max(worth, 0.3), 3)
    return total


def _opening(skills: Iterable[type[Skill]], deed: Deed) -> float:
    abilities = (one for skill in skills for one in skill.abilities if one.own)
    heard = (one for one in abilities if one.topics[0][0] in (deed, Deed.ENTERED))
    return sum(max(rough_worth(one.outlook), 0) for one in heard)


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
        return CardRating(
            ((Who.YOU, Good.EDGE, 1, ""),), (), False, _lasting(kind.abilities), EQUIPPING
        )
    free = next((usage.outlook for usage in kind.usages if not usage.deeds), ())
    free += tuple(stake for ability in kind.abilities for stake in ability.outlook)
    answers = tuple(usage.outlook for usage in kind.usages if usage.deeds)
    rescues = any(Deed.AWAITING_RESCUE in usage.deeds for usage in kind.usages)
    hits_all = any(not usage.deeds and usage.choose is None for usage in kind.usages)
    is_aimed = any(not usage.deeds and usage.choose for usage in kind.usages)
    is_escapable = any(one[:2] == (Who.TARGET, Good.CHOICE) for one in free)
    feeds = any(one[1] == Good.STOCK for one in free)
    return CardRating(
        free, answers, rescues, 0, stage_of(free), hits_all, is_aimed, is_escapable, feeds
    )


def _stores(abilities: Iterable[Ability]) -> dict[str, float]:
    """By the ability that makes the most of each: by spending it, or else by counting it."""
    found: dict[str, float] = {}
    for ability in abilities:
        stakes = [one for one in stakes_in(ability.outlook) if one[1] in STORED and one[2] <= 0]
        # The first to name one is what spends it, if anything does.
        for name, (_, good, amount, _) in {str(one[3]): one for one in stakes[::-1]}.items():
            gain = rough_worth(ability.outlook) - amount * _UNITS[good]
            worth = _WAITING * gain / max(-amount, 1) if amount else STORED[good] + _WAITING * gain
            found[name] = max(found.get(name, 0), worth)
    return found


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
        (_opening(skills, Deed.ATTACKED), _opening(skills, Deed.WAS_ATTACKED)),
        tuple(grounds.items()),
        tuple(tokens),
        _stores(ability for skill in skills for ability in skill.abilities),
    )


# Cast, because mypy takes a tuple of classes to be unhashable.
rate_skills = cast(Callable[[tuple[type[Skill], ...]], SkillRating], lru_cache(4096)(_rate_skills))


@lru_cache(maxsize=8)
def card_ratings(content: Content) -> dict[str, CardRating]:
    return {name: _rate_card(kind) for name, kind in content.cards.items()}
