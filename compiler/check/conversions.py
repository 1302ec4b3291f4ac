"""Lowers a standing conversion: 将一张红色牌当【杀】使用, or a 视为使用 with no timing."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from sgc.compiler import ir
from sgc.compiler.check import binders, cards, limits
from sgc.compiler.check.scope import Mention
from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.parts import is_yours
from sgc.compiler.vocabulary import parts_of
from sgc.compiler.vocabulary.terms import (
    ONE,
    ZERO,
    Const,
    Term,
    Var,
    all_of,
    get,
    op,
    shared,
)
from sgc.runtime.model.terms import Category, Way

if TYPE_CHECKING:
    from sgc.compiler.check.lowering import Lowering


def step_of(clause: tree.Clause, spending_only: bool) -> tree.Step | None:
    """The clause's one step, if that is a conversion that could stand by itself."""
    if isinstance(clause, tree.May) and not clause.orelse and is_yours(clause.subject):
        body = tree.spoken(clause.body)
        return step_of(body[0], spending_only) if len(body) == 1 else None
    verbs = ("convert",) if spending_only else ("convert", "use_virtual", "supply")
    if not isinstance(clause, tree.Step) or clause.verb.name not in verbs:
        return None
    parts = parts_of(clause.verb)
    plain = is_yours(clause.subject) and not (
        clause.ordered or parts.get("piece") or parts.get("proof")
    )
    return clause if plain else None


def lower(
    lowering: Lowering, step: tree.Step, event: Var, tallied: list[tree.Limit]
) -> ir.Conversion:
    def whole(term: Term) -> Term:
        return binders.doable(lowering.binders, term)

    parts = parts_of(step.verb)
    made, ways, selection = parts["made"], parts.get("ways"), parts.get("cards")
    assert isinstance(made, tree.Phrase)
    written = ways.text if isinstance(ways, tree.Word) else Way.USE
    count: Term = ZERO
    into, pool = lowering.term(made), None
    if manners := parts.get("manners"):
        into = op.in_manner(into, lowering.term(manners))
    tests: list[Term] = []
    if isinstance(selection, tree.Phrase):
        if selection.name != "selection":
            hint = "写法如：你可以将一张红色牌当【杀】使用。"
            raise Fault(selection.span, "bad-cards", "转化要写明用几张什么牌。", hint)
        pool = whole(shared("card_pool", cards.pool(lowering, selection)))
        amount, constraints = cards.split_amount(selection.phrase(1))
        count = whole(_count(lowering, amount, pool))
        tests = [lowering.term(one, get.card(event)) for one in constraints]
    for named in (one for one in tree.phrases(made) if one.name == "named_kind"):
        card = lowering.scope.world.card(named.word(0))
        if card.category not in (Category.BASIC, Category.TRICK) and count != ONE:
            hint = f"写成“将一张牌当【{card.name}】使用”。"
            raise Fault(step.span, "bad-cards", f"【{card.name}】只能由一张牌转化。", hint)
    accepts, body = _accepting(lowering, event, tests, tallied, step)
    return ir.Conversion(
        event=event,
        span=step.span,
        into=whole(into),
        ways=tuple(way.value for way in Way if way in written),
        count=count,
        pool=pool,
        accepts=accepts,
        body=body,
        source=step,
    )


def _count(lowering: Lowering, amount: tree.Phrase, pool: Term) -> Term:
    if amount.name == "all_cards":
        return op.size(pool)
    least, most = cards.bounds(lowering, amount)
    if least == most and isinstance(least, Const):
        return least
    return op.tuple(least, most)


def _accepting(
    lowering: Lowering, event: Var, tests: list[Term], tallied: list[tree.Limit], step: tree.Step
) -> tuple[Term, ir.Body]:
    """What is asked of the card that is made: `tests`, and the limits that go by its key."""
    scope = replace(lowering.scope.child(), cards=[Mention("", get.card(event))])
    inner = replace(lowering, scope=scope)
    found = [limits.tally(inner, clause) for clause in tallied]
    limits.check_counted(scope)
    accepts = binders.doable(inner.binders, all_of(*tests, *(test for test, _ in found)))
    counting = tuple(statement for _, statements in found for statement in statements)
    return accepts, binders.wrap(inner.binders, counting, step.span) if counting else ()
