"""Lowers timings and modifiers, which are both tests of an event's fields."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING

from sgc.compiler.check import batches, history, pieces
from sgc.compiler.check.references import has_other, is_pronoun, is_reference, reference
from sgc.compiler.check.scope import Happening, Mention
from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax.parts import is_yours
from sgc.compiler.syntax.references import Thing, needed
from sgc.compiler.syntax.tree import Node, Part, Phrase, Timing, Word, phrases, words
from sgc.compiler.vocabulary import ENTRIES, parts_of, timing_entry
from sgc.compiler.vocabulary.entry import Ban, PieceScope, Slot, SlotType, Sort
from sgc.compiler.vocabulary.flow import CANCELLABLE
from sgc.compiler.vocabulary.shapes import bannable
from sgc.compiler.vocabulary.spelling import say
from sgc.compiler.vocabulary.terms import (
    TRUE,
    YOU,
    Call,
    Field,
    Term,
    all_of,
    fill,
    get,
    negate,
    op,
)
from sgc.runtime.model.terms import Deed, Period

if TYPE_CHECKING:
    from sgc.compiler.check.lowering import Lowering

_TESTS: dict[SlotType, Callable[[Term, Term], Term]] = {
    SlotType.WAYS: op.is_in,
    SlotType.TERM: op.is_in,
    SlotType.REASON: op.is_in,
    SlotType.CLASS: lambda subject, value: op.is_in(value, subject),
    SlotType.SIDE: op.same,
    SlotType.CARD_NAME: op.is_a,
}
_PENDING = {*CANCELLABLE, (Deed.DEALT, "时"), (Deed.DAMAGED, "时")}
_OF_A_PHASE = ("own_phase", "phase_of")


def period_of(word: Word) -> str:
    """本回合, 每回合 and 出牌阶段 all end in the name of their period."""
    return max((period.value for period in Period if word.text.endswith(period)), key=len)


def test(lowering: Lowering, slot: Slot, part: Part, subject: Term) -> Term:
    """Whether `subject` fits the part. An omitted part allows anything."""
    if slot.type is SlotType.FLAG:
        return subject if part else negate(subject)
    if part is None:
        return TRUE
    if slot.type is SlotType.PIECE:
        return pieces.matches(lowering, part, subject)
    if slot.type is SlotType.NATURE and say(part) == "属性":
        return subject
    if slot.type is SlotType.TOKENS and isinstance(among := lowering.term(part), Call):
        return replace(among, options=(*among.options, ("among", op.list(subject))))
    if slot.type is SlotType.TEST:
        return lowering.term(part, subject)
    if slot.type is not SlotType.KINDS:
        value, fits = lowering.value(slot, part), _TESTS.get(slot.type)
        return fits(subject, value) if fits else op.compare(subject, "为", value)
    if slot.field == "faces":
        return batches.test(lowering, part, subject)
    may_be_absent = slot.field in ("own_card", "any_card")
    present = negate(op.same(subject, None)) if may_be_absent else TRUE
    return all_of(present, lowering.term(part, subject))


def field_of(owner: Term, path: str) -> Term:
    return reduce(Field, path.split("."), owner) if path else owner


def match(lowering: Lowering, phrase: Phrase, event: Term) -> tuple[Term, dict[str, Term]]:
    """The test that the phrase's fields make of `event`, and the values of its other parts."""
    entry = ENTRIES[phrase.name]
    if entry.refers:
        lowering.scope.lookup(entry.refers, phrase.span)
    tests, values = [], {"event": event}
    if entry.sort is Sort.MODIFIER:
        lowering = _about_that(lowering.reaching(phrase), phrase.parts)
    for slot, part in zip(entry.slots, phrase.parts, strict=True):
        if slot.field:
            tests.append(test(lowering, slot, part, field_of(event, slot.field)))
        else:
            values[slot.name] = lowering.value(slot, part)
        if slot.field == "piece" and entry.sort is Sort.MODIFIER:
            lowering = replace(_about(lowering, part, get.piece(event)), topic=get.piece(event))
    return all_of(*tests), values


def _about(lowering: Lowering, subject: Part | Term, piece: Term) -> Lowering:
    """In what is said of one settled piece, 其他角色 are other than that piece."""
    if isinstance(subject, Word | Phrase):
        is_settled = is_reference(subject) and not is_yours(subject)
    else:
        is_settled = subject not in (None, YOU)
    return replace(lowering, centre=piece) if is_settled else lowering


def _about_that(lowering: Lowering, parts: tuple[Part, ...]) -> Lowering:
    """Likewise in 其他角色与其的距离+1, where that piece comes second."""
    named = next(filter(is_pronoun, parts), None)
    if named is None or lowering.resumed or not has_other(lowering.scope):
        return lowering
    found = reference(replace(lowering, scope=lowering.scope.child()), named)
    return lowering if found.plural else replace(lowering, centre=found.term)


def banned(lowering: Lowering, subject: Node, deed: Phrase, query: Term) -> tuple[Ban, Term, Part]:
    """For 不能: the deed's ban, its test of the query, and the piece that the query is about."""
    entry = timing_entry(deed)
    if entry.ban is None or deed.negated:
        hint = f"能禁止的事如：{bannable()}。"
        raise Fault(deed.span, "wrong-kind", f"“{deed.span.text}”不是能禁止的事。", hint)
    ban, tests, about = entry.ban, [], None
    lowering = _about_that(lowering, deed.parts)
    slots = (Slot("subject", SlotType.PIECE, entry.subject), *entry.slots)
    for slot, part in zip(slots, (subject, *deed.parts), strict=True):
        if path := ban.fields.get(slot.field):
            tests.append(test(lowering, slot._replace(field=path), part, field_of(query, path)))
            about = part if path == "piece" else about
            lowering = replace(lowering, topic=lowering.topic or field_of(query, path))
            lowering = (
                _about(lowering, subject, field_of(query, path)) if part is subject else lowering
            )
        elif part:
            message = f"“不能”后面的事不能再限定为“{part.span.text}”。"
            raise Fault(part.span, "wrong-kind", message, f"去掉“{part.span.text}”，就是一概不能。")
    return ban, all_of(tests[0], fill(ban.test, {"event": query}), *tests[1:]), about


def happening(
    lowering: Lowering, subject: Part | Term, when_in: Part, deed: Phrase, event: Term
) -> Term:
    """`subject` is a phrase for the piece, the piece itself, or None for 你."""
    entry = timing_entry(deed)
    lowering = replace(lowering, scope=lowering.scope.child())
    if path := entry.offers.get("implied card"):
        lowering.scope.named["implied card"] = Mention("", field_of(event, path))
    if "use" in entry.offers and "use" not in lowering.scope.named:
        lowering.scope.named["own use"] = Mention("", field_of(event, entry.offers["use"]))
    piece = field_of(event, entry.subject)
    tests = []
    if isinstance(subject, Word | Phrase):
        tests.append(pieces.matches(lowering, subject, piece))
        is_other = not is_yours(subject)
    else:
        tests.append(op.same(piece, subject or YOU) if entry.subject else TRUE)
        is_other = subject not in (None, YOU)
    if entry.subject:
        lowering = replace(_about(lowering, subject, piece), topic=piece)
    # In 一名角色于其回合内, 其 is the subject. In the deed it is so only for want of another.
    resuming = replace(lowering, resumed=piece) if is_other and not lowering.resumed else lowering
    if isinstance(when_in, Phrase):
        tests.append(circumstance(resuming, when_in, piece, event))
    fits, values = match(lowering if has_other(lowering.scope) else resuming, deed, event)
    return all_of(*tests, fits, _own_test(deed, values))


def circumstance(lowering: Lowering, phrase: Phrase, piece: Term, event: Term) -> Term:
    if phrase.name == "both_circumstances":
        return all_of(*(circumstance(lowering, phrase.phrase(n), piece, event) for n in (0, 1)))
    fits, values = match(lowering, phrase, event)
    holds = all_of(fill(ENTRIES[phrase.name].term or TRUE, values | {"it": piece}), fits)
    return negate(holds) if phrase.negated else holds


def _own_test(phrase: Phrase, parts: dict[str, Term]) -> Term:
    term = fill(ENTRIES[phrase.name].term or TRUE, parts)
    return negate(term) if phrase.negated else term


def phase_of(timing: Timing) -> str:
    phase = parts_of(timing.deed).get("phase")
    return phase.text if isinstance(phase, Word) else ""


def halves(deed: Phrase) -> list[Phrase]:
    """The deeds that one stands for, if any: 造成或受到伤害 is two."""
    given = parts_of(deed)
    return [
        Phrase(name, tuple(given.get(slot.name) for slot in ENTRIES[name].slots), deed.span)
        for name in timing_entry(deed).stands_for
    ]


def alternatives(timing: Timing) -> list[Timing]:
    deeds = halves(timing.deed)
    kin = (*deeds, *(one for one in timing.kin if one is not timing.deed))
    return [replace(timing, deed=deed, kin=kin) for deed in deeds] or [timing]


def in_time(timing: Timing) -> Timing:
    """What can still be cancelled or changed has not happened yet, so its 前 is its 时."""
    entry = timing_entry(timing.deed)
    is_pending = all((deed, "时") in _PENDING for deed in entry.deeds)
    if timing.moment.text == "前" and "前" not in entry.moments and is_pending:
        return replace(timing, moment=replace(timing.moment, text="时"))
    return timing


def once_per_use(timing: Timing, effect: object, event: Term) -> Term:
    """指定目标后 comes once for each target only if the ability speaks of a target at all."""
    said = phrases(effect)
    of_all = [one.parts[0] for one in said if one.name in ("among_pieces", "piece_count")]
    named = (one for one in said if one.name == "target" or pieces.is_the_target(one))
    speaks = Thing.PIECE in needed(effect) or any(one not in of_all for one in named)
    if timing.deed.name != "aimed" or any(timing.deed.parts[1:]) or speaks:
        return TRUE
    return get.first(event)


def when(lowering: Lowering, timing: Timing, event: Term) -> Term:
    """The timing's test of `event`. What it names becomes known in the lowering's scope."""
    entry, scope, moment = timing_entry(timing.deed), lowering.scope, timing.moment
    if timing.is_bare and history.is_perfect(timing.deed):
        raise history.counts_the_past(timing.span)
    # An amount is split into points only once it is settled.
    by_point = parts_of(timing.deed).get("point")
    moments = "后" if by_point else entry.moments
    if moment.text not in moments:
        hint = "这里只能写" + "或".join(f"“{one}”" for one in moments) + "。"
        message = f"没有“{say(timing.deed).removeprefix('的')}{moment.text}”这个时机。"
        raise Fault(moment.span, "bad-timing", message, hint)
    if timing.nth and "card" in entry.offers:
        scope.named["counted card"] = Mention("", field_of(event, entry.offers["card"]))
    fits = happening(lowering, timing.subject, timing.circumstance, timing.deed, event)
    if timing.nth:
        period, number = timing.nth
        fits = all_of(fits, op.compare(_earlier(lowering, timing, period, event), "为", number - 1))
        scope.named.pop("counted card", None)

    fields = {key: field_of(event, path) for key, path in entry.offers.items()}
    by_path = {path: fields[key] for key, path in entry.offers.items()}
    named = [(timing.subject, entry.subject)] + [
        (part, slot.field)
        for slot, part in zip(entry.slots, timing.deed.parts, strict=True)
        if slot.type is SlotType.PIECE
    ]
    for part, path in named:
        if part is not None and not _is_known(part):
            term = by_path.get(path) or field_of(event, path)
            scope.mention(Mention(say(part), term), pieces.alias_of(part))
    if any(one.name == "sourced" and not one.negated for one in phrases(timing.deed)):
        # 有来源的伤害 has brought up the source.
        fields.setdefault("implied piece", fields["source"])
    label = timing.span.text
    for key, term in fields.items():
        if key == "card":
            scope.cards.append(Mention(label, term))
            scope.named["timing card"] = scope.cards[-1]
        elif key == "moved cards":
            term = batches.concerned(lowering, timing.deed, event, term)
            scope.cards.append(Mention(label, term, plural=not each_apart(timing.deed)))
            scope.named["many"] = Mention(label, op.size(get.all(term)))
        elif key in ("cell", "origin"):
            scope.named[key] = Mention(label, op.list(term))
        elif key == "targets":
            scope.named["target"] = Mention(label, term, plural=True)
        else:
            scope.named[key] = Mention(label, term)
    scope.named |= _cards_by_name(timing.deed, event)
    timings = tuple((deed, moment.text) for deed in entry.deeds)
    scope.happenings += (Happening(timings, event, phase_of(timing), timing),)
    scope.in_fight = entry.scope is not PieceScope.MAP
    return fits


def _cards_by_name(deed: Phrase, event: Term) -> dict[str, Mention]:
    """What 此【杀】 and 此【闪】 are after 【杀】被【闪】抵消后. An answer yields its name."""
    entry = timing_entry(deed)
    own = entry.offers.get("card") or entry.offers.get("implied card")
    if not own and "answer" not in entry.offers:
        return {}
    slots = zip(entry.slots, deed.parts, strict=True)
    found: dict[str, Mention] = {}
    for slot, part in sorted(slots, key=lambda one: one[0].name != "answer"):
        if slot.type is not SlotType.PIECE:
            path = slot.field if slot.name == "answer" else own or "card"
            card = Mention("", field_of(event, path))
            found |= {f"【{word.text}】": card for word in words(part) if word.kind == "CARD"}
    return found


def _is_known(piece: Node) -> bool:
    return isinstance(piece, Word) or piece.name in ("you", "that_piece")


def each_apart(deed: Phrase) -> Part:
    """The 一张 or 1点 that makes a timing come once for each card or point."""
    slots = timing_entry(deed).slots
    return next(
        (p for s, p in zip(slots, deed.parts, strict=True) if s.type is SlotType.FLAG), None
    )


def _earlier(lowering: Lowering, timing: Timing, period: Word | None, event: Term) -> Term:
    """How often the same has happened before, to the same piece."""
    entry, when_in = timing_entry(timing.deed), timing.circumstance
    if period is None and when_in and when_in.name in _OF_A_PHASE and not when_in.negated:
        period = Word("period", "本阶段", timing.span)
    piece = YOU if is_yours(timing.subject) else field_of(event, entry.subject)
    deeds = timing.kin or (timing.deed,)
    found = [history.past(lowering, piece, (period, when_in, one)) for one in deeds]
    return reduce(op.plus, [op.earlier(one, event) for one in found])
