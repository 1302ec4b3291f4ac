"""The cards that a piece could come up with: from its hand, or by converting others."""

from collections.abc import Callable, Collection, Container, Iterable, Sequence
from functools import lru_cache, partial
from operator import attrgetter
from typing import Any

from sgc.runtime.engine import frames, skills, triggers
from sgc.runtime.engine.acts import may
from sgc.runtime.engine.asking import choose_cards, choose_kind, completions
from sgc.runtime.engine.listeners import is_ready
from sgc.runtime.engine.modifiers import may_rewrite
from sgc.runtime.model.cards import Card, Cards
from sgc.runtime.model.content import CONVERSIONS, CardKind, Content, Conversion
from sgc.runtime.model.decisions import Act, Option, card_view, face_view, make_option
from sgc.runtime.model.events import CardEvent, Query
from sgc.runtime.model.frames import Frame
from sgc.runtime.model.listeners import Listener
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.requests import Purpose, Request
from sgc.runtime.model.terms import Category, Reason, Stat, Way, whole
from sgc.runtime.rules import handling
from sgc.runtime.rules.manners import Made, Mannered

# The pieces that a card could target, or None if the card will not do.
Test = Callable[[Cards], Sequence[Piece] | None]
# A card from the hand, or what makes one, asking which cards to spend on it if there is a choice.
Offer = Cards | Callable[[], Cards]
_IDENTITY, _RECAST = Stat.IDENTITY, Reason.RECAST
_NUMBER = attrgetter("number")
_ACTS = {Way.USE: Act.USE, Way.PLAY: Act.PLAY}
_FLEETING = (Category.BASIC, Category.TRICK)


def offers(
    piece: Piece, way: Way, test: Test, kinds: Container[CardKind] | None = None
) -> list[tuple[Option, Offer]]:
    """`kinds`, if given, has every kind that could pass the test, and spares trying the rest."""
    found = from_hand(piece, way, test, kinds)
    if CONVERSIONS in piece.game.listeners.awake:
        found += converted(piece, way, test, kinds)
    return found


def from_hand(
    piece: Piece, way: Way, test: Test, kinds: Container[CardKind] | None
) -> list[tuple[Option, Offer]]:
    rewritten = may_rewrite(piece)
    found: list[tuple[Option, Offer]] = []
    for card in piece.hand.cards:
        if kinds is not None and not rewritten and card.printed not in kinds:
            continue
        face = Cards((card,))
        if (kinds is None or face.kind in kinds) and (targets := test(face)) is not None:
            found.append((option(way, piece, face.kind, face.suit, face.rank, targets), face))
    return found


def converted(
    piece: Piece, way: Way, test: Test, kinds: Container[CardKind] | None
) -> list[tuple[Option, Offer]]:
    found: list[tuple[Option, Offer]] = []
    for listener in piece.game.listeners.awake.get(CONVERSIONS, ()):
        is_own = listener.owner is piece and way in listener.ability.ways
        if is_own and is_ready(listener, CONVERSIONS, None):
            recipe = _Recipe(listener, test, kinds)
            if any(map(partial(recipe.can_finish, []), recipe.kinds)):
                found.append((triggers.option_for(listener), recipe.make))
    return found


def option(
    way: Way, piece: Piece, kind: CardKind, suit: str, rank: float, targets: Sequence[Piece]
) -> Option:
    numbers = (targets[0].number,) if len(targets) == 1 else tuple(map(_NUMBER, targets))
    view = face_view(kind.name, suit, rank)
    return make_option((_ACTS[way], piece.number, view, None, None, None, numbers))


def recasts(piece: Piece) -> list[tuple[Option, Callable[[], None]]]:
    """The cards that a conversion lets the piece recast, and those that can be by their kind."""
    found: list[tuple[Option, Callable[[], None]]] = []
    for listener in piece.game.listeners.awake.get(CONVERSIONS, ()):
        ability = listener.ability
        if _RECAST in ability.ways and listener.owner is piece and may(piece, "recast"):
            is_usable = is_ready(listener, CONVERSIONS, None)
            for card in ability.pool(listener.source, listener.you, None) if is_usable else ():
                found.append((_recast_option(piece, card), partial(_recast, listener, card)))
    rewritten, recastable = may_rewrite(piece), piece.game.content.recastable
    for card in piece.hand.cards:
        if (card.kind if rewritten else card.printed) in recastable and may(piece, "recast"):
            found.append((_recast_option(piece, card), partial(_recast_own, piece, card)))
    return found


def _recast_option(piece: Piece, card: Card) -> Option:
    return Option(Act.RECAST, piece.number, card_view(card))


def _recast_own(piece: Piece, card: Card) -> None:
    handling.recast(piece, [card])


def _recast(listener: Listener[Conversion], card: Card) -> None:
    invocation = skills.invoke(listener)
    triggers.announce_invoking(invocation)
    handling.recast(listener.owner, [card])
    triggers.announce_invoked(invocation)


def possible_kinds(piece: Piece, kinds: Collection[CardKind]) -> Collection[CardKind]:
    """Leaves out kinds of which the piece is sure to have no card, nor a way to make one."""
    awake = piece.game.listeners.awake
    rewritten = _IDENTITY in awake and may_rewrite(piece)
    found = []
    for card in piece.hand.cards:
        kind = card.kind if rewritten else card.printed
        if kind in kinds and kind not in found:
            found.append(kind)
    if CONVERSIONS not in awake:
        return found
    for listener in awake[CONVERSIONS]:
        if listener.owner is piece:
            if not isinstance(into := listener.ability.into, str):
                return kinds
            if (kind := piece.game.content.cards[into]) in kinds and kind not in found:
                found.append(kind)
    return found


def kinds_of(piece: Piece, made: Made, cards: Iterable[Card] = ()) -> list[CardKind]:
    """`cards` are those that it might be made of."""
    content = piece.game.content
    made = made.kinds if isinstance(made, Mannered) else made
    if made is None:
        return list(dict.fromkeys(card.kind for card in cards))
    if isinstance(made, str):
        return [content.cards[made]] if made else []
    blank = blanks(content)
    return [kind for kind in content.in_deck if made(blank[kind])]


@lru_cache(maxsize=4)
def blanks(content: Content) -> dict[CardKind, Cards]:
    """A virtual card of each kind. Games share them, so they are to be tested and never used."""
    return {kind: Cards((), kind) for kind in content.cards.values()}


@lru_cache(maxsize=4)
def virtual_kinds(content: Content) -> frozenset[CardKind]:
    """The kinds that can be made out of no card at all."""
    return frozenset(kind for kind, blank in blanks(content).items() if is_possible(blank))


def make(cards: Iterable[Card], kind: CardKind, made: Made, by: str = "") -> Cards:
    card = Cards(cards, kind)
    if isinstance(made, Mannered):
        made, card.manners = made
    card.made_by = "" if made is None else by
    return card


def is_as_made(card: Cards, made: Made) -> bool:
    """A card that is to be left as it is has to be one card, and of that kind."""
    kinds = made.kinds if isinstance(made, Mannered) else made
    return kinds is not None or [one.kind for one in card.all] == [card.kind]


def is_possible(card: Cards) -> bool:
    """A card that stays on the table has to be exactly one physical card."""
    stays = card.kind.category not in _FLEETING
    return not stays or (len(card.all) == 1 and card.kind.category != Category.EVENT)


class _Recipe:
    """Picks a conversion's cards so that whatever is picked leads to a legal card."""

    def __init__(
        self, listener: Listener[Conversion], test: Test, kinds: Container[CardKind] | None
    ) -> None:
        self.listener, self.test = listener, test
        ability = listener.ability
        self.into, count = self._ask(ability.into), self._ask(ability.count)
        self.pool = [c for c in self._ask(ability.pool) or () if c is not listener.source.card]
        possible = kinds_of(listener.owner, self.into, self.pool)
        self.kinds = [one for one in possible if kinds is None or one in kinds]
        least, most = (count, count) if isinstance(count, int) else count
        self.least = whole(least) if ability.pool is None else max(whole(least), 1)
        self.most = len(self.pool) if most is None else whole(most)

    def _ask(self, part: object) -> Any:
        return part(self.listener.source, self.listener.you, None) if callable(part) else part

    def is_legal(self, cards: Sequence[Card], kind: CardKind) -> bool:
        listener = self.listener
        card = make(cards, kind, self.into, listener.source.name)
        return (
            is_possible(card)
            and is_as_made(card, self.into)
            and listener.ability.accepts(listener.source, listener.you, Query(listener.owner, card))
            and self.test(card) is not None
        )

    def can_finish(self, chosen: list[Card], kind: CardKind) -> bool:
        ways = completions(chosen, self.pool, self.least)
        return self.least <= self.most and any(self.is_legal(cards, kind) for cards in ways)

    def make(self) -> Cards:
        listener, owner = self.listener, self.listener.owner
        request = Request(Purpose.CONVERSION, listener.source, least=self.least, most=self.most)
        kind = choose_kind(owner, [one for one in self.kinds if self.can_finish([], one)], request)
        assert kind is not None
        chosen = self.pool[:] if self.least == len(self.pool) > 2 else []
        request.chosen = chosen
        while len(chosen) < self.most:
            left = [card for card in self.pool if card not in chosen]
            fitting = [card for card in left if self.can_finish([*chosen, card], kind)]
            may_stop = len(chosen) >= self.least
            if not (pick := choose_cards(owner, fitting, 1, 1, -1, may_stop, request=request)):
                break
            chosen += pick.all
        card = make(chosen, kind, self.into, listener.source.name)
        card.invocation = skills.invoke(listener)
        if listener.ability.run:
            frame = Frame(listener.source, listener.ability.line, owner)
            frames.run(frame, listener.ability.run, listener.you, CardEvent(owner, card))
        return card
