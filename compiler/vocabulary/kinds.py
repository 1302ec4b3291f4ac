"""Phrases for the kind of a card. Each is a test of IT."""

from functools import partial

from sgc.compiler.vocabulary.entry import IT, REFERENT, Entry, Sort
from sgc.compiler.vocabulary.terms import (
    SELF,
    TRUE,
    YOU,
    Term,
    all_of,
    any_of,
    get,
    negate,
    op,
    the,
)
from sgc.runtime.model.terms import Area, Deed, Period

kind = partial(Entry, sort=Sort.KIND)

IN_RANGE = all_of(
    op.compare(get.rank(IT), "不小于", the.count), op.compare(get.rank(IT), "不大于", the.number)
)
TWO_FACETS = "facet:word joint:word second:word"


def gained_by(skill: Term) -> Term:
    return op.gained_by(IT, skill, op.history(YOU, Period.ENCOUNTER.value, Deed.GAINED))


def shares_two(card: Term, other: Term) -> Term:
    either = any_of(op.shares(card, the.facet, other), op.shares(card, the.second, other))
    both = op.shares_both(card, other, the.facet, the.second)
    return op.if_else(op.compare(the.joint, "为", "或"), either, both)


# fmt: off
ENTRIES = (
    kind("any_card", "", "牌", TRUE, "牌", "不限种类；角色的“牌”指手牌和装备，不含判定区。"),
    kind("hand_card", "", "手牌", get.in_hand(IT), "手牌", "只算手里的牌，不含装备区的。"),
    kind("named_card", "card:either", "{card}", op.is_a(IT, the.card), "【杀】",
         "这种牌，连同视同它的牌：【杀】包括【火杀】和【雷杀】。"),
    kind("pile_card", "pile", "{pile}牌", op.compare(get.pile(IT), "为", the.pile),
         "结束阶段，将一张手牌置于武将牌上，称为“粮”，若你的“粮”数大于2，获得你的所有“粮”",
         "用“称为”或“标记为”起了这个名字的牌。"),
    kind("harmful_card", "", "{/非}伤害牌", get.deals_damage(get.kind(IT)), "伤害牌",
         "效果里写有造成或受到伤害的牌，延时锦囊也算；装备不算。"),
    kind("harmful", "", "{/非}伤害类", get.deals_damage(get.kind(IT)), "伤害类锦囊牌",
         "同“伤害牌”，放在别的种类前面。"),
    kind("one_of", "these:term", "{these}", op.is_among(IT, the.these),
         "出牌阶段限一次，摸两张牌，本回合，你不能使用这些牌",
         "前文那些牌中的任何一张，用它转化成的牌也算。"),
    kind("one_from", "source", "{source}", None,
         "锁定技，你使用你本回合获得的牌无距离限制", "这样得来的牌，用它转化成的牌也算。"),
    kind("gained_by", "skill", "因{skill}获得的", gained_by(the.skill),
         "锁定技，你使用因此技能获得的牌无距离限制", "最近一次进入手牌是由于这个技能的牌。"),
    kind("of_category", "category:word", "{category}", op.belongs_to(IT, the.category), "锦囊牌",
         "这个类别的牌；“锦囊牌”包括延时锦囊。"),
    kind("kind_list", "left right", "{left}、{right}", any_of(the.left, the.right),
         "【杀】、【闪】或【桃】", "列出几种牌，是其中任何一种就算。"),
    kind("kind_and", "left right", "{left}和{right}", any_of(the.left, the.right),
         "出牌阶段，弃置所有【杀】和【闪】",
         "两种牌都算在内，不是每种各一张；问“有”或“……过”时，两种都要有。"),
    kind("kind_or", "left right", "{left}或{right}", any_of(the.left, the.right), "【杀】或【闪】",
         "是两种里的任何一种就算。"),
    kind("qualified", "quality kind", "{quality}{kind}", all_of(the.quality, the.kind), "红色手牌",
         "既是这种牌，又符合前面的修饰；修饰可以连写几个。"),
    kind("of_colour", "colour:word", "{/非}{colour}", op.compare(get.colour(IT), "为", the.colour),
         "黑色牌", "红色是红桃和方块，黑色是黑桃和梅花；虚拟的牌既非红也非黑。"),
    kind("of_suit", "suit:word", "{/非}{suit}", op.compare(get.suit(IT), "为", the.suit), "红桃牌",
         "这个花色的牌；虚拟的牌和几张合成的牌没有花色。"),
    kind("not_of_kind", "card:either", "非{card}的", negate(op.is_a(IT, the.card)),
         "非【杀】的基本牌", "除去这种牌，也除去视同它的牌。"),
    kind("being", "kind", "{为/不为}{kind}的", the.kind, "不为【闪】或【桃】的手牌",
         "是或不是这种牌；“除……以外的”同“不为……的”。"),
    kind("with_facet", "facet:word", "{有/没有}{facet}的", op.facet(IT, the.facet), "有花色的牌",
         "虚拟的牌没有花色、颜色和点数；几张合成的至多有颜色。"),
    kind("of_nature", "element:word", "{element}",
         op.compare(get.nature(get.kind(IT)), "为",
                    op.if_else(op.compare(the.element, "为", "火属性"), "火焰", "雷电")),
         "火属性【杀】", "效果会造成这种属性伤害的牌。"),
    kind("with_nature", "", "{属性/普通}", get.nature(get.kind(IT)), "属性【杀】",
         "效果会造成火焰或雷电伤害的牌；普通【杀】不含【火杀】和【雷杀】。"),
    kind("converted", "", "{/非}转化的", get.is_converted(IT), "当你使用转化的牌时，摸一张牌",
         "由实体牌“当”或“均视为”而来的牌；虚拟的牌算非转化的。"),
    kind("virtual", "", "{/非}虚拟的", get.is_virtual(IT), "当你使用虚拟的【杀】时，摸一张牌",
         "“视为”使用或打出的、没有实体的牌；转化的牌算非虚拟的。"),
    kind("exposed", "", "明置的", get.exposed(IT), "明置的手牌",
         "被“明置”过、双方都看得见的手牌。"),
    kind("last_in_hand", "", "最后的", get.was_last(IT), "当你失去最后的手牌后，你可以摸一张牌",
         "它离手之后就没有手牌了；用于失去、使用或打出牌的时机。"),
    kind("made_thus", "", "以此法转化的", op.compare(get.made_by(IT), "为", get.name(SELF)),
         "你可以将一张红色牌当【杀】使用；当你使用以此法转化的牌后，摸一张牌",
         "由这个技能转化出来的牌，它“视为”使用的也算。"),
    kind("from_area", "where:word", "{where}里的", op.compare(get.area(IT), "为", the.where),
         "当你失去一张装备区里的牌后，你可以摸两张牌",
         "在这个区域里的牌；失去牌时看它原先在哪里。"),
    kind("discarded_now", "", "位于弃牌堆的", op.lies_in(IT, Area.DISCARD.value),
         "出牌阶段限一次，弃置两张牌，然后获得其中一张位于弃牌堆的牌", "此刻在弃牌堆里的牌。"),
    kind("of_declared", "facet:word", "{所选/与所选}{facet}{/不同}的",
         op.compare(op.facet(IT, the.facet), "为", REFERENT),
         "出牌阶段限一次，选择一种花色，令一名敌军弃置所有所选花色的手牌",
         "与前面“选择一种……”所选的相符的牌。", refers="declared"),
    kind("recorded", "facet:word", "{已/未}记录{facet}的", op.is_recorded(SELF, YOU, IT, the.facet),
         "已记录花色的牌", "这一项已被这个技能记录过的牌；别的技能记的不算。"),
    kind("with_trait", "trait", "{trait}的", op.is_in(the.trait, get.traits(get.kind(IT))),
         "“绘有人物”的牌", "被列在这个“特征”里的牌。"),
    kind("of_rank", "operator count", "点数{operator}{count}的",
         op.compare(get.rank(IT), the.operator, the.count), "点数大于7的牌",
         "按牌面的点数比较；A是1，K是13。"),
    kind("of_ranks", "count number", "点数为{count}~{number}的", IN_RANGE, "点数为2~9的牌",
         "点数在这两个数之间，含两端。"),
    kind("of_suit_and_ranks", "suit:word count number", "{suit}{count}~{number}",
         all_of(op.compare(get.suit(IT), "为", the.suit), IN_RANGE),
         "结束阶段，进行判定，若结果为红桃2~Q，摸一张牌", "是这个花色，点数又在两数之间，含两端。"),
    kind("of_parity", "parity:word", "点数为{parity}的",
         op.compare(op.remainder(get.rank(IT), 2), "为",
                    op.if_else(op.compare(the.parity, "为", "奇数"), 1, 0)),
         "点数为奇数的牌", "没有点数的牌两种都不算。"),
    kind("of_multiple", "count", "点数为{count}的倍数的",
         op.compare(op.remainder(get.rank(IT), the.count), "为", 0), "点数为3的倍数的牌",
         "点数除得尽这个数；没有点数的牌不算。"),
    kind("of_name_length", "operator count", "牌名字数{operator}{count}的",
         op.compare(op.size(get.family(get.kind(IT))), the.operator, the.count), "牌名字数为1的牌",
         "按牌名有几个字比较；【火杀】是1。"),
    kind("same_facet", "other facet:word", "与{other}{facet}相同的",
         op.shares(IT, the.facet, the.other),
         "出牌阶段限一次，进行判定，然后弃置一张与判定结果花色相同的手牌",
         "与那张牌的这一项一样；有几张时，与任何一张一样即可。"),
    kind("other_facet", "other facet:word", "与{other}{facet}不同的",
         op.differs(IT, the.facet, the.other),
         "出牌阶段限一次，进行判定，然后弃置一张与判定结果颜色不同的手牌",
         "与那些牌的这一项都不一样；没有花色等的牌也算不同。"),
    kind("unlike_all", "other facet:word", "与{other}{facet}均不同的",
         negate(op.shares(IT, the.facet, the.other)), "与你本回合使用的牌类别均不同的手牌",
         "与那些牌的这一项都不一样；那里没有牌时也成立。"),
    kind("same_facets", f"other {TWO_FACETS}", "与{other}{facet}[{joint}]{second}相同的",
         shares_two(IT, the.other),
         "出牌阶段限一次，进行判定，然后弃置一张与判定结果花色或点数相同的手牌",
         "写“或”则有一项一样即可，否则要与同一张牌两项都一样。"),
    kind("of_that_facet", "facet:word", "此{facet}的", None,
         "出牌阶段限一次，进行判定，然后弃置一张此花色的手牌", "这一项与“此牌”相同的牌。"),
    kind("of_a_facet", "facet:word", "一种{facet}的", None,
         "当你每回合首次使用一种花色的牌时，摸一张牌", "跟在“首次”“第几次”后面：每一种分开数。"),
    kind("not_this_equipment", "", "此装备以外的", negate(op.same(IT, REFERENT)), "此装备以外的牌",
         "除去这张装备本身；只能写在装备牌里。", refers="equipment"),
)
# fmt: on
