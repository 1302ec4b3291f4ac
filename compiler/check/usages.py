"""Checks a card or random event, and lowers the ways in which it is used."""

from dataclasses import replace

from sgc.compiler import ir
from sgc.compiler.check import abilities, binders, effects, limits, patterns, pieces
from sgc.compiler.check.lowering import Lowering
from sgc.compiler.check.scope import Happening, Mention, Scope
from sgc.compiler.check.world import World
from sgc.compiler.diagnostics import Fault
from sgc.compiler.ir.walking import parts
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.parts import CHOICES
from sgc.compiler.vocabulary import timing_entry, verb_entry
from sgc.compiler.vocabulary.spelling import say
from sgc.compiler.vocabulary.terms import (
    SELF,
    TRUE,
    YOU,
    Call,
    Const,
    Term,
    Var,
    all_of,
    get,
    op,
    where,
)
from sgc.runtime.model.terms import BEYOND_FIGHTS, EQUIPMENT, Category, Deed, Tag

# In the order in which they happen.
_BODIES = ("使用时", "效果", "被抵消后", "使用后")


def check_card(outer: Scope, card: tree.CardDef) -> ir.Card:
    world = outer.world
    if card.counts_as and outer.on_paper(base := world.card(card.counts_as)):
        hint = f"先让【{base.name}】能玩，或者删掉这一行，自己写出效果。"
        raise Fault(card.counts_as.span, "wrong-kind", f"【{base.name}】只印不玩，不能视同。", hint)
    usages = usages_of(world, card)
    _check_shape(card, usages)
    bodies = [clause for usage in usages for body in usage.bodies.values() for clause in body]
    scope = replace(outer, definitions=abilities.definitions([*bodies, *card.clauses]))
    if card.category in EQUIPMENT:
        lowered: tuple[ir.Usage, ...] = (_wearing(card),)
        scope.named["equipment"] = Mention("此装备", get.card(SELF))
    else:
        lowered = tuple(_usage(scope, card, usage) for usage in usages)
        scope.mention(Mention("目标", get.holder(get.card(SELF))))
    # A card has the nature of the damage that it deals.
    hits = [one for one in parts(lowered) if isinstance(one, ir.Step) and _is_damage(one)]
    natures = (one.parts["nature"] for one in hits)
    return ir.Card(
        source=card,
        pack=card.span.file.pack,
        look=card.look,
        traits=world.traits_of(card),
        nature=next((str(n.value) for n in natures if isinstance(n, Const) and n.value), ""),
        deals_damage=bool(hits),
        usages=lowered,
        abilities=abilities.lower(scope, card.clauses),
    )


def paper_card(world: World, card: tree.CardDef) -> ir.Card:
    """Equipment can still be worn, as a general with a paper skill still fights."""
    pack, traits = card.span.file.pack, world.traits_of(card)
    usages = (_wearing(card),) if card.category in EQUIPMENT else ()
    return ir.Card(source=card, pack=pack, look=card.look, traits=traits, usages=usages, paper=True)


def _wearing(card: tree.CardDef) -> ir.Usage:
    return ir.Usage(event=Var("event"), span=card.span)


def _is_damage(step: ir.Step) -> bool:
    return isinstance(step.action, Call) and step.action.op == "damage"


def usages_of(world: World, card: tree.CardDef) -> list[tree.UsageDef]:
    """A variant takes from the card that it counts as whatever it does not say itself."""
    if card.counts_as is None:
        return card.usages
    base, span = world.card(card.counts_as), card.counts_as.span
    if base.counts_as:
        hint = f"改成“视同：【{base.counts_as.text}】”。" if base is not card else "删掉这一行。"
        raise Fault(span, "wrong-kind", f"【{base.name}】自己也是视同别的牌。", hint)
    if base.category != card.category:
        message = f"【{base.name}】是{base.category}，类别不同，不能视同。"
        raise Fault(span, "wrong-kind", message, f"把第一行改成“{base.category} {card.name}”。")
    merged = [
        tree.UsageDef(
            own.span,
            own.timing or theirs.timing,
            own.limit or theirs.limit,
            own.condition or theirs.condition,
            own.target or theirs.target,
            theirs.bodies | own.bodies,
        )
        for own, theirs in zip(card.usages, base.usages, strict=False)
    ]
    return merged + card.usages[len(merged) :] + base.usages[len(merged) :]


def _check_shape(card: tree.CardDef, usages: list[tree.UsageDef]) -> None:
    for clause in tree.walk(card.clauses):
        if isinstance(clause, tree.Tag | tree.Tagged) and clause.name != Tag.LOCKED:
            hint = "牌上只能写“锁定技”；要限次数，写“每局游戏限一次”。"
            raise Fault(clause.span, "misplaced", f"“{clause.name}”只能用于武将的技能。", hint)
    if card.category in EQUIPMENT:
        return
    if lacking := next((usage for usage in usages if "效果" not in usage.bodies), not usages):
        span = lacking.span if isinstance(lacking, tree.UsageDef) else card.span
        raise Fault(
            span, "missing", f"【{card.name}】缺少“效果”。", "加上一行，如“效果：摸一张牌”。"
        )
    if card.category == Category.DELAYED:
        target = usages[0].target
        if target is None or not (pieces.is_reference(target) or _bounds(target) == (1, 1)):
            span = target.span if target else card.span
            raise Fault(span, "missing", "延时锦囊需要恰好一个目标。", "如“目标：一名敌军”。")


def _bounds(target: tree.Node) -> tuple[int, int] | None:
    """How many targets the user chooses, or None if it has no choice."""
    if not (isinstance(target, tree.Phrase) and target.name in CHOICES):
        return None
    if target.name == "any_pieces":
        return 1, 99
    count = target.parts[0]
    if not isinstance(count, tree.Word) or count.kind != "NUMBER" or count.text == "0":
        hint = "如“目标：至多两名敌军”。"
        raise Fault(target.span, "bad-number", "目标的人数要写成确定的数，至少一名。", hint)
    least = 1 if target.name == "up_to_pieces" else int(count.text)
    return least, 99 if target.name == "at_least_pieces" else int(count.text)


def _usage(outer: Scope, card: tree.CardDef, usage: tree.UsageDef) -> ir.Usage:
    lowering, event = Lowering(outer.child()), Var("event")
    found = ir.Usage(event=event, span=usage.span, source=usage)
    fits: Term = TRUE
    if timing := usage.timing:
        _check_timing(timing)
        fits = patterns.when(lowering, timing, event)
        deeds, phase = timing_entry(timing.deed).deeds, patterns.phase_of(timing)
        found = replace(found, deeds=deeds, moment=timing.moment.text, phase=phase)
    if usage.limit:
        if not limits.is_plain(usage.limit):
            message = "牌的次数要写成确定的数，也不能分项计算。"
            raise Fault(usage.limit.span, "bad-number", message, "如“次数：出牌阶段限一次”。")
        found = replace(found, limits=(limits.limit(lowering, usage.limit),))
    if usage.target is not None:
        aiming = Lowering(lowering.scope.child(), [*lowering.binders], anywhere=ir.ANYWHERE)
        listed = pieces.listed(aiming, _checked(usage.target))
        targets = binders.doable(aiming.binders, _with_choice(aiming, usage, listed))
        found = replace(found, targets=targets, choose=_bounds(usage.target))
    test = all_of(fits, lowering.term(usage.condition) if usage.condition else TRUE)
    kept: dict[str, Mention] = {}
    keys = [key for key in _BODIES if key in usage.bodies]
    bodies = {key: _body(outer.child(), card, usage, key, event, kept) for key in keys}
    return replace(
        found,
        applies=binders.doable(lowering.binders, test),
        affects=_affects(bodies["效果"]) if card.category == Category.TRICK else TRUE,
        bodies={key: body.statements for key, body in bodies.items()},
    )


def _affects(effect: effects.Effect) -> Term:
    """A piece that is asked for a card may have a skill to supply one, which nobody can foresee."""
    steps = (one for one in parts(effect.statements) if isinstance(one, ir.Step))
    return TRUE if any(verb_entry(one.source.verb).asks for one in steps) else effect.matters


def _with_choice(lowering: Lowering, usage: tree.UsageDef, targets: Term) -> Term:
    """If using the card starts with a further choice, a target has to leave one open."""
    first = tree.steps(usage.bodies.get("使用时", [])[:1])[:1]
    if (
        not first
        or first[0].verb.name != "pick"
        or not usage.target
        or _bounds(usage.target) != (1, 1)
    ):
        return targets
    scope = lowering.scope.child()
    target = Mention("目标", var := Var("target"))
    scope.pieces, scope.named["target"] = [target], target
    return where(var, targets, effects.block(scope, [*first]).doable)


def _check_timing(timing: tree.Timing) -> None:
    deeds = timing_entry(timing.deed).deeds
    if (
        timing.once
        or (set(deeds) - {Deed.DIED}) & BEYOND_FIGHTS
        or Deed.NEEDS in deeds
        or len(patterns.alternatives(timing)) > 1
    ):
        raise Fault(timing.span, "bad-timing", "牌不能在这个时机使用。", "牌只在遭遇战里使用。")


def _checked(target: tree.Node) -> tree.Node:
    if isinstance(target, tree.Phrase) and target.name in ("group", "either"):
        hint = "写成“一名敌军”“至多两名敌军”或“所有敌军”这样的形式。"
        raise Fault(target.span, "not-one", f"“{say(target)}”没有说明是几名。", hint)
    halves = target.parts if isinstance(target, tree.Phrase) and target.name == "both" else ()
    if any(half and _bounds(half) for half in halves):
        hint = "把要挑选的写在“目标”里，另一名直接写进效果，如“你和其各摸一张牌”。"
        raise Fault(target.span, "not-one", "目标里的“和”两边都得是确定的角色。", hint)
    return target


def _body(
    scope: Scope,
    card: tree.CardDef,
    usage: tree.UsageDef,
    key: str,
    event: Var,
    kept: dict[str, Mention],
) -> effects.Effect:
    """What 使用时 names is kept on the use, under the keys of `kept`, for the bodies after it."""
    body = usage.bodies[key]
    if card.category == Category.EVENT:
        return effects.block(scope, body)
    use = event if key in ("使用时", "使用后") else get.use(event)
    _name_use(scope, card, usage, key, event, use)
    for name, mention in kept.items():
        blank = op.batch() if name == "cards" else op.list() if mention.plural else get.nobody(YOU)
        term = op.kept(use, name, default=blank)
        if name == "cards":
            scope.cards.append(Mention(mention.label, term, mention.plural))
        else:
            scope.named[name] = Mention(mention.label, term, mention.plural)
    before = scope.child()
    effect = effects.block(scope, body)
    statements = effect.statements
    if key == "使用时" and card.category != Category.DELAYED:
        kept |= {
            name: scope.named[name] for name in "ABCD" if name in scope.named.keys() - before.named
        }
        if scope.cards != before.cards:
            kept["cards"] = scope.cards[-1]
        statements += tuple(ir.Do(body[0].span, op.keep(use, n, m.term)) for n, m in kept.items())
    return effect._replace(statements=statements)


def _name_use(
    scope: Scope, card: tree.CardDef, usage: tree.UsageDef, key: str, event: Term, use: Term
) -> None:
    """In a card's own clauses 此牌 is the card, and 其 is the target if it has one."""
    if usage.timing:
        patterns.when(Lowering(scope), usage.timing, get.cause(event))
    scope.named["own card"] = Mention("此牌", get.card(event))
    scope.named["use"] = Mention("此牌", use)
    if key == "使用时":
        scope.happenings += (Happening(((Deed.USED, "时"),), event),)
    if usage.target is not None:
        # When it is declared, a card that takes one target has exactly one.
        only = key == "使用时" and _bounds(usage.target) == (1, 1)
        target = Mention("目标", get.piece(event))
        if use is event:
            targets = get.targets(event)
            target = Mention("目标", op.look_up(targets, 0) if only else targets, plural=not only)
        scope.named["target"] = target
        if say(usage.target) != "你" or card.category == Category.DELAYED:
            scope.pieces = [target]
        if alias := pieces.alias_of(usage.target):
            scope.named[alias] = target
