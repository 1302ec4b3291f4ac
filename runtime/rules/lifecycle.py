"""How pieces come into the game and leave it."""

from collections.abc import Iterable

from sgc.runtime.engine import frames, skills, triggers
from sgc.runtime.model.content import General
from sgc.runtime.model.events import SourcedEvent
from sgc.runtime.model.happenings import Happening
from sgc.runtime.model.pieces import Piece, Side
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import Deed, Moment
from sgc.runtime.rules import roster


def enlist(game: State, general: General, side: Side, controller: int) -> Piece:
    """A new piece, face down."""
    piece = Piece(game, len(game.pieces), general, side, controller)
    game.pieces.append(piece)
    side.pieces.append(piece)
    for skill in general.skills:
        skills.attach(piece, skill)
    return piece


def win(piece: Piece, side: Side) -> bool:
    game = piece.game
    if side in game.sides:
        raise game.finish(side, game.frames.stack[-1].source.name)
    return False


def killer_of(piece: Piece) -> Piece:
    return piece.killer or piece.game.nobody


def kill(pieces: Iterable[Piece], source: Piece | None = None) -> bool:
    """The pieces die together, with no rescue."""
    victims = [piece for piece in pieces if piece.alive]
    if not victims:
        return False
    game = victims[0].game
    for piece in victims:
        game.note(Happening.DEATH, piece)
        piece.alive, piece.killer = False, source or None
        game.set_fighting(piece, False)
        piece.side.pieces.remove(piece)
    game.mode.check_victory(victims)
    with frames.deferring_cut(game):
        deaths = [SourcedEvent(piece, source or game.nobody) for piece in victims]
        for death in deaths:
            game.periods.record(Deed.DIED, death)
            triggers.announce(Deed.DIED, Moment.DURING, death)
        for death in deaths:
            roster.unseat(death.piece)
            triggers.announce(Deed.DIED, Moment.AFTER, death)
        for piece in victims:
            for skill in piece.skills[:]:
                skills.detach(piece, skill)
        game.mode.after_deaths(victims, source or game.nobody)
    return True
