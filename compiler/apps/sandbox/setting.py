"""Sets hands, 体力 and the deck's top in a running game. Nothing reacts to any of it."""

from collections.abc import Sequence
from typing import NamedTuple

from sgc.runtime.model.cards import Card
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import COLOURS, MISSING
from sgc.runtime.rules import moving
from sgc.runtime.scenario.model import CardSpec

MOST_CARDS = 40


class CannotSet(Exception):
    """The message is for the designer."""


class Wanted(NamedTuple):
    """For one piece. What is None stays as it is."""

    number: int
    hp: int | None = None
    hand: Sequence[CardSpec] | None = None


def set_position(game: State, pieces: Sequence[Wanted], top: Sequence[CardSpec] | None) -> None:
    """Raises `CannotSet` before it has changed anything."""
    _check(game, pieces, top or ())
    hands = {game.pieces[one.number]: one.hand for one in pieces if one.hand is not None}
    found = _find(game, hands, top or ())
    for piece, specs in hands.items():
        cards = [found[spec] for spec in specs]
        # The discard pile would show everyone what the hand was.
        moving.move_quietly(game, [one for one in piece.hand.cards if one not in cards], game.deck)
        moving.move_quietly(game, [one for one in cards if one.zone is not piece.hand], piece.hand)
        piece.hand.cards[:] = cards
    cards = [found[spec] for spec in top or ()]
    moving.move_quietly(game, cards, game.deck)
    game.deck.cards[:] = cards + [one for one in game.deck.cards if one not in cards]
    for one in pieces:
        game.pieces[one.number].hp = one.hp or game.pieces[one.number].hp
    touched = [game.pieces[one.number] for one in pieces if one.hp or one.hand is not None]
    game.note("房主用沙盒改动了{}", [*touched, *["牌堆顶"] * bool(top)])


def _check(game: State, pieces: Sequence[Wanted], top: Sequence[CardSpec]) -> None:
    if game.encounter is None:
        raise CannotSet("现在没有遭遇战，也就没有手牌、体力和牌堆可以设置。")
    if not top and all(one.hp is None and one.hand is None for one in pieces):
        raise CannotSet("没有要改动的地方。")
    if len({one.number for one in pieces}) < len(pieces):
        raise CannotSet("同一名角色写了两次。")
    for number, hp, hand in pieces:
        if not (0 <= number < len(game.pieces) and game.pieces[number].fighting):
            raise CannotSet("只能设置正在交战的角色。")
        piece = game.pieces[number]
        if hp is not None and not 1 <= hp <= piece.max_hp:
            raise CannotSet(f"{piece}的体力应在 1 到 {piece.max_hp} 之间。")
        _check_cards(game, hand or (), in_hand=True)
    _check_cards(game, top, in_hand=False)


def _check_cards(game: State, specs: Sequence[CardSpec], in_hand: bool) -> None:
    if len(specs) > MOST_CARDS:
        raise CannotSet(f"一处最多放 {MOST_CARDS} 张牌。")
    for spec in specs:
        if (kind := game.content.cards.get(spec.name)) is None:
            raise CannotSet(f"这一局没有叫【{spec.name}】的牌。")
        if spec.suit not in (None, *COLOURS) or spec.rank not in (None, *range(1, 14)):
            raise CannotSet(f"【{spec.name}】的花色或点数不对。")
        if in_hand and kind in game.content.events:
            raise CannotSet(f"【{spec.name}】是随机事件，只能放在牌堆顶。")


def _find(
    game: State, hands: dict[Piece, Sequence[CardSpec]], top: Sequence[CardSpec]
) -> dict[CardSpec, Card]:
    """A card stays where it is if it can. No other hand is robbed: one that is lacking is made."""
    places = [(piece.hand, spec) for piece, specs in hands.items() for spec in specs]
    places += [(game.deck, spec) for spec in top]
    places.sort(key=lambda place: (place[1].suit is None) + (place[1].rank is None))
    spare = [card for piece in hands for card in piece.hand.cards] + game.discard.cards
    # From the bottom, so that what was coming still comes.
    spare += game.deck.cards[::-1] + [card for card in game.removed.cards if card.is_random_event]
    found: dict[CardSpec, Card] = {}
    for stays in (True, False):
        for zone, spec in places:
            near = zone.cards[: len(top)] if zone is game.deck else zone.cards
            fitting = (one for one in (near if stays else spare) if _fits(spec, one))
            card = next((one for one in fitting if one not in found.values()), None)
            if spec not in found and (card or not stays):
                found[spec] = card or _make(game, spec)
    return found


def _fits(spec: CardSpec, card: Card) -> bool:
    return spec.fits(card.printed.name, card.printed_suit, card.rank)


def _make(game: State, spec: CardSpec) -> Card:
    row = next((row for row in game.content.deck if spec.fits(*row)), None)
    name, suit, rank = row or (spec.name, spec.suit or "", spec.rank or MISSING)
    card = game.add_card(Card(game.content.cards[name], suit, rank))
    card.is_token = True
    return card
