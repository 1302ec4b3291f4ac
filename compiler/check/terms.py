"""Lowers phrases to terms. Most need only their entry's template; the rest are spelt out here."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from sgc.compiler.check import cards, patterns, pieces
from sgc.compiler.check.binders import Binder, Fix
from sgc.compiler.check.scope import Mention, Scope
from sgc.compiler.diagnostics import Fault
from sgc.compiler.ir import NONE, YOU, Const, Symbol, Term, form
from sgc.compiler.syntax.tree import Node, Part, Phrase, Word
from sgc.compiler.vocabulary import ENTRIES, parts_of
from sgc.compiler.vocabulary.entry import Mode, Realm, Slot, Sort, Verb
from sgc.runtime.model.terms import Way

_OPERATORS = {"为": "==", "不为": "!=", "大于": ">", "小于": "<", "不大于": "<=", "不小于": ">="}


@dataclass
class Lowering:
    """Lowers the phrases of one clause, and collects the binders that they call for."""

    scope: Scope
    binders: list[Binder] = field(default_factory=list)
    doer: Term = YOU
    # Set where a choice may be made: directly under an action.
    verb: Verb | None = None
    # In a card's 目标, the flag that waives tests of distance.
    anywhere: Term | None = None
    # The variables whose definitions are being lowered, to catch one that needs itself.
    defining: tuple[str, ...] = ()

    @property
    def realm(self) -> Realm:
        return self.verb.realm if self.verb else Realm.AT_HAND

    def testing(self) -> Lowering:
        """For a phrase that only asks something, and so can choose nothing."""
        return replace(self, verb=None)

    def term(self, node: Node, it: Term = NONE) -> Term:
        if isinstance(node, Word):
            return Const(int(node.text)) if node.kind == "NUMBER" else self._variable(node)
        entry = ENTRIES[node.name]
        if entry.sort is Sort.CARDS:
            return cards.known(self, node).term
        if not entry.python:
            return self._special(node, it)
        inner = self if entry.sort is Sort.SOURCE else self.testing()
        term = form(entry.python, **inner.parts(node, it))
        if entry.is_distance and self.anywhere:
            return form("{anywhere} or {near}", anywhere=self.anywhere, near=term)
        return term

    def parts(self, phrase: Phrase, it: Term = NONE) -> dict[str, Term]:
        """Everything that the phrase's templates can name."""
        entry = ENTRIES[phrase.name]
        found: dict[str, Term] = {"you": YOU, "doer": self.doer, "it": it}
        if entry.refers:
            found["referent"] = self.scope.lookup(entry.refers, phrase.span).term
        for slot, part in zip(entry.slots, phrase.parts, strict=True):
            if slot.field:
                name, dot, path = slot.field.partition(".")
                subject = found.setdefault(name, self.scope.var(name))
                tested = form(f"{{subject}}{dot}{path}", subject=subject)
                found[slot.name] = patterns.test(self.testing(), slot, part, tested)
            elif part is None and slot.mode is Mode.PIECE and entry.sort is Sort.SOURCE:
                found[slot.name] = self.doer
            else:
                found[slot.name] = self.value(slot, part, it)
        return found

    def value(self, slot: Slot, part: Part, it: Term = NONE) -> Term:
        if slot.mode is Mode.FLAG:
            return Const(part is not None)
        if part is None:
            return Const("") if slot.mode is Mode.WORD else NONE
        if slot.mode is Mode.PIECE:
            return pieces.one(self, part, self.verb.on_object if self.verb else 0)[0]
        if slot.mode is Mode.TERM:
            return self.term(part, it)
        if isinstance(part, Word):
            return self._word(slot.mode, part)
        if slot.mode is Mode.CARDS:
            return cards.handled(self, part)
        card = self.scope.var("card")
        return form("lambda {card}: {test}", card=card, test=self.testing().term(part, card))

    def _word(self, mode: Mode, word: Word) -> Term:
        world = self.scope.world
        match mode:
            case Mode.OPERATOR:
                return Symbol(_OPERATORS.get(word.text, word.text))
            case Mode.SIDE:
                return Symbol("you.side" if word.text == "己方" else "you.side.opponent")
            case Mode.PERIOD:
                return Const(patterns.period_of(word))
            case Mode.WAYS:
                return Const(tuple(way.value for way in Way if way in word.text))
            case Mode.CELL:
                return Const(world.cell(word))
            case Mode.CARD_NAME:
                return Const(world.card(word).name)
            case Mode.EVENT_NAME:
                return Const(world.event(word).name)
            case Mode.ANY_NAME:
                return Const(world.any_card(word).name)
            case Mode.TRAIT_NAME:
                return Const(world.trait(word))
            case _:
                return Const(word.text)

    def _variable(self, word: Word) -> Term:
        """X is worked out where it is first needed, and keeps that value for the ability."""
        scope, name = self.scope, word.text
        if name in scope.named:
            return scope.named[name].term
        if name not in scope.definitions:
            hint = f"加上一行，如“{name}为你的体力值”。"
            raise Fault(word.span, "undefined", f"没有说明{name}是多少。", hint)
        if name in self.defining:
            raise Fault(word.span, "undefined", f"{name}不能用它自己来定义。")
        inner = replace(self, verb=None, doer=YOU, defining=(*self.defining, name))
        value = inner.term(scope.definitions[name].value)
        var = scope.var(name.lower())
        self.binders.append(Fix(var, value))
        scope.named[name] = Mention(name, var)
        return var

    def _special(self, phrase: Phrase, it: Term) -> Term:
        inner, parts = self.testing(), parts_of(phrase)
        match phrase.name:
            case "attribute_of":
                return inner.term(phrase.node(1), pieces.one(inner, phrase.node(0))[0])
            case "measured":
                left = inner.term(phrase.node(0), it)
                return inner._comparison(left, phrase, phrase.phrase(0))
            case "compare":
                first = phrase.node(0)
                measured = isinstance(first, Phrase) and first.name == "attribute_of"
                attribute = first.phrase(1) if isinstance(first, Phrase) and measured else None
                return inner._comparison(inner.term(first), phrase, attribute)
            case "card_is" | "card_is_not":
                test = inner.term(phrase.node(1), inner.term(phrase.node(0)))
                return test if phrase.name == "card_is" else form("not {test}", test=test)
            case "piece_is":
                return pieces.satisfy(inner, phrase.node(0), phrase.phrase(1))
            case "exists":
                return pieces.listed(inner, phrase.node(0))
            case "none_exists":
                return form("not {found}", found=pieces.listed(inner, phrase.node(0)))
            case "piece_count":
                return form("len({found})", found=pieces.listed(inner, phrase.node(0)))
            case "times" | "has_done" | "has_not_done":
                past = patterns.past(inner, phrase.node(0), phrase.word(1), phrase.phrase(2))
                templates = {"times": "len({past})", "has_done": "{past}"}
                return form(templates.get(phrase.name, "not {past}"), past=past)
            case "among":
                return self.scope.those_cards(phrase.span, plural=True).term
            case "deck_top":
                hint = "先写“观看牌堆顶的两张牌”，再用“其中”或“这些牌”。"
                raise Fault(phrase.span, "bad-cards", "牌堆顶的牌只能按张数整个取用。", hint)
        assert not parts, phrase.name
        return self.scope.lookup(ENTRIES[phrase.name].refers, phrase.span).term

    def _comparison(self, left: Term, phrase: Phrase, attribute: Phrase | None) -> Term:
        """手牌数大于你 compares with your 手牌数."""
        other = phrase.node(2)
        if not pieces.is_piece(other):
            right = self.term(other)
        elif attribute:
            right = self.term(attribute, pieces.one(self, other)[0])
        else:
            hint = f"写出要比较的数值，如“{other.span.text}的体力值”。"
            raise Fault(other.span, "wrong-kind", "数不能和角色比较。", hint)
        operator = self._word(Mode.OPERATOR, phrase.word(1))
        return form("{left} {operator} {right}", left=left, operator=operator, right=right)
