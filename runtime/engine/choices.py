"""Which pieces a skill has chosen. They are counted as uses are, so they lapse with each period."""

from sgc.runtime.model.content import Source
from sgc.runtime.model.periods import Counted
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import Period


def _entry(you: Piece, skill: str, chosen: Piece) -> Counted:
    # Under a name that no skill has, so that 重置 leaves it alone.
    return you, f"〖{skill}〗", 0, chosen


def note_chosen(source: Source, you: Piece, chosen: list[Piece]) -> None:
    for period in Period:
        counts = you.game.periods.run(period, you.side).counts
        counts.update({_entry(you, source.name, piece): 1 for piece in chosen})


def was_chosen(piece: Piece, you: Piece, skill: str, period: str = Period.GAME) -> bool:
    return _entry(you, skill, piece) in you.game.periods.run(period, you.side).counts
