"""The house style. It settles layout, punctuation and numerals, and leaves words as typed."""

from collections.abc import Iterator
from itertools import pairwise

from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax.definitions import ParsedFile
from sgc.compiler.syntax.folding import fold, narrow, widen
from sgc.compiler.syntax.lexer import Lexeme
from sgc.compiler.syntax.lines import (
    AS_TYPED,
    BRACKETED,
    CARD_PREFIXES,
    MAYBE_QUOTED,
    LineParser,
    Reading,
    number,
)
from sgc.compiler.syntax.outline import Line, comment_start, goes_with_above, widths
from sgc.compiler.syntax.tree import Phrase, Word, skeleton
from sgc.compiler.syntax.values import name_of
from sgc.compiler.vocabulary.spelling import CLASSIFIERS, numeral

INDENT = "  "
_PARTS = ("技能", "衍生技", "身份", "规则")
_BRACKETS = {"CARD": ("【", "】"), "SKILL": ("〖", "〗")}


def formatted(parsed: ParsedFile) -> str:
    """The file must have no errors."""
    depths = dict(_depths(list(parsed.blocks)))
    code = {line.span.line: line for line in depths}
    out: list[str] = []
    # The comments since the last line of code, with None for each blank line.
    waiting: list[str | None] = []
    above: Line | None = None
    for row, raw in enumerate(parsed.file.lines, 1):
        if line := code.get(row):
            out += _between(waiting, above, line, depths)
            comment = _comment(raw)
            text = INDENT * depths[line] + _line(parsed.readings[row])
            out.append(f"{text}  {comment}" if comment else text)
            waiting, above = [], line
        else:
            waiting.append(raw if raw.strip() else None)
    out += _between(waiting, above, None, depths)
    return "".join(f"{line}\n" for line in "\n".join(out).strip("\n").split("\n") if out)


def _depths(lines: list[Line], depth: int = 0) -> Iterator[tuple[Line, int]]:
    for line in lines:
        yield line, depth
        yield from _depths(line.children, depth + 1)


def _comment(raw: str) -> str:
    rest = raw[comment_start(fold(raw)) :].rstrip()
    return rest and f"#{rest[1:]}"


def _between(
    waiting: list[str | None], above: Line | None, below: Line | None, depths: dict[Line, int]
) -> list[str]:
    """A blank line goes before each definition and skill, and before the comments that head it."""
    depth = depths[below] if below else 0
    closing: list[str] = []
    heading: list[str] = []
    for raw in waiting:
        if raw is None:
            # Outside a definition, a gap parts a comment from what follows.
            heading += [""] * (not depth and bool(heading) and heading[-1] != "")
        elif above and not heading and goes_with_above(_indent(raw), above, below):
            closing.append(INDENT * max(depths[above], depth + 1) + _comment(raw))
        else:
            heading.append(INDENT * depth + _comment(raw))
    is_skill = depth == 1 and below is not None and below.text.startswith(_PARTS)
    gap = [""] * bool(above and (is_skill or not depth))
    return [*closing, *gap, *heading]


def _indent(raw: str) -> tuple[int, ...]:
    return widths(raw[: len(raw) - len(raw.lstrip())])


def _line(reading: Reading) -> str:
    """Each line is read again, and stays as it was unless it means just the same."""
    assert reading.phrase is not None
    text = _heading(reading.phrase) or _sentence(reading)
    again = Line.alone(text)
    try:
        phrase = LineParser().parse(again, reading.start, reading.pieces)
        same = _meaning(phrase) == _meaning(reading.phrase)
    except Fault:
        same = False
    return text if same and comment_start(again.text) == len(text) else reading.line.span.text


def _heading(phrase: Phrase) -> str:
    """A line that ends in a name, which may have been typed with brackets or a full stop."""
    key, name = [*phrase.parts, None, None][:2]
    if not (isinstance(key, Word) and isinstance(name, Word) and name.kind == "TEXT"):
        return ""
    typed = "".join(key.span.text.split())
    if key.text in ("描述", "裁定", "图片", "称号", "编号", "画师", "设计", "台词", "势力颜色"):
        return f"{typed}：{name.text}"
    if key.text in ("地图", "规则") and not name.text.strip(":：。"):
        return typed
    if key.text == "牌面" and "【" in fold(name.text):
        return f"{typed} 【{name_of(name)}】"
    joint = "：" if phrase.name == "text_field" else " "
    return f"{typed}{joint}{name.text if key.text == '测试' else name_of(name)}"


def _meaning(phrase: Phrase) -> object:
    return _heading(phrase) or skeleton(phrase)


def _sentence(reading: Reading) -> str:
    line = reading.line
    lexemes = [one for one in reading.parses[0].lexemes if one.end > one.start]
    blank = Lexeme("", "", 0, 0)
    text = ""
    for (last, one), following in zip(
        pairwise([blank, *lexemes]), [*lexemes[1:], blank], strict=True
    ):
        typed = line.part(one.start, one.end).text
        text += _gap(last, one, reading.start) + _word(last, one, following, typed)
    return text.rstrip("。 ")


def _gap(last: Lexeme, one: Lexeme, start: str) -> str:
    if start == "map_line" and last.text:
        # Cells line up in columns of two characters.
        return " " + "  " * (2 - len(last.text))
    return " " * (one.terminal == "NEW_PIECE" or (one.terminal == "RANK" and last.text != "、"))


def _word(last: Lexeme, one: Lexeme, following: Lexeme, typed: str) -> str:
    if one.terminal in (*AS_TYPED, *MAYBE_QUOTED) or not typed:
        return typed
    if one.terminal in BRACKETED:
        prefix = typed[0] * (typed[0] in CARD_PREFIXES)
        opening, closing = _BRACKETS.get(one.terminal, ("“", "”"))
        return f"{prefix}{opening}{typed[len(prefix) :].strip()[1:-1].strip()}{closing}"
    typed = "".join(typed.split())
    if one.terminal == "PIECE":
        return typed
    if fold(typed) != one.text and not (one.text == "1点" and typed == "一点"):
        return "。" if one.text == "。" else widen(narrow(typed))
    if one.terminal in ("NUMBER", "SEVERAL") and one.text != "任意":
        usual = _numeral(last, number(one.text), following)
        return narrow(typed) if usual == one.text else usual
    if one.terminal in ("VARIABLE", "RANK", "CELL"):
        return one.text.lower() if one.terminal == "CELL" else one.text.upper()
    return "1点" if one.text == "1点" else widen(narrow(typed))


def _numeral(last: Lexeme, value: int, following: Lexeme) -> str:
    """Cards, pieces and uses are counted in Chinese numerals, and everything else in digits."""
    if last.text.endswith("第"):
        return numeral(value).replace("两", "二") if following.text == "次" else str(value)
    if following.text == "号位":
        return numeral(value).replace("两", "二")
    is_counted = following.text.startswith((*CLASSIFIERS, "项")) and last.text not in ("+", "-")
    return numeral(value) if is_counted else str(value)
