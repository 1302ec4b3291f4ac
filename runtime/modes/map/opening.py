"""Setting up a game: the cards, the lot and the picks."""

from collections.abc import Mapping
from functools import lru_cache

from sgc.runtime.engine.asking import ask_player
from sgc.runtime.errors import ContentError
from sgc.runtime.model.content import General
from sgc.runtime.model.decisions import Act, Option, Question
from sgc.runtime.model.mode import Lineup
from sgc.runtime.model.pieces import Side
from sgc.runtime.model.pool import Pool
from sgc.runtime.model.state import State
from sgc.runtime.modes.map.state import map_of
from sgc.runtime.rules import deck
from sgc.runtime.rules.lifecycle import enlist


def prepare(game: State, lineup: Lineup | None = None) -> Side:
    """All that comes before the picks. Gives the side that goes first."""
    deck.add_cards(game)
    first = game.sides[lineup.first] if lineup else game.dealer.shuffled(game.sides)[0]
    map_of(game).first = map_of(game).mover = first
    return first


def set_up(game: State, lineup: Lineup | None) -> None:
    content, first = game.content, prepare(game, lineup)
    seats = lineup.seats if lineup else {}
    for place in range(1 + game.rules.standby):
        for side in (first, first.opponent):
            if given := seats.get((side.index, place)):
                _seat(game, side, place, content.generals[given], "{}分到{}")
            elif free := _free(game, place, seats):
                picked = ask_player(game, side.index, Question.GENERAL, free.items())
                _seat(game, side, place, picked, "{}选择{}")
            elif place == 0:
                raise ContentError("拥有主公技的武将不足两名，无法开始游戏。")


def _free(game: State, place: int, seats: Mapping[tuple[int, int], str]) -> dict[Option, General]:
    free = _picks(game.pool, lords=place == 0).copy()
    for name in (*seats.values(), *(piece.general.name for piece in game.pieces)):
        free.pop(Option(Act.PICK, name=name), None)
    return free


@lru_cache(maxsize=4)
def _picks(pool: Pool, lords: bool) -> dict[Option, General]:
    among = (general for general in pool.generals.values() if general.can_lead or not lords)
    return {Option(Act.PICK, name=general.name): general for general in among}


def _seat(game: State, side: Side, place: int, general: General, how: str) -> None:
    piece = enlist(game, general, side, side.index)
    # Picks are made in the open, though the piece then lies face down.
    game.note(how, side, general.name)
    side.picks.append(general.name)
    if place == 0:
        piece.is_lord = piece.face_up = True
        piece.cell = map_of(game).board.thrones(side.index)[0]
