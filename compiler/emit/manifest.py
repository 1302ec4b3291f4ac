"""`manifest.json`: the whole game as built, for other programs to read."""

from typing import Any

from sgc.compiler import ir

FORMAT = 1


def manifest(program: ir.Program) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "generals": [
            {
                "name": general.source.name,
                "faction": general.source.faction,
                "hp": general.source.hp,
                "gender": general.source.gender or None,
                "pack": general.pack,
                "skills": [_skill(skill) for skill in general.skills],
            }
            for general in program.generals
        ],
        "cards": [_card(card) | {"category": card.source.category} for card in program.cards],
        "events": [_card(event) for event in program.events],
        "deck": [{"name": row.name, "suit": row.suit, "rank": row.rank} for row in program.deck],
    }


def _skill(skill: ir.Skill) -> dict[str, Any]:
    source = skill.source
    return {
        "name": source.name,
        "tags": skill.tags,
        "derived": source.derived,
        "text": skill.text,
        "rulings": source.rulings,
    }


def _card(card: ir.Card) -> dict[str, Any]:
    source = card.source
    return {"name": source.name, "text": card.text, "pack": card.pack, "rulings": source.rulings}
