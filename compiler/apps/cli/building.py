"""The command that builds: once, or on every change."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sgc.compiler.apps.cli.chinese import Command, WrongCall
from sgc.compiler.apps.cli.content import (
    OK,
    content,
    program_of,
    project_of,
    roots_of,
    show,
    writing_to,
)
from sgc.compiler.apps.setup import Setup

if TYPE_CHECKING:
    from sgc.compiler.ir import Program


@click.command(cls=Command)
@content
@click.option("-o", "--out", default="out", metavar="DIR", help="输出到这个文件夹，默认为 out。")
@click.option("--watch", is_flag=True, help="一直运行，每次保存文件都重新生成。")
def build(paths: Sequence[str], setup: Setup, out: str, watch: bool) -> int:
    """生成 Python 包、速查页和 manifest.json。"""
    # Even when watching, a wrong path or pack is a wrong call.
    project = project_of(paths, setup)
    if watch:
        with suppress(KeyboardInterrupt):
            _build_on_every_change(paths, setup, out)
    else:
        _write(program_of(project.compile()), out)
    return OK


def _write(program: Program, out: str) -> None:
    from sgc.compiler.backends.build import REFERENCE, render, write

    with writing_to(out):
        write(render(program), Path(out))
    skills = sum(len(general.skills) for general in program.generals)
    if mode := program.mode:
        click.echo(f"模式：{mode.name}，{mode.players} 人。")
    click.echo(
        f"已生成 {len(program.generals)} 名武将、{skills} 个技能、{len(program.cards)} 种牌、"
        f"{len(program.events)} 个随机事件。\n速查页：{Path(out, REFERENCE)}"
    )


def _build_on_every_change(paths: Sequence[str], setup: Setup, out: str) -> None:
    from sgc.compiler.apps.caching import FileCache
    from sgc.compiler.apps.watching import Watcher
    from sgc.compiler.check import unread
    from sgc.compiler.check.packs import BadSetup
    from sgc.compiler.syntax.files import BUNDLED

    roots = roots_of(paths)
    watcher, cache = Watcher(roots or [BUNDLED]), FileCache()
    for _ in watcher.changes():
        try:
            project = setup.open(roots, read=cache.read)
            project.not_read = unread.warnings(roots, were_typed=bool(paths))
            watcher.follow_pictures(project)
            compilation = project.compile()
            show(compilation.diagnostics)
            if compilation.program:
                _write(compilation.program, out)
        except (BadSetup, WrongCall) as error:
            click.echo(f"错误：{error}", err=True)
        click.echo(f"[{time.strftime('%H:%M:%S')}] 等待文件改动，按 Ctrl+C 结束。\n")
