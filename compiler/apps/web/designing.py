"""The designer's requests: the sandbox, and 存为测试."""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from itertools import takewhile
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.routing import Route

from sgc.compiler.apps.playing.building import COMPILING
from sgc.compiler.apps.sandbox import saving
from sgc.compiler.apps.sandbox.drafting import NoTest, draft
from sgc.compiler.apps.sandbox.retracing import Trace
from sgc.compiler.apps.sandbox.setting import CannotSet, Wanted, set_position
from sgc.compiler.apps.table.table import Table
from sgc.compiler.apps.web.bodies import Data, field, wrong
from sgc.compiler.apps.web.lobby import api, room_of, table_of
from sgc.compiler.apps.web.rooms import Room, Rooms
from sgc.compiler.syntax import files
from sgc.runtime.model.cards import Card
from sgc.runtime.model.decisions import face_view
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.state import State
from sgc.runtime.model.table import seat_name
from sgc.runtime.scenario.model import CardSpec
from sgc.runtime.session.record import Record

_TOP_SHOWN = 8
Tool = Callable[[Room, Table, Data], Data]


def routes(rooms: Rooms, folder: Path) -> list[Route]:
    def route(method: str, path: str, tool: Tool) -> Route:
        def handle(request: Request, body: Data) -> Data:
            if not (room := room_of(rooms, request)).sandbox:
                raise HTTPException(HTTPStatus.FORBIDDEN, "这一局开局时没有打开沙盒。")
            try:
                return tool(room, table_of(rooms, room), body)
            except (CannotSet, NoTest) as error:
                raise wrong(str(error)) from None

        return api(method, "/games/{id}" + path, handle)

    return [
        route("GET", "/sandbox", _position),
        route("POST", "/sandbox", _set),
        route("POST", "/test/start", _start_test),
        route("POST", "/test", partial(_save_test, folder)),
        route("DELETE", "/test", _forget_test),
    ]


def _position(room: Room, table: Table, body: Data) -> Data:
    def look(game: State, record: Record) -> Data:
        printed = [face_view(*row) for row in game.content.deck]
        dealt = {face.name for face in printed}
        others = [face_view(name, "", 0) for name in game.content.cards if name not in dealt]
        return {
            "why_not": _why_not(table, game),
            "recording": room.test_start is not None,
            "pieces": [_piece(one) for one in game.pieces if one.fighting],
            "top": list(map(_card, game.deck.cards[:_TOP_SHOWN])) if game.encounter else [],
            "cards": [face._asdict() for face in dict.fromkeys(printed + others)],
        }

    position: Data = table.inspect(look).result()
    return position


def _why_not(table: Table, game: State) -> str:
    if table.status != "playing":
        return "这一局已经结束了。"
    if game.encounter is None:
        return "遭遇战开始之后，才有手牌、体力和牌堆可以设置。"
    return "" if table.can_edit else "轮到玩家的出牌阶段、没有牌在结算时，才能改动局面。"


def _piece(piece: Piece) -> Data:
    return {
        "id": piece.number,
        "title": f"{seat_name(piece.number) if piece.role else piece.side} {piece}",
        "hp": piece.hp,
        "max_hp": piece.max_hp,
        "fighting": piece.fighting,
        "hand": list(map(_card, piece.hand.cards)),
    }


def _card(card: Card) -> Data:
    return face_view(card.printed.name, card.printed_suit, card.rank)._asdict()


def _set(room: Room, table: Table, body: Data) -> Data:
    pieces = [
        Wanted(field(one, "id", int, -1), field(one, "hp", int), _specs(one, "hand"))
        for one in field(body, "pieces", list[Data], [])
    ]
    table.edit(partial(set_position, pieces=pieces, top=_specs(body, "top"))).result()
    return _position(room, table, body)


def _specs(data: Data, key: str) -> list[CardSpec] | None:
    if (cards := field(data, key, list[Data])) is None:
        return None
    return [
        CardSpec(
            field(one, "name", str, ""), field(one, "suit", str) or None, field(one, "rank", int)
        )
        for one in cards
    ]


def _record(table: Table) -> Record:
    record: Record = table.inspect(lambda game, record: record).result()
    return record


def _start_test(room: Room, table: Table, body: Data) -> Data:
    room.test_start = _record(table).choices
    return _position(room, table, body)


def _forget_test(room: Room, table: Table, body: Data) -> Data:
    room.test_start = None
    return _position(room, table, body)


def _save_test(folder: Path, room: Room, table: Table, body: Data) -> Data:
    if room.test_start is None:
        raise NoTest("请先定下测试的起点，再走几步。")
    record, built, name = _record(table), table.built, field(body, "name", str, "")
    # An undo may have gone back past the start.
    pairs = zip(room.test_start, record.choices, strict=False)
    start = sum(1 for _ in takewhile(lambda pair: pair[0][:5] == pair[1][:5], pairs))
    drafted = draft(Trace(built.content, record, table.save.new_mode, start))
    # Not those of `built`, which may be the save's own copies.
    roots = table.save.roots(table.path or folder)
    text = saving.block(name, drafted)
    with COMPILING:
        path = saving.new_path(name, roots, folder)
        saving.verify(text, path, roots, built.setup)
        saving.write(text, path)
    room.test_start = None
    notes = drafted.notes
    if roots and not roots[-1].is_dir():
        notes = [*notes, f"运行 sgc test 时，要同时写上 {roots[-1].name} 和 {path.name}。"]
    real, here = files.identity(path), files.identity(folder)
    shown = real.relative_to(here) if real.is_relative_to(here) else real
    return {"file": shown.as_posix(), "text": text, "notes": notes}
