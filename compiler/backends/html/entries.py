"""The generals, cards, events, terrains and map rules, arranged as the page shows them."""

from base64 import b64encode
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple
from zlib import crc32

from sgc.compiler import ir, pictures
from sgc.compiler.backends.html.excerpts import Excerpt, excerpt
from sgc.compiler.backends.html.links import Linked, Links, anchor, skill_anchor
from sgc.compiler.backends.legend import Key, legend
from sgc.compiler.backends.tables import SUITS, Suit
from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax.tree import Look, tags_of
from sgc.compiler.syntax.values import FACTIONS
from sgc.runtime.model.terms import (
    BROAD_CLASSES,
    CLASSES,
    EQUIPMENT,
    MOUNTS,
    Category,
    Tag,
    rank_letter,
)

# Twice the size on the page, for a phone's screen.
_PICTURE_SIZE = (640, 480)
# How far along the landscape in shapes.jinja a general's view of it may start.
_SCENE_RANGE = 860


class Wording(NamedTuple):
    tags: tuple[str, ...]
    badges: tuple[str, ...]
    # What follows the badges.
    text: Linked
    rulings: list[Linked]
    paper: bool


class Skill(NamedTuple):
    name: str
    anchor: str
    derived: bool
    wording: Wording


@dataclass
class Entry:
    name: str
    anchor: str
    pack: str
    tags: list[str]
    # A data URI, or "".
    picture: str
    look: Look
    source: Excerpt


@dataclass
class General(Entry):
    factions: tuple[str, ...]
    hp: int
    max_hp: int
    shield: int
    gender: str
    scene: int
    skills: list[Skill]


@dataclass
class Card(Entry):
    category: Category
    attack_range: int | None
    traits: tuple[str, ...]
    wording: Wording
    count: int
    copies: list[tuple[Suit, list[str]]]
    replaces: list["Card"] = field(default_factory=list, repr=False, compare=False)
    replaced_by: list["Card"] = field(default_factory=list, repr=False, compare=False)

    @property
    def style(self) -> str:
        if self.category in EQUIPMENT:
            return "equipment"
        return "trick" if self.category == Category.DELAYED else self.category.name.lower()

    @property
    def emblem(self) -> str:
        return "mount" if self.category in MOUNTS else self.category.name.lower()


@dataclass
class MapRule(Entry):
    wording: Wording
    wins: bool


@dataclass
class Terrain(MapRule):
    key: Key
    # Its class in the style sheet, which holds no designer's text.
    style: str


class Faction(NamedTuple):
    name: str
    anchor: str
    # Its class in the style sheet, which holds no designer's text.
    style: str
    generals: list[General]


class Swap(NamedTuple):
    old: list[Card]
    new: Card


class Catalogue:
    """Every entry has exactly one place: in a faction, a group, a swap, the events or the map."""

    def __init__(self, program: ir.Program, links: Links) -> None:
        self.factions = _factions(program, links)
        self.generals = [general for faction in self.factions for general in faction.generals]
        rows: dict[str, list[ir.DeckRow]] = defaultdict(list)
        for row in program.deck:
            rows[row.name].append(row)
        self.cards = [_card(program, card, rows[card.source.name], links) for card in program.cards]
        self.events = [_card(program, event, [], links) for event in program.events]
        self.swaps = _swaps(self.cards, program.deck)
        swapped = {card.name for swap in self.swaps for card in (*swap.old, swap.new)}
        others = [card for card in self.cards if card.name not in swapped]
        others.sort(key=lambda card: list(Category).index(card.category))
        self.groups = {
            title: cards
            for title in BROAD_CLASSES
            if (cards := [card for card in others if card.category in CLASSES[title]])
        }
        self.legend = {
            key.name: Terrain(
                **vars(_map_rule(program, "terrain", key.rule, key.source.look, links)),
                key=key,
                style=f"terrain-{number}",
            )
            for number, key in enumerate(legend(program))
        }
        self.terrains = [one for one in self.legend.values() if not one.key.is_usual]
        rules = program.map_rules if program.ground else []
        self.map_rules = [_map_rule(program, "rule", one, Look(), links) for one in rules]
        entries = [*self.generals, *self.cards, *self.events, *self.terrains, *self.map_rules]
        tags, packs = {tag for one in entries for tag in one.tags}, {one.pack for one in entries}
        self.tags = [tag for tag in Tag if tag in tags]
        self.packs = list(
            dict.fromkeys(one.title for one in program.packs.values() if one.title in packs)
        )


def _factions(program: ir.Program, links: Links) -> list[Faction]:
    members: dict[str, list[General]] = {name: [] for name in FACTIONS}
    for general in program.generals:
        members.setdefault(general.source.faction, []).append(_general(program, general, links))
    return [
        Faction(name, anchor("faction", name), f"faction-{number}", generals)
        for number, (name, generals) in enumerate(members.items())
        if generals
    ]


def _general(program: ir.Program, general: ir.General, links: Links) -> General:
    source = general.source
    skills = [
        Skill(
            skill.source.name,
            skill_anchor(general, skill),
            skill.source.derived,
            _wording(skill, skill.tags, links, general),
        )
        for skill in general.skills
    ]
    return General(
        name=source.name,
        anchor=anchor("general", source.name),
        pack=program.packs[general.pack].title,
        tags=list(dict.fromkeys(tag for skill in skills for tag in skill.wording.tags)),
        picture=_picture(general.look),
        look=general.look,
        source=excerpt(source.span),
        factions=source.factions,
        hp=source.hp,
        max_hp=source.max_hp,
        shield=source.shield,
        gender=source.gender,
        scene=crc32(source.name.encode("utf-8")) % _SCENE_RANGE,
        skills=skills,
    )


def _card(program: ir.Program, card: ir.Card, rows: list[ir.DeckRow], links: Links) -> Card:
    source = card.source
    wording = _wording(card, tags_of(source.clauses), links)
    return Card(
        name=source.name,
        anchor=anchor("card", source.name),
        pack=program.packs[card.pack].title,
        tags=list(wording.tags),
        picture=_picture(card.look),
        look=card.look,
        source=excerpt(source.span),
        category=Category(source.category),
        attack_range=source.attack_range,
        traits=card.traits,
        wording=wording,
        count=len(rows),
        copies=[
            (suit, [rank_letter(rank) for rank in ranks])
            for suit in SUITS
            if (ranks := sorted(row.rank for row in rows if row.suit == suit.name))
        ],
    )


def _map_rule(program: ir.Program, kind: str, rule: ir.Skill, look: Look, links: Links) -> MapRule:
    source = rule.source
    wording, pack = _wording(rule, rule.tags, links), program.packs.get(source.span.file.pack)
    return MapRule(
        name=source.name,
        anchor=anchor(kind, source.name),
        pack=pack.title if pack else "",
        tags=list(wording.tags),
        picture=_picture(look),
        look=look,
        source=excerpt(source.span),
        wording=wording,
        wins=rule.goal is not None,
    )


def _wording(
    one: ir.Worded, tags: tuple[str, ...], links: Links, owner: ir.General | None = None
) -> Wording:
    """The tags become badges, so they leave the head of the text."""
    text, leading = one.text, []
    while (head := text.partition("，"))[0] in {*tags} & {*Tag}:
        text = head[2]
        leading.append(Tag(head[0]))
    rulings = [links.split(ruling, owner) for ruling in one.source.rulings]
    ordered = tuple(tag for tag in Tag if tag in tags)
    # A text that stands alone is shown as typed, with no tag added or moved.
    badges = tuple(leading) if one.source.is_text else ordered
    linked = links.with_terrains(links.split(text, owner), one.source.words)
    return Wording(ordered, badges, linked, rulings, one.paper)


def _picture(look: Look) -> str:
    if look.picture is None:
        return ""
    try:
        jpeg = pictures.cropped(look.picture, *_PICTURE_SIZE, look.framing)
    except Fault:
        # The check has warned of it.
        return ""
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode('ascii')}"


def _swaps(cards: list[Card], deck: list[ir.DeckRow]) -> list[Swap]:
    """Also tells each card what it replaces and what replaces it."""
    named = {card.name: card for card in cards}
    for old, new in dict.fromkeys((row.original, row.name) for row in deck):
        if old != new:
            named[new].replaces.append(named[old])
            named[old].replaced_by.append(named[new])
    return [
        Swap([old for old in new.replaces if old.replaced_by[0] is new and not old.replaces], new)
        for new in cards
        if new.replaces
    ]
