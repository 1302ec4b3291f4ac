"""Phrases for what happens. Each serves as a timing, and as a question about the past.

`python` is any test that the parts' fields do not already make. `{过}` is printed only in a
question about the past.
"""

from functools import partial

from sgc.compiler.vocabulary.entry import Realm, TimingEntry
from sgc.runtime.model.terms import Deed

timing = TimingEntry
CARD = {"card": "card"}
AIM = {"card": "card", "target": "piece", "use": "use"}
DAMAGE = {"implied card": "card", "source": "source", "amount": "amount"}
cards_moved = partial(TimingEntry, offers={"moved cards": "card"})
MOVED_CARDS = "single:flag@single kinds@faces"

# fmt: off
ENTRIES = (
    timing("turn_starts", "", "的回合开始", "", "你的回合开始时", deeds=(Deed.TURN_STARTS,)),
    timing("turn_ends", "", "的回合结束", "", "一名敌军的回合结束后", deeds=(Deed.TURN_ENDS,)),
    timing("phase_starts", "phase:word@phase", "的{phase}开始", "", "你的出牌阶段开始时",
           deeds=(Deed.PHASE_STARTS,)),
    timing("phase_ends", "phase:word@phase", "的{phase}结束", "", "你的摸牌阶段结束后",
           deeds=(Deed.PHASE_ENDS,)),

    timing("used", "kinds@card", "使用{过}{kinds}", "", "你使用锦囊牌时", deeds=(Deed.USED,),
           offers={**CARD, "use": ""}),
    timing("responded", "kinds@card", "打出{过}{kinds}", "", "你打出【闪】后",
           deeds=(Deed.RESPONDED,), offers=CARD),
    timing("used_or_responded", "kinds@card", "使用或打出{过}{kinds}", "", "你使用或打出基本牌时",
           deeds=(Deed.USED, Deed.RESPONDED), offers=CARD),
    timing("needs", "ways@way card", "需要{ways}{card}", "{event}.card.kind.name == {card}",
           "你需要使用或打出【闪】时", deeds=(Deed.NEEDS,), moments="时", recorded=False),
    timing("aimed", "kinds@card piece@piece", "使用{kinds}指定{过}[{piece}为]目标", "",
           "你使用【杀】指定一名敌军为目标后", deeds=(Deed.AIMED,), subject="user", offers=AIM),
    timing("aimed_at", "piece@user kinds@card", "成为{过}[{piece}使用的]{kinds}的目标", "",
           "你成为【杀】的目标后", deeds=(Deed.AIMED_AT,), offers=AIM),
    timing("takes_effect", "kinds@card piece@piece", "{kinds}[对{piece}]生效", "",
           "【杀】对你生效前", deeds=(Deed.TAKES_EFFECT,), moments="前", subject="", offers=AIM),
    timing("countered", "kinds@card piece@piece", "使用的{kinds}被[{piece}]抵消", "",
           "你使用的【杀】被抵消后", deeds=(Deed.COUNTERED,), subject="user", offers=CARD),

    timing("dealt", "kinds@own_card piece@piece nature:word@nature",
           "[使用{kinds}][对{piece}]造成{过}[{nature}]伤害", "", "你对一名敌军造成伤害后",
           deeds=(Deed.DEALT,), subject="source", offers={**DAMAGE, "target": "piece"}),
    timing("damaged", "piece@source nature:word@nature", "受到{过}[{piece}造成的][{nature}]伤害",
           "", "你受到伤害后", deeds=(Deed.DAMAGED,), offers=DAMAGE),
    timing("recovered", "", "回复{过}体力", "", "你回复体力后", deeds=(Deed.RECOVERED,)),
    timing("lost_health", "", "失去{过}体力", "", "你失去体力后", deeds=(Deed.LOST_HEALTH,)),
    timing("dying", "", "进入{过}濒死", "", "一名友军进入濒死时", deeds=(Deed.DYING,),
           offers={"source": "source"}),
    timing("made_dying", "piece@piece", "令{piece}进入{过}濒死", "", "你令一名敌军进入濒死后",
           deeds=(Deed.DYING,), subject="source"),
    timing("awaiting_rescue", "", "处于濒死", "", "你处于濒死时", deeds=(Deed.AWAITING_RESCUE,),
           moments="时", offers={"source": "source"}, recorded=False),
    timing("died", "", "死亡", "", "友军死亡后", deeds=(Deed.DIED,), offers={"source": "source"}),
    timing("killed", "piece@piece", "杀死{过}{piece}", "", "你杀死一名敌军后", deeds=(Deed.DIED,),
           subject="source"),

    cards_moved("gained", MOVED_CARDS, "获得{过}[{single}]{kinds}", "", "一名敌军获得牌后",
                deeds=(Deed.GAINED,)),
    cards_moved("lost", MOVED_CARDS, "失去{过}[{single}]{kinds}", "", "你失去一张装备牌后",
                deeds=(Deed.LOST,)),
    cards_moved("discarded", MOVED_CARDS, "弃置{过}[{single}]{kinds}", "", "你弃置手牌后",
                deeds=(Deed.DISCARDED,)),
    cards_moved("piled", MOVED_CARDS, "的[{single}]{kinds}进入{过}弃牌堆", "",
                "你的一张【杀】进入弃牌堆时", deeds=(Deed.PILED,)),
    timing("unequipped", "", "失去此装备", "", "你失去此装备后", deeds=(Deed.UNEQUIPPED,),
           refers="equipment", recorded=False),
    timing("judged", "", "进行{过}判定", "", "你进行判定后", deeds=(Deed.JUDGED,),
           offers={"judgement": "card", "implied card": "card"}),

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
)
# fmt: on
