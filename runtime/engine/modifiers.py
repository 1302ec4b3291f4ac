"""Answers questions about the rules' numbers and bans from the modifiers in force."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from sgc.runtime.choices import Act, Option, Question
from sgc.runtime.engine.asking import ask
from sgc.runtime.engine.listeners import Listener
from sgc.runtime.model.cards import Card, Cards
from sgc.runtime.model.content import CardKind, Modifier, RandomEvent
from sgc.runtime.model.happenings import Query
from sgc.runtime.model.terms import Stat

if TYPE_CHECKING:
    from sgc.runtime.model.pieces import Piece


def available(stat: Stat, query: Query) -> list[Listener[Modifier]]:
    """The modifiers that bear on the query, with those that a hidden general could reveal."""
    listeners = query.piece.game.listeners.of(Modifier, stat)
    return [listener for listener in listeners if listener.ready(stat, query)]


def values(stat: Stat, query: Query) -> list[Any]:
    found = []
    for listener in available(stat, query):
        if not listener.hidden or _reveals(listener):
            listener.spend()
            found.append(listener.ability.value(listener.source, listener.you, query))
    return found


def numbers(stat: Stat, query: Query) -> list[int]:
    # A missing number is unequal to itself, and changes nothing.
    return [int(value) for value in values(stat, query) if value == value]


def total(stat: Stat, query: Query) -> int:
    return sum(numbers(stat, query))


def holds(stat: Stat, query: Query) -> bool:
    return bool(values(stat, query))


def identity(owner: Piece, card: Card) -> tuple[CardKind, int]:
    """What a card counts as for `owner`, and the only option that it may take (0 for any)."""
    game = owner.game
    listeners = game.listeners.of(Modifier, Stat.IDENTITY)
    if listeners and not game.rewriting:
        query = Query(owner, Cards([card], card.printed))
        # A rewriting's own conditions see cards as printed, or they could ask about themselves.
        game.rewriting = True
        try:
            # The newest wins. This is asked at any time, so no hidden general is disturbed.
            for listener in reversed(listeners):
                if not listener.hidden and listener.ready(Stat.IDENTITY, query):
                    name, option = listener.ability.value(listener.source, listener.you, query)
                    if not isinstance(game.content.cards[name], RandomEvent):
                        return game.content.cards[name], option or 0
        finally:
            game.rewriting = False
    return card.printed, 0


def _reveals(listener: Listener[Modifier]) -> bool:
    owner = listener.owner
    listeners = owner.game.listeners
    if listener in listeners.declined or not listeners.may_ask:
        return False
    option = Option(Act.SKILL, owner.number, name=listener.source.name)
    if ask(owner, Question.REVEAL, [(option, True)], optional=True):
        return True
    listeners.declined.add(listener)
    return False
