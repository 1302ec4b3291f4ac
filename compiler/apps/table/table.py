"""A game that people play: all that they, and the host's server, can ask of it."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from sgc.compiler.analysis.fingerprints import changes
from sgc.compiler.apps.playing.building import Builder, Built, CannotPlay, build
from sgc.compiler.apps.playing.opening import misfit, read_save, reopen
from sgc.compiler.apps.playing.saves import HUMAN, Save, SaveFile
from sgc.compiler.apps.playing.sources import adopt
from sgc.compiler.apps.table.drafts import Draft
from sgc.compiler.apps.table.editing import edited
from sgc.compiler.apps.table.link import Link
from sgc.compiler.apps.table.messages import LONGEST_NAME, forbidden, malformed, stale
from sgc.compiler.apps.table.running import RunningGame
from sgc.compiler.apps.table.scenes import Json
from sgc.compiler.apps.table.undoing import Plea
from sgc.runtime.bots import BOTS
from sgc.runtime.game import Game
from sgc.runtime.model.decisions import FREE_ACTIONS
from sgc.runtime.session.record import Record
from sgc.runtime.session.resuming import Fit, resume

T = TypeVar("T")


class Table(RunningGame):
    def __init__(
        self, built: Built, save: Save, file: SaveFile | None, record: Record | None = None
    ) -> None:
        """A save that has been played needs the `record` that `resume` has fitted to `built`."""
        super().__init__(built, save, file, record or save.record)
        self._offered: Built | None = None
        self.start()

    @classmethod
    def open(cls, path: Path, builder: Builder = build) -> "Table":
        file, save = SaveFile(path, is_ours=True), read_save(path)
        built, resumed, notices, newer = reopen(save, path, builder)
        if how := misfit(resumed, save.record):
            notices.append(f"游戏内容或 sgc 的规则变了，或者存档被改动过：{how}。")
            file.leave()
        table = cls(built, save, file, resumed.record)
        table.post(lambda: table.notices.extend(notices))
        if newer:
            table.offer(newer)
        return table

    def give_seat(self, seat: int, bot: str | None) -> None:
        """Raises `CannotPlay` at once if it is no person's seat, or there is no such bot."""
        self._check_stand_in(seat, bot)
        self.post(lambda: self._stand_in(seat, bot))

    def offer(self, built: Built) -> None:
        self.post(lambda: self._consider(built))

    def inspect(self, look: Callable[[Game, Record], T]) -> Future[T]:
        return self.call(lambda: look(self.director.game, self.record(with_snapshot=True)))

    @property
    def can_edit(self) -> bool:
        """Only for the game's own thread."""
        draft, game = self.director.draft, self.director.game
        return bool(draft and draft.root.question in FREE_ACTIONS and not game.frames.stack)

    def edit(self, change: Callable[[Game], T]) -> Future[T]:
        def work() -> T:
            if not self.can_edit:
                raise CannotPlay("要等到玩家的出牌阶段或战略回合，没有牌或技能在结算时才能改。")
            record, outcome = edited(
                self.built.content, self.record(True), self.save.new_mode, change
            )
            self.restart(record, "局面已由沙盒改动。")
            return outcome

        return self.call(work)

    def receive(self, link: Link, message: Json) -> None:
        match message["type"]:
            case "pick" | "unpick" | "arrange" | "confirm" | "cancel":
                self._draft(link, message)
            case "prefer":
                self.director.habits[self._seat(link)].prefer(message["skill"], message["value"])
                self._changed()
            case "mute":
                self.director.habits[self._seat(link)].mute(message["card"], message["on"])
                self._changed()
            case "name":
                self.save.names[self._seat(link)] = _name(message["name"])
                self._changed()
            case "undo":
                self._plead(link, message["seq"])
            case "consent":
                self._consent(link, message["agree"])
            case "uncover":
                self._uncover(link, message["seat"])
            case "discards" if link.scene:
                link.listener({"type": "discards", "cards": link.scene.discards()})
            case "replay":
                self._replay(link, message["step"], message["seat"])
            case "bot" | "update" if not link.is_host:
                raise forbidden("只有房主可以这样做。")
            case "bot":
                try:
                    self._check_stand_in(message["seat"], message["bot"])
                except CannotPlay as error:
                    raise malformed(str(error)) from None
                self._stand_in(message["seat"], message["bot"])
            case "update":
                self._go_on_with_new(bool(message["force"]))

    def _seat(self, link: Link) -> int:
        if link.seat is None:
            raise forbidden("请先掀开帘子。" if link.seats else "观战时不能操作。")
        return link.seat

    def _changed(self) -> None:
        self.store(has_changed=True)
        self.refresh()

    def _draft(self, link: Link, message: Json) -> None:
        seat, draft = self._seat(link), self.director.draft
        # Whether somebody else is being asked must not show in the refusal.
        if not (
            draft and self.prompt and (seat, message["prompt"]) == (self.asked, self.prompt["id"])
        ):
            raise stale()
        draft, is_sure = _changed_draft(draft, message)
        if draft.step is None and (is_sure or draft.declines):
            self.director.commit(draft)
            # To decline may be a secret, so only a move that all will see withdraws a request.
            if self.plea and self.plea.seat == seat and not draft.declines:
                self.plea, self.prompt = None, None
                self.refresh()
        else:
            self.director.draft = draft
            self.redraft(seat)

    def _uncover(self, link: Link, seat: int) -> None:
        if seat not in link.seats:
            raise forbidden("这不是你的座位。")
        if seat != self.asked or seat == link.seat:
            raise stale()
        link.seat, link.is_fresh = seat, True
        self.show(link)

    def _check_stand_in(self, seat: int, bot: str | None) -> None:
        if dict(enumerate(self.save.players)).get(seat) != HUMAN:
            raise CannotPlay("这不是玩家的座位。")
        if bot is not None and bot not in BOTS:
            raise CannotPlay("没有这个机器人。")

    def _stand_in(self, seat: int, bot: str | None) -> None:
        if self.save.stand_ins[seat] != (bot or ""):
            self.save.stand_ins[seat] = bot or ""
            title = self.seats()[seat]["title"]
            self.announce(f"{title}改由机器人代打。" if bot else f"{title}交还给玩家。")
            self._changed()
            self._undo_if_agreed()

    def _plead(self, link: Link, seq: int) -> None:
        seat = self._seat(link)
        if seq != link.seq or self.plea:
            raise stale("已经有人在请求悔棋了。") if self.plea else stale()
        if seat not in self.director.people or (place := self.undoable(seat)) is None:
            raise forbidden("还没有可以悔的棋。")
        self.plea = Plea(seat, place, set(link.seats))
        self._undo_if_agreed()

    def _consent(self, link: Link, agrees: bool) -> None:
        if not set(link.seats) & set(self.director.people):
            raise forbidden("只有对局中的玩家可以答复。")
        if not self.plea or (agrees and self.plea.agreed.issuperset(link.seats)):
            raise stale("没有需要你答复的悔棋请求。")
        if agrees:
            self.plea.agreed.update(link.seats)
        else:
            is_own, self.plea = self.plea.seat in link.seats, None
            self.announce("悔棋的请求已撤回。" if is_own else "有人不同意，这一次不悔棋。")
        self._undo_if_agreed()

    def _undo_if_agreed(self) -> None:
        if not (self.plea and self.plea.agreed.issuperset(self.director.people)):
            self.refresh()
            return
        now = self.record()
        record, self.plea = now.before(self.plea.place), None
        # Before the latest snapshot, the game was played with other content.
        if record.snapshots != now.snapshots:
            resumed = resume(self.built.content, record, self.save.new_mode)
            if misfit(resumed, record):
                self.announce("那一步之后游戏内容变了，退不回去。")
                self.refresh()
                return
            record = replace(resumed.record, chances=record.chances)
        for muted in self.save.mutes:
            muted.clear()
        # Playing a long game again takes a moment, so the click is answered first.
        self.prompt = None
        self.refresh()
        self.restart(record, "已悔棋。")

    def _consider(self, built: Built) -> None:
        if built is self.built or built.seats != len(self.save.players):
            return
        names = changes(self.built.fingerprint, built.fingerprint)
        self._offered, self.update = built, {"changes": names, "warning": None}
        if not names:
            # Only words or pictures differ, and the game need not stop for those.
            self._adopt(built)
            self.store(has_changed=True)
        self.refresh()

    def _adopt(self, built: Built) -> None:
        self.built, self._offered, self.update = built, None, None
        adopt(built, self.save)

    def _go_on_with_new(self, is_forced: bool) -> None:
        if not (self._offered and self.update):
            raise stale("文件没有新的改动。")
        record, names = self.record(with_snapshot=True), self.update["changes"]
        resumed = resume(self._offered.content, record, self.save.new_mode)
        # A move that failed is meant to come out otherwise.
        is_mended = self.status == "failed" and resumed.fit is Fit.DIFFERENT
        if (how := misfit(resumed, record)) and not (is_forced or is_mended):
            warning = f"按新的内容，{how}。仍要继续的话，会另存为新的存档。"
            self.update = {"changes": names, "warning": warning}
            self.refresh()
            return
        if how and self.file:
            self.file.leave()
        self._adopt(self._offered)
        self.restart(resumed.record, f"已换用新的内容：{names}。")

    def _replay(self, link: Link, step: int | None, seat: int | None) -> None:
        if self.reel is None:
            raise forbidden("对局结束后才能回放。")
        if step is None:
            link.rewound, link.is_fresh = None, True
            self.show(link)
        else:
            self.reel.rewind(link, step, seat)
            self.reel.show(link, self.seats(), always=True)


def _changed_draft(draft: Draft, message: Json) -> tuple[Draft, bool]:
    """And whether it is to be played, if nothing is left to pick."""
    match message["type"]:
        case "pick":
            return draft.extended(message["options"]), bool(message["sure"])
        case "unpick":
            return draft.without(message["index"]), False
        case "arrange":
            return draft.arranged(message["top"], message["bottom"]), True
        case "confirm":
            return draft.finished(), True
    return draft.cancelled(), False


def _name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > LONGEST_NAME or not name.isprintable():
        raise malformed(f"名字最多 {LONGEST_NAME} 个字，也不能有控制字符。")
    return name
