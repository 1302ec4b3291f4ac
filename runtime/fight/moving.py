"""The one place where cards change zones, and where that is announced."""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sgc.runtime.engine import triggers
from sgc.runtime.engine.listeners import Listener
from sgc.runtime.model.cards import Card, Cards, Zone
from sgc.runtime.model.content import CardKind
from sgc.runtime.model.happenings import CardsMoved, Happening
from sgc.runtime.model.terms import Area, Deed, Moment, Reason

if TYPE_CHECKING:
    from sgc.runtime.model.pieces import Piece
    from sgc.runtime.model.state import State

_QUIET, _RESOLVED, _JUDGE = Reason.QUIET, Reason.RESOLVED, Reason.JUDGE
_DURING, _AFTER = Moment.DURING, Moment.AFTER
_HAND, _EQUIPMENT, _PILE = Area.HAND, Area.EQUIPMENT, Area.PILE
# The deeds that see a card as it was before it moved.
_LEAVING = (Deed.LOST, Deed.DISCARDED, Deed.UNSTOWED)
_EVERY_DEED = frozenset(Deed)
# Where a card's abilities work.
_IN_PLAY = (Area.EQUIPMENT, Area.DELAYED)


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
    return move(game, [Transfer(card, to) for card in cards], reason, by)


def sweep(game: State, cards: Iterable[Card]) -> None:
    """Discards those of the cards that nobody has taken from the 处理区."""
    news = _News(game)
    for card in [card for card in cards if card.zone is game.processing]:
        if game.encounter:
            _relocate(game, Transfer(card, game.discard), _RESOLVED, None, news)
    news.report(quietly=False)


def spend(piece: Piece, cards: Cards, reason: Reason) -> None:
    """Lays cards in the 处理区. The reference stays good until someone takes them from there."""
    game, live = piece.game, list(cards)
    cards.was_last = cards.in_hand and set(live).issuperset(piece.hand.cards)
    transfers = [Transfer(card, game.processing) for card in live]
    if news := _carry(game, transfers, reason, piece):
        cards.follow_into(game.processing)
        news.report(quietly=False)


def move(
    game: State, transfers: Sequence[Transfer], reason: Reason, by: Piece | None = None
) -> Cards:
    """Moves the cards all at once, and only then lets abilities react."""
    news = _carry(game, transfers, reason, by)
    if news is None:
        return Cards()
    moved = Cards(news.cards)
    news.report(quietly=reason is _QUIET)
    return moved


def restack(game: State, deck: list[Card]) -> None:
    """Makes these cards the deck, from wherever they lie, and puts all others out of the game."""
    spare = set(game.cards).difference(deck)
    held = [card for card in game.cards if card in spare or card.zone.owner]
    send(game, held, game.removed, _QUIET)
    game.removed.cards = [card for card in game.removed.cards if card in spare]
    game.deck.cards, game.discard.cards, game.processing.cards = deck[:], [], []
    # No piece holds any of them now, so there is nothing else to undo or report.
    for card in deck:
        card.zone, card.reason = game.deck, _QUIET
        card.holder = card.spender = None
        card.moves += 1


def _carry(
    game: State, transfers: Sequence[Transfer], reason: Reason, by: Piece | None
) -> _News | None:
    if game.encounter is None and reason is not _QUIET:
        return None
    news = _News(game)
    moving = []
    for one in transfers:
        # Only the deck has an order worth changing.
        if one.card.zone is not one.to or one.to is game.deck:
            moving.append(one)
            if one.to.area in _IN_PLAY and (one.role or one.card.printed).abilities:
                # The card arrives in time to hear of the rest of its own move.
                news.watched = _EVERY_DEED
    for one in moving:
        _relocate(game, one, reason, by, news)
    return news if news.cards else None


def _relocate(
    game: State, transfer: Transfer, reason: Reason, by: Piece | None, news: _News
) -> None:
    card, to = transfer.card, transfer.to
    origin, loud, watched = card.zone, reason is not _QUIET, news.watched
    loser, taker = origin.owner, to.owner
    face = Cards([card]) if loud and loser and not watched.isdisjoint(_LEAVING) else None

    origin.cards.remove(card)
    if transfer.before:
        to.cards.insert(to.cards.index(transfer.before), card)
    else:
        to.cards.append(card)
    card.zone = to
    # A card that has finished resolving is still the same card in the discard pile.
    if reason is not _RESOLVED:
        card.moves += 1
        card.reason, card.holder = reason, loser or by
        # Nobody spends a judgement card.
        card.spender = None if reason is _JUDGE else by if by is not None else loser
    card.role, card.pile = transfer.role or card.printed, transfer.pile
    card.face_down, card.exposed = transfer.face_down, False

    if loser and origin.area in _IN_PLAY:
        lapsed = game.listeners.detach(card)
        if loud and origin.area is _EQUIPMENT:
            news.unequipped.append((loser, lapsed))
    if taker and to.area in _IN_PLAY:
        you = card.spender if to.area is Area.DELAYED and card.spender else taker
        game.listeners.attach(card, type(card.role)(card), taker, you)

    news.cards.append(card)
    if face is not None and loser and origin.area in (_HAND, _EQUIPMENT):
        news.add(Deed.LOST, loser, card, loser, face)
        if by and reason is Reason.DISCARD:
            news.add(Deed.DISCARDED, by, card, loser, face)
    if loud and taker and to.area in (_HAND, _PILE):
        news.add(Deed.GAINED if to.area is _HAND else Deed.STOWED, taker, card, loser)
    if face is not None and loser and origin.area is _PILE:
        news.add(Deed.UNSTOWED, loser, card, loser, face)
    if to is game.discard:
        news.add(Deed.PILED, card.spender or game.nobody, card, loser)
        news.add(Deed.PILED_FROM, card.holder or game.nobody, card, loser)


class _News:
    """What one move means for each piece."""

    def __init__(self, game: State) -> None:
        self.game = game
        self.watched: Set[str] = game.listeners.watched
        self.cards: list[Card] = []
        self.moves: dict[tuple[Deed, Piece, Reason], list[tuple[Card, Cards, Piece]]] = {}
        self.unequipped: list[tuple[Piece, list[Listener[Any]]]] = []

    def add(
        self, deed: Deed, piece: Piece, card: Card, origin: Piece | None, face: Cards | None = None
    ) -> None:
        """`face` is the card as it was before the move, if that is what the deed is about."""
        if deed in self.watched:
            entry = (card, face or Cards([card]), origin or self.game.nobody)
            self.moves.setdefault((deed, piece, card.reason), []).append(entry)

    def report(self, quietly: bool) -> None:
        game = self.game
        # Every reference is made before any ability can move the cards on.
        events = []
        for (deed, piece, reason), moves in self.moves.items():
            cards, faces, origins = zip(*moves, strict=True)
            whole = CardsMoved(piece, Cards(cards), list(faces), origins[0], reason)
            if deed is Deed.LOST and not piece.hand.cards:
                for face in [face for face in faces if face.in_hand][-1:]:
                    face.was_last = True
            game.periods.record(deed, whole)
            heard = triggers.is_heard(game, deed, _DURING) or triggers.is_heard(game, deed, _AFTER)
            if heard and not quietly:
                events.append((deed, whole))
                for card, face, origin in moves:
                    one = CardsMoved(piece, Cards([card]), [face], origin, reason, single=True)
                    events.append((deed, one))
        for deed, event in events:
            triggers.announce(deed, _DURING, event)
            triggers.announce(deed, _AFTER, event)
        for piece, lapsed in self.unequipped:
            for moment in (_DURING, _AFTER):
                among = [one for one in lapsed if (Deed.UNEQUIPPED, moment) in one.ability.topics]
                triggers.announce(Deed.UNEQUIPPED, moment, Happening(piece), among)
