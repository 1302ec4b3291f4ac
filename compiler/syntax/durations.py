"""Moves a duration that follows a subject to the front of its clause."""

from dataclasses import replace

from sgc.compiler.diagnostics import Fault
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

_CHOSEN = ("some_pieces", "up_to_pieces", "any_pieces", "at_least_pieces", "another_piece")
# What each says as a condition, and as a state of the subject whose own turn or phase it is.
_CIRCUMSTANCES = {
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
    if isinstance(piece, Phrase) and piece.name in _CHOSEN and not isinstance(clause, When):
        before = [Step(span, None, None, Phrase("pick", (piece,), span))]
        alias = piece.parts[-1]
        piece = alias if isinstance(alias, Word) else Phrase("that_piece", (), piece.span)
    if isinstance(duration, Phrase) and _is_own(duration.parts[0]):
        duration = replace(duration, parts=(piece, *duration.parts[1:]))
    return [*before, Lasting(holder.node(1).span, duration), _with(clause, holder, piece)]


def _placed(clause: Clause, holder: Phrase) -> list[Clause]:
    """你于回合外不能… is 若你处于回合外，你不能…, and of a group it picks those that are."""
    piece, when_in, span = holder.node(0), holder.phrase(1), holder.span
    is_own = when_in.name.startswith("own") or _is_resumptive(piece, when_in.parts[0])
    name = _CIRCUMSTANCES[when_in.name][is_own]
    own_parts = when_in.parts if when_in.name.startswith("own") else when_in.parts[1:]
    test = replace(when_in, name=name, parts=own_parts if is_own else when_in.parts)
    if is_own and isinstance(piece, Phrase) and piece.name == "group":
        traits = Phrase("stacked", (test, piece.parts[0]), span) if piece.parts[0] else test
        piece = replace(piece, parts=(traits, piece.parts[1]))
        return [_with(clause, holder, piece)]
    is_stage = name == "in_own_phase" and not test.negated and isinstance(clause, May)
    if is_stage and isinstance(piece, Phrase) and piece.name == "you":
        return [During(when_in.span, test.word(0)), _with(clause, holder, piece)]
    condition = Phrase("piece_is", (piece, test), span) if is_own else test
    return [If(when_in.span, condition), _with(clause, holder, piece)]


def _is_resumptive(piece: Node, owner: Part) -> bool:
    is_you = isinstance(piece, Phrase) and piece.name == "you"
    return isinstance(owner, Phrase) and owner.name == ("you" if is_you else "that_piece")


def _timed(part: Part) -> Phrase | None:
    return part if isinstance(part, Phrase) and part.name == "timed" else None


def _is_own(owner: Part) -> bool:
    return isinstance(owner, Phrase) and owner.name in ("unsaid", "oneself")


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
