"""Phrases that change what is under way, and so make sense only at some timings."""

from functools import partial

from sgc.compiler.vocabulary.entry import HARMS, Realm, Verb
from sgc.runtime.model.terms import Deed

change = partial(Verb, impersonal=True, able="True")

BEFORE_DAMAGE = ((Deed.DEALT, "时"), (Deed.DAMAGED, "时"))
ON_RECOVERY = ((Deed.RECOVERED, "时"),)
ON_PHASE = ((Deed.PHASE_STARTS, "时"),)
ON_JUDGEMENT = ((Deed.JUDGED, "前"),)
ON_USE = ((Deed.USED, "时"),)
ON_AIM = ((Deed.AIMED, "时"), (Deed.AIMED_AT, "时"))
ONCE_AIMED = ((Deed.AIMED, "后"), (Deed.AIMED_AT, "后"))
BEFORE_EFFECTS = (*ON_USE, *ON_AIM, *ONCE_AIMED)
BEFORE_EFFECT = (*BEFORE_EFFECTS, (Deed.TAKES_EFFECT, "前"))
CANCELLABLE = (
    *ON_AIM,
    *ON_RECOVERY,
    *((deed, "时") for deed in (Deed.ENTERING, Deed.MOVED, Deed.CHAINED, Deed.FLIPPED)),
)

of_use = partial(change, refers="use", needs=BEFORE_EFFECTS)
of_draw = partial(Verb, needs=ON_PHASE, phase="摸牌阶段")

# fmt: off
ENTRIES = (
    change("instead", "", "改为", "rt.cancel({event})", "摸牌阶段，你可以改为回复1点体力",
           needs=(*ON_PHASE, *BEFORE_DAMAGE, *ON_RECOVERY)),
    change("cancel", "", "取消之", "rt.cancel({event})", "当你成为【决斗】的目标时，你可以取消之",
           needs=CANCELLABLE, realm=Realm.AT_HAND),

    change("change_damage", "sign:operator count", "令此伤害{sign}{count}",
           "rt.change_amount({event}, {sign}{count})", "当你造成伤害时，此伤害+1",
           needs=BEFORE_DAMAGE),
    change("change_nature", "nature", "令此伤害改为{nature}伤害",
           "rt.change_nature({event}, {nature})", "当你造成伤害时，此伤害改为火焰伤害",
           needs=BEFORE_DAMAGE),
    change("change_source", "piece", "令此伤害的来源改为{piece}",
           "rt.change_source({event}, {piece})",
           "当一名角色使用【南蛮入侵】造成伤害时，此伤害的来源改为你", needs=BEFORE_DAMAGE),
    change("prevent", "", "防止此伤害", "rt.cancel({event})", "当你受到火焰伤害时，防止此伤害",
           needs=BEFORE_DAMAGE),
    Verb("transfer_damage", "piece", "将此伤害转移给{piece}", "rt.transfer({piece}, {event})",
         "当你受到伤害时，你可以弃置一张红桃手牌并将此伤害转移给一名其他角色",
         able="{piece}.fighting and {piece} is not {event}.piece", on_object=HARMS,
         needs=BEFORE_DAMAGE),
    change("change_recovery", "sign:operator count", "令回复值{sign}{count}",
           "rt.change_amount({event}, {sign}{count})", "当你回复体力时，回复值+1",
           needs=ON_RECOVERY),

    of_use("change_card_damage", "piece sign:operator count",
           "此牌[对{piece}]造成的伤害{sign}{count}",
           "rt.add_bonus({referent}, {piece}, {sign}{count})", "当你使用【杀】时，此牌造成的伤害+1",
           needs=BEFORE_EFFECT),
    of_use("nullify", "piece", "令此牌[对{piece}]无效", "rt.nullify({referent}, {piece})",
           "当你成为锦囊牌的目标后，你可以令此牌对你无效", needs=BEFORE_EFFECT),
    of_use("bar_all", "", "令此牌不能被响应", "rt.bar({referent})",
           "当你使用红色牌时，此牌不能被响应"),
    of_use("bar", "", "不能响应此牌", "rt.bar({referent}, {doer})",
           "当你使用【杀】指定一名敌军为目标后，其不能响应此牌", impersonal=False, on_doer=HARMS),
    of_use("pierce", "", "令此牌无视防具", "rt.pierce({referent})",
           "当你使用【杀】时，此牌无视防具"),
    of_use("refund", "", "令此牌不计入次数", "rt.refund({referent})",
           "当你使用红色【杀】时，此牌不计入次数", needs=()),
    of_use("resolve_again", "count", "令此牌额外结算{count}次",
           "rt.resolve_again({referent}, {count})", "当你使用普通锦囊牌时，此牌额外结算一次"),
    Verb("add_target", "", "成为此牌的额外目标", "rt.add_target({doer}, {referent})",
         "当你使用【杀】时，你可以令一名敌军成为此牌的额外目标",
         able="rt.can_add_target({doer}, {referent})", refers="use", needs=BEFORE_EFFECTS),
    Verb("drop_target", "", "不再是此牌的目标", "rt.drop_target({doer}, {referent})",
         "当一名角色使用锦囊牌时，你可以令一名目标角色不再是此牌的目标",
         able="{doer} in {referent}.targets", refers="use", needs=BEFORE_EFFECTS),
    Verb("redirect", "piece", "将此牌转移给{piece}", "rt.redirect({piece}, {event})",
         "当你成为【杀】的目标时，你可以将此牌转移给一名友军",
         able="rt.can_redirect({piece}, {event}.use)", needs=ON_AIM),
    Verb("rename", "card", "将此牌改为{card}", "rt.rename({event}, {card})",
         "当你使用普通【杀】时，你可以将此牌改为【雷杀】", needs=ON_USE),
    change("counter", "", "抵消该牌的效果", "rt.counter({doer}, {event})",
           "当【决斗】对你生效前，你可以弃置一张牌，抵消该牌的效果",
           needs=((Deed.TAKES_EFFECT, "前"),)),
    change("force", "", "令此牌依然生效", "rt.force({event})",
           "当你使用的【杀】被抵消后，你可以失去1点体力，令此牌依然生效",
           needs=((Deed.COUNTERED, "时"), (Deed.COUNTERED, "后"))),

    Verb("replace_judgement", "cards", "打出{cards}代替之",
         "rt.replace_judgement({doer}, {cards}, {event}, take=False)",
         "当一名角色的判定牌生效前，你可以打出一张手牌代替之", needs=ON_JUDGEMENT),
    Verb("swap_judgement", "cards", "打出{cards}替换之",
         "rt.replace_judgement({doer}, {cards}, {event}, take=True)",
         "当一名角色的判定牌生效前，你可以打出一张黑色牌替换之", needs=ON_JUDGEMENT),

    of_draw("draw_extra", "count", "多摸{count}张牌", "rt.change_draw({event}, {count})",
            "摸牌阶段，你可以多摸一张牌"),
    of_draw("draw_less", "count", "少摸{count}张牌", "rt.change_draw({event}, -{count})",
            "摸牌阶段，你可以少摸一张牌并回复1点体力", gives="count",
            most="{doer}.game.rules.draw + {event}.extra_cards"),
    of_draw("forgo_draw", "", "放弃摸牌", "rt.cancel({event})",
            "摸牌阶段，你可以放弃摸牌，然后获得一名敌军的一张牌"),
    change("end_phase", "", "结束当前阶段", "rt.end_phase({doer})", "结束当前阶段"),
    change("end_turn", "", "结束当前回合", "rt.end_turn({doer})", "结束当前回合"),
    change("end_encounter", "", "结束遭遇战", "rt.end_encounter({doer})", "结束遭遇战",
           able="{doer}.game.encounter"),
    change("cancel_encounter", "", "取消遭遇战", "rt.end_encounter({doer}, cancelled=True)",
           "取消遭遇战", able="{doer}.game.encounter"),
    change("give_turn", "", "对方获得战略回合", "rt.hand_turn({doer}, {doer}.side.opponent)",
           "对方获得战略回合", realm=Realm.AT_HAND),
)
# fmt: on
