"""One simulated game. The content, the match and the seed decide all of it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sgc.runtime.bots import BOTS
from sgc.runtime.game import Game, Result, play_out
from sgc.runtime.model.content import Content
from sgc.runtime.model.dealer import Dealer
from sgc.runtime.model.mode import Lineup
from sgc.runtime.modes.seated.places import deal_places
from sgc.runtime.simulation.lineup import draw_lineup, draw_table, pool_of
from sgc.runtime.simulation.match import Match
from sgc.runtime.simulation.stalls import Referee, can_repeat
from sgc.runtime.simulation.versus import draw_versus, reserves


def first_bot_seat(seats: int, deal: int) -> int:
    """The first bot plays this seat's team. It meets the seat in focus in every combination."""
    return (deal + deal // seats) % seats


def bot_order(content: Content, match: Match, seed: int) -> list[int]:
    """Which bot plays south and which north, or which plays each seat."""
    if not (table := content.table):
        return [1, 0] if seed % 2 else [0, 1]
    deal = match.deal(seed).number
    places = deal_places(table, table.players, Dealer(deal))
    side = places[first_bot_seat(table.players, deal)].side
    return [int(place.side != side) for place in places]


def lineup_of(content: Content, match: Match, seed: int) -> Lineup:
    """Raises `ContentError` if the generals cannot be seated as the match asks."""
    deal = match.deal(seed)
    if match.versus:
        return draw_versus(content, match, deal)
    given = deal.number, match.draft, match.focus, match.pool, deal.swapped
    table = content.table
    return draw_table(content, table, *given) if table else draw_lineup(content, *given)


def play_match(
    content: Content,
    match: Match,
    seed: int,
    log: bool = False,
    watch: Callable[[Game], object] | None = None,
) -> Result:
    """With `log`, an exception carries the log so far as `error.log`. `watch` gets the new game."""
    deal, order = match.deal(seed).number, bot_order(content, match, seed)

    def new_game(keep_log: bool = False) -> Game:
        game = Game(content, (), Dealer(deal), keep_log)
        game.pool = reserves(content, match) if match.versus else pool_of(content, match.pool)
        return game

    game = new_game(log)
    if watch:
        watch(game)
    # In a pair, the bots' whims stay with the seat, as the cards do.
    whims = range(len(order)) if content.table or match.paired else order
    bots = [BOTS[match.bots[bot]](f"{deal} {n}") for bot, n in zip(order, whims, strict=True)]
    lineup = lineup_of(content, match, seed)
    if content.table:
        game.players = bots
        return play_out(game, lineup)
    referee = Referee(game, bots, partial(can_repeat, new_game, lineup))
    game.players = (referee, referee)
    result = play_out(game, lineup)
    return replace(result, stalls=referee.stalls(result))
