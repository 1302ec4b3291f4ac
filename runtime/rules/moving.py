"""The one place where cards change zones."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import filterfalse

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
    going = []
    for card in cards:
        if card.zone is not to:
            going.append(card)
    pending = card_events.begin(game, going, to, reason)
    _relocate(game, going, to, reason, by, pending)
    moved = Cards(going)
    if pending:
        pending.report()
    return moved


def move_quietly(game: State, cards: Sequence[Card], to: Zone) -> None:
    """Deals or clears away cards, which sets nothing off."""
    if cards:
        pending = card_events.begin(game, cards, to, _QUIET)
        _relocate(game, cards, to, _QUIET, None, pending)
        if pending:
            pending.report()


def sweep(game: State, cards: Iterable[Card]) -> None:
    """Discards those of the cards that nobody has taken from the 处理区."""
    if not (game.encounter and game.processing.cards):
        return
    going = []
    for card in cards:
        if card.zone is game.processing:
            going.append(card)
    if not going:
        return
    origin, to = game.processing, game.discard
    pending = card_events.begin(game, going, to, _RESOLVED)
    # A card that has finished resolving is still the same card in the discard pile.
    for card in going:
        origin.cards.remove(card)
        to.cards.append(card)
        card.zone = to
        if pending:
            pending.add(card, origin, None, None)
    if pending:
        pending.report()


def spend(piece: Piece, cards: Cards, reason: Reason) -> None:
    """Lays cards in the 处理区. The reference stays good until someone takes them from there."""
    game, live, hand = piece.game, cards.live(), piece.hand.cards
    cards.was_last = len(hand) <= len(live) and cards.in_hand and set(live).issuperset(hand)
    to, going = game.processing, []
    for card in live:
        if card.zone is not to:
            going.append(card)
    if game.encounter and going:
        pending = card_events.begin(game, going, to, reason)
        _relocate(game, going, to, reason, piece, pending)
        cards.follow_into(to)
        if pending:
            pending.report()


def move(game: State, moves: Sequence[CardMove], reason: Reason, by: Piece | None = None) -> Cards:
    """As `send`, for cards that each have a place of their own to go to."""
    # Only the deck has an order worth changing.
    moves = [one for one in moves if one.card.zone is not one.to or one.to is game.deck]
    if not moves or (game.encounter is None and reason is not _QUIET):
        return Cards()
    arriving = [one.role or one.card.printed for one in moves if one.to.area in _TABLEAU]
    pending = card_events.begin_any(game, reason, arriving)
    for one in moves:
        _relocate(game, (one.card,), one.to, reason, by, pending, one)
    moved = Cards([one.card for one in moves])
    pending.report()
    return moved


def rebuild_deck(game: State, deck: list[Card]) -> None:
    """Makes these cards the deck, from wherever they lie, and puts all others out of the game."""
    members, zone = set(deck), game.deck
    spare = filterfalse(members.__contains__, game.cards)
    dealt = members.difference(zone.cards)
    strays = [card for card in spare if card.zone is not game.removed]
    move_quietly(game, strays + [card for card in dealt if card.zone.owner], game.removed)
    game.removed.cards = list(filterfalse(members.__contains__, game.removed.cards))
    zone.cards, game.discard.cards, game.processing.cards = deck[:], [], []
    # No piece holds any of them now, so there is nothing else to undo or report.
    for card in dealt:
        card.zone, card.reason, card.face_down = zone, _QUIET, False
        card.holder = card.spender = None
    for card in deck:
        card.moves += 1


def _relocate(
    game: State,
    cards: Sequence[Card],
    to: Zone,
    reason: Reason,
    by: Piece | None,
    pending: card_events.Pending,
    how: CardMove | None = None,
) -> None:
    for card in cards:
        origin, face = card.zone, None
        loser = origin.owner
        if loser and pending and (pending.wants_faces or card.pile):
            face = Cards((card,))

        origin.cards.remove(card)
        if how and how.before:
            to.cards.insert(to.cards.index(how.before), card)
        else:
            to.cards.append(card)
        card.zone = to
        card.moves += 1
        card.reason, card.holder = reason, loser or by
        # Nobody spends a judgement card.
        card.spender = None if reason is _JUDGE else loser if by is None else by
        if loser:
            card.role, card.pile = card.printed, ""
            card.face_down = card.exposed = False
            if origin.area in _TABLEAU:
                lapsed = game.listeners.detach(card)
                if origin is loser.equipment and reason is not _QUIET:
                    assert isinstance(pending, card_events.CardEvents)
                    pending.unequipped.append((loser, lapsed))
        elif origin is game.removed:
            card.face_down = False
        if how:
            card.role, card.pile, card.face_down = how.role or card.printed, how.pile, how.face_down
        if to.area in _TABLEAU and (taker := to.owner):
            you = card.spender if to is taker.delayed and card.spender else taker
            game.listeners.attach(card, type(card.role)(card), taker, you)
        if pending:
            pending.add(card, origin, face, by)
