"""What effects do with cards that they have named. Each returns the cards that it handled."""

import math
from collections.abc import Callable, Iterable

from sgc.runtime.engine import modifiers
from sgc.runtime.engine.acts import act
from sgc.runtime.engine.asking import choose_cards, choose_piece
from sgc.runtime.model import secrecy
from sgc.runtime.model.cards import Card, Cards
from sgc.runtime.model.events import Query
from sgc.runtime.model.happenings import Happening
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.requests import Purpose, Request
from sgc.runtime.model.terms import Deed, Reason, Stat, whole
from sgc.runtime.rules import card_events, deck, moving

_NO_DISCARD, _GUARDED = Stat.NO_DISCARD, Stat.GUARDED
_DISCARD, _DISCARDS = Reason.DISCARD, Happening.DISCARD


def _unguarded(piece: Piece, cards: Iterable[Card], act: str) -> list[Card]:
    """Those that their holders' 不能被…… leave the piece free to discard or to take."""
    if _GUARDED not in piece.game.listeners.awake:
        return list(cards)
    return [
        card
        for card in cards
        if not (holder := card.zone.owner)
        or card.zone not in (holder.hand, holder.equipment)
        or not modifiers.holds(_GUARDED, Query(holder, Cards([card]), piece, act=act))
    ]


def discardable(piece: Piece, cards: Iterable[Card]) -> list[Card]:
    """A ban on discarding covers a piece's own cards."""
    free = _unguarded(piece, cards, "弃置")
    if _NO_DISCARD not in piece.game.listeners.awake:
        return free
    return [
        card
        for card in free
        if card.zone.owner is not piece
        or not modifiers.holds(_NO_DISCARD, Query(piece, Cards([card])))
    ]


def gainable(piece: Piece, cards: Iterable[Card]) -> list[Card]:
    return _unguarded(piece, (card for card in cards if card.zone is not piece.hand), "获得")


def discard(piece: Piece, cards: Iterable[Card]) -> Cards:
    game = piece.game
    owned = [card for card in discardable(piece, cards) if card.zone is not game.discard]
    if owned:
        game.note(_DISCARDS, piece, owned)
    return moving.send(game, owned, game.discard, _DISCARD, piece)


def discard_in_turn(piece: Piece, among: Callable[[], Iterable[Card]], count: float) -> Cards:
    """Whatever one discard sets off is settled before the next card is chosen."""
    picks = (
        choose_cards(piece, discardable(piece, among()), 1, 1, -1, to="discard")
        for _ in range(whole(count))
    )
    return Cards.union([discard(piece, pick) for pick in picks])


def discard_among(
    piece: Piece,
    pieces: list[Piece],
    count: float,
    wanted: Callable[[Card], object],
    most: float = math.inf,
    up_to: bool = False,
) -> Cards:
    """Discards `count` cards in turn, from no more than `most` of the pieces."""
    struck, gone = list[Piece](), list[Cards]()
    for _ in range(whole(count)):
        open_to = pieces if len(set(struck)) < most else [one for one in pieces if one in struck]
        pools = {one: discardable(piece, filter(wanted, one.cards())) for one in open_to}
        holders = [one for one in pools if pools[one]]
        if not (holder := choose_piece(piece, holders, -1, optional=up_to and bool(gone))):
            break
        struck.append(holder)
        gone.append(discard(piece, choose_cards(piece, pools[holder], 1, 1, -1, to="discard")))
    return Cards.union(gone)


def can_discard_to(piece: Piece, size: float) -> bool:
    return len(piece.hand.cards) > size and bool(discardable(piece, piece.hand.cards))


def discard_to(
    piece: Piece, size: float, among: Iterable[Card] | None = None, purpose: Purpose | None = None
) -> Cards:
    """Discards from the hand, or from that part of it, until only `size` cards are left there."""
    hand = piece.hand.cards[:] if among is None else list(among)
    excess = len(hand) - max(size, 0)
    free, request = discardable(piece, hand), Request(purpose, matter="discard")
    return discard(piece, choose_cards(piece, free, excess, excess, -1, request=request))


@act(Cards)
def recast(piece: Piece, cards: Iterable[Card]) -> Cards:
    """Not a discard: the cards go to the pile, and as many are drawn."""
    chosen = list(cards)
    faces = [Cards((card,)) for card in chosen]
    gone = put_away(piece, chosen, Reason.RECAST)
    card_events.note_batch(Deed.RECAST, piece, gone, Reason.RECAST, faces)
    deck.draw(piece, len(gone.all))
    return gone


def put_away(piece: Piece, cards: Iterable[Card], reason: Reason = Reason.OTHER) -> Cards:
    game = piece.game
    if chosen := list(cards):
        game.note("{}将{}置入弃牌堆", piece, chosen)
    return moving.send(game, chosen, game.discard, reason)


def gain(piece: Piece, cards: Iterable[Card], openly: bool = False) -> Cards:
    chosen = list(cards) if piece.fighting else []
    held = Cards(card for card in chosen if card.zone is piece.hand)
    if new := gainable(piece, chosen):
        piece.game.note(Happening.GAIN, piece, new, only=None if openly else piece)
    moved = moving.send(piece.game, new, piece.hand, Reason.OTHER)
    if openly:
        secrecy.show(piece, moved, to_all=True)
    return Cards.union([held, moved]) if held else moved


def select(piece: Piece, cards: Iterable[Card]) -> Cards:
    """Choosing cards does nothing to them."""
    return Cards(cards if piece.alive else ())


def create(piece: Piece, name: str) -> Cards:
    """A card from outside the game, with no suit or rank."""
    if not piece.fighting:
        return Cards()
    card = piece.game.add_card(Card(piece.game.content.cards[name]))
    card.is_token = True
    return gain(piece, [card])


def put_on_pile(
    piece: Piece, cards: Iterable[Card], name: str = "", face_down: bool = False
) -> Cards:
    chosen = list(cards) if piece.fighting else []
    for cap in modifiers.numbers(Stat.PILE_CAP, Query(piece, mark=name)):
        chosen = chosen[: whole(cap - sum(card.pile == name for card in piece.piles.cards))]
    if chosen:
        piece.game.note("{}置于{}的武将牌上", chosen, piece, only=piece if face_down else None)
    moves = [moving.CardMove(card, piece.piles, pile=name, face_down=face_down) for card in chosen]
    return moving.move(piece.game, moves, Reason.OTHER)


def label(piece: Piece, cards: Iterable[Card], name: str) -> Cards:
    """The cards answer to the name until they next move."""
    marked = Cards(card for card in cards if card.zone.owner)
    for card in marked.all:
        card.pile = name
    return marked


def turn_over(piece: Piece, cards: Iterable[Card]) -> Cards:
    """Cards from the deck wait in the 处理区, and any that nobody takes are discarded."""
    game, chosen = piece.game, list(cards)
    moving.send(game, [c for c in chosen if c.zone is game.deck], game.processing, Reason.OTHER)
    shown, frame = _show(piece, chosen), game.frames.stack[-1]
    (frame.use or frame).held += (shown,)
    return shown


@act(Cards)
def show(piece: Piece, cards: Iterable[Card]) -> Cards:
    return _show(piece, cards)


def _show(piece: Piece, cards: Iterable[Card]) -> Cards:
    shown = Cards(cards)
    secrecy.show(piece, shown, to_all=True)
    if shown:
        piece.game.note(Happening.SHOW, piece, shown.all)
        card_events.note_batch(Deed.SHOWN, piece, shown, Reason.OTHER)
    return shown


def show_together(pieces: list[Piece], wanted: Callable[[Card], object]) -> Cards:
    """Everyone chooses before any card is seen."""
    picks = [
        choose_cards(piece, filter(wanted, piece.cards()), 1, 1, to="show") for piece in pieces
    ]
    shown = Cards.union([show(piece, pick) for piece, pick in zip(pieces, picks, strict=True)])
    for piece in pieces[:1]:
        secrecy.show(piece, shown, to_all=True)
    return shown


@act(Cards)
def expose(piece: Piece, cards: Iterable[Card]) -> Cards:
    """Hand cards stay face up until they move."""
    chosen = [card for card in cards if card.in_hand and not card.exposed]
    for card in chosen:
        card.exposed = True
    if chosen:
        piece.game.note("{}明置{}", piece, chosen)
    return Cards(chosen)


@act(Cards)
def look(piece: Piece, cards: Iterable[Card]) -> Cards:
    seen = Cards(cards if piece.alive else ())
    if seen:
        secrecy.show(piece, seen, to_all=False)
        piece.game.note("{}观看{}", piece, seen.all, only=piece)
    return seen
