"""The places for equipment and delayed tricks, which can be abolished and brought back."""

from collections.abc import Iterable, Set

from sgc.runtime.engine import triggers
from sgc.runtime.engine.asking import choose_word
from sgc.runtime.model.events import SlotsClosed
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import SINGLE_SLOTS, SLOTS, Deed, Reason, whole
from sgc.runtime.rules import bans, moving


def slots_that_are(piece: Piece, state: str, slot: str = "装备栏") -> list[str]:
    """The single slots among `slot` that are 已废除, 未废除 or 空置."""
    closed = piece.status.abolished
    named = [name for name in SINGLE_SLOTS if SLOTS[name] <= SLOTS[slot]] if piece else []
    if state == "已废除":
        return [name for name in named if SLOTS[name] <= closed]
    if state == "空置":
        closed = closed | {card.role.category for card in piece.equipment.cards}
    return [name for name in named if closed.isdisjoint(SLOTS[name])]


def can_abolish(piece: Piece, slot: str) -> bool:
    return piece.fighting and not is_abolished(piece, slot)


def is_abolished(piece: Piece, slot: str) -> bool:
    return SLOTS[slot] <= piece.status.abolished


def is_vacant(piece: Piece, slot: str) -> bool:
    lying = piece.equipment.cards + piece.delayed.cards
    return not any(card.role.category in SLOTS[slot] for card in lying)


def abolish(piece: Piece, slot: str) -> bool:
    return bool(_close(piece, [slot] if can_abolish(piece, slot) else []))


def abolish_some(chooser: Piece, piece: Piece, count: float, slot: str) -> int:
    names = slots_that_are(piece, "未废除", slot) if piece.fighting else []
    return _close(piece, _choose(chooser, names, count))


def _close(piece: Piece, names: list[str]) -> int:
    if not names:
        return 0
    game = piece.game
    game.note("{}废除{}", piece, names)
    closing = _categories(names) - piece.status.abolished
    piece.status.abolished |= closing
    lying = piece.equipment.cards + piece.delayed.cards
    moving.send(game, [c for c in lying if not bans.has_slot(piece, c)], game.discard, Reason.OTHER)
    if triggers.is_observed(game, Deed.ABOLISHED):
        touched = tuple(name for name in SLOTS if SLOTS[name] & closing)
        triggers.emit(Deed.ABOLISHED, SlotsClosed(piece, touched))
    return len(names)


def can_reopen(piece: Piece, slot: str) -> bool:
    return bool(piece.status.abolished & SLOTS[slot])


def reopen(piece: Piece, slot: str) -> bool:
    closed = piece.status.abolished & SLOTS[slot]
    piece.status.abolished -= closed
    return bool(closed)


def reopen_some(chooser: Piece, piece: Piece, count: float, slot: str) -> int:
    if names := _choose(chooser, slots_that_are(piece, "已废除", slot), count):
        piece.game.note("{}恢复{}", piece, names)
    piece.status.abolished -= _categories(names)
    return len(names)


def _categories(names: Iterable[str]) -> Set[str]:
    return {category for name in names for category in SLOTS[name]}


def _choose(chooser: Piece, names: list[str], count: float) -> list[str]:
    if len(names) <= count:
        return names
    chosen: list[str] = []
    for _ in range(whole(count)):
        if name := choose_word(chooser, [one for one in names if one not in chosen]):
            chosen.append(name)
    return chosen
