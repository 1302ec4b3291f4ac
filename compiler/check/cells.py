"""Lowers the phrases for cells that choose, count or refer back."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from sgc.compiler.check import pieces
from sgc.compiler.check.binders import Fix, PickCells
from sgc.compiler.check.scope import Mention
from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax.tree import Clause, Lasting, Phrase, Step, TerrainDef, Word, phrases
from sgc.compiler.vocabulary import ENTRIES, verb_entry
from sgc.compiler.vocabulary.entry import SlotType
from sgc.compiler.vocabulary.spelling import say
from sgc.compiler.vocabulary.terms import ONE, YOU, Exists, Term, Var, Where, fill, get, negate, op

if TYPE_CHECKING:
    from sgc.compiler.check.lowering import Lowering

_COUNTED = ("some_cells", "up_to_cells")
LOWERED = (*_COUNTED, "all_cells", "terrain_cells", "occupies", "held_for")
# Each of these is settled without a choice.
_KNOWN = (
    "named_cell",
    "that_cell",
    "former_cell",
    "cell_of",
    "beside",
    "terrain_beside",
    "all_cells",
)
# The name under which a victory's condition may say for how long it has to hold.
HOLDING = "holding"


def lower(lowering: Lowering, phrase: Phrase) -> Term:
    match phrase.name:
        case "terrain_cells":
            return _of_terrain(lowering, phrase)
        case "occupies":
            return _occupies(lowering, phrase)
        case "held_for" if getattr(lowering.scope.named.get(HOLDING), "words", None) is phrase:
            return lowering.term(phrase.node(1))
        case "held_for":
            hint = "写成“若连续两个战略回合……，你获胜”，前面不加时机，也不并列别的条件。"
            raise Fault(phrase.span, "misplaced", "“连续……个战略回合”只能是整个胜利条件。", hint)
        case "up_to_cells" | "some_cells" if phrase.name != "some_cells" or _count(phrase) != "1":
            raise Fault(phrase.span, "not-one", "这里一次只涉及一个格子。", "请写“一个”。")
    return lowering.term(phrase.node(-1))


def _count(counted: Phrase) -> str:
    return say(counted.node(0))


def of_this_terrain(terrain: TerrainDef) -> Term:
    return op.cells(YOU, terrain.name, side=get.side(YOU) if terrain.is_sided else None)


def _of_terrain(lowering: Lowering, phrase: Phrase) -> Term:
    """Each side's copy of a terrain's abilities is about that side's cells of it."""
    scope, side = lowering.scope, phrase.parts[0]
    terrain = scope.world.terrain(phrase.word(1))
    if terrain and not side and terrain is scope.rule:
        return of_this_terrain(terrain)
    return fill(ENTRIES[phrase.name].term or YOU, lowering.parts(phrase))


def _occupies(lowering: Lowering, phrase: Phrase) -> Term:
    place, piece, cell = phrase.phrase(1), Var("piece"), Var("cell")
    if place.name == "up_to_cells":
        raise Fault(place.span, "wrong-kind", "“占领”后面不能写“至多”。", "改用“占领的……数”。")
    holders = Where(piece, op.on_map(YOU), pieces.matches(lowering, phrase.node(0), piece))
    is_held = op.is_in(cell, op.cells_under(holders))
    if place.name == "some_cells":
        held = Where(cell, lowering.term(place.node(1)), is_held)
        return op.compare(op.size(held), "不小于", lowering.term(place.node(0)))
    if place.name == "all_cells":
        return negate(Exists(cell, lowering.term(place), negate(is_held)))
    return Exists(cell, lowering.term(place), is_held)


def acted_on(lowering: Lowering, phrase: Phrase, takes_all: bool) -> Term:
    """With no number, the doer picks one; unless the action `takes_all` that is on any of them."""
    asking, verb = lowering.testing(), lowering.verb
    assert verb is not None
    if phrase.name == "either_cells" and any(one.name in _COUNTED for one in phrases(phrase)[2:]):
        raise Fault(phrase.span, "not-one", "数量只能写一次。", "写成“一个陆地或海洋格子”。")
    if phrase.name == "either_cells" and (first := phrase.phrase(0)).name in _COUNTED:
        # 一个陆地或海洋 is one of either.
        either = replace(phrase, parts=(first.parts[1], phrase.parts[1]))
        phrase = replace(first, parts=(first.parts[0], either), span=phrase.span)
    var = Var("cells")
    if phrase.name in _KNOWN or (takes_all and phrase.name not in _COUNTED):
        lowering.binders.append(Fix(var, asking.term(phrase)))
    else:
        is_counted = phrase.name in _COUNTED
        most = asking.term(phrase.node(0)) if is_counted else ONE
        pool = asking.term(phrase.node(1) if is_counted else phrase)
        least = ONE if phrase.name == "up_to_cells" else most
        pick = PickCells(var, lowering.doer, pool, least, most, verb.on_cells, lowering.at_random)
        lowering.binders.append(pick)
    if phrase.name != "that_cell":
        lowering.scope.named["cell"] = Mention(say(phrase), var)
    return var


def acts_on_some(clause: Clause) -> bool:
    if isinstance(clause, Lasting):
        return any(map(acts_on_some, clause.body[:1]))
    slots = verb_entry(clause.verb).slots if isinstance(clause, Step) else ()
    return any(one.type is SlotType.CELLS for one in slots)


def turns_held(conditions: list[tuple[Phrase, bool]]) -> Phrase | None:
    """The 连续…个战略回合 of a victory's only condition."""
    match conditions:
        case [(Phrase("held_for", (Word(), _)) as held, True)]:
            return held
    return None
