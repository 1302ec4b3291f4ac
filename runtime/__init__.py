"""Plays compiled content. The names exported here are the public Python API."""

from importlib import import_module
from typing import TYPE_CHECKING

from sgc.runtime.choices import Act, Decision, Option, Player, Question
from sgc.runtime.errors import ContentError
from sgc.runtime.view import CardView, PieceView, View

if TYPE_CHECKING:
    from sgc.runtime.bots import RandomBot, SmartBot
    from sgc.runtime.game import Result, play
    from sgc.runtime.sight import Sight

__all__ = [
    "Act",
    "CardView",
    "ContentError",
    "Decision",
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

# Imported on first use: the compiler needs only the model, and these bring in the whole engine.
_HOMES = {
    "RandomBot": "bots",
    "SmartBot": "bots",
    "Result": "game",
    "play": "game",
    "Sight": "sight",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
