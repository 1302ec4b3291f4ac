"""The data of the cards, the map and the reference."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from sgc.compiler import ir
from sgc.compiler.backends import tables
from sgc.compiler.backends.legend import Key, legend, needs_explaining
from sgc.compiler.backends.look import faction_colours
from sgc.compiler.backends.print import faces, ground
from sgc.compiler.backends.print.faces import BACKS, Face, breakable
from sgc.compiler.backends.print.options import Layout
from sgc.compiler.backends.print.sheets import card_grid, map_tiles
from sgc.compiler.backends.print.typesetter import Typesetter
from sgc.compiler.backends.rules_summary import summary
from sgc.compiler.syntax.tree import Definition, Look
from sgc.runtime.model.terms import Category

Data = dict[str, Any]
_MAP_RULES = "地图规则"


def card_sheets(cards: Sequence[Face], setter: Typesetter) -> Data:
    options = setter.options
    grid, (dx, dy) = card_grid(options), options.offset
    distinct = faces.with_backs(cards)
    numbers = {face: number for number, face in enumerate(distinct)}
    sheets = []
    for batch in grid.batches(cards):
        backs = [(BACKS[card.kind], *grid.behind(n)) for n, card in enumerate(batch)]
        sheets.append(
            {
                "fronts": [(numbers[card], *grid.corner(n)) for n, card in enumerate(batch)],
                "backs": [(numbers[face], x + dx, y + dy) for face, x, y in backs if options.backs],
                "marks": grid.marks(len(batch)),
            }
        )
    return {
        "faces": [setter.describe(face, options.bleed) for face in distinct],
        "sheets": sheets,
        "paper": options.paper,
        "bleed": options.bleed,
        "turned": grid.turned,
        "folded": grid.gutter is not None,
    }


def card_pages(cards: Sequence[Face], setter: Typesetter) -> Data:
    """Each front, and then its back."""
    options, distinct = setter.options, faces.with_backs(cards)
    numbers = {face: number for number, face in enumerate(distinct)}
    sides = [side for card in cards for side in (card, BACKS[card.kind])[: 1 + options.backs]]
    return {
        "faces": [setter.describe(face, options.bleed) for face in distinct],
        "pages": [numbers[side] for side in sides],
        "bleed": options.bleed,
    }


def _cells(program: ir.Program) -> list[list[Data]]:
    keys = {key.name: key for key in legend(program)}

    def data(cell: tables.Cell) -> Data:
        key = keys[cell.terrain]
        shown = {"symbol": key.facts.symbol, "colours": key.colours._asdict()}
        return cell._asdict() | {"side": cell.side or None} | shown

    return [list(map(data, row)) for row in tables.board(program)]


def map_sheets(program: ir.Program, setter: Typesetter) -> Data:
    """The program must have a map. Its tiles come after it, to be cut out as cards are."""
    options = setter.options
    rows = [list(map(setter.describe, row)) for row in ground.cell_faces(program)]
    data = {"cells": rows, "tiles": [], **map_tiles(len(rows[0]), len(rows), options)}
    if tiles := ground.tile_faces(program):
        grid = card_grid(replace(options, paper=options.map_paper, bleed=0, layout=Layout.DUPLEX))
        data |= {"tile-paper": grid.paper, "turned": grid.turned}
        data["tiles"] = [
            {
                "tiles": [(setter.describe(tile), *grid.corner(n)) for n, tile in enumerate(batch)],
                "marks": grid.marks(len(batch)),
            }
            for batch in grid.batches(tiles)
        ]
    return data


def map_entries(program: ir.Program) -> Iterator[tuple[Definition, str, Data]]:
    """What the reference says of each terrain and map rule, unless the rules have said it all."""
    if not needs_explaining(program):
        return
    for key in legend(program):
        yield key.source, ground.TERRAIN, _terrain_entry(key)
    for rule in program.map_rules:
        entry = _rule_entry(rule, rule.text) | {"facts": ["胜利条件"] * bool(rule.goal)}
        yield rule.source, _MAP_RULES, entry | {"colours": faction_colours("蜀")._asdict()}


def _rule_entry(rule: ir.Skill, text: str) -> Data:
    part = faces.paragraph(text) | {"notes": _notes("裁定", rule.source.rulings)}
    return {"health": None, "title": "", "parts": [part], "notes": []}


def _terrain_entry(key: Key) -> Data:
    return _rule_entry(key.rule, key.rule.text + key.purpose) | {
        "facts": [key.extent, "分属双方" * key.facts.is_sided],
        "notes": _credits(key.source.look),
        "colours": key.colours._asdict(),
        "symbol": key.facts.symbol,
    }


def entries(program: ir.Program) -> Iterator[tuple[Definition, str, Data]]:
    """What the reference says of each general, card and event, and under which heading."""
    factions = list(dict.fromkeys(general.source.faction for general in program.generals))
    for general in sorted(program.generals, key=lambda one: factions.index(one.source.faction)):
        source = general.source
        yield source, f"{faces.GENERAL} · {source.faction}", _general_entry(program, general)
    counts = Counter(row.name for row in program.deck)
    categories = list(Category)
    for card in sorted(
        program.cards + program.events, key=lambda c: categories.index(Category(c.source.category))
    ):
        yield card.source, card.source.category, _card_entry(card, counts, program.deck)


def _general_entry(program: ir.Program, general: ir.General) -> Data:
    source, look = general.source, general.look
    parts = [
        faces.skill_paragraph(skill) | {"notes": _notes("裁定", skill.source.rulings)}
        for skill in general.skills
    ]
    # A single faction is in the heading already.
    factions = "/".join(source.factions) if len(source.factions) > 1 else ""
    return {
        "health": faces.health(general),
        "title": breakable(look.title),
        "facts": [factions, source.gender, program.packs[general.pack].title],
        "parts": parts,
        "notes": _notes("台词", look.quotes) + _credits(look),
        "colours": faction_colours(source.faction, program.colours)._asdict(),
    }


def _card_entry(card: ir.Card, counts: Counter[str], deck: Sequence[ir.DeckRow]) -> Data:
    source, count = card.source, counts[card.source.name]
    facts = [f"攻击范围 {source.attack_range}"] * (source.attack_range is not None)
    if source.category != Category.EVENT:
        facts.append(f"{count} 张" if count else "不在牌堆中")
    replaced = {row.original: None for row in deck if row.name == source.name != row.original}
    notes = _notes("替换", ["".join(f"【{name}】" for name in replaced)] * bool(replaced))
    notes += _notes("特征", card.traits) + _notes("裁定", source.rulings)
    *first, last = faces.card_paragraphs(card) or [faces.paragraph("")]
    parts = [*(part | {"notes": []} for part in first), last | {"notes": notes}]
    entry = {"health": None, "title": "", "facts": facts, "parts": parts}
    return entry | {"notes": _credits(card.look), "colours": faces.emblem(card)[0]._asdict()}


def _credits(look: Look) -> list[tuple[str, str]]:
    given = [("编号", look.number), *faces.credits(look)]
    return [(label, breakable(text)) for label, text in given if text]


def _notes(label: str, texts: Sequence[str]) -> list[tuple[str, str]]:
    return [(label, breakable(text)) for text in texts]


def _grouped(listed: Iterable[tuple[Definition, str, Data]]) -> list[tuple[str, list[Data]]]:
    groups: dict[str, list[Data]] = {}
    for source, heading, entry in listed:
        groups.setdefault(heading, []).append({"name": breakable(source.name), **entry})
    return list(groups.items())


def reference(program: ir.Program, setter: Typesetter) -> Data:
    ranks = [
        (rank, [[(breakable(c.name), bool(c.original)) for c in cell] for cell in row.values()])
        for rank, row in tables.deck(program).items()
    ]
    return {
        "paper": setter.options.paper,
        "aid": summary(program),
        "cells": _cells(program),
        "legend": _grouped(map_entries(program)),
        "groups": _grouped(entries(program)),
        "suits": [suit.name for suit in tables.SUITS],
        "ranks": ranks if program.deck else [],
        "accent": faction_colours("蜀")._asdict(),
    }
