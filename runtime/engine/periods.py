"""What abilities ask of the periods: their past, their limits, and effects that last."""

from collections.abc import Hashable
from copy import copy
from dataclasses import dataclass
from types import MethodType
from typing import cast

from sgc.runtime.model.content import Ability, Limit, Skill, Source
from sgc.runtime.model.events import Aim, CardsMoved, Event, Invocation, Use
from sgc.runtime.model.frames import Frame
from sgc.runtime.model.listeners import Listener
from sgc.runtime.model.periods import Duration, PeriodRun
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import Deed


def history(piece: Piece, period: str, *deeds: Deed) -> list[Event]:
    periods = piece.game.periods
    return periods.since(periods.run(period, piece.side).start, deeds)


def now(piece: Piece) -> int:
    return piece.game.periods.recorded


def since(piece: Piece, start: int, *deeds: Deed) -> list[Event]:
    return piece.game.periods.since(start, deeds)


def running(piece: Piece) -> Frame | None:
    """The run of an ability that is under way."""
    stack = piece.game.frames.stack
    return stack[-1] if stack else None


def caused(piece: Piece, run: Frame | None, *deeds: Deed) -> list[Event]:
    """What one run of an ability has brought about, itself or by the cards that it has made."""
    if run is None:
        return []
    events = piece.game.periods.since(run.start, deeds)
    return [one for one in events if one.frame is run or _maker(one) == run.source.name]


def is_by(event: Event, name: str) -> bool:
    """Whether the skill brought it about, itself or by a card that it made."""
    return name in (event.use.by if isinstance(event, Aim) else event.by, _maker(event))


def _maker(event: Event) -> str:
    use = event.frame.use if event.frame else None
    return use.card.made_by if use else ""


def is_resolving(use: Use) -> bool:
    return not use.is_over


def hitherto(events: list[Event], source: Source, happening: Event | None = None) -> list[Event]:
    """Without the happening at hand, and without the invocation that is asking."""
    found = [one for one in events if one is not happening]
    if found and isinstance(last := found[-1], Invocation) and last.skill == source.name:
        stack = last.piece.game.frames.stack
        return found[:-1] if any(frame.source is source for frame in stack) else found
    return found


def pending(source: Source, piece: Piece) -> int:
    """An invocation that is only being offered has not been recorded, but its effect counts it."""
    return int(all(frame.source is not source for frame in piece.game.frames.stack))


def waive(source: Source, piece: Piece) -> None:
    """Strikes the invocation that is running from the record."""
    periods = piece.game.periods
    if Deed.INVOKED in periods.recalled and isinstance(source, Skill):
        found = cast("list[Invocation]", periods.since(0, (Deed.INVOKED,)))
        for one in [one for one in found if (one.piece, one.skill) == (piece, source.name)][-1:]:
            periods.strike(Deed.INVOKED, one)


def before(events: list[Event], happening: Event) -> list[Event]:
    """Those before the happening at hand. Cards that move together count as moving in turn."""
    cards = happening.card.all if isinstance(happening, CardsMoved) else ()
    for index, one in reversed([*enumerate(events)]):
        if one is happening:
            return events[:index]
        if cards and isinstance(one, CardsMoved) and cards[0] in one.card.all:
            part = copy(one)
            part.faces = one.faces[: one.card.all.index(cards[0])]
            return events[:index] + [part] * bool(part.faces)
    return events


def earlier(events: list[Event], event: Event) -> int:
    """How many of the recorded events came before this one, which may not be recorded yet."""
    return events.index(event) if event in events else len(events)


@dataclass
class Tally:
    """A limit that an ability checks itself, because its count or its key is worked out in play."""

    source: Source
    you: Piece
    limit: Limit

    def allows(self, key: Hashable = None) -> bool:
        return self.you.game.periods.left(self.you, self.source.name, self.limit, key) > 0

    def count(self, key: Hashable = None) -> None:
        self.you.game.periods.count(self.you, self.source.name, self.limit, key)

    def take_back(self) -> None:
        self.you.game.periods.count(self.you, self.source.name, self.limit, by=-1)


def attach(method: MethodType, you: Piece, duration: Duration, /, **values: object) -> bool:
    """Gives `you` the abilities that a skill's or card's method makes of `values`, for a while."""
    source = cast("Source", method.__self__)
    for index, ability in enumerate(method(**values)):
        listener = Listener(ability, source, you, you, granted=True)
        listener.made_by = (method.__name__, values, index)
        listener.is_bequest = not you.alive or isinstance(duration, PeriodRun)
        you.game.periods.hold(duration, you.side, listener)
    return True


def grant(source: Source, you: Piece, duration: Duration, *abilities: Ability) -> bool:
    """As `attach`, for builds of interface 1. A game cannot be stored while these last."""
    for ability in abilities:
        you.game.periods.hold(duration, you.side, Listener(ability, source, you, you, granted=True))
    return True
