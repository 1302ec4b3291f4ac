"""Changing a use, a damage or a phase while it is under way."""

from typing import TypeVar, cast

from sgc.runtime.engine.asking import choose_pieces
from sgc.runtime.model.cards import Cards
from sgc.runtime.model.events import (
    Aim,
    Countered,
    Damage,
    Effect,
    Event,
    HealthChange,
    PhaseEvent,
    Use,
)
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import Category, Way, signed, whole
from sgc.runtime.rules import bans, measures, targeting, using

T = TypeVar("T")


def cancel(event: Event) -> bool:
    event.cancelled = True
    return True


def change_amount(event: Damage | HealthChange, change: float) -> bool:
    event.amount += signed(change)
    return True


def change_nature(event: Damage, nature: str) -> bool:
    event.nature = nature
    return True


def change_source(event: Damage, piece: Piece) -> bool:
    event.own_card = event.own_card if piece is event.source else None
    event.source = piece if piece.alive else piece.game.nobody
    return True


def change_draw(event: PhaseEvent, change: float) -> int:
    event.extra_cards += signed(change)
    return abs(signed(change))


def counter(piece: Piece, effect: Effect) -> bool:
    """Answers an effect. It is cancelled once it has had as many answers as it needs."""
    if not bans.may_counter(piece, effect.use):
        return False
    use = piece.game.frames.stack[-1].use
    card = use.card if use else Cards()
    effect.answers += 1
    if effect.answers >= bans.answers_needed(effect.piece, card, effect.use):
        effect.cancelled, effect.countered_by, effect.countered_with = True, piece, card
    return effect.cancelled


def force(event: Countered) -> bool:
    event.effect.cancelled = False
    return True


def add_bonus(use: Use, target: Piece | None = None, amount: float = 0) -> bool:
    use.bonus[target] = use.bonus.get(target, 0) + signed(amount)
    return True


def can_nullify(use: Use, target: Piece | None = None) -> bool:
    return use.void.isdisjoint((None, target)) and (target is None or target in use.targets)


def nullify(use: Use, target: Piece | None = None) -> bool:
    use.void |= {target}
    return True


def bar(use: Use, piece: Piece | None = None) -> bool:
    use.barred |= {piece}
    return True


def bar_card(use: Use, name: str, piece: Piece | None = None) -> bool:
    use.proofs += ((piece, name),)
    return True


def make_sure(use: Use) -> bool:
    use.is_sure = True
    return True


def demand(use: Use, name: str, count: float, piece: Piece | None = None) -> bool:
    use.demands += ((piece, name, count),)
    return True


def pierce(use: Use, target: Piece | None = None) -> bool:
    for one in use.targets:
        if target in (None, one):
            one.pierced_by.append(use)
    return True


def refund(use: Use) -> bool:
    if use.count is None:
        return False
    (run, entry), use.count = use.count, None
    run.counts[entry] -= 1
    return True


def resolve_again(use: Use, times: float, target: Piece | None = None) -> bool:
    if target is None:
        use.resolutions += whole(times)
    else:
        use.encores += (target,) * whole(times)
    return True


def can_add_target(piece: Piece, use: Use) -> bool:
    return use.card.kind.category != Category.DELAYED and bans.may_join_targets(piece, use)


def _include(piece: Piece, use: Use) -> None:
    use.stand_ins += (piece,) * bans.stands_in(piece, use)
    use.targets = [one for one in measures.at_hand(piece) if one is piece or one in use.targets]


def add_target(piece: Piece, use: Use) -> bool:
    if not can_add_target(piece, use):
        return False
    piece.game.note("{}成为{}的额外目标", piece, use.card)
    _include(piece, use)
    return True


def drop_target(piece: Piece, use: Use) -> bool:
    if piece not in use.targets:
        return False
    piece.game.note("{}不再是{}的目标", piece, use.card)
    using.spare(piece, use)
    return True


def can_name_target(piece: Piece, use: Use, anywhere: bool = False) -> bool:
    """A target that the user names has to be within the card's reach, like the first."""
    return can_add_target(piece, use) and (anywhere or targeting.is_within_reach(piece, use))


def nameable(use: Use, anywhere: bool = False) -> list[Piece]:
    return [one for one in measures.at_hand(use.piece) if can_name_target(one, use, anywhere)]


def droppable(use: Use) -> list[Piece]:
    """Reducing a card's targets leaves it one."""
    return use.targets if len(use.targets) > 1 else []


def add_targets(piece: Piece, use: Use, most: float | None = None, anywhere: bool = False) -> bool:
    chosen = choose_pieces(piece, nameable(use, anywhere), 1, most, usage=use.usage)
    return bool([one for one in chosen if add_target(one, use)])


def drop_targets(piece: Piece, use: Use, most: float) -> bool:
    chosen = choose_pieces(piece, droppable(use), 1, min(whole(most), len(use.targets) - 1))
    return bool([one for one in chosen if drop_target(one, use)])


def add_or_drop_target(piece: Piece, use: Use, anywhere: bool = False) -> bool:
    """Picking one that is a target drops it."""
    chosen = choose_pieces(piece, nameable(use, anywhere) + droppable(use), 1, 1)
    return any((drop_target if one in use.targets else add_target)(one, use) for one in chosen)


def drop_all_targets(use: Use) -> bool:
    return bool([one for one in use.targets if drop_target(one, use)])


def can_retarget(piece: Piece, use: Use) -> bool:
    return len(use.targets) > 1 if piece in use.targets else bans.may_join_targets(piece, use)


def retarget(piece: Piece, use: Use) -> bool:
    """The piece becomes the only target."""
    if not can_retarget(piece, use):
        return False
    piece.game.note("{}的目标改为{}", use.card, piece)
    others = [one for one in use.targets if one is not piece]
    if piece not in use.targets:
        _include(piece, use)
    for one in others:
        using.spare(one, use)
    return True


def redirect(piece: Piece, aim: Aim) -> bool:
    if not bans.may_join_targets(piece, aim.use):
        return False
    piece.game.note("{}转移给{}", aim.card, piece)
    _include(piece, aim.use)
    return cancel(aim)


def can_rename(use: Use, name: str) -> bool:
    """Its user has to be allowed the new card, on every target."""
    user, kind = use.piece, use.piece.game.content.cards[name]
    card = use.card.renamed(kind)
    return (
        {kind.category, use.card.kind.category} <= {Category.BASIC, Category.TRICK}
        and any(usage.deeds == use.usage.deeds for usage in kind.usages)
        and bans.may_spend(user, card, Way.USE)
        and not any(bans.is_shielded(target, card, user) for target in use.targets)
    )


def rename(use: Use, name: str) -> bool:
    """The card keeps its suit, rank and targets, and takes the new kind's effect."""
    if not can_rename(use, name):
        return False
    kind = use.piece.game.content.cards[name]
    use.piece.game.note("{}改为{}", use.card, kind)
    use.card = use.card.renamed(kind)
    use.usage = next(usage for usage in kind.usages if usage.deeds == use.usage.deeds)
    return True


def keep(use: Use, key: str, value: object) -> None:
    use.kept[key] = value


def kept(use: Use, key: str, default: T) -> T:
    return cast("T", use.kept.get(key, default))
