"""The whole game as checked: its generals, cards, deck, map, rules and tests."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from sgc.compiler.ir.abilities import Ability, Usage
from sgc.compiler.syntax.tree import (
    CardDef,
    GeneralDef,
    Look,
    MapDef,
    ModeDef,
    Printed,
    RoleDef,
    RulesDef,
    SkillDef,
)
from sgc.compiler.vocabulary.terms import Term, Var
from sgc.runtime.model.board import Board
from sgc.runtime.scenario.model import Scenario, Step

# In a test, the pieces by their labels.
SEATED = Var("pieces")


class Goal(NamedTuple):
    """What a way to win depends on."""

    cells: Term
    tokens: tuple[str, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Worded:
    """A skill, card or event."""

    source: Printed
    abilities: tuple[Ability, ...] = ()
    # It is printed, and does nothing.
    paper: bool = False
    # sgc's own restatement of what it does, which the pipeline adds. None on paper.
    reading: str | None = None
    goal: Goal | None = None

    @property
    def text(self) -> str:
        """What is printed."""
        return self.source.described or self.reading or ""

    @property
    def everything(self) -> tuple[Ability, ...]:
        return self.abilities


@dataclass(frozen=True, eq=False, kw_only=True)
class Skill(Worded):
    source: SkillDef
    tags: tuple[str, ...]
    # The paper skills and cards that it names, in their brackets.
    lacks: tuple[str, ...] = ()


@dataclass(frozen=True)
class General:
    source: GeneralDef
    pack: str
    # Its own, with its pack's style under it and any 牌面 blocks on top.
    look: Look
    skills: list[Skill]

    @property
    def idle(self) -> list[str]:
        """The paper skills and cards that keep it from playing as printed, in their brackets."""
        found = [[f"〖{one.source.name}〗"] if one.paper else one.lacks for one in self.skills]
        return list(dict.fromkeys(name for names in found for name in names))


@dataclass(frozen=True, eq=False, kw_only=True)
class Card(Worded):
    """A card or a random event."""

    source: CardDef
    pack: str
    look: Look
    traits: tuple[str, ...]
    nature: str = ""
    deals_damage: bool = False
    usages: tuple[Usage, ...] = ()

    @property
    def everything(self) -> tuple[Ability, ...]:
        return (*self.usages, *self.abilities)


@dataclass(frozen=True)
class DeckRow:
    name: str
    suit: str
    rank: int
    # The name in the 牌堆 block, which differs if the card is a replacement.
    original: str


class Pack(NamedTuple):
    # What players see, where the pack's name is for the command line.
    title: str
    description: str


@dataclass(frozen=True)
class Role:
    source: RoleDef
    # The role that leads its team, which may be itself. Empty if each of its seats is a team.
    team: str
    # In these two, 你 has the role.
    wins: Term | None
    extra_hp: Term | None
    skills: list[Skill]


@dataclass(frozen=True)
class Mode:
    """A seated game."""

    source: ModeDef
    players: int
    roles: list[Role]
    rules: list[Skill]

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def skills(self) -> list[Skill]:
        return [*(skill for role in self.roles for skill in role.skills), *self.rules]

    @property
    def conditions(self) -> list[Term]:
        return [term for role in self.roles for term in (role.wins, role.extra_hp) if term]

    def seating(self, players: int) -> tuple[str, ...]:
        return tuple(self.source.role(word).name for word in self.source.seatings[players])


@dataclass(frozen=True)
class Program:
    # By name, lowest first.
    packs: dict[str, Pack]
    # As #rrggbb, for the factions that a pack gives a colour.
    colours: dict[str, str]
    generals: list[General]
    cards: list[Card]
    events: list[Card]
    deck: list[DeckRow]
    board: MapDef | None
    rules: RulesDef | None
    # A game has this, or else those two.
    mode: Mode | None = None
    # Why each general that cannot play in it cannot.
    left_out: dict[str, str] = field(default_factory=dict)
    # The map game's. Their sources are TerrainDefs and MapRuleDefs.
    terrains: list[Skill] = field(default_factory=list)
    map_rules: list[Skill] = field(default_factory=list)
    # The cells of `board`, with their terrains.
    ground: Board | None = None

    def general(self, name: str) -> General:
        return next(one for one in self.generals if one.source.name == name)

    @property
    def is_playable(self) -> bool:
        return bool(self.mode or (self.board and self.rules))

    @property
    def worded(self) -> list[Worded]:
        skills = [skill for one in self.generals for skill in one.skills]
        rules = self.mode.skills if self.mode else [*self.terrains, *self.map_rules]
        return [*self.cards, *self.events, *skills, *(one for one in rules if one.text)]

    @property
    def idle(self) -> list[str]:
        """For a player: each general with what it cannot use, then the paper cards and events."""
        generals = [one.source.name + "".join(one.idle) for one in self.generals if one.idle]
        return generals + [
            f"【{one.source.name}】" for one in self.cards + self.events if one.paper
        ]


class Expectation(NamedTuple):
    text: str
    line: int
    test: Term
    # What to measure and show if it does not hold.
    actual: tuple[tuple[str, Term], ...]


@dataclass(frozen=True, eq=False)
class OtherGame:
    """The same files, as built for another mode."""

    program: Program


class Test(NamedTuple):
    # The setting, with no script.
    table: Scenario
    script: list[Step | Expectation]
    # What it runs on, if not the program that it came with.
    game: OtherGame | None = None

    @property
    def name(self) -> str:
        return self.table.name

    @property
    def file(self) -> str:
        return self.table.file
