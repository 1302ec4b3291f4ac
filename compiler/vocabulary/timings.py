"""Phrases for what happens. Each serves as a timing, and as a question about the past.

`python` is any test that the parts' fields do not already make. `{过}` is printed only in a
question about the past.
"""

from functools import partial

from sgc.compiler.vocabulary.entry import Entry, Realm, Sort, TimingEntry
from sgc.runtime.model.terms import Deed

timing = TimingEntry
circumstance = partial(Entry, sort=Sort.CIRCUMSTANCE)
CARD = {"card": "card", "user": "piece"}
AIM = {"card": "card", "target": "piece", "user": "user", "use": "use"}
DAMAGE = {
    "implied card": "card",
    "source": "source",
    "target": "piece",
    "amount": "amount",
    "many": "amount",
    "damage": "",
}
POINT = "point:flag@single"
DAMAGE_KIND = f"{POINT} nature@nature"
JUDGEMENT = {"judgement": "card", "card": "card"}
cards_moved = partial(TimingEntry, offers={"moved cards": "card"})
MOVED_CARDS = "single:flag@single kinds@faces"

# fmt: off
ENTRIES = (
    timing("turn_starts", "", "的回合开始", "", "你的回合开始时", deeds=(Deed.TURN_STARTS,)),
    timing("turn_ends", "", "的回合结束", "", "一名敌军的回合结束后", deeds=(Deed.TURN_ENDS,)),
    timing("phase_starts", "phase:word@phase", "的{phase}开始", "", "你的出牌阶段开始时",
           deeds=(Deed.PHASE_STARTS,), moments="前时后"),
    timing("phase_ends", "phase:word@phase", "的{phase}结束", "", "你的摸牌阶段结束后",
           deeds=(Deed.PHASE_ENDS,)),

    timing("skipped", "phase:word@phase", "跳过{过}{phase}", "", "你跳过出牌阶段后",
           deeds=(Deed.SKIPPED,)),
    timing("round_starts", "", "每轮开始", "", "每轮开始时，摸一张牌", deeds=(Deed.ROUND_STARTS,),
           subject=""),
    timing("round_ends", "", "每轮结束", "", "每轮结束时，摸一张牌", deeds=(Deed.ROUND_ENDS,),
           subject=""),
    timing("game_starts", "", "游戏开始", "{event}.piece is {you}", "游戏开始时，获得两枚“怒”标记",
           deeds=(Deed.ENTERED,), subject=""),
    timing("this_turn_ends", "", "本回合结束", "", "当你受到伤害后，本回合结束时，摸一张牌",
           deeds=(Deed.TURN_ENDS,), subject="", once=True),
    timing("this_phase_ends", "", "本阶段结束", "",
           "出牌阶段限一次，摸两张牌，本阶段结束时，弃置一张牌", deeds=(Deed.PHASE_ENDS,),
           subject="", once=True),
    timing("invoked", "skill@skill", "发动{过}{skill}", "", "一名角色发动〖某个技能〗后",
           deeds=(Deed.INVOKED,), moments="后"),
    timing("invoked_any", "", "发动{过}技能", "{event}.skill != self.name", "你发动技能后",
           deeds=(Deed.INVOKED,), moments="后"),

    timing("used", "kinds@card", "使用{过}{kinds}", "", "你使用锦囊牌时", deeds=(Deed.USED,),
           offers={**CARD, "use": "", "targets": "targets"}),
    timing("responded", "kinds@card", "打出{过}{kinds}", "", "你打出【闪】后",
           deeds=(Deed.RESPONDED,), offers=CARD),
    timing("used_or_responded", "kinds@card", "使用或打出{过}{kinds}", "", "你使用或打出基本牌时",
           deeds=(Deed.USED, Deed.RESPONDED), offers=CARD),
    timing("needs", "ways@way kinds@card", "需要{ways}{kinds}", "",
           "你需要使用或打出【闪】时", deeds=(Deed.NEEDS,), moments="时", recorded=False,
           offers={"needed card": "card"}),
    timing("aimed", "kinds@card piece@piece one:word", "使用{kinds}指定{过}[{piece}为][{one}]目标",
           "", "你使用【杀】指定一名敌军为目标后", deeds=(Deed.AIMED,), subject="user",
           offers={**AIM, "implied piece": "piece"}),
    timing("aimed_at", "piece@user kinds@card", "成为{过}[{piece}使用的]{kinds}的目标", "",
           "你成为【杀】的目标后", deeds=(Deed.AIMED_AT,), offers=AIM),
    timing("takes_effect", "kinds@card piece@piece", "{kinds}[对{piece}]生效", "",
           "【杀】对你生效前", deeds=(Deed.TAKES_EFFECT,), moments="前", subject="", offers=AIM),
    timing("countered", "kinds@card piece@piece", "使用的{kinds}被[{piece}]抵消", "",
           "你使用的【杀】被抵消后", deeds=(Deed.COUNTERED,), subject="user", offers=AIM),

    timing("countering", "piece@user kinds@card", "抵消{过}[{piece}使用的]{kinds}", "",
           "你抵消一名敌军使用的【杀】后", deeds=(Deed.COUNTERED,), offers=AIM),

    timing("dealt", f"kinds@own_card piece@piece {DAMAGE_KIND}",
           "[使用{kinds}][对{piece}]造成{过}[{point}][{nature}]伤害", "", "你对一名敌军造成伤害后",
           deeds=(Deed.DEALT,), subject="source", offers={**DAMAGE, "implied piece": "piece"}),
    timing("damaged", f"piece@source {DAMAGE_KIND}",
           "受到{过}[{piece}造成的][{point}][{nature}]伤害", "", "你受到1点伤害后",
           deeds=(Deed.DAMAGED,), offers=DAMAGE),
    timing("damaged_by_card", f"kinds@any_card {DAMAGE_KIND}",
           "受到{过}{kinds}造成的[{point}][{nature}]伤害", "", "你受到【杀】造成的伤害后",
           deeds=(Deed.DAMAGED,), offers=DAMAGE),
    timing("dealt_or_damaged", DAMAGE_KIND, "造成或受到[{point}][{nature}]伤害", "",
           "你造成或受到伤害后", deeds=(Deed.DEALT, Deed.DAMAGED), recorded=False,
           stands_for=("dealt", "damaged")),
    timing("recovered", POINT, "回复{过}[{point}]体力", "", "你回复体力后", deeds=(Deed.RECOVERED,),
           offers={"recovery": "amount", "many": "amount"}),
    timing("lost_health", POINT, "失去{过}[{point}]体力", "", "你失去体力后",
           deeds=(Deed.LOST_HEALTH,), offers={"many": "amount"}),
    timing("hp_changed", "", "的体力值变化", "", "你的体力值变化后", deeds=(Deed.HP_CHANGED,)),
    timing("rescued", "", "脱离{过}濒死", "", "一名角色脱离濒死后", deeds=(Deed.RESCUED,),
           offers={"source": "source"}),
    timing("flipped", "", "翻面", "", "你翻面后", deeds=(Deed.FLIPPED,)),
    timing("chained", "", "横置", "", "一名角色横置后", deeds=(Deed.CHAINED,)),
    timing("dying", "", "进入{过}濒死", "", "一名友军进入濒死时", deeds=(Deed.DYING,),
           offers={"source": "source"}),
    timing("made_dying", "piece@piece", "令{piece}进入{过}濒死", "", "你令一名敌军进入濒死后",
           deeds=(Deed.DYING,), subject="source"),
    timing("awaiting_rescue", "", "处于濒死", "", "你处于濒死时", deeds=(Deed.AWAITING_RESCUE,),
           moments="时", offers={"source": "source"}, recorded=False),
    timing("died", "", "死亡", "", "友军死亡后", deeds=(Deed.DIED,), offers={"source": "source"}),
    timing("killed", "piece@piece", "杀死{过}{piece}", "", "你杀死一名敌军后", deeds=(Deed.DIED,),
           subject="source"),

    cards_moved("gained", f"reason@reason {MOVED_CARDS}", "[{reason}]获得{过}[{single}]{kinds}", "",
                "一名敌军获得牌后", deeds=(Deed.GAINED,)),
    cards_moved("lost", f"reason@reason {MOVED_CARDS}", "[{reason}]失去{过}[{single}]{kinds}", "",
                "你失去一张装备牌后", deeds=(Deed.LOST,)),
    cards_moved("discarded", MOVED_CARDS, "弃置{过}[{single}]{kinds}", "", "你弃置手牌后",
                deeds=(Deed.DISCARDED,)),
    cards_moved("piled", MOVED_CARDS, "的[{single}]{kinds}进入{过}弃牌堆", "",
                "你的一张【杀】进入弃牌堆时", deeds=(Deed.PILED,)),
    cards_moved("piled_because", f"{MOVED_CARDS} reason@reason",
                "的[{single}]{kinds}{reason}进入{过}弃牌堆", "",
                "其他角色的牌因弃置或判定而进入弃牌堆后", deeds=(Deed.PILED_FROM,)),
    cards_moved("anything_piled", f"{MOVED_CARDS} reason@reason",
                "[{single}]{kinds}[{reason}]进入弃牌堆", "", "一张装备牌进入弃牌堆后",
                deeds=(Deed.PILED_FROM,), subject=""),
    cards_moved("stowed", MOVED_CARDS, "的武将牌上置入{过}[{single}]{kinds}", "",
                "一名角色的武将牌上置入牌后", deeds=(Deed.STOWED,)),
    cards_moved("unstowed", MOVED_CARDS, "的武将牌上移去{过}[{single}]{kinds}", "",
                "你的武将牌上移去牌后", deeds=(Deed.UNSTOWED,)),
    cards_moved("gained_from", "piece@origin kinds@faces", "获得{过}{piece:de}{kinds}",
                "not {event}.single", "一名其他角色获得你的牌后", deeds=(Deed.GAINED,)),
    timing("drew", "", "摸{过}牌", "", "一名敌军摸牌后", deeds=(Deed.DREW,),
           offers={"moved cards": "card"}),
    timing("unequipped", "", "失去此装备", "", "你失去此装备后", deeds=(Deed.UNEQUIPPED,),
           refers="equipment", recorded=False),
    timing("judged", "", "进行{过}判定", "", "你进行判定后", deeds=(Deed.JUDGED,),
           offers=JUDGEMENT),
    timing("judgement_holds", "", "的判定牌生效", "", "你的判定牌生效后", deeds=(Deed.JUDGED,),
           moments="前后", offers=JUDGEMENT),
    timing("contested", "", "拼点", "", "你拼点后", deeds=(Deed.CONTESTED,),
           offers={"card": "card"}),
    timing("contest_won", "", "拼点赢", "{event}.won", "你拼点赢后", deeds=(Deed.CONTESTED,),
           offers={"card": "card"}),
    timing("contest_lost", "", "拼点没赢", "not {event}.won", "你拼点没赢后",
           deeds=(Deed.CONTESTED,), offers={"card": "card"}),

    timing("entered", "", "进入{过}遭遇战", "", "你进入遭遇战后", deeds=(Deed.ENTERED,)),
    timing("attacked", "", "主动触发{过}遭遇战", "", "你主动触发遭遇战后", deeds=(Deed.ATTACKED,)),
    timing("was_attacked", "", "被触发{过}遭遇战", "", "你被触发遭遇战后",
           deeds=(Deed.WAS_ATTACKED,)),
    timing("entering", "", "将进入遭遇战", "", "当你将进入遭遇战时，你可以取消之",
           deeds=(Deed.ENTERING,), moments="时", recorded=False),
    timing("moved", "origin@origin destination@destination",
           "[从{origin}]移动{过}[至{destination}]", "", "当你移动至海洋格子后，你可以回到城池",
           deeds=(Deed.MOVED,), realm=Realm.MAP),
    timing("points_spent", "side@side", "{side}的行动点用完", "",
           "当己方的行动点用完后，你可以移动一格", deeds=(Deed.POINTS_SPENT,), subject="",
           realm=Realm.MAP),

    circumstance("own_turn", "", "于回合内", "{event}.current is {it}", "于回合内"),
    circumstance("others_turn", "", "于回合外", "{event}.current is not {it}", "于回合外"),
    circumstance("outside_phase", "phase:word", "于{phase}外",
                 "{event}.current is not {it} or {event}.current_phase != {phase}", "于摸牌阶段外"),
    circumstance("own_phase", "phase:word", "于{phase}内",
                 "{event}.current is {it} and {event}.current_phase == {phase}", "于弃牌阶段内"),
)
# fmt: on
