"""Whether a card may be used just now, and on whom."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from sgc.runtime.engine import modifiers
from sgc.runtime.engine.asking import choose_pieces
from sgc.runtime.fight import table
from sgc.runtime.model.cards import Card, Cards
from sgc.runtime.model.content import Method, Usage
from sgc.runtime.model.happenings import Happening, Query
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import EQUIPMENT, Category, Stat, Way

T = TypeVar("T")
_BANNED, _UNTARGETABLE, _DELAYED = Stat.BANNED, Stat.UNTARGETABLE, Category.DELAYED


@dataclass(slots=True)
class Terms:
    """The occasion on which a card is to be used."""

    # The happening that it answers, and the usages that answer it.
    cause: Happening | None = None
    usages: tuple[Usage, ...] = ()
    # Whether the card's own limit on uses is checked, and this use counted against it.
    counted: bool = False
    ignore_distance: bool = False
    # A piece that has to be the target.
    target: Piece | None = None
    # A card that may not answer it.
    proof_against: str | None = None


@dataclass(slots=True)
class Plan:
    usage: Usage
    candidates: list[Piece]


def _spending(piece: Piece, card: Cards, work: Callable[..., T], *arguments: object) -> T:
    """Cards spent on a use give it nothing: no range, no extra uses, no hand to show."""
    game = piece.game
    before, game.being_spent = game.being_spent, card
    try:
        return work(*arguments)
    finally:
        game.being_spent = before


def is_banned(piece: Piece, card: Cards, way: str) -> bool:
    awake = piece.game.listeners.awake
    return _BANNED in awake and modifiers.holds(_BANNED, Query(piece, card, way=way))


def plan(piece: Piece, card: Cards, terms: Terms) -> Plan | None:
    """The first of the card's usages that is legal on these terms."""
    for usage in card.kind.usages:
        if (usage in terms.usages) if terms.cause else not usage.deeds:
            candidates = _spending(piece, card, _candidates, piece, card, usage, terms)
            if candidates is not None:
                return Plan(usage, candidates)
    return None


def _candidates(piece: Piece, card: Cards, usage: Usage, terms: Terms) -> list[Piece] | None:
    if not usage.applies(card.kind, piece, terms.cause) or is_banned(piece, card, Way.USE):
        return None
    if card.kind.category in EQUIPMENT and not table.has_slot(piece, card):
        return None
    used_up = terms.counted and bool(usage.limits) and not _has_uses_left(piece, card, usage)
    if used_up and Stat.NO_USE_LIMIT not in piece.game.listeners.awake:
        return None
    if usage.targets is None:
        blocked = used_up and not _waives(Stat.NO_USE_LIMIT, piece, card, piece.game.nobody)
        return [] if terms.target in (None, piece) and not blocked else None
    candidates = [
        target
        for target in _in_reach(piece, card, usage.targets, terms)
        if can_target(piece, card, target)
        and (not used_up or _waives(Stat.NO_USE_LIMIT, piece, card, target))
    ]
    least = usage.choose[0] if usage.choose else 1
    if len(candidates) < least or (terms.target is not None and terms.target not in candidates):
        return None
    return [terms.target] if terms.target and usage.choose and least == 1 else candidates


def _waives(stat: Stat, piece: Piece, card: Cards, target: Piece) -> bool:
    return modifiers.holds(stat, Query(piece, card, target))


def _in_reach(piece: Piece, card: Cards, targets: Method, terms: Terms) -> list[Piece]:
    near: list[Piece] = targets(card.kind, piece, terms.cause, terms.ignore_distance)
    if terms.ignore_distance or Stat.NO_DISTANCE_LIMIT not in piece.game.listeners.awake:
        return near
    far = targets(card.kind, piece, terms.cause, True)
    return [one for one in far if one in near or _waives(Stat.NO_DISTANCE_LIMIT, piece, card, one)]


def can_target(piece: Piece, card: Cards, target: Piece) -> bool:
    if card.kind.category == _DELAYED and not table.has_room(target, card):
        return False
    if _UNTARGETABLE not in piece.game.listeners.awake:
        return target.fighting
    return target.fighting and not modifiers.holds(_UNTARGETABLE, Query(target, card, piece))


def _has_uses_left(piece: Piece, card: Cards, usage: Usage) -> bool:
    """Variants of a card share one count."""
    left = min(piece.game.periods.left(piece, card.kind.family, limit) for limit in usage.limits)
    return left + modifiers.total(Stat.EXTRA_USES, Query(piece, card)) > 0


def choose_targets(piece: Piece, card: Cards, found: Plan, terms: Terms) -> list[Piece]:
    if found.usage.choose is None:
        return found.candidates
    least, most = found.usage.choose
    if terms.target is None:
        if card.kind.category != Category.DELAYED:
            extra = _spending(piece, card, modifiers.total, Stat.EXTRA_TARGETS, Query(piece, card))
            most = max(most + extra, least)
        return choose_pieces(piece, found.candidates, least, most, usage=found.usage)
    others = [other for other in found.candidates if other is not terms.target]
    rest = choose_pieces(piece, others, least - 1, least - 1, usage=found.usage)
    return [terms.target, *rest]


def without(piece: Piece, card: Card, test: Callable[[], object]) -> bool:
    """Whether something would still hold once the card had been spent."""
    return bool(_spending(piece, Cards([card]), test))
