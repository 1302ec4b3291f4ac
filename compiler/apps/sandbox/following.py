"""Plays a laid-out test the way that the game went, and notes the steps that this takes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from sgc.compiler.apps.sandbox.facts import Facts, facts_of
from sgc.compiler.apps.sandbox.positions import Position
from sgc.compiler.apps.sandbox.retracing import Move, plain
from sgc.runtime.model.content import Content
from sgc.runtime.model.decisions import FREE_ACTIONS, Act, Option, Question
from sgc.runtime.model.state import GameOver
from sgc.runtime.model.terms import BROAD_CLASSES, COLOURS
from sgc.runtime.scenario.actor import Actor, Stop
from sgc.runtime.scenario.model import CardSpec, Choice, Scenario, Step
from sgc.runtime.views.player import Decision

# What a step can pick by its name.
_WORDS = (*COLOURS, *COLOURS.values(), *BROAD_CLASSES)


class Answer(NamedTuple):
    question: Question
    option: Option
    # How a step would give it, if one can.
    actor: str | int
    choice: Choice | None
    # How many free actions had been reached.
    stop: int


class Reached(NamedTuple):
    facts: Facts
    # The length of the log, and how many skills had come into play.
    lines: int
    fired: int


class Follower(Actor):
    """`rounds` are the game's moves before its first free action, and then those of each.

    It takes only what a step would take, so that a test can do the same.
    """

    def __init__(
        self, content: Content, scenario: Scenario, start: Position, rounds: Sequence[list[Move]]
    ) -> None:
        super().__init__(content, scenario, ())
        self._start, self._rounds, self._left = start, rounds, list(rounds[0])
        self._labels = {piece.number: label for label, piece in self.layout.pieces.items()}
        self.answers: list[Answer] = []
        self.reached: list[Reached] = []
        with suppress(Exception):
            try:
                self.layout.play()
            except GameOver:
                self._arrive()

    def _arrive(self) -> None:
        game = self.layout.game
        self.reached.append(Reached(facts_of(game), len(game.log or ()), game.skills_fired.total()))

    def choose(self, decision: Decision) -> Option:
        is_free = decision.question in FREE_ACTIONS
        if is_free:
            self._arrive()
            if len(self.reached) >= len(self._rounds):
                raise Stop
            self._left = list(self._rounds[len(self.reached)])
        wanted = self._wanted(decision)
        if is_free and wanted is None:
            raise Stop
        usual = next((o for o in decision.options if o.act is Act.PASS), decision.options[0])
        actor = self._actor(decision, wanted or usual)
        choice = self._choice(actor, decision, wanted or usual)
        option = self._fitting(actor, choice, decision)[0] if choice else usual
        if is_free and choice is None:
            raise Stop
        self.answers.append(Answer(decision.question, option, actor, choice, len(self.reached)))
        return option

    def _wanted(self, decision: Decision) -> Option | None:
        """The game may have asked questions that the test does not, and the other way round."""
        game, question = self.layout.game, decision.question
        offered = {plain(game, question, one): one for one in decision.options[::-1]}
        for place, move in enumerate(self._left):
            is_theirs = self._number(move.by) == decision.piece
            if move.by is None:
                is_theirs = is_theirs and move.side == decision.side
            option = offered.get(move.option._replace(piece=self._number(move.option.piece)))
            if move.question is question and is_theirs:
                if option:
                    del self._left[: place + 1]
                return option
        return None

    def _number(self, number: int | None) -> int | None:
        return None if number is None else self._start.number_in_test(number)

    def _actor(self, decision: Decision, option: Option) -> str | int:
        """A recruit has no label, and its side speaks for it."""
        number = option.piece if decision.piece is None else decision.piece
        return decision.side if number is None else self._labels.get(number, decision.side)

    def _fitting(self, actor: str | int, choice: Choice, decision: Decision) -> list[Option]:
        step = Step("", 0, actor, (choice,))
        return [one for one in decision.options if self._fits(step, choice, decision, one)]

    def _choice(self, actor: str | int, decision: Decision, option: Option) -> Choice | None:
        """The briefest that tells this option from the others."""
        ways = [(way, self._fitting(actor, way, decision)) for way in self._ways(decision, option)]
        exact = (way for way, fitting in ways if fitting == [option])
        return next(exact, None) or next((way for way, some in ways[::-1] if option in some), None)

    def _ways(self, decision: Decision, option: Option) -> list[Choice]:
        act, name, number = option.act, option.name, option.number
        if act is Act.SKILL:
            return [Choice(act, name=name), Choice(act, name=name, index=number)]
        if card := plain(self.layout.game, decision.question, option).card:
            whole = CardSpec(card.name, card.suit or None, card.rank if card.suit else None)
            return [Choice(act, CardSpec(card.name)), Choice(act, whole)]
        if option.cell:
            return [Choice(act, cell=option.cell)]
        if act not in (Act.PICK, Act.FIGHT):
            return [Choice(act)]
        if name in _WORDS and decision.question is Question.DECLARE:
            return [Choice(act, name=name)]
        if name is not None:
            return [Choice(act, index=number)] * (number is not None)
        label = None if option.piece is None else self._labels.get(option.piece)
        return [Choice(act, piece=label)] * (label is not None)


class _Checker(Actor):
    """The real thing, which notes what it has answered."""

    def __init__(self, content: Content, scenario: Scenario, steps: Sequence[Step]) -> None:
        super().__init__(content, scenario, steps)
        self.options: list[Option] = []
        with suppress(Exception):
            self.layout.play()

    def choose(self, decision: Decision) -> Option:
        self.options.append(super().choose(decision))
        return self.options[-1]


def needed(content: Content, scenario: Scenario, answers: list[Answer]) -> list[Answer] | int:
    """The answers that a test has to write, or else the free action that it cannot get past.

    A refusal goes without saying, unless a later step would be taken in its place.
    """
    places = {n for n, one in enumerate(answers) if one.choice and one.option.act is not Act.PASS}
    while True:
        kept = _with_targets([(n, answers[n]) for n in sorted(places)])
        steps = [Step("", 0, one.actor, (one.choice,)) for one in kept if one.choice]
        given = _Checker(content, scenario, steps).options
        differing = (n for n, one in enumerate(answers) if given[n : n + 1] != [one.option])
        if (place := next(differing, None)) is None:
            return kept
        stop = answers[place].stop
        unsaid = [n for n in range(place + 1) if n not in places and answers[n].choice]
        unsaid = [n for n in unsaid if answers[n].stop >= stop - 1]
        if not unsaid:
            return stop
        own = [n for n in unsaid if answers[n].actor == answers[place].actor]
        places.add((own or unsaid)[-1])


def _with_targets(answers: list[tuple[int, Answer]]) -> list[Answer]:
    """Folds the targets that come straight after a use into it."""
    folded: list[Answer] = []
    follows = -1
    for place, answer in answers:
        use = folded[-1] if place == follows and answer.question is Question.TARGET else None
        label = answer.choice and answer.choice.piece
        if use and use.choice and label and answer.option.piece in use.option.targets:
            aimed = replace(use.choice, targets=(*use.choice.targets, label))
            folded[-1] = use._replace(choice=aimed)
        else:
            folded.append(answer)
        follows = place + 1
    return folded
