"""The base classes of generated code. Content never changes during play, so games share it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import InitVar, dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from sgc.runtime.model.board import Board
from sgc.runtime.model.pool import Pool
from sgc.runtime.model.table import Table
from sgc.runtime.model.terms import Deed, Phase, Stat, Tag

if TYPE_CHECKING:
    from sgc.runtime.model.cards import Card
    from sgc.runtime.outlook import Outlook

# A generated method. It takes the skill or card, 你, and the event or query at hand.
Method = Callable[..., Any]
# What an ability is indexed under: a deed with a moment, or else a stat, a stage or CONVERSIONS.
Topic = tuple[str, str] | str


def always(source: Source, you: object, event: object) -> bool:
    return True


@dataclass(frozen=True, slots=True)
class Limit:
    """The abilities of one skill that are under its `n`th limit share a count."""

    period: str
    times: float
    n: int = 0
    # Builds for interface 1 tell limits apart by their line.
    line: InitVar[int] = 0

    def __post_init__(self, line: int) -> None:
        if line:
            object.__setattr__(self, "n", line)


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Ability:
    """One thing that a skill or card does. `line` is where its .sg file says so."""

    line: int
    applies: Method = always
    limits: tuple[Limit, ...] = ()
    # Those that it has besides its skill's.
    tags: tuple[str, ...] = ()
    outlook: Outlook = ()
    # These two spare asking `applies`. It holds only when `event.piece` is 你, if `own` is set,
    # and only of the start or end of the `phase`, if one is named.
    own: bool = False
    phase: str = ""

    @property
    def topics(self) -> tuple[Topic, ...]:
        """The keys under which the ability is indexed."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Trigger(Ability):
    deeds: tuple[Deed, ...]
    moment: str
    run: Method
    optional: bool = False
    once: bool = False
    # The part of `applies` that says whether this is the occurrence that `once` waits for.
    occurs: Method | None = None
    # How many of the abilities just before it wait for other timings of the same 下一次.
    rivals: int = 0

    @property
    def topics(self) -> tuple[Topic, ...]:
        return tuple([(deed, self.moment) for deed in self.deeds])


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Action(Ability):
    """Taken at will, in the owner's 出牌阶段 or strategic turn."""

    stage: str
    run: Method
    # It is another piece that takes it, in that piece's 出牌阶段. `event.piece` is the taker.
    shared: bool = False

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (self.stage,)


CONVERSIONS = "conversion"


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Conversion(Ability):
    """Spends some of the cards that `pool` lists, or none at all, as another card."""

    # A card's name, or a method that returns a name or a test of the kinds to choose from.
    # With neither, each card is what it would be in a hand.
    into: str | Method | None = None
    ways: tuple[str, ...]
    # A number of cards, or a method that returns the fewest and the most.
    count: int | Method
    pool: Method | None = None
    # These two get the card that would be made, and the card that has been.
    accepts: Method = always
    run: Method | None = None

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (CONVERSIONS,)


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Modifier(Ability):
    stat: Stat
    value: Method = always

    @property
    def topics(self) -> tuple[Topic, ...]:
        return (self.stat,)


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Usage(Ability):
    """One way to use a card: freely in the 出牌阶段, or in answer to `deeds`."""

    deeds: tuple[Deed, ...] = ()
    moment: str = ""
    # Lists the possible targets. Its extra argument says whether to ignore distance.
    targets: Method | None = None
    # The fewest and most targets to choose. None takes them all.
    choose: tuple[int, int] | None = None
    on_use: Method | None = None
    effect: Method | None = None
    # Whether the effect could do anything to a target. If not, nobody is asked to counter it.
    affects: Method = always
    on_countered: Method | None = None
    after_use: Method | None = None


class Source:
    """Whatever has abilities. The docstring of a generated subclass is its card text."""

    name: ClassVar[str] = ""
    file: ClassVar[str] = ""
    tags: ClassVar[tuple[str, ...]] = ()
    abilities: ClassVar[tuple[Ability, ...]] = ()
    # If it can win the game: for 你, the cells that this depends on; and the names of the tokens.
    goal: ClassVar[Method | None] = None
    goal_tokens: ClassVar[tuple[str, ...]] = ()

    def __init__(self, card: Card | None = None) -> None:
        # The physical card, when the abilities come from one lying in front of a piece.
        self.card = card

    def __str__(self) -> str:
        return f"【{self.name}】"


class Skill(Source):
    def __str__(self) -> str:
        return f"〖{self.name}〗"


class TableRule(Source):
    """A rule of a seated game. Each seat holds it, but it is no skill, so nothing disables it."""

    def __str__(self) -> str:
        return f"规则“{self.name}”"


class MapRule(TableRule):
    """A rule of the map game, which a referee holds for each side."""


class TerrainRule(MapRule):
    """What a terrain does. Unless it belongs to a side, only the neutral referee holds it."""

    def __str__(self) -> str:
        return f"地形“{self.name}”"


class CardKind(Source):
    """A kind of card. Its `abilities` work while one lies in an 装备区 or 判定区."""

    category: ClassVar[str] = ""
    # A variant, such as a 杀 with a nature, answers to this name too and shares its counts.
    counts_as: ClassVar[str] = ""
    nature: ClassVar[str] = ""
    deals_damage: ClassVar[bool] = False
    recastable: ClassVar[bool] = False
    traits: ClassVar[tuple[str, ...]] = ()
    attack_range: ClassVar[int] = 1
    usages: ClassVar[tuple[Usage, ...]] = ()
    # The name that it shares with its variants.
    family: ClassVar[str] = ""

    def __init_subclass__(cls) -> None:
        cls.family = cls.counts_as or cls.name


class RandomEvent(CardKind):
    """Never used from a hand: the effect of its one usage is what drawing it does."""

    category = "随机事件"


@dataclass(frozen=True, eq=False)
class General:
    name: str
    # The first of its `factions`.
    faction: str
    # At the start of each encounter, as is its `shield`.
    hp: int
    gender: str
    skills: tuple[type[Skill], ...]
    # Skills that the general lacks until an effect gives them.
    derived: tuple[type[Skill], ...] = ()
    # How far below its 体力上限 it starts.
    wounds: int = 0
    other_factions: tuple[str, ...] = ()
    shield: int = 0

    @property
    def max_hp(self) -> int:
        return self.hp + self.wounds

    @property
    def factions(self) -> tuple[str, ...]:
        return (self.faction, *self.other_factions)

    @property
    def can_lead(self) -> bool:
        return any(Tag.LORD in skill.tags for skill in self.skills)

    def is_of(self, faction: str) -> bool:
        return faction == self.faction or faction in self.other_factions

    def shares_faction(self, other: General) -> bool:
        return any(map(other.is_of, self.factions))

    def shares_no_faction(self, other: General) -> bool:
        return not self.shares_faction(other)


@dataclass(frozen=True)
class Rules:
    """A seated game gives only the numbers that it has a use for."""

    action_points: int = 0
    move_cost: int = 0
    place_cost: int = 0
    standby: int = 0
    generals_on_map: int = 0
    durability: int = 0
    replenishment: int = 0
    events: int = 0
    opening_hand: int = 0
    draw: int = 0
    max_strategic_turns: int = 0
    max_rounds: int = 0


class Content:
    """A whole game as built. It is played at its table, or else on its map, if it has either."""

    def __init__(
        self,
        generals: Iterable[General],
        cards: Iterable[type[CardKind]],
        deck: Iterable[tuple[str, str, int]],
        board: Board | None = None,
        rules: Rules | None = None,
        recalled: Iterable[Deed] = Deed,
        lasting: Iterable[Deed] = Deed,
        table: Table | None = None,
        map_rules: Iterable[type[MapRule]] = (),
    ) -> None:
        self.pool = Pool(generals)
        self.generals = self.pool.generals
        self.cards = {kind.name: kind() for kind in cards}
        self.events = [kind for kind in self.cards.values() if isinstance(kind, RandomEvent)]
        self.deck = tuple(deck)
        # What 任意一种 chooses from.
        self.in_deck = [self.cards[name] for name in dict.fromkeys(row[0] for row in self.deck)]
        self.board = board
        self.rules = rules
        self.table = table
        self.map_rules = tuple(map_rules)
        skills = (skill for one in self.generals.values() for skill in one.skills + one.derived)
        ruled = [one.rule for one in (board.terrains.values() if board else ()) if one.rule]
        self.has_terrain_rules = bool(ruled)
        self.has_goals = any(one.goal for one in (*self.map_rules, *ruled, *skills))
        # The deeds that some ability asks about after they have happened.
        self.recalled = frozenset(recalled)
        # Those of them that it may ask about after the encounter and the strategic turn are over.
        self.lasting = frozenset(lasting)
        # The cards that may be used in answer to each timing, and how.
        self.answers: dict[tuple[str, str], dict[CardKind, list[Usage]]] = {}
        # The same cards by deed alone, and by deed and phase.
        self.answered: dict[str, set[CardKind]] = {}
        self.answered_in: dict[tuple[str, str], set[CardKind]] = {}
        for kind in self.cards.values():
            for usage in kind.usages:
                for deed in usage.deeds:
                    kinds = self.answers.setdefault((deed, usage.moment), {})
                    kinds.setdefault(kind, []).append(usage)
                    self.answered.setdefault(deed, set()).add(kind)
                    for phase in (usage.phase,) if usage.phase else Phase:
                        self.answered_in.setdefault((deed, phase), set()).add(kind)
        # The cards that may be used other than in answer, and how.
        self.free = {
            kind: usages
            for kind in self.cards.values()
            if (usages := tuple(one for one in kind.usages if not one.deeds))
        }
        self.recastable = frozenset(kind for kind in self.cards.values() if kind.recastable)
