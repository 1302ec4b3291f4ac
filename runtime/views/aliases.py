"""Names for pieces that give nothing away.

Generals are picked in the open and numbered in that order, so a face-down piece's number says which
general it is. An alias follows only what everyone could have seen.
"""

from random import Random

from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.secrecy import ALL_SEEING, knows_general
from sgc.runtime.model.state import State


class Aliases:
    def __init__(self, game: State, seed: int) -> None:
        self._game, self._seed = game, seed
        # By number. A piece keeps its alias for as long as it stays on the map, or is dead.
        self._placed: dict[int, str] = {}
        self._given = 0

    def follow(self) -> None:
        """Names the pieces that have come onto the map since the last call, by their cells."""
        if self._game.content.table:
            return
        for piece in sorted(self._game.pieces, key=lambda one: one.cell or ""):
            if piece.on_standby:
                self._placed.pop(piece.number, None)
            elif piece.number not in self._placed:
                self._placed[piece.number] = f"p{self._given}"
                self._given += 1

    def of(self, player: int) -> list[str]:
        """By number. Unknown pieces on standby are told apart only by what lies on them."""
        pieces = self._game.pieces
        if self._game.content.table:
            return [f"p{piece.number}" for piece in pieces]
        if player == ALL_SEEING:
            return [f"k{piece.number}" for piece in pieces]
        self.follow()
        placed = {n: name for n, name in self._placed.items() if player not in pieces[n].viewers}
        names = [placed.get(piece.number, f"k{piece.number}") for piece in pieces]
        unknown = [one for one in pieces if one.on_standby and not knows_general(player, one)]
        for place, piece in enumerate(sorted(unknown, key=self._order)):
            names[piece.number] = f"u{place}"
        return names

    def _order(self, piece: Piece) -> tuple[int, list[tuple[str, int]], float]:
        """Or else to pick the first of those that look alike would be to pick a known general."""
        lot = Random(f"alias {self._seed} {piece.number}").random()
        return piece.side.index, sorted((+piece.marks).items()), lot
