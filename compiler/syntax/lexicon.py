"""The grammar's words, in all their spellings."""

import re
from functools import cache
from typing import NamedTuple

from sgc import grammar
from sgc.compiler.syntax.automaton import automaton


class Lexeme(NamedTuple):
    terminal: str
    # A fixed word in its standard spelling; anything else as found.
    text: str
    start: int
    end: int


class Lexicon:
    def __init__(self) -> None:
        loaded, self._bits = grammar.load(), automaton().bits
        self.words, self.synonyms, self.stems = loaded.words, loaded.synonyms, loaded.stems
        self.patterns = {name: re.compile(pattern) for name, pattern in loaded.patterns.items()}
        self._any_pattern = sum(self._bits[name] for name in self.patterns)
        self._by_wanted: dict[int, list[tuple[str, re.Pattern[str]]]] = {}
        # Each spelling and its terminal, by the first character.
        self.by_initial: dict[str, list[tuple[str, str]]] = {}
        for name, word in self.words.items():
            for spelling in self.spellings(word):
                self.by_initial.setdefault(spelling[0], []).append((spelling, name))
        self._by_opening: dict[str, list[tuple[str, str]]] = {}

    def spellings(self, word: str) -> list[str]:
        """The standard one first."""
        found = [word, *self.synonyms.get(word, ())]
        for stem, others in self.stems.items():
            found += [one.replace(stem, other) for one in found if stem in one for other in others]
        return list(dict.fromkeys(found))

    def standard(self, text: str) -> str:
        """With each stem in its standard spelling, to compare words that cannot be parsed."""
        stems = {other: stem for stem, others in self.stems.items() for other in (stem, *others)}
        longest_first = "|".join(map(re.escape, sorted(stems, key=len, reverse=True)))
        return re.sub(longest_first, lambda found: stems[found[0]], text)

    def _opening_with(self, pair: str) -> list[tuple[str, str]]:
        """Some characters begin a hundred words, and the second rules out most."""
        if pair not in self._by_opening:
            found = self.by_initial.get(pair[:1], ())
            self._by_opening[pair] = [one for one in found if pair.startswith(one[0][:2])]
        return self._by_opening[pair]

    def _patterns_among(self, wanted: int) -> list[tuple[str, re.Pattern[str]]]:
        if (found := self._by_wanted.get(key := wanted & self._any_pattern)) is None:
            found = [one for one in self.patterns.items() if key & self._bits[one[0]]]
            self._by_wanted[key] = found
        return found

    def at(self, text: str, position: int, wanted: int) -> list[Lexeme]:
        """The words that begin there, of the terminals that are wanted."""
        words, bits = self.words, self._bits
        found = [
            Lexeme(terminal, words[terminal], position, position + len(spelling))
            for spelling, terminal in self._opening_with(text[position : position + 2])
            if text.startswith(spelling, position) and wanted & bits[terminal]
        ]
        for terminal, pattern in self._patterns_among(wanted):
            if match := pattern.match(text, position):
                found.append(Lexeme(terminal, words.get(terminal, match[0]), position, match.end()))
        return found


lexicon = cache(Lexicon)
