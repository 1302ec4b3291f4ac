"""Where cards and map cells go on paper. Lengths are in millimetres from the top left."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

from sgc.compiler.printing.options import Options, Size

# Home printers leave about this much blank, and a mark needs some room inside that.
UNPRINTABLE, _LEAST_MARK, _MARK, _MARK_GAP = 5.0, 2.0, 5.0, 0.6
_CROSS_ARM = 1.4
# Round a piece of the map, for the glue tab and the caption.
_MAP_MARGIN = 12.0

Line = tuple[float, float, float, float]


class NoRoom(Exception):
    def __init__(self) -> None:
        super().__init__(
            "这种纸上连一张牌也放不下。请把 --size 或 --bleed 改小，或者用 --paper a3。"
        )


@dataclass(frozen=True)
class Grid:
    """Slots of one size, centred on the paper, so that the back of the sheet has the same grid."""

    paper: Size
    slot: Size
    bleed: float
    columns: int
    rows: int
    # The cards lie on their sides.
    turned: bool

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    def corner(self, index: int) -> Size:
        """Of the card as it will be cut."""
        row, column = divmod(index, self.columns)
        return self._start(0, column, self.columns), self._start(1, row, self.rows)

    def behind(self, index: int) -> Size:
        """The same place once the sheet is turned over its long edge."""
        x, y = self.corner(index)
        return self.paper[0] - x - self.slot[0], y

    def _start(self, axis: int, number: int, count: int) -> float:
        pitch = self.slot[axis] + 2 * self.bleed
        return (self.paper[axis] - count * pitch) / 2 + number * pitch + self.bleed

    def marks(self, count: int) -> list[Line]:
        """The first cut takes the margin's marks away, so every corner has its own as well."""
        inward, outward = _CROSS_ARM, max(_CROSS_ARM, self.bleed)
        corners = [
            (round(x + self.slot[0] * (dx > 0), 3), round(y + self.slot[1] * (dy > 0), 3), dx, dy)
            for x, y in map(self.corner, range(count))
            for dx in (-1, 1)
            for dy in (-1, 1)
        ]
        lines = [(x - dx * inward, y, x + dx * outward, y) for x, y, dx, _ in corners]
        lines += [(x, y - dy * inward, x, y + dy * outward) for x, y, _, dy in corners]
        xs, ys = (sorted({corner[axis] for corner in corners}) for axis in (0, 1))
        for near, far in self._margins(ys, 1):
            lines += [(x, near, x, far) for x in xs]
        for near, far in self._margins(xs, 0):
            lines += [(near, y, far, y) for y in ys]
        return lines

    def _margins(self, cuts: Sequence[float], axis: int) -> list[Size]:
        first, last = cuts[0] - self.bleed - _MARK_GAP, cuts[-1] + self.bleed + _MARK_GAP
        before = max(first - _MARK, UNPRINTABLE)
        after = min(last + _MARK, self.paper[axis] - UNPRINTABLE)
        return [(near, far) for near, far in ((before, first), (last, after)) if near < far]


def card_grid(options: Options) -> Grid:
    """The paper stays upright whichever way the cards lie, so duplex is always the same."""
    # With a bleed, the marks have room in it.
    margin = UNPRINTABLE + max(_LEAST_MARK - options.bleed, 0)
    grids = []
    for turned, slot in ((False, options.size), (True, options.size[::-1])):
        columns, rows = (
            int((side - 2 * margin) // (length + 2 * options.bleed))
            for side, length in zip(options.paper, slot, strict=True)
        )
        grids.append(Grid(options.paper, slot, options.bleed, columns, rows, turned))
    best = max(grids, key=lambda grid: grid.capacity)
    if not best.capacity:
        raise NoRoom
    return best


def map_tiles(columns: int, rows: int, options: Options) -> dict[str, Any]:
    """The fewest sheets. They meet where cells do, so that no seam crosses a cell."""
    ways = []
    for paper in (options.map_paper, options.map_paper[::-1]):
        wide, high = (
            int((side - 2 * _MAP_MARGIN) // length)
            for side, length in zip(paper, options.size, strict=True)
        )
        if wide and high:
            ways.append({"paper": paper, "across": _runs(columns, wide), "down": _runs(rows, high)})
    if not ways:
        raise NoRoom
    return min(ways, key=lambda way: len(way["across"]) * len(way["down"]))


def _runs(count: int, most: int) -> list[tuple[int, int]]:
    """As even as can be, each as its start and its end."""
    pieces = ceil(count / most)
    return [(count * n // pieces, count * (n + 1) // pieces) for n in range(pieces)]
