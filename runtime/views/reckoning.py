"""What a player at a table could work out from what lies open: distances, reach and immunity.

The rules do the reckoning, on a game whose secrets are covered for as long as that takes. So a
skill whose condition rests on a hidden card or role gives nothing away here.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from sgc.runtime.engine import modifiers
from sgc.runtime.model.cards import NO_KIND, Card, Cards
from sgc.runtime.model.content import CardKind
from sgc.runtime.model.decisions import CardView
from sgc.runtime.model.events import Event, Query
from sgc.runtime.model.hooks import Answers
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.secrecy import knows_role, sees_card, sees_hand
from sgc.runtime.model.terms import Stat
from sgc.runtime.rules import measures, targeting

_BLANK = Card(NO_KIND)


@contextmanager
def _as_seen_by(own: Piece) -> Iterator[None]:
    """Merely looking is no use of a mount or skill, either."""
    game, player = own.game, own.controller
    others = [piece for piece in game.pieces if not sees_hand(player, piece)]
    zones = [game.deck, *(piece.hand for piece in others)]
    zones += [piece.piles for piece in others if piece.piles.cards]
    roles = [(piece, piece.role) for piece in others if not knows_role(player, piece)]
    held, counted = [zone.cards for zone in zones], (game.fired, game.skills_fired)
    for zone in zones:
        if zone.owner and zone is zone.owner.piles:
            zone.cards = [card if sees_card(player, card) else _BLANK for card in zone.cards]
        else:
            zone.cards = [_BLANK] * len(zone.cards)
    for piece, _ in roles:
        piece.role = ""
    game.fired, game.skills_fired = Counter(), Counter()
    try:
        yield
    finally:
        game.fired, game.skills_fired = counted
        for zone, cards in zip(zones, held, strict=True):
            zone.cards = cards
        for piece, role in roles:
            piece.role = role


def distances(own: Piece) -> dict[int, int]:
    """To each living piece, by its number. Empty for a piece that is not fighting."""
    fighters = measures.at_hand(own) if own.fighting else []
    with _as_seen_by(own):
        return {piece.number: int(measures.distance(own, piece)) for piece in fighters}


def reach(own: Piece, name: str) -> list[int]:
    """The pieces at which it could aim such a card now, were there no limit on uses."""
    with _as_seen_by(own):
        card = Cards((), own.game.content.cards[name])
        plan = targeting.plan(own, card, targeting.UseContext())
    return [piece.number for piece in plan[1]] if plan else []


def immune(own: Piece, face: CardView) -> list[int]:
    """The pieces on which its card would have no effect."""
    game = own.game
    if Stat.IMMUNE not in game.listeners.awake:
        return []
    card = Cards((), game.content.cards[face.name])
    card.set_suit(face.suit)
    found = []
    with _as_seen_by(own):
        for piece in measures.at_hand(own):
            guards = modifiers.available(Stat.IMMUNE, Query(piece, card, own))
            if guards and modifiers.available(Stat.IGNORE_ARMOUR, Query(own, card, piece)):
                guards = [one for one in guards if one.is_skill]
            found += [piece.number] * bool(guards)
    return found


def answers_to(piece: Piece, answers: Answers, event: Event) -> list[CardKind]:
    """The cards of the deck with which it could answer the event, if it held them."""
    game = piece.game
    kept = game.listeners.may_ask, game.fired, game.skills_fired
    game.listeners.may_ask, game.fired, game.skills_fired = False, Counter(), Counter()
    try:
        return [
            kind
            for kind, usages in answers.items()
            if kind in game.content.in_deck
            and any(one.applies(kind, piece, event) for one in usages)
        ]
    finally:
        game.listeners.may_ask, game.fired, game.skills_fired = kept
