"""Gives one form to the noun phrases and comparisons whose words can stand in other orders."""

from dataclasses import replace

from sgc.compiler.syntax import durations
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
        case "fronted":
            return _fronted(phrase)
        case "group_that":
            return replace(_with_traits(phrase.phrase(0), phrase.node(1)), span=phrase.span)
        case "alike_in":
            left, right, attribute, word = phrase.parts
            number = Phrase("attribute_of", (left, attribute), phrase.span)
            return Phrase("compare", (number, word, right), phrase.span)
    return phrase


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
