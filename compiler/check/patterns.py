"""Lowers timings and modifiers, which are both tests of an event's fields."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from sgc.compiler.check import pieces
from sgc.compiler.check.scope import Mention, Occasion
from sgc.compiler.diagnostics import Fault
from sgc.compiler.ir import NONE, TRUE, YOU, Const, Symbol, Term, all_of, form, where
from sgc.compiler.syntax.tree import Node, Part, Phrase, Timing, Word, phrases, words
from sgc.compiler.vocabulary import ENTRIES, parts_of
from sgc.compiler.vocabulary.entry import Mode, Realm, Slot, TimingEntry
from sgc.compiler.wording.phrases import say
from sgc.runtime.model.terms import Period

if TYPE_CHECKING:
    from sgc.compiler.check.terms import Lowering

_TESTS = {
    Mode.WAYS: "{subject} in {value}",
    Mode.TERM: "{subject} in {value}",
    Mode.REASON: "{subject} in {value}",
    Mode.CLASS: "{value} in {subject}",
    Mode.SIDE: "{subject} is {value}",
    Mode.CARD_NAME: "{subject}.is_a({value})",
}


def period_of(word: Word) -> str:
    """本回合, 每回合 and 出牌阶段 all end in the name of their period."""
    return max((period.value for period in Period if word.text.endswith(period)), key=len)


def test(lowering: Lowering, slot: Slot, part: Part, subject: Term) -> Term:
    """Whether `subject` fits the part. An omitted part allows anything."""
    if slot.mode is Mode.FLAG:
        return subject if part else form("not {subject}", subject=subject)
    if part is None:
        return TRUE
    if slot.mode is Mode.PIECE:
        return pieces.matches(lowering, part, subject)
    if slot.mode is Mode.NATURE and say(part) == "属性":
        return subject
    if slot.mode is not Mode.KINDS:
        template = _TESTS.get(slot.mode, "{subject} == {value}")
        return form(template, subject=subject, value=lowering.value(slot, part))
    if slot.field == "faces":
        card = lowering.scope.var("card")
        fits = lowering.term(part, card)
        return form("any({fits} for {card} in {faces})", fits=fits, card=card, faces=subject)
    present = (
        form("{card} is not None", card=subject) if slot.field in ("own_card", "any_card") else TRUE
    )
    return all_of(present, lowering.term(part, subject))


def _field(event: Term, path: str) -> Term:
    return form(f"{{event}}.{path}", event=event) if path else event


def match(lowering: Lowering, phrase: Phrase, event: Term) -> tuple[Term, dict[str, Term]]:
    """The test that the phrase's fields make of `event`, and the values of its other parts."""
    entry = ENTRIES[phrase.name]
    if entry.refers:
        lowering.scope.lookup(entry.refers, phrase.span)
    tests, values = [], {"event": event}
    for slot, part in zip(entry.slots, phrase.parts, strict=True):
        if slot.field:
            tests.append(test(lowering, slot, part, _field(event, slot.field)))
        else:
            values[slot.name] = lowering.value(slot, part)
    return all_of(*tests), values


def _happening(
    lowering: Lowering, subject: Part | Term, circumstance: Part, deed: Phrase, event: Term
) -> Term:
    """`subject` is a phrase for the piece, the piece itself, or None for 你."""
    entry = timing_entry(deed)
    lowering = replace(lowering, scope=lowering.scope.child())
    piece = _field(event, entry.subject)
    tests = []
    if isinstance(subject, Word | Phrase):
        tests.append(pieces.matches(lowering, subject, piece))
    elif entry.subject:
        tests.append(form("{piece} is {who}", piece=piece, who=subject or YOU))
    if isinstance(circumstance, Phrase):
        parts = lowering.parts(circumstance, piece)
        tests.append(form(ENTRIES[circumstance.name].python, event=event, **parts))
    fits, values = match(lowering, deed, event)
    return all_of(*tests, fits, form(entry.python or "True", you=YOU, **values))


def timing_entry(deed: Phrase) -> TimingEntry:
    entry = ENTRIES[deed.name]
    assert isinstance(entry, TimingEntry)
    return entry


def deeds_of(deed: Phrase) -> list[str]:
    return [f"rt.Deed.{one.name}" for one in timing_entry(deed).deeds]


def alternatives(timing: Timing) -> list[Timing]:
    """The timings that one stands for: 造成或受到伤害 is two."""
    given = parts_of(timing.deed)
    deeds = [
        Phrase(name, tuple(given.get(slot.name) for slot in ENTRIES[name].slots), timing.deed.span)
        for name in timing_entry(timing.deed).stands_for
    ]
    return [replace(timing, deed=deed) for deed in deeds] or [timing]


def once_per_use(timing: Timing, effect: object, event: Term) -> Term:
    """指定目标后 comes once for each target only if the ability speaks of a target at all."""
    speaks = any(
        one.name in ("that_piece", "target") or pieces.is_the_target(one) for one in phrases(effect)
    )
    if timing.deed.name != "aimed" or any(timing.deed.parts[1:]) or speaks:
        return TRUE
    return form("{event}.first", event=event)


def when(lowering: Lowering, timing: Timing, event: Term) -> Term:
    """The timing's test of `event`. What it names becomes known in the lowering's scope."""
    entry, scope, moment = timing_entry(timing.deed), lowering.scope, timing.moment
    # An amount is split into points only once it is settled.
    by_point = parts_of(timing.deed).get("point")
    moments = "后" if by_point else entry.moments
    if moment.text not in moments:
        hint = "这里只能写" + "或".join(f"“{one}”" for one in moments) + "。"
        message = f"没有“{say(timing.deed).removeprefix('的')}{moment.text}”这个时机。"
        raise Fault(moment.span, "bad-timing", message, hint)
    fits = _happening(lowering, timing.subject, timing.circumstance, timing.deed, event)
    if timing.nth:
        period, number = timing.nth
        # With no period named, it is the first since the table was last cleared.
        span = "本场遭遇战" if entry.realm is Realm.FIGHT else "本局游戏"
        parts = (period or Word("period", span, timing.span), timing.circumstance, timing.deed)
        same = past(lowering, _field(event, entry.subject), parts)
        before = form("rt.earlier({same}, {event})", same=same, event=event)
        fits = all_of(fits, form("{before} == {number}", before=before, number=Const(number - 1)))

    fields = {key: _field(event, path) for key, path in entry.offers.items()}
    by_path = {path: fields[key] for key, path in entry.offers.items()}
    named = [(timing.subject, entry.subject)] + [
        (part, slot.field)
        for slot, part in zip(entry.slots, timing.deed.parts, strict=True)
        if slot.mode is Mode.PIECE
    ]
    for part, path in named:
        if part is not None and not _is_known(part):
            term = by_path.get(path) or _field(event, path)
            scope.mention(Mention(say(part), term), pieces.alias_of(part))
    label = timing.span.text
    for key, term in fields.items():
        if key == "card":
            scope.cards.append(Mention(label, term))
            scope.named["timing card"] = scope.cards[-1]
        elif key == "moved cards":
            scope.cards.append(Mention(label, term, plural=not _each_apart(timing.deed)))
            scope.named["many"] = Mention(label, form("len({cards}.all)", cards=term))
        elif key == "targets":
            scope.named["target"] = Mention(label, term, plural=True)
        else:
            scope.named[key] = Mention(label, term)
    phase = next((word.text for word in words(timing.deed) if word.kind == "phase"), "")
    timings = tuple((deed, moment.text) for deed in entry.deeds)
    scope.occasions += (Occasion(timings, event, phase),)
    scope.in_fight = entry.realm is not Realm.MAP
    return fits


def _is_known(piece: Node) -> bool:
    return isinstance(piece, Word) or piece.name in ("you", "that_piece")


def _each_apart(deed: Phrase) -> Part:
    """The 一张 or 1点 that makes a timing come once for each card or point."""
    slots = timing_entry(deed).slots
    return next((p for s, p in zip(slots, deed.parts, strict=True) if s.mode is Mode.FLAG), None)


def past(
    lowering: Lowering, subject: Node | Term, parts: tuple[Part, ...], start: Term | None = None
) -> Term:
    """The happenings that fit a period, a circumstance and a deed; or, from `start` on."""
    period, circumstance, deed = parts
    assert isinstance(deed, Phrase)
    entry = timing_entry(deed)
    if not entry.recorded:
        message = f"“{deed.span.text}”只能用作时机，不能计数或问它是否发生过。"
        raise Fault(deed.span, "bad-timing", message, "可以在那个时机获得一枚标记，再数标记。")
    if apart := _each_apart(deed):
        hint = f"去掉“{apart.span.text}”；同时发生的只算一次。"
        raise Fault(apart.span, "bad-timing", "这里不能按张或按点计算。", hint)
    event = lowering.scope.var("past")
    fits = _happening(lowering, subject, circumstance, deed, event)
    deeds = Symbol(", ".join(deeds_of(deed)))
    if isinstance(period, Word):
        start, template = Const(period_of(period)), "rt.history(you, {start}, {deeds})"
    else:
        template = "rt.since(you, {start}, {deeds})"
    return where(event, form(template, start=start or NONE, deeds=deeds), fits)
