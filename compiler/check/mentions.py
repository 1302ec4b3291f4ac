"""Finds the cards that 此牌, 之, 其中 and 以此法弃置的牌 refer to, as printed cards mean them."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from sgc.compiler.check import pieces
from sgc.compiler.check.scope import DESCRIBED_CARDS, IN_TURN, Mention, Scope
from sgc.compiler.diagnostics import Fault
from sgc.compiler.source import Span
from sgc.compiler.syntax.folding import fold
from sgc.compiler.syntax.parts import is_several
from sgc.compiler.syntax.tree import Part, Phrase, Word, phrases, words
from sgc.compiler.vocabulary import ENTRIES
from sgc.compiler.vocabulary.kinds import gained_by
from sgc.compiler.vocabulary.spelling import say
from sgc.compiler.vocabulary.terms import (
    NONE,
    SELF,
    TRUE,
    YOU,
    Function,
    Term,
    Var,
    all_of,
    fill,
    get,
    op,
)
from sgc.runtime.model.terms import Deed

if TYPE_CHECKING:
    from sgc.compiler.check.lowering import Lowering

# An action on one of these takes over the mention that it names.
PRONOUNS = ("that_card", "that_kind", "those_cards", "those_counted", "them", "the_rest")
DRAW_CHANGES = ("draw_extra", "draw_less", "set_draw")
_LIKENESSES = ("same_facet", "other_facet", "unlike_all")
_COMPARISONS = ("cards_alike", "cards_unlike", "unlike_any", "alike_in_two")
_OF_SEVERAL = ("size_of", "two_unlike")
LOWERED = (
    *_COMPARISONS,
    *_LIKENESSES,
    *("card_is", "the_rest", "among", "among_these", "remaining", "thus", "deck_top"),
    *("of_that_facet", "of_a_facet", "ranked", "by_chance", "one_from"),
    *_OF_SEVERAL,
)
_DEEDS = {
    "使用": Deed.USED,
    "打出": Deed.RESPONDED,
    "获得": Deed.GAINED,
    "失去": Deed.LOST,
    "弃置": Deed.DISCARDED,
    "摸": Deed.DREW,
    "重铸": Deed.RECAST,
    "展示": Deed.SHOWN,
    "亮出": Deed.SHOWN,
    "给": Deed.GAVE,
    "移去": Deed.UNSTOWED,
    "扣置": Deed.STOWED,
    "置于": Deed.STOWED,
    "置入": Deed.PILED,
}
# Many actions come to these, whatever their own verb.
_OUTCOMES = ("获得", "失去", "弃置", "给出")
_NAME = re.compile("【([^【】]+)】")
_VIEWING = ("turn_over", "look", "show")
_BRINGING = (*_VIEWING, "gain")
_REACH = "一句话只能提到它上面、同一层或更外层的句子里的东西。"


def deeds_of(words: str) -> tuple[Deed, ...]:
    return tuple(deed for verb, deed in _DEEDS.items() if verb in words)


def lower(lowering: Lowering, phrase: Phrase, it: Term) -> Term:
    scope, span, asking = lowering.scope, phrase.span, lowering.testing()
    match phrase.name:
        case "card_is":
            card, kind = asking.term(phrase.node(0)), phrase.node(1)
            # No card at all is of no kind, not even of 非红色.
            is_lax = say(kind) == "牌" or any(one.negated for one in phrases(kind))
            is_there = get.apart(card) if is_lax else TRUE
            return all_of(is_there, asking.term(kind, card))
        case name if name in _OF_SEVERAL:
            return _of_several(asking, phrase)
        case "the_rest":
            # A batch still counts the cards that have been taken from it.
            return op.batch(known(lowering, phrase).term)
        case "among" | "remaining":
            batch = _those(scope, span, goes_on=span.text != "这些" or _are_gone(scope))
            scope.named["among"] = batch
            is_all = phrase.name == "among"
            return batch.term if is_all else op.present(_the_rest(scope, span).term)
        case "among_these":
            these = phrase.phrase(0)
            return taken(lowering, these) if lowering.verb else lowering.term(these)
        case "thus":
            return _thus(asking, phrase)
        case "one_from":
            source = phrase.phrase(0)
            if source.name == "thus" and source.parts[1] and not scope.verbs and _is_gain(source):
                # In an ability of its own, it is said of whatever the skill has brought.
                return fill(gained_by(get.name(SELF)), {"it": it})
            return op.is_among(it, asking.term(source))
        case name if name in _LIKENESSES:
            parts = asking.reaching(phrase).parts(phrase, it)
            if phrase.phrase(0).name == "the_rest":
                # Beside one of a batch, the rest are the others.
                parts["other"] = op.all_but(parts["other"], it)
            return fill(ENTRIES[name].term or TRUE, parts)
        case "of_that_facet":
            if "declared" in scope.named:
                hint = f"指选出的那一种就写“所选{phrase.word(0).text}的”。"
                raise Fault(span, "ambiguous", f"“{span.text}”不一定指前文的牌。", hint)
            return op.shares(it, phrase.word(0).text, _that(scope, span).term)
        case "of_a_facet":
            if "counted card" not in scope.named:
                hint = "写成“当你每回合首次使用一种花色的牌时”，或者写明是哪一种。"
                raise Fault(span, "bad-cards", f"没有说明“{span.text}”是哪一种。", hint)
            return op.shares(it, phrase.word(0).text, scope.named["counted card"].term)
        case "deck_top":
            hint = "先写“观看牌堆顶的两张牌”，再用“其中”或“这些牌”。"
            raise Fault(span, "bad-cards", "牌堆顶的牌只能按张数整个取用。", hint)
        case "ranked" | "by_chance":
            raise Fault(span, "bad-cards", f"这里的牌不能是“{span.text}”。", "把它去掉。")
    return _compared(asking, phrase)


def _of_several(lowering: Lowering, phrase: Phrase) -> Term:
    cards = phrase.phrase(0)
    if cards.name in ("shown_cards", "judgement") and not known(lowering, cards).plural:
        hint = "要说这次发动里的全部，写“以此法展示的牌”“以此法获得的牌”。"
        raise Fault(phrase.span, "bad-cards", f"“{cards.span.text}”只有一张。", hint)
    return fill(ENTRIES[phrase.name].term or NONE, lowering.parts(phrase))


def _is_gain(thus: Phrase) -> bool:
    return thus.word(2).text in ("获得", "摸")


def _compared(lowering: Lowering, phrase: Phrase) -> Term:
    """No card is compared with itself: 此牌 is the other one, and the others are all but it."""
    scope, sides = lowering.scope, [phrase.phrase(0), phrase.phrase(1)]
    named = [lowering.term(one) for one in sides if one.name not in PRONOUNS]
    deeds = [one.word(2).text for one in phrases(sides) if one.name == "thus"]
    rest = [one for one in scope.cards if one.term not in named]
    rest = [one for one in rest if not (_verb_of(one) and any(d in one.label for d in deeds))]
    if rest or "implied card" in scope.named:
        lowering = replace(lowering, scope=replace(scope, cards=rest))
    parts = lowering.parts(phrase)
    if parts["left"] == parts["right"]:
        hint = "写明是哪张牌，如“判定牌”“展示的牌”或“使用的牌”。"
        raise Fault(phrase.span, "ambiguous", "比较的两边是同一张牌。", hint)
    if sides[1].name == "described":
        parts["right"] = op.all_but(parts["right"], parts["left"])
    return fill(ENTRIES[phrase.name].term or TRUE, parts)


def taken(lowering: Lowering, phrase: Phrase) -> Term:
    """Known cards that an action handles, which a judgement or 拼点 then has to keep for it."""
    found = known(lowering, phrase)
    if found.origin:
        lowering.scope.held.add(found.origin)
    return found.term


def known(lowering: Lowering, phrase: Phrase) -> Mention:
    """Cards that an earlier clause has settled."""
    scope, entry, span = lowering.scope, ENTRIES[phrase.name], phrase.span
    if phrase in scope.fixed:
        return Mention("", scope.fixed[phrase], plural=True)
    match phrase.name:
        case "them":
            return them(_within_reach(lowering), span)
        case "that_card":
            return _that(scope, span, lowering.verb.name if lowering.verb else "")
        case "that_kind":
            # It has to be a kind that there is.
            lowering.testing().term(phrase.node(0), Var("card"))
            return _that_kind(scope, phrase)
        case "those_counted":
            return _so_many(scope, phrase)
        case "those_cards":
            return _those(scope, span, goes_on=span.text == "其中")
        case "the_rest":
            return _the_rest(scope, span)
        case "chosen_cards":
            if picked := [one for one in scope.cards if _verb_of(one) == "pick_cards"]:
                return picked[-1]
            raise Fault(span, "no-referent", f"“{span.text}”前面要先有“选择一张牌”。", _REACH)
        case "physical":
            found = known(lowering, phrase.phrase(0))
            if not lowering.verb:
                return found._replace(term=op.batch(get.all(found.term)))
            # Equipment and delayed tricks that have reached their place are done with.
            return found._replace(term=op.unplaced(found.term))
    found = scope.lookup(entry.refers, span) if entry.refers else Mention("", NONE, True)
    if entry.term is None:
        return found
    parts = lowering.testing().reaching(phrase).parts(phrase)
    if phrase.name in ("previous_card", "previous_of_all"):
        if parts["use"] is NONE and "own use" in scope.named:
            parts["use"] = scope.named["own use"].term
        elif parts["use"] is NONE and "timing card" in scope.named:
            parts["use"] = get.use(scope.named["timing card"].term)
        if phrase.phrase(-1).name == "any_card":
            parts["kinds"] = NONE
    return found._replace(term=fill(entry.term, parts))


def single_out(lowering: Lowering, condition: Phrase) -> Scope:
    """The scope under a condition. After 若其中有【杀】, 之 are the 【杀】."""
    scope = lowering.scope.child()
    if condition.name == "among_is" and not condition.negated and not lowering.binders:
        asking, card = replace(lowering, scope=scope.child(), binders=[]), Var("card")
        among = asking.term(condition.node(0))
        found = op.those_that(among, Function(card, asking.term(condition.node(1), card)))
        scope.singled = scope.cards[-1:], Mention(say(condition), found, True, words=condition)
    return scope


def singled(scope: Scope) -> Mention | None:
    return scope.singled[1] if scope.singled and scope.singled[0] == scope.cards[-1:] else None


def _within_reach(lowering: Lowering) -> Scope:
    """Nobody pays a card in order to take it back."""
    scope, is_taking = lowering.scope, lowering.verb and lowering.verb.name == "gain"
    rest = [one for one in scope.cards if not (_is_paid(one) and one.doer == lowering.doer)]
    return replace(scope, cards=rest) if is_taking and rest else scope


def them(scope: Scope, span: Span) -> Mention:
    """之 is whatever cards were named last."""
    if found := singled(scope):
        return found
    if not scope.cards and DESCRIBED_CARDS in scope.named and "own card" not in scope.named:
        return scope.named[DESCRIBED_CARDS]
    return scope.cards[-1] if scope.cards else _that(scope, span)


def _verb_of(mention: Mention) -> str:
    """That of the action which left the cards. Those of a timing have none."""
    return mention.words.name if isinstance(mention.words, Phrase) else ""


def _that(scope: Scope, span: Span, verb: str = "") -> Mention:
    """A card's own effect always means itself by 此牌."""
    if "own card" in scope.named:
        return scope.named["own card"]
    if (name := card_name(span)) and (named := _by_name(scope, name, span)):
        return named
    found = [one for one in scope.cards if not one.plural]
    if not found and "implied card" in scope.named:
        return scope.named["implied card"]
    if not found and verb and len(scope.cards) == 1 and not _verb_of(scope.cards[0]):
        # Cards that moved together are handled together, however many they were.
        return scope.cards[0]
    if not found:
        hint = "这里应写“这些牌”。" if scope.cards else _REACH
        raise Fault(span, "no-referent", f"“{span.text}”之前没有提到单独的一张牌。", hint)
    if verb == "gain":
        # Nobody takes a card that they have just been handed, or have paid.
        handed = ("gain", "give", "give_to", "draw")
        others = [one for one in found if not (_is_paid(one) or _verb_of(one) in handed)]
        if not others and "implied card" in scope.named and not _is_paid(found[-1]):
            return scope.named["implied card"]
        found = others or found
    return _latest(found, span)


def card_name(span: Span) -> str:
    """The 杀 of 此【杀】, or nothing if the words name no card."""
    return found[1] if (found := _NAME.search(fold(span.text))) else ""


def _by_name(scope: Scope, name: str, span: Span) -> Mention | None:
    """此【杀】 is a 【杀】 that an action has just brought up, or else that of the timing."""
    timed = {key[1:-1]: one for key, one in scope.named.items() if key.startswith("【")}
    if not (card := scope.named.get("timing card")) and not timed:
        return None
    handled = [one for one in scope.cards if not one.plural and _is_picked_as(one, name)]
    if fresh := [one for one in handled if not _is_paid(one)]:
        return fresh[-1]
    # A 【火杀】 is a 【杀】.
    if alike := [one for key, one in timed.items() if name.endswith(key) or key.endswith(name)]:
        return timed.get(name, alike[-1])
    if any(_verb_of(one) in _BRINGING and not one.plural for one in scope.cards):
        # A card that has just come to light may have turned out to be one.
        return None
    if card and all(one.term != card.term for one in timed.values()):
        return card
    is_countered = any(
        deed is Deed.COUNTERED for one in scope.happenings for deed, _ in one.timings
    )
    if handled or not is_countered:
        return handled[-1] if handled else card
    hint = "时机里的那张牌写“此牌”；别的牌要先写出来，如“被【闪】抵消后”。"
    raise Fault(span, "no-referent", f"前面没有提到【{name}】。", hint)


def _is_picked_as(mention: Mention, name: str) -> bool:
    kinds = [one.node(2) for one in phrases(mention.words) if one.name == "selection"]
    return any(word.kind == "CARD" and word.text.endswith(name) for word in words(kinds))


def _is_paid(mention: Mention) -> bool:
    """Whether its doer spent cards of its own, which nothing need look at again."""
    named = (one for one in phrases(mention.words) if one.name == "selection")
    is_own = any(one.parts[0] is None for one in named)
    return is_own and _verb_of(mention) in ("discard", "recast", "put_away", "remove")


def _latest(found: list[Mention], span: Span) -> Mention:
    """The last, unless it may have been named only in passing."""
    last = found[-1]
    # A cost or a judgement does not plainly outrank a timing's card, nor a draw any other.
    is_minor = _verb_of(last) == "draw" or (
        (_is_paid(last) or _verb_of(last) == "judge") and not all(map(_verb_of, found))
    )
    if len(found) == 1 or (_verb_of(last) and not is_minor):
        return last
    options = "，也可能指".join(f"“{one.label}”里的牌" for one in found)
    hint = "改写成“判定牌”“展示的牌”“使用或打出的牌”或“之”（最近提到的牌）。"
    raise Fault(span, "ambiguous", f"“{span.text}”可能指{options}。", hint)


def _that_kind(scope: Scope, phrase: Phrase) -> Mention:
    words, span = say(phrase.node(0)), phrase.span
    found = [one for one in scope.cards if not one.plural and words.rstrip("牌") in one.label]
    if found:
        return _latest(found, span)
    if "equipment" in scope.named and phrase.phrase(0).name == "of_category":
        return scope.named["equipment"]
    if words == "伤害牌" and "implied card" in scope.named:
        return scope.named["implied card"]
    return _that(scope, span)


def _those(scope: Scope, span: Span, goes_on: bool) -> Mention:
    """Once cards are being taken from a batch, 其中 and 其余 go on meaning that batch."""
    found = [one for one in scope.cards if one.plural]
    fitting = singled(scope)
    # After 若你以此法获得了【杀】 or 若这三张牌中有【杀】, the whole lot goes by another name.
    if fitting and {"thus_cards", "those_counted"} & {one.name for one in phrases(fitting.words)}:
        return fitting
    if len(found) > 1 and (batch := scope.named.get("among")) in found:
        since = [one for one in found[found.index(batch) + 1 :] if _is_fresh(one)]
        return [batch, *since][-1] if goes_on else _latest(found, span)
    found = found or [one for one in scope.cards if _is_of_any_number(one)]
    if not found and IN_TURN in scope.named:
        # In 每名角色摸一张牌并展示这些牌, each has its own one of them.
        found = scope.cards[-1:]
    if not found and len(scope.cards) == 2:
        return _the_two(scope, span)
    if not found and DESCRIBED_CARDS in scope.named:
        return scope.named[DESCRIBED_CARDS]
    if not found:
        hint = "这里应写“此牌”。" if scope.cards else _REACH
        raise Fault(span, "no-referent", f"“{span.text}”之前没有提到多张牌。", hint)
    return _latest(found, span)


def _is_of_any_number(mention: Mention) -> bool:
    """One card may have been made of several."""
    return any(one.name in ("physical", "damaging_card") for one in phrases(mention.words))


def _is_fresh(mention: Mention) -> bool:
    """Whether these cards have been brought into view, and not from among others."""
    is_part = any(one.name in ("among", "the_rest", *PRONOUNS) for one in phrases(mention.words))
    return _verb_of(mention) in _VIEWING and not is_part


def _are_gone(scope: Scope) -> bool:
    """Whether the cards named last have left play, while others are still on view."""
    is_spent = bool(scope.cards) and _verb_of(scope.cards[-1]) in ("discard", "put_away")
    return is_spent and on_view(scope) is not None


def _the_rest(scope: Scope, span: Span) -> Mention:
    """Those that have been moved drop out by themselves. Those only singled out do not."""
    batch = _those(scope, span, goes_on=True)
    if (
        len(scope.cards) == 2
        and batch not in scope.cards
        and not any(c.plural for c in scope.cards)
    ):
        raise Fault(span, "no-referent", f"“{span.text}”之前没有提到一批牌。", _REACH)
    # A batch that was only described has no place among them.
    since = scope.cards.index(batch) + 1 if batch in scope.cards else len(scope.cards)
    for one in scope.cards[since:]:
        if _verb_of(one) in ("show", "pick_cards"):
            batch = batch._replace(term=op.all_but(op.batch(batch.term), one.term))
    return batch


def on_view(scope: Scope) -> Mention | None:
    """The cards last turned up or looked at, from which a choice with no source is made."""
    found = [one for one in scope.cards if one.plural and _verb_of(one) in _VIEWING]
    return found[-1] if found else None


def _so_many(scope: Scope, phrase: Phrase) -> Mention:
    count, span = phrase.word(0).text, phrase.span
    scope = replace(scope, singled=None)
    found = _the_two(scope, span) if count == "2" else _those(scope, span, goes_on=False)
    sizes = [one.parts[0] for one in phrases(found.words) if one.name in ("exactly", "draw")]
    size = sizes[0] if len(sizes) == 1 and not any(map(is_several, phrases(found.words))) else None
    # Two pieces may have handled one card each.
    fitting = (count, "1") if count == "2" else (count,)
    if isinstance(size, Word) and size.kind == "NUMBER" and size.text not in fitting:
        message = f"“{span.text}”和前面的“{found.label}”张数不同。"
        raise Fault(span, "bad-cards", message, "写“这些牌”，或者改正张数。")
    return found


def _the_two(scope: Scope, span: Span) -> Mention:
    singles = [one for one in scope.cards if not one.plural]
    if (answer := scope.named.get("answer")) and not any(map(_verb_of, scope.cards)):
        both = op.union(op.list(get.card(answer.term), get.answer(answer.term)))
        return Mention(span.text, both, plural=True)
    if len(singles) < 2 or scope.cards[-1].plural:
        return _those(scope, span, goes_on=False)
    first, second = singles[-2:]
    both = op.union(op.list(first.term, second.term))
    return Mention(span.text, both, plural=True, origin=first.origin or second.origin)


def _thus(lowering: Lowering, phrase: Phrase) -> Term:
    """The cards of this ability's own actions, or failing those, of its timing."""
    scope, (piece, thus, _, other) = lowering.scope, phrase.parts
    words = phrase.word(2).text
    deeds = deeds_of(words)
    # 多摸 only changes a draw that the rules make.
    verbs = [one for one in scope.verbs if one not in DRAW_CHANGES]
    is_done = any(words in ENTRIES[verb].text for verb in verbs)
    if not (is_done or thus or other) and (timed := _of_the_timing(scope, deeds)):
        doer, cards = timed
        is_theirs = pieces.matches(lowering, piece, doer) if piece else TRUE
        return op.if_else(is_theirs, cards, op.batch())
    if not (is_done or (verbs and (thus or words in _OUTCOMES))):
        hint = f"要问别的时候{words}的牌，就写明时间，如“你本回合{words}的牌”。"
        raise Fault(phrase.span, "no-referent", f"这条能力在此之前没有{words}过牌。", hint)
    return op.thus(YOU, deeds, by=_fitting(lowering, piece), to=_fitting(lowering, other))


def _of_the_timing(scope: Scope, deeds: tuple[Deed, ...]) -> tuple[Term, Term] | None:
    """Who did it, and to which cards."""
    if {Deed.USED, Deed.RESPONDED} & set(deeds) and {"user", "timing card"} <= set(scope.named):
        return scope.named["user"].term, scope.named["timing card"].term
    for one in reversed(scope.happenings):
        if all(deed in deeds for deed, _ in one.timings):
            return get.piece(one.event), get.card(one.event)
    return None


def _fitting(lowering: Lowering, piece: Part) -> Term:
    one = Var("piece")
    return Function(one, pieces.matches(lowering, piece, one)) if piece else NONE
