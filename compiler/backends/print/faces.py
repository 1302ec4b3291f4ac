"""What each card shows, as data for the templates."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any
from zlib import crc32

from sgc.compiler import ir
from sgc.compiler.backends.look import GOLD, INK, LAND, PALACE, PAPER, SEA, Colours, faction_colours
from sgc.compiler.backends.print.art import Art, blend, mix
from sgc.compiler.backends.print.marks import marks_of
from sgc.compiler.surnames import DOUBLE_SURNAMES
from sgc.compiler.syntax.tree import Definition, Framing, Look, Style, Word, phrases
from sgc.compiler.wording.roles import role_text
from sgc.runtime.model.terms import MOUNTS, Category, Tag, rank_letter

GENERAL, DECK, EVENT, HEALTH, DURABILITY = "武将", "游戏牌", "随机事件", "体力", "城池耐久值"
ROLE = "身份"

# The 体力 card goes at least this high, so that it need not be reprinted for most new generals.
_LEAST_HEALTH = 5
_RED, _BLUE, _GREEN, _GREY = map(faction_colours, "蜀魏吴群")
_PLUM = blend(_RED, _BLUE, 0.55)
_BRONZE = Colours(mix(GOLD, INK, 0.35), mix(GOLD, INK, 0.75), mix(GOLD, PAPER, 0.75))
_NIGHT = blend(_BLUE, Colours(INK, INK, PAPER), 0.35)
_ROLE_LOOKS = (
    *((_RED, "disc"), (_BRONZE, "shield"), (_GREEN, "swords")),
    *((_BLUE, "fan"), (_PLUM, "bow"), (_GREY, "drum")),
)
_TRICK_MOTIFS, _EVENT_MOTIFS = ("slips", "drum", "tallies"), ("comet", "moon", "clouds")
_WEAPONS_BY_RANGE = ("swords", "arrows", "sword", "glaive", "halberd", "bow")
# Typst breaks no line inside a run of letters or of closing marks, however long it is.
_UNBREAKABLE = re.compile(r"[^\s\u3400-\u9fff]{16,}")
_CLOSING = "，。、；：！？）】〗》」』”’…,.;:!?)]}%"
# Read from the text, since a skill on paper may have tags that sgc does not know.
_TAGS = re.compile(r"(?:[\u4e00-\u9fff]{2}技，)*")
_LORD = re.compile(rf"(?:\w\w技\W+)*\W?{Tag.LORD}")
_NEXT_USAGE = re.compile(r"(?<=。)(?=用法[二三四五六七八九十]+：)")


@dataclass(frozen=True, eq=False)
class Face:
    """One side of a card. Copies of a card share one."""

    # Cards of one kind have one back.
    kind: str
    name: str
    art: Art
    facts: dict[str, Any] = field(default_factory=dict)
    source: Definition | None = None
    picture: Word | None = None
    framing: Framing | None = None
    # The 标记 that it mentions.
    marks: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return f"{self.name}{self.facts.get('suit', '')}{self.facts.get('rank', '')}"


def breakable(text: str) -> str:
    def loosened(run: re.Match[str]) -> str:
        pieces = re.findall(f".[{re.escape(_CLOSING)}]{{0,12}}", run[0])
        return "\u200b".join(pieces)

    return _UNBREAKABLE.sub(loosened, text)


def paragraph(text: str, name: str = "") -> dict[str, Any]:
    """The tags that open the text become badges."""
    opening = _TAGS.match(text)
    end = opening.end() if opening else 0
    badges, rest = text[:end].split("，")[:-1], breakable(text[end:])
    return {"name": breakable(name), "derived": False, "tags": badges, "text": rest}


def skill_paragraph(skill: ir.Skill) -> dict[str, Any]:
    return paragraph(skill.text, skill.source.name) | {"derived": skill.source.derived}


def card_paragraphs(card: ir.Card) -> list[dict[str, Any]]:
    return [paragraph(part) for part in _NEXT_USAGE.split(card.text) if part]


def is_lords(text: str, tags: Iterable[str]) -> bool:
    """Whether a skill is a 主公技."""
    return Tag.LORD in tags or bool(_LORD.match(text))


def credits(look: Look) -> list[tuple[str, str]]:
    return [one for one in (("画师", look.artist), ("设计", look.designer)) if one[1]]


def health(general: ir.General) -> dict[str, int]:
    source = general.source
    return {"hp": source.hp, "most": source.max_hp, "shield": source.shield}


def _footer(look: Look, *facts: str) -> dict[str, Any]:
    line = " · ".join(filter(None, (*facts, look.number)))
    return {"footer": line, "credits": credits(look), "number": look.number}


def general_face(program: ir.Program, general: ir.General, style: Style | None = None) -> Face:
    """`style` overrides the general's own."""
    source, look = general.source, general.look
    is_full_art = look.picture and (style or look.style) != Style.CLASSIC
    colours = {name: faction_colours(name, program.colours) for name in source.factions}
    facts = {
        "layout": "portrait" if is_full_art else "general",
        "surname": source.name[: 1 + source.name.startswith(DOUBLE_SURNAMES)],
        "title": look.title,
        "factions": [{"name": name, **one._asdict()} for name, one in colours.items()],
        "health": health(general),
        "lord": any(is_lords(s.text, s.tags) for s in general.skills if not s.source.derived),
        "paragraphs": [skill_paragraph(skill) for skill in general.skills],
        **_footer(look, source.gender, program.packs[general.pack].title),
    }
    art = Art("banner", colours[source.faction], seed=source.name)
    marks = tuple(mark for skill in general.skills for mark in marks_of(skill))
    return Face(GENERAL, source.name, art, facts, source, look.picture, look.framing, marks)


def card_face(program: ir.Program, card: ir.Card, row: ir.DeckRow | None = None) -> Face:
    source, look, index = card.source, card.look, ""
    facts: dict[str, Any] = {"category": source.category, "paragraphs": card_paragraphs(card)}
    facts |= {"traits": [breakable(one) for one in card.traits]}
    if row:
        facts |= {"suit": row.suit, "rank": rank_letter(row.rank)}
        index = row.suit + rank_letter(row.rank)
    if source.category == Category.EVENT:
        kind, scene = EVENT, "omen"
        facts |= {"layout": "event"}
    else:
        kind, scene = DECK, "emblem"
        facts |= {"layout": "card", "range": source.attack_range}
    facts |= _footer(look, index, program.packs[card.pack].title)
    art = Art(scene, *emblem(card), source.name)
    return Face(kind, source.name, art, facts, source, look.picture, look.framing, marks_of(card))


def role_face(mode: ir.Mode, role: ir.Role) -> Face:
    """The roles take their colours and motifs in the order in which they sit."""
    order = list(dict.fromkeys(mode.seating(mode.players)))
    colours, motif = _ROLE_LOOKS[order.index(role.source.name) % len(_ROLE_LOOKS)]
    paragraphs = [paragraph(role_text(mode, role)), *map(skill_paragraph, role.skills)]
    facts = {"layout": "event", "category": ROLE, "paragraphs": paragraphs, "traits": []}
    facts |= _footer(Look(), mode.name)
    marks = tuple(mark for skill in (*role.skills, *mode.rules) for mark in marks_of(skill))
    art = Art("emblem", colours, motif, role.source.name)
    return Face(ROLE, role.source.name, art, facts, role.source, marks=marks)


def emblem(card: ir.Card) -> tuple[Colours, str]:
    """Chosen by what the card does, so that a designer's own cards get one that suits them."""
    source = card.source
    element = {"火焰": "flame", "雷电": "bolt"}.get(card.nature)
    answers = bool(source.usages) and all(usage.timing for usage in source.usages)
    lot = crc32(source.name.encode()) % 3
    match source.category:
        case Category.EVENT:
            return _NIGHT, _EVENT_MOTIFS[lot]
        case Category.BASIC if card.deals_damage:
            return _RED, element or "swords"
        case Category.BASIC if answers:
            return SEA, "clouds"
        case Category.BASIC:
            heals = any(one.name == "recover" for one in phrases(source.usages[:1]))
            return (_GREEN, "peach") if heals else (_BRONZE, "jar")
        case Category.TRICK:
            other = _TRICK_MOTIFS[lot]
            return _BLUE, element or (
                "arrows" if card.deals_damage else "fan" if answers else other
            )
        case Category.DELAYED:
            return _PLUM, element or "censer"
        case Category.WEAPON:
            return _GREY, _WEAPONS_BY_RANGE[min(source.attack_range or 0, 5)]
        case Category.ARMOUR:
            return blend(_GREEN, _BLUE), "shield"
    return LAND, "horse" if source.category in MOUNTS else "disc"


def most_health(values: Iterable[int]) -> int:
    return max([_LEAST_HEALTH, *values])


def health_face(most: int) -> Face:
    return _track(HEALTH, most, _GREEN, "用一枚硬币标出当前的体力值")


def durability_face(most: int, colours: Colours, terrain: str = "") -> Face:
    return _track(
        DURABILITY, most, colours, f"{terrain}：" * bool(terrain) + "先于体力扣除，不能回复"
    )


def _track(kind: str, most: int, colours: Colours, footer: str) -> Face:
    facts = {"layout": "track", "most": most, **_footer(Look(), footer)}
    return Face(kind, kind, Art("", colours), facts)


BACKS = {
    kind: Face(kind, kind, Art("back", colours, motif), {"layout": "back"})
    for kind, colours, motif in (
        (GENERAL, blend(_RED, Colours(INK, INK, PAPER), 0.25), "halberd"),
        (DECK, _BRONZE, "drum"),
        (EVENT, _NIGHT, "comet"),
        (ROLE, _PLUM, "tallies"),
        (HEALTH, _GREEN, "peach"),
        (DURABILITY, PALACE, "shield"),
    )
}


def with_backs(cards: Sequence[Face]) -> list[Face]:
    """Each face that printing the cards takes, once."""
    return list(dict.fromkeys([*cards, *(BACKS[card.kind] for card in cards)]))
