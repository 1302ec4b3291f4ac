"""The printed faces as small pictures, for a table on a screen."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from html import escape
from typing import NamedTuple

from PIL import Image

from sgc.compiler import ir, pictures
from sgc.compiler.backends.legend import legend
from sgc.compiler.backends.print import faces, ground
from sgc.compiler.backends.print.art import svg
from sgc.compiler.backends.print.faces import BACKS, Face
from sgc.compiler.backends.print.fonts import Fonts
from sgc.compiler.backends.print.options import Options
from sgc.compiler.backends.print.typesetter import TEMPLATES, typesetter
from sgc.compiler.syntax.files import stamp
from sgc.runtime.model.board import SIDE_NAMES

_WIDTH = 420
# The shape of the drawn scenes.
_PORTRAIT = (448, 400)
_SERIFS = "Noto Serif CJK SC, Songti SC, STZhongsong, serif"
_BACKS = {"general": faces.GENERAL, "card": faces.DECK, "event": faces.EVENT, "role": faces.ROLE}


class Wanted(NamedTuple):
    group: str
    name: str
    face: Face


def wanted(program: ir.Program) -> list[Wanted]:
    """What a game shows first comes first."""
    return [Wanted(group, name, _readable(face)) for group, name, face in _faces(program)]


def _faces(program: ir.Program) -> Iterator[tuple[str, str, Face]]:
    for name, kind in _BACKS.items():
        yield "backs", name, BACKS[kind]
    for general in program.generals:
        yield "generals", general.source.name, faces.general_face(program, general)
    for cell in (one for row in ground.cell_faces(program) for one in row):
        yield "cells", cell.facts["cell"], cell
    for card in program.cards + program.events:
        yield "cards", card.source.name, faces.card_face(program, card)
    if mode := program.mode:
        for role in (one for one in mode.roles if one.source.name in mode.seating(mode.players)):
            yield "roles", role.source.name, faces.role_face(mode, role)
    for key in legend(program):
        yield "tiles", key.name, ground.cell_face(key)
        for side, name in enumerate(SIDE_NAMES if key.facts.is_sided else ()):
            yield "tiles", f"{key.name} {side}", ground.cell_face(key, name)
    cards = {one.source.name: one for one in program.cards}
    for name, row in {f"{row.name} {row.suit} {row.rank}": row for row in program.deck}.items():
        yield "cards", name, faces.card_face(program, cards[row.name], row)


def _readable(face: Face) -> Face:
    """The check has warned of a picture that cannot be read."""
    if face.picture and any(pictures.problems(face.picture)):
        layout = "general" if face.facts["layout"] == "portrait" else face.facts["layout"]
        return replace(face, picture=None, facts=face.facts | {"layout": layout})
    return face


def portrait(face: Face) -> tuple[bytes, str]:
    """Its art alone, which needs no font of this machine's, and the suffix for that."""
    if face.picture:
        return pictures.cropped(face.picture, *_PORTRAIT, face.framing), "jpg"
    surname = face.facts["surname"]
    on_flag = (
        f'<text x="77" y="45.5" font-size="{14 if len(surname) == 1 else 9}" font-weight="bold" '
        f'text-anchor="middle" dominant-baseline="central" fill="{face.art.colours.dark}" '
        f'font-family="{_SERIFS}">{escape(surname)}</text></svg>'
    )
    return svg(face.art, False).replace(b"</svg>", on_flag.encode()), "svg"


class Painter:
    """Raises `NoFont`."""

    def __init__(self, font: str | None) -> None:
        self._fonts = Fonts(font)
        self._style = sha256(repr((TEMPLATES, self._fonts.settings(), _WIDTH)).encode()).digest()

    def digest(self, face: Face) -> str:
        """Of all that its picture depends on, without drawing it."""
        path = face.picture and pictures.path_of(face.picture)
        art = (path.absolute(), stamp(path)) if path else svg(face.art, False)
        described = ascii((face.name, face.facts, face.art.colours, face.framing, art))
        return sha256(self._style + described.encode()).hexdigest()[:24]

    def webps(self, some: Sequence[Face]) -> list[bytes]:
        # This brings in the fonts that rare characters need.
        self._fonts.lacking(face.name + str(face.facts) for face in some)
        with typesetter(self._fonts, Options()) as setter:
            return list(map(_webp, setter.pictures(some, _WIDTH)))


def _webp(png: bytes) -> bytes:
    data = io.BytesIO()
    Image.open(io.BytesIO(png)).convert("RGB").save(data, "WEBP", quality=82, method=2)
    return data.getvalue()
