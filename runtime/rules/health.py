"""Damage, recovery and dying."""

from collections.abc import Iterable
from dataclasses import replace

from sgc.runtime.engine import frames, modifiers, triggers
from sgc.runtime.engine.acts import act
from sgc.runtime.model.cards import Cards
from sgc.runtime.model.events import Aim, Damage, Dying, HealthChange, Query, SourcedEvent, Use
from sgc.runtime.model.happenings import Happening
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import Deed, Moment, Stat, signed, whole
from sgc.runtime.rules import lifecycle, measures, status, using

_DURING, _AFTER = Moment.DURING, Moment.AFTER
_BOTH_SIDES = _DEALT, _DAMAGED = Deed.DEALT, Deed.DAMAGED
_NATURE, _SOURCE, _AS_LOSS = Stat.DAMAGE_NATURE, Stat.DAMAGE_SOURCE, Stat.DAMAGE_AS_LOSS
_PREVENTED, _MORE, _TAKEN = Stat.DAMAGE_PREVENTED, Stat.DAMAGE_DEALT, Stat.DAMAGE_TAKEN
_CAP, _REDUCED, _CHANGED = Stat.DAMAGE_CAP, Deed.HP_REDUCED, Deed.HP_CHANGED


def damage(source: Piece, piece: Piece, amount: float, nature: str = "") -> bool:
    game = piece.game
    use = game.frames.stack[-1].use
    if use and use.damage_source:
        source = use.damage_source
    if not source.alive:
        source = game.nobody
    card = use.card if use else Cards()
    own_card = card if use and use.piece is source else None
    if use and use.base_damage is not None:
        amount = use.base_damage
    base = whole(amount) + (use.bonus.get(None, 0) + use.bonus.get(piece, 0) if use else 0)
    event = Damage(piece, source, base, nature, card, own_card)
    event.user = use.piece if use else None
    if _NATURE in game.listeners.awake:
        event.nature = [nature, *modifiers.values(_NATURE, taking(event))][-1]
    if _SOURCE in game.listeners.awake:
        for claimant in modifiers.values(_SOURCE, taking(event))[-1:]:
            event.source, event.own_card = claimant, own_card if claimant is source else None
    return _deal(event, use)


def scale(event: Damage, times: int) -> bool:
    event.amount *= times
    return True


def set_amount(event: Damage, amount: float) -> bool:
    event.amount = whole(amount)
    return True


def make_loss(event: Damage) -> bool:
    """The victim loses that much 体力 instead, and there has been no damage."""
    if not event.open:
        return False
    event.cancelled = True
    return bool(lose_hp(event.piece, event.amount))


def make_harmless(use: Use, piece: Piece | None = None) -> bool:
    use.harmless |= {piece}
    return True


def set_base_damage(use: Use, amount: float) -> bool:
    use.base_damage = whole(amount)
    return True


def become_source(piece: Piece, use: Use) -> bool:
    use.damage_source = piece
    return True


def add_healing(use: Use, amount: float, piece: Piece | None = None) -> bool:
    use.healing[piece] = use.healing.get(piece, 0) + signed(amount)
    return True


def recover_extra(piece: Piece, event: HealthChange | Use | Aim, amount: float) -> bool:
    if not isinstance(event, HealthChange):
        return add_healing(event if isinstance(event, Use) else event.use, amount, piece)
    event.amount += whole(amount) if event.piece is piece else 0
    return event.piece is piece


def add_amounts(use: Use, amount: float) -> bool:
    use.bonus[None] = use.bonus.get(None, 0) + signed(amount)
    return add_healing(use, amount)


def transfer(piece: Piece, event: Damage) -> bool:
    if piece is event.piece or not (piece.fighting and event.open):
        return False
    piece.game.note("伤害转移给{}", piece)
    passed = replace(event, piece=piece, secondhand=True)
    event.cancelled = True
    _deal(passed, None)
    return True


def _deal(event: Damage, use: Use | None) -> bool:
    piece, game = event.piece, event.piece.game
    if not piece.fighting:
        return False
    _adjust(event, use)
    if not (event.open and piece.fighting):
        return False
    event.was_fatal, event.was_flipped = event.fatal, piece.status.flipped
    if not game.listeners.awake_deeds.isdisjoint(_BOTH_SIDES):
        event.distance = measures.distance(event.source, piece)
    if use:
        use.dealt_damage, use.damages = True, (*use.damages, event)
        using.restore_armour(piece, use)
    game.note(Happening.DAMAGE, piece, event.amount, event.nature, event.source)
    deeds = _BOTH_SIDES if _is_dealt(event) else (_DAMAGED,)
    for deed in deeds:
        game.periods.record(deed, event)
    conducts = bool(event.nature) and status.set_chained(piece, False)
    _hurt(piece, event.amount, event)
    for deed in deeds:
        _announce_after(deed, event)
    if conducts and not event.conducted:
        _conduct(event)
    return True


def _announce_after(deed: Deed, event: Damage | HealthChange) -> None:
    """Once for the whole, and then once for each point."""
    triggers.announce(deed, _AFTER, event)
    game = event.piece.game
    if triggers.is_registered(game, deed, _AFTER) and triggers.has_listeners(game, deed):
        for _ in range(event.amount):
            point = replace(event, single=True)
            if isinstance(point, Damage) and isinstance(event, Damage):
                point.part_of = event
            triggers.announce(deed, _AFTER, point)


def dealing(event: Damage) -> Query:
    return Query(event.source, event.own_card, event.piece, event.nature, damage=event)


def taking(event: Damage) -> Query:
    return Query(event.piece, event.card, event.source, event.nature, damage=event)


def _is_dealt(event: Damage) -> bool:
    """By a piece, or at least by a card."""
    return bool(event.source) or event.any_card is not None


def _is_so(stat: Stat, event: Damage) -> bool:
    return stat in event.piece.game.listeners.awake and modifiers.holds(stat, taking(event))


def _adjust(event: Damage, use: Use | None) -> None:
    """The source's abilities have their say, then the victim's, and any cap comes last."""
    awake = event.piece.game.listeners.awake
    if _is_so(_AS_LOSS, event):
        make_loss(event)
        return
    if _is_dealt(event) and event.open and not event.secondhand:
        if _MORE in awake and event.source:
            event.amount += modifiers.total(_MORE, dealing(event))
        triggers.announce(_DEALT, _DURING, event)
    is_harmless = use is not None and not use.harmless.isdisjoint((None, event.piece))
    if event.open and (is_harmless or _is_so(_PREVENTED, event)):
        event.piece.game.note("{}受到的伤害被防止", event.piece)
        event.cancelled = True
    triggers.announce(_DAMAGED, _DURING, event)
    if (_TAKEN in awake or _CAP in awake) and event.open:
        query = taking(event)
        event.amount += modifiers.total(_TAKEN, query)
        event.amount = min([event.amount, *modifiers.numbers(_CAP, query)])


def _conduct(event: Damage) -> None:
    """Every other chained piece takes the same damage, which spreads no further."""
    for piece in measures.at_hand(event.piece):
        if piece.status.chained and piece is not event.piece:
            source = event.source if event.source.alive else piece.game.nobody
            passed = replace(event, piece=piece, source=source, was_fatal=None)
            passed.secondhand = passed.conducted = True
            _deal(passed, None)


@act(int)
def lose_hp(piece: Piece, amount: float) -> int:
    lost = whole(amount) if piece.fighting else 0
    if lost:
        piece.game.note(Happening.LOSE_HP, piece, lost)
        _hurt(piece, lost, None)
        event = HealthChange(piece, lost)
        piece.game.periods.record(Deed.LOST_HEALTH, event)
        triggers.announce(Deed.LOST_HEALTH, _DURING, event)
        _announce_after(Deed.LOST_HEALTH, event)
    return lost


def can_recover(piece: Piece) -> bool:
    return piece.fighting and piece.wounded and not modifiers.holds(Stat.NO_RECOVERY, Query(piece))


def _healing(piece: Piece, amount: int) -> HealthChange:
    """It is the work of the card's user, or of the skill's owner."""
    game = piece.game
    frame = game.frames.stack[-1] if game.frames.stack else None
    if frame and (use := frame.use):
        amount += use.healing.get(None, 0) + use.healing.get(piece, 0)
        amount += modifiers.total(Stat.HEALING, Query(use.piece, use.card, piece))
        return HealthChange(piece, amount, source=use.piece)
    return HealthChange(piece, amount, source=(frame and frame.owner) or game.nobody)


def recover(piece: Piece, amount: float) -> int:
    if not can_recover(piece):
        return 0
    event = _healing(piece, whole(amount))
    triggers.announce(Deed.RECOVERED, _DURING, event)
    event.amount = min(event.amount, piece.max_hp - piece.hp)
    if not (event.open and piece.fighting):
        return 0
    piece.hp += event.amount
    piece.game.note(Happening.RECOVER, piece, event.amount, piece.hp)
    piece.game.periods.record(Deed.RECOVERED, event)
    _announce_after(Deed.RECOVERED, event)
    triggers.emit_for(_CHANGED, piece)
    return event.amount


def adjust_hp(piece: Piece, hp: float) -> int:
    """By recovering or by losing 体力, whichever it takes."""
    return recover(piece, hp - piece.hp) if hp > piece.hp else lose_hp(piece, piece.hp - hp)


def change_max_hp(piece: Piece, change: float) -> int:
    """体力 never exceeds the maximum, and a piece whose maximum reaches 0 dies with no rescue."""
    if not piece.fighting or not signed(change):
        return 0
    event = HealthChange(piece, abs(signed(change)))
    piece.max_hp = max(piece.max_hp + signed(change), 0)
    piece.hp = min(piece.hp, piece.max_hp)
    piece.game.note("{}的体力上限变为{}", piece, piece.max_hp)
    if piece.max_hp == 0:
        lifecycle.kill([piece])
    else:
        triggers.emit(Deed.MAX_HP_RAISED if change > 0 else Deed.MAX_HP_LOWERED, event)
    return event.amount


def _hurt(piece: Piece, amount: int, damage: Damage | None) -> None:
    """The mode takes what it will, then 护甲 if it is damage, and 体力 the rest."""
    game = piece.game
    amount -= game.mode.absorb(piece, amount, damage)
    if damage and (absorbed := min(amount, piece.status.shield)):
        amount -= status.remove_shield(piece, absorbed)
    if amount and piece.fighting:
        already_dying = piece.hp < 1
        piece.hp -= amount
        game.note("{}的体力值降为{}", piece, piece.hp)
        if piece.hp < 1 and not already_dying:
            _settle_dying(Dying(piece, damage.source if damage else game.nobody))
        triggers.emit_for(_REDUCED, piece)
        triggers.emit_for(_CHANGED, piece)


def _settle_dying(event: Dying) -> None:
    game = event.piece.game
    game.note(Happening.DYING, event.piece)
    with frames.deferring_cut(game):
        triggers.emit(Deed.DYING, event)
        triggers.announce(Deed.AWAITING_RESCUE, _DURING, event)
        if event.open:
            lifecycle.kill([event.piece], event.source)
        elif event.piece.fighting:
            triggers.emit(Deed.RESCUED, SourcedEvent(event.piece, event.source))
        if triggers.is_observed(game, Deed.DYING_SETTLED):
            triggers.emit(Deed.DYING_SETTLED, SourcedEvent(event.piece, event.source))


def points(events: Iterable[Damage | HealthChange]) -> int:
    return sum(event.amount for event in events)
