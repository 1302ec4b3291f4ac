"""Cards that reach the discard pile unheard. Most are never asked about, so their events wait."""

from sgc.runtime.model.cards import Card, Cards, Zone
from sgc.runtime.model.content import CardKind
from sgc.runtime.model.events import CardsMoved, Event
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import Deed, Reason

# A card and its last owner; then its spender, reason, kind, suit, rank and moves as it arrived.
_Arrival = tuple[Card, Piece | None, Piece | None, Reason, CardKind, str, float, int]
_PILED = Deed.PILED


class Piling:
    """Stands in for `CardEvents` where all that a move needs is for PILED to be recalled."""

    __slots__ = ("_arrivals", "_current", "_frame", "_game", "_phase")
    wants_faces = False

    def __init__(self, game: State) -> None:
        self._game, encounter, stack = game, game.encounter, game.frames.stack
        self._arrivals: list[_Arrival] = []
        self._current = encounter.current if encounter else None
        self._phase = encounter.phase if encounter else None
        self._frame = stack[-1] if stack else None

    def add(self, card: Card, origin: Zone, face: Cards | None, by: Piece | None) -> None:
        self._arrivals.append((
            card, origin.owner, card.spender, card.reason,
            card.printed, card.printed_suit, card.rank, card.moves,
        ))  # fmt: skip

    def report(self) -> None:
        self._game.periods.record(_PILED, self._events)

    def _events(self) -> list[Event]:
        nobody = self._game.nobody
        batches: dict[tuple[Piece, Reason], list[tuple[Card, Card, Piece]]] = {}
        for card, loser, spender, reason, kind, suit, rank, moves in self._arrivals:
            likeness = Card(kind, suit, rank)
            likeness.zone, likeness.moves = self._game.discard, moves
            batch = batches.setdefault((spender or nobody, reason), [])
            batch.append((card, likeness, loser or nobody))
        events: list[Event] = []
        for (piece, reason), batch in batches.items():
            cards, likenesses, losers = zip(*batch, strict=True)
            faces = [Cards.as_once([card], [likeness]) for card, likeness, _ in batch]
            whole = Cards.as_once(cards, likenesses)
            event = CardsMoved(piece, whole, faces, losers[0], reason)
            event.current, event.current_phase = self._current, self._phase
            event.frame = self._frame
            events.append(event)
        return events
