"""A compiled scenario."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from sgc.runtime.model.decisions import Act
from sgc.runtime.model.pieces import Piece

# Takes a piece of 我方, from whose side 己方 and 敌方 are read, and the pieces by their labels.
Probe = Callable[[Piece, dict[str, Piece]], Any]


@dataclass(frozen=True, eq=False)
class CardSpec:
    name: str
    suit: str | None = None
    rank: int | None = None

    def fits(self, name: str, suit: str, rank: float | None) -> bool:
        return self.name == name and self.suit in (None, suit) and self.rank in (None, rank)


@dataclass
class Seat:
    label: str
    side: int
    general: str
    cell: str | None = None
    hp: int | None = None
    gender: str | None = None
    is_lord: bool = False
    fighting: bool = True
    standby: bool = False
    face_up: bool = True
    chained: bool = False
    flipped: bool = False
    marks: dict[str, int] = field(default_factory=dict)
    # By area, or by the name of a private pile in quotation marks.
    cards: dict[str, list[CardSpec]] = field(default_factory=dict)
    # In a seated game, where it decides the side.
    role: str = ""
    max_hp: int | None = None
    shield: int | None = None
    # Skills that it has beyond its general's, each as its owner's name and its own; and lacks.
    gained: list[tuple[str, str]] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Choice:
    """One answer to one decision. The fields that are set have to match the option."""

    act: Act
    card: CardSpec | None = None
    piece: str | None = None
    cell: str | None = None
    name: str | None = None
    index: int | None = None
    targets: tuple[str, ...] = ()


@dataclass(frozen=True)
class Step:
    text: str
    line: int
    # A piece's label, or a side's index.
    actor: str | int
    choices: tuple[Choice, ...]
    forbidden: bool = False


@dataclass(frozen=True)
class Check:
    text: str
    line: int
    holds: Probe
    # What to measure and show if it does not hold.
    actual: tuple[tuple[str, Probe], ...] = ()


@dataclass(frozen=True)
class Laid:
    """Tokens that lie on the map from the start. Nothing waits on them."""

    cell: str
    # The label of the piece whose they are.
    owner: str
    name: str
    count: int
    face_down: bool


@dataclass
class Scenario:
    name: str
    file: str
    seats: list[Seat] = field(default_factory=list)
    deck_top: list[CardSpec] = field(default_factory=list)
    # Whether the rest of the deck lies under `deck_top`.
    whole_deck: bool = True
    discard: list[CardSpec] = field(default_factory=list)
    pool: list[str] | None = None
    durability: dict[str, int] = field(default_factory=dict)
    # A piece whose turn is about to begin, or a side whose strategic turn is.
    start: str | int | None = None
    script: list[Step | Check] = field(default_factory=list)
    tokens: list[Laid] = field(default_factory=list)
    # The piece that `start` names is in its 出牌阶段 already.
    is_playing: bool = False
    # What is left to the side that `start` names, whose strategic turn is then under way.
    points: int | None = None
