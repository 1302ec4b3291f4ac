"""Derives the outlook of each ability, and of each question that it puts while it runs."""

from collections.abc import Sequence
from dataclasses import replace

from sgc.compiler import ir
from sgc.compiler.check import stakes
from sgc.compiler.check.stakes import Cast, forms
from sgc.compiler.vocabulary import ENTRIES
from sgc.runtime.model.terms import Deed, Period
from sgc.runtime.outlook import Good, Outlook, Stake, Who

# How many turns' worth a granted ability gives.
_TURNS: dict[object, float] = {Period.PHASE: 1, Period.TURN: 1, Period.ENCOUNTER: 3, Period.GAME: 4}
_BRIEF = (Period.PHASE, Period.TURN)
_QUESTIONS = ("rt.choose_", "rt.agrees", "rt.contest")


def derive(ability: ir.Ability, cast: Cast | None = None) -> Outlook:
    """Sets the ability's outlook, and the prospects of the statements in it."""
    deeds = getattr(ability.arguments.get("deeds"), "text", "")
    named = tuple(
        Deed[name] for name in deeds.strip("(,)").replace("rt.Deed.", "").split(", ") if name
    )
    cast = replace(cast or Cast(), deeds=named)
    if ability.kind == "Usage":
        cast.subject, cast.user = Who.TARGET, Who.YOU
    found: list[Stake] = []
    if ability.action:
        of = stakes.of_modifier if ability.kind == "Modifier" else stakes.of_conversion
        found += of(cast, ability.action)
    for key, method in ability.arguments.items():
        if isinstance(method, ir.Method) and isinstance(method.body, list):
            outlook = _Walk(cast, method).block(method.body)
            found += () if key == "on_countered" else outlook
    found += stakes.of_conditions(ability.occasion[1:])
    ability.outlook = _scaled(found, 1)
    return ability.outlook


def _scaled(outlook: Sequence[Stake], by: float) -> Outlook:
    """Also turns enumerations into the strings that generated code can spell."""
    return tuple(
        (str(who), str(good), round(amount * by, 2), str(more) if isinstance(more, str) else more)
        for who, good, amount, more in outlook
    )


def _question(term: ir.Term) -> ir.Form | None:
    """The call in a statement that asks a player something."""
    for one in forms(term):
        asks = one.action and getattr(ENTRIES[one.action.phrase.name], "asks", False)
        if asks or one.template.startswith(_QUESTIONS):
            return one
    return None


def _odds(test: ir.Term) -> float:
    """How likely a condition is taken to be."""
    if isinstance(test, ir.Var) or (isinstance(test, ir.Form) and "tally" in test.parts):
        return 0.9
    return 0.25 if isinstance(test, ir.Form) and test.template.startswith("{t0} and") else 0.5


class _Walk:
    def __init__(self, cast: Cast, method: ir.Method) -> None:
        self.cast = cast
        self.event = method.params[0]

    def block(self, statements: Sequence[ir.Statement]) -> Outlook:
        found: list[Stake] = []
        for index, statement in enumerate(statements):
            match statement:
                case ir.Let() if question := _question(statement.value):
                    found += self._asking(statement, question, statements[index + 1 :])
                    break
                case ir.Let():
                    found += self._let(statement, statements[index + 1 :])
                case ir.For():
                    found += self._loop(statement)
                case ir.Branch():
                    found += self._branch(statement)
                case ir.Grant():
                    found += self._grant(statement)
        return _scaled(found, 1)

    def _let(self, let: ir.Let, rest: Sequence[ir.Statement]) -> list[Stake]:
        value = self.cast.values[let.var] = let.value
        if not (isinstance(value, ir.Form) and value.action):
            return []
        later = (one.value for one in rest if isinstance(one, ir.Let))
        counted = any(let.var in ir.variables(one) for one in later)
        return list(stakes.of_action(self.cast, value.action, counted))

    def _foresee(self, statement: ir.Let | ir.Branch, *outlooks: Outlook) -> None:
        chosen = tuple(names[-1] for names in self.cast.chosen[::-1][:2])
        statement.prospect = ir.Prospect(self.event, outlooks, chosen)

    def _about(self, var: ir.Var, statements: Sequence[ir.Statement]) -> Outlook:
        self.cast.chosen.append([var])
        outlook = self.block(statements)
        self.cast.chosen.pop()
        return outlook

    def _picked(self, var: ir.Var, question: ir.Form, outlook: Outlook) -> Outlook:
        pools = ("rt.on_map", "rt.in_service")
        wide = any(one.template.startswith(pools) for one in forms(question))
        good = Good.PICK_ON_MAP if wide else Good.PICK
        return _scaled([(var.group or Who.EVERYONE, good, 1, (outlook,))], 1)

    def _asking(self, let: ir.Let, question: ir.Form, rest: Sequence[ir.Statement]) -> Outlook:
        """A choice is judged by all that follows it in its block."""
        if question.template.startswith("rt.choose_piece"):
            outlook = self._about(let.var, rest)
            self._foresee(let, outlook, ())
            return self._picked(let.var, question, outlook)
        if question.template.startswith("rt.choose_options"):
            count = len(question.parts) - 2
            options = tuple(
                self.block(one.body) for one in rest[:count] if isinstance(one, ir.Branch)
            )
            self._foresee(let, *options)
            chooser = self.cast.who(question.parts["chooser"]) or Who.YOU
            return _scaled([(chooser, Good.CHOICE, 1, options), *self.block(rest[count:])], 1)
        outlook = _scaled([*self._let(let, rest), *self.block(rest)], 1)
        self._foresee(let, outlook, ())
        return outlook

    def _branch(self, branch: ir.Branch) -> Outlook:
        question, otherwise = _question(branch.test), self.block(branch.orelse)
        if getattr(branch.test, "template", "") == ENTRIES["encounter_running"].python:
            return _scaled(
                [(Who.YOU, Good.IF_FIGHTING, 1, (self.block(branch.body), otherwise))], 1
            )
        if question is None:
            odds = _odds(branch.test)
            return _scaled(self.block(branch.body), odds) + _scaled(otherwise, 1 - odds)
        bound = next(
            (
                one.parts["var"]
                for one in forms(branch.test)
                if ":=" in one.template and one.parts.get("value") is question
            ),
            None,
        )
        var = bound if isinstance(bound, ir.Var) else ir.Var("_")
        if question.template.startswith("rt.choose_piece"):
            outlook = self._about(var, branch.body)
            self._foresee(branch, outlook, otherwise)
            outlook = self._picked(var, question, outlook)
        else:
            first = self._let(ir.Let(var, question, branch.span), ())
            outlook = _scaled([*first, *self.block(branch.body)], 1)
            self._foresee(branch, outlook, otherwise)
        asked = next(
            question.parts[key] for key in ("chooser", "who", "doer") if key in question.parts
        )
        return _scaled([(self.cast.who(asked) or Who.YOU, Good.CHOICE, 1, (outlook, otherwise))], 1)

    def _loop(self, loop: ir.For) -> Outlook:
        cast, items = self.cast, loop.items
        if loop.var.hint == "_":
            assert isinstance(items, ir.Form)
            times = cast.number(items.parts["times"]) if "times" in items.parts else 1.5
            return _scaled(self.block(loop.body), times)
        for names in cast.chosen:
            if items in names:
                names.append(loop.var)
                outlook = self.block(loop.body)
                names.pop()
                return outlook
        outlook = self._about(loop.var, loop.body)
        groups = [loop.var.group] if loop.var.group else self._members(items)
        return _scaled([(group, Good.EACH, 1, (outlook,)) for group in groups], 1)

    def _members(self, items: ir.Term) -> list[Who]:
        """Who is in a list such as 你和其."""
        if isinstance(items, ir.Var):
            items = self.cast.values.get(items, items)
        if who := self.cast.who(items):
            return [who]
        if not isinstance(items, ir.Form):
            return []
        parts = [items.parts["item"]] if "item" in items.parts else items.parts.values()
        return [who for part in parts for who in self._members(part)]

    def _grant(self, grant: ir.Grant) -> Outlook:
        period = grant.duration.value if isinstance(grant.duration, ir.Const) else None
        found: list[Stake] = []
        for ability in grant.abilities:
            derive(ability, replace(self.cast, subject=Who.SUBJECT, user=Who.SOURCE))
            turns = 1 if "once" in ability.arguments else _TURNS.get(period, 1.3)
            needed = stakes.card_named(ability.occasion[:1]) if period in _BRIEF else ""
            for who, good, amount, detail in ability.outlook:
                # Nobody knows yet whom its happening will befall, so it is taken to serve 你.
                if who in (Who.SUBJECT, Who.SOURCE) and ability.kind == "Trigger":
                    size = abs(amount) * (2 if good == Good.HEALTH else 1)
                    who, good, amount, detail = Who.YOU, Good.EDGE, size, ""
                elif good == Good.UNDO:
                    good, amount = Good.EDGE, 1.5
                found.append((who, good, amount * turns, needed if good == Good.EDGE else detail))
        return _scaled(found, 1)
