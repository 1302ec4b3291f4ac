"""Who is in the encounter, and how it ends."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from sgc.runtime.engine import modifiers, triggers
from sgc.runtime.fight import deck, moving, status
from sgc.runtime.model.happenings import Happening, Query
from sgc.runtime.model.terms import Deed, Moment, Stat

if TYPE_CHECKING:
    from sgc.runtime.model.pieces import Piece, Side
    from sgc.runtime.model.state import State


def is_willing(piece: Piece) -> bool:
    """Gives abilities their chance to keep a piece out of an encounter."""
    event = Happening(piece)
    triggers.announce(Deed.ENTERING, Moment.DURING, event)
    return not event.cancelled


def seat(piece: Piece) -> None:
    piece.face_up = True
    piece.game.set_fighting(piece, True)
    status.enter(piece)


def can_join(piece: Piece) -> bool:
    return piece.game.encounter is not None and piece.on_map and piece.alive and not piece.fighting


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
    triggers.mark(Deed.ENTERED, piece)
    return True


def unseat(piece: Piece) -> None:
    """The piece discards all that it has, and nothing triggers on that."""
    game = piece.game
    if piece.fighting:
        status.leave(piece)
        game.set_fighting(piece, False)
    moving.tidy(game, [card for zone in piece.zones for card in zone.cards], game.discard)
    if game.encounter and game.encounter.current is piece:
        game.encounter.turn_open = False


def can_retreat(piece: Piece) -> bool:
    return piece.fighting and not modifiers.holds(Stat.NO_RETREAT, Query(piece))


def retreat(piece: Piece) -> bool:
    if not can_retreat(piece):
        return False
    piece.game.note("{}撤退", piece)
    unseat(piece)
    end_if_decided(piece.game, favours_loser=True)
    return True


def withdraw(pieces: Iterable[Piece]) -> bool:
    """An exit by effect, which nothing can forbid and which favours neither side."""
    leaving = [piece for piece in pieces if piece.fighting]
    for piece in leaving:
        piece.game.note("{}撤出遭遇战", piece)
        unseat(piece)
    if leaving:
        end_if_decided(leaving[0].game, favours_loser=None)
    return bool(leaving)


def end_if_decided(game: State, favours_loser: bool | None) -> None:
    """Ends the encounter if a side has nobody left in it.

    `favours_loser` says whether the last exit gives that side the strategic turn, or the other.
    """
    if game.encounter is None:
        return
    present = {piece.side for piece in game.encounter.fighters}
    gone = [side for side in game.sides if side not in present]
    if len(gone) == 1 and favours_loser is not None:
        end(game, gone[0] if favours_loser else gone[0].opponent)
    elif gone:
        end(game, game.mover.opponent)


def end(game: State, next_mover: Side | None) -> bool:
    """Everyone leaves at once. What is still resolving finds no fighters, and does nothing.

    With no `next_mover` the encounter is cancelled, and the strategic turn goes on.
    """
    encounter = game.encounter
    if encounter is None:
        return False
    game.note("遭遇战结束" if next_mover else "遭遇战取消")
    game.periods.no_more_turns()
    game.periods.renew_encounter(game.mover)
    for piece in encounter.seats:
        unseat(piece)
    moving.tidy(game, game.processing.cards[:], game.discard)
    game.encounter = None
    game.frames.forget_cut()
    game.next_mover = next_mover
    return True


def end_for(piece: Piece, cancelled: bool = False) -> bool:
    """Ends the encounter by effect. Unless it is cancelled, the strategic turn changes sides."""
    game = piece.game
    return end(game, None if cancelled else game.mover.opponent)
