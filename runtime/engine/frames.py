"""Runs abilities. It stops those that must stop, and those that never would."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from sgc.runtime.errors import EndlessLoop
from sgc.runtime.model.content import Method
from sgc.runtime.model.events import Event
from sgc.runtime.model.frames import Frame, Frames
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import whole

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


def run(frame: Frame, method: Method, you: Piece, event: Event | None) -> None:
    game = you.game
    frames, stack = game.frames, game.frames.stack
    if len(stack) >= MAX_DEPTH:
        raise _endless(stack)
    frame.start, frame.you = game.periods.recorded, you
    stack.append(frame)
    try:
        while True:
            frames.runs += 1
            frames.recent.append(frame)
            if frames.runs > MAX_RUNS_PER_TURN:
                raise _endless(frames.recent)
            try:
                method(frame.source, you, event)
                break
            except StartOver:
                frame.is_repeating = True
    except Halt:
        game.note("{}中止", frame.source)
    except RecursionError:
        raise _endless(stack) from None
    finally:
        stack.pop()
    for cards in frame.held:
        game.sweep(cards)
    if frames.cut_depth is not None:
        _cut_if_due(frames)


def before_clause(game: State) -> None:
    """Stops an ability that must not go on, so that no skill has to look after itself."""
    frame = game.frames.stack[-1]
    frame.clauses += 1
    if frame.clauses > MAX_CLAUSES_PER_RUN:
        raise _endless([frame])
    if frame.owner and not (frame.owner.alive and frame.owner.side is frame.side):
        raise Halt


def repeat(piece: Piece, times: float) -> Iterator[int]:
    """Each round counts as a clause, so that a loop which does nothing is cut too."""
    for done in range(whole(times)):
        before_clause(piece.game)
        yield done


def _cut_if_due(frames: Frames) -> None:
    """Ends the turn once the ability that asked has finished, and any dying is settled."""
    depth = frames.cut_depth
    if depth is not None and len(frames.stack) < depth and not frames.deferrals:
        frames.cut_depth = None
        raise TurnCut


@contextmanager
def deferring_cut(game: State) -> Iterator[None]:
    """Holds back the end of the turn until the block is through."""
    game.frames.deferrals += 1
    try:
        yield
    finally:
        game.frames.deferrals -= 1
    _cut_if_due(game.frames)


def start_over(piece: Piece) -> bool:
    """Once out of the fight there is nothing left to repeat, and the ability might never stop."""
    game = piece.game
    has_left = game.frames.stack[-1].was_fighting and not piece.fighting
    if not has_left and (game.encounter or not game.encounter_on_stack):
        raise StartOver
    return False


def fewest(piece: Piece) -> int:
    """What 任意张 has to come to. Otherwise a flow that repeats might leave no way out."""
    return int(not any(frame.is_repeating for frame in piece.game.frames.stack[-1:]))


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
