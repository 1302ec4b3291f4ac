"""The text of a card or random event."""

from sgc.compiler import ir
from sgc.compiler.syntax.parts import is_several
from sgc.compiler.syntax.tree import CardDef, Clause, May, Step, UsageDef
from sgc.compiler.vocabulary.spelling import (
    numeral,
    possessive,
    say,
    say_subject,
)
from sgc.compiler.wording.clauses import say_abilities, say_definitions, say_effect, say_limit
from sgc.compiler.wording.outline import of_abilities, of_statements
from sgc.compiler.wording.timings import say_timing
from sgc.runtime.model.terms import EQUIPMENT, Category, Phase


def say_card(checked: ir.Card) -> str:
    card = checked.source
    if card.category in EQUIPMENT:
        return say_abilities(checked) + "此牌可以重铸。" * card.recastable
    likeness = f"此牌也是{say(card.counts_as)}。" if card.counts_as else ""
    texts = [_say_usage(checked, usage) for usage in checked.usages]
    if len(texts) > 1:
        texts = [f"用法{numeral(n).replace('两', '二')}：{text}" for n, text in enumerate(texts, 1)]
    return likeness + "".join(texts) + "此牌可以重铸。" * card.recastable


def _say_usage(checked: ir.Card, lowered: ir.Usage) -> str:
    card, usage, bodies = checked.source, lowered.source, lowered.bodies
    assert usage is not None
    target = say_subject(usage.target)

    def body(key: str, is_about_you: bool = False) -> str:
        return say_effect(of_statements(bodies[key]), is_about_you) + say_definitions(
            usage.bodies[key]
        )

    sentences = [] if card.category == Category.EVENT else [_say_occasion(card, usage)]
    if "使用时" in bodies:
        sentences.append(f"使用时，{body('使用时')}")
    if card.category == Category.DELAYED:
        holder = "一名角色的" if target == "你" else "其"
        if "使用后" in bodies:
            sentences[0] += f"，然后{body('使用后')}"
        if card.clauses:
            lying = say_effect(of_abilities(checked.abilities)) + say_definitions(card.clauses)
            sentences.append(f"此牌在{holder}判定区时，{lying}")
        who, effect = "判定区里有此牌的角色" if target == "你" else "其", body("效果")
        first = next(iter(of_statements(bodies["效果"])), None)
        if first and _is_done_by_it(first.clause) and effect.startswith("其"):
            sentences.append(f"{who}于判定阶段{effect[1:]}")
        else:
            sentences.append(f"{who}{'的' * (who != '其')}判定阶段，{effect}")
    elif usage.timing and target == "你" and len(sentences) == 1:
        sentences[0] += f"，{body('效果', is_about_you=True)}"
    else:
        each = "对每名目标依次结算：" if is_several(usage.target) else ""
        sentences.append(each + body("效果"))
    if "被抵消后" in bodies:
        sentences.append(f"此牌被抵消后，{body('被抵消后')}")
    if "使用后" in bodies and card.category != Category.DELAYED:
        sentences.append(f"此牌结算后，{body('使用后')}")
    return "。".join(sentences) + "。"


def _is_done_by_it(clause: Clause) -> bool:
    return isinstance(clause, Step | May) and say_subject(clause.subject) == "其"


def _say_occasion(card: CardDef, usage: UsageDef) -> str:
    parts = [say_timing(usage.timing) if usage.timing else str(Phase.PLAY)]
    if usage.limit and usage.limit.period.text == parts[0]:
        parts = [say_limit(usage.limit)]
    elif usage.limit:
        parts.append(say_limit(usage.limit))
    if usage.condition:
        parts.append(f"若{say(usage.condition)}")
    target = say_subject(usage.target)
    if usage.target and card.category == Category.DELAYED:
        parts.append(f"将此牌置于{possessive(usage.target)}判定区")
    elif usage.target is None:
        parts.append("你可以使用此牌")
    else:
        aim = f"对{'自己' if target == '你' else target}使用"
        parts.append(f"你可以{aim}此牌" if usage.timing else aim)
    return "，".join(parts)
