"""The stakes of one action or modifier: its worths, with the parties and numbers filled in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from sgc.compiler import ir
from sgc.compiler.syntax import tree
from sgc.compiler.vocabulary import parts_of, worths
from sgc.runtime.model.terms import Deed, Terrain
from sgc.runtime.outlook import ABROAD, BEHIND, BY_RANK, HOME, PER_CARD, TOUCHING, Good, Stake, Who

# A number that only play can tell.
_GUESS = 2
_HOLDING = re.compile(r"\{(\w+)\}\.cards\(")
_LEAVE_IN_PLACE = ("show", "look", "expose")


def forms(term: ir.Term) -> Iterator[ir.Form]:
    if isinstance(term, ir.Form):
        yield term
        for part in term.parts.values():
            yield from forms(part)


@dataclass
class Cast:
    """What the terms of one ability stand for."""

    # A card's effect has its target where a skill has the subject of its timing.
    subject: Who = Who.SUBJECT
    # The user of the card that the clauses speak of.
    user: Who = Who.SOURCE
    deeds: tuple[Deed, ...] = ()
    # The pieces picked or run over so far, innermost last, each with the variables that name it.
    chosen: list[list[ir.Var]] = field(default_factory=list)
    values: dict[ir.Var, ir.Term] = field(default_factory=dict)

    def who(self, term: ir.Term | None) -> Who | None:
        if isinstance(term, ir.Symbol):
            return Who.YOU if term is ir.YOU else Who.TARGET
        if isinstance(term, ir.Var):
            for who, names in zip((Who.CHOSEN, Who.EARLIER), self.chosen[::-1], strict=False):
                if term in names:
                    return who
            return term.group or self.who(self.values.get(term))
        if not isinstance(term, ir.Form):
            return None
        template = term.template
        if template.endswith(".lord"):
            theirs = any("opponent" in getattr(p, "text", "") for p in term.parts.values())
            return Who.ENEMY_LORD if theirs else Who.OWN_LORD
        if template.endswith((".source", ".user")):
            return Who.SOURCE
        if template.endswith(".piece"):
            is_cause = any(one.template.endswith(".cause") for one in forms(term))
            return Who.SUBJECT if is_cause else self.subject
        if ".targets" in template:
            return Who.TARGET
        if template == "[{doer}]" or template.startswith("[{item} for"):
            return self.who(term.parts.get("item") or term.parts["doer"])
        return Who.CURRENT if "current_piece" in template else None

    def number(self, term: ir.Term | None) -> float:
        if isinstance(term, ir.Const):
            return term.value if isinstance(term.value, int) else 1
        if isinstance(term, ir.Var) and term in self.values:
            return self.number(self.values[term])
        if not isinstance(term, ir.Form):
            return 1
        if term.template.startswith("rt.choose_number"):
            return 1
        if term.template.startswith("rt.choose_cards"):
            return self.number(term.parts["most"])
        if term.template.endswith(".card"):
            return 1
        if term.template.startswith("len({cards}"):
            return self.number(term.parts["cards"])
        if term.action:
            return self.number(term.action.parts.get("count") or term.action.parts.get("cards"))
        return self.number(term.parts["count"]) if "top_cards" in term.template else _GUESS

    def holder(self, cards: ir.Term | None) -> ir.Term | None:
        """Whose the cards are, if anyone's."""
        if isinstance(cards, ir.Var):
            return self.holder(self.values.get(cards))
        if not isinstance(cards, ir.Form):
            return None
        if action := cards.action:
            if action.phrase.name in _LEAVE_IN_PLACE:
                return self.holder(action.parts["cards"])
            return action.parts["doer"] if action.phrase.name in ("draw", "gain") else None
        if found := _HOLDING.match(cards.template):
            return cards.parts[found[1]]
        inner = (cards.parts.get(name) for name in ("among", "cards", "items", "batch"))
        return next(filter(None, map(self.holder, inner)), None)


def card_named(thing: object) -> str:
    return next((word.text for word in tree.words(thing) if word.kind == "CARD"), "")


def _sign(phrase: tree.Phrase) -> int:
    sign = parts_of(phrase).get("sign")
    return -1 if isinstance(sign, tree.Word) and sign.text == "-" else 1


def of_action(cast: Cast, action: ir.Action, counted: bool) -> Iterator[Stake]:
    """`counted` says that a later clause asks how much the action did."""
    phrase, parts = action
    written = parts_of(phrase)
    size = cast.number(parts.get("count") or parts.get("cards")) * _sign(phrase)
    if isinstance(phase := written.get("phase"), tree.Word):
        size = worths.PHASES.get(phase.text, 0.2)
    roles = {"you": Who.YOU, "subject": Who.SUBJECT, "source": cast.user, "current": Who.CURRENT}
    found = worths.VERBS[phrase.name]
    if phrase.name == "cancel" and cast.deeds:
        found = worths.CALLED_OFF.get(cast.deeds[0], found)
    for party, good, amount, detail in found:
        term = cast.holder(parts.get("cards")) if party == "holder" else parts.get(party)
        who = roles.get(party) or cast.who(term)
        amount *= 1 if good in (Good.USE, Good.HAND) else size
        if party == "holder" and good is Good.CARDS:
            good, amount = _loss(written.get("cards"), amount)
            detail = PER_CARD if counted else ""
        elif good is Good.CARDS and _is_all_spent(written.get("cards")):
            good, amount = Good.SPENT, 1
        elif good in (Good.USE, Good.EVENT, Good.STOCK):
            detail = card_named([written.get(name) for name in ("made", "kinds", "name")])
            if good is Good.USE and detail and (target := cast.who(parts.get("piece"))):
                who, good = (target, Good.AIMED_AT) if who is Who.YOU else (who, good)
        elif good is Good.SWAP:
            detail = cast.who(parts["piece"]) or Who.YOU
        elif good is Good.MOVE and "place" in written:
            detail = HOME if any(w.text == "己方" for w in tree.words(phrase)) else ABROAD
        elif detail == BY_RANK and party == "doer" and written["cards"]:
            # The card is already on the table, or its cost is counted where it is chosen.
            continue
        if who:
            yield who, good, amount, detail


def _is_all_spent(cards: tree.Part) -> bool:
    names = {phrase.name for phrase in tree.phrases(cards)}
    return {"just_discarded", "you", "all_cards", "any_card"} <= names


def _loss(cards: tree.Part, amount: float) -> tuple[Good, float]:
    if isinstance(cards, tree.Phrase) and cards.name == "selection":
        if any(word.kind == "PILE" for word in tree.words(cards)):
            return Good.EDGE, 0.4 * amount
        if cards.phrase(1).name == "all_cards":
            whole = cards.parts[0] is None or cards.phrase(0).name == "owned"
            return (Good.HAND, -1) if whole else (Good.CARDS, -1)
    return Good.CARDS, amount


def of_conversion(cast: Cast, action: ir.Action) -> Iterator[Stake]:
    written = parts_of(action.phrase)
    if count := cast.number(action.parts["count"]):
        yield Who.YOU, *_loss(written.get("cards"), -count), ""
    made = written["made"]
    is_named = isinstance(made, tree.Phrase) and made.name == "named_kind"
    yield Who.YOU, Good.USE, 1, card_named(made) if is_named else ""


def of_conditions(conditions: tuple[tree.Phrase, ...]) -> Iterator[Stake]:
    """Where on the map the conditions would have their owner stand."""
    for phrase in tree.phrases(conditions):
        terrains = [word.text for word in tree.words(phrase) if word.text in tuple(Terrain)]
        if phrase.name == "piece_is" and "你" not in phrase.node(0).span.text:
            break
        if phrase.name == "located" and terrains:
            yield Who.YOU, Good.GROUND, 1, terrains[0]
        elif phrase.name == "cell_is" and terrains and "后方" in phrase.span.text:
            yield Who.YOU, Good.GROUND, 1, BEHIND + terrains[0]
        elif phrase.name in ("touching", "not_touching") and "友军" in phrase.span.text:
            yield Who.YOU, Good.GROUND, 1 if phrase.name == "touching" else -1, TOUCHING


def of_modifier(cast: Cast, action: ir.Action) -> Iterator[Stake]:
    phrase, parts = action
    size = cast.number(parts.get("count")) * _sign(phrase)
    if phrase.name == "immune":
        size = max(sum(word.kind == "CARD" for word in tree.words(phrase)) ** 0.7, 1)
    if who := cast.who(parts["piece"]):
        yield who, Good.EDGE, worths.MODIFIERS[phrase.name] * size, ""
