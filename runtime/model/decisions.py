"""What a player can be asked, and what it can answer."""

from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache, partial
from typing import NamedTuple

from sgc.runtime.model.cards import Card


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


FREE_ACTIONS = (Question.PLAY, Question.STRATEGY)


def is_worth_asking(question: Question, forced: bool) -> bool:
    """A person is shown their own turn even when there is nothing to do in it."""
    return not forced or question in FREE_ACTIONS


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


class CardView(NamedTuple):
    name: str
    suit: str
    rank: int | None


def card_view(card: Card) -> CardView:
    return face_view(card.kind.name, card.suit, card.rank)


@lru_cache(maxsize=4096)
def face_view(name: str, suit: str, rank: float) -> CardView:
    """Every option for a card needs one, and a deck has few."""
    return CardView(name, suit, int(rank) if rank > 0 else None)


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


# Takes a tuple of all the fields. It is faster than `Option`, and than a large cache of them.
make_option: Callable[[tuple[object, ...]], Option] = partial(tuple.__new__, Option)
