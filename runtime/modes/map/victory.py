"""Victories that rules and skills declare, some of which have to hold for several turns."""

from collections.abc import Iterator
from typing import NamedTuple

from sgc.runtime.engine import modifiers
from sgc.runtime.engine.listeners import count_use, is_ready
from sgc.runtime.model.content import Modifier
from sgc.runtime.model.events import Query
from sgc.runtime.model.listeners import Listener
from sgc.runtime.model.pieces import Piece, Side
from sgc.runtime.model.terms import Stat, whole
from sgc.runtime.modes.map.state import MapState

_VICTORY = Stat.VICTORY


class Claim(NamedTuple):
    """A victory whose condition holds just now."""

    listener: Listener[Modifier]
    winner: Side
    # The strategic turns of its holder's side at whose end it has to hold. 0 wins at once.
    turns: int

    @property
    def key(self) -> tuple[Piece, str, int]:
        one = self.listener
        abilities = one.source.abilities
        return one.owner, one.source.name, -1 if one.granted else abilities.index(one.ability)


def claims(state: MapState) -> Iterator[Claim]:
    for listener in state.game.listeners.awake.get(_VICTORY, ()):
        if is_ready(listener, _VICTORY, query := Query(listener.you)):
            winner, turns = modifiers.value_of(listener, query)
            yield Claim(listener, winner, whole(turns))


def check(state: MapState, is_turn_over: bool = False) -> None:
    """After each action. If both sides win at once, the one that is moving does."""
    game = state.game
    if not state.streaks and _VICTORY not in game.listeners.awake:
        return
    before, state.streaks = state.streaks, {}
    for claim in sorted(claims(state), key=lambda one: one.winner is not state.mover):
        source = claim.listener.source
        counts = is_turn_over and claim.listener.owner.side is state.mover
        held = state.streaks[claim.key] = before.get(claim.key, 0) + counts
        if held >= claim.turns and claim.winner in game.sides:
            count_use(claim.listener)
            game.note("{}达成{}", claim.winner, source)
            raise game.finish(claim.winner, source.name)
        if counts and not claim.listener.hidden:
            game.note("{}的条件已保持{}个战略回合（{}）", source, held, claim.winner)
