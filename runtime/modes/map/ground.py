"""Cells as things: finding them, joining them by paths, and changing their terrain."""

from collections.abc import Iterable, Sequence

from sgc.runtime.model.periods import Duration
from sgc.runtime.model.pieces import Piece, Side
from sgc.runtime.model.terms import MISSING, Period, signed
from sgc.runtime.modes.map import passage
from sgc.runtime.modes.map.state import Change, map_of


def every(piece: Piece) -> list[str]:
    return list(map_of(piece.game).board.cells)


def of_terrain(piece: Piece, terrain: str, side: Side | None = None) -> list[str]:
    return map_of(piece.game).ground.find(terrain, side.index if side else None)


def of_side(piece: Piece, side: Side) -> list[str]:
    return [cell for cell, owner in map_of(piece.game).ground.owner.items() if owner == side.index]


def under(pieces: Iterable[Piece]) -> list[str]:
    return [piece.cell for piece in pieces if piece.cell]


def either(some: Sequence[str], others: Sequence[str]) -> list[str]:
    return list(dict.fromkeys([*some, *others]))


def beside(piece: Piece, direction: str, terrain: str | None = None) -> list[str]:
    """The cell in front of a piece or behind it, if there is one and it has that terrain."""
    if piece.cell is None:
        return []
    board = map_of(piece.game).ground
    cell = board.ahead(piece.cell, piece.side.index, 1 if "前" in direction else -1)
    return [cell] if cell and terrain in (None, board.terrain[cell]) else []


def is_empty(piece: Piece, cell: str) -> bool:
    return map_of(piece.game).is_free(cell)


def steps_from(piece: Piece, cell: str | None, others: Sequence[str]) -> float:
    """To the nearest of the others."""
    board = map_of(piece.game).board
    return min((board.steps(cell, other) for other in others if cell), default=MISSING)


def is_near(piece: Piece, cell: str, others: Sequence[str]) -> bool:
    return any(near in others for near in map_of(piece.game).board.neighbours[cell])


def in_line(piece: Piece, cell: str | None, others: Sequence[str], line: str) -> bool:
    """In the same 行, which runs from west to east, or 列, or either."""
    position = map_of(piece.game).board.position
    axes = (1,) if line == "同一行" else (0,) if line == "同一列" else (0, 1)
    return bool(cell) and any(
        position[cell or ""][axis] == position[other][axis] for other in others for axis in axes
    )


def has_path(
    piece: Piece, starts: Sequence[str], ends: Sequence[str], avoided: Sequence[str] | None = None
) -> bool:
    """Whoever stands at the start could go that way, were nobody else on the map."""
    game, neighbours = piece.game, map_of(piece.game).board.neighbours
    for start in starts:
        walker = next((one for one in game.pieces if one.cell == start), game.nobody)
        reached = [start]
        for cell in reached:
            if cell in ends:
                return True
            if cell == start or passage.may_pass(walker, cell):
                near = (one for one in neighbours[cell] if one not in (*reached, *(avoided or ())))
                reached += [one for one in near if passage.may_enter(walker, one)]
    return False


def can_reshape(piece: Piece, cells: Sequence[str], terrain: str) -> bool:
    ground = map_of(piece.game).ground
    return any(
        (ground.terrain[cell], ground.owner[cell]) != (terrain, _owner(piece, terrain))
        for cell in cells
    )


def _owner(piece: Piece, terrain: str) -> int | None:
    state = map_of(piece.game)
    side = piece.side if piece.side in piece.game.sides else state.mover
    return side.index if state.board.terrains[terrain].is_sided else None


def reshape(
    piece: Piece, cells: Sequence[str], terrain: str, duration: Duration | None = None
) -> bool:
    """A terrain that belongs to a side is then the piece's."""
    changed = [cell for cell in cells if can_reshape(piece, [cell], terrain)]
    for cell in changed:
        change = Change(piece.game, cell, terrain, _owner(piece, terrain))
        piece.game.periods.hold(duration or Period.GAME, piece.side, change)
    return bool(changed)


def durability(piece: Piece, cells: Sequence[str]) -> int:
    return sum(map_of(piece.game).durability.get(cell, 0) for cell in cells)


def fortified(piece: Piece, cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell in map_of(piece.game).durability]


def change_durability(piece: Piece, cells: Sequence[str], amount: float) -> bool:
    """Only a terrain that has durability can gain any, and there is no most."""
    points, is_changed = map_of(piece.game).durability, False
    for cell in fortified(piece, cells):
        if (new := max(points[cell] + signed(amount), 0)) != points[cell]:
            points[cell], is_changed = new, True
            piece.game.note("{}的耐久值变为{}", cell, new)
    return is_changed
