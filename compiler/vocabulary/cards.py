"""Phrases for cards: which ones, how many, from where and of what kind."""

from functools import partial

from sgc.compiler.vocabulary.entry import Entry, Sort

cards = partial(Entry, sort=Sort.CARDS)
amount = partial(Entry, sort=Sort.AMOUNT)
source = partial(Entry, sort=Sort.SOURCE)
kind = partial(Entry, sort=Sort.KIND)

# fmt: off
ENTRIES = (
    cards("selection", "source amount kinds", "[{source}]{amount}{kinds}", "", "一张红色手牌"),
    cards("that_card", "", "此牌", "", "当一名敌军使用锦囊牌后，获得此牌"),
    cards("those_cards", "", "这些牌", "", "出牌阶段，摸两张牌，然后展示这些牌"),
    cards("judgement", "", "判定结果", "", "出牌阶段，进行判定，若判定结果为红色，摸一张牌",
          refers="judgement"),
    cards("judged_card", "", "判定牌", "", "出牌阶段，进行判定，然后获得判定牌",
          refers="judgement"),
    cards("shown_cards", "", "展示的牌", "", "出牌阶段，展示一名敌军的一张手牌，然后获得展示的牌",
          refers="shown"),
    cards("contest_card", "piece", "{piece:de}拼点牌", "{referent}.card_of({piece})",
          "出牌阶段，与一名敌军拼点，然后获得其拼点牌", refers="contest"),

    amount("exactly", "count", "{count}张", "", "两张"),
    amount("at_most", "count", "至多{count}张", "", "至多两张"),
    amount("any_number", "", "任意张", "", "任意张"),
    amount("all_cards", "", "所有", "", "所有"),

    source("owned", "piece", "{piece:de}", "{piece}.cards()", "一名敌军的"),
    source("in_zone", "piece zone:word", "[{piece:of}]{zone}内的", "{piece}.cards({zone})",
           "一名敌军区域内的"),
    source("deck_top", "", "牌堆顶的", "", "牌堆顶的"),
    source("discard_pile", "", "弃牌堆里的", "list({you}.game.discard.cards)", "弃牌堆里的"),
    source("just_discarded", "piece@past.piece period", "[{piece}]{period}进入弃牌堆的",
           "[card for {past} in rt.history({you}, {period}, rt.Deed.PILED) if {piece}"
           " for card in {past}.card]", "本回合进入弃牌堆的"),
    source("among", "", "其中", "", "出牌阶段，观看牌堆顶的三张牌，然后获得其中一张牌"),

    kind("any_card", "", "牌", "True", "牌"),
    kind("hand_card", "", "手牌", "{it}.in_hand", "手牌"),
    kind("named_card", "card:either", "{card}", "{it}.is_a({card})", "【杀】"),
    kind("of_category", "category:word", "{category}", "{it}.belongs_to({category})", "锦囊牌"),
    kind("kind_list", "left right", "{left}、{right}", "{left} or {right}",
         "【杀】、【闪】或【桃】"),
    kind("kind_and", "left right", "{left}和{right}", "{left} or {right}",
         "出牌阶段，弃置所有【杀】和【闪】"),
    kind("kind_or", "left right", "{left}或{right}", "{left} or {right}", "【杀】或【闪】"),
    kind("qualified", "quality kind", "{quality}{kind}", "{quality} and {kind}", "红色手牌"),
    kind("of_colour", "colour:word", "{colour}", "{it}.colour == {colour}", "黑色牌"),
    kind("of_suit", "suit:word", "{suit}", "{it}.suit == {suit}", "红桃牌"),
    kind("not_coloured", "look:word", "非{look}", "{look} not in ({it}.suit, {it}.colour)",
         "非红桃牌"),
    kind("no_nature", "", "普通", "not {it}.kind.nature", "普通【杀】"),
    kind("with_trait", "trait", "{trait}的", "{trait} in {it}.kind.traits", "“绘有人物”的牌"),
    kind("of_rank", "operator count", "点数{operator}{count}的", "{it}.rank {operator} {count}",
         "点数大于7的牌"),
    kind("same_facet", "other facet:word", "与{other}{facet}相同的",
         "{it}.shares({facet}, {other})",
         "出牌阶段，进行判定，然后弃置一张与判定结果花色相同的手牌"),
    kind("other_facet", "other facet:word", "与{other}{facet}不同的",
         "not {it}.shares({facet}, {other})",
         "出牌阶段，进行判定，然后弃置一张与判定结果颜色不同的手牌"),
    kind("not_this_equipment", "", "此装备以外的", "{it} is not {referent}", "此装备以外的牌",
         refers="equipment"),
)
# fmt: on
