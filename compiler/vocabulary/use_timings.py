"""Phrases for the course of a use, for which use is meant, and for how it came out."""

from functools import partial

from sgc.compiler.vocabulary.common import timing
from sgc.compiler.vocabulary.entry import EVENT, IT, REFERENT, Ban, Entry, Sort
from sgc.compiler.vocabulary.terms import (
    YOU,
    Exists,
    Term,
    all_of,
    get,
    negate,
    op,
    the,
)
from sgc.runtime.model.terms import Deed, Stat, Way

kind = partial(Entry, sort=Sort.KIND)
condition = partial(Entry, sort=Sort.CONDITION, refers="use")
CARD = {"card": "card", "user": "piece"}
USE = {**CARD, "use": "", "targets": "targets"}
AIM = {"card": "card", "target": "piece", "user": "user", "use": "use"}
ON_CARD = {"piece": "piece", "card": "card"}
UNTARGETABLE = Ban(Stat.UNTARGETABLE, 0.7, {**ON_CARD, "user": "other"})
aiming = partial(
    timing, deeds=(Deed.AIMED,), subject="user", offers={**AIM, "implied piece": "piece"}
)
aimed_at = partial(timing, deeds=(Deed.AIMED_AT,), offers=AIM)
begun = partial(timing, offers=USE, recorded=False)
AIMS, AIMED_BY = "kinds@card piece@piece", "piece@user kinds@card"
CANCELLED = "kinds@card piece@piece answer:card@effect.countered_with"


def _bans_way(*ways: Way) -> Ban:
    return Ban(Stat.BANNED, -1.3, ON_CARD, op.is_in(get.way(EVENT), tuple(map(str, ways))))


def _befell(deed: Deed, *tests: Term) -> Term:
    """Whether it has happened to the use that is meant."""
    fits = all_of(op.same(get.use(the.past), REFERENT), *tests)
    return Exists(the.past, op.history(YOU, "回合", deed), fits)


# fmt: off
ENTRIES = (
    timing("used", "kinds@card", "使用{过}{kinds}", None, "你使用锦囊牌时",
           "“时”在牌生效之前，“后”在整张牌结算完之后；打出不算。", deeds=(Deed.USED,),
           offers=USE, ban=_bans_way(Way.USE)),
    timing("used_on", "piece@piece kinds@card", "对{piece}使用{过}{kinds}", None,
           "你对一名敌军使用【杀】时", "就是“使用……指定它为目标时”，对每个目标各发动一次。",
           deeds=(Deed.AIMED,), moments="时", subject="user",
           offers={**AIM, "implied piece": "piece"}, ban=UNTARGETABLE),
    timing("responded", "kinds@card", "打出{过}{kinds}", None, "你打出【闪】后",
           "应【决斗】等的要求交出牌；用【闪】抵消【杀】是使用，不算。", deeds=(Deed.RESPONDED,),
           offers=CARD, ban=_bans_way(Way.PLAY)),
    timing("used_or_responded", "kinds@card", "使用或打出{过}{kinds}", None, "你使用或打出基本牌时",
           "两种方式都算，转化的和虚拟的牌也算。", deeds=(Deed.USED, Deed.RESPONDED), offers=CARD,
           ban=_bans_way(Way.USE, Way.PLAY)),
    timing("needs", "ways@way kinds@card", "需要{ways}{kinds}", None, "你需要使用或打出【闪】时",
           "即将被要求使用或打出这种牌；出牌阶段能用它时也可以主动发动。", deeds=(Deed.NEEDS,),
           moments="时",
           recorded=False, offers={"needed card": "card"}),
    timing("aimed", "kinds@card piece@piece one:word", "使用{kinds}指定{过}[{piece}为][{one}]目标",
           None, "你使用【杀】指定一名敌军为目标后",
           "在牌生效之前；提到目标就对每个目标各发动一次，否则只一次。", deeds=(Deed.AIMED,),
           subject="user", offers={**AIM, "implied piece": "piece"}, ban=UNTARGETABLE),
    timing("aimed_at", "piece@user kinds@card", "成为{过}[{piece}使用的]{kinds}的目标", None,
           "你成为【杀】的目标后", "在牌生效之前；要取消或转移目标就用“时”。",
           deeds=(Deed.AIMED_AT,), offers=AIM, ban=UNTARGETABLE),
    timing("takes_effect", "kinds@card piece@piece", "{kinds}[对{piece}]生效", None,
           "【杀】对你生效前", "“前”还可以抵消；“时”“后”在效果的两头，被抵消或无效则没有。",
           deeds=(Deed.TAKES_EFFECT,), moments="前时后", subject="", offers=AIM),
    timing("countered", f"{CANCELLED} target:word",
           "使用的{kinds}被[{piece}][{target}][的{answer}]抵消",
           op.if_else(the.target, op.same(get.piece(EVENT), get.piece(get.effect(EVENT))), True),
           "你使用的【杀】被抵消后", "效果被【闪】、【无懈可击】等抵消；牌无效不算。",
           deeds=(Deed.COUNTERED,), subject="user", offers=AIM),
    timing("countering", "piece@user kinds@card", "抵消{过}[{piece}使用的]{kinds}", None,
           "你抵消一名敌军使用的【杀】后", "它用牌或技能抵消了一张牌对一个目标的效果。",
           deeds=(Deed.COUNTERED,), offers=AIM),

    timing("used_at", "pieces kinds@card", "对{pieces}使用{过}{kinds}",
           Exists(the.one, the.pieces, op.is_in(the.one, get.targets(EVENT))),
           "一名敌军对你使用牌后", "整张牌结算完之后；有几个这样的目标也只发动一次。",
           deeds=(Deed.USED,), moments="后", offers=USE),
    begun("declared", "kinds@card", "声明使用{kinds}", None, "你声明使用【杀】后",
          "一次使用里最早的时机，在“选择目标后”和“使用时”之前。", deeds=(Deed.DECLARED,)),
    begun("targeted", "kinds@card", "使用{kinds}选择目标", None, "你使用【杀】选择目标后",
          "在“使用时”之前，不论几个目标都只发动一次。", deeds=(Deed.TARGETED,)),
    begun("targeted_one", "kinds@card", "使用{kinds}选择唯一目标",
          op.compare(op.size(get.targets(EVENT)), "为", 1), "你使用【杀】选择唯一目标后",
          "同“选择目标后”，但此时只有一个目标。", deeds=(Deed.TARGETED,)),
    aiming("aimed_alone", AIMS, "使用{kinds}指定{过}[{piece}为]唯一目标", get.alone(EVENT),
           "你使用【杀】指定唯一目标后", "同“指定目标”，但此时只有这一个目标。"),
    aiming("aimed_first", AIMS, "使用{kinds}指定{过}[{piece}为]第一个目标", get.first(EVENT),
           "你使用锦囊牌指定第一个目标后", "只为最先结算的目标发动，所以一张牌只有一次。"),
    aiming("aimed_last", AIMS, "使用{kinds}指定{过}[{piece}为]最后一个目标", get.last(EVENT),
           "你使用锦囊牌指定最后一个目标后", "只为最后结算的目标发动，此时还没有目标开始结算。"),
    timing("aimed_several", "kinds@card", "使用{kinds}指定{过}多个目标",
           all_of(get.first(EVENT), negate(get.alone(EVENT))), "一名角色使用锦囊牌指定多个目标后",
           "目标不止一个时发动，一张牌只有一次。", deeds=(Deed.AIMED,), subject="user",
           offers={"card": "card", "user": "user", "use": "use", "targets": "use.targets"}),
    aimed_at("aimed_at_alone", AIMED_BY, "成为{过}[{piece}使用的]{kinds}的唯一目标",
             get.alone(EVENT), "你成为锦囊牌的唯一目标后", "同“成为目标”，但此时没有别的目标。"),
    aimed_at("aimed_at_first", AIMED_BY, "成为{过}[{piece}使用的]{kinds}的第一个目标",
             get.first(EVENT), "你成为锦囊牌的第一个目标后", "同“成为目标”，而且它最先结算。"),
    aiming("aims", AIMS, "{kinds}指定[{piece}为]目标", None, "【杀】指定你为目标后",
           "不论是谁使用的；对每个目标各发动一次。", subject=""),
    aiming("aims_first", AIMS, "{kinds}指定[{piece}为]第一个目标", get.first(EVENT),
           "锦囊牌指定第一个目标后", "不论是谁使用的；一张牌只有一次。", subject=""),
    timing("settled_on", AIMS, "使用的{kinds}对{piece}结算结束", None,
           "一名敌军使用的牌对你结算结束后",
           "对这个目标的结算完了，不论是否生效；后面的目标还没轮到。",
           deeds=(Deed.SETTLED,), moments="后", subject="user", offers=AIM, recorded=False),
    timing("settled", AIMS, "{kinds}对{piece}结算结束", None, "【杀】对你结算结束后",
           "不论是谁使用的，也不论是否生效。", deeds=(Deed.SETTLED,), moments="后", subject="",
           offers=AIM),
    timing("being_used", "kinds@card", "{kinds}被使用", None, "锦囊牌被使用时",
           "就是“一名角色使用……”。", deeds=(Deed.USED,), subject="", offers=USE),
    timing("resolved", "kinds@card", "{kinds}结算结束", None, "一张【杀】结算结束后",
           "任何角色使用的这种牌结算完，还没进入弃牌堆。", deeds=(Deed.USED,), moments="后",
           subject="", offers=USE),
    timing("this_resolved", "kinds@card", "{kinds}结算结束", None,
           "当你使用【杀】时，摸一张牌，此【杀】结算结束后，弃置一张牌",
           "写在效果里，等正在使用或打出的这张牌结算完再做。", deeds=(Deed.USED, Deed.RESPONDED),
           moments="后", subject="", offers={"card": "card"}),
    timing("was_countered", CANCELLED, "{kinds}被[{piece}][{answer}]抵消", None, "【杀】被抵消后",
           "不论是谁使用的；牌无效不算。", deeds=(Deed.COUNTERED,), subject="", offers=AIM),
    timing("answered", "ways@way answer:kinds@answer piece@user kinds@card",
           "[{ways}{answer}]响应{过}[{piece}使用的]{kinds}", None, "你响应一名敌军使用的牌后",
           "用牌抵消那张牌，或者应它的要求打出牌；每给出一张发动一次。", deeds=(Deed.ANSWERED,),
           offers={"user": "user", "implied piece": "user", "answer": ""},
           ban=Ban(Stat.UNANSWERABLE, -0.8, {"piece": "other", "user": "piece", "card": "card",
                                             "answer": "answer", "way": "way"})),
    timing("was_answered", AIMS, "使用的{kinds}被[{piece}]响应{过}", None, "你使用的牌被响应后",
           "有角色用牌抵消它，或者应它的要求打出牌。", deeds=(Deed.ANSWERED,), subject="user",
           offers={"card": "card", "use": "use", "implied piece": "piece", "answer": ""}),

    kind("nth_used", "span:word number kinds", "第{number}张{kinds}", None,
         "当你每回合使用第二张牌时，你可以摸一张牌",
         "按使用者在这段时间里用的这种牌来数；不写时间就是本回合。"),
    kind("first_used", "span:word number kinds", "前{number}张{kinds}", None,
         "当你每回合使用前两张牌时，你可以摸一张牌", "从第一张到这一张都算，数法同“第几张”。"),
    kind("next_used", "start kinds", "{start}下一张{kinds}", None,
         "出牌阶段限一次，失去1点体力，当你使用下一张牌时，摸两张牌",
         "写在效果里，指从现在起用的第一张这种牌。"),
    Entry("from_now", "", "", op.now(YOU),
          "出牌阶段限一次，失去1点体力，你使用的下一张牌额外结算一次",
          "“下一张”从效果执行的那一刻算起。", sort=Sort.DURATION),
    kind("this_use", "card:term", "{card}", None,
         "当你使用【杀】时，摸一张牌，此【杀】被抵消后，弃置一张牌",
         "写在后面的时机里，只指正在进行的这一次使用。"),
    kind("use_awaited", "", "此牌", None, "当你使用【杀】时，摸一张牌，此【杀】结算后，翻面",
         "正在使用的那张牌，在效果执行时就定下来。"),
    Entry("used_thus", "name:either", "以此法使用的[{name}]", None,
          "出牌阶段限一次，视为使用一张【杀】，若以此法使用的【杀】被抵消，摸一张牌",
          "前面的动作使用的那张牌。", sort=Sort.CARDS),
    kind("used_by", "piece@user kinds:term", "{piece}使用的{kinds}",
         all_of(Exists(the.user, op.list(get.piece(op.use_of(YOU, IT))), the.piece), the.kinds),
         "当你成为牌的目标后，若此牌为你使用的锦囊牌，摸一张牌", "它正由这名角色使用。"),
    kind("aiming_at", "piece@near", "指定{piece}为目标的",
         Exists(the.near, op.targets_of(IT), the.piece),
         "当你使用指定其他角色为目标的牌后，你可以摸一张牌",
         "它的目标里有这样的角色，有一名就算。"),

    condition("use_countered", "card:term piece@past.piece answer:card@past.effect.countered_with",
              "{card}{/未}被[{piece}][{answer}]抵消", _befell(Deed.COUNTERED, the.piece,
              the.answer),
              "当你使用【杀】后，若此牌被抵消，摸一张牌", "这次使用对某个目标的效果被抵消过。"),
    condition("use_answered", "card:term piece@past.piece", "{card}{/未}被[{piece}]响应过",
              _befell(Deed.ANSWERED, the.piece), "当你使用锦囊牌后，若此牌未被响应过，摸一张牌",
              "有角色用牌抵消过它，或者应它的要求打出过牌。"),
    condition("use_includes", "card:term piece@near", "{card}的目标{/不}包含{piece}",
              Exists(the.near, get.targets(REFERENT), the.piece),
              "当你使用牌后，若此牌的目标包含其他角色，摸一张牌", "现有的目标里有这样的角色。"),
    Entry("is_only_target", "", "{是/不是}此牌的唯一目标",
          op.compare(get.targets(REFERENT), "为", op.list(IT)),
          "当你成为锦囊牌的目标后，若你是此牌的唯一目标，摸一张牌", "它是目标，而且没有别的目标。",
          sort=Sort.TRAIT, refers="use"),
)
# fmt: on
