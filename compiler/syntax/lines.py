"""Parses one line into a phrase, and keeps what it made of each for the tools."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from sgc.compiler.diagnostics import Fault, Report
from sgc.compiler.source import Span
from sgc.compiler.syntax import card_nouns, cell_nouns, lexer, nouns
from sgc.compiler.syntax.folding import name_key
from sgc.compiler.syntax.forest import Branch, Child, Parse
from sgc.compiler.syntax.memory import memory
from sgc.compiler.syntax.outline import MAX_LINE_LENGTH, Line, walk
from sgc.compiler.syntax.tree import Node, Part, Phrase, Word

MAX_NUMBER = 9999
# Past this many, the file is something other than a designer's work with mistakes in it.
MAX_ERRORS = 100
_DIGITS = dict(zip("零一二三四五六七八九两", [*range(10), 2], strict=True))
BRACKETED = ("CARD", "SKILL", "QUOTED", "PILE", "MARK", "TOKEN")
# 火【杀】 is 【火杀】.
CARD_PREFIXES = "火雷冰刺"
AS_TYPED = ("TEXT", "LABEL", "NEW_PIECE", "ITEM")
# These are in quotation marks unless they have their usual length.
MAYBE_QUOTED = {"FACTION": 1, "ROLE": 2, "WINNER": 2}
# The kinds of word that name a terrain other than the usual four.
TERRAINS = ("TERRAIN", "LONG_TERRAIN")
NAMES = (*BRACKETED, "FACTION", "LABEL", "CELL", "OWN_TAG")
_EXAMPLES = {
    "top_line": "顶格的行以“武将”“锦囊”“随机事件”“测试”等开头，如“武将 游侠”；其余的行要缩进。",
    "member_line": "句子的写法如“当你受到伤害后，你可以摸一张牌”。用 sgc doc 加一个词可以查说法。",
    "card_text": "牌的文字写成“出牌阶段，对一名敌军使用。目标角色……”。",
    "deck_line": "每行写一种牌，如“【杀】：黑桃 7 8，红桃 J”。",
    "map_line": "每行写一排格子，每格一个地形的符号，如“陆 海 南城 南宫”。",
    "rule_line": "每行写一项数值，如“行动点：2”。",
    "mode_line": "每行写一项，如“座次：主公、两名反贼”“身份 反贼”或“胜利条件：没有主公”。",
    "seated_line": "入座写成“身份 称呼：武将”，如“主公 甲：游侠，体力2，手牌【杀】”。",
    "test_line": "可以写登场（我方 甲：游侠）、步骤（甲对乙使用【杀】）和检查（应有：乙已受伤）。",
}


@dataclass(eq=False)
class Reading:
    line: Line
    # The grammar's start rule for it, and the pieces that its test has introduced by then.
    start: str
    pieces: tuple[str, ...]
    # None if it could not be read.
    phrase: Phrase | None = None
    # The words in it that name something.
    names: list[Word] = field(default_factory=list)
    # It is under a line that made no sense, so it was read alone and is not checked.
    is_salvaged: bool = False
    # All the ways to read it, the likeliest first. `phrase` is one of them.
    parses: list[Parse] = field(default_factory=list)

    def choose(self, index: int) -> Phrase:
        self.names = []
        phrase = _convert(self.parses[index].tree, self)
        assert isinstance(phrase, Phrase)
        self.phrase = phrase
        return phrase


class TooManyErrors(Exception):
    def __init__(self, span: Span) -> None:
        self.span = span


class LineParser(Report):
    """Reads the lines of one file."""

    def __init__(self) -> None:
        super().__init__()
        self.readings: dict[int, Reading] = {}

    def parse(self, line: Line, start: str, pieces: Sequence[str] = ()) -> Phrase:
        if self.error_count >= MAX_ERRORS:
            raise TooManyErrors(line.span)
        reading = self.readings[line.span.line] = Reading(line, start, tuple(pieces))
        if len(line.text) > MAX_LINE_LENGTH:
            message = f"一行不能超过{MAX_LINE_LENGTH}个字。"
            raise Fault(line.part(0, 1), "too-big", message, "请把它拆成几行。")
        try:
            found = _parses(line.text, start, reading.pieces)
        except lexer.TooLong:
            raise Fault(line.span, "too-big", "这一行太长了。", "请把它拆成几行。") from None
        if isinstance(found, int):
            raise _unreadable(line, start, found)
        reading.parses = found
        return reading.choose(0)

    def salvage(self, lines: list[Line], start: str = "member_line") -> None:
        """Under a line that made no sense, each line can still be checked by itself."""
        for line in walk(lines):
            if line.span.line not in self.readings:
                with self.catching():
                    self.parse(line, start)
                self.readings[line.span.line].is_salvaged = True


@lru_cache(20_000)
def _parses(text: str, start: str, pieces: tuple[str, ...]) -> list[Parse] | int:
    """Or where the line stops making sense. After an edit, most lines of a file are the same."""
    try:
        return memory().parses(text, start, pieces)
    except lexer.Stuck as stuck:
        return stuck.position


def _convert(node: Child, reading: Reading) -> Part:
    if node is None:
        return None
    span = reading.line.part(node.start, node.end)
    if isinstance(node, Branch):
        parts = tuple([_convert(child, reading) for child in node.children])
        found: Node = Phrase(node.name, parts, span, node.negated)
        for standard in (nouns.standard, card_nouns.standard, cell_nouns.standard):
            found = standard(found) if isinstance(found, Phrase) else found
        return found
    word = Word(node.terminal, word_text(node.terminal, node.text, span), span)
    if word.kind in NAMES:
        reading.names.append(word)
    return word


def word_text(terminal: str, text: str, span: Span) -> str:
    """A name as it was typed, and any other word in its standard form."""
    if terminal in BRACKETED:
        prefix = text[0] if text[0] in CARD_PREFIXES else ""
        return prefix + span.text[len(prefix) :].strip()[1:-1].strip()
    if terminal in AS_TYPED:
        return span.text
    if terminal == "PIECE":
        return name_key(span.text)
    if terminal in TERRAINS:
        return span.text.strip("“”")
    if terminal in MAYBE_QUOTED:
        return span.text if len(text) == MAYBE_QUOTED[terminal] else span.text[1:-1]
    if terminal == "NUMBER" or (terminal == "SEVERAL" and text != "任意"):
        if len(text) > len(str(MAX_NUMBER)):
            raise Fault(span, "too-big", f"数字不能大于{MAX_NUMBER}。", "请换一个小些的数。")
        return str(number(text))
    if terminal in ("VARIABLE", "RANK"):
        return text.upper()
    return text.lower() if terminal == "CELL" else text


def number(text: str) -> int:
    if text.isascii():
        return int(text)
    tens, ten, units = text.rpartition("十")
    return (_DIGITS.get(tens, 1) * 10 if ten else 0) + _DIGITS.get(units, 0)


def _unreadable(line: Line, start: str, position: int) -> Fault:
    rest = re.match(r".[^,:;。]{0,11}(?:[^,:;。【]{0,5}】)?", line.text[position:])
    span = line.part(position, position + (len(rest[0]) if rest else 0))
    if "\ufffd" in line.text or "锟斤拷" in line.text:
        hint = "这个文件曾经被按错误的编码打开并保存过。请找回原来的文件，或者重新输入这一行。"
        return Fault(span, "encoding", "这一行里有乱码。", hint)
    message = f"看不懂这里的“{span.text}”。" if rest else "这一行没有写完。"
    return Fault(span, "syntax", message, _EXAMPLES[start])
