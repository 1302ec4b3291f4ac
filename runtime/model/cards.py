"""Physical cards, the zones that hold them, and references to them that can go stale."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from copy import copy
from typing import TYPE_CHECKING

from sgc.runtime.model.content import CardKind
from sgc.runtime.model.terms import CLASSES, COLOURS, MISSING, RANK_LETTERS, Area, Category

if TYPE_CHECKING:
    from sgc.runtime.model.pieces import Piece

NO_KIND = CardKind()


class Zone:
    """The top of the deck is the start of its list."""

    def __init__(self, area: Area, owner: Piece | None = None) -> None:
        self.area = area
        self.owner = owner
        self.cards: list[Card] = []


class Face:
    """What card text can ask about a card, physical or not. An absent suit or colour is ""."""

    suit: str
    colour: str
    rank: float

    @property
    def kind(self) -> CardKind:
        raise NotImplementedError

    def is_a(self, name: str) -> bool:
        kind = self.kind
        return name in (kind.name, kind.counts_as)

    def belongs_to(self, card_class: str) -> bool:
        return self.kind.category in CLASSES[card_class]

    def shares(self, facet: str, other: Face) -> bool:
        """Two cards that both lack a suit, colour or rank do not share it."""
        mine, theirs = self._facet(facet), other._facet(facet)
        return bool(mine) and mine == theirs

    def _facet(self, facet: str) -> object:
        if facet == "类别":
            return next((c for c in ("基本牌", "锦囊牌", "装备牌") if self.belongs_to(c)), "")
        return {"花色": self.suit, "颜色": self.colour, "点数": self.rank}[facet]

    def __str__(self) -> str:
        rank = RANK_LETTERS.get(int(self.rank), int(self.rank)) if self.rank > 0 else ""
        return f"【{self.kind.name}{self.suit}{rank}】"


class Card(Face):
    def __init__(self, kind: CardKind, suit: str = "", rank: float = MISSING) -> None:
        self.printed = kind
        self.suit = suit
        self.colour = COLOURS.get(suit, "")
        self.rank = rank
        self.is_event = kind.category == Category.EVENT
        self.zone = Zone(Area.REMOVED)
        # Counts the card's moves, so that a reference can tell that it has gone.
        self.moves = 0
        # Whoever used, played, compared or discarded it, while it is in no piece's zone,
        # and whoever sent it, while it is in a 判定区.
        self.spender: Piece | None = None
        # What it was used as, while it lies in an 装备区 or 判定区.
        self.role = kind

    @property
    def in_hand(self) -> bool:
        return self.zone.area is Area.HAND

    @property
    def kind(self) -> CardKind:
        owner = self.zone.owner
        if owner is None:
            return self.printed
        return owner.game.identity(owner, self)[0] if self.in_hand else self.role


class Cards(Face):
    """Some cards as they were when a clause named them, or a card made of none or several.

    Iterating skips those that have moved since, so no card is collected twice.
    """

    def __init__(self, cards: Iterable[Card] = (), kind: CardKind | None = None) -> None:
        self.all = tuple(cards)
        self._moves = [card.moves for card in self.all]
        if len(self.all) == 1:
            card = self.all[0]
            self._kind = kind or card.kind
            self.suit, self.colour, self.rank = card.suit, card.colour, card.rank
            self.in_hand = card.in_hand
        else:
            colours = {card.colour for card in self.all}
            self._kind = kind or NO_KIND
            self.suit, self.rank = "", MISSING
            self.colour = colours.pop() if len(colours) == 1 else ""
            self.in_hand = bool(self.all) and all(card.in_hand for card in self.all)

    @property
    def kind(self) -> CardKind:
        return self._kind

    def __iter__(self) -> Iterator[Card]:
        pairs = zip(self.all, self._moves, strict=True)
        return iter([card for card, moves in pairs if card.moves == moves])

    def __bool__(self) -> bool:
        return bool(self.all)

    def renamed(self, kind: CardKind) -> Cards:
        twin = copy(self)
        twin._kind = kind
        return twin

    def follow(self) -> None:
        """Keeps track of the cards across a move that the holder of this reference made."""
        self._moves = [card.moves for card in self.all]
