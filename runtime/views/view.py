"""What one player can see, as plain data that holds no reference into the game."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sgc.runtime.model.board import Patch
from sgc.runtime.model.cards import Card
from sgc.runtime.model.decisions import CardView, card_view
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.secrecy import (
    ALL_SEEING,
    knows_general,
    knows_role,
    sees_card,
    sees_hand,
    sees_token,
)
from sgc.runtime.model.state import State
from sgc.runtime.model.tokens import Token
from sgc.runtime.modes.map.state import MapState
from sgc.runtime.views import reckoning, surveying

HIDDEN = -1


class PieceView(NamedTuple):
    """A face-down enemy has no `name`, `hp` or `max_hp`, and no enemy has a `hand`."""

    number: int
    # HIDDEN while its role is.
    side: int
    name: str | None
    hp: int | None
    is_lord: bool
    face_up: bool
    cell: str | None
    fighting: bool
    hand_size: int
    hand: tuple[CardView, ...] | None
    # The hand cards that lie face up.
    exposed: tuple[CardView, ...]
    equipment: tuple[CardView, ...]
    delayed: tuple[CardView, ...]
    # Each card on the general, with its pile's name. An enemy's face-down card is None.
    piles: tuple[tuple[str, CardView | None], ...]
    marks: dict[str, int]
    max_hp: int | None
    shield: int
    flipped: bool
    chained: bool
    # These three are a seated game's. A hidden role is None, and seats are numbered from 0.
    role: str | None = None
    seat: int | None = None
    # From the player's own piece, while both are alive.
    distance: int | None = None
    # In any game: its skills, if its general is known, and the slots that it has lost.
    skills: tuple[str, ...] = ()
    abolished: tuple[str, ...] = ()


class TokenView(NamedTuple):
    cell: str
    side: int
    # None for an enemy's that lies face down, unless this player has looked at it.
    name: str | None
    face_down: bool


class Hold(NamedTuple):
    """A victory whose condition holds, and for how many of the strategic turns that it needs."""

    side: int
    name: str
    held: int
    turns: int


class View(NamedTuple):
    # The player whose view it is.
    side: int
    # The side whose strategic turn it is (-1 with no map), and the action points that it has left.
    mover: int
    points: int
    pieces: tuple[PieceView, ...]
    durability: dict[str, int]
    # The number of the piece whose turn it is in the encounter, and its phase.
    current: int | None
    phase: str | None
    deck_size: int
    # Random events lie face up in the deck, so one on top can be read.
    top_event: str | None
    discard: tuple[CardView, ...]
    processing: tuple[CardView, ...]
    # The cards last shown to this player that have not moved since.
    shown: tuple[CardView, ...]
    # The encounter's round; and the dead, who in a seated game keep their seats.
    round: int = 0
    dead: tuple[PieceView, ...] = ()
    # The rest are the map's: the cells that are not as printed, and those that nobody may enter.
    patches: tuple[Patch, ...] = ()
    closed: tuple[str, ...] = ()
    tokens: tuple[TokenView, ...] = ()
    holds: tuple[Hold, ...] = ()
    # By side, what its next strategic turn gains or loses.
    points_owed: tuple[int, ...] = ()
    # By side, the generals that it picked, which it did in the open.
    picks: tuple[tuple[str, ...], ...] = ()
    strategic_turn: int = 0
    # In any game: the pieces that are fighting, in the order of their seats.
    fighters: tuple[int, ...] = ()


def view_of(game: State, player: int) -> View:
    if player != ALL_SEEING:
        return _view(game, player)
    holders = [*game.pieces, *(game.mode.referees if isinstance(game.mode, MapState) else ())]
    for piece in holders:
        piece.viewers |= {ALL_SEEING}
    try:
        return _view(game, player)
    finally:
        for piece in holders:
            piece.viewers -= {ALL_SEEING}


def _view(game: State, player: int) -> View:
    deck, encounter = game.deck.cards, game.encounter
    on_map = game.mode if isinstance(game.mode, MapState) else None
    is_player = player >= 0
    far = reckoning.distances(game.pieces[player]) if game.content.table and is_player else {}
    view = View(
        side=player,
        mover=on_map.mover.index if on_map else -1,
        points=on_map.mover.points if on_map else 0,
        pieces=tuple(_piece_view(piece, player, far) for piece in game.pieces if piece.alive),
        durability=dict(on_map.durability) if on_map else {},
        current=encounter.current.number if encounter else None,
        phase=encounter.phase if encounter else None,
        deck_size=len(deck),
        top_event=deck[0].printed.name if deck and sees_card(player, deck[0]) else None,
        discard=_views(game.discard.cards),
        processing=_views(game.processing.cards),
        shown=_views(game.shown[player] if is_player else _shown_to_all(game)),
        round=encounter.round if encounter else 0,
        dead=tuple(_piece_view(one, player, far) for one in game.pieces if not one.alive),
        fighters=tuple(one.number for one in encounter.seats if one.fighting) if encounter else (),
    )
    return _with_map(view, on_map) if on_map else view


def _shown_to_all(game: State) -> Iterable[Card]:
    first, *others = game.shown
    return first if all(one is first for one in others) else ()


def _with_map(view: View, state: MapState) -> View:
    board, ground, player = state.board, state.ground, view.side
    patches = (Patch(cell, ground.terrain[cell], ground.owner[cell]) for cell in board.cells)
    return view._replace(
        patches=tuple(
            one for one in patches if one[1:] != (board.terrain[one.cell], board.owner[one.cell])
        ),
        closed=tuple(surveying.closed(state)),
        tokens=tuple(token_view(one, player) for one in state.tokens),
        holds=tuple(Hold(*one) for one in surveying.holds(state, player)),
        points_owed=tuple(state.owed),
        picks=tuple(tuple(side.picks) for side in state.game.sides),
        strategic_turn=state.strategic_turns,
    )


def token_view(token: Token, player: int) -> TokenView:
    name = token.name if sees_token(player, token) else None
    return TokenView(token.cell or "", token.owner.side.index, name, token.face_down)


def _views(cards: Iterable[Card]) -> tuple[CardView, ...]:
    return tuple(map(card_view, cards))


def _piece_view(piece: Piece, player: int, distances: Mapping[int, int]) -> PieceView:
    known = knows_general(player, piece) and bool(piece.general.name)
    is_open, seats = knows_role(player, piece), piece.game.encounter
    return PieceView(
        number=piece.number,
        side=piece.side.index if is_open else HIDDEN,
        name=piece.general.name if known else None,
        hp=piece.hp if known else None,
        is_lord=piece.is_lord,
        face_up=piece.face_up,
        cell=piece.cell,
        fighting=piece.fighting,
        hand_size=len(piece.hand.cards),
        hand=_views(piece.hand.cards) if sees_hand(player, piece) else None,
        exposed=_views(card for card in piece.hand.cards if card.exposed),
        equipment=_views(piece.equipment.cards),
        delayed=_views(piece.delayed.cards),
        piles=tuple(
            (card.pile, card_view(card) if sees_card(player, card) else None)
            for card in piece.piles.cards
        ),
        marks=dict(+piece.marks),
        max_hp=piece.max_hp if known else None,
        shield=piece.status.shield,
        flipped=piece.status.flipped,
        chained=piece.status.chained,
        role=piece.role if is_open and piece.role else None,
        seat=(seats.seats.index(piece) if seats else piece.number) if piece.role else None,
        distance=distances.get(piece.number),
        skills=tuple(skill.name for skill in piece.skills) if known else (),
        abolished=tuple(sorted(piece.status.abolished)),
    )
