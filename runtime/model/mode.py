"""What the rules of a fight leave to the kind of game that is being played."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, NoReturn

from sgc.runtime.model.events import Damage, Event, Use
from sgc.runtime.model.pieces import Piece

if TYPE_CHECKING:
    from sgc.runtime.model.state import Encounter


class Lineup(NamedTuple):
    """What has been settled before the game. The players pick for any seat that it leaves out."""

    # The player who goes first.
    first: int
    # Generals' names, by player and place. Place 0 is the lord's, or a seat's only one.
    seats: Mapping[tuple[int, int], str]


class Mode(ABC):
    """One is made for each game, and adds its sides. It keeps its own state as plain data."""

    player_count: int

    @abstractmethod
    def set_up(self, lineup: Lineup | None) -> None:
        """Makes the cards and the pieces, each with its side, controller and viewers."""

    @abstractmethod
    def play(self) -> NoReturn:
        """Plays until GameOver, from the set-up or from the start of a free action."""

    @abstractmethod
    def is_in_play(self, piece: Piece) -> bool:
        """Whether its skills can work. True of a fighter, and of the dead until `after_deaths`."""

    @abstractmethod
    def enables(self, piece: Piece, tags: tuple[str, ...]) -> bool:
        """Whether a piece in play can use a skill that has one of the `CONDITIONAL_TAGS`."""

    @abstractmethod
    def distance(self, piece: Piece, other: Piece) -> int:
        """Between two seats of the encounter, before modifiers."""

    @abstractmethod
    def after_round(self, encounter: Encounter) -> None:
        """The place to end a fight that has gone on too long."""

    @abstractmethod
    def check_victory(self, victims: Sequence[Piece]) -> None:
        """Raises `State.finish` if these deaths decide the game. Nothing has reacted to them."""

    @abstractmethod
    def after_deaths(self, victims: Sequence[Piece], killer: Piece) -> None:
        """The death skills have run. Takes the victims out of play, and deals out what follows."""

    def before_turn(self, piece: Piece) -> None:  # noqa: B027
        """Comes before anything can react to the start of the piece's turn."""

    def after_encounter(self, encounter: Encounter) -> None:  # noqa: B027
        """It is over, and nothing of it is still resolving."""

    def absorb(self, piece: Piece, amount: int, damage: Damage | None) -> int:
        """Takes some of a damage, or of a loss of 体力, in the piece's place. Returns how much."""
        return 0

    def witness_use(self, use: Use) -> None:  # noqa: B027
        """Everyone has seen the card used. Where roles are hidden, that is evidence."""

    def witness_choice(self, chooser: Piece, chosen: Sequence[Piece], intent: int) -> None:  # noqa: B027
        """Likewise of pieces that have been singled out for help (1) or harm (-1)."""

    def order_outsiders(self, pieces: list[Piece], event: Event) -> list[Piece]:
        """The order in which pieces that are not fighting react, after those that are."""
        return sorted(pieces, key=lambda piece: piece.number)
