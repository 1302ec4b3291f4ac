"""The game's closed sets of words. A term that designers write has their word as its value."""

import math
from enum import StrEnum, auto

# A number that does not exist, such as a virtual card's rank. It is neither greater than,
# less than nor equal to anything, so no rule can mistake it for 0.
MISSING = math.nan
MAX_SHIELD = 5
# What follows the name of a skill in that of the 衍生技 which 修改 turns it into.
REVISED = "·改"


def whole(number: float) -> int:
    """How many cards, points or steps a computed number stands for."""
    return int(number) if number > 0 else 0


def signed(number: float) -> int:
    """A change by a missing number is no change."""
    return 0 if math.isnan(number) else int(number)


def half(number: float, rounding: str) -> float:
    return -(-number // 2) if "上" in rounding else number // 2


COLOURS = {"黑桃": "黑色", "红桃": "红色", "梅花": "黑色", "方块": "红色"}
RANK_LETTERS = {1: "A", 11: "J", 12: "Q", 13: "K"}


def rank_letter(rank: int) -> str:
    return RANK_LETTERS.get(rank, str(rank))


class Category(StrEnum):
    BASIC = "基本牌"
    TRICK = "锦囊"
    DELAYED = "延时锦囊"
    WEAPON = "武器"
    ARMOUR = "防具"
    DEFENSIVE_MOUNT = "防御坐骑"
    OFFENSIVE_MOUNT = "进攻坐骑"
    TREASURE = "宝物"
    EVENT = "随机事件"


MOUNTS = frozenset({Category.DEFENSIVE_MOUNT, Category.OFFENSIVE_MOUNT})
EQUIPMENT = MOUNTS | {Category.WEAPON, Category.ARMOUR, Category.TREASURE}
# The words by which card text names a class of cards.
CLASSES: dict[str, frozenset[str]] = {
    "基本牌": frozenset({Category.BASIC}),
    "锦囊牌": frozenset({Category.TRICK, Category.DELAYED}),
    "普通锦囊牌": frozenset({Category.TRICK}),
    "延时锦囊牌": frozenset({Category.DELAYED}),
    "装备牌": EQUIPMENT,
    "武器牌": frozenset({Category.WEAPON}),
    "防具牌": frozenset({Category.ARMOUR}),
    "宝物牌": frozenset({Category.TREASURE}),
    "坐骑牌": MOUNTS,
    "进攻坐骑牌": frozenset({Category.OFFENSIVE_MOUNT}),
    "防御坐骑牌": frozenset({Category.DEFENSIVE_MOUNT}),
    "随机事件牌": frozenset({Category.EVENT}),
    "非基本牌": EQUIPMENT | {Category.TRICK, Category.DELAYED},
    "非锦囊牌": EQUIPMENT | {Category.BASIC},
    "非装备牌": frozenset({Category.BASIC, Category.TRICK, Category.DELAYED}),
}


BROAD_CLASSES = ("基本牌", "锦囊牌", "装备牌")
# What each word of 废除 takes away.
SLOTS: dict[str, frozenset[str]] = {
    "武器栏": CLASSES["武器牌"],
    "防具栏": CLASSES["防具牌"],
    "坐骑栏": MOUNTS,
    "防御坐骑栏": frozenset({Category.DEFENSIVE_MOUNT}),
    "进攻坐骑栏": frozenset({Category.OFFENSIVE_MOUNT}),
    "宝物栏": CLASSES["宝物牌"],
    "装备栏": EQUIPMENT,
    "装备区": EQUIPMENT,
    "判定区": CLASSES["延时锦囊牌"],
}
SINGLE_SLOTS = ("武器栏", "防具栏", "防御坐骑栏", "进攻坐骑栏", "宝物栏")


class Area(StrEnum):
    HAND = "手牌区"
    EQUIPMENT = "装备区"
    DELAYED = "判定区"
    PILE = "武将牌上"
    DECK = "牌堆"
    DISCARD = "弃牌堆"
    PROCESSING = "处理区"
    REMOVED = "游戏外"


class Reason(StrEnum):
    """Why cards move."""

    # Dealing, shuffling and clearing up after a piece that leaves: nothing triggers.
    QUIET = "整理"
    USE = "使用"
    PLAY = "打出"
    DISCARD = "弃置"
    JUDGE = "判定"
    CONTEST = "拼点"
    RECAST = "重铸"
    DRAW = "摸牌"
    GIVE = "交给"
    REPLACE = "替换装备"
    # From the 处理区 to the discard pile, at the end of whatever put it there.
    RESOLVED = "结算完毕"
    OTHER = "其他"


class Way(StrEnum):
    USE = "使用"
    PLAY = "打出"


class Tag(StrEnum):
    LORD = "主公技"
    MAP = "地图技"
    ALLIED = "会师技"
    LOCKED = "锁定技"
    LIMITED = "限定技"
    AWAKENING = "觉醒技"
    SWITCH = "转换技"


# A skill with this tag cannot be disabled.
STEADFAST = "持恒技"
# Whether a skill with one of these works is for the mode to say.
CONDITIONAL_TAGS = frozenset({Tag.LORD, Tag.MAP, Tag.ALLIED})


class Phase(StrEnum):
    PREPARE = "准备阶段"
    JUDGE = "判定阶段"
    DRAW = "摸牌阶段"
    PLAY = "出牌阶段"
    DISCARD = "弃牌阶段"
    FINISH = "结束阶段"


STRATEGIC_TURN = "战略回合"


class Period(StrEnum):
    PHASE = "阶段"
    TURN = "回合"
    ROUND = "轮"
    ENCOUNTER = "遭遇战"
    STRATEGIC_TURN = "战略回合"
    # From the start of one of the opponent's strategic turns to the start of the next.
    INITIATIVE = "对方的两个战略回合之间"
    GAME = "游戏"


WITHIN_ENCOUNTER = (Period.PHASE, Period.TURN, Period.ROUND, Period.ENCOUNTER)
BRIEF = (*WITHIN_ENCOUNTER, Period.STRATEGIC_TURN)


class Moment(StrEnum):
    BEFORE = "前"
    DURING = "时"
    AFTER = "后"


class Deed(StrEnum):
    """What can happen. A timing is a deed and a moment."""

    ROUND_STARTS = auto()
    ROUND_ENDS = auto()
    TURN_STARTS = auto()
    TURN_ENDS = auto()
    PHASE_STARTS = auto()
    PHASE_ENDS = auto()
    SKIPPED = auto()
    INVOKED = auto()
    # A use begins with these two: the card is named, and then its targets if it has any.
    DECLARED = auto()
    TARGETED = auto()
    USED = auto()
    RESPONDED = auto()
    NEEDS = auto()
    AIMED = auto()
    AIMED_AT = auto()
    TAKES_EFFECT = auto()
    COUNTERED = auto()
    ANSWERED = auto()
    # A card is through with one of its targets, whatever came of it.
    SETTLED = auto()
    DEALT = auto()
    DAMAGED = auto()
    RECOVERED = auto()
    LOST_HEALTH = auto()
    HP_CHANGED = auto()
    HP_REDUCED = auto()
    SHIELD_LOST = auto()
    MAX_HP_RAISED = auto()
    MAX_HP_LOWERED = auto()
    DYING = auto()
    AWAITING_RESCUE = auto()
    RESCUED = auto()
    DYING_SETTLED = auto()
    MARKED = auto()
    UNMARKED = auto()
    FLIPPED = auto()
    CHAINED = auto()
    UNCHAINED = auto()
    DREW = auto()
    GAINED = auto()
    LOST = auto()
    DISCARDED = auto()
    PILED = auto()
    # As PILED, but of whoever held or judged the card rather than whoever spent it.
    PILED_FROM = auto()
    # A piece's cards are discarded by someone, or go into another's hand.
    PARTED = auto()
    GAVE = auto()
    SHOWN = auto()
    RECAST = auto()
    WORN = auto()
    ABOLISHED = auto()
    STOWED = auto()
    UNSTOWED = auto()
    UNEQUIPPED = auto()
    # A judgement or 拼点 that has no card yet.
    JUDGING = auto()
    CONTESTING = auto()
    JUDGED = auto()
    # A 拼点牌 is face up, and its rank can still be changed.
    RANK_SHOWN = auto()
    CONTESTED = auto()
    ENTERED = auto()
    ATTACKED = auto()
    WAS_ATTACKED = auto()
    DIED = auto()
    MOVED = auto()
    TOUCHED = auto()
    ENTERING = auto()
    POINTS_SPENT = auto()
    RETREATING = auto()
    ENTERED_CELL = auto()
    LEFT_CELL = auto()
    PLACED = auto()
    TOKEN_LAID = auto()
    TOKEN_TAKEN = auto()
    STRATEGY_STARTS = auto()
    STRATEGY_ENDS = auto()
    # An encounter in which the piece sat is over.
    FOUGHT = auto()
    # Any declared act. The event says which.
    ACTED = auto()


class Stat(StrEnum):
    """What a modifier can change."""

    HAND_LIMIT = auto()
    BASE_HAND_LIMIT = auto()
    BEYOND_HAND_LIMIT = auto()
    ATTACK_RANGE = auto()
    BASE_RANGE = auto()
    DISTANCE = auto()
    FIXED_DISTANCE = auto()
    REACH = auto()
    EXTRA_TARGETS = auto()
    NO_RECOVERY = auto()
    NO_DISCARD = auto()
    # A piece's cards cannot be discarded or taken. The query says which, and by whom.
    GUARDED = auto()
    NO_CONTEST = auto()
    CONTEST_RANK = auto()
    UNANSWERABLE = auto()
    UNCOUNTERABLE = auto()
    UNCOUNTED = auto()
    RESOLUTIONS = auto()
    IN_RANGE = auto()
    DUEL_ANSWERS = auto()
    SUIT = auto()
    DISABLED = auto()
    DRAW = auto()
    DRAWS_FROM_BOTTOM = auto()
    EXTRA_USES = auto()
    NO_USE_LIMIT = auto()
    NO_DISTANCE_LIMIT = auto()
    BANNED = auto()
    # Any declared act. The query says which.
    FORBIDDEN = auto()
    UNTARGETABLE = auto()
    NO_RETREAT = auto()
    IMMUNE = auto()
    ANSWERS = auto()
    IGNORE_ARMOUR = auto()
    DAMAGE_DEALT = auto()
    IGNORE_PALACE = auto()
    DAMAGE_TAKEN = auto()
    DAMAGE_CAP = auto()
    DAMAGE_PREVENTED = auto()
    DAMAGE_AS_LOSS = auto()
    DAMAGE_SOURCE = auto()
    DAMAGE_NATURE = auto()
    HEALING = auto()
    MARK_CAP = auto()
    PILE_CAP = auto()
    EXTRA_INVOCATIONS = auto()
    INVOCATIONS = auto()
    IDENTITY = auto()
    EXTRA_STEPS = auto()
    FREE_PLACING = auto()
    OPENING_HAND = auto()
    NO_ENTRY = auto()
    NO_LEAVING = auto()
    NO_PASSING = auto()
    NO_MOVING = auto()
    NO_PLACING = auto()
    NO_ATTACKING = auto()
    UNASSAILABLE = auto()
    MOVE_PRICE = auto()
    MOVE_COST = auto()
    FREE_MOVING = auto()
    # More cells for placing, more generals on the map, and more action points.
    CAMPS = auto()
    ROOM = auto()
    POINTS = auto()
    VICTORY = auto()


# The deeds and stats that exist without an encounter. All the others belong to a fight.
BEYOND_FIGHTS = frozenset(
    {
        *(Deed.DIED, Deed.MOVED, Deed.TOUCHED, Deed.ENTERING, Deed.POINTS_SPENT, Deed.FOUGHT),
        *(Deed.ENTERED_CELL, Deed.LEFT_CELL, Deed.PLACED, Deed.STRATEGY_STARTS, Deed.STRATEGY_ENDS),
        *(Deed.TOKEN_LAID, Deed.TOKEN_TAKEN),
        *(Stat.NO_ENTRY, Stat.NO_LEAVING, Stat.NO_PASSING, Stat.NO_MOVING, Stat.NO_PLACING),
        *(Stat.EXTRA_STEPS, Stat.MOVE_PRICE, Stat.MOVE_COST, Stat.FREE_MOVING, Stat.FREE_PLACING),
        *(Stat.NO_ATTACKING, Stat.UNASSAILABLE, Stat.CAMPS, Stat.ROOM, Stat.POINTS, Stat.VICTORY),
        STRATEGIC_TURN,
    }
)
