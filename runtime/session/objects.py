"""A game's objects as JSON data, and back. Only the classes listed here are ever made from data.

Each object is a row of a table, and `{"at": n}` stands for the nth. Content goes by name, so the
data holds no code, and fits any build that has those names.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import MISSING, fields
from enum import StrEnum
from functools import lru_cache
from math import isfinite
from typing import Any

from sgc.runtime.engine.periods import Tally
from sgc.runtime.engine.skills import Borrowed, Suspended
from sgc.runtime.model import events, terms
from sgc.runtime.model.cards import NO_KIND, Card, Cards, Zone
from sgc.runtime.model.content import Content, Limit, Source
from sgc.runtime.model.frames import Frame
from sgc.runtime.model.listeners import Listener
from sgc.runtime.model.periods import PeriodRun
from sgc.runtime.model.pieces import Piece, Side, Status
from sgc.runtime.model.state import Draw, Encounter, State
from sgc.runtime.model.tokens import Token
from sgc.runtime.modes.map.encounters import Aftermath
from sgc.runtime.modes.map.movement import Movement
from sgc.runtime.modes.map.places import Crossing
from sgc.runtime.modes.map.state import Change, MapState
from sgc.runtime.modes.map.tokens import TokenEvent
from sgc.runtime.rules.exile import Exiled
from sgc.runtime.rules.status import Lent

_EVENTS = [
    one for one in vars(events).values() if getattr(one, "__module__", "") == events.__name__
]
_DATACLASSES = (
    *_EVENTS,
    *(Movement, Crossing, Aftermath, Token, TokenEvent, Change),
    Status,
    Encounter,
    Frame,
    Borrowed,
    Exiled,
    Suspended,
    Lent,
    Tally,
    Limit,
)
# Data is read into a new object, so a field that a later release adds starts at its default.
_MAKERS: dict[str, Callable[[State], object]] = {
    "Card": lambda game: Card(NO_KIND),
    "Cards": lambda game: Cards(),
    "Zone": lambda game: Zone(terms.Area.REMOVED),
    "Piece": lambda game: Piece(game, -1, game.nobody.general, game.nobody.side, -1),
    "Side": lambda game: Side(-1, "", game.nobody),
    "PeriodRun": lambda game: PeriodRun(),
    "Listener": lambda game: Listener.__new__(Listener),
}
_CLASSES = {one.__name__: one for one in _DATACLASSES}
_ENUMS = {
    one.__name__: one
    for one in (*vars(terms).values(), Draw)
    if isinstance(one, type) and issubclass(one, StrEnum)
}
_REFEREES = ("south referee", "north referee", "referee")
_COLLECTIONS = {one.__name__: one for one in (tuple, set, frozenset)}
# What comes from the content or from whoever runs the game, or matters only while an ability runs.
_LEFT_OUT = {
    "game": {
        *("content", "rules", "pool", "dealer", "listeners", "log", "player_logs"),
        *("players", "offered", "_views", "on_free_action", "watcher"),
    },
    "mode": {"referees"},
    "periods": {"recalled", "lasting"},
    "frames": {"stack", "recent", "fight_depth"},
    "Frame": {"foreseen", "held", "you", "cause", "is_duelling"},
    **{one.__name__: {"timing"} for one in _DATACLASSES if issubclass(one, events.Event)},
}


class Unstorable(Exception):
    """Part of the game is not data: an ability is running, or a closure is kept."""


@lru_cache(maxsize=4)
def _named(content: Content) -> dict[tuple[str | int, ...], object]:
    named: dict[tuple[str | int, ...], object] = {("board",): content.board}
    for name, kind in {**content.cards, "": NO_KIND}.items():
        named["card", name], named["class", name] = kind, type(kind)
        named |= {("usage", name, number): one for number, one in enumerate(kind.usages)}
    for name, general in content.generals.items():
        named["general", name] = general
        named |= {("skill", name, one.name): one for one in general.skills + general.derived}
    terrains = content.board.terrains.values() if content.board else ()
    named |= {("terrain", one.name): one.rule for one in terrains if one.rule}
    named |= {("map rule", one.name): one for one in content.map_rules}
    if table := content.table:
        named |= {("rule", one.name): one for one in table.rules}
        named |= {("role", role.name, one.name): one for role in table.roles for one in role.skills}
    return named


@lru_cache(maxsize=4)
def _names(content: Content) -> dict[int, tuple[str | int, ...]]:
    return {id(thing): name for name, thing in _named(content).items()}


def _parts(game: State) -> dict[str, object]:
    """What every game has from the start, and is filled in rather than made."""
    parts = {"game": game, "mode": game.mode, "periods": game.periods, "frames": game.frames}
    if isinstance(game.mode, MapState):
        parts |= dict(zip(_REFEREES, game.mode.referees, strict=True))
    return parts | {"nobody": game.nobody, "no side": game.nobody.side}


def _fields(kind: str, thing: Any) -> list[str]:
    if kind in ("nobody", "no side", *_REFEREES):
        return []
    if kind == "Listener":
        return ["source", "owner", "you", "made_by", "is_bequest"]
    if kind in _CLASSES:
        names = [one.name for one in fields(thing)]
    else:
        names = [*getattr(thing, "__slots__", ()), *getattr(thing, "__dict__", ())]
    return [name for name in names if name not in _LEFT_OUT.get(kind, ())]


def _new(kind: str, game: State) -> object:
    if kind not in _CLASSES:
        return _MAKERS[kind](game) if kind in _MAKERS else _parts(game)[kind]
    thing: Any = object.__new__(_CLASSES[kind])
    for one in fields(thing):
        default = one.default if one.default_factory is MISSING else one.default_factory()
        _set(thing, one.name, None if default is MISSING else default)
    return thing


def _set(thing: object, name: str, value: Any) -> None:
    if isinstance(old := getattr(thing, name, None), defaultdict):
        old.update(value)
    else:
        object.__setattr__(thing, name, value)


def stored_fields(game: State) -> dict[str, list[str]]:
    """By class, all that data may set."""
    kinds = (*_parts(game), *_MAKERS, *_CLASSES)
    return {kind: _fields(kind, _new(kind, game)) for kind in kinds} | {"Source": ["card"]}


class Writer:
    def __init__(self, game: State) -> None:
        self._names, self._fields = _names(game.content), stored_fields(game)
        self._objects = list(_parts(game).items())
        self._places = {id(thing): place for place, (_, thing) in enumerate(self._objects)}

    def table(self) -> dict[str, Any]:
        """The game, and every object that it or a value written so far leads to."""
        columns, rows = {}, []
        # The list grows on the way.
        for kind, thing in self._objects:
            columns[kind] = self._fields[kind]
            head = [kind, self.write(type(thing))] if kind == "Source" else [kind]
            rows.append(head + [self.write(getattr(thing, name)) for name in columns[kind]])
        return {"columns": columns, "rows": rows}

    def write(self, value: Any) -> Any:
        shape = type(value)
        if value is None or shape in (str, int, bool):
            return value
        if id(value) in self._places:
            return {"at": self._places[id(value)]}
        if id(value) in self._names:
            return {"content": list(self._names[id(value)])}
        if shape is list:
            return list(map(self.write, value))
        if shape is float:
            return value if isfinite(value) else {"float": str(value)}
        if shape in (dict, defaultdict, Counter):
            pairs = [[self.write(key), self.write(item)] for key, item in value.items()]
            return {"Counter" if shape is Counter else "dict": pairs}
        kind = "Source" if isinstance(value, Source) else shape.__name__
        if kind in _COLLECTIONS:
            items = list(map(self.write, value))
            return {kind: items if shape is tuple else sorted(items, key=str)}
        if kind in _ENUMS:
            return {kind: value.name}
        is_closure = shape is Listener and value.made_by is None
        if is_closure or kind not in self._fields:
            raise Unstorable(kind)
        self._places[id(value)] = len(self._objects)
        self._objects.append((kind, value))
        return {"at": self._places[id(value)]}


class Reader:
    """Fills in a new game. Data that does not fit may raise anything."""

    def __init__(self, game: State, table: dict[str, Any]) -> None:
        self._game, self._named = game, _named(game.content)
        self._objects = [self._new(*row[:2]) for row in table["rows"]]
        columns, known = table["columns"], stored_fields(game)
        for kind, names in columns.items():
            if unknown := set(names).difference(known[kind]):
                raise KeyError(kind, *unknown)
        for thing, (kind, *values) in zip(self._objects, table["rows"], strict=True):
            for name, value in zip(columns[kind], values[kind == "Source" :], strict=True):
                _set(thing, name, self.read(value))
        for thing in self._objects:
            if isinstance(thing, Listener):
                _remake(thing)

    def _new(self, kind: str, source_class: object = None) -> object:
        return self.read(source_class)() if kind == "Source" else _new(kind, self._game)

    def read(self, data: Any) -> Any:
        if isinstance(data, list):
            return list(map(self.read, data))
        if not isinstance(data, dict):
            return data
        [(tag, inner)] = data.items()
        match tag:
            case "at":
                return self._objects[inner]
            case "content":
                return self._named[tuple(inner)]
            case "float":
                return float(inner)
            case "dict":
                return dict(self.read(inner))
            case "Counter":
                return Counter(dict(self.read(inner)))
        return _ENUMS[tag][inner] if tag in _ENUMS else _COLLECTIONS[tag](self.read(inner))


def _remake(listener: Listener[Any]) -> None:
    """Has the present build make a lasting effect's ability again, out of what was stored."""
    assert listener.made_by
    name, values, index = listener.made_by
    method = getattr(listener.source, f"lasting_{int(name.removeprefix('lasting_'))}")
    # The compiler names these, and a later one may name them otherwise.
    by_name = values.keys() <= set(method.__code__.co_varnames)
    abilities = method(**values) if by_name else method(*values.values())
    Listener.__init__(
        listener, abilities[index], listener.source, listener.owner, listener.you, granted=True
    )
