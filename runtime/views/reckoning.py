"""What a player could work out from what lies open: distances, reach and immunity.

The rules do the reckoning, on a game whose secrets are covered for as long as that takes. So a
skill whose condition rests on a hidden card or role gives nothing away here.
"""

from sgc.runtime.engine import modifiers
from sgc.runtime.model.cards import Cards
from sgc.runtime.model.content import CardKind
from sgc.runtime.model.decisions import CardView
from sgc.runtime.model.events import Event, Query
from sgc.runtime.model.hooks import Answers
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.secrecy import knows_general
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import Stat
from sgc.runtime.rules import measures, targeting
from sgc.runtime.views.covering import Looking, Supposing

_IMMUNE = Stat.IMMUNE


def _as_seen_by(own: Piece) -> Looking:
    return Looking(own.game, own.controller, blank=True)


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


def guarded(game: State, player: int) -> set[int]:
    """The pieces that an immunity known to the player might protect."""
    found = set()
    for one in game.listeners.awake.get(_IMMUNE, ()):
        if knows_general(player, one.owner):
            for piece in (one.you,) if one.ability.own else game.pieces:
                found.add(piece.number)
    return found


def immune(own: Piece, face: CardView) -> list[int]:
    """The pieces on which its card would have no effect."""
    game, player = own.game, own.controller
    if not (some := guarded(game, player)):
        return []
    card = Cards((), game.content.cards[face.name])
    card.set_suit(face.suit)
    found = []
    with _as_seen_by(own):
        for piece in [one for one in measures.at_hand(own) if one.number in some]:
            guards = modifiers.available(_IMMUNE, Query(piece, card, own))
            guards = [one for one in guards if knows_general(player, one.owner)]
            if guards and modifiers.available(Stat.IGNORE_ARMOUR, Query(own, card, piece)):
                guards = [one for one in guards if one.is_skill]
            found += [piece.number] * bool(guards)
    return found


def can_retreat(piece: Piece, player: int) -> bool:
    if Stat.NO_RETREAT not in piece.game.listeners.awake:
        return True
    with Looking(piece.game, player, blank=True):
        return not modifiers.peek(Stat.NO_RETREAT, Query(piece))


def answers_to(piece: Piece, answers: Answers, event: Event) -> list[CardKind]:
    """The cards of the deck with which it could answer the event, if it held them."""
    with Supposing(piece.game):
        return [
            kind
            for kind, usages in answers.items()
            if kind in piece.game.content.in_deck
            and any(one.applies(kind, piece, event) for one in usages)
        ]
