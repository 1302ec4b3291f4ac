"""Playing one whole game."""

from collections.abc import Sequence
from dataclasses import dataclass

from sgc.runtime.choices import Player
from sgc.runtime.errors import locate
from sgc.runtime.field import opening, strategy
from sgc.runtime.model.content import Content
from sgc.runtime.model.dealer import Dealer
from sgc.runtime.model.state import GameOver, State


@dataclass(frozen=True)
class Result:
    # 0 for the south side, 1 for the north side, None for a draw.
    winner: int | None
    strategic_turns: int
    # Turns taken in encounters.
    turns: int
    # The generals that each side picked or drew, its first lord first.
    generals: tuple[tuple[str, ...], ...]
    # How often each skill, card and event came into play, by name.
    fired: dict[str, int]
    # Everything that happened, in Chinese, if a log was asked for.
    log: tuple[str, ...]


def play(content: Content, players: Sequence[Player], seed: int = 0, log: bool = False) -> Result:
    """Plays a game between two players, the south side's first.

    The same content, seed and choices give the same game in any process.
    """
    if len(players) != 2:
        raise ValueError("a game takes exactly two players")
    return play_out(State(content, players, Dealer(seed), log))


def play_out(game: State) -> Result:
    try:
        opening.set_up(game)
        strategy.play(game)
    except GameOver:
        pass
    except Exception as error:
        if place := locate(error):
            error.add_note(f"while running {place}")
        raise
    return Result(
        winner=game.winner.index if game.winner else None,
        strategic_turns=game.strategic_turns,
        turns=game.turns,
        generals=tuple(
            tuple(piece.general.name for piece in game.pieces if piece.first_side is side)
            for side in game.sides
        ),
        fired=dict(game.fired),
        log=tuple(game.log or ()),
    )
