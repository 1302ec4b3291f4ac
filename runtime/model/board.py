"""The map: its cells, their terrain and how they adjoin."""

from collections.abc import Sequence
from string import ascii_lowercase

from sgc.runtime.model.terms import Terrain

SOUTH, NORTH = 0, 1
SIDE_NAMES = ("南方", "北方")
# A map is written in these marks; cities and palaces belong to a side.
MARKS: dict[str, tuple[Terrain, int | None]] = {
    "陆": (Terrain.LAND, None),
    "海": (Terrain.SEA, None),
    "南城": (Terrain.CITY, SOUTH),
    "南宫": (Terrain.PALACE, SOUTH),
    "北城": (Terrain.CITY, NORTH),
    "北宫": (Terrain.PALACE, NORTH),
}


class Board:
    """Cells are named as in chess: a1 is the south-west corner."""

    def __init__(self, *rows: Sequence[str]) -> None:
        """`rows` run from north to south, as the map is drawn."""
        self.rows = rows
        self.terrain: dict[str, Terrain] = {}
        self.owner: dict[str, int | None] = {}
        self._position: dict[str, tuple[int, int]] = {}
        for y, row in enumerate(reversed(rows)):
            for x, mark in enumerate(row):
                cell = f"{ascii_lowercase[x]}{y + 1}"
                self.terrain[cell], self.owner[cell] = MARKS[mark]
                self._position[cell] = (x, y)
        self.cells = tuple(self.terrain)
        self._found: dict[tuple[str, int | None], tuple[str, ...]] = {}
        self._cell_at = {position: cell for cell, position in self._position.items()}
        steps = ((0, -1), (-1, 0), (1, 0), (0, 1))
        self.neighbours = {
            cell: tuple(near for step in steps if (near := self._offset(cell, *step)))
            for cell in self.cells
        }

    def find(self, terrain: str, side: int | None = None) -> list[str]:
        if (terrain, side) not in self._found:
            self._found[terrain, side] = tuple(
                cell
                for cell in self.cells
                if self.terrain[cell] == terrain and side in (None, self.owner[cell])
            )
        return list(self._found[terrain, side])

    def steps(self, start: str, end: str) -> int:
        (x1, y1), (x2, y2) = self._position[start], self._position[end]
        return abs(x1 - x2) + abs(y1 - y2)

    def ahead(self, cell: str, side: int, steps: int) -> str | None:
        """The cell so many steps towards the enemy's end, if the map reaches that far."""
        return self._offset(cell, 0, steps if side == SOUTH else -steps)

    def _offset(self, cell: str, east: int, north: int) -> str | None:
        x, y = self._position[cell]
        return self._cell_at.get((x + east, y + north))
