"""Lowers the conditions and numbers whose parts depend on whom the others speak of."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from sgc.compiler.check import pieces, references
from sgc.compiler.check.references import EVERYONE, is_piece, is_reference
from sgc.compiler.check.scope import DESCRIBED, DESCRIBED_CARDS, Mention
from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax.tree import Node, Part, Phrase, Word, nodes, phrases
from sgc.compiler.vocabulary import ENTRIES
from sgc.compiler.vocabulary.entry import Sort
from sgc.compiler.vocabulary.spelling import say
from sgc.compiler.vocabulary.terms import (
    NONE,
    YOU,
    Exists,
    Function,
    Term,
    Var,
    all_of,
    any_of,
    fill,
    get,
    negate,
    op,
)

if TYPE_CHECKING:
    from sgc.compiler.check.lowering import Lowering

_JUNCTIONS = ("all_of", "any_of")
_OF_TWO = (*_JUNCTIONS, "plus", "minus", "sum_of", "gap", "larger", "smaller")
_PAIRS = {"both_attributes": all_of, "either_attribute": any_of}
LOWERED = (
    *_OF_TWO,
    *("attribute_of", "measured", "gap_from", "compare", "compare_each", "such_that"),
    *("piece_is", "all_so", "is_extreme", "exists", "piece_count", "among_pieces"),
)
_ASKING_FOR_SOME = (
    *("has_cards", "has_on_table", "has_shown", "among_is", "were_piled"),
    *("has_done", "who_did", "did_thereby", "anyone_did"),
)


def for_each_kind(fact: Phrase) -> list[Node]:
    """有【杀】和【闪】 asks for one of each, where 没有 would be about either."""
    if fact.name == "exists":
        _refuse_two_factions(fact.phrase(0).parts[-1])
    pair = _joined_kinds(fact) if fact.name in _ASKING_FOR_SOME else None
    return [_swapped(fact, pair, one) for one in _listed(pair)] if pair else []


def _refuse_two_factions(role: Part) -> None:
    if isinstance(role, Phrase) and role.name == "of_either_faction" and "或" not in role.span.text:
        hint = "都要有，写“有……角色且有……角色”；有一种就行，写“或”。"
        raise Fault(role.span, "ambiguous", "看不出这两个势力是否都要有。", hint)


def _joined_kinds(phrase: Phrase) -> Phrase | None:
    """Not those in a relative clause, which are about other cards."""
    for part in phrase.parts:
        if not isinstance(part, Phrase) or part.negated:
            continue
        if part.name == "kind_and":
            return part
        is_head = part.name == "qualified" or ENTRIES[part.name].sort is Sort.TIMING
        if is_head and (found := _joined_kinds(part)):
            return found
    return None


def _listed(kinds: Node) -> list[Node]:
    if isinstance(kinds, Phrase) and kinds.name in ("kind_and", "kind_list"):
        return [*_listed(kinds.node(0)), *_listed(kinds.node(1))]
    return [kinds]


def lower(lowering: Lowering, phrase: Phrase, it: Term) -> Term:
    first = phrase.node(0)
    match phrase.name:
        case name if name in _OF_TWO:
            otherwise = NONE if name in _JUNCTIONS else lowering.topic
            left, right = _in_turn(lowering, first, phrase.node(1), otherwise)
            return _filled(phrase, {"left": left, "right": right})
        case "attribute_of":
            return _measure(lowering, phrase.node(1), first)
        case "is_extreme":
            return _filled(phrase, _understood(lowering, phrase).parts(phrase))
        case "measured" | "compare" | "compare_each" if pair := _pair_in(first):
            halves = (_swapped(phrase, pair, pair.node(index)) for index in (0, 1))
            return _PAIRS[pair.name](*(lowering.term(one, it) for one in halves))
        case "measured":
            other = _beside(lowering, phrase.node(2), first, it)
            return op.compare(lowering.term(first, it), phrase.word(1).text, other)
        case "gap_from":
            gap = op.minus(lowering.term(first, it), _beside(lowering, phrase.node(1), first, it))
            return op.compare(op.magnitude(gap), phrase.word(2).text, lowering.term(phrase.node(3)))
        case "compare" | "compare_each":
            return _compare(_understood(lowering, phrase), phrase)
        case "such_that":
            if not any(map(references.is_pronoun, phrases(first))):
                hint = "用“其”指所说的角色，如“你对其造成过伤害的角色”。"
                raise Fault(phrase.span, "no-referent", f"“{first.span.text}”没有说到它。", hint)
            return replace(lowering, resumed=it).term(first)
        case "piece_is" | "all_so":
            _note_cards(lowering, first, phrase.phrase(1))
            return pieces.satisfy(_understood(lowering, phrase), first, phrase.phrase(1))
        case "exists":
            found = pieces.listed(lowering, first)
            lowering.scope.named[DESCRIBED] = Mention(say(first), found, plural=True)
            return found
        case "among_pieces":
            targets = _all_targets(lowering, first)
            return op.is_in(it, targets) if targets else pieces.matches(lowering, first, it)
    return _count(lowering, first)


def _note_cards(lowering: Lowering, who: Node, state: Phrase) -> None:
    """After 若你有某种牌, 之 and 其中 can mean those."""
    is_named = isinstance(who, Phrase) and who.name in ("you", "that_piece")
    if not is_named or state.name not in ("has_cards", "has_at_least") or state.negated:
        return
    zone, span = state.parts[0], state.span
    source = Phrase("in_zone", (who, zone), span) if zone else Phrase("owned", (who,), span)
    apart = replace(lowering, scope=lowering.scope.child(), binders=[])
    cards = apart.term(Phrase("described", (source, state.parts[-1]), span))
    if not apart.binders:
        lowering.scope.named[DESCRIBED_CARDS] = Mention(span.text, cards, plural=True)


def _filled(phrase: Phrase, parts: dict[str, Term]) -> Term:
    return fill(ENTRIES[phrase.name].term or NONE, parts)


def _measure(lowering: Lowering, attribute: Node, who: Node) -> Term:
    """However many pieces have the most cards, they have the same number."""
    ranks = [one for one in phrases(who) if one.name in ("extreme_in", "extreme_of_all")]
    is_group = isinstance(who, Phrase) and who.name == "group"
    if is_group and len(ranks) == 1 and say(ranks[0].node(0)) == say(attribute):
        measure = Function(piece := Var("piece"), lowering.term(attribute, piece))
        return op.extreme(pieces.listed(lowering, who), measure, ranks[0].word(2).text)
    return lowering.term(attribute, pieces.one(lowering, who)[0])


def _all_targets(lowering: Lowering, who: Node) -> Term | None:
    """Counted or chosen among, 目标 are all of them, even at a timing that comes for each."""
    use = lowering.scope.named.get("use")
    is_target = isinstance(who, Phrase) and (who.name == "target" or pieces.is_the_target(who))
    return get.targets(use.term) if use and is_target else None


def _count(lowering: Lowering, who: Node) -> Term:
    if targets := _all_targets(lowering, who):
        return op.size(targets)
    is_named = isinstance(who, Phrase) and is_reference(who)
    if is_named and not references.reference(lowering, who).plural:
        hint = "写出要数的是什么，如“其手牌数”“已受伤的角色数”。"
        raise Fault(who.span, "not-one", f"“{who.span.text}”只是一名角色，没有数可数。", hint)
    return op.size(pieces.listed(lowering, who))


def _subject(node: Node) -> Node | None:
    """The piece that a condition or number is about, which is its first word."""
    if is_piece(node):
        return node
    if isinstance(node, Word) or not node.parts:
        return None
    if node.name in _JUNCTIONS and not _is_unsaid(last := _subject(node.node(1))):
        return last
    return node.parts[0] and _subject(node.parts[0])


def _is_unsaid(node: Node | None) -> bool:
    return isinstance(node, Phrase) and node.name == "unsaid"


def _has_no_owner(phrase: Phrase) -> bool:
    return _is_unsaid(phrase) or (phrase.name == "in_zone" and phrase.parts[0] is None)


def _in_turn(lowering: Lowering, left: Node, right: Node, otherwise: Term | None) -> list[Term]:
    """Where the right names no subject, it has that of the left."""
    subject = _subject(left)
    if not any(map(_has_no_owner, phrases(right))) or _is_unsaid(subject):
        lowering = _understood(lowering, left)
        return [lowering.term(left), lowering.term(right)]
    if subject is None or not is_reference(subject):
        return [lowering.term(left), replace(lowering, topic=otherwise).term(right)]
    found = references.reference(replace(lowering, scope=lowering.scope.child()), subject)
    topic = NONE if found.plural else found.term
    return [lowering.term(left), replace(lowering, topic=topic).term(right)]


def _understood(lowering: Lowering, fact: Node) -> Lowering:
    """若手牌数大于你 is about the other piece, and 若手牌数大于其 about you."""
    if lowering.topic is not None or not _is_unsaid(_subject(fact)):
        return lowering
    names = {one.name for one in phrases(fact)}
    if names & {"that_piece", "opposite"}:
        return replace(lowering, topic=YOU)
    if "has_cards" in names and "hand_card" not in names and lowering.scope.cards:
        # 若有红色牌 is more likely about the cards.
        return replace(lowering, topic=NONE)
    if "is_piece" in names or ("you" in names and references.has_other(lowering.scope)):
        found = lowering.scope.that_piece(fact.span, only=True)
        return replace(lowering, topic=NONE if found.plural else found.term)
    return lowering


def _beside(lowering: Lowering, other: Node, attribute: Node, it: Term) -> Term:
    """手牌数大于你 compares with your 手牌数, and 手牌数大于其体力值 with the piece's own."""
    if is_piece(other):
        return _measure(lowering, attribute, other)
    resumed = lowering.resumed if references.has_other(lowering.scope) else it
    return replace(lowering, topic=it, resumed=resumed).term(other)


def _compare(lowering: Lowering, phrase: Phrase) -> Term:
    left, word, right = phrase.node(0), phrase.word(1).text, phrase.node(2)
    is_of_all = phrase.name == "compare_each" or (
        isinstance(right, Phrase) and right.name in EVERYONE
    )
    if is_of_all and (several := _several_in(lowering, phrase)):
        return _for_each(lowering, phrase, several)
    if not is_piece(right):
        value, other = _in_turn(lowering, left, right, lowering.topic)
        return op.compare(value, word, other)
    value, owner = lowering.term(left), _subject(left)
    if owner is None or _is_several_numbers(left, owner):
        hint = f"写出要比较的数值，如“{right.span.text}的体力值”。"
        raise Fault(right.span, "wrong-kind", "数不能和角色比较。", hint)
    return op.compare(value, word, lowering.term(_swapped(left, owner, right)))


def _is_several_numbers(number: Node, owner: Node) -> bool:
    """Whether it is more than one thing said of one piece, which could be said of another."""
    rest = set(nodes(number)) - set(nodes(owner))
    sums = ("plus", "minus", "piece_count", "cell_count", "token_count")
    return (isinstance(number, Phrase) and number.name in sums) or any(map(is_piece, rest))


def _several_in(lowering: Lowering, phrase: Phrase) -> Phrase | None:
    found = (one for one in phrases(phrase) if one.name in (*EVERYONE, "both", "those_pieces"))
    return next((one for one in found if one not in lowering.scope.fixed), None)


def _for_each(lowering: Lowering, phrase: Phrase, several: Phrase) -> Term:
    var, items, first = Var("piece"), pieces.listed(lowering, several), phrase.node(0)
    scope = replace(lowering.scope, fixed={**lowering.scope.fixed, several: var})
    fails = negate(_compare(replace(lowering, scope=scope), phrase))
    if isinstance(first, Phrase) and first.name == "distance_to":
        # Nobody counts a piece's distance from itself.
        ends = (pieces.one(replace(lowering, scope=scope), first.node(n))[0] for n in (0, 1))
        fails = all_of(negate(op.same(*ends)), fails)
    return negate(Exists(var, items, fails))


def _pair_in(node: Node) -> Phrase | None:
    """The 体力值或手牌数 of a comparison that is made of each."""
    if isinstance(node, Phrase) and node.name == "attribute_of":
        node = node.node(1)
    return node if isinstance(node, Phrase) and node.name in _PAIRS else None


def _swapped(node: Node, old: Node, new: Node) -> Node:
    if node is old or isinstance(node, Word) or old not in nodes(node):
        return new if node is old else node
    return replace(node, parts=tuple(part and _swapped(part, old, new) for part in node.parts))
