"""Plays one run of a game: it puts each question to a bot, a habit or a person."""

from collections import deque
from collections.abc import Sequence
from typing import Any, Protocol

from sgc.compiler.apps.playing.lines import player_name
from sgc.compiler.apps.playing.saves import HUMAN, Save
from sgc.compiler.apps.table.drafts import Draft
from sgc.compiler.apps.table.habits import Habits
from sgc.compiler.apps.table.scenes import Json
from sgc.compiler.apps.table.stage import Stage
from sgc.runtime import Decision, Option, Player, Question, Sight
from sgc.runtime.bots import BOTS
from sgc.runtime.engine.asking import PASS
from sgc.runtime.model.content import CardKind, Content
from sgc.runtime.model.decisions import FREE_ACTIONS, is_worth_asking
from sgc.runtime.model.events import Event
from sgc.runtime.model.happenings import Happening
from sgc.runtime.model.hooks import Answers, Watcher
from sgc.runtime.model.listeners import Listener
from sgc.runtime.model.pieces import Piece
from sgc.runtime.session.playing import Session
from sgc.runtime.session.record import Record
from sgc.runtime.session.rehearsal import Rehearsal
from sgc.runtime.views.grounds import Declining
from sgc.runtime.views.posed import Posed, posed
from sgc.runtime.views.reckoning import answers_to

# Whether these are asked at all can depend on a secret, even when they cannot be declined.
_SECRET = (Question.ANSWER, Question.SKILL, Question.REVEAL)
_OPEN = (Question.FIGHT, Question.RETREAT)


class House(Protocol):
    """Whoever has the links."""

    def show_all(self) -> None: ...

    def noted(self, template: str, things: Sequence[object], only: Piece | None) -> None: ...

    def ask(self, seat: int) -> None:
        """Shows the seat its draft."""

    def wait(self) -> None:
        """Deals with one thing that has been sent. It may unwind the game."""

    def is_one_person(self, seats: Sequence[int]) -> bool: ...


class Director(Watcher):
    """Everyone is shown the game at moments that depend on no secret, and at no others.

    Only the seat that is asked hears of a question that a hidden card or general has led to.
    """

    def __init__(
        self, house: House, content: Content, save: Save, record: Record, lines: int
    ) -> None:
        """Nothing is shown until the record has been played, and the log has so many `lines`."""
        self._house, self._save, self._past = house, save, lines
        seats = range(len(save.players))
        bots = [seat for seat in seats if save.players[seat] != HUMAN]
        players = [self] * len(seats)
        self.session = Session(content, record, players, bots, self._chosen, save.new_mode)
        self.game = game = self.session.game
        game.watcher, game.on_free_action = self, self._at_free_action
        self.stage, self.rehearsal = (
            Stage(game, record.seed),
            Rehearsal(self.session, record, save.new_mode),
        )
        self.habits = [Habits(game, save, seat) for seat in seats]
        # What everyone is told that the game is waiting for.
        self.waiting: Json | None = None
        # Of the person who is being asked.
        self.draft: Draft | None = None
        self._bots: dict[tuple[int, str], Player] = {}
        # The rest of a draft that has been confirmed.
        self._queue = deque[tuple[int, Question, Option]]()
        self._is_implied = False
        self._shown = 0
        # By piece, the cards that would do in its latest window.
        self._fitting: dict[int | None, list[CardKind]] = {}
        # How many choices had been made when a piece's turn to answer last came.
        self._before_answer = 0

    @property
    def is_live(self) -> bool:
        return not self.session.coming and len(self.game.log or ()) >= self._past

    @property
    def people(self) -> list[int]:
        return [seat for seat in range(len(self._save.players)) if not self._bot_of(seat)]

    def _bot_of(self, seat: int) -> str:
        player = self._save.players[seat]
        return self._save.stand_ins[seat] if player == HUMAN else player

    def commit(self, draft: Draft) -> None:
        self._queue = deque((x.step.side, x.step.question, x.offer.option) for x in draft.entries)
        self.draft = None

    def choose(self, decision: Decision) -> Option:
        seat, self._is_implied = decision.side, self._save.players[decision.side] == HUMAN
        if self._bot_of(seat):
            return self._bot_choice(decision)
        if option := self._queued(decision):
            return option
        step = posed(decision)._replace(options=self._allowed(decision))
        is_open = step.question in _OPEN or not (step.refusal or step.question in _SECRET)
        if is_open:
            self._show(seat, f"等待{self._title(seat)}：{step.question}")
        is_asked = is_worth_asking(step.question, forced=len(step.options) == 1)
        option = self._ask(step) if is_asked else step.options[0]
        if is_open:
            self._show()
        return option or self._bot_choice(decision)

    def _chosen(self) -> None:
        choices = self.session.choices
        choices[-1] = choices[-1]._replace(implied=self._is_implied)

    def _queued(self, decision: Decision) -> Option | None:
        """A hidden skill may have come between, so that the rest of a draft no longer fits."""
        if self._queue and self._queue[0][0] == decision.side:
            _, question, option = self._queue.popleft()
            if question is decision.question and option in decision.options:
                return option
            self._queue.clear()
        return None

    def _allowed(self, decision: Decision) -> tuple[Option, ...]:
        """A general that is kept for a seat is its first pick, and no other seat's."""
        options, save = decision.options, self._save
        if decision.question is not Question.GENERAL:
            return options
        kept = [name for names in save.wishes for name in names]
        kept += save.reserved * bool(save.players[decision.side] != HUMAN)
        own = tuple(x for name in save.wishes[decision.side] for x in options if x.name == name)
        return own[:1] or tuple(one for one in options if one.name not in kept) or options

    def _bot_choice(self, decision: Decision) -> Option:
        seat = decision.side
        if (key := (seat, self._bot_of(seat))) not in self._bots:
            self._bots[key] = BOTS[key[1]](f"{self._save.record.seed} {seat}")
        option, allowed = self._bots[key].choose(decision), self._allowed(decision)
        return option if option in allowed else allowed[0]

    def _by_habit(self, step: Posed) -> Option | None:
        habits = self.habits[step.side]
        is_window = step.grounds.declining is Declining.NO_ANSWER
        if is_window and habits.ignores(self._fitting.get(step.piece, ())):
            return step.refusal
        return habits.answer(step)

    def _ask(self, step: Posed) -> Option | None:
        """None if a bot has been given the seat meanwhile."""
        if option := self._by_habit(step):
            return option
        self._past = 0
        self._queue.clear()
        self.draft = Draft(self.rehearsal, step, self.stage.scene(step.side), step)
        self._house.ask(step.side)
        while self.draft and not (self._bot_of(step.side) or (option := self._by_habit(step))):
            self._house.wait()
        self._is_implied, self.draft = self.draft is not None, None
        self._house.ask(step.side)
        return self._queue.popleft()[2] if self._queue else option

    def _title(self, seat: int) -> str:
        return self._save.names[seat] or player_name(seat, bool(self._save.mode))

    def _show(self, seat: int | None = None, text: str = "", always: bool = False) -> None:
        waiting, lines = (
            None if seat is None else {"seat": seat, "text": text},
            self.session.place[2],
        )
        is_new = always or (waiting, lines) != (self.waiting, self._shown)
        self.waiting, self._shown = waiting, lines
        if is_new and self.is_live:
            self._house.show_all()

    def _at_free_action(self) -> None:
        game = self.game
        self._queue.clear()
        if not game.frames.stack:
            self.rehearsal.follow(self.session.place)
        doer = game.encounter.current if game.encounter else None
        seat = doer.controller if doer else game.mover.index
        self._show(seat, f"{doer or game.mover}的{FREE_ACTIONS[not doer]}", always=True)

    def _has_company(self, seat: int) -> bool:
        """Whether it is a person, and someone else could learn from how long the game takes."""
        people = self.people
        return seat in people and len(people) > 1 and not self._house.is_one_person(people)

    def noted(self, template: str, things: Sequence[object], only: Piece | None) -> None:
        self.stage.aliases.follow()
        if self.is_live:
            self._house.noted(template, things, only)
        if template is Happening.SHOW:
            # What is asked next often depends on the hand, and everyone should see the card.
            self._show()

    def before_reactions(self, owner: Piece, event: Event, heard: Sequence[Listener[Any]]) -> None:
        if self._has_company(seat := owner.controller) and any(
            one.ability.optional and not (one.hidden or one.granted)
            for one in heard
            if one.you is event.piece or not one.ability.own
        ):
            self._show(seat, f"等待{self._title(seat)}：是否发动技能")

    def before_answer(self, piece: Piece, answers: Answers, event: Event | None) -> None:
        seat, self._before_answer = piece.controller, len(self.session.choices)
        if event:
            is_person = not self._bot_of(seat)
            self._fitting[piece.number] = answers_to(piece, answers, event) if is_person else []
        if self._might_answer(piece, event):
            self._show(seat, f"等待{self._title(seat)}响应")
        else:
            self._show()

    def _might_answer(self, piece: Piece, event: Event | None) -> bool:
        """For all that the other people know."""
        seat, fitting = piece.controller, self._fitting.get(piece.number, ())
        is_for_it = not event or (fitting and not self.habits[seat].ignores(fitting))
        return bool(is_for_it and piece.hand.cards and self._has_company(seat))

    def after_no_answer(self, piece: Piece, answers: Answers, event: Event | None) -> None:
        """A person who has no card is asked too, or the lack of a pause would give that away."""
        seat, since = piece.controller, self.session.choices[self._before_answer :][-1:]
        was_asked = any(
            (one.by, one.question, one.option) == (piece.number, Question.ANSWER, PASS)
            for one in since
        )
        if self.is_live and not was_asked and self._might_answer(piece, event):
            sight = Sight(self.game, seat, event, {PASS: None})
            grounds = sight.grounds(Question.ANSWER)
            self._ask(Posed(seat, piece.number, Question.ANSWER, (PASS,), 0, grounds, {}))
