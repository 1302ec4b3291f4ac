"""Lowers a phrase for pieces in each of its three roles: one piece, a test, or a list."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from sgc.compiler.check import references
from sgc.compiler.check.binders import Note, PickPieces, Pieces, is_loop
from sgc.compiler.check.references import EVERYONE, is_reference, is_the_target, reference
from sgc.compiler.check.scope import CROWD, Mention
from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax.parts import CHOICES, is_several
from sgc.compiler.syntax.tree import Node, Part, Phrase, Word, phrases, words
from sgc.compiler.vocabulary import ENTRIES
from sgc.compiler.vocabulary.entry import PieceScope, SlotType
from sgc.compiler.vocabulary.spelling import say
from sgc.compiler.vocabulary.terms import (
    NONE,
    ONE,
    SELF,
    TRUE,
    YOU,
    Exists,
    Function,
    Term,
    Var,
    all_of,
    any_of,
    free,
    get,
    negate,
    op,
    where,
)
from sgc.runtime.outlook import Who

if TYPE_CHECKING:
    from sgc.compiler.check.lowering import Lowering

__all__ = ["EVERYONE", "is_reference", "is_the_target", "reference"]

_COUNTED = ("some_pieces", "up_to_pieces", "at_least_pieces")
# These single pieces out, so a group that has one needs no 一名 or 所有 to be acted on.
_TELLING = (
    *("has_mark", "who_did", "such_that", "was_chosen", "has_won", "has_not_won", "fighting_with"),
)
_EXTREMES = ("extreme_in", "extreme_of_all", "nearest")
# These say how pieces are chosen, and what has to hold of those chosen together.
_OF_CHOOSING = ("picked_by", "by_lot")
_JOINT = ("all_equal", "all_unequal", "one_faction", "many_factions", "total_is", "spread_is")
_POOLS = {
    PieceScope.FIGHT: op.at_hand(YOU),
    PieceScope.AT_HAND: op.at_hand(YOU),
    PieceScope.MAP: op.on_map(YOU),
    PieceScope.IN_SERVICE: op.in_service(YOU),
    PieceScope.EVER: get.pieces(YOU),
}
_HINTS = {"enemies": "enemy", "allies": "ally", "generals": "general", "lords": "lord"}
_GROUPS = {
    ("enemies", ""): Who.ENEMIES,
    ("allies", ""): Who.ALLIES,
    ("others", ""): Who.OTHERS,
    ("side_pieces", "己方"): Who.OWN_SIDE,
    ("generals", "己方"): Who.OWN_GENERALS,
    ("generals", "敌方"): Who.ENEMY_GENERALS,
    ("generals", ""): Who.GENERALS,
}


def acted_on(lowering: Lowering, node: Node, is_direct: bool, is_sole: bool = False) -> Term:
    """A verb's object, or else a piece that one of its parts belongs to or is measured from.

    One that `is_sole` could not be several, and so needs no 一名.
    """
    verb = lowering.verb
    is_settled = is_reference(node) or references.is_the_lord(node)
    if verb and isinstance(node, Phrase) and node.name == "group" and not is_settled:
        traits = {one.name for one in _traits(node)}
        is_given = is_direct and any(slot.type is SlotType.CARDS for slot in verb.slots)
        if is_sole or _is_picked(node) or (is_given and traits.intersection(_TELLING + _EXTREMES)):
            node = _one_of(node)
        elif not (_is_unique(node) or (traits.intersection(_TELLING) and not verb.together)):
            raise _not_one(node, choosing=True)
    if verb and (is_direct or not verb.own_cards) and references.is_pronoun(node):
        # Nobody aims at itself, or takes its own cards, under the name 其.
        return single(lowering, reference(lowering, node, besides=lowering.doer), node)
    return one(lowering, node, verb.on_object if verb else 0)[0]


def _one_of(group: Phrase) -> Phrase:
    return Phrase("some_pieces", (Word("NUMBER", "1", group.span), group, None), group.span)


def _is_unique(group: Phrase) -> bool:
    """唯一 leaves one piece at most, so it needs no 一名."""
    return any(word.kind == "only" for word in words(group.parts[0]))


def _is_picked(group: Phrase) -> Phrase | None:
    return next((one for one in _traits(group) if one.name in _OF_CHOOSING), None)


def _traits(group: Phrase) -> list[Phrase]:
    return _halves(group.parts[0], "both_traits", "stacked")


def _halves(part: Part, *joints: str) -> list[Phrase]:
    if not isinstance(part, Phrase):
        return []
    if part.name not in joints:
        return [part]
    return [one for half in part.parts for one in _halves(half, *joints)]


def one(lowering: Lowering, node: Node, intent: int = 0) -> tuple[Term, Mention]:
    """The piece to act with, and how later clauses know it. Several pieces make a loop."""
    if isinstance(node, Phrase) and node in lowering.scope.fixed:
        return (term := lowering.scope.fixed[node]), Mention(say(node), term)
    if is_reference(node) or references.is_the_lord(node):
        found = reference(lowering, node)
        return single(lowering, found, node), found
    assert isinstance(node, Phrase)
    if node.name == "group" and (_is_unique(node) or _is_picked(node)):
        node = _one_of(node)
    elif node.name == "group" and node.parts[0] and lowering.verb:
        node = Phrase("all_pieces", (node,), node.span)
    elif node.name == "either" and lowering.verb and not any(map(is_several, node.parts)):
        among = Phrase("among_pieces", (node,), node.span)
        node = _one_of(Phrase("group", (among, Phrase("anyone", (), node.span)), node.span))
    if lowering.verb is None or node.name in ("group", "either"):
        raise _not_one(node, choosing=lowering.verb is not None)
    scope = lowering.scope
    if node.name == "both":
        pair = [_members(lowering, node.node(index), intent) for index in (0, 1)]
        found = Mention(say(node), Var("pieces"), plural=True)
        return _loop(lowering, op.merged(*pair), found), found
    binder = _binder(lowering, node, intent)
    lowering.binders.append(binder)
    if isinstance(binder, PickPieces) and references.remembers_choices(scope):
        chosen = op.list(binder.var) if binder.single else binder.group
        lowering.binders.append(Note(op.note_chosen(SELF, YOU, chosen)))
    _count_choice(
        lowering, binder, _fits(lowering.testing(), _group_of(node).phrase(1), binder.var)
    )
    is_single = isinstance(binder, PickPieces) and binder.single
    found = Mention(say(node), binder.var if is_single else binder.group, plural=not is_single)
    crowd = binder.group if isinstance(binder, PickPieces) else found.label
    scope.crowds[binder.var] = scope.crowds[binder.group] = crowd
    if lowering.doer is not YOU:
        # A doer that goes without saying is as much in the reader's mind.
        scope.recall(lowering.doer)
    # Within its own step, a loop's piece is the one whose turn it is.
    scope.mention(found._replace(term=binder.var, plural=False), alias_of(node))
    return binder.var, found


def single(lowering: Lowering, found: Mention, node: Node | None = None) -> Term:
    if not found.plural:
        return found.term
    if lowering.verb is None and node is not None:
        message = f"“{node.span.text}”指的是“{found.label}”，不止一名。"
        hint = f"要逐个处理，就写“依次对{found.label}执行：”，再在下面用“其”。"
        raise Fault(node.span, "not-one", message, hint)
    return _loop(lowering, found.term, found._replace(term=Var("pieces")))


def take_in_turn(lowering: Lowering, piece: Term, group: Mention) -> None:
    """While several pieces act one by one, 其 is the one whose turn it is."""
    scope, loops = lowering.scope, [one for one in lowering.binders if is_loop(one)]
    if [one.var for one in loops if isinstance(one, Pieces)] == [piece]:
        for index, one in enumerate(scope.pieces):
            if one.plural and one.term is group.term:
                scope.named[CROWD] = one
                scope.pieces[index] = one._replace(term=piece, plural=False)


def _loop(lowering: Lowering, items: Term, group: Mention) -> Var:
    assert isinstance(group.term, Var)
    binder, crowds = Pieces(Var("piece"), items, TRUE, group.term), lowering.scope.crowds
    crowds[binder.var] = crowds[binder.group] = crowds.get(items, binder.group)
    lowering.binders.append(binder)
    return binder.var


def _members(lowering: Lowering, node: Node, intent: int) -> Term:
    """One half of A和B, as a list."""
    if isinstance(node, Phrase) and node.name in (*EVERYONE, "group"):
        return listed(lowering, node)
    if is_reference(node) and (found := reference(lowering, node)).plural:
        return found.term
    term, found = one(lowering, node, intent)
    if found.plural and isinstance(choice := lowering.binders[-1], PickPieces):
        # The loop is over both halves together.
        choice.at_once = True
        lowering.scope.pieces[-1] = lowering.scope.pieces[-1]._replace(term=found.term, plural=True)
        return found.term
    if found.plural:
        raise Fault(node.span, "not-one", "“和”的这一边不能有多名角色。", "请分成两句写。")
    return op.list(term)


def alias_of(node: Node) -> str | None:
    alias = (
        node.parts[-1]
        if isinstance(node, Phrase) and node.name in (*CHOICES, "each_piece")
        else None
    )
    return alias.text if isinstance(alias, Word) else None


def _binder(lowering: Lowering, phrase: Phrase, intent: int) -> Pieces:
    group = _group_of(phrase)
    var, names = (
        Var(_hint(group), _camp(group.phrase(1))),
        Var("chosen" if phrase.name in CHOICES else "everyone"),
    )
    earlier = _earlier(lowering, group) if phrase.name == "another_piece" else []
    is_choice = phrase.name not in EVERYONE
    picked = _is_picked(group) if is_choice else None
    chooser = (
        one(lowering.testing(), picked.node(0))[0] if picked and picked.parts else lowering.doer
    )
    firsts = [one for one in lowering.binders if isinstance(one, PickPieces)]
    if phrase.name == "another_piece" and firsts and not picked:
        # 一名角色…另一名角色 are chosen as a pair.
        chooser = firsts[-1].chooser
    at_random = lowering.at_random or bool(picked and not picked.parts)
    pool, test = _pool(lowering, group), _group_test(lowering, group, var, is_choice)
    if phrase.name in EVERYONE:
        return Pieces(var, pool, test, names)
    test = all_of(test, _is_new(earlier, var))
    count = lowering.testing().term(phrase.node(0)) if phrase.name in _COUNTED else ONE
    least = ONE if phrase.name == "up_to_pieces" else count
    most = NONE if phrase.name in ("any_pieces", "at_least_pieces") else count
    reach = max(lowering.reach, _reach(group))
    binder = PickPieces(var, pool, test, names, chooser, least, most, intent, at_random, reach)
    if joint := [one for one in _traits(group) if one.name in _JOINT]:
        if binder.single:
            message = f"“{joint[0].span.text}”说的是几名角色之间的关系。"
            raise Fault(joint[0].span, "not-one", message, "写出与谁相比，如“体力值与你相同”。")
        party = Var("party")
        binder.together = Function(party, all_of(*(lowering.term(one, party) for one in joint)))
    return binder


def _earlier(lowering: Lowering, group: Phrase) -> list[Mention]:
    """With nobody named, 另一名其他角色 can only be other than the one who has acted on you."""
    scope = lowering.scope
    if scope.pieces or group.phrase(1).name != "others":
        return scope.pieces[:]
    return [scope.named[key] for key in ("user", "source") if key in scope.named]


def _is_new(earlier: list[Mention], it: Term) -> Term:
    return all_of(*(negate(_is_one_of(it, one)) for one in earlier))


def _is_one_of(it: Term, found: Mention) -> Term:
    return (op.is_in if found.plural else op.same)(it, found.term)


def _count_choice(lowering: Lowering, binder: Pieces, role: Term) -> None:
    """Under 每名角色限一次, the first piece to be chosen is the one counted."""
    keyed = lowering.scope.keyed
    if isinstance(binder, PickPieces) and keyed and (tally := keyed.take("每名角色")):
        binder.test = all_of(binder.test, op.allows(tally, binder.var))
        # The clauses before the choice may change anything about a piece but who it is.
        lasting = all_of(role, op.allows(tally, binder.var))
        if set(free(lasting)) <= {YOU, SELF, binder.var}:
            keyed.is_left = Exists(binder.var, binder.pool, lasting)
        lowering.binders.append(Note(op.count(tally, binder.var)))


def _hint(group: Phrase) -> str:
    return _HINTS.get(group.phrase(1).name, "piece")


def _camp(role: Phrase) -> Who:
    if role.name == "others" and (inner := _camp(role.phrase(0))) is not Who.EVERYONE:
        return inner
    side = next((one.text for one in role.parts if isinstance(one, Word)), "")
    return _GROUPS.get((role.name, side if side in ("", "己方") else "敌方"), Who.EVERYONE)


def stand_in(lowering: Lowering, node: Node) -> Term:
    """For an outlook, which needs to know only who is meant, or of which group."""
    if is_reference(node):
        return reference(replace(lowering, scope=lowering.scope.child()), node).term
    assert isinstance(node, Phrase)
    if node.name in ("both", "either"):
        return stand_in(lowering, node.node(0))
    group = node if node.name == "group" else _group_of(node)
    return Var("piece", group=_camp(group.phrase(1)))


def _not_one(node: Phrase, choosing: bool) -> Fault:
    text = say(node)
    if node.name == "either":
        return Fault(node.span, "not-one", f"这里不能用“{text}”。", "请写“一名……”或分成两句。")
    if choosing or node.name == "group":
        hint = f"写成“一名{text}”或“每名{text}”；条件里可以写“有{text}”。"
        return Fault(node.span, "not-one", f"“{text}”没有说明是哪一名。", hint)
    hint = "先在前一句写“选择一名……”，再用“其”；或者写“有……的敌军”。"
    return Fault(node.span, "not-one", f"这里需要一名确定的角色，不能是“{text}”。", hint)


def _pool(lowering: Lowering, group: Phrase) -> Term:
    return _POOLS[max(lowering.reach, _reach(group))]


def _reach(phrase: Phrase) -> PieceScope:
    """Only what is said of the group itself counts, not what is said of other pieces in it."""
    nested = ("group", "both_traits", "stacked", "either_trait", "others")
    inner = [p for p in phrase.parts if isinstance(p, Phrase) and phrase.name in nested]
    return max([ENTRIES[phrase.name].scope, *map(_reach, inner)])


def _group_test(lowering: Lowering, group: Phrase, it: Term, is_choice: bool = False) -> Term:
    """最大 and 最小 are reckoned among those that fit the role, and any 的 phrase beside them."""
    asking = replace(lowering.testing(), in_passing=True)
    for stray in _traits(group):
        if stray.name in (*_OF_CHOOSING, *_JOINT) and not is_choice:
            hint = "要指前面选过的角色，写“其”或“这些角色”。"
            raise Fault(stray.span, "not-one", f"这里不挑选角色，不能写“{stray.span.text}”。", hint)
    traits = [one for one in _halves(group.parts[0], "stacked") if one.name not in _JOINT]
    ranked = [one for one in traits if any(p.name in _EXTREMES for p in phrases(one))]
    plain = [group.phrase(1), *(one for one in traits if one not in ranked)]
    test = all_of(*(_fits(asking, one, it) for one in plain))
    if not ranked:
        return test
    peer = Var("peer")
    peers = where(
        peer, _pool(lowering, group), all_of(*(_fits(asking, one, peer) for one in plain))
    )
    # Whoever has no such mark does not have the most of them.
    marks = [
        one.node(0) for one in ranked if one.name in _EXTREMES[:2] and say(one.node(2)) == "最大"
    ]
    some = (
        op.compare(asking.term(one, it), "大于", 0)
        for one in phrases(marks)
        if one.name == "mark_count"
    )
    return all_of(test, *some, *(replace(asking, peers=peers).term(one, it) for one in ranked))


def _fits(lowering: Lowering, trait: Phrase, it: Term) -> Term:
    """With no card in use, 目标角色 are those of the card that deals the damage, or the skill's."""
    scope = lowering.scope
    if trait.name == "others":
        return all_of(_fits(lowering, trait.phrase(0), it), negate(op.same(it, lowering.centre)))
    if trait.name != "targets" or "use" in scope.named:
        return lowering.term(trait, it)
    if "implied card" in scope.named:
        return op.is_in(it, op.targets_of(scope.named["implied card"].term))
    chosen = [one for one in scope.pieces if one.plural]
    return _is_one_of(it, chosen[0]) if len(chosen) == 1 else lowering.term(trait, it)


def matches(lowering: Lowering, node: Node, it: Term) -> Term:
    """Whether `it` is one of the pieces that the phrase describes."""
    is_hit = "implied card" in lowering.scope.named and "target" not in lowering.scope.named
    if is_reference(node) and not (is_hit and isinstance(node, Phrase) and is_the_target(node)):
        return _is_one_of(it, reference(lowering, node))
    assert isinstance(node, Phrase)
    if node.name in ("both", "either"):
        return any_of(matches(lowering, node.node(0), it), matches(lowering, node.node(1), it))
    if node.name == "another_piece":
        earlier = [*lowering.scope.pieces, *[Mention("", one) for one in [lowering.topic] if one]]
        return all_of(_group_test(lowering, _group_of(node), it), _is_new(earlier, it))
    if node.name in CHOICES and (node.name != "some_pieces" or say(node.node(0)) != "1"):
        raise Fault(node.span, "not-one", "这里一次只涉及一名角色。", "请写“一名”。")
    return _group_test(lowering, node if node.name == "group" else _group_of(node), it)


def _group_of(phrase: Phrase) -> Phrase:
    return phrase.phrase(1 if phrase.name in _COUNTED else 0)


def listed(lowering: Lowering, node: Node) -> Term:
    """All the pieces that the phrase describes."""
    if is_reference(node):
        found = reference(lowering, node)
        return found.term if found.plural else op.list(found.term)
    assert isinstance(node, Phrase)
    if node.name in ("both", "either"):
        pair = [listed(lowering, node.node(index)) for index in (0, 1)]
        return op.merged(*pair)
    group = node if node.name == "group" else _group_of(node)
    var = Var(_hint(group))
    return where(var, _pool(lowering, group), _group_test(lowering, group, var))


def satisfy(lowering: Lowering, node: Node, states: Phrase) -> Term:
    """Of several pieces, A或B asks that one be so, and any other phrase that all be."""
    is_settled = is_reference(node) or references.is_the_lord(node)
    if is_settled and not (found := reference(lowering, node)).plural:
        return lowering.term(states, found.term)
    if isinstance(node, Phrase) and node.name in (*CHOICES, "group"):
        raise _not_one(node, choosing=False)
    var, items = Var("piece"), listed(lowering, node)
    if isinstance(node, Phrase) and node.name == "either":
        return Exists(var, items, lowering.term(states, var))
    return negate(Exists(var, items, negate(lowering.term(states, var))))
