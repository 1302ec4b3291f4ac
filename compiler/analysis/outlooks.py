"""Derives the outlook of each ability, and of each question that it puts while it runs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from sgc.compiler import ir
from sgc.compiler.analysis import gauges, stakes
from sgc.compiler.analysis.bindings import Bindings
from sgc.compiler.ir.walking import terms
from sgc.compiler.vocabulary import verb_entry
from sgc.compiler.vocabulary.entry import PieceScope
from sgc.compiler.vocabulary.terms import TRUE, YOU, Const, Term, Var, get
from sgc.runtime.model.terms import Period
from sgc.runtime.outlook import Good, Outlook, Stake, Who, guessed

# How many turns' worth a granted ability gives.
_TURNS: dict[object, float] = {Period.PHASE: 1, Period.TURN: 1, Period.ENCOUNTER: 3, Period.GAME: 4}
_BRIEF = (Period.PHASE, Period.TURN)


class Foresight(NamedTuple):
    """What hangs on the question that a statement asks: an outlook for each answer."""

    outlooks: tuple[Outlook, ...]
    # The pieces that the outlooks call CHOSEN and EARLIER.
    chosen: tuple[Var, ...]


@dataclass
class Outlooks:
    of_abilities: dict[ir.Ability, Outlook] = field(default_factory=dict)
    # Innermost first, so that each comes after those that it contains.
    of_questions: dict[ir.Statement, Foresight] = field(default_factory=dict)


def derive(abilities: Iterable[ir.Ability]) -> Outlooks:
    found = Outlooks()
    for ability in ir.in_force(abilities):
        _derive(ability, Bindings(), found)
    return found


def _derive(ability: ir.Ability, outer: Bindings, outlooks: Outlooks) -> Outlook:
    known = replace(outer, deeds=getattr(ability, "deeds", ()), event=ability.event)
    walk = _Walk(known, outlooks)
    found: list[Stake] = []
    match ability:
        case ir.Usage():
            known.subject, known.user = Who.TARGET, Who.YOU
            for key, body in ability.bodies.items():
                outlook = walk.block(body)
                found += () if key == "被抵消后" else outlook
        case ir.Modifier():
            found += (*stakes.of_modifier(known, ability), *stakes.of_conditions(ability))
            found += stakes.of_standing(known, ability)
        case ir.Conversion():
            found += (*stakes.of_conversion(ability), *walk.block(ability.body))
        case ir.Trigger():
            found += (*walk.block(ability.body), *stakes.of_conditions(ability))
        case ir.Action():
            found += walk.block(ability.body)
    found += stakes.of_counting(ability)
    outlooks.of_abilities[ability] = outlook = _scaled(found, 1)
    return outlook


def _scaled(outlook: Sequence[Stake], by: float) -> Outlook:
    """Also turns enumerations into plain strings."""
    return tuple(
        (_plain(who), str(good), round(amount * by, 2), _plain(more))
        for who, good, amount, more in outlook
    )


def _plain(part: Any) -> Any:
    return str(part) if isinstance(part, str) else part


def _asks(statement: ir.Statement) -> bool:
    """A judgement counts, since whoever could change it has to know what hangs on it."""
    if isinstance(statement, ir.Step):
        verb = statement.source.verb
        return verb_entry(verb).asks or verb.name in ("contest", "judge")
    return isinstance(statement, ir.Choice)


class _Walk:
    def __init__(self, known: Bindings, outlooks: Outlooks) -> None:
        self.known = known
        self.outlooks = outlooks

    def block(self, body: ir.Body) -> Outlook:
        """A choice is judged by all that follows it in its block."""
        statements = list(ir.in_turn(body))
        found: list[Stake] = []
        asked: list[tuple[list[Stake], ir.Statement]] = []
        for index, statement in enumerate(statements):
            if _asks(statement):
                asked.append((found, statement))
                found = []
            found += self._statement(statement, statements[index + 1 :])
        for before, question in reversed(asked):
            found = [*before, *self._answered(question, question, found, ())]
        return _scaled(found, 1)

    def _statement(self, one: ir.Statement, rest: Sequence[ir.Statement]) -> Iterable[Stake]:
        known = self.known
        match one:
            case ir.ChoosePieces():
                known.chosen.append([one.var])
                known.values[one.var] = one
            case ir.Choice():
                known.values[one.var] = one
            case ir.Let():
                known.values[one.var] = one.value
            case ir.Step():
                known.values[one.result] = one
                later = [s for s in rest if isinstance(s, ir.Let | ir.Choice | ir.Step)]
                counted = "cards" in one.parts and any(term is one.result for term in terms(later))
                if one.source.verb.name == "judge":
                    known.judgement = one.result
                return self._times(one.parts.get("count"), [*stakes.of_step(known, one, counted)])
            case ir.Menu():
                options = tuple(self.block(option.body) for option in one.options)
                self._foresee(one, *options)
                return [(known.who(one.chooser) or Who.YOU, Good.CHOICE, 1, options)]
            case ir.If():
                return self._branch(one)
            case ir.Offer():
                otherwise = self.block(one.orelse)
                first = list(self._statement(one.question, ())) if one.question else []
                then = self._answered(one, one.question, [*first, *self.block(one.body)], otherwise)
                return [(known.who(one.who) or Who.YOU, Good.CHOICE, 1, (then, otherwise))]
            case ir.Repeat():
                return self._times(
                    one.times, _scaled(self.block(one.body), known.number(one.times))
                )
            case ir.Each():
                return self._each(one)
            case ir.Grant():
                return self._grant(one)
        return ()

    def _branch(self, branch: ir.If) -> Outlook:
        contest, test = gauges.without_contest(self.known, branch.test)
        gauge, odds = gauges.of_test(self.known, test), gauges.odds(test)
        otherwise, then = self.block(branch.orelse), self.block(branch.body)
        if test == get.encounter(YOU):
            then = ((Who.YOU, Good.IF_FIGHTING, 1, (then, otherwise)),)
        elif contest and test == TRUE:
            pass
        elif gauge and (then or otherwise):
            then = ((gauge, Good.IF, 1, (then, otherwise)),)
        else:
            then = _scaled(then, odds) + _scaled(otherwise, 1 - odds)
        if not (contest and (then or otherwise)):
            return then
        who, wins = contest
        both = _scaled(then, 1), otherwise
        return ((who, Good.IF_WINNING, 1, both if wins else both[::-1]),)

    def _times(self, number: Term | None, found: Sequence[Stake]) -> Sequence[Stake]:
        gauge = gauges.of_number(self.known, number) if number and found else None
        return [(gauge, Good.TIMES, 1, (_scaled(found, 1),))] if gauge and gauge.guess else found

    def _answered(
        self, asker: ir.Statement, question: object, then: list[Stake], otherwise: Outlook
    ) -> Outlook:
        outlook = _scaled(then, 1)
        if not isinstance(question, ir.ChoosePieces):
            self._foresee(asker, outlook, otherwise)
            return outlook
        self.known.chosen.pop()
        self._foresee(asker, outlook, otherwise)
        wide = question.scope in (PieceScope.MAP, PieceScope.IN_SERVICE)
        good = Good.PICK_ON_MAP if wide else Good.PICK
        return _scaled([(question.var.group or Who.EVERYONE, good, 1, (outlook,))], 1)

    def _foresee(self, statement: ir.Statement, *outlooks: Outlook) -> None:
        chosen = tuple(names[-1] for names in self.known.chosen[:-3:-1])
        self.outlooks.of_questions[statement] = Foresight(outlooks, chosen)

    def _each(self, loop: ir.Each) -> Sequence[Stake]:
        chosen = self.known.chosen
        if names := next((names for names in chosen if loop.pieces in names), None):
            names.append(loop.var)
            outlook = self.block(loop.body)
            names.pop()
            return outlook
        chosen.append([loop.var])
        outlook = self.block(loop.body)
        chosen.pop()
        groups = [loop.var.group] if loop.var.group else self.known.members(loop.pieces)
        return [(group, Good.EACH, 1, (outlook,)) for group in groups]

    def _grant(self, grant: ir.Grant) -> list[Stake]:
        period = grant.duration.value if isinstance(grant.duration, Const) else None
        later = replace(self.known, subject=Who.SUBJECT, user=Who.SOURCE)
        found: list[Stake] = []
        for ability in ir.in_force(grant.abilities):
            turns = 1 if getattr(ability, "once", False) else _TURNS.get(period, 1.3)
            needed = stakes.card_needed(ability) if period in _BRIEF else ""
            # The table will have changed by then.
            for who, good, amount, detail in guessed(_derive(ability, later, self.outlooks)):
                # Nobody knows yet whom its event will befall, so it is taken to serve 你.
                if who in (Who.SUBJECT, Who.SOURCE) and isinstance(ability, ir.Trigger):
                    size = abs(amount) * (2 if good == Good.HEALTH else 1)
                    who, good, amount, detail = Who.YOU, Good.EDGE, size, ""
                elif good == Good.UNDO:
                    good, amount = Good.EDGE, 1.5
                found.append((who, good, amount * turns, needed if good == Good.EDGE else detail))
        return found
