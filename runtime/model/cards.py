"""Physical cards, the zones that hold them, and references to them that can go stale."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from typing import TYPE_CHECKING

from sgc.runtime.model.content import CardKind
from sgc.runtime.model.terms import (
    BROAD_CLASSES,
    CLASSES,
    COLOURS,
    MISSING,
    RANK_LETTERS,
    Area,
    Category,
    Reason,
    Stat,
)

if TYPE_CHECKING:
    from sgc.runtime.model.pieces import Piece

NO_KIND = CardKind()
_IDENTITY, _SUIT, _HAND = Stat.IDENTITY, Stat.SUIT, Area.HAND


class Zone:
    """The top of the deck is the start of its list."""

    def __init__(self, area: Area, owner: Piece | None = None) -> None:
        self.area = area
        self.owner = owner
        self.cards: list[Card] = []


class Face:
    """What card text can ask about a card, physical or not. An absent suit or colour is ""."""

    rank: float
    # The name of the private pile that it is in, or that it has been marked with.
    pile = ""
    # The skill that made it out of other cards, or out of nothing.
    made_by = ""
    # Its leaving emptied a hand.
    was_last = False
    # It is in a hand, but both sides can see it.
    exposed = False

    @property
    def kind(self) -> CardKind:
        raise NotImplementedError

    @property
    def suit(self) -> str:
        raise NotImplementedError

    @property
    def area(self) -> str:
        raise NotImplementedError

    @property
    def colour(self) -> str:
        return COLOURS.get(self.suit, "")

    @property
    def in_hand(self) -> bool:
        return self.area == _HAND

    @property
    def is_virtual(self) -> bool:
        return False

    @property
    def is_converted(self) -> bool:
        return bool(self.made_by) and not self.is_virtual

    def is_a(self, name: str) -> bool:
        kind = self.kind
        return name in (kind.name, kind.counts_as)

    def belongs_to(self, card_class: str) -> bool:
        return self.kind.category in CLASSES[card_class]

    def shares(self, facet: str, other: Face) -> bool:
        """With any of several cards. Two that both lack a suit, colour or rank do not share it."""
        batch = other.all if isinstance(other, Cards) and not other.kind.name else (other,)
        return bool(mine := self.facet(facet)) and any(mine == one.facet(facet) for one in batch)

    def differs(self, facet: str, other: Face) -> bool:
        """Where there is no card at all, there is nothing to differ from."""
        both_there = all(one.kind.name or not one.is_virtual for one in (self, other))
        return both_there and not self.shares(facet, other)

    def facet(self, facet: str) -> str:
        match facet:
            case "类别":
                return next((name for name in BROAD_CLASSES if self.belongs_to(name)), "")
            case "点数":
                return RANK_LETTERS.get(int(self.rank), str(self.rank)) if self.rank > 0 else ""
            case "牌名":
                return self.kind.family
        return self.suit if facet == "花色" else self.colour

    def __str__(self) -> str:
        return f"【{self.kind.name}{self.suit}{self.facet('点数')}】"


class Card(Face):
    def __init__(self, kind: CardKind, suit: str = "", rank: float = MISSING) -> None:
        self.printed = kind
        self.printed_suit = suit
        self.rank = rank
        self.is_event = kind.category == Category.EVENT
        # Brought in by an effect, and gone again when the encounter ends.
        self.is_token = False
        self.zone = Zone(Area.REMOVED)
        # Counts the card's moves, so that a reference can tell that it has gone.
        self.moves = 0
        # Whoever used, played, compared or discarded it, while it is in no piece's zone,
        # and whoever sent it, while it is in a 判定区.
        self.spender: Piece | None = None
        # Why it last moved, and who held or judged it before that.
        self.reason = Reason.QUIET
        self.holder: Piece | None = None
        self.face_down = False
        # What it was used as, while it lies in an 装备区 or 判定区.
        self.role = kind

    @property
    def area(self) -> str:
        return self.zone.area

    @property
    def kind(self) -> CardKind:
        owner = self.zone.owner
        if owner is None:
            return self.printed
        if self.zone is not owner.hand:
            return self.role
        game = owner.game
        return (
            game.identity(owner, self).kind if _IDENTITY in game.listeners.awake else self.printed
        )

    @property
    def suit(self) -> str:
        owner = self.zone.owner
        if owner is None or _SUIT not in owner.game.listeners.awake:
            return self.printed_suit
        return owner.game.suit(owner, self)


class Cards(Face):
    """Some cards as they were when a clause named them, or a card made of none or several.

    Iterating skips those that have moved since, so no card is collected twice.
    """

    # Fixed when the reference is made, where a physical card works them out each time.
    kind: CardKind = NO_KIND
    suit: str = ""
    colour: str = ""
    area: str = ""
    rank = MISSING
    # For counting: each card as it was before it moved, where that is known.
    as_they_were: Sequence[Face] = ()
    # Called once the card has been used or played, by the skill that made it.
    afterwards: Callable[[], None] | None = None

    def __init__(self, cards: Iterable[Card] = (), kind: CardKind | None = None) -> None:
        self.all = batch = tuple(cards)
        if len(batch) == 1:
            card = batch[0]
            self._moves = [card.moves]
            self.area, self.rank = card.zone.area, card.rank
            self.pile, self.exposed = card.pile, card.exposed
            owner = card.zone.owner
            awake = owner.game.listeners.awake if owner else ()
            if owner and (_IDENTITY in awake or _SUIT in awake):
                self.kind, self.suit = kind or card.kind, card.suit
                if kind is None and self.kind is not card.role:
                    self.made_by = owner.game.identity(owner, card).by
            else:
                self.kind, self.suit = (
                    kind or (card.role if owner else card.printed),
                    card.printed_suit,
                )
            self.colour = COLOURS.get(self.suit, "")
            return
        self._moves, self.kind = [], kind or NO_KIND
        if batch:
            self.area, self.colour = batch[0].zone.area, COLOURS.get(batch[0].suit, "")
        for card in batch:
            self._moves.append(card.moves)
            if card.zone.area != self.area:
                self.area = ""
            if self.colour and COLOURS.get(card.suit) != self.colour:
                self.colour = ""

    @classmethod
    def union(cls, batches: Sequence[Cards]) -> Cards:
        moves = {c: m for one in batches for c, m in zip(one.all, one._moves, strict=True)}
        joined = cls(moves)
        joined._moves = list(moves.values())
        return joined

    @property
    def is_virtual(self) -> bool:
        return not self.all

    def __iter__(self) -> Iterator[Card]:
        if len(self.all) == 1:
            return iter(self.all if self.all[0].moves == self._moves[0] else ())
        return iter(
            [card for index, card in enumerate(self.all) if card.moves == self._moves[index]]
        )

    def __bool__(self) -> bool:
        return bool(self.all)

    def set_suit(self, suit: str) -> None:
        self.suit, self.colour = suit, COLOURS.get(suit, "")

    def renamed(self, kind: CardKind) -> Cards:
        twin = copy(self)
        twin.kind = kind
        return twin

    def follow_into(self, zone: Zone) -> None:
        """Keeps track of the cards across a move that the holder of this reference made."""
        self._moves = [
            card.moves if card.zone is zone else self._moves[index]
            for index, card in enumerate(self.all)
        ]
