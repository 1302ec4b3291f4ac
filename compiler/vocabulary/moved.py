"""Timings for cards that move, and modifiers of drawing, keeping and parting with them."""

from functools import partial

from sgc.compiler.vocabulary.common import CHANGE, WHO, forbids, modifier, timing
from sgc.compiler.vocabulary.entry import EVENT, IT, Ban, Entry, Sort, TimingEntry
from sgc.compiler.vocabulary.terms import Exists, Term, all_of, get, negate, op, the
from sgc.runtime.model.terms import Deed, Reason, Stat

cards_moved = partial(TimingEntry, offers={"moved cards": "card"})
# IT is the number of cards that fit.
lot = partial(Entry, sort=Sort.KIND)
MOVED_CARDS = "single:flag@single kinds@faces"
IS_DISCARD = op.compare(get.reason(EVENT), "为", Reason.DISCARD.value)


def guards(act: str, fields: dict[str, str]) -> Ban:
    test: Term = op.compare(get.act(EVENT), "为", act)
    return Ban(Stat.GUARDED, 0.4, {"faces": "card", **fields}, test)


# fmt: off
ENTRIES = (
    cards_moved("gained", f"reason@reason {MOVED_CARDS}", "[{reason}]获得{过}[{single}]{kinds}",
                None, "一名敌军获得牌后", "有牌进入它的手牌，摸牌也算，起始手牌不算。",
                deeds=(Deed.GAINED,)),
    cards_moved("lost", f"reason@reason {MOVED_CARDS}", "[{reason}]失去{过}[{single}]{kinds}", None,
                "你失去一张装备牌后", "有牌离开它的手牌或装备区，使用、打出和被拿走都算。",
                deeds=(Deed.LOST,)),
    cards_moved("discarded", MOVED_CARDS, "弃置{过}[{single}]{kinds}", None, "你弃置手牌后",
                "它动手弃置手牌或装备，弃别人的也算；被别人弃置不算。", deeds=(Deed.DISCARDED,),
                ban=Ban(Stat.NO_DISCARD, -0.4, {"piece": "piece", "faces": "card"})),
    cards_moved("piled", MOVED_CARDS, "的[{single}]{kinds}进入{过}弃牌堆", None,
                "你的一张【杀】进入弃牌堆时",
                "由它使用、打出、弃置或拼点的牌进入弃牌堆；判定牌不算。", deeds=(Deed.PILED,)),
    cards_moved("piled_because", f"{MOVED_CARDS} reason@reason",
                "的[{single}]{kinds}{reason}进入{过}弃牌堆", None,
                "其他角色的牌因弃置或判定而进入弃牌堆后",
                "原属于它的牌或它的判定牌因此进入弃牌堆，不论是谁动的手。",
                deeds=(Deed.PILED_FROM,)),
    cards_moved("anything_piled", f"{MOVED_CARDS} reason@reason",
                "[{single}]{kinds}[{reason}]进入弃牌堆", None, "一张装备牌进入弃牌堆后",
                "不论是谁的牌；写“一张”则每张发动一次。", deeds=(Deed.PILED_FROM,), subject=""),
    cards_moved("spent_piled", f"ways@reason {MOVED_CARDS}",
                "{ways}的[{single}]{kinds}进入{过}弃牌堆", None, "你使用或打出的红色牌进入弃牌堆后",
                "按实体牌来看；结算中被拿走的不算。", deeds=(Deed.PILED,)),
    cards_moved("lost_named", MOVED_CARDS, "失去{过}[{single}]{kinds}", None,
                "结束阶段，将一张手牌置于武将牌上，称为“囤”；当你失去“囤”后，摸一张牌",
                "叫这个名字的牌离开它的武将牌、手牌或装备区。", deeds=(Deed.LOST, Deed.UNSTOWED)),
    timing("hand_changed", "", "的手牌数变化",
           all_of(negate(get.single(EVENT)),
                  Exists(the.card, get.faces(EVENT), get.in_hand(the.card))),
           "你的手牌数变化后", "有牌进入或离开它的手牌。", deeds=(Deed.GAINED, Deed.LOST)),
    timing("drew_by_rule", "", "的摸牌阶段摸牌", op.is_regular_draw(EVENT), "你的摸牌阶段摸牌后",
           "摸牌阶段按规则摸牌之后；技能另外摸的不算。", deeds=(Deed.DREW,), moments="后",
           offers={"moved cards": "card"}),
    cards_moved("stowed", MOVED_CARDS, "的武将牌上置入{过}[{single}]{kinds}", None,
                "一名角色的武将牌上置入牌后", "有牌被放到它的武将牌上；“标记为”不算。",
                deeds=(Deed.STOWED,)),
    cards_moved("unstowed", MOVED_CARDS, "的武将牌上移去{过}[{single}]{kinds}", None,
                "你的武将牌上移去牌后", "有牌离开它的武将牌，不论去了哪里。",
                deeds=(Deed.UNSTOWED,)),
    cards_moved("gained_from", f"piece@origin {MOVED_CARDS}", "获得{过}{piece:de}[{single}]{kinds}",
                None, "一名其他角色获得你的牌后",
                "那名角色的牌进入它的手牌，拿走和交给都算；一批只发动一次。", deeds=(Deed.GAINED,),
                ban=guards("获得", {"piece": "other", "origin": "piece"})),
    cards_moved("gained_or_lost", f"reason@reason {MOVED_CARDS}",
                "[{reason}]获得或失去[{single}]{kinds}", None, "你获得或失去装备牌后",
                "两个时机共用一个效果。", deeds=(Deed.GAINED, Deed.LOST), recorded=False,
                stands_for=("gained", "lost")),
    cards_moved("lost_from", f"reason@reason zone:word {MOVED_CARDS}",
                "[{reason}]失去{zone}里的{single}{kinds}",
                Exists(the.card, get.faces(EVENT), op.compare(get.area(the.card), "为", the.zone)),
                "你失去装备区里的一张牌后", "原先在这个区域里的牌，每失去一张发动一次。",
                deeds=(Deed.LOST,)),
    cards_moved("discarded_from", f"piece@piece {MOVED_CARDS}",
                "弃置{过}{piece:de}[{single}]{kinds}", IS_DISCARD, "你弃置一名其他角色的牌后",
                "它动手弃置那名角色的手牌或装备。", deeds=(Deed.PARTED,), subject="other",
                ban=guards("弃置", {"piece": "piece", "other": "other"})),
    cards_moved("parted", f"{MOVED_CARDS} piece@other how:ways",
                "的[{single}]{kinds}被[{piece}]{how}{过}",
                op.is_in(op.if_else(IS_DISCARD, "弃置", "获得"), the.how),
                "你的牌被其他角色弃置或获得后",
                "只算手牌和装备；不写角色则自己弃置也算，交出去也算被获得。", deeds=(Deed.PARTED,)),
    cards_moved("gave", f"piece@other {MOVED_CARDS}", "交给{过}{piece}[{single}]{kinds}", None,
                "你交给一名其他角色牌后", "“交给”和“分配给”都算，对每名得到牌的角色各发动一次。",
                deeds=(Deed.GAVE,)),
    cards_moved("worn", f"{MOVED_CARDS} piece@piece", "[{single}]{kinds}进入{piece:de}装备区", None,
                "一张牌进入你的装备区后", "使用装备、置入和移动都算。", deeds=(Deed.WORN,),
                subject=""),
    cards_moved("showed", "kinds@faces", "展示{过}{kinds}", None, "你展示手牌后",
                "“展示”和“亮出”都算，一批只发动一次。", deeds=(Deed.SHOWN,)),
    cards_moved("recast_these", "kinds@faces", "重铸{过}{kinds}", None, "你重铸锦囊牌后",
                "牌已进入弃牌堆，还没有摸牌；一批只发动一次。", deeds=(Deed.RECAST,)),
    lot("at_least_moved", "count kinds", "至少{count}张{kinds}",
        op.compare(IT, "不小于", the.count), "当你失去至少两张牌后，摸一张牌",
        "用在时机里：同一次移动里有这么多张，分几次的不算。"),
    lot("over_moved", "count kinds", "超过{count}张{kinds}", op.compare(IT, "大于", the.count),
        "当你获得超过一张牌后，回复1点体力", "用在时机里：同一次移动里的张数比这个数多。"),
    timing("drew", "", "摸{过}牌", None, "一名敌军摸牌后",
           "只算“摸”，一次摸几张都只发动一次；起始手牌不算。", deeds=(Deed.DREW,),
           offers={"moved cards": "card"}, ban=forbids("draw", -2)),
    timing("unequipped", "", "失去此装备", None, "你失去此装备后",
           "这张装备离开装备区，被替换也算；离开遭遇战时不算。", deeds=(Deed.UNEQUIPPED,),
           refers="equipment", recorded=False),

    modifier("change_hand_limit", f"{WHO} {CHANGE}", "{piece:de}手牌上限{sign}{count}",
             op.signed(the.sign, the.count), "你的手牌上限+1",
             "增减弃牌阶段能留下的张数；可以叠加，最小为0。", stat=Stat.HAND_LIMIT, worth=0.3),
    modifier("draw_more", f"{WHO} count", "{piece}|于摸牌阶段额外摸{count}张牌", the.count,
             "友军于摸牌阶段额外摸一张牌", "每个摸牌阶段都多摸，不能放弃；不影响别的摸牌。",
             stat=Stat.DRAW, worth=1),
    modifier("draw_fewer", f"{WHO} count", "{piece}|于摸牌阶段少摸{count}张牌",
             op.signed("-", the.count), "你于摸牌阶段少摸一张牌",
             "每个摸牌阶段都少摸，最少是不摸；不影响别的摸牌。", stat=Stat.DRAW, worth=-1),
    modifier("set_hand_limit", f"{WHO} count", "{piece:de}手牌上限为{count}", the.count,
             "你的手牌上限为5", "用这个数代替体力值作基数，别的增减照样算。",
             stat=Stat.BASE_HAND_LIMIT, worth=0.1),
    modifier("beyond_hand_limit", f"{WHO} kinds@card", "{piece:de}{kinds}不计入手牌上限", None,
             "你的锦囊牌不计入手牌上限", "弃牌阶段不数这些手牌，也不弃它们；手牌数照样算。",
             stat=Stat.BEYOND_HAND_LIMIT, worth=0.3),
    modifier("guarded", f"{WHO} kinds@card other:piece@other how:ways@act",
             "{piece:de}{kinds}不能被[{other}]{how}", None, "你的装备牌不能被其他角色弃置",
             "只管手牌和装备；不写角色则自己也不能，“交给”不受限制。", stat=Stat.GUARDED,
             worth=0.4),
    modifier("draws_from_bottom", WHO, "{piece}摸牌时，改为从牌堆底摸牌", None,
             "你摸牌时，改为从牌堆底摸牌", "所有摸牌都换一端；观看、亮出和判定照旧。",
             stat=Stat.DRAWS_FROM_BOTTOM),
    modifier("wears", "piece card", "{piece}|视为装备着{card}", None,
             "若你的装备区没有防具牌，你视为装备着【八卦阵】",
             "得到那件装备的效果，不占装备栏，也不算一张牌；主语只能是你。", stat=None, worth=0.5),
)
# fmt: on
