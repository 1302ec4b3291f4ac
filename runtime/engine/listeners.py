"""The abilities in play, indexed by what they listen for, and when each is in force."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from sgc.runtime.model.content import Ability, Skill, Source
from sgc.runtime.model.terms import BEYOND_FIGHTS, Category, Tag, Terrain

if TYPE_CHECKING:
    from sgc.runtime.model.pieces import Piece

A = TypeVar("A", bound=Ability, covariant=True)


@dataclass(eq=False, frozen=True)
class Listener(Generic[A]):
    ability: A
    source: Source
    # Who holds the ability. That is also 你, except that a delayed trick's 你 is its sender.
    owner: Piece
    you: Piece
    # Given for a period by an effect, and so free of its skill's tags.
    granted: bool = False

    @property
    def hidden(self) -> bool:
        return not self.owner.face_up and not self.granted

    def in_force(self, topic: str) -> bool:
        """Whether the owner is placed to use the ability, leaving aside its own conditions."""
        owner, source = self.owner, self.source
        if self.granted:
            return True
        if not isinstance(source, Skill):
            return owner.fighting and not self._switched_off()
        if owner.cell is None:
            return False
        tags = source.tags
        if Tag.MAP in tags and owner.fighting:
            return False
        if Tag.LORD in tags and owner.game.board.terrain[owner.cell] is not Terrain.PALACE:
            return False
        if Tag.ALLIED in tags and not any(owner.touches(ally) for ally in owner.side.pieces):
            return False
        seated = owner.fighting or not owner.alive
        if not (seated or topic in BEYOND_FIGHTS or Tag.MAP in tags or Tag.LORD in tags):
            return False
        classes = ("所有技能",) if Tag.LOCKED in tags else ("所有技能", "非锁定技")
        return not owner.game.is_disabled(owner, source.name, classes)

    def _switched_off(self) -> bool:
        card = self.source.card
        assert card is not None
        pierced = card.role.category == Category.ARMOUR and not self.owner.armour_works
        return pierced or card in self.owner.game.being_spent.all

    def ready(self, topic: str, event: object) -> bool:
        owner, ability = self.owner, self.ability
        left = owner.game.periods.left
        return (
            self.in_force(topic)
            and all(left(owner, self.source.name, limit) > 0 for limit in ability.limits)
            and bool(ability.applies(self.source, self.you, event))
        )

    def spend(self) -> None:
        """Counts one use, which also turns a hidden owner face up."""
        game = self.owner.game
        if self.hidden:
            self.owner.face_up = True
            game.note("{}明置", self.owner)
        for limit in self.ability.limits:
            game.periods.count(self.owner, self.source.name, limit)
        game.fired[self.source.name] += 1


def only(sort: type[A], listeners: Iterable[Listener[Ability]]) -> list[Listener[A]]:
    return cast("list[Listener[A]]", [one for one in listeners if isinstance(one.ability, sort)])


class Listeners:
    def __init__(self) -> None:
        # Tuples, so that a loop over one is safe from abilities that come and go inside it.
        self._index: dict[tuple[str, str], tuple[Listener[Ability], ...]] = {}
        self._held: dict[Hashable, list[Listener[Ability]]] = {}
        # The hidden owners' modifiers that have been declined since the last happening.
        self.declined: set[Listener[Ability]] = set()
        # Off while the game is only being looked at, when nobody may be asked anything.
        self.may_ask = True

    def of(self, sort: type[A], topic: str, moment: str = "") -> list[Listener[A]]:
        found = self._index.get((topic, moment))
        return only(sort, found) if found else []

    def exist(self, topic: str, moment: str = "") -> bool:
        return bool(self._index.get((topic, moment)))

    def __contains__(self, listener: Listener[Ability]) -> bool:
        return listener in self._index.get(listener.ability.topics[0], ())

    def add(self, listener: Listener[Ability]) -> None:
        for topic in listener.ability.topics:
            self._index[topic] = (*self._index.get(topic, ()), listener)

    def remove(self, listener: Listener[Ability]) -> None:
        for topic in listener.ability.topics:
            self._index[topic] = tuple(one for one in self._index[topic] if one is not listener)

    def attach(self, holder: Hashable, source: Source, owner: Piece, you: Piece) -> None:
        """Puts a skill's or card's abilities in play until `holder` is detached."""
        for ability in source.abilities:
            listener = Listener(ability, source, owner, you)
            self._held.setdefault(holder, []).append(listener)
            self.add(listener)

    def detach(self, holder: Hashable) -> list[Listener[Ability]]:
        listeners = self._held.pop(holder, [])
        for listener in listeners:
            self.remove(listener)
        return listeners
