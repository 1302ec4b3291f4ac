"""A copy of a game, in which a player can try an action out before taking it.

The game runs on the call stack, so it cannot be taken back a step. The copy follows it from one
free action to the next, and goes back to the latest for each try.
"""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress

from sgc.runtime.game import play_out
from sgc.runtime.model.content import Source
from sgc.runtime.model.decisions import Option, Question
from sgc.runtime.model.events import Event
from sgc.runtime.model.happenings import Happening
from sgc.runtime.model.hooks import Answers, Watcher
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.requests import Purpose
from sgc.runtime.session import snapshots
from sgc.runtime.session.checkpoints import Checkpoint
from sgc.runtime.session.playing import NewMode, Place, Playback
from sgc.runtime.session.record import Record, Snapshot
from sgc.runtime.session.sealing import sealed
from sgc.runtime.views.player import Decision
from sgc.runtime.views.posed import Posed, posed

# Gives the answer to try, or None to stop there.
Trying = Callable[[Posed], Option | None]
# These questions open an action, or belong to none.
_OPENING = {
    *(Question.GENERAL, Question.STRATEGY, Question.PLAY),
    *(Question.FIGHT, Question.RETREAT, Question.SKILL),
}
# After these, the view that the player has been given is too old to choose by.
_OUTCOMES = {
    *(Happening.DAMAGE, Happening.DYING, Happening.DEATH, Happening.DRAW, Happening.JUDGE),
    *(Happening.COMPARE, Happening.EVENT, Happening.TURN, Happening.STRATEGIC_TURN),
    *(Happening.MOVE, Happening.PLACE, Happening.FIGHT, Happening.RETREAT),
}


class _Stop(Exception):
    pass


class Rehearsal(Playback, Watcher):
    def __init__(self, original: Playback, record: Record, new_mode: NewMode) -> None:
        """`record` is the one that the original started from."""
        super().__init__(original.game.content, record, new_mode)
        self._original = original
        self._lines = len(self.game.log or ())
        self.game.log = None
        self.game.watcher, self.game.on_free_action = self, self._at_free_action
        self._keep()
        self._wanted = self._kept
        self._trying: Trying = lambda _: None
        self._seal = ExitStack()
        # While an action is being tried: its player, the cards and skills that it is made of, and
        # those of them that have yet to be invoked.
        self._player: int | None = None
        self._parts: set[str] = set()
        self._due: set[str] = set()

    @property
    def place(self) -> Place:
        return len(self.choices), len(self._dealer.past), self._lines

    def follow(self, free_action: Place) -> None:
        """The game has come to another, with no ability running."""
        self._wanted = free_action

    def catch_up(self) -> None:
        if self._kept != self._wanted:
            self.try_out(lambda _: None)

    def try_out(self, trying: Trying) -> None:
        """Puts the present question to `trying`, and then each that is part of the same action.

        It ends before anyone else has a say, and before anything that the player does not know.
        """
        choices, chances, _ = self._kept
        made, drawn = self._original.choices, self._original._dealer.past
        self.choices, self.coming = made[:choices], deque(made[choices:])
        self._dealer.past, self._dealer.coming = drawn[:chances], drawn[chances:]
        self._trying, self._player = trying, None
        # A skill that fails will fail again in the game itself, if the player goes through with it.
        with suppress(Exception), self._seal:
            play_out(self.game)
        self._checkpoint.restore()
        self._dealer.random.setstate(self._random)
        self._lines = self._kept[2]

    def snapshot(self) -> Snapshot | None:
        """Of the latest free action, if there has been one."""
        self.catch_up()
        is_there = self._kept == self._wanted and self.game.pieces
        return Snapshot(*self._kept, snapshots.take(self.game)) if is_there else None

    def _keep(self) -> None:
        self._kept, self._random = self.place, self._dealer.random.getstate()
        self._checkpoint = Checkpoint(self.game)

    def _at_free_action(self) -> None:
        if self._player is not None:
            raise _Stop
        if self.place == self._wanted != self._kept and not self.game.frames.stack:
            self._keep()

    def choose(self, decision: Decision) -> Option:
        if self.coming:
            if option := self.recall(decision):
                return option
            raise _Stop
        if self._player is not None and decision.side != self._player:
            raise _Stop
        step = posed(decision)
        if (self._player is not None and not self._belongs(step)) or not (
            option := self._trying(step)
        ):
            raise _Stop
        if self._player is None:
            self._player, asker = step.side, step.grounds.asker
            self._parts, self._due = {asker.name} if asker else set(), set()
            self._seal.enter_context(sealed(self.game, step.side))
        if name := option.card.name if option.card else option.name:
            self._parts.add(name)
            self._due.add(name)
        return option

    def _belongs(self, step: Posed) -> bool:
        asker, purpose = step.grounds.asker, step.grounds.purpose
        if step.question in _OPENING:
            return False
        if purpose is Purpose.HAND_LIMIT:
            return bool(step.grounds.picked)
        if purpose in (Purpose.TARGETS, Purpose.STEP) or step.question is Question.REVEAL:
            return True
        # Nothing asks only while a skill is yet to be told which card it is to supply.
        return asker.name in self._parts if asker else step.question is Question.DECLARE

    def noted(self, template: str, things: Sequence[object], only: Piece | None) -> None:
        self._lines += 1
        if self._player is None:
            return
        if template is Happening.SKILL and isinstance(skill := things[1], Source):
            if skill.name not in self._due:
                raise _Stop
            self._due.remove(skill.name)
        elif template in _OUTCOMES:
            raise _Stop

    def before_answer(self, piece: Piece, answers: Answers, event: Event | None) -> None:
        if self._player is not None and (event or piece.controller != self._player):
            raise _Stop
