"""The small changes that a designer would try on a general, found in its syntax tree."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sgc.compiler import ir
from sgc.compiler.source import Edit, Span, after, before
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.definitions import ParsedFile
from sgc.compiler.syntax.folding import fold
from sgc.compiler.vocabulary.spelling import numeral
from sgc.runtime.model.terms import Tag

# The periods of a limit, from the shortest to the longest. A seated game is one encounter.
_SEATED = ("每回合", "每轮", "每局游戏")
_IN_A_FIGHT = ("每回合", "每轮", "每场遭遇战")
_ON_THE_MAP = ("每个战略回合", "每局游戏")
_PLAY_PHASE = re.compile("出牌阶段(限.次)?")


class Change(NamedTuple):
    # The skill that it is in, or else the field.
    subject: str
    # All on one line.
    edits: tuple[Edit, ...]
    is_field: bool = False
    # The skill's printed 描述 would no longer be true.
    misdescribes: bool = False


def changes(
    general: ir.General, parsed: ParsedFile, is_seated: bool, step: int, reach: int
) -> Iterator[Change]:
    """`step` is -1 to weaken it, or 1 to strengthen it. Some will not compile.

    A number is tried both ways, since only playing tells a reward from a cost. Most are rewards,
    so it is only that way that one moves by as much as `reach`.
    """
    strides = [step * size for size in range(1, reach + 1)]
    for stride in strides:
        yield from _fields(general.source, parsed, stride)
    for skill in general.skills:
        found = list(_numbers(skill.source, strides))
        if step < 0 and not {Tag.LIMITED, Tag.AWAKENING} & {*skill.tags}:
            periods = _ON_THE_MAP if Tag.MAP in skill.tags else _IN_A_FIGHT
            for ability in skill.abilities:
                found += _limits(ability, _SEATED if is_seated else periods)
        source = skill.source
        is_stale = bool(source.description) and not source.is_text
        yield from (Change(source.name, (edit,), misdescribes=is_stale) for edit in found)


def _is_small(number: int, step: int) -> bool:
    """To move a number by more than half of itself makes another design of it."""
    return abs(step) <= max(number // 2, 1)


def _fields(general: tree.GeneralDef, parsed: ParsedFile, step: int) -> Iterator[Change]:
    head = next(line for line, one in parsed.blocks.items() if one is general)
    for line in head.children:
        phrase = parsed.readings[line.span.line].phrase
        numbers = [word for word in tree.words(phrase) if word.kind == "NUMBER"]
        if phrase and phrase.name in ("health_field", "number_field"):
            key = "体力" if phrase.name == "health_field" else phrase.word(0).text
            least = min(int(one.text) for one in numbers)
            if least + step >= 0 and _is_small(least, step):
                edits = tuple(_renumbered(one, step) for one in numbers)
                yield Change(key, edits, is_field=True)


def _numbers(skill: tree.SkillDef, strides: list[int]) -> Iterator[Edit]:
    for word in (*skill.effect_words, *_ordinals(skill)):
        # The parser also supplies numbers that nobody wrote.
        if word.kind == "NUMBER" and fold(word.span.text) in _spellings(int(word.text)):
            left, right = _around(word.span)
            # Nobody draws no cards, and to require one more piece mostly switches a skill off.
            is_quorum = right.startswith(("名", "位")) and not left.endswith(("至多", "最多"))
            # More uses are never a cost.
            is_limit = left.endswith("限") and right.startswith("次")
            for step in strides if is_limit else (*strides, -strides[0]):
                is_fit = int(word.text) + step > 0 and _is_small(int(word.text), step)
                if is_fit and not (is_quorum and step > 0):
                    yield _renumbered(word, step)


def _ordinals(skill: tree.SkillDef) -> Iterator[tree.Word]:
    """A timing keeps only the value of its 第三次, so the word is looked for in its span."""
    whens = [one for one in tree.walk(skill.clauses) if isinstance(one, tree.When)]
    for timing in (each for one in whens for each in (one.timing, *one.others)):
        span, (_, number) = timing.span, timing.nth or (None, 0)
        for spelling in dict.fromkeys(_spellings(number)) if number else ():
            if (at := fold(span.text).find(f"第{spelling}")) >= 0:
                start = span.column + at + 1
                yield tree.Word("NUMBER", str(number), span.between(start, start + len(spelling)))


def _spellings(number: int) -> tuple[str, str, str]:
    """In figures, before a classifier, and as an ordinal."""
    return str(number), numeral(number), numeral(number).replace("两", "二")


def _renumbered(word: tree.Word, step: int) -> Edit:
    figures, counted, ordinal = _spellings(int(word.text) + step)
    if fold(word.span.text).isascii():
        return Edit(word.span, figures)
    return Edit(word.span, ordinal if _around(word.span)[0].endswith("第") else counted)


def _around(span: Span) -> tuple[str, str]:
    """The rest of its line, on either side."""
    line = span.file.lines[span.line - 1]
    return line[: span.column - 1].rstrip(), line[span.end - 1 :].lstrip()


def _limits(ability: ir.Ability, periods: tuple[str, ...]) -> Iterator[Edit]:
    """A new limit, or a longer period for the one that it has."""
    if not isinstance(ability, ir.Trigger | ir.Action | ir.Conversion):
        return
    heads = [head.clause for head in ability.heads]
    limits = [one for one in heads if isinstance(one, tree.Limit)]
    for period in (one.period for one in limits if one.period.kind == "each_period"):
        if period.text in periods and fold(period.span.text) == period.text:
            for longer in periods[periods.index(period.text) + 1 :]:
                yield Edit(period.span, longer)
        return
    start = heads[0].span if heads else ability.span
    is_opening = _around(start)[1].startswith(("，", ","))
    if is_opening and (stage := _PLAY_PHASE.fullmatch(fold(start.text))):
        # It comes once a round, and has a wording of its own. Two limits would contradict.
        if not limits:
            yield after(start, "限一次")
        yield Edit(start, f"{periods[-1]}{stage[1] or '限一次'}，出牌阶段")
        return
    # What comes once in one's own turn is bound by no shorter period.
    for longer in periods[-1:] if limits or (ability.own and ability.phase) else periods:
        yield before(start, f"{longer}限一次，")
