"""Gives the other word orders of phrases for cells the tree of the standard one."""

from dataclasses import replace

from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax.tree import Node, Part, Phrase, Word, words

_SIGNS = {"plus_sign": "+", "minus_sign": "-"}


def standard(phrase: Phrase) -> Node:
    """Its parts are in their standard form already."""
    span = phrase.span
    match phrase.name:
        case name if name in _SIGNS:
            return Word("sign", _SIGNS[name], span)
        case "side_pieces" if phrase.word(0).text == "敌方":
            return Phrase("enemies", (), span)
        case "cells_fronted":
            trait, counted = phrase.node(0), phrase.phrase(1)
            cells = Phrase("such_cells", (trait, counted.parts[-1]), span)
            return Phrase(counted.name, (*counted.parts[:-1], cells), span)
        case "side_fronted":
            side, count, terrain = phrase.parts
            cells = Phrase("terrain_cells", (side, terrain), span)
            return Phrase("some_cells", (count, cells), span)
        case "another_cell":
            cells = Phrase("such_cells", (Phrase("other_cell", (), span), phrase.parts[0]), span)
            return Phrase("some_cells", (Word("NUMBER", "1", span), cells), span)
        case "so_many_tokens":
            place, count, tokens = phrase.parts
            lying = Phrase("token_count", (place, tokens), span)
            return Phrase("compare", (lying, Word("comparison", "不小于", span), count), span)
        case "whoever_enters":
            return _whoever_enters(phrase)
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


def _whoever_enters(phrase: Phrase) -> Phrase:
    place, *fight, role = phrase.parts
    span = phrase.span
    located = Phrase("located", (place,), span) if fight else None
    group = Phrase("group", (located, role), span)
    who = Phrase("some_pieces", (Word("NUMBER", "1", span), group, None), span)
    deed = fight[0] if fight else Phrase("entered_cell", (place,), span)
    return Phrase("timing", (who, None, None, deed, Word("moment", "后", span)), span)


def _outnumbers(phrase: Phrase) -> Phrase:
    """己方占领的城池数多于对方 counts the same for the other side."""
    number = phrase.node(0)
    own = [word for word in words(number) if (word.kind, word.text) == ("side", "己方")]
    if len(own) != 1:
        hint = "两边都写全，如“己方占领的城池数大于敌方占领的城池数”。"
        raise Fault(phrase.span, "wrong-kind", "看不出要和对方比的是什么。", hint)

    def theirs(part: Part) -> Part:
        if isinstance(part, Phrase):
            return standard(replace(part, parts=tuple(map(theirs, part.parts))))
        return replace(own[0], text="敌方") if part is own[0] else part

    return Phrase("compare", (number, phrase.parts[1], theirs(number)), phrase.span)
