"""Conditions that are cases of one question: 若为红色，…；为黑色，…."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from operator import eq, ge, gt, le, lt, ne

from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax.references import Thing, needed
from sgc.compiler.syntax.tree import Node, Part, Phrase, Word, nodes, phrases, skeleton

_OPPOSITE_PHRASES = ({"won", "did_not_win"}, {"wounded", "unwounded"})
# A thing has only one word of each of these kinds.
_SINGLE = ("colour", "suit", "parity", "switch")
_CLASSES = {"基本牌", "锦囊牌", "装备牌"}
_ASKS_OF_ONE = ("card_is", "all_are", "has_parity", "switch_is")
_COMPARISONS = {"为": eq, "不为": ne, "大于": gt, "小于": lt, "不大于": le, "不小于": ge}


# What stands in a case for the thing that it is about, by the rule of the head that names that.
_DITTOS = {
    "card_topic": "ditto_cards",
    "number_topic": "ditto_number",
    "piece_topic": "ditto_piece",
}
_OF_CARDS = ("card_is", "all_are", "among_is", "all_alike", "all_unlike", "dealt_damage")
_OF_NUMBERS = ("compare", "has_parity", "is_multiple")


@dataclass(frozen=True)
class Question:
    """What a 若 asks about, which a later case need not say again."""

    topic: Part
    ditto: str
    # It was written 若…：, as the head of several cases.
    is_head: bool = False
    # Of 若X大于：, 若你的装备区内： or 若你本回合：, the comparison, zone or period.
    detail: Part = None
    # Of 若A且B：, the A.
    given: Part = None

    @classmethod
    def of_head(cls, head: Phrase) -> Question:
        given, topic = head.parts[0], head.phrase(1)
        detail = topic.parts[1] if len(topic.parts) > 1 else None
        return cls(topic.parts[0], _DITTOS[topic.name], True, detail, given)

    @classmethod
    def of_condition(cls, condition: Phrase) -> Question:
        *_, fact = conjuncts(condition)
        ditto = "ditto_cards" if fact.name in _OF_CARDS else ""
        return cls(fact.parts[0] if ditto else None, ditto)

    def fits(self, case: Phrase) -> bool:
        return {one.name for one in phrases(case)} & {*_DITTOS.values()} == {self.ditto}

    def answered(self, case: Phrase) -> Phrase:
        """The whole condition."""
        if not self.fits(case):
            raise _unfitting(case)
        whole = self._filled(case)
        is_said = case.name == "has_parity" and skeleton(self.detail) == ("comparison", "为")
        if self.detail and not is_said and not any(one is self.detail for one in nodes(whole)):
            raise _unfitting(case)
        return Phrase("all_of", (self.given, whole), case.span) if self.given else whole

    def _filled(self, said: Phrase) -> Phrase:
        if said.name == "case_value":
            word = self.detail or Word("comparison", "为", said.span)
            return Phrase("compare", (self.topic, word, said.parts[1]), said.span)
        kind = self.detail.kind if isinstance(self.detail, Word) else ""
        if said.name == "has_cards" and kind == "zone" and said.parts[0] is None:
            return replace(said, parts=(self.detail, *said.parts[1:]))
        if said.name == "case_deed":
            if kind != "period":
                raise _unfitting(said)
            return replace(said, name="has_done", parts=(self.topic, self.detail, *said.parts[1:]))
        parts = [
            (self.topic if one.name == self.ditto else self._filled(one))
            if isinstance(one, Phrase)
            else one
            for one in said.parts
        ]
        return replace(said, parts=tuple(parts))


def _unfitting(case: Phrase) -> Fault:
    message = f"“{case.span.text}”接不上前面的话。"
    return Fault(case.span, "wrong-kind", message, "每个分支都写出完整的条件。")


def is_elliptical(condition: Phrase) -> bool:
    return any(one.name in _DITTOS.values() for one in phrases(condition))


def conjuncts(condition: Phrase) -> Iterator[Phrase]:
    if condition.name == "all_of":
        for index in (0, 1):
            yield from conjuncts(condition.phrase(index))
    else:
        yield condition


def exclusive(one: Phrase, other: Phrase) -> list[Phrase]:
    """The parts of `other` that cannot hold when `one` does."""
    return [b for a, b in product(conjuncts(one), conjuncts(other)) if _excludes(a, b)]


def parallel(one: Phrase, other: Phrase) -> bool:
    """Whether they ask the same settled thing, with different answers in mind."""
    pairs = product(conjuncts(one), conjuncts(other))
    return any(_asks_alike(a, b) and is_settled(b) for a, b in pairs)


def alternative(one: Phrase, other: Phrase) -> bool:
    """Whether only one holds at a time, but acting on `one` might make `other` hold."""
    excluded = exclusive(one, other)
    return bool(excluded) and not any(map(is_settled, excluded))


def is_settled(fact: Phrase) -> bool:
    """Whether no action can change it: what a card is, who won, what X came to."""
    if fact.name in _OF_NUMBERS:
        return isinstance(fact.parts[0], Word)
    return bool(needed(fact) - {Thing.PIECE}) or fact.name in ("won", "did_not_win")


def _asks_alike(one: Phrase, other: Phrase) -> bool:
    is_alike = one.name == other.name and one.name in (*_ASKS_OF_ONE, "compare")
    return is_alike and skeleton(one.parts[0]) == skeleton(other.parts[0])


def _excludes(one: Phrase, other: Phrase) -> bool:
    if one.name == other.name == "compare":
        return _asks_alike(one, other) and _never_both(one, other)
    first, second = [*nodes(one)], [*nodes(other)]
    if len(first) != len(second) or one.name == "any_of":
        return False
    differences = [(a, b) for a, b in zip(first, second, strict=True) if _label(a) != _label(b)]
    match differences:
        case [(Word() as a, Word() as b)] if one.name in _ASKS_OF_ONE and not one.negated:
            is_asked = a not in [*nodes(one.parts[0])] or one.name == "switch_is"
            return is_asked and (a.kind == b.kind in _SINGLE or {a.text, b.text} <= _CLASSES)
        case [(Phrase() as a, Phrase() as b)] if a is one or a is one.parts[-1]:
            is_negation = a.name == b.name and (a is one or one.name in ("piece_is", "card_is"))
            return is_negation or {a.name, b.name} in _OPPOSITE_PHRASES
    return False


def _never_both(one: Phrase, other: Phrase) -> bool:
    tests = [_COMPARISONS.get(fact.word(1).text) for fact in (one, other)]
    sizes = [_constant(fact.node(2)) for fact in (one, other)]
    if skeleton(one.parts[2]) == skeleton(other.parts[2]):
        sizes = [0, 0]
    match tests, sizes:
        case [first, second], [int(a), int(b)] if first and second:
            near = (size + step for size in (a, b) for step in (-1, 0, 1))
            return not any(first(n, a) and second(n, b) for n in near)
    return False


def _constant(number: Node) -> int | None:
    return int(number.text) if isinstance(number, Word) and number.kind == "NUMBER" else None


def _label(node: Node) -> tuple[str, bool]:
    return (node.text, False) if isinstance(node, Word) else (node.name, node.negated)
