"""A piece's numbers, after modifiers. Those of nobody are missing, not 0."""

from sgc.runtime.engine import modifiers
from sgc.runtime.model.happenings import Query
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import MISSING, Area, Category, Stat


def hp(piece: Piece) -> float:
    return piece.hp if piece else MISSING


def max_hp(piece: Piece) -> float:
    return piece.general.hp if piece else MISSING


def lost_hp(piece: Piece) -> float:
    return max_hp(piece) - max(piece.hp, 0)


def hand_size(piece: Piece) -> float:
    return len(piece.cards(Area.HAND)) if piece else MISSING


def hand_limit(piece: Piece) -> float:
    if not piece:
        return MISSING
    return max(max(piece.hp, 0) + modifiers.total(Stat.HAND_LIMIT, Query(piece)), 0)


def attack_range(piece: Piece) -> float:
    if not piece:
        return MISSING
    worn = [card.role for card in piece.cards(Area.EQUIPMENT)]
    base = next((kind.attack_range for kind in worn if kind.category == Category.WEAPON), 1)
    return max(base + modifiers.total(Stat.ATTACK_RANGE, Query(piece)), 0)


def distance(piece: Piece, other: Piece) -> float:
    """Distance exists between fighters only, and is 1 before modifiers wherever they stand."""
    if not (piece.fighting and other.fighting):
        return MISSING
    if piece is other:
        return 0
    return max(1 + modifiers.total(Stat.DISTANCE, Query(piece, other=other)), 1)


def in_range(piece: Piece, of: Piece) -> bool:
    return piece is not of and distance(of, piece) <= attack_range(of)


def in_phase(piece: Piece, phase: str) -> bool:
    encounter = piece.game.encounter
    return encounter is not None and encounter.current is piece and encounter.phase == phase


def current_piece(piece: Piece) -> Piece:
    encounter = piece.game.encounter
    return encounter.current if encounter else piece.game.nobody
