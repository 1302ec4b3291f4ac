"""Splits a line into words.

Chinese has no spaces, so only the grammar can say where a word ends. The lexer tries the words
that the parser's table allows next, longest first, and backs up from any that lead nowhere.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from lark.lexer import PatternStr
from lark.parsers.lalr_analysis import Shift

from sgc import grammar
from sgc.grammar.spellings import PATTERNS, SYNONYMS

END = "$END"
# Far above real use, and it keeps every later walk of the tree within Python's stack.
MAX_WORDS = 120
Stack = tuple[int, ...]


class Lexeme(NamedTuple):
    terminal: str
    # A fixed word in its standard spelling; anything else as found.
    text: str
    start: int
    end: int


class Stuck(Exception):
    """No reading of the line gets past `position`, where one of `expected` had to come."""

    def __init__(self, position: int, expected: Sequence[str]) -> None:
        self.position = position
        self.expected = expected


class TooLong(Exception):
    pass


class Lexicon:
    def __init__(self) -> None:
        parser = grammar.parser()
        self.words: dict[str, str] = {}
        self.patterns: dict[str, re.Pattern[str]] = {}
        self.by_initial: dict[str, list[tuple[str, str]]] = {}
        for terminal in parser.terminals:
            value = terminal.pattern.value
            if isinstance(terminal.pattern, PatternStr):
                self.words[terminal.name] = value
                for spelling in (value, *SYNONYMS.get(value, ())):
                    self.by_initial.setdefault(spelling[0], []).append((spelling, terminal.name))
                if value in PATTERNS:
                    self.patterns[terminal.name] = re.compile(PATTERNS[value])
            else:
                self.patterns[terminal.name] = re.compile(terminal.pattern.to_regexp())
        self.tables: dict[str, Any] = {
            start: parser.parse_interactive(start=start).parser_state.parse_conf
            for start in grammar.START_RULES
        }


lexicon = cache(Lexicon)


def split(text: str, start: str, pieces: Sequence[str] = ()) -> list[Lexeme]:
    """`pieces` are the labels that a test has introduced so far."""
    return _Search(text, start, pieces).run()


class _Search:
    def __init__(self, text: str, start: str, pieces: Sequence[str]) -> None:
        self.text = text
        self.pieces = pieces
        self.lexicon = lexicon()
        self.table = self.lexicon.tables[start]
        self.dead_ends: set[tuple[int, Stack]] = set()

    def run(self) -> list[Lexeme]:
        found = self._from(0, (self.table.start_state,), 0)
        if found is not None:
            return found
        farthest = max(position for position, _ in self.dead_ends)
        stacks = [stack for position, stack in self.dead_ends if position == farthest]
        expected = {
            self.lexicon.words.get(terminal, terminal)
            for stack in stacks
            for terminal in self.table.states[stack[-1]]
            if terminal.upper() == terminal
            and terminal != "NOWHERE"
            and self._feed(stack, terminal)
        }
        raise Stuck(farthest, sorted(expected))

    def _from(self, position: int, stack: Stack, depth: int) -> list[Lexeme] | None:
        text = self.text
        while position < len(text) and text[position].isspace():
            position += 1
        if depth > MAX_WORDS:
            raise TooLong
        if (position, stack) in self.dead_ends:
            return None
        if text[position:] in ("", "。") and self._feed(stack, END):
            return []
        for lexeme in self._candidates(position, stack):
            if after := self._feed(stack, lexeme.terminal):
                rest = self._from(lexeme.end, after, depth + 1)
                if rest is not None:
                    return [lexeme, *rest]
        self.dead_ends.add((position, stack))
        return None

    def _candidates(self, position: int, stack: Stack) -> list[Lexeme]:
        allowed = self.table.states[stack[-1]]
        found = [one for one in self._matches(position, allowed) if one.terminal in allowed]
        return sorted(found, key=lambda one: -one.end)

    def _matches(self, position: int, allowed: dict[str, Any]) -> Iterator[Lexeme]:
        text, known = self.text, self.lexicon
        for label in self.pieces:
            if text.startswith(label, position):
                yield Lexeme("PIECE", label, position, position + len(label))
        for spelling, terminal in known.by_initial.get(text[position : position + 1], ()):
            if text.startswith(spelling, position):
                yield Lexeme(terminal, known.words[terminal], position, position + len(spelling))
        for terminal, pattern in known.patterns.items():
            if terminal in allowed and (match := pattern.match(text, position)):
                yield Lexeme(terminal, known.words.get(terminal, match[0]), position, match.end())

    def _feed(self, stack: Stack, terminal: str) -> Stack | None:
        """The parser's state stack after one more word, or None if that word cannot come."""
        states = self.table.states
        while terminal in states[stack[-1]]:
            action, argument = states[stack[-1]][terminal]
            if action is Shift:
                return (*stack, argument)
            stack = stack[: len(stack) - len(argument.expansion)]
            stack = (*stack, states[stack[-1]][argument.origin.name][1])
            if terminal == END and stack[-1] == self.table.end_state:
                return stack
        return None
