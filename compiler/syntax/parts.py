"""Turns one part of a line into a clause, and gives each way of saying a thing one form."""

from dataclasses import replace

from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax.tree import (
    Clause,
    Define,
    During,
    ForEach,
    ForPieces,
    If,
    Lasting,
    Limit,
    May,
    Node,
    Part,
    Phrase,
    Repeat,
    Standing,
    Step,
    Switch,
    Tag,
    Timing,
    When,
    Word,
)
from sgc.runtime.model.terms import Phase

CHOICES = ("some_pieces", "up_to_pieces", "any_pieces", "another_piece")


def clause(part: Phrase) -> Clause:
    span, parts = part.span, part.parts
    match part.name:
        case "label":
            return Tag(span, part.word(0).text)
        case "limit":
            return limit(part)
        case "when":
            return When(span, timing(part.phrase(0) if len(parts) == 1 else part))
        case "during":
            return _during(part)
        case "in_turn":
            words = part.word(0).text
            state = Phrase("in_own_turn" if words.endswith("内") else "out_of_turn", (), span)
            return If(
                span, Phrase("piece_is", (Phrase("you", (), span), state), span), f"{words}，"
            )
        case "side_of":
            return Switch(span, Phrase("switch_is", parts, span), f"{part.word(0).text}：")
        case "if_":
            return If(span, part.phrase(0))
        case "may" | "must":
            return May(span, parts[0], must=part.name == "must")
        case "lasting":
            return Lasting(span, part.node(0))
        case "repeat":
            return Repeat(span, part.node(0))
        case "for_each":
            return ForEach(span, part.phrase(0), part.phrase(1))
        case "for_pieces":
            return ForPieces(span, part.node(0))
        case "define":
            return Define(span, part.word(0).text, part.node(1))
        case "standing":
            return Standing(span, part.phrase(-1))
        case "instead":
            return Step(span, None, None, part)
        case "order":
            chances = {"random_doer": parts[1] is not None, "random_object": parts[3] is not None}
            return Step(span, parts[0], parts[2], part.phrase(4), options=[], **chances)
        case "step":
            return Step(span, parts[0], None, part.phrase(2), random_object=parts[1] is not None)
    return Step(span, parts[0] if len(parts) > 1 else None, None, part.phrase(-1))


def _during(part: Phrase) -> Clause:
    """Someone else's phase, named bare, means its start."""
    stage, owner = part.word(-1), part.parts[0]
    if len(part.parts) == 1 or (isinstance(owner, Phrase) and owner.name == "you"):
        return During(part.span, stage)
    if stage.text == Phase.PLAY:
        hint = f"写成“{part.span.text}开始时”。"
        raise Fault(part.span, "bad-timing", "只有在自己的出牌阶段里才能主动发动技能。", hint)
    return When(part.span, phase_start(owner, stage))


def phase_start(owner: Part, phase: Word) -> Timing:
    deed = Phrase("phase_starts", (phase,), phase.span)
    return Timing(owner, deed, Word("moment", "时", phase.span), phase.span)


def limit(phrase: Phrase) -> Limit:
    key, times = phrase.parts[1], phrase.node(2)
    if isinstance(times, Word) and times.text == "0":
        raise Fault(times.span, "bad-number", "次数至少是一次。")
    return Limit(phrase.span, phrase.word(0), key if isinstance(key, Word) else None, times)


def timing(phrase: Phrase) -> Timing:
    subject, circumstance, ordinal = phrase.parts[:3] if len(phrase.parts) == 5 else (None,) * 3
    found = Timing(subject, phrase.phrase(-2), phrase.word(-1), phrase.span)
    if isinstance(circumstance, Phrase):
        found = replace(found, circumstance=circumstance)
    if isinstance(ordinal, Phrase):
        period = ordinal.word(0) if ordinal.parts[0] else None
        number = int(ordinal.word(1).text) if len(ordinal.parts) > 1 else 1
        return replace(found, nth=(period, number))
    return replace(found, once=ordinal is not None)


def split_duration(found: Clause) -> list[Clause] | None:
    """For a clause whose subject carries a duration, the clauses that say the same in turn."""
    holder = _holder(found)
    if not (isinstance(holder, Phrase) and holder.name == "timed"):
        return None
    piece, word, span = holder.node(0), holder.word(1), holder.span
    before: list[Clause] = []
    if isinstance(piece, Phrase) and piece.name in CHOICES:
        before = [Step(span, None, None, Phrase("pick", (piece,), span))]
        alias = piece.parts[-1]
        piece = alias if isinstance(alias, Word) else Phrase("that_piece", (), piece.span)
    duration: Node = Word("period", word.text.removesuffix("内"), word.span)
    if word.text.startswith("下"):
        duration = Phrase("next_turn", (piece,), span)
    return [*before, Lasting(word.span, duration), _with_holder(found, holder, piece)]


def _holder(found: Clause) -> Part:
    if isinstance(found, Standing):
        timed = (p for p in found.modifier.parts if isinstance(p, Phrase) and p.name == "timed")
        return next(timed, None)
    return (found.ordered or found.subject) if isinstance(found, Step) else None


def _with_holder(found: Clause, holder: Phrase, piece: Node) -> Clause:
    if isinstance(found, Standing):
        parts = tuple(piece if part is holder else part for part in found.modifier.parts)
        return Standing(found.span, replace(found.modifier, parts=parts))
    assert isinstance(found, Step)
    return replace(found, subject=piece, ordered=None)
