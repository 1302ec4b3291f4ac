"""Being put somewhere by an effect. It enters a cell, but that is no move and starts no fight."""

from collections.abc import Callable, Sequence

from sgc.runtime.engine.asking import choose_cell
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import whole
from sgc.runtime.modes.map import ground, passage, places
from sgc.runtime.modes.map.state import map_of

Path = tuple[str, ...]


def _longest_paths(piece: Piece, steps: float, allowed: Callable[[str, str], bool]) -> list[Path]:
    """The paths of that many steps, or of as many as possible. None visits a cell twice."""
    paths: list[Path] = [(piece.cell,)] if piece.cell and piece.alive else []
    for _ in range(whole(steps)):
        longer = [
            (*path, cell)
            for path in paths
            for cell in places.free_neighbours(piece, path[-1])
            if cell not in path and allowed(path[-1], cell)
            if passage.may_cross(piece, path[-1], cell)
            if len(path) == 1 or passage.may_pass(piece, path[-1])
        ]
        if not longer:
            break
        # One path for each set of cells and end keeps a long push from growing without bound.
        paths = list({(path[-1], frozenset(path)): path for path in longer}.values())[:1000]
    return [path[1:] for path in paths if len(path) > 1]


def _shift(chooser: Piece, piece: Piece, paths: list[Path]) -> bool:
    """Each path is the cells to enter. What the piece meets on the way may stop it."""
    end = choose_cell(chooser, dict.fromkeys(path[-1] for path in paths), shifted=piece)
    if end is None:
        return False
    way = next(path for path in paths if path[-1] == end)
    for cell in way if places.is_crossing_observed(piece.game) else (end,):
        if not map_of(piece.game).is_free(cell):
            break
        places.put(piece, cell)
        if piece.cell != cell or not piece.alive:
            break
    return True


def push_paths(piece: Piece, steps: float, avoid_enemies: bool = False) -> list[Path]:
    neighbours = map_of(piece.game).board.neighbours
    enemies = [enemy.cell for enemy in piece.side.opponent.pieces if avoid_enemies]
    return _longest_paths(piece, steps, lambda _, to: not set(enemies) & set(neighbours[to]))


def push(chooser: Piece, piece: Piece, steps: float, avoid_enemies: bool = False) -> bool:
    return _shift(chooser, piece, push_paths(piece, steps, avoid_enemies))


def pull_paths(puller: Piece, piece: Piece, steps: float, away: bool = False) -> list[Path]:
    far, goal = map_of(piece.game).board.steps, puller.cell
    if goal is None:
        return []
    return _longest_paths(piece, steps, lambda a, b: (far(b, goal) > far(a, goal)) == away)


def pull(puller: Piece, piece: Piece, steps: float, away: bool = False) -> bool:
    return _shift(puller, piece, pull_paths(puller, piece, steps, away))


def ways_to(piece: Piece, cells: Sequence[str]) -> list[str]:
    """A piece that is already on one of them, or finds none free, stays."""
    stays = not piece.alive or piece.cell in (None, *cells)
    return [] if stays else [cell for cell in cells if places.can_put(piece, cell)]


def go_to(piece: Piece, cells: Sequence[str]) -> bool:
    return _shift(piece, piece, [(cell,) for cell in ways_to(piece, cells)])


def ways_home(piece: Piece, terrain: str) -> list[str]:
    return ways_to(piece, ground.of_terrain(piece, terrain, piece.side))


def go_home(piece: Piece, terrain: str) -> bool:
    return go_to(piece, ground.of_terrain(piece, terrain, piece.side))


def can_swap(piece: Piece, other: Piece) -> bool:
    return piece is not other and all(
        one.alive and one.cell and to.cell and passage.may_cross(one, one.cell, to.cell)
        for one, to in ((piece, other), (other, piece))
    )


def swap_cells(piece: Piece, other: Piece) -> bool:
    if not can_swap(piece, other):
        return False
    piece.cell, other.cell = other.cell, piece.cell
    piece.game.note("{}与{}交换位置", piece, other)
    for one, origin, cell in ((piece, other.cell, piece.cell), (other, piece.cell, other.cell)):
        if one.cell == cell:
            places.announce_crossing(one, origin)
    return True
