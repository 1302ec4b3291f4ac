"""Spells terms as Python. Designers' text gets in only through `repr`."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from enum import Enum

from sgc.compiler.backends.python.layout import Code, Level, bracketed, chained, joined
from sgc.compiler.vocabulary import terms as t
from sgc.compiler.vocabulary.terms import Call, Const, Term, Var
from sgc.runtime.model.terms import Deed, Stat

# An operation is the runtime's function of that name, unless one of these tables knows it.
_INFIX = {
    "plus": ("+", Level.SUM),
    "minus": ("-", Level.SUM),
    "times": ("*", Level.PRODUCT),
    "same": ("is", Level.COMPARISON),
    "is_in": ("in", Level.COMPARISON),
}
_OPPOSITES = {"same": "is not", "is_in": "not in"}
_COMPARISONS = {"为": "==", "不为": "!=", "大于": ">", "小于": "<", "不大于": "<=", "不小于": ">="}
_FUNCTIONS = {
    "size": "len",
    "least": "min",
    "greatest": "max",
    "magnitude": "abs",
    "present": "list",
    "class_of": "type",
    "batch": "rt.Cards",
    "limit": "rt.Limit",
    "tally": "rt.Tally",
    "next_encounter": "rt.NextEncounter",
    "next_strategic_turn": "rt.NextStrategicTurn",
    "next_phase": "rt.NextPhase",
    "next_turn": "rt.NextTurn",
    "union": "rt.Cards.union",
}
# These are methods of their first argument.
_METHODS = {
    name: name
    for name in (
        *("cards", "is_a", "belongs_to", "facet", "shares", "differs", "allows", "count"),
        *("is_of", "shares_faction", "shares_no_faction", "won", "did_not_win", "card_of"),
        *("is_enemy_of", "is_ally_of", "is_general_of", "is_other_gender", "is_partner_of"),
        *("touches", "take_back"),
    )
} | {"look_up_or": "get"}
# A field is the attribute of that name, unless it lies further off.
_PATHS = {
    **{name: f"status.{name}" for name in ("shield", "chained", "flipped", "switched", "records")},
    **{n: f"game.{n}" for n in ("nobody", "encounter", "mover", "winner", "durability", "pieces")},
    "is_over": "game.over",
    "discard_pile": "game.discard.cards",
    "full_points": "game.rules.action_points",
    "usual_draw": "game.rules.draw",
    "holder": "zone.owner",
    "worn": "equipment.cards",
}
BUILT_IN = (
    *(name for name in _FUNCTIONS.values() if "." not in name),
    "all",
    "any",
    "staticmethod",
)


def unique(name: str, taken: set[str]) -> str:
    found, number = name, 1
    while found in taken:
        number += 1
        found = f"{name}_{number}"
    taken.add(found)
    return found


def constant(value: object) -> Code:
    if isinstance(value, tuple):
        return sequence(map(constant, value))
    if isinstance(value, Deed | Stat):
        return Code(f"rt.{type(value).__name__}.{value.name}")
    text = repr(value.value if isinstance(value, Enum) else value)
    return Code(text, Level.SIGN if text[0] == "-" else Level.ATOM)


def sequence(items: Iterable[Code]) -> Code:
    first, *more = [*items] or [Code("")]
    if more or not first.flat:
        return bracketed("(", [first, *more], ")")
    return bracketed("(", [first.around("", ",")], ")", "")


def call(function: str, /, *args: Code, **keywords: Code) -> Code:
    named = (value.around(f"{key}=") for key, value in keywords.items())
    return bracketed(f"{function}(", [*args, *named], ")")


class Speller:
    """Spells the terms of one method, and gives each of its variables a name."""

    def __init__(self, methods: Mapping[t.Rule, str], known: Mapping[Var, str] = {}) -> None:
        # A rule that is not a method is spelt out where it is applied.
        self.methods = methods
        self.names: dict[Var, str] = {t.YOU: "you", t.SELF: "self", **known}
        self._taken = {*self.names.values(), "rt", "outlooks", *BUILT_IN}

    def bind(self, var: Var) -> str:
        if var not in self.names:
            self.names[var] = unique(var.hint, self._taken)
        return self.names[var]

    @contextmanager
    def local(self, var: Var) -> Iterator[str]:
        """The name is free again afterwards, unless the variable had it before."""
        is_new = var not in self.names
        yield self.bind(var)
        if is_new:
            self._taken.remove(self.names.pop(var))

    def __call__(self, term: Term) -> Code:
        match term:
            case Var():
                return Code(self.names[term])
            case Const(value):
                return constant(value)
            case t.Field(owner, name):
                return self(owner).within(Level.ATOM).around("", f".{_PATHS.get(name, name)}")
            case Call():
                return self._call(term)
            case t.Not(Call(op, (left, right))) if op in _OPPOSITES:
                return self._infix(left, _OPPOSITES[op], right, Level.COMPARISON)
            case t.Not(t.Exists(var, items, t.Not(test))):
                return self._loop("all(", test, var, items, t.TRUE, ")")
            case t.Not(inner):
                return self(inner).within(Level.SUM).around("not ", level=Level.NOT)
            case t.Junction(terms):
                return joined(map(self, terms), Level.AND if isinstance(term, t.And) else Level.OR)
            case t.Where(var, items, test):
                return self._loop("[", var, var, items, test, "]")
            case t.Exists(var, items, test):
                return self._loop("any(", test, var, items, t.TRUE, ")")
            case t.Gather(var, items, body):
                outer = self(items).within(Level.OR)
                with self.local(var) as name, self.local(Var("card")) as one:
                    loops = outer.around(f"for {name} in "), self(body).around(f"for {one} in ")
                return bracketed("[", [Code(one), *loops], "]", "")
            case t.Function(None, body):
                return self(body).around("lambda: ", level=Level.LAMBDA)
            case t.Function(Var() as param, body):
                with self.local(param) as name:
                    return self(body).around(f"lambda {name}: ", level=Level.LAMBDA)
            case t.Apply(rule, args) if rule in self.methods:
                return call(f"self.{self.methods[rule]}", Code("you"), *map(self, args))
            case t.Apply():
                return self(t.opened(term))
        raise AssertionError(term)

    def _call(self, term: Call) -> Code:
        match term.op, term.args:
            case name, (left, right) if name in _INFIX:
                return self._infix(left, _INFIX[name][0], right, _INFIX[name][1])
            case "compare", (left, Const(str(word)), right):
                return self._infix(left, _COMPARISONS[word], right, Level.COMPARISON)
            case "signed", (_, number):
                return self(number).within(Level.ATOM).around("-", level=Level.SIGN)
            case "if_else", args:
                test, then, otherwise = (self(one).within(Level.OR) for one in args)
                parts = [then, test.around("if "), otherwise.around("else ")]
                return chained(parts, Level.CONDITIONAL)
            case "look_up", (table, key):
                return self(table).within(Level.ATOM).around("", f"[{self(key).flat}]")
            case "apply", (t.Function(Var() as param, body), argument):
                return self(t.substitute(body, {param: argument}.get))
            case "list", args:
                return bracketed("[", map(self, args), "]")
            case "tuple", args:
                return sequence(map(self, args))
        given = [one for arg in term.args for one in self._argument(arg)]
        keywords = {key: self(value) for key, value in term.options}
        if term.op in _METHODS:
            owner = given[0].within(Level.ATOM).flat
            return call(f"{owner}.{_METHODS[term.op]}", *given[1:], **keywords)
        return call(_FUNCTIONS.get(term.op) or f"rt.{term.op}", *given, **keywords)

    def _argument(self, term: Term) -> Iterable[Code]:
        """The runtime takes several deeds one after another."""
        match term:
            case Const((Deed(), *_) as deeds):
                return map(constant, deeds)
        return [self(term)]

    def _infix(self, left: Term, word: str, right: Term, level: Level) -> Code:
        tighter = Level(level + 1)
        first = self(left).within(tighter if level is Level.COMPARISON else level)
        second = self(right).within(tighter)
        if len(first.flat) < len(second.flat):
            return second.around(f"{first.flat} {word} ", level=level)
        return first.around("", f" {word} {second.flat}", level)

    def _loop(self, before: str, each: Term, var: Var, items: Term, test: Term, after: str) -> Code:
        source = self(items).within(Level.OR)
        with self.local(var) as name:
            parts = [self(each), source.around(f"for {name} in ")]
            parts += [] if test is t.TRUE else [self(test).within(Level.OR).around("if ")]
        return bracketed(before, parts, after, "")
