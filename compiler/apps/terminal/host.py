"""Runs a session for the people at the keyboard, and keeps its file up to date."""

from sgc.compiler.apps.playing.opening import misfit
from sgc.compiler.apps.playing.saves import HUMAN, Save, SaveFile
from sgc.compiler.apps.terminal.blinds import without_secrets
from sgc.compiler.apps.terminal.keyboard import Keyboard, Quit, Undo
from sgc.compiler.syntax.files import reason
from sgc.runtime import Decision, Option, Question
from sgc.runtime.bots import BOTS
from sgc.runtime.errors import explain
from sgc.runtime.model.decisions import is_worth_asking
from sgc.runtime.model.secrecy import common_line
from sgc.runtime.session.playing import Session
from sgc.runtime.session.record import Record
from sgc.runtime.session.resuming import Resumed, resume
from sgc.runtime.views.view import view_of


class Host:
    def __init__(self, keyboard: Keyboard, save: Save, file: SaveFile, resumed: Resumed) -> None:
        self.keyboard, self.screen, self.save, self.file = keyboard, keyboard.screen, save, file
        self.people = [side for side, player in enumerate(save.players) if player == HUMAN]
        # Why the last write failed, if it did.
        self.unsaved = ""
        self._resumed = resumed

    def play(self) -> bool:
        """False if the game broke down. Leaving raises Quit, EOFError or KeyboardInterrupt."""
        if not self._accepts(self._resumed, self.save.record, "退出，存档保持原样"):
            raise Quit
        record, content = self._resumed.record, self.keyboard.content
        while True:
            try:
                return self._play_from(record)
            except Undo as undo:
                now = self._session.record
                earlier = resume(content, wanted := now.before(undo.place), self.save.new_mode)
                if self._accepts(earlier, wanted, "不悔棋了"):
                    record = earlier.record
                    self.keyboard.forget()
                    self.keyboard.notices.append("已悔棋。")
                else:
                    record = resume(content, now, self.save.new_mode).record

    def _accepts(self, resumed: Resumed, wanted: Record, refusal: str) -> bool:
        """A game that has not come out as it was goes on only by consent, and in a new file."""
        if not (how := misfit(resumed, wanted)):
            return True
        self.screen.say(
            *self.keyboard.notices,
            f"游戏内容或 sgc 的规则变了，或者存档被改动过：{how}。",
            "   1. 从重现到的地方接着玩，另存为新的存档",
            f"   0. {refusal}",
        )
        self.keyboard.notices = []
        while (key := self.screen.read("> ").lower()) != "1":
            if key in ("0", "q"):
                return False
            self.screen.say("请输入 1 或 0。")
        self.file.leave()
        return True

    def _play_from(self, record: Record) -> bool:
        self._bots = {
            side: BOTS[name](f"{record.seed} {side}")
            for side, name in enumerate(self.save.players)
            if name != HUMAN
        }
        content, players = self.keyboard.content, [self] * len(self.save.players)
        self._session = Session(
            content, record, players, list(self._bots), self.store, self.save.new_mode
        )
        try:
            self._session.play()
        except (Undo, Quit, EOFError, OSError):
            raise
        except Exception as error:
            return self._break_down(explain(error))
        self._show_end()
        game = self._session.game
        winner = game.winner
        how = f"凭{self.keyboard.texts.bracketed(game.won_by)}" * bool(game.won_by)
        verdict = f"{winner}{how}获胜" if winner else "平局"
        if winner and len(self.people) == 1:
            [person] = self.people
            own = game.pieces[person].side if self.save.mode else game.sides[person]
            verdict += "，你赢了" if winner is own else "，你输了"
        self.screen.say(self.screen.paint(f"对局结束：{verdict}。", bold=True))
        return True

    def _break_down(self, why: str) -> bool:
        self._show_end()
        self.screen.say(f"对局无法继续：{why}")
        if not self._session.coming and (place := self._last_asked(self.people)) is not None:
            try:
                while (key := self.screen.read("输入 u 悔棋，或者 q 退出> ").lower()) != "q":
                    if key == "u":
                        raise Undo(place)
            except EOFError:
                self.screen.say("")
        return False

    def _show_end(self) -> None:
        self.store()
        game = self._session.game
        log = game.log if game.over and len(self.people) > 1 else self._open_log()
        view = view_of(game, self.people[0])
        if self.keyboard.is_shared and not game.over:
            # Both are looking, and an undo can take the game up again.
            view = without_secrets(view)
        self.keyboard.show_end(view, log or [])

    def choose(self, decision: Decision) -> Option:
        if decision.side in self._bots:
            return self._bot_choice(decision)
        if not is_worth_asking(decision.question, forced=len(decision.options) == 1):
            return decision.options[0]
        self.store()
        log = self._session.game.player_logs[decision.side]
        # To land on a choice of the other player's would show that there had been one.
        sides = [decision.side] if self.keyboard.is_shared else self.people
        return self.keyboard.choose(decision, log, self._session.choices, self._last_asked(sides))

    def _bot_choice(self, decision: Decision) -> Option:
        option = self._bots[decision.side].choose(decision)
        if decision.question is Question.GENERAL and option.name in self.save.reserved:
            return next((o for o in decision.options if o.name not in self.save.reserved), option)
        return option

    def _last_asked(self, sides: list[int]) -> int | None:
        """The place of the last choice that was put to one of those sides."""
        choices = enumerate(self._session.choices)
        return max((n for n, one in choices if one.was_asked and one.side in sides), default=None)

    def _open_log(self) -> list[str]:
        game = self._session.game
        if len(self.people) == 1:
            return game.player_logs[self.people[0]]
        return list(map(common_line, game.log or [], *game.player_logs))

    def store(self) -> None:
        """A disk that fails does not end the game: the next write may work."""
        save, session, path = self.save, self._session, self.file.path
        if session.coming:
            # It broke down before it had caught up, so the file knows more.
            return
        save.record, save.open_log, save.over = session.record, self._open_log(), session.game.over
        try:
            self.file.write(save)
        except OSError as error:
            self.unsaved = f"无法写入 {path}：{reason(error)}。最近的几步没有保存。"
            if self.unsaved not in self.keyboard.notices:
                self.keyboard.notices.append(self.unsaved)
            return
        self.unsaved = ""
        if self.file.path != path:
            self.keyboard.notices.append(f"{path} 保持原样，这一局改存到 {self.file.path}。")
