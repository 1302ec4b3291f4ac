"""Resolves the words for a piece that is already settled: 你, 其, 自己, 己方主公, A."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sgc.compiler import ir
from sgc.compiler.check.scope import CROWD, DESCRIBED, YOURSELF, Mention, Scope
from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax.parts import CHOICES
from sgc.compiler.syntax.tree import Node, Part, Phrase, Word
from sgc.compiler.vocabulary import ENTRIES
from sgc.compiler.vocabulary.entry import Sort
from sgc.compiler.vocabulary.spelling import say
from sgc.compiler.vocabulary.terms import NONE, YOU, Term, Var, get, op

if TYPE_CHECKING:
    from sgc.compiler.check.lowering import Lowering

EVERYONE = ("each_piece", "all_pieces")
_NOT_REFERENCES = (*CHOICES, *EVERYONE, "group", "both", "either")


def is_piece(node: Part) -> bool:
    if isinstance(node, Word):
        return node.kind in ("PIECE", "ALIAS")
    return node is not None and ENTRIES[node.name].sort is Sort.PIECE


def is_reference(node: Node) -> bool:
    return isinstance(node, Word) or node.name not in _NOT_REFERENCES or is_the_target(node)


def is_the_target(node: Phrase) -> bool:
    """目标角色 by itself is 目标."""
    return node.name == "group" and node.parts[0] is None and node.phrase(1).name == "targets"


def is_the_lord(node: Node) -> bool:
    """主公 by itself is one piece where one is needed, and elsewhere any lord."""
    return isinstance(node, Phrase) and node.name == "group" and say(node) == "主公"


def is_pronoun(node: Part) -> bool:
    return isinstance(node, Phrase) and node.name in ("that_piece", "opposite")


def has_other(scope: Scope) -> bool:
    """Whether there is anyone for 其 to mean."""
    return bool(scope.pieces) or "implied piece" in scope.named


def reference(lowering: Lowering, node: Node, besides: Term | None = None) -> Mention:
    scope = lowering.scope
    if isinstance(node, Word):
        return _labelled(lowering, node)
    match node.name:
        case "you":
            return _you(scope, node)
        case "opposite" | "that_piece" if found := _other_party(lowering, node):
            return found
        case "opposite" if not (scope.in_fight or has_other(scope) or lowering.resumed):
            # On the map it is the other player, who chooses through its lord.
            return Mention("对方", get.lord(get.opponent(get.side(YOU))))
        case "that_piece" | "opposite":
            return _that_piece(lowering, node, besides)
        case "unsaid" | "oneself":
            return _topic(lowering, node)
        case "those_pieces":
            return _those_pieces(scope, node)
        case "group" if is_the_lord(node):
            named = (one for one in scope.pieces if one.label in ("主公", "一名主公"))
            return _noted(lowering, next(named, Mention("主公", op.the_lord(YOU))))
        case "timed":
            hint = "把“本回合”移到这句话的开头。"
            message = f"这里不能给“{node.node(0).span.text}”加上时间。"
            raise Fault(node.span, "misplaced", message, hint)
    return _titled(lowering, node)


def _you(scope: Scope, node: Phrase) -> Mention:
    if "no you" in scope.named:
        raise Fault(node.span, "no-referent", "测试里没有“你”。", "请写角色的称呼，如“甲”。")
    return YOURSELF


def _labelled(lowering: Lowering, word: Word) -> Mention:
    if word.kind == "PIECE":
        return Mention(word.text, op.look_up(ir.SEATED, word.text))
    if word.text not in lowering.scope.named:
        hint = f"先给一名角色加上代号，如“一名敌军{word.text}”。"
        raise Fault(word.span, "no-referent", f"前面没有代号为{word.text}的角色。", hint)
    return _recalled(lowering, lowering.scope.named[word.text], "")


def _recalled(lowering: Lowering, found: Mention, called: str) -> Mention:
    if not lowering.in_passing:
        lowering.scope.recall(found.term, called)
    return found


def _that_piece(lowering: Lowering, node: Phrase, besides: Term | None = None) -> Mention:
    if lowering.resumed is not None:
        return Mention("其", lowering.resumed)
    # X is defined apart from where it is used, so no piece is the last one before it.
    found = lowering.scope.that_piece(node.span, besides, only=bool(lowering.defining))
    return _recalled(lowering, found, node.span.text)


def _other_party(lowering: Lowering, node: Phrase) -> Mention | None:
    """With nobody else named: whoever aims a card at you, or for 对方, whoever hits you."""
    named = lowering.scope.named
    target, actor = named.get("target"), named.get("user")
    if node.name == "opposite":
        actor = named.get("source", actor)
    if not (target and actor) or target.plural or has_other(lowering.scope) or lowering.resumed:
        return None
    return Mention("对方", op.if_else(op.same(target.term, YOU), actor.term, target.term))


def _topic(lowering: Lowering, node: Phrase) -> Mention:
    topic = lowering.testing().topic
    is_plain = node.name == "oneself" or not has_other(lowering.scope)
    if topic is None and (is_plain or (lowering.in_passing and not lowering.defining)):
        return _you(lowering.scope, node)
    if topic is None or topic is NONE:
        raise Fault(node.span, "no-referent", "这里没有说明是谁的。", "写出“你”或“其”。")
    return Mention("自己", topic)


def _those_pieces(scope: Scope, node: Phrase) -> Mention:
    if described := scope.named.get(DESCRIBED):
        # They are found anew each time, so they can be asked for only before anything is done.
        scope.named[DESCRIBED] = described._replace(term=NONE)
        found = [described] if described.term is not NONE else []
    else:
        found = [one for one in (*scope.pieces, scope.named.get(CROWD)) if one and one.plural]
        found = found or _several_at_hand(scope)
    if not found:
        hint = "先写“选择至多两名角色”这样的动作。"
        raise Fault(node.span, "no-referent", "前面没有选定几名角色。", hint)
    return found[-1]


def _several_at_hand(scope: Scope) -> list[Mention]:
    """The pieces that one clause has named singly, or else the targets of the card in use."""
    latest = [one.term for one in scope.pieces if one.clause is scope.pieces[-1].clause]
    if len(latest) > 1:
        return [Mention("这些角色", op.list(*latest), plural=True)]
    if "use" not in scope.named or any(isinstance(one.term, Var) for one in scope.pieces):
        return []
    return [Mention("这些角色", get.targets(scope.named["use"].term), plural=True)]


def _titled(lowering: Lowering, node: Phrase) -> Mention:
    """A piece that is known by what it is: 伤害来源, 你的下家."""
    scope, entry = lowering.scope, ENTRIES["target" if node.name == "group" else node.name]
    chosen = [one for one in scope.pieces if isinstance(one.term, Var)]
    if entry.refers == "target" and "target" not in scope.named and len(chosen) == 1:
        # With no card in use, the target is the skill's.
        return _recalled(lowering, chosen[0], "")
    if entry.term is None:
        found = scope.lookup(entry.refers, node.span)._replace(label=say(node))
    elif node.name == "card_targets":
        return Mention(say(node), lowering.term(node), plural=True)
    else:
        found = Mention(say(node), lowering.term(node))
    return _noted(lowering, found)


def _noted(lowering: Lowering, found: Mention) -> Mention:
    scope = lowering.scope
    same = (one for one in scope.pieces if found.label == one.label or found.term == one.term)
    if earlier := next(same, None):
        _recalled(lowering, earlier, "")
    elif lowering.in_passing:
        scope.pieces.insert(0, found)
    else:
        scope.mention(found)
    return found


def remembers_choices(scope: Scope) -> bool:
    """Only a general that asks about its choices pays for keeping them."""
    return scope.general is not None and any(
        one.name == "was_chosen" for skill in scope.general.skills for one in skill.phrases
    )
