"""Phrases for turns, phases and rounds, and for how long things last."""

from functools import partial

from sgc.compiler.vocabulary.common import (
    change,
    modifier,
    timing,
)
from sgc.compiler.vocabulary.entry import (
    DOER,
    EVENT,
    HARMS,
    HELPS,
    IT,
    Entry,
    Sort,
    Verb,
)
from sgc.compiler.vocabulary.terms import (
    YOU,
    all_of,
    get,
    op,
    the,
)
from sgc.compiler.vocabulary.worths import edge
from sgc.runtime.model.terms import Deed

AT_THE_START = tuple(
    (deed, moment) for deed in (Deed.ENTERED, Deed.ATTACKED, Deed.WAS_ATTACKED) for moment in "时后"
)
circumstance = partial(Entry, sort=Sort.CIRCUMSTANCE)

# fmt: off
ENTRIES = (
    Verb("swap_seats", "piece", "与{piece}交换座次", op.swap_seats(DOER, the.piece),
         "与一名其他角色交换座次", "对调座位；回合仍按座位往下传，每个座位每轮一次。",
         able=op.can_swap_seats(DOER, the.piece), worth=edge(0.1)),
    Verb("skip_phase", "phase:word", "跳过{phase}", op.skip_phase(DOER, the.phase), "跳过弃牌阶段",
         "在它的回合里只管本回合，正在进行就结束；回合外则跳过下一个。", worth=edge(-1),
         matters=op.can_skip(DOER, the.phase)),
    Verb("skip_next_phase", "phase:word", "跳过下个{phase}",
         op.skip_phase(DOER, the.phase, next_one=True), "令一名敌军跳过下个摸牌阶段",
         "下次轮到它的这个阶段时跳过，可能就在本回合；不能累加。", worth=edge(-1),
         matters=op.can_skip(DOER, the.phase, next_one=True)),
    Verb("extra_phase", "phase:word", "执行一个额外的{phase}", op.extra_phase(DOER, the.phase),
         "回合开始时，你可以执行一个额外的出牌阶段",
         "紧接在当前阶段之后进行；只在它自己的回合里有效。", able=op.has_turn(DOER), worth=edge(1)),
    Verb("extra_turn", "", "获得一个额外的回合", op.extra_turn(DOER),
         "每轮限一次，回合结束时，你可以获得一个额外的回合",
         "紧接在当前回合之后进行，之后的座次不变。", on_doer=HELPS, worth=edge(3.5),
         deed="获得{过}额外的回合"),
    Verb("skip_turn", "", "跳过本回合", op.skip_turn(DOER), "跳过本回合",
         "它这个回合余下的部分都不进行，也没有“回合结束时”。", able=op.has_turn(DOER),
         on_doer=HARMS, worth=edge(-3)),
    Verb("go_first", "", "获得先手", op.go_first(DOER), "当你被触发遭遇战后，你可以获得先手",
         "这场遭遇战改由它先进行回合；只能在开战时用。", able=op.can_go_first(DOER), on_doer=HELPS,
         needs=AT_THE_START, worth=edge(1.5)),

    change("end_phase", "", "结束当前阶段", op.end_phase(DOER), "结束当前阶段",
           "正在结算的事做完后结束这个阶段，仍有“阶段结束时”。", worth=edge(-0.7, "current"),
           matters=get.encounter(DOER)),
    change("end_turn", "", "结束当前回合", op.end_turn(DOER), "结束当前回合",
           "这条能力做完后，中止其余的结算，直接到“回合结束时”。", worth=edge(-0.7, "current"),
           matters=get.encounter(DOER)),

    timing("turn_starts", "", "的回合开始", None, "你的回合开始时",
           "遭遇战里轮到它，在准备阶段之前；因翻面而不进行的回合没有。", deeds=(Deed.TURN_STARTS,)),
    timing("turn_ends", "", "的回合结束", None, "一名敌军的回合结束后",
           "在结束阶段之后，“本回合”的效果到期之前。", deeds=(Deed.TURN_ENDS,)),
    timing("phase_starts", "phase:word@phase", "的{phase}开始", None, "你的出牌阶段开始时",
           "在这个阶段本来的事之前；要跳过它就用“前”。", deeds=(Deed.PHASE_STARTS,),
           moments="前时后"),
    timing("phase_ends", "phase:word@phase", "的{phase}结束", None, "你的摸牌阶段结束后",
           "这个阶段的事做完之后；被跳过的阶段没有。", deeds=(Deed.PHASE_ENDS,)),
    timing("skipped", "phase:word@phase", "跳过{过}{phase}", None, "你跳过出牌阶段后",
           "轮到这个阶段而它被跳过；中途结束的不算。", deeds=(Deed.SKIPPED,)),
    timing("round_starts", "", "每轮开始", None, "每轮开始时，摸一张牌",
           "遭遇战里每一轮的第一个回合之前，与战略回合无关。", deeds=(Deed.ROUND_STARTS,),
           subject=""),
    timing("round_ends", "", "每轮结束", None, "每轮结束时，摸一张牌",
           "遭遇战里交战的角色都轮过一遍之后。", deeds=(Deed.ROUND_ENDS,), subject=""),
    timing("game_starts", "", "游戏开始", op.same(get.piece(EVENT), YOU),
           "游戏开始时，获得两枚“怒”标记", "你每次进入遭遇战、拿到起始手牌之后；不是整局只有一次。",
           deeds=(Deed.ENTERED,), subject=""),
    timing("this_turn_ends", "", "本回合结束", None, "当你受到伤害后，本回合结束时，摸一张牌",
           "写在效果里，等当前回合结束再做，只做一次。", deeds=(Deed.TURN_ENDS,), subject="",
           once=True),
    timing("this_phase_ends", "", "本阶段结束", None,
           "出牌阶段限一次，摸两张牌，本阶段结束时，弃置一张牌",
           "写在效果里，等当前阶段结束再做，只做一次。", deeds=(Deed.PHASE_ENDS,), subject="",
           once=True),
    timing("entered", "", "进入{过}遭遇战", None, "你进入遭遇战后",
           "已经拿到起始手牌；开战的双方和中途加入的都算。", deeds=(Deed.ENTERED,)),
    circumstance("own_turn", "", "于回合{内/外}", op.same(get.current(EVENT), IT), "于回合内",
                 "只算在这名角色自己的回合里发生的，或者只算此外的。"),
    circumstance("own_phase", "phase:word", "于{phase}{内/外}",
                 all_of(op.same(get.current(EVENT), IT),
                        op.compare(get.current_phase(EVENT), "为", the.phase)),
                 "于弃牌阶段内", "只算这名角色自己的这个阶段里的；别人的回合都算在阶段外。"),

    modifier("ban", "piece deed", "{piece}|不能{deed}", None, "你不能使用【杀】和【决斗】",
             "只禁止写出的那件事，转化的和虚拟的牌也算；做不到的就不做。", stat=None),
    Entry("until_turn", "piece edge:word", "直到{piece:de}下回合{edge}",
          op.next_turn(the.piece, the.edge), "直到你的下回合开始",
          "从现在到它下个回合的开始或结束，最迟到遭遇战结束。", sort=Sort.DURATION),
    Entry("until", "who deed", "直到{who}{deed}", None, "直到你受到伤害",
          "到这件事下一次发生为止；在遭遇战里最迟到遭遇战结束。", sort=Sort.DURATION),
    Entry("next_turn", "piece", "{piece}的下回合内", op.next_turn(the.piece, "内"), "你的下回合内",
          "现在还不生效，只在它的下个回合里有效。", sort=Sort.DURATION),
)
# fmt: on
