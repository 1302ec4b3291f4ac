"""What effects do with cards that they have named. Each returns the cards that it handled."""

from collections.abc import Iterable

from sgc.runtime.engine.asking import choose_cards
from sgc.runtime.fight import moving
from sgc.runtime.model.cards import Card, Cards
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import Category


def discard(piece: Piece, cards: Iterable[Card]) -> Cards:
    game = piece.game
    owned = [card for card in cards if card.zone is not game.discard]
    if owned:
        game.note("{}弃置{}", piece, owned)
    return moving.send(game, owned, game.discard, moving.Reason.DISCARDED, piece)


def put_away(piece: Piece, cards: Iterable[Card]) -> Cards:
    game = piece.game
    if chosen := list(cards):
        game.note("{}将{}置入弃牌堆", piece, chosen)
    return moving.send(game, chosen, game.discard, moving.Reason.MOVED)


def gain(piece: Piece, cards: Iterable[Card]) -> Cards:
    chosen = list(cards) if piece.fighting else []
    if chosen:
        piece.game.note("{}获得{}", piece, chosen)
    return moving.send(piece.game, chosen, piece.hand, moving.Reason.MOVED)


def show(piece: Piece, cards: Iterable[Card]) -> Cards:
    shown = Cards(cards)
    piece.game.shown = [shown, shown]
    if shown:
        piece.game.note("{}展示{}", piece, shown.all)
    return shown


def look(piece: Piece, cards: Iterable[Card]) -> Cards:
    seen = Cards(cards if piece.alive else ())
    if seen:
        piece.game.shown[piece.side.index] = seen
        piece.game.note("{}观看{}", piece, seen.all)
    return seen


def has_room(piece: Piece, card: Cards) -> bool:
    """A 判定区 holds one delayed trick of each name."""
    return piece.fighting and all(c.role is not card.kind for c in piece.delayed.cards)


def put_delayed(sender: Piece, cards: Cards, piece: Piece) -> Cards:
    """Places a delayed trick, whose 你 will be `sender`."""
    live = list(cards)
    if len(live) != 1 or cards.kind.category != Category.DELAYED or not has_room(piece, cards):
        return Cards()
    piece.game.note("{}置入{}的判定区", cards, piece)
    transfer = moving.Transfer(live[0], piece.delayed, role=cards.kind)
    return moving.move(piece.game, [transfer], moving.Reason.MOVED, sender)


def equip(piece: Piece, cards: Cards) -> None:
    """The card takes its slot, and whatever was there goes to the discard pile."""
    game, live = piece.game, list(cards)
    if len(live) == 1 and piece.fighting:
        slot = cards.kind.category
        old = [card for card in piece.equipment.cards if card.role.category == slot]
        transfers = [moving.Transfer(card, game.discard) for card in old]
        transfers.append(moving.Transfer(live[0], piece.equipment, role=cards.kind))
        moving.move(game, transfers, moving.Reason.MOVED)


def exchange(piece: Piece, mine: Iterable[Card], theirs: Iterable[Card]) -> bool:
    """Swaps any number of pairs. Each card given takes the place of the card taken."""
    game = piece.game
    offered, wanted = list(mine), list(theirs)
    transfers = []
    while piece.fighting and wanted and (pick := choose_cards(piece, offered, 0, 1, -1)):
        given, taken = pick.all[0], choose_cards(piece, wanted, 1, 1, 1).all[0]
        offered.remove(given)
        wanted.remove(taken)
        if given is taken or given.zone is taken.zone:
            continue
        game.note("{}用{}换得{}", piece, given, taken)
        # Only a hand or a pile can take any card whatever.
        owner = taken.zone.owner
        place = moving.Transfer(given, owner.hand) if owner else None
        transfers.append(place or moving.Transfer(given, taken.zone, before=taken))
        transfers.append(moving.Transfer(taken, piece.hand))
        offered = [card for card in offered if card is not taken]
        wanted = [card for card in wanted if card is not given]
    return bool(moving.move(game, transfers, moving.Reason.MOVED).all)
