"""Marks, 翻面, 横置 and 护甲, and shedding them on leaving an encounter."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from sgc.runtime.engine import modifiers, skills, triggers
from sgc.runtime.engine.acts import act
from sgc.runtime.engine.asking import choose_word
from sgc.runtime.model.events import Event, HealthChange, MarksChanged, Query, Turned
from sgc.runtime.model.periods import Duration
from sgc.runtime.model.pieces import Piece, Status
from sgc.runtime.model.terms import MAX_SHIELD, Deed, Moment, Stat, whole


def enter(piece: Piece) -> None:
    piece.hp, piece.max_hp = piece.general.hp, piece.general.max_hp
    piece.status = Status(
        shield=piece.general.shield,
        skills=[s for s in piece.skills if s.name not in piece.borrowed],
        marks=dict(piece.marks),
    )


def leave(piece: Piece) -> None:
    """Nothing gained in an encounter outlasts it. A mark brought from the map stays spent."""
    for skill in [one for one in piece.skills if one not in piece.status.skills]:
        piece.borrowed.discard(skill.name)
        skills.detach(piece, skill)
    for skill in piece.status.skills:
        if skill not in piece.skills:
            skills.attach(piece, skill)
    if piece.marks:
        piece.marks &= Counter(piece.status.marks)
    piece.hp, piece.max_hp = piece.general.hp, piece.general.max_hp
    piece.status = Status()


@dataclass(eq=False)
class Lent:
    """Marks that are taken back when their time is up."""

    piece: Piece
    name: str
    count: int

    def begin(self) -> None:
        self.count = add_marks(self.piece, self.name, self.count)

    def end(self) -> None:
        self.piece.marks[self.name] = max(self.piece.marks[self.name] - self.count, 0)


def add_marks(piece: Piece, name: str, count: float, duration: Duration | None = None) -> int:
    if duration is not None:
        piece.game.periods.hold(duration, piece.side, lent := Lent(piece, name, whole(count)))
        return lent.count
    caps = modifiers.numbers(Stat.MARK_CAP, Query(piece, mark=name))
    room = [whole(cap - piece.marks[name]) for cap in caps]
    added = min([whole(count), *room]) if piece.alive else 0
    if added:
        piece.marks[name] += added
        piece.game.note("{}的“{}”标记增至{}枚", piece, name, piece.marks[name])
        triggers.emit(Deed.MARKED, MarksChanged(piece, name, added))
    return added


def remove_marks(piece: Piece, name: str, count: float | None = None) -> int:
    held = piece.marks[name]
    removed = held if count is None else min(whole(count), held)
    if removed:
        piece.marks[name] -= removed
        piece.game.note("{}的“{}”标记减至{}枚", piece, name, piece.marks[name])
        triggers.emit(Deed.UNMARKED, MarksChanged(piece, name, removed))
    return removed


def pass_marks(giver: Piece, taker: Piece, name: str, count: float | None = None) -> int:
    passed = remove_marks(giver, name, count) if taker.alive and taker is not giver else 0
    return add_marks(taker, name, passed)


def sweep_marks(pieces: list[Piece], name: str) -> int:
    return sum(remove_marks(piece, name) for piece in pieces)


def marks_on(pieces: list[Piece], name: str) -> int:
    return sum(piece.marks[name] for piece in pieces)


@act(int)
def add_shield(piece: Piece, points: float) -> int:
    added = min(whole(points), MAX_SHIELD - piece.status.shield) if piece.fighting else 0
    if added:
        piece.status.shield += added
        piece.game.note("{}的护甲增至{}点", piece, piece.status.shield)
    return added


def remove_shield(piece: Piece, points: float) -> int:
    removed = min(whole(points), piece.status.shield)
    if removed:
        piece.status.shield -= removed
        piece.game.note("{}的护甲降为{}点", piece, piece.status.shield)
        triggers.emit(Deed.SHIELD_LOST, HealthChange(piece, removed))
    return removed


def other_factions(piece: Piece, among: Iterable[str | None] | None = None) -> list[str]:
    """Those to which it could change; by default, of all that the game's generals have."""
    if among is None:
        among = [name for one in piece.game.content.generals.values() for name in one.factions]
    names = dict.fromkeys(filter(None, among)) if piece.fighting else ()
    return [name for name in names if (name,) != piece.banner.factions]


def change_faction(piece: Piece, among: Iterable[str | None] | None = None) -> bool:
    if not (names := other_factions(piece, among)):
        return False
    piece.status.faction = names[0] if len(names) == 1 else choose_word(piece, names)
    piece.game.note("{}的势力变更为{}", piece, piece.status.faction)
    return True


def _goes_ahead(deed: Deed, event: Event) -> bool:
    if event.piece.fighting:
        triggers.announce(deed, Moment.DURING, event)
    return event.piece.fighting and not event.cancelled


def _happened(deed: Deed, event: Event) -> None:
    event.piece.game.periods.record(deed, event)
    triggers.announce(deed, Moment.AFTER, event)


@act(bool)
def flip(piece: Piece) -> bool:
    """A piece that is face down when its turn comes turns back instead of taking it."""
    event = Turned(piece, face_up=piece.status.flipped)
    if not _goes_ahead(Deed.FLIPPED, event):
        return False
    piece.status.flipped = not piece.status.flipped
    piece.game.note("{}翻至{}", piece, "背面" if piece.status.flipped else "正面")
    _happened(Deed.FLIPPED, event)
    return True


def turn_to(piece: Piece, face: str) -> bool:
    return piece.status.flipped == (face == "正面") and flip(piece)


def set_chained(piece: Piece, chained: bool) -> bool:
    if not piece.fighting or piece.status.chained == chained:
        return False
    event = Event(piece)
    if chained and not _goes_ahead(Deed.CHAINED, event):
        return False
    piece.status.chained = chained
    piece.game.note("{}{}", piece, "横置" if chained else "重置")
    _happened(Deed.CHAINED if chained else Deed.UNCHAINED, event)
    return True


@act(bool)
def chain(piece: Piece) -> bool:
    return set_chained(piece, True)


def unchain(piece: Piece) -> bool:
    return set_chained(piece, False)


def toggle_chain(piece: Piece) -> bool:
    return unchain(piece) or chain(piece)


@act(bool)
def restore(piece: Piece) -> bool:
    unchained = unchain(piece)
    return (piece.status.flipped and flip(piece)) or unchained
