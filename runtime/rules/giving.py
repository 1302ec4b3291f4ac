"""Cards that a piece hands over: giving, sharing out and trading."""

from collections.abc import Iterable, Sequence

from sgc.runtime.engine.asking import choose_cards, choose_piece
from sgc.runtime.model import secrecy
from sgc.runtime.model.cards import Card, Cards
from sgc.runtime.model.happenings import Happening
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import Reason
from sgc.runtime.rules import moving


def can_receive(piece: Piece, cards: Iterable[Card]) -> bool:
    return piece.fighting and any(card.zone.owner is not piece for card in cards)


def give(giver: Piece, cards: Iterable[Card], taker: Piece, openly: bool = False) -> Cards:
    """Cards that the taker has already count among those given, but do not move."""
    chosen = list(cards) if taker.fighting else []
    held = Cards(card for card in chosen if card.zone is taker.hand)
    if new := [card for card in chosen if card.zone is not taker.hand]:
        taker.game.note(Happening.GAIN, taker, new, only=None if openly else taker)
    moved = moving.send(taker.game, new, taker.hand, Reason.GIVE, giver)
    if openly:
        secrecy.show(taker, moved, to_all=True)
    return Cards.union([held, moved]) if held else moved


def distribute(
    piece: Piece, cards: Iterable[Card], among: Iterable[Piece], most: float | None = None
) -> Cards:
    """The piece picks some cards and who gets them, until all have a place. They move together.

    No more than `most` pieces get any.
    """
    left, shares = list(cards), list[tuple[Piece, Cards]]()
    takers = [taker for taker in among if taker.fighting and (most is None or most > 0)]
    while takers and (some := choose_cards(piece, left, 1, None, to="distribute")):
        shares.append((choose_piece(piece, takers, 1), some))
        left = [card for card in left if card not in some.all]
        if len(served := {taker for taker, _ in shares}) == most:
            takers = [taker for taker in takers if taker in served]
    return _hand_out(piece, shares)


def deal_out(piece: Piece, cards: Iterable[Card], among: Iterable[Piece]) -> Cards:
    """As `distribute`, but nobody gets two. Cards for which nobody is left stay put."""
    left, shares = list(cards), list[tuple[Piece, Cards]]()
    takers = [taker for taker in among if taker.fighting]
    while takers and (one := choose_cards(piece, left, 1, 1, to="distribute")):
        shares.append((taker := choose_piece(piece, takers, 1), one))
        left.remove(one.all[0])
        takers.remove(taker)
    return _hand_out(piece, shares)


def _hand_out(giver: Piece, shares: list[tuple[Piece, Cards]]) -> Cards:
    moves = []
    for taker, some in shares:
        giver.game.note(Happening.GAIN, taker, some.all, only=taker)
        moves += [moving.CardMove(card, taker.hand) for card in some.all]
    return moving.move(giver.game, moves, Reason.GIVE, giver)


def exchange(piece: Piece, mine: Iterable[Card], theirs: Iterable[Card]) -> bool:
    """Swaps any number of pairs."""
    offered, wanted = list(mine), list(theirs)
    pairs = []
    while (
        piece.fighting and wanted and (pick := choose_cards(piece, offered, 0, 1, -1, to="trade"))
    ):
        given, taken = pick.all[0], choose_cards(piece, wanted, 1, 1, 1).all[0]
        offered.remove(given)
        wanted.remove(taken)
        if given.zone is not taken.zone:
            pairs.append((given, taken))
            offered = [card for card in offered if card is not taken]
            wanted = [card for card in wanted if card is not given]
    return _swap(piece, [pair[0] for pair in pairs], [pair[1] for pair in pairs])


def trade(piece: Piece, mine: Iterable[Card], theirs: Iterable[Card]) -> bool:
    """Swaps the cards for as many of the others, or as many pairs as there are."""
    given = list(mine) if piece.fighting else []
    wanted = [card for card in theirs if card not in given and card.zone is not piece.hand]
    taken = choose_cards(piece, wanted, len(given), len(given), 1).all
    return _swap(piece, given[: len(taken)], taken)


def swap_cards(piece: Piece, mine: Iterable[Card], theirs: Iterable[Card]) -> bool:
    """However many there are on each side."""
    given, taken = list(mine), [card for card in theirs if card.zone is not piece.hand]
    return piece.fighting and bool(given and taken) and _swap(piece, given, taken)


def _swap(piece: Piece, given: Sequence[Card], taken: Sequence[Card]) -> bool:
    """Each card given takes the place of a card taken, and any left over that of the last."""
    game = piece.game
    if not taken:
        return False
    for pair in zip(given, taken, strict=True) if len(given) == len(taken) else [(given, taken)]:
        game.note("{}用{}换得{}", piece, *pair, only=piece)
    moves = [_in_place_of(card, taken[min(n, len(taken) - 1)]) for n, card in enumerate(given)]
    moves += [moving.CardMove(card, piece.hand) for card in taken]
    moved = moving.move(game, moves, Reason.OTHER)
    if waiting := [card for card in given if card.zone is game.processing]:
        frame = game.frames.stack[-1]
        (frame.use or frame).held += (Cards(waiting),)
    return bool(moved)


def _in_place_of(given: Card, taken: Card) -> moving.CardMove:
    owner = taken.zone.owner
    if owner is None or taken.zone is owner.piles:
        return moving.CardMove(given, taken.zone, taken, pile=taken.pile, face_down=taken.face_down)
    # An 装备区 or 判定区 cannot take any card whatever.
    return moving.CardMove(given, owner.hand)
