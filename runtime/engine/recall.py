"""Sums and counts over cards and over what has happened."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar, cast

from sgc.runtime.engine.periods import history
from sgc.runtime.model.cards import Card, Cards, Face
from sgc.runtime.model.events import CardEvent, CardsMoved, Damage, Event, Use
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import MISSING, Deed, signed

T = TypeVar("T")
Wanted = Callable[[Piece | None], object]
# Each pass of a loop: its piece, and the running total after it.
Shares = list[tuple[Piece, T]]


def faces(cards: Iterable[Face]) -> Sequence[Face]:
    """For counting, cards that have moved on since are still among those named."""
    return (cards.as_they_were or cards.all) if isinstance(cards, Cards) else list(cards)


def how_many(cards: Iterable[Face]) -> int:
    """Of those that are still where they were."""
    return len(list(cards))


def variety(cards: Iterable[Face], facet: str) -> int:
    return len({card.facet(facet) for card in faces(cards)} - {""})


def rank_sum(cards: Cards) -> int:
    return sum(signed(card.rank) for card in faces(cards))


def extreme_rank(cards: Iterable[Face], which: str) -> float:
    ranks = [card.rank for card in faces(cards) if card.rank > 0]
    return (max if "大" in which else min)(ranks, default=MISSING)


def of_extreme_rank(cards: Iterable[Card], which: str) -> list[Card]:
    rank = extreme_rank(among := list(cards), which)
    return [card for card in among if card.rank == rank]


def like_any(cards: Iterable[Card], facet: str, models: Iterable[Card]) -> list[Card]:
    wanted = {card.facet(facet) for card in models}
    return [card for card in cards if card.facet(facet) in wanted]


def gathered(found: Sequence[Face]) -> Cards:
    """Cards from anywhere, or as they once were, to be asked about together."""
    if len(found) == 1 and isinstance(only := found[0], Cards):
        return only
    cards = Cards(card for face in found for card in _physical(face))
    cards.as_they_were = found
    return cards


def all_but(cards: Cards, others: Face) -> Cards:
    gone = set(_physical(others))
    rest = (face for face in cards.apart if face is not others)
    return gathered([face for face in rest if not (own := _physical(face)) or set(own) - gone])


def those_that(cards: Iterable[Card], wanted: Callable[[Face], object]) -> Cards:
    return Cards(card for card in cards if wanted(card))


def unplaced(cards: Cards) -> Cards:
    is_placed = cards.use and any(card.zone.owner for card in cards)
    return Cards() if is_placed else cards


def _physical(face: Face) -> Sequence[Card]:
    return face.all if isinstance(face, Cards) else (cast("Card", face),)


def is_among(card: Face, others: Iterable[Face]) -> bool:
    """Whether it is one of them, or is made of one."""
    own = _physical(card)
    return any(one in own for face in faces(others) for one in _physical(face))


def gained_by(card: Face, skill: str, gains: Sequence[Event]) -> bool:
    """Whether it was by the skill that the card, or one that it is made of, last came to hand."""
    moves = cast("Sequence[CardsMoved]", gains)
    return any(
        next((event.by for event in reversed(moves) if one in event.card.all), "") == skill
        for one in _physical(card)
    )


def lies_in(card: Face, area: str) -> bool:
    own = _physical(card)
    return bool(own) and all(one.area == area for one in own)


def shares_both(card: Face, others: Face, first: str, second: str) -> bool:
    return any(card.shares(first, one) and card.shares(second, one) for one in others.apart)


def thus(piece: Piece, *deeds: Deed, by: Wanted | None = None, to: Wanted | None = None) -> Cards:
    """The cards that the running ability has handled in these ways so far."""
    game = piece.game
    if not game.frames.stack:
        return Cards()
    frame = game.frames.stack[-1]
    events = cast("list[CardsMoved | CardEvent]", game.periods.since(frame.start, deeds))
    events = [one for one in events if one.frame is frame and (by is None or by(one.piece))]
    if to:
        events = [one for one in events if isinstance(one, CardsMoved) and to(one.other)]
    cards = Cards.union([event.card for event in events])
    cards.as_they_were = [face for event in events for face in event.faces]
    return cards


def previous_card(
    piece: Piece,
    period: str,
    use: Use | None = None,
    wanted: Callable[[Cards], object] | None = None,
    by_anyone: bool = False,
) -> Cards:
    """The last card that the piece used in the period, before `use` if that is one of them."""
    uses = cast("list[Use]", history(piece, period, Deed.USED))
    before = uses[: uses.index(use)] if use and use in uses else uses
    cards = (one.card for one in reversed(before) if by_anyone or one.piece is piece)
    return next((card for card in cards if wanted is None or wanted(card)), Cards())


def damage_total(piece: Piece, period: str, deed: Deed) -> int:
    events = cast("list[Damage]", history(piece, period, deed))
    return sum(e.amount for e in events if (e.source if deed is Deed.DEALT else e.piece) is piece)


def with_share(shares: Shares[T], piece: Piece, total: T) -> Shares[T]:
    return [*shares, (piece, total)]


def own_amount(shares: Shares[float], piece: Piece) -> float:
    before = [0, *(total for _, total in shares)]
    return sum(total - before[n] for n, (one, total) in enumerate(shares) if one is piece)


def own_cards(shares: Shares[Cards], piece: Piece) -> Cards:
    before = [Cards(), *(total for _, total in shares)]
    return Cards.union(
        [total.beyond(before[n]) for n, (one, total) in enumerate(shares) if one is piece]
    )
