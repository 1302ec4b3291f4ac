"""Lowers limits: a period, a count, and perhaps a key by which uses are counted apart."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from sgc.compiler import ir
from sgc.compiler.check import patterns
from sgc.compiler.check.cards import FACETS
from sgc.compiler.check.scope import Keyed, Scope
from sgc.compiler.diagnostics import Fault
from sgc.compiler.source import Span
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.parts import is_yours
from sgc.compiler.vocabulary.terms import (
    SELF,
    TRUE,
    YOU,
    Term,
    op,
)
from sgc.runtime.model.terms import Period, Tag

if TYPE_CHECKING:
    from sgc.compiler.check.lowering import Lowering

# A skill wakes anew in each encounter, since what waking gives it does not outlast one.
_TAG_PERIODS: dict[str, Period] = {Tag.LIMITED: Period.GAME, Tag.AWAKENING: Period.ENCOUNTER}


def is_plain(clause: tree.Limit) -> bool:
    """Whether the runtime can check it unaided."""
    return (
        clause.key is None and isinstance(clause.times, tree.Word) and clause.times.kind == "NUMBER"
    )


def limit(lowering: Lowering, clause: tree.Limit) -> Term:
    period, ordinals = patterns.period_of(clause.period), lowering.scope.limits
    # The copies that the two sides of a 转换技 make of one limit keep its very span.
    n = ordinals.setdefault((clause.span.line, id(clause.span)), len(ordinals) + 1)
    return op.limit(period, times=lowering.term(clause.times), n=n)


def once_an_encounter(lowering: Lowering, span: Span) -> Term:
    period, once = tree.Word("each_period", "每场遭遇战", span), tree.Word("NUMBER", "1", span)
    return op.tally(SELF, YOU, limit(lowering, tree.Limit(span, period, None, once)))


def of_first(
    lowering: Lowering, timing: tree.Timing, effect: list[tree.Clause]
) -> tuple[Term, ...]:
    """What is prevented leaves no trace, so the next time would be the 首次 all over again."""
    period, number = timing.nth or (None, 0)
    prevents = any(one.verb.name in ("prevent", "cancel", "instead") for one in tree.steps(effect))
    if not (period and number == 1 and prevents and is_yours(timing.subject)):
        return ()
    return (
        limit(
            lowering, tree.Limit(period.span, period, None, tree.Word("NUMBER", "1", period.span))
        ),
    )


def of_tags(tags: tuple[str, ...]) -> list[Term]:
    return [op.limit(_TAG_PERIODS[tag].value, times=1) for tag in tags if tag in _TAG_PERIODS]


def tally(lowering: Lowering, clause: tree.Limit) -> tuple[Term, ir.Body]:
    """The test of a limit, and the statements that count a use of it.

    A key is the piece or card that has been named already. Failing that, the limit is left in
    the scope for the first choice that it fits.
    """
    scope = lowering.scope
    counter = op.tally(SELF, YOU, limit(lowering, clause))
    keys = []
    if clause.key:
        if (key := _key(scope, clause.key)) is None:
            scope.keyed = Keyed(clause.key, counter)
            return TRUE, ()
        keys.append(key)
    return op.allows(counter, *keys), (ir.Do(clause.span, op.count(counter, *keys)),)


def unless_declined(effect: ir.Body, counted: tuple[Term, ...]) -> ir.Body:
    """Where all that happens is one 可以, a refusal is no use of the ability."""
    match effect:
        case (*before, ir.Offer(orelse=()) as offer) if all(isinstance(s, ir.Let) for s in before):
            undo = (ir.Do(offer.span, op.take_back(op.tally(SELF, YOU, one))) for one in counted)
            return (*before, replace(offer, orelse=(*undo, ir.Do(offer.span, op.waive(SELF, YOU)))))
        case (ir.If() as branch,):
            body, orelse = (unless_declined(one, counted) for one in (branch.body, branch.orelse))
            return (replace(branch, body=body, orelse=orelse),)
    return effect


def _key(scope: Scope, key: tree.Word) -> Term | None:
    if key.text == "每名角色" and scope.pieces:
        return scope.that_piece(key.span).term
    card = scope.cards[-1] if scope.cards else scope.named.get("needed card")
    if key.text in FACETS and card:
        return op.facet(card.term, FACETS[key.text])
    return None


def refuse_doubt(limits: list[tree.Limit], timings: tree.When) -> None:
    periods = [one for one in tree.words(timings.timing) if one.kind == "each_period"]
    for limit in limits if periods else ():
        if limit.period.span is limit.span and "回合" not in limit.span.text:
            message = f"看不出“{limit.span.text}”是整局的，还是{periods[0].text}的。"
            raise Fault(limit.span, "ambiguous", message, "写明“每局游戏”或“每回合”。")
    for limit in limits if timings.others else ():
        if limit.key and limit.key.kind == "each_option":
            message = f"看不出“{limit.span.text}”分开数的是几个时机，还是几个选项。"
            raise Fault(limit.span, "ambiguous", message, "写“每项限一次”，或者每个时机各写一句。")


def is_left(scope: Scope) -> Term:
    return scope.keyed.is_left if scope.keyed else TRUE


def check_counted(scope: Scope) -> None:
    if scope.keyed and not scope.keyed.taken and not scope.recovery.has_gap:
        key = scope.keyed.key
        hint = "时机里要提到，或者效果里要挑选这样的一名角色、一张牌或一个选项。"
        raise Fault(key.span, "no-referent", f"看不出“{key.text}”数的是什么。", hint)
