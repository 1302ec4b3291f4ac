"""Everything about one game that play can change."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from sgc.runtime.errors import INCOMPLETE, ContentError
from sgc.runtime.model.cards import Card, Cards, Zone
from sgc.runtime.model.content import Content
from sgc.runtime.model.dealer import Dealer
from sgc.runtime.model.frames import Frames
from sgc.runtime.model.hooks import Hooks
from sgc.runtime.model.listeners import Listeners
from sgc.runtime.model.mode import Mode
from sgc.runtime.model.periods import Periods
from sgc.runtime.model.pieces import Nobody, Piece, Side
from sgc.runtime.model.secrecy import log_line
from sgc.runtime.model.terms import Area, Deed


class Draw(StrEnum):
    BOTH_LORDS = "both_lords"
    TURN_LIMIT = "turn_limit"
    # These two are a seated game's.
    ROUND_LIMIT = "round_limit"
    NO_SURVIVOR = "no_survivor"


class GameOver(Exception):
    """Unwinds everything the moment that the game is decided."""


@dataclass(eq=False, slots=True)
class Encounter:
    # A piece that leaves keeps its seat, so that the turn can pass on from it.
    seats: list[Piece]
    current: Piece
    # Whose turn it is by the seats, which extra turns do not change.
    regular: Piece
    round: int = 0
    phase: str | None = None
    # True while the current piece still has phases to play.
    turn_open: bool = False
    # Its 回合结束时 has come, and only the phases gained then are left.
    turn_ended: bool = False
    skipped: set[str] = field(default_factory=set)
    coming_phases: list[str] = field(default_factory=list)
    extra_phases: list[str] = field(default_factory=list)
    extra_turns: list[Piece] = field(default_factory=list)
    # For each of those, and for the current turn, the one phase that it has, if only one.
    extra_turn_phases: list[str] = field(default_factory=list)
    only_phase: str = ""
    # In this turn, and since the regular one.
    extra_phases_taken: int = 0
    extra_turns_taken: int = 0
    # How many of those waiting were gained in the current phase, and in the current turn.
    extra_phases_gained: int = 0
    extra_turns_gained: int = 0
    # How many events had been recorded when it began.
    start: int = 0
    # In action order: round the table from the current turn.
    fighters: tuple[Piece, ...] = ()

    def reorder(self) -> None:
        """To be called whenever the seats change, or a piece starts or stops fighting."""
        start = self.seats.index(self.current)
        self.fighters = ()
        for piece in self.seats[start:] + self.seats[:start] if start else self.seats:
            if piece.fighting:
                self.fighters += (piece,)

    def pass_to(self, piece: Piece) -> None:
        self.current = piece
        self.reorder()


class State(Hooks):
    # With over thirty attributes in its dictionary, CPython reads every one of them more slowly.
    __slots__ = (
        *("being_spent", "content", "encounter", "frames", "listeners", "mode", "periods"),
        *("on_free_action", "watcher"),
    )

    def __init__(
        self, content: Content, new_mode: Callable[["State"], Mode], dealer: Dealer, keep_log: bool
    ) -> None:
        if content.rules is None:
            raise ContentError(INCOMPLETE)
        self.content = content
        self.rules = content.rules
        self.pool = content.pool
        self.dealer = dealer
        self.on_free_action = self.watcher = None

        self.nobody = Nobody(self)
        self.sides: list[Side] = []
        self.pieces: list[Piece] = []
        self.listeners = Listeners(content)
        self.mode = new_mode(self)
        self.encounter: Encounter | None = None
        # An encounter that has ended stays on the call stack until its effects have run out.
        self.encounter_on_stack = False

        self.cards: list[Card] = []
        self.deck = Zone(Area.DECK)
        self.discard = Zone(Area.DISCARD)
        self.processing = Zone(Area.PROCESSING)
        self.removed = Zone(Area.REMOVED)
        # A card whose use is being considered. What it is made of already counts as gone.
        self.being_spent = Cards()
        # The stats being worked out, whose modifiers' conditions must not ask for them again.
        self.evaluating: set[str] = set()

        # The pieces that are waiting for others to come up with a card for them.
        self.requesting: list[Piece] = []
        self.periods = Periods(content.recalled, content.lasting)
        self.frames = Frames()

        # The whole truth; and by player, the log as it may read it and the cards last shown to it.
        self.log: list[str] | None = [] if keep_log else None
        self.player_logs: list[list[str]] = [[] for _ in range(self.mode.player_count)]
        self.shown = [Cards() for _ in range(self.mode.player_count)]

        self.over = False
        self.winner: Side | None = None
        self.draw: Draw | None = None
        # The rule, skill or card that has declared the winner, if one has.
        self.won_by = ""
        self.encounters = 0
        self.turns = 0
        self.fired: Counter[str] = Counter()
        # The skills' share of those, since a skill may be named like a card.
        self.skills_fired: Counter[str] = Counter()

    def recall_everything(self) -> None:
        """Keeps the past of every deed, and not only of those that the content asks about."""
        self.periods.recalled = self.periods.lasting = frozenset(Deed)
        self.listeners.note_all()

    def add_side(self, name: str) -> Side:
        self.sides.append(Side(len(self.sides), name, self.nobody))
        return self.sides[-1]

    def add_cards(self, cards: list[Card]) -> None:
        for card in cards:
            card.zone = self.removed
        self.removed.cards += cards
        self.cards += cards

    def add_card(self, card: Card) -> Card:
        self.add_cards([card])
        return card

    def set_fighting(self, piece: Piece, fighting: bool) -> None:
        """The one way in and out of a fight, dying included, so that the indexes keep up."""
        piece.fighting = fighting
        self.listeners.reseat(piece)
        if self.encounter:
            self.encounter.reorder()

    def finish(self, outcome: Side | Draw, by: str = "") -> GameOver:
        self.over, self.won_by = True, by
        self.winner, self.draw = (None, outcome) if isinstance(outcome, Draw) else (outcome, None)
        self.note("{}获胜" if self.winner else "平局", self.winner)
        return GameOver()

    def note(self, template: str, *things: object, only: Piece | None = None) -> None:
        """Logs a line. Its cards are shown to all, or `only` to that piece's viewers."""
        if self.log is not None:
            self.log.append(log_line(template, things))
            for player, lines in enumerate(self.player_logs):
                lines.append(log_line(template, things, player, only))
        if self.watcher:
            self.watcher.noted(template, things, only)
