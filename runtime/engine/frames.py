"""The stack of running abilities. It stops those that must stop, and those that never would."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from sgc.runtime.errors import EndlessLoop
from sgc.runtime.model.content import Method, Source

if TYPE_CHECKING:
    from sgc.runtime.model.cards import Cards
    from sgc.runtime.model.happenings import Use
    from sgc.runtime.model.pieces import Piece, Side
    from sgc.runtime.sight import Foreseen

# All are far above real play. The depth also stays within Python's own recursion limit.
MAX_DEPTH = 40
MAX_RUNS_PER_TURN = 10_000
MAX_CLAUSES_PER_RUN = 10_000


class Halt(Exception):
    """The running ability stops: it says so itself, or its owner has died or changed sides."""


class StartOver(Exception):
    """The running ability goes back to its first clause."""


class TurnCut(Exception):
    """An effect has ended the current turn."""


@dataclass(eq=False, slots=True)
class Frame:
    source: Source
    line: int
    # The piece whose loss stops the ability. A card outlives its user, and has none.
    owner: Piece | None = None
    use: Use | None = None
    # Cards left in the 处理区 for a later clause to take.
    held: list[Cards] = field(default_factory=list)
    # How many happenings had been recorded when it began.
    start: int = 0
    clauses: int = 0
    # What hangs on the question that it asked last.
    foreseen: Foreseen | None = None
    side: Side | None = field(init=False)

    def __post_init__(self) -> None:
        self.side = self.owner.side if self.owner else None

    def __str__(self) -> str:
        return f"{self.source}（{self.source.file}:{self.line}）"


class Frames:
    def __init__(self) -> None:
        self.stack: list[Frame] = []
        self._runs = 0
        self._recent: deque[Frame] = deque(maxlen=2 * MAX_DEPTH)
        # How deep the stack was when an ability asked for the turn to end.
        self._cut_depth: int | None = None
        self._unbroken = 0

    def new_turn(self) -> None:
        self._runs = 0
        self._recent.clear()
        self.forget_cut()

    def run(self, frame: Frame, method: Method, you: Piece, event: object) -> None:
        if len(self.stack) >= MAX_DEPTH:
            raise _endless(self.stack)
        frame.start = you.game.periods.recorded
        self.stack.append(frame)
        try:
            while self._run_once(frame, method, you, event):
                pass
        except RecursionError:
            raise _endless(self.stack) from None
        finally:
            self.stack.pop()

    def _run_once(self, frame: Frame, method: Method, you: Piece, event: object) -> bool:
        """True if the ability asks to be run again."""
        self._runs += 1
        self._recent.append(frame)
        if self._runs > MAX_RUNS_PER_TURN:
            raise _endless(self._recent)
        try:
            method(frame.source, you, event)
        except Halt:
            you.game.note("{}中止", frame.source)
        except StartOver:
            return True
        return False

    def before_clause(self) -> None:
        """Stops an ability that must not go on, so that no skill has to look after itself."""
        frame = self.stack[-1]
        frame.clauses += 1
        if frame.clauses > MAX_CLAUSES_PER_RUN:
            raise _endless([frame])
        if frame.owner and not (frame.owner.alive and frame.owner.side is frame.side):
            raise Halt

    def request_cut(self) -> None:
        self._cut_depth = len(self.stack)

    def forget_cut(self) -> None:
        self._cut_depth = None

    def cut_if_due(self) -> None:
        """Ends the turn once the ability that asked has finished, and any dying is settled."""
        depth = self._cut_depth
        if depth is not None and len(self.stack) < depth and not self._unbroken:
            self.forget_cut()
            raise TurnCut

    @contextmanager
    def unbroken(self) -> Iterator[None]:
        """Holds back the end of the turn until the block is through."""
        self._unbroken += 1
        try:
            yield
        finally:
            self._unbroken -= 1
        self.cut_if_due()


def start_over(piece: Piece) -> bool:
    """With the fight over there is nothing left to repeat, and the ability might never stop."""
    if piece.game.encounter or not piece.game.encounter_on_stack:
        raise StartOver
    return False


def stop(piece: Piece) -> bool:
    raise Halt


def _endless(frames: Iterable[Frame]) -> EndlessLoop:
    counts = Counter(map(str, frames))
    # What led into the loop appears once, and is not to blame.
    culprits = [name for name, count in counts.items() if count > 1] or list(counts)
    how = "互相触发" if len(culprits) > 1 else "反复发动"
    return EndlessLoop(
        f"{'与'.join(culprits)}{how}，无法停止。请加上条件或次数限制，如“每回合限一次”。"
    )
