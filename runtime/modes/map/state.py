"""What the map game keeps, beside the state that every game has."""

from dataclasses import dataclass

from sgc.runtime.errors import INCOMPLETE, ContentError
from sgc.runtime.model.board import NORTH, SIDE_NAMES, SOUTH, Board, Patch, Terrain
from sgc.runtime.model.pieces import Piece, Referee, Side
from sgc.runtime.model.state import State
from sgc.runtime.model.tokens import Token


class MapState:
    def __init__(self, game: State) -> None:
        if game.content.board is None:
            raise ContentError(INCOMPLETE)
        # As it is printed. `ground` is as it is now.
        self.game, self.board = game, game.content.board
        south, north = map(game.add_side, SIDE_NAMES)
        south.opponent, north.opponent = north, south
        self.durability: dict[str, int] = {}
        for cell in self.board.cells:
            self._fortify(cell, self.board.at(cell))
        self.first = self.mover = south
        # Set when an encounter or effect has given a side a fresh strategic turn.
        self.next_mover: Side | None = None
        self.strategic_turns = self.handovers = 0
        # The mover is in its strategic turn, and had points left before its latest action.
        self.turn_open = self.had_points = False
        self.tokens: list[Token] = []
        # Oldest first, and what was left of the durability of each terrain that one has covered.
        self.changes: list[Change] = []
        self.buried: dict[tuple[str, str], int] = {}
        # The pieces that have moved in this strategic turn to where they stand.
        self.arrived: list[Piece] = []
        # By side, the action points that its next strategic turn gains or loses.
        self.owed = [0, 0]
        # By holder, skill or rule, and ability: the strategic turns for which a victory has held.
        self.streaks: dict[tuple[Piece, str, int], int] = {}
        # One for each side, and a last one for neither.
        self.referees = [Referee(game, side) for side in (south, north, game.nobody.side)]
        self._appoint()

    def _appoint(self) -> None:
        *sided, neutral = self.referees
        held = [(one, rule) for rule in self.game.content.map_rules for one in sided]
        for terrain in self.board.terrains.values():
            if terrain.rule:
                held += [(one, terrain.rule) for one in (sided if terrain.is_sided else [neutral])]
        for referee, rule in held:
            self.game.listeners.attach((referee, str(rule())), rule(), referee, referee)

    def brief_referees(self) -> None:
        """What is neither side's to choose is chosen by the one that is moving."""
        content = self.game.content
        if not (content.map_rules or content.has_terrain_rules):
            return
        south, north, neutral = self.referees
        south.speak_for(self.game.sides[SOUTH])
        north.speak_for(self.game.sides[NORTH])
        neutral.speak_for(self.mover)

    def catch_up(self) -> None:
        """Once filled in from a stored game. Raises KeyError if the map lacks a part of it."""
        for referee, side in zip(self.referees, self.game.sides, strict=False):
            referee.side = side
        self.brief_referees()
        for cell in [one.cell for one in self.changes] + [one.cell or "" for one in self.tokens]:
            self.ground.at(cell)
            self.board.at(cell)

    @property
    def ground(self) -> Board:
        if not self.changes:
            return self.board
        return self.board.patched(tuple(Patch(c.cell, c.terrain, c.owner) for c in self.changes))

    @property
    def interruptions(self) -> int:
        """An encounter ends the reactions to a move, and so does handing the turn over."""
        return self.game.encounters + self.handovers

    def is_free(self, cell: str) -> bool:
        return cell not in [piece.cell for piece in self.game.pieces]

    def change(self, cell: str, changes: list["Change"]) -> None:
        """Durability belongs to a terrain, and comes back with it."""
        if cell in self.durability:
            self.buried[cell, self.ground.terrain[cell]] = self.durability.pop(cell)
        self.changes = changes
        self._fortify(cell, terrain := self.ground.at(cell))
        if (cell, terrain.name) in self.buried:
            self.durability[cell] = self.buried.pop((cell, terrain.name))

    def _fortify(self, cell: str, terrain: Terrain) -> None:
        points = self.game.rules.durability if terrain.durability is None else terrain.durability
        if points or terrain.is_throne:
            self.durability[cell] = points


@dataclass(eq=False)
class Change:
    """One cell's terrain, for as long as the effect lasts. The newest change to a cell shows."""

    game: State
    cell: str
    terrain: str
    owner: int | None

    def begin(self) -> None:
        state = map_of(self.game)
        state.change(self.cell, [*state.changes, self])
        self.game.note("{}变为{}", self.cell, self.terrain)

    def end(self) -> None:
        state = map_of(self.game)
        before = state.ground.terrain[self.cell]
        state.change(self.cell, [one for one in state.changes if one is not self])
        if (after := state.ground.terrain[self.cell]) != before:
            self.game.note("{}变回{}", self.cell, after)


def map_of(game: State) -> MapState:
    if not isinstance(mode := game.mode, MapState):
        raise ContentError("这个效果要用到地图，而这种玩法没有地图。")
    return mode
