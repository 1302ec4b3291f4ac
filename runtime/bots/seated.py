"""Puts a number on an outlook at a table, where friends are a matter of degree and of distance."""

from collections.abc import Sequence
from functools import cached_property

from sgc.runtime.bots.loyalties import Loyalties
from sgc.runtime.bots.memory import Memory
from sgc.runtime.bots.stances import Stance
from sgc.runtime.bots.valuation import Valuation
from sgc.runtime.bots.weights import Weights
from sgc.runtime.model.terms import Category
from sgc.runtime.views.sight import Figure, Sight

# What losing a piece costs, in cards, and how much more everything counts if that ends the game.
_LIFE, _DECISIVE_LIFE, _DECISIVE = 9.0, 24.0, 1.25
# What a weapon is worth for bringing a sure enemy within range.
_REACHING = 1.5


class AtTable(Valuation):
    """The player's side is 0, and every piece counts as on it or on side 1, as it seems to be."""

    # A card spent on a doubtful enemy, or on robbing a friend, is better kept.
    least_aimed = 0.25

    def __init__(
        self, sight: Sight, player: int, loyalties: Loyalties, weights: Weights, memory: Memory
    ) -> None:
        super().__init__(sight, 0, weights, memory)
        self._player, self._loyalties = player, loyalties
        self._reach: dict[str, list[int]] = {}

    @cached_property
    def _own(self) -> Stance:
        return self._loyalties.own(self.sight)

    @cached_property
    def _regards(self) -> list[Stance]:
        """Dear, and many a decision concerns nobody else."""
        return self._loyalties.regards(self.sight)

    def _stance(self, number: int) -> Stance:
        return self._own if number == self._player else self._regards[number]

    def __missing__(self, number: int) -> Figure:
        seen = self.sight.figure(number)
        figure = self[number] = Figure(number, int(self._stance(number).regard <= 0), *seen[2:])
        return figure

    def sign(self, figure: Figure) -> float:
        regard, is_decisive = self._stance(figure.number)
        return regard * _DECISIVE if is_decisive else regard

    def life(self, figure: Figure) -> float:
        return _DECISIVE_LIFE if self._stance(figure.number).is_decisive else _LIFE

    def within_reach(self, name: str, user: int) -> Sequence[int]:
        if user != self._player or not self.cards[name].is_aimed:
            return super().within_reach(name, user)
        if name not in self._reach:
            self._reach[name] = self.sight.reach(name)
        return self._reach[name]

    @cached_property
    def _distances(self) -> dict[int, int]:
        return self.sight.distances()

    def worn(self, name: str) -> float:
        kind, worth = self.content.cards[name], super().worn(name)
        if kind.category != Category.WEAPON:
            return worth

        def worst_within(steps: int) -> float:
            near = (one for one, far in self._distances.items() if 0 < far <= steps)
            return max([0, *(-self.sign(self[one]) for one in near)])

        return worth + _REACHING * (worst_within(kind.attack_range) - worst_within(1))
