"""What a line of the log tells one player, as data."""

from collections.abc import Sequence
from typing import NamedTuple

from sgc.runtime.model import secrecy
from sgc.runtime.model.cards import Card, Cards
from sgc.runtime.model.content import Source
from sgc.runtime.model.decisions import CardView, card_view, face_view
from sgc.runtime.model.happenings import Happening
from sgc.runtime.model.pieces import Piece, Referee, Side

_SAME = {Happening.USE_ON: Happening.USE, Happening.REJUDGE: Happening.JUDGE}
_PLACED = (Happening.MOVE, Happening.PLACE)


class Seen(NamedTuple):
    # None for a line of no particular kind.
    kind: Happening | None
    # The piece that it is about, and then the others: targets, an opponent, a source of damage.
    pieces: tuple[int, ...]
    # None for each that the player is not shown.
    cards: tuple[CardView | None, ...]
    # A skill, a random event or a nature of damage.
    name: str | None
    amount: int | None
    cell: str | None
    side: int | None


def seen(template: str, things: Sequence[object], only: Piece | None, player: int) -> Seen:
    """Takes the arguments of `State.note`, at the time of that call."""
    kind = _SAME.get(template, template) if isinstance(template, Happening) else None
    flat = [x for one in things for x in (one if isinstance(one, list | tuple) else [one])]
    is_open = only is None or player == secrecy.ALL_SEEING or secrecy.sees_hand(player, only)
    cards: list[CardView | None] = []
    for one in flat:
        if isinstance(one, Cards) and one.kind.name:
            cards.append(face_view(one.kind.name, one.suit, one.rank))
        elif isinstance(one, Card):
            cards.append(card_view(one) if is_open or secrecy.sees_card(player, one) else None)
    words = [one for one in flat if isinstance(one, str) and one]
    names = [one.name for one in flat if isinstance(one, Source)]
    return Seen(
        kind,
        tuple(x.number for x in flat if isinstance(x, Piece) and x and type(x) is not Referee),
        tuple(cards),
        next(iter(words if kind is Happening.DAMAGE else names), None),
        next((one for one in flat if isinstance(one, int)), None) if kind else None,
        words[0] if kind in _PLACED else None,
        next((one.index for one in flat if isinstance(one, Side)), None),
    )
