"""Lays out the table that a scenario describes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from sgc.runtime.engine import skills
from sgc.runtime.errors import ContentError
from sgc.runtime.game import Game
from sgc.runtime.model.cards import Card, Zone
from sgc.runtime.model.content import Content
from sgc.runtime.model.dealer import Dealer
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.pool import Pool
from sgc.runtime.model.state import Encounter
from sgc.runtime.model.terms import MISSING, Reason
from sgc.runtime.modes.choosing import mode_of
from sgc.runtime.modes.map import strategy, tokens
from sgc.runtime.modes.map.state import map_of
from sgc.runtime.modes.seated import picking
from sgc.runtime.modes.seated.mode import SeatedMode
from sgc.runtime.modes.seated.places import places_of
from sgc.runtime.rules import encounter, moving
from sgc.runtime.rules.lifecycle import enlist
from sgc.runtime.scenario.model import CardSpec, Scenario, Seat
from sgc.runtime.views.player import Player

T = TypeVar("T")


class FixedDealer(Dealer):
    """Leaves everything in the order in which it finds it."""

    def __init__(self) -> None:
        self.deck: list[Card] = []
        # Lets a step name a card that its chooser cannot see.
        self.last_shuffled: Sequence[object] = ()

    def shuffled(self, items: Sequence[T]) -> list[T]:
        self.last_shuffled = list(items)
        return list(items)

    def calls(self, items: Sequence[T]) -> Iterator[T]:
        return iter(items)

    def new_deck(self, cards: Sequence[Card]) -> list[Card]:
        return self.deck

    def position(self, deck_size: int) -> int:
        return deck_size


class Layout:
    def __init__(self, content: Content, scenario: Scenario, player: Player) -> None:
        self.scenario = scenario
        self.dealer = FixedDealer()
        new_mode = partial(mode_of, seats=len(scenario.seats))
        game = self.game = Game(content, (), self.dealer, True, new_mode)
        game.players = [player] * game.mode.player_count
        # A check may ask about any part of the past.
        game.recall_everything()
        if scenario.pool is not None:
            game.pool = Pool(content.generals[name] for name in scenario.pool)

        self.pieces: dict[str, Piece] = {}
        for seat, piece in zip(scenario.seats, self._enlist(), strict=True):
            piece.general = replace(piece.general, gender=seat.gender or piece.general.gender)
            piece.label, piece.cell = seat.label, seat.cell
            piece.is_lord, piece.face_up = piece.is_lord or seat.is_lord, seat.face_up
            if not seat.fighting:
                _endow(piece, seat)
            self.pieces[seat.label] = piece
        for one in scenario.tokens:
            tokens.lay(self.pieces[one.owner], [one.cell], one.name, one.count, one.face_down)
        self._cards = self._make_cards()

    def _enlist(self) -> list[Piece]:
        game, seats = self.game, self.scenario.seats
        generals = [game.content.generals[seat.general] for seat in seats]
        if isinstance(mode := game.mode, SeatedMode):
            mode.seat(places_of(mode.table, [seat.role for seat in seats]))
            for piece, general in zip(game.pieces, generals, strict=True):
                picking.give(piece, general)
        else:
            game.durability.update(self.scenario.durability)
            for seat, general in zip(seats, generals, strict=True):
                enlist(game, general, game.sides[seat.side], seat.side)
        return game.pieces

    def _make_cards(self) -> dict[CardSpec, Card]:
        """Named cards come out of the deck. One that the deck lacks is made for the occasion."""
        scenario, content = self.scenario, self.game.content
        specs = [spec for seat in scenario.seats for held in seat.cards.values() for spec in held]
        specs += scenario.deck_top + scenario.discard
        rows, made = list(content.deck), {}
        for spec in sorted(specs, key=lambda spec: (spec.suit is None) + (spec.rank is None)):
            row = next((row for row in rows if spec.fits(*row)), None)
            if row:
                rows.remove(row)
            name, suit, rank = row or (spec.name, spec.suit or "", spec.rank or MISSING)
            made[spec] = self.game.add_card(Card(content.cards[name], suit, rank))
        self.dealer.deck = [made[spec] for spec in scenario.deck_top]
        if scenario.whole_deck:
            rest = [Card(content.cards[name], suit, rank) for name, suit, rank in rows]
            self.dealer.deck += map(self.game.add_card, rest)
        return made

    def play(self) -> None:
        game, start = self.game, self.scenario.start
        if isinstance(start, int):
            self._begin_on_map(start)
        elif isinstance(game.mode, SeatedMode):
            self._begin_at_table(game.mode, start)
        else:
            self._begin_encounter(start)
        game.mode.play()

    def _begin_on_map(self, side: int) -> None:
        state = map_of(self.game)
        state.mover = self.game.sides[side]
        if (points := self.scenario.points) is not None:
            strategy.begin_turn(state)
            state.mover.points, state.had_points = points, points > 0

    def _begin_at_table(self, mode: SeatedMode, start: str | None) -> None:
        fight = mode.begin()
        self._deal()
        self._open(fight, self.pieces[start] if start else fight.current)

    def _begin_encounter(self, start: str | None) -> None:
        game = self.game
        seats = [self.pieces[seat.label] for seat in self.scenario.seats if seat.fighting]
        first = self.pieces[start] if start else next(p for p in seats if p.side is game.mover)
        if not self.scenario.is_playing:
            seats = seats[seats.index(first) :] + seats[: seats.index(first)]
        strategy.begin_turn(map_of(game))
        fight = encounter.begin(game, seats)
        self._deal()
        self._open(fight, first)

    def _open(self, fight: Encounter, first: Piece) -> None:
        fight.pass_to(first)
        fight.regular = first
        if self.scenario.is_playing or not self.scenario.start:
            encounter.skip_to_play_phase(self.game, fight)

    def _deal(self) -> None:
        game = self.game
        moving.move_quietly(game, self.dealer.deck, game.deck)
        self._lay(self.scenario.discard, game.discard, None)
        for seat in self.scenario.seats:
            piece = self.pieces[seat.label]
            piece.hp, piece.max_hp = seat.hp or piece.hp, seat.max_hp or piece.max_hp
            if piece.hp > piece.max_hp:
                raise ContentError(f"{piece}的体力上限是{piece.max_hp}，体力不能是{piece.hp}。")
            # A delayed trick on the table was sent by the first enemy in the fight.
            sender = next((p for p in game.pieces if p.fighting and p.is_enemy_of(piece)), None)
            for zone in (piece.hand, piece.equipment, piece.delayed):
                self._lay(seat.cards.get(zone.area, []), zone, sender)
            for name, specs in seat.cards.items():
                if name.startswith("“"):
                    self._lay(specs, piece.piles, None, name[1:-1])
            if seat.fighting:
                _endow(piece, seat)
                piece.status.shield = piece.status.shield if seat.shield is None else seat.shield
                piece.status.chained, piece.status.flipped = seat.chained, seat.flipped
        # The table as laid is not something that happened in the first turn.
        game.periods.forget_history()

    def _lay(self, specs: list[CardSpec], zone: Zone, sender: Piece | None, pile: str = "") -> None:
        moves = [moving.CardMove(self._cards[spec], zone, pile=pile) for spec in specs]
        moving.move(self.game, moves, Reason.QUIET, sender)


def _endow(piece: Piece, seat: Seat) -> None:
    """A fighter gets these after it has sat down, and so sheds them on leaving."""
    piece.marks.update(seat.marks)
    for skill in [one for one in piece.skills if one.name in seat.lost]:
        skills.detach(piece, skill)
    for general, name in seat.gained:
        skills.attach(piece, skills.find(piece, general, name))
