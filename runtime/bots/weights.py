"""The numbers that `smart` reckons with. The unit is a card in hand."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False, slots=True)
class Weights:
    """These are the guesses from which self-play starts. `fitted.py` has where it ended."""

    # In a fight.

    # A point of health, and what is added to it: for a lord, for a palace's, for one that is to
    # spare and for the last but one. The last costs a share of the piece's life.
    health: float = 2.7
    lords_health: float = 0.2
    palace_health: float = 0.2
    spare_health: float = -0.25
    low_health: float = 0.5
    kill: float = 0.4
    healing: float = 2.5
    # An enemy's card, an advantage with no measure of its own, and what an action sets off.
    enemy_card: float = 1.0
    edge: float = 1.0
    reaction: float = 0.8

    # Keeping a card that is used freely: at all, for what it promises, for each card that it
    # brings, if it harms, if it is a basic one that does, if it is delayed, and for its worth now.
    keep_free: float = 0.4
    keep_promise: float = 0.15
    keep_drawing: float = 0.2
    keep_harm: float = 0.05
    keep_strike: float = 0.15
    keep_delayed: float = 0.05
    keep_now: float = 0.08
    # Keeping one that stops a basic card, one that stops a trick, and any other answer.
    keep_dodge: float = 1.4
    keep_counter: float = 1.15
    keep_answer: float = 1.1
    # Keeping one that saves a life, more if it also heals at will, and equipment.
    keep_rescue: float = 1.8
    keep_cure: float = 0.3
    keep_equipment: float = 0.9
    # What each further copy is worth, of one with a limit on its use and of any other.
    copy_limited: float = 0.75
    copy: float = 0.85
    # How much more a defence is worth on the last point of health, and a card that is too many.
    keep_in_danger: float = 0.3
    surplus: float = 0.6
    # The share of its worth that an answer costs, since its chance may not come again.
    now_or_never: float = 0.4
    # Wearing equipment: at all, for its abilities, and more for armour.
    worn: float = 0.5
    worn_abilities: float = 0.6
    worn_armour: float = 0.3
    # What a card has to gain to be used now rather than kept, and what puts one before others:
    # that its target may pay to escape, or that it feeds on the hand.
    patience: float = 0.0
    first_if_escapable: float = 0.5
    first_if_feeding: float = 0.5

    # On the map, and in retreating.

    # Losing a lord, a general, and a side's last general, which is replaced.
    lord: float = 30.0
    general: float = 5.5
    last_general: float = 3.0
    # A piece's strength: for each point of health and of cover, each card and its skills.
    strength_health: float = 2.4
    strength_cover: float = 2.0
    strength_card: float = 1.0
    strength_skills: float = 1.0
    # What it adds to a lead that the other side would fall to any one blow.
    exposed: float = 6.0
    # The lead that makes a win e times as likely as a loss, and that of going first.
    spread: float = 4.0
    first: float = 1.5
    # The next strategic turn, which goes to a side that kills or retreats.
    tempo: float = 5.0
    # What leaving a fight has to gain. What a retreat gains besides: for a lord, while its own
    # palace still stands, and less while the enemy's does.
    stay: float = 0.5
    lords_retreat: float = 1.0
    besieged: float = 1.5
    besieging: float = 2.5
    # The share of a retreat's gain for which it throws cards away, to be left with none.
    emptying: float = 0.5

    # Attacking: anyone, a lord, each point of its palace, and a threat to one's own lord.
    eagerness: float = 2.0
    hunt: float = 8.0
    siege: float = 0.8
    defence: float = 1.0
    bare_defence: float = 4.0
    # What it costs to risk a piece that supports others.
    support: float = 0.3
    # A fight that is one move further away, and one that can start at once.
    nearness: float = 0.7
    at_once: float = 1.3
    # Standing where a skill works, beside the lord, and within an enemy's reach.
    ground: float = 0.3
    guard: float = -0.3
    exposure: float = 0.0
    # Placing a general, an action point, and the bias towards a skill on the map.
    placing: float = 3.0
    point: float = 0.8
    map_skill: float = 0.8
