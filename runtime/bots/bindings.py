"""Which pieces an outlook speaks of."""

from typing import NamedTuple

from sgc.runtime.bots.position import Position
from sgc.runtime.model.decisions import CardView
from sgc.runtime.outlook import Who
from sgc.runtime.views.sight import Figure, Occasion, Prospect


class Bindings(NamedTuple):
    """The pieces that an outlook speaks of, by number."""

    you: int
    occasion: Occasion | None = None
    target: int | None = None
    chosen: int | None = None
    earlier: int | None = None
    depth: int = 0
    # The card whose effect it is, and the result of its judgement where that is settled.
    card: CardView | None = None
    judged: CardView | None = None
    # The ability is the one that is offered or running, and not one that might follow.
    is_at_hand: bool = False
    # A party to its 拼点 and whether that one wins, where this is supposed.
    outcome: tuple[int, bool] | None = None

    def choosing(self, piece: int | None) -> "Bindings":
        return Bindings(self.you, self.occasion, self.target, piece, self.chosen, *self[5:])


def bindings_of(prospect: Prospect) -> Bindings:
    occasion = prospect.occasion
    chosen, earlier = (*prospect.chosen, None, None)[:2]
    target = occasion.subject if occasion else None
    return Bindings(prospect.you, occasion, target, chosen, earlier, is_at_hand=True)


def named(table: Position, who: str, bound: Bindings, on_map: bool = False) -> list[Figure]:
    occasion, number = bound.occasion, None
    match who:
        case "you":
            number = bound.you
        case "target":
            number = bound.target
        case "chosen":
            number = bound.chosen
        case "earlier":
            number = bound.earlier
        case "subject":
            number = occasion.subject if occasion else None
            number = bound.you if number is None else number
        case "source":
            number = occasion.source if occasion else None
        case "current":
            number = table.sight.current
        case _:
            return _group(table, who, table[bound.you], on_map)
    return [] if number is None else [table[number]]


def _group(table: Position, who: str, you: Figure, on_map: bool) -> list[Figure]:
    if who in (Who.OWN_LORD, Who.ENEMY_LORD):
        lord = table.lord(you.side if who == Who.OWN_LORD else 1 - you.side)
        return [lord] if lord else []
    pool = table.living() if on_map else table.fighters() or table.on_map()
    if who in (Who.ENEMIES, Who.ENEMY_GENERALS):
        pool = [one for one in pool if one.side != you.side]
    elif who in (Who.ALLIES, Who.OWN_SIDE, Who.OWN_GENERALS):
        pool = [one for one in pool if one.side == you.side]
    if who in (Who.ALLIES, Who.OTHERS):
        return [one for one in pool if one.number != you.number]
    return [one for one in pool if not one.is_lord] if who.endswith("generals") else pool
