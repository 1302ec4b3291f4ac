"""Who may see what. Logs, views, options and the terminal all go by these answers.

A `player` is a player's number. It sees the secrets of the pieces that count it among their
`viewers`, whatever their side and whoever controls them.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from sgc.runtime.model.cards import Card, Cards
from sgc.runtime.model.decisions import Question, card_view
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import Area
from sgc.runtime.model.tokens import Token

UNSEEN_CARD, UNSEEN_GENERAL, UNSEEN_ROLE = "一张牌", "暗置的武将", "未知"
UNSEEN_TOKEN = "标记"
# These stand for a player: one who sees only what all do, and one from whom nothing is
# hidden. -1 is the player of pieces that have none.
SPECTATOR, ALL_SEEING = -2, -3
_CLOSED = (Area.HAND, Area.DECK)


def knows_general(player: int, piece: Piece) -> bool:
    """Its name, 体力 and skills."""
    return piece.face_up or player in piece.viewers or player in piece.known_to


def sees_token(player: int, token: Token) -> bool:
    """Its name. Where it lies and whose it is are open."""
    return not token.face_down or player in token.known_to or player in token.owner.viewers


def knows_role(player: int, piece: Piece) -> bool:
    """And with it, its side."""
    return piece.role_is_open or player in piece.viewers


@dataclass(frozen=True)
class RoleOf:
    """Stands for a piece's role in a line of the log."""

    piece: Piece

    def __str__(self) -> str:
        return self.piece.role


def sees_hand(player: int, piece: Piece) -> bool:
    return player in piece.viewers


def sees_card(player: int, card: Card) -> bool:
    """Where it lies now. Random events lie face up even in the deck."""
    zone = card.zone
    if (zone.owner and player in zone.owner.viewers) or card.exposed or card.is_random_event:
        return True
    return zone.area not in _CLOSED and not card.face_down


def show(holder: Piece, cards: Cards, to_all: bool) -> None:
    """Players go on seeing these cards until they move, or others are shown in their place."""
    shown = holder.game.shown
    for player in range(len(shown)) if to_all else holder.viewers:
        shown[player] = cards
        for card in cards:
            if card.in_hand and (owner := card.zone.owner) and not sees_hand(player, owner):
                owner.status.glimpses += ((player, *card_view(card)),)


def unseen(chooser: Piece, cards: Sequence[Card]) -> list[Card]:
    """Those of the cards among which the piece's controller has to choose blind."""
    player, closed = chooser.controller, []
    for card in cards:
        if not (sees_card(player, card) or card in chooser.game.shown[player].live()):
            closed.append(card)
    return closed


def is_secret_question(question: Question, face_up: bool) -> bool:
    """Only a piece that has an answer is asked, so being asked can give away a card or general."""
    if question is Question.SKILL:
        return not face_up
    return question in (Question.ANSWER, Question.REVEAL)


def log_line(
    template: str, things: Sequence[object], player: int | None = None, only: Piece | None = None
) -> str:
    """As the player may read it, or else in truth. It shows its cards to all, or `only` to some."""

    def word(thing: object) -> str:
        if isinstance(thing, list | tuple):
            return "、".join(map(word, thing))
        if player is None:
            return str(thing)
        if isinstance(thing, Card) and only is not None and not sees_hand(player, only):
            return str(thing) if sees_card(player, thing) else UNSEEN_CARD
        if isinstance(thing, Piece) and not knows_general(player, thing):
            return UNSEEN_GENERAL
        if isinstance(thing, Token) and not sees_token(player, thing):
            return UNSEEN_TOKEN
        if isinstance(thing, RoleOf) and not knows_role(player, thing.piece):
            return UNSEEN_ROLE
        return str(thing)

    return template.format(*map(word, things))


def common_line(truth: str, *readings: str) -> str:
    """A line of the log for all to read together, given how each may read it."""
    censored = set(readings) - {truth} or {truth}
    return censored.pop() if len(censored) == 1 else "（这一行双方各有秘密）"
