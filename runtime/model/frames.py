"""The stack of running abilities."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from sgc.runtime.model.cards import Cards
from sgc.runtime.model.content import Source
from sgc.runtime.model.pieces import Piece, Side
from sgc.runtime.outlook import Outlook

if TYPE_CHECKING:
    from sgc.runtime.model.events import Event, Use

    # 你, the event at hand, the pieces chosen so far, and an outlook for each answer.
    Foreseen = tuple[
        Piece, Event | None, tuple[Piece | list[Piece] | None, ...], tuple[Outlook, ...]
    ]


@dataclass(eq=False, slots=True)
class Frame:
    source: Source
    line: int
    # The piece whose loss stops the ability. A card outlives its user, and has none.
    owner: Piece | None = None
    use: Use | None = None
    # Cards left in the 处理区 for a later clause to take.
    held: tuple[Cards, ...] = ()
    # How many events had been recorded when it began.
    start: int = 0
    clauses: int = 0
    is_repeating: bool = False
    # What hangs on the question that it asked last.
    foreseen: Foreseen | None = None
    # The pieces that its owner has chosen in it.
    chosen: tuple[Piece, ...] = ()
    # The piece that has to be its first choice, if it was invoked on one.
    aim: Piece | None = None
    # Its 你, once it runs.
    you: Piece | None = None
    # What set it off, and whether it is having two pieces play cards by turns.
    cause: Event | None = None
    is_duelling: bool = False
    side: Side | None = field(init=False, default=None)
    was_fighting: bool = field(init=False, default=False)

    def __post_init__(self) -> None:
        if self.owner:
            self.side, self.was_fighting = self.owner.side, self.owner.fighting

    def __str__(self) -> str:
        return f"{self.source}（{self.source.file}:{self.line}）"


class Frames:
    def __init__(self) -> None:
        self.stack: list[Frame] = []
        # How many have run in this turn, and the latest of them, to blame for a loop.
        self.runs = 0
        self.recent: deque[Frame] = deque(maxlen=80)
        # How deep the stack was when an ability asked for the turn to end.
        self.cut_depth: int | None = None
        # How deep it was when the abilities that are being considered were set off.
        self.reacting_at = -1
        # How many dyings and deaths have to be settled before it may.
        self.deferrals = 0
        # How deep it was when the encounter began. What started that asks nothing in it.
        self.fight_depth = 0

    def new_turn(self) -> None:
        self.runs, self.cut_depth = 0, None
        self.recent.clear()
