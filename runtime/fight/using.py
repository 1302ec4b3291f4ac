"""The course of a card's use, from declaring it to discarding it."""

from sgc.runtime.engine import modifiers, triggers
from sgc.runtime.engine.frames import Frame
from sgc.runtime.fight import handling, moving, targeting
from sgc.runtime.model.cards import Card, Cards
from sgc.runtime.model.content import Method
from sgc.runtime.model.happenings import Aim, Countered, Effect, Happening, Query, Use
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import EQUIPMENT, Category, Deed, Moment, Stat


def use_card(piece: Piece, card: Cards, terms: targeting.Terms) -> bool:
    game = piece.game
    found = targeting.plan(piece, card, terms) if piece.fighting else None
    if found is None:
        return False
    use = Use(piece, card, found.usage, targeting.choose_targets(piece, found, terms), terms.cause)
    use.emptied_hand = card.in_hand and len(card.all) == len(piece.hand.cards)
    if card.in_hand and len(card.all) == 1:
        kind, option = game.identity(piece, card.all[0])
        use.only_option = option if kind is card.kind else 0
    if terms.counted and use.usage.limit:
        game.periods.count(piece, targeting.count_key(card, use.usage), use.usage.limit)
    game.note("{0}对{2}使用{1}" if use.targets else "{0}使用{1}", piece, card, use.targets)
    game.fired[card.kind.name] += 1
    game.periods.record(Deed.USED, use)
    try:
        _resolve(use)
    finally:
        for target in game.pieces:
            restore_armour(target, use)
    moving.sweep(game, use.card)
    return True


def _resolve(use: Use) -> None:
    moving.spend(use.piece, use.card)
    _run(use, use.usage.on_use, use)
    triggers.announce(Deed.USED, Moment.DURING, use)
    _aim(use)
    category = use.card.kind.category
    if category in EQUIPMENT:
        handling.equip(use.piece, use.card)
    elif category == Category.DELAYED:
        for target in use.targets:
            handling.put_delayed(use.piece, use.card, target)
    else:
        for target in use.targets if use.usage.targets else [use.piece.game.nobody]:
            _take_effect(Effect(target, use))
            restore_armour(target, use)
    _run(use, use.usage.after_use, use)
    triggers.announce(Deed.USED, Moment.AFTER, use)


def _aim(use: Use) -> None:
    game = use.piece.game
    aims = [Aim(target, use) for target in use.targets]
    for aim in aims:
        if modifiers.holds(Stat.IGNORE_ARMOUR, Query(use.piece, use.card, aim.piece)):
            aim.piece.pierced_by.append(use)
    for moment in (Moment.DURING, Moment.AFTER):
        for deed in (Deed.AIMED, Deed.AIMED_AT):
            for aim in aims:
                if moment is Moment.AFTER:
                    game.periods.record(deed, aim)
                triggers.announce(deed, moment, aim)
        aims = [aim for aim in aims if not aim.cancelled]
    use.targets = [aim.piece for aim in aims]


def _take_effect(effect: Effect) -> None:
    use, game = effect.use, effect.piece.game
    if game.encounter is None or not effect.open:
        return
    if effect.piece and modifiers.holds(Stat.IMMUNE, Query(effect.piece, use.card, use.piece)):
        game.note("{}对{}无效", use.card, effect.piece)
        return
    triggers.announce(Deed.TAKES_EFFECT, Moment.BEFORE, effect)
    if effect.countered_by is not None:
        game.note("{}被抵消", use.card)
        restore_armour(effect.piece, use)
        triggers.happen(Deed.COUNTERED, Countered(effect.countered_by, use, effect))
    if game.encounter and effect.open:
        _run(use, use.usage.effect, effect)


def _run(use: Use, method: Method | None, event: Happening) -> None:
    if method and use.piece.game.encounter:
        triggers.run(Frame(use.card.kind, use.usage.line, use=use), method, use.piece, event)


def restore_armour(piece: Piece, use: Use) -> None:
    if use in piece.pierced_by:
        piece.pierced_by.remove(use)


def resolve_delayed(piece: Piece, card: Card) -> None:
    """A delayed trick takes effect in its holder's 判定阶段, with its sender as 你."""
    game = piece.game
    sender, trick = card.spender or game.nobody, Cards([card])
    game.note("{}判定区的{}开始结算", piece, trick)
    moving.spend(sender, trick)
    _take_effect(Effect(piece, Use(sender, trick, trick.kind.usages[0], [piece])))
    moving.sweep(game, trick)


def counter(piece: Piece, effect: Effect) -> bool:
    """Answers an effect. It is cancelled once it has had as many answers as it needs."""
    use = piece.game.frames.stack[-1].use
    query = Query(effect.user, effect.card, effect.piece, answer=use.card if use else Cards())
    effect.answers += 1
    if effect.answers >= max(modifiers.numbers(Stat.ANSWERS, query), default=1):
        effect.cancelled, effect.countered_by = True, piece
    return effect.cancelled


def force(event: Countered) -> bool:
    event.effect.cancelled = False
    return True


def cancel(event: Happening) -> bool:
    event.cancelled = True
    return True


def add_bonus(use: Use, amount: float) -> bool:
    use.bonus += int(amount) if amount == amount else 0
    return True


def can_add_target(piece: Piece, use: Use) -> bool:
    return piece not in use.targets and targeting.can_target(use.piece, use.card, piece)


def add_target(piece: Piece, use: Use) -> bool:
    encounter = piece.game.encounter
    if encounter is None or not can_add_target(piece, use):
        return False
    piece.game.note("{}成为{}的额外目标", piece, use.card)
    use.targets = [one for one in encounter.fighters if one is piece or one in use.targets]
    return True


def rename(use: Use, name: str) -> bool:
    """The card keeps its suit, rank and targets, and takes the new kind's effect."""
    kind = use.piece.game.content.cards[name]
    fitting = [usage for usage in kind.usages if usage.deeds == use.usage.deeds]
    if fitting:
        use.piece.game.note("{}改为{}", use.card, kind)
        use.card, use.usage = use.card.renamed(kind), fitting[0]
    return bool(fitting)
