"""Finds every way to split a line into words that the grammar allows.

Chinese has no spaces, so only the grammar can say where a word ends. The search goes from left to
right, and at each position keeps every stack that some reading has reached there.
"""

from collections.abc import Sequence
from operator import attrgetter

from sgc.compiler.syntax import forest
from sgc.compiler.syntax.automaton import END, Stack, automaton
from sgc.compiler.syntax.forest import Arrivals, Parse, TooLong
from sgc.compiler.syntax.lexicon import Lexeme, lexicon
from sgc.compiler.syntax.spacing import squeeze

__all__ = ["Lexeme", "Search", "Stuck", "TooLong", "parses"]

# Each 且 in a row might open a clause inside the noun before it, so readings can multiply without
# end. Past this many for one word, those that nest deepest are given up: nobody speaks so.
MAX_STACKS = 512
# A full stop means nothing at the end of a line, even with a slip of the finger after it.
_ENDINGS = ("", "。", ".", "。。", "。,")


class Stuck(Exception):
    """No reading of the line gets past `position`."""

    def __init__(self, position: int) -> None:
        self.position = position


def parses(text: str, start: str, pieces: Sequence[str] = ()) -> list[Parse]:
    """The likeliest first. `pieces` are the labels that a test has introduced so far."""
    # 手牌 数 is 手牌数. Only in a heading does a space count: 锦囊 牌王 is no 锦囊牌.
    read = squeeze(text) if " " in text and start != "top_line" else None
    search = Search(read.text if read else text, start, pieces)
    if not search.run():
        raise Stuck(read.origins[search.farthest] if read else search.farthest)

    def as_typed(one: Lexeme) -> Lexeme:
        return Lexeme(one.terminal, one.text, *read.origin(one.start, one.end)) if read else one

    return forest.parses(search.ends, as_typed)


class Search:
    def __init__(
        self, text: str, start: str, pieces: Sequence[str] = (), width: int = MAX_STACKS
    ) -> None:
        self.text = text
        self.start = start
        self.pieces = pieces
        self.width = width
        # By position, in the order found, so that advice drawn from them is the same on every run.
        self.places: dict[int, list[Stack]] = {}
        self.farthest = 0
        # How many stacks it has gone through, which is what its time goes on.
        self.effort = 0
        self.ends: Arrivals = []

    def run(self) -> bool:
        """Whether the line can be read."""
        return self.reaches(len(self.text) + 1, 0, [automaton().start(self.start)])

    def reaches(self, goal: int, position: int, stacks: Sequence[Stack]) -> bool:
        """Whether any reading gets so far from part of the way through. Past the end is whole."""
        ahead: dict[int, dict[Stack, Arrivals]] = {position: {stack: [] for stack in stacks}}
        while ahead and max(ahead) < goal:
            self._advance(min(ahead), ahead)
        return bool(ahead or self.ends)

    def _advance(self, key: int, ahead: dict[int, dict[Stack, Arrivals]]) -> None:
        text, here, position = self.text, ahead.pop(key), key
        while position < len(text) and text[position].isspace():
            position += 1
        self.places.setdefault(position, []).extend(here)
        self.farthest, self.effort = max(self.farthest, position), self.effort + len(here)
        wanted, bits = 0, automaton().bits
        for stack in here:
            wanted |= stack.next or stack.reduce()
        for word in self._words(position, wanted):
            terminal, bit = word.terminal, bits[word.terminal]
            takers = [one for one in here if one.next & bit]
            if len(takers) > self.width:
                takers = sorted(takers, key=attrgetter("depth"))[: self.width]
            for stack in takers:
                arrivals = here[stack]
                for after, rules in stack.moves(terminal):
                    if terminal == END:
                        self.ends.append((arrivals, rules, word))
                    else:
                        there = ahead.setdefault(word.end, {}).setdefault(after, [])
                        there.append((arrivals, rules, word))

    def _words(self, position: int, wanted: int) -> list[Lexeme]:
        text, words = self.text, lexicon().at(self.text, position, wanted)
        for label in self.pieces if wanted & automaton().bits["PIECE"] else ():
            if text.startswith(label, position):
                # A label such as A or 对方 means the test's piece, whatever it does elsewhere.
                words = [one for one in words if one.end != position + len(label)]
                words.append(Lexeme("PIECE", label, position, position + len(label)))
        if text[position : position + 3] in _ENDINGS:
            words.append(Lexeme(END, "", position, position))
        return words
