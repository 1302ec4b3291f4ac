"""Plays compiled content. The names exported here are the public Python API."""

from sgc.runtime.bots import RandomBot, SmartBot
from sgc.runtime.choices import Act, Decision, Option, Player, Question
from sgc.runtime.errors import ContentError
from sgc.runtime.game import Result, play
from sgc.runtime.sight import Sight
from sgc.runtime.view import CardView, PieceView, View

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
