"""Cards that are taken out of the game, for good or for a while."""

from collections.abc import Iterable
from dataclasses import dataclass

from sgc.runtime.model import secrecy
from sgc.runtime.model.cards import Card, Cards
from sgc.runtime.model.periods import Duration
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import Reason
from sgc.runtime.rules import handling, moving

# Sees only what everyone does.
_NO_PLAYER = -2


@dataclass(eq=False)
class Exiled:
    holder: Piece
    cards: Cards

    def begin(self) -> None:
        pass

    def end(self) -> None:
        handling.gain(self.holder, self.cards)


def banish(piece: Piece, cards: Iterable[Card], duration: Duration | None = None) -> Cards:
    """Cards that were hidden stay so. The next encounter's deck has them again in any case."""
    game, holders = piece.game, {card: card.zone.owner for card in cards}
    if holders:
        game.note("{}将{}移出游戏", piece, list(holders), only=game.nobody)
    moves = [
        moving.CardMove(card, game.removed, face_down=not secrecy.sees_card(_NO_PLAYER, card))
        for card in holders
    ]
    gone = moving.move(game, moves, Reason.OTHER)
    for holder in dict.fromkeys(holders.values()):
        if holder and duration:
            others = Cards(card for card in holders if holders[card] is not holder)
            game.periods.hold(duration, piece.side, Exiled(holder, gone.beyond(others)))
    return gone
