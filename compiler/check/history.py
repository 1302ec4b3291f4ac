"""Lowers questions about what has happened: whether it has, to whom, and how often."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from sgc.compiler.check import batches, patterns
from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax.tree import Node, Part, Phrase, Word
from sgc.compiler.vocabulary import timing_entry
from sgc.compiler.vocabulary.entry import PieceScope
from sgc.compiler.vocabulary.terms import SELF, YOU, Term, Var, all_of, any_of, negate, op, where
from sgc.runtime.model.terms import Deed, Period, Phase

if TYPE_CHECKING:
    from sgc.compiler.check.lowering import Lowering

LOWERED = (
    *("has_done", "has_done_too", "anyone_did", "who_did", "did_thereby"),
    *("times", "times_before"),
)
_ENDS = (Deed.TURN_ENDS, Deed.PHASE_ENDS, Deed.ROUND_ENDS)


def lower(lowering: Lowering, phrase: Phrase, it: Term) -> Term:
    match phrase.name:
        case "has_done_too":
            return _joined(lowering, phrase)
        case "did_thereby":
            return _thereby(lowering, phrase, it)
        case "who_did":
            _need_a_time(phrase.parts, is_in_doubt=False)
            return past(lowering, it, phrase.parts)
        case "has_done" | "anyone_did":
            _need_a_time(phrase.parts[1:], _suggests_a_time(lowering))
            return past(lowering, phrase.node(0), phrase.parts[1:])
    events = past(lowering, phrase.node(0), phrase.parts[1:])
    if phrase.name == "times_before":
        at_hand = [one.event for one in lowering.scope.happenings[-1:]]
        events = op.hitherto(events, SELF, *at_hand)
    return op.size(events)


def past(lowering: Lowering, subject: Node | Term, parts: tuple[Part, ...]) -> Term:
    """The happenings that fit a period, a circumstance and a deed."""
    period, circumstance, deed = parts
    assert isinstance(deed, Phrase)
    name = patterns.period_of(period) if isinstance(period, Word) else _unsaid(circumstance, deed)
    events = op.history(YOU, name, timing_entry(deed).deeds)
    return among(lowering, events, subject, circumstance, deed)


def among(
    lowering: Lowering, events: Term, subject: Node | Term, circumstance: Part, deed: Phrase
) -> Term:
    batches.refuse_in_past(deed)
    if not timing_entry(deed).recorded:
        message = f"“{deed.span.text}”只能用作时机，不能计数或问它是否发生过。"
        raise Fault(deed.span, "bad-timing", message, "可以在那个时机获得一枚标记，再数标记。")
    if apart := patterns.each_apart(deed):
        hint = f"去掉“{apart.span.text}”；同时发生的只算一次。"
        raise Fault(apart.span, "bad-timing", "这里不能按张或按点计算。", hint)
    event = Var("past")
    return where(event, events, patterns.happening(lowering, subject, circumstance, deed, event))


def _unsaid(circumstance: Part, deed: Phrase) -> str:
    """于出牌阶段内 means this turn's. No time at all means since the table was cleared."""
    if _is_inside(circumstance):
        return Period.TURN.value
    return (Period.ENCOUNTER if timing_entry(deed).scope is PieceScope.FIGHT else Period.GAME).value


def _is_inside(circumstance: Part) -> bool:
    if not isinstance(circumstance, Phrase):
        return False
    if circumstance.name == "both_circumstances":
        return any(map(_is_inside, circumstance.parts))
    return circumstance.name != "by_skill" and not circumstance.negated


def _need_a_time(parts: tuple[Part, ...], is_in_doubt: bool) -> None:
    """Only 过 makes a deed with no period one of the whole game."""
    period, circumstance, deed = parts
    assert isinstance(deed, Phrase)
    if isinstance(period, Word) or _is_inside(circumstance):
        return
    if not _is_perfect(deed) or (is_in_doubt and Deed.INVOKED not in timing_entry(deed).deeds):
        hint = "写明时间，如“本回合”“本局游戏”；指这次发动里的事，写“以此法”。"
        raise Fault(deed.span, "bad-timing", f"没有说明“{deed.span.text}”是什么时候的事。", hint)


def _is_perfect(deed: Phrase) -> bool:
    inside = sum(part.span.text.count("过") for part in deed.parts if part)
    return deed.span.text.count("过") > inside + deed.span.text.count("跳过")


def _suggests_a_time(lowering: Lowering) -> bool:
    """As a turn closes, or after an action, a reader may take it to be about just that."""
    scope = lowering.scope
    closes = any(
        one.phase in (Phase.DISCARD, Phase.FINISH) or one.timings[0][0] in _ENDS
        for one in scope.happenings
    )
    return closes or "done" in scope.named


def _joined(lowering: Lowering, phrase: Phrase) -> Term:
    """The second deed has the subject and period of the first. 未A或B is neither."""
    first, also = phrase.phrase(0), phrase.phrase(2)
    head = first
    while head.name != "has_done":
        head = head.phrase(0)
    second = replace(head, parts=(*head.parts[:2], *also.parts), negated=also.negated)
    left, right = lowering.term(first), lowering.term(second)
    if phrase.word(1).text != "或":
        return all_of(left, right)
    return all_of(left, negate(right)) if head.negated and not also.negated else any_of(left, right)


def _thereby(lowering: Lowering, phrase: Phrase, it: Term) -> Term:
    deed, scope = phrase.phrase(1), lowering.scope
    if "done" not in scope.named and phrase.phrase(0) not in scope.fixed:
        hint = "要问这个技能以前做过的事，写“本局游戏以此法……过”。"
        raise Fault(phrase.span, "no-referent", f"“{phrase.span.text}”前面要先有一个动作。", hint)
    if _is_perfect(deed) and phrase.span.text[0] != phrase.phrase(0).span.text[0]:
        raise Fault(phrase.span, "bad-timing", "“未……过”问的不只是这一次发动。", "去掉“过”。")
    events = op.caused(YOU, lowering.term(phrase.phrase(0)), timing_entry(deed).deeds)
    return among(lowering, events, it, None, deed)
