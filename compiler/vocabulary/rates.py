"""每有一…: what is counted, and the modifiers that grow with the count."""

from functools import partial

from sgc.compiler.vocabulary.common import CHANGE, WHO, modifier
from sgc.compiler.vocabulary.entry import Entry, Sort
from sgc.compiler.vocabulary.terms import Where, get, op, the
from sgc.runtime.model.terms import Stat

per = partial(Entry, sort=Sort.NUMBER)

_IN_ALL = op.signed(the.sign, op.times(the.count, the.per))

# fmt: off
UNITS = (
    per("per_piece", "pieces", "每有一名{pieces}", op.size(the.pieces),
        "结束阶段，每有一名已受伤的角色，摸一张牌", "这样的角色现在有几名，就算几份。"),
    per("per_card", "source kinds@card", "{source}每有一张{kinds}",
        op.size(Where(the.card, the.source, the.kinds)),
        "你装备区内每有一张牌，你的手牌上限便+1", "这样的牌现在有几张，就算几份。"),
    per("per_facet", "source facet:word", "{source}每有一种{facet}",
        op.variety(op.faces(the.source), the.facet),
        "出牌阶段限一次，弃置任意张牌，其中每有一种花色，摸一张牌", "那些牌有几种，就算几份。"),
    per("per_mark", "piece mark:word", "{piece}每有一枚{mark}标记",
        op.look_up(get.marks(the.piece), the.mark),
        "结束阶段，你每有一枚“忍”标记，摸一张牌", "这种标记现在有几枚，就算几份。"),
    per("per_wound", "piece", "{piece}每损失1点体力", op.lost_hp(the.piece),
        "你每损失1点体力，你的手牌上限便+1", "按已损失的体力值算；不是“失去体力”这个时机。"),
)

ENTRIES = (
    *UNITS,
    modifier("limit_per", f"per {WHO} {CHANGE}", "{per}，{piece:de}手牌上限便{sign}{count}",
             _IN_ALL, "每有一名已受伤的角色，你的手牌上限便+1", "随时按现在的份数增减手牌上限。",
             stat=Stat.HAND_LIMIT, worth=0.3),
    modifier("range_per", f"per {WHO} {CHANGE}", "{per}，{piece:de}攻击范围便{sign}{count}",
             _IN_ALL, "你每有一枚“忍”标记，你的攻击范围便+1", "随时按现在的份数增减攻击范围。",
             stat=Stat.ATTACK_RANGE, worth=0.2),
    modifier("distance_per", f"per {WHO} other:piece@other {CHANGE}",
             "{per}，{piece}与{other}的距离便{sign}{count}", _IN_ALL,
             "你每损失1点体力，你与其他角色的距离便-1", "随时按现在的份数增减从前者到后者的距离。",
             stat=Stat.DISTANCE, worth=-0.2),
)
# fmt: on
