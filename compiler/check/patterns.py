"""Lowers timings and modifiers, which are both tests of an event's fields."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from sgc.compiler.check import pieces
from sgc.compiler.check.scope import Mention, Occasion
from sgc.compiler.diagnostics import Fault
from sgc.compiler.ir import TRUE, YOU, Const, Symbol, Term, all_of, form, where
from sgc.compiler.syntax.tree import Node, Part, Phrase, Timing, Word
from sgc.compiler.vocabulary import ENTRIES
from sgc.compiler.vocabulary.entry import Mode, Realm, Slot, TimingEntry
from sgc.compiler.wording.phrases import say
from sgc.runtime.model.terms import Period

if TYPE_CHECKING:
    from sgc.compiler.check.terms import Lowering

_TESTS = {
    Mode.WAYS: "{subject} in {value}",
    Mode.TERM: "{subject} in {value}",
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
    if slot.mode is not Mode.KINDS:
        template = _TESTS.get(slot.mode, "{subject} == {value}")
        return form(template, subject=subject, value=lowering.value(slot, part))
    if slot.field == "faces":
        card = lowering.scope.var("card")
        fits = lowering.term(part, card)
        return form("any({fits} for {card} in {faces})", fits=fits, card=card, faces=subject)
    present = form("{card} is not None", card=subject) if slot.field == "own_card" else TRUE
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


def _happening(lowering: Lowering, subject: Part, deed: Phrase, event: Term) -> Term:
    entry = timing_entry(deed)
    who: Term = TRUE
    if entry.subject and subject is None:
        who = form("{piece} is {you}", piece=_field(event, entry.subject), you=YOU)
    elif subject is not None:
        who = pieces.matches(lowering, subject, _field(event, entry.subject))
    fits, values = match(lowering, deed, event)
    return all_of(who, fits, form(entry.python or "True", **values))


def timing_entry(deed: Phrase) -> TimingEntry:
    entry = ENTRIES[deed.name]
    assert isinstance(entry, TimingEntry)
    return entry


def deeds_of(deed: Phrase) -> list[str]:
    return [f"rt.Deed.{one.name}" for one in timing_entry(deed).deeds]


def when(lowering: Lowering, timing: Timing, event: Term) -> Term:
    """The timing's test of `event`. What it names becomes known in the lowering's scope."""
    entry, scope, moment = timing_entry(timing.deed), lowering.scope, timing.moment
    if moment.text not in entry.moments:
        hint = "这里只能写" + "或".join(f"“{one}”" for one in entry.moments) + "。"
        message = f"没有“{say(timing.deed).removeprefix('的')}{moment.text}”这个时机。"
        raise Fault(moment.span, "bad-timing", message, hint)
    # The pieces in the test are mentioned below, as fields of the event.
    fits = _happening(replace(lowering, scope=scope.child()), timing.subject, timing.deed, event)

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
        elif key == "moved cards":
            scope.cards.append(Mention(label, term, plural=timing.deed.parts[0] is None))
        else:
            scope.named[key] = Mention(label, term)
    scope.occasions += (Occasion(tuple((deed, moment.text) for deed in entry.deeds), event),)
    scope.in_fight = entry.realm is not Realm.MAP
    return fits


def _is_known(piece: Node) -> bool:
    return isinstance(piece, Word) or piece.name in ("you", "that_piece")


def past(lowering: Lowering, subject: Node, period: Word, deed: Phrase) -> Term:
    """The happenings of the period that fit."""
    entry = timing_entry(deed)
    if not entry.recorded:
        raise Fault(
            deed.span, "bad-timing", f"“{deed.span.text}”只能用作时机，不能问它是否发生过。"
        )
    if entry.slots and entry.slots[0].mode is Mode.FLAG and deed.parts[0] is not None:
        hint = "去掉“一张”；一次移动多张牌只算一次。"
        raise Fault(deed.node(0).span, "bad-timing", "这里不能按张计算。", hint)
    event = lowering.scope.var("past")
    fits = _happening(replace(lowering, scope=lowering.scope.child()), subject, deed, event)
    deeds = Symbol(", ".join(deeds_of(deed)))
    history = form(
        "rt.history(you, {period}, {deeds})", period=Const(period_of(period)), deeds=deeds
    )
    return where(event, history, fits)
