"""The map game's answers to the rules of a fight."""

from collections.abc import Sequence
from typing import NoReturn

from sgc.runtime.engine import modifiers
from sgc.runtime.model.events import Damage, Event
from sgc.runtime.model.mode import Lineup, Mode
from sgc.runtime.model.pieces import Piece, Referee
from sgc.runtime.model.state import Draw, Encounter
from sgc.runtime.model.terms import Stat, Tag
from sgc.runtime.modes.map import armies, encounters, opening, strategy
from sgc.runtime.modes.map.movement import Movement
from sgc.runtime.modes.map.places import Crossing
from sgc.runtime.modes.map.state import MapState
from sgc.runtime.rules import health

_MAP, _LORD, _ALLIED = Tag.MAP, Tag.LORD, Tag.ALLIED


class MapMode(MapState, Mode):
    """Each side has one player, of the same number, who controls its pieces and sees them."""

    player_count = 2

    def set_up(self, lineup: Lineup | None) -> None:
        opening.set_up(self.game, lineup)

    def play(self) -> NoReturn:
        strategy.play(self.game)

    def is_in_play(self, piece: Piece) -> bool:
        return piece.cell is not None or type(piece) is Referee

    def enables(self, piece: Piece, tags: tuple[str, ...]) -> bool:
        if _MAP in tags and piece.fighting:
            return False
        if _LORD in tags and piece.cell not in self.ground.throne_cells:
            return False
        return _ALLIED not in tags or any(map(piece.touches, piece.side.pieces))

    def distance(self, piece: Piece, other: Piece) -> int:
        return 1

    def before_turn(self, piece: Piece) -> None:
        if not piece.hand.cards:
            encounters.offer_retreat(piece)

    def after_round(self, encounter: Encounter) -> None:
        if encounter.round == self.game.rules.max_rounds:
            encounters.end(self.game, self.mover.opponent)

    def after_encounter(self, encounter: Encounter) -> None:
        encounters.announce_end(self.game, encounter)

    def check_victory(self, victims: Sequence[Piece]) -> None:
        if losers := [piece.side for piece in victims if piece.is_lord]:
            raise self.game.finish(losers[0].opponent if len(losers) == 1 else Draw.BOTH_LORDS)

    def after_deaths(self, victims: Sequence[Piece], killer: Piece) -> None:
        for piece in victims:
            piece.cell = None
        encounters.end_if_decided(self.game, favours_loser=False)
        for side in self.game.sides:
            if any(piece.side is side for piece in victims):
                armies.replenish(side)

    def absorb(self, piece: Piece, amount: int, damage: Damage | None) -> int:
        """A cell's durability takes what it can for the piece that stands on it."""
        cell = piece.cell or ""
        absorbed = min(amount, self.durability.get(cell, 0))
        if not absorbed or (damage and modifiers.holds(Stat.IGNORE_PALACE, health.dealing(damage))):
            return 0
        self.durability[cell] -= absorbed
        kind = "城池耐久值" if self.ground.at(cell).is_throne else "耐久值"
        self.game.note("{}的{}降为{}", cell, kind, self.durability[cell])
        return absorbed

    def order_outsiders(self, pieces: list[Piece], event: Event) -> list[Piece]:
        lead = event.piece.side if isinstance(event, Movement | Crossing) else self.mover
        return sorted(pieces, key=lambda piece: (piece.side is not lead, piece.number))
