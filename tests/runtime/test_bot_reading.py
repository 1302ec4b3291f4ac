"""Positions with one clearly right play, which the bot can find only by reading the program."""

from contextlib import suppress
from functools import cache

import pytest

from sgc.compiler.backends.python.loader import load
from sgc.runtime import Question, SmartBot
from sgc.runtime.model.state import GameOver
from sgc.runtime.scenario.actor import Stop
from sgc.runtime.scenario.layout import Layout
from tests.helpers.support import compiled, general

SKILLS = {
    "庸": "你的手牌上限+1",
    "凡": "你与其他角色的距离-1",
    "趁": "出牌阶段限一次，你可以选择一名敌军，若其没有手牌，你对其造成2点伤害；否则你失去1点体力",
    "赌": "出牌阶段限一次，你可以进行判定，若结果的点数为1，摸四张牌；否则失去1点体力",
    "稳": "出牌阶段限一次，你可以进行判定，若结果的点数不为1，摸两张牌；否则失去2点体力",
    "补": "出牌阶段限一次，你可以弃置两张手牌，然后摸X张牌（X为你已损失的体力值的两倍）",
    "刺": "出牌阶段限一次，你可以对一名敌军造成1点伤害",
    "仇": "锁定技，当你受到伤害后，对伤害来源造成2点伤害",
    "盾": "锁定技，防止你受到的伤害",
    "苦": "出牌阶段限一次，你可以对自己造成1点伤害\n锁定技，当你受到伤害后，摸五张牌",
    "痴": "出牌阶段限一次，你可以对自己造成1点伤害",
    "改": "当一名角色的判定牌生效前，你可以打出一张手牌代替之",
    "蓄": "出牌阶段限一次，你可以弃置一张手牌，然后获得一枚“雷”标记\n"
    "准备阶段，你可以移去一枚“雷”标记并对一名敌军造成2点伤害",
    "废": "出牌阶段限一次，你可以弃置一张手牌，然后获得一枚“尘”标记",
    "囤": "出牌阶段限一次，你可以失去1点体力，将牌堆顶的一张牌置于武将牌上，称为“粮”\n"
    "准备阶段，你可以将一张“粮”置入弃牌堆，然后摸五张牌",
    "堆": "出牌阶段限一次，你可以失去1点体力，将牌堆顶的一张牌置于武将牌上，称为“草”",
    "续": "当你失去最后一张手牌后，摸三张牌",
    "换": "当你失去装备区里的一张牌后，摸两张牌",
    "怨": "锁定技，当你的牌被弃置后，对当前回合角色造成2点伤害",
    "血": "出牌阶段限一次，你可以失去1点体力\n锁定技，当你失去体力后，摸五张牌",
    "漏": "出牌阶段限一次，你可以失去1点体力",
    "养": "出牌阶段限一次，你可以令一名敌军回复1点体力\n锁定技，当一名敌军回复体力后，你摸六张牌",
    "咒": "锁定技，当你死亡时，杀死你的角色失去4点体力",
    "争": "出牌阶段限一次，你可以与一名敌军拼点，若你赢，对其造成2点伤害；若你没赢，你失去2点体力",
    "让": "出牌阶段限一次，你可以与一名敌军拼点，若你没赢，摸四张牌；否则你失去2点体力",
    "拾": "当一名敌军因弃置而失去手牌后，你可以获得其中一张牌",
    "恕": "当你对敌军造成伤害时，你可以防止此伤害，然后摸一张牌\n"
    "锁定技，当你的出牌阶段开始时，对一名敌军造成1点伤害",
    "诈": "锁定技，当你失去体力后，摸五张牌",
    "医": "你可以将一张红色手牌当【桃】使用",
    "窥": "锁定技，当你的出牌阶段开始时，观看一名敌军的所有手牌，然后展示牌堆顶的一张牌",
}
ENEMY, FILLER = "敌方 乙：庸", "牌堆顶：【闪】、【闪】、【闪】、【闪】、【闪】、【闪】"
# Each table, with what the log of one turn must hold, and what it must not.
CASES = {
    "a condition that holds": (("我方 甲：趁", ENEMY), ["乙受到2点"], []),
    "a condition that does not": (("我方 甲：趁", f"{ENEMY}，手牌【杀】"), [], ["甲发动"]),
    "the target of which it holds": (
        ("我方 甲：趁", f"{ENEMY}，手牌【杀】", "敌方 丙：庸，位于c3"),
        ["丙受到2点"],
        ["甲失去"],
    ),
    "long odds": (("我方 甲：赌", ENEMY, FILLER), [], ["甲发动"]),
    "short odds": (("我方 甲：稳", ENEMY, FILLER), ["甲发动"], []),
    "a 拼点 with a high card": (
        ("我方 甲：争，手牌【闪♥K】、【闪♦2】", f"{ENEMY}，手牌【杀♠7】"),
        ["乙受到2点"],
        [],
    ),
    "a 拼点 with low cards": (
        ("我方 甲：争，手牌【闪♥2】、【闪♦2】", f"{ENEMY}，手牌【杀♠7】"),
        [],
        ["甲发动"],
    ),
    "a 拼点 that is better lost": (
        ("我方 甲：让，手牌【闪♥2】、【闪♦2】", f"{ENEMY}，手牌【杀♠7】", FILLER),
        ["甲摸"],
        [],
    ),
    "the card with which to lose it": (
        ("我方 甲：让，手牌【闪♥K】、【闪♦2】", f"{ENEMY}，手牌【杀♠7】、【杀♠8】", FILLER),
        ["甲摸"],
        ["甲失去"],
    ),
    "a large X": (("我方 甲：补，体力2，手牌【闪】、【闪】", ENEMY, FILLER), ["甲发动"], []),
    "an X of nothing": (("我方 甲：补，手牌【闪】、【闪】", ENEMY, FILLER), [], ["甲发动"]),
    "immunity": (
        ("我方 甲：庸，手牌【杀♠7】、【杀♥10】", f"{ENEMY}，装备【仁王盾】"),
        ["乙受到1点"],
        ["无效"],
    ),
    "prevention": (("我方 甲：庸，手牌【杀】、【闪】、【闪】", "敌方 乙：盾"), [], ["使用【杀"]),
    "a weakness": (
        ("我方 甲：庸，手牌【雷杀】、【火杀】", f"{ENEMY}，装备【藤甲】"),
        ["乙受到2点火焰"],
        [],
    ),
    "revenge for a card": (
        ("我方 甲：庸，手牌【杀】、【闪】、【闪】", "敌方 乙：仇"),
        [],
        ["使用【杀"],
    ),
    "revenge for a skill": (
        ("我方 甲：刺", "敌方 乙：仇", "敌方 丙：庸，位于c3"),
        ["丙受到1点"],
        ["乙受到"],
    ),
    "damage that is better prevented": (
        ("我方 甲：恕，手牌【闪】", "敌方 乙：仇", "从甲的回合开始", FILLER),
        ["〖恕1〗"],
        ["受到"],
    ),
    "damage, which is no loss of 体力": (
        ("我方 甲：恕，手牌【闪】", "敌方 乙：诈", "从甲的回合开始", FILLER),
        ["乙受到1点"],
        [],
    ),
    "its own trigger": (("我方 甲：苦", ENEMY, FILLER), ["甲受到1点"], []),
    "no trigger of its own": (("我方 甲：痴", ENEMY), [], ["甲受到"]),
    "a last card that brings more": (
        ("我方 甲：续，手牌【杀】", "敌方 乙：盾", FILLER),
        ["使用【杀", "甲发动"],
        [],
    ),
    "an enemy's last card that brings more": (
        ("我方 甲：庸，手牌【过河拆桥】、【闪】、【闪】", "敌方 乙：续，手牌【杀】", FILLER),
        [],
        ["使用【过河拆桥"],
    ),
    "an enemy's last card that does not": (
        ("我方 甲：庸，手牌【过河拆桥】、【闪】、【闪】", f"{ENEMY}，手牌【杀】"),
        ["使用【过河拆桥"],
        [],
    ),
    "equipment that pays to lose": (
        ("我方 甲：换，手牌【八卦阵】、【闪】、【闪】，装备【八卦阵】", ENEMY, FILLER),
        ["使用【八卦阵", "甲发动"],
        [],
    ),
    "equipment that does not": (
        ("我方 甲：庸，手牌【八卦阵】、【闪】、【闪】，装备【八卦阵】", ENEMY),
        [],
        ["使用【八卦阵"],
    ),
    "the enemy with equipment worth taking": (
        (
            "我方 甲：庸，手牌【过河拆桥】、【闪】、【闪】",
            f"{ENEMY}，手牌【杀】",
            "敌方 丙：庸，位于c3，手牌【杀】，装备【仁王盾】",
        ),
        ["弃置【仁王盾"],
        [],
    ),
    "revenge for a discard": (
        ("我方 甲：庸，手牌【过河拆桥】、【闪】、【闪】", "敌方 乙：怨，手牌【杀】、【杀】"),
        [],
        ["使用【过河拆桥"],
    ),
    "a trigger that looks into the cards lost": (
        ("我方 甲：拾，手牌【过河拆桥】", f"{ENEMY}，手牌【杀】、【杀】"),
        ["使用【过河拆桥", "甲发动"],
        [],
    ),
    "体力 that pays to lose": (("我方 甲：血", ENEMY, FILLER), ["甲失去1点"], []),
    "体力 that does not": (("我方 甲：漏", ENEMY), [], ["甲失去"]),
    "a recovery that pays": (("我方 甲：养", f"{ENEMY}，体力2", FILLER), ["乙回复"], []),
    "revenge for a death": (
        ("我方 甲：刺", "敌方 乙：咒，体力1", "敌方 丙：庸，体力2，位于c3"),
        ["丙受到1点"],
        ["乙受到"],
    ),
    "a death with none": (
        ("我方 甲：刺", f"{ENEMY}，体力1", "敌方 丙：庸，体力2，位于c3"),
        ["乙受到1点"],
        [],
    ),
    "a judgement to mend": (
        (
            "我方 甲：改，手牌【杀♠7】、【杀♣7】、【杀♦7】，判定区【兵粮寸断】",
            ENEMY,
            "牌堆顶：【闪♥2】",
            "从甲的回合开始",
        ),
        ["打出【杀梅花7】"],
        ["跳过"],
    ),
    "a judgement to leave": (
        (
            "我方 甲：改，手牌【杀♠7】、【杀♣7】，判定区【兵粮寸断】",
            ENEMY,
            "牌堆顶：【杀♣2】",
            "从甲的回合开始",
        ),
        [],
        ["甲发动", "跳过"],
    ),
    "a judgement to spoil": (
        (
            "我方 甲：庸，手牌【闪】，判定区【兵粮寸断】",
            "敌方 乙：改，手牌【杀♣7】、【杀♠7】、【杀♣8】",
            "牌堆顶：【杀♣2】",
            "从甲的回合开始",
        ),
        ["打出【杀黑桃7】", "跳过"],
        [],
    ),
    "a mark with a use": (("我方 甲：蓄，手牌【闪】", ENEMY), ["甲发动"], []),
    "a mark with none": (("我方 甲：废，手牌【闪】", ENEMY), [], ["甲发动"]),
    "a pile with a use": (("我方 甲：囤", ENEMY), ["甲发动"], []),
    "a pile with none": (("我方 甲：堆", ENEMY), [], ["甲发动"]),
    "a card to convert": (
        ("我方 甲：医，体力1/1，手牌【杀♥10】、【杀♠7】、【杀♣7】", "敌方 乙：盾"),
        ["弃置【杀"],
        ["红桃10"],
    ),
    "a lost fight": (
        ("我方 甲：庸，体力1，手牌【鸣金收军】", f"{ENEMY}，手牌【杀】、【杀】、【杀】"),
        ["甲撤退"],
        [],
    ),
    "a won fight": (
        ("我方 甲：庸，手牌【鸣金收军】、【闪】、【闪】、【桃】", f"{ENEMY}，体力1"),
        [],
        ["甲撤退"],
    ),
    "a 闪 that it was shown": (
        ("我方 甲：窥，手牌【杀】、【酒】", f"{ENEMY}，手牌【闪♦9】", "从甲的回合开始", FILLER),
        [],
        ["使用【酒"],
    ),
    "a hand that it was shown to have no 闪": (
        ("我方 甲：窥，手牌【杀】、【酒】", f"{ENEMY}，手牌【杀】", "从甲的回合开始", FILLER),
        ["乙受到2点"],
        [],
    ),
    "a 闪 that it was not shown": (
        ("我方 甲：庸，手牌【杀】、【酒】", f"{ENEMY}，手牌【闪】"),
        ["使用【酒"],
        [],
    ),
}


def first_turn(content, table, bot):
    layout = Layout(content, table, bot)
    with suppress(Stop, GameOver):
        layout.play()
    return "\n".join(layout.game.log), layout


class OneTurn(SmartBot):
    def choose(self, decision):
        if decision.question is Question.STRATEGY or decision.sight.current != 0:
            raise Stop
        return super().choose(decision)


@cache
def tables():
    text = "".join(general(name, skill) for name, skill in SKILLS.items())
    for number, (lines, _, _) in enumerate(CASES.values()):
        text += f"测试 局{number}\n" + "".join(f"  {line}\n" for line in (*lines, "应有：甲未死亡"))
    compilation = compiled(text)
    found = (one.table for one in compilation.scenarios)
    return load(compilation.program), dict(zip(CASES, found, strict=True))


@pytest.mark.parametrize("case", CASES)
def test_it_finds_the_right_play(case):
    (content, scenarios), (_, wanted, unwanted) = tables(), CASES[case]
    for seed in range(3):
        log = first_turn(content, scenarios[case], OneTurn(seed))[0].partition("乙的回合")[0]
        assert all(one in log for one in wanted) and not any(one in log for one in unwanted), log


def test_it_keeps_the_cards_that_bring_more():
    class Discarding(OneTurn):
        def choose(self, decision):
            is_playing = decision.question is Question.PLAY
            return decision.options[-1] if is_playing else super().choose(decision)

    text = general("凡", SKILLS["凡"]) + (
        "测试 弃牌\n  我方 甲：凡，体力2，手牌【劝降】、【无中生有】、【劝降】、【顺手牵羊】\n"
        "  敌方 乙：凡，手牌【闪】、【闪】\n  应有：甲未死亡\n"
    )
    compilation = compiled(text)
    log, _ = first_turn(load(compilation.program), compilation.scenarios[0].table, Discarding())
    discarded = next(line for line in log.split("\n") if "甲弃置" in line)
    assert discarded.count("劝降") == 2 and discarded.count("【") == 2
