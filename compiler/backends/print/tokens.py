"""The data of tokens.pdf: cut-out tokens for the printed cards and for the map."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from sgc.compiler import ir
from sgc.compiler.backends.look import CITY, SIDES, Colours, faction_colours
from sgc.compiler.backends.print.faces import Face
from sgc.compiler.backends.print.marks import marks_of
from sgc.compiler.backends.print.options import Layout, Options
from sgc.compiler.backends.print.sheets import card_grid
from sgc.compiler.backends.supplies import Supplies, supplies
from sgc.compiler.syntax.folding import name_key
from sgc.runtime.model.board import SIDE_NAMES

Token = dict[str, Any]
_SIDE = 22.0
# What each of a mark's tokens is worth. They fill a row of A4.
_MARK_VALUES = (1, 1, 1, 1, 1, 1, 5, 5)
_ROW = len(_MARK_VALUES)
_GOLDEN = faction_colours("神")


def token_sheets(program: ir.Program, cards: Sequence[Face], options: Options) -> Token | None:
    """Those that lie face down are twice as tall, and fold to have a back."""
    needed = supplies(in_print(program, cards)) if program.ground else Supplies()
    flat = [*_on_pieces(program, cards), *_on_cells(needed), *_counters(needed)]
    sheets = []
    for tokens, size in ((flat, (_SIDE, _SIDE)), (list(_face_down(needed)), (_SIDE, 2 * _SIDE))):
        grid = card_grid(replace(options, size=size, bleed=0, layout=Layout.DUPLEX))
        sheets += [
            {
                "tokens": [(token, *grid.corner(n)) for n, token in enumerate(batch)],
                "marks": grid.marks(len(batch)),
                "folded": tokens is not flat,
                "turned": grid.turned,
            }
            for batch in grid.batches(tokens)
        ]
    return {"sheets": sheets, "paper": options.paper, "side": _SIDE} if sheets else None


def in_print(program: ir.Program, cards: Sequence[Face]) -> list[ir.Worded]:
    """What is on those cards, and on the map, which is always printed whole."""
    sources = {card.source for card in cards}
    skills = [skill for one in program.generals if one.source in sources for skill in one.skills]
    others = [one for one in program.cards + program.events if one.source in sources]
    return [*skills, *others, *_of_the_map(program)]


def _of_the_map(program: ir.Program) -> list[ir.Skill]:
    return [*program.terrains, *program.map_rules] if program.ground else []


def _on_pieces(program: ir.Program, cards: Sequence[Face]) -> Iterator[Token]:
    """A mark takes the name and colours of the first card or rule that mentions it."""
    users = [(card.marks, card.name, card.art.colours) for card in cards]
    users += [(marks_of(rule), rule.source.name, CITY) for rule in _of_the_map(program)]
    first: dict[str, Token] = {}
    for marks, owner, colours in users:
        for mark in marks:
            token = {"mark": mark, "owner": owner, "colours": colours._asdict()}
            first.setdefault(name_key(mark), token)
    yield from (token | {"value": value} for token in first.values() for value in _MARK_VALUES)
    if any(card.facts.get("health", {}).get("shield") for card in cards):
        yield from [{"mark": None}] * _ROW


def _square(sign: str, note: str, colours: Colours, value: int = 1) -> Token:
    return {"sign": sign, "note": note + f" ×{value}" * (value > 1), "colours": colours._asdict()}


def _on_cells(needed: Supplies) -> Iterator[Token]:
    for name in (name for name, face_down in needed.tokens.items() if not face_down):
        for side, colours in zip(SIDE_NAMES, SIDES, strict=True):
            yield from (_square(name, side, colours, value) for value in _MARK_VALUES)
    yield from [_square("禁", "不能通行", CITY)] * _ROW * needed.closes


def _face_down(needed: Supplies) -> Iterator[Token]:
    """Each is worth one, since a stack's height is no secret."""
    for name in (name for name, face_down in needed.tokens.items() if face_down):
        for side, colours in zip(SIDE_NAMES, SIDES, strict=True):
            yield from [_square(name, side, colours) | {"back": side[0]}] * _ROW


def _counters(needed: Supplies) -> Iterator[Token]:
    for sign in ("+1", "-1") if needed.owes else ():
        yield from [_square(sign, "行动点", _GOLDEN)] * (_ROW // 2)
    for name, turns in needed.holds.items():
        values = [1] * turns if turns <= _ROW else [1] * 4 + [5] + [10] * min(turns // 10, 11)
        for side, colours in zip(SIDE_NAMES, SIDES, strict=True):
            for value in values:
                yield _square(name, f"{side} 计数", colours, value) | {"pale": True}
