"""Hides what a player does not know from the rules, while they work something out for it."""

from typing import NoReturn

from sgc.runtime.model.cards import NO_KIND, Card, Zone
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.secrecy import knows_general, knows_role, sees_card
from sgc.runtime.model.state import State


class Peeked(Exception):
    """What comes next depends on a secret, or on chance."""


def peek(*_: object) -> NoReturn:
    raise Peeked


def _covered(base: type, *secrets: str) -> type:
    return type(f"Covered{base.__name__}", (base,), dict.fromkeys(secrets, property(peek, peek)))


_BLANK_CARD = type("Card", (Card,), vars(Card(NO_KIND)))
COVERED_CARD = _covered(_BLANK_CARD, "printed", "printed_suit", "rank", "role")
COVERED_GENERAL = _covered(Piece, "general", "label", "hp", "max_hp", "skills")
COVERED_ROLE = _covered(Piece, "role", "side")


class Supposing:
    """In this block nobody is asked, and nothing counts as used."""

    __slots__ = ("_game", "_may_ask")

    def __init__(self, game: State) -> None:
        self._game = game

    def __enter__(self) -> None:
        listeners = self._game.listeners
        self._may_ask, listeners.may_ask = listeners.may_ask, False

    def __exit__(self, *problem: object) -> None:
        self._game.listeners.may_ask = self._may_ask


class Looking(Supposing):
    """Besides, a secret raises `Peeked` if it is read.

    With `blank`, a hidden card or role reads as having no name, suit or rank instead.
    """

    __slots__ = ("_blank", "_held", "_masked", "_player", "_roles")

    def __init__(self, game: State, player: int, blank: bool = False) -> None:
        self._game, self._player, self._blank = game, player, blank

    def __enter__(self) -> None:
        Supposing.__enter__(self)
        game, player, deck = self._game, self._player, self._game.deck
        self._held = [(deck, deck.cards)]
        self._masked: list[Piece] = []
        self._roles: list[tuple[Piece, str]] = []
        deck.cards = [self._cover(deck)] * len(deck.cards)
        for piece in game.pieces:
            if player in piece.viewers:
                continue
            if piece.hand.cards:
                self._hide(piece.hand)
            if piece.piles.cards:
                self._hide(piece.piles)
            if not (piece.role_is_open or knows_role(player, piece)):
                self._mask(piece, COVERED_ROLE)
            elif not (piece.face_up or self._blank or knows_general(player, piece)):
                self._mask(piece, COVERED_GENERAL)

    def _cover(self, zone: Zone) -> Card:
        card: Card = object.__new__(_BLANK_CARD if self._blank else COVERED_CARD)
        card.zone = zone
        return card

    def _hide(self, zone: Zone) -> None:
        player, cover = self._player, self._cover(zone)
        self._held.append((zone, zone.cards))
        zone.cards = [card if sees_card(player, card) else cover for card in zone.cards]

    def _mask(self, piece: Piece, cover: type) -> None:
        if self._blank:
            self._roles.append((piece, piece.role))
            piece.role = ""
        else:
            self._masked.append(piece)
            piece.__class__ = cover

    def __exit__(self, *problem: object) -> None:
        Supposing.__exit__(self)
        for zone, cards in self._held:
            zone.cards = cards
        for piece in self._masked:
            piece.__class__ = Piece
        for piece, role in self._roles:
            piece.role = role
