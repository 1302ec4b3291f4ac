"""Phrases for 体力, 护甲, dying and death."""

from functools import partial

from sgc.compiler.vocabulary.common import (
    CHANGE,
    ON_RECOVERY,
    WHO,
    change,
    forbids,
    free_verb,
    modifier,
    timing,
)
from sgc.compiler.vocabulary.entry import (
    DOER,
    EVENT,
    HARMS,
    HELPS,
    IT,
    REFERENT,
    Ban,
    Entry,
    Sort,
    Verb,
)
from sgc.compiler.vocabulary.terms import (
    all_of,
    get,
    op,
    the,
)
from sgc.compiler.vocabulary.using import BEFORE_EFFECT
from sgc.compiler.vocabulary.worths import edge, worth
from sgc.runtime.model.terms import MAX_SHIELD, Deed, Stat
from sgc.runtime.outlook import Good

piece = partial(Entry, sort=Sort.PIECE)
of_use = partial(change, refers="use", needs=BEFORE_EFFECT)

POINT = "point:flag@single"
SIGNED = op.signed(the.sign, the.count)
DYING = {"source": "source", "dying": "piece"}
DEATH = {"source": "source", "dead": "piece"}
RECOVERY = {"recovery": "amount", "many": "amount"}
HP, MAX_HP = get.hp(DOER), get.max_hp(DOER)
SHORT_BY = op.minus(the.count, MAX_HP)

# fmt: off
ENTRIES = (
    Verb("recover", "count", "回复{count}点体力", op.recover(DOER, the.count), "回复1点体力",
         "不会超过体力上限；没受伤就什么也不发生。", able=op.can_recover(DOER), on_doer=HELPS,
         gives="count", worth=worth(Good.HEALTH)),
    Verb("recover_to", "count", "将体力回复至{count}点",
         op.recover(DOER, op.minus(the.count, get.hp(DOER))), "将体力回复至3点",
         "差几点就回复几点，不超过体力上限；已经更高则不变。",
         able=all_of(op.can_recover(DOER), op.compare(get.hp(DOER), "小于", the.count)),
         on_doer=HELPS, gives="count", worth=worth(Good.HEALTH)),
    Verb("recover_fully", "", "将体力回复至上限", op.recover(DOER, op.minus(MAX_HP, HP)),
         "将体力回复至上限", "差几点就一次回复几点。", able=op.can_recover(DOER), on_doer=HELPS,
         gives="count", worth=worth(Good.HEALTH, 2)),
    Verb("lose_hp", "count", "失去{count}点体力", op.lose_hp(DOER, the.count), "失去1点体力",
         "不算伤害，护甲挡不住，会导致濒死；在宫殿里先扣城池耐久值。", on_doer=HARMS, gives="count",
         most=get.hp(DOER), worth=worth(Good.HEALTH, -1)),
    Verb("lose_hp_to", "count", "将体力失去至{count}点", op.lose_hp(DOER, op.minus(HP, the.count)),
         "将体力失去至2点", "多几点就一次失去几点；已经更低则不变。",
         matters=op.compare(HP, "大于", the.count), on_doer=HARMS, gives="count",
         worth=edge(-3)),
    Verb("adjust_hp", "count", "将体力调整至{count}点", op.adjust_hp(DOER, the.count),
         "将体力调整至2点", "少了就回复体力，多了就失去体力；不超过体力上限。",
         matters=op.compare(HP, "不为", the.count), gives="count", worth=edge(0.2)),
    Verb("raise_max_hp", "count", "加{count}点体力上限", op.change_max_hp(DOER, the.count),
         "加1点体力上限", "只加上限，不回复体力；离开遭遇战时还原。", on_doer=HELPS,
         worth=edge(0.7)),
    Verb("lower_max_hp", "count", "减{count}点体力上限",
         op.change_max_hp(DOER, op.signed("-", the.count)), "减1点体力上限",
         "超出新上限的体力随之去掉；上限减到0就直接死亡。", on_doer=HARMS, most=MAX_HP,
         worth=edge(-1.2)),
    Verb("adjust_max_hp", "count", "将体力上限调整至{count}点", op.change_max_hp(DOER, SHORT_BY),
         "将体力上限调整至5点", "少了就加，多了就减；不回复体力。",
         matters=op.compare(MAX_HP, "不为", the.count), worth=edge(0.1)),
    Verb("raise_max_hp_to", "count", "将体力上限加至{count}点",
         op.change_max_hp(DOER, op.greatest(SHORT_BY, 0)), "将体力上限加至6点",
         "差几点就加几点，不回复体力；已经更高则不变。",
         matters=op.compare(MAX_HP, "小于", the.count), on_doer=HELPS, worth=edge(0.2)),
    Verb("lower_max_hp_to", "count", "将体力上限减至{count}点",
         op.change_max_hp(DOER, op.least(SHORT_BY, 0)), "将体力上限减至2点",
         "多几点就减几点；已经更低则不变。", matters=op.compare(MAX_HP, "大于", the.count),
         on_doer=HARMS, worth=edge(-1)),
    Verb("gain_shield", "count", "获得{count}点护甲", op.add_shield(DOER, the.count), "获得1点护甲",
         "每点护甲抵挡1点伤害，至多有5点；挡不住失去体力。", on_doer=HELPS, gives="count",
         worth=edge(1.8), deed="获得{过}护甲",
         matters=op.compare(get.shield(DOER), "小于", MAX_SHIELD)),
    Verb("lose_shield", "count", "失去{count}点护甲", op.remove_shield(DOER, the.count),
         "失去1点护甲", "直接去掉护甲，不算受到伤害；作为代价时必须够数。",
         able=op.compare(get.shield(DOER), "不小于", the.count), on_doer=HARMS, gives="count",
         most=get.shield(DOER), worth=edge(-1.8)),
    Verb("clear_shield", "", "失去所有护甲", op.remove_shield(DOER, get.shield(DOER)),
         "失去所有护甲", "把护甲清零；后文的“等量”是失去的点数。", able=get.shield(DOER),
         on_doer=HARMS, gives="count", worth=edge(-2)),
    free_verb("die", "", "死亡", op.kill(DOER), "令一名敌军死亡",
              "直接死亡，不经过濒死，不能救，也不算被谁杀死。", on_doer=HARMS, together="doer",
              worth=worth(Good.DEATH)),

    change("change_recovery", "sign:operator count", "令回复值{sign}{count}",
           op.change_amount(EVENT, op.signed(the.sign, the.count)), "当你回复体力时，回复值+1",
           "增减这次回复的点数，仍不能超过体力上限。", needs=ON_RECOVERY,
           worth=worth(Good.HEALTH, 1, "subject")),
    of_use("change_card_recovery", CHANGE, "令此牌的回复值{sign}{count}",
           op.add_healing(REFERENT, SIGNED), "当你使用基本牌时，此牌的回复值+1",
           "增减这次使用的效果带来的每次回复。", worth=edge(0.5, "source")),
    of_use("change_card_amounts", CHANGE, "令此牌的伤害值和回复值{sign}{count}",
           op.add_amounts(REFERENT, SIGNED), "当你使用基本牌时，此牌的伤害值和回复值+1",
           "这次使用的效果造成的伤害和带来的回复都增减。", worth=edge(1.3, "source")),

    timing("recovered", POINT, "回复{过}[{point}]体力", None, "你回复体力后",
           "“时”可以改点数或取消；体力已满时不会回复，也不发动。", deeds=(Deed.RECOVERED,),
           offers=RECOVERY, ban=Ban(Stat.NO_RECOVERY, -0.4)),
    timing("made_recover", f"piece@piece {POINT}", "令{piece}回复{过}[{point}]体力", None,
           "你令一名角色回复体力后", "那名角色因它使用的牌或它的技能而回复体力。",
           deeds=(Deed.RECOVERED,), subject="source", offers=RECOVERY),
    timing("lost_health", POINT, "失去{过}[{point}]体力", None, "你失去体力后",
           "只算“失去体力”，受到伤害不算；“时”也在扣完体力之后。", deeds=(Deed.LOST_HEALTH,),
           offers={"many": "amount"}, ban=forbids("lose_hp", 0.4)),
    timing("hp_changed", "", "的体力值变化", None, "你的体力值变化后",
           "因伤害、失去或回复体力而变；随体力上限降低的不算。", deeds=(Deed.HP_CHANGED,)),
    timing("hp_reduced", "", "扣减{过}体力", None, "你扣减体力后",
           "体力值因伤害或失去体力而降低；全被护甲挡下的不算。", deeds=(Deed.HP_REDUCED,)),
    timing("max_hp_raised", "", "加{过}体力上限", None, "你加体力上限后",
           "体力上限已经增加，一次加几点都只发动一次。", deeds=(Deed.MAX_HP_RAISED,),
           moments="后", offers={"many": "amount"}),
    timing("max_hp_lowered", "", "减{过}体力上限", None, "你减体力上限后",
           "体力上限已经减少；因此死亡则不发动。", deeds=(Deed.MAX_HP_LOWERED,), moments="后",
           offers={"many": "amount"}),
    timing("dying", "", "进入{过}濒死", None, "一名友军进入濒死时",
           "体力值刚降到0或更低；“时”和“后”都在求【桃】之前。", deeds=(Deed.DYING,),
           offers=DYING),
    timing("made_dying", "piece@piece", "令{piece}进入{过}濒死", None, "你令一名敌军进入濒死后",
           "它造成的伤害使那名角色濒死；令其失去体力不算。", deeds=(Deed.DYING,), subject="source",
           offers={"dying": "piece"}),
    timing("awaiting_rescue", "", "处于濒死", None, "你处于濒死时",
           "正在求【桃】，在“进入濒死”之后；救回来就不再问。", deeds=(Deed.AWAITING_RESCUE,),
           moments="时", offers=DYING, recorded=False),
    timing("rescued", "", "脱离{过}濒死", None, "一名角色脱离濒死后",
           "濒死的角色被救回，体力值至少为1。", deeds=(Deed.RESCUED,), offers=DYING),
    timing("dying_settled", "", "的濒死结算结束", None, "一名角色的濒死结算结束后",
           "它已经被救回或者死亡，两种结果都算。", deeds=(Deed.DYING_SETTLED,), offers=DYING),
    timing("died", "", "死亡", None, "友军死亡后",
           "“时”死者的牌还在，“后”已经弃掉；主公死亡则游戏直接结束。", deeds=(Deed.DIED,),
           offers=DEATH),
    timing("killed", "piece@piece", "杀死{过}{piece}", None, "你杀死一名敌军后",
           "它造成的伤害使那名角色死亡；失去体力和直接死亡不算。", deeds=(Deed.DIED,),
           subject="source", offers={"dead": "piece"}),

    modifier("change_healing", f"{WHO} other:piece@other kinds@card {CHANGE}",
             "{piece}[对{other}]使用的{kinds}的回复值{sign}{count}", SIGNED,
             "你使用的【桃】的回复值+1", "在“回复体力时”的技能之前增减，仍不能超过体力上限。",
             stat=Stat.HEALING, worth=0.5),
    Entry("points_of", "past", "{past}的总点数", op.points(the.past),
          "你本回合回复过体力的总点数", "把每一次的点数加起来；被护甲等挡下的伤害也算。",
          sort=Sort.NUMBER),
    piece("dying_piece", "", "濒死角色", None, "当一名角色进入濒死时，濒死角色摸一张牌",
          "时机里濒死的那名角色。", refers="dying"),
    piece("dead_piece", "", "死亡角色", None, "当一名角色死亡时，你获得死亡角色的所有牌",
          "时机里死亡的那名角色。", refers="dead"),
    Entry("has_shield", "", "{有/没有}护甲", get.shield(IT), "没有护甲",
          "至少有1点护甲；与防具无关。", sort=Sort.TRAIT),
)
# fmt: on
