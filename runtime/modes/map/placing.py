"""Bringing generals from standby onto the map."""

from collections.abc import Sequence

from sgc.runtime.engine import modifiers, triggers
from sgc.runtime.engine.asking import choose_cell
from sgc.runtime.engine.listeners import count_use
from sgc.runtime.model.events import Query
from sgc.runtime.model.happenings import Happening
from sgc.runtime.model.pieces import Piece, Side
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import Deed, Stat
from sgc.runtime.modes.map import movement, passage, places
from sgc.runtime.modes.map.state import map_of

_FREE_PLACING, _CAMPS = Stat.FREE_PLACING, Stat.CAMPS
_NO_PLACING, _NO_ENTRY = Stat.NO_PLACING, Stat.NO_ENTRY


def camps(game: State, side: Side) -> list[str]:
    """Where the side could pay to place a general just now, were the cells free."""
    if side.points < game.rules.place_cost and not (
        _FREE_PLACING in game.listeners.awake
        and any(modifiers.available(_FREE_PLACING, Query(one)) for one in side.pieces)
    ):
        return []
    found = map_of(game).ground.camps(side.index)
    if _CAMPS in game.listeners.awake and places.has_room(side):
        more = modifiers.of_side(_CAMPS, places.members(game, side))
        found = list(dict.fromkeys([*found, *(cell for cells in more for cell in cells)]))
    return found


def spots(piece: Piece, cells: Sequence[str]) -> list[str]:
    """Those of the cells on which it can be placed."""
    return allowed(piece, movement.vacancies(piece, cells)) if piece.on_standby else []


def allowed(piece: Piece, cells: list[str]) -> list[str]:
    awake = piece.game.listeners.awake
    if _NO_PLACING not in awake and _NO_ENTRY not in awake:
        return cells
    return [
        cell
        for cell in cells
        if passage.may_enter(piece, cell)
        if not modifiers.holds(_NO_PLACING, Query(piece, destination=cell))
    ]


def pay_and_place(piece: Piece, cell: str) -> None:
    game, side = piece.game, piece.side
    # A side places as a whole, so what is said of any of its pieces' placing holds for all.
    queries = [Query(placer) for placer in side.pieces]
    if side.points < game.rules.place_cost:
        # To place with no points is to choose the skill that allows it, hidden or not.
        waivers = [one for q in queries for one in modifiers.available(_FREE_PLACING, q)]
        count_use(min(waivers, key=lambda listener: listener.hidden))
    elif not any(modifiers.spend_one(_FREE_PLACING, query) for query in queries):
        side.points -= game.rules.place_cost
    _place(piece, cell)


def deploy(chooser: Piece, piece: Piece, cells: Sequence[str]) -> bool:
    """By an effect, which costs nothing."""
    if cell := choose_cell(chooser, spots(piece, cells), shifted=piece):
        _place(piece, cell)
    return cell is not None


def _place(piece: Piece, cell: str) -> None:
    piece.cell = cell
    piece.game.note(Happening.PLACE, piece, cell)
    is_observed = triggers.is_observed(piece.game, Deed.PLACED)
    places.announce_crossing(piece, None)
    if is_observed:
        triggers.emit(Deed.PLACED, places.Crossing(piece, None, cell))
