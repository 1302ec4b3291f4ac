"""Turns what the lobby asks for into a room. All of it raises `CannotPlay`, and takes a while."""

from pathlib import Path
from random import Random
from typing import NamedTuple

from sgc.compiler.apps.playing.building import Built, CannotPlay
from sgc.compiler.apps.playing.opening import new_save, new_seed
from sgc.compiler.apps.playing.saves import HUMAN, SaveFile
from sgc.compiler.apps.table.messages import LONGEST_NAME
from sgc.compiler.apps.table.replay import Replay
from sgc.compiler.apps.table.table import Table
from sgc.compiler.apps.web.rooms import Devices, Room, Rooms, new_links
from sgc.compiler.syntax import files
from sgc.runtime.model.content import Content
from sgc.runtime.model.dealer import Dealer
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import Tag
from sgc.runtime.modes.map.mode import MapMode
from sgc.runtime.modes.map.opening import prepare
from sgc.runtime.modes.seated.places import deal_places
from sgc.runtime.simulation import DEFAULT_BOTS


class Wish(NamedTuple):
    player: str
    name: str = ""
    general: str = ""
    role: str = ""
    # The rest of a side's generals, which it then need not pick.
    army: tuple[str, ...] = ()


def new_game(
    rooms: Rooms,
    built: Built,
    path: Path,
    wishes: list[Wish],
    seed: int | None,
    devices: Devices,
    sandbox: bool | None,
) -> Room:
    _check(built, wishes)
    if seed is None:
        seed = new_seed(has_guests=devices is Devices.OWN)
    wishes = _seated(built, wishes, seed)
    generals = {seat: [one.general, *one.army] for seat, one in enumerate(wishes) if one.general}
    players, names = [one.player for one in wishes], [one.name for one in wishes]
    save, file = new_save(built, path, players, seed, generals, names), SaveFile(path)
    try:
        # Two games of the same minute must not reach for one name.
        with rooms.lock:
            file.write(save)
    except OSError as error:
        raise CannotPlay(f"无法写入存档 {path}：{files.reason(error)}。") from None
    return _room(rooms, Table(built, save, file), devices, sandbox)


def seed_to_try(built: Built) -> int:
    """On the map the designer moves first, or their lord could fall before the general is out."""
    seed = new_seed()
    while not (built.program.mode or _south_is_first(built.content, seed)):
        seed = new_seed()
    return seed


def _south_is_first(content: Content, seed: int) -> bool:
    return prepare(State(content, MapMode, Dealer(seed), keep_log=False)).index == 0


def wishes_to_try(built: Built, general: str, seed: int) -> list[Wish]:
    """Against bots, and as the lord if a skill of the general's needs that."""
    mode, program = built.program.mode, built.program
    skills = [s for one in program.generals if one.source.name == general for s in one.skills]
    lords = [one.source.name for one in mode.roles if one.source.is_lord] if mode else []
    roles = [one for one in lords if mode and one in mode.seating(mode.players)]
    role = roles[0] if roles and any(Tag.LORD in one.tags for one in skills) else ""
    bots = [Wish(DEFAULT_BOTS[0])] * (mode.players - 1 if mode else 1)
    army = () if mode else _army_for(built.content, general, seed)
    return [Wish(HUMAN, general=general, role=role, army=army), *bots]


def _army_for(content: Content, name: str, seed: int) -> tuple[str, ...]:
    """A lord unless it is one itself, and followers; of its own faction, as far as they go."""
    if (general := content.generals.get(name)) is None or content.rules is None:
        return ()
    others = [one for one in content.generals.values() if one is not general]
    Random(f"army {seed}").shuffle(others)
    others.sort(key=lambda one: not one.shares_faction(general))
    lords = [one.name for one in others if one.can_lead][: not general.can_lead]
    followers = [one.name for one in others if not one.can_lead]
    return (*lords, *followers[: content.rules.standby - len(lords)])


def resume(rooms: Rooms, path: Path, devices: Devices, sandbox: bool | None = None) -> Room:
    """Two tables must not write one file, so a game that is open is given as it is."""
    with rooms.lock:
        for room in rooms.games:
            if room.path and files.identity(room.path) == files.identity(path):
                rooms.open(room)
                return room
        return _room(rooms, Table.open(path, rooms.library.build), devices, sandbox)


def show_replay(rooms: Rooms, replay: Replay) -> Room:
    return rooms.add(Room(new_links([], Devices.ONE), game=replay))


def _room(rooms: Rooms, table: Table, devices: Devices, sandbox: bool | None) -> Room:
    players = table.save.players
    if sandbox is None:
        # It shows every hand to the host.
        sandbox = devices is not Devices.OWN or players.count(HUMAN) == 1
    return rooms.add(Room(new_links(players, devices), table.path, devices, sandbox, game=table))


def _check(built: Built, wishes: list[Wish]) -> None:
    """`new_save` checks the rest."""
    if all(one.player != HUMAN for one in wishes):
        raise CannotPlay("至少要有一个座位是玩家。想看机器人对战，请用“回放”。")
    for one in wishes:
        if why := built.program.left_out.get(one.general):
            raise CannotPlay(f"{one.general}不能参加这种模式：{why}。")
        if len(one.name) > LONGEST_NAME or not one.name.replace("\u3000", "").isprintable():
            raise CannotPlay(f"名字最多 {LONGEST_NAME} 个字，也不能有换行之类的控制字符。")


def _seated(built: Built, wishes: list[Wish], seed: int) -> list[Wish]:
    """The seed deals the roles, so whoever wants one moves to a seat that gets it."""
    if (table := built.content.table) is None:
        if any(one.role for one in wishes):
            raise CannotPlay("地图模式没有身份。")
        return wishes
    free = dict(enumerate(one.role for one in deal_places(table, table.players, Dealer(seed))))
    seated = {}
    for seat, wish in sorted(enumerate(wishes), key=lambda pair: not pair[1].role):
        fitting = [n for n, role in free.items() if wish.role in ("", role)]
        if not fitting:
            raise CannotPlay(f"这一桌没有那么多名{wish.role}。")
        taken = seat if seat in fitting else fitting[0]
        seated[taken] = wish
        del free[taken]
    return [seated[seat] for seat in range(len(wishes))]
