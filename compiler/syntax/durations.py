"""Moves a duration that follows a subject to the front of its clause."""

from dataclasses import replace

from sgc.compiler.syntax import subjects
from sgc.compiler.syntax.parts import CHOICES, is_yours
from sgc.compiler.syntax.tree import (
    Clause,
    During,
    If,
    Lasting,
    May,
    Node,
    Part,
    Phrase,
    Standing,
    Step,
    Timing,
    When,
    Word,
)

# What each says as a condition, and as a state of the subject whose own turn or phase it is.
_CIRCUMSTANCES = {
    "in_encounter": ("", "fighting"),
    **dict.fromkeys(("own_turn", "turn_of"), ("turn_is", "in_own_turn")),
    **dict.fromkeys(("own_phase", "phase_of"), ("phase_is", "in_own_phase")),
}


def split(clause: Clause) -> list[Clause] | None:
    """你本回合不能… is 本回合，你不能…. The last clause is the one that the duration governs."""
    holder = next(filter(None, map(_timed, _subjects(clause))), None)
    if holder is None:
        return None
    piece, duration, span = holder.node(0), holder.node(1), holder.span
    if isinstance(duration, Phrase) and duration.name in _CIRCUMSTANCES:
        return _placed(clause, holder)
    before: list[Clause] = []
    if isinstance(piece, Phrase) and piece.name in CHOICES and not isinstance(clause, When):
        before = [Step(span, None, None, Phrase("pick", (piece,), span))]
        alias = piece.parts[-1]
        piece = alias if isinstance(alias, Word) else Phrase("that_piece", (), piece.span)
    if isinstance(duration, Phrase):
        duration = _owned_by(piece, duration)
    rest = _with(clause, holder, piece)
    if isinstance(rest, Standing) and not before:
        *before, rest = subjects.chosen_first(rest)
    return [*before, Lasting(holder.node(1).span, duration), rest]


def as_trait(timed: Phrase) -> Phrase:
    """其他角色于其回合内 is 处于回合内的其他角色."""
    group, when_in = timed.node(0), timed.node(1)
    if not (isinstance(group, Phrase) and group.name == "group" and isinstance(when_in, Phrase)):
        return timed
    if when_in.name not in _CIRCUMSTANCES or not (state := _own_state(group, when_in)):
        return timed
    traits, role = group.parts
    both = Phrase("stacked", (state, traits), timed.span) if traits else state
    return Phrase("group", (both, role), timed.span)


def _placed(clause: Clause, holder: Phrase) -> list[Clause]:
    """你于回合外不能… is 若你处于回合外，你不能…."""
    piece, when_in = holder.node(0), holder.phrase(1)
    state, rest = _own_state(piece, when_in), _with(clause, holder, piece)
    if state is None:
        return [If(when_in.span, replace(when_in, name=_CIRCUMSTANCES[when_in.name][0])), rest]
    if state.parts and not state.negated and isinstance(clause, May) and is_yours(piece):
        return [During(when_in.span, state.word(0)), rest]
    return [If(when_in.span, Phrase("piece_is", (piece, state), holder.span)), rest]


def _own_state(piece: Node, when_in: Phrase) -> Phrase | None:
    """If the turn or phase is the piece's own."""
    name = _CIRCUMSTANCES[when_in.name][1]
    if when_in.name.startswith("own") or not when_in.parts:
        return replace(when_in, name=name)
    is_own = getattr(when_in.parts[0], "name", "") == ("you" if is_yours(piece) else "that_piece")
    return replace(when_in, name=name, parts=when_in.parts[1:]) if is_own else None


def _timed(part: Part) -> Phrase | None:
    return part if isinstance(part, Phrase) and part.name == "timed" else None


def _owned_by(piece: Node, duration: Phrase) -> Phrase:
    """A turn that is said to be nobody's is the subject's, and a strategic turn its side's."""
    match duration.parts:
        case (Phrase("unsaid" | "oneself"), *rest):
            return replace(duration, parts=(piece, *rest))
        case (Phrase("side_of_piece") as side, *rest):
            return replace(duration, parts=(_owned_by(piece, side), *rest))
    return duration


def _subjects(clause: Clause) -> tuple[Part, ...]:
    match clause:
        case Standing():
            return clause.modifier.parts
        case Step():
            return (clause.ordered or clause.subject,)
        case May():
            return (clause.subject,)
        case When():
            return (clause.timing.subject,)
    return ()


def _with(clause: Clause, holder: Phrase, piece: Node) -> Clause:
    def untimed(timing: Timing) -> Timing:
        return replace(timing, subject=piece) if timing.subject is holder else timing

    match clause:
        case Standing():
            parts = tuple(piece if part is holder else part for part in clause.modifier.parts)
            return Standing(clause.span, replace(clause.modifier, parts=parts))
        case When():
            others = list(map(untimed, clause.others))
            return replace(clause, timing=untimed(clause.timing), others=others)
        case May():
            return replace(clause, subject=piece)
    assert isinstance(clause, Step)
    return replace(clause, subject=piece, ordered=None)
