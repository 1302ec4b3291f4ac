"""The terrains that a player can meet, and what there is to say of each."""

from collections import Counter
from typing import NamedTuple

from sgc.compiler import ir
from sgc.compiler.backends.look import Colours, drawing, terrain_colours
from sgc.compiler.backends.supplies import supplies
from sgc.compiler.syntax.folding import name_key
from sgc.compiler.syntax.tree import TerrainDef
from sgc.runtime.model.board import STANDARD, Terrain

_USUAL_ROLES = {one.name: (one.is_sided, one.is_camp, one.is_throne) for one in STANDARD}


class Key(NamedTuple):
    """One line of the legend."""

    rule: ir.Skill
    source: TerrainDef
    # How many the printed map has.
    cells: int
    # An effect can turn a cell into it.
    is_made: bool

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def facts(self) -> Terrain:
        return self.source.facts

    @property
    def colours(self) -> Colours:
        return terrain_colours(self.facts)

    @property
    def drawing(self) -> str:
        return drawing(self.facts)

    @property
    def is_usual(self) -> bool:
        """The rules say all that there is to say of it."""
        source = self.source
        roles = source.is_sided, source.is_camp, source.is_throne
        is_walled = self.facts.durability and not source.is_throne
        more = self.rule.text or source.rulings or source.look.picture or is_walled
        return _USUAL_ROLES.get(self.name) == roles and not more

    @property
    def extent(self) -> str:
        return f"{self.cells} 格" if self.cells else "由效果变出"

    @property
    def purpose(self) -> str:
        """What its fields mean, where its text gives only its sentences."""
        facts = self.facts
        said = "主公从这里出发，主公技在这里有效。" * facts.is_throne
        if facts.is_camp:
            said += f"待命的武将从{'己方' * facts.is_sided}{self.name}上场。"
        if facts.durability and not self.is_usual:
            said += f"有 {facts.durability} 点耐久值，先于其中角色的体力扣除。"
        return said or "可以通行。" * (not self.rule.text)


def legend(program: ir.Program) -> list[Key]:
    """A terrain that is neither on the map nor made by any effect is left out."""
    if program.ground is None:
        return []
    counts, made = Counter(program.ground.terrain.values()), supplies(program.worded).tiles
    keys = (
        Key(one, one.source, counts[one.source.name], name_key(one.source.name) in made)
        for one in program.terrains
        if isinstance(one.source, TerrainDef)
    )
    return [key for key in keys if key.cells or key.is_made]


def needs_explaining(program: ir.Program) -> bool:
    """Whether the map has anything that the rulebook does not tell of."""
    keys = legend(program)
    return bool(keys and program.map_rules) or not all(key.is_usual for key in keys)
