"""Checks a card or random event, and lowers the ways in which it is used."""

from sgc.compiler import ir
from sgc.compiler.check import abilities, binders, effects, patterns, pieces
from sgc.compiler.check.scope import Mention, Occasion, Scope
from sgc.compiler.check.terms import Lowering
from sgc.compiler.check.world import World
from sgc.compiler.diagnostics import Fault
from sgc.compiler.ir import TRUE, Ability, Const, Method, Symbol, Term, all_of, form
from sgc.compiler.syntax import tree
from sgc.compiler.wording.cards import say_card
from sgc.compiler.wording.phrases import say
from sgc.runtime.model.terms import BEYOND_FIGHTS, EQUIPMENT, Category, Deed, Tag

_METHODS = {"使用时": "on_use", "效果": "effect", "使用后": "after_use"}


def check_card(world: World, card: tree.CardDef, pack: str, traits: tuple[str, ...]) -> ir.Card:
    usages = _inherit(world, card)
    _check_shape(card, usages)
    bodies = [clause for usage in usages for body in usage.bodies.values() for clause in body]
    scope = Scope(world, abilities.definitions([*bodies, *card.clauses]))
    if card.category in EQUIPMENT:
        lowered = [Ability("Usage", card.span, {})]
        scope.named["equipment"] = Mention("此装备", Symbol("self.card"))
    else:
        lowered = [_usage(scope, card, usage) for usage in usages]
        scope.mention(Mention("目标", Symbol("self.card.zone.owner")))
    standing = abilities.lower(scope, card.clauses)
    text = card.description or say_card(card, usages)
    return ir.Card(card, pack, text, _nature(bodies), traits, lowered, standing)


def _inherit(world: World, card: tree.CardDef) -> list[tree.UsageDef]:
    """A variant takes from the card that it counts as whatever it does not say itself."""
    if card.counts_as is None:
        return card.usages
    base, span = world.card(card.counts_as), card.counts_as.span
    if base.counts_as:
        hint = f"改成“视同：【{base.counts_as.text}】”。" if base is not card else None
        raise Fault(span, "wrong-kind", f"【{base.name}】自己也是视同别的牌。", hint)
    if base.category != card.category:
        raise Fault(span, "wrong-kind", f"【{base.name}】是{base.category}，类别不同，不能视同。")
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
        if isinstance(clause, tree.Tag) and clause.name != Tag.LOCKED:
            raise Fault(clause.span, "misplaced", f"“{clause.name}”只能用于武将的技能。")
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


def _nature(clauses: list[tree.Clause]) -> str:
    """A card has the nature of the damage that it deals."""
    verbs = [clause.verb for clause in tree.walk(clauses) if isinstance(clause, tree.Step)]
    natures = (word for verb in verbs for word in tree.words(verb) if word.kind == "nature")
    return next((word.text for word in natures), "")


def _bounds(target: tree.Node) -> tuple[int, int] | None:
    """How many targets the user chooses, or None if it has no choice."""
    if not (isinstance(target, tree.Phrase) and target.name in pieces.CHOICES):
        return None
    count = target.word(0)
    if count.kind != "NUMBER" or count.text == "0":
        raise Fault(count.span, "bad-number", "目标的人数要写成确定的数，至少一名。")
    return (int(count.text) if target.name == "some_pieces" else 1), int(count.text)


def _usage(outer: Scope, card: tree.CardDef, usage: tree.UsageDef) -> Ability:
    lowering = Lowering(outer.child())
    event = lowering.scope.var("event")
    arguments: abilities.Arguments = {}
    fits: Term = TRUE
    if timing := usage.timing:
        _check_timing(timing)
        fits = patterns.when(lowering, timing, event)
        arguments["deeds"] = abilities.deeds_argument(timing.deed)
        arguments["moment"] = Const(timing.moment.text)
    if usage.limit:
        arguments["limit"] = abilities.limit_of(usage.limit)
    if usage.target is not None:
        anywhere = lowering.scope.var("anywhere")
        aiming = Lowering(lowering.scope.child(), [*lowering.binders], anywhere=anywhere)
        listed = pieces.listed(aiming, _checked(usage.target))
        targets = binders.doable(aiming.binders, listed)
        arguments["targets"] = Method((event, anywhere), targets, usage.target.span)
        if bounds := _bounds(usage.target):
            arguments["choose"] = Const(bounds)
    test = all_of(fits, lowering.term(usage.condition) if usage.condition else TRUE)
    if test is not TRUE:
        arguments["applies"] = Method((event,), binders.doable(lowering.binders, test), usage.span)
    for key, body in usage.bodies.items():
        arguments[_METHODS[key]] = _body(outer.child(), card, usage, key, body)
    return Ability("Usage", usage.span, arguments)


def _check_timing(timing: tree.Timing) -> None:
    deeds = patterns.timing_entry(timing.deed).deeds
    if timing.once or (set(deeds) - {Deed.DIED}) & BEYOND_FIGHTS or Deed.NEEDS in deeds:
        raise Fault(timing.span, "bad-timing", "牌不能在这个时机使用。", "牌只在遭遇战里使用。")


def _checked(target: tree.Node) -> tree.Node:
    if isinstance(target, tree.Phrase) and target.name in ("group", "either"):
        hint = "写成“一名敌军”“至多两名敌军”或“所有敌军”这样的形式。"
        raise Fault(target.span, "not-one", f"“{say(target)}”没有说明是几名。", hint)
    halves = target.parts if isinstance(target, tree.Phrase) and target.name == "both" else ()
    if any(half and _bounds(half) for half in halves):
        raise Fault(target.span, "not-one", "目标里的“和”两边都得是确定的角色。")
    return target


def _body(
    scope: Scope, card: tree.CardDef, usage: tree.UsageDef, key: str, body: list[tree.Clause]
) -> Method:
    event = scope.var("event")
    if card.category != Category.EVENT:
        _name_use(scope, usage, key, event)
    return Method((event,), effects.block(scope, body).statements, body[0].span)


def _name_use(scope: Scope, usage: tree.UsageDef, key: str, event: Term) -> None:
    """In a card's own clauses 此牌 is the card, and 其 is the target if it has one."""
    if usage.timing:
        patterns.when(Lowering(scope), usage.timing, form("{event}.cause", event=event))
    scope.named["own card"] = Mention("此牌", form("{event}.card", event=event))
    if key == "使用时":
        scope.occasions += (Occasion(((Deed.USED, "时"),), event),)
    if usage.target is not None:
        path = "piece" if key == "效果" else "targets"
        target = Mention("目标", form(f"{{event}}.{path}", event=event), plural=key != "效果")
        scope.named["target"] = target
        if say(usage.target) != "你":
            scope.pieces = [target]
        if alias := pieces.alias_of(usage.target):
            scope.named[alias] = target
