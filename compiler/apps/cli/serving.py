"""The commands that run the server: the workbench, and the table."""

from __future__ import annotations

import errno
import gc
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

import click

from sgc.compiler.apps.cli.chinese import Command, WrongCall
from sgc.compiler.apps.cli.content import OK, content, program_of, project_of, roots_of, show
from sgc.compiler.apps.setup import Setup

if TYPE_CHECKING:
    from socket import socket

    from sgc.compiler.apps.playing.building import Built
    from sgc.compiler.apps.table.replay import Replay
    from sgc.compiler.apps.web.rooms import Room
    from sgc.compiler.apps.web.server import Server, Settings
    from sgc.runtime.simulation import Match

WORKBENCH_PORT, TABLE_PORT = 7340, 7341

_font = click.option("--font", metavar="FONT", help="牌面用的字体：字体的名字，或者字体文件。")
_no_browser = click.option("--no-browser", is_flag=True, help="不自动打开浏览器。")


def _port(usual: int) -> Callable[[Callable[..., int]], Callable[..., int]]:
    help = f"端口，0 到 65535。默认为 {usual}，被占用就另找一个。"
    return click.option("--port", type=click.IntRange(0, 65535), metavar="N", help=help)


@click.command(cls=Command)
@content
@_port(WORKBENCH_PORT)
@_font
@_no_browser
def serve(
    paths: Sequence[str], setup: Setup, port: int | None, font: str | None, no_browser: bool
) -> int:
    """打开工作台：一保存文件，就在浏览器里看到新的牌面、错误和测试结果。"""
    from sgc.compiler.apps.web.server import Settings

    show(project_of(paths, setup).not_read)
    settings = Settings(roots_of(paths), setup, Path(), font, bool(paths), opens_on_workbench=True)
    return _run(_listen(port, WORKBENCH_PORT), settings, no_browser)


@click.command(cls=Command, takes="[存档.json] [路径]...")
@content
@_port(TABLE_PORT)
@click.option("--lan", is_flag=True, help="让同一网络里的朋友加入，为每个座位显示链接和二维码。")
@click.option(
    "--public",
    multiple=True,
    metavar="URL",
    help="朋友通过内网穿透或 VPN 访问时用的地址，如 https://table.example.com。",
)
@_font
@_no_browser
def table(
    paths: Sequence[str],
    setup: Setup,
    port: int | None,
    lan: bool,
    public: Sequence[str],
    font: str | None,
    no_browser: bool,
) -> int:
    """在浏览器里玩：和机器人对战，或者和朋友一起。给出存档就接着玩。"""
    from sgc.compiler.apps.web import starting
    from sgc.compiler.apps.web.addresses import lan_addresses
    from sgc.compiler.apps.web.rooms import Devices
    from sgc.compiler.apps.web.server import Settings

    saved = [path for path in paths if path.lower().endswith(".json")]
    if saved[1:]:
        raise WrongCall("一次只能打开一个存档。")
    paths = [path for path in paths if path not in saved]
    origins = tuple(map(_origin, public))
    if not saved:
        program_of(project_of(paths, setup).compile())
    elif not paths:
        paths = _paths_of(Path(saved[0]))

    def resume(server: Server) -> Room:
        devices = Devices.OWN if lan or public else Devices.ONE
        return starting.resume(server.rooms, Path(saved[0]), devices)

    nearby = lan_addresses() if lan else ()
    if lan and not nearby:
        click.echo("注意：这台电脑现在没有连上任何网络，朋友无法加入。", err=True)
    settings = Settings(roots_of(paths), setup, Path(), font, bool(paths), origins, nearby)
    return _run(_listen(port, TABLE_PORT, lan), settings, no_browser, resume if saved else None)


def _paths_of(saved: Path) -> list[str]:
    """Those that are still there, so that the game can follow their changes."""
    from sgc.compiler.apps.playing import saves
    from sgc.compiler.syntax.files import find

    try:
        roots = saves.read(saved).roots(saved)
    except saves.BadSave as error:
        raise WrongCall(str(error)) from None
    return [str(root) for root in roots if root.exists() and any(find(root))]


def show_saved(path: Path) -> int:
    from sgc.compiler.apps.table.replay import Replay

    return _show_replay((), Setup(), lambda: Replay.saved(path))


def show_simulated(paths: Sequence[str], built: Built, seed: int, match: Match) -> int:
    from sgc.compiler.apps.table.replay import Replay

    return _show_replay(paths, built.setup, lambda: Replay.simulated(built, seed, match))


def _show_replay(paths: Sequence[str], setup: Setup, make: Callable[[], Replay]) -> int:
    from sgc.compiler.apps.web import starting
    from sgc.compiler.apps.web.server import Settings

    def first(server: Server) -> Room:
        return starting.show_replay(server.rooms, make())

    # The usual port is left to a table, whose links depend on it.
    return _run(_listen(0, 0), Settings(roots_of(paths), setup), False, first)


def _origin(typed: str) -> str:
    from sgc.compiler.apps.web.addresses import origin_of

    try:
        return origin_of(typed)
    except ValueError:
        example = "https://table.example.com 或 http://100.64.0.5:7341"
        raise WrongCall(f"--public 需要一个不带路径的网址，如 {example}。") from None


def _listen(port: int | None, usual: int, lan: bool = False) -> socket:
    from sgc.compiler.apps.web.addresses import listen
    from sgc.compiler.syntax.files import reason

    try:
        return listen(usual if port is None else port, lan)
    except OSError as error:
        if port is None:
            return _listen(0, usual, lan)
        why = "它已经被别的程序占用了" if error.errno == errno.EADDRINUSE else reason(error)
        raise WrongCall(f"不能使用端口 {port}：{why}。") from None


def _run(
    listener: socket,
    settings: Settings,
    no_browser: bool,
    first: Callable[[Server], Room] | None = None,
) -> int:
    """The browser opens on the room that `first` makes, if there is one."""
    import webbrowser

    from sgc.compiler.apps.playing.building import CannotPlay
    from sgc.compiler.apps.web.server import Server

    # A click waits for any collection, and for each thread that is busy with its bots.
    gc.set_threshold(5_000, 4, 500)
    sys.setswitchinterval(0.001)
    with suppress(KeyboardInterrupt), Server(listener, settings, _invite) as server:
        try:
            room = first(server) if first else None
        except CannotPlay as error:
            raise WrongCall(str(error)) from None
        path = room.url if room else "/"
        title = "工作台" if settings.opens_on_workbench else "牌桌"
        click.echo(f"{title}：{server.url}{path[1:]}")
        entrance = server.door.host_link + f"?to={path}" * bool(room)
        if server.door.expects_guests or not settings.opens_on_workbench:
            click.echo(f"房主链接（不要发给别人）：{entrance}")
        _explain_sharing(server)
        for game in server.rooms.games:
            if game is room or not server.lobby.describe(game)["over"]:
                server.invite(game)
        click.echo("按 Ctrl+C 结束。")
        if sys.stdout.isatty() and not no_browser:
            # A browser that runs in the terminal would not return.
            Thread(target=webbrowser.open, args=[entrance], daemon=True).start()
        server.wait()
    return OK


def _explain_sharing(server: Server) -> None:
    if origins := server.addresses.for_guests:
        click.echo("在大厅开局之后，这里会显示每个座位的链接和二维码。")
        if others := "、".join(origins[1:]):
            click.echo(f"链接用的是 {origins[0]}。朋友打不开的话，可以把这一段换成：{others}")


def _invite(game: dict[str, Any]) -> None:
    import io

    import segno

    from sgc.compiler.apps.console import Console

    console = Console.of(sys.stdout)
    # A Chinese console lacks the half blocks, or draws them twice as wide.
    is_compact = console.shown("▀▄█") == "▀▄█" and not console.wide_quotes
    text = io.StringIO()
    text.write(f"\n==== {console.shown(game['file'])}\n")
    for link in game["links"]:
        text.write(f"\n{console.shown(link['title'])}：{link['url']}\n")
        segno.make_qr(link["url"]).terminal(text, border=2, compact=is_compact)
    # Where it is not compact, the code is made of nothing but colours.
    click.echo(text.getvalue(), color=True)
