"""The table as one side sees it at one decision, and the odds of the fights that it holds."""

from math import exp

from sgc.runtime.bots.keeping import prices
from sgc.runtime.bots.memory import Memory
from sgc.runtime.bots.ratings import card_ratings, rate_skills
from sgc.runtime.bots.weights import Weights
from sgc.runtime.model.decisions import CardView
from sgc.runtime.views.sight import Figure, Sight

# What a face-down enemy is taken to be.
_UNKNOWN_HP, _UNKNOWN_SKILLS = 3.6, 1.5


class Position(dict[int, Figure]):
    """The pieces by number. Each is looked at only when it is needed, and only once."""

    def __init__(self, sight: Sight, side: int, weights: Weights, memory: Memory) -> None:
        self.sight, self.side, self.w, self.memory = sight, side, weights, memory
        self.content = content = sight.content
        self.cards, self.prices = card_ratings(content), prices(content, weights)
        self._living: list[Figure] = []
        self._laid: dict[int, list[CardView]] = {}
        self._hands: dict[int, list[str] | None] = {}

    def __missing__(self, number: int) -> Figure:
        figure = self[number] = self.sight.figure(number)
        return figure

    def hand(self, number: int) -> list[str] | None:
        if number not in self._hands:
            self._hands[number] = self.sight.hand(number)
        return self._hands[number]

    def laid(self, number: int) -> list[CardView]:
        if number not in self._laid:
            self._laid[number] = self.sight.table(number)
        return self._laid[number]

    def living(self) -> list[Figure]:
        self._living = self._living or [self[number] for number in self.sight.living()]
        return self._living

    def on_map(self) -> list[Figure]:
        return [one for one in self.living() if one.cell]

    def fighters(self) -> list[Figure]:
        return [self[number] for number in self.sight.fighters()]

    def lord(self, side: int) -> Figure | None:
        return next((one for one in self.living() if one.is_lord and one.side == side), None)

    def sign(self, figure: Figure) -> float:
        return 1 if figure.side == self.side else -1

    def life(self, figure: Figure) -> float:
        if figure.is_lord:
            return self.w.lord
        return self.w.general if self.sight.generals_left(figure.side) > 1 else self.w.last_general

    def strength(self, figure: Figure) -> float:
        """A piece outside a fight counts as it would enter one."""
        w, is_known = self.w, figure.max_hp > 0
        held = figure.hand_size + figure.equipped if figure.fighting else 4
        skills = rate_skills(figure.skills).fight if is_known else _UNKNOWN_SKILLS
        return (
            w.strength_health * (figure.hp if is_known else _UNKNOWN_HP)
            + w.strength_cover * figure.cover
            + w.strength_card * held
            + w.strength_skills * skills
            # A dying piece may yet be saved, but is unlikely to last.
            - 6 * (figure.hp < 1 and figure.fighting)
        )

    def odds(self, lead: float) -> float:
        return 1 / (1 + exp(-max(min(lead / self.w.spread, 20), -20)))

    def standing(self) -> float:
        """What this side can expect from fighting the encounter out."""
        fighters = self.fighters()
        ours = [one for one in fighters if one.side == self.side]
        theirs = [one for one in fighters if one.side != self.side]
        if not (ours and theirs):
            return 0
        lead = sum(map(self.strength, ours)) - sum(map(self.strength, theirs))
        chance = self.odds(lead + self.w.exposed * (_exposed(theirs) - _exposed(ours)))
        won, lost = (max(map(self.life, side)) + self.w.tempo for side in (theirs, ours))
        return chance * won - (1 - chance) * lost


def _exposed(side: list[Figure]) -> bool:
    return all(one.hp + one.cover < 2 and not one.hand_size for one in side)
