"""The stakes of one action or modifier: its worths, with the parties and numbers filled in."""

from collections.abc import Iterator

from sgc.compiler import ir
from sgc.compiler.analysis.bindings import GUESS, Bindings
from sgc.compiler.ir.walking import terms
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.lines import TERRAINS
from sgc.compiler.syntax.parts import is_yours
from sgc.compiler.vocabulary import ENTRIES, parts_of, timing_entry, verb_entry, worths
from sgc.compiler.vocabulary.entry import ModifierEntry
from sgc.compiler.vocabulary.terms import (
    NONE,
    Call,
    Const,
    Field,
)
from sgc.runtime.outlook import (
    ABROAD,
    AHEAD,
    BACK,
    BEHIND,
    BY_RANK,
    DAMAGE,
    HOME,
    ON,
    PER_CARD,
    STRIPPED,
    TAKEN,
    TOUCHING,
    Good,
    Stake,
    Who,
)


def card_needed(ability: ir.Ability) -> str:
    """The card that its timing or modifier is about."""
    if isinstance(ability, ir.Modifier):
        return _card_named(ability.source.modifier)
    return _card_named(ability.timing.deed) if isinstance(ability, ir.Trigger) else ""


def _card_named(thing: object) -> str:
    return next((word.text for word in tree.words(thing) if word.kind == "CARD"), "")


def _sign(phrase: tree.Phrase) -> int:
    sign = parts_of(phrase).get("sign")
    return -1 if isinstance(sign, tree.Word) and sign.text == "-" else 1


def of_step(known: Bindings, step: ir.Step, counted: bool) -> Iterator[Stake]:
    """`counted` says that a later clause asks how much the action did."""
    phrase, parts = step.source.verb, step.parts
    written = parts_of(phrase)
    size = known.number(parts.get("count") or parts.get("cards")) * _sign(phrase)
    if isinstance(phase := written.get("phase"), tree.Word):
        size = worths.PHASES.get(phase.text, 0.2)
    roles = {"you": Who.YOU, "subject": Who.SUBJECT, "source": known.user, "current": Who.CURRENT}
    found = verb_entry(phrase).worth
    if phrase.name == "cancel" and known.deeds:
        found = worths.CALLED_OFF.get(known.deeds[0], found)
    for party, good, amount, detail in found:
        term = known.holder(parts.get("cards")) if party == "holder" else parts.get(party)
        term = parts["doer"] if party == "side" and term == NONE else term
        who = roles.get(party) or known.who(term)
        amount *= 1 if good in (Good.USE, Good.HAND) else size
        if party == "holder" and good is Good.CARDS:
            good, amount, detail = _loss(written.get("cards"), amount)
            detail = detail or PER_CARD * counted
            if good is Good.CARDS and not detail and known.may_strip(parts.get("cards")):
                detail = TAKEN if phrase.name == "gain" else STRIPPED
        elif good in (Good.MARK, Good.PILE):
            detail = _store_named([written.get("mark"), written.get("name")])
        elif isinstance(step.action, Call) and step.action.op == "damage":
            nature = dict(step.action.options).get("nature")
            detail = DAMAGE + (str(nature.value) if isinstance(nature, Const) else "")
        elif good is Good.CARDS and _is_all_spent(written.get("cards")):
            good, amount = Good.SPENT, 1
        elif good in (Good.USE, Good.EVENT, Good.STOCK):
            detail = _card_named([written.get(name) for name in ("made", "kinds", "name")])
            if good is Good.USE and detail and (target := known.who(parts.get("piece"))):
                who, good = (target, Good.AIMED_AT) if who is Who.YOU else (who, good)
        elif good is Good.SWAP:
            detail = known.who(parts["piece"]) or Who.YOU
        elif good is Good.TOKEN:
            detail = phrase.word(2).text
        elif good is Good.MOVE and "heading" in written:
            detail = AHEAD if phrase.word(0).text == "向前" else BACK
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


def _store_named(thing: object) -> str:
    """The mark or pile."""
    named = (word for word in tree.words(thing) if word.kind in ("MARK", "PILE", "QUOTED"))
    return next((word.text for word in named), "")


def _loss(cards: tree.Part, amount: float) -> tuple[Good, float, str]:
    if isinstance(cards, tree.Phrase) and cards.name == "selection":
        if any(word.kind == "PILE" for word in tree.words(cards)):
            return Good.PILE, amount, _store_named(cards)
        if cards.phrase(1).name == "all_cards":
            whole = cards.parts[0] is None or cards.phrase(0).name == "owned"
            return Good.HAND if whole else Good.CARDS, -1, ""
    return Good.CARDS, amount, ""


def of_conversion(conversion: ir.Conversion) -> Iterator[Stake]:
    written, spent = parts_of(conversion.source.verb), conversion.count
    if count := spent.value if isinstance(spent, Const) and isinstance(spent.value, int) else GUESS:
        yield Who.YOU, *_loss(written.get("cards"), -count)
    made = written["made"]
    is_named = isinstance(made, tree.Phrase) and made.name == "named_kind"
    yield Who.YOU, Good.USE, 1, _card_named(made) if is_named else ""


def _terrain_named(thing: object) -> str:
    named = (word for word in tree.words(thing) if word.kind in ("usual_terrain", *TERRAINS))
    return next((word.text for word in named), "")


def of_standing(known: Bindings, modifier: ir.Modifier) -> Iterator[Stake]:
    """What it is worth to stand on a token, to those whom the modifier is said of."""
    located = [
        one for one in tree.phrases(modifier.source.modifier.parts[0]) if one.name == "located"
    ]
    for word in tree.words([one for one in located if not one.negated]):
        if word.kind == "TOKEN":
            for who, _, amount, _ in of_modifier(known, modifier):
                yield who, Good.GROUND, 3 * amount, ON + word.text


def of_conditions(ability: ir.Ability) -> Iterator[Stake]:
    """Where on the map its conditions would have its owner stand."""
    wanted = [one.condition for one, holds in ability.heads if holds and isinstance(one, tree.If)]
    for phrase in tree.phrases(wanted):
        names = {one.name for one in tree.phrases(phrase)}
        said = [word.text for word in tree.words(phrase)]
        terrain = _terrain_named(phrase)
        if phrase.name == "piece_is" and not any(map(is_yours, tree.phrases(phrase.node(0)))):
            break
        token = next((word.text for word in tree.words(phrase) if word.kind == "TOKEN"), "")
        if phrase.name == "located" and token and not phrase.negated:
            yield Who.YOU, Good.GROUND, 2, ON + token
        elif phrase.name == "located" and terrain and not phrase.negated:
            yield Who.YOU, Good.GROUND, 1, terrain
        elif phrase.name == "cell_is" and terrain and "后方" in said:
            yield Who.YOU, Good.GROUND, 1, BEHIND + terrain
        elif phrase.name == "touching" and "allies" in names:
            yield Who.YOU, Good.GROUND, -1 if phrase.negated else 1, TOUCHING


def of_modifier(known: Bindings, modifier: ir.Modifier) -> Iterator[Stake]:
    phrase = modifier.source.modifier
    size, entry = known.number(modifier.parts.get("count")) * _sign(phrase), ENTRIES[phrase.name]
    assert isinstance(entry, ModifierEntry)
    ban = timing_entry(phrase.phrase(1)).ban if phrase.name == "ban" else None
    if phrase.name == "immune":
        size = max(sum(word.kind == "CARD" for word in tree.words(phrase)) ** 0.7, 1)
    if who := known.who(modifier.parts["piece"]):
        yield who, Good.EDGE, (ban or entry).worth * size, ""


def of_counting(ability: ir.Ability) -> list[Stake]:
    """The marks and piles that it looks at, each as a stake of none."""
    found: list[Stake] = []
    for term in terms(ability):
        match term:
            case Call("look_up", (Field(_, "marks"), Const(str(name)))):
                found.append((Who.YOU, Good.MARK, 0, name))
            case Call("compare", (Field(_, "pile"), _, Const(str(name)))):
                found.append((Who.YOU, Good.PILE, 0, name))
    return [*dict.fromkeys(found)]
