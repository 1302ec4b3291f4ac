"""What an act would set off: the event is made up, and the real triggers are asked about it."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from sgc.runtime.engine import modifiers
from sgc.runtime.engine.listeners import is_enabled, is_ready
from sgc.runtime.model.cards import NO_KIND, Card, Cards
from sgc.runtime.model.content import Trigger
from sgc.runtime.model.decisions import CardView, card_view
from sgc.runtime.model.events import (
    Aim,
    CardsMoved,
    Damage,
    Dying,
    Event,
    HealthChange,
    Query,
    SourcedEvent,
)
from sgc.runtime.model.listeners import Listener
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.secrecy import knows_general, sees_card
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import Area, Deed, Moment, Reason, Stat
from sgc.runtime.outlook import Outlook
from sgc.runtime.rules import health
from sgc.runtime.views.covering import Looking, Peeked
from sgc.runtime.views.foresight import like, supposed_use

_MOMENTS = (Moment.DURING, Moment.AFTER)
_OF_DAMAGE, _OF_USE = (Deed.DEALT, Deed.DAMAGED), (Deed.USED, Deed.TARGETED)
_OF_AIM, _OF_DYING = (Deed.AIMED, Deed.AIMED_AT), (Deed.DYING, Deed.AWAITING_RESCUE)
_OF_SPENDING, _OF_DISCARDING = (Deed.LOST,), (Deed.LOST, Deed.DISCARDED, Deed.PARTED)
_OF_RECOVERY, _OF_LOSS, _OF_DEATH = (Deed.RECOVERED,), (Deed.LOST_HEALTH,), (Deed.DIED,)
_OF_UNEQUIPPING = (Deed.UNEQUIPPED,)
_OF_CARDS = frozenset(_OF_DISCARDING + _OF_UNEQUIPPING)
_DEALT, _TAKEN, _CAP = Stat.DAMAGE_DEALT, Stat.DAMAGE_TAKEN, Stat.DAMAGE_CAP
_PREVENTED = Stat.DAMAGE_PREVENTED
_ON_DAMAGE = frozenset((_DEALT, _TAKEN, _CAP, _PREVENTED))
_Heard = list[tuple[Deed, Listener[Trigger]]]


class Reaction(NamedTuple):
    """An ability that would be set off."""

    you: int
    outlook: Outlook
    optional: bool
    # Below 1 if its conditions rest on a secret.
    odds: float


def blow(
    player: int, source: Piece, victim: Piece, amount: float, nature: str, face: CardView | None
) -> tuple[float, list[Reaction]]:
    """What so much damage would come to after the modifiers, and what it would set off."""
    game = victim.game
    heard = _listening(player, game, _OF_DAMAGE, victim)
    stats = _ON_DAMAGE & game.listeners.stats
    if stats:
        stats = frozenset(
            [one for one in stats if modifiers.bears_on(source if one is _DEALT else victim, one)]
        )
    if not (heard or stats):
        return amount, []
    card = like(game.content, face) if face else Cards()
    own_card = card if face else None
    event = Damage(victim, source, max(round(amount), 1), nature, card, own_card, user=source)
    with Looking(game, player):
        if stats and (amount := _modified(event, amount)) <= 0:
            return 0, []
        return amount, _by_the_point(heard, event)


def _modified(event: Damage, amount: float) -> float:
    def numbers(stat: Stat, query: Query) -> list[float]:
        if stat in event.piece.game.listeners.awake:
            with suppress(Peeked):
                return [one for one in modifiers.peek(stat, query) if one == one]
        return []

    dealing, taking = health.dealing(event), health.taking(event)
    if numbers(_PREVENTED, taking):
        return 0
    amount += sum(numbers(_DEALT, dealing) + numbers(_TAKEN, taking))
    return min([amount, *numbers(_CAP, taking)])


def to_damage(
    player: int, source: Piece, victim: Piece, amount: int, nature: str
) -> list[Reaction]:
    """Once it has been taken."""
    heard = _listening(player, victim.game, _OF_DAMAGE, victim)
    if not (heard := [one for one in heard if one[1].ability.moment == Moment.AFTER]):
        return []
    with Looking(victim.game, player):
        return _by_the_point(heard, Damage(victim, source, amount, nature, Cards(), None))


def _by_the_point(heard: _Heard, event: Damage) -> list[Reaction]:
    found = _reactions(heard, event)
    event.single = True
    return found + _reactions(heard, event) * event.amount


def to_use(player: int, user: Piece, face: CardView, target: Piece) -> list[Reaction]:
    """To using the card on the target, before it takes effect."""
    on_use = _listening(player, user.game, _OF_USE, user)
    on_aim = _listening(player, user.game, _OF_AIM, target)
    if not (on_use or on_aim):
        return []
    use = supposed_use(user, face, target)
    with Looking(user.game, player):
        return _reactions(on_use, use) + _reactions(on_aim, Aim(target, use))


def to_health(player: int, piece: Piece, source: Piece, change: int) -> list[Reaction]:
    """To recovering, or to losing 体力 other than by damage."""

    def events() -> list[Event]:
        point = HealthChange(piece, abs(change), True, source)
        return [HealthChange(piece, abs(change), False, source), *[point] * abs(change)]

    return _to(player, _OF_RECOVERY if change > 0 else _OF_LOSS, piece, events)


def to_death(player: int, piece: Piece, source: Piece) -> list[Reaction]:
    """To dying, and to the death that would follow."""
    dying = _to(player, _OF_DYING, piece, lambda: [Dying(piece, source)])
    return dying + _to(player, _OF_DEATH, piece, lambda: [SourcedEvent(piece, source)])


def heeds_losses(game: State, player: int) -> bool:
    deeds = _OF_CARDS & game.listeners.awake_deeds
    return bool(deeds and _listening(player, game, deeds))


def to_losing(
    player: int, piece: Piece, face: CardView | None, count: int, is_discarded: bool
) -> list[Reaction]:
    """To losing the card that the player sees it hold or wear, or else so many from its hand."""
    deeds = _OF_DISCARDING if is_discarded else _OF_SPENDING
    worn = _listening(player, piece.game, _OF_UNEQUIPPING, piece) if face else []
    heard = _listening(player, piece.game, deeds, piece)
    if not (worn or heard):
        return []
    seen = (one for one in piece.cards() if face and sees_card(player, one))
    card = next((one for one in seen if card_view(one) == face), None)

    def events() -> list[Event]:
        cards = [card] if card else [Card(NO_KIND) for _ in range(count)]
        faces = [Cards([one]) for one in cards]
        for one in faces:
            one.area = card.area if card else Area.HAND
        faces[-1].was_last = faces[-1].in_hand and len(faces) >= len(piece.hand.cards)
        reason = Reason.DISCARD if is_discarded else Reason.USE
        each = [CardsMoved(piece, one, [one], piece, reason, True, piece) for one in faces]
        return [CardsMoved(piece, Cards(cards), faces, piece, reason, False, piece), *each]

    made = events() if heard else []
    own = [one for one in worn if card and one[1].source.card is card]
    with Looking(piece.game, player):
        found = [one for event in made for one in _reactions(heard, event)]
        return found + _reactions(own, Event(piece))


def _to(
    player: int, deeds: Sequence[Deed], subject: Piece, events: Callable[[], list[Event]]
) -> list[Reaction]:
    if not (heard := _listening(player, subject.game, deeds, subject)):
        return []
    made = events()
    with Looking(subject.game, player):
        return [one for event in made for one in _reactions(heard, event)]


def _listening(
    player: int, game: State, deeds: Iterable[Deed], subject: Piece | None = None
) -> _Heard:
    listeners, found = game.listeners, []
    for deed in deeds:
        for moment in _MOMENTS if deed in listeners.awake_deeds else ():
            for one in listeners.awake.get((deed, moment), ()):
                is_about = one.you is subject or subject is None or not one.ability.own
                is_known = is_about and knows_general(player, one.owner)
                if is_known and (not one.is_conditional or is_enabled(one)):
                    found.append((deed, one))
    return found


def _reactions(heard: _Heard, event: Event) -> list[Reaction]:
    found = []
    for deed, one in heard:
        try:
            odds = float(is_ready(one, deed, event))
        except Peeked:
            odds = 0.5
        if odds:
            found.append(Reaction(one.you.number, one.ability.outlook, one.ability.optional, odds))
    return found
