"""One browser's connection to a table or a replay."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from sgc.compiler.apps.table.scenes import Json, Scene, log_line
from sgc.runtime.model.secrecy import SPECTATOR

if TYPE_CHECKING:
    from sgc.compiler.apps.table.worker import Worker

Listener = Callable[[Json], object]
# What a state has where there is nothing to say.
_QUIET: Json = {
    **dict.fromkeys(("waiting", "prompt", "curtain", "update", "result", "failure", "replay")),
    "preferences": {"skills": [], "mutes": []},
    "undo": {"can": False, "request": None},
}


class Link:
    """Only `send` and `close` are for other threads than the game's."""

    def __init__(
        self, worker: "Worker", seats: Sequence[int], listener: Listener, host: bool, curtain: bool
    ) -> None:
        self._worker, self.listener = worker, listener
        self.seats, self.is_host = list(seats), host
        self.has_curtain = curtain and len(seats) > 1
        # Whose view it has.
        self.seat = self.seats[0] if seats and not self.has_curtain else None
        # What it was last shown, and what goes with its next state.
        self.scene: Scene | None = None
        self.happenings: list[Json] = []
        self.notices: list[str] = []
        self.is_fresh = True
        # In a replay: the step that it is at, and the seat through whose eyes.
        self.rewound: tuple[int, int | None] | None = None
        self.seq = 0
        self._log: list[str] = []
        self._state: Json = {}

    def send(self, message: object) -> None:
        self._worker.post(lambda: self._worker.deliver(self, message))

    def close(self) -> None:
        self._worker.post(lambda: self._worker.drop(self))

    @property
    def viewer(self) -> int:
        return SPECTATOR if self.seat is None else self.seat

    def show(self, scene: Scene, facts: Json, always: bool = False) -> None:
        """Sends a state if anything in it is new. Happenings wait for a new scene."""
        log, is_new = scene.log, scene is not self.scene
        state = {"seat": self.seat, "holds": self.seats, "host": self.is_host, **_QUIET, **facts}
        state["view"] = scene.drawn() if is_new else self._state["view"]
        is_same = state == self._state and log == self._log
        self.scene = scene
        if is_same and not (always or self.notices or self.is_fresh):
            return
        kept = len(self._log)
        if log[:kept] != self._log:
            pairs = enumerate(zip(log, self._log, strict=False))
            kept = next((n for n, (new, old) in pairs if new != old), len(log))
        self.seq += 1
        message = {
            "type": "state",
            "seq": self.seq,
            "fresh": self.is_fresh,
            **state,
            "log": {"from": kept, "lines": [*map(log_line, log[kept:])]},
            "happenings": self.happenings if is_new and not self.is_fresh else [],
            "notices": self.notices,
        }
        self._state, self._log, self.notices, self.is_fresh = state, log, [], False
        if is_new:
            self.happenings = []
        self.listener(message)
