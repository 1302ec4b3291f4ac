"""Lowers phrases to terms. Most need only their entry's own; the rest are spelt out here."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from sgc.compiler.check import (
    cards,
    cells,
    facts,
    history,
    mentions,
    patterns,
    pieces,
    skills,
    uses,
)
from sgc.compiler.check.binders import Binder, Fix
from sgc.compiler.check.scope import Mention, Scope
from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax.tree import Node, Part, Phrase, Word, words
from sgc.compiler.vocabulary import ENTRIES, parts_of
from sgc.compiler.vocabulary.entry import PieceScope, Slot, SlotType, Sort, Verb
from sgc.compiler.vocabulary.map import ON_THE_MAP
from sgc.compiler.vocabulary.terms import (
    FALSE,
    NONE,
    YOU,
    Const,
    Function,
    Term,
    Var,
    all_of,
    fill,
    flag,
    get,
    negate,
    op,
    shared,
)
from sgc.runtime.model.terms import Area, Reason, Way

_WAYS = (*(way.value for way in Way), "弃置", "获得")
_AT_HAND = op.at_hand(YOU)


def _names_pile(phrase: Phrase) -> bool:
    is_kind = ENTRIES[phrase.name].sort is Sort.KIND
    return is_kind and any(word.kind == "PILE" for word in words(phrase))


def _has_one_partner(verb: Phrase) -> bool:
    if verb.name in ("give", "give_to"):
        given = parts_of(verb)["cards"]
        return (
            isinstance(given, Phrase)
            and given.name == "selection"
            and cards.is_one(given.phrase(1))
        )
    return verb.name in ("contest", "swap_zones", "swap_seats", "swap_cells", "duel")


def _refuse_range(minus: Phrase) -> None:
    """Nobody means 1-2 as a subtraction."""
    low, high = minus.parts
    if not (isinstance(low, Word) and isinstance(high, Word) and low.kind == "NUMBER"):
        return
    if int(low.text) < (int(high.text) if high.kind == "NUMBER" else 2):
        hint = f"若指由玩家挑一个数，写“至多{high.span.text}”；有下限的，用“选择一项”分开写。"
        raise Fault(
            minus.span, "bad-number", f"“{minus.span.text}”像是范围，这里却只能是减法。", hint
        )


@dataclass
class Lowering:
    """Lowers the phrases of one clause, and collects the binders that they call for."""

    scope: Scope
    binders: list[Binder] = field(default_factory=list)
    doer: Term = YOU
    # Set where a choice may be made: directly under an action.
    verb: Verb | None = None
    # In a card's 目标, the flag that waives tests of distance.
    anywhere: Term = FALSE
    # The variables whose definitions are being lowered, to catch one that needs itself.
    defining: tuple[str, ...] = ()
    at_random: bool = False
    # Nothing follows the step in its block.
    alone: bool = True
    # Where a piece's cards are looked for when no area is named, if not in hand and equipment.
    area: str = ""
    # The pieces among which 最大 and 最小 are reckoned.
    peers: Term = _AT_HAND
    # Whose a thing is, or who is meant, where the words leave that out; and 自己.
    topic: Term | None = None
    # In a relative clause that has 其 for the piece described, that piece.
    resumed: Term | None = None
    # A piece that is named in a relative clause or in X's definition does not take over 其.
    in_passing: bool = False
    # The piece that 其他 leaves out.
    centre: Term = YOU

    @property
    def reach(self) -> PieceScope:
        return self.verb.scope if self.verb else PieceScope.AT_HAND

    def testing(self) -> Lowering:
        """For a phrase that only asks something, and so can choose nothing."""
        if self.verb is None:
            return self
        return replace(self, verb=None, topic=self.doer if self.topic is None else self.topic)

    def reaching(self, phrase: Phrase) -> Lowering:
        """A phrase that names a private pile looks for its cards there."""
        names_pile = any(isinstance(p, Phrase) and _names_pile(p) for p in phrase.parts)
        return replace(self, area=Area.PILE.value) if names_pile else self

    def term(self, node: Node, it: Term = NONE) -> Term:
        if isinstance(node, Word):
            return Const(int(node.text)) if node.kind == "NUMBER" else self._variable(node)
        if node in self.scope.fixed:
            return self.scope.fixed[node]
        if node.negated:
            # What waives distance lets a piece in; it keeps none out.
            return negate(replace(self, anywhere=FALSE)._affirmed(replace(node, negated=False), it))
        if each := facts.for_each_kind(node):
            return all_of(*(self.term(one, it) for one in each))
        return self._affirmed(node, it)

    def _affirmed(self, node: Phrase, it: Term) -> Term:
        entry = ENTRIES[node.name]
        if node.name == "minus":
            _refuse_range(node)
        if node.name in mentions.LOWERED:
            return mentions.lower(self, node, it)
        if entry.sort is Sort.CARDS:
            return mentions.known(self, node).term
        if node.name in facts.LOWERED:
            return facts.lower(self.testing(), node, it)
        if node.name in cells.LOWERED:
            return cells.lower(self.testing(), node)
        if node.name in uses.LOWERED:
            return uses.lower(self.testing(), node, it)
        if node.name in history.LOWERED:
            return history.lower(self.testing(), node, it)
        if entry.term is None:
            return self._special(node, it)
        inner = (self if entry.sort is Sort.SOURCE else self.testing()).reaching(node)
        term = ON_THE_MAP.get(node.name, entry.term) if self.scope.is_on_the_map else entry.term
        return fill(term, inner.parts(node, it))

    def parts(self, phrase: Phrase, it: Term = NONE) -> dict[str, Term]:
        """Everything that the terms of the phrase's entry can name."""
        entry, use = ENTRIES[phrase.name], self.scope.named.get("use")
        found: dict[str, Term] = {
            "doer": self.doer,
            "topic": self.doer if self.topic in (None, NONE) else self.topic or self.doer,
            "it": it,
            "peers": self.peers,
            "area": Const(self.area),
            "anywhere": self.anywhere,
            # Past cards are handled where they still lie, and counted as they were at the time.
            "handled": flag(self.verb),
            "duration": self.scope.duration,
            "use": use.term if use else NONE,
            # Neither a test nor the game itself has anything hidden from it.
            "sees_all": flag(self.scope.rule or "no you" in self.scope.named),
        }
        if entry.refers == "use":
            found["referent"] = uses.meant(self.scope, phrase)
        elif entry.refers:
            found["referent"] = self.scope.lookup(entry.refers, phrase.span).term
        for slot, part in zip(entry.slots, phrase.parts, strict=True):
            if slot.field:
                name, _, path = slot.field.partition(".")
                tested = patterns.field_of(found.setdefault(name, Var(name)), path)
                found[slot.name] = patterns.test(self.testing(), slot, part, tested)
            elif isinstance(part, Phrase) and part.name in ("any_count", "up_to_count"):
                found[slot.name] = Var("number")
            elif entry.refers == "use" and slot == ("card", SlotType.TERM, ""):
                found[slot.name] = get.card(found["referent"])
            elif part is None and slot.name == "zone":
                found[slot.name] = found["area"]
            elif isinstance(part, Phrase) and slot.type is SlotType.CELLS:
                takes_all = "tokens" in parts_of(phrase) and not parts_of(phrase).get("count")
                found[slot.name] = cells.acted_on(self, part, takes_all)
            elif part and slot.type is SlotType.PIECE and isinstance(entry, Verb):
                found[slot.name] = pieces.acted_on(self, part, True, _has_one_partner(phrase))
            else:
                found[slot.name] = self.value(slot, part, it)
        return found

    def value(self, slot: Slot, part: Part, it: Term = NONE) -> Term:
        if slot.type is SlotType.FLAG:
            return flag(part)
        if part is None:
            blank = Const("") if slot.type in (SlotType.WORD, SlotType.NATURE) else NONE
            owner = self.doer if self.verb or self.topic in (None, NONE) else self.topic
            return (owner or self.doer) if slot.type is SlotType.OWNER else blank
        if slot.type is SlotType.PIECES:
            return pieces.listed(self.testing(), part)
        if slot.type in (SlotType.PIECE, SlotType.OWNER):
            return pieces.acted_on(self, part, is_direct=False)
        if slot.type is SlotType.TERM:
            return self.term(part, it)
        if isinstance(part, Word):
            return self._word(slot.type, part)
        if slot.type is SlotType.CARDS:
            return cards.handled(self, part)
        if slot.type in skills.SLOTS:
            return skills.named(self.scope, part, slot.type)
        param = Var("piece" if slot.type is SlotType.MEASURE else "card")
        asking = replace(self.testing(), topic=param) if slot.type is SlotType.MEASURE else self
        return Function(param, asking.testing().term(part, param))

    def _word(self, kind: SlotType, word: Word) -> Term:
        world = self.scope.world
        match kind:
            case SlotType.SIDE:
                return get.side(YOU) if word.text == "己方" else get.opponent(get.side(YOU))
            case SlotType.PERIOD:
                return Const(self.scope.period(patterns.period_of(word)))
            case SlotType.WAYS:
                return Const(tuple(way for way in _WAYS if way in word.text))
            case SlotType.DEEDS:
                return Const(mentions.deeds_of(word.text))
            case SlotType.REASON:
                wanted = not word.text.startswith("不")
                return Const(tuple(one.value for one in Reason if (one in word.text) == wanted))
            case SlotType.NATURE if word.text == "属性":
                raise Fault(word.span, "wrong-kind", "这里要写明是哪种属性。", "写“火焰”或“雷电”。")
            case SlotType.FACTION:
                return Const(world.faction(word))
            case SlotType.ROLE_NAME:
                return Const(world.role(word))
            case SlotType.PILE:
                return Const(world.pile(word))
            case SlotType.WORD if word.kind == "MARK":
                return Const(world.mark(word))
            case SlotType.TERRAIN:
                return Const(terrain.name if (terrain := world.terrain(word)) else word.text)
            case SlotType.TOKEN:
                return Const(world.token(word))
            case SlotType.CELL:
                return Const(world.cell(word))
            case SlotType.CARD_NAME:
                return Const(world.card(word).name)
            case SlotType.EVENT_NAME:
                return Const(world.event(word).name)
            case SlotType.ANY_NAME:
                return Const(world.any_card(word).name)
            case SlotType.TRAIT_NAME:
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
            hint = f"改用一个确定的数，如“{name}为你的体力值+1”。"
            raise Fault(word.span, "undefined", f"{name}不能用它自己来定义。", hint)
        inner = replace(self, verb=None, doer=YOU, defining=(*self.defining, name))
        inner = replace(inner, topic=None, resumed=None, in_passing=True)
        value = inner.term(scope.definitions[name].value)
        var = Var(name.lower())
        self.binders.append(Fix(var, shared(f"find_{var.hint}", value)))
        scope.named[name] = Mention(name, var)
        return var

    def _special(self, phrase: Phrase, it: Term) -> Term:
        parts = parts_of(phrase)
        match phrase.name:
            case "as_many":
                total = self.scope.lookup("many", phrase.span).term
                return op.own_amount(each, self.doer) if (each := self.shares(total)) else total
            case "same_kind":
                card = mentions.them(self.scope, phrase.span).term
                return get.name(get.kind(card))
        assert not parts, phrase.name
        return self.scope.lookup(ENTRIES[phrase.name].refers, phrase.span).term

    def shares(self, total: Term) -> Var | None:
        """When the same pieces go on to another step, each has only its own part of the total."""
        if found := self.scope.shares.get((total, self.scope.crowds.get(self.doer))):
            self.scope.held.add(found)
        return found
