"""Phrases that steer an effect: choosing, repeating, and doing one thing for another."""

from sgc.compiler.vocabulary.common import (
    BEFORE_DAMAGE,
    ON_AIM,
    ON_PHASE,
    ON_RECOVERY,
    change,
    free_verb,
)
from sgc.compiler.vocabulary.entry import EVENT, Entry, PieceScope, Sort
from sgc.compiler.vocabulary.terms import YOU, op, the
from sgc.compiler.vocabulary.worths import UNDO, edge
from sgc.runtime.model.terms import Deed

CANCELLABLE = (
    *ON_AIM,
    *ON_RECOVERY,
    *((deed, "时") for deed in (Deed.ENTERING, Deed.MOVED, Deed.CHAINED, Deed.FLIPPED)),
    (Deed.ACTED, "时"),
)

# fmt: off
ENTRIES = (
    free_verb("menu", "", "选择一项", None, "出牌阶段限一次，选择一项：\n  摸一张牌\n  回复1点体力",
              "从后面列出的各项里选一项执行；做不到的项不能选。"),
    free_verb("assigned_menu", "", "执行一项", None,
              "出牌阶段限一次，令一名敌军执行一项：\n  摸一张牌\n  横置",
              "同“选择一项”，但你令别人执行时由你来选。"),
    free_verb("long_menu", "up_to:flag count:word", "选择[{up_to}]{count}项", None,
              "出牌阶段限一次，选择至多两项：\n  摸一张牌\n  回复1点体力\n  横置",
              "选不同的几项，至少一项，按书写的顺序执行。"),
    free_verb("counted_menu", "up_to:flag count", "选择[{up_to}]{count}项", None,
              "出牌阶段限一次，选择X项（X为你的攻击范围）：\n  摸一张牌\n  回复1点体力\n  横置",
              "选不同的这么多项，不够就全选，按书写的顺序执行。"),
    free_verb("spent_menu", "", "选择一项并移除该选项", None,
              "出牌阶段限一次，选择一项并移除该选项：\n  摸一张牌\n  回复1点体力",
              "每一项在一场遭遇战里只能选一次。"),
    free_verb("start_over", "", "重复此流程", op.start_over(YOU),
              "准备阶段，进行判定，若结果为黑色，你可以重复此流程",
              "回到这条能力的第一个动作再做，不算再次发动；这时“任意张”可以不选。", impersonal=True,
              worth=edge(1, "you")),
    free_verb("stop_here", "", "终止此流程", op.stop(YOU),
              "结束阶段，若你已受伤，终止此流程；摸一张牌",
              "这条能力余下的动作都不做了，已做的不撤销。", impersonal=True),
    free_verb("pick", "piece", "选择{piece}", the.piece, "选择一名敌军",
              "只挑人，不做别的；后文用“其”或代号指它。"),

    Entry("unless_so", "usual condition other", "{usual}，若{condition}则改为{other}",
          op.if_else(the.condition, the.other, the.usual),
          "结束阶段，摸X张牌（X为1，若你已受伤则改为2）", "条件成立时是后一个数，否则是前一个。",
          sort=Sort.NUMBER),

    change("instead", "", "改为", op.cancel(EVENT), "摸牌阶段，你可以改为回复1点体力",
           "取消这次摸牌、伤害、回复或这个阶段本来的事，改做后面的。",
           needs=(*ON_PHASE, *BEFORE_DAMAGE, *ON_RECOVERY), worth=UNDO),
    change("cancel", "", "取消之", op.cancel(EVENT), "当你成为【决斗】的目标时，你可以取消之",
           "取消时机里的事：成为目标、回复、移动、参战、横置或翻面。", needs=CANCELLABLE,
           scope=PieceScope.AT_HAND, worth=UNDO),
)
# fmt: on
