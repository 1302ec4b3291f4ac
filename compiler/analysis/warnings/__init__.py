"""Design warnings: what compiles, but is unlikely to be what the designer meant."""

from collections.abc import Iterator
from functools import cached_property

from sgc.compiler import pictures
from sgc.compiler.analysis.warnings import (
    branches,
    descriptions,
    free_actions,
    futility,
    losses,
    paper,
    placeholders,
    silences,
    slips,
)
from sgc.compiler.analysis.warnings.supply import Supply
from sgc.compiler.check.definitions import Checked
from sgc.compiler.check.game import Game
from sgc.compiler.diagnostics import Diagnostic
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.definitions import ParsedFile

_DRESSED = (tree.GeneralDef, tree.CardDef, tree.LookDef, tree.TerrainDef)


class Reviewer:
    def __init__(self, game: Game, files: list[ParsedFile]) -> None:
        self.game = game
        self.files = files

    @cached_property
    def supply(self) -> Supply:
        return Supply(self.game, self.files)

    def review(self, parsed: ParsedFile, checked: Checked, sound: bool) -> list[Diagnostic]:
        """`sound` is whether the file has no errors, so that every warning due has been found."""
        found = [one for d in parsed.definitions for one in self._definition(d, checked)]
        found += placeholders.review(parsed.file)
        found += losses.review(parsed) if sound else ()
        return silences.apply(parsed, list(dict.fromkeys(found)), sound)

    def _definition(self, one: tree.Definition, checked: Checked) -> Iterator[Diagnostic]:
        if self.game.world.has_replaced(one):
            return
        yield from slips.of_names(one)
        if isinstance(one, _DRESSED) and one.look.picture:
            yield from pictures.problems(one.look.picture)
        siblings = [*filter(None, map(checked.worded.get, tree.printed([one])))]
        for printed in tree.printed([one]):
            yield from paper.review(printed, checked)
            if (sound := checked.worded.get(printed)) and not sound.paper:
                yield from self.supply.review(printed)
                yield from slips.of_clauses(printed)
                yield from slips.of_terrain(printed, self.game.world)
                yield from branches.review(printed)
                yield from branches.of_crowds(sound)
                yield from free_actions.review(sound)
                yield from futility.review(sound, siblings)
                yield from descriptions.review(sound, self.game.world)
