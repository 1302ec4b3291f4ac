"""Stacks the packs into one game: which definitions count, the deck, the map and the rules."""

from dataclasses import dataclass
from typing import TypeVar

from sgc.compiler import ir
from sgc.compiler.check import leaving, modes, names, terrain
from sgc.compiler.check.deck import build_deck
from sgc.compiler.check.needs import Lack
from sgc.compiler.check.packs import Pack
from sgc.compiler.check.world import World
from sgc.compiler.diagnostics import Diagnostic, Report, Severity
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.definitions import RULE_NUMBERS
from sgc.compiler.syntax.folding import name_key

_OF_THE_MAP = (tree.MapDef, tree.RulesDef, tree.MapRuleDef)
D = TypeVar("D", bound=tree.Definition)


@dataclass
class Game:
    world: World
    # Those in play.
    packs: list[Pack]
    deck: list[ir.DeckRow]
    board: tree.MapDef | None
    rules: tree.RulesDef | None


def assemble(gathered: list[Pack], name: str | None, players: int | None, report: Report) -> Game:
    """The mode of that name, or else the map game."""
    declared = [one for pack in gathered for one in pack.definitions]
    known = {modes.key_of(one.name): one for one in _stack(declared, tree.ModeDef, "模式", report)}
    mode = modes.choose(known, name, players)
    packs = [pack for pack in gathered if modes.uses(mode, pack)]
    everything = [one for pack in packs for one in pack.definitions]
    if mode:
        modes.check_packs(mode, gathered, report)
        everything = [one for one in everything if not isinstance(one, _OF_THE_MAP)]
    board = next(iter(_stack(everything, tree.MapDef, "地图", report, single=True)), None)
    terrains = terrain.with_standard(_stack(everything, tree.TerrainDef, "地形", report), board)
    rules = _merge_rules(everything, terrains, report)
    world = World(board=terrain.board_of(board, terrains, report))
    others = [one for one in everything if not isinstance(one, tree.TerrainDef)]
    world.add([*terrains, *_stack(others, tree.MapRuleDef, "地图规则", report)])
    world.mode, world.modes = mode, known
    unused = [pack for pack in gathered if mode and pack not in packs]
    _populate(world, everything, [one for pack in unused for one in pack.definitions], report)
    names.bind_shared(world, (parsed for pack in packs for parsed in pack.files))
    decks = _stack(everything, tree.DeckDef, "牌堆", report)
    deck = build_deck(world, _in_use(decks, mode, report), [pack.name for pack in packs], report)
    world.dealt = frozenset(name for row in deck for name in (row.name, row.original))
    return Game(world, packs, deck, board, rules)


def _populate(
    world: World, everything: list[tree.Definition], unused: list[tree.Definition], report: Report
) -> None:
    stacked = [
        *_stack(everything, tree.GeneralDef, "武将", report),
        *_stack(everything, tree.CardDef, "牌", report),
        *_stack(everything, tree.TraitDef, "特征", report),
    ]
    mode, left = world.mode, dict[tree.Definition, Lack]()
    if not (mode and mode.broken):
        roles = frozenset(name_key(role.name) for one in world.modes.values() for role in one.roles)
        left, world.gone = leaving.leave_out(stacked, unused, mode, roles)
    for one, lack in left.items():
        report.add(leaving.note(one, lack, mode))
        if isinstance(one, tree.GeneralDef):
            world.left_out[one.name] = lack.why
    headers = [one for one in everything if isinstance(one, tree.PackDef)]
    world.add([*headers, *(one for one in stacked if one not in left), *filter(None, [mode])])


def _in_use(
    decks: list[tree.DeckDef], mode: tree.ModeDef | None, report: Report
) -> list[tree.DeckDef]:
    if not (mode and mode.decks):
        return decks
    for word in mode.decks:
        if name_key(word.text) not in (name_key(one.name) for one in decks):
            hint = f"它的卡包里的牌堆：{'、'.join(one.name for one in decks) or '无'}。"
            report.error(word.span, "bad-mode", f"没有叫“{word.text}”的牌堆。", hint)
    return [one for one in decks if name_key(one.name) in (name_key(w.text) for w in mode.decks)]


def _stack(
    everything: list[tree.Definition],
    kind: type[D],
    noun: str,
    report: Report,
    single: bool = False,
) -> list[D]:
    """A later pack's definition takes the place of one of the same name, or of any if `single`."""
    found: dict[str, D] = {}
    for one in everything:
        if not isinstance(one, kind):
            continue
        key = "" if single else name_key(one.name)
        if earlier := found.get(key):
            pack = earlier.span.file.pack
            if pack == one.span.file.pack:
                message = f"{noun}“{earlier.name}”已经定义过了。"
                hint, first = "删掉其中一个，或者换个名字。", ((earlier.span, "第一个在这里"),)
                report.add(Diagnostic(one.span, "duplicate", message, hint, related=first))
                continue
            message = f"它取代了卡包 {pack} 里的{noun}“{earlier.name}”。"
            hint = "" if single else "若想两个都保留，请换个名字。"
            report.add(Diagnostic(one.span, "replaces", message, hint, Severity.NOTE))
            if isinstance(one, tree.CardDef):
                # The rules know some cards by name, so a new 殺 has to be 杀 still.
                one.name = earlier.name
        found[key] = one
    return list(found.values())


def _merge_rules(
    everything: list[tree.Definition], terrains: list[tree.TerrainDef], report: Report
) -> tree.RulesDef | None:
    """A 规则 block need give only the numbers that it changes. One of them is the palace's."""
    blocks = [one for one in everything if isinstance(one, tree.RulesDef)]
    if not blocks:
        return None
    given = {name: value for block in blocks for name, value in block.numbers.items()}
    for palace in [one for one in terrains if one.is_throne][:1]:
        palace.overruled = given.get("durability")
        given.setdefault("durability", palace.durability)
    missing = [label for label, (name, _) in RULE_NUMBERS.items() if name not in given]
    if missing and not any(block.broken for block in blocks):
        hint = f"每项写一行，如“{missing[0]}：2”。"
        report.error(blocks[-1].span, "missing", f"规则还缺少：{'、'.join(missing)}。", hint)
    numbers = {name: given[name] for name, _ in RULE_NUMBERS.values() if name in given}
    return tree.RulesDef(blocks[-1].name, blocks[-1].span, numbers)
