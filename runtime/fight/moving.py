"""The one place where cards change zones, and where that is announced."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from sgc.runtime.engine import triggers
from sgc.runtime.engine.listeners import Listener, only
from sgc.runtime.model.cards import Card, Cards, Zone
from sgc.runtime.model.content import CardKind, Trigger
from sgc.runtime.model.happenings import CardsMoved, Happening
from sgc.runtime.model.terms import Area, Deed, Moment, Reason

if TYPE_CHECKING:
    from sgc.runtime.model.pieces import Piece
    from sgc.runtime.model.state import State


class Transfer(NamedTuple):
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
    send(game, [c for c in cards if c.zone is game.processing], game.discard, Reason.RESOLVED)


def spend(piece: Piece, cards: Cards, reason: Reason) -> None:
    """Lays cards in the 处理区. The reference stays good until someone takes them from there."""
    game = piece.game
    cards.was_last = cards.in_hand and set(cards) >= set(piece.hand.cards)
    move(game, [Transfer(card, game.processing) for card in cards], reason, piece, cards)


def move(
    game: State,
    transfers: Sequence[Transfer],
    reason: Reason,
    by: Piece | None = None,
    tracker: Cards | None = None,
) -> Cards:
    """Moves the cards all at once, and only then lets abilities react."""
    # Only the deck has an order worth changing.
    transfers = [one for one in transfers if one.card.zone is not one.to or one.to is game.deck]
    if not transfers or (game.encounter is None and reason is not Reason.QUIET):
        return Cards()
    news = _News()
    for transfer in transfers:
        _relocate(game, transfer, reason, by, news)
    moved = Cards(transfer.card for transfer in transfers)
    if tracker is not None:
        tracker.follow_into(transfers[0].to)
    news.report(game, quietly=reason is Reason.QUIET)
    return moved


def _relocate(
    game: State, transfer: Transfer, reason: Reason, by: Piece | None, news: _News
) -> None:
    card, to = transfer.card, transfer.to
    origin, loud = card.zone, reason is not Reason.QUIET
    face = Cards([card]) if loud and origin.owner else None

    origin.cards.remove(card)
    to.cards.insert(to.cards.index(transfer.before) if transfer.before else len(to.cards), card)
    card.zone = to
    # A card that has finished resolving is still the same card in the discard pile.
    if reason is not Reason.RESOLVED:
        card.moves += 1
        card.reason, card.holder = reason, origin.owner or by
        # Nobody spends a judgement card.
        card.spender = None if reason is Reason.JUDGE else by if by is not None else origin.owner
    card.role, card.pile = transfer.role or card.printed, transfer.pile
    card.face_down, card.exposed = transfer.face_down, False

    if origin.area in (Area.EQUIPMENT, Area.DELAYED):
        lapsed = game.listeners.detach(card)
        if loud and origin.owner and origin.area is Area.EQUIPMENT:
            news.unequipped.append((origin.owner, only(Trigger, lapsed)))
    if to.owner and to.area in (Area.EQUIPMENT, Area.DELAYED):
        you = card.spender if to.area is Area.DELAYED and card.spender else to.owner
        game.listeners.attach(card, type(card.role)(card), to.owner, you)

    if face is not None and origin.owner and origin.area in (Area.HAND, Area.EQUIPMENT):
        news.add(Deed.LOST, origin.owner, card, face)
        if reason is Reason.DISCARD and by:
            news.add(Deed.DISCARDED, by, card, face)
    news.origins[card] = origin.owner or game.nobody
    if loud and to.owner and to.area is Area.HAND:
        news.add(Deed.GAINED, to.owner, card, Cards([card]))
    if loud and to.owner and to.area is Area.PILE:
        news.add(Deed.STOWED, to.owner, card, Cards([card]))
    if face is not None and origin.owner and origin.area is Area.PILE:
        news.add(Deed.UNSTOWED, origin.owner, card, face)
    if to is game.discard:
        news.add(Deed.PILED, card.spender or game.nobody, card, Cards([card]))
        news.add(Deed.PILED_FROM, card.holder or game.nobody, card, Cards([card]))


class _News:
    """What one move means for each piece."""

    def __init__(self) -> None:
        self.moves: dict[tuple[Deed, Piece, Reason], list[tuple[Card, Cards]]] = {}
        self.origins: dict[Card, Piece] = {}
        self.unequipped: list[tuple[Piece, list[Listener[Trigger]]]] = []

    def add(self, deed: Deed, piece: Piece, card: Card, face: Cards) -> None:
        self.moves.setdefault((deed, piece, card.reason), []).append((card, face))

    def report(self, game: State, quietly: bool) -> None:
        # Every reference is made before any ability can move the cards on.
        events = []
        for (deed, piece, reason), moves in self.moves.items():
            cards, faces = [card for card, _ in moves], [face for _, face in moves]
            whole = CardsMoved(piece, Cards(cards), faces, self.origins[cards[0]], reason)
            if deed is Deed.LOST and not piece.hand.cards:
                for face in [face for face in faces if face.in_hand][-1:]:
                    face.was_last = True
            game.periods.record(deed, whole)
            if not quietly and triggers.is_heard(game, deed, Moment.DURING, Moment.AFTER):
                events.append((deed, whole))
                for card, face in moves:
                    one = CardsMoved(
                        piece, Cards([card]), [face], self.origins[card], reason, single=True
                    )
                    events.append((deed, one))
        for deed, event in events:
            triggers.announce(deed, Moment.DURING, event)
            triggers.announce(deed, Moment.AFTER, event)
        for piece, lapsed in self.unequipped:
            for moment in (Moment.DURING, Moment.AFTER):
                among = [one for one in lapsed if (Deed.UNEQUIPPED, moment) in one.ability.topics]
                triggers.announce(Deed.UNEQUIPPED, moment, Happening(piece), among)
