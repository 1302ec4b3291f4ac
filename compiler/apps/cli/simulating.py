"""The command that has bots play many games, and reports on balance."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sgc.compiler.apps.cli.chinese import WrongCall
from sgc.compiler.apps.cli.content import (
    BROKEN,
    FAULT,
    INTERRUPTED,
    OK,
    as_json,
    check_table,
    content,
    print_json,
    program_of,
    project_of,
    roots_of,
    writing_to,
)
from sgc.compiler.apps.cli.matches import (
    TakingLists,
    Typed,
    known_in,
    match_of,
    match_options,
    names_of_sets,
    replay_command,
)
from sgc.compiler.apps.setup import Setup

if TYPE_CHECKING:
    from sgc.compiler.apps.balance.comparing import Json
    from sgc.compiler.apps.balance.progress import Progress
    from sgc.compiler.apps.balance.study import Version
    from sgc.compiler.ir import Program
    from sgc.compiler.pipeline import Project

_FOLDER, _PAGE = "sim", "index.html"
# Stands for the bundled packs alone, which no path names.
_AS_SHIPPED = "自带"
_GAMES, _MOST_GAMES, _TOLERANCE, _STEPS = 100, 1_000_000, 0.08, 3


def _points(least: float, most: float) -> Callable[[str], float]:
    """Reads percentage points as a share. Click reports a `ValueError` as a wrong value."""

    def share(typed: str) -> float:
        if not least <= (points := float(typed.rstrip("%％"))) <= most:
            raise ValueError(typed)
        return round(points / 100, 6)

    return share


def _count(typed: str) -> int:
    """Click's own range would print its bounds in the help."""
    if not 1 <= (count := int(typed)) <= sys.maxsize:
        raise ValueError(typed)
    return count


@click.command(cls=TakingLists)
@content
@click.option(
    "--games",
    type=_count,
    metavar="N",
    help=f"对局数，至少为 1，默认为 {_GAMES}。有 --precision 或 --suggest 时是上限。",
)
@click.option(
    "--precision",
    type=_points(0.1, 25),
    metavar="P",
    help="一直打到胜率的误差不超过 P 个百分点。P 在 0.1 到 25 之间。",
)
@click.option(
    "--seed", default=0, type=int, metavar="S", help="第一局的随机种子，是整数，默认为 0。"
)
@click.option(
    "--jobs",
    type=_count,
    metavar="J",
    help="同时进行几局，至少为 1，默认用上所有处理器核心。不影响结果。",
)
@match_options
@click.option("--brief", is_flag=True, help="有 --focus 时，不测每个技能值多少胜率，以省时间。")
@click.option("--suggest", is_flag=True, help="为 --focus 的武将试改体力、数字和次数，给出建议。")
@click.option(
    "--tolerance",
    type=_points(1, 40),
    metavar="T",
    help=f"--suggest 允许胜率偏离多少个百分点，在 1 到 40 之间，默认为 {100 * _TOLERANCE:g}。",
)
@click.option(
    "--steps",
    type=_count,
    metavar="N",
    help=f"--suggest 的一条建议最多改几处，至少为 1，默认为 {_STEPS}。",
)
@click.option(
    "--against",
    multiple=True,
    metavar="PATH",
    help=f"与这个文件或文件夹里的旧版对比。写“{_AS_SHIPPED}”则与自带的卡包对比。",
)
@click.option(
    "-o", "--out", metavar="DIR", help=f"把报告写到 DIR/{_FOLDER}/{_PAGE}，DIR 默认为 out。"
)
@as_json
def sim(
    paths: Sequence[str],
    setup: Setup,
    games: int | None,
    precision: float | None,
    seed: int,
    jobs: int | None,
    typed: Typed,
    brief: bool,
    suggest: bool,
    tolerance: float | None,
    steps: int | None,
    against: Sequence[str],
    out: str | None,
    as_json: bool,
) -> int:
    """让机器人对战，看武将是否太强或太弱，又该怎么改。"""
    from sgc.compiler.apps.balance.running import cores
    from sgc.compiler.apps.balance.study import Plan, Suggesting, study
    from sgc.compiler.apps.balance.variants import Workshop
    from sgc.compiler.backends import output

    if suggest and not typed.focus:
        raise WrongCall("--suggest 要知道改谁。请加上 --focus 和武将的名字。")
    if suggest and against:
        raise WrongCall("--suggest 不能和 --against 一起用。请先要建议，改完再和旧版对比。")
    if (tolerance or steps) and not suggest:
        raise WrongCall("--tolerance 和 --steps 要和 --suggest 一起用。")
    stops_early = bool(precision or suggest)
    typed = typed._replace(paired=typed.paired or stops_early)
    project = project_of(paths, setup)
    versions = [_version(project, paths, setup, typed)]
    program, match = versions[0].program, versions[0].match
    if against:
        versions.append(_old_version(against, setup, typed._replace(focus=match.focus), program))
    seeds = range(seed, seed + (games or (_MOST_GAMES if stops_early else _GAMES)))
    plan = Plan(seeds, jobs or cores(), precision, worth=not brief)
    if suggest and match.focus:
        workshop = Workshop(project, program, roots_of(paths), setup, match.focus)
        suggesting = Suggesting(workshop, tolerance or _TOLERANCE, steps or _STEPS)
        plan = plan._replace(suggesting=suggesting)
    folder = Path(out or "out", _FOLDER)
    # Better to be told now than after the games.
    with writing_to(folder):
        output.refuse_foreign(folder, _PAGE)
    found = study(versions, plan, _progress())
    _show(found, as_json)
    try:
        # The last report is worth more than an empty one.
        if found["games"]:
            _write(found, program, folder, as_json)
    except WrongCall as error:
        if out:
            raise
        click.echo(f"没有生成报告。{error.message}", err=True)
    return _status(found)


def _version(project: Project, paths: Sequence[str], setup: Setup, typed: Typed) -> Version:
    from sgc.compiler.apps.balance.study import Version

    program = program_of(project.compile())
    check_table(program)
    match = match_of(typed, program)
    replay = replay_command(paths, setup, typed, match)
    return Version(program, match, replay, _name(paths), names_of_sets(typed))


def _old_version(against: Sequence[str], setup: Setup, typed: Typed, new: Program) -> Version:
    from sgc.compiler.syntax.files import BUNDLED

    paths = [one for one in against if one != _AS_SHIPPED or Path(one).exists()]
    # No paths at all would mean the cards folder, where there is one.
    paths = paths or [str(BUNDLED)] * bool(roots_of(()))
    project = project_of(paths, setup)
    if not paths:
        # The bundled packs alone are just what was asked for.
        project.not_read = []
    if program := project.compile().program:
        if typed.focus and all(one.source.name != typed.focus for one in program.generals):
            raise WrongCall(f"旧版里没有{typed.focus}，无从对比。请去掉 --against 或 --focus。")
        typed = known_in(typed, program, new)
    return _version(project, paths, setup, typed)


def _name(paths: Sequence[str]) -> str:
    from sgc.compiler.syntax.files import BUNDLED

    return "、".join(str(one) for one in roots_of(paths) if one != BUNDLED) or "自带的卡包"


def _progress() -> Progress | None:
    from sgc.compiler.apps.balance.progress import Progress

    return Progress(partial(click.echo, nl=False, err=True)) if sys.stderr.isatty() else None


def _show(found: Json, as_json: bool) -> None:
    from sgc.compiler.apps.balance import summary, words
    from sgc.compiler.apps.console import Console

    if as_json:
        print_json(found)
    else:
        click.echo(summary.summary(found, Console.of(sys.stdout).width))
    for text in summary.with_replays(words.failures(found)):
        click.echo(text, err=True)


def _write(found: Json, program: Program, folder: Path, quietly: bool) -> None:
    from sgc.compiler.apps.balance.page import render
    from sgc.compiler.backends import output

    page = render(found, output.mark(_PAGE), program.colours).encode("utf-8", "replace")
    with writing_to(folder):
        output.write({_PAGE: page}, folder)
    if not quietly:
        click.echo(f"带图表的报告：{folder / _PAGE}")


def _status(found: Json) -> int:
    if found["interrupted"]:
        return INTERRUPTED
    if found["broken"]:
        click.echo("对战的进程意外退出了，可能是内存不够。请试试更小的 --jobs。", err=True)
        return BROKEN
    old = found["comparison"]["old"] if "comparison" in found else found
    return FAULT if found["errors"] or old["errors"] else OK
