"""The cards that lie face up in front of a piece: its equipment and delayed tricks."""

from collections.abc import Callable, Iterable

from sgc.runtime.engine.asking import choose_cards, choose_piece
from sgc.runtime.model.cards import Card, Cards, Face
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import EQUIPMENT, Area, Category, Reason
from sgc.runtime.rules import bans, measures, moving


def on_table(piece: Piece, area: str = "") -> list[Card]:
    everyone = measures.at_hand(piece)
    if area:
        return [card for one in everyone for card in one.cards(area)]
    return [card for one in everyone for card in one.equipment.cards + one.delayed.cards]


def _as_one(cards: Iterable[Card]) -> list[Cards]:
    """A card in use keeps the name that it was used as."""
    live = list(cards)
    return [cards] if isinstance(cards, Cards) and len(live) == 1 else [Cards([c]) for c in live]


def _as_named(piece: Piece, cards: Iterable[Card], name: str) -> list[Cards]:
    return [Cards([c], piece.game.content.cards[name]) for c in cards] if name else _as_one(cards)


def can_put_delayed(sender: Piece, cards: Iterable[Card], piece: Piece, name: str = "") -> bool:
    tricks = (
        card for card in _as_named(piece, cards, name) if card.kind.category == Category.DELAYED
    )
    return any(bans.may_target(sender, card, piece) for card in tricks)


def put_delayed(sender: Piece, cards: Iterable[Card], piece: Piece, name: str = "") -> bool:
    """Places delayed tricks, or any cards as the one named. Their 你 will be `sender`."""
    done = False
    if name and len(several := list(cards)) > 1:
        # A 判定区 holds only one of a name.
        cards = choose_cards(sender, several, 1, 1)
    for card in _as_named(piece, cards, name):
        done |= bans.may_target(sender, card, piece) and _place(sender, card, piece)
    return done


def _place(sender: Piece, card: Cards, piece: Piece) -> bool:
    if card.kind.category != Category.DELAYED or not bans.has_room(piece, card):
        return False
    piece.game.note("{}置入{}的判定区", card, piece)
    moves = [moving.CardMove(one, piece.delayed, role=card.kind) for one in card]
    return bool(moving.move(piece.game, moves, Reason.OTHER, sender))


def pass_on(piece: Piece, cards: Iterable[Card]) -> bool:
    """A delayed trick goes to the next piece round the table that may have it, or else back."""
    done = False
    for card in _as_one(cards):
        takers = (one for one in measures.seated_after(piece) if bans.may_target(piece, card, one))
        done |= _place(piece, card, next(takers, piece))
    return done


def can_equip(piece: Piece, cards: Iterable[Card], sparing: bool = False) -> bool:
    fits = bans.has_room if sparing else bans.has_slot
    spare = (card for card in _as_one(cards) if card.all[0].zone is not piece.equipment)
    return any(card.kind.category in EQUIPMENT and fits(piece, card) for card in spare)


def equip(piece: Piece, cards: Iterable[Card], sparing: bool = False) -> Cards:
    """Each card takes its slot. Whatever was there goes to the discard pile, unless spared."""
    game, worn = piece.game, []
    fits = bans.has_room if sparing else bans.has_slot
    for card in _as_one(cards):
        slot = card.kind.category
        if slot in EQUIPMENT and fits(piece, card) and (live := list(card)):
            old = [one for one in piece.equipment.cards if one.role.category == slot]
            moves = [moving.CardMove(one, game.discard) for one in old if one not in live]
            moves.append(moving.CardMove(live[0], piece.equipment, role=card.kind))
            if moving.move(game, moves, Reason.REPLACE if old else Reason.OTHER):
                worn.append(live[0])
    return Cards(worn)


def _takers(mover: Piece, card: Card) -> list[Piece]:
    if card.in_hand:
        return [one for one in measures.at_hand(mover) if one is not card.zone.owner]
    face, sender = Cards([card]), card.spender or mover
    free = [one for one in measures.at_hand(mover) if bans.has_room(one, face)]
    is_equipment = face.kind.category in EQUIPMENT
    return [one for one in free if is_equipment or bans.may_target(sender, face, one)]


def movable(piece: Piece, wanted: Callable[[Face], object]) -> list[Card]:
    return shiftable(piece, filter(wanted, on_table(piece)))


def shiftable(mover: Piece, cards: Iterable[Card], to: Piece | None = None) -> list[Card]:
    """Those in a piece's areas for which there is room with that piece, or with some piece."""
    lying = [card for one in measures.at_hand(mover) for card in one.cards("区域")]
    places = ((card, _takers(mover, card)) for card in cards if card in lying)
    return [card for card, takers in places if (takers if to is None else to in takers)]


def move_on_table(piece: Piece, wanted: Callable[[Face], object]) -> bool:
    return bool(shift(piece, choose_cards(piece, movable(piece, wanted), 1, 1, to="shift")))


def shift(mover: Piece, cards: Iterable[Card], to: Piece | None = None) -> Cards:
    """Moves each card in turn to the same area of another piece that may have it."""
    moved: list[Card] = []
    for card in list(cards):
        if shiftable(mover, [card], to):
            taker, face = to or choose_piece(mover, _takers(mover, card)), Cards([card])
            mover.game.note("{}将{}移给{}", mover, "一张手牌" if card.in_hand else face, taker)
            if card.in_hand:
                moved += moving.send(mover.game, [card], taker.hand, Reason.OTHER, mover).all
            elif _place(card.spender or mover, face, taker) or equip(taker, face):
                moved.append(card)
    return Cards(moved)


def swap_between(pieces: list[Piece], what: str) -> bool:
    return len(pieces) == 2 and swap_zones(pieces[0], pieces[1], what)


def swap_zones(piece: Piece, other: Piece, what: str) -> bool:
    """A card that the other piece has no slot for, or may not be aimed at with, is discarded."""
    game = piece.game
    if piece is other or not (piece.fighting and other.fighting):
        return False
    game.note("{}与{}交换{}", piece, other, what)
    moves = []
    for giver, taker in ((piece, other), (other, piece)):
        for card in _swapped(giver, what):
            fits = card.in_hand or bans.has_slot(taker, card)
            if card.zone is giver.delayed:
                fits = fits and not bans.is_shielded(taker, Cards([card]), card.spender or giver)
            twin = taker.zones[giver.zones.index(card.zone)]
            to, role = (twin, card.role) if fits else (game.discard, None)
            moves.append(moving.CardMove(card, to, role=role))
    moving.move(game, moves, Reason.OTHER)
    return True


def holds_any(piece: Piece, other: Piece, what: str) -> bool:
    return bool(_swapped(piece, what) or _swapped(other, what))


def _swapped(piece: Piece, what: str) -> list[Card]:
    named = (area for area in (Area.EQUIPMENT, Area.DELAYED, "区域") if what.startswith(area))
    return piece.cards(next(named, Area.HAND))
