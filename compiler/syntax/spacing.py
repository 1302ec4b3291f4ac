"""Takes the spaces out of a line, and remembers where each character came from."""

import re
from typing import NamedTuple

# Only between digits and letters does a space keep two words apart.
_SPACES = re.compile(r"(?<![0-9A-Za-z ]) +| +(?![0-9A-Za-z ])")


class Squeezed(NamedTuple):
    text: str
    # For each character, and for the end, its place in the line as typed.
    origins: list[int]

    def origin(self, start: int, end: int) -> tuple[int, int]:
        first = self.origins[start]
        return first, self.origins[end - 1] + 1 if end > start else first


def squeeze(text: str) -> Squeezed:
    gone = {index for match in _SPACES.finditer(text) for index in range(*match.span())}
    kept = [index for index in range(len(text)) if index not in gone]
    return Squeezed("".join(text[index] for index in kept), [*kept, len(text)])
