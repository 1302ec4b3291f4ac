"""Gives one form to the phrases for cards whose words can stand in other orders, or be shared."""

from dataclasses import replace
from functools import reduce

from sgc.compiler.diagnostics import Fault
from sgc.compiler.source import Span
from sgc.compiler.syntax.cases import Question
from sgc.compiler.syntax.tree import Node, Part, Phrase, Word, skeleton
from sgc.runtime.model.terms import BROAD_CLASSES

LISTS = ("kind_list", "kind_and", "kind_or")
# What has to hold of several cards between them, rather than of each.
_TOGETHER = ("alike", "unlike", "light", "ranked", "by_chance")
# These cling to the word after them. Any other quality is a clause, and reaches over a list.
_ADJECTIVES = ("of_colour", "of_suit", "with_nature", "of_nature", "harmful", *LISTS)
_HEAPS = ("in_deck", "in_either_pile", "discard_pile")
_FACETS = {"of_colour": "颜色", "of_suit": "花色", "named_card": "牌名"}
_AT_LEAST = {"exactly": "不小于", "at_least": "不小于", "more_than": "大于"}


def standard(phrase: Phrase) -> Node:
    """Its parts are in their standard form already."""
    span = phrase.span
    match phrase.name:
        case "nth_against":
            return _nth_against(phrase)
        case "same_name":
            return Word("facet", "牌名", span)
        case "colourless":
            return Phrase("with_facet", (Word("facet", "颜色", span),), span, negated=True)
        case "clipped_class":
            return Phrase(
                "of_category", (Word("category", f"{phrase.word(0).text}牌", span),), span
            )
        case "heap_of_each" | "each_after":
            return _one_of_each(phrase)
        case "alike_either_way":
            cards, first, _, second = phrase.parts
            both = (Phrase("all_alike", (cards, facet), span) for facet in (first, second))
            return Phrase("any_of" if phrase.word(2).text == "或" else "all_of", (*both,), span)
        case "so_varied":
            cards, fewest, count, facet = phrase.parts
            word = Word("comparison", "不小于" if fewest else "为", span)
            return Phrase("compare", (_counted(phrase.phrase(0), facet), word, count), span)
        case "as_declared_or_not":
            kind = replace(phrase.phrase(1), negated=phrase.word(2).text == "不同")
            return Phrase("card_is", (phrase.parts[0], kind), span)
        case "as_numerous":
            source, first, second, equality = phrase.parts
            left, right = (Phrase("card_count", (source, one), span) for one in (first, second))
            return Phrase("compare", (left, equality, right), span)
        case "so_numerous":
            return Phrase("compare", (_counted(phrase.phrase(0)), *phrase.parts[1:]), span)
        case "holding_enough":
            return _enough(phrase.phrase(0), phrase.phrase(1), phrase.phrase(2), span)
        case "described_first" | "described_after" | "headless":
            return _amount_first(phrase)
        case "halved":
            source, kinds, rounding = phrase.parts
            half = Phrase("half_of_them", (rounding,), span)
            return Phrase("selection", (source, half, kinds), span)
        case "by_recipes":
            return _by_recipes(phrase)
        case "with_that_nature":
            card = Word("CARD", phrase.word(0).text[0] + phrase.word(1).text, span)
            return Phrase("named_kind", (card,), span)
        case "same_cards":
            return _same_cards(phrase)
        case "facet_twice":
            return _facet_once(phrase)
        case "did_thus":
            return _did_thus(phrase)
        case name if name in LISTS:
            return _sharing(phrase)
    return phrase


def _by_recipes(phrase: Phrase) -> Phrase:
    """Each recipe narrows the cards that they all begin with."""
    cards, span = phrase.phrase(0), phrase.span
    if cards.name != "selection":
        raise Fault(cards.span, "bad-cards", "这里要写用哪些牌来转化。", "如“将一张手牌”。")
    made: Node | None = None
    spent: Node | None = None
    for recipe in (phrase.phrase(n) for n in reversed(range(2, len(phrase.parts)))):
        own = recipe.node(1)
        made = Phrase("made_also", (own, spent, made), span) if made else own
        kinds = _qualified(recipe.phrase(0), cards.phrase(2))
        spent = replace(cards, parts=(*cards.parts[:2], kinds))
    return Phrase("convert", (spent, made, None, phrase.parts[1], None, None), span)


def _amount_first(phrase: Phrase) -> Phrase:
    """点数大于7的一张牌 is 一张点数大于7的牌."""
    first, amount, kinds = map(phrase.phrase, (1, 2, 3))
    if first.name in _TOGETHER:
        amount = Phrase("constrained", (amount, first), amount.span)
    else:
        kinds = _qualified(first, kinds)
    return Phrase("selection", (phrase.parts[0], amount, kinds), phrase.span)


def _qualified(quality: Phrase, kinds: Phrase) -> Phrase:
    if kinds.name in LISTS:
        return replace(kinds, parts=tuple(_qualified(quality, kinds.phrase(n)) for n in (0, 1)))
    return Phrase("qualified", (quality, kinds), kinds.span)


def _sharing(pair: Phrase) -> Phrase:
    """黑色基本牌或装备牌 are both black, but in 黑色【杀】或【决斗】 only the 【杀】 is."""
    head, last = pair.phrase(0), pair.phrase(1)
    head = head.phrase(1) if head.name in LISTS else head
    if last.name == "qualified" and skeleton(last.parts[1]) == skeleton(head):
        # Nobody lists what has just been covered, so the two are not both under the words before.
        message = f"“{last.span.text}”已经包含在“{head.span.text}”里了。"
        raise Fault(last.span, "ambiguous", message, "若它们说的是两件事，请分成两句。")
    qualities = []
    while head.name == "qualified":
        qualities.append(head.phrase(0))
        head = head.phrase(1)
    if last.name not in ("of_category", "named_card") or head.name in ("any_card", "hand_card"):
        return pair
    are_classes = head.name == last.name == "of_category"
    for quality in reversed(qualities):
        if are_classes or quality.name not in _ADJECTIVES:
            last = _qualified(quality, last)
    return replace(pair, parts=(pair.parts[0], last))


def _same_cards(phrase: Phrase) -> Phrase:
    """此牌为红色且点数大于5 is 此牌为红色且此牌的点数大于5."""
    question = Question(phrase.parts[0], "ditto_cards")
    facts = (question.answered(phrase.phrase(n)) for n in range(1, len(phrase.parts)))
    return reduce(lambda left, right: Phrase("all_of", (left, right), phrase.span), facts)


def _facet_once(phrase: Phrase) -> Phrase:
    facet, again = phrase.word(1), phrase.word(3)
    if facet.text != again.text:
        message = f"{facet.text}不能和{again.text}比较。"
        raise Fault(again.span, "wrong-kind", message, f"两边都写“{facet.text}”。")
    name = "cards_alike" if phrase.word(4).text == "相同" else "cards_unlike"
    return Phrase(name, (phrase.parts[0], phrase.parts[2], facet), phrase.span)


def _did_thus(phrase: Phrase) -> Phrase:
    """以此法弃置了两张牌 holds of two or more."""
    (piece, thus, deed, amount, kinds), span = phrase.parts, phrase.span
    source = Phrase("thus", (piece, thus, deed, None), span)
    if amount is None and isinstance(kinds, Phrase) and kinds.name == "any_card":
        word = Word("comparison", "为" if phrase.negated else "大于", span)
        count = Phrase("card_count", (source, kinds), span)
        return Phrase("compare", (count, word, Word("NUMBER", "0", span)), span)
    if not isinstance(amount, Phrase):
        cards = Phrase("thus_cards", (source,), span)
        return Phrase("among_is", (cards, kinds), span, phrase.negated)
    if phrase.negated:
        hint = "写成“以此法弃置的牌数小于2”这样的比较。"
        raise Fault(amount.span, "bad-cards", f"“未”后面不能用“{amount.span.text}”。", hint)
    return _enough(source, amount, kinds, span)


def _enough(source: Phrase, amount: Phrase, kinds: Part, span: Span) -> Phrase:
    """To have two cards is to have two or more."""
    if amount.name not in _AT_LEAST:
        hint = "写成“牌数不小于2”这样的比较。"
        raise Fault(amount.span, "bad-cards", f"这里不能用“{amount.span.text}”。", hint)
    count = Phrase("card_count", (source, kinds), span)
    word = Word("comparison", _AT_LEAST[amount.name], amount.span)
    return Phrase("compare", (count, word, amount.parts[0]), span)


def _counted(cards: Phrase, facet: Part = None) -> Phrase:
    """How many they are, or how many kinds of the facet they have."""
    if cards.name == "described":
        names, parts = ("card_count", "variety"), cards.parts
    else:
        names, parts = ("size_of", "variety_of"), (cards,)
    return Phrase(names[facet is not None], (*parts, facet) if facet else parts, cards.span)


def _one_of_each(phrase: Phrase) -> Phrase:
    """红色牌和黑色牌各一张 is one of each colour, where there is one to be had."""
    source, span = phrase.phrase(0), phrase.span
    items = [one for index in range(1, len(phrase.parts)) for one in _items(phrase.phrase(index))]
    facets = {_facet_of(one) for one in items}
    is_distinct = len({one.span.text for one in items}) == len(items) > 1
    if len(facets) > 1 or "" in facets or not is_distinct or source.name not in _HEAPS:
        raise Fault(span, "bad-cards", "这几种牌不能一起各取一张。", "请分成几句写。")
    amount = Phrase("one_of_each", (Word("facet", facets.pop(), span),), span)
    listed = reduce(lambda left, right: Phrase("kind_list", (left, right), span), items[:-1])
    kinds = Phrase("kind_and", (listed, items[-1]), span)
    return Phrase("selection", (source, amount, kinds), span)


def _items(kinds: Phrase) -> list[Phrase]:
    return [*_items(kinds.phrase(0)), kinds.phrase(1)] if kinds.name in LISTS else [kinds]


def _facet_of(kind: Phrase) -> str:
    """The one in which it differs from its like, if there is one."""
    if kind.name == "qualified" and kind.phrase(1).name == "any_card":
        kind = kind.phrase(0)
    if kind.name == "of_category":
        return "类别" if kind.word(0).text in BROAD_CLASSES else ""
    return "" if kind.negated else _FACETS.get(kind.name, "")


def _nth_against(phrase: Phrase) -> Phrase:
    """Only the cards that are aimed at that piece are counted."""
    user, period, piece, number, kinds = phrase.parts
    span = phrase.span
    if period is None:
        hint = "写成“敌军每回合对你使用的第一张……”或“敌军每场遭遇战对你使用的第一张……”。"
        raise Fault(span, "ambiguous", "看不出这是每回合的第几张，还是整场遭遇战的。", hint)
    aimed = Phrase("qualified", (Phrase("aiming_at", (piece,), span), kinds), span)
    return Phrase("immune", (Phrase("nth_used", (period, number, aimed), span), piece, user), span)
