"""Reads the value of a field: a name, a number in range, factions, a framing or a colour."""

import re
from dataclasses import replace
from typing import Any
from zlib import crc32

from sgc.compiler.diagnostics import Fault
from sgc.compiler.source import RARE, is_printable
from sgc.compiler.syntax.folding import fold, name_key
from sgc.compiler.syntax.tree import Framing, Look, Phrase, Style, Word

FACTIONS = ("蜀", "魏", "吴", "群")
MAX_FACTIONS, MAX_HEALTH = 4, 99
EXAMPLES = {
    "势力": "蜀",
    "体力": "4",
    "护甲": "1",
    "包括": "【杀】",
    "攻击范围": "2",
    "点数": "7",
}
_WORD = f"[\\w{RARE}]+"
_LOOK_TEXTS = {"称号": "title", "编号": "number", "画师": "artist", "设计": "designer"}
# For each word of a 取景: what it sets, in which direction, and its least and most percent.
_FRAMING = {
    "缩放": ("zoom", 1, 100, 800),
    "右移": ("right", 1, 0, 400),
    "左移": ("right", -1, 0, 400),
    "下移": ("down", 1, 0, 400),
    "上移": ("down", -1, 0, 400),
}
_COLOURS = {
    "红": "#a8321f",
    "橙": "#b4550f",
    "黄": "#94700a",
    "金": "#8a6a1c",
    "绿": "#2d6e3c",
    "青": "#176b72",
    "蓝": "#27518a",
    "紫": "#6b3f8f",
    "粉": "#b0446f",
    "棕": "#74492a",
    "褐": "#7d5a34",
    "灰": "#625b52",
    "黑": "#2b2a2e",
}
_COLOUR = re.compile(f"(.+?)[ :=,]*(?:#([0-9a-fA-F]{{6}})|([{''.join(_COLOURS)}])色?)。?(?: +#.*)?")


def name_of(word: Word) -> str:
    """A name may be typed in the brackets that it has elsewhere, or with a colon beside it."""
    name = word.text.strip(":： \u3000\xa0\t").rstrip("。｡，,；; \u3000\xa0\t")
    # Any space will do between a name's words, and a tab or a wide one is not printable.
    name = " ".join(name.split())
    if len(name) > 2 and fold(name[0] + name[-1]) in ("【】", "〖〗"):
        name = name[1:-1].strip()
    if not name or any(char in "【】〖〗" or not is_printable(char) for char in name):
        message = "名字不能是空的，也不能含有【】〖〗或看不见的字符。"
        raise Fault(word.span, "bad-name", message, "这一行只写名字，如“技能 还击”。")
    return name


def within(word: Word, key: str, least: int, most: int) -> int:
    if not least <= int(word.text) <= most:
        hint = f"如“{key}：{EXAMPLES[key]}”。"
        raise Fault(word.span, "bad-number", f"{key}应在{least}到{most}之间。", hint)
    return int(word.text)


def health(phrase: Phrase) -> tuple[int, int]:
    """At the start, and at most."""
    given = [within(one, "体力", 1, MAX_HEALTH) for one in phrase.parts if isinstance(one, Word)]
    if given[0] > given[-1]:
        hint = f"先写开始时的体力，再写上限，如“体力：{given[-1]}/{given[0]}”。"
        raise Fault(phrase.word(0).span, "bad-number", "体力不能大于体力上限。", hint)
    return given[0], given[-1]


def _faction(word: Word) -> Word:
    name = name_of(word)
    return Word(word.kind, fold(name) if fold(name) in FACTIONS else name, word.span)


def factions(word: Word) -> list[Word]:
    span, found = word.span, dict[str, Word]()
    if not re.fullmatch(f"{_WORD}(?: *[/、] *{_WORD})+[ 。,;]*", fold(word.text)):
        return [_faction(word)]
    for part in re.finditer(_WORD, fold(word.text)):
        place = span.between(span.column + part.start(), span.column + part.end())
        one = _faction(Word(word.kind, place.text, place))
        found.setdefault(name_key(one.text), one)
    if len(found) > MAX_FACTIONS:
        message = f"一名武将至多有 {MAX_FACTIONS} 个势力。"
        raise Fault(span, "bad-value", message, "如“势力：蜀”或“势力：魏/吴”。")
    return list(found.values())


def colours(word: Word) -> dict[str, str]:
    found = _COLOUR.fullmatch(fold(word.text))
    if found is None:
        hint = f"如“势力颜色：西凉 #8a5f0c”。颜色也可以写：{'、'.join(_COLOURS)}。"
        raise Fault(word.span, "bad-value", "这里要先写势力，再写它的颜色。", hint)
    faction = _faction(Word(word.kind, word.text[: found.end(1)], word.span))
    return {faction.text: f"#{found[2].lower()}" if found[2] else _COLOURS[found[3]]}


def colour(word: Word) -> str:
    found = _COLOUR.fullmatch(f"色:{fold(word.text)}")
    if found is None or found[1] != "色":
        hint = f"如“颜色：#8a5f0c”。也可以写：{'、'.join(_COLOURS)}。"
        raise Fault(word.span, "bad-value", "看不懂这个颜色。", hint)
    return f"#{found[2].lower()}" if found[2] else _COLOURS[found[3]]


def colour_for(name: str) -> str:
    """The same in every build, and none of those that the usual terrains have."""
    spare = "橙黄青紫粉棕"
    return _COLOURS[spare[crc32(name.encode()) % len(spare)]]


def is_symbol(text: str) -> bool:
    return bool(re.fullmatch(r"[^\W_a-zA-Z0-9南北]", fold(text)))


def symbol(word: Word) -> str:
    text = name_of(word)
    if not is_symbol(text):
        hint = "如“符号：山”。“南”和“北”留着表示哪一方。"
        raise Fault(word.span, "bad-value", "地形的符号应是一个汉字，不能是“南”或“北”。", hint)
    return text


def look_with(look: Look, key: str, phrase: Phrase) -> Look:
    if key == "取景":
        return replace(look, framing=_framing(phrase))
    word = phrase.word(1)
    match key:
        case "图片":
            return replace(look, picture=word)
        case "台词":
            return replace(look, quotes=(*look.quotes, word.text))
        case "样式" if (name := fold(name_of(word))) in list(Style):
            return replace(look, style=Style(name))
        case "样式":
            message = f"样式应是“{'”或“'.join(Style)}”。"
            raise Fault(word.span, "bad-value", message, "如“样式：经典”。")
    given: dict[str, Any] = {_LOOK_TEXTS[key]: " ".join(word.text.split())}
    return replace(look, **given)


def _framing(phrase: Phrase) -> Framing:
    given: dict[str, float] = {}
    for part in map(phrase.phrase, range(len(phrase.parts))):
        key, percent = part.word(0).text, int(part.word(1).text)
        name, sign, least, most = _FRAMING[key]
        if name in given:
            raise Fault(part.span, "duplicate", f"“{key}”和前面的一项重复或相反。", "只留一项。")
        if not least <= percent <= most:
            hint = "100% 是图片正好铺满。" if name == "zoom" else "100% 是一整张牌的宽或高。"
            raise Fault(part.span, "bad-number", f"{key}应在{least}%到{most}%之间。", hint)
        given[name] = sign * percent / 100
    return Framing(**given)


def tags(value: Word) -> list[str]:
    found = re.split("[、, ]+", fold(value.text).rstrip("。"))
    if not all(re.fullmatch("[一-鿿]{2}技", one) for one in found):
        raise Fault(value.span, "bad-value", "标签应是两个字加“技”。", "如“标签：军师技、游侠技”。")
    return found
