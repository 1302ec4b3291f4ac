"""The workbench's routes. Every reply comes from memory: no path leads to a file."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from threading import Lock, Thread

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from sgc.compiler.apps.web.bodies import missing
from sgc.compiler.apps.web.guard import LASTING
from sgc.compiler.apps.workbench import page
from sgc.compiler.apps.workbench.serving import Serving, Snapshot

# A browser's request for the next change is answered after this many seconds even with none.
_LONGEST_WAIT = 20
_ASSETS = {"/bench.css": "text/css", "/bench.js": "text/javascript"}


class Workbench:
    """It does no work until it is started or first visited."""

    def __init__(self, new_serving: Callable[[Callable[[Snapshot], None]], Serving]) -> None:
        self._serving = new_serving(self._show)
        self._thread = Thread(target=self._serving.run, daemon=True)
        self._starting = Lock()
        # Replaced together. The version is not a count, which a page left open from an earlier
        # run could mistake for its own.
        self._shown = Snapshot("", {}), ""
        self._waiting: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}

    def start(self) -> None:
        with self._starting:
            if self._thread.ident is None:
                self._thread.start()

    def close(self) -> None:
        self._serving.watcher.stop.set()
        self._wake()
        if self._thread.is_alive():
            self._thread.join()

    def _show(self, snapshot: Snapshot) -> None:
        before, version = self._shown
        self._shown = snapshot, version if snapshot.html == before.html else secrets.token_hex(8)
        if snapshot.html != before.html:
            self._wake()

    def _wake(self) -> None:
        for event, loop in list(self._waiting.items()):
            loop.call_soon_threadsafe(event.set)

    @property
    def routes(self) -> list[Route]:
        return [
            Route("/bench", self.page),
            Route("/changes", self._changes),
            Route("/reference", self._reference),
            Route("/faces/{name}", self._face),
            *(Route(path, _asset) for path in _ASSETS),
        ]

    async def page(self, request: Request) -> Response:
        self.start()
        snapshot, version = self._shown
        return _html(page.whole(snapshot.html, version))

    async def _changes(self, request: Request) -> Response:
        self.start()
        changed = asyncio.Event()
        self._waiting[changed] = asyncio.get_running_loop()
        try:
            is_stopping = self._serving.watcher.stop.is_set()
            if self._shown[1] == request.query_params.get("after", "") and not is_stopping:
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _LONGEST_WAIT)
        finally:
            del self._waiting[changed]
        snapshot, version = self._shown
        html = snapshot.html.encode("utf-8", "replace").decode()
        return JSONResponse({"version": version, "html": html})

    async def _reference(self, request: Request) -> Response:
        if (reference := self._shown[0].reference) is None:
            raise missing()
        # It is one file, with its styles and scripts inside it.
        policy = {"Content-Security-Policy": "frame-ancestors 'none'"}
        return _html(await run_in_threadpool(reference), policy)

    async def _face(self, request: Request) -> Response:
        if (png := self._shown[0].images.get(request.scope["path"])) is None:
            raise missing()
        return Response(png, headers=LASTING, media_type="image/png")


async def _asset(request: Request) -> Response:
    path = request.scope["path"]
    return Response(page.asset(path[1:]), media_type=_ASSETS[path])


def _html(text: str, headers: dict[str, str] | None = None) -> Response:
    return Response(text.encode("utf-8", "replace"), headers=headers, media_type="text/html")
