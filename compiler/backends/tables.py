"""The deck, the map and the rules' numbers, in rows."""

from typing import NamedTuple

from sgc.compiler import ir
from sgc.compiler.syntax.definitions import RULE_NUMBERS
from sgc.compiler.syntax.modes import NUMBERS
from sgc.runtime.model.board import SIDE_NAMES
from sgc.runtime.model.terms import rank_letter


class Suit(NamedTuple):
    name: str
    # Its shape in shapes.jinja, and its class.
    shape: str


SUITS = (
    Suit("黑桃", "spade"),
    Suit("红桃", "heart"),
    Suit("梅花", "club"),
    Suit("方块", "diamond"),
)


class Copy(NamedTuple):
    name: str
    # The card that it replaces, or "".
    original: str


class Cell(NamedTuple):
    name: str
    terrain: str
    side: str


def deck(program: ir.Program) -> dict[str, dict[str, list[Copy]]]:
    """By rank, then by suit."""
    table: dict[str, dict[str, list[Copy]]] = {
        rank_letter(rank): {suit.name: [] for suit in SUITS} for rank in range(1, 14)
    }
    for row in program.deck:
        original = "" if row.original == row.name else row.original
        copy = Copy(row.name, original)
        table[rank_letter(row.rank)][row.suit].append(copy)
    return table


def board(program: ir.Program) -> list[list[Cell]]:
    """From north to south, or no rows if there is no map."""
    if program.ground is None:
        return []
    whole, width = program.ground, len(program.ground.rows[0])
    cells = [
        Cell(name, whole.terrain[name], "" if side is None else SIDE_NAMES[side])
        for name, side in whole.owner.items()
    ]
    return [cells[start : start + width] for start in reversed(range(0, len(cells), width))]


def numbers(program: ir.Program) -> dict[str, int]:
    if mode := program.mode:
        given = mode.source.numbers | {"players": mode.players}
        return {label: given[key] for label, (key, *_) in NUMBERS.items() if key in given}
    rules = program.rules
    return {label: rules.numbers[key] for label, (key, _) in RULE_NUMBERS.items()} if rules else {}
