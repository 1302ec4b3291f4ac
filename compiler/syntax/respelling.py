"""Rewrites a line in the usual spellings, and remembers where each character came from."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from sgc.grammar.spellings import RESPELLINGS

# Only between digits and letters does a space keep two words apart.
_SPACES = re.compile(r"(?<![0-9A-Za-z ]) +| +(?![0-9A-Za-z ])")
_NAME = '【[^【】]+】|〖[^〖〗]+〗|“[^“”"]+”|"[^“”"]+"'


class Respelt(NamedTuple):
    text: str
    # For each character, and for the end, the stretch of the line as typed that it stands for.
    origins: list[tuple[int, int]]

    def origin(self, start: int, end: int) -> tuple[int, int]:
        first = self.origins[start][0]
        return first, self.origins[end - 1][1] if end > start else first


@cache
def _pattern() -> re.Pattern[str]:
    """A name is matched too, so that nothing inside it is."""
    rules = (f"(?P<r{index}>{one.pattern})" for index, one in enumerate(RESPELLINGS))
    return re.compile("|".join([*rules, _NAME]))


def _standard(match: re.Match[str]) -> str:
    if match.lastgroup is None:
        return match[0]
    _, *kept = (group for group in match.groups() if group is not None)
    return RESPELLINGS[int(match.lastgroup[1:])].standard.format(*kept)


def squeeze(text: str) -> Respelt:
    typed = Respelt(text, [(index, min(index + 1, len(text))) for index in range(len(text) + 1)])
    return _replace(typed, _SPACES, lambda _: "")


def respell(text: str) -> Respelt:
    return _replace(squeeze(text), _pattern(), _standard)


def _replace(
    old: Respelt, pattern: re.Pattern[str], new: Callable[[re.Match[str]], str]
) -> Respelt:
    text, origins, done = "", list[tuple[int, int]](), 0
    for match in pattern.finditer(old.text):
        (start, end), written = match.span(), new(match)
        text += old.text[done:start] + written
        # With the length unchanged each character keeps its own place, which names rely on.
        same = len(written) == end - start
        origins += old.origins[done:start]
        origins += old.origins[start:end] if same else [old.origin(start, end)] * len(written)
        done = end
    return Respelt(text + old.text[done:], origins + old.origins[done:])
