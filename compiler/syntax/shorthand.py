"""Spells out the parts of a line that stand for several."""

from collections.abc import Iterator
from dataclasses import replace

from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax.tree import Phrase, Word

_CHANGES = {"手牌上限": "change_hand_limit", "攻击范围": "change_range"}
# The actions that are so plainly a price that the next may follow with no word between.
_COSTS = ("discard", "remove", "lose_hp", "lower_max_hp", "lose_marks", "flip")


def spelt_out(parts: list[Phrase]) -> Iterator[Phrase]:
    parts = _phases_listed(parts)
    for index, part in enumerate(parts):
        match part.name:
            case "changed_alike":
                yield from _changed_alike(part)
            case "listed":
                yield from _listed(part, parts[index + 1 :])
            case "one_skill_of":
                yield from _one_skill_of(part)
            case "or_likewise":
                yield from _or_likewise(part, parts[:index])
            case "or_banned":
                yield from _or_banned(part, parts[:index])
            case "paid_for":
                yield from _paid_for(part, parts[index - 1])
            case _:
                yield part


def _phases_listed(parts: list[Phrase]) -> list[Phrase]:
    """In 跳过准备阶段，判定阶段。 the second phase governs nothing, so it is skipped too."""
    found: list[Phrase] = []
    for index, part in enumerate(parts):
        if _is_bare_phase(part) and _ends_list(parts[index + 1 :]) and _is_after_skip(found):
            found[-1] = Phrase("likewise", (part.node(1),), part.span)
        else:
            found.append(part)
    return found


def _is_bare_phase(part: Phrase) -> bool:
    return part.name == "during" and part.parts[0] is None


def _ends_list(following: list[Phrase]) -> bool:
    rest = (one for one in following if not (one.name == "comma" or _is_bare_phase(one)))
    return next((one.name for one in rest), "stop") in ("stop", "semicolon")


def _is_after_skip(before: list[Phrase]) -> bool:
    said = [one for one in before if one.name != "likewise"][-2:]
    is_step = [one.name for one in said] == ["step", "comma"]
    return is_step and getattr(said[0].parts[-1], "name", "") == "skip_phase"


def _changed_alike(part: Phrase) -> list[Phrase]:
    """手牌上限和攻击范围+1 is 手牌上限+1且攻击范围+1."""
    piece, stat, other = part.parts[0], part.word(1), part.phrase(2)
    change = other.parts[-2:]
    if other.name in ("draw_more", "draw_fewer"):
        change = Word("sign", "+" if other.name == "draw_more" else "-", other.span), change[-1]
    if not (isinstance(change[0], Word) and change[0].kind == "sign"):
        message = f"“{stat.text}”不能和“{other.span.text}”共用后半句。"
        raise Fault(other.span, "misplaced", message, "请分成两句。")
    first = Phrase(_CHANGES[stat.text], (piece, *change), stat.span)
    lead = (None,) * part.span.text.startswith(("令", "你令"))
    return [
        Phrase("standing", (*lead, first), stat.span),
        Phrase("together", (), stat.span),
        Phrase("standing", (other,), other.span),
    ]


def _listed(part: Phrase, following: list[Phrase]) -> list[Phrase]:
    """A、B或C is a choice of three. With no 或 to end them, listed actions are all done."""
    end = next((one.name for one in following if one.name != "listed"), "")
    if end == "alternative":
        return [replace(part, name="alternative")]
    return [Phrase("together", (), part.span), part.phrase(0)]


def _one_skill_of(part: Phrase) -> Iterator[Phrase]:
    for index, skill in enumerate(map(part.node, range(1, len(part.parts)))):
        verb = Phrase("gain_skill", (skill,), skill.span)
        step = Phrase("step", (None if index else part.parts[0], None, verb), skill.span)
        yield Phrase("alternative", (step,), skill.span) if index else step


def _or_likewise(part: Phrase, before: list[Phrase]) -> Iterator[Phrase]:
    """失去〖甲〗或〖乙〗 is 失去〖甲〗或失去〖乙〗."""
    verb = next(one for one in before[::-1] if one.name != part.name).parts[-1:]
    if not (verb and isinstance(verb[0], Phrase) and verb[0].name in ("gain_skill", "lose_skill")):
        raise Fault(part.span, "misplaced", f"“{part.span.text}”前面要先有获得或失去。", "请写全。")
    step = Phrase("step", (None, None, replace(verb[0], parts=part.parts)), part.span)
    yield Phrase("alternative", (step,), part.span)


def _or_banned(part: Phrase, before: list[Phrase]) -> list[Phrase]:
    """不能摸牌或回复体力 is 不能摸牌且不能回复体力."""
    head = next(one for one in before[::-1] if one.name != part.name)
    ban = head.parts[-1] if head.name == "standing" else None
    if not (isinstance(ban, Phrase) and ban.name == "ban"):
        raise Fault(part.span, "misplaced", f"“{part.span.text}”前面要先有“不能”。", "请写全。")
    also = Phrase("ban", (Phrase("no_subject", (), part.span), part.node(0)), part.span)
    return [Phrase("together", (), part.span), Phrase("standing", (also,), part.span)]


def _paid_for(part: Phrase, before: Phrase) -> list[Phrase]:
    """弃置一张牌摸两张牌."""
    verb = before.parts[-1] if before.name == "step" else None
    if not (isinstance(verb, Phrase) and verb.name in _COSTS):
        message = f"“{part.span.text}”和前面的话之间少了连接的词。"
        raise Fault(part.span, "misplaced", message, "加上逗号或“并”。")
    return [
        Phrase("together", (), part.span),
        Phrase("step", (None, None, part.node(0)), part.span),
    ]
