"""Phrases for cards: which ones, how many, from where and of what kind."""

from functools import partial

from sgc.compiler.vocabulary.entry import Entry, Sort

cards = partial(Entry, sort=Sort.CARDS)
amount = partial(Entry, sort=Sort.AMOUNT)
source = partial(Entry, sort=Sort.SOURCE)
kind = partial(Entry, sort=Sort.KIND)
# The `python` of these is a card's name, or a test of the kinds to choose from.
made = partial(Entry, sort=Sort.MADE)

# fmt: off
ENTRIES = (
    cards("selection", "source amount kinds", "[{source}]{amount}{kinds}", "", "一张红色手牌"),
    cards("that_card", "", "此牌", "", "当一名敌军使用锦囊牌后，获得此牌"),
    cards("those_cards", "", "这些牌", "", "出牌阶段，摸两张牌，然后展示这些牌"),
    cards("them", "", "之", "", "出牌阶段限一次，获得一名敌军的一张手牌并展示之"),
    cards("the_rest", "", "其余的牌", "",
          "出牌阶段限一次，观看牌堆顶的三张牌，获得其中一张牌，将其余的牌置于牌堆底"),
    cards("damaging_card", "", "造成伤害的牌", "{referent}.card",
          "当你受到伤害后，你可以获得造成伤害的牌", refers="damage"),
    cards("thus_cards", "deeds", "{deeds}", "rt.thus({you}, {deeds})",
          "出牌阶段限一次，每名敌军弃置一张牌，然后你获得以此法弃置的牌"),
    cards("previous_card", "piece period", "{piece}{period}使用的上一张牌",
          "rt.previous_card({piece}, {period}, {use})",
          "当你使用牌时，若此牌与你本回合使用的上一张牌颜色相同，摸一张牌"),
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
    amount("at_least", "count", "至少{count}张", "", "至少两张"),
    amount("any_number", "", "任意张", "", "任意张"),
    amount("all_cards", "", "所有", "", "所有"),

    source("owned", "piece", "{piece:de}", "{piece}.cards({area})", "一名敌军的"),
    source("in_zone", "piece:owner zone:word", "[{piece:of}]{zone}内的", "{piece}.cards({zone})",
           "一名敌军区域内的"),
    source("deck_top", "end:word", "{end}的", "", "牌堆顶的"),
    source("in_deck", "", "牌堆里的", "rt.searchable({you})",
           "出牌阶段限一次，从牌堆中获得一张【杀】"),
    source("in_either_pile", "", "牌堆或弃牌堆里的",
           "rt.searchable({you}) + {you}.game.discard.cards", "牌堆或弃牌堆里的"),
    source("on_table", "", "场上的", "rt.on_table({you})", "场上的"),
    source("thus", "deeds", "以此法{deeds}", "rt.thus({you}, {deeds})",
           "出牌阶段限一次，每名角色弃置一张牌，你摸X张牌（X为以此法弃置的红色牌数）"),
    source("past_cards", "piece@past.piece period thus:flag deeds",
           "{piece}{period}[{thus}]{deeds}",
           "[card for {past} in rt.history({you}, {period}, {deeds})"
           " if {piece} and (not {thus} or {past}.by == self.name) for card in {past}.faces]",
           "结束阶段，摸X张牌（X为你本回合使用过的锦囊牌数）"),
    source("discard_pile", "", "弃牌堆里的", "list({you}.game.discard.cards)", "弃牌堆里的"),
    source("just_discarded", "piece@past.piece period", "[{piece}]{period}进入弃牌堆的",
           "[card for {past} in rt.history({you}, {period}, rt.Deed.PILED) if {piece}"
           " for card in {past}.card]", "本回合进入弃牌堆的"),
    source("among", "", "其中", "", "出牌阶段，观看牌堆顶的三张牌，然后获得其中一张牌"),

    kind("any_card", "", "牌", "True", "牌"),
    kind("hand_card", "", "手牌", "{it}.in_hand", "手牌"),
    kind("named_card", "card:either", "{card}", "{it}.is_a({card})", "【杀】"),
    kind("pile_card", "pile", "{pile}", "{it}.pile == {pile}",
         "结束阶段，将一张手牌置于武将牌上，称为“粮”，若你的“粮”数大于2，获得你的所有“粮”"),
    kind("harmful_card", "", "伤害牌", "{it}.kind.deals_damage", "伤害牌"),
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
    kind("not_of_kind", "card:either", "非{card}的", "not {it}.is_a({card})", "非【杀】的基本牌"),
    kind("with_nature", "", "属性", "{it}.kind.nature", "属性【杀】"),
    kind("converted", "", "转化的", "{it}.is_converted", "当你使用转化的牌时，摸一张牌"),
    kind("virtual", "", "虚拟的", "{it}.is_virtual", "当你使用虚拟的【杀】时，摸一张牌"),
    kind("genuine", "", "非转化的", "not {it}.made_by", "当你使用非转化的锦囊牌时，摸一张牌"),
    kind("made_thus", "", "以此法转化的", "{it}.made_by == self.name",
         "你可以将一张红色牌当【杀】使用；当你使用以此法转化的牌后，摸一张牌"),
    kind("from_area", "where:word", "{where}", "{it}.area == {where}",
         "当你失去一张装备区里的牌后，你可以摸两张牌"),
    kind("of_declared", "facet:word", "所选{facet}的", "{it}.facet({facet}) == {referent}",
         "出牌阶段限一次，选择一种花色，令一名敌军弃置所有所选花色的手牌", refers="declared"),
    kind("recorded", "facet:word", "已记录{facet}的", "rt.is_recorded(self, {you}, {it}, {facet})",
         "已记录花色的牌"),
    kind("unrecorded", "facet:word", "未记录{facet}的",
         "not rt.is_recorded(self, {you}, {it}, {facet})", "未记录牌名的牌"),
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

    made("named_kind", "card", "{card}", "{card}", "【杀】"),
    made("any_kind", "kinds", "任意一种{kinds}", "{kinds}", "任意一种普通锦囊牌"),
    made("any_kind_of", "category:word", "{category}", "lambda card: card.belongs_to({category})",
         "出牌阶段限一次，视为使用一张基本牌"),
    made("same_kind", "", "同名牌", "",
         "每回合限一次，当你使用普通锦囊牌后，你可以视为使用一张同名牌"),
)
# fmt: on
