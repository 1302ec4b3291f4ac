"""The one interface through which people, bots and scenarios make every choice."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from sgc.runtime.model.decisions import Option, Question
from sgc.runtime.views.grounds import Grounds
from sgc.runtime.views.sight import Sight
from sgc.runtime.views.view import View


# Freezing it would cost a game one part in thirty.
@dataclass(unsafe_hash=True)
class Decision:
    """A live game always offers at least one option, in an order fixed by its state."""

    # The player who decides. In the map game each side has one, with the same number.
    side: int
    # The piece that decides, or None when the side does as a whole.
    piece: int | None
    question: Question
    options: tuple[Option, ...]
    # The skill or card that asks, if one does.
    source: str | None
    # 1 if the piece chosen will be helped or the card chosen gained; -1 if harmed or lost.
    intent: int
    # Builds the player's view on request, since a bot may not need it.
    view: Callable[[], View]
    # Parts of the view at less cost, and what hangs on the choice. A live game always gives it.
    sight: Sight | None = field(default=None, compare=False, repr=False)

    @property
    def grounds(self) -> Grounds:
        """Who asks, why, and what declining does. Worked out on request, as the view is."""
        return self.sight.grounds(self.question) if self.sight else Grounds()


class Player(Protocol):
    def choose(self, decision: Decision) -> Option:
        """Returns one of `decision.options`."""
