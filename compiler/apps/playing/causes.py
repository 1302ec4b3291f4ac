"""What has brought a question about, in words."""

from typing import Protocol

from sgc.runtime import CardView
from sgc.runtime.model.terms import Deed, Moment
from sgc.runtime.views.grounds import Cause


class Names(Protocol):
    """How one screen writes things."""

    def name(self, number: int | None, placed: bool = False) -> str: ...

    def card(self, card: CardView) -> str: ...

    def cell(self, cell: str) -> str: ...


# Each is followed by its moment. `by` is the other piece, and `from_` the same as a source.
_DEEDS = {
    Deed.ROUND_STARTS: "一轮开始",
    Deed.ROUND_ENDS: "一轮结束",
    Deed.TURN_STARTS: "{who}的回合开始",
    Deed.TURN_ENDS: "{who}的回合结束",
    Deed.PHASE_STARTS: "{who}的{detail}开始",
    Deed.PHASE_ENDS: "{who}的{detail}结束",
    Deed.SKIPPED: "{who}跳过{detail}",
    Deed.INVOKED: "{who}发动〖{detail}〗",
    Deed.DECLARED: "{use}",
    Deed.TARGETED: "{use}",
    Deed.USED: "{use}",
    Deed.RESPONDED: "{who}打出{card}",
    Deed.NEEDS: "{who}需要{card}",
    Deed.AIMED: "{by}的{card}指定{who}为目标",
    Deed.AIMED_AT: "{who}成为{by}的{card}的目标",
    Deed.TAKES_EFFECT: "{by}的{card}{on}生效",
    Deed.COUNTERED: "{who}抵消{by}的{card}",
    Deed.ANSWERED: "{who}响应{by}的{card}",
    Deed.SETTLED: "{by}的{card}{on}结算",
    Deed.DEALT: "{by}对{who}造成{amount}点{detail}伤害",
    Deed.DAMAGED: "{who}受到{from_}{amount}点{detail}伤害",
    Deed.RECOVERED: "{who}回复{amount}点体力",
    Deed.LOST_HEALTH: "{who}失去{amount}点体力",
    Deed.HP_CHANGED: "{who}的体力值变化",
    Deed.HP_REDUCED: "{who}的体力值减少",
    Deed.SHIELD_LOST: "{who}失去护甲",
    Deed.MAX_HP_RAISED: "{who}的体力上限增加",
    Deed.MAX_HP_LOWERED: "{who}的体力上限减少",
    Deed.DYING: "{who}进入濒死",
    Deed.AWAITING_RESCUE: "{who}处于濒死",
    Deed.RESCUED: "{who}脱离濒死",
    Deed.DYING_SETTLED: "{who}的濒死结算",
    Deed.MARKED: "{who}获得“{detail}”标记",
    Deed.UNMARKED: "{who}失去“{detail}”标记",
    Deed.FLIPPED: "{who}翻面",
    Deed.CHAINED: "{who}横置",
    Deed.UNCHAINED: "{who}重置",
    Deed.DREW: "{who}摸牌",
    Deed.GAINED: "{who}获得{card}",
    Deed.LOST: "{who}失去{card}",
    Deed.DISCARDED: "{who}弃置{card}",
    Deed.PILED: "{whose}{card}进入弃牌堆",
    Deed.PILED_FROM: "{whose}{card}进入弃牌堆",
    Deed.PARTED: "{who}的{card}被弃置或获得",
    Deed.GAVE: "{who}交出{card}",
    Deed.SHOWN: "{who}展示{card}",
    Deed.RECAST: "{who}重铸{card}",
    Deed.WORN: "{card}进入{who}的装备区",
    Deed.ABOLISHED: "{who}的区域被废除",
    Deed.STOWED: "{card}置于{who}的武将牌上",
    Deed.UNSTOWED: "{card}离开{who}的武将牌",
    Deed.UNEQUIPPED: "{who}失去装备区里的{card}",
    Deed.JUDGING: "{who}进行判定",
    Deed.CONTESTING: "{who}拼点",
    Deed.JUDGED: "{who}的判定牌{face}生效",
    Deed.RANK_SHOWN: "{who}亮出拼点牌{face}",
    Deed.CONTESTED: "{who}拼点",
    Deed.ENTERED: "{who}入场",
    Deed.ATTACKED: "{who}触发遭遇战",
    Deed.WAS_ATTACKED: "{who}被触发遭遇战",
    Deed.DIED: "{who}死亡",
    Deed.MOVED: "{who}移动至{detail}",
    Deed.TOUCHED: "{who}与{by}接触",
    Deed.ENTERING: "{who}将要进入遭遇战",
    Deed.POINTS_SPENT: "行动点用完",
    Deed.RETREATING: "{who}撤退",
    Deed.ENTERED_CELL: "{who}进入{cell}",
    Deed.LEFT_CELL: "{who}离开{cell}",
    Deed.PLACED: "{who}被放置",
    Deed.TOKEN_LAID: "标记被放到{cell}上",
    Deed.TOKEN_TAKEN: "{cell}上的标记被移去",
    Deed.STRATEGY_STARTS: "战略回合开始",
    Deed.STRATEGY_ENDS: "战略回合结束",
    Deed.FOUGHT: "{who}的遭遇战结束",
}


def timing(cause: Cause, names: Names) -> str:
    """As a card would put it, such as 某人受到1点伤害后."""
    who, by = (names.name(one) if one is not None else "" for one in (cause.piece, cause.other))
    face = names.card(cause.card) if cause.card else ""
    phrase = _DEEDS.get(cause.deed, "{who}行动").format(
        who=who,
        whose=who and f"{who}的",
        on=who and f"对{who}",
        by=by,
        from_=by and f"{by}造成的",
        face=face,
        card=face or "牌",
        use=use(cause, names),
        amount=cause.amount,
        detail=cause.detail,
        cell=cause.detail or "格子",
    )
    if cause.deed is Deed.NEEDS and (wanting := cause.answers):
        is_use = wanting.deed is Deed.USED or is_effect(wanting)
        return f"{(use if is_use else timing)(wanting, names)}，{phrase}"
    return phrase.removeprefix("的") + cause.moment


def use(cause: Cause, names: Names) -> str:
    """Of a card that is in use."""
    card = names.card(cause.card) if cause.card else "一张牌"
    if cause.is_delayed:
        return f"{names.name(cause.targets[0])}判定区的{card}开始结算"
    targets = [] if cause.targets == (cause.other,) else [*map(names.name, cause.targets)]
    user = "" if cause.other is None else names.name(cause.other)
    return f"{user}{'对' * bool(targets)}{'、'.join(targets)}使用{card}"


def is_effect(cause: Cause | None) -> bool:
    """Whether it is a card that is about to take effect."""
    return cause is not None and (cause.deed, cause.moment) == (Deed.TAKES_EFFECT, Moment.BEFORE)


def outcome(cause: Cause, names: Names) -> str:
    """What becomes of the first card, if an effect and the answers to it stand as they are."""
    answers = 0
    while cause.answers and is_effect(cause.answers):
        cause, answers = cause.answers, answers + 1
    card = f"【{cause.card.name}】" if cause.card else "这张牌"
    on = "" if cause.piece is None else f"对{names.name(cause.piece)}"
    return f"{card}{on}的效果将被抵消" if answers % 2 else f"{card}将{on}生效"
