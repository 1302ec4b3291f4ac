"""The grammar's words, and the parser's tables as a lexer needs them."""

import re
from functools import cache
from typing import Any

from lark.lexer import PatternStr
from lark.parsers.lalr_analysis import Shift

from sgc import grammar
from sgc.grammar.spellings import PATTERNS, SYNONYMS

END = "$END"
Stack = tuple[int, ...]


class Lexicon:
    def __init__(self) -> None:
        # By terminal: a fixed word's standard spelling, and what any other matches.
        self.words: dict[str, str] = {}
        self.patterns: dict[str, re.Pattern[str]] = {}
        for terminal in grammar.parser().terminals:
            value = terminal.pattern.value
            if isinstance(terminal.pattern, PatternStr):
                self.words[terminal.name] = value
                if value in PATTERNS:
                    self.patterns[terminal.name] = re.compile(PATTERNS[value])
            else:
                self.patterns[terminal.name] = re.compile(terminal.pattern.to_regexp())
        # Each spelling and its terminal, by the first character.
        self.by_initial: dict[str, list[tuple[str, str]]] = {}
        for name, word in self.words.items():
            for spelling in (word, *SYNONYMS.get(word, ())):
                self.by_initial.setdefault(spelling[0], []).append((spelling, name))


lexicon = cache(Lexicon)


class Table:
    """The LALR table of one start rule, run on a stack of states alone."""

    def __init__(self, start: str) -> None:
        conf = grammar.parser().parse_interactive(start=start).parser_state.parse_conf
        self.states: dict[int, dict[str, Any]] = conf.states
        self.start: Stack = (conf.start_state,)
        self._end: int = conf.end_state
        self._patterns: dict[int, list[tuple[str, re.Pattern[str]]]] = {}

    def patterns(self, state: int) -> list[tuple[str, re.Pattern[str]]]:
        if state not in self._patterns:
            allowed = self.states[state]
            self._patterns[state] = [one for one in lexicon().patterns.items() if one[0] in allowed]
        return self._patterns[state]

    def feed(self, stack: Stack, terminal: str) -> Stack | None:
        """The stack after one more word, or None if that word cannot come."""
        states = self.states
        while terminal in states[stack[-1]]:
            action, argument = states[stack[-1]][terminal]
            if action is Shift:
                return (*stack, argument)
            stack = stack[: len(stack) - len(argument.expansion)]
            stack = (*stack, states[stack[-1]][argument.origin.name][1])
            if terminal == END and stack[-1] == self._end:
                return stack
        return None

    def expected(self, stack: Stack) -> list[str]:
        """The terminals that can come next."""
        return sorted(
            terminal
            for terminal in self.states[stack[-1]]
            if terminal.upper() == terminal and terminal != "NOWHERE" and self.feed(stack, terminal)
        )


table = cache(Table)
