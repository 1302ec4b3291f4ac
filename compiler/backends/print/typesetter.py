"""Runs Typst. A designer's text reaches it only as JSON, in a folder that holds nothing else."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

import typst

from sgc.compiler.backends.look import INK, PAPER, RED_SUIT, faction_colours
from sgc.compiler.backends.print.art import BRIGHT_GOLD, Art, svg
from sgc.compiler.backends.print.faces import Face
from sgc.compiler.backends.print.fonts import Fonts
from sgc.compiler.backends.print.options import Options
from sgc.compiler.pictures import with_bleed

TEMPLATES = {
    one.name: one.read_text(encoding="utf-8")
    for one in files(__package__).joinpath("templates").iterdir()
    if one.name.endswith(".typ")
}
MM_PER_INCH = 25.4
# A framed picture's window, in millimetres on a card of the usual size.
_WINDOW = (56, 50)
# About 400 dots an inch.
_DOTS_PER_MM = 16


class Typesetter:
    def __init__(self, folder: Path, fonts: Fonts, options: Options) -> None:
        self._folder, self.fonts, self.options = folder, fonts, options
        self._assets: dict[object, str] = {}
        for name, text in TEMPLATES.items():
            (folder / name).write_text(text, encoding="utf-8")

    def art(self, art: Art) -> str:
        """The name under which the templates find it."""
        if art not in self._assets:
            self._store(art, "svg", svg(art, self.options.save_ink))
        return self._assets[art]

    def describe(self, face: Face, bleed: float = 0) -> dict[str, Any]:
        """Its picture, if it names one, must be readable."""
        picture = self._picture(face, bleed)
        return {
            **face.facts,
            "name": face.name,
            "colours": face.art.colours._asdict(),
            "art": picture or (self.art(face.art) if face.art.scene else None),
            "has-picture": picture is not None,
            "framed": face.framing is not None,
            "bleed": bleed,
        }

    def overfull(self, faces: Sequence[Face]) -> list[list[str]]:
        """For each card, the parts that have no room at a readable size."""
        data = {"faces": [face.facts | {"name": face.name} for face in faces]}
        found = self._compiler("fitting.typ", data).query("<overfull>", field="value", one=True)
        return cast(list[list[str]], json.loads(found))

    def pdf(self, template: str, data: dict[str, Any]) -> bytes:
        return cast(bytes, self._compiler(template, data).compile(format="pdf", pdf_tags=False))

    def pngs(self, template: str, data: dict[str, Any], pixels_per_mm: float) -> list[bytes]:
        ppi = pixels_per_mm * MM_PER_INCH
        pages = self._compiler(template, data).compile(format="png", ppi=ppi)
        return pages if isinstance(pages, list) else [cast(bytes, pages)]

    def pictures(self, faces: Sequence[Face], width: int) -> list[bytes]:
        """A PNG of each, so many pixels wide."""
        if not faces:
            return []
        data = {"faces": [self.describe(face) for face in faces]}
        return self.pngs("singles.typ", data, width / self.options.size[0])

    def _picture(self, face: Face, bleed: float) -> str | None:
        if face.picture is None:
            return None
        is_full_art = face.facts["layout"] in ("portrait", "cell")
        lengths = (*self.options.size, bleed) if is_full_art else (*_WINDOW, 0)
        width, height, margin = (round(length * _DOTS_PER_MM) for length in lengths)
        key = (face.picture, width, height, face.framing, margin)
        if key not in self._assets:
            self._store(key, "jpg", with_bleed(*key))
        return self._assets[key]

    def _store(self, key: object, suffix: str, data: bytes) -> None:
        self._assets[key] = f"{len(self._assets)}.{suffix}"
        (self._folder / self._assets[key]).write_bytes(data)

    def _compiler(self, template: str, data: dict[str, Any]) -> typst.Compiler:
        palette = {"paper": PAPER, "ink": INK, "gold": BRIGHT_GOLD, "red": RED_SUIT}
        style = {
            "fonts": self.fonts.settings(),
            "size": self.options.size,
            "save-ink": self.options.save_ink,
            "palette": palette | {"jade": faction_colours("吴").main},
        }
        for name, value in (("style", style), ("data", data)):
            (self._folder / f"{name}.json").write_text(json.dumps(value), encoding="utf-8")
        return typst.Compiler(self._folder / template, self._folder, self.fonts.book)


@contextmanager
def typesetter(fonts: Fonts, options: Options) -> Iterator[Typesetter]:
    with TemporaryDirectory(prefix="sgc-print-", ignore_cleanup_errors=True) as folder:
        yield Typesetter(Path(folder), fonts, options)
