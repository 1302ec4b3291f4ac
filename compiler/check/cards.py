"""Lowers the phrases for the cards that an action handles."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sgc.compiler.check.binders import PickCards, Require
from sgc.compiler.check.scope import Mention
from sgc.compiler.diagnostics import Fault
from sgc.compiler.ir import NONE, Const, Term, form, where
from sgc.compiler.syntax.tree import Phrase, Word
from sgc.compiler.vocabulary import ENTRIES

if TYPE_CHECKING:
    from sgc.compiler.check.terms import Lowering


def known(lowering: Lowering, phrase: Phrase) -> Mention:
    """Cards that an earlier clause has settled."""
    scope, entry = lowering.scope, ENTRIES[phrase.name]
    if not entry.refers:
        return scope.those_cards(phrase.span, plural=phrase.name == "those_cards")
    found = scope.lookup(entry.refers, phrase.span)
    if entry.python:
        return found._replace(term=form(entry.python, **lowering.testing().parts(phrase)))
    return found


def handled(lowering: Lowering, phrase: Phrase) -> Term:
    if phrase.name != "selection":
        found = known(lowering, phrase)
        if found.origin and "hold" not in found.origin.flags:
            found.origin.flags.append("hold")
        lowering.binders.append(Require(form("list({cards})", cards=found.term)))
        return found.term
    source, amount, kinds = phrase.parts[0], phrase.phrase(1), phrase.phrase(2)
    from_deck = isinstance(source, Phrase) and source.name == "deck_top"
    if from_deck and amount.name == "exactly" and kinds.name == "any_card":
        count = lowering.testing().term(amount.node(0))
        return form("rt.top_cards({doer}, {count})", doer=lowering.doer, count=count)
    cards = pool(lowering, phrase)
    if amount.name == "all_cards":
        lowering.binders.append(Require(cards))
        return cards
    # The source comes first, since X may be about the piece that it chooses.
    most = lowering.testing().term(amount.node(0)) if amount.parts else NONE
    least = most if amount.name == "exactly" else Const(1)
    verb, var = lowering.verb, lowering.scope.var("cards")
    assert verb is not None
    intent = verb.on_doer or verb.on_object
    lowering.binders.append(PickCards(var, lowering.doer, cards, least, most, intent))
    return var


def pool(lowering: Lowering, selection: Phrase) -> Term:
    """The cards from which a selection is made."""
    source = selection.parts[0]
    if source is not None:
        among = lowering.term(source)
    elif lowering.verb is None or lowering.verb.own_cards:
        among = form("{doer}.cards()", doer=lowering.doer)
    else:
        text = selection.span.text
        hint = f"写出牌的来处，如“一名敌军的{text}”或“牌堆顶的{text}”。"
        raise Fault(selection.span, "bad-cards", f"没有说明“{text}”从哪里来。", hint)
    card = lowering.scope.var("card")
    return where(card, among, lowering.testing().term(selection.node(2), card))


def is_plural(verb: Phrase) -> bool:
    """Whether the cards that an action leaves behind are 这些牌 rather than 此牌."""
    part = verb.parts[0] if verb.parts else None
    if isinstance(part, Phrase) and part.name == "selection":
        amount = part.phrase(1)
        part = amount.parts[0] if amount.name == "exactly" else amount
    if isinstance(part, Phrase) and ENTRIES[part.name].refers:
        return part.name == "shown_cards"
    if isinstance(part, Word):
        return part.text != "1"
    return part is not None and part.name != "that_card"
