"""A game small enough to simulate by the hundred."""

from functools import cache

from sgc.compiler.apps.balance.study import Plan, Version, study
from sgc.runtime.simulation import Match
from tests.helpers.support import compile_text, general, shown

RANDOM = Match(("random", "random"))
LORD = "主公技\n你的手牌上限+1"
# A tiny map, frail generals and hardly any cards, so that a game takes a few milliseconds.
SMALL = (
    "地图 战场\n  北城 北宫\n  陆 陆\n  南城 南宫\n"
    "规则 地图模式\n  行动点：2\n  移动消耗：1\n  放置消耗：1\n  待命武将数：1\n  地图武将上限：1\n"
    "  城池耐久值：0\n  补充武将数：0\n  随机事件数：1\n  起始手牌数：4\n  摸牌数：2\n"
    "  战略回合上限：60\n  遭遇战轮数上限：30\n"
    + "".join(general(name, LORD, hp=1) for name in "甲乙丙")
    + "".join(general(name, hp=1) for name in "丁戊己")
)
WITHOUT = ("campaign", "expansion")
OPTIONS = ("--without", "campaign", "--without", "expansion", "--bots", "random,random")
MODES = (None, "单挑", "2v2", "身份局")


def options(mode):
    """Only the generals of the test take part."""
    return (*OPTIONS, "--jobs", 1, *("--mode", mode, "--without", "standard") * bool(mode))


@cache
def program(text, mode=None):
    compilation = compile_text(text, (*WITHOUT, "standard") if mode else WITHOUT, mode=mode)
    assert compilation.program, shown(compilation.diagnostics)
    return compilation.program


def studied(*texts, games, seed=0, match=RANDOM, mode=None, progress=None, **plan):
    versions = [Version(program(text, mode), match, "seed {}".format) for text in texts]
    return study(versions, Plan(range(seed, seed + games), **plan), progress)
