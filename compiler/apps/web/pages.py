"""What a guest may fetch: the page, its files, and an edition's texts and pictures."""

from functools import partial
from http import HTTPStatus
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from sgc.compiler.apps.web import sockets
from sgc.compiler.apps.web.bodies import missing
from sgc.compiler.apps.web.editions import Edition
from sgc.compiler.apps.web.guard import LASTING
from sgc.compiler.apps.web.rooms import Rooms

_STATIC = Path(__file__).with_name("static")
# Python would ask the registry on Windows, which often calls a script plain text.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}
# A drawn portrait has its styles inside it.
_DRAWING = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox"}


async def index(request: Request) -> Response:
    return _file(_STATIC / "index.html")


def routes(rooms: Rooms) -> list[BaseRoute]:
    library = rooms.library
    static = {
        one.relative_to(_STATIC).as_posix(): one
        for one in _STATIC.rglob("*")
        if one.suffix in _TYPES
    }

    async def asset(request: Request) -> Response:
        if path := static.get(request.path_params["name"]):
            return _file(path)
        raise missing()

    async def seat(request: Request) -> Response:
        if rooms.find(request.path_params["token"]) is None:
            raise missing("这个链接不对，或者那一局已经关闭了。请向房主要新的链接。")
        return await index(request)

    def edition(request: Request) -> Edition:
        if found := library.editions.get(request.path_params["id"]):
            return found
        raise missing()

    async def catalogue(request: Request) -> Response:
        return Response(edition(request).catalogue, headers=LASTING, media_type="application/json")

    async def album(request: Request) -> Response:
        return JSONResponse(edition(request).album.data())

    async def picture(request: Request) -> Response:
        if (data := library.gallery.files.get(name := request.path_params["name"])) is None:
            raise missing()
        return Response(data, headers=LASTING | _DRAWING, media_type=_TYPES[Path(name).suffix])

    return [
        Route("/static/{name:path}", asset),
        Route("/favicon.ico", Response(status_code=HTTPStatus.NO_CONTENT)),
        Route("/seat/{token}", seat),
        WebSocketRoute("/seat/{token}/socket", partial(sockets.serve, rooms=rooms)),
        Route("/editions/{id}/catalogue", catalogue),
        Route("/editions/{id}/pictures", album),
        Route("/pictures/{name}", picture),
    ]


def _file(path: Path) -> Response:
    return FileResponse(path, media_type=_TYPES[path.suffix])
