"""What a move of cards means for each piece, and the announcing of it."""

from collections.abc import Callable, Sequence, Set
from typing import Any

from sgc.runtime.engine import triggers
from sgc.runtime.model.cards import Card, Cards, Zone
from sgc.runtime.model.content import CardKind, Trigger
from sgc.runtime.model.events import CardsMoved, Event
from sgc.runtime.model.listeners import Listener
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import Area, Deed, Moment, Reason
from sgc.runtime.rules.piling import Piling

_QUIET, _DISCARD, _GIVE = Reason.QUIET, Reason.DISCARD, Reason.GIVE
_DRAW, _RESOLVED = Reason.DRAW, Reason.RESOLVED
_DURING, _AFTER = Moment.DURING, Moment.AFTER
_LOST, _DISCARDED, _UNSTOWED = Deed.LOST, Deed.DISCARDED, Deed.UNSTOWED
_GAINED, _STOWED, _PILED, _PILED_FROM = Deed.GAINED, Deed.STOWED, Deed.PILED, Deed.PILED_FROM
_PARTED, _GAVE, _WORN = Deed.PARTED, Deed.GAVE, Deed.WORN
# These see a card as it was before it moved.
_LEAVING = frozenset({_LOST, _DISCARDED, _UNSTOWED, _PARTED, _GAVE})
_PILING = frozenset({_PILED, _PILED_FROM})
_ARRIVING = frozenset({_GAINED, _STOWED, _GAVE, _WORN})
_MOVES, _JUST_PILED = _LEAVING | _PILING | _ARRIVING, frozenset({_PILED})
# By where the cards go, the deeds that a move could be, if they are nobody's and if anybody's.
_FROM_NOBODY: dict[str, frozenset[Deed]] = {
    **dict.fromkeys(Area, _ARRIVING),
    **dict.fromkeys((Area.DECK, Area.PROCESSING, Area.REMOVED), frozenset()),
    Area.DISCARD: _PILING,
}
_FROM_ANYBODY = {area: deeds | _LEAVING for area, deeds in _FROM_NOBODY.items()}
# A deed, whose it is, why, and the other party if it is one between two.
_Batch = tuple[Deed, Piece, Reason, Piece | None]


class CardEvents:
    __slots__ = ("_deeds", "_game", "_heard", "_moves", "_reason", "unequipped", "wants_faces")

    def __init__(self, game: State, reason: Reason, deeds: Set[str], heard: bool) -> None:
        self._game, self._reason, self._deeds, self._heard = game, reason, deeds, heard
        self.wants_faces = not _LEAVING.isdisjoint(deeds)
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
        game = self._game
        # Every reference is made before any ability can move the cards on.
        events = []
        for (deed, piece, reason, other), moves in self._moves.items():
            cards, (*faces,), origins = zip(*moves, strict=True)
            whole = CardsMoved(piece, Cards(cards), faces, origins[0], reason, False, other)
            if deed in _LEAVING and not origins[0].hand.cards:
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


Pending = CardEvents | Piling | None


def begin(game: State, cards: Sequence[Card], to: Zone, reason: Reason) -> Pending:
    """Somewhere to note a move, unless nothing could react to it or recall it."""
    if reason is _DRAW or reason is _RESOLVED:
        possible = _FROM_NOBODY[to.area]
    elif reason is _QUIET:
        return _unheard(game, reason, _PILING) if to is game.discard else None
    else:
        possible = _FROM_ANYBODY[to.area]
        for card in cards:
            if (owner := card.zone.owner) and card.zone is owner.equipment:
                return begin_any(game, reason)
    if possible.isdisjoint(game.listeners.awake_deeds) and possible.isdisjoint(
        game.listeners.noted
    ):
        return None
    return (
        begin_any(game, reason) if _is_heard(game, possible) else _unheard(game, reason, possible)
    )


def _unheard(game: State, reason: Reason, possible: frozenset[Deed]) -> Pending:
    if (recalled := possible & game.periods.recalled) == _JUST_PILED:
        return Piling(game)
    return CardEvents(game, reason, recalled, False) if recalled else None


def begin_any(game: State, reason: Reason, arriving: Sequence[CardKind] = ()) -> CardEvents:
    """As `begin`, for any move at all.

    `arriving` are cards that come into play, in time to hear of the rest of the move.
    """
    recalled = game.periods.recalled
    if reason is _QUIET:
        return CardEvents(game, reason, recalled & _PILING, False)
    for kind in arriving:
        if _hears_moves(kind):
            return CardEvents(game, reason, _MOVES, True)
    if not _is_heard(game, _MOVES):
        return CardEvents(game, reason, recalled, False)
    # Whoever reacts may bring the owners of sleeping abilities into the fight.
    deeds = game.listeners.deeds.union(recalled, game.content.answered)
    return CardEvents(game, reason, deeds, True)


def _is_heard(game: State, deeds: frozenset[Deed]) -> bool:
    if not deeds.isdisjoint(game.listeners.awake_deeds):
        for deed in deeds & game.listeners.awake_deeds:
            if triggers.is_attended(game, deed):
                return True
    return not deeds.isdisjoint(game.content.answered)


def _hears_moves(kind: CardKind) -> bool:
    for ability in kind.abilities:
        if isinstance(ability, Trigger) and not _MOVES.isdisjoint(ability.deeds):
            return True
    return False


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
