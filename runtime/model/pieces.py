"""The pieces, and the sides that they are on."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from sgc.runtime.model.cards import Card, Zone
from sgc.runtime.model.content import General, Skill
from sgc.runtime.model.terms import Area

if TYPE_CHECKING:
    from sgc.runtime.model.events import Use
    from sgc.runtime.model.state import State


class Side:
    """A team: its pieces are allies, and win together."""

    def __init__(self, index: int, name: str, nobody: Piece) -> None:
        self.index = index
        self.name = name
        # The living ones.
        self.pieces: list[Piece] = []
        self._nobody = nobody
        # Only the map game sets these.
        self.opponent = self
        self.points = 0
        # The generals that it picked, which it did in the open.
        self.picks: list[str] = []

    @property
    def lord(self) -> Piece:
        for piece in self.pieces:
            if piece.is_lord:
                return piece
        return self._nobody

    @property
    def generals(self) -> list[Piece]:
        return [piece for piece in self.pieces if not piece.is_lord]

    def __str__(self) -> str:
        return self.name


@dataclass(slots=True)
class Status:
    """What an encounter does to a piece, all of which it sheds on leaving."""

    shield: int = 0
    flipped: bool = False
    chained: bool = False
    # The categories of card for which it has no slot any more.
    abolished: set[str] = field(default_factory=set)
    # Phases that it will skip the next time that they come.
    skips: set[str] = field(default_factory=set)
    # The names of its 转换技 that are in the state 阴.
    switched: set[str] = field(default_factory=set)
    # By skill and facet: the suits, names and so on that it has noted.
    records: dict[tuple[str, str], set[str]] = field(default_factory=dict)
    # Likewise, those that it has declared, where a skill allows each only once.
    declared: dict[tuple[str, str], set[str]] = field(default_factory=dict)
    # Its 势力, if that has been changed.
    faction: str = ""
    # The cards of its hand that have been shown, in order: to which player, and the card's face.
    glimpses: tuple[tuple[int, str, str, int | None], ...] = ()
    # Its skills and marks when it came in.
    skills: list[type[Skill]] = field(default_factory=list)
    marks: dict[str, int] = field(default_factory=dict)


class _Coverable:
    """Has a dictionary, so that a piece can take on the class of any plain subclass for a while."""


class Piece(_Coverable):
    # Without these, a piece whose class has once been swapped is slower to read ever after.
    __slots__ = (
        *("game", "number", "general", "label", "side", "first_side", "controller", "viewers"),
        *("known_to", "is_lord", "role", "role_is_open", "killer", "alive", "face_up", "fighting"),
        *("cell", "hp", "max_hp", "skills", "borrowed", "marks", "status", "hand", "equipment"),
        *("delayed", "piles", "zones", "pierced_by"),
    )

    def __init__(
        self, game: State, number: int, general: General, side: Side, controller: int
    ) -> None:
        self.game = game
        self.number = number
        self.general = general
        self.label = general.name
        self.side = self.first_side = side
        # The player who chooses for it, and the players who see its secrets.
        self.controller = controller
        self.viewers = frozenset({controller})
        # The other players who have learnt which general it is.
        self.known_to: frozenset[int] = frozenset()
        self.is_lord = False
        # Only a seated game has roles. While one is hidden, so is the side.
        self.role, self.role_is_open = "", True
        self.killer: Piece | None = None
        self.alive = True
        self.face_up = False
        self.fighting = False
        # None on standby, after death, and in a game with no map.
        self.cell: str | None = None
        self.hp, self.max_hp = general.hp, general.max_hp
        self.skills: list[type[Skill]] = []
        # The names of those that it has only for a while.
        self.borrowed: set[str] = set()
        self.marks: Counter[str] = Counter()
        self.status = Status()
        self.hand = Zone(Area.HAND, self)
        self.equipment = Zone(Area.EQUIPMENT, self)
        self.delayed = Zone(Area.DELAYED, self)
        self.piles = Zone(Area.PILE, self)
        self.zones = (self.hand, self.equipment, self.delayed, self.piles)
        # The uses under way that ignore this piece's armour.
        self.pierced_by: list[Use] = []

    @property
    def on_map(self) -> bool:
        return self.cell is not None

    @property
    def on_standby(self) -> bool:
        return self.alive and self.cell is None

    @property
    def wounded(self) -> bool:
        return self.alive and self.hp < self.max_hp

    @property
    def armour_works(self) -> bool:
        return not self.pierced_by and not self.game.is_disabled(self, "", ("防具",))

    def is_enemy_of(self, other: Piece) -> bool:
        return self.side is not other.side if self and other else False

    def is_ally_of(self, other: Piece) -> bool:
        return self.side is other.side and self is not other

    def is_general_of(self, side: Side | None) -> bool:
        """Whether it is a 武将, which a lord is not, of that side or of either."""
        return bool(self) and not self.is_lord and side in (None, self.side)

    @property
    def banner(self) -> General:
        """Its general, of the 势力 that it has now."""
        if not self.status.faction:
            return self.general
        return replace(self.general, faction=self.status.faction, other_factions=())

    @property
    def gender(self) -> str:
        return f"{self.general.gender}性" if self.general.gender else ""

    def is_other_gender(self, other: Piece) -> bool:
        return bool(self.gender and other.gender) and self.gender != other.gender

    def is_partner_of(self, other: Piece) -> bool:
        """会师: an ally has to touch `other`, and anyone else some ally of its own."""
        allies = [other] if self.is_ally_of(other) else self.side.pieces
        return any(map(self.touches, allies))

    def touches(self, other: Piece) -> bool:
        board, cell = self.game.content.board, self.cell
        return board is not None and cell is not None and other.cell in board.neighbours[cell]

    def cards(self, area: str = "") -> list[Card]:
        """The cards in one area; in all three for 区域; by default, hand and equipment."""
        if not area:
            cards = self.hand.cards + self.equipment.cards
        elif area == self.hand.area:
            cards = self.hand.cards[:]
        elif area == self.equipment.area:
            cards = self.equipment.cards[:]
        elif area == self.delayed.area:
            cards = self.delayed.cards[:]
        elif area == self.piles.area:
            cards = [card for zone in self.zones for card in zone.cards]
            cards = [card for card in cards if card.pile or card.zone is self.piles]
        elif area == "区域":
            cards = self.hand.cards + self.equipment.cards + self.delayed.cards
        else:
            cards = self.hand.cards + self.equipment.cards
        for card in self.game.being_spent.all:
            if card in cards:
                cards.remove(card)
        return cards

    def __str__(self) -> str:
        return self.label


class Nobody(Piece):
    """Stands in where there is no piece, such as the source of sourceless damage.

    It is nowhere and has nothing, so every action on it does nothing.
    """

    def __init__(self, game: State) -> None:
        super().__init__(game, -1, General("无人", "", 0, "", ()), Side(-1, "", self), -1)
        self.alive = False

    def __bool__(self) -> bool:
        return False


class Referee(Piece):
    """The 你 of a terrain or of a map's rule: a side as a whole, or neither. It is on no cell."""

    def __init__(self, game: State, side: Side) -> None:
        super().__init__(game, 0, General(side.name or "地形", "", 0, "", ()), side, side.index)
        self.face_up = True

    def speak_for(self, side: Side) -> None:
        """A question is put to a player, in the name of one of its pieces."""
        self.controller, self.number = side.index, (side.lord or [*side.pieces, self][0]).number
