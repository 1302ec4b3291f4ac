"""The abilities in play, indexed by what they listen for."""

from collections.abc import Hashable
from typing import Any, Generic, TypeVar

from sgc.runtime.model.content import Ability, Content, Skill, Source, Topic
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import BEYOND_FIGHTS, CONDITIONAL_TAGS, Deed, Moment, Phase, Tag

A = TypeVar("A", bound=Ability, covariant=True)
_BEFORE, _DURING, _AFTER = Moment.BEFORE, Moment.DURING, Moment.AFTER
_OUTSIDE = frozenset({Tag.MAP, Tag.LORD})
_PHASE_DEEDS, _PHASES = (Deed.PHASE_STARTS, Deed.PHASE_ENDS), frozenset[str](Phase)


class Listener(Generic[A]):
    # For one that is granted: the source's method, its arguments, and which of its results.
    made_by: tuple[str, dict[str, object], int] | None = None
    # It does not end with its owner, who was dead already or has left it with a token.
    is_bequest = False

    def __init__(
        self, ability: A, source: Source, owner: Piece, you: Piece, granted: bool = False
    ) -> None:
        self.ability = ability
        self.topics = ability.topics
        self.source = source
        # Who holds the ability. That is also 你, except that a delayed trick's 你 is its sender.
        self.owner = owner
        self.you = you
        # Given for a period by an effect, and so free of its skill's tags.
        self.granted = granted
        # Its place in the order in which abilities came into play, or 0 while it is not in play.
        self.attached = 0
        self.is_skill = isinstance(source, Skill)
        self.tags = source.tags + ability.tags
        is_free = granted or source.card is not None
        self.is_conditional = not (is_free or CONDITIONAL_TAGS.isdisjoint(self.tags))
        self.needs_seat = self.is_skill and not granted and _OUTSIDE.isdisjoint(self.tags)

    @property
    def hidden(self) -> bool:
        return not self.owner.face_up and not self.granted

    def sleeps(self, topic: str) -> bool:
        """Whether it is out of force until its owner enters an encounter or dies."""
        owner = self.owner
        return self.needs_seat and owner.alive and not owner.fighting and topic not in BEYOND_FIGHTS

    def begin(self) -> None:
        self.owner.game.listeners.add(self)

    def end(self) -> None:
        self.owner.game.listeners.remove(self)


Index = dict[Topic, tuple[Listener[Any], ...]]


def _store(index: Index, deeds: set[str], topic: Topic, found: tuple[Listener[Any], ...]) -> None:
    """Keeps `deeds` to those that have an entry in the index."""
    if found:
        index[topic] = found
    else:
        index.pop(topic, None)
    if isinstance(topic, str):
        return
    deed = topic[0]
    if found or (deed, _BEFORE) in index or (deed, _DURING) in index or (deed, _AFTER) in index:
        deeds.add(deed)
    else:
        deeds.discard(deed)


def _noted_phases(content: Content, deed: str) -> frozenset[str]:
    answered = (phase for one, phase in content.answered_in if one == deed)
    return _PHASES if deed in content.recalled else frozenset(answered)


class Listeners:
    def __init__(self, content: Content) -> None:
        # Tuples, so that a loop over one is safe from abilities that come and go inside it.
        # A topic decides the sort of its abilities, and one with no listeners has no entry.
        self.all: Index = {}
        # The same without those that sleep, which spares a fight the skills of everyone outside.
        self.awake: Index = {}
        # Its topics that are not timings, which is mostly stats.
        self.stats: set[str] = set()
        # For each timing, all its listeners by owner.
        self.owned: dict[Topic, dict[Piece, list[Listener[Any]]]] = {}
        # The deeds with a listener at some moment, and with one that is awake.
        self.deeds: set[str] = set()
        self.awake_deeds: set[str] = set()
        # The deeds that matter with no listener: a card could answer them, or they are recalled.
        self.noted = content.recalled.union(content.answered)
        # For the start and the end of a phase, the phases that a listener is awake for.
        self.awake_phases: dict[str, set[str]] = {deed: set() for deed in _PHASE_DEEDS}
        # The same, with those that a card could answer or that are recalled.
        self._always = {deed: _noted_phases(content, deed) for deed in self.awake_phases}
        self.watched_phases = dict(self._always)
        # How many have come into play, and those in play that wait for one occurrence only.
        self.added = 0
        self.once: list[Listener[Any]] = []
        # Those of each card, and of each piece's skill by its name.
        self.held: dict[Hashable, list[Listener[Ability]]] = {}
        # The hidden owners' modifiers that have been declined since the last event.
        self.declined: set[Listener[Ability]] = set()
        # Off while the game is only being looked at, when nobody may be asked anything.
        self.may_ask = True
        # On while a scenario's 应有 looks, since that is how a passive skill gets tested.
        self.counts_looks = False
        # How often an ability has been used. Merely working something out can use a modifier.
        self.uses = 0

    def note_all(self) -> None:
        """Every deed is recalled from now on."""
        self.noted = frozenset(Deed)
        self._always = dict.fromkeys(self._always, _PHASES)
        self.watched_phases.update(self._always)

    def add(self, listener: Listener[Ability]) -> None:
        listener.attached = self.added = self.added + 1
        if getattr(listener.ability, "once", False):
            self.once.append(listener)
        for topic in listener.topics:
            self._file(topic, (*self.all.get(topic, ()), listener))

    def remove(self, listener: Listener[Ability]) -> None:
        listener.attached = 0
        if listener in self.once:
            self.once.remove(listener)
        for topic in listener.topics:
            self._file(
                topic, tuple([one for one in self.all.get(topic, ()) if one is not listener])
            )

    def reseat(self, piece: Piece) -> None:
        """To be called whenever the piece has entered or left an encounter, or died."""
        for skill in piece.skills:
            for listener in self.held.get((piece, skill.name), ()):
                if listener.needs_seat:
                    for topic in listener.topics:
                        self._wake(topic)

    def _file(self, topic: Topic, listeners: tuple[Listener[Any], ...]) -> None:
        _store(self.all, self.deeds, topic, listeners)
        if not isinstance(topic, str):
            self.owned[topic] = {}
            for listener in listeners:
                self.owned[topic].setdefault(listener.owner, []).append(listener)
        self._wake(topic)

    def _wake(self, topic: Topic) -> None:
        name = topic if isinstance(topic, str) else topic[0]
        awake: tuple[Listener[Any], ...] = ()
        for one in self.all.get(topic, ()):
            if not (one.needs_seat and one.sleeps(name)):
                awake += (one,)
        if awake == self.awake.get(topic, ()):
            return
        _store(self.awake, self.awake_deeds, topic, awake)
        if name is topic:
            (self.stats.add if awake else self.stats.discard)(name)
        elif name in self.awake_phases:
            timings = ((name, _BEFORE), (name, _DURING), (name, _AFTER))
            named = {one.ability.phase for timing in timings for one in self.awake.get(timing, ())}
            self.awake_phases[name] = set(_PHASES) if "" in named else named
            self.watched_phases[name] = self._always[name] | self.awake_phases[name]

    def attach(self, holder: Hashable, source: Source, owner: Piece, you: Piece) -> None:
        """Puts a skill's or card's abilities in play until `holder` is detached."""
        for ability in source.abilities:
            listener = Listener(ability, source, owner, you)
            self.held.setdefault(holder, []).append(listener)
            self.add(listener)

    def detach(self, holder: Hashable) -> list[Listener[Ability]]:
        listeners = self.held.pop(holder, [])
        for listener in listeners:
            self.remove(listener)
        return listeners
