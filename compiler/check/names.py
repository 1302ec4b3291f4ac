"""Ties each name to its definition, and reports those that have none.

It goes by lines rather than by the tree, so a name is checked even beside another mistake.
"""

from sgc.compiler.check.world import World
from sgc.compiler.diagnostics import Report
from sgc.compiler.syntax.definitions import ParsedFile
from sgc.compiler.syntax.tree import TestDef


def bind(world: World, parsed: ParsedFile) -> None:
    # An editor keeps its files from one keystroke to the next, and names seldom change.
    names = (world.names, set(world.skills))
    if parsed.bound_to == names:
        return
    parsed.bound_to = names
    for reading in parsed.readings.values():
        for word in reading.names:
            word.text = world.spelling(word.kind, word.typed)


def check(world: World, parsed: ParsedFile, report: Report) -> None:
    """A test's names are left to its own check, since they may carry a suit and rank."""
    look_up = {
        "CARD": world.any_card,
        "SKILL": world.skill_owners,
        "QUOTED": world.trait,
        "PILE": world.pile,
        "FACTION": world.faction,
        "CELL": world.cell,
    }
    for top, definition in parsed.blocks.items():
        if isinstance(definition, TestDef) or world.has_replaced(definition):
            continue
        for word in (word for reading in parsed.under(top) for word in reading.names):
            if word.kind in look_up:
                with report.catching():
                    look_up[word.kind](word)
