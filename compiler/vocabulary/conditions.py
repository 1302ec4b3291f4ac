"""Phrases for cells, numbers and conditions."""

from functools import partial

from sgc.compiler.vocabulary.entry import Entry, Sort

place = partial(Entry, sort=Sort.PLACE)
number = partial(Entry, sort=Sort.NUMBER)
condition = partial(Entry, sort=Sort.CONDITION)

# fmt: off
ENTRIES = (
    place("named_cell", "cell", "{cell}", "[{cell}]", "b2"),
    place("terrain_cells", "side terrain:word", "[{side}]{terrain}格子",
          "rt.cells({you}, {terrain}, {side})", "敌方城池"),
    place("beside", "piece direction:word", "{piece:de}{direction}",
          "rt.beside({piece}, {direction})", "你的前方"),
    place("terrain_beside", "piece direction:word terrain:word",
          "{piece:of}{direction}的{terrain}格子", "rt.beside({piece}, {direction}, {terrain})",
          "你前方的海洋格子"),

    number("plus", "left right", "{left}+{right}", "{left} + {right}", "你的体力值+1"),
    number("minus", "left right", "{left}-{right}", "{left} - {right}", "4-你的手牌数"),
    number("attribute_of", "piece attribute", "{piece:de}{attribute}", "", "你的体力值"),
    number("card_count", "source kinds@card", "{source}{kinds}数",
           "len([{card} for {card} in {source} if {kinds}])", "你装备区的牌数"),
    number("piece_count", "who", "{who}数", "", "已受伤的角色数"),
    number("rank_of", "card:term", "{card}的点数", "{card}.rank",
           "出牌阶段，进行判定，若判定结果的点数大于7，摸一张牌"),
    number("damage_amount", "", "伤害值", "", "当你受到伤害后，摸X张牌，X为伤害值",
           refers="amount"),
    number("durability", "cell", "{cell}的城池耐久值", "{you}.game.durability.get({cell}, 0)",
           "b1的城池耐久值"),
    number("points_left", "side", "{side}的行动点", "{side}.points", "己方的行动点"),
    number("times", "who period deed", "{who}{period}{deed}的次数", "", "你本回合使用【杀】的次数"),

    condition("any_of", "left right", "{left}或{right}", "{left} or {right}",
              "你已受伤或你没有手牌"),
    condition("all_of", "left right", "{left}且{right}", "{left} and {right}",
              "你已受伤且你的手牌数为0"),
    condition("piece_is", "piece states", "{piece}{states}", "", "你位于城池格子"),
    condition("compare", "left operator right", "{left}{operator}{right}", "", "你的体力值不大于2"),
    condition("card_is", "card:term kind", "{card}为{kind}", "",
              "当你使用牌时，若此牌为红色，摸一张牌"),
    condition("card_is_not", "card:term kind", "{card}不为{kind}", "",
              "当你使用牌时，若此牌不为基本牌，摸一张牌"),
    condition("cell_is", "left right", "{left}是{right}",
              "any(cell in {right} for cell in {left})", "你的后方是海洋格子"),
    condition("exists", "group", "有{group}", "", "有已受伤的友军"),
    condition("none_exists", "group", "没有{group}", "", "没有位于海洋格子的敌军"),
    condition("has_done", "who period deed", "{who}{period}{deed}", "", "你本回合造成过伤害"),
    condition("has_not_done", "who period deed", "{who}{period}未{deed}", "", "你本阶段未使用过牌"),
    condition("won", "piece", "{piece}赢", "{referent}.won({piece})",
              "出牌阶段，与一名敌军拼点，若你赢，摸两张牌", refers="contest"),
    condition("did_not_win", "piece", "{piece}没赢", "{referent}.did_not_win({piece})",
              "出牌阶段，与一名敌军拼点，若你没赢，失去1点体力", refers="contest"),
    condition("done_so", "", "如此做", "", "结束阶段，弃置一张装备牌，若如此做，摸两张牌",
              refers="done"),
    condition("not_done_so", "", "未如此做", "not {referent}",
              "结束阶段，弃置一张装备牌，若未如此做，失去1点体力", refers="done"),
    condition("last_hand_card", "", "此牌是你最后的手牌",
              "{referent}.piece is {you} and {referent}.emptied_hand",
              "当你使用牌时，若此牌是你最后的手牌，摸一张牌", refers="use"),
    condition("encounter_running", "", "正在进行遭遇战", "{you}.game.encounter", "正在进行遭遇战"),
    condition("no_encounter", "", "没有进行遭遇战", "not {you}.game.encounter", "没有进行遭遇战"),
    condition("strategic_turn_of", "side", "当前是{side}的战略回合", "{you}.game.mover is {side}",
              "当前是己方的战略回合"),
    condition("has_won_game", "side", "{side}已获胜", "{you}.game.winner is {side}", "己方已获胜"),
    condition("game_over", "", "游戏已结束", "{you}.game.over", "游戏已结束"),
    condition("game_not_over", "", "游戏未结束", "not {you}.game.over", "游戏未结束"),
)
# fmt: on
