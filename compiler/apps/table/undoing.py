"""Taking a move back, which needs the consent of every other person who is playing."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sgc.compiler.apps.table.link import Link
from sgc.compiler.apps.table.scenes import Json
from sgc.runtime.session.record import SavedChoice


def last_move(choices: Sequence[SavedChoice], seat: int | None) -> int | None:
    """The place of the choice with which the seat's latest action began."""
    places = reversed(range(len(choices)))
    return next((n for n in places if choices[n].side == seat and choices[n].was_asked), None)


@dataclass
class Plea:
    seat: int
    # How many choices are to stand.
    place: int
    agreed: set[int] = field(default_factory=set)

    def told(self, link: Link, people: Sequence[int]) -> Json:
        is_due = any(seat in people and seat not in self.agreed for seat in link.seats)
        return {"seat": self.seat, "mine": self.seat in link.seats, "answer": is_due}
