"""Writes the body of one method."""

from collections.abc import Callable

from sgc.compiler import ir
from sgc.compiler.analysis.outlooks import Foresight
from sgc.compiler.backends.python.expressions import Speller, call, constant, sequence
from sgc.compiler.backends.python.layout import Code, Level, bracketed, joined
from sgc.compiler.backends.python.writer import Writer
from sgc.compiler.ir.walking import parts, reads
from sgc.compiler.vocabulary.terms import TRUE, Call, Term, Var
from sgc.compiler.wording.clauses import say_offer, say_option

# Gives a lasting effect a method, to which these variables are passed, and returns its name.
Lasting = Callable[[ir.Grant, list[Var]], str]
# For a statement that asks, what hangs on it and the expression for its outlooks.
Foreseen = Callable[[ir.Statement], tuple[Foresight, str] | None]


class StatementWriter:
    def __init__(
        self, out: Writer, spell: Speller, event: Var, lasting: Lasting, foreseen: Foreseen
    ) -> None:
        self.out, self.spell, self.event = out, spell, event
        self.lasting, self.foreseen = lasting, foreseen
        self.read: set[Var] = set()
        # The operation that first takes each variable, which tells a player what a choice is for.
        self.taken_by: dict[Var, str] = {}

    def method(self, body: ir.Body) -> None:
        self.read = set(reads(body))
        for step in parts(body):
            if isinstance(step, ir.Step) and isinstance(step.action, Call):
                self.taken_by = dict.fromkeys(reads(step), step.action.op) | self.taken_by
        self._block(body)

    def _block(self, body: ir.Body) -> None:
        for statement in ir.in_turn(body):
            self._foresee(statement)
            self._statement(statement)

    def _statement(self, one: ir.Statement) -> None:
        spell = self.spell
        match one:
            case ir.Let() if one.var in self.read:
                self._assign(one.var, spell(one.value), one)
            case ir.Do():
                self.out.code("", spell(one.action), span=one.span)
            case ir.Choice():
                self._assign(one.var, self._choice(one), one)
            case ir.Step() if one.gathering and one.result in self.read:
                self._assign(one.result, _gathered(one, spell(one.result), spell(one.action)), one)
            case ir.Step() if isinstance(one.action, Call) or one.result in self.read:
                self._assign(one.result, spell(one.action), one)
            case ir.Menu():
                self._menu(one)
            case ir.If() | ir.Offer():
                self._branch("if ", one)
            case ir.Each():
                pieces = spell(one.pieces)
                self._header(f"for {spell.bind(one.var)} in ", pieces, one, one.body)
            case ir.Repeat():
                times = call("rt.repeat", Code("you"), spell(one.times))
                self._header("for _ in ", times, one, one.body)
            case ir.Grant():
                self._grant(one)

    def _assign(self, var: Var, value: Code, statement: ir.Statement) -> None:
        """A variable that nothing reads is never bound."""
        target = f"{self.spell.bind(var)} = " if var in self.read else ""
        self.out.code(target, value, span=statement.span)

    def _foresee(self, statement: ir.Statement) -> None:
        if found := self.foreseen(statement):
            about = [self.spell.names.get(var, "None") for var in (self.event, *found[0].chosen)]
            self.out.line(f"rt.foresee(you, {', '.join(about)}, outlooks={found[1]})")

    def _choice(self, one: ir.Choice, **more: Code) -> Code:
        spell, purpose = self.spell, _given(to=self.taken_by.get(one.var))
        if not isinstance(one, ir.Pick):
            return call("rt.choose_number", spell(one.chooser), most=spell(one.most), **purpose)
        what = {ir.ChooseCards: "cards", ir.ChooseCells: "cells"}.get(type(one), "pieces")
        given = {"least": spell(one.least), "most": spell(one.most)}
        if isinstance(one, ir.ChoosePieces) and one.single:
            what, given = "piece", {}
        if isinstance(one, ir.ChooseCards | ir.ChoosePieces) and one.together:
            given["together"] = spell(one.together)
        given |= _given(intent=one.intent, at_random=one.at_random)
        if isinstance(one, ir.ChooseCards) and not one.at_random:
            given |= purpose
        return call(f"rt.choose_{what}", spell(one.chooser), spell(one.among), **given, **more)

    def _menu(self, menu: ir.Menu) -> None:
        options = [
            sequence([constant(say_option(menu, option)), self.spell(option.able)])
            for option in menu.options
        ]
        bounds = (menu.least, menu.most)
        sizes = (self.spell(n) if isinstance(n, Term) else constant(n) for n in bounds)
        first = self.spell(menu.chooser), *sizes
        choice = call("rt.choose_options", *first, *options, **_given(at_random=menu.at_random))
        chosen = self.spell.bind(Var("options"))
        self.out.code(f"{chosen} = ", choice, span=menu.span)
        for number, option in enumerate(menu.options, 1):
            self._header("if ", Code(f"{number} in {chosen}"), menu, option.body)

    def _branch(self, keyword: str, one: ir.If | ir.Offer) -> None:
        test = self.spell(one.test) if isinstance(one, ir.If) else self._accepts(one)
        self._header(keyword, test, one, one.body)
        match one.orelse:
            case (ir.If() as chained_test,):
                self._branch("elif ", chained_test)
            case (_, *_):
                self._header("else", Code(""), one, one.orelse)

    def _accepts(self, offer: ir.Offer) -> Code:
        spell, question = self.spell, offer.question
        if isinstance(question, ir.Step):
            action = question.action
            assert isinstance(action, Call)
            return spell(Call(action.op, action.args, (*action.options, ("optional", TRUE))))
        tests = [] if offer.able is TRUE else [spell(offer.able)]
        if question:
            asking = self._choice(question, optional=constant(True))
        else:
            asking = call("rt.agrees", spell(offer.who), constant(say_offer(offer)))
        if question and question.var in self.read:
            asking = asking.around(f"({spell.bind(question.var)} := ", ")")
        return joined([*tests, asking], Level.AND)

    def _header(self, prefix: str, code: Code, statement: ir.Statement, body: ir.Body) -> None:
        self.out.code(prefix, code, ":", statement.span)
        with self.out.indented():
            self._block(body)

    def _grant(self, grant: ir.Grant) -> None:
        """It keeps what the clauses before it have settled, and it reads."""
        spell = self.spell
        kept = [var for var in dict.fromkeys(reads(grant.abilities)) if var in spell.names]
        values = {spell.names[var]: spell(var) for var in kept}
        method = Code(f"self.{self.lasting(grant, kept)}")
        attach = call("rt.attach", method, Code("you"), spell(grant.duration), **values)
        self.out.code("", attach, span=grant.span)


def _given(**values: object) -> dict[str, Code]:
    return {key: constant(value) for key, value in values.items() if value}


def _gathered(step: ir.Step, old: Code, new: Code) -> Code:
    if step.gathering is ir.Gathering.CARDS:
        return call("rt.Cards.union", bracketed("[", [old, new], "]"))
    if step.gathering is ir.Gathering.COUNT:
        return new.within(Level.PRODUCT).around(f"{old.flat} + ")
    return new.within(Level.AND).around("", f" or {old.flat}")
