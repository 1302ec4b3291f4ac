"""Lowers the clauses of an effect to statements."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from sgc.compiler.check import abilities, limits, patterns, pieces, steps
from sgc.compiler.check.binders import Fix
from sgc.compiler.check.scope import YOURSELF, Mention, Scope
from sgc.compiler.check.terms import Lowering
from sgc.compiler.diagnostics import Fault
from sgc.compiler.ir import (
    FALSE,
    TRUE,
    Branch,
    Const,
    For,
    Form,
    Grant,
    Let,
    Statement,
    Symbol,
    Term,
    all_of,
    any_of,
    form,
    where,
)
from sgc.compiler.source import Span
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.clauses import dangling
from sgc.compiler.vocabulary import ENTRIES
from sgc.compiler.vocabulary.entry import Verb
from sgc.compiler.wording.clauses import say_effect
from sgc.runtime.model.terms import Period


class Block(NamedTuple):
    statements: list[Statement]
    # Whether its first clause could be done, which is what an offer of the block depends on.
    doable: Term


def spoken(clauses: list[tree.Clause]) -> list[tree.Clause]:
    """The clauses that do something. Definitions of X are gathered beforehand."""
    return [clause for clause in clauses if not isinstance(clause, tree.Define)]


def block(scope: Scope, clauses: list[tree.Clause]) -> Block:
    todo = spoken(clauses)
    actions = [
        one for one in todo if not (isinstance(one, tree.Step) and one.verb.name == "instead")
    ]
    lowered = [_or_gap(scope, clause, alone=len(actions) == 1) for clause in todo]
    for index in range(len(todo) - 1, 0, -1):
        if isinstance(step := todo[index], tree.Step) and step.joined:
            lowered[index - 1].join(lowered[index])
    statements = [statement for one in lowered for statement in one.statements()]
    return Block(statements, lowered[0].doable if lowered else TRUE)


def _or_gap(scope: Scope, clause: tree.Clause, alone: bool) -> steps.Lowered:
    if isinstance(clause, tree.Unread):
        scope.recovery.has_gap = True
    else:
        with scope.recovery.catching():
            return _clause(scope, clause, alone)
    return steps.Lowered([], TRUE, [], clause.span)


def _clause(scope: Scope, clause: tree.Clause, alone: bool) -> steps.Lowered:
    lowering, span = Lowering(scope), clause.span
    able: Term = TRUE
    statement: Statement
    match clause:
        case tree.Step():
            return steps.lower(scope, clause, alone, _menu)
        case tree.May():
            return _may(scope, clause)
        case tree.If() if not isinstance(clause, tree.Switch):
            test = lowering.term(clause.condition)
            body, orelse = (block(scope.child(), one) for one in (clause.body, clause.orelse))
            statement = Branch(test, body.statements, orelse.statements, span)
        case tree.Repeat():
            times = form("range(rt.whole({times}))", times=lowering.term(clause.times))
            body = block(scope.child(), clause.body)
            statement, able = For(scope.var("_"), times, body.statements, span), body.doable
        case tree.ForEach():
            card = scope.var("card")
            fitting = where(card, lowering.term(clause.source), lowering.term(clause.kinds, card))
            body = block(scope.child(), clause.body)
            items = form("list({cards})", cards=fitting)
            statement = For(scope.var("_"), items, body.statements, span)
        case tree.ForPieces():
            return _for_pieces(scope, clause)
        case tree.Limit(body=[]):
            raise dangling(clause)
        case tree.Limit():
            return _limit(lowering, clause)
        case tree.Lasting():
            return _lasting(lowering, clause.duration, clause.body, span)
        case tree.When(timing=tree.Timing(None, tree.Phrase("turn_ends"), once=False) as timing):
            # In an effect, a bare 回合结束时 is the end of this turn.
            timing = replace(timing, deed=replace(timing.deed, name="this_turn_ends"))
            return _clause(scope, replace(clause, timing=timing), alone)
        case tree.When() if clause.timing.once or patterns.timing_entry(clause.timing.deed).once:
            period = "本场遭遇战" if scope.in_fight else "本局游戏"
            period = "本回合" if patterns.timing_entry(clause.timing.deed).once else period
            return _lasting(lowering, tree.Word("period", period, span), [clause], span)
        case _:
            raise _misplaced(clause)
    return steps.Lowered(lowering.binders, able, [statement], span)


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
    return steps.Lowered(lowering.binders, TRUE, body.statements, clause.span)


def _limit(lowering: Lowering, clause: tree.Limit) -> steps.Lowered:
    """In the middle of an effect, a limit governs only the clauses under it."""
    scope = lowering.scope.child()
    test, counting = limits.tally(replace(lowering, scope=scope), clause)
    body = block(scope, clause.body)
    limits.check_counted(scope)
    # A 可以 that is declined is no use of the limit.
    asks = [type(one) for one in spoken(clause.body)] == [tree.May]
    accepted = next((one.body for one in body.statements if asks and isinstance(one, Branch)), None)
    (body.statements if accepted is None else accepted)[:0] = counting
    branch = Branch(test, body.statements, [], clause.span)
    return steps.Lowered(lowering.binders, all_of(test, body.doable), [branch], clause.span)


def _may(scope: Scope, clause: tree.May) -> steps.Lowered:
    inner, span = scope.child(), clause.span
    lowering = _choosing(inner)
    who, mention = steps.subject(lowering, clause.subject, clause, 0)
    body = block(steps.under(inner, who, mention.label, span.line), clause.body)
    refuser = Mention(mention.label, who)
    refusal = replace(inner.child(), last=(span.line, refuser, refuser))
    orelse = block(refusal, clause.orelse).statements
    steps.export(scope, inner, lowering.binders)
    done = scope.var("done")
    scope.named["done"] = Mention("", done)
    preface = (Let(done, FALSE, span, pure=True),)
    if clause.must and not clause.orelse:
        could = Let(done, body.doable, span, pure=True, accumulates="{new} or {old}")
        statements = [could, *body.statements]
        return steps.Lowered(lowering.binders, body.doable, statements, span, (done,), preface)

    # X may be needed to put the question, so it is worked out first.
    fixing = list(
        takewhile(lambda one: isinstance(one, Let) and one.var.hint in ("x", "y"), body.statements)
    )
    test, rest = _question(who, body._replace(statements=body.statements[len(fixing) :]), clause)
    branch = Branch(test, [Let(done, TRUE, span, pure=True), *rest], orelse, span)
    able = TRUE if orelse else body.doable
    return steps.Lowered(lowering.binders, able, [*fixing, branch], span, (done,), preface)


def _question(who: Term, body: Block, clause: tree.May) -> tuple[Term, list[Statement]]:
    """If the block opens by asking `who` for something, declining that declines the block."""
    first = body.statements[0] if body.statements else None
    if isinstance(first, Let) and isinstance(value := first.value, Form):
        step = spoken(clause.body)[0]
        if value.template.startswith("rt.choose_") and value.parts.get("chooser") is who:
            if value.template.startswith(("rt.choose_piece", "rt.choose_cards")):
                value.flags.append("optional")
                chosen = form("{var} := {value}", var=first.var, value=value)
                return all_of(body.doable, chosen), body.statements[1:]
        elif (
            isinstance(step, tree.Step)
            and steps.verb_of(step).asks
            and value.parts.get("doer") is who
        ):
            # It is asked even with no card in sight, since an ability may supply one.
            value.flags.append("optional")
            return value, [Let(first.var, TRUE, first.span, pure=True), *body.statements[1:]]
    return all_of(body.doable, form("rt.agrees({who})", who=who)), body.statements


def _menu(scope: Scope, step: tree.Step, chooser: Term) -> tuple[Term, list[Statement]]:
    """The options chosen are carried out in the order in which they are written."""
    label, span = "你" if chooser is YOURSELF.term else "其", step.span
    tally = scope.keyed.take("每项") if scope.keyed else None
    chosen = scope.var("options")
    parts: dict[str, Term] = {"chooser": chooser, "bounds": Symbol(_menu_bounds(step.verb))}
    branches: list[Statement] = []
    ables = []
    for number, clauses in enumerate(step.options, 1):
        option = block(steps.under(scope, chooser, label, 0), clauses)
        able, body = option.doable, option.statements
        if tally:
            able = all_of(form(f"{{tally}}.allows({number})", tally=tally), able)
            body = [
                Let(scope.var("_"), form(f"{{tally}}.count({number})", tally=tally), span),
                *body,
            ]
        ables.append(able)
        text = Const(say_effect(clauses, label, label))
        parts[f"o{number}"] = form("({text}, {able})", text=text, able=able)
        branches.append(Branch(form(f"{number} in {{chosen}}", chosen=chosen), body, [], span))
    arguments = [f"{{{name}}}" for name in parts] + ["at_random=True"] * step.random_object
    choice = form(f"rt.choose_options({', '.join(arguments)})", **parts)
    return any_of(*ables), [Let(chosen, choice, span), *branches]


def _menu_bounds(verb: tree.Phrase) -> str:
    if verb.name == "menu":
        return "1, 1"
    count = verb.word(1).text
    return "1, None" if count == "任意" else f"{1 if verb.parts[0] else count}, {count}"


def _lasting(
    lowering: Lowering, written: tree.Node, clauses: list[tree.Clause], span: Span
) -> steps.Lowered:
    """Grants abilities, or gives a duration to the actions that can take one."""
    scope = lowering.scope
    provided: Term = TRUE
    if isinstance(written, tree.Word):
        duration: Term = Const(patterns.period_of(written))
    elif written.name == "until":
        duration = Const(Period.ENCOUNTER.value if scope.in_fight else Period.GAME.value)
        lowering.binders.append(Fix(start := scope.var("start"), form("rt.now(you)")))
        inside = Lowering(replace(scope, level=scope.level + 1), lowering.binders)
        come = patterns.past(inside, written.node(0), (None, None, written.parts[1]), start)
        provided = form("not {come}", come=come)
    else:
        duration = lowering.term(written)
    actions: list[tree.Clause] = [
        one for one in clauses if isinstance(one, tree.Step) and steps.verb_of(one).lasts
    ]
    if actions and provided is not TRUE:
        hint = f"改写成“{written.span.text}，你视为拥有〖技能〗”或“……〖技能〗失效”。"
        raise Fault(actions[0].span, "misplaced", "这样的期限只能用于持续效果。", hint)
    standing = [one for one in spoken(clauses) if one not in actions]
    statements = block(replace(scope.child(), duration=duration), actions).statements
    # X in a granted modifier is fixed now, when it is granted.
    modifiers = [inner for inner in tree.walk(standing) if isinstance(inner, tree.Standing)]
    for word in tree.words(modifiers):
        if word.kind == "VARIABLE":
            lowering.term(word)
    # So is 以此法, unless the granted clauses have actions of their own for it to mean.
    fixed = dict(scope.fixed)
    for phrase in tree.phrases(modifiers if len(tree.steps(standing)) > 1 else standing):
        if phrase.name in ("thus", "thus_cards"):
            lowering.binders.append(Fix(var := scope.var("thus"), lowering.term(phrase)))
            fixed[phrase] = var
    later = replace(
        scope.child(),
        level=scope.level + 1,
        subject=YOURSELF,
        occasions=(),
        keyed=None,
        fixed=fixed,
        provided=provided,
    )
    if granted := abilities.lower(later, standing, granted=True):
        statements.append(Grant(duration, granted, later.level, span))
    return steps.Lowered(lowering.binders, TRUE, statements, span)
