"""Gives one form to the noun phrases and comparisons whose words can stand in other orders."""

from dataclasses import replace

from sgc.compiler.syntax import durations
from sgc.compiler.syntax.subjects import RATES
from sgc.compiler.syntax.tree import Node, Phrase, Word

# Rules with no words of their own, which stand for a comparison that is spelt around its value.
_COMPARISONS = {
    "more": "大于",
    "less": "小于",
    "equal": "为",
    "unequal": "不为",
    "not_more": "不大于",
    "not_less": "不小于",
}


def standard(phrase: Phrase) -> Node:
    """Its parts are in their standard form already."""
    match phrase.name:
        case name if name in _COMPARISONS:
            return Word("comparison", _COMPARISONS[name], phrase.span)
        case "own_side" | "enemy_side":
            return Word("side", "己方" if phrase.name == "own_side" else "敌方", phrase.span)
        case "phase_skill":
            return Word("phase", "出牌阶段", phrase.span)
        case "whole_game":
            return Word("period", "本场遭遇战", phrase.span)
        case "count_in_range":
            where, word, count, role = phrase.parts
            heads = Phrase(
                "piece_count", (Phrase("group", (where, role), phrase.span),), phrase.span
            )
            return Phrase("compare", (heads, word, count), phrase.span)
        case "just_once":
            return Word("NUMBER", "1", phrase.span)
        case "mark_aside":
            return replace(phrase, name="standing")
        case "caused_state":
            return replace(phrase, name="standing", parts=(None, *phrase.parts))
        case "timed":
            return durations.as_trait(phrase)
        case name if name in RATES:
            return _with_owner(phrase)
        case "ahead_in":
            return _ahead_in(phrase)
        case "fronted":
            return _fronted(phrase)
        case "group_that":
            return replace(_with_traits(phrase.phrase(0), phrase.node(1)), span=phrase.span)
        case "alike_in":
            left, right, attribute, word = phrase.parts
            number = Phrase("attribute_of", (left, attribute), phrase.span)
            return Phrase("compare", (number, word, right), phrase.span)
    return phrase


def _with_owner(rate: Phrase) -> Phrase:
    """In 其每有一枚标记，手牌上限+1, the limit is that of 其. With no owner named, it is yours."""
    unit, subject = rate.phrase(0), rate.node(1)
    if not (isinstance(subject, Phrase) and subject.name == "its_owner"):
        return rate
    owner = None if unit.name == "per_piece" else unit.parts[0]
    if unit.name in ("per_card", "per_facet"):
        source = unit.phrase(0)
        owner = source.parts[0] if source.name in ("owned", "in_zone", "on_table_of") else None
    return replace(rate, parts=(unit, owner or Phrase("you", (), subject.span), *rate.parts[2:]))


def _ahead_in(phrase: Phrase) -> Phrase:
    """Of pieces that are level, neither has more."""
    span, is_more = phrase.span, phrase.word(1).text[-1] in "大多高"
    among = Phrase("among_pieces", (Phrase("those_pieces", (), span),), span)
    rank = Word("only", "唯一", span), Word("extreme", "最大" if is_more else "最小", span)
    return Phrase("stacked", (among, Phrase("extreme_in", (phrase.parts[0], *rank), span)), span)


def _fronted(phrase: Phrase) -> Phrase:
    """已受伤的一名角色 is 一名已受伤的角色."""
    traits, counted = phrase.node(0), phrase.phrase(1)
    # The group comes last, but for a 代号.
    group = [one for one in counted.parts if isinstance(one, Phrase)][-1]
    parts = (_with_traits(group, traits) if one is group else one for one in counted.parts)
    return Phrase(counted.name, tuple(parts), phrase.span)


def _with_traits(group: Phrase, traits: Node) -> Phrase:
    own, role = group.parts
    both = Phrase("stacked", (traits, own), group.span) if own else traits
    return replace(group, parts=(both, role))
