"""Turns one part of a line into a clause, and gives each way of saying a thing one form."""

from dataclasses import replace

from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax import timings
from sgc.compiler.syntax.tree import (
    Clause,
    Define,
    During,
    ForEach,
    ForPieces,
    If,
    Lasting,
    Limit,
    May,
    Node,
    Part,
    Phrase,
    Repeat,
    Standing,
    Step,
    Switch,
    Tag,
    Tagged,
    When,
    Word,
    phrases,
)
from sgc.runtime.model.terms import STRATEGIC_TURN, Phase

AT_WILL = (Phase.PLAY, STRATEGIC_TURN)
OF_DAMAGE_DEALT = ("change_dealt", "ignore_palace")
# The modifiers that are about cards in use, and which part names those.
_CARD_TOPICS = dict.fromkeys(("no_use_limit", "no_distance_limit", "no_limits"), 2) | dict.fromkeys(
    (
        *("unanswerable", "unanswerable_by", "need_answers", "ignore_armour", *OF_DAMAGE_DEALT),
        *("change_uses", "more_targets", "change_reach"),
    ),
    1,
)
STEPS = ("step", "order", "with_each", "as_if", "impersonal")
# What follows the faction in a tag such as 蜀势力技.
FACTION_TAG = "势力技"
MISSION = "使命技"
OUTCOMES = ("成功", "失败")
CHOICES = ("some_pieces", "up_to_pieces", "any_pieces", "at_least_pieces", "another_piece")


def clause(part: Phrase) -> Clause:
    span, parts = part.span, part.parts
    match part.name:
        case "label":
            word = part.word(0)
            return Tag(span, word.text + FACTION_TAG * (word.kind == "FACTION"))
        case "outcome":
            return Tagged(span, part.word(0).text)
        case "limit":
            return limit(part)
        case "when":
            return timings.when(part)
        case "during":
            return _during(part)
        case "in_turn":
            said = part.word(0).text
            state = Phrase("in_own_turn", (), span, negated=said.endswith("外"))
            return If(span, Phrase("piece_is", (Phrase("you", (), span), state), span), f"{said}，")
        case "side_of":
            return Switch(span, Phrase("switch_is", parts, span), f"{part.word(0).text}：")
        case "at_will_or_when":
            return _at_will_or_when(part)
        case "may" | "must" | "unless":
            return May(span, parts[0], must=part.name != "may")
        case "granting" if part.node(-1).span.text == "":
            return Lasting(span, Word("period", "本场遭遇战", span))
        case "lasting" | "granting":
            return Lasting(span, part.node(-1))
        case "repeat":
            return Repeat(span, part.node(0))
        case "for_each":
            return ForEach(span, part.phrase(0), part.phrase(1))
        case "for_pieces":
            return ForPieces(span, part.node(0))
        case "define":
            return Define(span, part.word(0).text, part.node(1))
        case "standing":
            return Standing(span, part.phrase(-1))
        case "order":
            chances = {"random_doer": parts[1] is not None, "random_object": parts[3] is not None}
            return Step(span, parts[0], parts[2], part.phrase(4), options=[], **chances)
        case "with_each":
            both = Phrase("both", (Phrase("you", (), span), parts[0]), span)
            return Step(span, both, None, part.phrase(1))
        case "as_if":
            return Step(span, parts[0], None, part.phrase(1))
        case "step":
            return Step(span, parts[0], None, part.phrase(2), random_object=parts[1] is not None)
    return Step(span, parts[0] if len(parts) > 1 else None, None, part.phrase(-1))


def _during(part: Phrase) -> Clause:
    """Another piece's phase, but for a 出牌阶段, means its start."""
    owner, stage = _not_you(part.parts[0]), part.word(1)
    if owner is None or stage.text in AT_WILL:
        return During(part.span, stage, owner)
    return When(part.span, timings.phase_start(owner, stage))


def _at_will_or_when(part: Phrase) -> During:
    during, when = clause(part.phrase(0)), clause(part.phrase(1))
    if not (isinstance(during, During) and during.stage.text in AT_WILL and not during.owner):
        raise Fault(part.span, "bad-timing", "这两个时机不能并列。", "请分成两句。")
    assert isinstance(when, When)
    return During(part.span, during.stage, others=[when.timing, *when.others])


def trails(part: Phrase) -> bool:
    return part.name == "lasting" and is_until(part)


def is_until(duration: Phrase) -> bool:
    return duration.span.text.startswith(("直", "持续"))


def has_duration(part: Phrase) -> bool:
    return any(one.name in ("timed", "this_use", "from_now") for one in phrases(part))


def draw_offer(part: Phrase) -> During:
    step = Step(part.node(1).span, None, None, part.phrase(1))
    offer = May(replace(part.span), None, must=False, body=[step])
    return During(part.span, replace(part.word(0), kind="phase"), body=[offer])


def is_yours(subject: Part) -> bool:
    return subject is None or (isinstance(subject, Phrase) and subject.name == "you")


def is_several(piece: Part) -> bool:
    if not isinstance(piece, Phrase):
        return False
    if piece.name == "some_pieces":
        return not (isinstance(count := piece.node(0), Word) and count.text == "1")
    return piece.name in (
        "up_to_pieces",
        "any_pieces",
        "at_least_pieces",
        "all_pieces",
        "each_piece",
        "both",
    )


def _not_you(piece: Part) -> Part:
    return None if is_yours(piece) else piece


def likewise(step: Clause | None, part: Phrase) -> Step | Standing:
    """跳过A和B is 跳过A并跳过B."""
    new = part.node(0)
    if isinstance(step, Standing) and step.modifier.name == "borrows" and _sort_of(new) == "skill":
        return Standing(new.span, Phrase("borrows", (step.modifier.parts[0], new), new.span))
    if (
        isinstance(step, Step)
        and step.verb.parts
        and _sort_of(step.verb.parts[-1]) == _sort_of(new)
    ):
        verb = Phrase(step.verb.name, (*step.verb.parts[:-1], new), new.span)
        return Step(new.span, None, None, verb, joined=True, echoes=True)
    raise unlike(new)


def unlike(echoed: Node) -> Fault:
    span = echoed.span
    return Fault(span, "misplaced", f"“{span.text}”和前面的东西不是一类。", "请分成两句。")


def card_topic(modifier: Phrase) -> Part:
    """The 【杀】 of 你使用的【杀】…, which a following 且造成的伤害… is about as well."""
    return modifier.parts[_CARD_TOPICS[modifier.name]] if modifier.name in _CARD_TOPICS else None


def _sort_of(part: Part) -> str:
    if isinstance(part, Phrase):
        return "skill" if part.name.endswith("_skill") else "cards"
    return part.kind if part else ""


def limit(phrase: Phrase) -> Limit:
    key, times = phrase.parts[2], phrase.node(3)
    if isinstance(times, Word) and times.text == "0":
        raise Fault(times.span, "bad-number", "次数至少是一次。", "如“出牌阶段限一次”。")
    period = phrase.parts[1]
    if not isinstance(period, Word) or period.kind == "any_turn":
        period = Word("each_period", "每回合" if period else "每局游戏", phrase.span)
    if isinstance(key, Word) and key.kind == "each_option":
        key = replace(key, text="每项")
    return Limit(
        phrase.span,
        period,
        key if isinstance(key, Word) else None,
        times,
        _not_you(phrase.parts[0]),
    )
