"""Lowers the clauses of an effect to statements."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from sgc.compiler.check import abilities, patterns, steps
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
    Term,
    all_of,
    any_of,
    form,
    where,
)
from sgc.compiler.syntax import tree
from sgc.compiler.vocabulary import ENTRIES
from sgc.compiler.vocabulary.entry import Verb
from sgc.compiler.wording.clauses import say_effect


class Block(NamedTuple):
    statements: list[Statement]
    # Whether its first clause could be done, which is what an offer of the block depends on.
    doable: Term


def spoken(clauses: list[tree.Clause]) -> list[tree.Clause]:
    """The clauses that do something. Definitions of X are gathered beforehand."""
    return [clause for clause in clauses if not isinstance(clause, tree.Define)]


def block(scope: Scope, clauses: list[tree.Clause]) -> Block:
    todo = spoken(clauses)
    lowered = [_clause(scope, clause, alone=len(todo) == 1) for clause in todo]
    for index in range(len(todo) - 1, 0, -1):
        if isinstance(step := todo[index], tree.Step) and step.joined:
            lowered[index - 1].join(lowered[index])
    statements = [statement for one in lowered for statement in one.statements()]
    return Block(statements, lowered[0].doable if lowered else TRUE)


def _clause(scope: Scope, clause: tree.Clause, alone: bool) -> steps.Lowered:
    lowering, span = Lowering(scope), clause.span
    able: Term = TRUE
    statement: Statement
    match clause:
        case tree.Step():
            return steps.lower(scope, clause, alone, _menu)
        case tree.May():
            return _may(scope, clause)
        case tree.If():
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
        case tree.Lasting():
            statement = _grant(lowering, clause)
        case _:
            raise _misplaced(clause)
    return steps.Lowered(lowering.binders, able, [statement], span)


def _misplaced(clause: tree.Clause) -> Fault:
    text = clause.span.text
    if isinstance(clause, tree.Standing | tree.When):
        hint = f"说明它持续多久，如“本回合，{text}”；若一直有效，就不要缩进，单独写一行。"
        return Fault(clause.span, "misplaced", f"“{text}”不是一次性的动作。", hint)
    return Fault(clause.span, "misplaced", f"“{text}”不能写在效果的中间。", "把它移到技能的开头。")


def _may(scope: Scope, clause: tree.May) -> steps.Lowered:
    asking = ENTRIES["pick"]
    assert isinstance(asking, Verb)
    inner, span = scope.child(), clause.span
    lowering = Lowering(inner, verb=asking)
    who, mention = steps.subject(lowering, clause.subject, clause, 0)
    body = block(steps.under(inner, who, mention.label, span.line), clause.body)
    refuser = Mention(mention.label, who)
    refusal = replace(inner.child(), last=(span.line, refuser, refuser))
    orelse = block(refusal, clause.orelse).statements
    steps.export(scope, inner, lowering.binders)
    if clause.must and not clause.orelse:
        return steps.Lowered(lowering.binders, body.doable, body.statements, span)

    done = scope.var("done")
    scope.named["done"] = Mention("", done)
    test, rest = _question(who, body, clause)
    branch = Branch(test, [Let(done, TRUE, span, pure=True), *rest], orelse, span)
    able = TRUE if orelse else body.doable
    preface = (Let(done, FALSE, span, pure=True),)
    return steps.Lowered(lowering.binders, able, [branch], span, (done,), preface)


def _question(who: Term, body: Block, clause: tree.May) -> tuple[Term, list[Statement]]:
    """If the block opens by asking `who` for something, declining that declines the block."""
    first = body.statements[0] if body.statements else None
    if isinstance(first, Let) and isinstance(value := first.value, Form):
        step = spoken(clause.body)[0]
        if value.template.startswith("rt.choose_") and value.parts["chooser"] is who:
            if not value.template.startswith("rt.choose_option"):
                value.flags.append("optional")
                chosen = form("{var} := {value}", var=first.var, value=value)
                return all_of(body.doable, chosen), body.statements[1:]
        elif (
            isinstance(step, tree.Step) and steps.verb_of(step).asks and value.parts["doer"] is who
        ):
            # It is asked even with no card in sight, since an ability may supply one.
            value.flags.append("optional")
            return value, [Let(first.var, TRUE, first.span, pure=True), *body.statements[1:]]
    return all_of(body.doable, form("rt.agrees({who})", who=who)), body.statements


def _menu(scope: Scope, step: tree.Step, chooser: Term) -> tuple[Term, list[Statement]]:
    label = "你" if chooser is YOURSELF.term else "其"
    options = [block(steps.under(scope, chooser, label, 0), option) for option in step.options]
    parts = {"chooser": chooser}
    for number, (option, clauses) in enumerate(zip(options, step.options, strict=True)):
        text = Const(say_effect(clauses, label, label))
        parts[f"o{number}"] = form("({text}, {able})", text=text, able=option.doable)
    template = f"rt.choose_option({', '.join(f'{{{name}}}' for name in parts)})"
    choice = scope.var("option")
    branches: list[Statement] = []
    for number, option in reversed(list(enumerate(options, 1))):
        test = form("{choice} == {number}", choice=choice, number=Const(number))
        branches = [Branch(test, option.statements, branches, step.span)]
    able = any_of(*(option.doable for option in options))
    return able, [Let(choice, form(template, **parts), step.span), *branches]


def _grant(lowering: Lowering, clause: tree.Lasting) -> Grant:
    """X in a granted modifier is fixed now, when it is granted."""
    scope = lowering.scope
    for inner in tree.walk(clause.body):
        if isinstance(inner, tree.Standing):
            for word in tree.words(inner.modifier):
                if word.kind == "VARIABLE":
                    lowering.term(word)
    later = replace(scope.child(), level=scope.level + 1, subject=YOURSELF, occasions=())
    granted = abilities.lower(later, clause.body, granted=True)
    return Grant(patterns.period_of(clause.period), granted, later.level, clause.span)
