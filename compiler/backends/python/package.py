"""Writes the `sg_content` package: a module for each pack, and a class for each skill and card."""

import keyword
import re
from collections.abc import Callable, Sequence
from unicodedata import normalize

from sgc.compiler import ir
from sgc.compiler.analysis import history
from sgc.compiler.backends.python.expressions import (
    BUILT_IN,
    Speller,
    call,
    constant,
    sequence,
    unique,
)
from sgc.compiler.backends.python.layout import Code
from sgc.compiler.backends.python.methods import ClassWriter
from sgc.compiler.backends.python.outlooks import MODULE, OutlookTable
from sgc.compiler.backends.python.writer import Writer
from sgc.compiler.syntax.tree import Definition, TerrainDef
from sgc.compiler.vocabulary.terms import YOU, Function
from sgc.runtime.interface import INTERFACE
from sgc.runtime.model.terms import Category

_IMPORT = "from sgc.runtime import script as rt"
# What a class may not be called, because the module needs the name for something else.
_MODULE_NAMES = ("rt", "SOURCE_MAP", MODULE, *BUILT_IN, *keyword.kwlist)

_TABLE_NUMBERS = ("opening_hand", "draw", "events", "max_rounds")


def emit_package(program: ir.Program, heading: Callable[[str], str] = str) -> dict[str, str]:
    """The package's source, by file name. Each file opens with its `heading` as a comment."""
    files: dict[str, str] = {}
    paths: dict[Definition, str] = {}
    modules = {"rt", "content", "con", "nul", "aux", "prn", MODULE, *keyword.kwlist}
    table = OutlookTable(heading(f"{MODULE}.py"))
    for pack in program.packs:
        is_plain = re.fullmatch(r"[a-z][a-z0-9_]{0,40}", pack)
        module = unique(pack if is_plain else "pack", modules)
        writer = _ModuleWriter(heading(f"{module}.py"), table)
        files[f"{module}.py"] = writer.write(program, pack)
        paths |= {key: f"{module}.{name}" for key, name in writer.names.items()}
    index = _emit_index(program, files, paths)
    index = f"# {heading('__init__.py')}\n{index}"
    return {"__init__.py": index, f"{MODULE}.py": table.out.text, **files}


def _emit_index(program: ir.Program, files: dict[str, str], paths: dict[Definition, str]) -> str:
    out = Writer()
    out.docstring("A built game. Pass `content` to `sgc.runtime.play`.")
    for line in ("", _IMPORT, "", f"rt.require({INTERFACE})", ""):
        out.line(line)
    for name in files:
        out.line(f"from . import {name.removesuffix('.py')}")
    out.line()
    out.line("content = rt.Content(")
    with out.indented():
        _list(out, "generals=[", [paths[one.source] for one in program.generals], "],")
        _list(out, "cards=[", [paths[one.source] for one in program.cards + program.events], "],")
        _list(out, "deck=[", [repr((row.name, row.suit, row.rank)) for row in program.deck], "],")
        abilities = [ability for one in program.worded for ability in one.everything]
        needs = history.needs([*abilities, *(program.mode.conditions if program.mode else ())])
        for key, deeds in needs._asdict().items():
            _list(out, f"{key}=[", [constant(deed).flat for deed in deeds], "],")
        if program.board:
            terrains = [_terrain(one, paths) for one in program.terrains]
            out.line("board=rt.Board(")
            with out.indented():
                for row in program.board.rows:
                    out.line(f"{row!r},")
                out.code("terrains=", sequence(terrains), ",")
            out.line("),")
        if program.map_rules:
            _list(out, "map_rules=[", [paths[one.source] for one in program.map_rules], "],")
        if program.rules:
            numbers = [f"{name}={value}" for name, value in program.rules.numbers.items()]
            _list(out, "rules=rt.Rules(", numbers, "),")
        if mode := program.mode:
            numbers = [f"{name}={mode.source.numbers[name]}" for name in _TABLE_NUMBERS]
            _list(out, "rules=rt.Rules(", numbers, "),")
            out.line(f"table={paths[mode.source]},")
    out.line(")")
    return out.text


def _terrain(terrain: ir.Skill, paths: dict[Definition, str]) -> Code:
    assert isinstance(terrain.source, TerrainDef)
    facts = {key: constant(value) for key, value in vars(terrain.source.facts).items() if value}
    rule = {"rule": Code(paths[terrain.source])} if terrain.source in paths else {}
    return call("rt.Terrain", **facts, **rule)


def _list(out: Writer, opening: str, items: Sequence[str], closing: str) -> None:
    out.line(opening if items else opening + closing)
    if items:
        with out.indented():
            for item in items:
                out.line(f"{item},")
        out.line(closing)


class _ModuleWriter:
    def __init__(self, heading: str, table: OutlookTable) -> None:
        self.out, self.table = Writer(), table
        self.out.line(f"# {heading}")
        self.names: dict[Definition, str] = {}
        self._taken = set(_MODULE_NAMES)

    def write(self, program: ir.Program, pack: str) -> str:
        out = self.out
        out.docstring(f"The pack {pack}.")
        out.line()
        for line in (_IMPORT, "", f"from . import {MODULE}"):
            out.line(line)
        for card in program.cards + program.events:
            if card.pack == pack:
                self._card(card)
        for general in program.generals:
            if general.pack == pack:
                self._general(general)
        for rules, base in ((program.terrains, "TerrainRule"), (program.map_rules, "MapRule")):
            self._skills(
                [one for one in rules if one.text and one.source.span.file.pack == pack], base
            )
        if program.mode and program.mode.source.span.file.pack == pack:
            self._mode(program.mode)
        self._gap()
        out.line("# The .sg file and line that each line above came from.")
        entries = [f"{line}: {place!r}" for line, place in out.source_map.items()]
        _list(out, "SOURCE_MAP = {", entries, "}")
        return out.text

    def _name(self, definition: Definition) -> str:
        # Python compares identifiers after NFKC, so two names could otherwise become one.
        letters = (c if f"_{c}".isidentifier() else "_" for c in normalize("NFKC", definition.name))
        name = "".join(letters).strip("_")
        self.names[definition] = unique(name if name.isidentifier() else f"_{name}", self._taken)
        return self.names[definition]

    def _gap(self) -> None:
        self.out.line()
        self.out.line()

    def _class(
        self,
        source: Definition,
        base: str,
        text: str,
        attributes: dict[str, object],
        groups: dict[str, Sequence[ir.Ability]],
        goal: ir.Goal | None = None,
    ) -> None:
        out = self.out
        self._gap()
        out.line(f"class {self._name(source)}(rt.{base}):")
        with out.indented():
            out.docstring(text)
            out.line()
            for key, value in {
                "name": source.name,
                "file": source.span.file.name,
                **attributes,
            }.items():
                if value or value == 0:
                    out.line(f"{key} = {value!r}")
            if goal:
                cells = Speller({})(Function(YOU, goal.cells))
                out.code("goal = ", call("staticmethod", cells))
                out.line(f"goal_tokens = {goal.tokens!r}")
            out.line()
            self.table.begin(self.names[source])
            writer = ClassWriter(out, [one for some in groups.values() for one in some], self.table)
            declared = {key: writer.declare(found) for key, found in groups.items()}
            writer.finish()
            for key, declarations in declared.items():
                if declarations:
                    out.code(f"{key} = ", sequence(declarations))

    def _card(self, card: ir.Card) -> None:
        source = card.source
        is_event = source.category == Category.EVENT
        attributes: dict[str, object] = {
            "category": "" if is_event else source.category,
            "counts_as": source.counts_as.text if source.counts_as else "",
            "nature": card.nature,
            "deals_damage": card.deals_damage or None,
            "recastable": source.recastable or None,
            "traits": card.traits,
            "attack_range": source.attack_range,
        }
        groups: dict[str, Sequence[ir.Ability]] = {
            "usages": card.usages,
            "abilities": card.abilities,
        }
        self._class(
            source, "RandomEvent" if is_event else "CardKind", card.text, attributes, groups
        )

    def _skills(self, skills: Sequence[ir.Skill], base: str = "Skill") -> Code:
        for skill in skills:
            groups: dict[str, Sequence[ir.Ability]] = {"abilities": skill.abilities}
            self._class(skill.source, base, skill.text, {"tags": skill.tags}, groups, skill.goal)
        return sequence(Code(self.names[skill.source]) for skill in skills)

    def _mode(self, mode: ir.Mode) -> None:
        roles = sequence([self._role(role, mode) for role in mode.roles])
        rules = self._skills(mode.rules, "TableRule")
        seatings = constant(tuple(map(mode.seating, mode.source.seatings)))
        self._gap()
        given = {"roles": roles, "seatings": seatings, "players": constant(mode.players)}
        declaration = call("rt.Table", constant(mode.name), **given, rules=rules)
        self.out.code(f"{self._name(mode.source)} = ", declaration)

    def _role(self, role: ir.Role, mode: ir.Mode) -> Code:
        source = role.source
        facts = {key: getattr(source, key) for key in ("is_open", "is_lord", "picks_first")}
        facts |= {"team": role.team, "candidates": mode.source.numbers["candidates"]}
        given = {key: constant(value) for key, value in (facts | source.numbers).items() if value}
        for key, term in (("extra_hp", role.extra_hp), ("wins", role.wins)):
            given |= {key: Speller({})(Function(YOU, term))} if term else {}
        given |= {"skills": self._skills(role.skills)} if role.skills else {}
        return call("rt.Role", constant(source.name), **given)

    def _general(self, general: ir.General) -> None:
        source = general.source
        self._skills(general.skills)
        own, derived = (
            [Code(self.names[one]) for one in source.skills if one.derived is wanted]
            for wanted in (False, True)
        )
        facts = {"faction": source.faction, "hp": source.hp, "gender": source.gender}
        given = {key: constant(value) for key, value in facts.items()} | {"skills": sequence(own)}
        rare = {"wounds": source.max_hp - source.hp, "shield": source.shield}
        for key, value in {**rare, "other_factions": source.factions[1:]}.items():
            given |= {key: constant(value)} if value else {}
        given |= {"derived": sequence(derived)} if derived else {}
        self._gap()
        declaration = call("rt.General", constant(source.name), **given)
        self.out.code(f"{self._name(source)} = ", declaration)
