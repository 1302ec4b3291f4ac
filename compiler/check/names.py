"""Ties each name to its definition, and reports those that have none.

It goes by lines rather than by the tree, so a name is checked even beside another mistake.
"""

from collections.abc import Iterable

from sgc.compiler.check.world import World
from sgc.compiler.diagnostics import Report
from sgc.compiler.syntax.definitions import ParsedFile
from sgc.compiler.syntax.folding import name_key
from sgc.compiler.syntax.lines import NAMES
from sgc.compiler.syntax.tree import DeckDef, ModeDef, TestDef, Word, printed


def bind_shared(world: World, files: Iterable[ParsedFile]) -> None:
    """Nothing looks into a file of tests, which can wait until it is checked."""
    for parsed in files:
        if not all(isinstance(one, TestDef) for one in parsed.definitions):
            bind(world, parsed)


def bind(world: World, parsed: ParsedFile) -> None:
    # An editor keeps its files from one keystroke to the next, and names seldom change.
    names = (world.names, set(world.skills))
    if parsed.bound_to == names:
        return
    parsed.bound_to = names
    named = [word for reading in parsed.readings.values() for word in reading.names]
    texts = [one for one in printed(parsed.definitions) if one.is_text and not one.stop]
    bind_words(world, named + [word for one in texts for word in one.words])


def bind_words(world: World, words: Iterable[Word]) -> None:
    for word in words:
        if word.kind in NAMES:
            word.text = world.spelling(word.kind, word.typed)


def check(world: World, parsed: ParsedFile, report: Report) -> None:
    """A test's names are left to its own check, since they may carry a suit and rank."""
    for top, definition in parsed.blocks.items():
        if not (isinstance(definition, TestDef) or world.has_replaced(definition)):
            named = [word for one in parsed.under(top) for word in one.names]
            if isinstance(definition, DeckDef):
                # It simply goes without the cards that are left out.
                named = [one for one in named if ("CARD", name_key(one.text)) not in world.gone]
            elif isinstance(definition, ModeDef):
                # Its own check says that it has no map.
                named = [one for one in named if one.kind != "CELL"]
            check_words(world, named, report)


def check_words(world: World, named: Iterable[Word], report: Report) -> None:
    look_up = {
        "CARD": world.any_card,
        "SKILL": world.skill_owners,
        "QUOTED": world.trait,
        "PILE": world.pile,
        "FACTION": world.faction,
        "CELL": world.cell,
        "OWN_TAG": world.tag,
    }
    for word in named:
        if word.kind in look_up:
            with report.catching():
                look_up[word.kind](word)
