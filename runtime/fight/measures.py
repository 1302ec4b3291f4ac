"""A piece's numbers, after modifiers. Those of nobody are missing, not 0."""

from collections.abc import Callable, Iterable

from sgc.runtime.engine import modifiers
from sgc.runtime.model.happenings import Query
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import MISSING, Area, Category, Stat


def hp(piece: Piece) -> float:
    return piece.hp if piece else MISSING


def max_hp(piece: Piece) -> float:
    return piece.max_hp if piece else MISSING


def lost_hp(piece: Piece) -> float:
    return max_hp(piece) - max(piece.hp, 0)


def hand_size(piece: Piece) -> float:
    return len(piece.cards(Area.HAND)) if piece else MISSING


def hand_limit(piece: Piece) -> float:
    if not piece:
        return MISSING
    base = [max(piece.hp, 0), *modifiers.numbers(Stat.BASE_HAND_LIMIT, Query(piece))][-1]
    return max(base + modifiers.total(Stat.HAND_LIMIT, Query(piece)), 0)


def attack_range(piece: Piece) -> float:
    if not piece:
        return MISSING
    worn = [card.role for card in piece.cards(Area.EQUIPMENT)]
    base = next((kind.attack_range for kind in worn if kind.category == Category.WEAPON), 1)
    base = [base, *modifiers.numbers(Stat.BASE_RANGE, Query(piece))][-1]
    return max(base + modifiers.total(Stat.ATTACK_RANGE, Query(piece)), 0)


def distance(piece: Piece, other: Piece) -> float:
    """It goes by seats, which the dead keep, and is 1 before modifiers wherever they stand."""
    seats = piece.game.encounter.seats if piece.game.encounter else []
    if not all(one in seats and (one.fighting or not one.alive) for one in (piece, other)):
        return MISSING
    if piece is other:
        return 0
    query = Query(piece, other=other)
    fixed = modifiers.numbers(Stat.FIXED_DISTANCE, query)
    found = fixed[-1] if fixed else 1 + modifiers.total(Stat.DISTANCE, query)
    # A card that reaches further is aimed as if everyone were that much nearer.
    if (card := piece.game.being_spent).kind.usages:
        found -= modifiers.total(Stat.REACH, Query(piece, card))
    return max(found, 1)


def in_range(piece: Piece, of: Piece) -> bool:
    return piece is not of and distance(of, piece) <= attack_range(of)


def in_phase(piece: Piece, phase: str) -> bool:
    encounter = piece.game.encounter
    return encounter is not None and encounter.current is piece and encounter.phase == phase


def current_piece(piece: Piece) -> Piece:
    encounter = piece.game.encounter
    return encounter.current if encounter else piece.game.nobody


def round_number(piece: Piece) -> int:
    return piece.game.encounter.round if piece.game.encounter else 0


def seated_after(piece: Piece) -> list[Piece]:
    """The fighters round the table from the next seat, with the piece itself last."""
    encounter = piece.game.encounter
    if encounter is None or piece not in encounter.seats:
        return []
    start = encounter.seats.index(piece) + 1
    return [one for one in encounter.seats[start:] + encounter.seats[:start] if one.fighting]


def neighbour(piece: Piece, which: str) -> Piece:
    others = [one for one in seated_after(piece) if one is not piece] or [piece.game.nobody]
    return others[0] if which == "下家" else others[-1]


def extreme(pieces: Iterable[Piece], measure: Callable[[Piece], float], which: str) -> float:
    return (max if which == "最大" else min)(map(measure, pieces), default=MISSING)


def is_extreme(
    piece: Piece, pieces: list[Piece], measure: Callable[[Piece], float], which: str, only: bool
) -> bool:
    best = extreme(pieces, measure, which)
    return measure(piece) == best and (not only or sum(measure(p) == best for p in pieces) == 1)
