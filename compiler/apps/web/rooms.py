"""The open games and replays, and the secret links that lead to them.

The links are kept in the user's cache folder, and never in a save, which may be passed around.
"""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from threading import Lock, RLock
from typing import Any

from sgc.compiler.apps.playing.building import CannotPlay
from sgc.compiler.apps.playing.saves import HUMAN
from sgc.compiler.apps.table.replay import Replay
from sgc.compiler.apps.table.table import Table
from sgc.compiler.apps.web.editions import Edition, Library
from sgc.grammar import stored
from sgc.runtime.session.record import SavedChoice

# The links of a game that nobody has played for so long are forgotten.
_LONGEST_PAUSE = 14 * 24 * 3600
# Of those that nobody is at, the oldest are closed. Their saves stay.
_MOST_GAMES, _MOST_REPLAYS = 40, 12
CLOSED = "这一局已经关闭了。"


class Devices(StrEnum):
    # People take turns at one screen, behind a curtain.
    ONE = "one"
    # One person plays all of their seats.
    SOLO = "solo"
    OWN = "own"


@dataclass(eq=False)
class Room:
    # By token, the seats that it plays. The last is the spectators', with none.
    links: dict[str, list[int]]
    # None for a replay.
    path: Path | None = None
    devices: Devices = Devices.ONE
    sandbox: bool = False
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    # None after a restart, until somebody comes.
    game: Table | Replay | None = None
    edition: Edition | None = None
    # Why the files as they are now cannot be played.
    trouble: str = ""
    # The choices that had been made when the designer started a test.
    test_start: list[SavedChoice] | None = None
    # For each connection, its seats and how to tell it that the room has changed.
    present: dict[Callable[[], None], list[int]] = field(default_factory=dict)
    is_closed: bool = False
    opening: Lock = field(default_factory=Lock)

    @property
    def url(self) -> str:
        return f"/seat/{next(iter(self.links))}"

    def tell(self) -> None:
        for notify in list(self.present):
            notify()


def new_links(players: list[str], devices: Devices) -> dict[str, list[int]]:
    people = [seat for seat, player in enumerate(players) if player == HUMAN]
    groups = [[seat] for seat in people] if devices is Devices.OWN else [people]
    return {secrets.token_urlsafe(16): seats for seats in (*filter(None, groups), [])}


class Rooms:
    """Those of one folder and port, since a link has the port in it."""

    def __init__(self, library: Library, folder: Path, port: int) -> None:
        self.library = library
        self.lock = RLock()
        self._store = "table-" + stored.key_of(ascii(folder.absolute()), str(port))
        try:
            kept = stored.fetch(self._store)
            self.key, rooms = str(kept["key"]), list(map(_room, kept["rooms"]))
        except (KeyError, TypeError, ValueError):
            self.key, rooms = secrets.token_urlsafe(16), []
        self._rooms = {room.id: room for room in rooms if _is_recent(room)}

    @property
    def games(self) -> list[Room]:
        """Newest first."""
        return [room for room in list(self._rooms.values())[::-1] if room.path]

    def find(self, token: str) -> Room | None:
        return next((room for room in list(self._rooms.values()) if token in room.links), None)

    def add(self, room: Room) -> Room:
        with self.lock:
            self._rooms[room.id] = room
            self.open(room)
            alike = [one for one in self._rooms.values() if bool(one.path) == bool(room.path)]
            for old in alike[: -(_MOST_GAMES if room.path else _MOST_REPLAYS)]:
                if not old.present:
                    self.remove(old)
            self.store()
        return room

    def open(self, room: Room) -> Table | Replay:
        """Raises `CannotPlay`."""
        with room.opening:
            if room.is_closed:
                raise CannotPlay(CLOSED)
            if room.game is None:
                assert room.path
                room.game = Table.open(room.path, self.library.build)
            self.catch_up(room)
            return room.game

    def catch_up(self, room: Room) -> None:
        """A table may go on with other content, or in another file."""
        if (game := room.game) is None:
            return
        if room.edition is None or room.edition.built is not game.built:
            room.edition = self.library.edition_of(game.built)
        if isinstance(game, Table) and game.path and game.path != room.path:
            room.path = game.path
            self.store()

    def remove(self, room: Room) -> None:
        with self.lock:
            self._rooms.pop(room.id, None)
            self.store()
        with room.opening:
            room.is_closed = True
        room.tell()
        if room.game:
            room.game.close()

    def offer_changes(self) -> None:
        """After the designer has saved a file."""
        for room in self.games:
            if isinstance(table := room.game, Table) and room.path and table.status != "over":
                try:
                    table.offer(self.library.build(table.save.roots(room.path), table.save.setup))
                    room.trouble = ""
                except CannotPlay as error:
                    room.trouble = str(error)
                room.tell()

    def store(self) -> None:
        rooms = [
            [one.links, str(one.path.absolute()), one.devices, one.sandbox, one.id]
            for one in self.games[::-1]
            if one.path
        ]
        stored.keep(self._store, {"key": self.key, "rooms": rooms})

    def close(self) -> None:
        """The links stay good for the next run."""
        for room in list(self._rooms.values()):
            if room.game:
                room.game.close()
                self.catch_up(room)


def _room(kept: list[Any]) -> Room:
    links, path, devices, sandbox, name = kept
    return Room(dict(links), Path(path), Devices(devices), sandbox, name)


def _is_recent(room: Room) -> bool:
    with suppress(OSError):
        return room.path is not None and time.time() - room.path.stat().st_mtime < _LONGEST_PAUSE
    return False
