"""What a player could tell beforehand of an effect: its conditions, and what could stop it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

from sgc.runtime.model.cards import Card, Cards
from sgc.runtime.model.content import CONVERSIONS, Content
from sgc.runtime.model.decisions import CardView, card_view
from sgc.runtime.model.events import Effect, Use
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import Deed, Moment
from sgc.runtime.outlook import CARD, Gauge
from sgc.runtime.views.covering import Looking, Peeked
from sgc.runtime.views.reckoning import answers_to


def read(game: State, player: int, gauge: Gauge, given: Mapping[str, object]) -> float | None:
    """None if it needs what is not given or not known. With no card, the average of the deck."""
    if gauge.needs == (CARD,) and CARD not in given:
        return _over_the_deck(game.content, gauge)
    if any(need not in given and need != CARD for need in gauge.needs):
        return None
    is_open = CARD in gauge.needs and CARD not in given
    cases = [{**given, CARD: card} for card in _deck(game.content)] if is_open else [given]
    with suppress(Peeked), Looking(game, player):
        return _average(gauge, cases)
    return None


def _average(gauge: Gauge, cases: Sequence[Mapping[str, object]]) -> float:
    values = (gauge.read(*[case[need] for need in gauge.needs]) for case in cases)
    # A missing number is unequal to itself.
    numbers = (one if isinstance(one, int | float) else bool(one) for one in values)
    return sum(one for one in numbers if one == one) / max(len(cases), 1)


@lru_cache(maxsize=1024)
def _over_the_deck(content: Content, gauge: Gauge) -> float:
    return _average(gauge, [{CARD: card} for card in _deck(content)])


@lru_cache(maxsize=8)
def _deck(content: Content) -> list[Cards]:
    return [like(content, CardView(*row)) for row in content.deck]


@lru_cache(maxsize=4096)
def like(content: Content, face: CardView) -> Cards:
    """A card with that face. Games share it, so it is to be tested and never used."""
    card = Card(content.cards[face.name], face.suit)
    card.rank = face.rank or card.rank
    return Cards([card])


def counters(user: Piece, name: str, target: Piece) -> list[str]:
    """The cards of the deck with which a target could answer that card's effect."""
    answers = user.game.content.answers.get((Deed.TAKES_EFFECT, Moment.BEFORE), {})
    effect = Effect(target, supposed_use(user, CardView(name, "", None), target))
    with Looking(user.game, user.controller, blank=True):
        return [kind.name for kind in answers_to(target, answers, effect)]


def supposed_use(user: Piece, face: CardView, target: Piece) -> Use:
    card = like(user.game.content, face)
    return Use(user, card, card.kind.usages[0], [target])


def conversions(piece: Piece) -> dict[CardView, list[str]]:
    """What each of the piece's cards could be made into by itself, limits aside."""
    found: dict[CardView, list[str]] = {}
    for one in piece.game.listeners.awake.get(CONVERSIONS, ()):
        ability = one.ability
        if one.you is piece and ability.count == 1 and isinstance(ability.into, str):
            with suppress(Peeked), Looking(piece.game, piece.controller):
                for card in ability.pool(one.source, piece, None):
                    found.setdefault(card_view(card), []).append(ability.into)
    return found
