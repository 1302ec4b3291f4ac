"""Gives the other word orders of phrases for cells the tree of the standard one."""

from dataclasses import replace

from sgc.compiler.syntax.tree import Node, Phrase, Word

_SIGNS = {"plus_sign": "+", "minus_sign": "-"}


def standard(phrase: Phrase) -> Node:
    """Its parts are in their standard form already."""
    span = phrase.span
    match phrase.name:
        case name if name in _SIGNS:
            return Word("sign", _SIGNS[name], span)
        case "cells_fronted":
            trait, counted = phrase.node(0), phrase.phrase(1)
            cells = Phrase("such_cells", (trait, counted.parts[-1]), span)
            return Phrase(counted.name, (*counted.parts[:-1], cells), span)
        case "side_fronted":
            side, count, terrain = phrase.parts
            cells = Phrase("terrain_cells", (side, terrain), span)
            return Phrase("some_cells", (count, cells), span)
        case "held_by":
            return _held_by(phrase)
        case "outnumbers":
            return _outnumbers(phrase)
    return phrase


def _held_by(phrase: Phrase) -> Phrase:
    """己方连续两个战略回合占领… is 连续两个战略回合己方占领…."""
    who, count, said = phrase.node(0), phrase.node(1), phrase.phrase(2)
    is_place = said.name.endswith(("cell", "cells", "cell_of", "terrain", "beside"))
    fact = Phrase("occupies" if is_place else "piece_is", (who, said), phrase.span, phrase.negated)
    return Phrase("held_for", (count, fact), phrase.span)


def _outnumbers(phrase: Phrase) -> Phrase:
    """The other side is compared by the same cells."""
    side, span = phrase.word(0), phrase.span

    def held(by: Word) -> Phrase:
        group = Phrase("group", (None, Phrase("side_pieces", (by,), span)), span)
        cells = Phrase("such_cells", (Phrase("cell_held", (group,), span), phrase.parts[1]), span)
        return Phrase("cell_count", (cells,), span)

    other = replace(side, text="敌方" if side.text == "己方" else "己方")
    return Phrase("compare", (held(side), phrase.parts[2], held(other)), span)
