"""Physical cards, the zones that hold them, and references to them that can go stale."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from operator import attrgetter
from typing import TYPE_CHECKING, Any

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
    from sgc.runtime.model.events import Invocation, Use
    from sgc.runtime.model.pieces import Piece

NO_KIND = CardKind()
_IDENTITY, _SUIT, _HAND, _EVENT = Stat.IDENTITY, Stat.SUIT, Area.HAND, Category.EVENT
IS_EVENT = attrgetter("is_random_event")
_QUIET, _colour_of = Reason.QUIET, COLOURS.get


class Zone:
    """The top of the deck is the start of its list."""

    def __init__(self, area: Area, owner: Piece | None = None) -> None:
        self.area = area
        self.owner = owner
        self.cards: list[Card] = []


# Where a card is until a game takes it in.
_NOWHERE = Zone(Area.REMOVED)


class Face:
    """What card text can ask about a card, physical or not. An absent suit or colour is ""."""

    __slots__ = ()

    # A physical card works out these three each time, and a reference fixes them when it is made.
    kind: CardKind
    suit: str
    area: str
    rank: float
    # The name of the private pile that it is in, or that it has been marked with.
    pile: str
    # The skill that made it out of other cards, or out of nothing.
    made_by: str
    # Its leaving emptied a hand.
    was_last: bool
    # It is in a hand, but everyone can see it.
    exposed: bool

    @property
    def colour(self) -> str:
        return _colour_of(self.suit, "")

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
        return kind.name == name or kind.counts_as == name

    def belongs_to(self, card_class: str) -> bool:
        return self.kind.category in CLASSES[card_class]

    @property
    def apart(self) -> Sequence[Face]:
        """Each of several cards, unless one card has been made of them."""
        if isinstance(self, Cards) and not self.kind.name:
            return self.as_they_were or self.all
        return (self,)

    def shares(self, facet: str, other: Face) -> bool:
        """With any of several cards. Two that both lack a suit, colour or rank do not share it."""
        mine = self.facet(facet)
        return bool(mine) and any(mine == one.facet(facet) for one in other.apart)

    def differs(self, facet: str, other: Face) -> bool:
        """Where there is no card at all, there is nothing to differ from."""
        return bool(self.apart and other.apart) and not self.shares(facet, other)

    def facet(self, facet: str) -> str:
        match facet:
            case "类别":
                return next((name for name in BROAD_CLASSES if self.belongs_to(name)), "")
            case "点数":
                return RANK_LETTERS.get(int(self.rank), str(self.rank)) if self.rank > 0 else ""
            case "牌名":
                return self.kind.family
            case "区域":
                return self.area
        return self.suit if facet == "花色" else self.colour

    def __str__(self) -> str:
        return f"【{self.kind.name}{self.suit}{self.facet('点数')}】"


class Card(Face):
    made_by = ""
    was_last = False

    def __init__(self, kind: CardKind, suit: str = "", rank: float = MISSING) -> None:
        self.printed = kind
        self.printed_suit = suit
        self.rank = rank
        self.is_random_event = kind.category == _EVENT
        # Brought in by an effect, and gone again when the encounter ends.
        self.is_token = False
        self.zone = _NOWHERE
        # Counts the card's moves, so that a reference can tell that it has gone.
        self.moves = 0
        # Whoever used, played, compared or discarded it, while it is in no piece's zone,
        # and whoever sent it, while it is in a 判定区.
        self.spender: Piece | None = None
        # Why it last moved, and who held or judged it before that.
        self.reason = _QUIET
        self.holder: Piece | None = None
        self.pile = ""
        self.face_down = self.exposed = False
        # What it was used as, while it lies in an 装备区 or 判定区.
        self.role = kind

    @property
    def area(self) -> str:  # type: ignore[override]
        return self.zone.area

    @property
    def in_hand(self) -> bool:
        return self.zone.area is _HAND

    @property
    def kind(self) -> CardKind:  # type: ignore[override]
        if (owner := self.zone.owner) is None:
            return self.printed
        if self.zone is not owner.hand:
            return self.role
        if _IDENTITY in owner.game.listeners.awake:
            return owner.game.identity(owner, self)[0]
        return self.printed

    @property
    def suit(self) -> str:  # type: ignore[override]
        owner = self.zone.owner
        if owner is None or _SUIT not in owner.game.listeners.awake:
            return self.printed_suit
        return owner.game.suit(owner, self)


class Cards(Face):
    """Some cards as they were when a clause named them, or a card made of none or several.

    Iterating skips those that have moved since, so no card is collected twice.
    """

    __slots__ = (
        *("all", "_moves", "kind", "suit", "colour", "area", "rank", "pile"),
        *("made_by", "was_last", "exposed", "as_they_were", "invocation", "use", "manners"),
    )

    colour: str

    def __init__(self, cards: Iterable[Card] = (), kind: CardKind | None = None) -> None:
        self.all = batch = tuple(cards)
        self.made_by, self.was_last = "", False
        # For counting: each card as it was before it moved, where that is known.
        self.as_they_were: Sequence[Face] = ()
        # Of the skill that made it, to be announced once it has been used or played.
        self.invocation: Invocation | None = None
        # The use that this very reference was put to, and what its maker says of that use.
        self.use: Use | None = None
        self.manners: tuple[tuple[Stat, Any], ...] = ()
        if len(batch) != 1:
            self._describe_many(kind)
            return
        card = batch[0]
        zone = card.zone
        self._moves: tuple[int, ...] = (card.moves,)
        self.area, self.rank = zone.area, card.rank
        self.pile, self.exposed = card.pile, card.exposed
        self.suit, self.colour = card.printed_suit, _colour_of(card.printed_suit, "")
        if (owner := zone.owner) is None:
            self.kind = kind or card.printed
            return
        self.kind, awake = kind or card.role, owner.game.listeners.awake
        if _IDENTITY in awake and not kind and zone is owner.hand:
            self.kind, _, by = owner.game.identity(owner, card)
            self.made_by = "" if self.kind is card.role else by
        if _SUIT in awake:
            self.set_suit(owner.game.suit(owner, card))

    def _describe_many(self, kind: CardKind | None) -> None:
        """Several cards have an area or a colour if they agree on it."""
        self.kind, self.rank, self.exposed = kind or NO_KIND, MISSING, False
        self.pile = self.suit = area = colour = ""
        moves: tuple[int, ...] = ()
        for card in self.all:
            if not moves:
                area, colour = card.zone.area, _colour_of(card.suit, "")
            else:
                area = area if card.zone.area is area else ""
                colour = colour if colour and _colour_of(card.suit) == colour else ""
            moves += (card.moves,)
        self.area, self.colour, self._moves = area, colour, moves

    @classmethod
    def as_once(cls, cards: Sequence[Card], likenesses: Sequence[Card]) -> Cards:
        """The reference that would have been made when each card was as its likeness is."""
        found = cls(likenesses)
        found.all = tuple(cards)
        return found

    @classmethod
    def union(cls, batches: Sequence[Cards]) -> Cards:
        moves = {c: m for one in batches for c, m in zip(one.all, one._moves, strict=True)}
        joined = cls(moves)
        joined._moves = tuple(moves.values())
        return joined

    def beyond(self, other: Cards) -> Cards:
        moves = {c: m for c, m in zip(self.all, self._moves, strict=True) if c not in other.all}
        rest = Cards(moves)
        rest._moves = tuple(moves.values())
        return rest

    @property
    def is_virtual(self) -> bool:
        return not self.all

    def live(self) -> Sequence[Card]:
        """Those that have not moved since."""
        cards = self.all
        if len(cards) == 1:
            return cards if cards[0].moves == self._moves[0] else ()
        found = []
        for index, card in enumerate(cards):
            if card.moves == self._moves[index]:
                found.append(card)
        return found

    def __iter__(self) -> Iterator[Card]:
        return iter(self.live())

    def __bool__(self) -> bool:
        return bool(self.all)

    def set_suit(self, suit: str) -> None:
        self.suit, self.colour = suit, _colour_of(suit, "")

    def renamed(self, kind: CardKind) -> Cards:
        twin = copy(self)
        twin.kind = kind
        return twin

    def follow_into(self, zone: Zone) -> None:
        """Keeps track of the cards across a move that the holder of this reference made."""
        if len(self.all) == 1 and self.all[0].zone is zone:
            self._moves = (self.all[0].moves,)
            return
        before, self._moves = self._moves, ()
        for index, card in enumerate(self.all):
            self._moves += (card.moves if card.zone is zone else before[index],)


# For whatever has no card to name, and will not change the reference.
NO_CARDS = Cards()
