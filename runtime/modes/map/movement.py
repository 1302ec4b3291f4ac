"""Moves: a piece going somewhere itself, which skills react to and which can start a fight."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from sgc.runtime.engine import modifiers, triggers
from sgc.runtime.engine.asking import ask, choose_cell, choose_step
from sgc.runtime.model.board import SOUTH
from sgc.runtime.model.decisions import Act, Option, Question
from sgc.runtime.model.events import Event
from sgc.runtime.model.happenings import Happening
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import Deed, Moment, Stat, whole
from sgc.runtime.modes.map import encounters, passage, places
from sgc.runtime.modes.map.state import map_of

_MOVED, _DURING, _AFTER = Deed.MOVED, Moment.DURING, Moment.AFTER
_EXTRA_STEPS, _TOUCHED, _MOVE = Stat.EXTRA_STEPS, Deed.TOUCHED, Happening.MOVE
_FIGHT, _FIGHTING = Act.FIGHT, Question.FIGHT


@dataclass(eq=False, slots=True)
class Movement(Event):
    origin: str | None
    destination: str
    # The pieces that will step along, each with the cells that it may step onto.
    followers: list[tuple[Piece, list[str]]] = field(default_factory=list)
    _interruptions: int = field(init=False)

    def __post_init__(self) -> None:
        Event.__post_init__(self)
        self._interruptions = map_of(self.piece.game).interruptions

    @property
    def open(self) -> bool:
        return not self.cancelled and map_of(self.piece.game).interruptions == self._interruptions


@dataclass(eq=False, slots=True)
class Contact(Event):
    other: Piece


def next_steps(piece: Piece, origin: str | None) -> list[str]:
    free = places.free_neighbours(piece, origin)
    if not passage.has_bans(piece.game):
        return free
    return [cell for cell in free if passage.may_step(piece, origin, cell)]


def can_move(piece: Piece) -> bool:
    return piece.alive and bool(next_steps(piece, piece.cell))


def move(piece: Piece, steps: float) -> bool:
    """Goes that many steps, or as far as the way is clear."""
    first = choose_cell(piece, next_steps(piece, piece.cell)) if whole(steps) else None
    return first is not None and walk(piece, first, whole(steps))


def walk(piece: Piece, first: str, steps: int = 1, pays: bool = False) -> bool:
    """Takes a first step and then any others. Only the last cell counts for contact."""
    most = steps + modifiers.total_for(piece, _EXTRA_STEPS)
    return _arrive(piece, _choose_path(piece, first, steps, most, pays) if most > 1 else [first])


def _choose_path(piece: Piece, first: str, steps: int, most: int, pays: bool) -> list[str]:
    path, side = [first], piece.side
    while len(path) < most:
        onward = [cell for cell in next_steps(piece, path[-1]) if cell not in path]
        tolls = {cell: passage.surcharge(piece, path[-1], cell) * pays for cell in onward}
        onward = [cell for cell in onward if tolls[cell] <= side.points]
        if (cell := choose_step(piece, onward, optional=len(path) >= steps)) is None:
            break
        side.points -= tolls[cell]
        path.append(cell)
    return path


def straight_path(piece: Piece, direction: str, steps: float) -> list[str]:
    path = [piece.cell] if piece.alive and piece.cell else []
    while 0 < len(path) <= whole(steps):
        board, sign = map_of(piece.game).board, 1 if "前" in direction else -1
        cell = board.ahead(path[-1], piece.side.index, sign)
        if cell is None or cell not in next_steps(piece, path[-1]):
            break
        path.append(cell)
    return path[1:]


def advance(pieces: Sequence[Piece], direction: str, steps: float) -> bool:
    """The foremost goes first, so that a column moves as one."""

    def lead(piece: Piece) -> int:
        row = map_of(piece.game).board.position[piece.cell][1] if piece.cell else 0
        return -row if (piece.side.index == SOUTH) == ("前" in direction) else row

    has_moved = False
    for piece in sorted(pieces, key=lead):
        if path := straight_path(piece, direction, steps):
            has_moved |= _arrive(piece, path)
    return has_moved


def destinations(piece: Piece, cells: Sequence[str]) -> list[str]:
    """For a move that goes straight there."""
    found = vacancies(piece, cells)
    if not passage.has_bans(piece.game):
        return found
    return [cell for cell in found if passage.may_step(piece, piece.cell, cell)]


def vacancies(piece: Piece, cells: Sequence[str]) -> list[str]:
    return places.free_among(piece.game, cells) if _has_place(piece) else []


def _has_place(piece: Piece) -> bool:
    return piece.alive and (piece.cell is not None or places.has_room(piece.side))


def move_to(piece: Piece, cells: Sequence[str], chooser: Piece | None = None) -> bool:
    """Goes straight to one of the cells, from anywhere on the map or from standby."""
    cell = choose_cell(chooser or piece, destinations(piece, cells))
    return cell is not None and _arrive(piece, [cell])


def follow_cells(piece: Piece, cells: Sequence[str], event: Movement) -> list[str]:
    """Where the piece could step once the mover has gone: the cell that it leaves will do."""
    if piece.cell is None or piece is event.piece:
        return []
    return [
        cell
        for cell in map_of(piece.game).board.neighbours[piece.cell]
        if cell in cells and cell != event.destination
        if cell == event.origin or map_of(piece.game).is_free(cell)
        if passage.may_step(piece, piece.cell, cell)
    ]


def follow(piece: Piece, cells: Sequence[str], event: Movement) -> bool:
    if options := follow_cells(piece, cells, event):
        event.followers.append((piece, options))
    return bool(options)


def _pass_through(piece: Piece, path: list[str], event: Movement) -> bool:
    """Enters each cell but the last. Whatever it meets there may stop it."""
    for cell, onward in pairwise(path):
        origin, piece.cell = piece.cell, cell
        if places.has_watchers(piece.game):
            piece.game.note("{}途经{}", piece, cell)
        places.announce_crossing(piece, origin, is_moving=True)
        if not (event.open and piece.cell == cell and onward in next_steps(piece, cell)):
            event.destination = cell
            return False
    return True


def _take_last_step(piece: Piece, event: Movement) -> None:
    game, crossed = piece.game, [(piece, piece.cell)]
    piece.cell = event.destination
    game.note(_MOVE, piece, piece.cell)
    for follower, cells in event.followers:
        if follower.on_map and (step := choose_cell(follower, destinations(follower, cells))):
            crossed.append((follower, follower.cell))
            follower.cell = step
            game.note("{}一同移动至{}", follower, step)
    for one, origin, cell in [(one, origin, one.cell) for one, origin in crossed]:
        if one.cell == cell:
            places.announce_crossing(one, origin, is_moving=True)


def _arrive(piece: Piece, path: list[str]) -> bool:
    game = piece.game
    event = Movement(piece, piece.cell, path[-1])
    triggers.announce(_MOVED, _DURING, event)
    if not (event.open and _has_place(piece) and map_of(game).is_free(path[-1])):
        return False
    is_watched = places.is_crossing_observed(game) and all(map(map_of(game).is_free, path))
    if not is_watched or _pass_through(piece, path, event):
        _take_last_step(piece, event)
    game.periods.record(_MOVED, event)
    triggers.announce(_MOVED, _AFTER, event)
    _announce_contacts(piece, event)
    _offer_fight(piece, event)
    return True


def _announce_contacts(mover: Piece, event: Movement) -> None:
    """Contact is mutual, whichever of the two has moved."""
    if triggers.is_observed(mover.game, _TOUCHED):
        for near in [one for one in mover.game.pieces if mover.touches(one)]:
            for piece, other in ((mover, near), (near, mover)):
                if event.open and piece.touches(other):
                    triggers.emit(Deed.TOUCHED, Contact(piece, other))


def _offer_fight(piece: Piece, event: Movement) -> None:
    near = map_of(piece.game).board.neighbours[piece.cell] if piece.cell else ()
    choices = []
    for other in piece.side.opponent.pieces:
        if other.cell in near and encounters.can_start(piece, other):
            choices.append((Option(_FIGHT, other.number), other))
    if choices and event.open and (enemy := ask(piece, _FIGHTING, choices, True)):
        encounters.start(piece, enemy)
