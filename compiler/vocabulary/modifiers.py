"""Phrases that change a number of the rules, or lift or impose a ban, while they are in force."""

from sgc.compiler.vocabulary.entry import ModifierEntry
from sgc.runtime.model.terms import Stat

modifier = ModifierEntry
WHO = "piece@piece"
CHANGE = "sign:operator count"
DEALING = f"{WHO} kinds@own_card other:piece@other nature:word@nature"
DEALT = "{piece}[使用的{kinds}]|[对{other}]造成的[{nature}]伤害"

# fmt: off
ENTRIES = (
    modifier("change_hand_limit", f"{WHO} {CHANGE}", "{piece:de}手牌上限{sign}{count}",
             "{sign}{count}", "你的手牌上限+1", stat=Stat.HAND_LIMIT),
    modifier("change_range", f"{WHO} {CHANGE}", "{piece:de}攻击范围{sign}{count}",
             "{sign}{count}", "你的攻击范围+1", stat=Stat.ATTACK_RANGE),
    modifier("change_distance", f"{WHO} other:piece@other {CHANGE}",
             "{piece}与{other}的距离{sign}{count}", "{sign}{count}", "你与其他角色的距离-1",
             stat=Stat.DISTANCE),
    modifier("draw_more", f"{WHO} count", "{piece}|于摸牌阶段额外摸{count}张牌", "{count}",
             "友军于摸牌阶段额外摸一张牌", stat=Stat.DRAW),
    modifier("draw_fewer", f"{WHO} count", "{piece}|于摸牌阶段少摸{count}张牌", "-{count}",
             "你于摸牌阶段少摸一张牌", stat=Stat.DRAW),
    modifier("use_more", f"{WHO} count kinds@card",
             "{piece}|于出牌阶段可以额外使用{count}张{kinds}", "{count}",
             "你于出牌阶段可以额外使用一张【杀】", stat=Stat.EXTRA_USES),
    modifier("no_use_limit", f"{WHO} kinds@card", "{piece}使用{kinds}|无次数限制", "",
             "你使用【杀】无次数限制", stat=Stat.NO_USE_LIMIT),
    modifier("no_distance_limit", f"{WHO} kinds@card", "{piece}使用{kinds}|无距离限制", "",
             "你使用锦囊牌无距离限制", stat=Stat.NO_DISTANCE_LIMIT),
    modifier("ban", f"{WHO} ways@way kinds@card", "{piece}|不能{ways}{kinds}", "",
             "你不能使用【杀】和【决斗】", stat=Stat.BANNED),
    modifier("ban_targeting", f"{WHO} kinds@card", "{piece}|不能成为{kinds}的目标", "",
             "你不能成为【顺手牵羊】的目标", stat=Stat.UNTARGETABLE),
    modifier("ban_retreat", WHO, "{piece}|不能撤退", "", "敌军不能撤退", stat=Stat.NO_RETREAT),
    modifier("immune", f"kinds@card {WHO}", "{kinds}对{piece}无效", "", "黑色【杀】对你无效",
             stat=Stat.IMMUNE),
    modifier("need_answers", f"{WHO} kinds@card count answer:card@answer",
             "{piece}使用的{kinds}|需{count}张{answer}响应", "{count}",
             "你使用的【杀】需两张【闪】响应", stat=Stat.ANSWERS),
    modifier("ignore_armour", f"{WHO} kinds@card", "{piece}使用的{kinds}|无视防具", "",
             "你使用的【杀】无视防具", stat=Stat.IGNORE_ARMOUR),
    modifier("change_dealt", f"{DEALING} {CHANGE}", DEALT + "{sign}{count}", "{sign}{count}",
             "你使用的【杀】造成的伤害+1", stat=Stat.DAMAGE_DEALT),
    modifier("ignore_palace", DEALING, DEALT + "无视城池耐久值", "",
             "你对主公造成的伤害无视城池耐久值", stat=Stat.IGNORE_PALACE),
    modifier("change_taken", f"{WHO} nature:word@nature {CHANGE}",
             "{piece}|受到的[{nature}]伤害{sign}{count}", "{sign}{count}", "你受到的火焰伤害+1",
             stat=Stat.DAMAGE_TAKEN),
    modifier("cap_damage", f"{WHO} nature:word@nature count",
             "{piece}|受到的[{nature}]伤害至多为{count}", "{count}", "你受到的伤害至多为1",
             stat=Stat.DAMAGE_CAP),
    modifier("identity", f"{WHO} kinds@card card:either option",
             "{piece:de}{kinds}均视为{card}[，且只能选择第{option}项]", "({card}, {option})",
             "你的红桃手牌均视为【杀】", stat=Stat.IDENTITY),
    modifier("extra_steps", f"{WHO} origin@piece.cell count",
             "{piece}[从{origin}]移动时，可以额外移动{count}格", "{count}",
             "你从城池移动时，可以额外移动一格", stat=Stat.EXTRA_STEPS),
    modifier("free_placing", WHO, "{piece}|放置武将不消耗行动点", "",
             "你放置武将不消耗行动点", stat=Stat.FREE_PLACING),
)
# fmt: on
