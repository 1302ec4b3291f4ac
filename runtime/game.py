"""Playing one whole game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from traceback import walk_tb
from typing import NamedTuple

from sgc.runtime.engine import modifiers
from sgc.runtime.errors import locate
from sgc.runtime.model.content import Content, RandomEvent
from sgc.runtime.model.dealer import Dealer
from sgc.runtime.model.decisions import Option, Question
from sgc.runtime.model.mode import Lineup, Mode
from sgc.runtime.model.pieces import Side
from sgc.runtime.model.state import Draw, GameOver, State
from sgc.runtime.modes.choosing import mode_of
from sgc.runtime.modes.map.state import MapState, map_of
from sgc.runtime.rules import answering, moving
from sgc.runtime.views.player import Decision, Player
from sgc.runtime.views.sight import Sight
from sgc.runtime.views.view import view_of


class Game(State):
    """A state with its players, and with each of the model's hooks connected."""

    identity = staticmethod(modifiers.identity)
    suit = staticmethod(modifiers.suit)
    is_disabled = staticmethod(modifiers.is_disabled)
    extra_invocations = staticmethod(modifiers.extra_invocations)
    can_answer = answering.can_answer
    open_window = staticmethod(answering.open_window)
    sweep = moving.sweep

    def __init__(
        self,
        content: Content,
        players: Sequence[Player],
        dealer: Dealer,
        keep_log: bool,
        new_mode: Callable[[State], Mode] = mode_of,
    ) -> None:
        super().__init__(content, new_mode, dealer, keep_log)
        self.players = players
        self._views = [
            (partial(view_of, self, one), Sight(self, one, None, {}))
            for one in range(self.mode.player_count)
        ]
        # What each option of the latest decision stands for, which is no player's to see.
        self.offered: Mapping[Option, object] = {}

    def decide(
        self,
        player: int,
        piece: int | None,
        question: Question,
        outcomes: Mapping[Option, object],
        intent: int,
        about: object,
    ) -> Option:
        stack, self.offered = self.frames.stack, outcomes
        source = stack[-1].source.name if stack else None
        view, sight = self._views[player]
        sight.turn_to(about, outcomes)
        decision = Decision(player, piece, question, tuple(outcomes), source, intent, view, sight)
        return self.players[player].choose(decision)

    # Generated code reads these two from the game.
    @property
    def mover(self) -> Side:
        return map_of(self).mover

    @property
    def durability(self) -> dict[str, int]:
        return map_of(self).durability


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


class SeatResult(NamedTuple):
    role: str
    general: str
    side: int
    won: bool


@dataclass(frozen=True)
class Result:
    # 0 for the south side, 1 for the north side, or the `side` of some `seats`. None for a draw.
    winner: int | None
    strategic_turns: int
    # Turns taken in encounters.
    turns: int
    # The generals that each side picked or drew, its first lord first.
    generals: tuple[tuple[str, ...], ...]
    # How often each skill, card and random event came into play, by name.
    fired: dict[str, int]
    # Everything that happened, in Chinese, if a log was asked for.
    log: tuple[str, ...]
    # The side that had the first strategic turn, or the first seat.
    first: int = 0
    # Why nobody won, if nobody did.
    draw: Draw | None = None
    # The random event that was resolving when a lord died.
    deciding_event: str | None = None
    # Only a simulated game is watched for these.
    stalls: tuple[Stall, ...] = ()
    # The skills' share of `fired`, since a skill may be named like a card.
    skills_fired: dict[str, int] = field(default_factory=dict)
    # These two are a seated game's: how each player fared, and the rounds that began.
    seats: tuple[SeatResult, ...] = ()
    rounds: int = 0
    # The rule, skill or card that declared the winner. Empty for a win by a death.
    won_by: str = ""


def play(content: Content, players: Sequence[Player], seed: int = 0, log: bool = False) -> Result:
    """Plays a game: on the map between two players, the south side's first, or with one a seat.

    The same content, seed and choices give the same game in any process.
    """
    if content.table and len(players) not in content.table.seating:
        counts = ", ".join(map(str, sorted(content.table.seating)))
        raise ValueError(f"{content.table.name} takes a player for each seat, and seats {counts}")
    if not content.table and len(players) != 2:
        raise ValueError("a game takes exactly two players")
    new_mode = partial(mode_of, seats=len(players))
    return play_out(Game(content, players, Dealer(seed), log, new_mode))


def play_out(game: State, lineup: Lineup | None = None) -> Result:
    """Plays a new game, or the rest of one that stands at the start of a free action."""
    try:
        if not game.pieces:
            game.mode.set_up(lineup)
        game.mode.play()
    except GameOver as over:
        event = _resolving(over)
    except Exception as error:
        if place := locate(error):
            error.add_note(f"while running {place}")
        if game.log is not None:
            vars(error)["log"] = tuple(game.log)
        raise
    on_map = game.mode if isinstance(game.mode, MapState) else None
    return Result(
        winner=game.winner.index if game.winner else None,
        strategic_turns=on_map.strategic_turns if on_map else 0,
        turns=game.turns,
        generals=tuple(
            tuple(piece.general.name for piece in game.pieces if piece.first_side is side)
            for side in game.sides
        ),
        fired=dict(game.fired),
        log=tuple(game.log or ()),
        first=on_map.first.index if on_map else game.pieces[0].side.index,
        draw=game.draw,
        deciding_event=event,
        skills_fired=dict(game.skills_fired),
        seats=tuple(
            SeatResult(piece.role, piece.general.name, piece.side.index, piece.side is game.winner)
            for piece in game.pieces
            if piece.role
        ),
        rounds=game.encounter.round if game.encounter and not on_map else 0,
        won_by=game.won_by,
    )


def _resolving(over: GameOver) -> str | None:
    """The innermost random event that the end of the game cut short. Only the traceback knows."""
    frames = (frame for frame, _ in walk_tb(over.__traceback__))
    sources = [frame.f_locals.get("self") for frame in frames if "SOURCE_MAP" in frame.f_globals]
    return next((one.name for one in reversed(sources) if isinstance(one, RandomEvent)), None)
