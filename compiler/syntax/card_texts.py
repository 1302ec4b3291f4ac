"""Reads the text of a basic or trick card: when it is used, on whom, and what it does."""

from dataclasses import replace

from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax import clauses, parts, timings, tree
from sgc.compiler.syntax.lines import LineParser
from sgc.compiler.syntax.outline import Line
from sgc.compiler.syntax.tree import CardDef, Clause, Part, Phrase, Step, UsageDef, Word
from sgc.runtime.model.terms import Category, Phase

# The field that each heading of the text stands for.
_FIELDS = {
    "when_used": "使用时",
    "when_countered": "被抵消后",
    "while_lying": "持续",
    **dict.fromkeys(("then_text", "when_resolved"), "使用后"),
    **dict.fromkeys(("effect_text", "implied_aim", "when_judged", "holder_does"), "效果"),
}
_TARGET = ("that_piece", "target", "targets")


def read(card: CardDef, lines: list[Line], parser: LineParser) -> None:
    """Any further lines go on with the last sentence of the first."""
    text = parser.parse(lines[0], "card_text")
    likeness, *uses = text.parts
    card.counts_as = likeness if isinstance(likeness, Word) else None
    card.usages = [
        _usage(card, use, lines if use is uses[-1] else [], parser)
        for use in uses
        if isinstance(use, Phrase)
    ]


def _usage(card: CardDef, use: Phrase, lines: list[Line], parser: LineParser) -> UsageDef:
    time, aim, *rest = (one for one in use.parts if isinstance(one, Phrase))
    if (aim.name == "laid_on") != (card.category == Category.DELAYED):
        raise Fault(aim.span, "misplaced", f"这不是{card.category}的写法。", "")
    usage = _occasion(time, is_free=aim.name == "laid_on")
    sections = [aim, *rest] if aim.name == "implied_aim" else rest
    for section in sections:
        key, said = _FIELDS[section.name], section.phrase(-1)
        if section is aim:
            usage.target, said = _implied_target(said, usage)
        if key in usage.bodies:
            raise Fault(section.span, "duplicate", f"“{key}”写了两次。", "")
        body = card.clauses if key == "持续" else usage.bodies.setdefault(key, [])
        block, more = clauses.Block(body, parser), lines if section is sections[-1] else []
        block.add(said, more[0].children if more else ())
        block.read(more[1:])
        if section.name == "holder_does":
            _give_subject(body, section)
    if aim.name == "at_yourself":
        usage.target = Phrase("you", (), aim.span)
    elif aim.name in ("used_upon", "laid_on"):
        usage.target = aim.parts[0]
    if not parser.error_count:
        _check_aim(usage, usage.bodies["效果"])
    return usage


def _occasion(time: Phrase, is_free: bool) -> UsageDef:
    """A card that `is_free` can be used only at will."""
    stage, limit, condition = (*time.parts, None, None)[:3]
    if isinstance(condition, Phrase) and condition.name == "first_use":
        condition = _none_used_yet(condition)
    usage = UsageDef(time.span, condition=condition if isinstance(condition, Phrase) else None)
    if isinstance(limit, Phrase):
        usage.limit = parts.limit(limit)
        stage = stage or usage.limit.owner or usage.limit.period
    if isinstance(stage, Phrase) and stage.name == "timing" and not is_free:
        return replace(usage, timing=timings.timing(stage))
    if not (isinstance(stage, Word) and stage.text == Phase.PLAY):
        raise Fault(time.span, "bad-timing", "只有自己的出牌阶段可以随时使用牌。", "")
    return usage


def _none_used_yet(first_use: Phrase) -> Phrase:
    (period, kinds), span = first_use.parts, first_use.span
    you, used = Phrase("you", (), span), Phrase("used", (kinds,), span)
    period = period or Word("period", "本阶段", span)
    return Phrase("has_done", (you, period, None, used), span, negated=True)


def _implied_target(effect: Phrase, usage: UsageDef) -> tuple[Part, Phrase]:
    """The piece that the first action chooses, or else 其, or else you; and the effect on it."""
    first = effect.phrase(0)
    named = [one for one in tree.phrases(first) if one.name in (*parts.CHOICES, "that_piece")]
    if not named or parts.is_several(named[0]):
        return Phrase("you", (), first.span), effect
    if named[0].name == "that_piece":
        return (named[0] if usage.timing else Phrase("you", (), first.span)), effect
    target, pronoun = named[0], Phrase("that_piece", (), named[0].span)

    def aimed(phrase: Phrase) -> Phrase:
        inner = (aimed(one) if isinstance(one, Phrase) else one for one in phrase.parts)
        return pronoun if phrase is target else replace(phrase, parts=tuple(inner))

    return target, aimed(effect)


def _give_subject(body: list[Clause], section: Phrase) -> None:
    """In 其于判定阶段进行判定, the subject of the heading is that of the first action."""
    first = body[0] if body else None
    if not isinstance(first, Step | tree.May) or first.subject:
        raise Fault(section.span, "syntax", "“判定阶段”后面少了逗号。", "")
    first.subject = Phrase("that_piece", (), first.span)


def _check_aim(usage: UsageDef, body: list[Clause]) -> None:
    """An effect is the user's, and runs once for each target. The wording may not mean that."""
    if parts.is_yours(usage.target):
        return
    is_single = not parts.is_several(usage.target)
    for clause in tree.spoken(body)[: 1 if is_single else None]:
        if not any(one.name in _TARGET for one in tree.phrases(clause)):
            message = f"看不出“{clause.span.text}”是不是对目标说的。"
            raise Fault(clause.span, "ambiguous", message, "")
    for group in () if is_single else filter(parts.is_several, tree.phrases(body)):
        if any(one.name == "targets" for one in tree.phrases(group)):
            message = f"看不出“{group.span.text}”是轮到的目标，还是所有目标。"
            raise Fault(group.span, "ambiguous", message, "")
