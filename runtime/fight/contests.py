"""Judgements, 拼点 and duels.

With `hold`, the cards stay in the 处理区 until the ability ends, for a later clause to take.
"""

from sgc.runtime.engine import triggers
from sgc.runtime.engine.asking import choose_cards
from sgc.runtime.fight import answering, deck, moving
from sgc.runtime.model.cards import Cards
from sgc.runtime.model.happenings import Contest, Judgement
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import Deed


def judge(piece: Piece, hold: bool = False) -> Cards:
    """With no card left to turn over, the result has no suit, colour or rank."""
    game = piece.game
    card = deck.top_cards(piece, 1 if piece.alive else 0)
    if card:
        game.note("{}的判定结果为{}", piece, card)
        # Nobody spent it, so it is nobody's on its way to the discard pile.
        moving.spend(game.nobody, card)
        triggers.happen(Deed.JUDGED, Judgement(piece, card))
        _put_down(game, card, hold)
    return card


def can_contest(piece: Piece, other: Piece, card: Cards | None = None) -> bool:
    has_card = card is not None or bool(piece.hand.cards)
    both_there = piece.fighting and other.fighting and piece is not other
    return both_there and has_card and bool(other.hand.cards)


def contest(piece: Piece, other: Piece, card: Cards | None = None, hold: bool = False) -> Contest:
    """Nobody wins a tie, nor against a card that has no rank."""
    game = piece.game
    if not can_contest(piece, other, card):
        return Contest()
    # Both choose before either card is seen.
    mine = choose_cards(piece, piece.hand.cards, 1, 1) if card is None else card
    theirs = choose_cards(other, other.hand.cards, 1, 1)
    game.note("{}用{}与{}的{}拼点", piece, mine, other, theirs)
    winner = piece if mine.rank > theirs.rank else other if theirs.rank > mine.rank else None
    moving.spend(piece, mine)
    moving.spend(other, theirs)
    _put_down(game, mine, hold)
    _put_down(game, theirs, hold)
    return Contest((piece, other), winner, {piece: mine, other: theirs})


def duel(piece: Piece, other: Piece, wanted: answering.Wanted) -> Contest:
    """They play cards by turns, `piece` first, and whoever stops loses."""
    if not (piece and other) or piece is other:
        return Contest()
    due, waiting = piece, other
    while answering.respond(due, wanted, optional=True):
        due, waiting = waiting, due
    return Contest((piece, other), waiting)


def _put_down(game: State, cards: Cards, hold: bool) -> None:
    if hold:
        game.frames.stack[-1].held.append(cards)
    else:
        moving.sweep(game, cards)
