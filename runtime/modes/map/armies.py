"""How a side's army changes: recruits, captives, turncoats and a new lord."""

from collections.abc import Sequence

from sgc.runtime.model.pieces import Piece, Side
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import whole
from sgc.runtime.modes.map import encounters, places
from sgc.runtime.modes.map.state import map_of
from sgc.runtime.rules import roster
from sgc.runtime.rules.lifecycle import enlist


def _taken(game: State) -> set[str]:
    return {piece.general.name for piece in game.pieces}


def unused(piece: Piece) -> int:
    """How many generals of the piece's faction no side has had yet."""
    return piece.game.pool.left(piece.general, _taken(piece.game))


def recruit(piece: Piece, count: float) -> list[Piece]:
    """Draws generals of the piece's faction for its side."""
    game, count = piece.game, whole(count) if piece.alive else 0
    drawn = game.pool.draw(piece.general, count, _taken(game), game.dealer)
    recruits = [enlist(game, general, piece.side, piece.controller) for general in drawn]
    if recruits:
        game.note("{}补充{}", piece.side, recruits)
    return recruits


def replenish(side: Side) -> None:
    lord = side.lord
    if side.generals or not lord:
        return
    game = lord.game
    cities = map_of(game).ground.camps(side.index)
    for piece, city in zip(recruit(lord, game.rules.replenishment), cities, strict=False):
        if places.can_put(piece, city) and places.has_room(side):
            places.put(piece, city)


def can_capture(captor: Piece, piece: Piece) -> bool:
    return captor.alive and piece.alive and piece.is_enemy_of(captor) and not piece.is_lord


def capture(captor: Piece, piece: Piece) -> bool:
    if not can_capture(captor, piece):
        return False
    game, loser = piece.game, piece.side
    game.note("{}俘获{}", captor, piece)
    roster.unseat(piece)
    _change_side(piece)
    piece.cell = None
    encounters.end_if_decided(game, favours_loser=False)
    replenish(loser)
    return True


def _change_side(piece: Piece) -> None:
    """Its old side goes on knowing who it is."""
    piece.side.pieces.remove(piece)
    piece.known_to |= piece.viewers
    piece.side = piece.side.opponent
    piece.controller, piece.viewers = piece.side.index, frozenset({piece.side.index})
    piece.side.pieces.append(piece)


def can_defect(piece: Piece) -> bool:
    return piece.alive and not piece.is_lord


def defect(pieces: Sequence[Piece]) -> bool:
    """All at once. One keeps its cell if its new side has room on the map, and else stands by."""
    leaving = [piece for piece in pieces if can_defect(piece)]
    stood = [(piece, piece.cell) for piece in leaving]
    for piece in leaving:
        roster.unseat(piece)
        _change_side(piece)
        piece.cell = None
        piece.game.note("{}改属{}", piece, piece.side)
    for piece, cell in stood:
        piece.cell = cell if cell and places.has_room(piece.side) else None
    for piece in leaving:
        encounters.end_if_decided(piece.game, favours_loser=False)
        replenish(piece.side.opponent)
    return bool(leaving)


def can_stand_down(piece: Piece) -> bool:
    return piece.alive and piece.on_map and not piece.is_lord


def stand_down(piece: Piece) -> bool:
    if not can_stand_down(piece):
        return False
    encounters.withdraw([piece])
    origin, piece.cell = piece.cell, None
    piece.game.note("{}回到地图外待命", piece)
    places.announce_crossing(piece, origin)
    return True


def can_become_lord(piece: Piece) -> bool:
    return piece.alive and piece.on_map and not piece.is_lord


def become_lord(piece: Piece) -> bool:
    """The old lord, if there is one, becomes a general."""
    if not can_become_lord(piece):
        return False
    piece.side.lord.is_lord = False
    piece.is_lord = piece.face_up = True
    piece.game.note("{}成为主公", piece)
    return True
