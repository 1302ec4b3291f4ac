"""Conditions and numbers about cards."""

from functools import partial

from sgc.compiler.vocabulary.entry import IT, Entry, Sort
from sgc.compiler.vocabulary.kinds import TWO_FACETS, shares_two
from sgc.compiler.vocabulary.terms import (
    YOU,
    Const,
    Exists,
    Gather,
    Term,
    Where,
    all_of,
    get,
    negate,
    op,
    the,
)
from sgc.runtime.model.terms import RANK_LETTERS

number = partial(Entry, sort=Sort.NUMBER)
condition = partial(Entry, sort=Sort.CONDITION)

FACES = op.faces(the.these)
ITS_PAST = Where(the.past, op.history(YOU, the.period, the.deeds), op.same(get.piece(the.past), IT))
FITTING = Where(the.card, op.faces(the.source), the.kinds)


def _court_rank() -> Term:
    found: Term = Const(0)
    for rank, letter in RANK_LETTERS.items():
        found = op.if_else(op.compare(the.letter, "为", letter), rank, found)
    return found


# fmt: off
ENTRIES = (
    number("card_count", "source kinds@card", "{source}{kinds}数", op.size(FITTING),
           "你装备区的牌数", "那里符合的牌有几张，不是有几种。"),
    number("variety", "source kinds@card facet:word", "{source}{kinds}的{facet}数",
           op.variety(FITTING, the.facet), "你的手牌的花色数",
           "那些牌在这一项上有几种；没有花色等的牌不计。"),
    number("size_of", "card:term", "{card}的数量", op.size(get.all(the.card)),
           "出牌阶段限一次，弃置任意张牌，若这些牌数大于2，回复1点体力",
           "前文那些牌共有几张，后来被拿走的也算。"),
    number("variety_of", "card:term facet:word", "{card}的{facet}数",
           op.variety(the.card, the.facet),
           "出牌阶段限一次，弃置任意张牌，摸X张牌（X为这些牌的花色数）",
           "前文那些牌在这一项上有几种，后来被拿走的也算。"),
    number("rank_sum", "card:term", "{card}的点数之和", op.rank_sum(the.card),
           "出牌阶段限一次，弃置两张牌，若这些牌的点数之和大于13，摸三张牌",
           "把那些牌的点数相加；A是1，K是13，没有点数的算0。"),
    number("extreme_rank", "these:term which:word", "{these}中{which}的点数",
           op.extreme_rank(the.these, the.which),
           "出牌阶段限一次，弃置两张牌，若这些牌中最大的点数大于10，摸三张牌",
           "那些牌的点数里最大或最小的；都没有点数就没有这个数。"),
    number("rank_of", "card:term", "{card}的点数", get.rank(the.card),
           "出牌阶段限一次，进行判定，若判定结果的点数大于7，摸一张牌",
           "A是1，K是13；虚拟的牌没有点数，与任何数都不分大小。"),
    number("court_rank", "letter:word", "{letter}", _court_rank(),
           "结束阶段，进行判定，若结果的点数小于K，摸一张牌",
           "用字母写的点数：A是一点，J、Q、K是十一到十三点。"),
    number("name_length", "card:term", "{card}的牌名字数", op.size(get.family(get.kind(the.card))),
           "当你使用牌时，若此牌的牌名字数为4，摸一张牌",
           "牌名有几个字；视同别的牌的按那张算，【火杀】是1。"),
    Entry("cards_held", "zone:word kinds@card", "[{zone}内的]{kinds}数",
          op.size(Where(the.card, op.cards(IT, area=the.zone), the.kinds)),
          "出牌阶段限一次，令一名装备区内的牌数不大于你的角色摸一张牌",
          "它有几张这种牌；不写区域就数手牌和装备。", sort=Sort.ATTRIBUTE),
    Entry("cards_in_period", "period deeds kinds@card", "{period}{deeds}的{kinds}数",
          op.size(Where(the.card, Gather(the.past, ITS_PAST, get.faces(the.past)), the.kinds)),
          "结束阶段，若所有敌军本回合失去的牌数之和大于1，摸一张牌",
          "它在这段时间里这样处理过几张，不论现在在哪里。", sort=Sort.ATTRIBUTE),

    condition("card_is", "card:term kind", "{card}{为/不为}{kind}", None,
              "当你使用牌时，若此牌为红色，摸一张牌",
              "转化的牌按它当作的牌算；没有花色的牌不为任何花色。"),
    condition("still_in", "card:term source", "{card}{仍在/不在}{source}牌中",
              op.is_among(the.card, the.source),
              "出牌阶段限一次，展示一张手牌，弃置一张牌，若展示的牌仍在你的手牌区，摸一张牌",
              "这张牌此刻就在那里。"),
    condition("cards_alike", "left right facet:word", "{left}与{right}{facet}相同",
              op.shares(the.left, the.facet, the.right),
              "当你受到伤害后，进行判定，若判定结果与造成伤害的牌颜色相同，回复1点体力",
              "两张牌的这一项一样；都没有花色等时不算相同。"),
    condition("cards_unlike", "left right facet:word", "{left}与{right}{facet}不同",
              op.differs(the.left, the.facet, the.right),
              "当你使用牌时，若此牌与你本回合使用的上一张牌类别不同，摸一张牌",
              "两张牌的这一项不一样；有一边根本没有牌时不成立。"),
    condition("unlike_any", "left right facet:word", "{left}与{right}{facet}均不同",
              negate(op.shares(the.left, the.facet, the.right)),
              "当你使用牌时，若此牌与你的手牌花色均不同，摸一张牌",
              "与那些牌的这一项都不一样；那里没有别的牌时也成立。"),
    condition("alike_in_two", f"left right {TWO_FACETS}",
              "{left}与{right}{facet}[{joint}]{second}相同", shares_two(the.left, the.right),
              "当你使用牌时，若此牌与你使用的上一张牌花色或类别相同，摸一张牌",
              "写“或”则有一项一样即可，否则两项都要一样。"),
    condition("all_are", "these:term kinds@card", "{these}均为{kinds}",
              all_of(FACES, negate(Exists(the.card, FACES, negate(the.kinds)))),
              "出牌阶段限一次，弃置两张牌，若这些牌均为红色，回复1点体力",
              "每一张都是这种牌；一张也没有时不成立。"),
    condition("among_is", "these:term kinds@card", "{these}中{有/没有}{kinds}",
              Exists(the.card, FACES, the.kinds),
              "出牌阶段限一次，弃置两张牌，若这些牌中有【杀】，摸一张牌",
              "至少有一张是这种牌，后来被拿走的也算。"),
    condition("all_alike", "these:term facet:word", "{these}{facet}均相同",
              op.compare(op.variety(the.these, the.facet), "为", 1),
              "出牌阶段限一次，展示所有手牌，若这些牌颜色均相同，摸一张牌",
              "这些牌的这一项只有一种；只有一张也成立，没有牌则不成立。"),
    condition("all_unlike", "these:term facet:word", "{these}{facet}{各不相同/有重复}",
              op.compare(op.variety(the.these, the.facet), "为", op.size(FACES)),
              "出牌阶段限一次，展示所有手牌，若这些牌花色各不相同，摸一张牌",
              "没有任何两张的这一项一样；只有一张或没有牌也成立。"),
    condition("two_unlike", "these:term facet:word", "{these}{facet}不同",
              op.compare(op.variety(the.these, the.facet), "大于", 1),
              "出牌阶段限一次，弃置两张牌，若这两张牌颜色不同，摸一张牌",
              "这些牌的这一项不全一样；两两不同要写“各不相同”。"),
)
# fmt: on
