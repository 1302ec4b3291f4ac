"""What generated code calls, as `rt`.

The vocabulary's Python templates may use these names and no others. Every action is wrapped in
`_clause`, which stops a skill whose owner is gone. Each action does as much as it can, and
returns something true if it did anything.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from sgc.runtime.engine import asking, periods
from sgc.runtime.field import fate, movement, places, shifting, strategy
from sgc.runtime.fight import (
    answering,
    contests,
    deck,
    encounter,
    handling,
    health,
    measures,
    roster,
    turn,
    using,
)
from sgc.runtime.model import board, cards, content, terms
from sgc.runtime.model.happenings import Happening
from sgc.runtime.model.pieces import Piece

P = ParamSpec("P")
R = TypeVar("R")


def _clause(action: Callable[P, R]) -> Callable[P, R]:
    @wraps(action)
    def checked(*args: P.args, **kwargs: P.kwargs) -> R:
        if piece := _first_piece(args):
            piece[0].game.frames.check_owner()
        return action(*args, **kwargs)

    return checked


def _first_piece(args: Any) -> list[Piece]:
    """Any piece among the arguments leads to the game. With none, there is nothing to do."""
    for arg in args:
        if isinstance(arg, Piece):
            return [arg]
        if isinstance(arg, Happening):
            return [arg.piece]
        if isinstance(arg, list) and arg and isinstance(arg[0], Piece):
            return arg[:1]
    return []


# Declarations
Action = content.Action
Board = board.Board
CardKind = content.CardKind
Cards = cards.Cards
Content = content.Content
Conversion = content.Conversion
Deed = terms.Deed
General = content.General
Limit = content.Limit
Modifier = content.Modifier
RandomEvent = content.RandomEvent
Rules = content.Rules
Skill = content.Skill
Stat = terms.Stat
Trigger = content.Trigger
Usage = content.Usage

# Questions about the state
at_hand = places.at_hand
attack_range = measures.attack_range
beside = places.beside
cells = places.cells
current_piece = measures.current_piece
distance = measures.distance
hand_limit = measures.hand_limit
hand_size = measures.hand_size
history = periods.history
hp = measures.hp
in_phase = measures.in_phase
in_range = measures.in_range
in_service = places.in_service
lost_hp = measures.lost_hp
max_hp = measures.max_hp
on_map = places.on_map
steps = places.steps
top_cards = deck.top_cards
whole = terms.whole

# Whether an action could be taken
can_add_target = using.can_add_target
can_become_lord = fate.can_become_lord
can_capture = fate.can_capture
can_choose = asking.can_choose
can_contest = contests.can_contest
can_go_first = encounter.can_go_first
can_join = roster.can_join
can_move = movement.can_move
can_respond = answering.can_respond
can_retreat = roster.can_retreat
can_start_encounter = encounter.can_start
can_swap = shifting.can_swap
can_use = answering.can_use
can_use_virtual = answering.can_use_virtual
destinations = movement.destinations
follow_cells = movement.follow_cells
has_turn = turn.has_turn
pull_paths = shifting.pull_paths
push_paths = shifting.push_paths
unused_generals = fate.unused

# Choices
agrees = _clause(asking.agrees)
choose_cards = _clause(asking.choose_cards)
choose_option = _clause(asking.choose_option)
choose_piece = _clause(asking.choose_piece)
choose_pieces = _clause(asking.choose_pieces)

# Actions
add_bonus = _clause(using.add_bonus)
add_target = _clause(using.add_target)
become_lord = _clause(fate.become_lord)
cancel = _clause(using.cancel)
capture = _clause(fate.capture)
change_damage = _clause(health.change_damage)
contest = _clause(contests.contest)
counter = _clause(using.counter)
damage = _clause(health.damage)
discard = _clause(handling.discard)
draw = _clause(deck.draw)
duel = _clause(contests.duel)
end_encounter = _clause(roster.end_for)
end_turn = _clause(turn.end_turn)
exchange = _clause(handling.exchange)
follow = _clause(movement.follow)
force = _clause(using.force)
gain = _clause(handling.gain)
go_first = _clause(encounter.go_first)
go_home = _clause(shifting.go_home)
grant = _clause(periods.grant)
hand_turn = _clause(strategy.hand_turn)
join = _clause(roster.join)
judge = _clause(contests.judge)
kill = _clause(fate.kill)
look = _clause(handling.look)
lose_hp = _clause(health.lose_hp)
move = _clause(movement.move)
move_to = _clause(movement.move_to)
pull = _clause(shifting.pull)
push = _clause(shifting.push)
put_away = _clause(handling.put_away)
put_delayed = _clause(handling.put_delayed)
recover = _clause(health.recover)
recruit = _clause(fate.recruit)
rename = _clause(using.rename)
respond = _clause(answering.respond)
retreat = _clause(roster.retreat)
set_off = _clause(deck.set_off)
show = _clause(handling.show)
skip_phase = _clause(turn.skip_phase)
skip_turn = _clause(turn.skip_turn)
spend_points = _clause(strategy.spend_points)
start_encounter = _clause(encounter.start)
supply = _clause(answering.supply)
swap_cells = _clause(shifting.swap_cells)
use = _clause(answering.use)
use_virtual = _clause(answering.use_virtual)
withdraw = _clause(roster.withdraw)
