"""Which use a phrase means, and the modifiers that say several things of one kind of card."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from sgc.compiler import ir
from sgc.compiler.check import patterns
from sgc.compiler.check.mentions import card_name
from sgc.compiler.check.scope import Mention, Scope
from sgc.compiler.diagnostics import Fault
from sgc.compiler.source import Span
from sgc.compiler.syntax.tree import Clause, Node, Part, Phrase, Step, When, Word, phrases
from sgc.compiler.vocabulary import ENTRIES, parts_of
from sgc.compiler.vocabulary.entry import Verb
from sgc.compiler.vocabulary.manners import Manner
from sgc.compiler.vocabulary.spelling import say
from sgc.compiler.vocabulary.terms import (
    NONE,
    TRUE,
    YOU,
    Const,
    Field,
    Function,
    Term,
    Var,
    all_of,
    get,
    op,
)
from sgc.compiler.vocabulary.using import BEFORE_EFFECT, BEFORE_EFFECTS
from sgc.runtime.model.terms import Deed, Period, Phase, Reason

if TYPE_CHECKING:
    from sgc.compiler.check.lowering import Lowering

_NUMBERED = ("nth_used", "first_used")
_COUNTED = (*_NUMBERED, "next_used")
LOWERED = ("this_use", "use_awaited", *_COUNTED, "made_also")
# The hint of a variable that is set only if a later clause reads it.
NOTED = "made_use"
_USING = ("convert", "use", "use_these", "use_from", "use_virtual")
_A_USED_CARD = ("that_card", "them", "timing_card", "damaging_card", "used_thus", "thus_cards")
_OUTCOMES = (
    *("use_countered", "use_answered", "dealt_damage"),
    *("use_hurt", "hurt_by_use", "hurt_with_use", "use_damage"),
)


def note(scope: Scope, verb: Phrase, done: Var, span: Span) -> ir.Body:
    """What goes after a step that uses a card, so that later clauses can ask how that went."""
    if verb.name == "convert" and Reason.RECAST in verb.word(3).text:
        hint = "把它单独写成一行，或者改用“选择一项”。"
        raise Fault(
            verb.span, "misplaced", "“使用或重铸”是随时有效的能力，不能跟在时机后面。", hint
        )
    if verb.name == "use_several":
        scope.named["used"] = Mention(say(verb), NONE, plural=True)
    if verb.name not in _USING:
        return ()
    scope.named["used"] = Mention(say(verb), use := Var(NOTED))
    return (ir.Let(span, use, op.last_use(YOU, done)),)


def is_use(step: Step) -> bool:
    return step.verb.name in (*_USING, "use_several")


def awaits(step: Step, clause: Clause) -> bool:
    """Whether the clause is a timing about the card that the step uses."""
    timing = clause.timing if isinstance(clause, When) and is_use(step) else None
    cards = [one for one in phrases(timing) if one.name == "this_use"]
    names = [name for one in cards if (name := card_name(one.span))]
    said = say(step.verb) if cards else ""
    return bool(said) and ("【" not in said or all(f"{name}】" in said for name in names))


def _finished(scope: Scope, phrase: Phrase) -> Term | None:
    """The use that an earlier step made, unless the phrase names some other card."""
    used, name = scope.named.get("used"), card_name(phrase.span)
    if used is None or (name and "【" in used.label and f"{name}】" not in used.label):
        return None
    if used.plural:
        message = f"“{used.label}”不止一张牌，看不出“{phrase.span.text}”说的是哪一张。"
        raise Fault(phrase.span, "bad-cards", message, "每句只使用一张，或者写“以此法”。")
    assert isinstance(used.term, Var)
    scope.held.add(used.term)
    return used.term


def _card_at_hand(scope: Scope, span: Span) -> Term:
    """That of the timing: a card that is being used or played, or that is dealing damage."""
    if "use" in scope.named:
        return get.card(scope.named["use"].term)
    if "damage" in scope.named:
        return get.card(scope.named["damage"].term)
    return scope.lookup("timing card" if "user" in scope.named else "use", span).term


def meant(scope: Scope, phrase: Phrase) -> Term:
    """The use that the phrase asks about or changes."""
    entry, card = ENTRIES[phrase.name], parts_of(phrase).get("card")
    if isinstance(card, Phrase) and card.name not in _A_USED_CARD:
        raise Fault(card.span, "wrong-kind", f"“{card.span.text}”不是被使用的牌。", "改成“此牌”。")
    is_change = isinstance(entry, Verb)
    is_early = isinstance(entry, Verb) and bool(entry.needs)
    if is_early and "use" in scope.named and _may_be_timed(scope, phrase):
        # A card that a step has used is past changing, and the timing's is not.
        return scope.named["use"].term
    if (card or is_change or "此牌" in entry.text) and (finished := _finished(scope, phrase)):
        if is_early:
            raise _too_late(phrase.span)
        return finished
    last = scope.happenings[-1].timings if scope.happenings else ()
    # As it takes effect on one target, 过 can ask how it went with those before.
    too_soon = BEFORE_EFFECTS if "过" in phrase.span.text else BEFORE_EFFECT
    if phrase.name in _OUTCOMES and last and set(last) <= set(too_soon):
        message = f"此时牌还没有结算，还不知道“{phrase.span.text}”。"
        raise Fault(phrase.span, "bad-timing", message, "在前面加上“此牌结算后，”。")
    if "use" in scope.named:
        return scope.named["use"].term
    return op.use_of(YOU, _card_at_hand(scope, phrase.span))


def _may_be_timed(scope: Scope, phrase: Phrase) -> bool:
    name = card_name(phrase.span)
    return not name or f"【{name}】" in scope.named


def _too_late(span: Span) -> Fault:
    hint = "把要求写在使用的那句话里，如“视为使用一张不能被响应的【杀】”。"
    return Fault(span, "bad-timing", f"说到“{span.text}”时，那张牌已经结算完了。", hint)


def lower(lowering: Lowering, phrase: Phrase, it: Term) -> Term:
    if phrase.name == "use_awaited":
        return _awaited(lowering.scope, phrase)
    if phrase.name == "made_also":
        raise Fault(phrase.span, "misplaced", "效果里的转化不能并列几种。", "改用“选择一项”。")
    if not isinstance(it, Field):
        message = f"“{phrase.span.text}”只能用来说被使用的牌。"
        raise Fault(phrase.span, "wrong-kind", message, "写在“使用”的时机或持续效果里。")
    if phrase.name == "this_use":
        return op.is_same_use(it, lowering.term(phrase.node(0)))
    card, user = Var("card"), op.user_of(it, get.piece(it.owner))
    kinds = phrase.node(-1)
    uses, in_span = _uses_counted(lowering, phrase, user)
    place = op.place_among(uses, user, it, Function(card, lowering.term(kinds, card)))
    number = Const(1) if phrase.name == "next_used" else lowering.term(phrase.node(1))
    word = "不大于" if phrase.name == "first_used" else "为"
    if isinstance(kinds, Phrase) and kinds.name == "qualified":
        # A card that is about to be used has no targets yet.
        kinds = kinds.node(1) if kinds.phrase(0).name == "aiming_at" else kinds
    return all_of(lowering.term(kinds, it), in_span, op.compare(place, word, number))


def _awaited(scope: Scope, phrase: Phrase) -> Term:
    if "coming use" in scope.named and "granted for" not in scope.named:
        # It is the card that this run of the ability is about to have used.
        return op.running(YOU)
    if _finished(scope, phrase):
        raise _too_late(phrase.span)
    card, name = _card_at_hand(scope, phrase.span), card_name(phrase.span)
    later = [one for one in scope.cards if one != scope.named.get("timing card")]
    if rival := next((one for one in later if name and f"{name}】" in one.label), None):
        message = f"“{phrase.span.text}”也可能指“{rival.label}”里的牌。"
        raise Fault(phrase.span, "ambiguous", message, "把等它的那句话移到前面。")
    return card


def _uses_counted(lowering: Lowering, phrase: Phrase, user: Term) -> tuple[Term, Term]:
    """The uses among which a card has its place, and whether the count is running just now."""
    span, scope = phrase.parts[0], lowering.scope
    if isinstance(span, Phrase):
        if span not in scope.fixed:
            hint = "把它放进某个时机的效果里；若每回合都算，就写“每回合使用的第一张”。"
            raise Fault(phrase.span, "misplaced", "“下一张”需要说明从何时算起。", hint)
        return op.since(YOU, scope.fixed[span], Deed.USED), TRUE
    if span is None:
        lasts = scope.named["granted for"].term if "granted for" in scope.named else None
        is_period = isinstance(lasts, Const) and lasts.value
        return op.history(YOU, lasts if is_period else Period.TURN.value, Deed.USED), TRUE
    running: Term = TRUE
    if span.text == Phase.PLAY:
        running = op.in_phase(user, span.text)
    elif span.text == Period.TURN:
        running = op.same(user, op.current_piece(YOU))
    return op.history(YOU, patterns.period_of(span), Deed.USED), running


def spread(modifier: Phrase, stage: Word | None) -> list[Phrase]:
    """The plain modifiers that one stands for. Under a stage, cards are counted within that."""
    if awaited := next((one for one in phrases(modifier) if one.name == "this_use"), None):
        message = f"持续效果不能只针对“{awaited.span.text}”。"
        raise Fault(awaited.span, "misplaced", message, "写成“此牌不能被响应”这样的动作。")
    if stage and stage.text == Phase.PLAY:
        modifier = replace(modifier, parts=tuple(_within(one, stage) for one in modifier.parts))
    if modifier.name == "used_so":
        return [one for manner in _each(modifier.phrase(3)) for one in _plain(modifier, manner)]
    if modifier.name == "unspendable":
        piece, kinds = modifier.parts
        names = ("used_or_responded", "discarded")
        deeds = [_phrase(name, {"kinds": kinds}, modifier.span) for name in names]
        return [Phrase("ban", (piece, deed), modifier.span) for deed in deeds]
    if modifier.name == "may_reach":
        if not any(one.name == "at_distance" for one in phrases(modifier.parts[1])):
            hint = "在前面加上时机；若指不看距离，写“对……使用……无距离限制”。"
            raise Fault(modifier.span, "no-timing", "没有说明这句话在什么时候发生。", hint)
        return [_phrase("no_distance_limit", parts_of(modifier), modifier.span)]
    if modifier.name in ("use_at_most", "aims_only"):
        return [Phrase("ban", (modifier.parts[0], _beyond(modifier)), modifier.span)]
    return [modifier]


def _beyond(modifier: Phrase) -> Phrase:
    """The deed that goes beyond what 至多 or 只能 allows."""
    given, span = parts_of(modifier), modifier.span
    if modifier.name == "aims_only":
        outside = Phrase("is_piece", (given["other"],), span, negated=True)
        others = _phrase("group", {"traits": outside, "role": Phrase("anyone", (), span)}, span)
        return _phrase("used_on", given | {"piece": others}, span)
    later = replace(_phrase("first_used", given, span), negated=True)
    return _phrase("used", {"kinds": Phrase("qualified", (later, given["kinds"]), span)}, span)


def _within(part: Part, stage: Word) -> Part:
    is_bare = isinstance(part, Phrase) and part.name in _NUMBERED and part.parts[0] is None
    if isinstance(part, Phrase) and is_bare:
        return replace(part, parts=(stage, *part.parts[1:]))
    return part


def _each(manners: Phrase) -> list[Phrase]:
    if manners.name == "manners_and":
        return [*_each(manners.phrase(0)), manners.phrase(1)]
    return [manners]


def _plain(whole: Phrase, manner: Phrase) -> list[Phrase]:
    entry, given = ENTRIES[manner.name], parts_of(whole) | parts_of(manner)
    assert isinstance(entry, Manner)
    if (other := given["other"]) and manner.name == "with_more_targets":
        message = f"额外的目标不能再限定为“{other.span.text}”。"
        raise Fault(other.span, "wrong-kind", message, "写成“额外指定……为目标”。")
    if other and manner.name in ("not_answered", "not_answered_with", "not_countered"):
        # Anyone may answer a card, so it is the card that is aimed at the other piece.
        given |= {"other": None, "kinds": _aimed(given["kinds"], other)}
    elif other and isinstance(kinds := given["kinds"], Phrase) and kinds.name in _COUNTED:
        # Only the cards used on that piece are counted.
        given["kinds"] = _aimed(kinds, other)
    return [_phrase(name, given, whole.span) for name in entry.modifiers]


def _aimed(kinds: Part, piece: Node) -> Phrase:
    if isinstance(kinds, Phrase) and kinds.name in _COUNTED:
        return replace(kinds, parts=(*kinds.parts[:-1], _aimed(kinds.parts[-1], piece)))
    return Phrase("qualified", (Phrase("aiming_at", (piece,), piece.span), kinds), piece.span)


def _phrase(name: str, given: dict[str, Part], span: Span) -> Phrase:
    return Phrase(name, tuple(given.get(slot.name) for slot in ENTRIES[name].slots), span)
