"""Covers all that one player does not know, in a copy of the game.

Whatever then happens in the copy is what that player could have worked out. Play stops the moment
that it looks at a secret, and so at a point that does not depend on what the secret is.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn, TypeVar

from sgc.runtime.model import secrecy
from sgc.runtime.model.cards import Card
from sgc.runtime.model.dealer import Dealer
from sgc.runtime.model.listeners import Listener
from sgc.runtime.model.state import State
from sgc.runtime.modes.map.state import MapState
from sgc.runtime.views.covering import COVERED_CARD, COVERED_GENERAL, COVERED_ROLE, Peeked, peek

T = TypeVar("T")


class _NoChance(Dealer):
    def __init__(self, dealer: Dealer) -> None:
        self.random = dealer.random

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """Cards may be laid out for a blind pick, which tells nothing."""
        return (
            super().shuffled(items) if all(type(one) is COVERED_CARD for one in items) else peek()
        )

    def calls(self, items: Sequence[T]) -> NoReturn:
        raise Peeked

    def new_deck(self, cards: Sequence[Card]) -> NoReturn:
        raise Peeked

    def position(self, deck_size: int) -> NoReturn:
        raise Peeked


@contextmanager
def sealed(game: State, player: int) -> Iterator[None]:
    """It spoils the game, which has to be restored afterwards."""
    shown = list(game.shown[player])
    cards = [one for one in game.cards if not (secrecy.sees_card(player, one) or one in shown)]
    generals = [one for one in game.pieces if not secrecy.knows_general(player, one)]
    covers: dict[object, type] = dict.fromkeys(cards, COVERED_CARD)
    covers |= {one: COVERED_ROLE for one in game.pieces if not secrecy.knows_role(player, one)}
    covers |= dict.fromkeys(generals, COVERED_GENERAL)
    # Even to stop at a hidden ability would show that there is one.
    for piece in generals:
        for skill in piece.skills:
            game.listeners.detach((piece, skill.name))
    for token in game.mode.tokens if isinstance(game.mode, MapState) else ():
        if not secrecy.sees_token(player, token):
            token.name = ""
            for effect in token.run.effects:
                if isinstance(effect, Listener):
                    effect.end()
    game.dealer = _NoChance(game.dealer)
    shapes = {thing: type(thing) for thing in covers}
    try:
        for thing, cover in covers.items():
            thing.__class__ = cover
        yield
    finally:
        for thing, shape in shapes.items():
            thing.__class__ = shape
