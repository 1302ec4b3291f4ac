"""Writes docs/phrases.md from the vocabulary: python tests/phrase_table.py."""

import re

from sgc import grammar
from sgc.compiler.vocabulary import ENTRIES
from sgc.compiler.vocabulary.entry import Mode, Sort, TimingEntry
from sgc.compiler.vocabulary.examples import example_line
from sgc.grammar.spellings import SYNONYMS
from support import ROOT

PAGE = ROOT / "docs" / "phrases.md"
INTRODUCTION = """\
# 短语表

`.sg` 里能写的每一个短语，各附一句可以直接写进技能的例子。
怎样把短语连成句子，见[语言参考](language.md)。

“牌面”一栏是它印在牌上的样子，和写法基本相同：
〈〉里的部分换成你要的内容，［］里的部分可以不写。
带“此装备”的例子要写在装备牌里；〖某个技能〗和【某个事件】要换成真实的名字。
本页由 `python tests/phrase_table.py` 生成。
"""
BY_MODE = {
    Mode.PIECE: "角色",
    Mode.CARDS: "牌",
    Mode.KINDS: "种类",
    Mode.SIDE: "己方/敌方",
    Mode.PERIOD: "本回合等",
    Mode.WAYS: "使用/打出",
    Mode.CELL: "格子名",
    Mode.CARD_NAME: "牌名",
    Mode.ANY_NAME: "牌名",
    Mode.EVENT_NAME: "事件名",
    Mode.TRAIT_NAME: "特征",
    Mode.OWNER: "角色",
    Mode.PIECES: "身份",
    Mode.MEASURE: "数值",
    Mode.NATURE: "火焰/雷电",
    Mode.REASON: "因弃置而等",
    Mode.FACET: "花色相同的、点数各不相同的等",
    Mode.FACTION: "势力",
    Mode.PILE: "“名字”",
    Mode.DEEDS: "使用/打出/获得/失去/弃置的",
    Mode.SKILL: "技能",
    Mode.SKILL_CLASS: "技能",
    Mode.CLASS: "非锁定技/所有技能/防具",
}
BY_NAME = {
    "count": "数",
    "option": "数",
    "value": "数或角色",
    "operator": "为/大于等",
    "sign": "+/-",
    "group": "身份",
    "role": "身份",
    "traits": "状态",
    "states": "状态",
    "alias": "代号",
    "who": "角色",
    "card": "牌",
    "other": "牌",
    "source": "来处",
    "amount": "张数",
    "kinds": "种类",
    "kind": "种类",
    "quality": "修饰",
    "attribute": "数值",
    "period": "本回合等",
    "deed": "时机",
    "place": "格子",
    "origin": "格子",
    "destination": "格子",
    "terrain": "地形",
    "direction": "前方/后方",
    "zone": "区域",
    "gender": "男性/女性",
    "category": "类别",
    "colour": "颜色",
    "suit": "花色",
    "look": "颜色或花色",
    "facet": "花色/颜色/点数/类别",
    "nature": "火焰/雷电",
    "phase": "阶段",
    "circumstance": "于回合外等",
    "duration": "本回合等",
    "made": "当作什么牌",
    "mark": "“名字”",
    "name": "名字",
    "number": "数",
    "together": "合起来的要求",
    "freely": "无距离限制的等",
    "these": "这些牌",
    "others": "牌",
}
FLAGS = {
    "anywhere": "（无距离限制）",
    "clear": "且不得接触敌军",
    "strict": "（有距离和次数限制）",
    "single": "一张",
    "point": "1点",
    "only": "唯一",
    "up_to": "至多",
    "thus": "以此法",
}


def listed(entry, slot):
    """The words that the grammar allows in a slot, if they are a closed list."""
    rules = [rule for rule in grammar.parser().rules if rule.alias == entry.name]
    lists = dict(re.findall(r"^!(\w+): (.*)", grammar.source(), re.MULTILINE))
    names = [one.name for rule in rules for one in rule.expansion if one.name in lists]
    is_word = next(one.mode is Mode.WORD for one in entry.slots if one.name == slot)
    return "/".join(re.findall('"(.+?)"', lists[names[-1]])) if names and is_word else "……"


def shape(entry):
    slots = {slot.name: slot for slot in entry.slots}

    def hole(match):
        name = match[1]
        if name not in slots:
            return ""
        if slots[name].mode is Mode.FLAG:
            return FLAGS[name]
        label = BY_MODE.get(slots[name].mode) or BY_NAME.get(name) or listed(entry, name)
        return f"〈{label}〉" + ("的" if match[2] else "")

    text = re.sub(r"\{(\w+)(:\w+)?\}", hole, entry.text)
    text = text.replace("|", "").replace("[", "［").replace("]", "］")
    if isinstance(entry, TimingEntry):
        return f"当{'〈角色〉' if entry.subject else ''}{text}{'/'.join(entry.moments)}"
    return text


def page():
    lines = [INTRODUCTION]
    for sort in Sort:
        lines += [f"## {sort.value}", "", "| 牌面 | 例子 |", "|---|---|"]
        for entry in ENTRIES.values():
            if entry.sort is sort:
                example = example_line(entry).replace("\n  ", "<br>　")
                lines.append(f"| {shape(entry)} | {example} |")
        lines.append("")
    lines += ["## 同义写法", "", "| 标准写法 | 也可以写 |", "|---|---|"]
    wide = str.maketrans(",", "，")
    lines += [f"| {word} | {'　'.join(more)} |".translate(wide) for word, more in SYNONYMS.items()]
    lines += ["| 【杀】 | `[杀]` |", '| “名字” | `"名字"`　「名字」 |', ""]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
