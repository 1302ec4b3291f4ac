"""The other ways to read a skill or card, some of whose lines have several readings."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax.forest import MAX_READINGS
from sgc.compiler.syntax.lines import LineParser, Reading
from sgc.compiler.syntax.outline import Line
from sgc.compiler.syntax.tree import Phrase, Printed

P = TypeVar("P", bound=Printed)
# For each of the lines, which of its readings is taken.
Way = tuple[int, ...]


class Rivals:
    def __init__(
        self, lines: list[Reading], rebuild: Callable[[], bool], taken: Way | None
    ) -> None:
        """`rebuild` makes the owner's clauses anew from the lines as now read, if it can."""
        self.lines, self._rebuild = lines, rebuild
        self.taken = taken

    def ways(self) -> Iterator[tuple[int, Way]]:
        """Each with its cost, the likeliest first."""
        queue, seen = [self._costed((0,) * len(self.lines))], set[Way]()
        while queue and len(seen) < MAX_READINGS:
            cost, _, way = heapq.heappop(queue)
            if way not in seen:
                seen.add(way)
                yield cost, way
                for n, line in enumerate(self.lines):
                    if way[n] + 1 < len(line.parses):
                        heapq.heappush(queue, self._costed((*way[:n], way[n] + 1, *way[n + 1 :])))

    def _costed(self, way: Way) -> tuple[int, int, Way]:
        """Among equals, a change to one line is tried before changes to several."""
        cost = sum(line.parses[n].cost for line, n in zip(self.lines, way, strict=True))
        return cost, sum(map(bool, way)), way

    def take(self, way: Way) -> bool:
        """Whether its clauses fit together. If not, some other way has to be taken."""
        if way == self.taken:
            return True
        self.taken = None
        try:
            for line, index in zip(self.lines, way, strict=True):
                line.choose(index)
        except Fault:
            return False
        self.taken = way if self._rebuild() else None
        return self.taken is not None


class _Replay(LineParser):
    def __init__(self, readings: dict[int, Reading]) -> None:
        super().__init__()
        self._read = readings

    def parse(self, line: Line, start: str, pieces: Sequence[str] = ()) -> Phrase:
        reading = self._read.get(line.span.line)
        if reading is None or reading.phrase is None:
            return super().parse(line, start, pieces)
        return reading.phrase

    def salvage(self, lines: list[Line], start: str = "member_line") -> None:
        """One mistake is enough to rule a reading out."""


def find(
    owner: P,
    lines: Iterable[Line],
    parser: LineParser,
    read: Callable[[LineParser], P],
    sound: bool,
) -> bool:
    """To be called once the lines have been read. `read` reads them again, to a new owner.

    If that first reading was not `sound`, another is taken. It returns whether there is one.
    """
    readings = [parser.readings.get(line.span.line) for line in lines]
    several = [one for one in readings if one and len(one.parses) > 1]
    if not several or not all(one and one.phrase for one in readings):
        return sound

    def rebuild() -> bool:
        twin = read(again := _Replay(parser.readings))
        if not again.error_count:
            owner.take_effects(twin)
        return not again.error_count

    rivals = Rivals(several, rebuild, (0,) * len(several) if sound else None)
    if sound or any(rivals.take(way) for _, way in rivals.ways()):
        owner.rivals = rivals
        return True
    rivals.take((0,) * len(several))
    return False
