"""Everything about one game that play can change."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from sgc.runtime.choices import Player
from sgc.runtime.engine import modifiers
from sgc.runtime.engine.frames import Frames
from sgc.runtime.engine.listeners import Listeners
from sgc.runtime.engine.periods import Periods
from sgc.runtime.errors import ContentError
from sgc.runtime.model import log
from sgc.runtime.model.board import SIDE_NAMES
from sgc.runtime.model.cards import Card, Cards, Zone
from sgc.runtime.model.content import Content
from sgc.runtime.model.dealer import Dealer
from sgc.runtime.model.pieces import Nobody, Piece, Side
from sgc.runtime.model.terms import Area, Terrain


class GameOver(Exception):
    """Unwinds everything the moment that the game is decided."""


@dataclass(eq=False, slots=True)
class Encounter:
    # A piece that leaves keeps its seat, so that the turn can pass on from it.
    seats: list[Piece]
    current: Piece
    round: int = 0
    phase: str | None = None
    # True while the current piece still has phases to play.
    turn_open: bool = False
    skipped: set[str] = field(default_factory=set)
    extra_phases: list[str] = field(default_factory=list)
    extra_turns: list[Piece] = field(default_factory=list)
    # In action order: round the table from the current turn.
    fighters: tuple[Piece, ...] = ()

    def reorder(self) -> None:
        """To be called whenever the seats change, or a piece starts or stops fighting."""
        start = self.seats.index(self.current)
        order = self.seats[start:] + self.seats[:start]
        self.fighters = tuple([piece for piece in order if piece.fighting])

    def pass_to(self, piece: Piece) -> None:
        self.current = piece
        self.reorder()


class State:
    def __init__(
        self, content: Content, players: Sequence[Player], dealer: Dealer, keep_log: bool
    ) -> None:
        if content.board is None or content.rules is None:
            raise ContentError("没有“地图”或“规则”，无法进行游戏。")
        self.content = content
        self.board = content.board
        self.rules = content.rules
        self.players = players
        self.dealer = dealer
        # The whole truth, and the same lines as each side may read them.
        self.log: list[str] | None = [] if keep_log else None
        self.side_logs: tuple[list[str], list[str]] = ([], [])

        self.nobody = Nobody(self)
        south, north = (Side(i, name, self.nobody) for i, name in enumerate(SIDE_NAMES))
        south.opponent, north.opponent = north, south
        self.sides = (south, north)
        self.pieces: list[Piece] = []
        self.pool = content.pool
        self.durability = dict.fromkeys(self.board.find(Terrain.PALACE), self.rules.durability)

        self.mover = south
        # Set when an encounter or effect has given a side a fresh strategic turn.
        self.next_mover: Side | None = None
        # Counts encounters and such hand-overs: either ends the reactions to a move.
        self.upsets = 0
        self.encounter: Encounter | None = None
        # An encounter that has ended stays on the call stack until its effects have run out.
        self.encounter_on_stack = False

        self.cards: list[Card] = []
        self.deck = Zone(Area.DECK)
        self.discard = Zone(Area.DISCARD)
        self.processing = Zone(Area.PROCESSING)
        self.removed = Zone(Area.REMOVED)
        self.shown = [Cards(), Cards()]
        # A card whose use is being considered. What it is made of already counts as gone.
        self.being_spent = Cards()
        # The stats being worked out, whose modifiers' conditions must not ask for them again.
        self.consulting: set[str] = set()

        self.listeners = Listeners()
        self.periods = Periods(content.recalled, content.lasting)
        self.frames = Frames()

        self.over = False
        self.winner: Side | None = None
        self.strategic_turns = 0
        self.encounters = 0
        self.turns = 0
        self.fired: Counter[str] = Counter()

    def add_card(self, card: Card) -> Card:
        card.zone = self.removed
        self.removed.cards.append(card)
        self.cards.append(card)
        return card

    def identity(self, owner: Piece, card: Card) -> modifiers.Identity:
        return modifiers.identity(owner, card)

    def suit(self, owner: Piece, card: Card) -> str:
        return modifiers.suit(owner, card)

    def is_disabled(self, owner: Piece, skill: str, classes: tuple[str, ...]) -> bool:
        return modifiers.is_disabled(owner, skill, classes)

    def set_fighting(self, piece: Piece, fighting: bool) -> None:
        """The one way in and out of a fight, dying included, so that the indexes keep up."""
        piece.fighting = fighting
        self.listeners.reseat(piece)
        if self.encounter:
            self.encounter.reorder()

    def is_free(self, cell: str) -> bool:
        return cell not in [piece.cell for piece in self.pieces]

    def finish(self, winner: Side | None) -> GameOver:
        self.over, self.winner = True, winner
        self.note("{}获胜" if winner else "平局", winner)
        return GameOver()

    def note(self, template: str, *things: object, only: Piece | None = None) -> None:
        """Adds a line to the logs. Its cards are shown to all, or `only` to that piece's side."""
        if self.log is not None:
            self.log.append(log.line(template, things, None, private=False))
            for side, lines in zip(self.sides, self.side_logs, strict=True):
                private = only is not None and only.side is not side
                lines.append(log.line(template, things, side, private))
