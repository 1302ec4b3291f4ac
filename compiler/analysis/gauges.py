"""Turns a condition or a number of an effect into a term that a bot can work out beforehand."""

from dataclasses import dataclass

from sgc.compiler import ir
from sgc.compiler.analysis.bindings import Bindings
from sgc.compiler.vocabulary import terms as t
from sgc.compiler.vocabulary.terms import YOU, Call, Const, Field, Term, Var
from sgc.runtime.model.terms import Deed, Period
from sgc.runtime.outlook import CARD, EVENT, Who

# What a gauge is given, by the name that a bot knows it under.
_GIVEN = {str(name): Var(str(name)) for name in (*Who, CARD, EVENT)} | {str(Who.YOU): YOU}
# These read the table alone. Others need the ability to be running, or look into the deck.
_OF_THE_TABLE = frozenset(
    """apply at_hand attack_range belongs_to beside cards compare current_piece differs distance
    divided durability extreme faces facet faction_count factions_among greatest half hand_limit
    hand_size has_skill hp if_else in_phase in_range is_a is_abolished is_ally_of is_enemy_of
    is_extreme is_general_of is_of is_other_gender is_partner_of least list look_up lost_hp
    magnitude max_hp minus neighbour on_map plus rank_sum remainder round_number same shares
    shares_faction signed size times total touches tuple variety""".split()  # noqa: SIM905
)
# The events of other deeds may hold cards that not everyone has seen.
_OPEN_DEEDS = frozenset(
    Deed[name]
    for name in """TURN_STARTS TURN_ENDS PHASE_STARTS PHASE_ENDS TARGETED USED RESPONDED AIMED
    AIMED_AT TAKES_EFFECT COUNTERED ANSWERED SETTLED DEALT DAMAGED RECOVERED LOST_HEALTH DYING
    DISCARDED JUDGED DIED""".split()  # noqa: SIM905
)
# A longer term would be spelt out again for every clause that uses it.
_MOST_NODES = 120


@dataclass(frozen=True)
class Gauge:
    """Becomes the runtime's `Gauge`, with `term` as the body of a function of the `needs`."""

    term: Term
    needs: tuple[Var, ...]
    guess: float
    doubt: float = 1


class _Unreadable(Exception):
    pass


def of_test(known: Bindings, test: Term) -> Gauge | None:
    """Those of its conjuncts that cannot be worked out count as an even chance."""
    parts = [_readable(known, one) for one in t.conjuncts(test)]
    if not (found := [one for one in parts if one]):
        return None
    return _gauge(t.all_of(*found), odds(test), 0.5 ** (len(parts) - len(found)))


def without_contest(known: Bindings, test: Term) -> tuple[tuple[Who, bool] | None, Term]:
    """Who has to win a 拼点, or not to, and the rest of the condition."""
    parts = list(t.conjuncts(test))
    for part in parts:
        match part:
            case Call("won" | "did_not_win" as name, (_, piece)) if who := known.who(piece):
                return (who, name == "won"), t.all_of(*(one for one in parts if one is not part))
    return None, test


def of_number(known: Bindings, number: Term) -> Gauge | None:
    term = _readable(known, number)
    return None if term is None or isinstance(term, Const) else _gauge(term, known.number(number))


def odds(test: Term) -> float:
    """How likely a condition is taken to be, with no table to look at."""
    match test:
        case Var() | Call("allows"):
            return 0.9
    return 0.25 if isinstance(test, t.And) else 0.5


def _gauge(term: Term, guess: float, doubt: float = 1) -> Gauge:
    return Gauge(term, tuple(dict.fromkeys(t.free(term))), guess, doubt)


def _readable(known: Bindings, term: Term) -> Term | None:
    try:
        return _Rewriter(known).rewrite(term, frozenset())
    except _Unreadable:
        return None


class _Rewriter:
    """Puts what a gauge is given in place of the ability's own variables."""

    def __init__(self, known: Bindings) -> None:
        self.known, self.nodes = known, 0

    def rewrite(self, term: Term, local: frozenset[Var | None]) -> Term:
        def again(inner: Term) -> Term:
            return self.rewrite(inner, local)

        known = self.known
        self.nodes += 1
        if self.nodes > _MOST_NODES:
            raise _Unreadable
        match term:
            case Const():
                return term
            case Var():
                return term if term in local else self._variable(term)
            case Field(owner, "piece") if owner is known.event:
                return _GIVEN[known.subject]
            case Field(owner, "source") if owner is known.event:
                return _GIVEN[Who.SOURCE]
            case Field(owner, name):
                return Field(again(owner), name)
            case Call(name, args, options) if name in _OF_THE_TABLE or _is_open_history(term):
                return Call(name, tuple(map(again, args)), tuple((k, again(v)) for k, v in options))
            case t.Not(inner):
                return t.negate(again(inner))
            case t.Junction(terms):
                return type(term)(tuple(map(again, terms)))
            case t.Query(var, items, body):
                return type(term)(var, again(items), self.rewrite(body, local | {var}))
            case t.Function(param, body):
                return t.Function(param, self.rewrite(body, local | {param}))
            case t.Apply():
                return again(t.opened(term))
        raise _Unreadable

    def _variable(self, var: Var) -> Term:
        known, value = self.known, self.known.values.get(var)
        if var is YOU:
            return var
        if var is known.judgement:
            return _GIVEN[CARD]
        if var is known.event and _OPEN_DEEDS.issuperset(known.deeds):
            return _GIVEN[EVENT]
        if isinstance(value, Term):
            return self.rewrite(value, frozenset())
        for who, names in zip((Who.CHOSEN, Who.EARLIER), known.chosen[::-1], strict=False):
            if var in names and not (isinstance(value, ir.ChoosePieces) and not value.single):
                return _GIVEN[who]
        raise _Unreadable


def _is_open_history(term: Call) -> bool:
    match term:
        case Call("history", (_, Const(period), *deeds), ()) if period in tuple(Period):
            return all(isinstance(one, Const) and one.value in _OPEN_DEEDS for one in deeds)
    return False
