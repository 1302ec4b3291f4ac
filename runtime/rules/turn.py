"""One piece's turn in an encounter."""

from collections.abc import Callable
from functools import cache

from sgc.runtime.engine import modifiers, triggers
from sgc.runtime.engine.acts import act
from sgc.runtime.engine.asking import ask
from sgc.runtime.engine.frames import TurnCut
from sgc.runtime.model.cards import Cards
from sgc.runtime.model.decisions import Act, Option, Question
from sgc.runtime.model.events import Event, PhaseEvent, Query
from sgc.runtime.model.happenings import Happening
from sgc.runtime.model.periods import Duration, NextPhase, NextTurn
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.requests import Purpose
from sgc.runtime.model.state import Encounter
from sgc.runtime.model.terms import Deed, Moment, Period, Phase, Stat
from sgc.runtime.rules import (
    deck,
    handling,
    measures,
    moving,
    status,
    using,
)
from sgc.runtime.rules.listing import Listing

_PHASES = tuple(Phase)
_TURN_STARTS, _TURN_ENDS, _TURN = Deed.TURN_STARTS, Deed.TURN_ENDS, Period.TURN
_STARTS, _ENDS, _BEFORE, _PHASE = Deed.PHASE_STARTS, Deed.PHASE_ENDS, Moment.BEFORE, Period.PHASE
_JUDGE, _DRAW, _PLAY = Phase.JUDGE, Phase.DRAW, Phase.PLAY
# These pass unnoticed unless something waits for them.
_IDLE = frozenset({Phase.PREPARE, Phase.FINISH})
_EXTRA_DRAW, _EXEMPT, _PLAYING = Stat.DRAW, Stat.BEYOND_HAND_LIMIT, Question.PLAY
_TURN_LINE, _HAND_LIMIT = Happening.TURN, Purpose.HAND_LIMIT
# The most extra turns after one turn, and extra phases in one: they could beget each other.
MAX_EXTRAS = 20


def play(encounter: Encounter) -> None:
    """Plays the current piece's turn, or the rest of it if it is in its 出牌阶段."""
    piece = encounter.current
    game = piece.game
    if encounter.phase is None:
        if not piece.fighting:
            return
        if piece.status.flipped:
            status.flip(piece)
            return
        _begin(encounter, (Phase(encounter.only_phase),) if encounter.only_phase else _PHASES)
    reached_end = _play_on(encounter, _play_phases)
    if reached_end and piece.fighting and not encounter.turn_ended:
        encounter.turn_ended = True
        triggers.emit_for(_TURN_ENDS, piece)
        if encounter.extra_phases and piece.fighting:
            encounter.turn_open = True
            _play_on(encounter, _play_coming_phases)
    encounter.turn_ended = False
    game.periods.renew(_TURN)


def _play_on(encounter: Encounter, phases: Callable[[Encounter], None]) -> bool:
    """Whether the turn comes to its 回合结束时."""
    try:
        phases(encounter)
        reached_end = encounter.turn_open
    except TurnCut:
        game = encounter.current.game
        reached_end, encounter.phase = True, None
        encounter.coming_phases, encounter.extra_phases = [], []
        game.periods.renew(_PHASE)
        moving.sweep(game, list(game.processing.cards))
    encounter.turn_open = False
    return reached_end


def skip_to_play_phase(encounter: Encounter) -> None:
    _begin(encounter, _PHASES[_PHASES.index(_PLAY) + 1 :])
    encounter.phase = _PLAY


def _begin(encounter: Encounter, phases: tuple[str, ...]) -> None:
    piece = encounter.current
    game = piece.game
    game.turns += 1
    game.frames.new_turn()
    game.periods.turn_begins(piece)
    game.note(_TURN_LINE, piece)
    encounter.turn_open = True
    encounter.skipped.clear()
    encounter.coming_phases, encounter.extra_phases = list(phases), []
    encounter.extra_phases_taken = 0


def _play_phases(encounter: Encounter) -> None:
    piece = encounter.current
    if encounter.phase is None:
        piece.game.mode.before_turn(piece)
        if encounter.turn_open and triggers.is_observed(piece.game, _TURN_STARTS):
            triggers.announce(_TURN_STARTS, _BEFORE, Event(piece))
            if encounter.turn_open:
                triggers.emit(_TURN_STARTS, Event(piece))
    else:
        _act(encounter, piece)
        _close_phase(encounter, _PLAY)
    _play_coming_phases(encounter)


def _play_coming_phases(encounter: Encounter) -> None:
    piece = encounter.current
    listeners, periods = piece.game.listeners, piece.game.periods
    watched = listeners.watched_phases
    # Every phase that is played ends by doing the same, so one that is passed over need not.
    periods.renew(_PHASE)
    while encounter.turn_open:
        if encounter.extra_phases and encounter.extra_phases_taken < MAX_EXTRAS:
            encounter.extra_phases_taken += 1
            encounter.extra_phases_gained = 0
            _play_phase(encounter, encounter.extra_phases.pop(0))
        elif not encounter.coming_phases:
            return
        elif (
            (phase := encounter.coming_phases.pop(0)) in watched[_STARTS]
            or encounter.skipped
            or piece.status.skips
            or periods.awaiting_phase
            or listeners.declined
        ):
            _reach_phase(encounter, phase)
        # Nothing comes between the phase and its body, if it has one.
        elif phase in _BODIES and (phase is not _JUDGE or piece.delayed.cards):
            encounter.phase = phase
            _BODIES[phase](encounter, piece)
            _close_phase(encounter, phase)
        elif phase in watched[_ENDS]:
            _reach_phase(encounter, phase)


def _reach_phase(encounter: Encounter, phase: str) -> None:
    piece = encounter.current
    game = piece.game
    if phase not in encounter.skipped and phase not in piece.status.skips:
        if not triggers.is_phase_observed(game, _STARTS, phase):
            is_idle = phase in _IDLE or (phase is _JUDGE and not piece.delayed.cards)
            if (
                not is_idle
                or game.periods.awaiting_phase
                or triggers.is_phase_observed(game, _ENDS, phase)
            ):
                _play_phase(encounter, phase, False)
            else:
                game.periods.renew(_PHASE)
            return
        triggers.announce(_STARTS, _BEFORE, PhaseEvent(piece, phase))
    if phase in encounter.skipped or phase in piece.status.skips:
        encounter.skipped.discard(phase)
        piece.status.skips.discard(phase)
        triggers.emit(Deed.SKIPPED, PhaseEvent(piece, phase))
        game.periods.renew(_PHASE)
    elif encounter.turn_open:
        _play_phase(encounter, phase)


def _play_phase(encounter: Encounter, phase: str, is_observed: bool = True) -> None:
    piece = encounter.current
    encounter.phase, periods = phase, piece.game.periods
    periods.renew(_PHASE)
    if periods.awaiting_phase:
        periods.phase_begins(piece, phase)
        # What it wakes may be waiting for this very start.
        is_observed = True
    if is_observed:
        _play_observed(encounter, PhaseEvent(piece, phase))
    elif phase in _BODIES and _goes_on(encounter):
        _BODIES[phase](encounter, piece)
    _close_phase(encounter, phase)


def _play_observed(encounter: Encounter, start: PhaseEvent) -> None:
    triggers.emit(_STARTS, start)
    if start.is_drawn:
        deck.draw(start.piece, start.extra_cards)
    elif start.cancelled or not _goes_on(encounter):
        return
    elif start.phase == _DRAW:
        _draw(start.piece, start.extra_cards)
    elif start.phase in _BODIES:
        _BODIES[start.phase](encounter, start.piece)


def _close_phase(encounter: Encounter, phase: str) -> None:
    piece = encounter.current
    encounter.skipped.discard(phase)
    if encounter.turn_open and triggers.is_phase_observed(piece.game, _ENDS, phase):
        triggers.emit(_ENDS, PhaseEvent(piece, phase))
    encounter.phase = None
    piece.game.periods.renew(_PHASE)


def _goes_on(encounter: Encounter) -> bool:
    """To skip the phase that is under way is to end it."""
    return encounter.turn_open and encounter.phase not in encounter.skipped


def _judge(encounter: Encounter, piece: Piece) -> None:
    for card in piece.delayed.cards[::-1]:
        if _goes_on(encounter) and card.zone is piece.delayed:
            using.resolve_delayed(piece, card)


def _draw(piece: Piece, extra: int) -> None:
    extra += modifiers.total_for(piece, _EXTRA_DRAW)
    deck.draw(piece, piece.game.rules.draw + extra)


def draw_now(event: PhaseEvent) -> bool:
    """Brings the phase's draw forward, for an ability that goes on to use the cards."""
    if event.is_drawn or event.cancelled:
        return False
    extra, event.extra_cards, event.is_drawn = event.extra_cards, 0, True
    _draw(event.piece, extra)
    return True


def _act(encounter: Encounter, piece: Piece) -> None:
    game, listing = piece.game, Listing(piece)
    while _goes_on(encounter):
        if game.on_free_action:
            game.on_free_action()
        uses, choices = game.listeners.uses, listing.choices()
        choices.append(_ending(piece.number))
        if (choice := ask(piece, _PLAYING, choices)) is None:
            return
        if isinstance(choice, tuple):
            # A modifier that went into the plan may have run out, or has to count again.
            known = choice[1] if game.listeners.uses == uses else None
            using.use_card(piece, Cards(choice[:1]), listing.context, known)
        elif (made := choice() if callable(choice) else choice) is not None:
            using.use_card(piece, made, listing.context)


@cache
def _ending(piece: int) -> tuple[Option, None]:
    return Option(Act.END_PHASE, piece), None


def _discard(encounter: Encounter, piece: Piece) -> None:
    counted = piece.hand.cards
    if modifiers.bears_on(piece, _EXEMPT):
        counted = [c for c in counted if not modifiers.holds(_EXEMPT, Query(piece, Cards([c])))]
    if len(counted) > (limit := measures.hand_limit(piece)):
        handling.discard_to(piece, limit, counted, _HAND_LIMIT)


_BODIES: dict[str, Callable[[Encounter, Piece], None]] = {
    Phase.JUDGE: _judge,
    Phase.DRAW: lambda encounter, piece: _draw(piece, 0),
    Phase.PLAY: _act,
    Phase.DISCARD: _discard,
}


def has_turn(piece: Piece) -> bool:
    encounter = piece.game.encounter
    return encounter is not None and encounter.current is piece and encounter.turn_open


def until_turn_ends(piece: Piece) -> Duration:
    """The turn that the piece is taking, or else its next."""
    return _TURN.value if has_turn(piece) else NextTurn(piece, "结束")


def until_phase_ends(piece: Piece, phase: str) -> Duration:
    """Likewise, for one of its phases."""
    return _PHASE.value if measures.in_phase(piece, phase) else NextPhase(piece, phase, "结束")


def can_skip(piece: Piece, phase: str, next_one: bool = False) -> bool:
    encounter, order = piece.game.encounter, list(map(str, Phase))
    if encounter is None or next_one or not has_turn(piece):
        return phase not in piece.status.skips
    is_past = encounter.phase is not None and order.index(phase) < order.index(encounter.phase)
    return phase not in encounter.skipped and (not is_past or phase in encounter.extra_phases)


def skip_phase(piece: Piece, phase: str, next_one: bool = False) -> bool:
    """Skips a phase of the turn that the piece is taking, or else the next that it would have."""
    encounter = piece.game.encounter
    if encounter is None or not piece.fighting:
        return False
    piece.game.note("{}跳过{}", piece, phase)
    (encounter.skipped if has_turn(piece) and not next_one else piece.status.skips).add(phase)
    return True


def end_phase(piece: Piece, only: str = "") -> bool:
    """What is resolving finishes, and then the phase goes to its end."""
    encounter = piece.game.encounter
    if encounter is None or encounter.phase is None or only not in ("", encounter.phase):
        return False
    encounter.skipped.add(encounter.phase)
    return True


def can_add_phase(piece: Piece) -> bool:
    encounter = piece.game.encounter
    is_ending = encounter is not None and encounter.turn_ended and encounter.current is piece
    return has_turn(piece) or (is_ending and piece.fighting)


def extra_phase(piece: Piece, phase: str) -> bool:
    """It comes straight after the phase under way, in the piece's own turn."""
    encounter = piece.game.encounter
    if encounter is None or not can_add_phase(piece):
        return False
    piece.game.note("{}将执行一个额外的{}", piece, phase)
    encounter.extra_phases.insert(encounter.extra_phases_gained, phase)
    encounter.extra_phases_gained += 1
    return True


@act(bool)
def extra_turn(piece: Piece, only: str = "") -> bool:
    """Those gained in one turn follow it in that order, before any that were waiting."""
    encounter = piece.game.encounter
    if encounter is None or not piece.fighting:
        return False
    piece.game.note("{}将获得一个额外的回合", piece)
    encounter.extra_turns.insert(encounter.extra_turns_gained, piece)
    encounter.extra_turn_phases.insert(encounter.extra_turns_gained, only)
    encounter.extra_turns_gained += 1
    return True


def skip_turn(piece: Piece) -> bool:
    """What is left of the turn does not happen, and neither does its end."""
    encounter = piece.game.encounter
    if encounter is None or not has_turn(piece):
        return False
    piece.game.note("{}跳过本回合", piece)
    encounter.turn_open = False
    return True


def end_turn(piece: Piece) -> bool:
    """Drops whatever is resolving, and goes straight to the end of the current turn."""
    game = piece.game
    if game.encounter is None or not game.encounter.turn_open:
        return False
    game.note("当前回合将立即结束")
    game.frames.cut_depth = len(game.frames.stack)
    return True
