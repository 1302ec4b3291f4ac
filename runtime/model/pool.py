"""The generals that a game may use. Drawing one costs the same however many there are."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sgc.runtime.model.content import General
    from sgc.runtime.model.dealer import Dealer


class Pool:
    """Games share one, so each says which generals it has `taken`."""

    def __init__(self, generals: Iterable[General]) -> None:
        self.generals = {general.name: general for general in generals}
        self._factions: dict[str, list[General]] = {}
        for general in self.generals.values():
            self._factions.setdefault(general.faction, []).append(general)

    def left(self, faction: str, taken: set[str]) -> int:
        gone = [self.generals[name].faction for name in taken if name in self.generals]
        return len(self._factions.get(faction, ())) - gone.count(faction)

    def draw(self, faction: str, count: int, taken: set[str], dealer: Dealer) -> list[General]:
        """A short pool gives what it has."""
        drawn: list[General] = []
        count = min(count, self.left(faction, taken))
        calls = dealer.calls(self._factions.get(faction, ()))
        while len(drawn) < count:
            if (general := next(calls)).name not in taken and general not in drawn:
                drawn.append(general)
        return drawn
