"""Whether a card may be used just now, and on whom."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sgc.runtime.choices import Question
from sgc.runtime.engine import modifiers
from sgc.runtime.engine.asking import choose_pieces
from sgc.runtime.fight import handling
from sgc.runtime.model.cards import Cards
from sgc.runtime.model.content import Usage
from sgc.runtime.model.happenings import Happening, Query
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import Category, Stat, Way


class Terms(NamedTuple):
    """The occasion on which a card is to be used."""

    # The happening that it answers, and the usages that answer it.
    cause: Happening | None = None
    usages: tuple[Usage, ...] = ()
    # Whether the card's own limit on uses is checked, and this use counted against it.
    counted: bool = False
    ignore_distance: bool = False
    # A piece that has to be the target.
    target: Piece | None = None


class Plan(NamedTuple):
    usage: Usage
    candidates: list[Piece]


@contextmanager
def spending(piece: Piece, card: Cards) -> Iterator[None]:
    """Cards spent on a use give it nothing: no range, no extra uses, no hand to show."""
    game = piece.game
    before, game.being_spent = game.being_spent, card.all
    try:
        yield
    finally:
        game.being_spent = before


def is_banned(piece: Piece, card: Cards, way: str) -> bool:
    return modifiers.holds(Stat.BANNED, Query(piece, card, way=way))


def plan(piece: Piece, card: Cards, terms: Terms) -> Plan | None:
    """The first of the card's usages that is legal on these terms."""
    for usage in card.kind.usages:
        if (usage in terms.usages) if terms.cause else not usage.deeds:
            with spending(piece, card):
                candidates = _candidates(piece, card, usage, terms)
            if candidates is not None:
                return Plan(usage, candidates)
    return None


def _candidates(piece: Piece, card: Cards, usage: Usage, terms: Terms) -> list[Piece] | None:
    if not usage.applies(card.kind, piece, terms.cause) or is_banned(piece, card, Way.USE):
        return None
    if terms.counted and not _has_uses_left(piece, card, usage):
        return None
    if usage.targets is None:
        return [] if terms.target in (None, piece) else None
    query = Query(piece, card)
    anywhere = terms.ignore_distance or modifiers.holds(Stat.NO_DISTANCE_LIMIT, query)
    listed = usage.targets(card.kind, piece, terms.cause, anywhere)
    candidates = [target for target in listed if can_target(piece, card, target)]
    least = usage.choose[0] if usage.choose else 1
    if len(candidates) < least or (terms.target is not None and terms.target not in candidates):
        return None
    return [terms.target] if terms.target and usage.choose and least == 1 else candidates


def can_target(piece: Piece, card: Cards, target: Piece) -> bool:
    if card.kind.category == Category.DELAYED and not handling.has_room(target, card):
        return False
    return target.fighting and not modifiers.holds(Stat.UNTARGETABLE, Query(target, card, piece))


def count_key(card: Cards, usage: Usage) -> tuple[str, int]:
    """Variants of a card share one count."""
    return card.kind.family, card.kind.usages.index(usage)


def _has_uses_left(piece: Piece, card: Cards, usage: Usage) -> bool:
    if usage.limit is None:
        return True
    left = piece.game.periods.left(piece, count_key(card, usage), usage.limit)
    query = Query(piece, card)
    return (
        left > 0
        or modifiers.holds(Stat.NO_USE_LIMIT, query)
        or left + modifiers.total(Stat.EXTRA_USES, query) > 0
    )


def choose_targets(piece: Piece, found: Plan, terms: Terms) -> list[Piece]:
    if found.usage.choose is None:
        return found.candidates
    least, most = found.usage.choose
    if terms.target is None:
        return choose_pieces(piece, found.candidates, least, most, question=Question.TARGET)
    others = [other for other in found.candidates if other is not terms.target]
    rest = choose_pieces(piece, others, least - 1, least - 1, question=Question.TARGET)
    return [terms.target, *rest]
