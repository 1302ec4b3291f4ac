"""What a verb means where it stands, and whether it can stand there at all."""

from __future__ import annotations

from dataclasses import replace

from sgc.compiler.check import binders, mentions, references
from sgc.compiler.check.binders import Binder, PickCards
from sgc.compiler.check.cards import is_one
from sgc.compiler.check.lowering import Lowering
from sgc.compiler.check.scope import Scope
from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax.parts import unlike
from sgc.compiler.syntax.tree import Phrase, Step, Word
from sgc.compiler.vocabulary import ENTRIES, parts_of, verb_entry
from sgc.compiler.vocabulary.entry import PieceScope, SlotType, Sort, Verb
from sgc.compiler.vocabulary.terms import (
    TRUE,
    YOU,
    Term,
)
from sgc.runtime.model.terms import Deed, Phase

_OF_OWN_CARD = ("flip", "turn_up", "turn_down", "chain", "unchain", "toggle_chain", "restore")


def as_meant(scope: Scope, step: Step) -> Step:
    """Some verbs mean another where they stand."""
    verb = step.verb
    is_drawing = any(one.phase == Phase.DRAW for one in scope.happenings)
    if verb.name == "draw_extra" and "draw" in scope.verbs and not is_drawing:
        return replace(step, verb=replace(verb, name="draw"))
    if verb.name == "gain" and (card := _from_outside(scope, verb.phrase(0))):
        return replace(step, verb=Phrase("create", (card,), verb.span))
    target = scope.named.get("target")
    if verb.name == "bar_card" and target and target.term in [one.term for one in scope.pieces]:
        # The ability comes once for each target, and speaks only of that one.
        who, own = Phrase("target", (), verb.span), replace(verb, name="bar_own_card")
        return replace(step, subject=who, verb=own)
    # When a card is being asked for, 视为使用 supplies it.
    needed = scope.happenings and scope.happenings[-1].timings[0][0] is Deed.NEEDS
    if needed and verb.name == "use_virtual" and verb.parts[0] is None:
        way = Word("usage", "使用", verb.span)
        return replace(step, verb=Phrase("supply", (way, parts_of(verb)["made"]), verb.span))
    return step


def _from_outside(scope: Scope, cards: Phrase) -> Word | None:
    """一张 of a card that the deck lacks can only come from outside the game."""
    match cards:
        case Phrase(
            "selection", (None, Phrase() as amount, Phrase("named_card", (Word() as card,)))
        ):
            is_new = card.text not in scope.world.dealt and not mentions.on_view(scope)
            return card if is_new and is_one(amount) else None
    return None


def check_echo(step: Step) -> None:
    """Cards after 和 need a verb that takes cards, which the syntax alone cannot tell."""
    if step.echoes and isinstance(echoed := step.verb.node(-1), Phrase):
        takes_cards = verb_entry(step.verb).slots[-1].type is SlotType.CARDS
        if ENTRIES[echoed.name].sort is Sort.CARDS and not takes_cards:
            raise unlike(echoed)


def check_timing(scope: Scope, step: Step, verb: Verb) -> Term:
    """The happening that the action changes, if the action makes sense at this timing at all."""
    span, text = step.verb.span, step.verb.span.text
    if step.verb.name == "convert" and "打出" in step.verb.word(3).text:
        hint = "把它单独写成一行，如“你可以将一张红色牌当【闪】使用或打出”。"
        raise Fault(span, "misplaced", "“将……当……打出”是随时有效的能力，不能跟在时机后面。", hint)
    if verb.name == "start_over" and "granted for" in scope.named and "done" not in scope.named:
        raise Fault(
            span, "no-referent", f"“{text}”管不到这个时机以前的事。", "把要做的事再写一遍。"
        )
    if verb.scope is PieceScope.FIGHT and not scope.in_fight:
        hint = "手牌和体力只在遭遇战里存在。地图上可以移动、交换位置或触发遭遇战。"
        raise Fault(span, "bad-timing", f"此时没有遭遇战，不能“{text}”。", hint)
    if not verb.needs:
        return TRUE
    for happening in reversed(scope.happenings):
        if set(happening.timings) <= set(verb.needs) and verb.phase in ("", happening.phase):
            return happening.event
    raise Fault(span, "bad-timing", f"在这个时机不能“{text}”。", f"它的用法如：{verb.example}")


def refuse_reflexive(verb: Phrase, lowering: Lowering) -> None:
    """其武将牌 is the doer's own, unless the doer is you and there is someone else for 其."""
    is_own = verb.name in _OF_OWN_CARD and not any(verb.parts) and "其" in verb.span.text
    if is_own and lowering.doer is YOU and references.has_other(lowering.scope):
        raise Fault(verb.span, "wrong-kind", "这里的“其”不是你。", "写成“令其翻面”这样的形式。")


def refuse_sharing(step: Step, found: list[Binder]) -> None:
    """Cards that are picked once and then handed to each of several would all go to the first."""
    is_gift = step.verb.name in ("give", "show_and_give")
    # Cards that are already known are asked for where they would have been picked.
    picking = (PickCards, binders.Require) if is_gift else PickCards
    picks = [n for n, one in enumerate(found) if isinstance(one, picking)]
    if picks and any(map(binders.is_loop, found[picks[0] :])) and verb_entry(step.verb).on_object:
        hint = "每人都得到，就写“依次对……执行：”；要分给他们，就写“将……分配给……”。"
        raise Fault(step.verb.span, "not-one", "同样的牌不能同时给几名角色。", hint)
