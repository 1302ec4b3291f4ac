"""The things that a page can click at one step, each under an id that lasts through a draft."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from sgc.compiler.apps.table.scenes import Scene, card_id, zones
from sgc.runtime import Act, Option
from sgc.runtime.model.decisions import DECLINING
from sgc.runtime.views.posed import Posed


class Offer(NamedTuple):
    id: str
    option: Option
    # The id of its card, and where its holder has that.
    card: str | None = None
    zone: str | None = None


def offers(step: Posed, scene: Scene, taken: Collection[str]) -> dict[str, Offer]:
    """Cards that are alike are one option, and an offer each. Those `taken` are in the draft."""
    found = {}
    for option in sorted(step.options, key=lambda one: _order(one, scene)):
        parts = (option.act.name, scene.id_of(option.piece), option.cell, option.name)
        key = "|".join(str(part or "") for part in (*parts, option.number))
        for card, zone in _twins(option, step, scene, taken) if option.card else [(None, None)]:
            offer = Offer(f"{key}|{card or ''}", option, card, zone)
            found[offer.id] = offer
    return found


def _order(option: Option, scene: Scene) -> tuple[bool, tuple[int, str]]:
    place = (-1, "") if option.piece is None else scene.order(option.piece)
    return option.act in DECLINING, place


def _twins(
    option: Option, step: Posed, scene: Scene, taken: Collection[str]
) -> Iterator[tuple[str, str | None]]:
    face, view = option.card, scene.view
    assert face
    places: list[tuple[str, str | None, int]] = []
    if holder := scene.pieces.get(-1 if option.piece is None else option.piece):
        alias = scene.ids[holder.number]
        places += [(f"{alias}/{z}", z, [*some].count(face)) for z, some in zones(holder).items()]
    if option.act is Act.PICK:
        places += [(z, None, [*getattr(view, z)].count(face)) for z in ("processing", "shown")]
    for place, zone, count in places:
        ids = [card_id(place, face, twin) for twin in range(count)]
        if left := [(one, zone) for one in ids if one not in taken]:
            return iter(left)
    # It is not in the view: a card of the deck, say, or only the name of one.
    ids = [card_id("tray", face, twin) for twin in range(len(taken) + len(step.grounds.cards) + 1)]
    free = [(one, None) for one in ids if one not in taken]
    return iter(free[: max([*step.grounds.cards].count(face), 1)])
