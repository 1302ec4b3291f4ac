"""Lowers a standing conversion: 将一张红色牌当【杀】使用, or a 视为使用 with no timing."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from sgc.compiler.check import binders, cards, limits
from sgc.compiler.check.scope import Mention
from sgc.compiler.diagnostics import Fault
from sgc.compiler.ir import TRUE, Const, Method, Term, Var, all_of, form
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.parts import is_yours
from sgc.compiler.vocabulary import parts_of
from sgc.runtime.model.terms import Category, Way

if TYPE_CHECKING:
    from sgc.compiler.check.terms import Lowering


def step_of(clause: tree.Clause, spending_only: bool) -> tree.Step | None:
    """The clause's one step, if that is a conversion that could stand by itself."""
    if isinstance(clause, tree.May) and not clause.orelse and is_yours(clause.subject):
        body = [one for one in clause.body if not isinstance(one, tree.Define)]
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
) -> dict[str, Term | Method]:
    def argument(term: Term) -> Term | Method:
        whole = binders.doable(lowering.binders, term)
        return whole if isinstance(whole, Const) else Method((event,), whole, step.span)

    parts = parts_of(step.verb)
    made, ways, selection = parts["made"], parts.get("ways"), parts.get("cards")
    assert isinstance(made, tree.Phrase)
    if freely := parts.get("freely"):
        hint = "在前面加上时机，如“出牌阶段限一次，”。"
        message = f"没有时机的“视为使用”照常受距离和次数限制，不能是“{freely.span.text}”。"
        raise Fault(freely.span, "no-timing", message, hint)
    written = ways.text if isinstance(ways, tree.Word) else Way.USE
    arguments: dict[str, Term | Method] = {
        "into": argument(lowering.term(made)),
        "ways": Const(tuple(way.value for way in Way if way in written)),
        "count": Const(0),
    }
    tests: list[Term] = []
    if isinstance(selection, tree.Phrase):
        if selection.name != "selection":
            hint = "写法如：你可以将一张红色牌当【杀】使用。"
            raise Fault(selection.span, "bad-cards", "转化要写明用几张什么牌。", hint)
        pool = cards.pool(lowering, selection)
        arguments["pool"] = argument(pool)
        amount, constraints = cards.split_amount(selection.phrase(1))
        arguments["count"] = argument(_count(lowering, amount, pool))
        tests = [lowering.term(one, form("{event}.card", event=event)) for one in constraints]
    if made.name == "named_kind":
        into = lowering.scope.world.card(made.word(0))
        if into.category not in (Category.BASIC, Category.TRICK) and arguments["count"] != Const(1):
            hint = f"写成“将一张牌当【{into.name}】使用”。"
            raise Fault(step.span, "bad-cards", f"【{into.name}】只能由一张牌转化。", hint)
    return arguments | _accepting(lowering, event, tests, tallied, step)


def _count(lowering: Lowering, amount: tree.Phrase, pool: Term) -> Term:
    if amount.name == "all_cards":
        return form("len({pool})", pool=pool)
    least, most = cards.bounds(lowering, amount)
    if least == most and isinstance(least, Const):
        return least
    return form("({least}, {most})", least=least, most=most)


def _accepting(
    lowering: Lowering, event: Var, tests: list[Term], tallied: list[tree.Limit], step: tree.Step
) -> dict[str, Term | Method]:
    """What is asked of the card that is made: `tests`, and the limits that go by its key."""
    scope = replace(lowering.scope.child(), cards=[Mention("", form("{event}.card", event=event))])
    inner = replace(lowering, scope=scope)
    found = [limits.tally(inner, clause) for clause in tallied]
    limits.check_counted(scope)
    if not found and not tests:
        return {}
    accepts = binders.doable(inner.binders, all_of(*tests, *(test for test, _ in found)))
    counting = [statement for _, statements in found for statement in statements]
    run = binders.wrap(inner.binders, TRUE, counting, step.span)
    return {
        "accepts": Method((event,), accepts, step.span),
        "run": Method((event,), run, step.span),
    }
