"""Reads a 描述 that stands alone as the clauses of its skill, card or event."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax import clauses, parts, rivals, tree
from sgc.compiler.syntax.folding import fold
from sgc.compiler.syntax.lines import LineParser, TooManyErrors
from sgc.compiler.syntax.outline import Line, walk
from sgc.compiler.syntax.tree import CardDef, Clause, Phrase, Printed, UsageDef
from sgc.runtime.model.terms import EQUIPMENT, Category, Phase, Tag

# A designer's own tags, such as 隐匿技, may stand among those that sgc knows.
_LEADING_TAGS = re.compile(r"(?:[(【]?\w{2,3}技[)】]?[ ,。;:、]*)*")
_OPTION = re.compile("[0-9①-⑨]|[阴阳]:")
_TARGET = ("that_piece", "target", "targets")


def read(owner: Printed) -> None:
    """All or nothing: either it gets every clause, or `stop` says where reading ended."""
    parser, lines, owner.rivals = _TextParser(), _outline(owner), None
    found = _read(owner, lines, parser)
    if not parser.diagnostics:
        owner.take_effects(found)
    again = partial(_read, owner, lines)
    if not rivals.find(owner, walk(lines), parser, again, sound=not parser.diagnostics):
        owner.stop = parser.diagnostics[0]


def _read(owner: Printed, lines: list[Line], parser: LineParser) -> Printed:
    found = replace(owner, clauses=[])
    with suppress(TooManyErrors), parser.catching():
        if isinstance(found, CardDef) and found.category not in EQUIPMENT:
            found.usages = [_usage(found, lines, parser)]
        else:
            clauses.Block(found.clauses, parser).read(lines)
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


def _usage(card: CardDef, lines: list[Line], parser: LineParser) -> UsageDef:
    body: list[Clause] = []
    block, usage = clauses.Block(body, parser), UsageDef(lines[0].span, bodies={"效果": body})
    if card.category == Category.EVENT:
        block.read(lines)
        return usage
    phrase = parser.parse(lines[0], "card_text")
    block.add(phrase.phrase(-1), lines[0].children)
    block.read(lines[1:])
    usage = _occasion(usage, phrase)
    if (phrase.phrase(2).name == "laid_on") != (card.category == Category.DELAYED):
        message = f"这不是{card.category}的写法。"
        raise Fault(phrase.phrase(2).span, "misplaced", message, "")
    if not parser.error_count:
        _check_aim(usage, body)
    return usage


def _occasion(usage: UsageDef, phrase: Phrase) -> UsageDef:
    time, condition, aim = phrase.node(0), phrase.parts[1], phrase.phrase(2)
    yourself = Phrase("you", (), aim.span) if aim.name == "at_yourself" else None
    usage = replace(usage, target=aim.parts[0] if aim.parts else yourself)
    usage.condition = condition if isinstance(condition, Phrase) else None
    stage: tree.Node = time
    if isinstance(time, Phrase) and time.name == "limit":
        usage.limit = parts.limit(time)
        stage = usage.limit.owner or usage.limit.period
    elif isinstance(time, Phrase) and aim.name != "laid_on":
        return replace(usage, timing=parts.timing(time))
    if not (isinstance(stage, tree.Word) and stage.text == Phase.PLAY):
        raise Fault(time.span, "bad-timing", "只有自己的出牌阶段可以随时使用牌。", "")
    return usage


def _check_aim(usage: UsageDef, body: list[Clause]) -> None:
    """An effect is the user's, and runs once for each target. The wording may not mean that."""
    if parts.is_yours(usage.target):
        return
    is_single = not parts.is_several(usage.target)
    spoken = [one for one in body if not isinstance(one, tree.Define)]
    for clause in spoken[: 1 if is_single else None]:
        if not any(one.name in _TARGET for one in tree.phrases(clause)):
            message = f"看不出“{clause.span.text}”是不是对目标说的。"
            raise Fault(clause.span, "ambiguous", message, "")
    for group in () if is_single else filter(parts.is_several, tree.phrases(body)):
        if any(one.name == "targets" for one in tree.phrases(group)):
            message = f"看不出“{group.span.text}”是轮到的目标，还是所有目标。"
            raise Fault(group.span, "ambiguous", message, "")
