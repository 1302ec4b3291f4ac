"""An encounter from beginning to end: the deal, and the rounds."""

from itertools import filterfalse
from operator import attrgetter

from sgc.runtime.engine import triggers
from sgc.runtime.model import secrecy
from sgc.runtime.model.cards import Cards
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.state import Encounter, State
from sgc.runtime.model.terms import Deed, Period
from sgc.runtime.rules import deck, moving, roster, turn

_ROUND, _ROUND_STARTS, _ROUND_ENDS = Period.ROUND, Deed.ROUND_STARTS, Deed.ROUND_ENDS
_IS_TOKEN = attrgetter("is_token")


def begin(game: State, seats: list[Piece]) -> Encounter:
    """Seats the pieces, in the order of their turns."""
    encounter = game.encounter = Encounter(seats, current=seats[0], regular=seats[0])
    encounter.start = game.periods.recorded
    game.encounters += 1
    game.encounter_on_stack, game.frames.fight_depth = True, len(game.frames.stack)
    game.periods.renew_encounter()
    game.periods.forget_stale()
    for piece in seats:
        roster.seat(piece)
    return encounter


def deal(game: State, pieces: list[Piece]) -> None:
    """Opening hands from a fresh deck, into which the random events then go."""
    secrecy.show(game.nobody, Cards(), to_all=True)
    lasting = list(filterfalse(_IS_TOKEN, game.cards))
    moving.rebuild_deck(game, game.dealer.new_deck(lasting))
    game.cards = lasting
    game.removed.cards = list(filterfalse(_IS_TOKEN, game.removed.cards))
    for piece in pieces:
        deck.deal(piece)
    for event in [card for card in game.removed.cards if card.is_random_event]:
        place = game.dealer.position(len(game.deck.cards))
        moving.move_quietly(game, [event], game.deck)
        game.deck.cards.insert(place, game.deck.cards.pop())


def play(game: State, encounter: Encounter) -> None:
    """Plays rounds until the encounter ends. It goes on from the 出牌阶段 if it is in one."""
    while game.encounter:
        if encounter.phase is None:
            _begin_round(game, encounter)
            triggers.emit_for(_ROUND_STARTS, game.nobody)
        _play_turns(game, encounter)
        triggers.emit_for(_ROUND_ENDS, game.nobody)
        if game.encounter:
            game.mode.after_round(encounter)
    game.encounter_on_stack = False
    game.mode.after_encounter(encounter)


def skip_to_play_phase(game: State, encounter: Encounter) -> None:
    """Opens at the first 出牌阶段, without anything that would have come before it."""
    _begin_round(game, encounter)
    turn.skip_to_play_phase(encounter)


def _begin_round(game: State, encounter: Encounter) -> None:
    encounter.round += 1
    game.periods.renew(_ROUND)


def _play_turns(game: State, encounter: Encounter) -> None:
    while game.encounter:
        if encounter.phase is None:
            encounter.regular, encounter.extra_turns_taken = encounter.current, 0
        turn.play(encounter)
        while encounter.extra_turns and encounter.extra_turns_taken < turn.MAX_EXTRAS:
            encounter.extra_turns_taken += 1
            encounter.extra_turns_gained = 0
            encounter.only_phase = (encounter.extra_turn_phases or [""]).pop(0)
            encounter.pass_to(encounter.extra_turns.pop(0))
            turn.play(encounter)
        encounter.extra_turns, encounter.extra_turn_phases, encounter.only_phase = [], [], ""
        if encounter.regular is encounter.seats[-1]:
            break
        encounter.pass_to(encounter.seats[encounter.seats.index(encounter.regular) + 1])
    encounter.pass_to(encounter.seats[0])


def end(game: State, encounter: Encounter) -> None:
    """Everyone leaves at once. What is still resolving finds no fighters, and does nothing."""
    game.periods.no_more_turns()
    game.periods.renew_encounter()
    for piece in encounter.seats:
        roster.unseat(piece)
    moving.move_quietly(game, game.processing.cards[:], game.discard)
    game.encounter = None
    game.frames.cut_depth = None


def can_go_first(piece: Piece) -> bool:
    encounter = piece.game.encounter
    return encounter is not None and encounter.round == 0 and piece.fighting


def go_first(piece: Piece) -> bool:
    encounter = piece.game.encounter
    if encounter is None or not can_go_first(piece):
        return False
    piece.game.note("{}获得先手", piece)
    encounter.seats = [piece, *(other for other in encounter.seats if other is not piece)]
    encounter.pass_to(piece)
    return True
