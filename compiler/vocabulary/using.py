"""Phrases for using and playing cards, and for what they are made into."""

from functools import partial

from sgc.compiler.vocabulary.common import ON_AIM
from sgc.compiler.vocabulary.entry import DOER, EVENT, HARMS, IT, Entry, Sort, Verb
from sgc.compiler.vocabulary.terms import (
    SELF,
    YOU,
    Const,
    Exists,
    Function,
    Term,
    all_of,
    any_of,
    get,
    negate,
    op,
    the,
)
from sgc.compiler.vocabulary.worths import LOSS, edge, worth
from sgc.runtime.model.terms import Deed
from sgc.runtime.outlook import Good

made = partial(Entry, sort=Sort.MADE)
ON_NEED = ((Deed.NEEDS, "时"),)
_BEGUN = (Deed.DECLARED, Deed.TARGETED)
ON_USE = ((Deed.USED, "时"), *((deed, moment) for deed in _BEGUN for moment in "时后"))
ONCE_AIMED = ((Deed.AIMED, "后"), (Deed.AIMED_AT, "后"))
BEFORE_EFFECTS = (*ON_USE, *ON_AIM, *ONCE_AIMED)
BEFORE_EFFECT = (*BEFORE_EFFECTS, (Deed.TAKES_EFFECT, "前"), (Deed.TAKES_EFFECT, "时"))
HELPERS = op.helpers(get.piece(EVENT), the.pieces)
MADE_SO = op.if_else(the.manners, op.in_manner(the.made, the.manners), the.made)


def _used_by(piece: Term, is_alike: Term) -> Term:
    """Whether the piece has used such a card: in the period or ever, and perhaps by this skill."""
    uses = op.history(YOU, op.if_else(the.period, the.period, "本局游戏"), Deed.USED)
    thus = any_of(negate(the.thus), op.compare(get.by(the.past), "为", get.name(SELF)))
    return Exists(the.past, uses, all_of(op.same(get.piece(the.past), piece), thus, is_alike))


_PAST_CARD, _FITS = get.card(the.past), op.apply(the.kinds, the.one)

# fmt: off
ENTRIES = (
    Verb("convert", "cards made piece ways strict:flag manners",
         "将{cards}当{made}[对{piece}]{ways}[{strict}][（{manners}）]",
         op.use_made(DOER, MADE_SO, target=the.piece, cards=the.cards, strict=the.strict),
         "若你已受伤，你可以将一张红色牌当【杀】使用或打出",
         "把牌当作另一种牌，照常看距离；写在效果里则不受次数限制。",
         able=op.makeable(DOER, MADE_SO, target=the.piece, cards=(), strict=the.strict),
         worth=LOSS + worth(Good.USE), together="piece"),
    Verb("use", "piece kinds anywhere:flag manners",
         "[对{piece}]使用一张[{manners}的]{kinds}[{anywhere}]",
         op.use(DOER, the.kinds, target=the.piece, anywhere=the.anywhere, manners=the.manners),
         "对一名敌军使用一张【杀】（无距离限制）",
         "自己挑一张手牌或转化一张来用；看距离，不受也不占次数。",
         able=op.can_use(DOER, the.kinds, target=the.piece, anywhere=the.anywhere,
                         manners=the.manners), asks=True,
         worth=worth(Good.CARDS, -1) + worth(Good.USE), together="piece"),
    Verb("use_these", "piece cards manners", "[对{piece}]使用{cards}[（{manners}）]",
         op.use_these(DOER, the.cards, target=the.piece, manners=the.manners),
         "出牌阶段限一次，亮出牌堆顶的一张牌，你可以使用之",
         "逐张使用前文的牌，不必在手里；用不了的略过，不占次数。",
         able=op.usable(DOER, the.cards, target=the.piece, manners=the.manners), worth=edge(1),
         together="piece"),
    Verb("respond", "kinds", "打出一张{kinds}", op.respond(DOER, the.kinds), "打出一张【闪】",
         "从手里或靠转化交出一张牌；没有目标和效果，不算使用。",
         able=op.can_respond(DOER, the.kinds), asks=True, on_doer=HARMS,
         worth=worth(Good.CARDS, -1)),
    Verb("use_virtual", "piece made strict:flag proof:card",
         "视为{doer}[对{piece}]使用一张{made}[{strict}][（不能被{proof}响应）]",
         op.use_made(DOER, the.made, target=the.piece, strict=the.strict, proof_against=the.proof),
         "视为对一名敌军使用一张【杀】", "不花牌而使用，仍可被响应；写在效果里则不看距离和次数。",
         able=op.makeable(DOER, the.made, target=the.piece, strict=the.strict),
         worth=worth(Good.USE), together="piece"),
    Verb("supply", "ways made", "视为{doer}{ways}一张{made}", op.supply(EVENT, the.made),
         "当你需要打出【闪】时，你可以失去1点体力，视为打出一张【闪】",
         "在需要这种牌时，不花牌就算给出了一张。", able=op.fits_need(EVENT, the.made),
         needs=ON_NEED, worth=edge(1.8)),
    Verb("use_on_each", "piece made", "视为{doer}对{piece}各使用一张{made}",
         op.use_made(DOER, the.made, target=the.piece), "视为对至多两名敌军各使用一张【杀】",
         "每名角色一张，各是一次使用。", able=op.makeable(DOER, the.made, target=the.piece),
         worth=worth(Good.USE)),
    Verb("supply_it", "", "视为{doer}使用或打出之", op.supply(EVENT),
         "每轮限一次，当你需要使用或打出基本牌时，你可以视为使用之",
         "不花牌就算给出了正需要的那张；用于“需要……时”。", needs=ON_NEED, worth=edge(1.8)),
    Verb("request", "pieces", "请{pieces}依次代为打出之", op.request(EVENT, the.pieces),
         "当你需要使用或打出【闪】时，你可以请其他角色依次代为打出之",
         "从下家问起，有人打出为止；算作需要它的角色所出；不能主动发动。",
         able=all_of(negate(get.at_will(EVENT)), HELPERS), needs=ON_NEED, worth=edge(1)),
    Verb("request_any", "pieces name:card",
         "令{pieces}选择是否打出一张{name}（视为由你使用或打出）",
         op.request(EVENT, the.pieces),
         "当你需要使用或打出【杀】时，你可以令其他角色选择是否打出一张【杀】（视为由你使用或打出）",
         "同“请……依次代为打出之”，但出牌阶段也能主动发动。",
         able=all_of(op.fits_need(EVENT, the.name), HELPERS), needs=ON_NEED, worth=edge(1)),
    Verb("request_use", "pieces name:card", "请{pieces}依次代为打出一张{name}供你使用",
         op.request_use(SELF, YOU, the.pieces, the.name),
         "出牌阶段限一次，你可以请其他角色依次代为打出一张【杀】供你使用",
         "先定目标再问，看距离和次数；没人打出，本阶段就不能再请。",
         able=op.can_request_use(SELF, YOU, the.pieces, the.name),
         worth=worth(Good.USE, 1, "you")),
    Verb("duel", "piece kinds", "与{piece}轮流打出{kinds}（先不打出者输）",
         op.duel(DOER, the.piece, the.kinds),
         "与一名敌军轮流打出【杀】", "由做动作的角色先打出，先停下的输；本身不造成伤害。",
         able=all_of(get.fighting(the.piece), negate(op.same(the.piece, DOER))), on_object=HARMS,
         gives="contest", worth=edge(-0.5) + worth(Good.STOCK) + worth(Good.STOCK, 1, "piece")),
    Verb("use_from", "piece cards manners", "[对{piece}]使用{cards}[（{manners}）]",
         op.use_these(DOER, the.cards, target=the.piece, manners=the.manners),
         "出牌阶段限一次，亮出牌堆顶的三张牌，使用其中一张牌",
         "从那里挑出牌来逐张使用，不必先拿到手里；不占次数。",
         able=op.usable(DOER, the.cards, target=the.piece, manners=the.manners), worth=edge(1),
         together="piece", own_cards=False,
         narrows=op.usable(DOER, the.cards)),
    Verb("use_several", "piece made times", "视为{doer}[对{piece}]使用{times}张{made}",
         op.use_several(DOER, the.made, target=the.piece, times=the.times),
         "视为对一名敌军使用两张【杀】", "一张结算完再用下一张，每张都是一次“视为使用”。",
         able=op.makeable(DOER, the.made, target=the.piece), worth=worth(Good.USE, 2),
         matters=op.compare(the.times, "大于", 0), together="piece"),

    Entry("can_use_it", "piece card:term", "{piece}{能/不能}使用{card}",
          op.usable(the.piece, the.card),
          "出牌阶段限一次，亮出牌堆顶的一张牌，若你能使用此牌，摸一张牌",
          "它现在就能用：有合法的目标，也没被禁止；不看次数。", sort=Sort.CONDITION),
    Entry("usable", "", "{可以/不能}使用的",
          op.usable(the.topic, op.gathered(op.list(IT)), counted=True),
          "结束阶段，若你没有可以使用的手牌，摸一张牌",
          "所说的角色现在就能用它：有合法的目标，没被禁止，次数也没用完。", sort=Sort.KIND),

    made("in_manner", "made manners", "{manners}的{made}", op.in_manner(the.made, the.manners),
         "无距离限制的【杀】", "这些话只管这样用出的这一张牌；也可以写在后面的括号里。"),
    made("any_kind_or", "left right", "{left}或{right}",
         Function(the.one, any_of(op.is_made_as(the.one, the.left),
                                  op.is_made_as(the.one, the.right))),
         "【杀】或【决斗】", "由使用者选一个牌名；写【杀】就不能选【火杀】。"),
    made("any_kind_unused", "period thus:flag kinds", "[{period}]未[{thus}]使用过的{kinds}",
         Function(the.one, all_of(_FITS, negate(_used_by(
             DOER, op.shares(_PAST_CARD, "牌名", the.one))))),
         "本回合未使用过的基本牌", "选一个它自己没用过的牌名；不写时间就从游戏开始算。"),
    made("any_kind_used", "piece:owner period thus:flag kinds",
         "[{piece}]{period}[{thus}]使用过的{kinds}",
         Function(the.one, all_of(_FITS, _used_by(
             the.piece, op.same(get.kind(_PAST_CARD), get.kind(the.one))))),
         "你本轮使用过的普通锦囊牌", "选一个它在这段时间里用过的牌名。"),
    made("kind_of", "card:term", "与{card}同名的牌", get.name(get.kind(the.card)),
         "每回合限一次，当你使用普通锦囊牌后，你可以视为使用一张与此牌同名的牌",
         "与那张牌同名；【火杀】仍是【火杀】。"),
    made("made_also", "left cards right", "{left}、{cards}当{right}", None,
         "你的回合外，你可以将一张红色牌当【闪】、一张黑色牌当【杀】使用或打出",
         "几种转化共用一个“使用或打出”，每次用其中一种。"),
    made("as_held", "", "手牌", Const(None), "你的回合外，你可以将一张装备牌如手牌般使用或打出",
         "牌还是它自己，不算转化，只是不必在手里。"),
)
# fmt: on
