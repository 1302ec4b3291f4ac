"""What one side can see, as plain data that holds no reference into the game."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from sgc.runtime.model.cards import Card
    from sgc.runtime.model.pieces import Piece, Side
    from sgc.runtime.model.state import State


class CardView(NamedTuple):
    name: str
    suit: str
    rank: int | None


class PieceView(NamedTuple):
    """A face-down enemy has no `name`, `hp` or `max_hp`, and no enemy has a `hand`."""

    number: int
    side: int
    name: str | None
    hp: int | None
    is_lord: bool
    face_up: bool
    cell: str | None
    fighting: bool
    hand_size: int
    hand: tuple[CardView, ...] | None
    # The hand cards that lie face up.
    exposed: tuple[CardView, ...]
    equipment: tuple[CardView, ...]
    delayed: tuple[CardView, ...]
    # Each card on the general, with its pile's name. An enemy's face-down card is None.
    piles: tuple[tuple[str, CardView | None], ...]
    marks: dict[str, int]
    max_hp: int | None
    shield: int
    flipped: bool
    chained: bool


class View(NamedTuple):
    side: int
    # The side whose strategic turn it is, and the action points that it has left.
    mover: int
    points: int
    pieces: tuple[PieceView, ...]
    durability: dict[str, int]
    # The number of the piece whose turn it is in the encounter, and its phase.
    current: int | None
    phase: str | None
    deck_size: int
    # Events lie face up in the deck, so one on top can be read.
    top_event: str | None
    discard: tuple[CardView, ...]
    processing: tuple[CardView, ...]
    # The cards last shown to this side that have not moved since.
    shown: tuple[CardView, ...]


def card_view(card: Card) -> CardView:
    return face_view(card.kind.name, card.suit, card.rank)


@lru_cache(maxsize=4096)
def face_view(name: str, suit: str, rank: float) -> CardView:
    """Every option for a card needs one, and a deck has few."""
    return CardView(name, suit, int(rank) if rank > 0 else None)


def view_of(game: State, side: Side) -> View:
    deck, encounter = game.deck.cards, game.encounter
    return View(
        side=side.index,
        mover=game.mover.index,
        points=game.mover.points,
        pieces=tuple(_piece_view(piece, side) for piece in game.pieces if piece.alive),
        durability=dict(game.durability),
        current=encounter.current.number if encounter else None,
        phase=encounter.phase if encounter else None,
        deck_size=len(deck),
        top_event=deck[0].printed.name if deck and deck[0].is_event else None,
        discard=_views(game.discard.cards),
        processing=_views(game.processing.cards),
        shown=_views(game.shown[side.index]),
    )


def _views(cards: Iterable[Card]) -> tuple[CardView, ...]:
    return tuple(map(card_view, cards))


def _piece_view(piece: Piece, viewer: Side) -> PieceView:
    own = piece.side is viewer
    known = own or piece.face_up
    return PieceView(
        number=piece.number,
        side=piece.side.index,
        name=piece.general.name if known else None,
        hp=piece.hp if known else None,
        is_lord=piece.is_lord,
        face_up=piece.face_up,
        cell=piece.cell,
        fighting=piece.fighting,
        hand_size=len(piece.hand.cards),
        hand=_views(piece.hand.cards) if own else None,
        exposed=_views(card for card in piece.hand.cards if card.exposed),
        equipment=_views(piece.equipment.cards),
        delayed=_views(piece.delayed.cards),
        piles=tuple(
            (card.pile, card_view(card) if own or not card.face_down else None)
            for card in piece.piles.cards
        ),
        marks=dict(+piece.marks),
        max_hp=piece.max_hp if known else None,
        shield=piece.status.shield,
        flipped=piece.status.flipped,
        chained=piece.status.chained,
    )
