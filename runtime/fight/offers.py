"""The cards that a piece could come up with: from its hand, or by converting others."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations

from sgc.runtime.choices import Act, Option
from sgc.runtime.engine import triggers
from sgc.runtime.engine.asking import choose_cards
from sgc.runtime.engine.listeners import Listener
from sgc.runtime.fight import targeting
from sgc.runtime.model.cards import Card, Cards
from sgc.runtime.model.content import CONVERSIONS, Conversion
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import Way
from sgc.runtime.view import card_view

# The pieces that a card could target, or None if the card will not do.
Test = Callable[[Cards], Sequence[Piece] | None]
# Makes the card, asking which cards to spend on it if there is a choice.
Offer = Callable[[], Cards]


def offers(piece: Piece, way: Way, test: Test) -> list[tuple[Option, Offer]]:
    act = Act.USE if way is Way.USE else Act.PLAY
    found: list[tuple[Option, Offer]] = []
    for card in piece.hand.cards:
        if (targets := test(Cards([card]))) is not None:
            numbers = tuple(target.number for target in targets)
            option = Option(act, piece.number, card_view(card), targets=numbers)
            found.append((option, partial(Cards, [card])))
    for listener in piece.game.listeners.of(Conversion, *CONVERSIONS):
        if listener.owner is piece and way in listener.ability.ways:
            recipe = _Recipe(listener, test)
            if listener.ready(CONVERSIONS[0], None) and recipe.can_finish([]):
                found.append((triggers.option_for(listener), recipe.make))
    return found


def use_test(piece: Piece, terms: targeting.Terms) -> Test:
    def test(card: Cards) -> Sequence[Piece] | None:
        found = targeting.plan(piece, card, terms)
        return None if found is None else found.candidates

    return test


class _Recipe:
    """Picks a conversion's cards so that whatever is picked leads to a legal card."""

    def __init__(self, listener: Listener[Conversion], test: Test) -> None:
        self.listener = listener
        self.test = test
        self.kind = listener.owner.game.content.cards[listener.ability.into]

    def pool(self, chosen: list[Card]) -> list[Card]:
        listener = self.listener
        cards = listener.ability.pool(listener.source, listener.you, None)
        return [card for card in cards if card not in chosen and card is not listener.source.card]

    def can_finish(self, chosen: list[Card]) -> bool:
        endings = combinations(self.pool(chosen), self.listener.ability.count - len(chosen))
        return any(self.test(Cards([*chosen, *rest], self.kind)) is not None for rest in endings)

    def make(self) -> Cards:
        owner = self.listener.owner
        self.listener.spend()
        owner.game.note("{}发动{}", owner, self.listener.source)
        chosen: list[Card] = []
        for _ in range(self.listener.ability.count):
            fitting = [card for card in self.pool(chosen) if self.can_finish([*chosen, card])]
            chosen += choose_cards(owner, fitting, 1, 1, -1).all
        return Cards(chosen, self.kind)
