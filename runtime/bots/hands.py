"""What hands hold or are likely to, and what their cards are worth to keep."""

from collections import Counter
from functools import lru_cache

from sgc.runtime.bots.position import Position
from sgc.runtime.model.content import Content
from sgc.runtime.model.decisions import CardView
from sgc.runtime.views.sight import Figure

# A skill may not be there to use when the card is needed.
_CONVERTED = 0.9
_RANKS = range(14)


@lru_cache(maxsize=8)
def _shares(content: Content) -> dict[str, float]:
    """Of the deck, by the name that a card answers to."""
    counts = Counter(content.cards[row[0]].family for row in content.deck)
    return {name: count / len(content.deck) for name, count in counts.items()}


@lru_cache(maxsize=256)
def _missing(content: Content, names: frozenset[str]) -> float:
    """The odds that a card is none of these."""
    return max(1 - sum(share for name, share in _shares(content).items() if name in names), 0)


class Hands(Position):
    _conversions: tuple[int, dict[CardView, list[str]]] | None = None

    def known(self, piece: Figure) -> tuple[list[str], int]:
        """The names of the cards that it knows the piece to hold, and how many others there are."""
        hand = self.hand(piece.number)
        if hand is None:
            hand = self.memory.seen_in(self.sight, piece.number, piece.hand_size)
        return hand, piece.hand_size - len(hand)

    def stock(self, piece: Figure, name: str) -> float:
        """How many such cards it can be expected to hold."""
        (hand, unknown), content = self.known(piece), self.content
        held = sum(name in (one, content.cards[one].counts_as) for one in hand)
        return held + unknown * _shares(content).get(name, 0)

    def lacks(self, piece: Figure, names: frozenset[str]) -> float:
        """The odds that it holds none of these."""
        hand, unknown = self.known(piece)
        return _missing(self.content, names) ** unknown if names.isdisjoint(hand) else 0

    def outranks(self, piece: Figure, rival: Figure, throws: bool) -> float:
        """The odds in a 拼点. If this side `throws` it, that plays its lowest card."""
        mine, theirs = self._at_most(piece, throws), self._at_most(rival, throws)
        return sum((mine[rank] - mine[rank - 1]) * theirs[rank - 1] for rank in _RANKS[1:])

    def _at_most(self, piece: Figure, throws: bool) -> list[float]:
        """By rank, the odds that it plays nothing higher."""
        seen = [one.rank or 0 for one in self.sight.faces(piece.number)]
        best, unseen = (min if throws else max)(seen, default=0), piece.hand_size - len(seen)
        return [(rank / _RANKS[-1]) ** unseen if rank >= best else 0 for rank in _RANKS]

    def keep(self, name: str, holder: Figure) -> float:
        """What it costs one of our pieces to give up a card from its hand."""
        worth = self._alone(name, holder)
        hand = self.hand(holder.number) or ()
        if (copies := hand.count(name)) > 1:
            worth *= self.prices[name].copy ** (copies - 1)
        is_spare = holder.hand_size > holder.hp + 1 and self.sight.current == holder.number
        return worth * self.w.surplus if is_spare and not self.cards[name].rescues else worth

    def _alone(self, name: str, holder: Figure) -> float:
        price = self.prices[name]
        if not price.is_defence:
            return price.keep
        return price.keep * (1 + self.w.keep_in_danger / max(holder.hp + holder.cover, 1))

    def keep_card(self, card: CardView, holder: Figure) -> float:
        """It is worth as much as the best that a skill can make of it."""
        worth = self.keep(card.name, holder)
        if self.sight.controls(holder.number):
            if not self._conversions or self._conversions[0] != holder.number:
                self._conversions = holder.number, self.sight.conversions(holder.number)
            for name in self._conversions[1].get(card, ()):
                worth = max(worth, _CONVERTED * self.keep(name, holder))
        return worth

    def choice_from(self, holder: Figure, more: list[str]) -> float:
        """What more cards add to a hand that is about to be cut to its limit."""

        def best(names: list[str]) -> float:
            worths = [
                self._alone(name, holder) * self.prices[name].copy ** names[:index].count(name)
                for index, name in enumerate(names)
            ]
            return sum(sorted(worths, reverse=True)[: max(holder.hp, 0)])

        hand = self.hand(holder.number) or []
        return best(hand + more) - best(hand)
