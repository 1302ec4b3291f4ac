"""Checks the packs as one game."""

from typing import TypeVar

from sgc.compiler import ir
from sgc.compiler.check import abilities
from sgc.compiler.check.deck import build_deck
from sgc.compiler.check.packs import Pack
from sgc.compiler.check.scope import Scope
from sgc.compiler.check.usages import check_card
from sgc.compiler.check.world import World
from sgc.compiler.diagnostics import Diagnostic, Report, Severity
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.definitions import RULE_NUMBERS
from sgc.compiler.wording.clauses import say_abilities, tags_of
from sgc.runtime.model.board import Board
from sgc.runtime.model.terms import Category

D = TypeVar("D", bound=tree.Definition)


def check(packs: list[Pack], report: Report) -> tuple[ir.Program, World]:
    generals = _stack(packs, tree.GeneralDef, "武将", report)
    cards = _stack(packs, tree.CardDef, "牌", report)
    traits = _stack(packs, tree.TraitDef, "特征", report)
    decks = _stack(packs, tree.DeckDef, "牌堆", report)
    board = next((one for _, one in _stack(packs, tree.MapDef, "地图", report, single=True)), None)
    world = World(
        {one.name: one for _, one in generals},
        {one.name: one for _, one in cards},
        {one.name: one for _, one in traits},
        Board(*board.rows) if board and not board.broken else None,
        _piles(packs),
    )

    traits_by_card = _traits_by_card(world, report)
    checked = []
    for pack, card in cards:
        base = world.cards.get(card.counts_as.text) if card.counts_as else None
        if not card.broken and not (base and base.broken):
            with report.catching():
                checked.append(check_card(world, card, pack, traits_by_card[card.name]))
    program = ir.Program(
        packs={pack.name: pack.description for pack in packs},
        generals=[_check_general(world, general, pack, report) for pack, general in generals],
        cards=[card for card in checked if card.source.category != Category.EVENT],
        events=[card for card in checked if card.source.category == Category.EVENT],
        deck=build_deck(world, [deck for _, deck in decks], [pack.name for pack in packs], report),
        board=board,
        rules=_merge_rules(packs, report),
    )
    return program, world


def _piles(packs: list[Pack]) -> set[str]:
    printed: list[tree.Printed] = []
    for one in (definition for pack in packs for definition in pack.definitions):
        printed += one.skills if isinstance(one, tree.GeneralDef) else []
        printed += [one] if isinstance(one, tree.CardDef) else []
    bodies = [one.clauses for one in printed]
    cards = [one for one in printed if isinstance(one, tree.CardDef)]
    bodies += [body for card in cards for usage in card.usages for body in usage.bodies.values()]
    verbs = [step.verb for body in bodies for step in tree.steps(body)]
    return {p.text for v in verbs for p in v.parts if isinstance(p, tree.Word) and p.kind == "PILE"}


def _stack(
    packs: list[Pack], kind: type[D], noun: str, report: Report, single: bool = False
) -> list[tuple[str, D]]:
    """A later pack's definition takes the place of one of the same name, or of any if `single`."""
    found: dict[str, tuple[str, D]] = {}
    for pack in packs:
        for one in pack.definitions:
            if not isinstance(one, kind):
                continue
            key = "" if single else one.name
            earlier_pack, earlier = found.get(key, (None, one))
            if earlier_pack == pack.name:
                message = f"{noun}“{earlier.name}”已经在 {earlier.span} 定义过了。"
                report.error(one.span, "duplicate", message, "删掉其中一个，或者换个名字。")
                continue
            if earlier_pack is not None:
                message = f"它取代了卡包 {earlier_pack} 里的{noun}“{earlier.name}”。"
                report.add(Diagnostic(one.span, "replaces", message, severity=Severity.NOTE))
            found[key] = (pack.name, one)
    return list(found.values())


def _traits_by_card(world: World, report: Report) -> dict[str, tuple[str, ...]]:
    """A variant has the traits of the card that it counts as."""
    holders: dict[str, set[str]] = {name: set() for name in world.traits}
    for name, trait in world.traits.items():
        for word in trait.cards:
            with report.catching():
                holders[name].update(world.named_by(word))
    return {
        name: tuple(
            trait
            for trait, names in holders.items()
            if name in names or (card.counts_as and card.counts_as.text in names)
        )
        for name, card in world.cards.items()
    }


def _check_general(world: World, general: tree.GeneralDef, pack: str, report: Report) -> ir.General:
    skills = []
    for skill in general.skills:
        if skill.broken:
            continue
        with report.catching():
            tags = tags_of(skill.clauses)
            scope = Scope(world, abilities.definitions(skill.clauses), general=general, tags=tags)
            lowered = abilities.lower(scope, skill.clauses)
            if not lowered:
                report.error(skill.span, "empty", f"技能〖{skill.name}〗没有效果。")
            text = skill.description or say_abilities(skill.clauses)
            skills.append(ir.Skill(skill, text, tags, lowered))
    return ir.General(general, pack, skills)


def _merge_rules(packs: list[Pack], report: Report) -> tree.RulesDef | None:
    """A 规则 block need give only the numbers that it changes."""
    blocks = [one for pack in packs for one in pack.definitions if isinstance(one, tree.RulesDef)]
    if not blocks:
        return None
    given = {name: value for block in blocks for name, value in block.numbers.items()}
    missing = [label for label, (name, _) in RULE_NUMBERS.items() if name not in given]
    if missing and not any(block.broken for block in blocks):
        report.error(blocks[-1].span, "missing", f"规则还缺少：{'、'.join(missing)}。")
    numbers = {name: given[name] for name, _ in RULE_NUMBERS.values() if name in given}
    return tree.RulesDef(blocks[-1].name, blocks[-1].span, numbers)
