"""Parses a file's top-level blocks into definitions."""

from sgc.compiler.diagnostics import Fault, Report, SourceFile, did_you_mean
from sgc.compiler.read.outline import Line, fold, outline
from sgc.compiler.syntax import lines, members
from sgc.compiler.syntax.tree import (
    CardDef,
    DeckDef,
    Definition,
    GeneralDef,
    MapDef,
    PackDef,
    Phrase,
    RulesDef,
    TestDef,
    TraitDef,
    Word,
)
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
_KINDS: dict[str, type[Definition]] = {
    "武将": GeneralDef,
    "特征": TraitDef,
    "牌堆": DeckDef,
    "地图": MapDef,
    "规则": RulesDef,
    "卡包": PackDef,
    "测试": TestDef,
}


def parse_file(file: SourceFile, report: Report, with_tests: bool) -> list[Definition]:
    definitions = []
    for line in outline(file, report):
        if not with_tests and line.text.startswith("测试"):
            continue
        with report.catching():
            definition = _header(line)
            definitions.append(definition)
            errors = report.error_count
            with report.catching():
                _read_body(definition, line.children, report)
            definition.broken = report.error_count > errors
    return definitions


def _header(line: Line) -> Definition:
    phrase = lines.parse(line, "top_line")
    kind, name = phrase.word(0).text, phrase.parts[1]
    if name is None and kind in ("地图", "规则"):
        return _KINDS[kind](kind, phrase.span)
    if not isinstance(name, Word):
        raise Fault(phrase.span, "missing", f"“{kind}”后面缺少名字。", f"写成“{kind} 名字”。")
    text = name.text if kind == "测试" else members.name_of(name)
    if kind in _KINDS:
        return _KINDS[kind](text, name.span)
    return CardDef(text, name.span, category=kind)


def _read_body(definition: Definition, body: list[Line], report: Report) -> None:
    if isinstance(definition, GeneralDef | CardDef | TraitDef | PackDef):
        members.read(definition, body, report)
        return
    errors = report.error_count
    labels: list[str] = []
    for line in body:
        with report.catching():
            match definition:
                case DeckDef():
                    _deck_row(definition, lines.parse(line, "deck_line"))
                case MapDef():
                    _map_row(definition, lines.parse(line, "map_line"))
                case RulesDef():
                    _rule(definition, lines.parse(line, "rule_line"))
                case TestDef():
                    _test_line(definition, line, labels)
            members.forbid_children(line)
    if isinstance(definition, MapDef) and report.error_count == errors:
        _check_map(definition)


def _deck_row(deck: DeckDef, phrase: Phrase) -> None:
    for group in phrase.parts[1:]:
        assert isinstance(group, Phrase)
        for index in range(1, len(group.parts)):
            rank = group.word(index)
            if rank.text not in RANKS:
                raise Fault(rank.span, "bad-number", "点数应是1到13，或A、J、Q、K。")
            deck.rows.append((phrase.word(0), group.word(0).text, RANKS[rank.text]))


def _map_row(board: MapDef, phrase: Phrase) -> None:
    row = tuple(phrase.word(index).text for index in range(len(phrase.parts)))
    if max(len(row), len(board.rows) + 1) > _MAX_MAP_SIDE:
        raise Fault(phrase.span, "too-big", f"地图的长和宽都不能超过{_MAX_MAP_SIDE}格。")
    if board.rows and len(row) != len(board.rows[0]):
        message = f"这一排有{len(row)}格，而第一排有{len(board.rows[0])}格。"
        raise Fault(phrase.span, "bad-map", message)
    board.rows.append(row)


def _check_map(board: MapDef) -> None:
    for palace in ("南宫", "北宫"):
        if sum(row.count(palace) for row in board.rows) != 1:
            raise Fault(board.span, "bad-map", f"地图上应恰好有一个“{palace}”。")


def _rule(rules: RulesDef, phrase: Phrase) -> None:
    label, number = phrase.word(0), phrase.word(1)
    if label.text not in RULE_NUMBERS:
        hint = did_you_mean(label.text, RULE_NUMBERS) or f"可以设置：{'、'.join(RULE_NUMBERS)}。"
        raise Fault(label.span, "unknown-name", f"没有叫“{label.text}”的数值。", hint)
    name, least = RULE_NUMBERS[label.text]
    if name in rules.numbers:
        raise Fault(label.span, "duplicate", f"“{label.text}”写了两次。")
    if int(number.text) < least:
        raise Fault(number.span, "bad-number", f"“{label.text}”至少是{least}。")
    rules.numbers[name] = int(number.text)


def _test_line(test: TestDef, line: Line, labels: list[str]) -> None:
    try:
        phrase = lines.parse(line, "test_line", labels)
    except Fault:
        # A broken entrance still introduces its label, or every later line would fail too.
        head, colon, _ = line.text.partition(":")
        if colon and head.startswith(("我方", "敌方")) and head[2:].strip():
            labels.append(head[2:].strip())
        raise
    if phrase.name == "seat":
        labels.append(fold(phrase.word(1).text))
    test.lines.append(phrase)
