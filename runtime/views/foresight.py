"""What a player could tell beforehand of an effect: its conditions, and what it would set off."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from sgc.runtime.engine import modifiers
from sgc.runtime.engine.listeners import is_ready
from sgc.runtime.model.cards import Card, Cards
from sgc.runtime.model.content import CONVERSIONS, Content, Trigger
from sgc.runtime.model.decisions import CardView, card_view
from sgc.runtime.model.events import Aim, Damage, Effect, Event, Query, Use
from sgc.runtime.model.listeners import Listener
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.secrecy import knows_general
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import Deed, Moment, Stat
from sgc.runtime.outlook import CARD, Gauge, Outlook
from sgc.runtime.views.covering import Looking, Peeked
from sgc.runtime.views.reckoning import answers_to

_MOMENTS = (Moment.DURING, Moment.AFTER)
_OF_DAMAGE = tuple((deed, when) for deed in (Deed.DEALT, Deed.DAMAGED) for when in _MOMENTS)
_OF_USE = tuple((deed, when) for deed in (Deed.USED, Deed.TARGETED) for when in _MOMENTS)
_OF_AIM = tuple((deed, when) for deed in (Deed.AIMED, Deed.AIMED_AT) for when in _MOMENTS)
_DEALT, _TAKEN, _CAP = Stat.DAMAGE_DEALT, Stat.DAMAGE_TAKEN, Stat.DAMAGE_CAP
_PREVENTED = Stat.DAMAGE_PREVENTED
_ON_DAMAGE = frozenset((_DEALT, _TAKEN, _CAP, _PREVENTED, *_OF_DAMAGE))


class Reaction(NamedTuple):
    """An ability that would be set off."""

    you: int
    outlook: Outlook
    optional: bool
    # Below 1 if its conditions rest on a secret.
    odds: float


def read(game: State, player: int, gauge: Gauge, given: Mapping[str, object]) -> float | None:
    """None if it needs what is not given or not known. With no card, the average of the deck."""
    if gauge.needs == (CARD,) and CARD not in given:
        return _over_the_deck(game.content, gauge)
    if any(need not in given and need != CARD for need in gauge.needs):
        return None
    is_open = CARD in gauge.needs and CARD not in given
    cases = [{**given, CARD: card} for card in _deck(game.content)] if is_open else [given]
    with suppress(Peeked), Looking(game, player):
        return _average(gauge, cases)
    return None


def _average(gauge: Gauge, cases: Sequence[Mapping[str, object]]) -> float:
    values = (gauge.read(*[case[need] for need in gauge.needs]) for case in cases)
    # A missing number is unequal to itself.
    numbers = (one if isinstance(one, int | float) else bool(one) for one in values)
    return sum(one for one in numbers if one == one) / max(len(cases), 1)


@lru_cache(maxsize=1024)
def _over_the_deck(content: Content, gauge: Gauge) -> float:
    return _average(gauge, [{CARD: card} for card in _deck(content)])


@lru_cache(maxsize=8)
def _deck(content: Content) -> list[Cards]:
    return [like(content, CardView(*row)) for row in content.deck]


def like(content: Content, face: CardView) -> Cards:
    """A card with that face, which is no part of any game."""
    card = Card(content.cards[face.name], face.suit)
    card.rank = face.rank or card.rank
    return Cards([card])


def blow(
    player: int, source: Piece, victim: Piece, amount: float, nature: str, face: CardView | None
) -> tuple[float, list[Reaction]]:
    """What so much damage would come to after the modifiers, and what it would set off."""
    game = victim.game
    if _ON_DAMAGE.isdisjoint(game.listeners.awake):
        return amount, []
    card = like(game.content, face) if face else Cards()
    own_card = card if face else None
    event = Damage(victim, source, max(round(amount), 1), nature, card, own_card, user=source)
    dealing = Query(source, own_card, victim, nature, damage=event)
    taking = Query(victim, card, source, nature, damage=event)

    def numbers(stat: Stat, query: Query) -> list[float]:
        if stat in game.listeners.awake:
            with suppress(Peeked):
                return [one for one in modifiers.peek(stat, query) if one == one]
        return []

    with Looking(game, player):
        if numbers(_PREVENTED, taking):
            return 0, []
        amount += sum(numbers(_DEALT, dealing) + numbers(_TAKEN, taking))
        amount = min([amount, *numbers(_CAP, taking)])
        if amount <= 0:
            return 0, []
        heard = [*_listening(player, game, _OF_DAMAGE, victim)]
        found = _reactions(heard, event)
        event.single = True
        return amount, found + _reactions(heard, event) * event.amount


def set_off(player: int, user: Piece, face: CardView, target: Piece) -> list[Reaction]:
    """By using the card on the target, before it takes effect."""
    game = user.game
    on_use = [*_listening(player, game, _OF_USE, user)]
    on_aim = [*_listening(player, game, _OF_AIM, target)]
    if not (on_use or on_aim):
        return []
    use = _use(user, face, target)
    with Looking(game, player):
        return _reactions(on_use, use) + _reactions(on_aim, Aim(target, use))


def counters(user: Piece, name: str, target: Piece) -> list[str]:
    """The cards of the deck with which a target could answer that card's effect."""
    answers = user.game.content.answers.get((Deed.TAKES_EFFECT, Moment.BEFORE), {})
    effect = Effect(target, _use(user, CardView(name, "", None), target))
    with Looking(user.game, user.controller, blank=True):
        return [kind.name for kind in answers_to(target, answers, effect)]


def _use(user: Piece, face: CardView, target: Piece) -> Use:
    card = like(user.game.content, face)
    return Use(user, card, card.kind.usages[0], [target])


def _listening(
    player: int, game: State, timings: Sequence[tuple[str, str]], subject: Piece
) -> Iterator[tuple[str, Listener[Trigger]]]:
    for timing in timings:
        for one in game.listeners.awake.get(timing, ()):
            if (one.you is subject or not one.ability.own) and knows_general(player, one.owner):
                yield timing[0], one


def _reactions(heard: Sequence[tuple[str, Listener[Trigger]]], event: Event) -> list[Reaction]:
    found = []
    for deed, one in heard:
        try:
            odds = float(is_ready(one, deed, event))
        except Peeked:
            odds = 0.5
        if odds:
            found.append(Reaction(one.you.number, one.ability.outlook, one.ability.optional, odds))
    return found


def conversions(piece: Piece) -> dict[CardView, list[str]]:
    """What each of the piece's cards could be made into by itself, limits aside."""
    found: dict[CardView, list[str]] = {}
    for one in piece.game.listeners.awake.get(CONVERSIONS, ()):
        ability = one.ability
        if one.you is piece and ability.count == 1 and isinstance(ability.into, str):
            with suppress(Peeked), Looking(piece.game, piece.controller):
                for card in ability.pool(one.source, piece, None):
                    found.setdefault(card_view(card), []).append(ability.into)
    return found
