"""Whether a card may be used just now, and on whom."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import TypeVar

from sgc.runtime.engine import modifiers
from sgc.runtime.engine.asking import choose_pieces
from sgc.runtime.model.cards import Card, Cards
from sgc.runtime.model.content import Usage, always
from sgc.runtime.model.events import Event, Query, Use
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import EQUIPMENT, Category, Stat, Way
from sgc.runtime.rules import bans, manners, measures
from sgc.runtime.rules.manners import Manners

T = TypeVar("T")
_BANNED, _DELAYED = Stat.BANNED, Category.DELAYED
_NO_USE_LIMIT, _NO_DISTANCE_LIMIT = Stat.NO_USE_LIMIT, Stat.NO_DISTANCE_LIMIT
_EXTRA_USES, _EXTRA_TARGETS = Stat.EXTRA_USES, Stat.EXTRA_TARGETS


@dataclass(slots=True)
class UseContext:
    """The occasion on which a card is to be used."""

    # The event that it answers, and the usages that answer it.
    cause: Event | None = None
    usages: tuple[Usage, ...] = ()
    # Whether the card's own limit on uses is checked, and this use counted against it.
    counted: bool = False
    ignore_distance: bool = False
    # A piece that has to be the target.
    target: Piece | None = None
    # A card that may not answer it.
    proof_against: str | None = None
    # More pieces that are targets with `target`, as far as each could be by itself.
    also: Sequence[Piece] = ()
    # What the effect that calls for it says of it, besides what the card itself carries.
    manners: Manners = ()


# A usage of a card, and the pieces that it could target.
Plan = tuple[Usage, list[Piece]]


def _spending(piece: Piece, card: Cards, work: Callable[[], T]) -> T:
    """Cards spent on a use give it nothing: no range, no extra uses, no hand to show."""
    game = piece.game
    before, game.being_spent = game.being_spent, card
    try:
        return work()
    finally:
        game.being_spent = before


def plan(piece: Piece, card: Cards, context: UseContext) -> Plan | None:
    """The first of the card's usages that is legal in this context."""
    game = piece.game
    if card.manners or context.manners:
        context = _eased(context, card.manners + context.manners)
    # As `_spending`, without the cost of a call for every card in every hand.
    before, game.being_spent = game.being_spent, card
    try:
        for usage in card.kind.usages:
            fits = usage in context.usages if context.cause else not usage.deeds
            if fits and (candidates := _candidates(piece, card, usage, context)) is not None:
                return usage, candidates
        return None
    finally:
        game.being_spent = before


def _eased(context: UseContext, said: Manners) -> UseContext:
    is_free = context.ignore_distance and not manners.has(said, Stat.REACH)
    return replace(
        context,
        counted=context.counted and not manners.has(said, _NO_USE_LIMIT),
        ignore_distance=is_free or manners.has(said, _NO_DISTANCE_LIMIT),
    )


def _candidates(piece: Piece, card: Cards, usage: Usage, context: UseContext) -> list[Piece] | None:
    kind, awake = card.kind, piece.game.listeners.awake
    if usage.applies is not always and not usage.applies(kind, piece, context.cause):
        return None
    if _BANNED in awake and not bans.may_spend(piece, card, Way.USE):
        return None
    if kind.category in EQUIPMENT and not (
        bans.has_slot(piece, card) and bans.may_target(piece, card, piece)
    ):
        return None
    used_up = context.counted and usage.limits and not has_uses_left(piece, card, usage)
    if used_up and _NO_USE_LIMIT not in awake:
        return None
    if usage.targets is None:
        blocked = used_up and not _waives(_NO_USE_LIMIT, piece, card, piece.game.nobody)
        return [] if context.target in (None, piece) and not blocked else None
    reached = usage.targets(kind, piece, context.cause, context.ignore_distance)
    if _NO_DISTANCE_LIMIT in awake and not context.ignore_distance:
        reached = _stretched(piece, card, reached, usage.targets(kind, piece, context.cause, True))
    candidates = (_unlimited if used_up else bans.targetable)(piece, card, reached)
    least = usage.choose[0] if usage.choose else 1
    if len(candidates) < least or (context.target is not None and context.target not in candidates):
        return None
    return [context.target] if context.target and usage.choose and least == 1 else candidates


def _stretched(piece: Piece, card: Cards, near: list[Piece], everyone: list[Piece]) -> list[Piece]:
    return [one for one in everyone if one in near or _waives(_NO_DISTANCE_LIMIT, piece, card, one)]


def _unlimited(piece: Piece, card: Cards, reached: list[Piece]) -> list[Piece]:
    """The targets on which a card may be used though it has no uses left."""
    allowed = (one for one in reached if bans.may_target(piece, card, one))
    return [one for one in allowed if _waives(_NO_USE_LIMIT, piece, card, one)]


def _waives(stat: Stat, piece: Piece, card: Cards, target: Piece) -> bool:
    return modifiers.holds(stat, Query(piece, card, target))


def has_uses_left(piece: Piece, card: Cards, usage: Usage) -> bool:
    """Variants of a card share one count."""
    game, name = piece.game, card.kind.family
    left = inf
    for limit in usage.limits:
        if (under_this := game.periods.left(piece, name, limit)) < left:
            left = under_this
    if _EXTRA_USES in game.listeners.awake and modifiers.bears_on(piece, _EXTRA_USES):
        left += modifiers.total(_EXTRA_USES, Query(piece, card))
    return left > 0


def choose_targets(
    piece: Piece, card: Cards, usage: Usage, candidates: list[Piece], context: UseContext
) -> list[Piece]:
    if usage.choose is None:
        # A skill that makes a card for everyone may say whom it is for.
        if not (context.target and card.made_by):
            return candidates
        return [one for one in candidates if one is context.target or one in context.also]
    least, most = usage.choose
    if context.target is None:
        if card.manners and card.kind.category != _DELAYED:
            most += manners.total(card.manners, _EXTRA_TARGETS)
        if _EXTRA_TARGETS in piece.game.listeners.awake and card.kind.category != _DELAYED:
            query = Query(piece, card)
            most += _spending(piece, card, lambda: modifiers.total(_EXTRA_TARGETS, query))
        return choose_pieces(
            piece, candidates, least, max(most, least), usage=usage, card=card.kind
        )
    others = [other for other in candidates if other is not context.target]
    also = () if card.kind.category == _DELAYED else context.also
    rest = [one for one in also if plan(piece, card, replace(context, target=one))]
    lacking, others = least - 1 - len(rest), [one for one in others if one not in rest]
    rest += choose_pieces(piece, others, lacking, lacking, usage=usage, card=card.kind)
    return [one for one in measures.at_hand(piece) if one is context.target or one in rest]


def is_within_reach(piece: Piece, use: Use) -> bool:
    """Whether the user could have named it as a target, as far as distance goes."""
    user, card, targets = use.piece, use.card, use.usage.targets
    if targets is None or manners.has(card.manners, _NO_DISTANCE_LIMIT):
        return True
    near = _spending(user, card, lambda: targets(card.kind, user, use.cause, False))
    is_far = piece not in near and piece in targets(card.kind, user, use.cause, True)
    return not is_far or _waives(_NO_DISTANCE_LIMIT, user, card, piece)


def without(piece: Piece, card: Card, test: Callable[[], object]) -> bool:
    """Whether something would still hold once the card had been spent."""
    return bool(_spending(piece, Cards([card]), test))
