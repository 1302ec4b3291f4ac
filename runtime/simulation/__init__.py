"""Seeded games between bots, set up in one place so that any of them can be replayed."""

from sgc.runtime.simulation.match import DEFAULT_BOTS, Match
from sgc.runtime.simulation.playing import bot_order, lineup_of, play_match

__all__ = ["DEFAULT_BOTS", "Match", "bot_order", "lineup_of", "play_match"]
