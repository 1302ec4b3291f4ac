"""Plays a game on from its record, and keeps the record up."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress

from sgc.runtime.game import Game, Result, play_out
from sgc.runtime.model.content import Content
from sgc.runtime.model.decisions import FREE_ACTIONS, Option, Question
from sgc.runtime.model.mode import Mode
from sgc.runtime.model.state import State
from sgc.runtime.modes.choosing import mode_of
from sgc.runtime.session import snapshots
from sgc.runtime.session.chance import RecordingDealer, ids
from sgc.runtime.session.objects import Unstorable
from sgc.runtime.session.record import Record, SavedChoice, Snapshot
from sgc.runtime.views.player import Decision, Player

NewMode = Callable[[State], Mode]
# How many choices, chances and lines of the log there have been.
Place = tuple[int, int, int]


class Playback:
    """A game that starts from the record's last snapshot, and goes by its choices and chances."""

    game_class: type[Game] = Game

    def __init__(self, content: Content, record: Record, new_mode: NewMode) -> None:
        start = record.snapshots[-1] if record.snapshots else Snapshot(0, 0, 0, {})
        past, coming = record.chances[: start.chances], record.chances[start.chances :]
        self._dealer = RecordingDealer(record.seed, past, coming)
        self.game = game = self.game_class(content, (), self._dealer, True, new_mode)
        game.players = [self] * game.mode.player_count
        self._dealer.cards = lambda: game.cards
        if record.snapshots:
            snapshots.restore(start.state, game)
            if len(record.player_logs) != len(game.player_logs):
                raise snapshots.BadSnapshot
            game.log = record.log[: start.lines]
            game.player_logs = [lines[: start.lines] for lines in record.player_logs]
        self.choices = record.choices[: start.choices]
        self.coming = deque(record.choices[start.choices :])
        self._seed, self._snapshots = record.seed, record.snapshots

    @property
    def record(self) -> Record:
        game, chances = self.game, self._dealer.past[:]
        log, player_logs = list(game.log or ()), [lines[:] for lines in game.player_logs]
        return Record(self._seed, self.choices[:], chances, log, player_logs, self._snapshots)

    @property
    def place(self) -> Place:
        return len(self.choices), len(self._dealer.past), len(self.game.log or ())

    def choose(self, decision: Decision) -> Option:
        raise NotImplementedError

    def recall(self, decision: Decision) -> Option | None:
        """Takes the next of the coming choices, if it answers this decision."""
        if not self.coming or (option := self._find(self.coming[0], decision)) is None:
            return None
        implied = self.coming.popleft().implied
        self.choices.append(self.saved(decision, option)._replace(implied=implied))
        return option

    def _find(self, choice: SavedChoice, decision: Decision) -> Option | None:
        asked = (choice.side, choice.question) == (decision.side, decision.question)
        if not asked or choice.by not in (None, decision.piece):
            return None
        if choice.unseen:
            return next((o for o in decision.options if self._unseen(o) == choice.unseen), None)
        wanted = _id(choice.option, choice.question)
        found = [one for one in decision.options if _id(one, choice.question) == wanted]
        # Where a name decides, its number only tells a skill's abilities apart.
        return min(found, key=lambda one: one.number != choice.option.number, default=None)

    def saved(self, decision: Decision, option: Option) -> SavedChoice:
        unseen = self._unseen(option) if decision.question is Question.CARD else ""
        answer = (decision.side, decision.piece, decision.question, option, unseen, decision.source)
        return SavedChoice(*answer, len(decision.options) == 1, len(self.game.log or ()))

    def _unseen(self, option: Option) -> str:
        is_blind = option.card is None and option.number is not None
        return ids([self.game.offered[option]], self.game.cards)[0] if is_blind else ""


def _id(option: Option, question: Question) -> object:
    """What no rewording changes. An option of a menu goes by its number, never by its text."""
    by_name = option.name is not None and question is not Question.OPTION
    return *option[:4], option.name if by_name else option.number


class Session(Playback):
    """Takes a new record, or one that `resuming.resume` has fitted to the content.

    The players are asked once the record has run out. Those in `reminded` are asked before that
    too, and their answers ignored, so that a bot comes to remember what it did.
    """

    def __init__(
        self,
        content: Content,
        record: Record,
        players: Sequence[Player],
        reminded: Sequence[int] = (),
        on_choice: Callable[[], object] = tuple,
        new_mode: NewMode = mode_of,
    ) -> None:
        super().__init__(content, record, new_mode)
        self._players, self._reminded, self._on_choice = players, reminded, on_choice
        self._earlier = record.snapshots
        # Only the latest snapshot is kept, so none is taken before the last free action.
        made = enumerate(record.choices)
        free = (n for n, one in made if one.question in FREE_ACTIONS and not one.source)
        self._first_worth_storing = max(free, default=0)
        self.game.on_free_action = self._take_snapshot

    def play(self) -> Result:
        return play_out(self.game)

    def choose(self, decision: Decision) -> Option:
        player = self._players[decision.side]
        advice = player.choose(decision) if decision.side in self._reminded else None
        if option := self.recall(decision):
            return option
        # What was recorded after this point belongs to a game that has gone otherwise.
        self.coming.clear()
        self._dealer.coming.clear()
        option = advice or player.choose(decision)
        if option in decision.options:
            self.choices.append(self.saved(decision, option))
            self._on_choice()
        return option

    def _take_snapshot(self) -> None:
        place = self.place
        if place[0] < self._first_worth_storing or any(one[:3] == place for one in self._earlier):
            return
        # In a fight that a skill has started, the snapshot from before the skill stays the latest.
        with suppress(Unstorable):
            self._snapshots = [*self._earlier, Snapshot(*place, snapshots.take(self.game))]
