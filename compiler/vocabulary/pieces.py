"""Phrases for pieces, and for what can be said of one."""

from functools import partial

from sgc.compiler.vocabulary.entry import Entry, Realm, Sort

piece = partial(Entry, sort=Sort.PIECE)
trait = partial(Entry, sort=Sort.TRAIT)
map_trait = partial(trait, realm=Realm.MAP)
attribute = partial(Entry, sort=Sort.ATTRIBUTE)

# fmt: off
ENTRIES = (
    piece("you", "", "你", "{you}", "你"),
    piece("that_piece", "", "其", "", "当一名敌军受到伤害后，其摸一张牌"),
    piece("target", "", "目标", "", "当你使用【杀】指定目标后，目标弃置一张牌", refers="target"),
    piece("damage_source", "", "伤害来源", "", "当你受到伤害后，伤害来源弃置一张牌",
          refers="source"),
    piece("current_piece", "", "当前回合角色", "rt.current_piece({you})", "当前回合角色"),
    piece("lord_of", "side", "{side}主公", "{side}.lord", "己方主公"),
    piece("some_pieces", "count group alias", "{count}名{group}[{alias}]", "", "一名敌军"),
    piece("up_to_pieces", "count group alias", "至多{count}名{group}[{alias}]", "", "至多两名角色"),
    piece("each_piece", "group", "每名{group}", "", "每名敌军"),
    piece("all_pieces", "group", "所有{group}", "", "所有友军"),
    piece("both", "left right", "{left}和{right}", "", "你和一名友军"),
    piece("either", "left right", "{left}或{right}", "", "当你或友军受到伤害后，摸一张牌"),
    piece("group", "traits role", "[{traits}的]{role}", "", "每名已受伤的友军"),

    trait("anyone", "", "角色", "{it}", "出牌阶段，令一名角色摸一张牌"),
    trait("others", "", "其他角色", "{it} and {it} is not {you}",
          "出牌阶段，令一名其他角色摸一张牌"),
    trait("enemies", "", "敌军", "{it}.is_enemy_of({you})", "出牌阶段，令一名敌军摸一张牌"),
    trait("allies", "", "友军", "{it}.is_ally_of({you})", "出牌阶段，令一名友军摸一张牌"),
    trait("lords", "", "主公", "{it}.is_lord", "当主公受到伤害后，摸一张牌"),
    trait("side_pieces", "side", "{side}角色", "{it}.side is {side}",
          "出牌阶段，每名己方角色摸一张牌"),
    trait("generals", "side", "[{side}]武将", "{it}.is_general_of({side})",
          "出牌阶段，每名己方武将摸一张牌"),
    trait("of_gender", "gender:word", "{gender}角色", "{it}.gender == {gender}",
          "出牌阶段，令一名男性角色摸一张牌"),
    trait("other_gender", "", "异性角色", "{it}.is_other_gender({you})",
          "出牌阶段，令一名异性角色摸一张牌"),

    trait("both_traits", "left right", "{left}且{right}", "{left} and {right}", "已受伤且有手牌"),
    trait("both_states", "left right", "{left}且{right}", "{left} and {right}",
          "出牌阶段，若你已受伤且有手牌，摸一张牌"),
    trait("measured", "attribute operator value", "{attribute}{operator}{value}", "",
          "手牌数大于你"),
    trait("at_distance", "piece operator count", "与{piece}距离{operator}{count}",
          "rt.distance({piece}, {it}) {operator} {count}", "与你距离为1", is_distance=True),
    trait("in_range", "piece", "在{piece:of}攻击范围内", "rt.in_range({it}, {piece})",
          "在你攻击范围内", is_distance=True),
    trait("has_cards", "zone:word kinds@card", "[{zone}内]有{kinds}",
          "any({kinds} for {card} in {it}.cards({zone}))", "装备区内有武器牌"),
    trait("lacks_cards", "zone:word kinds@card", "[{zone}内]没有{kinds}",
          "not any({kinds} for {card} in {it}.cards({zone}))", "没有手牌"),
    trait("is_piece", "piece@it", "是{piece}", "{piece}", "出牌阶段，若你是主公，摸一张牌"),
    trait("is_not_piece", "piece@it", "不是{piece}", "not {piece}",
          "出牌阶段，若你不是主公，摸一张牌"),
    trait("fighting", "", "遭遇战中", "{it}.fighting", "遭遇战中"),
    trait("wounded", "", "已受伤", "{it}.wounded", "已受伤"),
    trait("unwounded", "", "未受伤", "{it}.alive and not {it}.wounded", "未受伤"),
    trait("alive", "", "未死亡", "{it}.alive", "未死亡"),
    trait("dead", "", "已死亡", "{it} and not {it}.alive", "出牌阶段，若有已死亡的友军，摸一张牌",
          realm=Realm.EVER),
    trait("on_standby", "", "待命", "{it}.on_standby", "待命", realm=Realm.IN_SERVICE),
    trait("in_service", "", "地图上或待命", "{it}.alive", "地图上或待命", realm=Realm.IN_SERVICE),
    map_trait("on_map", "", "地图上", "{it}.on_map", "地图上"),
    map_trait("not_fighting", "", "遭遇战外", "{it}.on_map and not {it}.fighting", "遭遇战外"),
    map_trait("partner", "", "会师", "{it}.is_ally_of({you}) and {it}.touches({you})", "会师"),
    map_trait("located", "place", "位于{place}", "{it}.cell in {place}", "位于海洋格子"),
    map_trait("not_located", "place", "不位于{place}", "{it}.cell not in {place}", "不位于城池"),
    map_trait("touching", "piece@near", "与{piece}接触",
              "any({piece} for {near} in rt.on_map({it}) if {near}.touches({it}))", "与敌军接触"),
    map_trait("not_touching", "piece@near", "不与{piece}接触",
              "not any({piece} for {near} in rt.on_map({it}) if {near}.touches({it}))",
              "不与你接触"),
    map_trait("steps_away", "piece count", "与{piece}相距{count}格",
              "rt.steps({it}, {piece}) == {count}", "与你相距两格"),
    map_trait("face_up", "", "已明置", "{it}.face_up", "已明置"),
    map_trait("face_down", "", "暗置", "{it}.alive and not {it}.face_up", "暗置"),

    attribute("hp", "", "体力值", "rt.hp({it})", "体力值"),
    attribute("max_hp", "", "体力上限", "rt.max_hp({it})", "体力上限"),
    attribute("lost_hp", "", "已损失的体力值", "rt.lost_hp({it})", "已损失的体力值"),
    attribute("hand_size", "", "手牌数", "rt.hand_size({it})", "手牌数"),
    attribute("hand_limit", "", "手牌上限", "rt.hand_limit({it})", "手牌上限"),
    attribute("attack_range", "", "攻击范围", "rt.attack_range({it})", "攻击范围"),
)
# fmt: on
