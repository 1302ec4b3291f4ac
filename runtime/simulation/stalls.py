"""Finds play that gets nowhere, by standing between the game and its bots.

A bot may stumble on a way to keep the strategic turn and never try it again, where a person would.
So whenever a side keeps the turn without a fight, the same choices are repeated in a copy of the
game. If they go on working there, they are repeated in the game itself, whose log then shows it.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, cycle, islice

from sgc.runtime.errors import ContentError, EndlessLoop
from sgc.runtime.game import Game, Result, Stall, Stalling, play_out
from sgc.runtime.model.decisions import Option
from sgc.runtime.model.mode import Lineup
from sgc.runtime.model.pieces import Side
from sgc.runtime.model.state import Draw
from sgc.runtime.modes.map.state import map_of
from sgc.runtime.views.player import Decision, Player

# Strategic turns: in a row for one side, and without a fight at the end of a drawn game.
HELD_TURNS, QUIET_TURNS = 12, 30
# Each costs a replay of the game so far.
_MOST_TRIALS = 6
_MOST_CHOICES_PER_TURN = 100_000
# Opens each line of the log that tells of a stall.
STALL_MARK = "※ "
_NOTES = {
    Stalling.HELD: f"僵持：一方已经连续 {HELD_TURNS} 个战略回合不交战，也不交出回合。",
    Stalling.REGAINED: "可疑：一方没有交战，就靠不限次数的技能又得到一个战略回合。",
    Stalling.DEADLOCK: "僵持：这场遭遇战打到了轮数上限。",
}

Choices = Sequence[Option]


class _TrialOver(Exception):
    pass


class _Repeater:
    """Makes the given choices for both sides, for as long as they are legal."""

    def __init__(self, game: Game, history: Choices, loop: Choices) -> None:
        self._game, self._map = game, map_of(game)
        self._choices = chain(history, islice(cycle(loop), HELD_TURNS * len(loop)))
        self._to_catch_up = len(history)
        # The strategic turn, its side and the count of encounter turns, at each repeated choice.
        self.seen: set[tuple[int, Side, int]] = set()

    def choose(self, decision: Decision) -> Option:
        game, choice = self._game, next(self._choices, None)
        if choice is None or choice not in decision.options:
            raise _TrialOver
        self._to_catch_up -= 1
        if self._to_catch_up < 0:
            self.seen.add((self._map.strategic_turns, game.mover, game.turns))
        return choice


def can_repeat(
    new_game: Callable[[], Game], lineup: Lineup, history: Choices, loop: Choices
) -> bool:
    """Whether, after `history`, the choices in `loop` keep the strategic turn again and again."""
    game = new_game()
    repeater = _Repeater(game, history, loop)
    game.players = (repeater, repeater)
    with suppress(_TrialOver, ContentError):
        play_out(game, lineup)
    return len(repeater.seen) >= HELD_TURNS and len({one[1:] for one in repeater.seen}) == 1


class Referee:
    """Plays both sides by asking their bots, and keeps an eye on the game."""

    def __init__(
        self, game: Game, bots: Sequence[Player], trial: Callable[[Choices, Choices], bool]
    ) -> None:
        self._game, self._bots, self._trial = game, bots, trial
        self._map = map_of(game)
        self._history: list[Option] = []
        self._tried: set[tuple[Option, ...]] = set()
        self._loop: Iterator[Option] | None = None
        self._found: dict[Stalling, Stall] = {}
        self._turns = self._strategic_turns = self._last_fight = 0
        # Where in the history the current turn of either kind, and the strategic turn, began.
        self._turn_start = self._strategic_start = 0
        # Who has kept the strategic turn without a fight, for how long, and what had fired
        # when the current one began.
        self._holder: Side | None = None
        self._held = 0
        self._fired: dict[str, int] = {}
        self._encounters = 0

    def choose(self, decision: Decision) -> Option:
        game, history = self._game, self._history
        if game.turns != self._turns:
            self._new_turn()
        if self._map.strategic_turns != self._strategic_turns:
            self._new_strategic_turn(decision.options)
        if len(history) - self._turn_start > _MOST_CHOICES_PER_TURN:
            raise self._endless()
        if self._loop is None or (choice := next(self._loop)) not in decision.options:
            self._loop = None
            choice = self._bots[decision.side].choose(decision)
        history.append(choice)
        return choice

    def stalls(self, result: Result) -> tuple[Stall, ...]:
        found = list(self._found.values())
        quiet = result.strategic_turns - self._last_fight
        if result.draw is Draw.TURN_LIMIT and quiet >= QUIET_TURNS and self._held < HELD_TURNS:
            found.append(Stall(Stalling.STANDOFF))
        return tuple(found)

    def _new_turn(self) -> None:
        game = self._game
        self._turns, self._turn_start = game.turns, len(self._history)
        self._last_fight, self._holder, self._loop = self._map.strategic_turns, None, None
        if game.encounter and game.encounter.round == game.rules.max_rounds:
            names = sorted(piece.general.name for piece in game.encounter.fighters)
            self._record(Stalling.DEADLOCK, tuple(names))

    def _new_strategic_turn(self, options: Choices) -> None:
        game, history = self._game, self._history
        if game.mover is self._holder and self._map.strategic_turns == self._strategic_turns + 1:
            self._held += 1
            self._try_loop(tuple(history[self._strategic_start :]), options)
            self._record_culprits()
        else:
            self._holder, self._held, self._loop = game.mover, 1, None
        if self._map.strategic_turns - self._last_fight == QUIET_TURNS and self._held < HELD_TURNS:
            game.note(f"{STALL_MARK}双方已经有 {QUIET_TURNS} 个战略回合没有交战")
        self._strategic_turns, self._fired = self._map.strategic_turns, dict(game.skills_fired)
        self._encounters = game.encounters
        self._turn_start = self._strategic_start = len(history)

    def _try_loop(self, loop: tuple[Option, ...], options: Choices) -> None:
        # A trial is dear, and one that cannot take its first step is sure to fail.
        if loop[0] not in options:
            return
        if self._loop or loop in self._tried or len(self._tried) == _MOST_TRIALS:
            return
        self._tried.add(loop)
        if self._trial(self._history, loop):
            self._game.note(STALL_MARK + "{}可以一直占有战略回合。以下照原样重复", self._game.mover)
            self._loop = cycle(loop)

    def _record_culprits(self) -> None:
        """Notes the skills with which the side has just kept the turn."""
        game = self._game
        used = {
            skill
            for piece in game.mover.pieces
            for skill in piece.skills
            if skill.abilities and game.skills_fired[skill.name] > self._fired.get(skill.name, 0)
        }
        names = tuple(sorted(f"{one()}（{one.file}:{one.abilities[0].line}）" for one in used))
        limited = any(ability.limits for one in used for ability in one.abilities)
        if self._held >= HELD_TURNS:
            self._found.pop(Stalling.REGAINED, None)
            self._record(Stalling.HELD, names)
        # Once cards have been dealt, a turn kept just once may be the luck of the draw.
        elif used and not limited and game.encounters == self._encounters:
            self._record(Stalling.REGAINED, names)

    def _record(self, kind: Stalling, culprits: tuple[str, ...]) -> None:
        if kind not in self._found:
            self._found[kind] = Stall(kind, culprits)
            self._game.note(STALL_MARK + _NOTES[kind] + "{}", "、".join(culprits))

    def _endless(self) -> EndlessLoop:
        recent = self._history[self._turn_start :]
        what = Counter(option.name or option.act for option in recent).most_common(1)[0][0]
        return EndlessLoop(f"一个回合里可以不停地“{what}”，回合无法结束。请加上消耗或次数限制。")
