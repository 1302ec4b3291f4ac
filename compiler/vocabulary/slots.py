"""Phrases for abolishing the places where equipment and delayed tricks lie."""

from functools import partial

from sgc.compiler.vocabulary.common import timing
from sgc.compiler.vocabulary.entry import DOER, HARMS, HELPS, IT, Entry, Sort, Verb
from sgc.compiler.vocabulary.terms import Term, op, the
from sgc.compiler.vocabulary.worths import edge
from sgc.runtime.model.terms import Deed

closing = partial(Verb, on_object=HARMS, worth=edge(-0.8, "piece"))
opening = partial(Verb, on_object=HELPS, worth=edge(0.8, "piece"))
state = partial(Entry, sort=Sort.TRAIT)


def count_of(piece: Term, state: Term | str) -> Term:
    return op.size(op.slots_that_are(piece, state, the.slot))


# fmt: off
ENTRIES = (
    closing("abolish", "piece:owner slot:word", "废除[{piece:de}]{slot}",
            op.abolish(the.piece, the.slot), "废除武器栏",
            "那里不能再放牌，原有的牌进入弃牌堆；离开遭遇战时还原。",
            able=op.can_abolish(the.piece, the.slot)),
    closing("abolish_some", "piece:owner count slot:word", "废除[{piece:de}]{count}个{slot}",
            op.abolish_some(DOER, the.piece, the.count, the.slot), "废除一个装备栏",
            "由做动作的角色挑；装备栏有五个，两种坐骑各占一个。", gives="count",
            able=count_of(the.piece, "未废除"), most=count_of(the.piece, "未废除")),
    opening("reopen", "piece:owner slot:word", "恢复[{piece:de}]{slot}",
            op.reopen(the.piece, the.slot), "恢复装备区",
            "被废除的栏位又能放牌了；原先的牌不会回来。", able=op.can_reopen(the.piece, the.slot)),
    opening("reopen_some", "piece:owner count slot:word", "恢复[{piece:de}]{count}个{slot}",
            op.reopen_some(DOER, the.piece, the.count, the.slot),
            "出牌阶段限一次，废除装备区，然后恢复一个装备栏", "由做动作的角色从已废除的栏位里挑。",
            gives="count", able=count_of(the.piece, "已废除"), most=count_of(the.piece, "已废除")),
    state("is_abolished", "slot:word", "{slot}{已/未}废除", op.is_abolished(IT, the.slot),
          "结束阶段，若你的武器栏未废除，摸一张牌", "包含几个栏位的，要全都废除了才算。"),
    state("is_vacant", "slot:word", "{slot}{/不}为空", op.is_vacant(IT, the.slot),
          "结束阶段，若你的防具栏为空，摸一张牌", "那里没有牌，不论是否已废除。"),
    state("has_slots", "which:word slot:word", "{有/没有}{which}的{slot}",
          op.slots_that_are(IT, the.which, the.slot), "结束阶段，若你有空置的装备栏，摸一张牌",
          "“空置”是未废除且没有牌。"),
    Entry("slot_count", "which:word slot:word", "{which}的{slot}数", count_of(IT, the.which),
          "结束阶段，摸X张牌（X为你空置的坐骑栏数）", "装备栏有五个，两种坐骑各占一个。",
          sort=Sort.ATTRIBUTE),
    timing("abolished", "slot:class@slots", "废除{过}{slot}", None, "你废除装备栏后",
           "它的这种栏位被废除，不论是谁做的；同时废除几个只发动一次。", deeds=(Deed.ABOLISHED,)),
)
# fmt: on
