"""Lowers the phrases for the cards that an action handles."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sgc.compiler.check import mentions, references
from sgc.compiler.check.binders import Note, PickCards, PickNumber, Require
from sgc.compiler.check.scope import Mention
from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax.tree import Phrase, Word, words
from sgc.compiler.vocabulary import ENTRIES, parts_of, verb_entry
from sgc.compiler.vocabulary.entry import Verb
from sgc.compiler.vocabulary.spelling import say
from sgc.compiler.vocabulary.terms import (
    NONE,
    ONE,
    YOU,
    ZERO,
    Function,
    Term,
    Var,
    all_of,
    fill,
    get,
    op,
    shared,
    where,
)

if TYPE_CHECKING:
    from sgc.compiler.check.lowering import Lowering


_ONE_CARD = (
    *("that_card", "that_kind", "them", "judgement", "judged_card", "contest_card"),
    *("previous_card", "previous_of_all", "timing_card", "damaging_card", "physical"),
    *("answered_card", "answering_card"),
)
FACETS = {f"每种{facet}": facet for facet in ("牌名", "花色", "类别", "颜色", "点数")}
# Nobody can see into the deck, so a search of it takes what chance gives.
_SEARCHED = ("in_deck", "in_either_pile")
# With no amount, it is not plain that all the cards in these places are meant.
_BOUNDLESS = (*_SEARCHED, "discard_pile", "on_table")
# With no amount, these verbs spend one card of those that a piece has.
_SPEND_ONE = ("当{made}", "代替", "替换", "拼点")
_SHOW_ALL = ("show", "look")


def handled(lowering: Lowering, phrase: Phrase) -> Term:
    if phrase.name != "selection":
        found = mentions.taken(lowering, phrase)
        if shares := lowering.shares(found):
            found = op.own_cards(shares, lowering.doer)
        lowering.binders.append(Require(op.present(found)))
        return found
    verb, kinds = lowering.verb, phrase.phrase(2)
    assert verb is not None
    amount, constraints = split_amount(phrase.phrase(1))
    if amount.name == "unnumbered":
        amount = _understood(verb, phrase)
    if _source_name(phrase) == "deck_top" and kinds.name == "any_card" and not constraints:
        return _from_the_top(lowering, phrase.phrase(0), amount)
    cards = pool(lowering, phrase)
    for one in constraints:
        if one.name == "ranked":
            cards = op.of_extreme_rank(cards, one.word(0).text)
    if verb.narrows:
        cards = fill(verb.narrows, {"doer": lowering.doer, "cards": cards})
    if amount.name == "all_cards":
        cards = shared("card_pool", cards)
        # 所有牌 is a clean sweep rather than a cost, and there may be nothing to sweep.
        if lowering.alone or kinds.name != "any_card":
            lowering.binders.append(Require(cards))
        return cards
    return _picked(lowering, verb, phrase, cards, amount)


def _source_name(selection: Phrase) -> str:
    return source.name if isinstance(source := selection.parts[0], Phrase) else ""


def _understood(verb: Verb, selection: Phrase) -> Phrase:
    """The amount that is meant where none is written."""
    source, span, head = _source_name(selection), selection.span, selection.phrase(2)
    is_bare = head.name == "any_card"
    while head.name == "qualified":
        head = head.phrase(1)
    is_held = source in ("", "owned", "in_zone")
    spends_one = is_held and any(one in verb.text for one in _SPEND_ONE)
    if spends_one or source == "deck_top" or (source in _SEARCHED and head.name == "named_card"):
        return Phrase("exactly", (Word("NUMBER", "1", span),), span)
    is_plain = head.name == "pile_card" or (head.name == "hand_card" and verb.name in _SHOW_ALL)
    if is_plain or not (source in ("", *_BOUNDLESS) or (source == "owned" and is_bare)):
        return Phrase("all_cards", (), span)
    raise Fault(span, "bad-cards", f"没有说明“{span.text}”是几张。", "加上“一张”或“所有”。")


def _from_the_top(lowering: Lowering, end: Phrase, amount: Phrase) -> Term:
    if amount.name not in ("exactly", "at_most"):
        return lowering.term(end)
    count = lowering.testing().term(amount.node(0))
    if amount.name == "at_most":
        lowering.binders.append(PickNumber(number := Var("number"), lowering.doer, count))
        count = number
    return op.top_cards(lowering.doer, count, end=end.word(0).text)


def _picked(lowering: Lowering, verb: Verb, selection: Phrase, cards: Term, amount: Phrase) -> Term:
    constraints, chosen = split_amount(selection.phrase(1))[1], Var("chosen")
    at_random = lowering.at_random or _source_name(selection) in _SEARCHED
    at_random = at_random or any(one.name == "by_chance" for one in constraints)
    tests = [lowering.testing().term(one, chosen) for one in constraints if ENTRIES[one.name].term]
    least: Term = ONE
    most: Term = ONE
    match amount.name:
        case "half_of_them":
            cards = shared("card_pool", cards)
            least = most = op.half(op.size(cards), amount.word(0).text)
        case "one_of_each" | "one_per_zone":
            cards = shared("card_pool", cards)
            facet = amount.word(0).text if amount.parts else "区域"
            lowering.binders.append(Require(cards))
            # Chance goes on for as long as it can, and need not look ahead through a whole deck.
            least, most = (ONE, NONE) if at_random else (op.variety(cards, facet),) * 2
            tests.append(op.compare(op.variety(chosen, facet), "为", op.size(get.all(chosen))))
        case "however_many" if verb.name == "put_on_deck":
            least, most = ZERO, NONE
        case "all_of_one":
            _refuse_blind(lowering, selection)
            cards = shared("card_pool", cards)
        case _:
            # The source comes first, since X may be about the piece that it chooses.
            least, most = bounds(lowering, amount)
    intent, var = verb.on_doer or verb.on_object, Var("cards")
    binder = PickCards(
        var, lowering.doer, cards, least, most, intent, at_random, required=not verb.lenient
    )
    if tests:
        binder.together = Function(chosen, all_of(*tests))
    lowering.binders.append(binder)
    if most == ONE:
        _count_choice(lowering, binder)
    return op.like_any(cards, amount.word(0).text, var) if amount.name == "all_of_one" else var


def _refuse_blind(lowering: Lowering, selection: Phrase) -> None:
    """A card stands for its suit or colour, so the chooser has to see it."""
    source = selection.parts[0]
    owner = source.parts[0] if isinstance(source, Phrase) and source.parts else None
    is_held = _source_name(selection) in ("owned", "in_zone") and owner is not None
    if is_held and owner and references.is_reference(owner):
        is_held = references.reference(lowering, owner).term != lowering.doer
    if is_held or _source_name(selection) in _SEARCHED:
        hint = "先写“选择一种花色”，再用“所有所选花色的牌”。"
        raise Fault(selection.span, "bad-cards", "看不见这些牌，就不能从中挑一种。", hint)


def split_amount(amount: Phrase) -> tuple[Phrase, list[Phrase]]:
    """How many cards, and what has to hold of them together."""
    constraints: list[Phrase] = []
    while amount.name == "constrained":
        amount, constraints = amount.phrase(0), [amount.phrase(1), *constraints]
    names = {one.name for one in constraints}
    if names - {"ranked"} and amount.name == "all_cards":
        raise Fault(
            amount.span, "bad-cards", "“所有”牌没有挑选的余地，不能再加要求。", "改成“任意张”。"
        )
    if names & {"alike", "unlike"} and is_one(amount):
        hint = "写明与哪张牌比，如“与此牌花色相同的”。"
        raise Fault(constraints[0].span, "bad-cards", "只有一张牌，就谈不上相同或不同。", hint)
    return amount, constraints


def is_one(amount: Phrase) -> bool:
    count = amount.parts[0] if amount.name == "exactly" else None
    return isinstance(count, Word) and count.text == "1"


def bounds(lowering: Lowering, amount: Phrase) -> tuple[Term, Term]:
    """The fewest and the most cards to choose; None is any number."""
    if amount.name in ("half_of_them", "one_of_each", "one_per_zone", "all_of_one"):
        hint = "写明张数，如“两张”或“任意张”。"
        raise Fault(amount.span, "bad-cards", f"这里不能用“{say(amount)}”。", hint)
    counts = [lowering.testing().term(amount.node(n)) for n in range(len(amount.parts))]
    match amount.name:
        case "exactly" | "between":
            return counts[0], counts[-1]
        case "at_most":
            return ONE, counts[0]
        case "at_least":
            return counts[0], NONE
        case "more_than":
            return op.plus(counts[0], 1), NONE
        case "any_number" if lowering.scope.repeats:
            return op.fewest(YOU), NONE
    return ONE, ONE if amount.name == "unnumbered" else NONE


def _count_choice(lowering: Lowering, binder: PickCards) -> None:
    """Under 每种花色限一次, the first card to be chosen is the one counted."""
    keyed, card = lowering.scope.keyed, Var("card")
    if keyed and (tally := keyed.take(*FACETS)):
        facet = FACETS[keyed.key.text]
        binder.pool = where(card, binder.pool, op.allows(tally, op.facet(card, facet)))
        lowering.binders.append(Note(op.count(tally, op.facet(binder.var, facet))))


def pool(lowering: Lowering, selection: Phrase) -> Term:
    """The cards from which a selection is made."""
    source, lowering = selection.parts[0], lowering.reaching(selection)
    scope, is_bare = lowering.scope, selection.phrase(2).name == "any_card"
    is_headless = _source_name(selection) == "among" and not selection.node(2).span.text
    if is_headless and (fitting := mentions.singled(scope)):
        # In 若其中有锦囊牌，获得其中一张, the noun that is left out is 锦囊牌.
        among = fitting.term
    elif source is not None:
        among = lowering.term(source)
    elif is_bare and selection.phrase(1).name == "all_of_one" and (seen := mentions.on_view(scope)):
        among = seen.term
    elif lowering.verb is None or lowering.verb.own_cards or _is_own_pile(lowering, selection):
        among = op.cards(lowering.doer, area=lowering.area)
    elif lowering.verb.name == "gain" and (seen := mentions.on_view(lowering.scope)):
        among = seen.term
    else:
        text = selection.span.text
        hint = f"写出牌的来处，如“一名敌军的{text}”或“牌堆顶的{text}”。"
        raise Fault(selection.span, "bad-cards", f"没有说明“{text}”从哪里来。", hint)
    card = Var("card")
    return where(card, among, lowering.testing().term(selection.node(2), card))


def _is_own_pile(lowering: Lowering, selection: Phrase) -> bool:
    """To gain one of a name that nothing gives may be meant to make one."""
    names = {word.text for word in words(selection) if word.kind == "PILE"}
    is_known = names <= set(lowering.scope.world.piles)
    return bool(lowering.area) and (is_known or selection.phrase(1).name == "all_cards")


def is_plural(verb: Phrase, replaced: Mention | None) -> bool:
    """Whether the cards that an action leaves behind are 这些牌 rather than 此牌."""
    if replaced:
        return replaced.plural
    parts = parts_of(verb)
    part = parts.get("cards") or parts.get("count")
    if isinstance(part, Phrase) and part.name == "selection":
        amount, _ = split_amount(part.phrase(1))
        amount = _understood(verb_entry(verb), part) if amount.name == "unnumbered" else amount
        part = amount.parts[0] if amount.name == "exactly" else amount
    if isinstance(part, Word):
        return part.text != "1" or "至{count}" in ENTRIES[verb.name].text
    return part is not None and part.name not in _ONE_CARD
