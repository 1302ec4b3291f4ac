"""The one interface through which people, bots and scenarios make every choice."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, Protocol

from sgc.runtime.view import CardView, View

if TYPE_CHECKING:
    from sgc.runtime.sight import Sight


class Question(StrEnum):
    GENERAL = "挑选武将"
    STRATEGY = "战略回合"
    PLAY = "出牌阶段"
    FIGHT = "是否触发遭遇战"
    RETREAT = "是否撤退"
    SKILL = "发动技能"
    REVEAL = "是否明置"
    ANSWER = "使用或打出牌"
    AGREE = "是否执行"
    TARGET = "选择目标"
    PIECE = "选择角色"
    CARD = "选择牌"
    CELL = "选择格子"
    OPTION = "选择一项"
    NUMBER = "选择数量"
    DECLARE = "选择一种"


class Act(StrEnum):
    PICK = "选择"
    USE = "使用"
    PLAY = "打出"
    RECAST = "重铸"
    SKILL = "发动"
    MOVE = "移动至"
    PLACE = "放置于"
    FIGHT = "触发遭遇战"
    RETREAT = "撤退"
    AGREE = "确定"
    PASS = "放弃"
    END_PHASE = "结束出牌阶段"
    END_TURN = "结束战略回合"


# The acts that decline or finish.
DECLINING = frozenset({Act.PASS, Act.END_PHASE, Act.END_TURN})


class Option(NamedTuple):
    """One legal answer. Pieces go by their number in the view."""

    act: Act
    # Who acts; for PICK and FIGHT, the piece chosen, or whose unseen hand card is.
    piece: int | None = None
    card: CardView | None = None
    cell: str | None = None
    # A general's or skill's name, or the text of one option of a 选择一项.
    name: str | None = None
    # Which option of a 选择一项, ability of a skill or unseen card of a hand, counted from 1.
    number: int | None = None
    # For USE, the pieces that the card could target.
    targets: tuple[int, ...] = ()


# Freezing it would cost a game one part in thirty.
@dataclass(unsafe_hash=True)
class Decision:
    """A live game always offers at least one option, in an order fixed by its state."""

    side: int
    # The piece that decides, or None when the side does as a whole.
    piece: int | None
    question: Question
    options: tuple[Option, ...]
    # The skill or card that asks, if one does.
    source: str | None
    # 1 if the piece chosen will be helped or the card chosen gained; -1 if harmed or lost.
    intent: int
    # Builds the side's view on request, since a bot may not need it.
    view: Callable[[], View]
    # Parts of the view at less cost, and what hangs on the choice. A live game always gives it.
    sight: Sight | None = field(default=None, compare=False, repr=False)


class Player(Protocol):
    def choose(self, decision: Decision) -> Option:
        """Returns one of `decision.options`."""
