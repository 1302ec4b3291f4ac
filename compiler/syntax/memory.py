"""Keeps the parses of the bundled packs' lines between runs, since every command reads them."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.resources import files
from typing import Any

from sgc import grammar
from sgc.compiler.syntax import lexer
from sgc.compiler.syntax.forest import Branch, Child, Parse, Words
from sgc.compiler.syntax.lexicon import Lexeme
from sgc.grammar import stored

# With the grammar, these decide how a line is parsed.
_PARSER = ("automaton", "forest", "lexer", "lexicon", "memory", "spacing")


class Memory:
    def __init__(self) -> None:
        code = (files(__package__).joinpath(f"{one}.py").read_text("utf-8") for one in _PARSER)
        self._key = stored.key_of(grammar.version(), *code)
        found = stored.fetch(self._key)
        # Each line's parses stay JSON until they are asked for.
        self._lines: dict[str, str] = found if isinstance(found, dict) else {}
        self._is_keeping = False

    def parses(self, text: str, start: str, pieces: tuple[str, ...]) -> list[Parse]:
        key = "\n".join((start, *pieces, text))
        with suppress(LookupError, TypeError, ValueError):
            return [_parse(*one) for one in json.loads(self._lines[key])]
        found = lexer.parses(text, start, pieces)
        if self._is_keeping:
            self._lines[key] = json.dumps(found, ensure_ascii=False)
        return found

    @contextmanager
    def keeping(self) -> Iterator[None]:
        """What is parsed meanwhile is kept. A designer's own lines never are."""
        size, self._is_keeping = len(self._lines), True
        try:
            yield
        finally:
            self._is_keeping = False
        if len(self._lines) > size:
            stored.keep(self._key, self._lines)


memory = cache(Memory)


def _parse(tree: Any, cost: int, words: Any) -> Parse:
    return Parse(_branch(*tree), cost, _words(words))


def _branch(name: str, children: Any, negated: bool, start: int, end: int) -> Branch:
    return Branch(name, tuple(map(_child, children)), negated, start, end)


def _child(found: Any) -> Child:
    if found is None:
        return None
    return Lexeme(*found) if len(found) == len(Lexeme._fields) else _branch(*found)


def _words(found: Any) -> Words:
    return (Lexeme(*found[0]), _words(found[1])) if found else None
