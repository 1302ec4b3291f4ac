"""What a move of cards means for each piece, and the announcing of it."""

from collections.abc import Callable, Sequence, Set
from typing import Any

from sgc.runtime.engine import triggers
from sgc.runtime.model.cards import Card, Cards, Zone
from sgc.runtime.model.content import CardKind
from sgc.runtime.model.events import CardsMoved, Event
from sgc.runtime.model.listeners import Listener
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import Deed, Moment, Reason

_QUIET, _DISCARD, _GIVE = Reason.QUIET, Reason.DISCARD, Reason.GIVE
_DURING, _AFTER = Moment.DURING, Moment.AFTER
_LOST, _DISCARDED, _UNSTOWED = Deed.LOST, Deed.DISCARDED, Deed.UNSTOWED
_GAINED, _STOWED, _PILED, _PILED_FROM = Deed.GAINED, Deed.STOWED, Deed.PILED, Deed.PILED_FROM
_PARTED, _GAVE, _WORN = Deed.PARTED, Deed.GAVE, Deed.WORN
# These see a card as it was before it moved.
_LEAVING = frozenset({_LOST, _DISCARDED, _UNSTOWED, _PARTED, _GAVE})
_PILING = frozenset({_PILED, _PILED_FROM})
_ARRIVING = frozenset({_GAINED, _STOWED, _GAVE, _WORN})
_MOVES = _LEAVING | _PILING | _ARRIVING
# A deed, whose it is, why, and the other party if it is one between two.
_Batch = tuple[Deed, Piece, Reason, Piece | None]


class CardEvents:
    def __init__(self, game: State, reason: Reason, deeds: Set[str], heard: bool) -> None:
        self._game, self._reason, self._deeds, self._heard = game, reason, deeds, heard
        self.wants_faces = not _LEAVING.isdisjoint(deeds)
        self.wants_arrivals = not _ARRIVING.isdisjoint(deeds)
        self.unequipped: list[tuple[Piece, list[Listener[Any]]]] = []
        self._moves: dict[_Batch, list[tuple[Card, Cards, Piece]]] = {}

    def add(self, card: Card, origin: Zone, face: Cards | None, by: Piece | None) -> None:
        """Takes a card that has just moved, with its `face` from before if that is wanted."""
        game, deeds, to = self._game, self._deeds, card.zone
        loser, taker = origin.owner, to.owner
        if face is not None and loser and (origin is loser.hand or origin is loser.equipment):
            if _LOST in deeds:
                self._note(_LOST, loser, card, loser, face)
            if _DISCARDED in deeds and by and self._reason is _DISCARD:
                self._note(_DISCARDED, by, card, loser, face)
            if _PARTED in deeds and by and self._reason is _DISCARD:
                self._note(_PARTED, loser, card, loser, face, by)
            elif _PARTED in deeds and taker and to is taker.hand and taker is not loser:
                self._note(_PARTED, loser, card, loser, face, taker)
        if _GAINED in deeds and taker and to is taker.hand:
            gained = Cards((card,))
            # It is the “粮” that has been gained, though it is none any longer.
            gained.pile = face.pile if face is not None else ""
            self._note(_GAINED, taker, card, loser, gained)
        if _GAVE in deeds and by and self._reason is _GIVE and taker is not by:
            self._note(_GAVE, by, card, loser, face or Cards((card,)), taker)
        if _WORN in deeds and taker and to is taker.equipment:
            self._note(_WORN, taker, card, loser, Cards((card,)))
        if _STOWED in deeds and taker and to is taker.piles:
            self._note(_STOWED, taker, card, loser, Cards((card,)))
        if face is not None and _UNSTOWED in deeds and loser and origin is loser.piles:
            self._note(_UNSTOWED, loser, card, loser, face)
        if to is game.discard:
            if _PILED in deeds:
                self._note(_PILED, card.spender or game.nobody, card, loser, Cards((card,)))
            if _PILED_FROM in deeds:
                self._note(_PILED_FROM, card.holder or game.nobody, card, loser, Cards((card,)))

    def _note(
        self,
        deed: Deed,
        piece: Piece,
        card: Card,
        origin: Piece | None,
        face: Cards,
        other: Piece | None = None,
    ) -> None:
        entry = (card, face, origin or self._game.nobody)
        self._moves.setdefault((deed, piece, card.reason, other), []).append(entry)

    def report(self) -> None:
        if not (self._moves or self.unequipped):
            return
        game = self._game
        # Every reference is made before any ability can move the cards on.
        events = []
        for (deed, piece, reason, other), moves in self._moves.items():
            if len(moves) == 1 and deed in _PILING and not self._heard:
                # Nobody will handle the reference, so it can serve as the face too.
                faces = [cards := moves[0][1]]
            else:
                cards, faces = Cards([one[0] for one in moves]), [one[1] for one in moves]
            whole = CardsMoved(piece, cards, faces, moves[0][2], reason, other=other)
            if deed in _LEAVING and not moves[0][2].hand.cards:
                for face in [face for face in faces if face.in_hand][-1:]:
                    face.was_last = True
            game.periods.record(deed, whole)
            if self._heard and (
                triggers.is_registered(game, deed, _DURING)
                or triggers.is_registered(game, deed, _AFTER)
            ):
                events.append((deed, whole))
                for card, face, origin in moves:
                    one = CardsMoved(piece, Cards((card,)), [face], origin, reason, True, other)
                    events.append((deed, one))
        for deed, event in events:
            triggers.announce(deed, _DURING, event)
            triggers.announce(deed, _AFTER, event)
        for piece, lapsed in self.unequipped:
            for moment in (_DURING, _AFTER):
                triggers.announce_to(lapsed, Deed.UNEQUIPPED, moment, Event(piece))


def begin(game: State, reason: Reason, arriving: Sequence[CardKind] = ()) -> CardEvents:
    """Somewhere to note as much of a move as anything could react to or recall.

    `arriving` are cards that come into play, in time to hear of the rest of the move.
    """
    recalled, listeners, answered = game.periods.recalled, game.listeners, game.content.answered
    if reason is _QUIET:
        return CardEvents(game, reason, recalled & _PILING, False)
    if arriving and any(kind.abilities for kind in arriving):
        return CardEvents(game, reason, _MOVES, True)
    if _MOVES.isdisjoint(listeners.awake_deeds) and _MOVES.isdisjoint(answered):
        return CardEvents(game, reason, recalled, False)
    # Whoever reacts may bring the owners of sleeping abilities into the fight.
    return CardEvents(game, reason, listeners.deeds.union(recalled, answered), True)


def note_batch(
    deed: Deed, piece: Piece, cards: Cards, reason: Reason, faces: list[Cards] | None = None
) -> None:
    """Announces a deed that is done to all its cards at once, and never to each apart."""
    game = piece.game
    if triggers.is_observed(game, deed):
        faces = faces or [Cards((card,)) for card in cards.all]
        holder = next((card.zone.owner for card in cards.all), None)
        triggers.emit(deed, CardsMoved(piece, cards, faces, holder or game.nobody, reason))


def concerned(event: CardsMoved, wanted: Callable[[Cards], object]) -> Cards:
    """Those of the event's cards that were of the kind that its timing names."""
    pairs = list(zip(event.card.all, event.faces, strict=True))
    found = event.card.beyond(Cards(card for card, face in pairs if not wanted(face)))
    found.as_they_were = [face for card, face in pairs if card in found.all]
    return found
