"""Puts a game back as it was, in place, at a small part of the cost of a snapshot."""

from collections import deque
from enum import Enum
from functools import cache
from typing import Any

from sgc.runtime.model.state import State

_HOMES = tuple(f"sgc.runtime.{name}" for name in ("model", "engine", "rules", "modes", "game"))
# Play changes nothing that these define, and the dealer is for whoever runs the game to rewind.
_FIXED = tuple(f"sgc.runtime.model.{x}" for x in ("content", "board", "pool", "table", "dealer"))
_PLAIN = frozenset({str, int, bool, float, type(None)})


@cache
def _slots(shape: type) -> tuple[str, ...] | None:
    """None unless its objects are part of the state."""
    home = shape.__module__
    if not home.startswith(_HOMES) or home in _FIXED or issubclass(shape, Enum):
        return None
    return tuple(name for base in shape.__mro__ for name in vars(base).get("__slots__", ()))


class Checkpoint:
    """Only of use at a free action, from which `Mode.play` can go on with a new call stack."""

    def __init__(self, game: State) -> None:
        # Events that are over do not change, and a long game has thousands.
        self._lists: list[tuple[Any, Any]] = [(one, one[:]) for one in game.periods.histories()]
        self._tables: list[tuple[Any, Any]] = []
        self._fields: list[tuple[object, str, object]] = []
        met = {id(one) for one, _ in self._lists}
        waiting: list[object] = [game]
        while waiting:
            if type(thing := waiting.pop()) not in _PLAIN and id(thing) not in met:
                met.add(id(thing))
                waiting += self._keep(thing)

    def _keep(self, thing: object) -> list[object]:
        """Returns what it refers to."""
        if isinstance(thing, dict):
            self._tables.append((thing, dict(thing)))
            return [*thing, *thing.values()]
        if isinstance(thing, set):
            self._tables.append((thing, set(thing)))
        elif isinstance(thing, list | deque):
            self._lists.append((thing, list(thing)))
        elif not isinstance(thing, tuple | frozenset):
            shape: type = type(thing)
            if (names := _slots(shape)) is None:
                return []
            values = [getattr(thing, name) for name in names]
            self._fields += [(thing, *pair) for pair in zip(names, values, strict=True)]
            return [*values, getattr(thing, "__dict__", None)]
        return list(thing)

    def restore(self) -> None:
        for live, kept in self._lists:
            live.clear()
            live.extend(kept)
        for live, kept in self._tables:
            live.clear()
            live.update(kept)
        for thing, name, value in self._fields:
            object.__setattr__(thing, name, value)
