"""A finished game, cut into steps that can be shown in any order."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from sgc.compiler.apps.playing.building import Built
from sgc.compiler.apps.table import endings, messages
from sgc.compiler.apps.table.link import Link
from sgc.compiler.apps.table.scenes import Json, Scene, log_line
from sgc.compiler.apps.table.stage import Stage
from sgc.runtime import Decision, Option
from sgc.runtime.game import Game, play_out
from sgc.runtime.model.events import Event
from sgc.runtime.model.hooks import Answers, Watcher
from sgc.runtime.model.listeners import Listener
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.secrecy import ALL_SEEING
from sgc.runtime.session.playing import NewMode, Playback
from sgc.runtime.session.record import Record
from sgc.runtime.session.snapshots import BadSnapshot

# A long game's steps take some megabytes for each viewer.
_MOST_KEPT = 3


class Step(NamedTuple):
    scene: Scene
    happenings: list[Json]
    lines: int


class Cut(Exception):
    """The recorded game goes no further from here."""


class Camera(Watcher):
    """Takes a step wherever the game pauses with something new in its log."""

    def __init__(self, viewer: int) -> None:
        self.viewer, self.steps = viewer, list[Step]()
        self.ending = endings.Ending()

    def watch(self, game: Game, expected: Sequence[str] | None = None) -> None:
        """A game that is played from a record is cut where its log is not the `expected` one."""
        # Nobody chooses among pieces here, so their aliases need no secret seed.
        self.game, self._stage, self._expected = game, Stage(game, 0), expected
        self._happenings: list[Json] = []
        game.watcher, game.on_free_action = self, self.shoot

    def shoot(self) -> None:
        lines = len(self.game.log or ())
        if lines > (self.steps[-1].lines if self.steps else -1):
            self.steps.append(Step(self._stage.scene(self.viewer), self._happenings, lines))
        self._happenings = []

    def noted(self, template: str, things: Sequence[object], only: Piece | None) -> None:
        log, expected = self.game.log or [], self._expected
        if expected is not None and log[-1:] != expected[len(log) - 1 : len(log)]:
            raise Cut
        self._stage.aliases.follow()
        self._happenings.append(self._stage.happening(self.viewer, template, things, only))

    def before_reactions(self, owner: Piece, event: Event, heard: Sequence[Listener[Any]]) -> None:
        self.shoot()

    def before_answer(self, piece: Piece, answers: Answers, event: Event | None) -> None:
        self.shoot()

    def film(self, play: Callable[[], object], built: Built, seed: int) -> None:
        try:
            play()
            self.ending = endings.decided(self.game, built, seed)
        except Cut:
            return
        except Exception as error:
            self.ending = endings.broken(self.game, error)
        self.shoot()


class _Rerun(Playback):
    def choose(self, decision: Decision) -> Option:
        if option := self.recall(decision):
            return option
        raise Cut


def film_record(camera: Camera, built: Built, record: Record, new_mode: NewMode) -> None:
    """Where the sandbox or new content has changed the game's course, a snapshot takes it up."""
    for kept in range(len(record.snapshots) + 1):
        if camera.ending.result or (camera.steps and camera.steps[-1].lines == len(record.log)):
            return
        with suppress(BadSnapshot):
            rerun = _Rerun(
                built.content, replace(record, snapshots=record.snapshots[:kept]), new_mode
            )
            if kept:
                start = record.snapshots[kept - 1].lines
                camera.steps = [one for one in camera.steps if one.lines < start]
            camera.watch(rerun.game, record.log)
            camera.ending = endings.Ending()
            camera.film(lambda: play_out(camera.game), built, record.seed)
            if camera.game.log == record.log:
                camera.shoot()


class Reel:
    def __init__(self, film: Callable[[Camera], object], seats: int) -> None:
        self._film, self._seats = film, seats
        self._cameras: dict[int, tuple[Camera, list[Json]]] = {}

    def of(self, seat: int | None) -> tuple[Camera, list[Json]]:
        """The game as that seat saw it or with nothing hidden, and the steps that begin a turn."""
        viewer = ALL_SEEING if seat is None else seat
        if (found := self._cameras.pop(viewer, None)) is None:
            self._film(camera := Camera(viewer))
            found = camera, _marks(camera.steps)
        self._cameras = dict([*self._cameras.items(), (viewer, found)][-_MOST_KEPT:])
        return found

    def rewind(self, link: Link, step: int, seat: int | None) -> None:
        if not (seat is None or 0 <= seat < self._seats):
            raise messages.malformed("没有这个座位。")
        steps = self.of(seat)[0].steps
        if not 0 <= step < len(steps):
            raise messages.malformed("没有这一步。")
        link.is_fresh, link.rewound = link.rewound != (step - 1, seat), (step, seat)
        link.happenings = steps[step].happenings

    def show(self, link: Link, seats: list[Json], always: bool = False) -> None:
        assert link.rewound
        step, seat = link.rewound
        camera, marks = self.of(seat)
        facts = camera.ending.told(seat) if step == len(camera.steps) - 1 else {}
        position = {"step": step, "steps": len(camera.steps), "seat": seat, "marks": marks}
        facts |= {"seat": seat, "seats": seats, "replay": position}
        link.show(camera.steps[step].scene, facts, always)


def _marks(steps: Sequence[Step]) -> list[Json]:
    marks, read = [], 0
    log = steps[-1].scene.log if steps else []
    for number, step in enumerate(steps):
        lines, read = map(log_line, log[read : step.lines]), step.lines
        marks += [{"step": number, **line} for line in lines if line["level"] < 2]
    return marks
