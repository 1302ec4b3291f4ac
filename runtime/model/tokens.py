"""Tokens, which lie on cells as marks lie on pieces."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sgc.runtime.model.periods import PeriodRun
    from sgc.runtime.model.pieces import Piece


@dataclass(eq=False)
class Token:
    name: str
    # None once it has been taken away.
    cell: str | None
    # Who laid it. It is of that piece's side, and stays when the piece dies.
    owner: Piece
    # What lasts for as long as any of the tokens that were laid with it still lies.
    run: PeriodRun
    face_down: bool = False
    # The players who have seen its face.
    known_to: frozenset[int] = frozenset()

    def __str__(self) -> str:
        return f"“{self.name}”"
