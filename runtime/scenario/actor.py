"""The player that makes both sides' choices from a scenario's steps."""

from collections import deque
from collections.abc import Sequence

from sgc.runtime.model.cards import Card
from sgc.runtime.model.content import Content
from sgc.runtime.model.decisions import FREE_ACTIONS, Act, Option, Question
from sgc.runtime.model.pieces import Piece
from sgc.runtime.scenario.layout import Layout
from sgc.runtime.scenario.model import Check, Choice, Scenario, Step
from sgc.runtime.views.player import Decision


class Stop(Exception):
    """Play has reached a free action that no step takes."""


class Actor:
    def __init__(
        self, content: Content, scenario: Scenario, script: Sequence[Step | Check]
    ) -> None:
        self.layout = Layout(content, scenario, self)
        self.todo: deque[Check | tuple[Step, Choice]] = deque()
        for item in script:
            if isinstance(item, Check):
                self.todo.append(item)
            else:
                self.todo.extend((item, choice) for choice in item.choices)
        self.unmet: list[tuple[Check, str]] = []
        self.stopped_at: Decision | None = None
        # The targets named by the use that has just been taken.
        self._aims: list[int] = []
        # That use, once it has been asked for targets, until it has taken all that were named.
        self._aiming: tuple[Step, Choice] | None = None
        self._taken: tuple[Step, Choice] | None = None

    @property
    def next_step(self) -> tuple[Step, Choice] | None:
        return next((item for item in self.todo if not isinstance(item, Check)), None)

    def choose(self, decision: Decision) -> Option:
        if aimed := self._aim(decision):
            return aimed
        if self._aiming and self._aims:
            # The card took fewer targets than the step names.
            self.todo.appendleft(self._aiming)
            self.stopped_at = decision
            raise Stop
        self._aims, self._aiming = [], None
        if due := self.next_step:
            for option in decision.options:
                if self._fits(*due, decision, option):
                    self.run_checks()
                    self.todo.popleft()
                    self._taken = due
                    self._aims = [self.layout.pieces[label].number for label in due[1].targets]
                    return option
            if aimed := self._aim_first(*due, decision):
                return aimed
        if decision.question in FREE_ACTIONS:
            self.stopped_at = decision
            raise Stop
        return next((o for o in decision.options if o.act is Act.PASS), decision.options[0])

    def run_checks(self) -> None:
        """Checks the conditions that stand before the next step."""
        game, pieces = self.layout.game, self.layout.pieces
        # A stand-in, since any real piece of 我方 may be dead or captured by now.
        ours = Piece(game, -1, game.nobody.general, game.sides[0], 0)
        game.listeners.may_ask, game.listeners.counts_looks = False, True
        while self.todo and isinstance(check := self.todo[0], Check):
            self.todo.popleft()
            if not check.holds(ours, pieces):
                actual = (f"{what}为{measure(ours, pieces)}" for what, measure in check.actual)
                self.unmet.append((check, "，".join(actual)))
        game.listeners.may_ask, game.listeners.counts_looks = True, False

    def _aim(self, decision: Decision) -> Option | None:
        if decision.question is not Question.TARGET:
            return None
        self._aiming = self._taken
        option = next((o for o in decision.options if o.piece in self._aims), None)
        if option:
            self._aims = [number for number in self._aims if number != option.piece]
        return option

    def _aim_first(self, step: Step, choice: Choice, decision: Decision) -> Option | None:
        """An effect that calls for a use may ask for its target before its card."""
        wanted = [self.layout.pieces[label].number for label in choice.targets]
        if decision.question is not Question.PIECE:
            return None
        fitting = (one for one in decision.options if one.piece in wanted)
        return next((one for one in fitting if self._is_actor(step.actor, decision, one)), None)

    def _fits(self, step: Step, choice: Choice, decision: Decision, option: Option) -> bool:
        pieces = self.layout.pieces
        if option.act is Act.AGREE and choice.act is Act.SKILL:
            # A designer need not know whether a 可以 is a skill's first word or a later one.
            return choice.name == decision.source and self._is_actor(step.actor, decision, option)
        if decision.question is Question.SKILL and choice.act is Act.AGREE:
            choice = Choice(Act.SKILL)
        return (
            self._is_actor(step.actor, decision, option)
            and option.act is choice.act
            and choice.cell in (None, option.cell)
            and choice.name in (None, option.name)
            and (
                choice.index is None or (option.name is not None and option.number == choice.index)
            )
            and all(pieces[label].number in self._reach(option) for label in choice.targets)
            and (choice.piece is None or option == Option(option.act, pieces[choice.piece].number))
            and self._fits_card(choice, decision, option)
        )

    @staticmethod
    def _reach(option: Option) -> Sequence[int | None]:
        # A card without targets may be said to be used on its user.
        return option.targets or (option.piece,)

    def _is_actor(self, actor: str | int, decision: Decision, option: Option) -> bool:
        if isinstance(actor, int):
            return decision.side == actor
        piece = self.layout.pieces[actor]
        if decision.piece is not None:
            return decision.piece == piece.number
        return decision.side == piece.controller and option.piece in (None, piece.number)

    def _fits_card(self, choice: Choice, decision: Decision, option: Option) -> bool:
        if choice.card is None:
            return True
        if option.card:
            return choice.card.fits(*option.card)
        if decision.question is not Question.CARD or option.number is None:
            return False
        card = self.layout.dealer.last_shuffled[option.number - 1]
        return isinstance(card, Card) and choice.card.fits(card.kind.name, card.suit, card.rank)
