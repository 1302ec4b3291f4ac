"""`manifest.json`: the whole game as built, for other programs to read."""

from dataclasses import asdict
from hashlib import sha256
from typing import Any

from sgc.compiler import ir
from sgc.compiler.backends.supplies import supplies
from sgc.compiler.diagnostics import Fault
from sgc.compiler.pictures import path_of
from sgc.compiler.syntax.tree import Look, TerrainDef, Word
from sgc.compiler.wording.roles import role_text

FORMAT = 1


def manifest(program: ir.Program) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "packs": {name: pack._asdict() for name, pack in program.packs.items()},
        "colours": program.colours,
        "generals": [
            {
                "name": general.source.name,
                "faction": general.source.faction,
                "factions": general.source.factions,
                "hp": general.source.hp,
                "max_hp": general.source.max_hp,
                "shield": general.source.shield,
                "gender": general.source.gender or None,
                "pack": general.pack,
                "skills": [_skill(skill) for skill in general.skills],
                "title": general.look.title or None,
                "number": general.look.number or None,
                "designer": general.look.designer or None,
                "quotes": general.look.quotes,
                "style": general.look.style,
                **_picture(general.look),
            }
            for general in program.generals
        ],
        "cards": [_card(card) | _deck_card(card) for card in program.cards],
        "events": [_card(event) for event in program.events],
        "deck": [{"name": row.name, "suit": row.suit, "rank": row.rank} for row in program.deck],
        "rules": program.rules.numbers if program.rules else None,
        "map": program.ground.rows if program.ground else None,
        "terrains": [_terrain(one) for one in program.terrains],
        "map_rules": [_map_rule(one) for one in program.map_rules],
        "tokens": [
            {"name": name, "face_down": face_down}
            for name, face_down in supplies(program.worded).tokens.items()
        ],
        **({"mode": _mode(program.mode), "left_out": program.left_out} if program.mode else {}),
    }


def _map_rule(rule: ir.Skill) -> dict[str, Any]:
    return {"name": rule.source.name, **_wording(rule), "wins": rule.goal is not None}


def _terrain(terrain: ir.Skill) -> dict[str, Any]:
    assert isinstance(terrain.source, TerrainDef)
    facts = terrain.source.facts
    return {
        **_map_rule(terrain),
        "symbol": facts.symbol,
        "colour": facts.colour,
        "sided": facts.is_sided,
        "camp": facts.is_camp,
        "throne": facts.is_throne,
        "durability": facts.durability,
        **_picture(terrain.source.look),
    }


def _mode(mode: ir.Mode) -> dict[str, Any]:
    return {
        "name": mode.name,
        **mode.source.numbers,
        "players": mode.players,
        "seats": mode.seating(mode.players),
        "roles": [
            {
                "name": role.source.name,
                "team": role.team or None,
                "open": role.source.is_open,
                "text": role_text(mode, role),
                "skills": [_skill(skill) for skill in role.skills],
            }
            for role in mode.roles
        ],
        "rules": [_skill(rule) for rule in mode.rules],
    }


def _wording(one: ir.Worded) -> dict[str, Any]:
    rulings = one.source.rulings
    return {"text": one.text, "paper": one.paper, "reading": one.reading, "rulings": rulings}


def _skill(skill: ir.Skill) -> dict[str, Any]:
    source = skill.source
    return {
        "name": source.name,
        "tags": skill.tags,
        "derived": source.derived,
        **_wording(skill),
    }


def _card(card: ir.Card) -> dict[str, Any]:
    source = card.source
    return {
        "name": source.name,
        **_wording(card),
        "pack": card.pack,
        "traits": card.traits,
        **_picture(card.look),
    }


def _deck_card(card: ir.Card) -> dict[str, Any]:
    return {"category": card.source.category, "attack_range": card.source.attack_range}


def _picture(look: Look) -> dict[str, Any]:
    return {
        "picture": _digest(look.picture),
        "framing": asdict(look.framing) if look.framing else None,
        "artist": look.artist or None,
    }


def _digest(picture: Word | None) -> str | None:
    """Of the file, so that a picture repainted under the same name counts as a change."""
    try:
        path = path_of(picture) if picture else None
        return sha256(path.read_bytes()).hexdigest() if path and path.is_file() else None
    except (Fault, OSError):
        return None
