"""Keeps what chance gave, so that it can be given again however the dealer has changed."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from sgc.runtime.model.cards import Card
from sgc.runtime.model.dealer import Dealer
from sgc.runtime.model.pieces import Piece

T = TypeVar("T")
# What the dealer was asked for, and then what came up, each thing by its id.
Chance = list[str]


def ids(things: Sequence[object], cards: Sequence[Card]) -> list[str]:
    """A card goes by its face, and by its place among those of the game's `cards` that share it."""
    faces, seen = {}, Counter[str]()
    for card in () if all(type(one) is int for one in things) else cards:
        face = f"{card.printed.name}{card.printed_suit}{card.facet('点数')}"
        faces[card] = face + "'" * seen[face]
        seen[face] += 1

    def id_of(thing: object) -> str:
        match thing:
            case (_, outcome):
                # An option, and what it stands for.
                return id_of(outcome)
            case Card():
                return faces[thing]
            case Piece():
                return str(thing.number)
        return str(getattr(thing, "name", thing))

    return list(map(id_of, things))


class RecordingDealer(Dealer):
    """Gives the `coming` outcomes wherever they fit. It always draws too, so as to keep in step."""

    def __init__(self, seed: int, past: list[Chance], coming: list[Chance]) -> None:
        self._dealer = Dealer(seed)
        self.random = self._dealer.random
        self.past, self.coming = past, coming
        self.cards: Callable[[], Sequence[Card]] = tuple

    def shuffled(self, items: Sequence[T]) -> list[T]:
        drawn = self._dealer.shuffled(items)
        return self._settle("order", drawn, drawn) if len(drawn) > 1 else drawn

    def calls(self, items: Sequence[T]) -> Iterator[T]:
        return (self._settle("call", [one], items)[0] for one in self._dealer.calls(items))

    def new_deck(self, cards: Sequence[Card]) -> list[Card]:
        drawn = self._dealer.new_deck(cards)
        return self._settle("deck", drawn, drawn)

    def position(self, deck_size: int) -> int:
        return self._settle("place", [self._dealer.position(deck_size)], range(deck_size + 1))[0]

    def _settle(self, what: str, drawn: list[T], among: Sequence[T]) -> list[T]:
        """The first coming outcome that could have been drawn from `among`, or else `drawn`."""
        named = dict(zip(ids(among, self.cards()), among, strict=True))
        for chance in self.coming:
            found = [named[name] for name in dict.fromkeys(chance[1:]) if name in named]
            if chance[0] == what and len(found) == len(drawn) == len(chance) - 1:
                self.coming.remove(chance)
                drawn = found
                break
        self.past.append([what, *ids(drawn, self.cards())])
        return drawn
