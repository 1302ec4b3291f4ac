"""Decides, before any route runs, whether a request is let in and whether it is the host's."""

import re
import secrets
from http import HTTPStatus

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from sgc.compiler.apps.web.addresses import LOOPBACK, Addresses

# All else is the host's, so that a new route is closed until it is listed.
_FOR_GUESTS = ("/seat/", "/static/", "/editions/", "/pictures/", "/host/", "/favicon.ico")
_FORWARDED = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    # A seat's address is its secret.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# For what has an address that names its content, and so never goes out of date.
LASTING = {"Cache-Control": "private, max-age=86400, immutable"}
_YEAR = 365 * 24 * 3600


class Door:
    """Being at this machine makes one the host only until there are guests.

    A tunnel brings guests from loopback too, with whatever headers they like. So from then on only
    the key counts, which the host's browser was given on its first visit.
    """

    def __init__(self, addresses: Addresses, key: str) -> None:
        self.addresses, self.key = addresses, key
        self.expects_guests = bool(addresses.public)
        # Cookies are shared between the ports of one machine.
        self._cookie = f"sgc-host-{addresses.port}"

    @property
    def host_link(self) -> str:
        return f"{self.addresses.own[0]}/host/{self.key}"

    def has_key(self, connection: HTTPConnection) -> bool:
        return self._is_key(connection.cookies.get(self._cookie, ""))

    def is_host(self, connection: HTTPConnection) -> bool:
        is_here = (
            connection.client is not None
            and connection.client.host == LOOPBACK
            and f"http://{connection.headers['host']}" in self.addresses.own
            and not any(name in connection.headers for name in _FORWARDED)
        )
        return self.has_key(connection) or (is_here and not self.expects_guests)

    def objection(self, connection: HTTPConnection) -> str:
        """Another site can point its name at this machine, but cannot change what name it sends."""
        addresses, hosts = self.addresses, connection.headers.getlist("host")
        host = hosts[0].lower() if len(hosts) == 1 else ""
        known = [*addresses.own, *addresses.for_guests]
        if not (origins := [one for one in known if one.partition("//")[2] == host]):
            return "不能用这个地址访问。若是通过内网穿透或 VPN 连接，房主要用 --public 写明地址。"
        # A tunnel may rewrite the Host, but leaves the Origin alone.
        if not {*origins, *addresses.public} >= set(connection.headers.getlist("origin")):
            return "不接受其他网站发来的请求。"
        return ""

    def cookie(self) -> str:
        return f"{self._cookie}={self.key}; Max-Age={_YEAR}; Path=/; HttpOnly; SameSite=Lax"

    async def enter(self, request: HTTPConnection) -> Response:
        if not self._is_key(request.path_params["key"]):
            return _refusal(request, "这个房主链接不对，请用终端里显示的那一个。")
        to = request.query_params.get("to", "")
        to = to if re.fullmatch(r"/seat/[\w-]+", to) else "/"
        return RedirectResponse(to, HTTPStatus.SEE_OTHER, {"Set-Cookie": self.cookie()})

    def _is_key(self, given: str) -> bool:
        return secrets.compare_digest(given.encode("utf-8", "replace"), self.key.encode())


class Guard:
    def __init__(self, app: ASGIApp, door: Door) -> None:
        self.app, self.door = app, door

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection, door, path = HTTPConnection(scope), self.door, scope["path"]
        objection = door.objection(connection)
        is_host = scope["is_host"] = not objection and door.is_host(connection)
        if not (objection or is_host or path.startswith(_FOR_GUESTS)):
            objection = "这里只有房主能用。客人请打开座位的链接；房主请打开终端里的“房主链接”。"

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if is_host and not door.has_key(connection):
                    headers.setdefault("Set-Cookie", door.cookie())
            await send(message)

        app = self.app
        if scope["type"] == "websocket":
            if objection:
                await WebSocket(scope, receive, send).close()
                return
        elif objection:
            app = _refusal(connection, objection)
        elif scope["method"] not in ("GET", "HEAD") and not path.startswith("/api/"):
            app = PlainTextResponse("页面只能读取。", HTTPStatus.NOT_IMPLEMENTED)
        await app(scope, receive, send_with_headers)


def _refusal(connection: HTTPConnection, why: str) -> Response:
    return refusal(connection, why, HTTPStatus.FORBIDDEN)


def refusal(connection: HTTPConnection, why: str, status: int) -> Response:
    if connection.scope["path"].startswith("/api/"):
        return JSONResponse({"error": why}, status)
    return PlainTextResponse(why, status)
