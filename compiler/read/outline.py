"""Turns a file into a tree of lines by their indentation."""

import re
from dataclasses import dataclass, field

from sgc.compiler.diagnostics import Report, SourceFile, Span

MAX_DEPTH = 12
MAX_LINE_LENGTH = 2000

# One character for one, so that columns stay where the user sees them.
_FOLD = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {
    ord(typed): ord(meant)
    for typed, meant in zip("\u3000\xa0\t[]［］「」−", "   【】【】“”-", strict=True)
}
_INDENT_WIDTHS = {" ": 1, "\xa0": 1, "\u3000": 2, "\t": 4}
_COMMENT = re.compile(r"(^|\s)#.*")
# These hold the designer's own prose, in which # is just a character.
_PROSE = re.compile(r"\s*(描述|裁定)\s*:")


def fold(text: str) -> str:
    return text.translate(_FOLD)


@dataclass
class Line:
    span: Span
    # The span's text with widths folded, which is what the grammar reads.
    text: str
    children: list["Line"] = field(default_factory=list)

    def part(self, start: int, end: int) -> Span:
        span = self.span
        return Span(span.file, span.line, span.column + start, span.column + end)


def outline(file: SourceFile, report: Report) -> list[Line]:
    top: list[Line] = []
    # Each open block's indent, and the list that takes its lines.
    blocks: list[tuple[int, list[Line]]] = [(0, top)]
    for number, raw in enumerate(file.lines, 1):
        text = fold(raw)
        if not _PROSE.match(text):
            text = _COMMENT.sub("", text)
        if not text.strip():
            continue
        start = len(text) - len(text.lstrip())
        line = Line(Span(file, number, start + 1, len(text.rstrip()) + 1), text.strip())
        indent = sum(_INDENT_WIDTHS.get(char, 1) for char in raw[:start])
        if len(line.text) > MAX_LINE_LENGTH:
            report.error(line.part(0, 1), "too-big", f"一行不能超过{MAX_LINE_LENGTH}个字。")
        elif _open_block(blocks, indent, line, report):
            blocks[-1][1].append(line)
    return top


def _open_block(
    blocks: list[tuple[int, list[Line]]], indent: int, line: Line, report: Report
) -> bool:
    """Leaves on top of `blocks` the one to which the line belongs, if it belongs to any."""
    width, lines = blocks[-1]
    if indent > width and lines:
        if len(blocks) == MAX_DEPTH:
            report.error(line.span, "too-big", f"缩进不能超过{MAX_DEPTH}层。")
            return False
        blocks.append((indent, lines[-1].children))
    elif indent > width:
        # Text copied from a page is often indented as a whole.
        blocks[-1] = (indent, lines)
    elif indent < width:
        while len(blocks) > 1 and blocks[-2][0] >= indent:
            blocks.pop()
        if blocks[-1][0] != indent:
            hint = "同一层的各行要对齐；不要混用空格和制表符。"
            report.error(line.span, "indent", "这一行的缩进和上面任何一层都对不齐。", hint)
            blocks[-1] = (indent, blocks[-1][1])
    return True
