"""A saved or simulated game, to be stepped through."""

from collections.abc import Callable, Sequence
from pathlib import Path

from sgc.compiler.apps.playing.building import Builder, Built, CannotPlay, build
from sgc.compiler.apps.playing.opening import read_save, reopen
from sgc.compiler.apps.playing.saves import HUMAN
from sgc.compiler.apps.table import messages
from sgc.compiler.apps.table.link import Link
from sgc.compiler.apps.table.reels import Camera, Reel, film_record
from sgc.compiler.apps.table.scenes import Json
from sgc.compiler.apps.table.seating import seat_list
from sgc.compiler.apps.table.worker import Worker
from sgc.runtime.session.resuming import Fit
from sgc.runtime.simulation import DEFAULT_BOTS, Match, bot_order, play_match


class Replay(Worker):
    def __init__(
        self,
        built: Built,
        film: Callable[[Camera], object],
        players: Sequence[str],
        names: Sequence[str] = (),
    ) -> None:
        super().__init__(built)
        self._reel, self._seats = Reel(film, len(players)), seat_list(built, players, names)
        if not self._reel.of(None)[0].steps:
            raise CannotPlay("这一局还没有可以回放的内容。")
        self.start()

    @classmethod
    def saved(cls, path: Path, builder: Builder = build) -> "Replay":
        save = read_save(path)
        if not save.over and save.players.count(HUMAN) > 1:
            raise CannotPlay("这一局有几个人在玩，而且还没结束，回放会泄露别人的牌。")
        built, resumed, *_ = reopen(save, path, builder)
        if resumed.fit is not Fit.SAME:
            raise CannotPlay("游戏内容或规则变了，这一局无法重现。用 sgc replay 仍然可以看记录。")

        def film(camera: Camera) -> None:
            film_record(camera, built, resumed.record, save.new_mode)

        return cls(built, film, save.players, save.names)

    @classmethod
    def simulated(cls, built: Built, seed: int, match: Match | None = None) -> "Replay":
        content, wanted = built.content, match or Match(DEFAULT_BOTS)
        if wanted.focus and wanted.focus not in content.generals:
            raise CannotPlay(f"没有叫“{wanted.focus}”的武将。")

        def film(camera: Camera) -> None:
            camera.film(lambda: play_match(content, wanted, seed, True, camera.watch), built, seed)

        return cls(built, film, [wanted.bots[bot] for bot in bot_order(content, wanted, seed)])

    def joined(self, link: Link) -> None:
        self._reel.rewind(link, 0, None)
        self._reel.show(link, self._seats)

    def receive(self, link: Link, message: Json) -> None:
        if message["type"] == "discards" and link.scene:
            link.listener({"type": "discards", "cards": link.scene.discards()})
            return
        if message["type"] != "replay":
            raise messages.forbidden("这是回放，不能操作。")
        step, seat = message["step"], message["seat"]
        last = len(self._reel.of(None)[0].steps) - 1
        self._reel.rewind(link, last if step is None else step, seat)
        self._reel.show(link, self._seats, always=True)
