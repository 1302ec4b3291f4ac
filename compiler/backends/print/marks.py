"""Finds the 标记 that a skill or card uses, which need tokens."""

import re

from sgc.compiler import ir
from sgc.compiler.syntax.tree import Word

_OPEN, _CLOSE = "“「『‘\"'【〖\\[", "”」』’\"'】〗\\]"
_NAME = re.compile(rf"[{_OPEN}]([^{_OPEN}{_CLOSE}\s，。；、,;]{{1,8}})[{_CLOSE}]")
_NAMES = rf"{_NAME.pattern}(?:[、/或和与及]?{_NAME.pattern}){{0,8}}"
_VERB = "(?:获得|得到|移去|移除|弃置|失去|有)"
_COUNT = r"(?:[\dXYxy一二两三四五六七八九十]{1,3}|任意|等量)"
# With no quotes to end it, a name is known only by holding none of the words around it.
_BARE = r"((?:(?![的之此该其这那个枚种得有和或与并将以被每各牌你])[\u4e00-\u9fff]){1,4})"
_QUOTED = re.compile(
    # 标记为 is a verb, which tags cards. 【】 and 〖〗 hold a mark only if 标记 follows.
    rf"{_NAMES}(?=标[记記](?!为))|(?:枚|标[记記]|{_VERB}{_COUNT}[个個])(?![【〖]){_NAMES}"
    rf"|(?=.\w{{1,6}}标记[{_CLOSE}]){_NAME.pattern}"
)
_UNQUOTED = re.compile(rf"(?:{_COUNT}[枚个個]|{_VERB}(?:所有|全部)?+){_BARE}标[记記](?!为)")
_NOT_A_NAME = re.compile(
    "任意|任何|任一|对应|相应|相同|不同|同名|剩余|等量|一半|上述|以下|随机|过$"
)


def marks_of(one: ir.Worded) -> tuple[str, ...]:
    """What is only on paper has no phrases, so its wording is searched."""
    parts = (part for phrase in one.source.phrases for part in phrase.parts)
    typed = [part.text for part in parts if isinstance(part, Word) and part.kind == "MARK"]
    on_cells = {word.text for word in one.source.words if word.kind == "TOKEN"}
    return tuple(dict.fromkeys(typed or (n for n in marks_in(one.text) if n not in on_cells)))


def marks_in(text: str) -> list[str]:
    quoted = [name for found in _QUOTED.finditer(text) for name in _NAME.findall(found[0])]
    bare = [name for name in _UNQUOTED.findall(text) if not _NOT_A_NAME.search(name)]
    # Some designers put the word itself inside the quotes.
    return list(dict.fromkeys(name.removesuffix("标记") or name for name in quoted + bare))
