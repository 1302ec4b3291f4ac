"""Lowers the clauses of an effect to statements."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from sgc.compiler import ir
from sgc.compiler.check import (
    abilities,
    binders,
    cells,
    durations,
    limits,
    mentions,
    pieces,
    steps,
    uses,
)
from sgc.compiler.check.lowering import Lowering
from sgc.compiler.check.scope import Mention, Scope
from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.afterthoughts import dangling
from sgc.compiler.syntax.parts import is_yours
from sgc.compiler.vocabulary import ENTRIES, verb_entry
from sgc.compiler.vocabulary.entry import Verb
from sgc.compiler.vocabulary.spelling import say
from sgc.compiler.vocabulary.terms import (
    FALSE,
    TRUE,
    YOU,
    Term,
    Var,
    all_of,
    any_of,
    negate,
    op,
    shared,
    where,
)
from sgc.runtime.model.terms import Phase

# The modifiers that add up from one use to the next, and the phase in which each counts.
_ACCRUING = {
    "change_hand_limit": Phase.DISCARD,
    "change_range": Phase.PLAY,
    "change_distance": Phase.PLAY,
    "change_uses": Phase.PLAY,
}


class Effect(NamedTuple):
    statements: ir.Body
    # Whether its first clause could be done, and any would do something. An offer depends on it.
    doable: Term
    # Whether any clause would do something, for an effect that is not offered but simply runs.
    matters: Term


def block(scope: Scope, clauses: list[tree.Clause]) -> Effect:
    todo = _merged([_for_good(scope, one) for one in tree.spoken(clauses)])
    actions = [
        one for one in todo if not (isinstance(one, tree.Step) and one.verb.name == "instead")
    ]
    lowered: list[steps.Lowered] = []
    firsts: list[tree.Clause] = []
    index = 0
    while index < len(todo):
        joined = tree.steps(list(takewhile(_shares_its_doer, todo[index + 1 :])))
        earlier = scope.child() if index + 1 < len(todo) else scope
        drawing = _draw_first(scope, todo[index])
        lowered.append(_or_gap(scope, todo[index], joined, alone=len(actions) == 1))
        lowered[-1].preface = (*drawing, *lowered[-1].preface)
        _await_its_card(scope, earlier, lowered[-1], todo[index:])
        firsts.append(todo[index])
        index += 1 + lowered[-1].taken
        if (
            isinstance(menu := firsts[-1], tree.Step)
            and menu.options
            and _asks_if_done(todo[index:])
        ):
            _note_choice(scope, lowered[-1])
    for index in range(len(lowered) - 1, 0, -1):
        if _go_together(firsts[index - 1], firsts[index]):
            lowered[index - 1].join(lowered[index])
    statements = tuple(statement for one in lowered for statement in one.statements(scope.held))
    is_needed = bool(lowered) and not getattr(firsts[0], "is_dispensable", False)
    doable = lowered[0].doable if is_needed else TRUE
    if lowered and not scope.comes_later:
        doable = all_of(doable, steps.does_something(lowered, is_needed))
    return Effect(statements, doable, shared("matters", steps.does_something(lowered, False)))


def _go_together(first: tree.Clause, second: tree.Clause) -> bool:
    """Steps joined by 并 do, and a point is not spent on cells that are not there."""
    if isinstance(second, tree.Step) and (second.joined or second.is_dispensable):
        return not second.is_dispensable
    is_paid = isinstance(first, tree.Step) and first.verb.name == "spend_points"
    return is_paid and cells.acts_on_some(second)


def _draw_first(scope: Scope, clause: tree.Clause) -> ir.Body:
    """After 多摸两张牌, what is said of the hand is said of it once the phase's cards are drawn."""
    changes = set(scope.verbs).intersection(mentions.DRAW_CHANGES)
    phase = [one.event for one in scope.happenings if one.phase == Phase.DRAW]
    if not (changes and phase) or isinstance(clause, tree.Lasting | tree.When):
        return ()
    asks = any(one.name in ("hand_size", "has_cards") for one in tree.phrases(clause))
    is_due = steps.needs_hand(clause) or (asks and "draw_extra" in changes)
    return (ir.Do(clause.span, op.draw_now(phase[-1])),) if is_due else ()


def _await_its_card(
    scope: Scope, earlier: Scope, use: steps.Lowered, clauses: list[tree.Clause]
) -> None:
    """In 视为使用一张【杀】，此【杀】造成伤害后…, the waiting has to begin before the use does."""
    step, *rest = clauses
    if not isinstance(step, tree.Step) or any(map(binders.is_loop, use.binders)):
        return
    waiting = [*takewhile(lambda one: uses.awaits(step, one), rest)]
    # It would be taken to wait for those cards as well.
    if not waiting or any(map(uses.is_use, tree.steps(rest[len(waiting) :]))):
        return
    inner = replace(earlier, pieces=[*scope.pieces], verbs=[*scope.verbs])
    inner.named |= {key: one for key, one in scope.named.items() if key in "ABCDXY"}
    inner.named["coming use"] = Mention("", TRUE)
    use.body = (*block(inner, waiting).statements, *use.body)
    use.taken += len(waiting)


def _for_good(scope: Scope, clause: tree.Clause) -> tree.Clause:
    """你的手牌上限+1, as an effect, stays; but not in the very phase that it bears on."""
    if not isinstance(clause, tree.Standing) or clause.modifier.name not in _ACCRUING:
        return clause
    if any(one.phase == _ACCRUING[clause.modifier.name] for one in scope.happenings):
        return clause
    period = "本场遭遇战" if scope.in_fight else "本局游戏"
    return tree.Lasting(clause.span, tree.Word("period", period, clause.span), body=[clause])


def _asks_if_done(following: list[tree.Clause]) -> bool:
    asked = [one.condition for one in following[:1] if isinstance(one, tree.If)]
    return any(one.name == "done_so" for one in tree.phrases(asked))


def _note_choice(scope: Scope, menu: steps.Lowered) -> None:
    """A menu is done if any option could be chosen."""
    scope.named["done"] = Mention("", done := Var("done"))
    menu.preface += (ir.Let(menu.span, done, FALSE),)
    menu.body = (ir.Let(menu.span, done, any_of(menu.able, done)), *menu.body)
    menu.results += (done,)


def _shares_its_doer(clause: tree.Clause) -> bool:
    if not isinstance(clause, tree.Step) or clause.subject or clause.ordered or clause.options:
        return False
    return clause.joined and not verb_entry(clause.verb).impersonal


def _merged(clauses: list[tree.Clause]) -> list[tree.Clause]:
    """Neighbouring modifiers with the same duration are granted, and said, as one."""
    found: list[tree.Clause] = []
    for clause in clauses:
        before = found[-1] if found else None
        if isinstance(clause, tree.Lasting) and isinstance(before, tree.Lasting):
            body = before.body + clause.body
            is_same = say(clause.duration) == say(before.duration)
            if is_same and all(isinstance(one, tree.Standing) for one in body):
                found[-1] = replace(before, body=body)
                continue
        found.append(clause)
    return found


def _or_gap(
    scope: Scope, clause: tree.Clause, joined: list[tree.Step], alone: bool
) -> steps.Lowered:
    if isinstance(clause, tree.Unread):
        scope.recovery.has_gap = True
    else:
        with scope.recovery.catching():
            if isinstance(clause, tree.Step):
                return steps.lower(scope, clause, joined, alone, _menu)
            return _clause(scope, clause)
    return steps.Lowered([], TRUE, (), clause.span)


def _clause(scope: Scope, clause: tree.Clause) -> steps.Lowered:
    lowering, span = Lowering(scope), clause.span
    able: Term = TRUE
    matters: Term = TRUE
    statement: ir.Statement
    match clause:
        case tree.May():
            return _may(scope, clause)
        case tree.If() if not isinstance(clause, tree.Switch):
            test = lowering.term(clause.condition)
            test = negate(test) if isinstance(clause, tree.Until) else test
            body = block(mentions.single_out(lowering, clause.condition), clause.body)
            orelse = block(scope.child(), clause.orelse)
            statement = ir.If(span, test, body.statements, orelse.statements, clause)
            if clause is scope.whole_option and not clause.orelse:
                able = body.doable
            matters = any_of(all_of(test, body.matters), all_of(negate(test), orelse.matters))
        case tree.Repeat():
            times = lowering.term(clause.times)
            body = block(scope.child(), clause.body)
            statement = ir.Block(span, (ir.Repeat(span, times, body.statements),), clause)
            able, matters = body.doable, op.compare(times, "大于", 0)
        case tree.ForEach():
            card = Var("card")
            among = lowering.reaching(tree.Phrase("described", (clause.source, clause.kinds), span))
            fitting = where(card, among.term(clause.source), lowering.term(clause.kinds, card))
            body = block(scope.child(), clause.body)
            repeat = ir.Repeat(span, op.how_many(fitting), body.statements)
            statement = ir.Block(span, (repeat,), clause)
            matters = all_of(repeat.times, body.matters)
        case tree.ForPieces():
            return _for_pieces(scope, clause)
        case tree.Limit(body=[]):
            raise dangling(clause)
        case tree.Limit():
            return _limit(lowering, clause)
        case tree.Lasting():
            granting, able = durations.lasting(lowering, clause.duration, clause.body, span)
            statement, matters = ir.Block(span, granting, clause), _changes_anything(granting)
        case _ if (waiting := durations.delayed(lowering, clause)) is not None:
            return steps.Lowered(lowering.binders, TRUE, waiting, span)
        case _:
            raise _misplaced(clause)
    matters = binders.doable(lowering.binders, matters)
    return steps.Lowered(lowering.binders, able, (statement,), span, matters=matters)


def _changes_anything(granting: ir.Body) -> Term:
    """本回合手牌上限+X does not when X is 0."""
    match granting:
        case (ir.Grant(abilities=granted),):
            amounts = [abilities.change_of(one) for one in granted]
            return any_of(*(op.compare(n, "不为", 0) if n else TRUE for n in amounts))
    return TRUE


def _misplaced(clause: tree.Clause) -> Fault:
    text = clause.span.text
    if isinstance(clause, tree.When):
        hint = "写成“下一次……时”或“本回合结束时”，或在前面加“本回合，”；若一直有效，就单独写一行。"
        return Fault(clause.span, "misplaced", f"没有说明“{text}”管到什么时候。", hint)
    if isinstance(clause, tree.Switch):
        hint = "让“阳”和“阴”各管一整个效果，中间不夹别的句子。"
        return Fault(clause.span, "misplaced", f"“{text}”不能写在效果的中间。", hint)
    if isinstance(clause, tree.Standing):
        hint = f"说明它持续多久，如“本回合，{text}”；若一直有效，就不要缩进，单独写一行。"
        return Fault(clause.span, "misplaced", f"“{text}”不是一次性的动作。", hint)
    return Fault(clause.span, "misplaced", f"“{text}”不能写在效果的中间。", "把它移到技能的开头。")


def _choosing(scope: Scope) -> Lowering:
    """For a clause that is no action, but may choose or run over pieces as one does."""
    pick = ENTRIES["pick"]
    assert isinstance(pick, Verb)
    return Lowering(scope, verb=pick, doer=scope.subject.term)


def _for_pieces(scope: Scope, clause: tree.ForPieces) -> steps.Lowered:
    inner = scope.child()
    lowering = _choosing(inner)
    piece, mention = pieces.one(lowering, clause.pieces)
    # Inside, 其 is the piece whose turn it is, whoever else has been named.
    body = block(replace(inner.child(), pieces=[Mention(mention.label, piece)]), clause.body)
    steps.export(scope, inner, lowering.binders)
    statement = ir.Block(clause.span, body.statements, clause)
    matters = binders.doable(lowering.binders, body.matters)
    return steps.Lowered(lowering.binders, TRUE, (statement,), clause.span, matters=matters)


def _limit(lowering: Lowering, clause: tree.Limit) -> steps.Lowered:
    """In the middle of an effect, a limit governs only the clauses under it."""
    scope = lowering.scope.child()
    test, counting = limits.tally(replace(lowering, scope=scope), clause)
    body = block(scope, clause.body)
    limits.check_counted(scope)
    statements = (*counting, *body.statements)
    if [type(one) for one in tree.spoken(clause.body)] == [tree.May]:
        *before, offer = body.statements or (None,)
        if isinstance(offer, ir.Offer):
            # A 可以 that is declined is no use of the limit.
            accepted = replace(offer, body=(*counting, *offer.body))
            statements = (*body.statements[: len(before)], accepted)
    branch = ir.If(clause.span, test, statements, (), clause)
    able = all_of(test, limits.is_left(scope), body.doable)
    return steps.Lowered(lowering.binders, able, (branch,), clause.span)


def _may(scope: Scope, clause: tree.May) -> steps.Lowered:
    inner, span = scope.child(), clause.span
    lowering = _choosing(inner)
    who, mention = steps.subject(lowering, clause.subject, clause, 0)
    asked = steps.under(inner, mention._replace(term=who), span.line)
    refusal = replace(inner.child(), last=asked.last)
    body, orelse = block(asked, clause.body), block(refusal, clause.orelse).statements
    said = scope.as_subject(mention)
    steps.export(scope, inner, lowering.binders)
    done = Var("done")
    scope.named["done"] = Mention("", done)
    preface = (ir.Let(span, done, FALSE),)
    if clause.must and not clause.orelse:
        could = ir.Let(span, done, any_of(body.doable, done))
        forced = ir.Block(span, (could, *body.statements), clause, said)
        return steps.Lowered(lowering.binders, body.doable, (forced,), span, (done,), preface)

    # X may be needed to put the question, so it is worked out first.
    fixing = tuple(takewhile(_fixes_a_number, body.statements))
    question, rest = _question(who, body.statements[len(fixing) :])
    # It is asked even with no card in sight, since an ability may supply one.
    offered = TRUE if isinstance(question, ir.Step) else body.doable
    rest = (ir.Let(span, done, TRUE), *rest)
    offer = ir.Offer(span, who, offered, question, rest, orelse, clause, said)
    able = TRUE if orelse else body.doable
    return steps.Lowered(lowering.binders, able, (*fixing, offer), span, (done,), preface)


def _fixes_a_number(statement: ir.Statement) -> bool:
    return isinstance(statement, ir.Let) and statement.var.hint in ("x", "y")


def _question(who: Term, body: ir.Body) -> tuple[ir.Pick | ir.Step | None, ir.Body]:
    """If the body opens by asking `who` for something, declining that declines the body."""
    match body:
        case (ir.Pick() as pick, *rest) if pick.chooser is who:
            return pick, tuple(rest)
        case (ir.Step() as step, *rest) if verb_entry(step.source.verb).asks:
            if step.parts["doer"] is who:
                return step, (ir.Let(step.span, step.result, TRUE), *rest)
        case (ir.Block() as first, *rest):
            question, inside = _question(who, first.body)
            if isinstance(question, ir.Pick):
                return question, (replace(first, body=inside), *rest)
    return None, body


def _menu(scope: Scope, step: tree.Step, chooser: Mention, subject: ir.Subject) -> ir.Menu:
    tally = scope.keyed.take("每项") if scope.keyed else None
    is_keyed = tally is not None
    if step.verb.name == "spent_menu" and not is_keyed:
        tally = limits.once_an_encounter(Lowering(scope), step.span)
    elif step.verb.name == "spent_menu":
        raise Fault(step.span, "duplicate", "选过的选项已被移除，不必再限次数。", "去掉其中一个。")
    options, (least, most) = [], _menu_bounds(scope, step.verb)
    for number, clauses in enumerate(step.options, 1):
        inner = replace(steps.under(scope, chooser, 0), comes_later=most != 1 and number > 1)
        inner.whole_option = clauses[0] if len(clauses) == 1 and not inner.comes_later else None
        body, able, _ = block(inner, clauses)
        if tally:
            able = all_of(op.allows(tally, number), able)
            body = (ir.Do(step.span, op.count(tally, number)), *body)
        options.append(ir.Option(able, body))
    if tally and scope.keyed and is_keyed:
        scope.keyed.is_left = any_of(*(op.allows(tally, n + 1) for n in range(len(options))))
    at_random = step.random_object
    is_assigned = step.verb.name == "assigned_menu" and step.ordered and is_yours(subject.words)
    who = YOU if is_assigned else chooser.term
    return ir.Menu(step.span, who, least, most, at_random, tuple(options), step, subject)


def _menu_bounds(scope: Scope, verb: tree.Phrase) -> tuple[int | Term, int | Term | None]:
    if verb.name in ("menu", "spent_menu", "assigned_menu"):
        return 1, 1
    if verb.name == "counted_menu":
        lowering = Lowering(scope.child())
        term = lowering.term(verb.node(1))
        most = binders.doable(lowering.binders, term)
        return 1 if verb.parts[0] else most, most
    count = verb.word(1).text
    return (
        (1, None)
        if count in ("任意", "至少一")
        else (1 if verb.parts[0] else int(count), int(count))
    )
