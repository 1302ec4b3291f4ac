"""The one gate for cards: whether a piece may use or play one, and whom it may be aimed at.

Every path asks here, whatever the card is made of and whatever called for it.
"""

from collections.abc import Iterable
from functools import partial

from sgc.runtime.engine import modifiers
from sgc.runtime.model.cards import Card, Cards, Face
from sgc.runtime.model.events import Query, Use
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import Category, Stat, Way, whole

_BANNED, _UNTARGETABLE, _DELAYED = Stat.BANNED, Stat.UNTARGETABLE, Category.DELAYED
_UNCOUNTERABLE, _UNANSWERABLE = Stat.UNCOUNTERABLE, Stat.UNANSWERABLE


def may_spend(piece: Piece, card: Cards, way: str) -> bool:
    awake = piece.game.listeners.awake
    return _BANNED not in awake or not modifiers.holds(_BANNED, Query(piece, card, way=way))


def playable(piece: Piece, cards: Iterable[Card]) -> list[Card]:
    return [card for card in cards if may_spend(piece, Cards([card]), Way.PLAY)]


def may_answer(piece: Piece, card: Cards, use: Use | None, way: str) -> bool:
    if use is None:
        return True
    if use.barred and (piece in use.barred or (None in use.barred and piece is not use.piece)):
        return False
    if use.proof_against is not None and card.is_a(use.proof_against):
        return False
    for who, name in use.proofs:
        if who in (None, piece) and card.is_a(name):
            return False
    if _UNANSWERABLE not in piece.game.listeners.awake:
        return True
    query = Query(use.piece, use.card, piece, way=way, answer=card)
    return not modifiers.holds(_UNANSWERABLE, query)


def may_counter(piece: Piece, use: Use) -> bool:
    if _UNCOUNTERABLE not in piece.game.listeners.awake:
        return not use.is_sure
    return not (use.is_sure or modifiers.holds(_UNCOUNTERABLE, Query(use.piece, use.card, piece)))


def answers_needed(piece: Piece, card: Cards, use: Use) -> int:
    """How many such cards it takes for the piece to answer the use."""
    if not use.demands and Stat.ANSWERS not in piece.game.listeners.awake:
        return 1
    counts = [n for who, name, n in use.demands if who in (None, piece) and card.is_a(name)]
    if piece is not use.piece or piece in use.targets:
        counts += modifiers.numbers(Stat.ANSWERS, Query(use.piece, use.card, piece, answer=card))
    return max(map(whole, counts), default=1)


def has_slot(piece: Piece, card: Face) -> bool:
    return piece.fighting and card.kind.category not in piece.status.abolished


def has_room(piece: Piece, card: Face) -> bool:
    """A 判定区 holds one delayed trick of each name, and a slot one piece of equipment."""
    kind = card.kind
    is_delayed = kind.category == _DELAYED
    for other in (piece.delayed if is_delayed else piece.equipment).cards:
        if other.role is kind if is_delayed else other.role.category == kind.category:
            return False
    return has_slot(piece, card)


def is_shielded(piece: Piece, card: Cards, user: Piece) -> bool:
    return modifiers.holds(_UNTARGETABLE, Query(piece, card, user))


def may_target(user: Piece, card: Cards, piece: Piece) -> bool:
    """A delayed trick that is put or passed somewhere counts as aimed by whoever sends it."""
    if not piece.fighting or (card.kind.category == _DELAYED and not has_room(piece, card)):
        return False
    return _UNTARGETABLE not in user.game.listeners.awake or not is_shielded(piece, card, user)


def targetable(user: Piece, card: Cards, pieces: list[Piece]) -> list[Piece]:
    """Those that `may_target` allows."""
    if card.kind.category == _DELAYED or _UNTARGETABLE in user.game.listeners.awake:
        return list(filter(partial(may_target, user, card), pieces))
    found = []
    for piece in pieces:
        if piece.fighting:
            found.append(piece)
    return found


def may_join_targets(piece: Piece, use: Use) -> bool:
    """The card keeps its own rule for targets, distance aside. Nobody is its target twice."""
    usage, kind = use.usage, use.card.kind
    if usage.targets is None or piece in use.targets or piece in use.former_targets:
        return False
    fits = piece in usage.targets(kind, use.piece, use.cause, True) or stands_in(piece, use)
    return fits and may_target(use.piece, use.card, piece)


def stands_in(piece: Piece, use: Use) -> bool:
    """A card for its user alone can also be aimed at whoever could have used it, as its 你."""
    usage, kind = use.usage, use.card.kind
    if usage.choose or usage.targets is None or piece is use.piece:
        return False
    alone = all(usage.targets(kind, one, use.cause, True) == [one] for one in (use.piece, piece))
    return alone and bool(usage.applies(kind, piece, use.cause))
