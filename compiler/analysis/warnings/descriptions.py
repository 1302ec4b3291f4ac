"""Compares a 描述 with the clauses: as programs if it can be read, or else on plain facts."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from sgc.compiler import ir
from sgc.compiler.analysis.warnings.warning import warning
from sgc.compiler.check.definitions import as_described
from sgc.compiler.check.world import World
from sgc.compiler.diagnostics import Diagnostic, Fix
from sgc.compiler.ir.meaning import meaning
from sgc.compiler.source import Edit
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.folding import fold, name_key
from sgc.compiler.syntax.lexicon import lexicon
from sgc.compiler.syntax.lines import CARD_PREFIXES, number
from sgc.compiler.vocabulary.spelling import numeral
from sgc.compiler.wording import with_reading
from sgc.compiler.wording.clauses import TAGS

_N = "[0-9]{1,4}|[一二两三四五六七八九]?十[一二三四五六七八九]?|[零一二两三四五六七八九]|[XY]"
_LIMIT = re.compile(
    "(?:(?:每[场个]?|出牌)?(?P<period>阶段|战略回合|回合|轮|遭遇战|局|游戏)[^,;。]{0,5}?)?"
    f"(?:限|只能发动|只能|最多|至多)(?:发动|使用)?(?P<n>{_N})次"
)
_AMOUNT = re.compile(
    f"(?:(?P<verb>摸|弃置|回复|失去|造成|受到)(?:至多|至少)?)?(?<!第)(?P<n>{_N})(?P<unit>[张点名格枚])"
    f"|(?P<lead>[+-]|[为于])(?P<bare>{_N})(?![张点名格枚次个种项0-9])"
)
_CARD = re.compile(f"([{CARD_PREFIXES}]?)【([^【】]+)】")
_MAY = re.compile("(?<![不认许])可(?!被|击)|是否")
_OPPOSITES = (
    ("回复", "失去"),
    ("造成", "受到"),
    ("摸", "弃置"),
    ("敌军", "友军"),
    ("红色", "黑色", "黑桃", "红桃", "梅花", "方块"),
    ("火焰", "雷电"),
    ("准备阶段", "摸牌阶段", "出牌阶段", "弃牌阶段", "结束阶段"),
)
# An amount: its verb if it has one, its number and its unit.
Amount = tuple[str, str, str]


def review(checked: ir.Worded, world: World) -> Iterator[Diagnostic]:
    printed, generated = checked.source, checked.reading or ""
    if printed.is_text or not printed.description:
        return
    if told := as_described(world, printed):
        is_same = _meaning(told) == _meaning(checked)
        differences = [] if is_same else list(_clauses(with_reading(told).reading or "", generated))
    else:
        differences = _facts(printed, generated)
    if differences:
        message = f"描述和实际的效果不一致：{'；'.join(differences)}。"
        span, *more = (word.span for word in printed.description)
        fixes = [] if more else [Fix("改成与效果一致的文字", (Edit(span, generated),))]
        hint = "删掉“描述”这一行，牌面的文字就会自动生成，永远和效果一致。"
        yield warning(span, "description", message, hint, *fixes)


def _meaning(one: ir.Worded) -> object:
    """Modifiers are all in force at once, so their order says nothing."""
    standing = [part for part in one.everything if isinstance(part, ir.Modifier)]
    rest = [part for part in one.everything if not isinstance(part, ir.Modifier)]
    standing.sort(key=lambda part: str(part.stat))
    return meaning((sorted(getattr(one, "tags", ())), standing, rest), any_order=True)


def _clauses(told: str, logic: str) -> Iterator[str]:
    """Both are in sgc's own words, so they differ only where the programs do."""
    theirs, ours = (re.findall("[^，。；：]+[，。；：]?", text) for text in (told, logic))
    for change, i, j, k, n in SequenceMatcher(None, theirs, ours, autojunk=False).get_opcodes():
        parts = ["".join(some) for some in (theirs[i:j], ours[k:n])]
        if len(bare := [part.rstrip("，。；：") for part in parts]) == len(set(bare)):
            parts = bare
        if change != "equal":
            yield from _both_ways(*(part and f"“{part}”" for part in parts))


def _facts(printed: tree.Printed, generated: str) -> list[str]:
    told, logic = (
        lexicon().standard(fold(text).replace(" ", "")) for text in (printed.described, generated)
    )
    told = told.replace("阶段技", "出牌阶段限一次")
    if isinstance(printed, tree.CardDef):
        # A card may be named in its own text, and 你可以使用此牌 is no choice within it.
        told, logic = (
            text.replace(f"【{name_key(printed.name)}】", "此牌") for text in (told, logic)
        )
        told, logic = (re.sub("可以?(?=[^,;。]*(使用|重铸))", "", text) for text in (told, logic))
    checks = (_amounts, _opposites, _cards, _tags, _limits, _choice)
    return [found for check in checks for found in check(told, logic)]


def _value(text: str) -> str:
    return text if text in "XY" else str(number(text))


def _find_amounts(text: str) -> list[Amount]:
    found = [
        (one["verb"] or "", _value(one["n"]), one["unit"])
        if one["n"]
        else ("", _value(one["bare"]), one["lead"].replace("于", "为"))
        for one in _AMOUNT.finditer(_LIMIT.sub("", text))
    ]
    return list(dict.fromkeys(found))


def _said(amount: Amount) -> str:
    verb, count, unit = amount
    if unit in "+-为":
        return f"{unit.strip('为')}{count}"
    return f"{verb}{numeral(int(count)) if count.isdigit() and unit != '点' else count}{unit}"


def _has(amounts: list[Amount], wanted: Amount) -> bool:
    """Under the same verb if the other text has that verb, and otherwise put in any way."""
    verb, count, unit = wanted
    if alike := [one for one in amounts if verb and one[0] == verb]:
        return any(one[1] == count for one in alike)
    opposite = {"+": "-", "-": "+"}.get(unit)
    return any(one[1] == count and one[2] != opposite for one in amounts)


def _amounts(told: str, logic: str) -> Iterator[str]:
    theirs, ours = _find_amounts(told), _find_amounts(logic)

    def lacking(some: list[Amount], others: list[Amount]) -> str:
        # Prose leaves out a one as it likes, unless the other text puts another number there.
        def matters(one: Amount) -> bool:
            rivals = [o for o in others if o[::2] == one[::2] and not _has(some, o)]
            return one[1] != "1" or bool(rivals) or one[2] in "+-"

        return "、".join(
            f"“{_said(one)}”" for one in some if not _has(others, one) and matters(one)
        )

    yield from _both_ways(lacking(theirs, ours), lacking(ours, theirs))


def _opposites(told: str, logic: str) -> Iterator[str]:
    """One text has a word where the other has only its opposite."""
    for words in _OPPOSITES:
        theirs, ours = ({word for word in words if word in text} for text in (told, logic))
        if theirs - ours and ours - theirs:
            yield from _both_ways(*(f"“{min(some)}”" for some in (theirs - ours, ours - theirs)))


def _cards(told: str, logic: str) -> Iterator[str]:
    def lacking(text: str, other: str) -> str:
        names = dict.fromkeys("".join(parts) for parts in _CARD.findall(text))
        there = {"".join(parts) for parts in _CARD.findall(other)}
        # A description may leave the brackets off.
        bare = _CARD.sub("", other) if other is told else ""
        return "、".join(f"【{n}】" for n in names if n not in there and n not in bare)

    yield from _both_ways(lacking(told, logic), lacking(logic, told))


def _tags(told: str, logic: str) -> Iterator[str]:
    theirs, ours = ({t for t in TAGS if re.search(f"(?<!非){t}", text)} for text in (told, logic))
    yield from _both_ways(*("、".join(sorted(tags)) for tags in (theirs - ours, ours - theirs)))


def _limits(told: str, logic: str) -> Iterator[str]:
    def find(text: str) -> dict[tuple[str, str], str]:
        periods = {"游戏": "局"}
        return {
            (periods.get(one["period"], one["period"] or ""), _value(one["n"])): one[0]
            for one in _LIMIT.finditer(text)
        }

    def lacking(some: dict[tuple[str, str], str], others: dict[tuple[str, str], str]) -> str:
        return "、".join(
            f"“{typed}”"
            for (period, count), typed in some.items()
            if not any(count == n and (period == p or not period or not p) for p, n in others)
        )

    theirs, ours = find(told), find(logic)
    yield from _both_ways(lacking(theirs, ours), lacking(ours, theirs))


def _choice(told: str, logic: str) -> Iterator[str]:
    theirs, ours = (bool(_MAY.search(_CARD.sub("", text))) for text in (told, logic))
    # An action that is taken at will is a choice, with the word or without.
    if theirs != ours and not re.search("(出牌阶段|战略回合)(限.次)?,", logic):
        yield "描述里有“可以”，效果却是必须做的" if theirs else "效果是“可以”不做的，描述里却没有"


def _both_ways(only_told: str, only_done: str) -> Iterator[str]:
    if only_told and only_done:
        yield f"描述里是{only_told}，效果却是{only_done}"
    elif only_told:
        yield f"描述里有{only_told}，效果里没有"
    elif only_done:
        yield f"效果里有{only_done}，描述里没有"
