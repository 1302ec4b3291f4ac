"""What many skill texts mean, and which changes of a word must alter that."""

import re

from sgc.compiler.check.definitions import Checked, check_file
from sgc.compiler.diagnostics import Report
from sgc.compiler.ir.meaning import meaning
from sgc.compiler.source import SourceFile
from sgc.compiler.syntax.definitions import parse_file
from tests.helpers.skill_maker import NAMED
from tests.helpers.support import general, project_of

# Each pattern, and what it is changed to.
CHANGES = [
    # Nobody can swap or compare cards with themselves anyway, or pass marks to themselves.
    ("(?<!标记交给一名)(?<!标记转移给一名)其他(?=角色(?!交换|(进行)?拼点))", ""),
    ("手牌(?![数上区])", "牌"),
    ("未(?=[^，。；]*过)", ""),
    ("未(?=受伤|横置|翻面|记录)", "已"),
    ("不(?=[为大小是在])", ""),
    ("非(?=基本|锦囊|装备|转化)", ""),
    ("红色", "黑色"),
    ("黑色", "红色"),
    ("[黑红]桃", "梅花"),
    ("基本", "装备"),
    ("火焰", "雷电"),
    ("(?<![第另每下上唯之])一(?=[张名次枚])", "三"),
    ("两(?=[张名次枚个])", "三"),
    ("(?<![0-9])[12](?![0-9.、])", "3"),
    ("至多", "至少"),
    ("至少", "至多"),
    ("大于", "小于"),
    ("最多", "最少"),
    ("(?<=[本每])回合", "轮"),
    ("(?<=[本每])轮", "回合"),
    ("回合外", "回合内"),
    ("摸牌阶段", "弃牌阶段"),
    # An action at will, and a conversion, are optional with or without it.
    ("(?<=[时后]，你)可以", ""),
    ("随机", ""),
    ("唯一", ""),
]


def changed(text):
    for pattern, new in CHANGES:
        for found in re.finditer(pattern, text):
            yield text[: found.start()] + new + text[found.end() :]


def senses(texts):
    """By text. One that is refused has none."""
    texts = list(dict.fromkeys(texts))
    files = [parse_file(SourceFile("", general("某", text), pack="custom")) for text in texts]
    base, found = project_of(NAMED).game.world, {}
    for text, parsed in zip(texts, files, strict=True):
        if not parsed.diagnostics:
            world, checked, report = base.including(parsed.definitions), Checked(), Report()
            check_file(world, parsed, checked, report)
            for skill in () if report.error_count else checked.worded.values():
                found[text] = meaning((sorted(skill.tags), skill.abilities), any_order=True)
    return found


def unchanged(texts):
    """The changed texts that mean what they did before, and how many others were read."""
    pairs = [(text, other) for text in texts for other in changed(text)]
    known = senses([text for pair in pairs for text in pair])
    read = [(one, other) for one, other in pairs if one in known and other in known]
    return [(one, other) for one, other in read if known[one] == known[other]], len(read)
