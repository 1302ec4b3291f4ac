"""Strategic turns: spending action points on the map."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NoReturn

from sgc.runtime.engine import modifiers, triggers
from sgc.runtime.engine.asking import ask_player
from sgc.runtime.model.board import Board
from sgc.runtime.model.decisions import Act, Option, Question
from sgc.runtime.model.events import SideEvent
from sgc.runtime.model.happenings import Happening
from sgc.runtime.model.pieces import Piece, Side
from sgc.runtime.model.state import Draw, State
from sgc.runtime.model.terms import STRATEGIC_TURN, Deed, Period, Stat, signed, whole
from sgc.runtime.modes.map import movement, passage, places, placing, victory
from sgc.runtime.modes.map.state import MapState, map_of
from sgc.runtime.rules import encounter

# An option to move or place says all that there is to do, and stands for itself.
FreeAction = Option | Callable[[], object]
_STARTS, _ENDS, _SPENT = Deed.STRATEGY_STARTS, Deed.STRATEGY_ENDS, Deed.POINTS_SPENT
_PERIOD, _LINE = Period.STRATEGIC_TURN, Happening.STRATEGIC_TURN
_POINTS, _STRATEGY = Stat.POINTS, Question.STRATEGY
_MOVE, _PLACE, _END_TURN = Act.MOVE, Act.PLACE, Option(Act.END_TURN)


def play(game: State) -> NoReturn:
    """Plays until the game is over, going on with any turn or encounter that is under way."""
    state = map_of(game)
    while state.turn_open or state.strategic_turns < game.rules.max_strategic_turns:
        if not state.turn_open:
            begin_turn(state)
            _announce(state, _STARTS)
            victory.check(state)
        if game.encounter:
            encounter.play(game, game.encounter)
            _after_action(state)
        _take_actions(state)
    raise game.finish(Draw.TURN_LIMIT)


def begin_turn(state: MapState) -> None:
    game, side = state.game, state.mover
    state.strategic_turns += 1
    state.next_mover, state.turn_open = None, True
    game.frames.new_turn()
    game.listeners.declined.clear()
    game.periods.renew(_PERIOD)
    game.periods.renew(side.opponent)
    state.arrived = []
    state.brief_referees()
    game.note(_LINE, side)
    game.periods.begins_for(side)
    points, state.owed[side.index] = game.rules.action_points + state.owed[side.index], 0
    if _POINTS in game.listeners.awake:
        points += sum(map(signed, modifiers.of_side(_POINTS, places.members(game, side))))
    side.points = max(points, 0)
    state.had_points = side.points > 0


def _announce(state: MapState, deed: Deed) -> None:
    game = state.game
    if deed in game.listeners.awake_deeds or deed in game.periods.recalled:
        triggers.emit_if_heard(deed, SideEvent(game.nobody, state.mover))


def _take_actions(state: MapState) -> None:
    game, side = state.game, state.mover
    while state.next_mover is None:
        if game.on_free_action:
            game.on_free_action()
        if (action := _choose(game, side)) is None:
            break
        state.had_points = side.points > 0
        if isinstance(action, Option):
            _move_or_place(game, action)
        else:
            action()
        _after_action(state)
    state.next_mover = state.next_mover or side.opponent
    _announce(state, _ENDS)
    victory.check(state, is_turn_over=True)
    side.points = 0
    state.mover, state.turn_open = state.next_mover or side.opponent, False


def _after_action(state: MapState) -> None:
    if state.had_points and state.mover.points == 0 and triggers.is_observed(state.game, _SPENT):
        triggers.emit(_SPENT, SideEvent(state.game.nobody, state.mover))
    victory.check(state)


def _choose(game: State, side: Side) -> FreeAction | None:
    choices: list[tuple[Option, FreeAction | None]] = _actions(game, side)
    if not choices and side.points == 0:
        return None
    choices.append((_END_TURN, None))
    return ask_player(game, side.index, _STRATEGY, choices)


def _actions(game: State, side: Side) -> list[tuple[Option, FreeAction | None]]:
    found: list[tuple[Option, FreeAction | None]] = []
    # The same for every piece on standby.
    cities: list[str] | None = None
    able: list[Piece] = []
    has_tolls = passage.has_tolls(game)
    may_move = has_tolls or side.points >= game.rules.move_cost
    is_plain = may_move and not (has_tolls or passage.has_bans(game))
    taken = places.taken(game) if is_plain else []
    for one in game.listeners.awake.get(STRATEGIC_TURN, ()):
        if one.ability.shared:
            able += side.pieces
        elif one.owner.side is side:
            able.append(one.owner)
    for piece in side.pieces:
        if piece.cell is None:
            if cities is None:
                own = placing.camps(game, side)
                cities = movement.vacancies(piece, own) if own else []
            if cities:
                for cell in placing.allowed(piece, cities):
                    found.append(_choice(_PLACE, piece.number, cell))
        elif is_plain:
            for cell, choice in _steps(game.content.board, piece.number, piece.cell):
                if cell not in taken:
                    found.append(choice)
        elif may_move:
            found += _restricted_steps(piece, has_tolls)
        if piece in able:
            found += triggers.actions(piece, STRATEGIC_TURN)
    if able and (referee := map_of(game).referees[side.index]) in able:
        found += triggers.actions(referee, STRATEGIC_TURN)
    return found


def _restricted_steps(piece: Piece, has_tolls: bool) -> list[tuple[Option, Option]]:
    side, cells = piece.side, movement.next_steps(piece, piece.cell)
    if has_tolls:
        cells = [c for c in cells if passage.quote(piece, piece.cell, c, side.index) <= side.points]
    return [_choice(_MOVE, piece.number, cell) for cell in cells]


@lru_cache(maxsize=1 << 12)
def _steps(board: Board, piece: int, cell: str) -> list[tuple[str, tuple[Option, Option]]]:
    return [(near, _choice(_MOVE, piece, near)) for near in board.neighbours[cell]]


@cache
def _choice(act: Act, piece: int, cell: str) -> tuple[Option, Option]:
    option = Option(act, piece, cell=cell)
    return option, option


def _move_or_place(game: State, option: Option) -> None:
    piece, cell = game.pieces[option.piece or 0], option.cell or ""
    if option.act is _PLACE:
        placing.pay_and_place(piece, cell)
    elif passage.pay(piece, cell):
        movement.walk(piece, cell, pays=True)


def change_points(piece: Piece, side: Side, points: float, later: bool = False) -> bool:
    """Outside the side's strategic turn, or once that is as good as over, it is for the next."""
    game, state, change = piece.game, map_of(piece.game), signed(points)
    if side not in game.sides or not change:
        return False
    what = f"{'获得' if change > 0 else '失去'}{abs(change)}个行动点"
    if later or side is not state.mover or state.next_mover or game.encounter:
        state.owed[side.index] += change
        game.note("{}将于下个战略回合{}", side, what)
    elif change > 0 or side.points:
        side.points = max(side.points + change, 0)
        game.note("{}{}", side, what)
    else:
        return False
    return True


def spend_points(piece: Piece, points: float) -> bool:
    paid = min(whole(points), piece.side.points)
    piece.side.points -= paid
    return paid > 0


def hand_turn(piece: Piece, side: Side) -> bool:
    """Gives a side a fresh strategic turn, unless an encounter is still running."""
    game = piece.game
    if game.encounter or side not in game.sides:
        return False
    game.note("{}获得战略回合", side)
    map_of(game).next_mover = side
    map_of(game).handovers += 1
    return True


def can_end_turn(piece: Piece, side: Side | None) -> bool:
    state = map_of(piece.game)
    return side in (None, state.mover) and not (piece.game.encounter or state.next_mover)


def end_turn(piece: Piece, side: Side | None) -> bool:
    return can_end_turn(piece, side) and hand_turn(piece, map_of(piece.game).mover.opponent)


def turns_begun(piece: Piece) -> int:
    return map_of(piece.game).strategic_turns
