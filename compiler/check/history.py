"""Lowers questions about what has happened: whether it has, to whom, and how often."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING

from sgc.compiler.check import batches, patterns
from sgc.compiler.check.references import is_pronoun, is_reference
from sgc.compiler.check.scope import Scope
from sgc.compiler.diagnostics import Fault
from sgc.compiler.source import Span
from sgc.compiler.syntax.parts import is_yours
from sgc.compiler.syntax.tree import Node, Part, Phrase, Word, phrases, skeleton, words
from sgc.compiler.vocabulary import ENTRIES, parts_of, timing_entry
from sgc.compiler.vocabulary.entry import PieceScope
from sgc.compiler.vocabulary.terms import (
    FALSE,
    SELF,
    YOU,
    Gather,
    Term,
    Var,
    all_of,
    any_of,
    fill,
    get,
    negate,
    op,
    where,
)
from sgc.runtime.model.terms import Deed, Period, Phase

if TYPE_CHECKING:
    from sgc.compiler.check.lowering import Lowering

LOWERED = (
    *("has_done", "has_done_too", "anyone_did", "who_did", "did_thereby"),
    *("times", "times_before", "were_piled"),
)
_LOTS = ("at_least_moved", "over_moved")
# Straight after an action, these need no 因此: 若你造成了伤害.
_HARMS = {Deed.DEALT, Deed.DAMAGED, Deed.DYING, Deed.DIED}
_ENDS = (Deed.TURN_ENDS, Deed.PHASE_ENDS, Deed.ROUND_ENDS)


def lower(lowering: Lowering, phrase: Phrase, it: Term) -> Term:
    if phrase.name == "has_done_too":
        return _joined(lowering, phrase)
    if phrase.name == "were_piled":
        return _piled(lowering, phrase)
    if phrase.name == "did_thereby":
        return _thereby(lowering, phrase, it)
    subject = it if phrase.name == "who_did" else phrase.node(0)
    period, circumstance, deed = phrase.parts[-3], phrase.parts[-2], phrase.phrase(-1)

    def events(one: Phrase) -> Term:
        if _is_of_this_run(lowering.scope, period, circumstance):
            caused = op.caused(YOU, op.running(YOU), timing_entry(one).deeds)
            return among(lowering, caused, subject, circumstance, one)
        at_hand = _answering(lowering.scope, subject, one) if phrase.name == "has_done" else None
        return past(lowering, subject, (period, circumstance, one), at_hand)

    if phrase.name not in ("times", "times_before"):
        is_in_doubt = phrase.name != "who_did" and _suggests_a_time(lowering)
        if not _is_of_this_run(lowering.scope, period, circumstance):
            _need_a_time(phrase.parts[-3:], is_in_doubt)
        return _holds(lowering, subject, deed, events)
    found = reduce(op.plus, map(events, patterns.halves(deed) or [deed]))
    if phrase.name == "times_before":
        found = op.hitherto(found, SELF, *(one.event for one in lowering.scope.happenings[-1:]))
    elif _counts_itself(lowering.scope, subject, deed):
        return op.plus(op.size(found), op.pending(SELF, YOU))
    return op.size(found)


def _counts_itself(scope: Scope, subject: Node | Term, deed: Phrase) -> bool:
    is_you = isinstance(subject, Phrase) and subject.name in ("you", "unsaid")
    return scope.in_effect and is_you and deed.name == "invoked" and _is_own(scope, deed)


def _is_own(scope: Scope, phrase: Phrase) -> bool:
    """Whether the skill that it names is the one that it stands in."""
    return all(phrase in scope.world.skill(word, scope.general).phrases for word in words(phrase))


def _holds(
    lowering: Lowering, subject: Node | Term, deed: Phrase, events: Callable[[Phrase], Term]
) -> Term:
    """Whether it has happened at all, or as much as it says in all."""
    lot = parts_of(deed).get("kinds")
    is_lot = isinstance(lot, Phrase) and lot.name in _LOTS and "一次" not in deed.span.text
    if not (is_lot or deed.name.endswith("_in_all")):
        return any_of(*map(events, patterns.halves(deed) or [deed]))
    if isinstance(subject, Phrase) and not is_reference(subject):
        hint = "写成“有本回合……的角色”。"
        raise Fault(subject.span, "not-one", "累计的数量只能问一名确定的角色。", hint)
    if isinstance(lot, Phrase) and is_lot:
        plain = tuple(lot.node(1) if part is lot else part for part in deed.parts)
        moves = events(replace(deed, parts=plain))
        faces = Gather(move := Var("move"), moves, get.faces(move))
        return batches.test(lowering, lot, faces)
    found = events(patterns.halves(deed)[0])
    total = op.points(found) if "nature" in parts_of(deed) else op.size(found)
    count = parts_of(deed)["count"]
    assert count is not None
    return op.compare(total, "不小于", lowering.term(count))


def _is_of_this_run(scope: Scope, period: Part, circumstance: Part) -> bool:
    """In a skill's own effect, 于发动它时 with no period is about the present invocation."""
    if not (isinstance(circumstance, Phrase) and circumstance.name == "in_invoking"):
        return False
    return _is_own(scope, circumstance) and "done" in scope.named and not isinstance(period, Word)


def _answering(scope: Scope, subject: Node | Term, deed: Phrase) -> Term | None:
    """The happening at hand, if it would answer the question by itself.

    当你使用【杀】时，若你本回合未使用过【杀】 can only be about the uses before.
    """
    for one in scope.happenings[-1:]:
        timing, deeds = one.written, {deed for deed, _ in one.timings}
        if timing is None or not deeds.intersection(timing_entry(deed).deeds):
            continue
        if not isinstance(subject, Phrase) or is_yours(subject) != is_yours(timing.subject):
            continue
        told = [*map(skeleton, timing.deed.parts)]
        if (is_yours(subject) or is_pronoun(subject)) and all(
            _goes_without_saying(part) or skeleton(part) in told for part in deed.parts
        ):
            return one.event
    return None


def _goes_without_saying(part: Part) -> bool:
    is_any = part is None or (isinstance(part, Phrase) and part.name == "any_card")
    return is_any or any(one.name in ("that_card", "of_that_facet") for one in phrases(part))


def _piled(lowering: Lowering, phrase: Phrase) -> Term:
    """Likewise, for the cards that have reached the discard pile."""
    parts = lowering.parts(phrase)
    events = op.history(YOU, parts["period"], Deed.PILED_FROM)
    for one in lowering.scope.happenings[-1:]:
        is_piling = {Deed.PILED, Deed.PILED_FROM}.intersection(deed for deed, _ in one.timings)
        if is_piling and _goes_without_saying(parts_of(phrase)["kinds"]):
            events = op.before(events, one.event)
    return fill(ENTRIES[phrase.name].term or FALSE, parts | {"events": events})


def past(
    lowering: Lowering, subject: Node | Term, parts: tuple[Part, ...], before: Term | None = None
) -> Term:
    """The happenings that fit a period, a circumstance and a deed."""
    period, circumstance, deed = parts
    assert isinstance(deed, Phrase)
    if isinstance(period, Word):
        name = lowering.scope.period(patterns.period_of(period))
        if name == Period.TURN and timing_entry(deed).scope is PieceScope.MAP:
            name = Period.STRATEGIC_TURN.value
    else:
        name = Period.TURN.value if _is_that_turn(period) else _unsaid(circumstance, deed)
    events = op.history(YOU, name, timing_entry(deed).deeds)
    events = op.before(events, before) if before else events
    return among(lowering, events, subject, circumstance, deed)


def _is_that_turn(period: Part) -> bool:
    return isinstance(period, Phrase) and period.name == "that_turn"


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
    return circumstance.name not in ("by_skill", "in_invoking") and not circumstance.negated


def _need_a_time(parts: tuple[Part, ...], is_in_doubt: bool) -> None:
    """Only 过 makes a deed with no period one of the whole game."""
    period, circumstance, deed = parts
    assert isinstance(deed, Phrase)
    if isinstance(period, Word) or _is_that_turn(period) or _is_inside(circumstance):
        return
    # One skill's uses, or what one card did, are the same however far back one looks.
    is_particular = Deed.INVOKED in timing_entry(deed).deeds or any(
        word in deed.span.text for word in ("此牌", "该牌", "此【", "该【")
    )
    # 因〖某〗获得了… reaches back as far as 过 does.
    is_by_a_skill = circumstance is not None and any(
        one.name == "named_skill" for one in phrases(circumstance)
    )
    if not is_by_a_skill and (not is_perfect(deed) or (is_in_doubt and not is_particular)):
        raise _timeless(deed)


def counts_the_past(span: Span) -> Fault:
    hint = "数已经发生的，写“摸X张牌（X为你本回合造成的伤害值）”这样的话；等以后的，写“当……后”。"
    return Fault(span, "ambiguous", f"“{span.text}”像是在数已经发生的事，而不是一个时机。", hint)


def _timeless(deed: Phrase) -> Fault:
    hint = "写明时间，如“本回合”“本局游戏”；指这次发动里的事，写“以此法”。"
    return Fault(deed.span, "bad-timing", f"没有说明“{deed.span.text}”是什么时候的事。", hint)


def is_perfect(deed: Phrase) -> bool:
    inside = sum(part.span.text.count("过") for part in deed.parts if part)
    return deed.span.text.count("过") > inside + deed.span.text.count("跳过")


def _suggests_a_time(lowering: Lowering) -> bool:
    """As a turn closes, or after an action, a reader may take it to be about just that."""
    scope = lowering.scope
    is_after_use = any((Deed.USED, "后") in one.timings for one in scope.happenings)
    return closes(scope) or is_after_use or not {"done", "granted for"}.isdisjoint(scope.named)


def closes(scope: Scope) -> bool:
    return any(
        one.phase in (Phase.DISCARD, Phase.FINISH) or one.timings[0][0] in _ENDS
        for one in scope.happenings
    )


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
    run, deed, scope = phrase.phrase(0), phrase.phrase(1), lowering.scope
    if "done" not in scope.named and run not in scope.fixed:
        hint = "要问这个技能以前做过的事，写“本局游戏以此法……过”。"
        raise Fault(phrase.span, "no-referent", f"“{phrase.span.text}”前面要先有一个动作。", hint)
    if is_perfect(deed) and phrase.span.column < run.span.column:
        raise Fault(phrase.span, "bad-timing", "“未……过”问的不只是这一次发动。", "去掉“过”。")
    if not run.span.text and (closes(scope) or not _HARMS.issuperset(timing_entry(deed).deeds)):
        raise _timeless(deed)

    def events(one: Phrase) -> Term:
        caused = op.caused(YOU, lowering.term(run), timing_entry(one).deeds)
        return among(lowering, caused, it, None, one)

    return _holds(lowering, it, deed, events)
