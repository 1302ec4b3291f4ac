"""The data of the cards, the map and the reference."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from sgc.compiler import ir
from sgc.compiler.backends import tables
from sgc.compiler.backends.look import TERRAIN, faction_colours
from sgc.compiler.backends.print import faces
from sgc.compiler.backends.print.art import Art
from sgc.compiler.backends.print.faces import BACKS, Face, breakable
from sgc.compiler.backends.print.sheets import card_grid, map_tiles
from sgc.compiler.backends.print.typesetter import Typesetter
from sgc.compiler.backends.rules_summary import summary
from sgc.compiler.syntax.tree import Definition, Look
from sgc.runtime.model.terms import Category

Data = dict[str, Any]
_SCENES = {
    "陆地": ("land", ""),
    "海洋": ("sea", ""),
    "城池": ("stronghold", "gate"),
    "宫殿": ("stronghold", "palace"),
}
_LANDSCAPES = 7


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
    def data(cell: tables.Cell) -> Data:
        colours = TERRAIN[cell.terrain]._asdict()
        return cell._asdict() | {"side": cell.side or None, "colours": colours}

    return [list(map(data, row)) for row in tables.board(program)]


def map_sheets(program: ir.Program, setter: Typesetter) -> Data:
    """The program must have a map."""
    rows = _cells(program)
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            scene, motif = _SCENES[cell["terrain"]]
            seed = str((x + 3 * y) % _LANDSCAPES)
            cell["art"] = setter.art(Art(scene, TERRAIN[cell["terrain"]], motif, seed))
    return {"cells": rows, **map_tiles(len(rows[0]), len(rows), setter.options)}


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


def reference(program: ir.Program, setter: Typesetter) -> Data:
    groups: dict[str, list[Data]] = {}
    for source, heading, entry in entries(program):
        groups.setdefault(heading, []).append({"name": breakable(source.name), **entry})
    ranks = [
        (rank, [[(breakable(c.name), bool(c.original)) for c in cell] for cell in row.values()])
        for rank, row in tables.deck(program).items()
    ]
    return {
        "paper": setter.options.paper,
        "aid": summary(program),
        "cells": _cells(program),
        "groups": list(groups.items()),
        "suits": [suit.name for suit in tables.SUITS],
        "ranks": ranks if program.deck else [],
        "accent": faction_colours("蜀")._asdict(),
    }
