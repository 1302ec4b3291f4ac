"""Puts the routes together, and runs them on uvicorn."""

import os
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from pathlib import Path
from threading import Thread
from typing import Any, NamedTuple, Self

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from sgc.compiler.apps.setup import Setup
from sgc.compiler.apps.watching import Watcher
from sgc.compiler.apps.web import designing, pages, sockets
from sgc.compiler.apps.web.addresses import Addresses
from sgc.compiler.apps.web.bench import Workbench
from sgc.compiler.apps.web.bodies import Data
from sgc.compiler.apps.web.editions import Library
from sgc.compiler.apps.web.gallery import Gallery
from sgc.compiler.apps.web.guard import Door, Guard, refusal
from sgc.compiler.apps.web.lobby import Lobby
from sgc.compiler.apps.web.rooms import Devices, Room, Rooms
from sgc.compiler.apps.web.shelf import Shelf
from sgc.compiler.apps.workbench.serving import Serving

_STARLETTE_SAYS = {404: "这里没有这一页。", 405: "这里不接受这种请求。"}


class Settings(NamedTuple):
    roots: Sequence[Path] = ()
    setup: Setup = Setup()
    # Where the saves are.
    folder: Path = Path()
    font: str | None = None
    # The roots were given on the command line.
    were_typed: bool = True
    # The origins of tunnels.
    public: tuple[str, ...] = ()
    # This machine's addresses on its networks, if it listens there.
    lan: tuple[str, ...] = ()
    opens_on_workbench: bool = False


class Server:
    """Serves on threads of its own, from `with` until the end of the block."""

    def __init__(
        self,
        listener: socket.socket,
        settings: Settings,
        on_invitation: Callable[[Data], None] = lambda game: None,
    ) -> None:
        """`on_invitation` is given each game that people on other devices may join."""
        self.settings, self._listener, self._on_invitation = settings, listener, on_invitation
        roots, setup, folder, font, were_typed, public, lan, _ = settings
        self.port: int = listener.getsockname()[1]
        self.addresses = Addresses(self.port, lan, public)
        self.url = self.addresses.own[0] + "/"
        self.library = Library(roots, setup, Gallery(font))
        self.rooms = Rooms(self.library, folder, self.port)
        self.door = Door(self.addresses, self.rooms.key)
        self.door.expects_guests |= any(map(self._has_guests, self.rooms.games))
        self.lobby = Lobby(self.rooms, Shelf(folder), self.addresses, self.invite)
        self._workbench = Workbench(partial(Serving, roots, setup, font, were_typed))
        self._watcher = Watcher(roots)
        self._uvicorn = uvicorn.Server(self._config())
        self._threads = [
            Thread(target=self._uvicorn.run, args=[[listener]], daemon=True),
            Thread(target=self._follow_files, daemon=True),
        ]

    def _config(self) -> uvicorn.Config:
        home = self._workbench.page if self.settings.opens_on_workbench else pages.index
        routes = [
            Route("/", home),
            Route("/lobby", pages.index),
            Route("/host/{key}", self.door.enter),
            *pages.routes(self.rooms),
            *self.lobby.routes,
            *designing.routes(self.rooms, self.settings.folder),
            *self._workbench.routes,
        ]
        handlers = {HTTPException: _refuse, Exception: _apologise}
        app = Starlette(routes=routes, exception_handlers=handlers)
        app.router.redirect_slashes = False
        return uvicorn.Config(
            Guard(app, self.door),
            loop="asyncio",
            http="h11",
            ws="websockets-sansio",
            lifespan="off",
            ws_max_size=sockets.LONGEST_READ,
            # The size of a compressed message would depend on the secrets beside a player's name.
            ws_per_message_deflate=False,
            # Whoever connects is the client, whatever a header says.
            proxy_headers=False,
            server_header=False,
            # The designer's terminal is no place for a list of requests, which hold the links.
            access_log=False,
            log_config=None,
            log_level="error" if os.environ.get("SGC_TRACEBACK") else "critical",
            timeout_graceful_shutdown=2,
        )

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        if self.settings.opens_on_workbench:
            self._workbench.start()
        return self

    def __exit__(self, *problem: object) -> None:
        self._watcher.stop.set()
        self._workbench.close()
        self._uvicorn.should_exit = True
        for thread in self._threads:
            thread.join()
        self.rooms.close()
        self.library.gallery.close()
        self._listener.close()

    def wait(self) -> None:
        """Until Ctrl+C, which on Windows would not interrupt a wait without end."""
        while self._threads[0].is_alive():
            self._threads[0].join(0.2)

    def invite(self, room: Room) -> None:
        if self._has_guests(room):
            self.door.expects_guests = True
        if self.addresses.for_guests:
            self._on_invitation(self.lobby.describe(room))

    def _has_guests(self, room: Room) -> bool:
        return room.devices is Devices.OWN or bool(self.addresses.for_guests)

    def _follow_files(self) -> None:
        for change, _ in enumerate(self._watcher.changes() if self.settings.roots else ()):
            # Whatever one save does to the compiler, the next may undo.
            with suppress(Exception):
                if change:
                    self.rooms.offer_changes()


async def _refuse(request: Request, error: Any) -> Response:
    is_english = error.detail == HTTPStatus(error.status_code).phrase
    why = _STARLETTE_SAYS.get(error.status_code, error.detail) if is_english else error.detail
    return refusal(request, why, error.status_code)


async def _apologise(request: Request, error: Exception) -> Response:
    detail = f"（{type(error).__name__}: {error}）" * request.scope["is_host"]
    why = f"sgc 自己出了故障，这不是你的错{detail}。"
    return refusal(request, why, HTTPStatus.INTERNAL_SERVER_ERROR)
