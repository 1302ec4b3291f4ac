"""The syntax tree: definitions hold clauses, clauses hold phrases, and phrases hold words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, is_dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Self

from sgc.compiler.diagnostics import Diagnostic, Fault
from sgc.compiler.source import Span
from sgc.compiler.syntax.folding import name_key
from sgc.runtime.model.board import Terrain

if TYPE_CHECKING:
    from sgc.compiler.syntax.rivals import Rivals


@dataclass(eq=False)
class Word:
    """A number, a name or one of a closed list of words, in its standard spelling.

    A name starts as typed. `check.names` then gives it the spelling that its definition has.
    """

    kind: str
    text: str
    span: Span

    def __post_init__(self) -> None:
        self.typed = self.text


@dataclass(eq=False, slots=True)
class Phrase:
    """One grammar rule, and so one vocabulary entry. An omitted part is None."""

    name: str
    parts: tuple[Part, ...]
    span: Span
    # It was written with 不, 未 or 没有.
    negated: bool = False

    def word(self, index: int) -> Word:
        part = self.parts[index]
        assert isinstance(part, Word)
        return part

    def phrase(self, index: int) -> Phrase:
        part = self.parts[index]
        assert isinstance(part, Phrase)
        return part

    def node(self, index: int) -> Node:
        part = self.parts[index]
        assert part is not None
        return part


Node = Word | Phrase
Part = Node | None


@dataclass(eq=False)
class Clause:
    span: Span


@dataclass(eq=False)
class Opener(Clause):
    """A clause that governs the rest of its line and the lines indented under it."""

    body: list[Clause] = field(default_factory=list, kw_only=True)


@dataclass(eq=False)
class Branching(Opener):
    orelse: list[Clause] = field(default_factory=list, kw_only=True)


@dataclass(eq=False)
class Unread(Clause):
    """Holds the place of a line with a mistake, so that the lines around it can be checked."""

    # With that of the lines under it.
    text: str


@dataclass(eq=False)
class Tag(Clause):
    name: str


@dataclass(eq=False)
class Tagged(Opener):
    """A tag that opens one ability among several, and governs only that."""

    name: str


@dataclass(eq=False)
class Define(Clause):
    variable: str
    value: Node


@dataclass(eq=False)
class Standing(Clause):
    modifier: Phrase


@dataclass(eq=False)
class Step(Clause):
    """`subject` does the verb, or has `ordered` do it."""

    subject: Part
    ordered: Part
    verb: Phrase
    # Written with 并: the same doer as the step before.
    joined: bool = False
    # Written with 和, which leaves out the verb.
    echoes: bool = False
    # Written with 随机: chance picks the piece that is ordered, or what the verb acts on.
    random_doer: bool = False
    random_object: bool = False
    # A menu that was written with 或.
    is_either: bool = False
    # Written with （没有则不…）: the rest is offered even if this cannot be done.
    is_dispensable: bool = False
    # The options, if the verb is 选择一项.
    options: list[list[Clause]] = field(default_factory=list)


@dataclass(eq=False)
class Limit(Opener):
    period: Word
    # What is counted apart, such as 每名角色.
    key: Word | None
    times: Node
    # Whose 出牌阶段, if it is not yours.
    owner: Part = None


@dataclass(eq=False)
class When(Opener):
    timing: Timing
    # Further timings, joined by 或, with the same effect.
    others: list[Timing] = field(default_factory=list)


@dataclass(eq=False)
class During(Opener):
    stage: Word
    owner: Part = None
    # Of 出牌阶段或当…时, the timings at which the same effect can be had.
    others: list[Timing] = field(default_factory=list)


@dataclass(eq=False)
class If(Branching):
    condition: Phrase
    # Its own wording, if it is not written with 若: 你的回合外，
    lead: str = ""


@dataclass(eq=False)
class Switch(If):
    """One of the two states of a 转换技."""


@dataclass(eq=False)
class Until(If):
    """重复此流程，直到…: its body is done unless the condition holds."""


@dataclass(eq=False)
class May(Branching):
    subject: Part
    must: bool
    # The colon of 可以：1.…；2.…, whose items are all done though they look like options.
    list_opens: Span | None = None


@dataclass(eq=False)
class Lasting(Opener):
    duration: Node


@dataclass(eq=False)
class ForPieces(Opener):
    pieces: Node


@dataclass(eq=False)
class Repeat(Opener):
    times: Node


@dataclass(eq=False)
class ForEach(Opener):
    source: Phrase
    kinds: Phrase


@dataclass(frozen=True)
class Timing:
    subject: Part
    deed: Phrase
    moment: Word
    span: Span
    circumstance: Phrase | None = None
    # 下一次.
    once: bool = False
    # 每回合首次: the period, which may be left out, and the ordinal.
    nth: tuple[Word | None, int] | None = None
    # For one half of 造成或受到伤害, both: an ordinal counts them together.
    kin: tuple[Phrase, ...] = ()
    # 你每使用一张牌, with no 时 or 后.
    is_bare: bool = False


@dataclass(eq=False)
class Definition:
    name: str
    span: Span
    # Set when a line of it has a syntax error: its name is known, but anything may be missing.
    broken: bool = field(default=False, kw_only=True)


@dataclass(eq=False)
class Printed(Definition):
    """A definition with card text."""

    clauses: list[Clause] = field(default_factory=list)
    # A word for each 描述 line.
    description: list[Word] = field(default_factory=list)
    rulings: list[str] = field(default_factory=list)
    # It has a 描述 and nothing else, so any clauses were read from that.
    is_text: bool = False
    # Why none were: where reading stopped, or the designer's 只印不玩.
    stop: Diagnostic | None = None
    is_withheld: bool = False
    # Set if it can be read in more than one way, for the checker to choose.
    rivals: Rivals | None = None

    def take_effects(self, other: Self) -> None:
        self.clauses = other.clauses
        for cached in ("phrases", "words", "verbs"):
            vars(self).pop(cached, None)

    @property
    def described(self) -> str:
        return "\n".join(word.text for word in self.description)

    @property
    def blocks(self) -> list[list[Clause]]:
        return [self.clauses]

    @property
    def effect_words(self) -> list[Word]:
        """Those that say what it does."""
        return words(self.clauses)

    @cached_property
    def phrases(self) -> list[Phrase]:
        return phrases(self)

    @cached_property
    def words(self) -> list[Word]:
        return words(self)

    @cached_property
    def verbs(self) -> list[Phrase]:
        return [step.verb for block in self.blocks for step in steps(block)]


@dataclass(eq=False)
class SkillDef(Printed):
    # A 衍生技, which its general lacks until an effect gives it.
    derived: bool = False


@dataclass(eq=False)
class MapRuleDef(SkillDef):
    """Written as a skill is, but its 你 is a side."""


@dataclass(frozen=True)
class Framing:
    """Which part of a picture shows. At zoom 1 the picture just fills its window."""

    zoom: float = 1
    # How far the picture is moved from its usual place, in widths and heights of the window.
    right: float = 0
    down: float = 0


class Style(StrEnum):
    CLASSIC = "经典"
    FULL_ART = "全图"


@dataclass
class Look:
    """What is on a card's face and has no part in play. Empty means not given."""

    picture: Word | None = None
    framing: Framing | None = None
    style: Style | None = None
    title: str = ""
    number: str = ""
    artist: str = ""
    designer: str = ""
    quotes: tuple[str, ...] = ()

    def under(self, other: Look) -> Look:
        """With what `other` gives on top. A framing and an artist go with their picture."""
        kept = replace(self, framing=None, artist="") if other.picture and self.picture else self
        return replace(kept, **{key: value for key, value in vars(other).items() if value})


@dataclass(eq=False)
class TerrainDef(MapRuleDef):
    symbol: str = ""
    # As #rrggbb. Empty if it is left to sgc.
    colour: str = ""
    is_sided: bool = False
    is_camp: bool = False
    is_throne: bool = False
    durability: int = 0
    # The 城池耐久值 of a 规则 block, which takes its place for the palace.
    overruled: int | None = None
    look: Look = field(default_factory=Look)

    @property
    def facts(self) -> Terrain:
        flags = self.is_sided, self.is_camp, self.is_throne
        durability = self.durability if self.overruled is None else self.overruled
        return Terrain(self.name, self.symbol, self.colour, *flags, durability)


@dataclass(eq=False)
class GeneralDef(Definition):
    # Each with the name as it is kept. A general with several belongs to all at once.
    faction_words: list[Word] = field(default_factory=list)
    # At the start of an encounter.
    hp: int = 0
    max_hp: int = 0
    shield: int = 0
    gender: str = ""
    look: Look = field(default_factory=Look)
    skills: list[SkillDef] = field(default_factory=list)

    @property
    def factions(self) -> tuple[str, ...]:
        return tuple(word.text for word in self.faction_words)

    @property
    def faction(self) -> str:
        """The first, which gives the card its colour."""
        return self.faction_words[0].text if self.faction_words else ""

    @property
    def health(self) -> str:
        return f"{self.hp}" if self.hp == self.max_hp else f"{self.hp}/{self.max_hp}"


@dataclass(eq=False)
class UsageDef:
    span: Span
    # None for free use in the 出牌阶段.
    timing: Timing | None = None
    limit: Limit | None = None
    condition: Phrase | None = None
    target: Part = None
    # By field: 效果, 使用时, 使用后, 被抵消后.
    bodies: dict[str, list[Clause]] = field(default_factory=dict)


@dataclass(eq=False)
class CardDef(Printed):
    """A card or a random event. Its `clauses` work while it lies in front of a piece."""

    category: str = ""
    usages: list[UsageDef] = field(default_factory=list)
    replaces: list[Word] = field(default_factory=list)
    counts_as: Word | None = None
    recastable: bool = False
    look: Look = field(default_factory=Look)
    rank: int | None = None
    attack_range: int | None = None

    def take_effects(self, other: Self) -> None:
        super().take_effects(other)
        self.usages = other.usages

    @property
    def effect_words(self) -> list[Word]:
        return words((self.counts_as, self.usages, self.clauses))

    @property
    def blocks(self) -> list[list[Clause]]:
        return [*(body for usage in self.usages for body in usage.bodies.values()), self.clauses]


@dataclass(eq=False)
class TraitDef(Definition):
    cards: list[Word] = field(default_factory=list)


@dataclass(eq=False)
class DeckDef(Definition):
    rows: list[tuple[Word, str, int]] = field(default_factory=list)


@dataclass(eq=False)
class MapDef(Definition):
    cells: list[list[Word]] = field(default_factory=list)
    # The same as their terrains spell them, once those are known.
    rows: list[tuple[str, ...]] = field(default_factory=list)


@dataclass(eq=False)
class RulesDef(Definition):
    # By the runtime's name for each.
    numbers: dict[str, int] = field(default_factory=dict)


@dataclass(eq=False)
class RoleDef(Definition):
    description: str = ""
    # Those that differ from its mode's.
    numbers: dict[str, int] = field(default_factory=dict)
    is_open: bool = False
    is_alone: bool = False
    is_lord: bool = False
    picks_first: bool = False
    # The role whose victory it shares, if it has none of its own.
    team: Word | None = None
    victory: Phrase | None = None
    extra_hp: int = 0
    extra_hp_if: Phrase | None = None
    skills: list[SkillDef] = field(default_factory=list)


@dataclass(eq=False)
class ModeDef(Definition):
    description: str = ""
    numbers: dict[str, int] = field(default_factory=dict)
    # By the number of seats, the role in each.
    seatings: dict[int, list[Word]] = field(default_factory=dict)
    packs: list[Word] = field(default_factory=list)
    # Empty for all the decks of its packs.
    decks: list[Word] = field(default_factory=list)
    roles: list[RoleDef] = field(default_factory=list)
    # Its 规则, which are written as skills are.
    skills: list[SkillDef] = field(default_factory=list)

    def role(self, word: Word) -> RoleDef:
        for role in self.roles:
            if name_key(role.name) == name_key(word.text):
                return role
        hint = f"它的身份有：{'、'.join(role.name for role in self.roles)}。"
        raise Fault(word.span, "unknown-role", f"{self.name}里没有叫“{word.text}”的身份。", hint)

    def team_count(self, seats: int) -> int:
        roles = [self.role(word) for word in self.seatings[seats]]
        heads = {self.role(one.team) if one.team else one for one in roles if not one.is_alone}
        return len(heads) + sum(one.is_alone for one in roles)


@dataclass(eq=False)
class PackDef(Definition):
    # It is no part of the map game.
    is_for_modes: bool = False
    # What players see in place of its name.
    title: str = ""
    description: list[Word] = field(default_factory=list)
    # Only its style is given, for the cards that give none.
    look: Look = field(default_factory=Look)
    # Its own, which mean nothing but are printed.
    tags: list[str] = field(default_factory=list)
    # As #rrggbb, by faction.
    colours: dict[str, str] = field(default_factory=dict)


@dataclass(eq=False)
class LookDef(Definition):
    """A 牌面 block, which dresses a general or card that is defined elsewhere."""

    look: Look = field(default_factory=Look)
    # Its name was written in 【】, so it means the card even if a general has that name too.
    is_card: bool = False


@dataclass(eq=False)
class TestDef(Definition):
    lines: list[Phrase] = field(default_factory=list)

    @cached_property
    def mode(self) -> Word | None:
        """None for a test of the map game."""
        return next((line.word(0) for line in self.lines if line.name == "in_mode"), None)


_LEAVES = frozenset((type(None), Span, str, bool, int))


def nodes(thing: object) -> Iterator[Node]:
    """Every word and phrase in any part of the tree, outermost first."""
    todo = [thing]
    while todo:
        thing = todo.pop()
        if type(thing) in _LEAVES:
            continue
        if isinstance(thing, Phrase):
            yield thing
            todo += reversed(thing.parts)
        elif isinstance(thing, Word):
            yield thing
        elif isinstance(thing, (list, tuple)):
            todo += reversed(thing)
        elif isinstance(thing, dict):
            todo += reversed(thing.values())
        elif is_dataclass(thing):
            todo += [getattr(thing, name) for name in reversed(thing.__dataclass_fields__)]


def skeleton(part: Part) -> object:
    """What is left of a phrase without its place in the file."""
    if isinstance(part, Phrase):
        return (part.name, part.negated, *map(skeleton, part.parts))
    return (part.kind, part.typed) if part else None


def printed(definitions: Iterable[Definition]) -> Iterator[Printed]:
    """The skills, cards and events among them."""
    for one in definitions:
        if isinstance(one, GeneralDef):
            yield from one.skills
        elif isinstance(one, ModeDef):
            yield from (skill for role in one.roles for skill in role.skills)
            yield from one.skills
        elif isinstance(one, Printed):
            yield one


def words(thing: object) -> list[Word]:
    return [node for node in nodes(thing) if isinstance(node, Word)]


def phrases(thing: object) -> list[Phrase]:
    return [node for node in nodes(thing) if isinstance(node, Phrase)]


def walk(clauses: list[Clause]) -> list[Clause]:
    """The clauses and all those under them, in the order written."""
    found = []
    for clause in clauses:
        found.append(clause)
        if isinstance(clause, Opener):
            found += walk(clause.body)
        if isinstance(clause, Branching):
            found += walk(clause.orelse)
        if isinstance(clause, Step):
            found += [inner for option in clause.options for inner in walk(option)]
    return found


def spoken(clauses: list[Clause]) -> list[Clause]:
    """The clauses that do something. Definitions of X are gathered beforehand."""
    return [clause for clause in clauses if not isinstance(clause, Define)]


def tags_of(clauses: list[Clause]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(one.name for one in walk(clauses) if isinstance(one, Tag)))


def steps(clauses: list[Clause]) -> list[Step]:
    return [clause for clause in walk(clauses) if isinstance(clause, Step)]
