"""Everything that a player may read about a game's content. It is the same for every seat."""

from collections import Counter
from typing import Any

from sgc.compiler import ir
from sgc.compiler.backends import tables
from sgc.compiler.backends.legend import Key, legend
from sgc.compiler.backends.look import SIDES, faction_colours
from sgc.compiler.backends.print.faces import emblem, role_face
from sgc.compiler.backends.rules_summary import summary
from sgc.compiler.syntax.files import BUNDLED
from sgc.compiler.wording.roles import role_text
from sgc.runtime.model.board import SIDE_NAMES

Data = dict[str, Any]


def catalogue(program: ir.Program) -> Data:
    mode, copies = program.mode, Counter(row.name for row in program.deck)
    skills = [skill for one in program.generals for skill in one.skills]
    return {
        "mode": mode and _mode(mode),
        "generals": {one.source.name: _general(program, one) for one in program.generals},
        "skills": {one.source.name: _skill(one) for one in skills + (mode.skills if mode else [])},
        "cards": {one.source.name: _card(one, copies) for one in program.cards + program.events},
        "roles": {one.source.name: _role(mode, one) for one in mode.roles} if mode else {},
        "terrains": {key.name: _terrain(key) for key in legend(program)},
        "map_rules": {one.source.name: _text(one) for one in program.map_rules},
        "map": [list(map(_cell, row)) for row in tables.board(program)],
        "sides": [
            {"name": name, "colours": colours._asdict()}
            for name, colours in zip(SIDE_NAMES, SIDES, strict=True)
        ],
        "rules": [{"title": one.title, "lines": one.points} for one in summary(program)],
        "left_out": program.left_out,
    }


def _text(one: ir.Worded) -> Data:
    return {"text": one.text, "rulings": one.source.rulings, "paper": one.paper}


def _names(skills: list[ir.Skill]) -> list[str]:
    return [one.source.name for one in skills]


def _mode(mode: ir.Mode) -> Data:
    seats = mode.seating(mode.players)
    return {"name": mode.name, "players": mode.players, "seats": seats, "rules": _names(mode.rules)}


def _general(program: ir.Program, general: ir.General) -> Data:
    source = general.source
    return {
        "factions": source.factions,
        "hp": source.hp,
        "max_hp": source.max_hp,
        "shield": source.shield,
        "gender": source.gender,
        "title": general.look.title,
        "pack": program.packs[general.pack].title,
        "own": not source.span.file.path.startswith(str(BUNDLED)),
        "skills": _names(general.skills),
        "colours": faction_colours(source.faction, program.colours)._asdict(),
    }


def _skill(skill: ir.Skill) -> Data:
    return _text(skill) | {"tags": skill.tags, "derived": skill.source.derived}


def _card(card: ir.Card, copies: Counter[str]) -> Data:
    return _text(card) | {
        "category": card.source.category,
        "range": card.source.attack_range,
        "count": copies[card.source.name],
        "colours": emblem(card)[0]._asdict(),
    }


def _role(mode: ir.Mode, role: ir.Role) -> Data:
    # A role that has no seat at a table of this size has no card.
    is_seated = role.source.name in mode.seating(mode.players)
    colours = role_face(mode, role).art.colours if is_seated else faction_colours("群")
    return {
        "text": role_text(mode, role),
        "rulings": [],
        "paper": False,
        "open": role.source.is_open,
        "skills": _names(role.skills),
        "colours": colours._asdict(),
    }


def _terrain(key: Key) -> Data:
    return _text(key.rule) | {
        "text": key.rule.text + key.purpose,
        "symbol": key.facts.symbol,
        "colours": key.colours._asdict(),
        "durability": key.facts.durability,
        "sided": key.facts.is_sided,
    }


def _cell(cell: tables.Cell) -> Data:
    side = SIDE_NAMES.index(cell.side) if cell.side else None
    return {"cell": cell.name, "terrain": cell.terrain, "side": side}
