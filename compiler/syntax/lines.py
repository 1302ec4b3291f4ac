"""Parses one line into a phrase."""

import re
from collections.abc import Sequence
from functools import cache

from lark import Token, Tree

from sgc import grammar
from sgc.compiler.diagnostics import Fault
from sgc.compiler.read.outline import Line
from sgc.compiler.syntax import lexer
from sgc.compiler.syntax.tree import Part, Phrase, Word

MAX_NUMBER = 9999
_DIGITS = dict(zip("零一二三四五六七八九两", [*range(10), 2], strict=True))
_BRACKETED = ("CARD", "SKILL", "QUOTED", "PILE", "MARK")
_AS_TYPED = ("TEXT", "LABEL", "NEW_PIECE")
_TERMINAL_NAMES = {
    lexer.END: "行尾",
    "NUMBER": "数字",
    "VARIABLE": "X",
    "ALIAS": "代号A",
    "CELL": "格子（如b2）",
    "RANK": "点数",
    "CARD": "【牌名】",
    "SKILL": "〖技能名〗",
    "QUOTED": "“特征名”",
    "PILE": "“牌堆名”",
    "MARK": "“标记名”",
    "FACTION": "势力",
    "SEVERAL": "数字",
    "LASTING": "“本回合”",
    "PERIOD": "“本回合”",
    "PAST_VERB": "“使用过的”",
    "THUS_CARDS": "“以此法弃置的牌”",
    "AREA_OF": "“装备区里的”",
    "BECAUSE": "“因弃置而”",
    "ANY_COUNT": "“任意”",
    "_BREAK": "“，”",
    "SAME_FACET": "“花色相同的”",
    "DIFFERENT_FACET": "“花色各不相同的”",
    "_EACH": "“各”",
    "_UP_TO": "“至多”",
    "_OR_WHEN": "“或”",
    "_AND_ALSO": "“和”",
    "_ANY_WAY": "“使用”",
    "NEW_PIECE": "角色的称呼",
    "PIECE": "已登场的角色",
    "LABEL": "名字",
    "TEXT": "文字",
}
_MOST_EXPECTED = 14
_EXAMPLES = {
    "top_line": "顶格的行应以“武将”“锦囊”“随机事件”“测试”等开头，如“武将 斥候”；其余的行要缩进。",
    "member_line": "可用的说法见语言参考，如“当你受到伤害后，你可以摸一张牌”。",
    "deck_line": "每行写一种牌，如“【杀】：黑桃 7 8，红桃 J”。",
    "map_line": "每行写一排格子，可用：陆、海、南城、南宫、北城、北宫。",
    "rule_line": "每行写一项数值，如“行动点：2”。",
    "test_line": "角色要先登场才能使用，如“我方 甲：斥候”，然后写“甲对乙使用【杀】”。",
}


def parse(line: Line, start: str, pieces: Sequence[str] = ()) -> Phrase:
    try:
        lexemes = lexer.split(line.text, start, pieces)
    except lexer.Stuck as stuck:
        raise _explain(line, start, stuck) from None
    except lexer.TooLong:
        raise Fault(line.span, "too-big", "这一行太长了。", "请把它拆成几行。") from None
    parser = grammar.parser().parse_interactive(start=start)
    for one in lexemes:
        parser.feed_token(
            Token(one.terminal, one.text, one.start, 1, one.start, 1, one.end, one.end)
        )
    phrase = _convert(parser.feed_eof(), line)  # type: ignore[no-untyped-call]
    assert isinstance(phrase, Phrase)
    return phrase


@cache
def _word_lists() -> frozenset[str]:
    return frozenset(re.findall(r"^!(\w+):", grammar.source(), re.MULTILINE))


def _convert(node: Tree[Token] | Token | None, line: Line) -> Part:
    if node is None:
        return None
    if isinstance(node, Token):
        return _word(node, line)
    span = line.part(node.meta.start_pos, node.meta.end_pos)
    if node.data in _word_lists():
        return Word(str(node.data), "".join(map(str, node.children)), span)
    return Phrase(str(node.data), tuple(_convert(child, line) for child in node.children), span)


def _word(token: Token, line: Line) -> Word:
    span = line.part(token.start_pos or 0, token.end_pos or 0)
    text = str(token)
    if token.type in _BRACKETED:
        # 火【杀】 is 【火杀】.
        prefix = text[0] if text[0] in "火雷" else ""
        text = prefix + span.text[len(prefix) + 1 : -1].strip()
    elif token.type in _AS_TYPED:
        text = span.text
    elif token.type == "FACTION":
        text = span.text.strip("“”「」")
    elif token.type == "NUMBER" or (token.type == "SEVERAL" and text != "任意"):
        if len(text) > len(str(MAX_NUMBER)):
            raise Fault(span, "too-big", f"数字不能大于{MAX_NUMBER}。")
        text = str(_number(text))
    elif token.type in ("VARIABLE", "RANK"):
        text = text.upper()
    elif token.type == "CELL":
        text = text.lower()
    return Word(token.type, text, span)


def _number(text: str) -> int:
    if text.isascii():
        return int(text)
    tens, ten, units = text.rpartition("十")
    return (_DIGITS.get(tens, 1) * 10 if ten else 0) + _DIGITS.get(units, 0)


def _explain(line: Line, start: str, stuck: lexer.Stuck) -> Fault:
    position = stuck.position
    rest = re.match(r".[^,:;。]{0,11}", line.text[position:])
    span = line.part(position, position + (len(rest[0]) if rest else 0))
    message = f"看不懂这里的“{span.text}”。" if rest else "这一行没有写完。"
    if len(stuck.expected) > _MOST_EXPECTED or (position == 0 and start != "member_line"):
        return Fault(span, "syntax", message, _EXAMPLES[start])
    wide = str.maketrans(",:;()", "，：；（）")
    words = [_TERMINAL_NAMES.get(word) or f"“{word.translate(wide)}”" for word in stuck.expected]
    words = list(dict.fromkeys(words))
    return Fault(span, "syntax", message, f"这里可以接：{'、'.join(words)}。")
