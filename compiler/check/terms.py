"""Lowers phrases to terms. Most need only their entry's template; the rest are spelt out here."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from sgc.compiler.check import cards, patterns, pieces
from sgc.compiler.check.binders import Binder, Fix
from sgc.compiler.check.scope import Mention, Scope
from sgc.compiler.diagnostics import Fault
from sgc.compiler.ir import NONE, YOU, Const, Symbol, Term, form
from sgc.compiler.syntax.tree import Node, Part, Phrase, Word, words
from sgc.compiler.vocabulary import ENTRIES, parts_of
from sgc.compiler.vocabulary.entry import Mode, Realm, Slot, Sort, Verb
from sgc.runtime.model.terms import Area, Reason, Way

_OPERATORS = {"为": "==", "不为": "!=", "大于": ">", "小于": "<", "不大于": "<=", "不小于": ">="}

_DEEDS = {
    "使用": "USED",
    "打出": "RESPONDED",
    "获得": "GAINED",
    "失去": "LOST",
    "弃置": "DISCARDED",
}


def _names_pile(phrase: Phrase) -> bool:
    is_kind = ENTRIES[phrase.name].sort is Sort.KIND
    return is_kind and any(word.kind == "PILE" for word in words(phrase))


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
    at_random: bool = False
    # Nothing follows the step in its block.
    alone: bool = True
    # Where a piece's cards are looked for when no area is named, if not in hand and equipment.
    area: str = ""
    # The pieces among which 最大 and 最小 are reckoned.
    peers: Term = field(default_factory=lambda: form("rt.at_hand(you)"))

    @property
    def realm(self) -> Realm:
        return self.verb.realm if self.verb else Realm.AT_HAND

    def testing(self) -> Lowering:
        """For a phrase that only asks something, and so can choose nothing."""
        return replace(self, verb=None)

    def reaching(self, phrase: Phrase) -> Lowering:
        """A phrase that names a private pile looks for its cards there."""
        names_pile = any(isinstance(p, Phrase) and _names_pile(p) for p in phrase.parts)
        return replace(self, area=Area.PILE.value) if names_pile else self

    def term(self, node: Node, it: Term = NONE) -> Term:
        if isinstance(node, Word):
            return Const(int(node.text)) if node.kind == "NUMBER" else self._variable(node)
        entry = ENTRIES[node.name]
        if node in self.scope.fixed:
            return self.scope.fixed[node]
        if node.name == "the_rest":
            # A batch still counts the cards that have been taken from it.
            return form("rt.Cards({batch})", batch=cards.known(self, node).term)
        if entry.sort is Sort.CARDS:
            return cards.known(self, node).term
        if not entry.python:
            return self._special(node, it)
        inner = (self if entry.sort is Sort.SOURCE else self.testing()).reaching(node)
        term = form(entry.python, **inner.parts(node, it))
        if entry.is_distance and self.anywhere:
            return form("{anywhere} or {near}", anywhere=self.anywhere, near=term)
        return term

    def parts(self, phrase: Phrase, it: Term = NONE) -> dict[str, Term]:
        """Everything that the phrase's templates can name."""
        entry = ENTRIES[phrase.name]
        found: dict[str, Term] = {"you": YOU, "doer": self.doer, "it": it, "peers": self.peers}
        found["area"] = Const(self.area) if self.area else Symbol("")
        # Past cards are handled where they still lie, and counted as they were at the time.
        found["batch"] = Symbol("card" if self.verb else "faces")
        found["duration"] = self.scope.duration
        found["use"] = self.scope.named["use"].term if "use" in self.scope.named else NONE
        if entry.refers:
            found["referent"] = self.scope.lookup(entry.refers, phrase.span).term
        for slot, part in zip(entry.slots, phrase.parts, strict=True):
            if slot.field:
                name, dot, path = slot.field.partition(".")
                subject = found.setdefault(name, self.scope.var(name))
                tested = form(f"{{subject}}{dot}{path}", subject=subject)
                found[slot.name] = patterns.test(self.testing(), slot, part, tested)
            elif isinstance(part, Phrase) and part.name in ("any_count", "up_to_count"):
                found[slot.name] = self.scope.var("number")
            elif part is None and slot.name == "zone":
                found[slot.name] = found["area"]
            else:
                found[slot.name] = self.value(slot, part, it)
        return found

    def value(self, slot: Slot, part: Part, it: Term = NONE) -> Term:
        if slot.mode is Mode.FLAG:
            return Const(part is not None)
        if part is None:
            blank = Const("") if slot.mode in (Mode.WORD, Mode.NATURE) else NONE
            return self.doer if slot.mode is Mode.OWNER else blank
        if slot.mode is Mode.PIECES:
            return pieces.listed(self.testing(), part)
        if slot.mode in (Mode.PIECE, Mode.OWNER):
            return pieces.one(self, part, self.verb.on_object if self.verb else 0)[0]
        if slot.mode is Mode.TERM:
            return self.term(part, it)
        if isinstance(part, Word):
            return self._word(slot.mode, part)
        if slot.mode is Mode.CARDS:
            return cards.handled(self, part)
        if slot.mode in (Mode.SKILL, Mode.SKILL_CLASS):
            return self._skill(part, as_class=slot.mode is Mode.SKILL_CLASS)
        it = self.scope.var("piece" if slot.mode is Mode.MEASURE else "card")
        return form("lambda {it}: {value}", it=it, value=self.testing().term(part, it))

    def _skill(self, phrase: Phrase, as_class: bool) -> Term:
        world, general = self.scope.world, self.scope.general
        if phrase.name == "this_skill":
            if general is None:
                hint = "写出技能的名字，加上〖〗。"
                raise Fault(phrase.span, "no-referent", "“此技能”只能写在武将的技能里。", hint)
            return Symbol("type(self)" if as_class else "self.name")
        name = phrase.word(0)
        if not as_class:
            world.skill_owners(name)
            return Const(name.text)
        owner = Const(world.skill_owner(name, general).name)
        return form("rt.skill(you, {owner}, {name})", owner=owner, name=Const(name.text))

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
            case Mode.DEEDS:
                return Symbol(
                    ", ".join(f"rt.Deed.{d}" for v, d in _DEEDS.items() if v in word.text)
                )
            case Mode.FACET:
                return Const(word.text[:2])
            case Mode.REASON:
                wanted = not word.text.startswith("不")
                return Const(tuple(one.value for one in Reason if (one in word.text) == wanted))
            case Mode.NATURE if word.text == "属性":
                raise Fault(word.span, "wrong-kind", "这里要写明是哪种属性。", "写“火焰”或“雷电”。")
            case Mode.FACTION:
                return Const(world.faction(word))
            case Mode.PILE:
                return Const(world.pile(word))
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
                return Const(word.text[:3] if word.kind == "AREA_OF" else word.text)

    def _variable(self, word: Word) -> Term:
        """X is worked out where it is first needed, and keeps that value for the ability."""
        scope, name = self.scope, word.text
        if name in scope.named:
            return scope.named[name].term
        if name not in scope.definitions:
            hint = f"加上一行，如“{name}为你的体力值”。"
            raise Fault(word.span, "undefined", f"没有说明{name}是多少。", hint)
        if name in self.defining:
            hint = f"改用一个确定的数，如“{name}为你的体力值+1”。"
            raise Fault(word.span, "undefined", f"{name}不能用它自己来定义。", hint)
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
                return inner._compare(left, phrase.word(1), phrase.node(2), phrase.phrase(0))
            case "gap_from":
                mine, theirs = (
                    inner.term(phrase.node(0), it),
                    inner._operand(phrase.node(1), phrase.phrase(0)),
                )
                gap = form("abs({mine} - {theirs})", mine=mine, theirs=theirs)
                return inner._compare(gap, phrase.word(2), phrase.node(3), None)
            case "compare":
                first = phrase.node(0)
                measured = isinstance(first, Phrase) and first.name == "attribute_of"
                attribute = first.phrase(1) if isinstance(first, Phrase) and measured else None
                return inner._compare(inner.term(first), phrase.word(1), phrase.node(2), attribute)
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
                past = patterns.past(inner, phrase.node(0), phrase.parts[1:])
                templates = {"times": "len({past})", "has_done": "{past}"}
                return form(templates.get(phrase.name, "not {past}"), past=past)
            case "who_did" | "who_did_not":
                past = patterns.past(inner, it, phrase.parts)
                return form("{past}" if phrase.name == "who_did" else "not {past}", past=past)
            case "same_kind":
                card = self.scope.them(phrase.span).term
                return form("{card}.kind.name", card=card)
            case "among":
                batch = self.scope.named["among"] = self.scope.those_cards(phrase.span, plural=True)
                return batch.term
            case "deck_top":
                hint = "先写“观看牌堆顶的两张牌”，再用“其中”或“这些牌”。"
                raise Fault(phrase.span, "bad-cards", "牌堆顶的牌只能按张数整个取用。", hint)
        assert not parts, phrase.name
        return self.scope.lookup(ENTRIES[phrase.name].refers, phrase.span).term

    def _compare(self, left: Term, word: Word, other: Node, attribute: Phrase | None) -> Term:
        operator, right = self._word(Mode.OPERATOR, word), self._operand(other, attribute)
        return form("{left} {operator} {right}", left=left, operator=operator, right=right)

    def _operand(self, other: Node, attribute: Phrase | None) -> Term:
        """手牌数大于你 compares with your 手牌数."""
        if not pieces.is_piece(other):
            return self.term(other)
        if attribute is None:
            hint = f"写出要比较的数值，如“{other.span.text}的体力值”。"
            raise Fault(other.span, "wrong-kind", "数不能和角色比较。", hint)
        return self.term(attribute, pieces.one(self, other)[0])
