"""The skills that a piece has: gaining, losing and invoking them, and what each remembers."""

from collections.abc import Callable
from dataclasses import dataclass

from sgc.runtime.engine.asking import choose_word, declare
from sgc.runtime.engine.listeners import count_use, known_as
from sgc.runtime.model.cards import Cards, Face
from sgc.runtime.model.content import Ability, MapRule, Skill, Source, TableRule
from sgc.runtime.model.events import Invocation
from sgc.runtime.model.happenings import Happening
from sgc.runtime.model.listeners import Listener
from sgc.runtime.model.periods import Duration
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import WITHIN_ENCOUNTER, Deed, Period, Tag


def find(piece: Piece, general: str, name: str) -> type[Skill]:
    owner = piece.game.content.generals[general]
    return next(skill for skill in owner.skills + owner.derived if skill.name == name)


def has(piece: Piece, name: str) -> bool:
    return any(name in (skill.name, known_as(skill.name)) for skill in piece.skills)


def has_tagged(piece: Piece, tag: str) -> bool:
    return any(tag in skill.tags for skill in piece.skills)


def attach(piece: Piece, skill: type[Skill]) -> None:
    if piece.alive and not has(piece, skill.name):
        piece.skills.append(skill)
        piece.game.listeners.attach((piece, skill.name), skill(), piece, piece)


def detach(piece: Piece, skill: type[Skill]) -> None:
    if skill in piece.skills:
        piece.skills.remove(skill)
        piece.game.listeners.detach((piece, skill.name))


@dataclass(eq=False)
class Borrowed:
    piece: Piece
    skill: type[Skill]

    def begin(self) -> None:
        if not has(self.piece, self.skill.name):
            self.piece.borrowed.add(self.skill.name)
            attach(self.piece, self.skill)

    def end(self) -> None:
        if self.skill.name in self.piece.borrowed:
            self.piece.borrowed.remove(self.skill.name)
            detach(self.piece, self.skill)


@dataclass(eq=False)
class Suspended:
    piece: Piece
    skill: type[Skill]

    def begin(self) -> None:
        detach(self.piece, self.skill)

    def end(self) -> None:
        attach(self.piece, self.skill)


def gain(piece: Piece, skill: type[Skill], duration: Duration | None = None) -> bool:
    if not piece.alive or (has(piece, skill.name) and skill.name not in piece.borrowed):
        return False
    piece.game.note("{}获得技能{}", piece, skill())
    if duration is None:
        piece.borrowed.discard(skill.name)
        attach(piece, skill)
    else:
        piece.game.periods.hold(duration, piece.side, Borrowed(piece, skill))
    return True


def lose(piece: Piece, name: str, duration: Duration | None = None) -> bool:
    skill = next(
        (skill for skill in piece.skills if name in (skill.name, known_as(skill.name))), None
    )
    if skill is None:
        return False
    piece.game.note("{}失去技能{}", piece, skill())
    if duration is None:
        detach(piece, skill)
    else:
        piece.game.periods.hold(duration, piece.side, Suspended(piece, skill))
    return True


def lose_all(piece: Piece) -> bool:
    lost = [lose(piece, skill.name) for skill in piece.skills[:]]
    return any(lost)


def lose_one(piece: Piece) -> bool:
    return lose(piece, choose_word(piece, [skill.name for skill in piece.skills]))


def revise(piece: Piece, skill: type[Skill], name: str = "") -> bool:
    """It replaces the named skill, or the one that it revises, whose uses it then takes over."""
    name = name or known_as(skill.name)
    if has(piece, skill.name) or not lose(piece, name):
        return False
    if known_as(skill.name) == name:
        for period in (*WITHIN_ENCOUNTER, Period.GAME):
            counts = piece.game.periods.run(period, piece.side).counts
            used = {entry: count for entry, count in counts.items() if entry[:2] == (piece, name)}
            counts |= {(piece, skill.name, *entry[2:]): count for entry, count in used.items()}
    return gain(piece, skill)


def switch(piece: Piece, name: str) -> bool:
    piece.status.switched ^= {name}
    return True


def can_reset(piece: Piece, name: str) -> bool:
    return piece.game.periods.has_used(piece, name)


def reset(piece: Piece, name: str) -> bool:
    """The skill counts as never used."""
    piece.game.periods.reset(piece, name)
    return has(piece, name)


def switches(listener: Listener[Ability]) -> bool:
    return Tag.SWITCH in listener.tags and not listener.granted


def invoke(listener: Listener[Ability]) -> Invocation | None:
    """Counts a use of an ability. A delayed part of a skill is no new use of that skill."""
    owner, source = listener.owner, listener.source
    count_use(listener)
    if isinstance(source, MapRule):
        owner.game.note("{}生效", source)
    else:
        owner.game.note(
            "{}执行{}" if isinstance(source, TableRule) else Happening.SKILL, owner, source
        )
    if switches(listener):
        owner.status.switched ^= {source.name}
    if listener.granted or not isinstance(source, Skill):
        return None
    invocation = Invocation(owner, known_as(source.name))
    owner.game.periods.record(Deed.INVOKED, invocation)
    return invocation


def record(source: Source, piece: Piece, cards: Cards, facet: str) -> bool:
    faces = [cards] if cards.kind.name else cards.all
    noted = piece.status.records.setdefault((source.name, facet), set())
    new = {face.facet(facet) for face in faces} - noted - {""}
    noted |= new
    return bool(new)


def declare_anew(
    source: Source, piece: Piece, facet: str, among: Callable[[Cards], object] | None = None
) -> str:
    """Names something that the piece has not yet named for this skill."""
    said = piece.status.declared.setdefault((source.name, facet), set())
    said.add(word := declare(piece, facet, among, but=said))
    return word


def is_recorded(source: Source, piece: Piece, card: Face, facet: str) -> bool:
    return card.facet(facet) in piece.status.records.get((source.name, facet), ())


def is_noted(source: Source, piece: Piece, card: Face) -> bool:
    """By whichever facet the skill records."""
    records = piece.status.records.items()
    return any(
        name == source.name and card.facet(facet) in noted for (name, facet), noted in records
    )


def is_as_declared(card: Face, word: str) -> bool:
    """No word is of two facets, so the word itself says which was declared."""
    return bool(word) and word in map(card.facet, ("牌名", "花色", "颜色", "类别", "点数"))


def has_records(source: Source, piece: Piece) -> bool:
    return any(noted for (name, _), noted in piece.status.records.items() if name == source.name)


def forget(source: Source, piece: Piece) -> bool:
    records = piece.status.records
    piece.status.records = {key: noted for key, noted in records.items() if key[0] != source.name}
    return piece.status.records != records
