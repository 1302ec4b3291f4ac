"""Who sits where, as the page's JSON."""

from collections.abc import Collection, Sequence

from sgc.compiler.apps.playing.building import Built
from sgc.compiler.apps.playing.lines import player_name
from sgc.compiler.apps.playing.saves import HUMAN
from sgc.compiler.apps.table.scenes import Json


def seat_list(
    built: Built,
    players: Sequence[str],
    names: Sequence[str] = (),
    stand_ins: Sequence[str] = (),
    online: Collection[int] | None = None,
) -> list[Json]:
    named, standing_in = dict(enumerate(names)), dict(enumerate(stand_ins))
    return [
        {
            "seat": seat,
            "title": player_name(seat, bool(built.content.table)),
            "name": named.get(seat, ""),
            "bot": (standing_in.get(seat) or None) if player == HUMAN else player,
            "stand_in": bool(standing_in.get(seat)),
            "online": online is None or seat in online or player != HUMAN,
        }
        for seat, player in enumerate(players)
    ]
