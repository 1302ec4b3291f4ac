"""Warns of an ability that can never be used, and of a step that can never do anything."""

from collections.abc import Iterable, Iterator

from sgc.compiler import ir
from sgc.compiler.analysis.warnings.warning import spends_cards, warning
from sgc.compiler.check.abilities import change_of
from sgc.compiler.diagnostics import Diagnostic, Fix
from sgc.compiler.ir.walking import parts
from sgc.compiler.source import Span, before, removal
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.parts import is_yours
from sgc.compiler.vocabulary import parts_of, timing_entry, verb_entry
from sgc.compiler.vocabulary.entry import DOER
from sgc.compiler.vocabulary.terms import (
    FALSE,
    TRUE,
    YOU,
    ZERO,
    Call,
    Const,
    Term,
    conjuncts,
    get,
    negate,
    op,
)
from sgc.runtime.model.terms import BEYOND_FIGHTS, Deed, Phase, Tag

_OF_A_FIGHTER = (get.fighting(DOER), op.can_recover(DOER))
_OF_RANGE = ("in_range", "reaches")
# Nothing comes of these while an encounter is running.
_OF_PEACE = ("start_encounter", "take_turn", "give_turn")
_PHASES = list(map(str, Phase))


def review(printed: ir.Worded, siblings: Iterable[ir.Worded]) -> Iterator[Diagnostic]:
    """`siblings` are all the skills of its general."""
    whole = [c for c in tree.walk(printed.source.clauses) if isinstance(c, tree.Tag)]
    for ability in printed.abilities:
        own = [head for head, _ in ability.heads if isinstance(head, tree.Tagged)]
        tags: list[tree.Tag | tree.Tagged] = [*whole, *own]
        for tag in [one for one in tags if one.name == Tag.MAP][:1]:
            yield from _on_the_map(ability, tag.span, _strikes_from_outside(siblings))
        yield from _never(ability)
        yield from _too_late(ability)


def _on_the_map(ability: ir.Ability, tag: Span, strikes: bool) -> Iterator[Diagnostic]:
    if span := _needs_a_fight(ability, strikes):
        message = f"地图技只在你没有参战时有效，而“{span.text}”需要你在遭遇战中。"
        hint = "地图技可以管别人的事，如“当一名友军受到伤害后”，或者地图上的事，如“当你移动后”。"
        yield warning(span, "never-fires", message, hint, Fix("去掉“地图技”", (removal(tag),)))
        return
    written = [head for head, _ in ability.heads][-1:] or getattr(ability, "source", None)
    conditions = [head.condition for head, _ in ability.heads if isinstance(head, tree.If)]
    for phrase in tree.phrases((conditions, written)):
        if phrase.name in _OF_RANGE and any(one and is_yours(one) for one in phrase.parts):
            message = "“攻击范围”是遭遇战里按座次算的，不是地图上的远近。"
            hint = "地图上的远近写成“与你相距两格以内”或“与你接触”。"
            yield warning(phrase.span, "misleading", message, hint)


def _strikes_from_outside(skills: Iterable[ir.Worded]) -> bool:
    """Only then can a piece that is not fighting be the source of damage."""
    return any(
        isinstance(one, ir.Step) and isinstance(one.action, Call) and one.action.op == "damage"
        for skill in skills
        for ability in skill.abilities
        if {Tag.MAP, Tag.LORD} & {*getattr(skill, "tags", ()), *ability.tags}
        for one in parts(ability)
    )


def _needs_a_fight(ability: ir.Ability, strikes: bool) -> Span | None:
    """The words that need its owner to be fighting, if any do."""
    for head, _ in ability.heads:
        if isinstance(head, tree.During | tree.Limit) and head.owner is None:
            stage = head.stage if isinstance(head, tree.During) else head.period
            if stage.kind == "phase":
                return stage.span
    match ability:
        case ir.Trigger() if _is_own_fight(ability.timing, strikes):
            return ability.span
        case ir.Trigger() if (step := _opening(ability.body)) and step.parts["doer"] is YOU:
            first = conjuncts(verb_entry(step.source.verb).able)[0]
            return step.span if first in _OF_A_FIGHTER or spends_cards(step.source) else None
        case ir.Conversion():
            return ability.span
        case ir.Modifier(own=True) if ability.stat not in BEYOND_FIGHTS:
            return ability.span
    return None


def _is_own_fight(timing: tree.Timing, strikes: bool) -> bool:
    entry = timing_entry(timing.deed)
    if entry.subject == "source" and is_yours(timing.subject):
        return not strikes
    if set(entry.deeds) & BEYOND_FIGHTS or not entry.subject:
        return entry.name == "game_starts"
    other = parts_of(timing.deed).get("piece")
    is_own = is_yours(timing.subject) and not entry.name.startswith("invoked")
    return is_own or (other is not None and is_yours(other) and entry.name != "damaged")


def _opening(body: ir.Body) -> ir.Step | None:
    first = next(
        (one for one in parts(body) if isinstance(one, ir.Step | ir.Menu | ir.Grant)), None
    )
    return first if isinstance(first, ir.Step) else None


def _never(ability: ir.Ability) -> Iterator[Diagnostic]:
    steps = [one for one in parts(ability) if isinstance(one, ir.Step)]
    empty = [one for one in steps if one.parts.get("count") == ZERO]
    empty = [one for one in empty if "至{count}" not in verb_entry(one.source.verb).text]
    for step in empty:
        yield warning(
            step.span, "never-fires", "数量是0，这个动作什么也不做。", "改掉数字，或者删掉它。"
        )
    for one in parts(ability) if isinstance(ability, ir.Trigger | ir.Action) else (ability,):
        if isinstance(one, ir.Modifier) and change_of(one) == ZERO:
            hint = "改掉数字，或者删掉它。"
            yield warning(one.span, "never-fires", "数量是0，这句话什么也不改变。", hint)
    if not empty and _is_impossible((*conjuncts(ability.applies), *_given(ability))):
        hint = "看看条件是不是互相矛盾，或者数量是不是0。"
        yield warning(ability.span, "never-fires", "发动它的条件永远不会满足。", hint)
    deeds = {*getattr(ability, "deeds", ()), getattr(ability, "stage", None)} - {None}
    first = _opening(getattr(ability, "body", ()))
    if first and first.source.verb.name in _OF_PEACE and deeds.isdisjoint(BEYOND_FIGHTS):
        message = f"这时遭遇战还在进行，“{first.span.text}”不起作用。"
        yield warning(first.span, "never-fires", message, "先写“结束遭遇战”，或者改用“战略回合”。")


def _given(ability: ir.Ability) -> Iterator[Term]:
    """What is so whenever it could be used."""
    is_play = isinstance(ability, ir.Action) and ability.stage == Phase.PLAY and not ability.shared
    if isinstance(ability, ir.Trigger) and ability.phase:
        yield op.same(get.current(ability.event), get.piece(ability.event))
    if is_play or (isinstance(ability, ir.Trigger) and ability.own and ability.phase):
        yield op.same(YOU, op.current_piece(YOU))


def _is_impossible(needs: tuple[Term, ...]) -> bool:
    bounds: dict[Term, list[tuple[str, int]]] = {}
    for one in needs:
        match one:
            case Call("compare", (Call("hand_size") as size, Const(str(word)), Const(int(n)))):
                bounds.setdefault(size, [("不小于", 0)]).append((word, n))
            case Call("compare", (number, Const(str(word)), Const(int(n)))):
                bounds.setdefault(number, []).append((word, n))
    return any(one is FALSE or negate(one) in needs for one in needs) or not all(
        map(_can_hold, bounds.values())
    )


def _can_hold(bounds: list[tuple[str, int]]) -> bool:
    """If any whole number meets them all, one next to a bound does."""
    tries = [bound + step for _, bound in bounds for step in (-1, 0, 1)]
    return any(all(op.compare(n, word, bound) is TRUE for word, bound in bounds) for n in tries)


def _too_late(ability: ir.Ability) -> Iterator[Diagnostic]:
    """In a piece's own turn, 跳过 is about that turn."""
    match ability:
        case ir.Action(stage=Phase.PLAY, shared=False):
            past = _PHASES.index(ability.stage)
        case ir.Trigger(phase=phase) if phase and Deed.SKIPPED not in ability.deeds:
            past = _PHASES.index(phase) + (Deed.PHASE_ENDS in ability.deeds)
        case ir.Trigger(deeds=(Deed.TURN_ENDS,)):
            past = len(_PHASES)
        case _:
            return
    in_yours = ability.own or isinstance(ability, ir.Action)
    current, whose = (YOU, "你的") if in_yours else (get.piece(ability.event), "其")
    granted = {inner for one in parts(ability) if isinstance(one, ir.Grant) for inner in parts(one)
               if isinstance(inner, ir.Step)}  # fmt: skip
    for step in (one for one in parts(ability) if isinstance(one, ir.Step) and one not in granted):
        verb = step.source.verb
        is_own = verb.name == "skip_phase" and step.parts["doer"] == current
        if is_own and (word := verb.word(0)).text in _PHASES[:past]:
            message = f"这时{whose}{word.text}已经过去了，跳过它不起作用。"
            fixes = [Fix("若指下个回合的", (before(word.span, "下个"),))] * (not step.source.echoes)
            yield warning(verb.span, "never-fires", message, "", *fixes)
