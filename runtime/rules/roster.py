"""Taking a seat in the encounter, and leaving it."""

from sgc.runtime.engine import triggers
from sgc.runtime.model.events import Event
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import Deed, Moment
from sgc.runtime.rules import deck, moving, status


def is_willing(piece: Piece) -> bool:
    """Gives abilities their chance to keep a piece out of an encounter."""
    if not triggers.has_listeners(piece.game, Deed.ENTERING):
        return True
    event = Event(piece)
    triggers.announce(Deed.ENTERING, Moment.DURING, event)
    return not event.cancelled


def seat(piece: Piece) -> None:
    piece.face_up = True
    piece.game.set_fighting(piece, True)
    status.enter(piece)
    piece.game.periods.begins_for(piece)


def can_join(piece: Piece) -> bool:
    game, outside = piece.game, piece.alive and not piece.fighting
    return outside and game.encounter is not None and game.mode.is_in_play(piece)


def join(piece: Piece) -> bool:
    """The piece sits after the current one, and so takes the next turn."""
    if not (can_join(piece) and is_willing(piece) and can_join(piece)):
        return False
    encounter = piece.game.encounter
    assert encounter is not None
    if piece is not encounter.current:
        seats = [other for other in encounter.seats if other is not piece]
        seats.insert(seats.index(encounter.current) + 1, piece)
        encounter.seats = seats
    piece.game.note("{}加入遭遇战", piece)
    seat(piece)
    deck.deal(piece)
    triggers.emit_for(Deed.ENTERED, piece)
    return True


def unseat(piece: Piece) -> None:
    """The piece discards all that it has, and nothing triggers on that."""
    game = piece.game
    if piece.fighting:
        status.leave(piece)
        game.set_fighting(piece, False)
    moving.move_quietly(game, [card for zone in piece.zones for card in zone.cards], game.discard)
    if game.encounter and game.encounter.current is piece:
        game.encounter.turn_open = False
