"""What a cell is worth for itself: its terrain, its tokens, and a victory that hangs on it."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from heapq import heappop, heappush

from sgc.runtime.bots.position import Position
from sgc.runtime.bots.ratings import HEALTH, rate_skills, rough_worth, stakes_in
from sgc.runtime.model.board import Board, Terrain
from sgc.runtime.model.content import Modifier
from sgc.runtime.model.terms import BEYOND_FIGHTS
from sgc.runtime.outlook import ON, Good, Who
from sgc.runtime.views.sight import Figure

# The pull of a cell that a victory needs; and what it is worth to make a victory hold, or break it.
_GOAL, _HOLDING = 9.0, 27.0
# What an enemy's face-down token is feared to cost.
_UNKNOWN_TOKEN = 1.5
_FOR_ENEMIES = (Who.ENEMIES, Who.ENEMY_GENERALS)


@lru_cache(maxsize=2048)
def plain_distances(board: Board, goal: str, blocked: frozenset[str | None]) -> Mapping[str, float]:
    """The steps from each cell that has a way to the goal."""
    found, reached = {goal: 0}, [goal]
    for cell in reached:
        for near in board.neighbours[cell]:
            if near not in found and near not in blocked:
                found[near] = found[cell] + 1
                reached.append(near)
    return found


@lru_cache(maxsize=256)
def _terrain_worth(terrain: Terrain) -> float:
    """To whoever stands on it or comes there. What it does to moves shows in the routes."""
    rates = {Good.EDGE: 1, Good.CARDS: 1, Good.POINTS: 0.5, Good.HEALTH: HEALTH, Good.DEATH: -9}
    rates |= {Good.MARK: 0.5, Good.PILE: 0.8}
    return sum(
        amount * rates.get(Good(good), 0)
        for ability in (terrain.rule.abilities if terrain.rule else ())
        if not (isinstance(ability, Modifier) and ability.stat in BEYOND_FIGHTS)
        for _, good, amount, _ in stakes_in(ability.outlook)
    )


class Ground:
    def __init__(self, position: Position) -> None:
        self.position, sight = position, position.sight
        self.board, self.tokens, self.goals = sight.ground, sight.tokens(), sight.goals()
        self._tolls: dict[int, dict[tuple[str, str], float] | None] = {}
        self._routes: dict[tuple[int, str, bool], Mapping[str, float]] = {}
        self._holders: dict[tuple[int, str | None], list[int]] = {}

    @cached_property
    def _standing(self) -> dict[str | None, Figure]:
        return {one.cell: one for one in self.position.on_map()}

    def distances(self, piece: Figure, goal: str, enters: bool = False) -> Mapping[str, float]:
        """In plain moves. Unless the piece `enters` the goal, the last step counts as one."""
        key = (piece.number, goal, enters)
        if key not in self._routes:
            if piece.number not in self._tolls:
                self._tolls[piece.number] = self.position.sight.tolls(piece.number)
            blocked = frozenset(self._standing).difference((piece.cell,))
            tolls = self._tolls[piece.number]
            self._routes[key] = (
                plain_distances(self.board, goal, blocked)
                if tolls is None
                else self._cheapest(goal, blocked, tolls, enters)
            )
        return self._routes[key]

    def _cheapest(
        self,
        goal: str,
        blocked: frozenset[str | None],
        tolls: Mapping[tuple[str, str], float],
        enters: bool,
    ) -> Mapping[str, float]:
        found: dict[str, float] = {}
        todo = [(0.0, goal)]
        while todo:
            far, cell = heappop(todo)
            if found.setdefault(cell, far) != far:
                continue
            for near in self.board.neighbours[cell]:
                toll = 1 if cell == goal and not enters else tolls.get((near, cell))
                if toll is not None and near not in found and near not in blocked:
                    # A free step is seldom free every time.
                    heappush(todo, (far + max(toll, 0.3), near))
        return found

    def worth(self, piece: Figure, cell: str) -> float:
        """To its side, of its standing there."""
        terrain = self.board.at(cell)
        worth = _terrain_worth(terrain) if terrain.rule else 0
        for token, outlook in self.tokens:
            if token.cell == cell and token.side != piece.side and cell != piece.cell:
                worth -= _UNKNOWN_TOKEN if outlook is None else rough_worth(outlook)
        if self.tokens:
            worth += sum(self._of_token(piece, name) for name in self.names_on(cell))
        return worth + self._of_goals(piece, cell) if self.goals else worth

    def names_on(self, cell: str) -> set[str]:
        return {token.name for token, _ in self.tokens if token.cell == cell and token.name}

    def _of_token(self, piece: Figure, name: str) -> float:
        """By the skills that speak of standing on it."""
        return sum(
            0.5 * amount
            for holder in self._standing.values()
            for who, ground, amount in rate_skills(holder.skills).tokens
            if ground == ON + name and _includes(who, holder, piece)
        )

    def _of_goals(self, piece: Figure, cell: str) -> float:
        key, worth = (piece.number, cell), 0.0
        if key not in self._holders:
            self._holders[key] = self.position.sight.holders_if(piece.number, cell)
        worth += sum(_HOLDING if side == piece.side else -_HOLDING for side in self._holders[key])
        for goal in self.goals:
            if goal.side != piece.side and cell in goal.cells:
                # To stand on it keeps them off it.
                rivals = [one for one in self._standing.values() if one.side == goal.side]
                near = [one for one in rivals if self.board.steps(one.cell or cell, cell) <= 2]
                worth += 0.4 * _GOAL * (len(near) + sum(one.cell in goal.cells for one in rivals))
        return worth

    def pull(self, piece: Figure, cell: str, impatience: float) -> float:
        """Towards a cell that its side's victory needs, the more so once others are held."""
        best = 0.0
        for goal in (one for one in self.goals if one.side == piece.side):
            others = {c: one for c, one in self._standing.items() if one.number != piece.number}
            held = sum(others[c].side == piece.side for c in goal.cells if c in others)
            for target in (c for c in goal.cells if c not in others):
                far = self.distances(piece, target, enters=True).get(cell)
                if far is not None:
                    size = (_GOAL + impatience) * (1 + 0.5 * held)
                    best = max(best, size * (0.75**far if far else 1.3))
        return best

    def urgency(self, piece: Figure, enemy: Figure) -> float:
        """What a fight between the two gains for either side's victory, or puts at risk."""
        worth = 0.0
        for goal in self.goals:
            size = 0.5 * _GOAL if goal.held is None else _HOLDING
            if goal.side == enemy.side and (enemy.cell in goal.cells or not goal.cells):
                worth += size if goal.cells or goal.held is not None else 0
            elif goal.side == piece.side and enemy.cell in goal.cells:
                worth += 0.5 * _GOAL
            elif goal.side == piece.side and piece.cell in goal.cells and goal.held is not None:
                worth -= _HOLDING
        return worth

    def laying(self, piece: Figure, name: str) -> float:
        """One more of a token is worth less, unless a victory counts them."""
        if any(one.side == piece.side and name in one.tokens for one in self.goals):
            return _GOAL
        lying = sum(token.side == piece.side and token.name == name for token, _ in self.tokens)
        return 2.2 * 0.5**lying

    def siting(self, cell: str, side: int, intent: int) -> float:
        """Help goes near the side's own pieces, and harm near the enemy's, each on a new cell."""
        nearness = [
            0.6 ** self.board.steps(where, cell) * (intent if one.side == side else -intent)
            for where, one in self._standing.items()
            if where
        ]
        wanted = sum(
            0.3 * (cell in one.cells) * (1 if (one.side == side) == (intent > 0) else -1)
            for one in self.goals
        )
        return sum(nearness) + wanted - any(token.cell == cell for token, _ in self.tokens)


def _includes(who: str, holder: Figure, piece: Figure) -> bool:
    """Whether the piece is among those whom the holder's skill calls that."""
    if piece.number == holder.number:
        return who not in (Who.ALLIES, Who.OTHERS, *_FOR_ENEMIES)
    if who == Who.YOU:
        return False
    if who in (Who.EVERYONE, Who.GENERALS, Who.OTHERS):
        return True
    return (who in _FOR_ENEMIES) == (holder.side != piece.side)
