"""The map: its cells, their terrain and how they adjoin."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_lowercase
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from sgc.runtime.model.content import MapRule

SOUTH, NORTH = 0, 1
SIDE_NAMES = ("南方", "北方")


@dataclass(frozen=True)
class Terrain:
    name: str
    # What a map has for it, after 南 or 北 if it `is_sided`.
    symbol: str
    # As #rrggbb.
    colour: str
    is_sided: bool = False
    # Its side places generals on it.
    is_camp: bool = False
    # Its side's lord starts on it, and a 主公技 works on it.
    is_throne: bool = False
    # None in a build for interface 1, whose rules give the number.
    durability: int | None = 0
    rule: type[MapRule] | None = None

    @property
    def marks(self) -> dict[str, int | None]:
        """Each way to write it in a map, with the side that it then belongs to."""
        if not self.is_sided:
            return {self.symbol: None}
        return {name[0] + self.symbol: side for side, name in enumerate(SIDE_NAMES)}


# What these symbols mean where no pack defines them, as none did for interface 1.
STANDARD = (
    Terrain("陆地", "陆", "#4a7434"),
    Terrain("海洋", "海", "#2f6f8f"),
    Terrain("城池", "城", "#646464", is_sided=True, is_camp=True),
    Terrain("宫殿", "宫", "#a8281f", is_sided=True, is_throne=True, durability=None),
)


class Patch(NamedTuple):
    """A cell that is not as it is printed."""

    cell: str
    terrain: str
    owner: int | None


class Board:
    """Cells are named as in chess: a1 is the south-west corner. A board never changes."""

    def __init__(self, *rows: Sequence[str], terrains: Iterable[Terrain] = STANDARD) -> None:
        """`rows` run from north to south, as the map is drawn."""
        self.rows = rows
        self.terrains = {one.name: one for one in terrains}
        marks = {
            mark: (one.name, side)
            for one in self.terrains.values()
            for mark, side in one.marks.items()
        }
        self.terrain: dict[str, str] = {}
        self.owner: dict[str, int | None] = {}
        self.position: dict[str, tuple[int, int]] = {}
        for y, row in enumerate(reversed(rows)):
            for x, mark in enumerate(row):
                cell = f"{ascii_lowercase[x]}{y + 1}"
                self.terrain[cell], self.owner[cell] = marks[mark]
                self.position[cell] = (x, y)
        self.cells = tuple(self.terrain)
        self.throne_cells = _throne_cells(self)
        self._found: dict[tuple[str | bool, int | None], tuple[str, ...]] = {}
        self._cell_at = {position: cell for cell, position in self.position.items()}
        steps = ((0, -1), (-1, 0), (1, 0), (0, 1))
        self.neighbours = {
            cell: tuple(near for step in steps if (near := self._offset(cell, *step)))
            for cell in self.cells
        }

    def patched(self, patches: tuple[Patch, ...]) -> Board:
        """The same patches give the same board, so that what is worked out for it can be kept."""
        return _patched(self, patches) if patches else self

    def at(self, cell: str) -> Terrain:
        return self.terrains[self.terrain[cell]]

    def find(self, terrain: str, side: int | None = None) -> list[str]:
        if (terrain, side) not in self._found:
            self._found[terrain, side] = tuple(
                cell
                for cell in self.cells
                if self.terrain[cell] == terrain and side in (None, self.owner[cell])
            )
        return list(self._found[terrain, side])

    def camps(self, side: int) -> list[str]:
        if (True, side) not in self._found:
            own = (cell for cell in self.cells if self.owner[cell] in (side, None))
            self._found[True, side] = tuple(cell for cell in own if self.at(cell).is_camp)
        return list(self._found[True, side])

    def thrones(self, side: int) -> list[str]:
        return [cell for cell in self.cells if self.owner[cell] == side and self.at(cell).is_throne]

    def steps(self, start: str, end: str) -> int:
        (x1, y1), (x2, y2) = self.position[start], self.position[end]
        return abs(x1 - x2) + abs(y1 - y2)

    def ahead(self, cell: str, side: int, steps: int) -> str | None:
        """The cell so many steps towards the enemy's end, if the map reaches that far."""
        return self._offset(cell, 0, steps if side == SOUTH else -steps)

    def _offset(self, cell: str, east: int, north: int) -> str | None:
        x, y = self.position[cell]
        return self._cell_at.get((x + east, y + north))


def _throne_cells(board: Board) -> frozenset[str]:
    return frozenset(cell for cell in board.cells if board.at(cell).is_throne)


@lru_cache(maxsize=64)
def _patched(board: Board, patches: tuple[Patch, ...]) -> Board:
    changed = copy(board)
    changed.terrain = board.terrain | {one.cell: one.terrain for one in patches}
    changed.owner = board.owner | {one.cell: one.owner for one in patches}
    changed._found, changed.throne_cells = {}, _throne_cells(changed)
    return changed
