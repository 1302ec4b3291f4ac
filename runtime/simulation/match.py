"""One simulated game. The content, the match and the seed decide all of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from sgc.runtime.bots import BOTS
from sgc.runtime.game import Game, Result, play_out
from sgc.runtime.model.content import Content
from sgc.runtime.model.dealer import Dealer
from sgc.runtime.model.table import Table
from sgc.runtime.modes.seated.places import deal_places
from sgc.runtime.simulation.lineup import draw_lineup, draw_table
from sgc.runtime.simulation.stalls import Referee, can_repeat

DEFAULT_BOTS = ("smart", "smart")


@dataclass(frozen=True)
class Match:
    # Keys of `BOTS`.
    bots: tuple[str, str]
    # The bots pick their generals, which are otherwise drawn by lot.
    draft: bool = False
    # A general who is in every game.
    focus: str | None = None


def seating(seed: int) -> tuple[int, int]:
    """Which bot plays south, and which north."""
    return (1, 0) if seed % 2 else (0, 1)


def first_bot_seat(seats: int, seed: int) -> int:
    """The first bot plays this seat's team. It meets the seat in focus in every combination."""
    return (seed + seed // seats) % seats


def table_seating(table: Table, seed: int) -> list[int]:
    """Which bot plays each seat."""
    places = deal_places(table, table.players, Dealer(seed))
    side = places[first_bot_seat(table.players, seed)].side
    return [int(place.side != side) for place in places]


def play_match(
    content: Content,
    match: Match,
    seed: int,
    log: bool = False,
    watch: Callable[[Game], object] | None = None,
) -> Result:
    """With `log`, an exception carries the log so far as `error.log`. `watch` gets the new game."""

    def new_game(keep_log: bool = False) -> Game:
        return Game(content, (), Dealer(seed), keep_log)

    game = new_game(log)
    if watch:
        watch(game)
    if table := content.table:
        names = (match.bots[bot] for bot in table_seating(table, seed))
        game.players = [BOTS[name](f"{seed} {seat}") for seat, name in enumerate(names)]
        return play_out(game, draw_table(content, table, seed, match.draft, match.focus))
    lineup = draw_lineup(content, seed, match.draft, match.focus)
    bots = [BOTS[match.bots[bot]](f"{seed} {bot}") for bot in seating(seed)]
    referee = Referee(game, bots, partial(can_repeat, new_game, lineup))
    game.players = (referee, referee)
    result = play_out(game, lineup)
    return replace(result, stalls=referee.stalls(result))
