"""Plays a game's record again, to see where a test could begin and what happened from there."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from sgc.compiler.apps.sandbox.facts import Facts, facts_of
from sgc.compiler.apps.sandbox.positions import Position, position_of, spec_of
from sgc.runtime.game import Game, play_out
from sgc.runtime.model.cards import Card
from sgc.runtime.model.content import Content, General
from sgc.runtime.model.dealer import Dealer
from sgc.runtime.model.decisions import FREE_ACTIONS, Option, Question, card_view
from sgc.runtime.model.happenings import Happening
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.state import State
from sgc.runtime.scenario.model import CardSpec
from sgc.runtime.session.playing import NewMode, Playback
from sgc.runtime.session.record import Record
from sgc.runtime.session.resuming import resume
from sgc.runtime.views.player import Decision

T = TypeVar("T")
_TURNS = (Happening.TURN, Happening.STRATEGIC_TURN)
# How far back a test may begin.
_MOST_TURNS = 5


class Move(NamedTuple):
    side: int
    by: int | None
    question: Question
    option: Option


class Stop(NamedTuple):
    """A free action, or the end of the game, and the moves from there to the next."""

    facts: Facts
    # How many fights had been dealt.
    deals: int
    moves: list[Move]


@dataclass
class Opening:
    position: Position
    # The first of the trace's stops that a test from here comes to.
    stop: int
    turn_begins: bool
    # What is chosen on the way to that.
    moves: list[Move] = field(default_factory=list)
    # The deck, or the next fight's; and what came under it when the discards were shuffled in.
    deck: list[CardSpec] | None = None
    refills: list[CardSpec] = field(default_factory=list)
    # How many fights had been dealt when that deck was.
    deals: int = 0
    recruits: list[str] = field(default_factory=list)


def plain(game: Game, question: Question, option: Option) -> Option:
    """The same in any game, where a card's number in a hidden hand is a matter of chance."""
    is_blind = question is Question.CARD and option.card is None
    if is_blind and isinstance(hidden := game.offered[option], Card):
        return Option(option.act, option.piece, card_view(hidden))
    return option._replace(targets=())


class _Ended(Exception):
    pass


class _TurnWatching(Game):
    trace: "Trace"

    def note(self, template: str, *things: object, only: Piece | None = None) -> None:
        super().note(template, *things, only=only)
        if template in _TURNS:
            self.trace.turn_begins()


class Trace(Playback):
    """`start` is how many choices had been made when the designer asked for a test."""

    game_class = _TurnWatching

    def __init__(self, content: Content, record: Record, new_mode: NewMode, start: int) -> None:
        # That leaves only the snapshots that the game cannot be played again without.
        super().__init__(content, resume(content, record, new_mode).record, new_mode)
        assert isinstance(self.game, _TurnWatching)
        self.game.trace, self._start = self, start
        # The sandbox or new content has come between the start and the present.
        self.starts_late = len(self.choices) > start
        # Earliest first: the last turns' beginnings, this turn's first free action, and the start.
        self.openings: list[Opening] = []
        self.stops: list[Stop] = []
        self._turn: Opening | None = None
        self.game.dealer = self._witness = _Witness(self.game, self.openings)
        # A skill that fails ends the trace where it ended the game.
        with suppress(Exception):
            play_out(self.game)
            self._stop()
        self._forget_unreached()

    def _forget_unreached(self) -> None:
        """A turn that began before the start is no opening if its free action comes after it."""
        while self.openings and self.openings[-1].turn_begins:
            self.openings.pop()

    def _stop(self) -> None:
        self.stops.append(Stop(facts_of(self.game), self._witness.deals, []))

    def _opening(self, turn_begins: bool) -> Opening:
        game = self.game
        deck = list(map(spec_of, game.deck.cards)) if game.encounter else None
        position = position_of(game, turn_begins)
        return Opening(position, len(self.stops), turn_begins, deck=deck, deals=self._witness.deals)

    def turn_begins(self) -> None:
        if len(self.choices) <= self._start:
            self._turn = self._opening(turn_begins=True)
            # From now on, so that it hears what chance gives before the first free action.
            self.openings.append(self._turn)

    def _arrive(self) -> None:
        turn, self._turn = self._turn, None
        if len(self.choices) <= self._start or not self.stops:
            turns = [one for one in self.openings if one.turn_begins][-_MOST_TURNS:]
            first = [] if turn else [one for one in self.openings if not one.turn_begins][:1]
            self.openings[:] = [*turns, *first, self._opening(turn_begins=False)]
        else:
            self._forget_unreached()
        self._stop()

    def choose(self, decision: Decision) -> Option:
        if decision.question in FREE_ACTIONS:
            self._arrive()
        if (option := self.recall(decision)) is None:
            raise _Ended
        question = decision.question
        move = Move(decision.side, decision.piece, question, plain(self.game, question, option))
        for holder in (*self.stops[-1:], self._turn):
            if holder:
                holder.moves.append(move)
        return option


class _Witness(Dealer):
    """Tells the openings what chance gives, for a test to lay out beforehand."""

    def __init__(self, game: State, openings: list[Opening]) -> None:
        self._game, self._dealer, self._openings = game, game.dealer, openings
        self.random, self.deals = game.dealer.random, 0
        self._just_dealt: list[list[CardSpec]] = []

    def shuffled(self, items: Sequence[T]) -> list[T]:
        order = self._dealer.shuffled(items)
        for one in self._openings if items is self._game.discard.cards else ():
            if one.deals == self.deals:
                one.refills += [spec_of(card) for card in order if isinstance(card, Card)]
        return order

    def calls(self, items: Sequence[T]) -> Iterator[T]:
        for item in self._dealer.calls(items):
            taken = [piece.general for piece in self._game.pieces]
            if isinstance(item, General) and item not in taken:
                for one in self._openings:
                    one.recruits.append(item.name)
            yield item

    def new_deck(self, cards: Sequence[Card]) -> list[Card]:
        deck, self._just_dealt = self._dealer.new_deck(cards), []
        self.deals += 1
        for one in self._openings:
            if one.deck is None:
                one.deck, one.deals = list(map(spec_of, deck)), self.deals
                self._just_dealt.append(one.deck)
        return deck

    def position(self, deck_size: int) -> int:
        place = self._dealer.position(deck_size)
        events = [spec_of(card) for card in self._game.removed.cards if card.is_random_event]
        for deck in self._just_dealt:
            deck.insert(len(deck) - deck_size + place, events[0])
        return place
