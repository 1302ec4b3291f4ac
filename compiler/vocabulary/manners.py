"""What can be said of a use, whether of one card that a skill makes or of all of a kind."""

from dataclasses import dataclass

from sgc.compiler.vocabulary.common import CHANGE
from sgc.compiler.vocabulary.entry import Entry, Sort
from sgc.compiler.vocabulary.terms import NONE, Term, op, the
from sgc.runtime.model.terms import Stat


@dataclass(frozen=True, kw_only=True)
class Manner(Entry):
    """`term` is what one card carries: stats, each with a value."""

    sort: Sort = Sort.MADE
    # The modifiers that say the same of every card of a kind. They take its parts by name.
    modifiers: tuple[str, ...]


def _carried(*stats: Stat, value: Term = NONE) -> Term:
    return op.tuple(*(op.tuple(stat, value) for stat in stats))


# fmt: off
ENTRIES = (
    Entry("manners_and", "left right", "{left}且{right}", op.plus(the.left, the.right),
          "无距离限制且不能被响应的【杀】", "两句话都管这张牌。", sort=Sort.MADE),
    Manner("at_any_distance", "", "无距离限制", _carried(Stat.NO_DISTANCE_LIMIT),
           "无距离限制的【顺手牵羊】", "选目标时不看距离和攻击范围。",
           modifiers=("no_distance_limit",)),
    Manner("beyond_count", "", "无次数限制", _carried(Stat.NO_USE_LIMIT), "无次数限制的【杀】",
           "次数用完了也能用，但用了仍然计数。", modifiers=("no_use_limit",)),
    Manner("beyond_limits", "", "无距离和次数限制",
           _carried(Stat.NO_USE_LIMIT, Stat.NO_DISTANCE_LIMIT), "无距离和次数限制的【杀】",
           "不看距离和攻击范围，次数用完了也能用。", modifiers=("no_limits",)),
    Manner("outside_count", "", "无任何次数限制", _carried(Stat.NO_USE_LIMIT, Stat.UNCOUNTED),
           "无任何次数限制的【杀】", "次数用完了也能用，用了也不计数。",
           modifiers=("no_use_limit", "uncounted")),
    Manner("not_counted", "", "不计入次数", _carried(Stat.UNCOUNTED), "不计入次数的【杀】",
           "用了不计数；次数已经用完时仍然不能用。", modifiers=("uncounted",)),
    Manner("within_reach", "", "有距离限制", _carried(Stat.REACH),
           "出牌阶段限一次，视为使用一张有距离限制的【杀】", "“视为使用”也要看距离和攻击范围。",
           modifiers=()),
    Manner("not_answered", "", "不能被响应", _carried(Stat.UNANSWERABLE), "不能被响应的【杀】",
           "别的角色不能为它使用或打出牌。", modifiers=("unanswerable",)),
    Manner("not_answered_with", "answer:card", "不能被{answer}响应",
           _carried(Stat.UNANSWERABLE, value=the.answer), "不能被【无懈可击】响应的【决斗】",
           "只是不能用这一种牌响应。", modifiers=("unanswerable_by",)),
    Manner("not_countered", "", "不能被抵消", _carried(Stat.UNCOUNTERABLE), "不能被抵消的【决斗】",
           "【闪】和【无懈可击】对它没用；它要求打出的牌照样能打出。",
           modifiers=("uncounterable",)),
    Manner("hard_to_answer", "count answer:card", "需{count}张{answer}响应",
           _carried(Stat.ANSWERS, value=op.tuple(the.answer, the.count)),
           "需两张【闪】响应的【杀】",
           "要连续给出这么多张才算响应。", modifiers=("need_answers",)),
    Manner("through_armour", "", "无视防具", _carried(Stat.IGNORE_ARMOUR), "无视防具的【杀】",
           "目标的防具暂时失效，到它受到伤害或此牌结算完为止。", modifiers=("ignore_armour",)),
    Manner("hitting_harder", CHANGE, "造成的伤害{sign}{count}",
           _carried(Stat.DAMAGE_DEALT, value=op.signed(the.sign, the.count)), "伤害+1的【杀】",
           "增减它的效果造成的每次伤害。", modifiers=("change_dealt",)),
    Manner("with_more_targets", "count", "可以额外指定{count}个目标",
           _carried(Stat.EXTRA_TARGETS, value=the.count), "可以额外指定一个目标的【杀】",
           "由使用者挑目标时，可以多挑至多这么多个。", modifiers=("more_targets",)),
)
# fmt: on
