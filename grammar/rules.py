"""Has Lark expand the grammar's text to plain rules, and reads the marks that sg.lark explains."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from lark.grammar import Rule as LarkRule

# What a rule does with a symbol, besides dropping it or giving it a place from 1 on.
KEEP, SPLICE, NEGATE = 0, -1, -2
# In place of a symbol's index, for a part that is left out.
OMITTED = -1
_MARK = re.compile(r"_(?:no|p(\d))\{")
_UNLIKELY = "_unlikely"
_LISTS = ("spellings", "stems")


class Rule(NamedTuple):
    origin: str
    symbols: Sequence[str]
    # Of the node that it makes. Empty if its parts go straight to the rule above.
    name: str
    # For each part, the index of its symbol and what is done with it.
    parts: Sequence[Sequence[int]]
    # A node with one part is just that part.
    collapses: bool
    # It is one of a closed list of words.
    is_word: bool
    # How many times it is marked `_unlikely`.
    cost: int


class Grammar(NamedTuple):
    rules: Sequence[Rule]
    # By terminal: a fixed word's standard spelling, and the expression that matches any other
    # terminal, or the spellings of a fixed word that no list could hold.
    words: dict[str, str]
    patterns: dict[str, str]
    # For each word, the others that mean exactly the same.
    synonyms: dict[str, list[str]]
    # The same, for parts of words.
    stems: dict[str, list[str]]
    # For each alias, how many parts its fullest wording has.
    arities: dict[str, int]


def expand(source: str, starts: Sequence[str]) -> Grammar:
    from lark.lexer import PatternStr
    from lark.load_grammar import load_grammar

    # Lark keeps no place for a hidden rule that is left out, and a marked part needs none.
    source = re.sub(r"\b(?=(?:no|p\d)\{)", "_", source)
    loaded, _ = load_grammar(source, "<grammar>", [], False)  # type: ignore[no-untyped-call]
    terminals, found, _ = loaded.compile([*starts, *_LISTS], set())
    words = {
        one.name: one.pattern.value for one in terminals if isinstance(one.pattern, PatternStr)
    }
    patterns = {one.name: one.pattern.to_regexp() for one in terminals if one.name not in words}
    marks = {
        one.origin.name: one.expansion[0].name for one in found if _MARK.match(one.origin.name)
    }
    real = [one for one in found if one.origin.name not in (*marks, *_LISTS, _UNLIKELY)]
    rules = [_rule(one, marks) for one in real]
    lists: dict[str, dict[str, list[str]]] = {name: {} for name in _LISTS}
    for one in found:
        if one.origin.name in lists:
            first, *others = (symbol.name for symbol in one.expansion)
            known = lists[one.origin.name].setdefault(words[first], [])
            known += [words[n] for n in others if n in words and words[n] not in known]
            for name in set(others) - words.keys():
                patterns[first] = patterns[name]
    used = {symbol for rule in rules for symbol in rule.symbols}
    words = {name: word for name, word in words.items() if name in used}
    patterns = {name: pattern for name, pattern in patterns.items() if name in used}
    aliases = {str(one.alias) for one in real if one.alias}
    arities = _arities(rules, aliases)
    return Grammar(rules, words, patterns, lists["spellings"], lists["stems"], arities)


def _rule(rule: LarkRule, marks: dict[str, str]) -> Rule:
    origin, options = str(rule.origin.name), rule.options
    symbols: list[str] = []
    parts: list[tuple[int, int]] = []
    written = iter(rule.expansion)
    for is_omitted in options.empty_indices or [False] * len(rule.expansion):
        if is_omitted:
            parts.append((OMITTED, KEEP))
        elif (name := str((symbol := next(written)).name)) != _UNLIKELY:
            if mark := _MARK.match(name):
                parts.append((len(symbols), int(mark[1]) if mark[1] else NEGATE))
            elif not symbol.is_term:
                parts.append((len(symbols), SPLICE if name.startswith("_") else KEEP))
            elif options.keep_all_tokens or not getattr(symbol, "filter_out", False):
                parts.append((len(symbols), KEEP))
            symbols.append(str(marks.get(name, name)))
    name = str(rule.alias or options.template_source or origin)
    collapses = options.expand1 and not rule.alias
    is_word = options.keep_all_tokens and not rule.alias
    cost = len(rule.expansion) - len(symbols)
    return Rule(origin, symbols, "" if origin[0] == "_" else name, parts, collapses, is_word, cost)


def _arities(rules: Sequence[Rule], aliases: set[str]) -> dict[str, int]:
    """An alias that can have any number of parts has none."""
    hidden: dict[str, list[Rule]] = {}
    for rule in rules:
        hidden.setdefault(rule.origin, []).append(rule)

    def counts(rule: Rule, inside: tuple[str, ...]) -> Iterator[float]:
        for index, use in rule.parts:
            if use != SPLICE:
                yield use != NEGATE
            elif (name := rule.symbols[index]) in inside:
                yield float("inf")
            else:
                yield max(sum(counts(one, (*inside, name))) for one in hidden[name])

    found: dict[str, float] = {}
    for rule in rules:
        if rule.name in aliases:
            places = (use for _, use in rule.parts)
            found[rule.name] = max(found.get(rule.name, 0), sum(counts(rule, ())), *places)
    return {name: int(count) for name, count in found.items() if count != float("inf")}
