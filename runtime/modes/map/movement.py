"""Moves: a piece going somewhere itself, which skills react to and which can start a fight."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sgc.runtime.engine import modifiers, triggers
from sgc.runtime.engine.asking import ask, choose_cell
from sgc.runtime.model.decisions import Act, Option, Question
from sgc.runtime.model.events import Event, Query
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import Deed, Moment, Stat, whole
from sgc.runtime.modes.map import encounters, places
from sgc.runtime.modes.map.state import map_of

_MOVED, _DURING, _AFTER = Deed.MOVED, Moment.DURING, Moment.AFTER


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


def can_move(piece: Piece) -> bool:
    return piece.alive and bool(places.free_neighbours(piece, piece.cell))


def move(piece: Piece, steps: float) -> bool:
    """Goes that many steps, or as far as the way is clear."""
    first = choose_cell(piece, places.free_neighbours(piece, piece.cell)) if whole(steps) else None
    return first is not None and walk(piece, first, whole(steps))


def walk(piece: Piece, first: str, steps: int = 1) -> bool:
    """Takes a first step and then any others. Only the last cell counts for contact."""
    path = [first]
    most = steps + modifiers.total(Stat.EXTRA_STEPS, Query(piece))
    while len(path) < most:
        onward = [cell for cell in places.free_neighbours(piece, path[-1]) if cell not in path]
        if (cell := choose_cell(piece, onward, optional=len(path) >= steps)) is None:
            break
        path.append(cell)
    return _arrive(piece, path[-1])


def destinations(piece: Piece, cells: Sequence[str]) -> list[str]:
    allowed = piece.alive and (piece.on_map or places.has_room(piece.side))
    taken = [other.cell for other in piece.game.pieces]
    return [cell for cell in cells if cell not in taken] if allowed else []


def move_to(piece: Piece, cells: Sequence[str], chooser: Piece | None = None) -> bool:
    """Goes straight to one of the cells, from anywhere on the map or from standby."""
    cell = choose_cell(chooser or piece, destinations(piece, cells))
    return cell is not None and _arrive(piece, cell)


def follow_cells(piece: Piece, cells: Sequence[str], event: Movement) -> list[str]:
    """Where the piece could step once the mover has gone: the cell that it leaves will do."""
    if piece.cell is None or piece is event.piece:
        return []
    return [
        cell
        for cell in map_of(piece.game).board.neighbours[piece.cell]
        if cell in cells and cell != event.destination
        if cell == event.origin or map_of(piece.game).is_free(cell)
    ]


def follow(piece: Piece, cells: Sequence[str], event: Movement) -> bool:
    if options := follow_cells(piece, cells, event):
        event.followers.append((piece, options))
    return bool(options)


def _arrive(piece: Piece, cell: str) -> bool:
    game = piece.game
    event = Movement(piece, piece.cell, cell)
    triggers.announce(_MOVED, _DURING, event)
    if not (event.open and destinations(piece, [cell])):
        return False
    piece.cell = cell
    game.note("{}移动至{}", piece, cell)
    for follower, cells in event.followers:
        if follower.on_map and (step := choose_cell(follower, destinations(follower, cells))):
            follower.cell = step
            game.note("{}一同移动至{}", follower, step)
    game.periods.record(_MOVED, event)
    triggers.announce(_MOVED, _AFTER, event)
    _announce_contacts(piece, event)
    _offer_fight(piece, event)
    return True


def _announce_contacts(mover: Piece, event: Movement) -> None:
    """Contact is mutual, whichever of the two has moved."""
    if triggers.is_observed(mover.game, Deed.TOUCHED):
        for near in [one for one in mover.game.pieces if mover.touches(one)]:
            for piece, other in ((mover, near), (near, mover)):
                if event.open and piece.touches(other):
                    triggers.emit(Deed.TOUCHED, Contact(piece, other))


def _offer_fight(piece: Piece, event: Movement) -> None:
    near = map_of(piece.game).board.neighbours[piece.cell] if piece.cell else ()
    choices = [
        (Option(Act.FIGHT, enemy.number), enemy)
        for enemy in piece.side.opponent.pieces
        if enemy.cell in near and encounters.can_start(piece, enemy)
    ]
    if choices and event.open and (enemy := ask(piece, Question.FIGHT, choices, optional=True)):
        encounters.start(piece, enemy)
