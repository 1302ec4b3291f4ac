"""Single faces, quickly, exactly as they would be printed."""

from collections.abc import Sequence
from dataclasses import replace

from sgc.compiler import ir, pictures
from sgc.compiler.backends.legend import Key
from sgc.compiler.backends.print.faces import BACKS, GENERAL, Face, card_face, general_face
from sgc.compiler.backends.print.fonts import Fonts, NoFont
from sgc.compiler.backends.print.ground import TERRAIN, cell_face
from sgc.compiler.backends.print.options import Options
from sgc.compiler.backends.print.problems import missing_glyphs, text_problems
from sgc.compiler.backends.print.typesetter import typesetter
from sgc.compiler.diagnostics import Diagnostic
from sgc.compiler.syntax.tree import TerrainDef

__all__ = ["NoFont", "Previewer"]
_WIDTH = 504


class Previewer:
    def __init__(self, font: str | None = None) -> None:
        self._fonts = Fonts(font)
        # Typst loads a font when it first needs it, which should not delay the first preview.
        with typesetter(self._fonts, Options()) as setter:
            setter.pictures([BACKS[GENERAL]], 8)

    def faces(
        self, program: ir.Program, wanted: Sequence[ir.General | ir.Card | ir.Skill]
    ) -> tuple[list[bytes], list[Diagnostic]]:
        """A PNG for each. A card has the suit and rank of its first copy in the deck.

        A skill must be a terrain, which is drawn as a tile.
        """
        faces = [_face(program, one) for one in wanted]
        with typesetter(self._fonts, Options()) as setter:
            problems = list(text_problems([one for one in faces if one.kind != TERRAIN], setter))
            for tile in (one for one in faces if one.kind == TERRAIN):
                assert tile.source
                problems += missing_glyphs(tile.source, tile.facts, self._fonts)
            return setter.pictures(faces, _WIDTH), problems


def _face(program: ir.Program, one: ir.General | ir.Card | ir.Skill) -> Face:
    if isinstance(one, ir.Skill):
        source = one.source
        assert isinstance(source, TerrainDef)
        if source.look.picture and any(pictures.problems(source.look.picture)):
            source = replace(source, look=replace(source.look, picture=None))
        return replace(cell_face(Key(one, source, 0, False)), source=one.source)
    if one.look.picture and any(pictures.problems(one.look.picture)):
        one = replace(one, look=replace(one.look, picture=None))
    if isinstance(one, ir.General):
        return general_face(program, one)
    row = next((row for row in program.deck if row.name == one.source.name), None)
    return card_face(program, one, row)
