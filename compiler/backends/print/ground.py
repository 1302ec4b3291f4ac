"""What the cells of the map show, and the tiles that are laid over them."""

from sgc.compiler import ir
from sgc.compiler.backends import tables
from sgc.compiler.backends.legend import Key, legend
from sgc.compiler.backends.print.art import Art
from sgc.compiler.backends.print.faces import Face, breakable, durability_face
from sgc.runtime.model.board import SIDE_NAMES

TERRAIN = "地形"
_SCENES = {
    "land": ("land", ""),
    "sea": ("sea", ""),
    "city": ("stronghold", "gate"),
    "palace": ("stronghold", "palace"),
}
_LANDSCAPES = 7
# A longer text would hide the picture, or be too small to read across a table.
_LONGEST_TEXT = 72
# Of each terrain that an effect makes, shared between the sides if it has them.
_TILES = 6


def cell_face(key: Key, side: str = "", cell: str = "", landscape: int = 0) -> Face:
    """With no `cell`, it is a tile."""
    look, facts = key.source.look, key.facts
    text = "" if key.is_usual else key.rule.text
    walls = f"耐久值 {facts.durability}" if facts.durability and not key.is_usual else ""
    shown = {
        "layout": "cell",
        "cell": cell,
        "side": side,
        "symbol": "" if key.drawing or look.picture else facts.symbol,
        "text": breakable(text) if len(text) <= _LONGEST_TEXT else "效果见速查页。",
        "walls": walls,
        "artist": look.artist,
    }
    motif = "palace" if facts.is_throne else "gate" if facts.is_camp or walls else ""
    scene, motif = _SCENES.get(key.drawing, ("terrain", motif or "tents" * facts.is_sided))
    art = Art(scene, key.colours, motif, str(landscape % _LANDSCAPES))
    return Face(TERRAIN, key.name, art, shown, key.source, look.picture, look.framing)


def cell_faces(program: ir.Program) -> list[list[Face]]:
    """From north to south."""
    keys = {key.name: key for key in legend(program)}
    return [
        [cell_face(keys[one.terrain], one.side, one.name, x + 3 * y) for x, one in enumerate(row)]
        for y, row in enumerate(tables.board(program))
    ]


def tile_faces(program: ir.Program) -> list[Face]:
    """One for each physical tile."""
    found = []
    for key in (one for one in legend(program) if one.is_made):
        sides = SIDE_NAMES if key.facts.is_sided else ("",)
        for side in sides:
            found += [cell_face(key, side)] * (_TILES // len(sides))
    return found


def durability_faces(program: ir.Program) -> list[Face]:
    """One for each cell and each tile that has any."""
    found = []
    for key in legend(program):
        if most := key.facts.durability:
            face = durability_face(most, key.colours, "" if key.is_usual else key.name)
            found += [face] * (key.cells + _TILES * key.is_made)
    return found
