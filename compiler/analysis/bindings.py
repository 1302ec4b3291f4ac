"""Whom and what the terms of an ability stand for, as far as the compiler can tell."""

from dataclasses import dataclass, field

from sgc.compiler import ir
from sgc.compiler.vocabulary.terms import (
    SELF,
    YOU,
    Apply,
    Call,
    Const,
    Field,
    Term,
    Var,
    Where,
    children,
    opened,
)
from sgc.runtime.model.terms import Deed
from sgc.runtime.outlook import Who

# A number that only play can tell, and the same for cards of one kind among a few.
GUESS, _SOME = 2, 1.5
_LEAVE_IN_PLACE = ("show", "look", "expose")
Value = Term | ir.Choice | ir.Step | None


@dataclass
class Bindings:
    """What the terms of one ability stand for."""

    # A card's effect has its target where a skill has the subject of its timing.
    subject: Who = Who.SUBJECT
    # The user of the card that the clauses speak of.
    user: Who = Who.SOURCE
    deeds: tuple[Deed, ...] = ()
    event: Var | None = None
    # The result of the latest judgement.
    judgement: Var | None = None
    # The pieces picked or run over so far, innermost last, each with the variables that name it.
    chosen: list[list[Var]] = field(default_factory=list)
    values: dict[Var, Value] = field(default_factory=dict)

    def who(self, term: Value) -> Who | None:
        match term:
            case Var():
                for who, names in zip((Who.CHOSEN, Who.EARLIER), self.chosen[::-1], strict=False):
                    if term in names:
                        return who
                return Who.YOU if term is YOU else term.group or self.who(self.values.get(term))
            case Field(side, "lord"):
                theirs = isinstance(side, Field) and side.name == "opponent"
                return Who.ENEMY_LORD if theirs else Who.OWN_LORD
            case Field(Field(piece, "side"), "opponent") if self.who(piece) is Who.YOU:
                return Who.ENEMY_LORD
            case Field(piece, "side"):
                return self.who(piece)
            case Field(_, "source" | "user"):
                return Who.SOURCE
            case Field(Field(_, "cause"), "piece"):
                return Who.SUBJECT
            case Field(_, "piece"):
                return self.subject
            case Field(_, "targets") | Call("look_up", (Field(_, "targets"), _)):
                return Who.TARGET
            case Field(Field(owner, "card"), "holder") if owner is SELF:
                return Who.TARGET
            case Call("list", (one,)) | Where(one):
                return self.who(one)
            case Call("killer_of", (dead,)) if Deed.DIED in self.deeds and self.who(dead):
                return Who.SOURCE
            case Call("current_piece"):
                return Who.CURRENT
            case Apply():
                return self.who(opened(term))
        return None

    def members(self, term: Value) -> list[Who]:
        """Who is in a list such as 你和其."""
        term = self.values.get(term, term) if isinstance(term, Var) else term
        if who := self.who(term):
            return [who]
        if not isinstance(term, Term) or isinstance(term := opened(term), Where):
            return []
        return [who for part in children(term) for who in self.members(part)]

    def number(self, term: Value) -> float:
        match term:
            case Const(int(number)):
                return number
            case Var():
                return self.number(self.values.get(term))
            case None | Const() | ir.ChooseNumber() | Field(_, "card") | Call("card_of"):
                return 1
            case ir.ChooseCards(most=one) | Call("top_cards", (_, one)):
                return self.number(one)
            case Call("size", (Field(cards, "all"),)):
                return self.number(cards)
            case ir.Step(parts=parts):
                return self.number(parts.get("count") or parts.get("cards"))
            case Apply():
                return self.number(opened(term))
            case Call("how_many"):
                return _SOME
        return GUESS

    def may_strip(self, cards: Value) -> bool:
        """Whether 你 picks freely among all of another piece's hand and equipment."""
        pick = self.values.get(cards) if isinstance(cards, Var) else None
        if not isinstance(pick, ir.ChooseCards) or pick.at_random:
            return False
        match pick.among:
            case Call("discardable" | "gainable", (doer, Call("cards", (holder,), options))):
                is_worn = dict(options).get("area") in (None, Const("区域"), Const("装备区"))
                return is_worn and doer is pick.chooser is YOU and self.who(holder) is not Who.YOU
        return False

    def holder(self, cards: Value) -> Term | None:
        """Whose the cards are, if anyone's."""
        match cards:
            case Var():
                return self.holder(self.values.get(cards))
            case ir.Step(parts=parts) if cards.source.verb.name in _LEAVE_IN_PLACE:
                return self.holder(parts["cards"])
            case ir.Step(parts=parts) if cards.source.verb.name in ("draw", "gain"):
                return parts["doer"]
            case Call("cards", (piece,)):
                return piece
            case ir.ChooseCards(among=one) | Where(_, one):
                return self.holder(one)
            case Call("discardable" | "gainable" | "batch", (*_, one)):
                return self.holder(one)
            case Apply():
                return self.holder(opened(cards))
        return None
