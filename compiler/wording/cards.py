"""The text of a card or random event."""

from sgc.compiler.syntax.tree import CardDef, UsageDef
from sgc.compiler.wording.clauses import say_abilities, say_definitions, say_effect, say_limit
from sgc.compiler.wording.phrases import numeral, possessive, say, say_subject, say_timing
from sgc.runtime.model.terms import EQUIPMENT, Category, Phase


def say_card(card: CardDef, usages: list[UsageDef]) -> str:
    """`usages` are the card's own, with whatever it takes from the card that it counts as."""
    if card.category in EQUIPMENT:
        return say_abilities(card.clauses) + "此牌可以重铸。" * card.recastable
    likeness = f"此牌也是{say(card.counts_as)}。" if card.counts_as else ""
    texts = [_say_usage(card, usage) for usage in usages]
    if len(texts) > 1:
        texts = [f"用法{numeral(n).replace('两', '二')}：{text}" for n, text in enumerate(texts, 1)]
    return likeness + "".join(texts) + "此牌可以重铸。" * card.recastable


def _say_usage(card: CardDef, usage: UsageDef) -> str:
    bodies = usage.bodies
    sentences = [] if card.category == Category.EVENT else [_say_occasion(card, usage)]
    if "使用时" in bodies:
        sentences.append(f"使用时，{say_effect(bodies['使用时'])}")
    if card.category == Category.DELAYED:
        if "使用后" in bodies:
            sentences[-1] += f"，然后{say_effect(bodies['使用后'])}"
        if card.clauses:
            sentences.append(f"此牌在其判定区时，{say_effect(card.clauses)}")
        sentences.append(f"其判定阶段，{say_effect(bodies['效果'])}")
    elif usage.timing and say_subject(usage.target) == "你" and len(sentences) == 1:
        sentences[0] += f"，{say_effect(bodies['效果'], in_focus='你')}"
    else:
        many = say_subject(usage.target).startswith(("所有", "每名", "至多"))
        sentences.append(("对每名目标依次结算：" if many else "") + say_effect(bodies["效果"]))
    if "被抵消后" in bodies:
        sentences.append(f"此牌被抵消后，{say_effect(bodies['被抵消后'])}")
    if "使用后" in bodies and card.category != Category.DELAYED:
        sentences.append(f"此牌结算后，{say_effect(bodies['使用后'])}")
    clauses = [clause for body in (*bodies.values(), card.clauses) for clause in body]
    return f"{'。'.join(sentences)}{say_definitions(clauses)}。"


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
    elif usage.timing or usage.target is None:
        parts.append("你可以使用此牌" if target == "你" else f"你可以对{target}使用此牌")
    else:
        parts.append(f"对{'自己' if target == '你' else target}使用")
    return "，".join(parts)
