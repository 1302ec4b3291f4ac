"""Walks over any part of the program."""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from functools import cache
from typing import Any

from sgc.compiler.ir.abilities import Ability
from sgc.compiler.ir.statements import Let, Statement
from sgc.compiler.vocabulary.terms import SELF, YOU, Apply, Rule, Term, Var, free, subterms

# The fields in which a node binds a variable.
_BOUND = ("var", "result", "event")


_NODES = (Ability, Statement)


def meaningful(node: Any) -> tuple[str, ...]:
    """The fields of a node that make up its meaning."""
    return _meaningful(node.__class__)


@cache
def _meaningful(kind: Any) -> tuple[str, ...]:
    return tuple(one.name for one in fields(kind) if one.compare and not one.metadata)


@cache
def _walked(kind: Any) -> tuple[str, ...]:
    return tuple(name for name in reversed(_meaningful(kind)) if name not in _BOUND)


def parts(thing: object) -> Iterator[Ability | Statement | Term]:
    """Each ability and statement in it, outermost first, and each term that one of them holds."""
    todo = [thing]
    while todo:
        thing = todo.pop()
        if isinstance(thing, _NODES):
            yield thing
            kind: Any = thing.__class__
            todo += [getattr(thing, name) for name in _walked(kind)]
        elif isinstance(thing, (tuple, list)):
            todo += reversed(thing)
        elif isinstance(thing, Term):
            yield thing
        elif thing and isinstance(thing, Mapping):
            todo += reversed(list(thing.values()))


def terms(thing: object) -> Iterator[Term]:
    """Every term in it, however deep. The body of a rule comes only once."""
    todo = [one for one in parts(thing) if not isinstance(one, Ability | Statement)][::-1]
    opened: set[Rule] = set()
    while todo:
        for term in subterms(todo.pop()):
            yield term
            if isinstance(term, Apply) and term.rule not in opened:
                opened.add(term.rule)
                todo.append(term.rule.body)


def reads(thing: object) -> Iterator[Var]:
    """The variables that it reads, other than in adding to themselves."""
    adding = None
    for one in parts(thing):
        if isinstance(one, Ability | Statement):
            adding = one.var if isinstance(one, Let) else None
        else:
            yield from (var for var in free(one) if var not in (adding, YOU, SELF))
