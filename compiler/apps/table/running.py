"""Keeps one game going on its thread: it plays, shows, saves, and starts again when it must."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sgc.compiler.apps.playing.building import Built
from sgc.compiler.apps.playing.lines import player_name
from sgc.compiler.apps.playing.saves import HUMAN, Save, SaveFile
from sgc.compiler.apps.table import endings
from sgc.compiler.apps.table.director import Director
from sgc.compiler.apps.table.link import Link
from sgc.compiler.apps.table.prompts import prompt
from sgc.compiler.apps.table.reels import Reel, film_record
from sgc.compiler.apps.table.scenes import Json, Scene
from sgc.compiler.apps.table.seating import seat_list
from sgc.compiler.apps.table.undoing import Plea, last_move
from sgc.compiler.apps.table.worker import Worker
from sgc.compiler.syntax.files import reason
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.secrecy import SPECTATOR
from sgc.runtime.session.objects import Unstorable
from sgc.runtime.session.record import Record


class _Unwind(Exception):
    """Leaves the game that is running, for another or for good."""


class RunningGame(Worker):
    def __init__(self, built: Built, save: Save, file: SaveFile | None, record: Record) -> None:
        super().__init__(built)
        save.fill_seats()
        self.save, self.file = save, file
        self.status = "over" if save.over else "playing"
        # For the host, when one comes.
        self.notices = built.warnings
        self.plea: Plea | None = None
        self.update: Json | None = None
        self.ending: endings.Ending | None = None
        self.reel: Reel | None = None
        # What to play on from next, and how much of its log is old news.
        self._next: tuple[Record, int] | None = record, min(len(record.log), len(save.record.log))
        # How many prompts each seat has had, and the present one.
        self._prompts = [0] * len(save.players)
        self.prompt: Json | None = None
        self._stored: object = None

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    def restart(self, record: Record, notice: str) -> None:
        """It happens once the present job is done."""
        self._next, self.plea, self._stored = (record, len(record.log)), None, None
        self.status = "playing"
        self.announce(notice)

    def announce(self, notice: str) -> None:
        for link in self.links:
            link.notices.append(notice)

    def run(self) -> None:
        while self._next:
            (record, lines), self._next = self._next, None
            self.director = Director(self, self.built.content, self.save, record, lines)
            self.ending = self.reel = self.prompt = None
            for link in self.links:
                link.is_fresh, link.rewound = True, None
            with suppress(_Unwind):
                self._play()
                while True:
                    self.wait()
        self.store(with_snapshot=not self.ending)

    def _play(self) -> None:
        director, built, save = self.director, self.built, self.save
        try:
            director.session.play()
            self.ending = endings.decided(director.game, built, save.record.seed)
        except _Unwind:
            raise
        except Exception as error:
            self.ending = endings.broken(director.game, error)
        director.waiting = director.draft = self.prompt = None
        if self.ending.result:
            record = director.session.record
            self.reel = Reel(lambda x: film_record(x, built, record, save.new_mode), built.seats)
        self.status = "over" if self.ending.result else "failed"
        self.store()
        self.show_all()

    def wait(self) -> None:
        if not self.do_next() or self._next:
            raise _Unwind

    def record(self, with_snapshot: bool = False) -> Record:
        """A snapshot of the latest free action is dear, and only a change to the game needs it."""
        record = self.director.session.record
        with suppress(Unstorable):
            latest = self.director.rehearsal.snapshot() if with_snapshot else None
            if latest and all(one[:3] != latest[:3] for one in record.snapshots):
                return replace(record, snapshots=[*record.snapshots, latest])
        return record

    def store(self, has_changed: bool = False, with_snapshot: bool = False) -> None:
        """A disk that fails does not end the game: the next write may work."""
        save, director = self.save, self.director
        is_due = has_changed or with_snapshot or self._stored != director.session.place
        # If it broke down before it had caught up, the file knows more.
        if director.session.coming or not is_due:
            return
        people = [seat for seat, player in enumerate(save.players) if player == HUMAN]
        save.record, save.over = self.record(with_snapshot and bool(self.file)), director.game.over
        save.open_log = director.stage.log(SPECTATOR if people[1:] else people[0])[:]
        self._stored = director.session.place
        if not (self.file and (path := self.path)):
            return
        try:
            self.file.write(save)
        except OSError as error:
            self._stored = None
            self._tell_host(f"无法写入 {path}：{reason(error)}。最近的几步没有保存。")
        if self.path != path:
            self._tell_host(f"{path} 保持原样，这一局改存到 {self.path}。")

    def _tell_host(self, notice: str) -> None:
        hosts = [link.notices for link in self.links if link.is_host]
        for notices in hosts or [self.notices]:
            notices += [notice] * (notice not in notices)

    def is_one_person(self, seats: Sequence[int]) -> bool:
        return any(not x.has_curtain and set(seats) <= set(x.seats) for x in self.links)

    def noted(self, template: str, things: Sequence[object], only: Piece | None) -> None:
        stage, viewers = self.director.stage, {link.viewer for link in self.links}
        told = {viewer: stage.happening(viewer, template, things, only) for viewer in viewers}
        for link in self.links:
            link.happenings.append(told[link.viewer])

    def show_all(self) -> None:
        scenes: dict[int, Scene] = {}
        for link in self.links:
            if link.viewer not in scenes:
                scenes[link.viewer] = self.director.stage.scene(link.viewer)
            self._show(link, scenes[link.viewer])

    def ask(self, seat: int) -> None:
        draft, own = self.director.draft, [link for link in self.links if seat in link.seats]
        if draft is None:
            self.redraft(seat)
            return
        # The save comes first, so that no question is ever shown that a crash could take back.
        self.store()
        for link in self.links:
            if link.is_fresh and link not in own:
                self.show(link)
        for link in own:
            if link.seat not in (seat, None) and not link.is_fresh:
                # The last player sees the end of their own move before the curtain falls.
                self.show(link)
        self._word(seat)
        for link in own:
            self._turn_to(link, seat)
            self._show(link, draft.scene if link.seat == seat else self._scene(link))
        self.director.rehearsal.catch_up()

    def _turn_to(self, link: Link, seat: int) -> None:
        if link.seat != seat:
            link.seat, link.happenings = None if link.has_curtain else seat, []

    def redraft(self, seat: int) -> None:
        """Answers a click. Nobody else hears of it."""
        self._word(seat)
        for link in self.links:
            if seat in link.seats and link.scene:
                self._show(link, link.scene)

    def _word(self, seat: int) -> None:
        """An id tells one prompt from the next, even across a restart, by what the seat knows."""
        director, self.prompt = self.director, None
        if director.draft:
            self._prompts[seat] += 1
            made = sum(one.side == seat for one in director.session.choices)
            name = f"{seat}-{director.session.place[2]}-{made}-{self._prompts[seat]}"
            self.prompt = prompt(director.draft, self.built, name)

    @property
    def asked(self) -> int | None:
        return self.director.draft.root.side if self.director.draft and self.prompt else None

    def joined(self, link: Link) -> None:
        if link.is_host:
            link.notices, self.notices = self.notices, []
        if self.asked is not None and self.asked in link.seats:
            self._turn_to(link, self.asked)
        self.show(link)
        self.refresh()

    def left(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        """For a change that is not the game's own. Each link keeps the scene that it has."""
        for link in self.links:
            if link.scene:
                self._show(link, link.scene)

    def _scene(self, link: Link) -> Scene:
        return self.director.stage.scene(link.viewer)

    def show(self, link: Link) -> None:
        self._show(link, self._scene(link))

    def seats(self) -> list[Json]:
        save, online = self.save, {seat for link in self.links for seat in link.seats}
        return seat_list(self.built, save.players, save.names, save.stand_ins, online)

    def _show(self, link: Link, scene: Scene) -> None:
        if link.rewound and self.reel:
            self.reel.show(link, self.seats())
            return
        director, asked, seat = self.director, self.asked, link.seat
        facts: Json = {
            "seats": self.seats(),
            "waiting": director.waiting,
            "update": self.update if link.is_host else None,
            "undo": {
                "can": seat in director.people and self.undoable(seat) is not None,
                "request": self.plea and self.plea.told(link, director.people),
            },
        }
        if seat is not None:
            facts["preferences"] = director.habits[seat].listed()
        if asked is not None and asked == seat:
            facts["prompt"] = self.prompt
        elif asked is not None and asked in link.seats:
            facts["curtain"] = {"seat": asked, "title": player_name(asked, bool(self.save.mode))}
        if self.ending:
            facts |= self.ending.told(None if link.seats[1:] else seat)
        link.show(scene, facts)

    def undoable(self, seat: int | None) -> int | None:
        return last_move(self.director.session.choices, seat)
