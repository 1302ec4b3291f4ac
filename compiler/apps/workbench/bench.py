"""What the workbench shows, and how it is brought up to date after a change."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from sgc.compiler import ir, pictures
from sgc.compiler.apps.caching import FileCache
from sgc.compiler.apps.setup import Setup
from sgc.compiler.apps.workbench.salvage import faulty, salvage
from sgc.compiler.backends.python.loader import load, run
from sgc.compiler.check import unread
from sgc.compiler.check.packs import Reader
from sgc.compiler.diagnostics import Diagnostic, Fault, in_order
from sgc.compiler.pipeline import Compilation, Project
from sgc.compiler.syntax import files
from sgc.compiler.syntax.definitions import ParsedFile
from sgc.compiler.syntax.tree import (
    CardDef,
    Definition,
    GeneralDef,
    Look,
    MapRuleDef,
    TerrainDef,
    TestDef,
)

# A skill is a terrain or a map rule.
Item = ir.General | ir.Card | ir.Skill
# Draws the printed faces of some of a program's items, and says what is wrong with them.
Draw = Callable[[ir.Program, Sequence[Item]], tuple[list[bytes], list[Diagnostic]]]
# So that the first faces appear before the last are drawn, and a new save need not wait.
_FACES_AT_ONCE, _TESTS_AT_ONCE = 6, 40


@dataclass
class Card:
    name: str
    # Each skill with its name, or a card alone.
    texts: list[tuple[str, ir.Worded]]
    # Names all that its face depends on.
    key: str
    item: Item
    # Its definition has a mistake now, and this is how it last was.
    is_stale: bool = False

    @property
    def is_general(self) -> bool:
        return isinstance(self.item, ir.General)

    @property
    def has_face(self) -> bool:
        """A map rule is only text."""
        return not isinstance(self.item, ir.Skill) or isinstance(self.item.source, TerrainDef)


@dataclass
class Sheet:
    """One of the designer's files."""

    path: str
    diagnostics: list[Diagnostic]
    cards: list[Card] = field(default_factory=list)
    tests: int = 0
    # The name of each that could be run, and its failure if it failed. None until they have been.
    results: list[tuple[str, str | None]] | None = None

    @property
    def is_testing(self) -> bool:
        return bool(self.tests) and self.results is None


class Face(NamedTuple):
    png: bytes
    # Made from the picture itself, so that a browser never shows one that it kept from before.
    address: str
    # What printing it would complain of.
    problems: list[Diagnostic]


class Bench:
    def __init__(
        self, roots: Sequence[Path], setup: Setup, draw: Draw | None, were_typed: bool
    ) -> None:
        self.roots, self.setup, self.draw, self.were_typed = roots, setup, draw, were_typed
        self.sheets: list[Sheet] = []
        # By a card's key.
        self.faces: dict[str, Face] = {}
        # All of the game that can be played.
        self.program: ir.Program | None = None
        self.project: Project | None = None
        self.not_read: list[Diagnostic] = []
        self._cache = FileCache()
        # By file: the cards that it last showed.
        self._shown: dict[str, list[Card]] = {}
        self._seen: set[ParsedFile] = set()

    def update(self) -> Iterator[None]:
        """Pauses whenever there is more to show, and may be abandoned at any pause."""
        self.not_read = unread.warnings(self.roots, self.were_typed)
        self.project = project = self._open(self._cache.read)
        compilation, own = project.compile(), project.own_files
        sound = compilation.program or project.program()
        # A change to the designer's files can break a bundled one that depends on them.
        shown = [one for one in project.files if one in own or faulty(project, one)]
        self.sheets = [self._sheet(project, sound, one) for one in shown]
        self._shown = {
            # An editor that saves in two steps leaves the file empty in between.
            sheet.path: sheet.cards if parsed.blocks else self._shown.get(sheet.path, [])
            for sheet, parsed in zip(self.sheets, shown, strict=True)
        }
        edited = {one.file.path for one in own if one not in self._seen}
        self._seen = set(own)
        if compilation.program is None:
            compilation = salvage(project, self._cache.read, self._open)
        self.program = compilation.program
        for first in (True, False):
            sheets = [one for one in self.sheets if (one.path in edited) == first]
            yield from self._draw(sound, [card for sheet in sheets for card in sheet.cards])
            yield
            yield from self._test([one for one in sheets if one.tests], compilation)
        wanted = {card.key for cards in self._shown.values() for card in cards}
        self.faces = {key: face for key, face in self.faces.items() if key in wanted}

    def _open(self, read: Reader) -> Project:
        return self.setup.open(self.roots, True, read)

    def _sheet(self, project: Project, sound: ir.Program, parsed: ParsedFile) -> Sheet:
        tests = sum(isinstance(one, TestDef) for one in parsed.definitions)
        sheet = Sheet(parsed.file.path, project.diagnose(parsed), tests=tests)
        items: list[Item] = [*sound.generals, *sound.cards, *sound.events]
        items += [*sound.terrains, *sound.map_rules]
        by_source: dict[Definition, Item] = {item.source: item for item in items}
        before = {c.name: replace(c, is_stale=True) for c in self._shown.get(sheet.path, ())}
        bad = faulty(project, parsed)
        for top, one in parsed.blocks.items():
            counts = top in bad or not project.game.world.has_replaced(one)
            if one in by_source and top not in bad:
                sheet.cards.append(_card(sound, by_source[one]))
            elif (
                isinstance(one, GeneralDef | CardDef | MapRuleDef) and counts and one.name in before
            ):
                sheet.cards.append(before[one.name])
        # A heading, or a whole file, that cannot be read may be any of them.
        if None in parsed.blocks.values() or (parsed.diagnostics and not parsed.blocks):
            here = {card.name for card in sheet.cards}
            sheet.cards += [card for name, card in before.items() if name not in here]
        return sheet

    def _draw(self, program: ir.Program, cards: list[Card]) -> Iterator[None]:
        cards = [card for card in cards if card.has_face]
        undrawn = iter([card for card in cards if card.key not in self.faces and not card.is_stale])
        while self.draw and (some := list(islice(undrawn, _FACES_AT_ONCE))):
            images, problems = self.draw(program, [card.item for card in some])
            for card, image in zip(some, images, strict=True):
                own = [one for one in problems if one.span == card.item.source.span]
                address = f"/faces/{sha256(image).hexdigest()[:20]}.png"
                self.faces[card.key] = Face(image, address, own)
            yield

    def _test(self, sheets: list[Sheet], compilation: Compilation) -> Iterator[None]:
        content = load(compilation.program) if sheets and compilation.program else None
        for sheet in sheets:
            results = []
            for scenario in (one for one in compilation.scenarios if one.file == sheet.path):
                assert content is not None
                results.append((scenario.name, run(content, scenario).failure))
                if not len(results) % _TESTS_AT_ONCE:
                    yield
            sheet.results = results
            yield

    def messages(self, sheet: Sheet) -> list[Diagnostic]:
        """A face is drawn once, but its definition moves as lines come and go above it."""
        drawn = [card for card in sheet.cards if card.key in self.faces and not card.is_stale]
        printing = [
            replace(one, span=card.item.source.span)
            for card in drawn
            for one in self.faces[card.key].problems
        ]
        return in_order(sheet.diagnostics + printing)


def _card(program: ir.Program, item: Item) -> Card:
    facts: tuple[object, ...]
    texts: list[tuple[str, ir.Worded]]
    if isinstance(item, ir.General):
        general = item.source
        texts = [(skill.source.name, skill) for skill in item.skills]
        facts = (general.factions, general.health, general.shield, general.gender, program.colours)
        facts += tuple((skill.source.derived, skill.tags) for skill in item.skills)
    elif isinstance(item, ir.Skill):
        texts = [("", item)]
        facts = (item.source.facts,) if isinstance(item.source, TerrainDef) else ()
    else:
        card, texts = item.source, [("", item)]
        rows = [row for row in program.deck if row.name == card.name]
        facts = (card.category, card.attack_range, rows, item.traits, item.nature)
    source = item.source
    if isinstance(item, ir.Skill):
        look, title = source.look if isinstance(source, TerrainDef) else Look(), ""
    else:
        look, title = item.look, program.packs[item.pack].title
    try:
        picture = look.picture and (path := pictures.path_of(look.picture), files.stamp(path))
    except Fault:
        picture = None
    facts += (title, replace(look, picture=None), picture)
    described = repr((source.name, [(name, one.text) for name, one in texts], facts)).encode()
    return Card(source.name, texts, sha256(described).hexdigest()[:20], item)
