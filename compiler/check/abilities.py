"""Sorts the clauses of a skill or equipment into triggers, actions, conversions and modifiers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from sgc.compiler import ir
from sgc.compiler.check import (
    binders,
    borrowing,
    cells,
    conversions,
    durations,
    effects,
    limits,
    mentions,
    patterns,
    pieces,
    regrouping,
    uses,
)
from sgc.compiler.check.lowering import Lowering
from sgc.compiler.check.scope import YOURSELF, Mention, Recovery, Scope
from sgc.compiler.diagnostics import Fault
from sgc.compiler.source import Span
from sgc.compiler.syntax import parts, timings, tree
from sgc.compiler.syntax.afterthoughts import dangling
from sgc.compiler.vocabulary import ENTRIES, parts_of, timing_entry
from sgc.compiler.vocabulary.entry import ModifierEntry, PieceScope
from sgc.compiler.vocabulary.spelling import say, say_subject
from sgc.compiler.vocabulary.terms import (
    SELF,
    TRUE,
    YOU,
    ZERO,
    Term,
    Var,
    all_of,
    fill,
    free,
    get,
    negate,
    op,
)
from sgc.runtime.model.terms import STRATEGIC_TURN, Phase, Stat, Tag


@dataclass(frozen=True)
class Guard:
    """What the clauses around an ability say about when it works."""

    heads: tuple[ir.Head, ...] = ()
    stage: tree.Word | None = None
    # Whose stage it is, if not yours.
    owner: tree.Part = None

    @property
    def conditions(self) -> list[tuple[tree.Phrase, bool]]:
        """Each with whether it has to hold or to fail."""
        return [(one.condition, holds) for one, holds in self.heads if isinstance(one, tree.If)]

    @property
    def limits(self) -> list[tree.Limit]:
        return [one for one, _ in self.heads if isinstance(one, tree.Limit)]

    def under(self, clause: tree.Opener, holds: bool = True) -> Guard:
        inner = replace(self, heads=(*self.heads, ir.Head(clause, holds)))
        if isinstance(clause, tree.During):
            return replace(inner, stage=clause.stage, owner=clause.owner)
        if isinstance(clause, tree.Limit):
            stage = self.stage if clause.period.kind == "each_period" else clause.period
            return replace(inner, stage=stage, owner=clause.owner or self.owner)
        return inner


class _Effect(NamedTuple):
    guard: Guard
    applies: Term
    optional: bool
    body: ir.Body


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


def lower(
    scope: Scope, clauses: list[tree.Clause], granted: bool = False
) -> tuple[ir.Ability, ...]:
    return tuple(_Sorter(scope, granted).sort(regrouping.apart(clauses), Guard()))


def _is_effect(clause: tree.Clause) -> bool:
    """Whether it is done at some moment, as opposed to being an ability of its own."""
    if isinstance(clause, tree.If | tree.Limit):
        return any(map(_is_effect, tree.spoken(clause.body)[:1]))
    if isinstance(clause, tree.When) and (entry := timing_entry(clause.timing.deed)).once:
        # 本战略回合结束时 can only be counted from when something is done.
        return entry.scope is PieceScope.MAP
    own = isinstance(clause, tree.Tag | tree.Tagged | tree.Standing | tree.When | tree.During)
    return not own and not conversions.step_of(clause, spending_only=True)


class _Sorter:
    def __init__(self, scope: Scope, granted: bool) -> None:
        self.scope = scope
        self.granted = granted

    def sort(self, clauses: list[tree.Clause], guard: Guard) -> Iterator[ir.Ability]:
        todo = tree.spoken(clauses)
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

    def _sort_one(self, clause: tree.Clause, guard: Guard) -> Iterator[ir.Ability]:
        match clause:
            case tree.Tag() if not self.granted and not guard.conditions:
                pass
            case tree.Tagged() if clause.name in parts.OUTCOMES:
                yield from self._outcome(clause, guard)
            case tree.Tagged():
                scope = replace(self.scope, tags=(*self.scope.tags, clause.name))
                inside = _Sorter(scope, self.granted).sort(clause.body, guard.under(clause))
                yield from (_tagged(one, clause.name) for one in inside)
            case tree.Switch() if Tag.SWITCH not in self.scope.tags:
                hint = "在技能的开头加上“转换技”。"
                raise Fault(clause.span, "misplaced", "只有转换技才分阳和阴。", hint)
            case tree.If():
                for holds, branch in ((True, clause.body), (False, clause.orelse)):
                    yield from self.sort(branch, guard.under(clause, holds))
            case tree.Limit(body=[]):
                raise dangling(clause)
            case tree.During() if guard.stage and guard.stage.text != clause.stage.text:
                message = f"“{clause.span.text}”不在“{guard.stage.text}”里。"
                raise Fault(clause.span, "bad-timing", message, "几个阶段之间写“或”。")
            case tree.During(others=[_, *_]):
                yield from self.sort(clause.body, guard.under(clause))
                timed = replace(guard, heads=guard.under(clause).heads)
                for one in (one for said in clause.others for one in patterns.alternatives(said)):
                    yield self._trigger(one, clause.body, timed)
            case tree.Limit() | tree.During():
                yield from self.sort(clause.body, guard.under(clause))
            case tree.When() if meant := regrouping.on_the_map(clause, self.scope.is_on_the_map):
                yield from self._sort_one(meant, guard)
            case tree.When():
                limits.refuse_doubt(guard.limits, clause)
                _refuse_clash(guard, clause.timing)
                written, once = (clause.timing, *clause.others), clause.timing.once
                found = [one for timing in written for one in patterns.alternatives(timing)]
                for number, one in enumerate(found):
                    # One 下一次 is about whichever of its timings comes first.
                    one = replace(one, once=True) if once else one
                    trigger = self._trigger(one, clause.body, guard.under(clause))
                    yield replace(trigger, rivals=number) if once else trigger
            case tree.Standing() if clause.modifier.name in ("wears", "borrows"):
                yield self._borrowed(clause, guard)
            case tree.Standing():
                for phrase in uses.spread(clause.modifier, guard.stage):
                    yield from self._modifiers(clause, phrase, guard)
            case _ if step := conversions.step_of(clause, spending_only=False):
                yield self._conversion(clause, step, guard)
            case _ if not self.granted and (implied := durations.implied(clause)):
                yield self._trigger(implied, [clause], guard)
            case _ if not self.granted and (dying := _on_your_death(clause)):
                yield self._trigger(dying, [clause], guard)
            case tree.May() if _spends_points(clause) and not parts.is_yours(clause.subject):
                yield from self._sort_one(regrouping.in_their_turn(clause), guard)
            case _ if not self.granted and _spends_points(clause):
                yield self._staged([clause], guard, tree.Word("stage", STRATEGIC_TURN, clause.span))
            case _:
                raise self._homeless(clause)

    def _outcome(self, clause: tree.Tagged, guard: Guard) -> Iterator[ir.Ability]:
        """A 使命技 is over once it has succeeded or failed."""
        if parts.MISSION not in self.scope.tags:
            message = f"只有{parts.MISSION}才分成功和失败。"
            raise Fault(clause.span, "misplaced", message, f"在技能的开头加上“{parts.MISSION}”。")
        over = ir.Do(clause.span, op.lose_skill(YOU, get.name(SELF)))
        for one in self.sort(clause.body, guard.under(clause)):
            if not isinstance(one, ir.Trigger):
                raise self._homeless(clause.body[0])
            yield replace(one, body=(over, *one.body))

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
        scope.verbs = [*scope.verbs] if self.granted else []
        return Lowering(scope), Var("later" if self.granted else "event")

    def _guarded(self, lowering: Lowering, guard: Guard) -> list[Term]:
        tests = [self.scope.provided, *([] if self.granted else _of_faction(self.scope))]
        if guard.stage and guard.owner:
            current = op.current_piece(YOU)
            tests.append(pieces.matches(lowering, guard.owner, current))
            tests.append(op.in_phase(current, guard.stage.text))
        elif guard.stage and guard.stage.text == STRATEGIC_TURN:
            tests.append(op.same(get.mover(YOU), get.side(YOU)))
        elif guard.stage:
            tests.append(op.in_phase(YOU, guard.stage.text))
        for condition, holds in guard.conditions:
            test = lowering.term(condition)
            tests.append(test if holds else negate(test))
        return tests

    def _limits(self, guard: Guard) -> tuple[Term, ...]:
        """The limits that the runtime checks unaided."""
        plain = [limits.limit(Lowering(self.scope), c) for c in guard.limits if limits.is_plain(c)]
        return tuple(plain if self.granted else limits.of_tags(self.scope.tags) + plain)

    def _staged(self, clauses: list[tree.Clause], guard: Guard, stage: tree.Word) -> ir.Ability:
        """A bare 出牌阶段 or 战略回合 is an action at will; any other phase means its start."""
        owner, guard = guard.owner, replace(guard, stage=None, owner=None)
        if stage.text not in (Phase.PLAY, STRATEGIC_TURN):
            return self._trigger(timings.phase_start(owner, stage), clauses, guard)
        lowering, event = self._begin()
        lowering.scope.in_fight = stage.text == Phase.PLAY
        fits: Term = TRUE
        if owner:
            taker = get.piece(event)
            fits = pieces.matches(lowering, owner, taker)
            lowering.scope.mention(Mention(say(owner), taker), pieces.alias_of(owner))
            # Taking the action is the choice that 其可以 offers.
            words = tree.Phrase("that_piece", (), owner.span)
            lowering.scope.subject = lowering.scope.pieces[-1]._replace(words=words)
        effect = self._effect(lowering, fits, clauses, guard, stage.span, at_will=True)
        return ir.Action(
            event=event,
            applies=effect.applies,
            limits=self._limits(effect.guard),
            span=stage.span,
            heads=effect.guard.heads,
            stage=stage.text,
            shared=owner is not None,
            body=effect.body,
        )

    def _trigger(self, timing: tree.Timing, clauses: list[tree.Clause], guard: Guard) -> ir.Trigger:
        timing = patterns.in_time(timing)
        once = timing.once or timing_entry(timing.deed).once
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
        occurs = binders.doable(lowering.binders, fits) if once else None
        effect = self._effect(lowering, fits, clauses, guard, timing.span, at_will=False)
        entry = timing_entry(timing.deed)
        return ir.Trigger(
            event=event,
            applies=effect.applies,
            limits=self._limits(effect.guard) + limits.of_first(lowering, timing, clauses),
            span=timing.span,
            heads=effect.guard.heads,
            own=entry.subject == "piece" and parts.is_yours(timing.subject),
            phase=patterns.phase_of(timing),
            deeds=entry.deeds,
            moment=timing.moment.text,
            optional=effect.optional,
            once=once,
            occurs=None if occurs == effect.applies else occurs,
            body=effect.body,
            timing=timing,
        )

    def _effect(
        self,
        lowering: Lowering,
        fits: Term,
        clauses: list[tree.Clause],
        guard: Guard,
        span: Span,
        at_will: bool,
    ) -> _Effect:
        subject = lowering.scope.subject
        clauses, guard, optional = _peel(clauses, guard, shared=subject is not YOURSELF)
        if not tree.spoken(clauses):
            hint = "接着写一个动作，如“你可以摸一张牌”。"
            raise Fault(span, "empty", f"“{span.text}”后面缺少要做的事。", hint)
        tests = self._guarded(lowering, guard)
        counting: ir.Body = ()
        for clause in guard.limits:
            if not limits.is_plain(clause):
                test, count = limits.tally(lowering, clause)
                tests, counting = [*tests, test], counting + count
        # The effect is apart from the test, so it works X out afresh.
        asked = [condition for condition, holds in guard.conditions[-1:] if holds]
        scope = mentions.single_out(lowering, *asked) if asked else lowering.scope.child()
        scope.last, scope.in_effect = (0, subject, subject), not self.granted
        fixed = [b for b in lowering.binders if isinstance(b, binders.Fix)]
        statements = (*(ir.Let(span, b.var, b.value) for b in fixed), *counting)
        scope.named = {
            k: one for k, one in scope.named.items() if all(one.term is not b.var for b in fixed)
        }
        scope.repeats = any(one.verb.name == "start_over" for one in tree.steps(clauses))
        body = effects.block(scope, clauses)
        limits.check_counted(scope)
        able = all_of(limits.is_left(scope), body.doable) if optional or at_will else TRUE
        applies = binders.doable(lowering.binders, all_of(fits, *tests, able))
        done = body.statements
        if not (optional or at_will or self.granted):
            done = limits.unless_declined(done, self._limits(guard))
        return _Effect(guard, applies, optional, (*statements, *done))

    def _modifiers(
        self, clause: tree.Standing, phrase: tree.Phrase, guard: Guard
    ) -> Iterator[ir.Ability]:
        entry, span = ENTRIES[phrase.name], clause.span
        assert isinstance(entry, ModifierEntry)
        if guard.limits and not (entry.is_spent and all(map(limits.is_plain, guard.limits))):
            if (
                limit := guard.limits[-1]
            ).span.line == span.line and limit.span.column > span.column:
                raise dangling(limit)
            hint = "次数限制只能用于“当……时”和主动发动的效果。"
            raise Fault(span, "misplaced", "持续效果不能限制次数。", hint)
        if self.granted:
            _refuse_choices(phrase)
        lowering, event = self._begin()
        held = cells.turns_held(guard.conditions) if entry.stat is Stat.VICTORY else None
        if entry.stat is Stat.VICTORY and not (guard.conditions or self.granted):
            raise Fault(span, "no-timing", "没有说明怎样才能获胜。", "写成“若……，你获胜”。")
        if held:
            lowering.scope.named[cells.HOLDING] = Mention("", TRUE, words=held)
        tests = self._guarded(lowering, guard)
        if entry.stat is None:
            ban, fits, holder = patterns.banned(lowering, phrase.node(0), phrase.phrase(1), event)
            stats, values = [ban.stat], dict[str, Term]()
        else:
            fits, values = patterns.match(lowering, phrase, event)
            stats, holder = [*filter(None, (entry.stat, entry.also))], parts_of(phrase).get("piece")
            values |= {"turns": lowering.term(held.node(0)) if held else ZERO}
        value = entry.term and binders.doable(lowering.binders, fill(entry.term, values))
        for stat in stats:
            yield ir.Modifier(
                event=event,
                applies=binders.doable(lowering.binders, all_of(fits, *tests)),
                span=span,
                heads=guard.heads,
                limits=self._limits(guard) if guard.limits else (),
                own=holder is not None and parts.is_yours(holder),
                stat=stat,
                value=value,
                parts=values | {"piece": pieces.stand_in(lowering, holder) if holder else YOU},
                source=clause,
            )

    def _borrowed(self, clause: tree.Standing, guard: Guard) -> ir.Ability:
        """视为装备着 and 视为拥有 stand for the clauses of the equipment or skill."""
        original, clauses = borrowing.clauses_of(self.scope, clause.modifier)
        scope = replace(
            self.scope,
            definitions=definitions(clauses) | self.scope.definitions,
            tags=(*self.scope.tags, *tree.tags_of(original.clauses)),
            borrowed=(*self.scope.borrowed, original),
            recovery=Recovery(),
        )
        found = list(_Sorter(scope, self.granted).sort(regrouping.apart(clauses), guard))
        span = clause.modifier.span
        for first in scope.recovery.report.diagnostics[:1]:
            message = f"“{original.name}”的效果不能这样借用：{first.message}"
            raise Fault(span, "wrong-kind", message, "把要的效果直接写在这个技能里。")
        lent = tuple(replace(ability, span=span) for ability in ir.in_force(found))
        return ir.Borrowing(
            event=Var("event"), span=span, heads=guard.heads, abilities=lent, source=clause
        )

    def _conversion(self, clause: tree.Clause, step: tree.Step, guard: Guard) -> ir.Ability:
        lowering, event = self._begin()
        tests = self._guarded(lowering, guard)
        tallied = [one for one in guard.limits if not limits.is_plain(one)]
        found = conversions.lower(lowering, clause, event, tallied)
        around = (one for one in tree.walk([clause]) if step in tree.walk([one]))
        mays = [ir.Head(one) for one in around if isinstance(one, tree.May)]
        applies = binders.doable(lowering.binders, all_of(*tests))
        return replace(
            found, applies=applies, limits=self._limits(guard), heads=(*guard.heads, *mays)
        )


def _refuse_clash(guard: Guard, timing: tree.Timing) -> None:
    """A turn or phase with no owner is yours, and none of those begins or ends in another's."""
    if (
        guard.owner
        and guard.stage
        and timing.subject is None
        and timing.deed.name in timings.STAGES
    ):
        message = f"没有说明“{timing.span.text}”是谁的。"
        raise Fault(timing.span, "bad-timing", message, "写成“当其他角色的出牌阶段结束时”。")


def _of_faction(scope: Scope) -> Iterator[Term]:
    """A 蜀势力技 works only for a piece of that faction."""
    for tag in scope.tags:
        if tag.endswith(parts.FACTION_TAG):
            yield op.is_of(get.banner(YOU), tag.removesuffix(parts.FACTION_TAG))


def change_of(ability: ir.Ability) -> Term | None:
    """By how much a modifier adds or takes away, if that is the same whatever it is asked about."""
    if not isinstance(ability, ir.Modifier) or "count" not in ability.parts:
        return None
    text, count = ENTRIES[ability.source.modifier.name].text, ability.parts["count"]
    is_change = any(word in text for word in ("{sign}", "额外", "少摸"))
    return count if is_change and ability.event not in free(count) else None


def _tagged(ability: ir.Ability, tag: str) -> ir.Ability:
    if isinstance(ability, ir.Borrowing):
        return replace(ability, abilities=tuple(_tagged(one, tag) for one in ability.abilities))
    return replace(ability, tags=(tag, *ability.tags))


def _on_your_death(clause: tree.Clause) -> tree.Timing | None:
    """What 杀死你的角色 does needs no timing."""
    match clause:
        case tree.Step(subject=tree.Phrase("killer_of", (victim,))) if parts.is_yours(victim):
            died = tree.Phrase("died", (None,) * len(ENTRIES["died"].slots), clause.span)
            return tree.Timing(None, died, tree.Word("moment", "时", clause.span), clause.span)
    return None


def _spends_points(clause: tree.Clause) -> bool:
    """Points are only to be had in a 战略回合, so what begins by spending them needs no timing."""
    first = tree.spoken(clause.body)[:1] if isinstance(clause, tree.May) else []
    return any(isinstance(one, tree.Step) and one.verb.name == "spend_points" for one in first)


def _goes_on(clauses: list[tree.Clause]) -> bool:
    """A conversion that other actions follow is an action itself."""
    return bool(conversions.step_of(clauses[0], True)) and any(map(_is_effect, clauses[1:]))


def _peel(
    clauses: list[tree.Clause], guard: Guard, shared: bool
) -> tuple[list[tree.Clause], Guard, bool]:
    """A 若, limit or 你可以 around the whole effect decides whether it is offered at all."""
    while len(todo := tree.spoken(clauses)) == 1:
        match clause := todo[0]:
            case tree.If(orelse=[]) if not isinstance(clause, tree.Switch | tree.Until):
                guard, clauses = guard.under(clause), clause.body
            case tree.Limit():
                guard, clauses = guard.under(clause), clause.body
            case tree.May(orelse=[], must=False) if say_subject(clause.subject) == (
                "其" if shared else "你"
            ):
                return clause.body, guard.under(clause), True
            case _:
                break
    return clauses, guard, False


def _refuse_choices(modifier: tree.Phrase) -> None:
    """本回合一名敌军不能… would bind every enemy, which nobody means."""
    banned = modifier.phrase(1).parts if modifier.name == "ban" else ()
    for part in (*modifier.parts, *banned):
        if isinstance(part, tree.Phrase) and part.name in parts.CHOICES:
            hint = f"先写“选择{part.span.text}”，再用“其”；若指全部，就去掉数量。"
            raise Fault(part.span, "not-one", f"持续效果里不能挑选“{part.span.text}”。", hint)
