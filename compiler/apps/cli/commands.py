"""The `sgc` command. Each of its commands imports the compiler only when it runs, for speed."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence

import click

from sgc.compiler.apps.cli import (
    building,
    importing,
    playing,
    printing,
    serving,
    simulating,
    writing,
)
from sgc.compiler.apps.cli.chinese import Group, WrongCall, complaint
from sgc.compiler.apps.cli.content import BROKEN, INTERRUPTED, OK, WRONG_CALL
from sgc.compiler.apps.cli.windows import mend_arguments
from sgc.compiler.apps.console import prepare_streams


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


# In the order of a designer's work, which is how the help lists them.
for _command in (
    importing.import_documents,
    *(writing.init, writing.check, writing.test, serving.serve, building.build),
    *(printing.print_set, simulating.sim, serving.table, playing.play, playing.replay),
    *(writing.fmt, writing.doc, writing.vscode, writing.lsp),
):
    sgc.add_command(_command)


def main(arguments: Sequence[str] | None = None) -> None:
    prepare_streams()
    mend_arguments()
    # A compile makes a great many objects and keeps them, and each collection looks at them all.
    gc.set_threshold(200_000)
    # Nor is there any use in sorting through them as the process ends.
    atexit.register(gc.freeze)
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
    except Exception as error:
        if os.environ.get("SGC_TRACEBACK"):
            raise
        click.echo(
            f"sgc 自己出了故障，这不是你的错（{type(error).__name__}: {error}）。\n"
            "请把出问题的文件发给 sgc 的开发者。设置环境变量 SGC_TRACEBACK=1 可以看到详情。",
            err=True,
        )
        status = BROKEN
    sys.exit(status or OK)
