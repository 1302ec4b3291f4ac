"""One piece's turn in an encounter."""

from collections.abc import Callable
from functools import partial

from sgc.runtime.choices import Act, Option, Question
from sgc.runtime.engine import modifiers, triggers
from sgc.runtime.engine.asking import ask, choose_cards
from sgc.runtime.engine.frames import TurnCut
from sgc.runtime.fight import deck, handling, measures, moving, offers, roster, targeting, using
from sgc.runtime.model.happenings import Happening, Query, Stage
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.state import Encounter
from sgc.runtime.model.terms import Deed, Period, Phase, Stat, Way

_PHASES = tuple(Phase)


def play(encounter: Encounter, mid_turn: bool) -> None:
    piece = encounter.current
    game = piece.game
    game.turns += 1
    game.frames.new_turn()
    game.periods.renew(Period.TURN, piece.side)
    game.note("—— {}的回合", piece)
    encounter.turn_open = True
    encounter.skipped.clear()
    try:
        if not mid_turn:
            _start(encounter, piece)
        for phase in _PHASES[_PHASES.index(Phase.PLAY) if mid_turn else 0 :]:
            if encounter.turn_open and phase not in encounter.skipped:
                _play_phase(encounter, phase, begun=mid_turn and phase is Phase.PLAY)
        reached_end = encounter.turn_open
    except TurnCut:
        reached_end = True
        _leave_phase(encounter)
        moving.sweep(game, list(game.processing.cards))
    encounter.turn_open = False
    if reached_end and piece.fighting:
        triggers.happen(Deed.TURN_ENDS, Happening(piece))
    game.periods.renew(Period.TURN, piece.side)


def _start(encounter: Encounter, piece: Piece) -> None:
    if not piece.hand.cards and roster.can_retreat(piece):
        choices = [(Option(Act.RETREAT, piece.number), True)]
        if ask(piece, Question.RETREAT, choices, optional=True):
            roster.retreat(piece)
    if encounter.turn_open:
        triggers.happen(Deed.TURN_STARTS, Happening(piece))


def _play_phase(encounter: Encounter, phase: Phase, begun: bool) -> None:
    piece = encounter.current
    piece.game.periods.renew(Period.PHASE, piece.side)
    encounter.phase = phase
    if not begun:
        triggers.happen(Deed.PHASE_STARTS, Stage(piece, phase))
    if encounter.turn_open and phase in _BODIES:
        _BODIES[phase](encounter, piece)
    if encounter.turn_open:
        triggers.happen(Deed.PHASE_ENDS, Stage(piece, phase))
    _leave_phase(encounter)


def _leave_phase(encounter: Encounter) -> None:
    encounter.phase = None
    encounter.current.game.periods.renew(Period.PHASE, encounter.current.side)


def _judge(encounter: Encounter, piece: Piece) -> None:
    for card in piece.delayed.cards[::-1]:
        if encounter.turn_open and card.zone is piece.delayed:
            using.resolve_delayed(piece, card)


def _draw(encounter: Encounter, piece: Piece) -> None:
    deck.draw(piece, piece.game.rules.draw + modifiers.total(Stat.DRAW, Query(piece)))


def _act(encounter: Encounter, piece: Piece) -> None:
    terms = targeting.Terms(counted=True)

    def use(offer: offers.Offer) -> None:
        using.use_card(piece, offer(), terms)

    while encounter.turn_open:
        choices: list[tuple[Option, Callable[[], None] | None]] = [
            (option, partial(use, offer))
            for option, offer in offers.offers(piece, Way.USE, offers.use_test(piece, terms))
        ]
        for listener in triggers.actions([piece], Phase.PLAY):
            choices.append((triggers.option_for(listener), partial(triggers.fire, listener, None)))
        choices.append((Option(Act.END_PHASE, piece.number), None))
        if (action := ask(piece, Question.PLAY, choices)) is None:
            return
        action()


def _discard(encounter: Encounter, piece: Piece) -> None:
    excess = len(piece.hand.cards) - measures.hand_limit(piece)
    handling.discard(piece, choose_cards(piece, piece.hand.cards, excess, excess, -1))


_BODIES = {Phase.JUDGE: _judge, Phase.DRAW: _draw, Phase.PLAY: _act, Phase.DISCARD: _discard}


def has_turn(piece: Piece) -> bool:
    encounter = piece.game.encounter
    return encounter is not None and encounter.current is piece and encounter.turn_open


def skip_phase(piece: Piece, phase: str) -> bool:
    """Skips a phase of the turn that the piece is now taking."""
    encounter = piece.game.encounter
    if encounter is None or not has_turn(piece):
        return False
    piece.game.note("{}跳过{}", piece, phase)
    encounter.skipped.add(phase)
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
    game.frames.request_cut()
    return True
