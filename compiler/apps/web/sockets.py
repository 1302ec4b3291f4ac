"""Carries messages between one browser and its table."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from sgc.compiler.apps.playing.building import CannotPlay
from sgc.compiler.apps.web.bodies import parse
from sgc.compiler.apps.web.rooms import Devices, Room, Rooms

# The close codes: for good, and for now.
GONE, TRY_LATER = 4404, 1013
# In bytes. A longer message is refused, and uvicorn drops a connection that sends a far longer one.
LONGEST, LONGEST_READ = 1 << 14, 1 << 18
# A browser that falls so far behind is dropped. It gets the whole state when it comes back.
_LONGEST_BACKLOG = 2000
# For each link, so that spectators cannot crowd a player out.
_MOST_CONNECTIONS = 32
# In seconds, between one connection's messages, so that it cannot flood its table.
_PAUSE = 0.005
_MALFORMED = {"type": "refused", "code": "malformed", "text": "这条消息太长，或者格式不对。"}


async def serve(socket: WebSocket, rooms: Rooms) -> None:
    token = socket.path_params["token"]
    await socket.accept()
    # The browser closes a connection whenever it likes.
    with suppress(WebSocketDisconnect, RuntimeError):
        if (room := rooms.find(token)) is None:
            await socket.close(GONE)
        elif list(room.present.values()).count(room.links[token]) >= _MOST_CONNECTIONS:
            await socket.close(TRY_LATER)
        else:
            await socket.close(await _Connection(socket, rooms, room).run(room.links[token]))


class _Connection:
    def __init__(self, socket: WebSocket, rooms: Rooms, room: Room) -> None:
        self.socket, self.rooms, self.room = socket, rooms, room
        self.is_host: bool = socket.scope["is_host"]
        self._loop = asyncio.get_running_loop()
        # None stands for a change to the room.
        self._outbox = asyncio.Queue[dict[str, Any] | None]()
        self._told: dict[str, Any] = {}
        self._has_missed = False

    async def run(self, seats: list[int]) -> int:
        """Gives the code to close with."""
        room = self.room
        room.present[self._post] = seats
        try:
            game = await run_in_threadpool(self.rooms.open, room)
            link = game.connect(seats, self._post, self.is_host, room.devices is not Devices.SOLO)
            reading = asyncio.create_task(self._read(link.send))
            writing = asyncio.create_task(self._write())
            try:
                done, _ = await asyncio.wait([reading, writing], return_when="FIRST_COMPLETED")
                done.pop().result()
            finally:
                reading.cancel()
                writing.cancel()
                link.close()
        except CannotPlay:
            # The reason may name the host's files. The lobby gives it.
            return GONE
        finally:
            del room.present[self._post]
        return GONE if room.is_closed else TRY_LATER

    def _post(self, message: dict[str, Any] | None = None) -> None:
        """From any thread, even after the server has stopped."""
        if self._outbox.qsize() <= _LONGEST_BACKLOG:
            with suppress(RuntimeError):
                self._loop.call_soon_threadsafe(self._outbox.put_nowait, message)
        else:
            self._has_missed = True

    async def _read(self, deliver: Callable[[object], object]) -> None:
        while (frame := await self.socket.receive())["type"] == "websocket.receive":
            try:
                deliver(parse((frame.get("text") or "").encode(), LONGEST))
            except ValueError:
                self._post(_MALFORMED)
            await asyncio.sleep(_PAUSE)

    async def _write(self) -> None:
        message = None
        while not (self.room.is_closed or self._has_missed):
            self.rooms.catch_up(self.room)
            if (news := self._news()) != self._told:
                self._told = news
                await self._send(news)
            if message:
                await self._send(message)
            message = await self._outbox.get()

    async def _send(self, message: dict[str, Any]) -> None:
        text = json.dumps(message, ensure_ascii=False, separators=(",", ":"))
        # A file's name need not be valid Unicode.
        await self.socket.send_text(text.encode("utf-8", "replace").decode())

    def _news(self) -> dict[str, Any]:
        room = self.room
        assert room.edition
        return {
            "type": "room",
            "edition": room.edition.addresses,
            "game": room.id if self.is_host and room.path else None,
            "sandbox": room.sandbox,
            "replay": room.path is None,
            "trouble": room.trouble if self.is_host else "",
        }
