"""What an effect does, in order."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from sgc.compiler.source import Span
from sgc.compiler.syntax import tree
from sgc.compiler.vocabulary.entry import PieceScope
from sgc.compiler.vocabulary.terms import ONE, Term, Var

if TYPE_CHECKING:
    from sgc.compiler.ir.abilities import Ability

# Marks a field that is no part of the node's meaning.
WRITTEN = {"written": True}


@dataclass(frozen=True, eq=False)
class Statement:
    span: Span = field(metadata=WRITTEN)


Body: TypeAlias = tuple[Statement, ...]


@dataclass(frozen=True, eq=False)
class Let(Statement):
    """Names a value. Working it out changes nothing."""

    var: Var
    value: Term


@dataclass(frozen=True, eq=False)
class Do(Statement):
    """Book-keeping that no clause spells out, such as counting the use of a limit."""

    action: Term


@dataclass(frozen=True, eq=False)
class Choice(Statement):
    var: Var
    chooser: Term
    # None is any number.
    most: Term


class ChooseNumber(Choice):
    """From 1 to the most."""


@dataclass(frozen=True, eq=False)
class Pick(Choice):
    among: Term
    least: Term
    # Whether being picked HELPS or HARMS.
    intent: int
    at_random: bool


@dataclass(frozen=True, eq=False)
class ChooseCards(Pick):
    # A function that the cards chosen have to satisfy between them.
    together: Term | None


class ChooseCells(Pick):
    """`var` is a list, even of one."""


@dataclass(frozen=True, eq=False)
class ChoosePieces(Pick):
    scope: PieceScope
    # Likewise.
    together: Term | None = None

    @property
    def single(self) -> bool:
        """If so `var` is a piece, and otherwise a list."""
        return self.most == ONE


class Subject(NamedTuple):
    # The words that introduced it, in this clause or an earlier one. None for 你.
    words: tree.Part
    # Whether 其 would be understood as it here.
    is_only: bool


class Gathering(Enum):
    """How the results of a loop's passes add up."""

    CARDS = auto()
    COUNT = auto()
    # Only whether anything was done.
    ANY = auto()


@dataclass(frozen=True, eq=False)
class Step(Statement):
    """One verb, done once. `action` is its entry's term, filled with `parts`."""

    result: Var
    action: Term
    gathering: Gathering | None
    parts: Mapping[str, Term] = field(metadata=WRITTEN)
    source: tree.Step = field(metadata=WRITTEN)
    subject: Subject = field(metadata=WRITTEN)


class Option(NamedTuple):
    able: Term
    body: Body


@dataclass(frozen=True, eq=False)
class Menu(Statement):
    """The options chosen are carried out in the order in which they are written."""

    chooser: Term
    least: int | Term
    most: int | Term | None
    at_random: bool
    options: tuple[Option, ...]
    source: tree.Step = field(metadata=WRITTEN)
    subject: Subject = field(metadata=WRITTEN)


@dataclass(frozen=True, eq=False)
class If(Statement):
    test: Term
    body: Body
    orelse: Body
    source: tree.If | tree.Limit = field(metadata=WRITTEN)


@dataclass(frozen=True, eq=False)
class Offer(Statement):
    """可以: if `able`, `who` is asked, and the body follows only on a yes."""

    who: Term
    able: Term
    # What the body would have opened with, if declining that serves as the no.
    question: Pick | Step | None
    body: Body
    orelse: Body
    source: tree.May = field(metadata=WRITTEN)
    subject: Subject = field(metadata=WRITTEN)


@dataclass(frozen=True, eq=False)
class Each(Statement):
    var: Var
    pieces: Term
    body: Body


@dataclass(frozen=True, eq=False)
class Repeat(Statement):
    times: Term
    body: Body


@dataclass(frozen=True, eq=False)
class Grant(Statement):
    """Gives 你 abilities for a while. They may read what the statements before have named."""

    duration: Term
    abilities: tuple[Ability, ...]


@dataclass(frozen=True, eq=False)
class Block(Statement):
    """The statements of one clause, such as 本回合…, which run as if they stood in its place."""

    body: Body
    source: tree.Opener = field(metadata=WRITTEN)
    subject: Subject | None = field(default=None, metadata=WRITTEN)


def in_turn(body: Body) -> Iterator[Statement]:
    """The statements, with each block's own in its place."""
    for statement in body:
        yield from in_turn(statement.body) if isinstance(statement, Block) else (statement,)
