"""The people at the keyboard: what they are shown, and what they may type."""

from collections.abc import Sequence

from sgc.compiler.apps.playing.building import Built
from sgc.compiler.apps.playing.labels import label
from sgc.compiler.apps.playing.lines import STRATEGIC_TURN, player_name
from sgc.compiler.apps.terminal import blinds, story
from sgc.compiler.apps.terminal.board import MapTable
from sgc.compiler.apps.terminal.prompts import Prompt
from sgc.compiler.apps.terminal.screen import SIDE_COLOURS, Screen
from sgc.compiler.apps.terminal.seats import SeatedTable
from sgc.compiler.apps.terminal.table import Table
from sgc.runtime import Decision, Option, Question, View
from sgc.runtime.session.record import SavedChoice

_KEYS = "?编号或名字 看说明  u 悔棋  m {}  l 记录  h 帮助  q 退出"
_HELP = (
    "编号     选这一项，然后按回车。0 总是放弃或结束。挑武将时也可以输入名字",
    "?编号    看这一项涉及的牌、技能或武将，如 ?2",
    "?名字    看任何牌、技能、武将、地形、地图规则或格子，如 ?杀、?b2",
    "?        看交战的角色、装备和你的手牌；不在交战时，看所有已知的角色",
    "u        悔棋：退回上一次选择",
    "m        {}",
    "d        看弃牌堆",
    "l        看整局的记录",
    "q        退出。每一步都已自动保存",
)
# What the key m shows, in a word and in full: on the map, and at a table.
_OVERVIEWS = (
    ("地图", "看地图和图例。“主”是主公，“暗”是暗置，“探”是已探明，地形后是耐久值"),
    ("座位", "看所有座位。“距离”从你算起；问号后面写身份，可以看它怎样获胜"),
)
_MOST_RECALLED = 6


class Undo(Exception):
    """Unwinds the game, which is then played again up to the last choice."""

    def __init__(self, place: int) -> None:
        # How many choices stand.
        self.place = place


class Quit(Exception):
    """The player leaves."""


class Keyboard:
    def __init__(self, screen: Screen, built: Built, is_shared: bool) -> None:
        self.screen, self.built, self.content, self.texts = (
            screen,
            built,
            built.content,
            built.texts,
        )
        self._is_seated = built.content.table is not None
        # Two people take turns at it, and must not see each other's screens.
        self.is_shared = is_shared
        # Shown once, with the next question.
        self.notices: list[str] = []
        self._holder: int | None = None
        # How long the log was when the other side last had its chance to answer.
        self._settled = 0
        self._drawn = False
        # How much of its log each side has read.
        self._read: dict[int, int] = {}

    def choose(
        self,
        decision: Decision,
        log: Sequence[str],
        choices: Sequence[SavedChoice],
        undo_to: int | None,
    ) -> Option:
        """`log` is the side's own. Of the other side's choices, only the open picks are read."""
        side, view = decision.side, decision.view()
        own = [choice for choice in choices if choice.side == side]
        picks = [_picks(choices, one) for one in (0, 1)]
        table = self._table(view)
        if self.is_shared and self._is_seated and len(table.pieces) > 2:
            if self._holder != side:
                self._hand_over(side)
        elif self.is_shared:
            self._take_turns(decision, view, own, len(log), picks[1 - side])
        prompt = Prompt(decision, table, self.built)
        self._draw(prompt, log, picks)
        keys = prompt.keys()
        names = {one.name: one for one in keys.values() if decision.question is Question.GENERAL}
        while True:
            typed = self._read_key(f"{self._player(side)}> ")
            if option := keys.get(typed) or names.get(typed):
                return option
            if typed.lower() == "u" and undo_to is not None:
                raise Undo(undo_to)
            self.screen.say(*self._reply(typed, prompt, log, picks))

    def _table(self, view: View) -> Table:
        if board := self.content.board:
            return MapTable(self.screen, board, view, self.texts)
        return SeatedTable(self.screen, self.content, view)

    def _player(self, player: int) -> str:
        return player_name(player, self._is_seated)

    def forget(self) -> None:
        """After an undo, what was read may not have happened."""
        self._read.clear()

    def _read_key(self, prompt: str) -> str:
        typed = self.screen.read(prompt)
        if typed.lower() in ("q", "quit", "exit", "退出"):
            raise Quit
        return typed

    def _take_turns(
        self, decision: Decision, view: View, own: list[SavedChoice], lines: int, picks: list[str]
    ) -> None:
        side = decision.side
        if self._holder == side and side in self._read:
            if lines == self._settled or not blinds.can_stop_for_a_blind(decision, view):
                return
            if blinds.enemy_might_have_answered(view, own, picks, self.texts, self.content.board):
                self._hand_over(1 - side)
                self.screen.say("这一次你没有要做的选择。照样换人，对方才猜不出你有没有。")
                self._read_key("按回车交还> ")
        if self._holder != side:
            self._hand_over(side)
        self._settled = lines

    def _hand_over(self, side: int) -> None:
        self.hide()
        name = self.screen.paint(self._player(side), SIDE_COLOURS[side % 2], bold=True)
        others = "其他人" if self._is_seated else self._player(1 - side)
        self.screen.say(f"请把电脑交给{name}，{others}不要看屏幕。")
        # A number typed once too often by the last player must not open this one's hand.
        while self._read_key(f"{self._player(side)}准备好了就按回车（q 退出）> "):
            pass
        self._holder = side

    def hide(self) -> None:
        """Leaves nothing of the last player's screen for the other to find."""
        if self.is_shared and self._holder is not None:
            self.screen.clear(history=True)
            self._holder = None

    def _draw(self, prompt: Prompt, log: Sequence[str], picks: list[list[str]]) -> None:
        screen, table, decision = self.screen, prompt.table, prompt.posed
        scene = [*table.scene(decision.question, picks), "", *self._question(prompt)]
        unread = self._unread(decision.side, log, screen.rows - len(scene) - 2)
        # The first screen leaves the compiler's warnings in sight.
        if self._drawn:
            screen.clear()
        screen.say(*unread, *scene)
        self._drawn = True

    def _unread(self, side: int, log: Sequence[str], room: int) -> list[str]:
        """All that the side has not read, and on a redrawn screen some of what led up to it."""
        recalled = max(len(log) - max(min(room, _MOST_RECALLED), 0), 0)
        unread = self._read.get(side, max(len(log) - _MOST_RECALLED, 0))
        self._read[side] = len(log)
        start = min(unread, recalled) if self.screen.is_live else unread
        # The picks are on the table already.
        begun = (n for n, line in enumerate(log) if line.startswith(STRATEGIC_TURN))
        lines = story.lay_out(self.screen, log[max(start, next(begun, len(log))) :])
        return lines + [""] * bool(lines)

    def _question(self, prompt: Prompt) -> list[str]:
        screen = self.screen
        lines = [screen.paint(x, "bright_magenta") for n in self.notices for x in screen.wrap(n)]
        self.notices = []
        lines += filter(None, [prompt.occasion()])
        lines.append(screen.paint(">> ", "bright_green", bold=True) + prompt.question())
        lines += [line for text in prompt.reminders() for line in screen.wrap(text, "   ")]
        lines += [f"   {text}" for text in [prompt.consequence()] if text]
        if picked := prompt.picked():
            lines += screen.flow("   已选：", picked)
        items = [
            f"{screen.paint(f'{key:>4}', 'bright_green')}. {label(prompt, option)}"
            for key, option in prompt.keys().items()
        ]
        return [*lines, *screen.in_columns(items, 6), _KEYS.format(_OVERVIEWS[self._is_seated][0])]

    def _reply(
        self, typed: str, prompt: Prompt, log: Sequence[str], picks: list[list[str]]
    ) -> list[str]:
        """The answer to anything but a choice."""
        table = prompt.table
        match typed.lower():
            case "h" | "help" | "帮助":
                return [line.format(_OVERVIEWS[self._is_seated][1]) for line in _HELP]
            case "u":
                return ["还没有可以悔的棋。"]
            case "m":
                shown = table.overview(picks) + table.legend()
            case "l":
                shown = story.lay_out(self.screen, log, spaced=True)
            case "d":
                shown = table.cards("弃牌堆：", table.view.discard) or ["弃牌堆里没有牌。"]
            case _:
                if texts := self._look_up(typed, prompt):
                    return [line for text in texts for line in self.screen.wrap(text, "  ")]
                numbers = sorted(map(int, prompt.keys()))
                span = f"{numbers[0]} 到 {numbers[-1]}" if numbers[1:] else numbers[0]
                return [f"没有这一项。请输入 {span}，或者输入 h 看帮助。"]
        return [*shown, "", *self._question(prompt)]

    def _look_up(self, typed: str, prompt: Prompt) -> list[str]:
        word, view = typed.strip("? 【】〖〗“”"), prompt.view
        if "?" not in typed:
            return self.texts.explain(word) + prompt.table.explain(word)
        names: list[str | None] = [word]
        if option := prompt.keys().get(word):
            piece = prompt.table.pieces.get(-1 if option.piece is None else option.piece)
            names = [option.card.name if option.card else option.name or (piece and piece.name)]
            word = option.cell or ""
        elif not word:
            pieces = [one for one in prompt.table.pieces.values() if one.fighting]
            cards = [c for one in pieces for c in (*one.equipment, *one.delayed, *(one.hand or ()))]
            names = [one.name for one in pieces or prompt.table.pieces.values()]
            names += [view.top_event, *(card.name for card in cards)]
        found = [text for name in dict.fromkeys(names) if name for text in self.texts.explain(name)]
        found += prompt.table.explain(word)
        return found or ["没有可看的说明。问号后面可以写编号，或者牌、技能、武将的名字。"]

    def show_end(self, view: View, log: Sequence[str]) -> None:
        """What the side has not yet read, and the game as it was left."""
        self.hide()
        unread = self._unread(view.side, log, _MOST_RECALLED)
        overview = [*self._table(view).overview(None), ""]
        # A player who has died has the rest of the game to read, and the table comes after that.
        shown = unread + overview if self._is_seated else overview + unread
        self.screen.say("", *shown, *self.notices)
        self.notices = []


def _picks(choices: Sequence[SavedChoice], side: int) -> list[str]:
    return [
        choice.option.name or ""
        for choice in choices
        if choice.question is Question.GENERAL and choice.side == side
    ]
