"""Lowers what a timing says of the cards that have moved: their kind, and how many there are."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax.tree import Node, Phrase, phrases
from sgc.compiler.vocabulary import ENTRIES, parts_of
from sgc.compiler.vocabulary.terms import TRUE, Exists, Function, Term, Var, fill, get, op, where

if TYPE_CHECKING:
    from sgc.compiler.check.lowering import Lowering

_LOTS = ("at_least_moved", "over_moved")


def _lot(batch: object) -> Phrase | None:
    return batch if isinstance(batch, Phrase) and batch.name in _LOTS else None


def test(lowering: Lowering, batch: Node, faces: Term) -> Term:
    card = Var("card")
    if not (lot := _lot(batch)):
        return Exists(card, faces, lowering.term(batch, card))
    size = op.size(where(card, faces, lowering.term(lot.node(1), card)))
    return fill(ENTRIES[lot.name].term or TRUE, {"it": size, "count": lowering.term(lot.node(0))})


def concerned(lowering: Lowering, deed: Phrase, event: Term, moved: Term) -> Term:
    """What 这些牌 means after the timing: those of the cards `moved` that are of its kind."""
    parts = parts_of(deed)
    batch, card = parts.get("kinds"), Var("card")
    names = {one.name for one in phrases(batch)}
    if deed.name in ("gained", "lost") and names == {"pile_card"} and not parts["reason"]:
        raise Fault(deed.span, "bad-timing", "起了名字的牌不在这里进出。", "写“武将牌上置入”。")
    if batch is None or parts.get("single"):
        return moved
    if "last_in_hand" in names:
        # Only one card is marked as the last, but the whole hand may have gone with it.
        return op.concerned(event, Function(card, get.in_hand(card)))
    wanted = lowering.term(lot.node(1) if (lot := _lot(batch)) else batch, card)
    return moved if wanted is TRUE else op.concerned(event, Function(card, wanted))


def refuse_in_past(deed: Phrase) -> None:
    """There, 失去过至少两张牌 is a running total rather than the size of one move."""
    if lot := _lot(parts_of(deed).get("kinds")):
        hint = "改成比较张数，如“你本回合失去的牌数不小于2”。"
        raise Fault(lot.span, "bad-timing", "这里不能限定一次移动的张数。", hint)
