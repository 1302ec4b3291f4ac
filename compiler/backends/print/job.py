"""One print, from the chosen cards to the bytes of every file."""

import re
import struct
import zlib
from collections.abc import Sequence
from functools import partial

from sgc.compiler import ir
from sgc.compiler.backends.legend import legend
from sgc.compiler.backends.output import mark
from sgc.compiler.backends.print import documents, ground, images, problems
from sgc.compiler.backends.print.boxes import with_boxes
from sgc.compiler.backends.print.faces import BACKS, Face
from sgc.compiler.backends.print.fonts import REMEDY, NoFont
from sgc.compiler.backends.print.images import Progress
from sgc.compiler.backends.print.marks import marks_of
from sgc.compiler.backends.print.options import Layout
from sgc.compiler.backends.print.tokens import in_print, token_sheets
from sgc.compiler.backends.print.typesetter import TEMPLATES, Typesetter
from sgc.compiler.backends.supplies import supplies
from sgc.compiler.diagnostics import Diagnostic

CARDS, MAP, REFERENCE = "print/cards.pdf", "print/map.pdf", "print/reference.pdf"
TOKENS, PNGS, TABLETOP = "print/tokens.pdf", "print/png", "print/tts"
# Where an earlier print may have left files.
PLACES = ("print/*.pdf", f"{PNGS}/*.png", f"{TABLETOP}/*.png")
# The signature and the header chunk, which must come first.
_PNG_HEAD = 33


def check(program: ir.Program, cards: Sequence[Face], setter: Typesetter) -> list[Diagnostic]:
    """The reference covers the whole game, so every definition needs its characters."""
    entries = [*documents.entries(program), *documents.map_entries(program)]
    found = [
        one
        for source, heading, entry in entries
        for one in problems.missing_glyphs(source, (heading, entry), setter.fonts)
    ]
    reported = {one.span for one in found}
    found += [
        one
        for one in problems.text_problems(cards, setter)
        if one.code != "missing-glyph" or one.span not in reported
    ]
    found += problems.bad_pictures([*cards, *map(ground.cell_face, legend(program))])
    if not found:
        # A 描述 need not name the tokens that its sentences lay.
        for one in in_print(program, cards):
            names = [*supplies([one]).tokens, *marks_of(one)]
            found += problems.missing_glyphs(one.source, names, setter.fonts)
    if not found:
        _check_own_words(program, cards, setter)
    return list(dict.fromkeys(found))


def _check_own_words(program: ir.Program, cards: Sequence[Face], setter: Typesetter) -> None:
    fixed = [re.sub("//.*", "", template) for template in TEMPLATES.values()]
    data = (documents.reference(program, setter), list(BACKS), [card.facts for card in cards])
    cells = [face.facts for row in ground.cell_faces(program) for face in row]
    tokens = token_sheets(program, cards, setter.options)
    if lacking := setter.fonts.lacking([*fixed, *problems.strings((data, cells, tokens))]):
        raise NoFont(f"字体里没有印刷要用到的{problems.named(lacking)}。{REMEDY}")


def render(
    program: ir.Program, cards: Sequence[Face], setter: Typesetter, progress: Progress
) -> dict[str, bytes]:
    """Every file, by its path under the output folder. `check` must have found nothing."""
    board = documents.map_sheets(program, setter) if program.board else None
    is_single = setter.options.layout == Layout.SINGLE
    lay_out = documents.card_pages if is_single else documents.card_sheets
    laid_out = lay_out(cards, setter) if cards else None
    files = {}
    for name, what, template, data in (
        (CARDS, f"{len(cards)} 张牌", "pages.typ" if is_single else "sheets.typ", laid_out),
        (TOKENS, "标记", "tokens.typ", token_sheets(program, cards, setter.options)),
        (MAP, "地图", "map.typ", board),
        (REFERENCE, "速查页", "reference.typ", documents.reference(program, setter)),
    ):
        if data:
            progress(f"正在排版：{what}")
            files[name] = setter.pdf(template, data | {"mark": mark(name)})
    if is_single and cards:
        files[CARDS] = with_boxes(files[CARDS])
    for wanted, folder, what, draw in (
        (setter.options.pngs, PNGS, "每张牌的图片", images.singles),
        (setter.options.tabletop, TABLETOP, "Tabletop Simulator 的图片", images.tabletop),
    ):
        counted = partial(_count, progress, what)
        for name, png in draw(cards, setter, counted) if wanted else ():
            files |= _marked(f"{folder}/{name}", png)
    if setter.options.tabletop and board:
        wide, high = setter.options.size
        longest = max(len(board["cells"]) * high, len(board["cells"][0]) * wide)
        scale = min((images.LARGEST_TEXTURE - 1) / longest, 8)
        [png] = setter.pngs("board.typ", board, scale)
        files |= _marked(f"{TABLETOP}/地图.png", images.opaque(png))
        for name, png in images.tiles(ground.tile_faces(program), setter):
            files |= _marked(f"{TABLETOP}/{name}", png)
    return files


def _count(progress: Progress, what: str, done: str) -> None:
    progress(f"正在生成{what}：{done}")


def _marked(name: str, png: bytes) -> dict[str, bytes]:
    chunk = b"iTXtComment\0\0\0\0\0" + mark(name).encode("utf-8")
    framed = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return {name: png[:_PNG_HEAD] + framed + png[_PNG_HEAD:]}
