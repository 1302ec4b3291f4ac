"""The set as PNG files: one for each card, and sheets for Tabletop Simulator."""

import io
import re
from collections.abc import Callable, Iterator, Sequence
from math import ceil

from PIL import Image

from sgc.compiler.backends.print.faces import BACKS, Face, with_backs
from sgc.compiler.backends.print.typesetter import MM_PER_INCH, Typesetter
from sgc.compiler.source import RARE

_DOTS_PER_INCH = 300
# Tabletop Simulator's limits. It shows a sheet's last cell in place of a hidden card.
_COLUMNS, _ROWS, LARGEST_TEXTURE = 10, 7, 4096
_LEAST_SIDE = 2
_BATCH = 24
_LONGEST_NAME = 24

Progress = Callable[[str], None]


def _drawn(
    cards: Sequence[Face], width: int, setter: Typesetter, progress: Progress
) -> dict[Face, bytes]:
    """With their backs. A few at a time, which bounds memory and lets progress show."""
    faces = with_backs(cards)
    drawn: list[bytes] = []
    for start in range(0, len(faces), _BATCH):
        drawn += setter.pictures(faces[start : start + _BATCH], width)
        progress(f"{len(drawn)}/{len(faces)}")
    return dict(zip(faces, drawn, strict=True))


def singles(
    cards: Sequence[Face], setter: Typesetter, progress: Progress
) -> Iterator[tuple[str, bytes]]:
    width = round(setter.options.size[0] / MM_PER_INCH * _DOTS_PER_INCH)
    drawn = _drawn(cards, width, setter, progress)
    for number, card in enumerate(cards, 1):
        # The number keeps names apart, and clear of those that Windows reserves, such as CON.
        yield f"{number:03}-{_safe(card.title)}.png", drawn[card]
    for kind in dict.fromkeys(card.kind for card in cards):
        yield f"背面-{kind}.png", drawn[BACKS[kind]]


def _safe(name: str) -> str:
    """In capitals, since Windows would take an earlier print's "a" for this one's "A"."""
    return re.sub(f"[^\\w{RARE}]", "_", name).upper()


def tiles(faces: Sequence[Face], setter: Typesetter) -> Iterator[tuple[str, bytes]]:
    """One of each, since Tabletop Simulator can copy it."""
    distinct = list(dict.fromkeys(faces))
    pngs = setter.pictures(distinct, LARGEST_TEXTURE // _COLUMNS)
    for number, (face, png) in enumerate(zip(distinct, pngs, strict=True), 1):
        name = _safe(face.facts["side"] + face.name[:_LONGEST_NAME])
        yield f"{face.kind}-{number}-{name}.png", opaque(png)


def tabletop(
    cards: Sequence[Face], setter: Typesetter, progress: Progress
) -> Iterator[tuple[str, bytes]]:
    """A sheet's name gives the numbers that the game asks for when it is imported."""
    wide, high = setter.options.size
    width = min(LARGEST_TEXTURE // _COLUMNS, int((LARGEST_TEXTURE // _ROWS - 1) * wide / high))
    drawn, most = _drawn(cards, width, setter, progress), _COLUMNS * _ROWS - 1
    for kind in dict.fromkeys(card.kind for card in cards):
        deck, back = [drawn[card] for card in cards if card.kind == kind], drawn[BACKS[kind]]
        yield f"{kind}-背面.png", opaque(back)
        for number, start in enumerate(range(0, len(deck), most), 1):
            fronts = deck[start : start + most]
            rows = max(ceil((len(fronts) + 1) / _COLUMNS), _LEAST_SIDE)
            columns = max(ceil((len(fronts) + 1) / rows), _LEAST_SIDE)
            name = f"{kind}-{number}-宽{columns}-高{rows}-共{len(fronts)}张.png"
            yield name, _sheet(fronts, back, columns, rows)


def _sheet(fronts: Sequence[bytes], hidden: bytes, columns: int, rows: int) -> bytes:
    width, height = Image.open(io.BytesIO(hidden)).size
    sheet = Image.new("RGB", (columns * width, rows * height), "white")
    for index, png in (*enumerate(fronts), (columns * rows - 1, hidden)):
        row, column = divmod(index, columns)
        sheet.paste(Image.open(io.BytesIO(png)), (column * width, row * height))
    return _png(sheet)


def opaque(png: bytes) -> bytes:
    """Tabletop Simulator wants RGB, and Typst writes RGBA."""
    return _png(Image.open(io.BytesIO(png)).convert("RGB"))


def _png(picture: Image.Image) -> bytes:
    data = io.BytesIO()
    picture.save(data, "PNG", compress_level=3)
    return data.getvalue()
