"""What each verb and modifier is worth, and to whom. One card in hand is the unit of an edge."""

from typing import NamedTuple

from sgc.runtime.model.terms import Deed, Phase
from sgc.runtime.outlook import BY_RANK, HOME, Good


class Worth(NamedTuple):
    # A part of the phrase; or doer, holder (of its cards), you, subject or source.
    party: str
    good: Good
    # For each card, point or step that the phrase counts, and by its sign if it has one.
    amount: float = 1
    detail: str = ""


def _edge(amount: float, party: str = "doer") -> tuple[Worth, ...]:
    return (Worth(party, Good.EDGE, amount),)


def _one(good: Good, amount: float = 1, party: str = "doer") -> tuple[Worth, ...]:
    return (Worth(party, good, amount),)


_LOSS = _one(Good.CARDS, -1, "holder")
_UNDO = _one(Good.UNDO, 1, "you")

# Verbs that share a worth share a line.
_VERBS: dict[str, tuple[Worth, ...]] = {
    "menu long_menu declare pick judge stop_here forget pass_on": (),
    "record label_cards change_nature change_source rename": _edge(0.2, "you"),
    "start_over": _edge(1, "you"),
    "draw draw_bottom create draw_extra": _one(Good.CARDS),
    "draw_less": _one(Good.CARDS, -1),
    "forgo_draw": _one(Good.CARDS, -2),
    "draw_to": _one(Good.CARDS, 0.5),
    "discard_to": _one(Good.HAND, -0.5),
    "adjust_to": (*_one(Good.CARDS), *_one(Good.HAND, -1)),
    "discard discard_some remove put_away put_on_deck": _LOSS,
    "recast gain": (*_LOSS, *_one(Good.CARDS)),
    "give give_to": (*_LOSS, *_one(Good.CARDS, 1, "piece")),
    "distribute": (*_LOSS, *_one(Good.CARDS, 1, "you")),
    "expose show": _edge(-0.05, "holder"),
    "show_together turn_over": (),
    "look arrange": _edge(0.1),
    # A skill that stores cards or marks has a use for them.
    "put_on_pile": (*_LOSS, *_edge(1.1, "you")),
    "gain_marks": _edge(0.6, "you"),
    "lose_marks clear_marks": _edge(-0.4),
    "put_equipment": (*_LOSS, *_edge(1.2, "piece")),
    "put_delayed": (*_LOSS, *_edge(-1.5, "piece")),
    "move_on_table": _edge(1),
    "swap_zones": (*_one(Good.HAND, -2), *_one(Good.HAND, -2, "piece")),
    "exchange": _edge(0.3),
    "convert": (*_LOSS, *_one(Good.USE)),
    "use": (*_one(Good.CARDS, -1), *_one(Good.USE)),
    "use_these": _edge(1),
    "use_virtual": _one(Good.USE),
    "respond": _one(Good.CARDS, -1),
    "supply supply_it": _edge(1.8),
    "set_off": _one(Good.EVENT),
    "contest": (Worth("doer", Good.CARDS, -1, BY_RANK), Worth("piece", Good.CARDS, -1, BY_RANK)),
    "duel": (*_edge(-0.5), *_one(Good.STOCK), *_one(Good.STOCK, 1, "piece")),
    "damage": _one(Good.HEALTH, -1, "piece"),
    "suffer suffer_from lose_hp": _one(Good.HEALTH, -1),
    "recover recover_to": _one(Good.HEALTH),
    "raise_max_hp": _edge(0.7),
    "lower_max_hp": _edge(-1.2),
    "gain_shield": _edge(1.8),
    "die": _one(Good.DEATH),
    "flip skip_turn": _edge(-3),
    "chain": _edge(-0.3),
    "unchain": _edge(0.3),
    "restore": _edge(1.5),
    "abolish": _edge(-0.8),
    "reopen": _edge(0.8),
    "gain_skill reset_skill": _edge(2),
    "lose_skill": _edge(-1.5),
    # These three are multiplied by the phase's worth.
    "skip_phase skip_next_phase": _edge(-1),
    "extra_phase": _edge(1),
    "extra_turn": _edge(3.5),
    "go_first": _edge(1.5),
    "retreat withdraw": _one(Good.LEAVE),
    "end_encounter cancel_encounter": _one(Good.LEAVE, 1, "subject"),
    "join": _one(Good.JOIN),
    "start_encounter": _one(Good.FIGHT, 1, "piece"),
    "capture": _one(Good.CAPTURE, 1, "piece"),
    "move move_to": _one(Good.MOVE),
    "follow": _edge(0.5),
    "push": _one(Good.SHIFT, 1, "piece"),
    "pull": _edge(0.1),
    "go_home": (Worth("doer", Good.SHIFT, 1, HOME),),
    "swap_cells": _one(Good.SWAP),
    "become_lord": _one(Good.CROWN),
    "spend_points": _one(Good.POINTS, -1),
    "take_turn": _one(Good.POINTS, 2),
    "give_turn": _one(Good.POINTS, -2),
    "recruit": _edge(4),
    "instead cancel prevent counter nullify": _UNDO,
    "force": _one(Good.UNDO, -1, "you"),
    "change_damage": _one(Good.HEALTH, -1, "subject"),
    "change_recovery": _one(Good.HEALTH, 1, "subject"),
    "transfer_damage": (*_UNDO, *_one(Good.HEALTH, -1, "piece")),
    "change_card_damage": _edge(1.3, "source"),
    "bar_all refund": _edge(0.9, "source"),
    "pierce": _edge(0.3, "source"),
    "resolve_again": _edge(1.5, "source"),
    "bar": _edge(-0.9),
    "add_target": _one(Good.AIMED_AT),
    "drop_target": _one(Good.AIMED_AT, -1),
    "redirect": (*_UNDO, *_one(Good.AIMED_AT, 1, "piece")),
    "replace_judgement": (*_LOSS, *_edge(0.7)),
    "swap_judgement": (*_LOSS, *_edge(1.2)),
    "end_phase end_turn": _edge(-0.7, "current"),
}

# To the piece that it is said of, for one turn and for each point that it counts.
_MODIFIERS: dict[str, float] = {
    "change_hand_limit": 0.3,
    "set_hand_limit set_range set_distance change_rank": 0.1,
    "change_range change_reach no_distance_limit change_suit identity ignore_armour": 0.2,
    "change_distance": -0.2,
    "draw_more": 1,
    "draw_fewer": -1,
    "use_more change_uses ignore_palace extra_steps free_placing duel_answers": 0.5,
    "beyond_hand_limit more_targets ban_contest unanswerable_by cap_damage": 0.3,
    "no_use_limit no_limits borrows wears": 0.5,
    "ban": -1.3,
    "ban_aiming ban_targeting immune": 0.7,
    "ban_recovery ban_retreat ban_discard": -0.4,
    "disable disable_all": -0.6,
    "unanswerable change_dealt": 1.2,
    "need_answers": 0.4,
    "change_taken": -0.8,
}

VERBS = {name: worths for names, worths in _VERBS.items() for name in names.split()}
MODIFIERS = {name: worth for names, worth in _MODIFIERS.items() for name in names.split()}

PHASES: dict[str, float] = {Phase.JUDGE: -0.3, Phase.DRAW: 2, Phase.PLAY: 2, Phase.DISCARD: -0.8}

# What it is worth to call off a happening that carries no outlook of its own.
CALLED_OFF: dict[Deed, tuple[Worth, ...]] = {
    Deed.ENTERING: _one(Good.AVOID, 1, "subject"),
    Deed.MOVED: _one(Good.POINTS, -1, "subject"),
    Deed.CHAINED: _edge(0.3, "subject"),
    Deed.FLIPPED: _edge(3, "subject"),
}
