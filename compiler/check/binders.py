"""What a step has to settle before it can act: choices, loops and the value of X.

The same binders give both the statements that run the step and the test of whether it could run.
"""

from dataclasses import dataclass

from sgc.compiler.ir import (
    TRUE,
    Const,
    For,
    Let,
    Statement,
    Term,
    Var,
    all_of,
    form,
    substitute,
    where,
)
from sgc.compiler.source import Span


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
class Pieces:
    """`var` runs over the pieces of `pool` that pass `test`; `group` names them afterwards."""

    var: Var
    pool: Term
    test: Term
    group: Var


@dataclass
class PickPieces(Pieces):
    chooser: Term
    least: Term
    most: Term
    intent: int
    at_random: bool

    @property
    def single(self) -> bool:
        return self.most == Const(1)


Binder = Fix | Require | Note | PickNumber | PickCards | Pieces


def is_loop(binder: Binder) -> bool:
    return isinstance(binder, Pieces) and not (isinstance(binder, PickPieces) and binder.single)


def doable(binders: list[Binder], able: Term) -> Term:
    """Whether some way of making the choices leaves `able` true."""
    for binder in reversed(binders):
        match binder:
            case Fix():
                able = substitute(able, binder.var, binder.value)
            case PickNumber():
                possible = form("{most} >= 1", most=binder.most)
                able = all_of(possible, substitute(able, binder.var, Const(1)))
            case Require():
                able = all_of(binder.test, able)
            case PickCards():
                parts = {"chooser": binder.chooser, "pool": binder.pool, "least": binder.least}
                # An action that needs its cards to be possible is asked about all that could be.
                able = substitute(able, binder.var, binder.pool)
                enough = form(
                    f"rt.can_choose({{chooser}}, {{pool}}, {{least}}{_together(binder)})",
                    together=binder.together or TRUE,
                    **parts,
                )
                able = all_of(enough, able) if binder.required else able
            case PickPieces() if binder.least != Const(1):
                fitting = where(binder.var, binder.pool, all_of(binder.test, able))
                able = form("len({fitting}) >= {least}", fitting=fitting, least=binder.least)
            case Pieces():
                parts = {"test": all_of(binder.test, able), "var": binder.var, "pool": binder.pool}
                able = form("any({test} for {var} in {pool})", **parts)
    return able


def wrap(binders: list[Binder], able: Term, body: list[Statement], span: Span) -> list[Statement]:
    """Puts the choices and loops around `body`. Only pieces that leave `able` true are offered."""
    for index, binder in reversed(list(enumerate(binders))):
        match binder:
            case Fix():
                body = [Let(binder.var, binder.value, span, pure=True), *body]
            case PickNumber():
                choice = form(
                    "rt.choose_number({who}, {most})", who=binder.chooser, most=binder.most
                )
                body = [Let(binder.var, choice, span), *body]
            case Note():
                body = [Let(Var("_"), binder.action, span), *body]
            case PickCards():
                body = [Let(binder.var, _choice("cards", binder, binder.pool), span), *body]
            case Pieces():
                found = members(binder, doable(binders[index + 1 :], able))
                if not is_loop(binder):
                    body = [Let(binder.var, found, span), *body]
                else:
                    loop = For(binder.var, binder.group, body, span)
                    body = [Let(binder.group, found, span), loop]
    return body


def members(binder: Pieces, able: Term = TRUE) -> Term:
    if not isinstance(binder, PickPieces):
        return where(binder.var, binder.pool, binder.test)
    among = where(binder.var, binder.pool, all_of(binder.test, able))
    return _choice("piece" if binder.single else "pieces", binder, among)


def _together(binder: PickCards | PickPieces) -> str:
    return ", together={together}" if getattr(binder, "together", None) else ""


def _choice(what: str, binder: PickCards | PickPieces, among: Term) -> Term:
    bounds = "" if what == "piece" else ", {least}, {most}"
    intent = f", intent={binder.intent}" if binder.intent else ""
    intent += ", at_random=True" if binder.at_random else ""
    intent += _together(binder)
    template = f"rt.choose_{what}({{chooser}}, {{among}}{bounds}{intent})"
    return form(
        template,
        chooser=binder.chooser,
        among=among,
        least=binder.least,
        most=binder.most,
        together=getattr(binder, "together", None) or TRUE,
    )
