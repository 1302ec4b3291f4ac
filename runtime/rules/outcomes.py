"""Questions about one use of a card, which is known by the very reference that was used."""

from collections.abc import Callable, Iterable
from typing import cast

from sgc.runtime.model.cards import Cards
from sgc.runtime.model.content import Usage
from sgc.runtime.model.events import Event, Use
from sgc.runtime.model.frames import Frame
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import MISSING, Deed

_NO_USAGE = Usage(line=0)


def use_of(piece: Piece, card: Cards) -> Use:
    """A card that nobody used has a use with no targets, of which nothing came."""
    return card.use or Use(piece.game.nobody, card, _NO_USAGE, [])


def last_use(piece: Piece, is_made: object) -> Use:
    """The one that the running ability has just called for, if that came about."""
    game = piece.game
    frame = game.frames.stack[-1]
    uses = cast("list[Use]", game.periods.since(frame.start, (Deed.USED,)) if is_made else [])
    # The cards that answered it were used under the same frame.
    own = [one for one in uses if one.frame is frame and one.cause is None]
    return own[-1] if own else use_of(piece, Cards())


def is_same_use(card: Cards | None, other: Cards | Frame) -> bool:
    """A renamed card is a new reference to the same use. A frame stands for what it has used."""
    if card is None or card.use is None:
        return card is other
    if isinstance(other, Frame):
        return card.use.frame is other and card.use.cause is None
    return card.use is other.use


def user_of(card: Cards, otherwise: Piece) -> Piece:
    return card.use.piece if card.use else otherwise


def targets_of(card: object) -> list[Piece]:
    return card.use.targets if isinstance(card, Cards) and card.use else []


def place_among(
    events: Iterable[Event], user: Piece, card: Cards, fits: Callable[[Cards], object]
) -> float:
    """Which of the user's fitting cards this is, from 1. One about to be used is the next."""
    uses = [one for one in cast("Iterable[Use]", events) if one.piece is user and fits(one.card)]
    if card.use is None:
        return len(uses) + 1
    return uses.index(card.use) + 1 if card.use in uses else MISSING
