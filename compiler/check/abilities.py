"""Sorts the clauses of a skill or equipment into triggers, actions, conversions and modifiers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sgc.compiler import ir
from sgc.compiler.check import binders, borrowing, conversions, effects, limits, patterns, pieces
from sgc.compiler.check.scope import YOURSELF, Mention, Recovery, Scope
from sgc.compiler.check.terms import Lowering
from sgc.compiler.diagnostics import Fault
from sgc.compiler.ir import TRUE, Ability, Const, Method, Symbol, Term, Var, all_of, form
from sgc.compiler.source import Span
from sgc.compiler.syntax import parts, tree
from sgc.compiler.syntax.clauses import dangling
from sgc.compiler.vocabulary import ENTRIES, parts_of
from sgc.compiler.vocabulary.entry import ModifierEntry
from sgc.compiler.wording.clauses import tags_of
from sgc.compiler.wording.phrases import say, say_subject
from sgc.runtime.model.terms import STRATEGIC_TURN, Phase, Tag

Arguments = dict[str, Term | Method]


@dataclass(frozen=True)
class Guard:
    """What the clauses around an ability say about when it works."""

    # Each condition, and whether it has to hold or to fail.
    conditions: tuple[tuple[tree.Phrase, bool], ...] = ()
    limits: tuple[tree.Limit, ...] = ()
    stage: tree.Word | None = None
    # Whose stage it is, if not yours.
    owner: tree.Part = None

    @property
    def wanted(self) -> list[tree.Phrase]:
        return [condition for condition, holds in self.conditions if holds]


def definitions(clauses: list[tree.Clause]) -> dict[str, tree.Define]:
    found: dict[str, tree.Define] = {}
    for clause in tree.walk(clauses):
        if (
            isinstance(clause, tree.Define)
            and found.setdefault(clause.variable, clause) is not clause
        ):
            hint = "一个技能里可以有两个数，一个叫X，一个叫Y。"
            first = ((found[clause.variable].span, "第一次在这里"),)
            raise Fault(clause.span, "duplicate", f"{clause.variable}定义了两次。", hint, first)
    for clause in tree.walk(clauses):
        # A line that could not be read may be the very definition.
        if isinstance(clause, tree.Unread):
            for name in set("XY") & set(clause.text.upper()):
                one = tree.Word("NUMBER", "1", clause.span)
                found.setdefault(name, tree.Define(clause.span, name, one))
    return found


def lower(scope: Scope, clauses: list[tree.Clause], granted: bool = False) -> list[Ability]:
    return list(_Sorter(scope, granted).sort(_switches_outermost(clauses), Guard()))


def timing_arguments(timing: tree.Timing) -> Arguments:
    """What the runtime indexes an ability by. Its `applies` still makes the whole test."""
    arguments: Arguments = {
        "deeds": Symbol(f"({', '.join(patterns.deeds_of(timing.deed))},)"),
        "moment": Const(timing.moment.text),
    }
    if isinstance(phase := parts_of(timing.deed).get("phase"), tree.Word):
        arguments["phase"] = Const(phase.text)
    return arguments


def _switches_outermost(clauses: list[tree.Clause]) -> list[tree.Clause]:
    """当…时，阳：A；阴：B is two abilities, 阳：当…时，A and 阴：当…时，B."""
    found: list[tree.Clause] = []
    for clause in clauses:
        is_open = isinstance(clause, tree.Opener) and not getattr(clause, "orelse", None)
        if isinstance(clause, tree.Opener) and is_open and not isinstance(clause, tree.Switch):
            body = _switches_outermost(effects.spoken(clause.body))
            sides = [one for one in body if isinstance(one, tree.Switch)]
            if sides and len(sides) == len(body):
                found += [replace(one, body=[replace(clause, body=one.body)]) for one in sides]
                continue
        found.append(clause)
    return found


def _is_effect(clause: tree.Clause) -> bool:
    """Whether it is done at some moment, as opposed to being an ability of its own."""
    if isinstance(clause, tree.If | tree.Limit):
        return any(map(_is_effect, effects.spoken(clause.body)[:1]))
    own = isinstance(clause, tree.Tag | tree.Standing | tree.When | tree.During)
    return not own and not conversions.step_of(clause, spending_only=True)


class _Sorter:
    def __init__(self, scope: Scope, granted: bool) -> None:
        self.scope = scope
        self.granted = granted

    def sort(self, clauses: list[tree.Clause], guard: Guard) -> Iterator[Ability]:
        todo = effects.spoken(clauses)
        known = [clause for clause in todo if not isinstance(clause, tree.Unread)]
        if guard.stage and known and (_is_effect(known[0]) or _goes_on(known)):
            yield self._staged(todo, guard, guard.stage)
            return
        # A line that could not be read may have been a tag, or the timing of those after it.
        recovery = Recovery(self.scope.recovery.report, has_gap=self.scope.recovery.has_gap)
        for clause in todo:
            if isinstance(clause, tree.Unread):
                recovery.has_gap = True
                continue
            with replace(recovery).catching(after_gap=("no-timing", "misplaced")):
                yield from list(self._sort_one(clause, guard))

    def _sort_one(self, clause: tree.Clause, guard: Guard) -> Iterator[Ability]:
        match clause:
            case tree.Tag() if not self.granted and not guard.conditions:
                pass
            case tree.Switch() if Tag.SWITCH not in self.scope.tags:
                hint = "在技能的开头加上“转换技”。"
                raise Fault(clause.span, "misplaced", "只有转换技才分阳和阴。", hint)
            case tree.If():
                for holds, branch in ((True, clause.body), (False, clause.orelse)):
                    conditions = (*guard.conditions, (clause.condition, holds))
                    yield from self.sort(branch, replace(guard, conditions=conditions))
            case tree.Limit(body=[]):
                raise dangling(clause)
            case tree.Limit():
                yield from self.sort(clause.body, _limited(guard, clause))
            case tree.During():
                inner = replace(guard, stage=clause.stage, owner=clause.owner)
                yield from self.sort(clause.body, inner)
            case tree.When():
                for timing in (clause.timing, *clause.others):
                    for one in patterns.alternatives(timing):
                        yield self._trigger(one, clause.body, guard)
            case tree.Standing() if clause.modifier.name in ("wears", "borrows"):
                yield from self._borrowed(clause.modifier, guard)
            case tree.Standing():
                yield from self._modifiers(clause, guard)
            case _ if step := conversions.step_of(clause, spending_only=False):
                yield self._conversion(step, guard)
            case _:
                raise self._homeless(clause)

    def _homeless(self, clause: tree.Clause) -> Fault:
        if isinstance(clause, tree.Tag):
            return Fault(
                clause.span, "misplaced", "标签要写在技能的开头。", "把它单独写成技能的第一行。"
            )
        hint = "在前面加上时机，如“出牌阶段限一次，”或“当你受到伤害后，”；属于上一句的话要缩进。"
        if self.granted:
            hint = "“本回合”等后面只能跟持续效果或“当……时”；一次性的动作请另起一行。"
        return Fault(clause.span, "no-timing", "没有说明这句话在什么时候发生。", hint)

    def _begin(self) -> tuple[Lowering, Var]:
        scope = self.scope.child()
        scope.recovery = replace(scope.recovery)
        return Lowering(scope), scope.var("later" if self.granted else "event")

    def _guarded(self, lowering: Lowering, guard: Guard) -> list[Term]:
        tests = [self.scope.provided]
        if guard.stage and guard.owner:
            current = form("rt.current_piece(you)")
            tests.append(pieces.matches(lowering, guard.owner, current))
            tests.append(
                form("rt.in_phase({who}, {stage})", who=current, stage=Const(guard.stage.text))
            )
        elif guard.stage:
            in_stage = "rt.in_phase(you, {stage})"
            if guard.stage.text == STRATEGIC_TURN:
                in_stage = "you.game.mover is you.side"
            tests.append(form(in_stage, stage=Const(guard.stage.text)))
        for condition, holds in guard.conditions:
            tests.append(form("{test}" if holds else "not {test}", test=lowering.term(condition)))
        return tests

    def _limits(self, guard: Guard) -> Arguments:
        """The limits that the runtime checks unaided."""
        plain = [limits.limit(Lowering(self.scope), c) for c in guard.limits if limits.is_plain(c)]
        found = plain if self.granted else limits.of_tags(self.scope.tags) + plain
        return {"limits": limits.as_tuple(found)} if found else {}

    def _staged(self, clauses: list[tree.Clause], guard: Guard, stage: tree.Word) -> Ability:
        """A bare 出牌阶段 or 战略回合 is an action at will; any other phase means its start."""
        owner, guard = guard.owner, replace(guard, stage=None, owner=None)
        if stage.text not in (Phase.PLAY, STRATEGIC_TURN):
            return self._trigger(parts.phase_start(owner, stage), clauses, guard)
        lowering, event = self._begin()
        lowering.scope.in_fight = stage.text == Phase.PLAY
        fits: Term = TRUE
        if owner:
            taker = form("{event}.piece", event=event)
            fits = pieces.matches(lowering, owner, taker)
            lowering.scope.mention(Mention(say(owner), taker), pieces.alias_of(owner))
            # Taking the action is the choice that 其可以 offers.
            lowering.scope.subject = lowering.scope.pieces[-1]
        arguments = self._effect(lowering, event, fits, clauses, guard, stage.span, at_will=True)
        arguments |= {"shared": TRUE} if owner else {}
        return Ability("Action", stage.span, {"stage": Const(stage.text), **arguments})

    def _trigger(self, timing: tree.Timing, clauses: list[tree.Clause], guard: Guard) -> Ability:
        once = timing.once or patterns.timing_entry(timing.deed).once
        if once and not self.granted:
            hint = (
                "把它放进某个时机的效果里；要每回合都发动，请写“当一名角色的回合结束时”这样的时机。"
            )
            raise Fault(timing.span, "misplaced", f"“{timing.span.text}”需要说明从何时算起。", hint)
        lowering, event = self._begin()
        scope, earlier = lowering.scope, lowering.scope.child()
        if self.granted:
            # 此牌 and 若如此做 are now about the later happening, if it has anything to say.
            scope.cards = []
            scope.named.pop("done", None)
        fits = patterns.when(lowering, timing, event)
        fits = all_of(fits, patterns.once_per_use(timing, (clauses, scope.definitions), event))
        if self.granted and scope.cards:
            scope.named.pop("own card", None)
        elif self.granted:
            scope.cards = earlier.cards
        arguments = timing_arguments(timing)
        if patterns.timing_entry(timing.deed).subject == "piece" and parts.is_yours(timing.subject):
            arguments["own"] = TRUE
        if once:
            arguments["once"] = TRUE
        arguments |= self._effect(lowering, event, fits, clauses, guard, timing.span, at_will=False)
        conditions = _peel(clauses, guard, shared=False)[1].wanted
        return Ability("Trigger", timing.span, arguments, occasion=(timing.deed, *conditions))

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
        subject = lowering.scope.subject
        clauses, guard, optional = _peel(clauses, guard, shared=subject is not YOURSELF)
        if not effects.spoken(clauses):
            hint = "接着写一个动作，如“你可以摸一张牌”。"
            raise Fault(span, "empty", f"“{span.text}”后面缺少要做的事。", hint)
        tests = self._guarded(lowering, guard)
        counting: list[ir.Statement] = []
        for clause in guard.limits:
            if not limits.is_plain(clause):
                test, count = limits.tally(lowering, clause)
                tests, counting = [*tests, test], counting + count
        # The effect is a method of its own, so it works X out afresh.
        scope = replace(lowering.scope.child(), last=(0, subject, subject))
        fixed = [b for b in lowering.binders if isinstance(b, binders.Fix)]
        statements = [ir.Let(b.var, b.value, span, pure=True) for b in fixed] + counting
        scope.named = {
            k: one for k, one in scope.named.items() if all(one.term is not b.var for b in fixed)
        }
        body = effects.block(scope, clauses)
        limits.check_counted(scope)
        able = body.doable if optional or at_will else TRUE
        arguments = self._limits(guard) | applies(lowering, event, all_of(fits, *tests, able), span)
        if optional and not at_will:
            arguments["optional"] = TRUE
        return arguments | {"run": Method((event,), [*statements, *body.statements], span)}

    def _modifiers(self, clause: tree.Standing, guard: Guard) -> Iterator[Ability]:
        phrase, span = clause.modifier, clause.span
        entry = ENTRIES[phrase.name]
        assert isinstance(entry, ModifierEntry)
        if guard.limits:
            hint = "次数限制只能用于“当……时”和主动发动的效果。"
            raise Fault(span, "misplaced", "持续效果不能限制次数。", hint)
        if self.granted:
            _refuse_choices(phrase)
        for stat in filter(None, (entry.stat, entry.also)):
            lowering, event = self._begin()
            tests = self._guarded(lowering, guard)
            fits, values = patterns.match(lowering, phrase, event)
            arguments: Arguments = {"stat": Symbol(f"rt.Stat.{stat.name}")}
            arguments |= applies(lowering, event, all_of(fits, *tests), span)
            if entry.python:
                value = binders.doable(lowering.binders, form(entry.python, **values))
                arguments["value"] = Method((event,), value, span)
            holder = parts_of(phrase)["piece"]
            about = {"piece": pieces.stand_in(lowering, holder) if holder else ir.YOU}
            asked = any(slot.name == slot.field == "piece" for slot in entry.slots)
            if asked and holder and parts.is_yours(holder):
                arguments["own"] = TRUE
            action = ir.Action(phrase, values | about)
            yield Ability("Modifier", span, arguments, action, (phrase, *guard.wanted))

    def _borrowed(self, phrase: tree.Phrase, guard: Guard) -> list[Ability]:
        """视为装备着 and 视为拥有 stand for the clauses of the equipment or skill."""
        original, clauses = borrowing.clauses_of(self.scope, phrase)
        scope = replace(
            self.scope,
            definitions=definitions(clauses) | self.scope.definitions,
            tags=(*self.scope.tags, *tags_of(original.clauses)),
            borrowed=(*self.scope.borrowed, original),
            recovery=Recovery(),
        )
        found = list(_Sorter(scope, self.granted).sort(_switches_outermost(clauses), guard))
        for first in scope.recovery.report.diagnostics[:1]:
            message = f"“{original.name}”的效果不能这样借用：{first.message}"
            raise Fault(phrase.span, "wrong-kind", message, "把要的效果直接写在这个技能里。")
        return [replace(ability, span=phrase.span) for ability in found]

    def _conversion(self, step: tree.Step, guard: Guard) -> Ability:
        lowering, event = self._begin()
        tests = self._guarded(lowering, guard)
        tallied = [clause for clause in guard.limits if not limits.is_plain(clause)]
        arguments = conversions.lower(lowering, step, event, tallied) | self._limits(guard)
        arguments |= applies(lowering, event, all_of(*tests), step.span)
        count = arguments["count"]
        spent = {"count": Const(2) if isinstance(count, Method) else count}
        return Ability("Conversion", step.span, arguments, ir.Action(step.verb, spent))


def _goes_on(clauses: list[tree.Clause]) -> bool:
    """A conversion that other actions follow is an action itself."""
    return bool(conversions.step_of(clauses[0], True)) and any(map(_is_effect, clauses[1:]))


def _peel(
    clauses: list[tree.Clause], guard: Guard, shared: bool
) -> tuple[list[tree.Clause], Guard, bool]:
    """A 若, limit or 你可以 around the whole effect decides whether it is offered at all."""
    while len(todo := effects.spoken(clauses)) == 1:
        match clause := todo[0]:
            case tree.If(orelse=[]) if not isinstance(clause, tree.Switch):
                conditions = (*guard.conditions, (clause.condition, True))
                guard, clauses = replace(guard, conditions=conditions), clause.body
            case tree.Limit():
                guard, clauses = _limited(guard, clause), clause.body
            case tree.May(orelse=[], must=False) if say_subject(clause.subject) == (
                "其" if shared else "你"
            ):
                return clause.body, guard, True
            case _:
                break
    return clauses, guard, False


def _refuse_choices(modifier: tree.Phrase) -> None:
    """本回合一名敌军不能… would bind every enemy, which nobody means."""
    for part in modifier.parts:
        if isinstance(part, tree.Phrase) and part.name in parts.CHOICES:
            hint = f"先写“选择{part.span.text}”，再用“其”；若指全部，就去掉数量。"
            raise Fault(part.span, "not-one", f"持续效果里不能挑选“{part.span.text}”。", hint)


def _limited(guard: Guard, clause: tree.Limit) -> Guard:
    stage = guard.stage if clause.period.kind == "each_period" else clause.period
    return replace(
        guard, limits=(*guard.limits, clause), stage=stage, owner=clause.owner or guard.owner
    )


def applies(lowering: Lowering, event: Var, test: Term, span: Span) -> Arguments:
    if test is TRUE:
        return {}
    return {"applies": Method((event,), binders.doable(lowering.binders, test), span)}
