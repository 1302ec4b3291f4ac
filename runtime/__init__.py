"""Plays compiled content. The names exported here are the public Python API."""

from importlib import import_module
from typing import TYPE_CHECKING

from sgc.runtime.errors import ContentError
from sgc.runtime.model.decisions import Act, CardView, Option, Question

if TYPE_CHECKING:
    from sgc.runtime.bots import RandomBot, SmartBot
    from sgc.runtime.game import Result, play
    from sgc.runtime.views.grounds import Grounds
    from sgc.runtime.views.player import Decision, Player
    from sgc.runtime.views.sight import Sight
    from sgc.runtime.views.view import PieceView, View

__all__ = [
    "Act",
    "CardView",
    "ContentError",
    "Decision",
    "Grounds",
    "Option",
    "PieceView",
    "Player",
    "Question",
    "RandomBot",
    "Result",
    "Sight",
    "SmartBot",
    "View",
    "play",
]


def __getattr__(name: str) -> object:
    """Imports on first use: the compiler needs only the model, and these bring in the engine."""
    for home in ("views.view", "views.player", "game", "bots") if name in __all__ else ():
        if found := vars(import_module(f"{__name__}.{home}")).get(name):
            return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
