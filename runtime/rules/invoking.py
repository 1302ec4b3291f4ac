"""Skills that an effect has a piece invoke."""

from sgc.runtime.engine import frames, triggers
from sgc.runtime.model.content import Action, Skill, Trigger
from sgc.runtime.model.events import Event, Invocation, PhaseEvent
from sgc.runtime.model.frames import Frame
from sgc.runtime.model.happenings import Happening
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import Deed


def _own_moment(piece: Piece, skill: type[Skill]) -> tuple[Action | Trigger, Event] | None:
    """The skill's effect with an event that stands in for its timing, if it could be had now."""
    ability = next((one for one in skill.abilities if isinstance(one, Action | Trigger)), None)
    if ability is None or not piece.fighting:
        return None
    event = PhaseEvent(piece, ability.phase)
    return (ability, event) if ability.applies(skill(), piece, event) else None


def can_invoke(piece: Piece, skill: type[Skill]) -> bool:
    return _own_moment(piece, skill) is not None


def invoke(piece: Piece, skill: type[Skill], target: Piece | None = None) -> bool:
    """Out of its time, whether the piece has it or not, and whatever its limits."""
    if (found := _own_moment(piece, skill)) is None:
        return False
    ability, event = found
    piece.game.note(Happening.SKILL, piece, source := skill())
    piece.game.periods.record(Deed.INVOKED, invocation := Invocation(piece, skill.name))
    triggers.announce_invoking(invocation)
    frames.run(frame := Frame(source, ability.line, piece, aim=target), ability.run, piece, event)
    invocation.targets = frame.chosen
    triggers.announce_invoked(invocation)
    return True
