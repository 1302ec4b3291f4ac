"""The host's requests: to list, start, resume and close games, and to see replays."""

import io
from collections.abc import Callable
from typing import Any

import segno
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from sgc.compiler.apps.playing.building import Built, CannotPlay
from sgc.compiler.apps.playing.saves import HUMAN
from sgc.compiler.apps.table.replay import Replay
from sgc.compiler.apps.table.table import Table
from sgc.compiler.apps.web import shelf, starting
from sgc.compiler.apps.web.addresses import Addresses
from sgc.compiler.apps.web.bodies import Data, body_of, field, missing, wrong
from sgc.compiler.apps.web.rooms import CLOSED, Devices, Room, Rooms
from sgc.compiler.apps.web.starting import Wish
from sgc.runtime.bots import BOTS
from sgc.runtime.model.board import SIDE_NAMES
from sgc.runtime.model.table import seat_name
from sgc.runtime.simulation import DEFAULT_BOTS, Match

_BOT_TITLES = {"smart": "机器人", "random": "随机机器人"}
Handler = Callable[[Request, Data], Data | Response]


def api(method: str, path: str, handler: Handler) -> Route:
    """The handler runs on a worker thread, where it may compile or wait for a table."""

    async def endpoint(request: Request) -> Response:
        body = await body_of(request) if method == "POST" else {}
        try:
            reply = await run_in_threadpool(handler, request, body)
        except CannotPlay as error:
            raise wrong(str(error)) from None
        return reply if isinstance(reply, Response) else JSONResponse(reply)

    return Route(f"/api{path}", endpoint, methods=[method])


def room_of(rooms: Rooms, request: Request) -> Room:
    if room := next((one for one in rooms.games if one.id == request.path_params["id"]), None):
        return room
    raise missing(CLOSED)


def table_of(rooms: Rooms, room: Room) -> Table:
    table = rooms.open(room)
    assert isinstance(table, Table)
    return table


class Lobby:
    def __init__(
        self,
        rooms: Rooms,
        saves: shelf.Shelf,
        addresses: Addresses,
        on_open: Callable[[Room], None],
    ) -> None:
        self.rooms, self.library, self.saves = rooms, rooms.library, saves
        self.addresses, self.on_open = addresses, on_open

    @property
    def routes(self) -> list[Route]:
        return [
            api("GET", "/lobby", self._lobby),
            api("GET", "/edition", self._edition),
            api("POST", "/games", self._start),
            api("POST", "/replays", self._replay),
            api("GET", "/games/{id}", self._game),
            api("DELETE", "/games/{id}", self._close),
            api("POST", "/games/{id}/seats/{seat:int}", self._give_seat),
            api("GET", "/games/{id}/qr/{link:int}.svg", self._qr),
        ]

    def _lobby(self, request: Request, body: Data) -> Data:
        library, notices = self.library, [self.library.gallery.notice]
        mode, players = library.setup.mode or "", library.setup.players
        try:
            seated = library.build(library.roots, library.setup).program.mode
            mode, players = (seated.name, seated.players) if seated else ("", 2)
        except CannotPlay as error:
            notices.insert(0, str(error))
        bots = sorted(BOTS, key=lambda name: name not in DEFAULT_BOTS)
        return {
            "modes": library.modes(),
            "mode": mode,
            "players": players or 2,
            "bots": [{"name": name, "title": _BOT_TITLES.get(name, name)} for name in bots],
            "shared": bool(self.addresses.for_guests),
            "notices": [*filter(None, notices), *self.saves.complaints()],
            "games": list(map(self.describe, self.rooms.games)),
            "saves": self.saves.listing(),
        }

    def _built(self, mode: str | None, players: int | None) -> Built:
        return self.library.build(self.library.roots, self.library.setup_for(mode, players))

    def _edition(self, request: Request, body: Data) -> Data:
        players = request.query_params.get("players", "")
        if players and not (players.isdecimal() and len(players) < 4):
            raise wrong("人数应当是整数。")
        built = self._built(request.query_params.get("mode"), int(players) if players else None)
        return {**self.library.edition_of(built).addresses}

    def _start(self, request: Request, body: Data) -> Data:
        usual = Devices.OWN if self.addresses.for_guests else Devices.ONE
        if (devices := field(body, "devices", str, usual)) not in list(Devices):
            raise wrong("请求里的 devices 格式不对。")
        devices, sandbox = Devices(devices), field(body, "sandbox", bool)
        if name := field(body, "save", str):
            room = starting.resume(self.rooms, self.saves.path_of(name), devices, sandbox)
        else:
            seed = field(body, "seed", int)
            if general := field(body, "try", str):
                built = self.library.build(self.library.roots, self.library.setup)
                seed = starting.seed_to_try(built) if seed is None else seed
                wishes, devices = starting.wishes_to_try(built, general, seed), Devices.ONE
            else:
                wishes = list(map(_wish, field(body, "seats", list[Data], [])))
                built = self._built(field(body, "mode", str), len(wishes))
            path = self.saves.new_path()
            room = starting.new_game(self.rooms, built, path, wishes, seed, devices, sandbox)
        self.on_open(room)
        return self.describe(room)

    def _replay(self, request: Request, body: Data) -> Data:
        if name := field(body, "save", str):
            replay = Replay.saved(self.saves.path_of(name), self.library.build)
        elif (seed := field(body, "seed", int)) is None:
            raise wrong("请选一个存档，或者填上模拟对局的种子。")
        else:
            built = self._built(field(body, "mode", str), field(body, "players", int))
            bots = field(body, "bots", list[str], list(DEFAULT_BOTS))
            if len(bots) not in (1, 2) or not set(bots) <= set(BOTS):
                raise wrong(f"需要一个或两个机器人，可选：{'、'.join(BOTS)}。")
            focus = field(body, "focus", str) or None
            match = Match((bots[0], bots[-1]), field(body, "draft", bool, False), focus)
            replay = Replay.simulated(built, seed, match)
        return {"url": starting.show_replay(self.rooms, replay).url}

    def _game(self, request: Request, body: Data) -> Data:
        return self.describe(room_of(self.rooms, request))

    def _close(self, request: Request, body: Data) -> Data:
        self.rooms.remove(room_of(self.rooms, request))
        return {}

    def _give_seat(self, request: Request, body: Data) -> Data:
        room, seat = room_of(self.rooms, request), request.path_params["seat"]
        player, table = field(body, "player", str, ""), table_of(self.rooms, room)
        table.give_seat(seat, None if player == HUMAN else player)
        table.settle()
        return self.describe(room)

    def _qr(self, request: Request, body: Data) -> Response:
        links, number = self._game(request, body)["links"], request.path_params["link"]
        if number >= len(links):
            raise missing()
        image = io.BytesIO()
        segno.make_qr(links[number]["url"]).save(image, "svg", scale=6, border=3, light="#fff")
        return Response(image.getvalue(), media_type="image/svg+xml")

    def describe(self, room: Room) -> Data:
        assert room.path
        if isinstance(room.game, Table):
            saved: dict[str, Any] = shelf.facts(room.game.save)
        else:
            saved = shelf.summary(room.path) or {"mode": "", "over": False, "seats": []}
        online = {seat for seats in list(room.present.values()) for seat in seats}
        seats = [
            {"title": seat_name(n) if saved["mode"] else SIDE_NAMES[n], "connected": n in online}
            | one
            for n, one in enumerate(saved["seats"])
        ]
        links = [
            {
                "title": _title([one for n, one in enumerate(seats) if n in held]),
                "seats": held,
                "path": f"/seat/{token}",
                "url": self.addresses.link(f"/seat/{token}"),
                "qr": f"/api/games/{room.id}/qr/{number}.svg",
            }
            for number, (token, held) in enumerate(room.links.items())
        ]
        return {
            "id": room.id,
            "mode": saved["mode"],
            "file": self.saves.name_of(room.path),
            "over": saved["over"],
            "devices": room.devices,
            "sandbox": room.sandbox,
            "url": room.url,
            "seats": seats,
            "links": links,
        }


def _wish(seat: Data) -> Wish:
    texts = (field(seat, key, str, "").strip() for key in ("player", "name", "general", "role"))
    player, name, general, role = texts
    return Wish(player, name, general, role)


def _title(seats: list[Data]) -> str:
    return "、".join(f"{one['title']} {one['name']}".strip() for one in seats) or "观战"
