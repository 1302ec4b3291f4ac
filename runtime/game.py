"""Playing one whole game."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from traceback import walk_tb
from typing import NamedTuple

from sgc.runtime.choices import Player
from sgc.runtime.errors import locate
from sgc.runtime.field import opening, strategy
from sgc.runtime.model.content import Content, RandomEvent
from sgc.runtime.model.dealer import Dealer
from sgc.runtime.model.state import GameOver, State


class Draw(StrEnum):
    BOTH_LORDS = "both_lords"
    TURN_LIMIT = "turn_limit"


class Stalling(StrEnum):
    # One side keeps the strategic turn without fighting.
    HELD = "held"
    # A skill with no limit kept it once, but doing the same again did not work.
    REGAINED = "regained"
    # An encounter reaches its last round.
    DEADLOCK = "deadlock"
    # The game runs out long after its last fight.
    STANDOFF = "standoff"


class Stall(NamedTuple):
    kind: Stalling
    # The skills that keep the turn, each with its place, or the generals who are deadlocked.
    culprits: tuple[str, ...] = ()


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
    # The side that had the first strategic turn.
    first: int = 0
    # Why nobody won, if nobody did.
    draw: Draw | None = None
    # The random event that was resolving when a lord died.
    deciding_event: str | None = None
    # Only a simulated game is watched for these.
    stalls: tuple[Stall, ...] = ()


def play(content: Content, players: Sequence[Player], seed: int = 0, log: bool = False) -> Result:
    """Plays a game between two players, the south side's first.

    The same content, seed and choices give the same game in any process.
    """
    if len(players) != 2:
        raise ValueError("a game takes exactly two players")
    return play_out(State(content, players, Dealer(seed), log))


def play_out(game: State, lineup: opening.Lineup | None = None) -> Result:
    first, event = 0, None
    try:
        opening.set_up(game, lineup)
        first = game.mover.index
        strategy.play(game)
    except GameOver as over:
        event = _resolving(over)
    except Exception as error:
        if place := locate(error):
            error.add_note(f"while running {place}")
        if game.log is not None:
            vars(error)["log"] = tuple(game.log)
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
        first=first,
        draw=None if game.winner else _why_drawn(game),
        deciding_event=event,
    )


def _why_drawn(game: State) -> Draw:
    return Draw.TURN_LIMIT if any(side.lord for side in game.sides) else Draw.BOTH_LORDS


def _resolving(over: GameOver) -> str | None:
    """The innermost event that the end of the game cut short. Only the traceback still knows."""
    frames = (frame for frame, _ in walk_tb(over.__traceback__))
    sources = [frame.f_locals.get("self") for frame in frames if "SOURCE_MAP" in frame.f_globals]
    return next((one.name for one in reversed(sources) if isinstance(one, RandomEvent)), None)
