"""How an encounter starts on the map, how pieces get out of it, and who moves afterwards."""

from collections.abc import Iterable
from dataclasses import dataclass

from sgc.runtime.engine import modifiers, triggers
from sgc.runtime.engine.asking import ask
from sgc.runtime.model.decisions import Act, Option, Question
from sgc.runtime.model.events import Event
from sgc.runtime.model.happenings import Happening
from sgc.runtime.model.pieces import Piece, Side
from sgc.runtime.model.state import Encounter, State
from sgc.runtime.model.terms import Deed, Moment, Period, Stat
from sgc.runtime.modes.map.state import map_of
from sgc.runtime.rules import encounter, roster

_NO_ATTACKING, _UNASSAILABLE = Stat.NO_ATTACKING, Stat.UNASSAILABLE


@dataclass(eq=False, slots=True)
class Aftermath(Event):
    # How many there had been by then. Another ends the reactions to this one.
    encounters: int

    @property
    def open(self) -> bool:
        return self.piece.alive and self.piece.game.encounters == self.encounters


def can_start(piece: Piece, enemy: Piece) -> bool:
    there = piece.alive and enemy.alive and piece.on_map and enemy.on_map
    if not there or not piece.is_enemy_of(enemy) or piece.game.encounter_on_stack:
        return False
    return not (
        modifiers.holds_for(piece, _NO_ATTACKING) or modifiers.holds_for(enemy, _UNASSAILABLE)
    )


def start(piece: Piece, enemy: Piece) -> bool:
    """Plays a whole encounter, in which `piece` goes first."""
    game = piece.game
    if not can_start(piece, enemy):
        return False
    game.note(Happening.FIGHT, piece, enemy)
    if not (roster.is_willing(piece) and roster.is_willing(enemy) and can_start(piece, enemy)):
        game.note("遭遇战取消")
        return False
    fight = encounter.begin(game, [piece, enemy])
    encounter.deal(game, [piece, enemy])
    for one in (piece, enemy):
        triggers.emit_for(Deed.ENTERED, one)
    triggers.emit_for(Deed.ATTACKED, piece)
    triggers.emit_for(Deed.WAS_ATTACKED, enemy)
    encounter.play(game, fight)
    return True


def can_retreat(piece: Piece) -> bool:
    return piece.fighting and not modifiers.holds_for(piece, Stat.NO_RETREAT)


def offer_retreat(piece: Piece) -> None:
    choices = [(Option(Act.RETREAT, piece.number), True)]
    if can_retreat(piece) and ask(piece, Question.RETREAT, choices, optional=True):
        retreat(piece)


def retreat(piece: Piece) -> bool:
    if not can_retreat(piece):
        return False
    if triggers.has_listeners(piece.game, Deed.RETREATING):
        triggers.announce(Deed.RETREATING, Moment.DURING, Event(piece))
        if not piece.fighting:
            return False
    piece.game.note(Happening.RETREAT, piece)
    piece.game.periods.record(Deed.RETREATING, Event(piece))
    roster.unseat(piece)
    end_if_decided(piece.game, favours_loser=True)
    return True


def withdraw(pieces: Iterable[Piece]) -> bool:
    """An exit by effect, which nothing can forbid and which favours neither side."""
    leaving = [piece for piece in pieces if piece.fighting]
    for piece in leaving:
        piece.game.note("{}撤出遭遇战", piece)
        roster.unseat(piece)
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
        end(game, map_of(game).mover.opponent)


def end(game: State, next_mover: Side | None) -> bool:
    """With no `next_mover` the encounter is cancelled, and the strategic turn goes on."""
    if game.encounter is None:
        return False
    game.note("遭遇战结束" if next_mover else "遭遇战取消")
    encounter.end(game, game.encounter)
    map_of(game).next_mover = next_mover
    return True


def announce_end(game: State, ended: Encounter) -> None:
    """For as long as skills react, 本场遭遇战 is still the one that has ended."""
    if Deed.FOUGHT in game.listeners.awake_deeds:
        game.periods.run(Period.ENCOUNTER, game.nobody.side).start = ended.start
        for event in [Aftermath(piece, game.encounters) for piece in ended.seats]:
            if event.open:
                triggers.emit(Deed.FOUGHT, event)
        game.periods.renew_encounter()


def end_for(piece: Piece, cancelled: bool = False) -> bool:
    """Ends the encounter by effect. Unless it is cancelled, the strategic turn changes sides."""
    game = piece.game
    return end(game, None if cancelled else map_of(game).mover.opponent)
