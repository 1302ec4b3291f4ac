"""Declaring a function an act gives it a ban, a timing and a past, and lets builds call it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from sgc.runtime.engine import modifiers, triggers
from sgc.runtime.model.events import Acted, Query
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import Deed, Moment, Stat

P = ParamSpec("P")
R = TypeVar("R")
Act = Callable[Concatenate[Piece, P], R]
ACTS: dict[str, Callable[..., Any]] = {}
_ACTED, _FORBIDDEN = Deed.ACTED, Stat.FORBIDDEN


def may(piece: Piece, name: str) -> bool:
    awake = piece.game.listeners.awake
    return _FORBIDDEN not in awake or not modifiers.holds(_FORBIDDEN, Query(piece, act=name))


def act(nothing: Callable[[], R]) -> Callable[[Act[P, R]], Act[P, R]]:
    """The function's first argument does it. `nothing` makes the result of not doing it."""

    def declare(function: Act[P, R]) -> Act[P, R]:
        name = function.__name__

        @wraps(function)
        def declared(piece: Piece, /, *args: P.args, **kwargs: P.kwargs) -> R:
            game = piece.game
            if _FORBIDDEN in game.listeners.awake and not may(piece, name):
                return nothing()
            is_heard = _ACTED in game.listeners.awake_deeds or _ACTED in game.content.answered
            if not (is_heard or _ACTED in game.periods.recalled):
                return function(piece, *args, **kwargs)
            triggers.announce(_ACTED, Moment.DURING, event := Acted(piece, name))
            result = nothing() if event.cancelled else function(piece, *args, **kwargs)
            if result:
                game.periods.record(_ACTED, event)
                triggers.announce(_ACTED, Moment.AFTER, event)
            return result

        ACTS[name] = declared
        return declared

    return declare
