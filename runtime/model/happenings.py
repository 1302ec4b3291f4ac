"""The lines of the log that a table shows as more than text."""

from enum import StrEnum


class Happening(StrEnum):
    """Each is its line's template, so that a game with no table pays nothing for the type."""

    USE = "{}使用{}"
    USE_ON = "{0}对{2}使用{1}"
    PLAY = "{}打出{}"
    COUNTERED = "{}被抵消"
    SKILL = "{}发动{}"
    EVENT = "{}触发随机事件{}"
    # Its source follows, though the line does not name it.
    DAMAGE = "{}受到{}点{}伤害"
    LOSE_HP = "{}失去{}点体力"
    RECOVER = "{}回复{}点体力，体力值为{}"
    DYING = "{}进入濒死"
    DEATH = "{}死亡"
    DRAW = "{}摸到{}"
    GAIN = "{}获得{}"
    DISCARD = "{}弃置{}"
    SHOW = "{}展示{}"
    JUDGE = "{}的判定牌为{}"
    REJUDGE = "{}的判定牌改为{}"
    COMPARE = "{}用{}与{}的{}拼点"
    TURN = "—— {}的回合"
    STRATEGIC_TURN = "==== {}的战略回合"
    REVEAL = "{}明置"
    MOVE = "{}移动至{}"
    PLACE = "{}放置于{}"
    FIGHT = "{}对{}触发遭遇战"
    RETREAT = "{}撤退"
