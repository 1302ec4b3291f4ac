"""What abilities receive as `event`. Each event is its own object, because they nest."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from sgc.runtime.model.cards import NO_CARDS, Cards
from sgc.runtime.model.content import Usage
from sgc.runtime.model.frames import Frame
from sgc.runtime.model.pieces import Piece, Side
from sgc.runtime.model.terms import MISSING, Deed

if TYPE_CHECKING:
    from sgc.runtime.model.periods import Count


@dataclass(eq=False, slots=True)
class Event:
    piece: Piece
    cancelled: bool = field(default=False, kw_only=True)
    # In whose turn and phase it happened, and by which ability.
    current: Piece | None = field(init=False)
    current_phase: str | None = field(init=False)
    frame: Frame | None = field(init=False, repr=False)
    # The deed and moment at which a player was last asked about it.
    timing: tuple[Deed, str] | None = field(init=False, repr=False, default=None)

    def __post_init__(self) -> None:
        game = self.piece.game
        if (encounter := game.encounter) is None:
            self.current = self.current_phase = None
        else:
            self.current, self.current_phase = encounter.current, encounter.phase
        stack = game.frames.stack
        self.frame = stack[-1] if stack else None

    @property
    def by(self) -> str:
        return self.frame.source.name if self.frame else ""

    @property
    def open(self) -> bool:
        """Whether there is still anything to react to."""
        return not self.cancelled


@dataclass(eq=False, slots=True)
class PhaseEvent(Event):
    phase: str
    extra_cards: int = 0
    # An ability has had the cards of a 摸牌阶段 drawn already.
    is_drawn: bool = False


@dataclass(eq=False, slots=True)
class Acted(Event):
    act: str


@dataclass(eq=False, slots=True)
class Invocation(Event):
    skill: str
    # Known once it has run.
    targets: tuple[Piece, ...] = ()


@dataclass(eq=False, slots=True)
class MarksChanged(Event):
    mark: str
    amount: int


@dataclass(eq=False, slots=True)
class Turned(Event):
    """A 翻面, and whether it is back to the front."""

    face_up: bool


@dataclass(eq=False, slots=True)
class HealthChange(Event):
    amount: int
    # Set on the copies that are announced once for each point.
    single: bool = False
    # Whose card or skill has a piece recover.
    source: Piece | None = None

    @property
    def open(self) -> bool:
        return not self.cancelled and self.amount > 0


@dataclass(eq=False, slots=True)
class CardEvent(Event):
    """A piece has put a card on the table."""

    card: Cards

    @property
    def faces(self) -> list[Cards]:
        return [self.card]

    @property
    def by(self) -> str:
        return self.card.made_by or (self.frame.source.name if self.frame else "")


@dataclass(eq=False, slots=True)
class Use(CardEvent):
    usage: Usage
    targets: list[Piece]
    # What the card was used in answer to.
    cause: Event | None = None
    # Those that were its targets, and have been spared.
    former_targets: tuple[Piece, ...] = ()
    # The added targets that take the user's place in its effect.
    stand_ins: tuple[Piece, ...] = ()
    # Extra damage, by target. None stands for every target.
    bonus: dict[Piece | None, int] = field(default_factory=dict)
    # Likewise, extra recovery, and the pieces to which its damage is prevented.
    healing: dict[Piece | None, int] = field(default_factory=dict)
    harmless: frozenset[Piece | None] = frozenset()
    # The damage that it deals before any bonus, if not what its effect says.
    base_damage: int | None = None
    # The source of its damage, if not the one that its effect names.
    damage_source: Piece | None = None
    # The targets on which it has no effect, and the pieces that may not answer it.
    void: frozenset[Piece | None] = frozenset()
    barred: frozenset[Piece | None] = frozenset()
    # A card that may not answer it.
    proof_against: str | None = None
    # More of those, by name, each for one piece or for all.
    proofs: tuple[tuple[Piece | None, str], ...] = ()
    # Likewise, the cards of which it takes so many to answer it.
    demands: tuple[tuple[Piece | None, str, float], ...] = ()
    # The targets on which it takes effect once more, besides its `resolutions` on all.
    encores: tuple[Piece, ...] = ()
    # Its effects cannot be cancelled.
    is_sure: bool = False
    is_over: bool = False
    resolutions: int = 1
    dealt_damage: bool = False
    damages: tuple[Damage, ...] = ()
    # Where it was counted against its card's limit, if it was.
    count: Count | None = None
    # What its 使用时 settled for its effects, and the cards that it left in the 处理区.
    kept: dict[str, object] = field(default_factory=dict)
    held: tuple[Cards, ...] = ()
    # Set when the card may take only one option of its 选择一项.
    only_option: int = 0

    def is_void_on(self, target: Piece) -> bool:
        return None in self.void or target in self.void


@dataclass(eq=False, slots=True)
class Compared(CardEvent):
    """One party's side of a 拼点."""

    won: bool
    # The other party asked for it.
    challenged: bool = False
    contest: Contest | None = None
    # What its card counts as.
    rank: float = 0

    @property
    def opponent(self) -> Piece:
        parties = self.contest.parties if self.contest else ()
        return next((one for one in parties if one is not self.piece), self.piece.game.nobody)


@dataclass(eq=False, slots=True)
class Need(Event):
    """A piece is about to be asked for a card, which an ability may supply."""

    card: Cards
    way: str
    # Gives None for a card that would not do.
    fits: Callable[[Cards], object]
    supplied: bool = False
    # Nothing asks for it: the piece is in its 出牌阶段, and could use such a card.
    at_will: bool = False
    # What the card is to answer, in a window.
    cause: Event | None = None

    @property
    def open(self) -> bool:
        return not self.supplied


@dataclass(eq=False, slots=True)
class Aim(Event):
    """A card in use names `piece` as a target."""

    use: Use

    @property
    def card(self) -> Cards:
        return self.use.card

    @property
    def first(self) -> bool:
        return self.use.targets[:1] == [self.piece]

    @property
    def last(self) -> bool:
        return self.use.targets[-1:] == [self.piece]

    @property
    def alone(self) -> bool:
        return self.use.targets == [self.piece]

    @property
    def user(self) -> Piece:
        return self.use.piece


@dataclass(eq=False, slots=True)
class Effect(Aim):
    """A card's effect on one target, which is nobody for a card without targets."""

    answers: int = 0
    countered_by: Piece | None = None
    # No card at all, if a skill did it.
    countered_with: Cards = NO_CARDS

    @property
    def cause(self) -> Event | None:
        return self.use.cause

    @property
    def open(self) -> bool:
        if self.cancelled or (self.use.void and self.use.is_void_on(self.piece)):
            return False
        return self.piece.fighting or not self.piece


@dataclass(eq=False, slots=True)
class Countered(Aim):
    """`piece` has cancelled an effect with a card."""

    effect: Effect

    @property
    def open(self) -> bool:
        return self.effect.cancelled


@dataclass(eq=False, slots=True)
class Answer(Aim):
    """`piece` has used or played a card in answer to the use."""

    answer: Cards
    way: str


@dataclass(eq=False, slots=True)
class Damage(Event):
    source: Piece
    amount: int
    nature: str
    card: Cards
    # The card again, if it was the source who used it. The loser of a 决斗 may have.
    own_card: Cards | None
    # Set on the copies that are announced once for each point.
    single: bool = False
    # It comes down a chain, or has been passed on, and its source has had its say.
    secondhand: bool = False
    conducted: bool = False
    # Who used the card, whoever the source is.
    user: Piece | None = None
    # Set as the damage lands, since 体力 no longer tells afterwards.
    was_fatal: bool | None = None
    # From the source to the victim, likewise.
    distance: float = MISSING
    was_flipped: bool = False
    # For a copy that is announced for one point, the damage of which that is part.
    part_of: Damage | None = None

    @property
    def whole(self) -> Damage:
        return self.part_of or self

    @property
    def damage(self) -> Damage:
        """So that one test serves for a damage and for a query about it."""
        return self

    @property
    def card_user(self) -> Piece:
        return self.user or self.piece.game.nobody

    @property
    def fatal(self) -> bool:
        if self.was_fatal is None:
            return self.amount >= self.piece.hp + self.piece.status.shield
        return self.was_fatal

    @property
    def any_card(self) -> Cards | None:
        return self.card if self.card.kind.name else None

    @property
    def open(self) -> bool:
        return not self.cancelled and self.amount > 0


@dataclass(eq=False, slots=True)
class Dying(Event):
    source: Piece

    @property
    def open(self) -> bool:
        return self.piece.fighting and self.piece.hp < 1


@dataclass(eq=False, slots=True)
class SourcedEvent(Event):
    """A death or a rescue, with the source of the damage that led to it."""

    source: Piece


@dataclass(eq=False, slots=True)
class CardsMoved(Event):
    """Announced once for the whole move, and then once for each card with `single` set."""

    card: Cards
    # Each card as the clause sees it: a lost hand card still counts as a hand card.
    faces: list[Cards]
    # Whose the first card was before.
    origin: Piece
    reason: str
    single: bool = False
    # Who was given the cards, took them or discarded them, in a deed between two pieces.
    other: Piece | None = None

    @property
    def manner(self) -> str:
        """What the other piece did to the cards."""
        return "弃置" if self.reason == "弃置" else "获得"


@dataclass(eq=False, slots=True)
class SlotsClosed(Event):
    # Every word for a slot that has lost any part of itself.
    slots: tuple[str, ...]


@dataclass(eq=False, slots=True)
class SideEvent(Event):
    side: Side


@dataclass(eq=False, slots=True)
class Query:
    """What a modifier is asked about. Each stat fills the fields that bear on it."""

    piece: Piece
    card: Cards | None = None
    other: Piece | None = None
    nature: str = ""
    way: str = ""
    answer: Cards | None = None
    # A skill's name, and the words that describe it or the armour in question.
    skill: str = ""
    classes: tuple[str, ...] = ()
    act: str = ""
    mark: str = ""
    period: str = ""
    damage: Damage | None = None
    origin: str | None = None
    destination: str | None = None

    @property
    def any_card(self) -> Cards | None:
        return self.damage.any_card if self.damage else None

    @property
    def own_card(self) -> Cards | None:
        """In a query about damage dealt, the card is there only if `piece` used it."""
        return self.card


@dataclass
class Contest:
    """How a 拼点 or a duel came out. One that never took place has no parties."""

    parties: tuple[Piece, ...] = ()
    winner: Piece | None = None
    cards: dict[Piece, Cards] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.parties)

    def won(self, piece: Piece) -> bool:
        return piece is self.winner

    def did_not_win(self, piece: Piece) -> bool:
        return piece in self.parties and piece is not self.winner

    def card_of(self, piece: Piece) -> Cards:
        return self.cards.get(piece, Cards())

    @property
    def is_tied(self) -> bool:
        return bool(self.parties) and self.winner is None

    @property
    def all_cards(self) -> Cards:
        return Cards.union([*self.cards.values()])
