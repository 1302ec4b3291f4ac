"""Splits a line into words.

Chinese has no spaces, so only the grammar can say where a word ends. The lexer tries the words
that the parser's table allows next, longest first, and backs up from any that lead nowhere.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sgc.compiler.syntax.lexicon import END, Stack, lexicon, table
from sgc.compiler.syntax.respelling import Respelt, respell, squeeze

# Far above real use, and it keeps every later walk of the tree within Python's stack.
MAX_WORDS = 120
# A real line has a few dozen. One made to have many readings would otherwise take for ever.
MAX_DEAD_ENDS = 5000


class Lexeme(NamedTuple):
    terminal: str
    # A fixed word in its standard spelling; anything else as found.
    text: str
    start: int
    end: int


class Place(NamedTuple):
    """How far one reading of a line has come."""

    position: int
    stack: Stack


class Stuck(Exception):
    """No reading of the line gets past `position`."""

    def __init__(self, position: int) -> None:
        self.position = position


class TooLong(Exception):
    pass


def split(text: str, start: str, pieces: Sequence[str] = ()) -> list[Lexeme]:
    """`pieces` are the labels that a test has introduced so far."""
    # 手牌 数 is 手牌数. Only in a heading does a space count: 锦囊 牌王 is no 锦囊牌.
    first = squeeze(text) if " " in text and start != "top_line" else None
    search = Search(first.text if first else text, start, pieces)
    if (found := search.run()) is not None:
        return _as_typed(found, first) if first else found
    respelt = respell(text)
    again = Search(respelt.text, start, [respell(label).text for label in pieces])
    if (found := again.run()) is None:
        reached = first.origins[search.farthest][0] if first else search.farthest
        raise Stuck(max(reached, respelt.origins[again.farthest][0]))
    return _as_typed(found, respelt)


def _as_typed(lexemes: list[Lexeme], read: Respelt) -> list[Lexeme]:
    return [Lexeme(one.terminal, one.text, *read.origin(one.start, one.end)) for one in lexemes]


class Search:
    def __init__(self, text: str, start: str, pieces: Sequence[str] = ()) -> None:
        self.text = text
        self.start = start
        self.pieces = pieces
        self.lexicon = lexicon()
        self.table = table(start)
        # In the order found, so that advice drawn from them is the same on every run.
        self.dead_ends: dict[Place, None] = {}
        self._may_end = True

    def run(self) -> list[Lexeme] | None:
        return self._from(0, self.table.start, 0)

    def reach(self, position: int, stacks: Sequence[Stack]) -> int:
        """How far any reading gets from part of the way through. Past the end, if it is whole."""
        if any(self._from(position, stack, 0) is not None for stack in stacks):
            return len(self.text) + 1
        return self.farthest

    def explore(self) -> list[Place]:
        """Every place that any reading reaches, as if the line had more to come."""
        self._may_end = False
        self.run()
        return list(self.dead_ends)

    @property
    def farthest(self) -> int:
        return max(place.position for place in self.dead_ends)

    def _from(self, position: int, stack: Stack, depth: int) -> list[Lexeme] | None:
        text, feed = self.text, self.table.feed
        while position < len(text) and text[position].isspace():
            position += 1
        if depth > MAX_WORDS or len(self.dead_ends) > MAX_DEAD_ENDS:
            raise TooLong
        if (position, stack) in self.dead_ends:
            return None
        if text[position : position + 2] in ("", "。") and self._may_end and feed(stack, END):
            return []
        for lexeme in self._candidates(position, stack[-1]):
            if after := feed(stack, lexeme.terminal):
                rest = self._from(lexeme.end, after, depth + 1)
                if rest is not None:
                    return [lexeme, *rest]
        self.dead_ends[Place(position, stack)] = None
        return None

    def _candidates(self, position: int, state: int) -> list[Lexeme]:
        text, words, allowed = self.text, self.lexicon.words, self.table.states[state]
        found = [
            Lexeme("PIECE", label, position, position + len(label))
            for label in (self.pieces if "PIECE" in allowed else ())
            if text.startswith(label, position)
        ]
        for spelling, terminal in self.lexicon.by_initial.get(text[position : position + 1], ()):
            if terminal in allowed and text.startswith(spelling, position):
                found.append(Lexeme(terminal, words[terminal], position, position + len(spelling)))
        for terminal, pattern in self.table.patterns(state):
            if match := pattern.match(text, position):
                found.append(Lexeme(terminal, words.get(terminal, match[0]), position, match.end()))
        return sorted(found, key=lambda one: -one.end) if len(found) > 1 else found
