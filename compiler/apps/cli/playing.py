"""The commands that play a game in the terminal, and that print one."""

from __future__ import annotations

import os
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sgc.compiler.apps.cli import serving
from sgc.compiler.apps.cli.chinese import Command, WrongCall
from sgc.compiler.apps.cli.content import (
    FAULT,
    INTERRUPTED,
    OK,
    cannot_write,
    check_table,
    command_line,
    content,
    general_named,
    import_hint,
    program_of,
    project_of,
    roots_of,
)
from sgc.compiler.apps.cli.matches import TakingLists, Typed, match_of, match_options
from sgc.compiler.apps.setup import Setup
from sgc.runtime.errors import INCOMPLETE, explain

if TYPE_CHECKING:
    from sgc.compiler.apps.playing.building import Built
    from sgc.compiler.apps.playing.saves import Save, SaveFile
    from sgc.compiler.apps.terminal.host import Host
    from sgc.compiler.ir import Program
    from sgc.runtime.session.resuming import Resumed


@click.command(cls=Command, takes="[存档.json] [路径]...")
@content
@click.option("--hotseat", is_flag=True, help="几个人轮流用这台电脑，换人时清屏。")
@click.option("--solo", is_flag=True, help="一个人操作所有人，不提示换人。")
@click.option("--bot", metavar="NAME", help="对手机器人：smart（默认）或 random。")
@click.option(
    "--general",
    multiple=True,
    metavar="NAME",
    help="机器人不挑这名武将，留给你；有 --mode 时直接分给你。",
)
@click.option("--role", metavar="NAME", help="有 --mode 时，你要当的身份。默认随机。")
@click.option("--seed", type=int, metavar="N", help="随机种子，是整数。默认每局不同。")
@click.option("--save", "target", metavar="FILE", help="存档的名字。默认按日期和时间起名。")
def play(
    paths: Sequence[str],
    setup: Setup,
    hotseat: bool,
    solo: bool,
    bot: str | None,
    general: Sequence[str],
    role: str | None,
    seed: int | None,
    target: str | None,
) -> int:
    """在终端里玩一局：和机器人对战，或者两个人轮流。给出存档就接着玩。"""
    from sgc.compiler.apps.playing import saves

    files = [Path(path) for path in paths if path.lower().endswith(saves.SUFFIX)]
    if not files:
        if (hotseat or solo) and (bot or general or role or hotseat == solo):
            raise WrongCall("--hotseat、--solo 和机器人的选项（--bot、--general）只能用一种。")
        if role and not setup.mode:
            raise WrongCall("地图模式没有身份。--role 要和 --mode 一起用，如 --mode 身份局。")
        rival = saves.HUMAN if hotseat or solo else _bot(bot)
        return _run(_start(paths, setup, rival, general, role, seed, target, solo), solo)
    if files[1:]:
        raise WrongCall("一次只能打开一个存档。")
    if setup != Setup() or bot or general or role or target or seed is not None:
        raise WrongCall("接着玩时沿用存档里的设置，不能再改对手、种子、模式、卡包或存档的名字。")
    moved = [path for path in paths if Path(path) != files[0]]
    return _run(_resume(files[0], moved, solo), solo)


def _bot(name: str | None) -> str:
    from sgc.runtime.bots import BOTS
    from sgc.runtime.simulation import DEFAULT_BOTS

    if name is not None and name not in BOTS:
        raise WrongCall(f"没有叫 {name} 的机器人，可选：{'、'.join(BOTS)}。")
    return name or DEFAULT_BOTS[0]


def _start(
    paths: Sequence[str],
    setup: Setup,
    rival: str,
    reserved: Sequence[str],
    role: str | None,
    seed: int | None,
    target: str | None,
    solo: bool,
) -> Host:
    from sgc.compiler.apps.playing import opening, saves
    from sgc.compiler.apps.playing.building import CannotPlay, loaded
    from sgc.runtime.session.resuming import resume

    path = Path(target or time.strftime("对局-%m%d-%H%M"))
    if path.suffix.lower() != saves.SUFFIX:
        path = Path(f"{path}{saves.SUFFIX}")
    if target and path.exists():
        again = command_line("play", path)
        raise WrongCall(f"已经有 {path} 了，不会覆盖它。请换个名字；要接着玩那一局，运行 {again}")
    project = project_of(paths, setup)
    program = program_of(project.compile())
    _check_playable(program)
    reserved = [general_named(name, program, "--general") for name in reserved]
    built = loaded(roots_of(paths), setup, project, program)
    seed, players = opening.new_seed() if seed is None else seed, [saves.HUMAN, rival]
    if mode := program.mode:
        if reserved[1:]:
            raise WrongCall(f"{mode.name}里每人只有一名武将，--general 只能写一个。")
        players = [rival] * mode.players
        try:
            players[opening.seat_for(built, role, seed)] = saves.HUMAN
        except CannotPlay as error:
            raise WrongCall(f"--role：{error}") from None
    save = opening.new_save(built, path, players, seed)
    save.reserved = reserved
    resumed = resume(built.content, save.record, save.new_mode)
    host = _host(built, resumed, save, saves.SaveFile(path), solo)
    try:
        host.file.write(save)
    except OSError as error:
        raise cannot_write(error, path) from None
    host.keyboard.notices.append(f"每一步都会自动存到 {host.file.path}，随时可以退出。")
    return host


def _check_playable(program: Program) -> None:
    if not program.is_playable:
        raise WrongCall(INCOMPLETE)
    check_table(program)


def _resume(path: Path, moved: Sequence[str], solo: bool) -> Host:
    from sgc.compiler.apps.playing.building import CannotPlay
    from sgc.compiler.apps.playing.opening import reopen
    from sgc.compiler.apps.playing.saves import SaveFile

    file, save = SaveFile(path, is_ours=True), _read(path)
    if moved:
        save.set_roots(roots_of(moved), path)
    try:
        reopened = reopen(save, path, _build)
    except CannotPlay as error:
        raise WrongCall(
            f"不能接着玩：{error}\n存档没有动，仍然可以看记录：{command_line('replay', path)}"
        ) from None
    host = _host(reopened.built, reopened.resumed, save, file, solo)
    host.keyboard.notices += [f"已读取存档 {path}。", *reopened.notices]
    return host


def _read(path: Path) -> Save:
    from sgc.compiler.apps.playing import saves

    try:
        return saves.read(path)
    except saves.BadSave as error:
        hint = import_hint(path) if isinstance(error, saves.NotASave) else ""
        raise WrongCall(f"{error}{hint}") from None


def _build(roots: Sequence[Path], setup: Setup) -> Built:
    """A saved game's content as it is now. A failure says what to type next."""
    from sgc.compiler.apps.playing.building import CannotPlay, build

    try:
        return build(roots, setup)
    except CannotPlay as error:
        hint = "如果它挪了地方，请在 sgc play 的存档后面写上新路径。"
        if all(map(os.path.exists, roots)):
            hint = (
                f"请看 {command_line('check', *roots, *['--mode', setup.mode] * bool(setup.mode))}"
            )
        raise CannotPlay(f"{error}{hint}") from None


def _host(built: Built, resumed: Resumed, save: Save, file: SaveFile, solo: bool) -> Host:
    from sgc.compiler.apps.playing.saves import HUMAN
    from sgc.compiler.apps.terminal.host import Host
    from sgc.compiler.apps.terminal.keyboard import Keyboard
    from sgc.compiler.apps.terminal.screen import Screen

    keyboard = Keyboard(Screen(), built, is_shared=save.players.count(HUMAN) > 1 and not solo)
    keyboard.notices += built.warnings
    return Host(keyboard, save, file, resumed)


def _run(host: Host, solo: bool) -> int:
    from sgc.compiler.apps.terminal.keyboard import Quit

    try:
        status = OK if host.play() else FAULT
    except (Quit, EOFError, KeyboardInterrupt) as why:
        status = INTERRUPTED if isinstance(why, KeyboardInterrupt) else OK
        host.keyboard.hide()
        click.echo()
    path = host.file.path
    click.echo(host.unsaved or f"对局保存在 {path}。")
    if not host.save.over:
        click.echo(f"接着玩：{command_line('play', path)}{' --solo' * solo}")
    click.echo(f"看记录：{command_line('replay', path)}")
    return FAULT if host.unsaved else status


@click.command(cls=TakingLists, takes="存档.json 或 [路径]... --seed N")
@content
@click.option("--reveal", is_flag=True, help="存档里的对局还没结束，也显示所有人的秘密。")
@click.option(
    "--seed",
    type=int,
    metavar="N",
    help="不看存档，看 sgc sim 里这个种子的一局。其余选项照模拟时的写。",
)
@match_options
@click.option("--browser", is_flag=True, help="在浏览器的牌桌上一步一步地看。")
def replay(
    paths: Sequence[str],
    setup: Setup,
    reveal: bool,
    seed: int | None,
    typed: Typed,
    browser: bool,
) -> int:
    """显示一局的记录：存档里的一局，或者 sgc sim 模拟的任何一局。"""
    if seed is not None:
        if any(path.lower().endswith(".json") for path in paths):
            raise WrongCall("存档和 --seed 只能给一个。")
        return _replay_simulated(paths, setup, seed, typed, browser)
    is_content = any(Path(path).is_dir() or path.lower().endswith(".sg") for path in paths)
    if len(paths) != 1 or is_content or setup != Setup() or typed != Typed():
        raise WrongCall("请给出一个存档，或者用 --seed 指定 sgc sim 里的一局。")
    if browser:
        return serving.show_saved(Path(paths[0]))
    return _replay_saved(Path(paths[0]), reveal)


def _replay_saved(path: Path, reveal: bool) -> int:
    from sgc.compiler.apps.playing.building import CannotPlay
    from sgc.compiler.apps.playing.opening import change_since
    from sgc.compiler.apps.playing.saves import HUMAN

    save = _read(path)
    players = ["玩家" if name == HUMAN else f"机器人 {name}" for name in save.players]
    _print_game(players, save.record.log if save.over or reveal else save.open_log, bool(save.mode))
    if not save.over:
        secrets = "" if reveal else "所以没有显示秘密（加上 --reveal 可以看到）。"
        click.echo(f"\n这一局还没结束{'，' if secrets else '。'}{secrets}")
        click.echo(f"接着玩：{command_line('play', path)}")
    try:
        remark = change_since(save, _build(save.roots(path), save.setup))
    except CannotPlay as error:
        remark = f"注意：{error}\n"
    if remark:
        click.echo(f"\n{remark}以上是当时的记录。")
    return OK


def _replay_simulated(
    paths: Sequence[str],
    setup: Setup,
    seed: int,
    typed: Typed,
    browser: bool,
) -> int:
    from sgc.compiler.apps.playing.building import loaded
    from sgc.runtime.simulation import bot_order, play_match

    project = project_of(paths, setup)
    program = program_of(project.compile())
    _check_playable(program)
    built, match = loaded(roots_of(paths), setup, project, program), match_of(typed, program)
    if browser:
        return serving.show_simulated(paths, built, seed, match)
    game = built.content
    order = bot_order(game, match, seed)
    players, is_seated = [f"机器人 {match.bots[bot]}" for bot in order], bool(game.table)
    try:
        result = play_match(game, match, seed, log=True)
    except Exception as error:
        _print_game(players, getattr(error, "log", ()), is_seated)
        click.echo(f"\n对局在这里出错：{explain(error)}", err=True)
        return FAULT
    _print_game(players, result.log, is_seated)
    return OK


def _print_game(players: Sequence[str], log: Sequence[str], is_seated: bool) -> None:
    from sgc.compiler.apps.playing.lines import player_name
    from sgc.compiler.apps.terminal import story
    from sgc.compiler.apps.terminal.screen import Screen
    from sgc.runtime.simulation.stalls import STALL_MARK

    screen = Screen()
    named = [f"{player_name(number, is_seated)}：{who}" for number, who in enumerate(players)]
    heading = screen.flow("", [screen.console.shown(one) for one in named], gap="  ")
    screen.say(*heading, "", *story.lay_out(screen, log, spaced=True))
    if marked := sum(line.startswith(STALL_MARK) for line in log):
        screen.say("", f"上面有 {marked} 行以“{STALL_MARK.strip()}”开头，标出了僵持或可疑的地方。")
