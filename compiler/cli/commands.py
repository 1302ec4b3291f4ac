"""The commands. Each imports the compiler only when it runs, so that `--help` is instant."""

from __future__ import annotations

import io
import json
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from sgc.compiler.cli.chinese import Group, WrongCall, complaint

if TYPE_CHECKING:
    from sgc.compiler.ir import Program
    from sgc.compiler.pipeline import Compilation

F = TypeVar("F", bound=Callable[..., int])
OK, FAULT, WRONG_CALL, INTERRUPTED = 0, 1, 2, 130

as_json = click.option("--json", "as_json", is_flag=True, help="只输出 JSON。")


def content(command: F) -> F:
    """The arguments that say what to compile."""
    without = click.option("--without", multiple=True, metavar="PACK", help="不使用这个卡包。")
    return click.argument("paths", nargs=-1)(without(command))


@click.group(
    cls=Group, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="sgc", message="sgc %(version)s", help="显示版本。")
@click.pass_context
def sgc(ctx: click.Context) -> None:
    """把 .sg 文件里的武将、技能和牌编译成能玩的游戏和能打印的速查页。

    路径可以是 .sg 文件或文件夹，其内容叠加在自带的卡包之上。

    不写路径时，若当前有 cards 文件夹就用它，否则只用自带的卡包。
    """
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())


@sgc.command()
@content
@click.option("-o", "--out", default="out", metavar="DIR", help="输出到这个文件夹，默认为 out。")
def build(paths: Sequence[str], without: Sequence[str], out: str) -> int:
    """生成 Python 包、速查页和 manifest.json。"""
    from sgc.compiler.emit import output

    program = _program(_compile(paths, without))
    try:
        output.write(output.render(program), Path(out))
    except output.ForeignFile as error:
        raise WrongCall(str(error)) from None
    except OSError as error:
        raise WrongCall(f"无法写入 {error.filename or out}（{error.strerror}）。") from None
    skills = sum(len(general.skills) for general in program.generals)
    click.echo(
        f"已生成 {len(program.generals)} 名武将、{skills} 个技能、{len(program.cards)} 种牌、"
        f"{len(program.events)} 个随机事件。\n速查页：{Path(out, output.REFERENCE)}"
    )
    return OK


@sgc.command()
@content
@as_json
def check(paths: Sequence[str], without: Sequence[str], as_json: bool) -> int:
    """检查 .sg 文件里的错误，不生成任何文件。"""
    compilation = _compile(paths, without, with_tests=True)
    if as_json:
        _print_json([diagnostic.as_json() for diagnostic in compilation.diagnostics])
        return OK if compilation.program else FAULT
    _program(compilation)
    click.echo("没有发现错误。")
    return OK


@sgc.command()
@content
@as_json
def test(paths: Sequence[str], without: Sequence[str], as_json: bool) -> int:
    """运行 .sg 文件里的“测试”。"""
    from sgc.compiler.emit.loader import load
    from sgc.runtime.scenario.runner import run

    compilation = _compile(paths, without, with_tests=True)
    if as_json and compilation.program is None:
        errors = [one for one in compilation.diagnostics if one.severity == "error"]
        failures = [(str(error.span), str(error)) for error in errors]
    else:
        game = load(_program(compilation))
        outcomes = [(one.name, run(game, one).failure) for one in compilation.scenarios]
        failures = [(name, message) for name, message in outcomes if message]
    passed = max(len(compilation.scenarios) - len(failures), 0)
    if as_json:
        listed = [{"name": name, "message": message} for name, message in failures]
        _print_json({"passed": passed, "failed": len(failures), "failures": listed})
    else:
        for name, message in failures:
            click.echo(f"未通过：{name}\n{message}\n")
        click.echo(f"{passed} 个测试通过，{len(failures)} 个未通过。")
    return FAULT if failures else OK


@sgc.command()
@content
@click.option(
    "--games",
    default=100,
    type=click.IntRange(1),
    metavar="N",
    help="对局数，至少为 1，默认为 100。",
)
@click.option(
    "--seed", default=0, type=int, metavar="S", help="第一局的随机种子，是整数，默认为 0。"
)
@click.option(
    "--bots", default="random,random", metavar="A,B", help="对战的两个机器人。目前只有 random。"
)
@as_json
def sim(
    paths: Sequence[str], without: Sequence[str], games: int, seed: int, bots: str, as_json: bool
) -> int:
    """让机器人对战，统计结果。"""
    from sgc.compiler.cli import totals
    from sgc.compiler.emit.loader import load
    from sgc.runtime.bots import BOTS
    from sgc.runtime.simulation import simulate

    names = [name.strip() for name in bots.replace("，", ",").split(",")]
    if len(names) != 2 or not set(names) <= set(BOTS):
        raise WrongCall(f"--bots 需要用逗号隔开的两个机器人，可选：{'、'.join(BOTS)}。")
    program = _program(_compile(paths, without))
    started = time.perf_counter()
    found = simulate(load(program), names, games, seed)
    seconds = time.perf_counter() - started
    for line in totals.describe_failures(found):
        click.echo(line, err=True)
    if as_json:
        _print_json(totals.as_json(found, program, seconds))
    else:
        click.echo(totals.describe(found, program, names, seconds))
    return FAULT if found.failures else OK


def _compile(paths: Sequence[str], without: Sequence[str], with_tests: bool = False) -> Compilation:
    from sgc.compiler.check.packs import UnknownPack
    from sgc.compiler.pipeline import compile_paths
    from sgc.compiler.read.files import find

    roots = [Path(path) for path in paths]
    for root in roots:
        if not root.exists():
            raise WrongCall(f"找不到 {root}。")
        if not any(find(root)):
            raise WrongCall(f"{root} 里没有 .sg 文件。")
    if not roots and Path("cards").is_dir() and any(find(Path("cards"))):
        roots = [Path("cards")]
    try:
        return compile_paths(roots, without, with_tests)
    except UnknownPack as error:
        raise WrongCall(str(error)) from None


def _program(compilation: Compilation) -> Program:
    """Shows the diagnostics, and leaves the command if any is an error."""
    for diagnostic in compilation.diagnostics:
        click.echo(str(diagnostic), err=True)
    if compilation.program is None:
        errors = sum(one.severity == "error" for one in compilation.diagnostics)
        click.echo(f"共有 {errors} 处错误。", err=True)
        raise click.exceptions.Exit(FAULT)
    return compilation.program


def _print_json(value: object) -> None:
    text = json.dumps(value, ensure_ascii=False, indent=1)
    click.echo(text.encode("utf-8", "backslashreplace"))


def main(arguments: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        # A console's code page may lack a character of a name; that is no reason to crash.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        status = sgc.main(arguments, prog_name="sgc", standalone_mode=False)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "sgc"
        more = "" if isinstance(error, WrongCall) else f"用 {command} --help 查看用法。"
        click.echo(f"错误：{complaint(error)}{more}", err=True)
        status = WRONG_CALL
    except click.Abort:
        click.echo("已中断。", err=True)
        status = INTERRUPTED
    sys.exit(status or OK)
