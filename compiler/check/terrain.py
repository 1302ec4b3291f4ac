"""Settles a map game's terrains and its board, and what their sentences and its rules may say."""

from dataclasses import replace

from sgc.compiler import ir
from sgc.compiler.check import binders, cells
from sgc.compiler.check.lowering import Lowering
from sgc.compiler.check.scope import Mention, Scope
from sgc.compiler.diagnostics import Fault, Report
from sgc.compiler.ir.walking import parts
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.folding import name_key
from sgc.compiler.syntax.tree import MapDef, Phrase, TerrainDef
from sgc.compiler.vocabulary import parts_of, verb_entry
from sgc.compiler.vocabulary.entry import PieceScope, SlotType
from sgc.compiler.vocabulary.terms import SELF, YOU, Term, free, op
from sgc.runtime.model.board import SIDE_NAMES, STANDARD, Board
from sgc.runtime.model.terms import CONDITIONAL_TAGS

_USUAL_DURABILITY = 4
_SIDE_VERBS = ("spend_points", "take_turn", "set_off")
_OF_A_SIDE = (
    "side_of_piece",
    "free_placing",
    "no_placing",
    "more_camps",
    "change_room",
    "change_income",
)
_NO_PIECE = ("pull", "repel", "swap_cells", "start_encounter", "capture")
_FIXED_PLACES = ("named_cell", "terrain_cells", "this_terrain")


def with_standard(defined: list[TerrainDef], board: MapDef | None) -> list[TerrainDef]:
    """A map may use the four usual terrains even if the pack that defines them is left out."""
    names, symbols = {name_key(one.name) for one in defined}, {one.symbol for one in defined}
    missing = [one for one in STANDARD if one.name not in names and one.symbol not in symbols]
    usual = [
        TerrainDef(
            one.name,
            board.span,
            **{key: getattr(one, key) for key in ("symbol", "colour", "is_sided", "is_camp")},
            is_throne=one.is_throne,
            durability=_USUAL_DURABILITY * one.is_throne,
        )
        for one in missing
        if board
    ]
    return usual + defined


def board_of(board: MapDef | None, terrains: list[TerrainDef], report: Report) -> Board | None:
    """None if the map has a mistake."""
    if board is None or board.broken:
        return None
    errors, marks = report.error_count, dict[str, TerrainDef]()
    for one in terrains:
        for mark in one.facts.marks:
            if (rival := marks.setdefault(name_key(mark), one)) is not one and one.symbol:
                message = f"符号“{one.symbol}”已经是{rival.name}的了。"
                report.error(one.span, "duplicate", message, "换一个字，如“符号：岭”。")
                break
    known = {name_key(mark): mark for one in terrains for mark in one.facts.marks if one.symbol}
    for word in (word for row in board.cells for word in row if name_key(word.text) not in known):
        if not any(one.broken for one in terrains):
            report.add(_unknown_mark(word, list(known.values())).diagnostic)
        return None
    if report.error_count > errors:
        return None
    board.rows = [tuple(known[name_key(word.text)] for word in row) for row in board.cells]
    found = Board(*board.rows, terrains=[one.facts for one in terrains])
    for side, name in enumerate(SIDE_NAMES):
        if len(found.thrones(side)) != 1:
            thrones = "”或“".join(name[0] + one.symbol for one in terrains if one.is_throne)
            hint = "双方的主公各从自己的宫殿出发，如“南城 南宫 南城 陆”。"
            report.error(board.span, "bad-map", f"地图上应恰好有一个“{thrones}”。", hint)
            return None
    return found


def _unknown_mark(word: tree.Word, known: list[str]) -> Fault:
    hint = f"每格一个符号，可用：{'、'.join(known)}。新地形先用“地形 名字”定义。"
    if f"南{word.text}" in known:
        return Fault(word.span, "bad-map", f"“{word.text}”前面要写“南”或“北”。", hint)
    return Fault(word.span, "bad-map", f"没有哪种地形的符号是“{word.text}”。", hint)


def scope_of(scope: Scope, rule: tree.MapRuleDef) -> Scope:
    named = dict(scope.named)
    if isinstance(rule, TerrainDef):
        named["terrain"] = Mention(rule.name, cells.of_this_terrain(rule))
    return replace(scope, rule=rule, named=named)


def clauses_of(rule: tree.MapRuleDef) -> list[tree.Clause]:
    """In a terrain, what is said of nobody in particular is said of everyone."""
    for clause in tree.walk(rule.clauses) if isinstance(rule, TerrainDef) else ():
        if isinstance(clause, tree.Standing) and _is_unsaid(clause.modifier.parts[0]):
            anyone = Phrase("group", (None, Phrase("anyone", (), clause.span)), clause.span)
            clause.modifier = replace(clause.modifier, parts=(anyone, *clause.modifier.parts[1:]))
    return rule.clauses


def _is_unsaid(part: tree.Part) -> bool:
    return isinstance(part, Phrase) and part.name == "you" and not part.span.text.startswith("你")


def check(scope: Scope, rule: tree.MapRuleDef, abilities: tuple[ir.Ability, ...]) -> None:
    """Here 你 is no piece, so whatever would need one would silently come to nothing."""
    kind = "地形" if isinstance(rule, TerrainDef) else "地图规则"
    who = "位于此地形的角色" if isinstance(rule, TerrainDef) else "己方主公"
    hint = f"写明是哪名角色，如“{who}”或“其”。"
    for tag in tree.walk(rule.clauses):
        if isinstance(tag, tree.Tag | tree.Tagged) and tag.name in CONDITIONAL_TAGS:
            raise Fault(tag.span, "misplaced", f"{kind}不是技能，不能写“{tag.name}”。", "删掉它。")
    of_sides = [one.parts[0] for one in rule.phrases if one.name in _OF_A_SIDE]
    doers = [getattr(one, "subject", None) for one in tree.walk(rule.clauses)]
    said = tree.phrases(rule.clauses)
    for you in (one for one in said if one.name == "you" and one not in of_sides + doers):
        raise Fault(you.span, "no-referent", f"{kind}里的“你”不是一名角色。", hint)
    for timing in (one.timing for one in abilities if isinstance(one, ir.Trigger) and one.own):
        raise Fault(timing.span, "no-referent", f"没有说明“{timing.span.text}”说的是谁。", hint)
    for step in (one for one in parts(abilities) if isinstance(one, ir.Step)):
        if step.parts["doer"] is YOU and not _is_for_a_side(step.source.verb):
            raise Fault(step.span, "no-referent", f"没有说明由谁来“{step.span.text}”。", hint)
    if isinstance(rule, TerrainDef):
        _check_terrain(scope, rule, abilities)


def _is_for_a_side(verb: Phrase) -> bool:
    entry = verb_entry(verb)
    acts_on = {slot.type for slot in entry.slots} & {SlotType.PIECE, SlotType.CELLS}
    is_outside = entry.scope is not PieceScope.FIGHT and verb.name not in _NO_PIECE
    is_of_a_side = entry.impersonal or "side" in parts_of(verb) or verb.name in _SIDE_VERBS
    return is_of_a_side or (bool(acts_on) and is_outside)


def _check_terrain(scope: Scope, terrain: TerrainDef, abilities: tuple[ir.Ability, ...]) -> None:
    for ability in abilities:
        said = tree.nodes(([one for one, _ in ability.heads], getattr(ability, "source", None)))
        if not any(_is_own(scope, terrain, one) for one in said):
            hint = "写明它管的是哪里，如“位于此地形的角色……”；处处有效的写在“地图规则”里。"
            raise Fault(ability.span, "misplaced", f"这句话没有提到{terrain.name}。", hint)
    for step in (one for one in parts(abilities) if isinstance(one, ir.Step)):
        if step.parts["doer"] is YOU and "side" in step.parts and not terrain.is_sided:
            message = f"{terrain.name}不属于任何一方，“{step.span.text}”没有说明是哪一方。"
            raise Fault(step.span, "no-referent", message, "写明是哪名角色，如“其”。")
    for node in () if terrain.is_sided else tree.nodes(terrain.clauses):
        name = node.name if isinstance(node, Phrase) else node.kind
        is_yours = isinstance(node, Phrase) and name == "side_of_piece"
        is_yours = is_yours and tree.phrases(node)[-1].name == "you"
        if name in ("enemies", "allies", "side") or is_yours:
            hint = "加一行“分属双方”，在地图上写成“南”或“北”加符号；或者改写成“角色”。"
            message = f"{terrain.name}不属于任何一方，分不出“{node.span.text}”是谁。"
            raise Fault(node.span, "no-referent", message, hint)


def _is_own(scope: Scope, terrain: TerrainDef, node: tree.Node) -> bool:
    if not isinstance(node, Phrase):
        return False
    is_named = node.name == "terrain_cells" and scope.world.terrain(node.word(1)) is terrain
    return is_named or node.name == "this_terrain"


def goal(scope: Scope, printed: tree.Printed) -> ir.Goal | None:
    """For the bots: the cells and tokens that a way to win speaks of."""
    if not any(one.name in ("win", "wins") for one in printed.phrases):
        return None
    unwanted = tree.phrases([one for one in printed.phrases if one.negated])
    said = [one for one in printed.phrases if one not in unwanted]
    found: Term = op.list()
    for place in (one for one in said if one.name in _FIXED_PLACES):
        lowering = Lowering(scope.child())
        if set(free(term := binders.doable(lowering.binders, lowering.term(place)))) <= {YOU, SELF}:
            found = op.either_cells(found, term)
    tokens = (word.text for word in tree.words(said) if word.kind == "TOKEN")
    return ir.Goal(found, tuple(dict.fromkeys(tokens)))
