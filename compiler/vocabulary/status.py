"""Phrases for marks, records and declarations, and the state of a general's card."""

from functools import partial

from sgc.compiler.vocabulary.common import (
    WHO,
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
    Entry,
    Sort,
    Verb,
)
from sgc.compiler.vocabulary.terms import (
    SELF,
    YOU,
    Function,
    Term,
    all_of,
    any_of,
    get,
    negate,
    op,
    the,
)
from sgc.compiler.vocabulary.worths import edge, worth
from sgc.runtime.model.terms import Deed, Stat
from sgc.runtime.outlook import Good

trait = partial(Entry, sort=Sort.TRAIT)
kind = partial(Entry, sort=Sort.KIND)

HELD = op.look_up(get.marks(the.piece), the.mark)
OWN = op.look_up(get.marks(DOER), the.mark)
IN_PLAY = op.marks_on(op.at_hand(YOU), the.mark)
OFFERED = op.tuple(the.faction, the.other)
THEIRS = op.look_up(get.marks(the.holder), the.mark)
MOVABLE = all_of(get.alive(the.piece), negate(op.same(the.piece, the.holder)))
ANOTHER = all_of(get.alive(the.piece), negate(op.same(the.piece, DOER)))


def _declaring(facet: Term | str, **among: Term) -> Term:
    anew = op.declare_anew(SELF, DOER, facet, **among)
    return op.if_else(the.anew, anew, op.declare(DOER, facet, **among))


def _is_disturbed(piece: Term) -> Term:
    return any_of(get.chained(piece), all_of(get.flipped(piece), op.may(piece, "flip")))


# fmt: off
ENTRIES = (
    Verb("flip", "", "翻面", op.flip(DOER), "翻面",
         "把武将牌翻到另一面；背面朝上的角色轮到时翻回，不进行回合。", on_doer=HARMS,
         worth=edge(-3)),
    Verb("flip_piece", "piece", "将{piece:de}武将牌翻面", op.flip(the.piece),
         "将一名敌军的武将牌翻面", "同“令它翻面”，但“并”后面的动作仍由你做。",
         able=get.fighting(the.piece), on_object=HARMS, worth=edge(-3, "piece")),
    Verb("turn_up", "piece:owner", "将[{piece:de}]武将牌翻至正面", op.turn_to(the.piece, "正面"),
         "将武将牌翻至正面", "背面朝上才翻，算一次翻面；与暗置无关。",
         able=get.flipped(the.piece), on_object=HELPS, worth=edge(3, "piece")),
    Verb("turn_down", "piece:owner", "将[{piece:de}]武将牌翻至背面", op.turn_to(the.piece, "背面"),
         "将一名敌军的武将牌翻至背面", "正面朝上才翻，算一次翻面；与暗置无关。",
         able=all_of(get.fighting(the.piece), negate(get.flipped(the.piece))), on_object=HARMS,
         worth=edge(-3, "piece")),
    Verb("chain", "", "横置", op.chain(DOER), "令一名敌军横置",
         "进入连环状态，会传导属性伤害；已横置则不变。",
         able=all_of(get.fighting(DOER), negate(get.chained(DOER))), on_doer=HARMS,
         worth=edge(-0.3)),
    Verb("chain_piece", "piece", "横置{piece:de}武将牌", op.chain(the.piece), "横置一名敌军",
         "同“令它横置”，但“并”后面的动作仍由你做。",
         able=all_of(get.fighting(the.piece), negate(get.chained(the.piece))), on_object=HARMS,
         worth=edge(-0.3, "piece")),
    Verb("unchain", "", "重置", op.unchain(DOER), "重置", "解除连环状态，不影响翻面。",
         able=get.chained(DOER), on_doer=HELPS, worth=edge(0.3)),
    Verb("unchain_piece", "piece", "重置{piece:de}武将牌", op.unchain(the.piece), "重置一名角色",
         "解除它的连环状态，不影响翻面。", able=get.chained(the.piece), on_object=HELPS,
         worth=edge(0.3, "piece")),
    Verb("toggle_chain", "piece:owner", "横置或重置[{piece}]", op.toggle_chain(the.piece),
         "横置或重置一名角色", "未横置的横置，已横置的重置，不用选。",
         able=get.fighting(the.piece), worth=edge(0.1)),
    Verb("restore", "", "复原武将牌", op.restore(DOER), "复原武将牌", "解除连环状态，并翻回正面。",
         able=_is_disturbed(DOER), on_doer=HELPS, worth=edge(1.5), deed="复原{过}武将牌"),
    Verb("restore_piece", "piece", "复原{piece:de}武将牌", op.restore(the.piece),
         "复原一名角色的武将牌", "解除它的连环状态，并把它翻回正面。",
         able=_is_disturbed(the.piece), on_object=HELPS, worth=edge(1.5, "piece")),
    timing("flipped", "", "翻面", None, "你翻面后", "翻到背面和翻回正面都算；“时”可以取消。",
           deeds=(Deed.FLIPPED,), ban=forbids("flip", 0.4)),
    timing("turned_to", "face:word", "翻至{face}",
           op.compare(get.face_up(EVENT), "为", op.compare(the.face, "为", "正面")),
           "一名角色翻至背面后", "只算翻到这一面的翻面；“时”可以取消。", deeds=(Deed.FLIPPED,)),
    timing("chained", "", "横置", None, "一名角色横置后", "进入连环状态，重置不算；“时”可以取消。",
           deeds=(Deed.CHAINED,), ban=forbids("chain", 0.1)),
    timing("unchained", "", "重置", None, "一名角色重置后",
           "连环状态已经解除，因受到属性伤害而解除的也算。", deeds=(Deed.UNCHAINED,), moments="后"),

    Verb("change_faction", "faction other:faction", "变更势力为{faction}[或{other}]",
         op.change_faction(DOER, OFFERED), "变更势力为吴",
         "只剩这一个势力，敌我不变，离开遭遇战时还原；写了两个就自己挑。",
         able=op.other_factions(DOER, OFFERED), worth=edge(0.1)),
    Verb("choose_faction", "", "变更势力", op.change_faction(DOER), "变更势力",
         "从本局武将的势力里另挑一个，敌我不变；离开遭遇战时还原。",
         able=op.other_factions(DOER), worth=edge(0.1)),

    free_verb("gain_marks", "count mark:word", "获得{count}枚{mark}标记",
              op.add_marks(DOER, the.mark, the.count, duration=the.duration), "获得一枚“忍”标记",
              "标记只是个计数；遭遇战里得到的不带出，地图上得到的保留。", gives="count",
              lasts=True, worth=worth(Good.MARK, 1, "you")),
    free_verb("gain_mark", "mark:word", "获得{mark}标记",
              op.add_marks(DOER, the.mark, 1, duration=the.duration), "获得“忍”标记",
              "不写数量就是一枚；有期限的，到期时移去。", gives="count", lasts=True,
              worth=worth(Good.MARK, 1, "you")),
    free_verb("lose_marks", "count mark:word piece:owner", "移去[{piece:de}]{count}枚{mark}标记",
              op.remove_marks(the.piece, the.mark, the.count), "移去一枚“忍”标记",
              "不写角色就是自己的；作为代价时必须够数。",
              able=op.compare(HELD, "不小于", the.count), gives="count", most=HELD,
              worth=worth(Good.MARK, -1)),
    free_verb("clear_marks", "mark:word piece:owner", "移去[{piece:de}]所有{mark}标记",
              op.remove_marks(the.piece, the.mark), "移去所有“忍”标记",
              "把这种标记清零；后文的“等量”是移去的枚数。", able=HELD, gives="count",
              worth=worth(Good.MARK, -1)),
    free_verb("clear_all_marks", "mark:word", "移去场上的所有{mark}标记",
              op.sweep_marks(op.at_hand(YOU), the.mark), "移去场上的所有“忍”标记",
              "每名角色的这种标记都清零；后文的“等量”是总数。", able=IN_PLAY, gives="count",
              worth=edge(-0.4)),
    free_verb("give_marks", "count mark:word piece", "将{count}枚{mark}标记交给{piece}",
              op.pass_marks(DOER, the.piece, the.mark, the.count), "将一枚“忍”标记交给一名其他角色",
              "自己移去，那名角色获得；必须够数，不能拒收。",
              able=all_of(ANOTHER, op.compare(OWN, "不小于", the.count)), gives="count",
              worth=edge(0.2, "you")),
    free_verb("move_marks", "holder:piece count mark:word piece",
              "将{holder:de}{count}枚{mark}标记转移给{piece}",
              op.pass_marks(the.holder, the.piece, the.mark, the.count),
              "将一名角色的一枚“忍”标记转移给另一名角色",
              "从一名角色换到另一名角色身上；必须够数。",
              able=all_of(op.compare(THEIRS, "不小于", the.count), MOVABLE), gives="count",
              worth=edge(0.2, "you")),
    free_verb("give_all_marks", "holder:owner mark:word piece",
              "将[{holder:de}]所有{mark}标记转移给{piece}",
              op.pass_marks(the.holder, the.piece, the.mark), "将所有“忍”标记转移给一名其他角色",
              "这种标记全部换到那名角色身上；不写是谁的就是自己的。",
              able=all_of(THEIRS, MOVABLE),
              gives="count", worth=edge(0.2, "you")),
    timing("gained_marks", "mark:word@mark", "获得{过}{mark}标记", None, "你获得“忍”标记后",
           "一次获得几枚都只发动一次；“等量”是这次的枚数。", deeds=(Deed.MARKED,),
           offers={"many": "amount"}),
    timing("lost_marks", "mark:word@mark", "失去{过}{mark}标记", None, "你失去“忍”标记后",
           "移去和交给别人都算；到期或离开遭遇战而消失的不算。", deeds=(Deed.UNMARKED,),
           offers={"many": "amount"}),
    trait("has_marks", "count mark:word", "至少有{count}枚{mark}标记",
          op.compare(op.look_up(get.marks(IT), the.mark), "不小于", the.count),
          "至少有两枚“忍”标记", "这种标记不少于这么多枚，不论是谁给的。"),
    Entry("marks_in_play", "mark:word", "场上的{mark}标记数", IN_PLAY, "场上的“忍”标记数",
          "各名角色的这种标记加起来有几枚。", sort=Sort.NUMBER),
    Entry("marks_removed", "", "移去的标记数", None,
          "出牌阶段限一次，移去所有“忍”标记，然后摸X张牌（X为移去的标记数）",
          "前面的动作移去了几枚标记。", sort=Sort.NUMBER, refers="marks removed"),
    Entry("mark_in_play", "mark:word", "场上{有/没有}{mark}标记", IN_PLAY, "场上有“忍”标记",
          "至少一名角色有这种标记，包括你。", sort=Sort.CONDITION),
    modifier("mark_cap", f"{WHO} count mark:word@mark", "{piece}|至多拥有{count}枚{mark}标记",
             the.count, "你至多拥有三枚“忍”标记", "获得这种标记时，超出的部分得不到。",
             stat=Stat.MARK_CAP, worth=0.02),
    modifier("pile_cap", f"{WHO} count pile@mark", "{piece}|至多拥有{count}张{pile}",
             the.count, "结束阶段，将一张手牌置于武将牌上，称为“书”。你至多拥有一张“书”",
             "放上去时，超出的牌留在原处。", stat=Stat.PILE_CAP, worth=0.02),

    free_verb("declare", "facet:word anew:flag", "选择一种[{anew}]{facet}", _declaring(the.facet),
              "选择一种花色", "公开说出一种，后文用“所选花色的”等来指它。", gives="declared"),
    free_verb("declare_card", "anew:flag kinds", "声明一种[{anew}]{kinds}的牌名",
              _declaring("牌名", among=the.kinds), "声明一种未以此法声明过的基本牌的牌名",
              "从本局牌堆有的这类牌里公开说出一种；声明过什么，离开遭遇战时清空。",
              gives="declared"),
    kind("declared_card", "", "声明的牌", op.is_as_declared(IT, REFERENT),
         "出牌阶段限一次，声明一种基本牌的牌名，令一名敌军弃置一张声明的牌",
         "与前面声明的牌名、花色或类别等相符的牌。", refers="declared"),
    Entry("declared_kind", "", "声明的牌",
          Function(the.card, op.is_as_declared(the.card, REFERENT)),
          "出牌阶段限一次，声明一种基本牌的牌名，然后视为使用一张声明的牌",
          "前面声明的那种牌；声明的是类别，则由使用者从中选牌名。", sort=Sort.MADE,
          refers="declared"),
    free_verb("record", "card:term facet:word", "记录{card}的{facet}",
              op.record(SELF, YOU, the.card, the.facet), "当你使用牌时，记录此牌的花色",
              "让这个技能记住牌的这一项；离开遭遇战时清空。", worth=edge(0.2, "you"),
              matters=negate(op.is_recorded(SELF, YOU, the.card, the.facet))),
    free_verb("forget", "", "清除记录", op.forget(SELF, YOU),
              "当你使用牌时，清除记录，然后记录此牌的花色",
              "清空这个技能记下的所有内容，不影响别的技能。", matters=op.has_records(SELF, YOU)),
    kind("noted", "", "{已/未}记录过的", op.is_noted(SELF, YOU, IT), "未记录过的牌",
         "按这个技能所记录的那一项来看；别的技能记的不算。"),
    Entry("is_noted", "card:term facet:word", "你{已/未}记录{card}的{facet}",
          op.is_recorded(SELF, YOU, the.card, the.facet),
          "当你使用牌时，若你未记录此牌的花色，记录此牌的花色",
          "这个技能记录过牌的这一项；别的技能记的不算。", sort=Sort.CONDITION),
)
# fmt: on
