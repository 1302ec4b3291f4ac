"""Moves a duration that follows a subject to the front of its clause."""

from dataclasses import replace

from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax.tree import (
    Clause,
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


def split(clause: Clause) -> list[Clause] | None:
    """你本回合不能… is 本回合，你不能…. The last clause is the one that the duration governs."""
    holder = next(filter(None, map(_timed, _subjects(clause))), None)
    if holder is None:
        return None
    piece, duration, span = holder.node(0), holder.node(1), holder.span
    if isinstance(duration, Word) and duration.kind == "LASTING":
        raise Fault(span, "misplaced", "这里不能加上时间。", "把它移到这句话的开头。")
    before: list[Clause] = []
    if isinstance(piece, Phrase) and piece.name in _CHOSEN and not isinstance(clause, When):
        before = [Step(span, None, None, Phrase("pick", (piece,), span))]
        alias = piece.parts[-1]
        piece = alias if isinstance(alias, Word) else Phrase("that_piece", (), piece.span)
    if isinstance(duration, Phrase) and _is_own(duration.parts[0]):
        duration = replace(duration, parts=(piece, *duration.parts[1:]))
    return [*before, Lasting(holder.node(1).span, duration), _with(clause, holder, piece)]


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
