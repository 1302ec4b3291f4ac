"""When an ability is in force, and what using it counts."""

from sgc.runtime.model.content import Ability, Modifier
from sgc.runtime.model.happenings import Happening
from sgc.runtime.model.listeners import Listener
from sgc.runtime.model.terms import REVISED, STEADFAST, Category, Stat, Tag

_DISABLED, _INVOCATIONS, _ARMOUR = Stat.DISABLED, Stat.INVOCATIONS, Category.ARMOUR


def known_as(name: str) -> str:
    """Other skills go on calling a revised skill by its first name."""
    return name.removesuffix(REVISED)


def is_enabled(listener: Listener[Ability]) -> bool:
    """For one that `is_conditional`, the part of `is_ready` that most often fails."""
    owner = listener.owner
    mode = owner.game.mode
    return (owner.fighting or mode.is_in_play(owner)) and mode.enables(owner, listener.tags)


def is_ready(listener: Listener[Ability], topic: str, event: object) -> bool:
    """Whether the owner is placed to use the ability, and its limits and conditions allow."""
    owner, source = listener.owner, listener.source
    game = owner.game
    if listener.granted:
        pass
    elif (card := source.card) is not None:
        if not owner.fighting or card in game.being_spent.all:
            return False
        if card.role.category == _ARMOUR and not owner.armour_works:
            return False
    elif (
        (not owner.fighting and not game.mode.is_in_play(owner))
        or (listener.needs_seat and not owner.fighting and listener.sleeps(topic))
        or (listener.is_conditional and not game.mode.enables(owner, listener.tags))
        or (_DISABLED in game.listeners.awake and listener.is_skill and _is_disabled(listener))
    ):
        return False
    for limit in listener.ability.limits:
        left = game.periods.left(owner, source.name, limit)
        if left > 0 and _INVOCATIONS not in game.listeners.awake:
            continue
        if not left + game.extra_invocations(owner, known_as(source.name), limit) > 0:
            return False
    return bool(listener.ability.applies(source, listener.you, event))


def _is_disabled(listener: Listener[Ability]) -> bool:
    if STEADFAST in listener.tags:
        return False
    classes = ("所有技能",) if Tag.LOCKED in listener.tags else ("所有技能", "非锁定技")
    invoked = () if isinstance(listener.ability, Modifier) else ("发动",)
    name = known_as(listener.source.name)
    return listener.owner.game.is_disabled(listener.owner, name, (*classes, *invoked))


def count_use(listener: Listener[Ability]) -> None:
    """It also turns a hidden owner face up. Merely looking is no use of a mount or skill."""
    owner, name = listener.owner, listener.source.name
    if not (owner.game.listeners.may_ask or owner.game.listeners.counts_looks):
        return
    owner.game.listeners.uses += 1
    if listener.hidden:
        owner.face_up = True
        owner.game.note(Happening.REVEAL, owner)
    for limit in listener.ability.limits:
        owner.game.periods.count(owner, name, limit)
    # Whatever granted an ability has been counted already.
    if not listener.granted:
        owner.game.fired[name] += 1
        if listener.is_skill:
            owner.game.skills_fired[name] += 1
