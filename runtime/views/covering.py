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


COVERED_CARD = _covered(Card, "printed", "printed_suit", "rank", "role")
COVERED_GENERAL = _covered(Piece, "general", "label", "hp", "max_hp", "skills")
COVERED_ROLE = _covered(Piece, "role", "side")
_FACELESS = vars(Card(NO_KIND))


class Looking:
    """In this block nobody is asked and nothing counts as used. A secret raises `Peeked` if read.

    With `blank`, a hidden card or role reads as having no name, suit or rank instead.
    """

    __slots__ = ("_blank", "_game", "_held", "_masked", "_may_ask", "_player", "_roles")

    def __init__(self, game: State, player: int, blank: bool = False) -> None:
        self._game, self._player, self._blank = game, player, blank

    def __enter__(self) -> None:
        game, player = self._game, self._player
        self._may_ask, game.listeners.may_ask = game.listeners.may_ask, False
        self._held: list[tuple[Zone, list[Card]]] = []
        self._masked: list[Piece] = []
        self._roles: list[tuple[Piece, str]] = []
        self._swap(game.deck, [self._cover(game.deck)] * len(game.deck.cards))
        for piece in game.pieces:
            if player in piece.viewers:
                continue
            for zone in (piece.hand, piece.piles):
                if zone.cards:
                    cover = self._cover(zone)
                    self._swap(zone, [x if sees_card(player, x) else cover for x in zone.cards])
            if not (piece.role_is_open or knows_role(player, piece)):
                self._mask(piece, COVERED_ROLE)
            elif not (piece.face_up or self._blank or knows_general(player, piece)):
                self._mask(piece, COVERED_GENERAL)

    def _cover(self, zone: Zone) -> Card:
        card: Card = object.__new__(Card if self._blank else COVERED_CARD)
        card.__dict__ = {**_FACELESS, "zone": zone}
        return card

    def _swap(self, zone: Zone, cards: list[Card]) -> None:
        self._held.append((zone, zone.cards))
        zone.cards = cards

    def _mask(self, piece: Piece, cover: type) -> None:
        if self._blank:
            self._roles.append((piece, piece.role))
            piece.role = ""
        else:
            self._masked.append(piece)
            piece.__class__ = cover

    def __exit__(self, *problem: object) -> None:
        self._game.listeners.may_ask = self._may_ask
        for zone, cards in self._held:
            zone.cards = cards
        for piece in self._masked:
            piece.__class__ = Piece
        for piece, role in self._roles:
            piece.role = role
