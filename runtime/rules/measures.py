"""Who is there, and each piece's numbers after modifiers. Those of nobody are missing, not 0."""

from collections.abc import Callable, Iterable

from sgc.runtime.engine import modifiers
from sgc.runtime.model.events import Query
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import MISSING, Area, Category, Stat

_BASE_RANGE, _ATTACK_RANGE, _WEAPON = Stat.BASE_RANGE, Stat.ATTACK_RANGE, Category.WEAPON
_FIXED_DISTANCE, _DISTANCE, _REACH = Stat.FIXED_DISTANCE, Stat.DISTANCE, Stat.REACH
_BASE_HAND_LIMIT, _HAND_LIMIT = Stat.BASE_HAND_LIMIT, Stat.HAND_LIMIT
_IN_RANGE = Stat.IN_RANGE


def merged(first: list[Piece], second: list[Piece]) -> list[Piece]:
    return list(dict.fromkeys(first + second))


def at_hand(piece: Piece) -> list[Piece]:
    """The fighters in action order; with no encounter, the pieces in play."""
    game = piece.game
    if game.encounter:
        return [*game.encounter.fighters]
    return [other for other in game.pieces if other.alive and game.mode.is_in_play(other)]


def in_service(piece: Piece) -> list[Piece]:
    """Every living piece, in play or not, with the fighters first."""
    game = piece.game
    fighters = game.encounter.fighters if game.encounter else ()
    return [*fighters, *[other for other in game.pieces if other.alive and not other.fighting]]


def faction_count(piece: Piece) -> int:
    return factions_among(at_hand(piece))


def factions_among(pieces: Iterable[Piece]) -> int:
    return len({faction for one in pieces for faction in one.banner.factions})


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
    return _modified(piece, max(piece.hp, 0), _BASE_HAND_LIMIT, _HAND_LIMIT)


def attack_range(piece: Piece) -> float:
    if not piece:
        return MISSING
    base = 1
    for card in piece.equipment.cards:
        if card.role.category == _WEAPON and card not in piece.game.being_spent.all:
            base = card.role.attack_range
            break
    return _modified(piece, base, _BASE_RANGE, _ATTACK_RANGE)


def _modified(piece: Piece, number: int, setting: Stat, adding: Stat) -> int:
    """The newest modifier that sets the number wins, and the others add to it."""
    awake = piece.game.listeners.awake
    if setting in awake:
        number = [number, *modifiers.numbers(setting, Query(piece))][-1]
    if adding in awake:
        number += modifiers.total_for(piece, adding)
    return number if number > 0 else 0


def distance(piece: Piece, other: Piece) -> float:
    """It goes by seats, which the dead keep, and is at least 1 between any two."""
    game = piece.game
    if not (piece.fighting and other.fighting):
        seats = game.encounter.seats if game.encounter else []
        for one in (piece, other):
            if one not in seats or (one.alive and not one.fighting):
                return MISSING
    if piece is other:
        return 0
    found, awake = game.mode.distance(piece, other), game.listeners.awake
    if _FIXED_DISTANCE in awake or (_DISTANCE in awake and modifiers.bears_on(piece, _DISTANCE)):
        query = Query(piece, other=other)
        fixed = modifiers.numbers(_FIXED_DISTANCE, query)
        found = fixed[-1] if fixed else found + modifiers.total(_DISTANCE, query)
    # A card that reaches further is aimed as if everyone were that much nearer.
    if _REACH in awake and (card := game.being_spent).kind.usages:
        found -= modifiers.total(_REACH, Query(piece, card))
    return found if found > 1 else 1


def in_range(piece: Piece, of: Piece) -> bool:
    if piece is of:
        return False
    if _IN_RANGE in piece.game.listeners.awake and modifiers.holds(
        _IN_RANGE, Query(piece, other=of)
    ):
        return True
    return distance(of, piece) <= attack_range(of)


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
    piece: Piece,
    pieces: list[Piece],
    measure: Callable[[Piece], float],
    which: str,
    only: bool = False,
) -> bool:
    best = extreme(pieces, measure, which)
    return measure(piece) == best and (not only or sum(measure(p) == best for p in pieces) == 1)


def total(pieces: Iterable[Piece], measure: Callable[[Piece], float]) -> float:
    return sum(map(measure, pieces))


def spread(pieces: list[Piece], measure: Callable[[Piece], float]) -> float:
    return extreme(pieces, measure, "最大") - extreme(pieces, measure, "最小")


def seat_count(piece: Piece) -> int:
    return len(piece.game.encounter.seats) if piece.game.encounter else 0


def divided(number: float, by: float, rounding: str) -> float:
    if not by or number != number:
        return MISSING
    return -(-number // by) if "上" in rounding else number // by


def remainder(number: float, by: float) -> float:
    return number % by if by else MISSING


def the_lord(piece: Piece) -> Piece:
    """That of the piece's own side, or else the table's."""
    lords = (one for one in piece.game.pieces if one.is_lord)
    return piece.side.lord or next(lords, piece.game.nobody)
