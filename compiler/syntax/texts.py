"""Reads a 描述 that stands alone as the clauses of its skill, card or event."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax import card_texts, clauses, rivals
from sgc.compiler.syntax.folding import fold
from sgc.compiler.syntax.lines import LineParser, TooManyErrors
from sgc.compiler.syntax.outline import Line, walk
from sgc.compiler.syntax.tree import CardDef, Phrase, Printed, UsageDef
from sgc.runtime.model.terms import EQUIPMENT, Category, Tag

# A designer's own tags, such as 隐匿技, may stand among those that sgc knows.
_LEADING_TAGS = re.compile(r"(?:[(【]?\w{2,3}技[)】]?[ ,。;:、]*)*")
_OPTION = re.compile("[0-9①-⑨]|[阴阳]:")
_RECASTABLE = re.compile("(?<=。)此牌可以重铸。?$")


def read(owner: Printed) -> None:
    """All or nothing: either it gets every clause, or `stop` says where reading ended."""
    parser, lines, owner.rivals = _TextParser(), _outline(owner), None
    if isinstance(owner, CardDef) and (last := _RECASTABLE.search(lines[-1].text)):
        # It is a field of the card, whatever becomes of the rest.
        owner.recastable, lines[-1].text = True, lines[-1].text[: last.start()]
    found = _read(owner, lines, parser)
    if not parser.diagnostics:
        owner.take_effects(found)
        if isinstance(owner, CardDef) and isinstance(found, CardDef):
            owner.counts_as = found.counts_as or owner.counts_as
    again = partial(_read, owner, lines)
    if not rivals.find(owner, walk(lines), parser, again, sound=not parser.diagnostics):
        owner.stop = parser.diagnostics[0]


def _read(owner: Printed, lines: list[Line], parser: LineParser) -> Printed:
    found = replace(owner, clauses=[])
    with suppress(TooManyErrors), parser.catching():
        if not isinstance(found, CardDef) or found.category in EQUIPMENT:
            clauses.Block(found.clauses, parser).read(lines)
        elif found.category == Category.EVENT:
            found.usages = [UsageDef(lines[0].span, bodies={"效果": []})]
            clauses.Block(found.usages[0].bodies["效果"], parser).read(lines)
        else:
            card_texts.read(found, lines, parser)
    return found


def leading_tags(owner: Printed) -> tuple[str, ...]:
    """A text that cannot be played still says what kind of skill it is."""
    return tuple(dict.fromkeys(re.findall("|".join(Tag), opening_tags(owner.described))))


def opening_tags(text: str) -> str:
    """The part of a text that is only tags, folded."""
    found = _LEADING_TAGS.match(fold(text))
    return found[0] if found else ""


class _TextParser(LineParser):
    def parse(self, line: Line, start: str, pieces: Sequence[str] = ()) -> Phrase:
        phrase = super().parse(line, start)
        if phrase.name not in ("clauses", "card_text"):
            raise Fault(line.span, "syntax", f"看不懂这里的“{line.span.text[:12]}”。", "")
        return phrase

    def salvage(self, lines: list[Line], start: str = "member_line") -> None:
        """Only the first stop matters."""


def _outline(owner: Printed) -> list[Line]:
    """Each line is a paragraph of the card, except that options belong to the line above."""
    lines: list[Line] = []
    for word in owner.description:
        line = Line(word.span, fold(word.text))
        is_option = lines and lines[-1].text.endswith(":") and _OPTION.match(line.text)
        (lines[-1].children if is_option else lines).append(line)
    return lines
