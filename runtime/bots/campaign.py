"""What fights and cells on the map are worth."""

from sgc.runtime.bots.position import Position, odds
from sgc.runtime.bots.ratings import skill_rating
from sgc.runtime.model.terms import Terrain
from sgc.runtime.outlook import ABROAD, BEHIND, HOME, TOUCHING
from sgc.runtime.sight import Figure

# What an action point is worth, and going first in a fight.
POINT, _FIRST = 0.8, 1.5


class Campaign:
    def __init__(self, position: Position) -> None:
        board = position.sight.content.board
        assert board is not None
        self.position, self.board = position, board
        # Grows as the game drags on, until any fight is better than none.
        self.impatience = 1.5 + 0.12 * position.sight.clock[0]
        self._appetites: dict[tuple[int, int, int], float] = {}

    def appetite(self, piece: Figure, enemy: Figure) -> float:
        """What the piece's side can expect if it attacks."""
        key = (piece.number, piece.cover, enemy.number)
        if key not in self._appetites:
            self._appetites[key] = self._appetite(piece, enemy)
        return self._appetites[key]

    def _appetite(self, piece: Figure, enemy: Figure) -> float:
        position = self.position
        chance = odds(position.strength(piece) - position.strength(enemy) + _FIRST)
        support = sum(skill_rating(skill).support for skill in piece.skills)
        worth = chance * position.life(enemy) - (1 - chance) * position.life(piece) - 0.3 * support
        lord = position.lord(piece.side)
        if enemy.is_lord:
            # Even a lost attack wears the palace down for good.
            worth += 0.8 * min(enemy.cover, 3)
        elif lord and lord.cell and enemy.cell and self.board.steps(lord.cell, enemy.cell) <= 3:
            worth += 2 if lord.cover else 4
        return worth + self.impatience

    def _ground(self, piece: Figure, cell: str) -> float:
        """What the piece's skills make of the cell."""
        board, worth = self.board, 0.0
        for skill in piece.skills:
            rating = skill_rating(skill)
            if rating.needs_palace and board.terrain[cell] is Terrain.PALACE:
                worth += 1
            for ground, amount in rating.grounds:
                if ground == TOUCHING:
                    allies = (one for one in self.position.on_map() if one.side == piece.side)
                    near = board.neighbours[cell]
                    fits = any(one.cell in near and one.number != piece.number for one in allies)
                else:
                    where = board.ahead(cell, piece.side, -1) if BEHIND in ground else cell
                    fits = where is not None and ground.endswith(board.terrain[where])
                worth += 0.3 * amount * fits
        return worth

    def at(self, piece: Figure, cell: str, strikes: bool = False) -> float:
        """The worth to its side of the piece's being there. If it `strikes`, it may fight at once."""
        position, steps = self.position, self.board.steps
        cover = position.sight.durability(cell)
        piece = piece._replace(cover=cover) if cover != piece.cover else piece
        enemies = [one for one in position.on_map() if one.side != piece.side]
        worth, best = self._ground(piece, cell), 0.0
        if piece.is_lord:
            near = sum(1 / max(steps(cell, one.cell or cell), 1) for one in enemies)
            worth += 2.5 * cover - 0.3 * near
            if any(one.side == piece.side and not one.is_lord for one in position.living()):
                # While it has generals to send, it fights only by way of a last resort.
                if self.impatience < 10:
                    return worth + (self.board.owner[cell] == piece.side)
        for enemy in enemies:
            away = steps(cell, enemy.cell or cell)
            # Only a move starts a fight, so a piece in contact has to step off and back.
            moves = away - 1 if away > 1 else 0 if strikes else 2
            appetite = self.appetite(piece, enemy)
            pull = max(appetite, 0.5 * (not piece.is_lord)) * 0.7**moves
            best = max(best, pull + (0.3 * appetite if not moves and appetite > 0 else 0))
        return worth + best

    def gain(self, piece: Figure, cell: str, strikes: bool) -> float:
        return self.at(piece, cell, strikes) - (self.at(piece, piece.cell) if piece.cell else 0)

    def relocation(
        self, piece: Figure, steps: float, place: str, strikes: bool, ours: bool
    ) -> float:
        """To the piece's side, the best cell within reach; or the worst, if it is not `ours` to pick."""
        board = self.board
        if place in (HOME, ABROAD):
            cells = board.find(Terrain.CITY, piece.side if place == HOME else 1 - piece.side)
            if piece.cell in cells:
                return 0
        else:
            start = piece.cell
            cells = [
                one for one in board.cells if start and board.steps(one, start) == round(steps)
            ]
        taken = {one.cell for one in self.position.living()}
        gains = [self.gain(piece, cell, strikes) for cell in cells if cell not in taken]
        return (max if ours else min)(gains, default=0)
