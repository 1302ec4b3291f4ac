"""Digests of what a game means, which comments, layout, wording and file names do not change."""

from collections.abc import Mapping
from hashlib import sha256

from sgc.compiler import ir
from sgc.compiler.ir.meaning import meaning
from sgc.compiler.syntax.tree import TerrainDef
from sgc.runtime.model.board import STANDARD, Terrain

_MOST_NAMED = 8


def fingerprint(program: ir.Program) -> dict[str, str]:
    """A digest for each general, skill and card, so that a change can be named."""
    cards = program.cards + program.events
    named: list[tuple[str, object]] = [
        ("武将名单", [one.source.name for one in program.generals]),
        ("牌的种类", [one.source.name for one in cards]),
        ("牌堆", [(row.name, row.suit, row.rank) for row in program.deck]),
        ("地图", program.board and program.board.rows),
        ("规则", program.rules and sorted(program.rules.numbers.items())),
    ]
    for rule in program.terrains + program.map_rules:
        facts = rule.source.facts if isinstance(rule.source, TerrainDef) else None
        # Only what differs from the usual, so that the digests in old saved games still fit.
        if rule.abilities or (facts and _in_play(facts) not in map(_in_play, STANDARD)):
            named.append((rule.source.name, (facts and _in_play(facts), rule.abilities)))
        if facts and facts.durability and not facts.is_throne:
            named.append((rule.source.name, facts.durability))
    if mode := program.mode:
        roles = [
            (one.name, one.is_open, one.is_lord, one.picks_first, sorted(one.numbers.items()))
            for one in mode.source.roles
        ]
        aims = [(role.team, role.wins, role.extra_hp) for role in mode.roles]
        numbers = sorted(mode.source.numbers.items())
        named.append((mode.name, (mode.seating(mode.players), numbers, roles, aims)))
        named += [(skill.source.name, (skill.tags, skill.abilities)) for skill in mode.skills]
    for card in cards:
        one = card.source
        face = one.category, one.counts_as and one.counts_as.text, one.recastable, one.attack_range
        named.append((one.name, (face, card.traits, card.everything)))
    for general in program.generals:
        own = general.source
        skills = [(skill.name, skill.derived) for skill in own.skills]
        named.append((own.name, (own.factions, own.hp, own.max_hp, own.shield, own.gender, skills)))
        named += [(skill.source.name, (skill.tags, skill.abilities)) for skill in general.skills]
    texts: dict[str, str] = {}
    for name, thing in named:
        texts[name] = texts.get(name, "") + " ".join(meaning(thing))
    return {name: sha256(text.encode("utf-8")).hexdigest()[:12] for name, text in texts.items()}


def _in_play(one: Terrain) -> tuple[object, ...]:
    return one.name, one.symbol, one.is_sided, one.is_camp, one.is_throne


def changes(old: Mapping[str, str], new: Mapping[str, str]) -> str:
    """Names what differs. Empty if nothing does."""
    names = [name for name in {**old, **new} if old.get(name) != new.get(name)]
    more = f"等 {len(names)} 处" if len(names) > _MOST_NAMED else ""
    return "、".join(names[:_MOST_NAMED]) + more
