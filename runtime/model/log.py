"""The words of a log line, as the whole truth or as one side may read it."""

from __future__ import annotations

from collections.abc import Sequence

from sgc.runtime.model.cards import Card
from sgc.runtime.model.pieces import Piece, Side
from sgc.runtime.model.terms import Area

UNSEEN_CARD, UNSEEN_GENERAL = "一张牌", "暗置的武将"


def line(template: str, things: Sequence[object], reader: Side | None, private: bool) -> str:
    """`private` means that the line does not itself show its cards to the reader."""

    def word(thing: object) -> str:
        if isinstance(thing, list | tuple):
            return "、".join(map(word, thing))
        if reader and isinstance(thing, Card) and private and not _is_seen(thing, reader):
            return UNSEEN_CARD
        if reader and isinstance(thing, Piece) and thing.side is not reader and not thing.face_up:
            return UNSEEN_GENERAL
        return str(thing)

    return template.format(*map(word, things))


def _is_seen(card: Card, reader: Side) -> bool:
    owner, area = card.zone.owner, card.zone.area
    if card.is_event or card.exposed or (owner and owner.side is reader):
        return True
    return area not in (Area.DECK, Area.HAND) and not card.face_down
