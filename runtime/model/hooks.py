"""The calls that go up through the layers. `game.Game` connects each to what answers it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from sgc.runtime.model.cards import Card
from sgc.runtime.model.content import CardKind, Limit, Usage
from sgc.runtime.model.decisions import Option, Question
from sgc.runtime.model.events import Event
from sgc.runtime.model.listeners import Listener
from sgc.runtime.model.pieces import Piece

# A card's kind, the only option of its 选择一项 that it may take (0 for any), and the skill
# that has rewritten it.
Identity = tuple[CardKind, int, str]
# The kinds of card that may be used in answer to one timing, and how.
Answers = Mapping[CardKind, Sequence[Usage]]


class Watcher:
    """Follows a game in order to show it. No call depends on which cards are in whose hand."""

    def noted(self, template: str, things: Sequence[object], only: Piece | None) -> None:
        """With the arguments of `State.note`, once the line is in the log."""

    def before_reactions(self, owner: Piece, event: Event, heard: Sequence[Listener[Any]]) -> None:
        """These abilities of the owner's wait for the timing, whether or not they are ready."""

    def before_answer(self, piece: Piece, answers: Answers, event: Event | None) -> None:
        """It is the piece's turn in a window. With no event, an effect wants a card of it."""

    def after_no_answer(self, piece: Piece, answers: Answers, event: Event | None) -> None:
        """It has come up with no card. It was asked only if it had one."""


class Hooks:
    # The model asks the engine what modifiers have made of a card or a skill.
    identity: Callable[[Piece, Card], Identity]
    suit: Callable[[Piece, Card], str]
    is_disabled: Callable[[Piece, str, tuple[str, ...]], bool]
    extra_invocations: Callable[[Piece, str, Limit], float]

    # The engine asks the rules to let cards answer an event, and to clear the 处理区.
    can_answer: Callable[[Collection[CardKind]], bool]
    open_window: Callable[[Answers, Event], None]
    sweep: Callable[[Iterable[Card]], None]

    # Play turns to whoever is running the game, with the arguments of `asking.ask_player`.
    decide: Callable[[int, int | None, Question, Mapping[Option, object], int, object], Option]
    # Called as a 出牌阶段 or strategic turn is about to list its options. If no ability is
    # running, the state is all that `Mode.play` needs to go on from there.
    on_free_action: Callable[[], object] | None
    watcher: Watcher | None
