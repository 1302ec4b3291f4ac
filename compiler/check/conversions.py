"""Lowers a standing conversion: 将一张红色牌当【杀】使用, or a 视为使用 with no timing."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from sgc.compiler import ir
from sgc.compiler.check import binders, cards, effects, limits
from sgc.compiler.check.scope import Mention
from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.parts import is_yours
from sgc.compiler.vocabulary import parts_of
from sgc.compiler.vocabulary.terms import (
    ONE,
    TRUE,
    ZERO,
    Const,
    Exists,
    Function,
    Term,
    Var,
    all_of,
    any_of,
    get,
    op,
    shared,
)
from sgc.runtime.model.terms import Category, Reason, Way

if TYPE_CHECKING:
    from sgc.compiler.check.lowering import Lowering


_TOGETHER = ("alike", "unlike", "light")


class _Recipe(NamedTuple):
    into: Term
    pool: Term | None = None
    how_many: Term = ZERO
    # Of the card that would be made.
    accepts: Term = TRUE


def step_of(clause: tree.Clause, spending_only: bool) -> tree.Step | None:
    """The clause's step, if that is a conversion that could stand by itself.

    Unless `spending_only`, it may be a 视为使用, and may have a cost before it and a sequel after.
    """
    if isinstance(clause, tree.May) and not clause.orelse and is_yours(clause.subject):
        body = tree.spoken(clause.body)
        if len(body) == 1:
            return step_of(body[0], spending_only)
        if spending_only:
            # Other actions make it an action, but what waits for its card does not.
            is_awaited = len(body) > 1 and _waits(body[1])
            return step_of(body[0], spending_only) if is_awaited else None
        steps = [one for one in body if isinstance(one, tree.Step)]
        if any(one.verb.name == "skip_phase" for one in steps[:1]):
            return None
        return next(filter(None, (step_of(one, spending_only) for one in steps)), None)
    verbs = ("convert",) if spending_only else ("convert", "use_virtual", "supply")
    if not isinstance(clause, tree.Step) or clause.verb.name not in verbs:
        return None
    parts = parts_of(clause.verb)
    plain = is_yours(clause.subject) and not (
        clause.ordered or clause.random_object or parts.get("piece") or parts.get("proof")
    )
    return clause if plain else None


def _waits(clause: tree.Clause) -> bool:
    timing = clause.timing if isinstance(clause, tree.When) else None
    return any(one.name == "this_use" for one in tree.phrases(timing))


def lower(
    lowering: Lowering, clause: tree.Clause, event: Var, tallied: list[tree.Limit]
) -> ir.Conversion:
    def whole(term: Term) -> Term:
        return binders.doable(lowering.binders, term)

    step = step_of(clause, spending_only=False)
    assert step is not None
    parts = parts_of(step.verb)
    made, ways = parts["made"], parts.get("ways")
    assert isinstance(made, tree.Phrase)
    recipe = _recipe(lowering, parts.get("cards"), made, get.card(event))
    into, pool = recipe.into, recipe.pool and whole(recipe.pool)
    if manners := parts.get("manners"):
        into = op.in_manner(into, lowering.term(manners))
    into, count = whole(into), whole(recipe.how_many)
    accepts, counting = _accepting(lowering, event, recipe.accepts, tallied, step)
    around = _around(lowering, clause, step, event)
    written = ways.text if isinstance(ways, tree.Word) else Way.USE
    if Reason.RECAST in written and (count != ONE or counting or around.statements):
        hint = "把重铸单独写成一句，如“出牌阶段，你可以重铸一张梅花手牌”。"
        raise Fault(step.span, "bad-cards", "“使用或重铸”只能用于单独的一张牌。", hint)
    return ir.Conversion(
        event=event,
        span=step.span,
        into=into,
        ways=tuple(way.value for way in (*Way, Reason.RECAST) if way in written),
        count=count,
        pool=pool,
        accepts=all_of(accepts, around.doable),
        body=counting + around.statements,
        source=step,
    )


def _recipe(lowering: Lowering, selection: tree.Part, made: tree.Phrase, card: Term) -> _Recipe:
    if made.name == "made_also":
        first = _recipe(lowering, selection, made.phrase(0), card)
        return _either(first, _recipe(lowering, made.node(1), made.phrase(2), card), made, card)
    recipe = _Recipe(lowering.term(made))
    if isinstance(selection, tree.Phrase):
        if selection.name != "selection":
            hint = "写法如：你可以将一张红色牌当【杀】使用。"
            raise Fault(selection.span, "bad-cards", "转化要写明用几张什么牌。", hint)
        pool = shared("card_pool", cards.pool(lowering, selection))
        amount, constraints = cards.split_amount(selection.phrase(1))
        if other := next((one for one in constraints if one.name not in _TOGETHER), None):
            message = f"转化用的牌不能是“{other.span.text}”。"
            raise Fault(other.span, "bad-cards", message, "在前面加上时机，或者去掉这个要求。")
        count = _count(lowering, amount, pool)
        accepts = all_of(*(lowering.term(one, card) for one in constraints))
        recipe = _Recipe(recipe.into, pool, count, accepts)
    for named in (one for one in tree.phrases(made) if one.name == "named_kind"):
        kind = lowering.scope.world.card(named.word(0))
        if kind.category not in (Category.BASIC, Category.TRICK) and recipe.how_many != ONE:
            hint = f"写成“将一张牌当【{kind.name}】使用”。"
            raise Fault(made.span, "bad-cards", f"【{kind.name}】只能由一张牌转化。", hint)
    return recipe


def _either(first: _Recipe, second: _Recipe, made: tree.Phrase, card: Term) -> _Recipe:
    """将【杀】当【闪】、【闪】当【杀】 is one ability, in which each card has its own use."""
    is_mannered = any(one.name in ("in_manner", "as_held") for one in tree.phrases(made))
    if is_mannered or not (first.pool and second.pool and first.how_many == second.how_many == ONE):
        message = "并列的几种转化只能各用一张牌，也不能各有各的要求。"
        raise Fault(made.span, "bad-cards", message, "每种转化各写一句。")
    kind, spent = Var("kind"), Var("card")
    into = Function(kind, any_of(*(op.is_made_as(kind, one.into) for one in (first, second))))
    fits = [
        all_of(
            op.is_made_as(card, one.into),
            Exists(spent, get.all(card), op.is_in(spent, one.pool)),
            one.accepts,
        )
        for one in (first, second)
    ]
    return _Recipe(into, op.merged(first.pool, second.pool), ONE, any_of(*fits))


def _count(lowering: Lowering, amount: tree.Phrase, pool: Term) -> Term:
    if amount.name == "all_cards":
        return op.size(pool)
    least, most = cards.bounds(lowering, amount)
    if least == most and isinstance(least, Const):
        return least
    return op.tuple(least, most)


def _accepting(
    lowering: Lowering, event: Var, test: Term, tallied: list[tree.Limit], step: tree.Step
) -> tuple[Term, ir.Body]:
    """What is asked of the card that is made: `test`, and the limits that go by its key."""
    scope = replace(lowering.scope.child(), cards=[Mention("", get.card(event))])
    inner = replace(lowering, scope=scope)
    found = [limits.tally(inner, clause) for clause in tallied]
    limits.check_counted(scope)
    accepts = binders.doable(inner.binders, all_of(test, *(test for test, _ in found)))
    counting = tuple(statement for _, statements in found for statement in statements)
    return accepts, binders.wrap(inner.binders, counting, step.span) if counting else ()


def _around(lowering: Lowering, clause: tree.Clause, step: tree.Step, event: Var) -> effects.Effect:
    """Both are done as the card is made: the cost is paid, and the sequel is set to wait."""
    while isinstance(clause, tree.May) and len(tree.spoken(clause.body)) == 1:
        clause = tree.spoken(clause.body)[0]
    body = tree.spoken(clause.body) if isinstance(clause, tree.May) else [clause]
    cost, sequel = body[: body.index(step)], body[body.index(step) + 1 :]
    if cost and (step.verb.name == "convert" or len(tree.steps(cost)) < len(cost)):
        hint = "在前面加上时机，如“出牌阶段，”或“当你需要使用【闪】时，”。"
        raise Fault(cost[0].span, "no-timing", "没有说明这句话在什么时候发生。", hint)
    scope = replace(lowering.scope.child(), keyed=None)
    scope.named = {key: one for key, one in scope.named.items() if key not in ("X", "Y")}
    paid = effects.block(scope, cost)
    card = Mention(step.span.text, get.card(event))
    scope.cards = [card]
    scope.named |= {"timing card": card, "user": Mention("", get.piece(event))}
    waiting = effects.block(scope, _awaiting(sequel))
    return paid._replace(statements=paid.statements + waiting.statements)


def _awaiting(sequel: list[tree.Clause]) -> list[tree.Clause]:
    """What names no time of its own is done once the card has been resolved."""
    match sequel:
        case []:
            return []
        case [tree.If(condition=tree.Phrase("done_so", negated=False), orelse=[]) as done, *rest]:
            return _awaiting(tree.spoken(done.body) + rest)
        case [tree.When() as waiting, *rest]:
            return [waiting, *_awaiting(rest)]
    for one in sequel:
        if isinstance(one, tree.Standing) or step_of(one, spending_only=True):
            raise Fault(one.span, "misplaced", "这句话不像是转化的后续。", "请另起一行。")
    first = replace(sequel[0], joined=False) if isinstance(sequel[0], tree.Step) else sequel[0]
    span = first.span.between(first.span.column, first.span.column)
    card = tree.Phrase("this_use", (tree.Phrase("use_awaited", (), span),), span)
    deed, moment = tree.Phrase("this_resolved", (card,), span), tree.Word("moment", "后", span)
    return [tree.When(span, tree.Timing(None, deed, moment, span), body=[first, *sequel[1:]])]
