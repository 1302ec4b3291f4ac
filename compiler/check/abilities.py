"""Sorts the clauses of a skill or equipment into triggers, actions, conversions and modifiers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sgc.compiler import ir
from sgc.compiler.check import binders, cards, effects, patterns, steps
from sgc.compiler.check.scope import YOURSELF, Scope
from sgc.compiler.check.terms import Lowering
from sgc.compiler.diagnostics import Fault, Span
from sgc.compiler.ir import TRUE, Ability, Const, Method, Symbol, Term, Var, all_of, form
from sgc.compiler.syntax import tree
from sgc.compiler.vocabulary import ENTRIES
from sgc.compiler.vocabulary.entry import ModifierEntry
from sgc.runtime.model.terms import STRATEGIC_TURN, Category, Phase

Arguments = dict[str, Term | Method | ir.Limit]


@dataclass(frozen=True)
class Guard:
    """What the clauses around an ability say about when it works."""

    # Each condition, and whether it has to hold or to fail.
    conditions: tuple[tuple[tree.Phrase, bool], ...] = ()
    limit: ir.Limit | None = None
    stage: tree.Word | None = None


def definitions(clauses: list[tree.Clause]) -> dict[str, tree.Define]:
    found: dict[str, tree.Define] = {}
    for clause in tree.walk(clauses):
        if (
            isinstance(clause, tree.Define)
            and found.setdefault(clause.variable, clause) is not clause
        ):
            hint = "另一个数可以叫Y。" if clause.variable == "X" else None
            raise Fault(clause.span, "duplicate", f"{clause.variable}定义了两次。", hint)
    return found


def lower(scope: Scope, clauses: list[tree.Clause], granted: bool = False) -> list[Ability]:
    return list(_Sorter(scope, granted).sort(clauses, Guard()))


def limit_of(clause: tree.Limit) -> ir.Limit:
    return ir.Limit(patterns.period_of(clause.period), clause.times)


def deeds_argument(deed: tree.Phrase) -> Term:
    return Symbol(f"({', '.join(patterns.deeds_of(deed))},)")


def _is_conversion(clause: tree.Clause) -> bool:
    if isinstance(clause, tree.May) and not clause.orelse and _is_yours(clause.subject):
        body = effects.spoken(clause.body)
        return len(body) == 1 and _is_conversion(body[0])
    return isinstance(clause, tree.Step) and clause.verb.name == "convert"


def _is_yours(subject: tree.Part) -> bool:
    return subject is None or (isinstance(subject, tree.Phrase) and subject.name == "you")


def _is_effect(clause: tree.Clause) -> bool:
    """Whether it is done at some moment, as opposed to being an ability of its own."""
    if isinstance(clause, tree.If | tree.Limit):
        return any(map(_is_effect, effects.spoken(clause.body)[:1]))
    own = isinstance(clause, tree.Tag | tree.Standing | tree.When | tree.During)
    return not own and not _is_conversion(clause)


class _Sorter:
    def __init__(self, scope: Scope, granted: bool) -> None:
        self.scope = scope
        self.granted = granted

    def sort(self, clauses: list[tree.Clause], guard: Guard) -> Iterator[Ability]:
        todo = effects.spoken(clauses)
        if guard.stage and todo and _is_effect(todo[0]):
            yield self._staged(todo, guard, guard.stage)
            return
        for clause in todo:
            match clause:
                case tree.Tag() if not self.granted and not guard.conditions:
                    continue
                case tree.If():
                    for holds, branch in ((True, clause.body), (False, clause.orelse)):
                        conditions = (*guard.conditions, (clause.condition, holds))
                        yield from self.sort(branch, replace(guard, conditions=conditions))
                case tree.Limit():
                    yield from self.sort(clause.body, _limited(guard, clause))
                case tree.During():
                    yield from self.sort(clause.body, replace(guard, stage=clause.stage))
                case tree.When():
                    yield self._trigger(clause.timing, clause.body, guard)
                case tree.Standing():
                    yield self._modifier(clause, guard)
                case _ if _is_conversion(clause):
                    yield self._conversion(clause, guard)
                case _:
                    raise self._homeless(clause)

    def _homeless(self, clause: tree.Clause) -> Fault:
        if isinstance(clause, tree.Tag):
            return Fault(clause.span, "misplaced", "标签要写在技能的开头。")
        hint = "在前面加上时机，如“出牌阶段限一次，”或“当你受到伤害后，”；属于上一句的话要缩进。"
        if self.granted:
            hint = "“本回合”等后面只能跟持续效果或“当……时”；一次性的动作请另起一行。"
        return Fault(clause.span, "no-timing", "没有说明这句话在什么时候发生。", hint)

    def _begin(self) -> tuple[Lowering, Var]:
        scope = self.scope.child()
        return Lowering(scope), scope.var("later" if self.granted else "event")

    def _guarded(self, lowering: Lowering, guard: Guard) -> list[Term]:
        tests = []
        if guard.stage:
            in_stage = "rt.in_phase(you, {stage})"
            if guard.stage.text == STRATEGIC_TURN:
                in_stage = "you.game.mover is you.side"
            tests.append(form(in_stage, stage=Const(guard.stage.text)))
        for condition, holds in guard.conditions:
            tests.append(form("{test}" if holds else "not {test}", test=lowering.term(condition)))
        return tests

    def _staged(self, clauses: list[tree.Clause], guard: Guard, stage: tree.Word) -> Ability:
        """A bare 出牌阶段 or 战略回合 is an action at will; any other phase means its start."""
        guard = replace(guard, stage=None)
        if stage.text not in (Phase.PLAY, STRATEGIC_TURN):
            deed = tree.Phrase("phase_starts", (stage,), stage.span)
            moment = tree.Word("moment", "时", stage.span)
            return self._trigger(tree.Timing(None, False, deed, moment, stage.span), clauses, guard)
        lowering, event = self._begin()
        lowering.scope.in_fight = stage.text == Phase.PLAY
        arguments = self._effect(lowering, event, TRUE, clauses, guard, stage.span, at_will=True)
        return Ability("Action", stage.span, {"stage": Const(stage.text), **arguments})

    def _trigger(self, timing: tree.Timing, clauses: list[tree.Clause], guard: Guard) -> Ability:
        if timing.once and not self.granted:
            hint = "写成“本回合，当你下一次……时，……”，并放在某个时机的效果里。"
            raise Fault(timing.span, "misplaced", "“下一次”需要说明从何时算起。", hint)
        lowering, event = self._begin()
        if self.granted:
            # 此牌 and 若如此做 are now about the later happening.
            lowering.scope.cards = []
            lowering.scope.named.pop("own card", None)
            lowering.scope.named.pop("done", None)
        fits = patterns.when(lowering, timing, event)
        arguments: Arguments = {
            "deeds": deeds_argument(timing.deed),
            "moment": Const(timing.moment.text),
        }
        if timing.once:
            arguments["once"] = TRUE
        arguments |= self._effect(lowering, event, fits, clauses, guard, timing.span, at_will=False)
        return Ability("Trigger", timing.span, arguments)

    def _effect(
        self,
        lowering: Lowering,
        event: Var,
        fits: Term,
        clauses: list[tree.Clause],
        guard: Guard,
        span: Span,
        at_will: bool,
    ) -> Arguments:
        """A 若 or 你可以 around the whole effect decides whether it is offered at all."""
        optional = False
        while not optional and len(todo := effects.spoken(clauses)) == 1:
            match clause := todo[0]:
                case tree.If(orelse=[]):
                    conditions = (*guard.conditions, (clause.condition, True))
                    guard, clauses = replace(guard, conditions=conditions), clause.body
                case tree.Limit():
                    guard, clauses = _limited(guard, clause), clause.body
                case tree.May(orelse=[], must=False) if _is_yours(clause.subject):
                    optional, clauses = True, clause.body
                case _:
                    break
        if not effects.spoken(clauses):
            raise Fault(span, "empty", f"“{span.text}”后面缺少要做的事。")
        tests = self._guarded(lowering, guard)
        # The effect is a method of its own, so it works X out afresh.
        scope = replace(lowering.scope.child(), subject=YOURSELF, last=(0, YOURSELF, YOURSELF))
        fixed = {b.var for b in lowering.binders if isinstance(b, binders.Fix)}
        scope.named = {key: one for key, one in scope.named.items() if one.term not in fixed}
        body = effects.block(scope, clauses)
        able = body.doable if optional or at_will else TRUE
        arguments = _applies(lowering, event, all_of(fits, *tests, able), guard, span)
        if optional and not at_will:
            arguments["optional"] = TRUE
        return arguments | {"run": Method((event,), body.statements, span)}

    def _modifier(self, clause: tree.Standing, guard: Guard) -> Ability:
        phrase, span = clause.modifier, clause.span
        entry = ENTRIES[phrase.name]
        assert isinstance(entry, ModifierEntry)
        if guard.limit:
            hint = "次数限制只能用于“当……时”和主动发动的效果。"
            raise Fault(span, "misplaced", "持续效果不能限制次数。", hint)
        lowering, event = self._begin()
        tests = self._guarded(lowering, guard)
        fits, values = patterns.match(lowering, phrase, event)
        arguments: Arguments = {"stat": Symbol(f"rt.Stat.{entry.stat.name}")}
        arguments |= _applies(lowering, event, all_of(fits, *tests), guard, span)
        if entry.python:
            value = binders.doable(lowering.binders, form(entry.python, **values))
            arguments["value"] = Method((event,), value, span)
        return Ability("Modifier", span, arguments)

    def _conversion(self, clause: tree.Clause, guard: Guard) -> Ability:
        while not isinstance(clause, tree.Step):
            assert isinstance(clause, tree.May)
            clause = effects.spoken(clause.body)[0]
        verb, selection = clause.verb, clause.verb.phrase(0)
        count = selection.phrase(1).parts if selection.name == "selection" else ()
        number = count[0] if count and selection.phrase(1).name == "exactly" else None
        is_plain = _is_yours(clause.subject) and clause.ordered is None
        if not (is_plain and isinstance(number, tree.Word) and number.text in tuple("1234")):
            hint = f"写法如：{steps.verb_of(clause).example}"
            raise Fault(selection.span, "bad-cards", "转化要写明你用几张牌（一到四张）。", hint)
        lowering, event = self._begin()
        tests = self._guarded(lowering, guard)
        pool = cards.pool(lowering, selection)
        into = lowering.scope.world.card(verb.word(1))
        if into.category not in (Category.BASIC, Category.TRICK) and number.text != "1":
            raise Fault(selection.span, "bad-cards", f"【{into.name}】只能由一张牌转化。")
        arguments: Arguments = {
            "into": Const(into.name),
            "ways": lowering.value(ENTRIES[verb.name].slots[2], verb.parts[2]),
            "count": Const(int(number.text)),
            "pool": Method((event,), binders.doable(lowering.binders, pool), clause.span),
        }
        arguments |= _applies(lowering, event, all_of(*tests), guard, clause.span)
        return Ability("Conversion", clause.span, arguments)


def _limited(guard: Guard, clause: tree.Limit) -> Guard:
    if guard.limit:
        raise Fault(clause.span, "duplicate", "一个效果只能有一个次数限制。")
    stage = guard.stage if clause.period.kind == "each_period" else clause.period
    return replace(guard, limit=limit_of(clause), stage=stage)


def _applies(lowering: Lowering, event: Var, test: Term, guard: Guard, span: Span) -> Arguments:
    arguments: Arguments = {"limit": guard.limit} if guard.limit else {}
    if test is not TRUE:
        arguments["applies"] = Method((event,), binders.doable(lowering.binders, test), span)
    return arguments
