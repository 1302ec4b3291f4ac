"""What a step has to settle before it can act: choices, loops and the value of X.

The same binders give both the statements that run the step and the test of whether it could run.
"""

from dataclasses import dataclass, field, replace

from sgc.compiler import ir
from sgc.compiler.source import Span
from sgc.compiler.vocabulary.entry import PieceScope
from sgc.compiler.vocabulary.terms import (
    NONE,
    ONE,
    TRUE,
    Exists,
    Term,
    Var,
    all_of,
    conjuncts,
    free,
    op,
    shared,
    substitute,
    where,
)


@dataclass
class Fix:
    """X, worked out once."""

    var: Var
    value: Term


@dataclass
class Require:
    """No choice, but the step is pointless unless this holds."""

    test: Term


@dataclass
class PickNumber:
    var: Var
    chooser: Term
    most: Term


@dataclass
class Note:
    """Records a choice that has just been made."""

    action: Term


@dataclass
class PickCards:
    var: Var
    chooser: Term
    pool: Term
    least: Term
    most: Term
    intent: int
    at_random: bool
    # A function that the cards chosen have to satisfy between them.
    together: Term | None = None
    required: bool = True


@dataclass
class PickCells:
    var: Var
    chooser: Term
    pool: Term
    least: Term
    most: Term
    intent: int
    at_random: bool


@dataclass
class Pieces:
    """`var` runs over the pieces of `pool` that pass `test`; `group` names them afterwards."""

    var: Var
    pool: Term
    test: Term
    group: Var
    # The action takes the whole group, so there is no loop.
    at_once: bool = field(default=False, kw_only=True)


@dataclass
class PickPieces(Pieces):
    chooser: Term
    least: Term
    most: Term
    intent: int
    at_random: bool
    scope: PieceScope
    together: Term | None = None
    # A test that can be made only once the choices before it have been.
    late: Term = TRUE

    @property
    def single(self) -> bool:
        return self.most == ONE


Binder = Fix | Require | Note | PickNumber | PickCards | PickCells | Pieces


def is_loop(binder: Binder) -> bool:
    is_single = isinstance(binder, PickPieces) and binder.single
    return isinstance(binder, Pieces) and not (is_single or binder.at_once)


def bound(binders: list[Binder]) -> list[Var]:
    named = [one.var for one in binders if not isinstance(one, Require | Note)]
    return named + [one.group for one in binders if isinstance(one, Pieces)]


def doable(binders: list[Binder], able: Term) -> Term:
    return narrow(binders, able)[1]


def narrow(binders: list[Binder], able: Term) -> tuple[list[Binder], Term]:
    """The binders, offering only pieces that leave `able` true; and whether any way does."""
    found = []
    for binder in reversed(binders):
        match binder:
            case Fix():
                able = _given(able, binder.var, binder.value)
            case PickNumber():
                able = all_of(op.compare(binder.most, "不小于", 1), _given(able, binder.var, ONE))
            case Require():
                able = all_of(binder.test, able)
            case PickCards():
                binder = replace(binder, pool=shared("card_pool", binder.pool))
                # An action that needs its cards to be possible is asked about all that could be.
                able = _given(able, binder.var, binder.pool)
                enough = op.can_choose(
                    binder.chooser, binder.pool, least=binder.least, together=binder.together
                )
                able = all_of(_allows_some(binder), enough, able) if binder.required else able
            case PickCells():
                binder, able = _narrow_cells(binder, able)
            case Pieces():
                binder, able = _narrow_pieces(binder, able)
        found.append(binder)
    return found[::-1], able


def _narrow_cells(binder: PickCells, able: Term) -> tuple[PickCells, Term]:
    cell, needs = Var("cell"), conjuncts(able)
    own = all_of(*(one for one in needs if binder.var in free(one)))
    rest = all_of(*(one for one in needs if binder.var not in free(one)))
    pool = shared("cell_pool", where(cell, binder.pool, _given(own, binder.var, op.list(cell))))
    enough = op.compare(op.size(pool), "不小于", binder.least)
    return replace(binder, pool=pool), all_of(op.compare(binder.most, "不小于", 1), enough, rest)


def _narrow_pieces(binder: Pieces, able: Term) -> tuple[Pieces, Term]:
    # What is asked of those chosen is asked of all that could be.
    able = _given(able, binder.group, where(binder.var, binder.pool, binder.test))
    # What does not depend on the piece is asked once, or a row of choices would multiply.
    needs = conjuncts(able)
    own = all_of(*(one for one in needs if binder.var in free(one)))
    rest = all_of(*(one for one in needs if binder.var not in free(one)))
    if not isinstance(binder, PickPieces):
        pool = shared("piece_pool", where(binder.var, binder.pool, binder.test))
        enough = pool if own is TRUE else Exists(binder.var, pool, own)
    else:
        pool = shared("piece_pool", where(binder.var, binder.pool, all_of(binder.test, own)))
        enough = pool if binder.least == ONE else op.compare(op.size(pool), "不小于", binder.least)
        if binder.together:
            enough = op.parties(pool, binder.least, binder.most, binder.together)
        enough = all_of(_allows_some(binder), enough)
        pool = op.if_else(rest, pool, op.list())
    return replace(binder, pool=pool, test=TRUE), all_of(enough, rest)


def _allows_some(binder: PickCards | PickPieces) -> Term:
    """至多X leaves nothing to choose when X is 0. A cost of X cards is then simply free."""
    is_cost = isinstance(binder, PickCards) and binder.least == binder.most
    return TRUE if is_cost or binder.most == NONE else op.compare(binder.most, "不小于", 1)


def _given(term: Term, var: Var, value: Term) -> Term:
    return substitute(term, {var: value}.get)


def wrap(binders: list[Binder], body: ir.Body, span: Span) -> ir.Body:
    """Puts the choices and loops, which have been narrowed, around `body`."""
    for one in reversed(binders):
        if isinstance(one, Pieces) and is_loop(one):
            body = (ir.Each(span, one.var, one.group, body),)
        if not isinstance(one, Require):
            body = (statement(one, span), *body)
    return body


def statement(
    one: Fix | Note | PickNumber | PickCards | PickCells | Pieces, span: Span
) -> ir.Statement:
    match one:
        case Fix():
            return ir.Let(span, one.var, one.value)
        case Note():
            return ir.Do(span, one.action)
        case PickNumber():
            return ir.ChooseNumber(span, one.var, one.chooser, one.most)
        case PickCells():
            cells = one.most, one.pool, one.least, one.intent, one.at_random
            return ir.ChooseCells(span, one.var, one.chooser, *cells)
        case PickCards() | PickPieces():
            pool = where(one.var, one.pool, one.late) if isinstance(one, PickPieces) else one.pool
            pick = one.chooser, one.most, pool, one.least, one.intent, one.at_random
            if isinstance(one, PickCards):
                return ir.ChooseCards(span, one.var, *pick, one.together)
            var = one.var if one.single else one.group
            return ir.ChoosePieces(span, var, *pick, one.scope, one.together)
        case Pieces():
            return ir.Let(span, one.group, one.pool)
