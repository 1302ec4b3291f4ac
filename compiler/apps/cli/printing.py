"""`sgc print`."""

from __future__ import annotations

import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from sgc.compiler.apps.cli.chinese import Command, WrongCall
from sgc.compiler.apps.cli.content import (
    FAULT,
    OK,
    F,
    content,
    program_of,
    project_of,
    show,
    writing_to,
)
from sgc.compiler.apps.setup import Setup
from sgc.compiler.backends.print.options import PAPERS, Layout, Options, Size
from sgc.compiler.syntax.tree import Style

if TYPE_CHECKING:
    from sgc.compiler.backends.print.selection import Selection
    from sgc.compiler.pipeline import Compilation

_NUMBER = r"([+-]?(?:\d+\.?\d*|\.\d+))\s*(?:mm|毫米)?"
_MOST_ELONGATED = 2
_SHOP_BLEED = 3.0


def _lengths(name: str, shape: str, default: str, limits: Size, meaning: str) -> Callable[[F], F]:
    """An option with as many lengths as its default. It takes what a Chinese keyboard gives."""
    count, (least, most) = len(re.findall(_NUMBER, default)), limits

    def parse(ctx: click.Context, param: click.Parameter, text: str) -> object:
        pattern = r"\s*[x×*, ]\s*".join([_NUMBER] * count)
        found = re.fullmatch(pattern, unicodedata.normalize("NFKC", text).strip(), re.I)
        numbers = tuple(map(float, found.groups())) if found else ()
        if not numbers or not all(least <= number <= most for number in numbers):
            raise click.BadParameter("", ctx, param)
        return numbers if count > 1 else numbers[0]

    return click.option(name, default=default, callback=parse, metavar=shape, help=meaning)


def _choice(name: str, shape: str, choices: Iterable[str], meaning: str) -> Callable[[F], F]:
    choice = click.Choice([str(one) for one in choices], case_sensitive=False)
    return click.option(name, type=choice, metavar=shape, help=meaning)


@click.command("print", cls=Command)
@content
@click.option("-o", "--out", default="out", metavar="DIR", help="输出到这个文件夹，默认为 out。")
@click.option(
    "--pack", multiple=True, metavar="PACK", help="只印这个卡包里的牌。也可以写卡包的名称。"
)
@click.option("--faction", multiple=True, metavar="NAME", help="只印这个势力的武将。")
@click.option("--card", multiple=True, metavar="NAME", help="只印这些武将或牌，用顿号隔开。")
@click.option("--replacements", is_flag=True, help="只印替换牌和随机事件。")
@click.option("--since", metavar="FILE", help="只印与这份旧的 manifest.json 不同的牌。")
@_choice("--style", "STYLE", Style, "有图片的武将都用这种样式：全图或经典。")
@_choice("--layout", "LAYOUT", Layout, "duplex 双面（默认），fold 单面对折，single 一页一张。")
@_choice("--paper", "PAPER", PAPERS, "纸张：a4（默认）、letter 或 a3。")
@_choice("--map-paper", "PAPER", PAPERS, "地图的纸张：a4、letter 或 a3，默认与 --paper 相同。")
@_lengths("--size", "WxH", "63x88", (40, 200), "牌的宽和高，40 到 200 毫米，默认为 63x88。")
@_lengths("--bleed", "MM", "0", (0, 10), "每边的出血，0 到 10 毫米。默认没有，single 为 3。")
@_lengths("--offset", "X,Y", "0,0", (-10, 10), "牌背向右、向下挪几毫米，-10 到 10，如 1,-0.5。")
@click.option("--no-backs", is_flag=True, help="不印牌背。")
@click.option("--save-ink", is_flag=True, help="省墨：白底，只画线条。")
@click.option("--font", metavar="FONT", help="只用这种字体：写字体文件或字体的名字。")
@click.option("--png", is_flag=True, help="另给每张牌生成一张图片。")
@click.option("--tts", is_flag=True, help="另生成 Tabletop Simulator 用的图片。")
def print_set(paths: Sequence[str], setup: Setup, out: str, **given: Any) -> int:
    """生成可以打印、裁开就玩的牌、地图和速查页。"""
    from sgc.compiler.backends.print.selection import Selection

    layout = _layout(given)
    has_bleed = click.get_current_context().get_parameter_source("bleed") != ParameterSource.DEFAULT
    options = Options(
        size=_upright(given["size"]),
        paper=PAPERS[given["paper"] or "a4"],
        map_paper=PAPERS[given["map_paper"] or given["paper"] or "a4"],
        layout=layout,
        bleed=_SHOP_BLEED if layout == Layout.SINGLE and not has_bleed else given["bleed"],
        backs=not given["no_backs"],
        offset=given["offset"],
        save_ink=given["save_ink"],
        pngs=given["png"],
        tabletop=given["tts"],
    )
    since = None if given["since"] is None else Path(given["since"])
    wanted = Selection(given["pack"], given["faction"], given["card"], given["replacements"], since)
    style = Style(given["style"]) if given["style"] else None
    compilation = project_of(paths, setup).compile()
    if files := _render(compilation, wanted, style, options, given["font"]):
        _write(files, Path(out))
        _announce(files, Path(out), options)
    else:
        click.echo(f"与 {since} 相比，没有需要重印的牌。这次没有生成文件。")
    return OK


def _layout(given: dict[str, Any]) -> Layout:
    layout = Layout(given["layout"] or Layout.DUPLEX)
    if layout != Layout.DUPLEX and any(given["offset"]):
        raise WrongCall(f"--offset 是给双面打印对齐用的，不能和 --layout {layout} 一起用。")
    if layout == Layout.FOLD and given["no_backs"]:
        raise WrongCall("--layout fold 要把牌背折到后面。不要牌背的话，只写 --no-backs 就行。")
    return layout


def _upright(size: Size) -> Size:
    if not size[0] <= size[1] <= size[0] * _MOST_ELONGATED:
        raise WrongCall("--size 要先写宽，再写高；高不能小于宽，也不能超过宽的两倍。如 63x88。")
    return size


def _render(
    compilation: Compilation,
    wanted: Selection,
    style: Style | None,
    options: Options,
    font: str | None,
) -> dict[str, bytes]:
    from sgc.compiler.backends.print import job
    from sgc.compiler.backends.print.fonts import Fonts, NoFont
    from sgc.compiler.backends.print.selection import BadSelection, map_has_changed, select
    from sgc.compiler.backends.print.sheets import NoRoom
    from sgc.compiler.backends.print.typesetter import typesetter
    from sgc.compiler.diagnostics import in_order

    program = compilation.program or program_of(compilation)
    try:
        cards = select(program, wanted, style)
        if not (cards or (wanted.since and map_has_changed(program, wanted.since))):
            show(compilation.diagnostics)
            return {}
        with typesetter(Fonts(font), options) as setter:
            problems = job.check(program, cards, setter)
            # A bad picture is only a warning until it is to be printed.
            errors = {(one.span, one.code) for one in problems}
            remarks = [one for one in compilation.diagnostics if (one.span, one.code) not in errors]
            show(in_order(remarks + problems))
            if problems:
                raise click.exceptions.Exit(FAULT)
            return job.render(program, cards, setter, _progress)
    except (BadSelection, NoFont, NoRoom) as error:
        raise WrongCall(str(error)) from None


def _progress(step: str) -> None:
    """On a terminal, a count overwrites the one before it."""
    done, _, total = step.rpartition("：")[2].partition("/")
    unfinished = bool(total) and done != total and sys.stderr.isatty()
    click.echo(step + "\r" * unfinished, nl=not unfinished, err=True)


def _write(files: dict[str, bytes], out: Path) -> None:
    from sgc.compiler.backends import output
    from sgc.compiler.backends.print.job import PLACES

    with writing_to(out):
        try:
            output.write(files, out, PLACES)
        except PermissionError as error:
            path = Path(error.filename2 or error.filename or out)
            if path.suffix not in (".pdf", ".png"):
                raise
            raise WrongCall(
                f"无法更新 {path}：它多半正被别的程序打开着。请关掉它再试。上次的文件都还在。"
            ) from None


def _announce(files: dict[str, bytes], out: Path, options: Options) -> None:
    from sgc.compiler.backends.print import job

    for what, name in (
        ("牌", job.CARDS),
        ("标记", job.TOKENS),
        ("地图", job.MAP),
        ("速查页", job.REFERENCE),
        ("每张牌的图片", job.PNGS),
        ("Tabletop Simulator 的图片", job.TABLETOP),
    ):
        if any(path.startswith(name) for path in files):
            click.echo(f"{what}：{out / name}")
    advice = "牌都没有变，变的是地图、地形或地图规则。"
    if job.CARDS in files:
        advice = _advice(options, job.MAP in files)
    click.echo(f"打印时请选“实际大小”，不要缩放。{advice}")


def _advice(options: Options, has_map: bool) -> str:
    if options.layout == Layout.FOLD:
        return "全部单面打印。牌沿虚线对折、粘牢，再裁开。"
    if options.layout == Layout.SINGLE:
        width, height = options.size
        order = "单数页是正面，双数页是牌背" if options.backs else "只有正面"
        return (
            f"请告诉印刷店：成品 {width:g}×{height:g} 毫米，出血 {options.bleed:g} 毫米，{order}。"
        )
    others = "地图和标记" if has_map else "其余的"
    return f"牌要双面打印，选“长边翻转”；{others}要单面打印。" if options.backs else ""
