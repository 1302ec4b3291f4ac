"""What the compiler knows about one phrase of the grammar."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, IntEnum, StrEnum
from functools import cached_property
from typing import NamedTuple

from sgc.compiler.vocabulary.terms import TRUE, Term, get, the
from sgc.compiler.vocabulary.worths import Worth
from sgc.runtime.model.terms import Deed, Stat

# Who does an action; the piece or card being tested; the event at hand; what `refers` names.
DOER, IT, EVENT, REFERENT = the.doer, the.it, the.event, the.referent
IN_THE_FIGHT = get.fighting(DOER)


class Sort(Enum):
    """The kinds of thing that phrases denote."""

    PIECE = "角色"
    TRAIT = "角色的身份与状态"
    ATTRIBUTE = "角色的数值"
    CARDS = "牌"
    AMOUNT = "张数"
    TOGETHER = "几张牌合起来的要求"
    SOURCE = "牌的来处"
    KIND = "牌的种类"
    MADE = "当作什么牌"
    SKILL = "技能"
    DAMAGE = "伤害的限定"
    PLACE = "格子"
    NUMBER = "数"
    CONDITION = "条件"
    ACTION = "动作"
    TIMING = "时机"
    CIRCUMSTANCE = "时机的限定"
    MODIFIER = "持续效果"
    DURATION = "持续多久"


class SlotType(StrEnum):
    """How a slot's part becomes a term."""

    # A phrase that stands for itself: a number, a condition, cells, or a test of IT.
    TERM = "term"
    # One piece. A choice or a loop is hoisted in front of the statement.
    PIECE = "piece"
    # The same, but the doer if it is left out.
    OWNER = "owner"
    # All the pieces that a phrase describes, as a list.
    PIECES = "pieces"
    # A function that measures a piece.
    MEASURE = "measure"
    # Cards that the action handles. A choice is hoisted likewise.
    CARDS = "cards"
    # A function that tests a card.
    KINDS = "kinds"
    # A phrase that tests the event's field, which it knows as IT.
    TEST = "test"
    WORD = "word"
    # A word that has to be among those in the event's field.
    CLASS = "class"
    NATURE = "nature"
    # 因弃置而 and the like.
    REASON = "reason"
    FACTION = "faction"
    PILE = "pile"
    ROLE_NAME = "rolename"
    # The deeds that 使用过的 and the like name.
    DEEDS = "deeds"
    # A skill's name, and its class.
    SKILL = "skill"
    SKILL_CLASS = "skillclass"
    # The class of the 衍生技 that 修改 turns the skill into.
    REVISION = "revision"
    # The class of a skill that needs nothing of its timing, and so can be invoked out of it.
    INVOCABLE = "invocable"
    FLAG = "flag"
    OPERATOR = "operator"
    SIDE = "side"
    PERIOD = "period"
    WAYS = "ways"
    CELL = "cell"
    # Cells that the action does something to. A choice is hoisted.
    CELLS = "cells"
    TERRAIN = "terrain"
    TOKEN = "token"
    # A phrase for tokens that the event's has to fit, though it may lie nowhere by now.
    TOKENS = "tokenlike"
    CARD_NAME = "card"
    EVENT_NAME = "event"
    # A card's or an event's.
    ANY_NAME = "either"
    TRAIT_NAME = "trait"


class Slot(NamedTuple):
    name: str
    type: SlotType
    # Makes the part a test: of that field of the event in a timing or modifier, and elsewhere
    # of IT or of a loop variable of that name.
    field: str


class PieceScope(IntEnum):
    """How far a phrase reaches. A group of pieces is drawn from the widest scope named."""

    # Only within an encounter.
    FIGHT = 0
    # The fighters if there is an encounter, and otherwise the map.
    AT_HAND = 1
    MAP = 2
    IN_SERVICE = 3
    EVER = 4


HELPS, HARMS = 1, -1


@dataclass(frozen=True)
class Entry:
    """A phrase: `name` is its rule in the grammar, and `parts` declares that rule's parts in order.

    A part is declared as `name`, `name:type` or `name:type@field`. A name that is also a type's
    has that type, and any other is a term.

    `text` is the card wording. `[…]` is left out when a part inside it is. `{x:de}` is a
    possessive (你的, 其), `{x:of}` one that both pronouns leave bare, and `|` ends a topic that
    neighbouring modifiers can share. `{有/没有}` is the phrase's word, and that of its negation.

    `term` is its meaning, in which `the.x` stands for the part called x. It is None for the few
    phrases that bind or choose, which the checker lowers itself.

    `example` is a use of the phrase: a whole line if it has a comma or colon, else a fragment.

    `meaning` is one short Chinese sentence that tells a designer what the runtime does with the
    phrase, above all where its words leave that open. 它 is the piece or card being spoken of.
    """

    name: str
    parts: str
    text: str
    term: Term | None
    example: str
    meaning: str
    sort: Sort = field(kw_only=True)
    scope: PieceScope = field(default=PieceScope.FIGHT, kw_only=True)
    # For a reference, the name under which an earlier clause left what it refers to.
    refers: str = field(default="", kw_only=True)

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        slots = []
        for part in self.parts.split():
            declared, _, event_field = part.partition("@")
            name, _, given = declared.partition(":")
            default = name if name in tuple(SlotType) else SlotType.TERM
            slots.append(Slot(name, SlotType(given or default), event_field))
        return tuple(slots)


@dataclass(frozen=True, kw_only=True)
class Verb(Entry):
    sort: Sort = Sort.ACTION
    # Whether it could be done just now. This decides what is offered, and who can be chosen.
    able: Term = IN_THE_FIGHT
    # Whether it would then change anything. If not, it is no reason to offer its effect.
    matters: Term = TRUE
    worth: tuple[Worth, ...] = ()
    # Its wording as a deed, with {过} in its place. That gives it a timing, a past and a ban.
    deed: str = ""
    # What it does to its doer, and to the piece whose cards or self it acts on.
    on_doer: int = 0
    on_object: int = 0
    # Likewise to whoever is near the cells that it acts on.
    on_cells: int = HARMS
    # What later clauses can call its result: cards, shown, judgement, contest, declared,
    # tokens, or a count for 等量.
    gives: str = ""
    # The timings in which it makes sense, one of which supplies EVENT.
    needs: tuple[tuple[Deed, str], ...] = ()
    # The phase that those timings have to be of, if they are a phase's.
    phase: str = ""
    # It can be given a duration, which is `the.duration`.
    lasts: bool = False
    # It does not need all the cards that it names, or any.
    lenient: bool = False
    # The most that 任意 can be as its count.
    most: Term | None = None
    # Narrows `the.cards` to those that may be chosen.
    narrows: Term | None = None
    # It opens with a question to its doer, which can serve as the question of a 可以.
    asks: bool = False
    # The doer, or the part, that is a list in `term` when several pieces are involved at once.
    # A doer then always is.
    together: str = ""
    # Nobody does it: it is said of the happening or the game.
    impersonal: bool = False
    # Cards with no source named are the doer's own.
    own_cards: bool = True


@dataclass(frozen=True)
class Ban:
    """What 不能 makes of a deed: a modifier, whose query the deed's subject and parts must fit."""

    stat: Stat
    worth: float
    # The query's field for each of the event's. The deed's other parts cannot be banned by.
    fields: Mapping[str, str] = field(default_factory=lambda: {"piece": "piece"})
    # What else has to hold of the query, which is EVENT.
    test: Term = TRUE
    # For Stat.FORBIDDEN, the operation that is.
    act: str = ""


@dataclass(frozen=True, kw_only=True)
class TimingEntry(Entry):
    """Something that happens. It serves as a timing, and as a question about the past.

    `term` is any test that the parts' fields do not already make. `{过}` is printed only in a
    question about the past. One that has a `ban` can also follow 不能.
    """

    sort: Sort = Sort.TIMING
    deeds: tuple[Deed, ...]
    moments: str = "时后"
    # The field that the subject has to match.
    subject: str = "piece"
    # What clauses can refer to, and the field that holds it.
    offers: Mapping[str, str] = field(default_factory=dict)
    # Whether 本回合…过 can ask about it.
    recorded: bool = True
    # It can come only once, so inside an effect it needs no 下一次.
    once: bool = False
    # It stands for these timings, each with the parts that it shares with them.
    stands_for: tuple[str, ...] = ()
    ban: Ban | None = None


@dataclass(frozen=True, kw_only=True)
class ModifierEntry(Entry):
    """`term` is the modifier's value. The checker lowers one with no stat itself."""

    sort: Sort = Sort.MODIFIER
    stat: Stat | None
    # It is used up as an action is, and so can have a limit.
    is_spent: bool = False
    # A second stat that it changes in the same way.
    also: Stat | None = None
    # To the piece that it is said of, for one turn and for each point that it counts.
    worth: float = 0
