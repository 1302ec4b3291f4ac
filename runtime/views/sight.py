"""What a player may know at one decision, a part at a time, so a bot pays for what it reads."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import NamedTuple

from sgc.runtime.model.board import Board
from sgc.runtime.model.content import Ability, Skill
from sgc.runtime.model.decisions import CardView, Option, Question, card_view
from sgc.runtime.model.events import Aim, CardEvent, Damage, Event, HealthChange, PhaseEvent, Use
from sgc.runtime.model.frames import Frame
from sgc.runtime.model.listeners import Listener
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.requests import Request
from sgc.runtime.model.secrecy import knows_general, knows_role, sees_card, sees_hand
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import Phase
from sgc.runtime.modes.map.state import map_of
from sgc.runtime.modes.seated.mode import SeatedMode
from sgc.runtime.modes.seated.places import Place
from sgc.runtime.outlook import CARD, EVENT, Gauge, Good, Outlook, Who
from sgc.runtime.views import foresight, reactions, reckoning, surveying
from sgc.runtime.views.grounds import Grounds, grounds_of
from sgc.runtime.views.reactions import Reaction
from sgc.runtime.views.view import HIDDEN, TokenView, token_view

_CARD_EVENTS = (Aim, Use)
# Only a mode with a map has cells to ask about.
_durability: Callable[[object], dict[str, int]] = attrgetter("durability")
_PHASE_OUTLOOKS: dict[str, Outlook] = {
    Phase.DRAW: ((Who.SUBJECT, Good.CARDS, 2, ""),),
    Phase.PLAY: ((Who.SUBJECT, Good.EDGE, 2, ""),),
    Phase.DISCARD: ((Who.SUBJECT, Good.EDGE, -0.8, ""),),
}


class Figure(NamedTuple):
    """A piece in outline. A face-down enemy has no `skills`, and 0 for `hp` and `max_hp`."""

    number: int
    # HIDDEN while its role is.
    side: int
    is_lord: bool
    cell: str | None
    fighting: bool
    hp: int
    max_hp: int
    # Its 护甲, and the durability of the palace that it stands in.
    cover: int
    hand_size: int
    equipped: int
    skills: tuple[type[Skill], ...]


class Occasion(NamedTuple):
    """An event that is under way. Its `outlook` is what it will do unless it is stopped."""

    subject: int | None
    source: int | None
    outlook: Outlook = ()
    # The card in use, and the event which that card answers.
    card: str = ""
    cause: Occasion | None = None
    # For damage alone.
    nature: str | None = None


class Prospect(NamedTuple):
    """What hangs on a question in the middle of an effect."""

    you: int
    occasion: Occasion | None
    # The pieces that the outlooks call CHOSEN and EARLIER.
    chosen: tuple[int | None, ...]
    # One for each option of a 选择一项; otherwise one for going ahead and one for declining.
    outlooks: tuple[Outlook, ...]


class Gesture(NamedTuple):
    """What everyone has seen one piece choose to do to another."""

    doer: int
    target: int
    # That of the card, in which the other is TARGET. Empty for simple help or harm.
    outlook: Outlook
    # -1 for undoing the card, or for harm.
    sign: int


class Sight:
    """Everything that it returns is plain data or printed content, and none of it is secret."""

    __slots__ = ("_about", "_game", "_outcomes", "_player", "content")

    def __init__(
        self, game: State, player: int, about: object, outcomes: Mapping[Option, object]
    ) -> None:
        self._game, self._player, self.content = game, player, game.content
        self.turn_to(about, outcomes)

    def turn_to(self, about: object, outcomes: Mapping[Option, object]) -> None:
        """For the game to call at each decision."""
        self._about, self._outcomes = about, outcomes

    @property
    def clock(self) -> tuple[int, int]:
        """The strategic turns and the encounter turns that have begun."""
        return getattr(self._game.mode, "strategic_turns", 0), self._game.turns

    @property
    def encounters(self) -> int:
        return self._game.encounters

    @property
    def mover(self) -> int:
        return map_of(self._game).mover.index

    @property
    def current(self) -> int | None:
        encounter = self._game.encounter
        return encounter.current.number if encounter else None

    def figure(self, number: int) -> Figure:
        game = self._game
        piece = game.pieces[number]
        known, cell = piece.face_up or knows_general(self._player, piece), piece.cell
        facts = (
            number,
            piece.side.index if piece.role_is_open or self._knows_role(piece) else HIDDEN,
            piece.is_lord,
            cell,
            piece.fighting,
            piece.hp if known else 0,
            piece.max_hp if known else 0,
            piece.status.shield + (_durability(game.mode).get(cell, 0) if cell else 0),
            len(piece.hand.cards),
            len(piece.equipment.cards),
            tuple(piece.skills) if known else (),
        )
        return tuple.__new__(Figure, facts)

    def _knows_role(self, piece: Piece) -> bool:
        return knows_role(self._player, piece)

    def places(self) -> list[Place | None]:
        """In a seated game, each piece's role and side, or None where they are hidden."""
        return [
            Place(piece.role, piece.side.index) if self._knows_role(piece) else None
            for piece in self._game.pieces
        ]

    def gestures(self, start: int) -> list[Gesture]:
        """Those of a seated game, without the first `start`."""
        mode, cards = self._game.mode, self.content.cards
        return [
            Gesture(doer, target, cards[card].usages[usage].outlook if card else (), sign)
            for doer, target, card, usage, sign in (
                mode.gestures[start:] if isinstance(mode, SeatedMode) else ()
            )
        ]

    def distances(self) -> dict[int, int]:
        """In a seated game, as is the next: from the player's piece to each living one."""
        return reckoning.distances(self._game.pieces[self._player])

    def reach(self, name: str) -> list[int]:
        """The pieces at which it could aim a card of that name."""
        return reckoning.reach(self._game.pieces[self._player], name)

    def immune(self, card: CardView, user: int | None = None) -> list[int]:
        """The pieces on which it can see that a card of its own piece would have no effect."""
        return reckoning.immune(self._own(self._player if user is None else user), card)

    def guarded(self) -> set[int]:
        """All that `immune` could name, whatever the card."""
        return reckoning.guarded(self._game, self._player)

    def can_retreat(self, number: int) -> bool:
        return reckoning.can_retreat(self._game.pieces[number], self._player)

    def controls(self, number: int) -> bool:
        return self._game.pieces[number].controller == self._player

    def _own(self, number: int) -> Piece:
        if not self.controls(number):
            raise ValueError(f"piece {number} is not this player's")
        return self._game.pieces[number]

    def read(
        self, gauge: Gauge, pieces: Mapping[str, int], card: CardView | None, is_at_hand: bool
    ) -> float | None:
        """If the gauge's ability `is_at_hand`, it is the one that is offered or running."""
        game = self._game
        given: dict[str, object] = {who: game.pieces[number] for who, number in pieces.items()}
        if card:
            given[CARD] = foresight.like(game.content, card)
        if is_at_hand and (event := self._event()):
            given[EVENT] = event
        return foresight.read(game, self._player, gauge, given)

    def _event(self) -> Event | None:
        stack = self._game.frames.stack
        if isinstance(self._about, Event):
            return self._about
        return stack[-1].foreseen[1] if stack and stack[-1].foreseen else None

    def blow(
        self, source: int, victim: int, amount: float, nature: str, card: CardView | None
    ) -> tuple[float, list[Reaction]]:
        """What that damage would come to, and the abilities that it would set off."""
        pieces = self._game.pieces
        return reactions.blow(self._player, pieces[source], pieces[victim], amount, nature, card)

    def set_off(self, user: int, card: CardView, target: int) -> list[Reaction]:
        pieces = self._game.pieces
        return reactions.to_use(self._player, pieces[user], card, pieces[target])

    def on_damage(self, source: int, victim: int, amount: int, nature: str) -> list[Reaction]:
        """What would follow damage that is already under way."""
        pieces = self._game.pieces
        return reactions.to_damage(self._player, pieces[source], pieces[victim], amount, nature)

    def on_health(self, number: int, source: int, change: int) -> list[Reaction]:
        """What recovering would set off, or losing 体力 other than by damage."""
        pieces = self._game.pieces
        return reactions.to_health(self._player, pieces[number], pieces[source], change)

    def on_death(self, number: int, source: int) -> list[Reaction]:
        pieces = self._game.pieces
        return reactions.to_death(self._player, pieces[number], pieces[source])

    def on_losing(
        self, number: int, card: CardView | None, count: int = 1, is_discarded: bool = True
    ) -> list[Reaction]:
        """Of a card that it can see, or else of so many from the hand."""
        piece = self._game.pieces[number]
        return reactions.to_losing(self._player, piece, card, count, is_discarded) if count else []

    @property
    def heeds_losses(self) -> bool:
        """False only if `on_losing` would find nothing, whoever lost what."""
        return reactions.heeds_losses(self._game, self._player)

    def counters(self, user: int, name: str, target: int) -> list[str]:
        """The kinds of card with which the target could answer one of that name."""
        return foresight.counters(self._own(user), name, self._game.pieces[target])

    def conversions(self, number: int) -> dict[CardView, list[str]]:
        """The names under which one of its own pieces could also spend each of its cards."""
        return foresight.conversions(self._own(number))

    def faces(self, number: int) -> list[CardView]:
        """Those of a hand that it can see."""
        piece = self._game.pieces[number]
        return [card_view(one) for one in piece.hand.cards if sees_card(self._player, one)]

    def glimpses(self, number: int) -> list[CardView]:
        """The cards of a hidden hand that it has been shown in this encounter, oldest first."""
        found = self._game.pieces[number].status.glimpses
        return [CardView(*one[1:]) for one in found if one[0] == self._player] if found else []

    def is_in_view(self, face: CardView) -> bool:
        """Whether a card with that face lies somewhere open to this player."""
        game, player = self._game, self._player
        zones = [game.discard, game.processing]
        zones += [zone for piece in game.pieces if piece.fighting for zone in piece.zones]
        rank = face.rank
        alike = [card for zone in zones for card in zone.cards if card.rank == rank]
        return any(sees_card(player, card) and card_view(card) == face for card in alike)

    def judgement(self) -> tuple[CardView, Prospect] | None:
        """The card of the judgement that the question could change, and what hangs on it."""
        event = self._event()
        if type(event) is not CardEvent or not event.card.all:
            return None
        prospect = _prospect(event.frame) if event.frame else None
        return (card_view(event.card.all[0]), prospect) if prospect else None

    def living(self) -> list[int]:
        return [piece.number for piece in self._game.pieces if piece.alive]

    def generals_left(self, side: int) -> int:
        """On the map and on standby."""
        return len(self._game.sides[side].pieces) - 1

    def fighters(self) -> list[int]:
        return [piece.number for piece in self._game.pieces if piece.fighting]

    def durability(self, cell: str | None) -> int:
        return _durability(self._game.mode).get(cell, 0) if cell else 0

    @property
    def ground(self) -> Board:
        """The map with its terrain as it is now."""
        return map_of(self._game).ground

    def tokens(self) -> list[tuple[TokenView, Outlook | None]]:
        """Each with the outlook of what waits on it, if its face is known."""
        state = map_of(self._game)
        views = (token_view(one, self._player) for one in state.tokens)
        return [*zip(views, surveying.waiting_on(state, self._player), strict=True)]

    def tolls(self, number: int) -> dict[tuple[str, str], float] | None:
        return surveying.tolls(map_of(self._game), self._player, self._game.pieces[number])

    def cost(self, number: int, cell: str) -> int:
        """In action points, for the piece to step there now."""
        return surveying.cost(map_of(self._game), self._player, self._game.pieces[number], cell)

    def goals(self) -> list[surveying.Goal]:
        return surveying.goals(map_of(self._game), self._player) if self.content.has_goals else []

    def holders_if(self, number: int, cell: str | None) -> list[int]:
        piece = self._game.pieces[number]
        return surveying.holders_if(map_of(self._game), self._player, piece, cell)

    def hand(self, number: int) -> list[str] | None:
        """The names of the cards, or None for a hand that is hidden."""
        piece = self._game.pieces[number]
        seen = sees_hand(self._player, piece)
        return [card.kind.name for card in piece.hand.cards] if seen else None

    def table(self, number: int) -> list[CardView]:
        """The cards in a piece's 装备区 and 判定区."""
        piece = self._game.pieces[number]
        return [card_view(card) for card in piece.equipment.cards + piece.delayed.cards]

    def ability(self, option: Option) -> tuple[int, Outlook]:
        """For an option to use a skill or equipment: its 你, and its outlook."""
        if isinstance(listener := self._outcomes[option], Listener):
            return listener.you.number, listener.ability.outlook
        pieces = self._game.pieces
        taker = pieces[option.piece or 0]
        # An action may be one that another piece shares.
        for piece in (taker, *(one for one in pieces if one.face_up)):
            for skill in piece.skills:
                if skill.name == option.name:
                    return piece.number, _outlook(skill.abilities, option.number)
        card = self.content.cards.get(option.name or "")
        return taker.number, _outlook(card.abilities, option.number) if card else ()

    def only_option(self, option: Option) -> int:
        """The one option of its 选择一项 that a rewritten card may take, or 0 for any."""
        piece = self._game.pieces[option.piece or 0]
        held = piece.hand.cards if sees_hand(self._player, piece) else []
        card = next((card for card in held if card_view(card) == option.card), None)
        return self._game.identity(piece, card)[1] if card else 0

    def occasion(self) -> Occasion | None:
        """The event that the skills or cards on offer would react to."""
        return _occasion(self._about)

    def aiming(self) -> Outlook:
        """The outlook of the card whose targets are being chosen."""
        about = self._about
        return about.usage.outlook if isinstance(about, Request) and about.usage else ()

    def grounds(self, question: Question) -> Grounds:
        return grounds_of(self._game, question, self._outcomes, self._about)

    @property
    def has_picked(self) -> bool:
        """Several things are being picked, one at a time, and this is not the first."""
        return isinstance(self._about, Request) and bool(self._about.chosen)

    def shifted(self) -> int | None:
        """The piece that will be put on the cell chosen, unless the chooser is moving itself."""
        return self._about.number if isinstance(self._about, Piece) else None

    def prospect(self) -> Prospect | None:
        stack = self._game.frames.stack
        return _prospect(stack[-1]) if stack else None


def _prospect(frame: Frame) -> Prospect | None:
    if not frame.foreseen:
        return None
    you, event, chosen, outlooks = frame.foreseen
    firsts = (next(iter(one), None) if isinstance(one, list) else one for one in chosen)
    return Prospect(you.number, _occasion(event), tuple(map(_number, firsts)), outlooks)


def _outlook(abilities: tuple[Ability, ...], number: int | None) -> Outlook:
    return abilities[number - 1].outlook if number and number <= len(abilities) else ()


def _number(piece: Piece | None) -> int | None:
    return piece.number if piece else None


def _occasion(event: object) -> Occasion | None:
    if not isinstance(event, Event):
        return None
    subject, source = _number(event.piece), _number(getattr(event, "source", None))
    if isinstance(event, _CARD_EVENTS):
        use = event.use if isinstance(event, Aim) else event
        if use is event:
            subject = _number(use.targets[0]) if use.targets else subject
        name, cause = use.card.kind.name, _occasion(use.cause)
        return Occasion(subject, _number(use.piece), use.usage.outlook, name, cause)
    if isinstance(event, Damage):
        outlook = ((Who.SUBJECT, Good.HEALTH, -event.amount, ""),)
        return Occasion(subject, source, outlook, nature=event.nature)
    if isinstance(event, HealthChange):
        return Occasion(subject, source, ((Who.SUBJECT, Good.HEALTH, event.amount, ""),))
    if isinstance(event, PhaseEvent):
        return Occasion(subject, source, _PHASE_OUTLOOKS.get(event.phase, ()))
    return Occasion(subject, source)
