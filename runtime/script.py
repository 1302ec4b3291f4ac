"""What generated code calls, as `rt`.

The vocabulary's operations may have these names and no others. Every action is wrapped in
`_clause`, which stops a skill whose owner is gone. Each action does as much as it can, and
returns something true if it did anything.
"""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from sgc.runtime import interface, outlook
from sgc.runtime.engine import acts, asking, choices, frames, periods, recall, skills
from sgc.runtime.model import board, cards, content, table, terms
from sgc.runtime.model import periods as model_periods
from sgc.runtime.model.events import Event
from sgc.runtime.model.pieces import Piece
from sgc.runtime.modes.map import (
    armies,
    encounters,
    ground,
    movement,
    places,
    placing,
    scouting,
    shifting,
    strategy,
)
from sgc.runtime.modes.map import tokens as map_tokens
from sgc.runtime.rules import (
    altering,
    answering,
    bans,
    card_events,
    contests,
    deck,
    encounter,
    exile,
    giving,
    handling,
    health,
    invoking,
    lifecycle,
    manners,
    measures,
    outcomes,
    requests,
    roster,
    seats,
    slots,
    status,
    tableau,
    targeting,
    turn,
)

P = ParamSpec("P")
R = TypeVar("R")


def _clause(action: Callable[P, R]) -> Callable[P, R]:
    @wraps(action)
    def checked(*args: P.args, **kwargs: P.kwargs) -> R:
        # Any piece among the arguments leads to the game. With none, there is nothing to do.
        for arg in args:
            if type(arg) is Piece:
                frames.before_clause(arg.game)
                break
            first = arg[0] if isinstance(arg, list) and arg else arg
            if isinstance(first, (Piece, Event)):
                piece = first if isinstance(first, Piece) else first.piece
                frames.before_clause(piece.game)
                break
        return action(*args, **kwargs)

    return checked


INTERFACE, require = interface.INTERFACE, interface.require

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
MapRule = content.MapRule
Modifier = content.Modifier
NextEncounter = model_periods.NextEncounter
NextPhase = model_periods.NextPhase
NextStrategicTurn = model_periods.NextStrategicTurn
NextTurn = model_periods.NextTurn
RandomEvent = content.RandomEvent
# What a released build may call an event.
Happening = Event
Role = table.Role
Rules = content.Rules
Skill = content.Skill
Stat = terms.Stat
Table = table.Table
TableRule = content.TableRule
Tally = periods.Tally
Terrain = board.Terrain
TerrainRule = content.TerrainRule
Trigger = content.Trigger
Usage = content.Usage

# Questions about the state
at_hand = measures.at_hand
concerned = card_events.concerned
faction_count = measures.faction_count
factions_among = measures.factions_among
attack_range = measures.attack_range
before = periods.before
caused = periods.caused
current_piece = measures.current_piece
damage_total = recall.damage_total
discardable = handling.discardable
distance = measures.distance
divided = measures.divided
remainder = measures.remainder
earlier = periods.earlier
extreme = measures.extreme
faces = recall.faces
all_but = recall.all_but
extreme_rank = recall.extreme_rank
fewest = frames.fewest
gained_by = recall.gained_by
gathered = recall.gathered
is_among = recall.is_among
lies_in = recall.lies_in
like_any = recall.like_any
of_extreme_rank = recall.of_extreme_rank
rank_number = contests.rank_number
shares_both = recall.shares_both
gainable = handling.gainable
in_manner = manners.in_manner
is_abolished = slots.is_abolished
is_made_as = manners.is_made_as
is_regular_draw = deck.is_regular_draw
is_same_use = outcomes.is_same_use
is_vacant = slots.is_vacant
is_as_declared = skills.is_as_declared
is_noted = skills.is_noted
last_use = outcomes.last_use
marks_on = status.marks_on
own_amount = recall.own_amount
own_cards = recall.own_cards
pending = periods.pending
place_among = outcomes.place_among
points = health.points
slots_that_are = slots.slots_that_are
targets_of = outcomes.targets_of
use_of = outcomes.use_of
user_of = outcomes.user_of
winner_of = contests.winner_of
with_share = recall.with_share
half = terms.half
hand_limit = measures.hand_limit
hand_size = measures.hand_size
has_skill = skills.has
has_tagged = skills.has_tagged
history = periods.history
hitherto = periods.hitherto
hp = measures.hp
how_many = recall.how_many
in_phase = measures.in_phase
in_range = measures.in_range
in_seat = seats.in_seat
in_service = measures.in_service
is_by = periods.is_by
is_resolving = periods.is_resolving
is_extreme = measures.is_extreme
is_recorded = skills.is_recorded
kept = altering.kept
killer_of = lifecycle.killer_of
lost_hp = measures.lost_hp
max_hp = measures.max_hp
merged = measures.merged
neighbour = measures.neighbour
now = periods.now
on_map = places.on_map
on_table = tableau.on_table
previous_card = recall.previous_card
rank_sum = recall.rank_sum
round_number = measures.round_number
running = periods.running
searchable = deck.searchable
seat_count = measures.seat_count
seat_number = seats.seat_number
since = periods.since
skill = skills.find
spread = measures.spread
steps = places.steps
those_that = recall.those_that
thus = recall.thus
the_lord = measures.the_lord
top_cards = deck.top_cards
until_phase_ends = turn.until_phase_ends
until_turn_ends = turn.until_turn_ends
unplaced = recall.unplaced
total = measures.total
variety = recall.variety
waive = periods.waive
was_chosen = choices.was_chosen
whole = terms.whole

# Whether an action could be taken
can_abolish = slots.can_abolish
can_add_phase = turn.can_add_phase
can_add_target = altering.can_add_target
can_become_lord = armies.can_become_lord
can_capture = armies.can_capture
can_choose = asking.can_choose
can_contest = contests.can_contest
can_go_first = encounter.can_go_first
can_invoke = invoking.can_invoke
can_join = roster.can_join
can_move = movement.can_move
can_name_target = altering.can_name_target
can_nullify = altering.can_nullify
can_discard_to = handling.can_discard_to
can_equip = tableau.can_equip
can_put_delayed = tableau.can_put_delayed
can_receive = giving.can_receive
can_recover = health.can_recover
can_redirect = bans.may_join_targets
can_rename = altering.can_rename
can_reopen = slots.can_reopen
can_reset = skills.can_reset
can_request_use = requests.can_request_use
can_respond = answering.can_respond
can_retarget = altering.can_retarget
can_retreat = encounters.can_retreat
can_skip = turn.can_skip
can_start_encounter = encounters.can_start
can_swap = shifting.can_swap
can_swap_seats = seats.can_swap_seats
can_use = answering.can_use
destinations = movement.destinations
droppable = altering.droppable
fits_need = answering.fits_need
follow_cells = movement.follow_cells
has_records = skills.has_records
has_turn = turn.has_turn
holds_any = tableau.holds_any
helpers = requests.helpers
is_targetable = answering.is_targetable
makeable = answering.makeable
may = acts.may
movable = tableau.movable
nameable = altering.nameable
other_factions = status.other_factions
parties = asking.parties
playable = bans.playable
pull_paths = shifting.pull_paths
push_paths = shifting.push_paths
shiftable = tableau.shiftable
unused_generals = armies.unused
usable = answering.usable
ways_home = shifting.ways_home
without = targeting.without

# Choices
agrees = _clause(asking.agrees)
choose_cards = _clause(asking.choose_cards)
choose_number = _clause(asking.choose_number)
choose_options = _clause(asking.choose_options)
choose_piece = _clause(asking.choose_piece)
choose_pieces = _clause(asking.choose_pieces)
declare = _clause(asking.declare)
foresee, Gauge = asking.foresee, outlook.Gauge
note_chosen = choices.note_chosen
repeat = frames.repeat

# Actions. Those that are declared acts need no line of their own.
globals().update({name: _clause(one) for name, one in acts.ACTS.items()})
abolish = _clause(slots.abolish)
abolish_some = _clause(slots.abolish_some)
add_amounts = _clause(health.add_amounts)
add_bonus = _clause(altering.add_bonus)
add_healing = _clause(health.add_healing)
add_marks = _clause(status.add_marks)
add_or_drop_target = _clause(altering.add_or_drop_target)
add_target = _clause(altering.add_target)
add_targets = _clause(altering.add_targets)
adjust_hp = _clause(health.adjust_hp)
arrange = _clause(deck.arrange)
attach = _clause(periods.attach)
banish = _clause(exile.banish)
bar = _clause(altering.bar)
bar_card = _clause(altering.bar_card)
become_lord = _clause(armies.become_lord)
become_source = _clause(health.become_source)
cancel = _clause(altering.cancel)
capture = _clause(armies.capture)
change_amount = _clause(altering.change_amount)
change_draw = _clause(altering.change_draw)
change_faction = _clause(status.change_faction)
change_max_hp = _clause(health.change_max_hp)
change_nature = _clause(altering.change_nature)
change_rank = _clause(contests.change_rank)
change_source = _clause(altering.change_source)
contest = _clause(contests.contest)
contest_between = _clause(contests.contest_between)
counter = _clause(altering.counter)
create = _clause(handling.create)
damage = _clause(health.damage)
deal_out = _clause(giving.deal_out)
declare_anew = _clause(skills.declare_anew)
demand = _clause(altering.demand)
discard = _clause(handling.discard)
discard_among = _clause(handling.discard_among)
discard_in_turn = _clause(handling.discard_in_turn)
discard_to = _clause(handling.discard_to)
distribute = _clause(giving.distribute)
draw_now = _clause(turn.draw_now)
drop_all_targets = _clause(altering.drop_all_targets)
drop_target = _clause(altering.drop_target)
drop_targets = _clause(altering.drop_targets)
duel = _clause(contests.duel)
end_encounter = _clause(encounters.end_for)
end_phase = _clause(turn.end_phase)
end_turn = _clause(turn.end_turn)
equip = _clause(tableau.equip)
exchange = _clause(giving.exchange)
extra_phase = _clause(turn.extra_phase)
follow = _clause(movement.follow)
force = _clause(altering.force)
forget = _clause(skills.forget)
gain = _clause(handling.gain)
gain_skill = _clause(skills.gain)
give = _clause(giving.give)
go_first = _clause(encounter.go_first)
go_home = _clause(shifting.go_home)
grant = _clause(periods.grant)
hand_turn = _clause(strategy.hand_turn)
invoke_skill = _clause(invoking.invoke)
join = _clause(roster.join)
judge = _clause(contests.judge)
keep = _clause(altering.keep)
kill = _clause(lifecycle.kill)
label = _clause(handling.label)
lose_all_skills = _clause(skills.lose_all)
lose_one_skill = _clause(skills.lose_one)
lose_skill = _clause(skills.lose)
make_harmless = _clause(health.make_harmless)
make_loss = _clause(health.make_loss)
make_sure = _clause(altering.make_sure)
move = _clause(movement.move)
move_on_table = _clause(tableau.move_on_table)
move_to = _clause(movement.move_to)
nullify = _clause(altering.nullify)
pass_marks = _clause(status.pass_marks)
pass_on = _clause(tableau.pass_on)
pierce = _clause(altering.pierce)
pull = _clause(shifting.pull)
push = _clause(shifting.push)
put_away = _clause(handling.put_away)
put_back = _clause(deck.put_back)
put_delayed = _clause(tableau.put_delayed)
put_forward = _clause(contests.put_forward)
put_on_deck = _clause(deck.put_on_deck)
put_on_either_end = _clause(deck.put_on_either_end)
put_on_pile = _clause(handling.put_on_pile)
record = _clause(skills.record)
recover = _clause(health.recover)
recover_extra = _clause(health.recover_extra)
recruit = _clause(armies.recruit)
redirect = _clause(altering.redirect)
refund = _clause(altering.refund)
remove_marks = _clause(status.remove_marks)
remove_shield = _clause(status.remove_shield)
rename = _clause(altering.rename)
reopen = _clause(slots.reopen)
reopen_some = _clause(slots.reopen_some)
replace_judgement = _clause(contests.replace_judgement)
request = _clause(requests.request)
request_use = _clause(requests.request_use)
reset_skill = _clause(skills.reset)
resolve_again = _clause(altering.resolve_again)
respond = _clause(answering.respond)
retarget = _clause(altering.retarget)
retreat = _clause(encounters.retreat)
revise_skill = _clause(skills.revise)
scale_damage = _clause(health.scale)
select = _clause(handling.select)
set_amount = _clause(health.set_amount)
set_base_damage = _clause(health.set_base_damage)
set_chained = _clause(status.set_chained)
set_off = _clause(deck.set_off)
set_rank = _clause(contests.set_rank)
shift = _clause(tableau.shift)
show_together = _clause(handling.show_together)
skip_phase = _clause(turn.skip_phase)
skip_turn = _clause(turn.skip_turn)
spend_points = _clause(strategy.spend_points)
start_encounter = _clause(encounters.start)
start_over = _clause(frames.start_over)
stop = _clause(frames.stop)
substitute_judgement = _clause(contests.substitute_judgement)
supply = _clause(answering.supply)
swap_between = _clause(tableau.swap_between)
swap_cards = _clause(giving.swap_cards)
swap_cells = _clause(shifting.swap_cells)
swap_seats = _clause(seats.swap_seats)
swap_zones = _clause(tableau.swap_zones)
sweep_marks = _clause(status.sweep_marks)
switch_skill = _clause(skills.switch)
toggle_chain = _clause(status.toggle_chain)
trade = _clause(giving.trade)
transfer = _clause(health.transfer)
turn_over = _clause(handling.turn_over)
turn_to = _clause(status.turn_to)
unchain = _clause(status.unchain)
use = _clause(answering.use)
use_made = _clause(answering.use_made)
use_several = _clause(answering.use_several)
use_these = _clause(answering.use_these)
withdraw = _clause(encounters.withdraw)

# The map: questions
beside = ground.beside
can_defect = armies.can_defect
can_end_strategic_turn = strategy.can_end_turn
can_mask = scouting.can_mask
can_reshape = ground.can_reshape
can_scout = scouting.can_scout
can_stand_down = armies.can_stand_down
can_unmask = scouting.can_unmask
cells = ground.of_terrain
cells_of_side = ground.of_side
cells_under = ground.under
cells_with = map_tokens.cells_with
choose_cells = asking.choose_cells
durability = ground.durability
either_cells = ground.either
every_cell = ground.every
fortified = ground.fortified
has_path = ground.has_path
in_line = ground.in_line
is_empty = ground.is_empty
is_near = ground.is_near
spots = placing.spots
steps_from = ground.steps_from
straight_path = movement.straight_path
strategic_turns = strategy.turns_begun
tokens = map_tokens.find
tokens_on = map_tokens.on_cells
unseen_tokens = map_tokens.unseen
ways_to = shifting.ways_to
while_lying = map_tokens.while_lying

# The map: actions
advance = _clause(movement.advance)
carry_tokens = _clause(map_tokens.carry)
change_durability = _clause(ground.change_durability)
change_points = _clause(strategy.change_points)
defect = _clause(armies.defect)
deploy = _clause(placing.deploy)
end_strategic_turn = _clause(strategy.end_turn)
guess = _clause(scouting.guess)
go_to = _clause(shifting.go_to)
lay_tokens = _clause(map_tokens.lay)
look_at_tokens = _clause(map_tokens.look)
mask = _clause(scouting.mask)
reshape = _clause(ground.reshape)
scout = _clause(scouting.scout)
stand_down = _clause(armies.stand_down)
take_tokens = _clause(map_tokens.take)
turn_up_tokens = _clause(map_tokens.turn_up)
unmask = _clause(scouting.unmask)
win = _clause(lifecycle.win)
