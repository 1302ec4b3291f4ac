"""Gives each timing of a list the words that it shares with its neighbours."""

from dataclasses import replace
from itertools import pairwise

from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax.tree import Part, Phrase, Timing, When, Word, phrases, words
from sgc.runtime.model.terms import Phase

# The starts and ends of a piece's turn and phases, each with its two edges.
_EDGES = (
    ("turn_starts", "turn_ends"),
    ("phase_starts", "phase_ends"),
    ("any_phase_starts", "any_phase_ends"),
)
STAGES = tuple(name for pair in _EDGES for name in pair)
# A timing with one of these in it is reckoned from the effect that it stands in.
_FROM_NOW = {
    *("again", "next_stage", "timed", "this_turn_ends", "this_phase_ends", "this_round_ends"),
    *("this_turns_phase_starts", "this_turns_phase_ends", "next_round_starts"),
    *("this_use", "from_now", "next_strategy_starts", "this_strategy_ends", "this_encounter_ends"),
    "next_strategy_ends",
}
_SUBJECT, _CIRCUMSTANCE, _ORDINAL, _DEED, _MOMENT = range(5)


def when(part: Phrase) -> When:
    limbs = [part.phrase(index) for index in range(len(part.parts))]
    found = [list(limb.parts) for limb in limbs]
    for (before, this), limb in zip(pairwise(found), limbs[1:], strict=True):
        _carry_on(before, this, limb)
    for index in reversed(range(len(found))):
        _finish(found[index], next(iter(found[index + 1 :]), None), limbs[index])
    first, *others = (
        timing(replace(limb, parts=tuple(one))) for limb, one in zip(limbs, found, strict=True)
    )
    first, *others = _counted_together([first, *others])
    return When(part.span, first, others)


def _carry_on(before: list[Part], this: list[Part], limb: Phrase) -> None:
    """Takes what a timing leaves out from the one before it."""
    deed = this[_DEED]
    if isinstance(deed, Word):
        this[_DEED] = deed = _other_edge(before[_DEED], deed)
    assert isinstance(deed, Phrase)
    is_parted = deed.name in STAGES and not _is_stage(before[_DEED])
    if limb.name != "sequel" or is_parted:
        return
    this[_SUBJECT] = before[_SUBJECT]
    if before[_MOMENT] is None:
        for place in (_CIRCUMSTANCE, _ORDINAL):
            this[place] = this[place] or before[place]


def _is_stage(deed: Part) -> bool:
    return isinstance(deed, Phrase) and deed.name in (*STAGES, "named_phase")


def _other_edge(stage: Part, edge: Word) -> Phrase:
    """出牌阶段开始和结束时."""
    for names in _EDGES:
        if isinstance(stage, Phrase) and stage.name in names:
            return replace(stage, name=names[edge.text == "结束"], span=edge.span)
    raise Fault(edge.span, "bad-timing", f"没有说明是什么{edge.text}。", "如“出牌阶段结束时”。")


def _finish(this: list[Part], following: list[Part] | None, limb: Phrase) -> None:
    """Takes what a timing leaves out from the one after it. A phase alone means its start."""
    deed, after = this[_DEED], following[_DEED] if following else None
    assert isinstance(deed, Phrase)
    if deed.name == "named_phase":
        phase, name = deed.word(0).text, "phase_starts"
        is_idle = phase in (Phase.PREPARE, Phase.FINISH)
        if isinstance(after, Phrase) and after.name in _EDGES[1] and not is_idle:
            name = after.name
        else:
            this[_MOMENT] = Word("moment", "时", deed.span)
        is_said = isinstance(after, Phrase) and after.span.text.endswith(("开始", "结束"))
        if phase == Phase.PLAY and not (is_said and this[_MOMENT] is None):
            raise Fault(deed.span, "bad-timing", "“出牌阶段”不是一个时机。", "加上“开始时”。")
        this[_DEED] = replace(deed, name=name, span=after.span if after and is_said else deed.span)
    if this[_MOMENT] is None and following is None:
        raise Fault(limb.span, "bad-timing", "时机要以“时”或“后”结尾。", "如“当你受到伤害后”。")
    if following:
        this[_MOMENT] = this[_MOMENT] or following[_MOMENT]


def _counted_together(found: list[Timing]) -> list[Timing]:
    """首次A或B后 is the first of either."""
    if len(found) == 1 or not all(one.nth and one.moment is found[0].moment for one in found):
        return found
    return [replace(one, kin=tuple(other.deed for other in found)) for one in found]


def timing(phrase: Phrase) -> Timing:
    subject, circumstance, ordinal, _, moment = phrase.parts
    deed = phrase.phrase(_DEED)
    if not isinstance(moment, Word):
        # A phase by its name means its start, and 你每使用一张牌 the moment of playing it.
        is_at_once = phrase.phrase(_MOMENT).name == "no_moment"
        is_at_once |= deed.name.startswith(("used", "responded"))
        moment = Word("moment", "时" if is_at_once else "后", phrase.span)
    is_bare = getattr(phrase.parts[_MOMENT], "name", "") == "as_it_comes"
    found = Timing(subject, deed, moment, phrase.span, is_bare=is_bare)
    if isinstance(circumstance, Phrase):
        found = replace(found, circumstance=circumstance)
    if isinstance(ordinal, Phrase) and ordinal.name == "so_often":
        return replace(found, nth=_so_often(deed, ordinal.word(0)))
    if isinstance(ordinal, Phrase):
        period, count = ordinal.parts
        number = int(count.text) if isinstance(count, Word) else 1
        return replace(found, nth=(_each(period), number))
    return replace(found, once=ordinal is not None)


def _so_often(deed: Phrase, count: Word) -> tuple[Word | None, int]:
    """移动两次后 comes with the second move of a 战略回合."""
    if int(count.text) < 2:
        raise Fault(count.span, "bad-timing", "看不出是每一次还是第一次。", "去掉它，或写“首次”。")
    period = Word("each_period", "每个战略回合", count.span) if deed.name == "moved" else None
    return period, int(count.text)


def _each(period: Part) -> Word | None:
    """本回合首次 is reckoned anew in every turn."""
    if not isinstance(period, Word):
        return None
    text = period.text.replace("本战", "每个战").replace("本", "每")
    return Word("each_period", text, period.span)


def phase_start(owner: Part, phase: Word) -> Timing:
    deed = Phrase("phase_starts", (phase,), phase.span)
    return Timing(owner, deed, Word("moment", "时", phase.span), phase.span)


def is_delayed(part: Phrase) -> bool:
    names = {one.name for one in phrases(part)} | {one.kind for one in words(part)}
    return not _FROM_NOW.isdisjoint(names)


def preface(clause: When) -> str:
    """The 于 or 你于 of a timing that stands inside a sentence, between its subject and verb."""
    lead = clause.span.text[: clause.timing.span.column - clause.span.column]
    return lead if lead.endswith(("于", "在")) else ""


def is_own_stage(part: Phrase) -> bool:
    return part.name == "during" or part.phrase(0).phrase(_DEED).name in STAGES


def is_next_fight(clause: object) -> bool:
    """下一场遭遇战开始时 or 结束后, which no 本回合 before it reaches."""
    if not isinstance(clause, When):
        return False
    return clause.timing.once and clause.timing.deed.name in ("encounter_starts", "encounter_ends")


def is_carried(clause: object) -> bool:
    """Whether a timing's subject is that of the sentence, though a comma follows it."""
    if not isinstance(clause, When) or (subject := clause.timing.subject) is None:
        return False
    is_earlier = is_next_fight(clause) and subject.span.column < clause.span.column
    # Only 进入…的角色 has one that is all of it.
    return is_earlier or subject.span == clause.timing.span
