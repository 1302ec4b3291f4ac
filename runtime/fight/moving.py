"""The one place where cards change zones."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sgc.runtime.fight import news
from sgc.runtime.model.cards import Card, Cards, Zone
from sgc.runtime.model.content import CardKind
from sgc.runtime.model.terms import Area, Reason

if TYPE_CHECKING:
    from sgc.runtime.model.pieces import Piece
    from sgc.runtime.model.state import State

_QUIET, _RESOLVED, _JUDGE = Reason.QUIET, Reason.RESOLVED, Reason.JUDGE
# Where a card's abilities work.
_IN_PLAY = frozenset({Area.EQUIPMENT, Area.DELAYED})


@dataclass(slots=True)
class Transfer:
    card: Card
    to: Zone
    # The card in front of which it goes; by default it goes last.
    before: Card | None = None
    # What it counts as in an 装备区 or 判定区.
    role: CardKind | None = None
    pile: str = ""
    face_down: bool = False


def send(
    game: State, cards: Iterable[Card], to: Zone, reason: Reason, by: Piece | None = None
) -> Cards:
    """Moves the cards all at once, and only then lets abilities react."""
    if game.encounter is None:
        return Cards()
    going = [card for card in cards if card.zone is not to]
    told = _carry(game, going, to, reason, by)
    moved = Cards(going)
    told.report()
    return moved


def tidy(game: State, cards: Sequence[Card], to: Zone) -> None:
    """Deals or clears away cards, which sets nothing off."""
    if cards:
        _carry(game, cards, to, _QUIET, None).report()


def sweep(game: State, cards: Iterable[Card]) -> None:
    """Discards those of the cards that nobody has taken from the 处理区."""
    if game.encounter and game.processing.cards:
        going = [card for card in cards if card.zone is game.processing]
        _carry(game, going, game.discard, _RESOLVED, None).report()


def spend(piece: Piece, cards: Cards, reason: Reason) -> None:
    """Lays cards in the 处理区. The reference stays good until someone takes them from there."""
    game, live = piece.game, list(cards)
    cards.was_last = cards.in_hand and set(live).issuperset(piece.hand.cards)
    if game.encounter and (going := [card for card in live if card.zone is not game.processing]):
        told = _carry(game, going, game.processing, reason, piece)
        cards.follow_into(game.processing)
        told.report()


def move(
    game: State, transfers: Sequence[Transfer], reason: Reason, by: Piece | None = None
) -> Cards:
    """As `send`, for cards that each have a place of their own to go to."""
    # Only the deck has an order worth changing.
    transfers = [one for one in transfers if one.card.zone is not one.to or one.to is game.deck]
    if not transfers or (game.encounter is None and reason is not _QUIET):
        return Cards()
    arriving = [one.role or one.card.printed for one in transfers if one.to.area in _IN_PLAY]
    told = news.begin(game, reason, arriving)
    for one in transfers:
        _relocate(game, one.card, one.to, reason, by, told, one)
    moved = Cards([one.card for one in transfers])
    told.report()
    return moved


def restack(game: State, deck: list[Card]) -> None:
    """Makes these cards the deck, from wherever they lie, and puts all others out of the game."""
    spare = set(game.cards).difference(deck)
    strays = [card for card in game.cards if card in spare or card.zone.owner]
    tidy(game, [card for card in strays if card.zone is not game.removed], game.removed)
    game.removed.cards = [card for card in game.removed.cards if card in spare]
    game.deck.cards, game.discard.cards, game.processing.cards = deck[:], [], []
    # No piece holds any of them now, so there is nothing else to undo or report.
    for card in deck:
        card.zone, card.reason = game.deck, _QUIET
        card.holder = card.spender = None
        card.moves += 1


def _carry(
    game: State, cards: Sequence[Card], to: Zone, reason: Reason, by: Piece | None
) -> news.News:
    told = news.begin(game, reason)
    for card in cards:
        _relocate(game, card, to, reason, by, told)
    return told


def _relocate(
    game: State,
    card: Card,
    to: Zone,
    reason: Reason,
    by: Piece | None,
    told: news.News,
    how: Transfer | None = None,
) -> None:
    origin = card.zone
    loser, taker = origin.owner, to.owner
    face = Cards((card,)) if loser and told.wants_faces else None

    origin.cards.remove(card)
    if how and how.before:
        to.cards.insert(to.cards.index(how.before), card)
    else:
        to.cards.append(card)
    card.zone = to
    # A card that has finished resolving is still the same card in the discard pile.
    if reason is not _RESOLVED:
        card.moves += 1
        card.reason, card.holder = reason, loser or by
        # Nobody spends a judgement card.
        card.spender = None if reason is _JUDGE else by if by is not None else loser
    card.role, card.pile, card.face_down, card.exposed = card.printed, "", False, False
    if how:
        card.role, card.pile, card.face_down = how.role or card.printed, how.pile, how.face_down

    if loser and origin.area in _IN_PLAY:
        lapsed = game.listeners.detach(card)
        if origin is loser.equipment and reason is not _QUIET:
            told.unequipped.append((loser, lapsed))
    if taker and to.area in _IN_PLAY:
        you = card.spender if to is taker.delayed and card.spender else taker
        game.listeners.attach(card, type(card.role)(card), taker, you)
    told.add(card, origin, face, by)
