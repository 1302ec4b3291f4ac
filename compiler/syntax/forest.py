"""Builds the different trees that the ways through a line come to."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from sgc import grammar
from sgc.compiler.syntax.lexicon import Lexeme
from sgc.grammar.rules import KEEP, NEGATE, OMITTED, SPLICE, Rule

# Far above real use, and it keeps every later walk of the tree within Python's stack.
MAX_WORDS = 200
# Only so many of a line's readings are kept, the likeliest first.
MAX_READINGS = 24
# What an unlikely rule costs. It outweighs all of a line's words, which cost 1 each.
_UNLIKELY = 1000

# The ways to one place: each from another place, finishing some rules and then reading a word.
Arrivals: TypeAlias = "list[tuple[Arrivals, tuple[Rule, ...], Lexeme]]"


class TooLong(Exception):
    pass


class Branch(NamedTuple):
    name: str
    children: tuple[Child, ...]
    negated: bool
    start: int
    end: int


Child: TypeAlias = Branch | Lexeme | None
# The parts of a rule that makes no node, each with what is done with it.
_Parts: TypeAlias = list[tuple[Child, int]]
# A stack of what has been read: the top, where that starts and ends, and the rest.
_Values: TypeAlias = "tuple[Child | _Parts, int, int, _Values] | None"
Words: TypeAlias = "tuple[Lexeme, Words] | None"


class Parse(NamedTuple):
    tree: Branch
    # A reading that costs more is taken only if those that cost less make no sense.
    cost: int
    words: Words

    @property
    def lexemes(self) -> Iterator[Lexeme]:
        found, rest = [], self.words
        while rest:
            word, rest = rest
            found.append(word)
        # The last is the end of the line.
        return reversed(found[1:])


def parses(ends: Arrivals, placed: Callable[[Lexeme], Lexeme]) -> list[Parse]:
    """`placed` says where a word stands in the line as typed."""
    known: dict[int, list[tuple[int, _Values, Words]]] = {}

    def ways(arrivals: Arrivals, depth: int) -> list[tuple[int, _Values, Words]]:
        if not arrivals:
            return [(0, None, None)]
        if depth > MAX_WORDS:
            raise TooLong
        if id(arrivals) not in known:
            found: list[tuple[int, _Values, Words]] = []
            for before, rules, word in arrivals:
                word = placed(word)
                for cost, values, words in ways(before, depth + 1):
                    for rule in rules:
                        cost, values = (
                            cost + rule.cost * _UNLIKELY,
                            _finish(rule, values, word.start),
                        )
                    found.append((cost + 1, (word, word.start, word.end, values), (word, words)))
            known[id(arrivals)] = _distinct(found) if len(arrivals) > 1 else found
        return known[id(arrivals)]

    found = []
    for cost, values, words in ways(ends, 0):
        tree = values and values[3] and values[3][0]
        assert isinstance(tree, Branch)
        found.append(Parse(tree, cost - cost % _UNLIKELY, words))
    return _whole_words_first(found) if len(found) > 1 else found


def _whole_words_first(found: list[Parse]) -> list[Parse]:
    """手牌数 is one word, and not 手牌 and 数: a reading gives way to each that it only splits."""
    cuts = [(one.cost, {word.end for word in one.lexemes}) for one in found]
    ranked = [
        one._replace(cost=cost + sum(cost == equal and own > other for equal, other in cuts))
        for one, (cost, own) in zip(found, cuts, strict=True)
    ]
    return sorted(ranked, key=lambda one: one.cost)


def _distinct(ways: list[tuple[int, _Values, Words]]) -> list[tuple[int, _Values, Words]]:
    kept: dict[object, tuple[int, _Values, Words]] = {}
    for way in sorted(ways, key=lambda one: one[0]):
        shapes, values = [], way[1]
        while values := values and values[3]:
            shapes.append(_shape(values[0]))
        kept.setdefault((_shape(way[1] and way[1][0]), *shapes), way)
    return list(kept.values())[:MAX_READINGS]


def _shape(value: Child | _Parts) -> object:
    """What is left of a value without its place in the line."""
    if isinstance(value, Branch):
        return value.name, value.negated, *map(_shape, value.children)
    if isinstance(value, list):
        return tuple([(_shape(child), use) for child, use in value])
    return value and value[:2]


def _finish(rule: Rule, values: _Values, position: int) -> _Values:
    """Replaces the values of the rule's symbols by its own."""
    if rule.collapses and len(rule.symbols) == len(rule.parts) == 1 and rule.parts[0][1] == KEEP:
        return values
    taken: list[Child | _Parts] = []
    start = end = -1
    for _ in rule.symbols:
        assert values
        value, begins, ends, values = values
        taken.append(value)
        # An empty rule lies where the next word does, which may be past a space.
        if ends > begins or end < 0:
            start, end = begins, ends if end <= start else end
    if not rule.symbols:
        start = end = position
    parts: _Parts = []
    for index, use in rule.parts:
        value = None if index == OMITTED else taken[-1 - index]
        if isinstance(value, list):
            parts += value if use == SPLICE else [(None, use)]
        else:
            parts.append((value, use))
    return _value(rule, parts, start, end), start, end, values


def _value(rule: Rule, parts: _Parts, start: int, end: int) -> Child | _Parts:
    if not rule.name:
        return parts
    children = [child for child, use in parts if use == KEEP]
    if rule.is_word:
        text = "".join(child.text for child in children if isinstance(child, Lexeme))
        return Lexeme(rule.name, text, start, end)
    if rule.collapses and len(children) == len(parts) == 1:
        return children[0]
    negations = 0
    if len(children) < len(parts):
        negations = sum(use == NEGATE for _, use in parts)
        places = {use: child for child, use in parts if use > KEEP}
        if places:
            children = _in_places(children, places)
    if (arity := grammar.load().arities.get(rule.name)) is not None:
        children += [None] * (arity - len(children))
        while len(children) > arity and children[-1] is None:
            children.pop()
    return Branch(rule.name, tuple(children), negations % 2 == 1, start, end)


def _in_places(rest: list[Child], places: dict[int, Child]) -> list[Child]:
    """The parts with no place of their own fill the gaps, from the left."""
    others = iter(rest)
    size = max(*places, len(rest) + len(places))
    return [places[n] if n in places else next(others, None) for n in range(1, size + 1)]
