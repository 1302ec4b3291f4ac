"""The one place where cards change zones."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sgc.runtime.model.cards import Card, Cards, Zone
from sgc.runtime.model.content import CardKind
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import Area, Reason
from sgc.runtime.rules import card_events

_QUIET, _RESOLVED, _JUDGE = Reason.QUIET, Reason.RESOLVED, Reason.JUDGE
# Where a card's abilities work.
_TABLEAU = frozenset({Area.EQUIPMENT, Area.DELAYED})


@dataclass(slots=True)
class CardMove:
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
    pending = _carry(game, going, to, reason, by)
    moved = Cards(going)
    pending.report()
    return moved


def move_quietly(game: State, cards: Sequence[Card], to: Zone) -> None:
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
        pending = _carry(game, going, game.processing, reason, piece)
        cards.follow_into(game.processing)
        pending.report()


def move(game: State, moves: Sequence[CardMove], reason: Reason, by: Piece | None = None) -> Cards:
    """As `send`, for cards that each have a place of their own to go to."""
    # Only the deck has an order worth changing.
    moves = [one for one in moves if one.card.zone is not one.to or one.to is game.deck]
    if not moves or (game.encounter is None and reason is not _QUIET):
        return Cards()
    arriving = [one.role or one.card.printed for one in moves if one.to.area in _TABLEAU]
    pending = card_events.begin(game, reason, arriving)
    for one in moves:
        _relocate(game, one.card, one.to, reason, by, pending, one)
    moved = Cards([one.card for one in moves])
    pending.report()
    return moved


def rebuild_deck(game: State, deck: list[Card]) -> None:
    """Makes these cards the deck, from wherever they lie, and puts all others out of the game."""
    spare = set(game.cards).difference(deck)
    strays = [card for card in game.cards if card in spare or card.zone.owner]
    move_quietly(game, [card for card in strays if card.zone is not game.removed], game.removed)
    game.removed.cards = [card for card in game.removed.cards if card in spare]
    game.deck.cards, game.discard.cards, game.processing.cards = deck[:], [], []
    # No piece holds any of them now, so there is nothing else to undo or report.
    for card in deck:
        card.zone, card.reason = game.deck, _QUIET
        card.holder, card.spender, card.face_down = None, None, False
        card.moves += 1


def _carry(
    game: State, cards: Sequence[Card], to: Zone, reason: Reason, by: Piece | None
) -> card_events.CardEvents:
    pending = card_events.begin(game, reason)
    for card in cards:
        _relocate(game, card, to, reason, by, pending)
    return pending


def _relocate(
    game: State,
    card: Card,
    to: Zone,
    reason: Reason,
    by: Piece | None,
    pending: card_events.CardEvents,
    how: CardMove | None = None,
) -> None:
    origin = card.zone
    loser, taker = origin.owner, to.owner
    face = Cards((card,)) if loser and (pending.wants_faces or card.pile) else None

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
    if loser:
        card.role, card.pile, card.face_down, card.exposed = card.printed, "", False, False
        if origin.area in _TABLEAU:
            lapsed = game.listeners.detach(card)
            if origin is loser.equipment and reason is not _QUIET:
                pending.unequipped.append((loser, lapsed))
    elif origin is game.removed:
        card.face_down = False
    if how:
        card.role, card.pile, card.face_down = how.role or card.printed, how.pile, how.face_down
    if taker and to.area in _TABLEAU:
        you = card.spender if to is taker.delayed and card.spender else taker
        game.listeners.attach(card, type(card.role)(card), taker, you)
    if face is not None or to is game.discard or (taker and pending.wants_arrivals):
        pending.add(card, origin, face, by)
