"""Parses a file's top-level blocks into definitions."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from sgc.compiler.diagnostics import Diagnostic, Fault
from sgc.compiler.source import SourceFile
from sgc.compiler.syntax import clauses, members, modes
from sgc.compiler.syntax.folding import fold, name_key
from sgc.compiler.syntax.lines import MAX_ERRORS, LineParser, Reading, TooManyErrors
from sgc.compiler.syntax.outline import Line, outline, walk
from sgc.compiler.syntax.tree import (
    CardDef,
    DeckDef,
    Definition,
    GeneralDef,
    LookDef,
    MapDef,
    MapRuleDef,
    ModeDef,
    PackDef,
    Phrase,
    RulesDef,
    TerrainDef,
    TestDef,
    TraitDef,
    Word,
    skeleton,
)
from sgc.compiler.syntax.values import name_of
from sgc.runtime.model.terms import RANK_LETTERS

# The numbers of a 规则 block, with the runtime's name for each and its least value.
RULE_NUMBERS = {
    "行动点": ("action_points", 1),
    "移动消耗": ("move_cost", 1),
    "放置消耗": ("place_cost", 0),
    "待命武将数": ("standby", 0),
    "地图武将上限": ("generals_on_map", 0),
    "城池耐久值": ("durability", 0),
    "补充武将数": ("replenishment", 0),
    "随机事件数": ("events", 0),
    "起始手牌数": ("opening_hand", 0),
    "摸牌数": ("draw", 0),
    "战略回合上限": ("max_strategic_turns", 1),
    "遭遇战轮数上限": ("max_rounds", 1),
}
RANKS = {str(rank): rank for rank in range(1, 14)} | {v: k for k, v in RANK_LETTERS.items()}
_MAX_MAP_SIDE = 26
_ENTRANCE = re.compile(r"(?!应有)(?:.方)? *([^ :,]+) *:|.方 *([^ :,]+)")
# In a seated test, a role and a label.
_SEATED = re.compile(r"(?!应有|[我敌]方 )([^ :,]+) +([^ :,]+) *:")
_IN_MODE = re.compile("模式 *:")
_KINDS: dict[str, type[Definition]] = {
    "武将": GeneralDef,
    "特征": TraitDef,
    "牌堆": DeckDef,
    "地图": MapDef,
    "地形": TerrainDef,
    "地图规则": MapRuleDef,
    "规则": RulesDef,
    "卡包": PackDef,
    "测试": TestDef,
    "模式": ModeDef,
}


@dataclass(eq=False)
class ParsedFile:
    file: SourceFile
    diagnostics: list[Diagnostic]
    # Each top-level line, and what it defines if it could be read.
    blocks: dict[Line, Definition | None] = field(default_factory=dict)
    # By line number.
    readings: dict[int, Reading] = field(default_factory=dict)
    # The names of the game to which its words were last tied.
    bound_to: object = None

    @cached_property
    def definitions(self) -> list[Definition]:
        return [one for one in self.blocks.values() if one]

    @property
    def meaning(self) -> tuple[object, ...]:
        """Equal for two files that differ only in how they are spelt and spaced."""
        return self._meaning(self.blocks)

    def _meaning(self, lines: Iterable[Line]) -> tuple[object, ...]:
        found = []
        for line in lines:
            reading = self.readings.get(line.span.line)
            said = skeleton(reading.phrase) if reading and reading.phrase else line.text
            found.append((said, self._meaning(line.children)))
        return tuple(found)

    def under(self, line: Line) -> list[Reading]:
        """The readings of a line and of those under it."""
        numbers = (one.span.line for one in walk([line]))
        return [self.readings[number] for number in numbers if number in self.readings]


def parse_file(file: SourceFile, with_tests: bool = True) -> ParsedFile:
    parser, blocks = LineParser(), dict[Line, Definition | None]()
    try:
        for line in outline(file, parser):
            if with_tests or not line.text.startswith("测试"):
                blocks[line] = _block(line, parser)
    except TooManyErrors as stop:
        message = f"这个文件的错误超过了{MAX_ERRORS}处，从这里起没有再读。"
        hint = "先确认它是 .sg 文件，再从第一处改起。"
        # The outline is read first, and may have found more, further on.
        read = [one for one in parser.diagnostics if one.span.line < stop.span.line]
        last = Diagnostic(stop.span, "too-big", message, hint)
        return ParsedFile(file, [*read[:MAX_ERRORS], last], blocks, parser.readings)
    return ParsedFile(file, parser.diagnostics, blocks, parser.readings)


def _block(line: Line, parser: LineParser) -> Definition | None:
    try:
        definition = _header(line, parser)
    except Fault as fault:
        parser.add(fault.diagnostic)
        if any(_is_member(one) for one in line.children):
            parser.salvage(line.children)
        return None
    if isinstance(definition, members.Owner):
        members.read(definition, line.children, parser)
    elif isinstance(definition, ModeDef):
        modes.read(definition, line.children, parser)
    else:
        _read_rows(definition, line.children, parser)
    return definition


def _is_member(line: Line) -> bool:
    return line.text.startswith(("势力", "技能", "效果"))


def _header(line: Line, parser: LineParser) -> Definition:
    try:
        phrase = parser.parse(line, "top_line")
    except Fault as fault:
        if fault.diagnostic.code == "syntax" and _belongs_inside(line):
            raise _not_indented(line) from None
        raise
    kind, name = phrase.word(0).text, phrase.parts[1]
    # 地图技 and 牌堆顶 begin like the names of blocks.
    if name and name.span.column == phrase.word(0).span.end and _belongs_inside(line):
        raise _not_indented(line)
    if (name is None or name.span.text in ":：。") and kind in ("地图", "规则"):
        return _KINDS[kind](kind, phrase.span)
    if not isinstance(name, Word):
        raise Fault(phrase.span, "missing", f"“{kind}”后面缺少名字。", f"写成“{kind} 名字”。")
    text = name.text if kind == "测试" else name_of(name)
    if kind == "牌面":
        return LookDef(text, name.span, is_card="【" in fold(name.text))
    if kind in _KINDS:
        return _KINDS[kind](text, name.span)
    return CardDef(text, name.span, category=kind)


def _not_indented(line: Line) -> Fault:
    hint = "武将、牌和测试里的行，开头要有空格：每层两个。"
    return Fault(line.span, "indent", "这一行要缩进，不能顶格写。", hint)


def _belongs_inside(line: Line) -> bool:
    for start in ("member_line", "test_line", "deck_line"):
        with suppress(Fault):
            return bool(LineParser().parse(line, start))
    return False


def _read_rows(definition: Definition, body: list[Line], parser: LineParser) -> None:
    errors = parser.error_count
    labels: list[str] = []
    is_seated = names_a_mode(body)
    for line in body:
        with parser.catching():
            match definition:
                case DeckDef():
                    _deck_row(definition, parser.parse(line, "deck_line"))
                case MapDef():
                    _map_row(definition, parser.parse(line, "map_line"))
                case RulesDef():
                    _rule(definition, parser.parse(line, "rule_line"))
                case TestDef():
                    _test_line(definition, line, labels, parser, is_seated)
            clauses.forbid(line.children)
    definition.broken = parser.error_count > errors


def bad_rank(word: Word) -> Fault:
    hint = "牌堆里写成“黑桃 7 10 K”，每个点数之间留空格；测试里写成“【杀黑桃7】”。"
    return Fault(word.span, "bad-number", "点数应是1到13，或A、J、Q、K。", hint)


def _deck_row(deck: DeckDef, phrase: Phrase) -> None:
    for group in phrase.parts[1:]:
        assert isinstance(group, Phrase)
        for index in range(1, len(group.parts)):
            rank = group.word(index)
            if rank.text not in RANKS:
                raise bad_rank(rank)
            deck.rows.append((phrase.word(0), group.word(0).text, RANKS[rank.text]))


def _map_row(board: MapDef, phrase: Phrase) -> None:
    row = [phrase.word(index) for index in range(len(phrase.parts))]
    if max(len(row), len(board.cells) + 1) > _MAX_MAP_SIDE:
        message = f"地图的长和宽都不能超过{_MAX_MAP_SIDE}格。"
        raise Fault(phrase.span, "too-big", message, "去掉多出的格子。")
    if board.cells and len(row) != len(board.cells[0]):
        message = f"这一排有{len(row)}格，而第一排有{len(board.cells[0])}格。"
        raise Fault(phrase.span, "bad-map", message, "每一排的格子要一样多，每格写一个符号。")
    board.cells.append(row)


def _rule(rules: RulesDef, phrase: Phrase) -> None:
    label, number = phrase.word(0), phrase.word(1)
    if name_key(label.text) not in RULE_NUMBERS:
        hint = f"可以设置：{'、'.join(RULE_NUMBERS)}。"
        raise Fault(label.span, "unknown-name", f"没有叫“{label.text}”的数值。", hint)
    name, least = RULE_NUMBERS[name_key(label.text)]
    if name in rules.numbers:
        raise Fault(label.span, "duplicate", f"“{label.text}”写了两次。", "只留下其中一行。")
    if int(number.text) < least:
        hint = f"如“{label.text}：{least}”。"
        raise Fault(number.span, "bad-number", f"“{label.text}”至少是{least}。", hint)
    rules.numbers[name] = int(number.text)


def names_a_mode(body: list[Line]) -> bool:
    """In a test that does, a line may also seat somebody in a role."""
    return any(_IN_MODE.match(line.text) for line in body)


def _test_line(
    test: TestDef, line: Line, labels: list[str], parser: LineParser, is_seated: bool
) -> None:
    seated = _SEATED.match(line.text) if is_seated else None
    try:
        start, known = ("seated_line", [seated[1]]) if seated else ("test_line", labels)
        phrase = parser.parse(line, start, known)
    except Fault:
        # A broken entrance still introduces its label, or every later line would fail too.
        if seated:
            labels.append(seated[2])
        elif entrance := _ENTRANCE.match(line.text):
            labels.append(entrance[1] or entrance[2])
        raise
    if phrase.name in ("seat", "role_seat"):
        labels.append(fold(phrase.word(1).text))
    test.lines.append(phrase)
