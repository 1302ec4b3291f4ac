"""Answers questions about the rules' numbers and bans from the modifiers in force."""

from collections.abc import Sequence
from typing import Any

from sgc.runtime.engine.asking import ask
from sgc.runtime.engine.listeners import count_use, is_enabled, is_ready
from sgc.runtime.model.cards import Card, Cards
from sgc.runtime.model.content import CardKind, Limit, Modifier, RandomEvent
from sgc.runtime.model.decisions import Act, Option, Question
from sgc.runtime.model.events import Query
from sgc.runtime.model.hooks import Identity
from sgc.runtime.model.listeners import Listener
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import Stat, whole

_IDENTITY, _DISABLED = Stat.IDENTITY, Stat.DISABLED
_INVOCATIONS, _EXTRA_INVOCATIONS = Stat.INVOCATIONS, Stat.EXTRA_INVOCATIONS


def available(stat: Stat, query: Query) -> list[Listener[Modifier]]:
    """The modifiers that bear on the query, with those that a hidden general could reveal."""
    game = query.piece.game
    found: list[Listener[Modifier]] = []
    # A modifier that asks about its own stat gets the answer without modifiers.
    if stat in game.evaluating:
        return found
    for listener in game.listeners.awake.get(stat, ()):
        if listener.you is query.piece or not listener.ability.own:
            game.evaluating.add(stat)
            try:
                if is_ready(listener, stat, query):
                    found.append(listener)
            finally:
                game.evaluating.discard(stat)
    return found


def bears_on(piece: Piece, stat: Stat) -> bool:
    """False only if a query about the piece would find no modifier, and so need not be made."""
    for listener in piece.game.listeners.awake.get(stat, ()):
        is_about = listener.you is piece or not listener.ability.own
        if is_about and (not listener.is_conditional or is_enabled(listener)):
            return stat not in piece.game.evaluating
    return False


def value_of(listener: Listener[Modifier], query: Query) -> Any:
    evaluating, ability = query.piece.game.evaluating, listener.ability
    evaluating.add(ability.stat)
    try:
        return ability.value(listener.source, listener.you, query)
    finally:
        evaluating.discard(ability.stat)


def values(stat: Stat, query: Query) -> list[Any]:
    found = []
    for listener in available(stat, query):
        if not listener.hidden or _reveals(listener):
            count_use(listener)
            found.append(value_of(listener, query))
    return found


def numbers(stat: Stat, query: Query) -> list[int]:
    if stat not in query.piece.game.listeners.awake:
        return []
    found = values(stat, query)
    # A missing number is unequal to itself, and changes nothing.
    return [int(value) for value in found if value == value] if found else found


def total(stat: Stat, query: Query) -> int:
    return sum(numbers(stat, query)) if stat in query.piece.game.listeners.awake else 0


def total_for(piece: Piece, stat: Stat) -> int:
    """As `total`, for a stat that asks about nothing but the piece."""
    is_changed = stat in piece.game.listeners.awake and bears_on(piece, stat)
    return total(stat, Query(piece)) if is_changed else 0


def holds_for(piece: Piece, stat: Stat) -> bool:
    """Likewise, as `holds`."""
    return stat in piece.game.listeners.awake and holds(stat, Query(piece))


def holds(stat: Stat, query: Query) -> bool:
    return stat in query.piece.game.listeners.awake and bool(values(stat, query))


def spend_one(stat: Stat, query: Query) -> bool:
    """Uses the first that can be had, and one with no limit before any with."""
    for listener in sorted(available(stat, query), key=lambda one: len(one.ability.limits)):
        if not listener.hidden or _reveals(listener):
            count_use(listener)
            return True
    return False


def of_side(stat: Stat, members: Sequence[Piece]) -> list[Any]:
    """Each modifier counts once, however many of the members it is said of."""
    queries = {one: query for query in map(Query, members) for one in available(stat, query)}
    found = []
    for listener, query in queries.items():
        if not listener.hidden or _reveals(listener):
            count_use(listener)
            found.append(value_of(listener, query))
    return found


def peek(stat: Stat, query: Query, player: int | None = None) -> list[Any]:
    """Nothing is used, and no hidden general is disturbed. The player's own count all the same."""
    shown = (one for one in available(stat, query) if not one.hidden or player in one.owner.viewers)
    return [value_of(one, query) for one in shown]


def _unchanged(stat: Stat, owner: Piece, card: Card, kind: CardKind) -> Query:
    """A query about the card as it would be without the stat's modifiers."""
    owner.game.evaluating.add(stat)
    try:
        return Query(owner, Cards([card], kind))
    finally:
        owner.game.evaluating.discard(stat)


def may_rewrite(owner: Piece) -> bool:
    """False only if every card in the piece's hand is sure to be what it is printed as."""
    return _IDENTITY in owner.game.listeners.awake and bears_on(owner, _IDENTITY)


def identity(owner: Piece, card: Card) -> Identity:
    """What a card in hand counts as. The newest rewriting wins."""
    game = owner.game
    if bears_on(owner, _IDENTITY):
        query = _unchanged(_IDENTITY, owner, card, card.printed)
        for listener in reversed(available(_IDENTITY, query)):
            name, option = value_of(listener, query)
            if not (listener.hidden or isinstance(game.content.cards[name], RandomEvent)):
                return game.content.cards[name], option or 0, listener.source.name
    return card.printed, 0, ""


def suit(owner: Piece, card: Card) -> str:
    if not bears_on(owner, Stat.SUIT):
        return card.printed_suit
    query = _unchanged(Stat.SUIT, owner, card, card.role)
    return str([card.printed_suit, *peek(Stat.SUIT, query)][-1])


def is_disabled(owner: Piece, skill: str, classes: tuple[str, ...]) -> bool:
    is_changed = _DISABLED in owner.game.listeners.awake and bears_on(owner, _DISABLED)
    return is_changed and bool(peek(_DISABLED, Query(owner, skill=skill, classes=classes)))


def extra_invocations(owner: Piece, skill: str, limit: Limit) -> float:
    """How many more times than the limit says. The newest that sets the number wins."""
    awake = owner.game.listeners.awake
    if _EXTRA_INVOCATIONS not in awake and _INVOCATIONS not in awake:
        return 0
    query = Query(owner, skill=skill, period=limit.period)
    times = [limit.times, *map(whole, peek(_INVOCATIONS, query))][-1]
    return times - limit.times + sum(map(whole, peek(_EXTRA_INVOCATIONS, query)))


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
