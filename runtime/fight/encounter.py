"""Starting an encounter, and its rounds."""

from collections.abc import Callable

from sgc.runtime.engine import triggers
from sgc.runtime.fight import deck, moving, roster, turn
from sgc.runtime.model.cards import Cards
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.state import Encounter, State
from sgc.runtime.model.terms import Deed, Period


def can_start(piece: Piece, enemy: Piece) -> bool:
    there = piece.alive and enemy.alive and piece.on_map and enemy.on_map
    return there and piece.is_enemy_of(enemy) and not piece.game.encounter_on_stack


def start(piece: Piece, enemy: Piece) -> bool:
    """Plays a whole encounter, in which `piece` goes first."""
    game = piece.game
    if not can_start(piece, enemy):
        return False
    game.note("{}对{}触发遭遇战", piece, enemy)
    if not (roster.is_willing(piece) and roster.is_willing(enemy) and can_start(piece, enemy)):
        game.note("遭遇战取消")
        return False

    def begin() -> None:
        _deal(game, [piece, enemy])
        for one in (piece, enemy):
            triggers.mark(Deed.ENTERED, one)
        triggers.mark(Deed.ATTACKED, piece)
        triggers.mark(Deed.WAS_ATTACKED, enemy)

    play(game, [piece, enemy], begin)
    return True


def _deal(game: State, pieces: list[Piece]) -> None:
    game.shown = [Cards(), Cards()]
    lasting = [card for card in game.cards if not card.is_token]
    moving.restack(game, game.dealer.new_deck(lasting))
    game.cards = lasting
    game.removed.cards = [card for card in game.removed.cards if not card.is_token]
    for piece in pieces:
        deck.deal(piece)
    for event in [card for card in game.removed.cards if card.is_event]:
        place = game.dealer.position(len(game.deck.cards))
        moving.tidy(game, [event], game.deck)
        game.deck.cards.insert(place, game.deck.cards.pop())


def play(
    game: State, seats: list[Piece], begin: Callable[[], None], mid_turn: bool = False
) -> None:
    """Seats the pieces and runs `begin`, then turns until the encounter ends.

    With `mid_turn`, the first piece is already in its 出牌阶段.
    """
    encounter = game.encounter = Encounter(seats, seats[0])
    game.encounters += 1
    game.upsets += 1
    game.encounter_on_stack = True
    game.periods.renew_encounter(game.mover)
    for piece in seats:
        roster.seat(piece)
    begin()
    while game.encounter:
        _play_round(game, encounter, mid_turn)
        mid_turn = False
        if encounter.round == game.rules.max_rounds:
            roster.end(game, game.mover.opponent)
    game.encounter_on_stack = False


def _play_round(game: State, encounter: Encounter, mid_turn: bool) -> None:
    encounter.round += 1
    game.periods.renew(Period.ROUND, game.mover)
    if not mid_turn:
        triggers.mark(Deed.ROUND_STARTS, game.nobody)
    while game.encounter:
        seated = encounter.current
        turn.play(encounter, mid_turn)
        mid_turn = False
        # Extra turns leave the order of the seats as it was.
        for _ in range(turn.MAX_EXTRAS):
            if not encounter.extra_turns:
                break
            encounter.pass_to(encounter.extra_turns.pop(0))
            turn.play(encounter, mid_turn=False)
        encounter.extra_turns.clear()
        if seated is encounter.seats[-1]:
            break
        encounter.pass_to(encounter.seats[encounter.seats.index(seated) + 1])
    encounter.pass_to(encounter.seats[0])
    triggers.mark(Deed.ROUND_ENDS, game.nobody)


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
