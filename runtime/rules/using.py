"""The course of a card's use, from declaring it to discarding it."""

from sgc.runtime.engine import frames, modifiers, triggers
from sgc.runtime.model.cards import Card, Cards
from sgc.runtime.model.content import Method, always
from sgc.runtime.model.events import Aim, Answer, Countered, Effect, Event, Query, Use
from sgc.runtime.model.frames import Frame
from sgc.runtime.model.happenings import Happening
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import EQUIPMENT, Category, Deed, Moment, Reason, Stat, Way
from sgc.runtime.rules import manners, moving, tableau, targeting

_BEFORE, _DURING, _AFTER = Moment.BEFORE, Moment.DURING, Moment.AFTER
_USED, _TAKES_EFFECT, _USING, _DELAYED = Deed.USED, Deed.TAKES_EFFECT, Reason.USE, Category.DELAYED
_AIMS = _AIMED, _AIMED_AT = Deed.AIMED, Deed.AIMED_AT
_IDENTITY, _IGNORE_ARMOUR, _IMMUNE = Stat.IDENTITY, Stat.IGNORE_ARMOUR, Stat.IMMUNE
_DECLARED, _TARGETED, _SETTLED = Deed.DECLARED, Deed.TARGETED, Deed.SETTLED
_UNCOUNTED, _RESOLUTIONS, _ANSWERED = Stat.UNCOUNTED, Stat.RESOLUTIONS, Deed.ANSWERED
_USE, _USE_ON = Happening.USE, Happening.USE_ON


def use_card(
    piece: Piece, card: Cards, context: targeting.UseContext, known: targeting.Plan | None = None
) -> bool:
    game = piece.game
    found = (known or targeting.plan(piece, card, context)) if piece.fighting else None
    if found is None:
        return False
    usage, candidates = found
    if context.manners:
        card.manners += context.manners
    targets = targeting.choose_targets(piece, card, usage, candidates, context)
    is_equipment = card.kind.category in EQUIPMENT
    targets = [piece] if is_equipment else targets
    use = Use(piece, card, usage, targets, context.cause)
    use.proof_against = context.proof_against
    if _IDENTITY in game.listeners.awake and card.in_hand and len(card.all) == 1:
        kind, option, _ = game.identity(piece, card.all[0])
        use.only_option = option if kind is card.kind else 0
    card.use = use
    if card.manners:
        manners.adopt(use)
    # Whether it counts may depend on its place among the uses.
    game.periods.record(_USED, use)
    if context.counted and not _is_free(use):
        for limit in usage.limits:
            use.count = game.periods.count(piece, card.kind.family, limit)
    is_aimed = targets and not is_equipment
    game.note(_USE_ON if is_aimed else _USE, piece, card, targets)
    game.fired[card.kind.name] += 1
    game.mode.witness_use(use)
    try:
        _resolve(use)
    finally:
        use.is_over = True
        for target in game.pieces:
            if target.pierced_by:
                restore_armour(target, use)
    _clear_up(use)
    if card.invocation:
        triggers.announce_invoked(card.invocation)
    return True


def _is_free(use: Use) -> bool:
    """Whether it leaves the count of its card's uses as it was."""
    if use.card.manners and manners.has(use.card.manners, _UNCOUNTED):
        return True
    return _UNCOUNTED in use.piece.game.listeners.awake and _holds_on_any(_UNCOUNTED, use)


def _holds_on_any(stat: Stat, use: Use) -> bool:
    targets = use.targets or [use.piece.game.nobody]
    return any(modifiers.holds(stat, Query(use.piece, use.card, one)) for one in targets)


def _clear_up(use: Use) -> None:
    for cards in use.held:
        moving.sweep(use.piece.game, cards)
    moving.sweep(use.piece.game, use.card.live())


def _resolve(use: Use) -> None:
    game = use.piece.game
    heard = game.listeners.awake_deeds
    moving.spend(use.piece, use.card, _USING)
    if use.card.invocation:
        triggers.announce_invoking(use.card.invocation)
    if _DECLARED in heard:
        triggers.emit(_DECLARED, use)
    if _TARGETED in heard and use.targets:
        triggers.emit(_TARGETED, use)
    if use.usage.on_use:
        _run(use, use.usage.on_use, use)
    triggers.announce(_USED, _DURING, use)
    answer = None
    if isinstance(use.cause, Effect):
        answer = begin_answer(use.piece, use.card, Way.USE, use.cause.use)
    _aim(use)
    if use.card.manners and manners.has(use.card.manners, _IGNORE_ARMOUR):
        for target in use.targets:
            target.pierced_by.append(use)
    if _RESOLUTIONS in game.listeners.awake:
        use.resolutions += modifiers.total(_RESOLUTIONS, Query(use.piece, use.card))
    category = use.card.kind.category
    if category in EQUIPMENT:
        is_worn = use.piece in use.targets and not use.is_void_on(use.piece)
        if is_worn and tableau.equip(use.piece, use.card):
            use.card.follow_into(use.piece.equipment)
    elif category == _DELAYED:
        for target in use.targets:
            if not use.is_void_on(target) and tableau.put_delayed(use.piece, use.card, target):
                use.card.follow_into(target.delayed)
    else:
        for left in (0,) if use.resolutions == 1 else reversed(range(use.resolutions)):
            pierced = _pierced(use) if left else ()
            for target in use.targets if use.usage.targets else [game.nobody]:
                _take_effect(Effect(target, use))
                if target.pierced_by:
                    restore_armour(target, use)
                if _SETTLED in heard and target and not left:
                    triggers.announce(_SETTLED, _AFTER, Aim(target, use))
            for target in pierced:
                target.pierced_by.append(use)
        for target in use.encores:
            if target in use.targets:
                _take_effect(Effect(target, use))
    if _SETTLED in heard and (category in EQUIPMENT or category == _DELAYED):
        for target in use.targets:
            triggers.announce(_SETTLED, _AFTER, Aim(target, use))
    if use.usage.after_use:
        _run(use, use.usage.after_use, use)
    use.is_over = True
    triggers.announce(_USED, _AFTER, use)
    if answer:
        triggers.announce(_ANSWERED, _AFTER, answer)


def _pierced(use: Use) -> list[Piece]:
    return [one for one in use.targets if use in one.pierced_by]


def begin_answer(piece: Piece, card: Cards, way: Way, answered: Use) -> Answer | None:
    """The event, if anything heeds it. Its 后 is for the caller to announce."""
    if not triggers.is_observed(piece.game, _ANSWERED):
        return None
    answer = Answer(piece, answered, card, way)
    piece.game.periods.record(_ANSWERED, answer)
    triggers.announce(_ANSWERED, _DURING, answer)
    return answer


def _aim(use: Use) -> None:
    game = use.piece.game
    if (
        _IGNORE_ARMOUR in game.listeners.awake
        or triggers.has_listeners(game, _AIMED)
        or triggers.has_listeners(game, _AIMED_AT)
    ):
        _announce_aims(use)
        return
    # With nothing to react, the targets stand as they are.
    for deed in _AIMS:
        if deed in game.periods.recalled:
            for target in use.targets:
                game.periods.record(deed, Aim(target, use))


def _announce_aims(use: Use) -> None:
    """A target that is added while others are being named is named in its turn."""
    game = use.piece.game
    aims: dict[Piece, Aim] = {}
    while new := [Aim(target, use) for target in use.targets if target not in aims]:
        aims |= {aim.piece: aim for aim in new}
        for deed in _AIMS:
            for aim in new:
                if aim.piece in use.targets:
                    triggers.announce(deed, _DURING, aim)
        for aim in new:
            if aim.cancelled and aim.piece in use.targets:
                spare(aim.piece, use)
    for target in use.targets:
        if modifiers.holds(_IGNORE_ARMOUR, Query(use.piece, use.card, target)):
            target.pierced_by.append(use)
    for deed in _AIMS:
        for aim in [aims[target] for target in use.targets if target in aims]:
            game.periods.record(deed, aim)
            triggers.announce(deed, _AFTER, aim)


def spare(piece: Piece, use: Use) -> None:
    use.targets = [one for one in use.targets if one is not piece]
    use.former_targets += (piece,)
    restore_armour(piece, use)


def _take_effect(effect: Effect) -> None:
    use, target, game = effect.use, effect.piece, effect.piece.game
    if game.encounter is None or (target and not target.fighting):
        return
    if (use.void and use.is_void_on(target)) or (
        _IMMUNE in game.listeners.awake
        and target
        and modifiers.holds(_IMMUNE, Query(target, use.card, use.piece))
    ):
        game.note("{}对{}无效", use.card, target)
        return
    affects = use.usage.affects
    if affects is not always and not affects(use.card.kind, _you(use, effect), effect):
        return
    triggers.announce(_TAKES_EFFECT, _BEFORE, effect)
    if effect.countered_by is not None:
        game.note(Happening.COUNTERED, use.card)
        restore_armour(target, use)
        triggers.emit(Deed.COUNTERED, Countered(effect.countered_by, use, effect))
        if effect.cancelled:
            _run(use, use.usage.on_countered, effect)
    is_heard = _TAKES_EFFECT in game.listeners.awake_deeds
    if is_heard and effect.open:
        triggers.announce(_TAKES_EFFECT, _DURING, effect)
    if effect.open:
        _run(use, use.usage.effect, effect)
        if is_heard:
            triggers.announce(_TAKES_EFFECT, _AFTER, effect)


def _run(use: Use, method: Method | None, event: Event) -> None:
    if method and use.piece.game.encounter:
        frames.run(Frame(use.card.kind, use.usage.line, None, use), method, _you(use, event), event)


def _you(use: Use, event: Event) -> Piece:
    return event.piece if event.piece in use.stand_ins else use.piece


def restore_armour(piece: Piece, use: Use) -> None:
    if piece.pierced_by:
        piece.pierced_by = [other for other in piece.pierced_by if other is not use]


def resolve_delayed(piece: Piece, card: Card) -> None:
    """A delayed trick takes effect in its holder's 判定阶段, with its sender as 你."""
    game = piece.game
    sender, trick = card.spender or game.nobody, Cards([card])
    if not trick.kind.usages:
        # It is only on paper.
        return
    game.note("{}判定区的{}开始结算", piece, trick)
    moving.spend(sender, trick, Reason.OTHER)
    use = Use(sender, trick, trick.kind.usages[0], [piece])
    trick.use = use
    _take_effect(Effect(piece, use))
    _clear_up(use)
