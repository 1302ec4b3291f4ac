"""What fights and cells on the map are worth."""

from collections.abc import Mapping

from sgc.runtime.bots.ground import Ground
from sgc.runtime.bots.position import Position
from sgc.runtime.bots.ratings import rate_skills
from sgc.runtime.outlook import ABROAD, AHEAD, BACK, BEHIND, HOME, THRONE, TOUCHING
from sgc.runtime.views.sight import Figure

# The impatience at which a lord leaves its palace.
_LAST_RESORT = 12
# From so far away, a piece can start a fight in one strategic turn.
_REACH = 3
# An enemy's cell, the steps to it from others, the appetite for fighting it, and its menace.
_Prey = tuple[str, Mapping[str, float], float, float]


class Campaign:
    def __init__(self, position: Position) -> None:
        self.position, self.ground = position, Ground(position)
        self.board = self.ground.board
        # Grows as the game drags on, until any fight is better than none.
        self.impatience = position.w.eagerness + 0.12 * position.sight.clock[0]
        self._on_map = position.on_map()
        self._lords = {one.side: one.cell for one in self._on_map if one.is_lord}
        self._prey: dict[tuple[int, int], list[_Prey]] = {}
        self._measures: dict[tuple[int, int], tuple[float, float, float]] = {}
        self._now: dict[int, float] = {}

    def stays_home(self, piece: Figure) -> bool:
        """While a lord has generals to send, it goes out only as a last resort."""
        has_generals = self.position.sight.generals_left(piece.side) > 0
        return piece.is_lord and has_generals and self.impatience < _LAST_RESORT

    def _fight(self, attacker: Figure, defender: Figure) -> float:
        (attack, _, risked), (_, defence, prize) = self._measure(attacker), self._measure(defender)
        chance = self.position.odds(attack - defence)
        return chance * prize - (1 - chance) * risked

    def _measure(self, piece: Figure) -> tuple[float, float, float]:
        """Its strength as the attacker and as the defender, and what its life is worth."""
        if (found := self._measures.get(key := (piece.number, piece.cover))) is None:
            position, w = self.position, self.position.w
            strength, (first, second) = position.strength(piece), rate_skills(piece.skills).openings
            attack = strength + w.first + w.strength_card * first
            found = attack, strength + w.strength_card * second, position.life(piece)
            self._measures[key] = found
        return found

    def appetite(self, piece: Figure, enemy: Figure) -> float:
        """What the piece's side can expect if it attacks."""
        position, w = self.position, self.position.w
        worth = self._fight(piece, enemy) - w.support * rate_skills(piece.skills).support
        home = self._lords.get(piece.side)
        if enemy.is_lord:
            # Even a lost attack wears the palace down for good.
            worth += w.hunt + w.siege * min(enemy.cover, 3)
        elif home and enemy.cell and self.board.steps(home, enemy.cell) <= _REACH:
            # It could fall on the lord in its next turn.
            worth += w.defence if position.sight.durability(home) else w.bare_defence
        return worth + self.impatience + self.ground.urgency(piece, enemy)

    def _appetites(self, piece: Figure, cover: int) -> list[_Prey]:
        key = (piece.number, cover)
        if key not in self._prey:
            there = piece if cover == piece.cover else piece._replace(cover=cover)
            enemies = [one for one in self._on_map if one.side != piece.side]
            self._prey[key] = [
                (
                    one.cell,
                    self.ground.distances(piece, one.cell),
                    self.appetite(there, one),
                    0 if one.is_lord else self._fight(one, there),
                )
                for one in enemies
                if one.cell
            ]
        return self._prey[key]

    def _suits(self, piece: Figure, cell: str, ground: str) -> bool:
        board = self.board
        if ground == TOUCHING:
            allies = (one for one in self._on_map if one.side == piece.side)
            near = board.neighbours[cell]
            return any(one.cell in near and one.number != piece.number for one in allies)
        if ground == THRONE:
            return board.at(cell).is_throne
        where = board.ahead(cell, piece.side, -1) if BEHIND in ground else cell
        return where is not None and ground.endswith(board.terrain[where])

    def at(self, piece: Figure, cell: str, strikes: bool = False) -> float:
        """The worth to its side of its being there. If it `strikes`, it may fight at once."""
        steps, cover, w = self.board.steps, self.position.sight.durability(cell), self.position.w
        worth, best = self.ground.worth(piece, cell), None
        for ground, amount in rate_skills(piece.skills).grounds:
            worth += w.ground * amount * self._suits(piece, cell, ground)
        if piece.is_lord:
            worth += 2.5 * cover
            for one in self._on_map:
                if one.side != piece.side:
                    worth -= 0.3 / (steps(cell, one.cell or cell) or 1)
            if self.stays_home(piece):
                return worth + (self.board.owner[cell] == piece.side)
        elif (home := self._lords.get(piece.side)) and steps(cell, home) == 1:
            worth += w.guard
        least, feared = 0 if piece.is_lord else 0.5, 0.0
        for where, distances, appetite, menace in self._appetites(piece, cover):
            away = distances.get(cell) or steps(cell, where) + 3
            if away <= _REACH and menace > feared:
                feared = menace
            # Only a move starts a fight, so a piece in contact has to step off and back.
            moves = away - 1 if away > 1 else 0 if strikes else 2
            pull = (appetite if appetite > least else least) * (
                w.nearness**moves if moves else w.at_once
            )
            if moves > 3 and pull:
                # On a large map the pull would fade to nothing.
                pull -= 0.2 * self.impatience * (moves - 3)
            best = pull if best is None or pull > best else best
        if self.ground.goals and (pull := self.ground.pull(piece, cell, self.impatience)):
            best = max(best or 0, pull)
        return worth + (best or 0) - w.exposure * feared

    def gain(self, piece: Figure, cell: str, strikes: bool) -> float:
        if piece.number not in self._now:
            self._now[piece.number] = self.at(piece, piece.cell) if piece.cell else 0
        return self.at(piece, cell, strikes) - self._now[piece.number]

    def relocation(
        self, piece: Figure, steps: float, place: str, strikes: bool, ours: bool
    ) -> float:
        """The gain from the best cell in reach; from the worst, if the pick is not `ours`."""
        board = self.board
        if place in (HOME, ABROAD):
            cells = board.camps(piece.side if place == HOME else 1 - piece.side)
            if piece.cell in cells:
                return 0
        elif place in (AHEAD, BACK):
            way = round(steps) * (1 if place == AHEAD else -1)
            cells = [*filter(None, [piece.cell and board.ahead(piece.cell, piece.side, way)])]
        else:
            start = piece.cell
            cells = [
                one for one in board.cells if start and board.steps(one, start) == round(steps)
            ]
        taken = {one.cell for one in self.position.living()}
        gains = [self.gain(piece, cell, strikes) for cell in cells if cell not in taken]
        return (max if ours else min)(gains, default=0)
