"""Asking a piece for a card: in answer to a happening, or because an effect says so."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from sgc.runtime.choices import Question
from sgc.runtime.engine import triggers
from sgc.runtime.engine.asking import ask
from sgc.runtime.fight import moving, offers, targeting, using
from sgc.runtime.model.cards import Cards
from sgc.runtime.model.content import CardKind, Trigger, Usage
from sgc.runtime.model.happenings import Effect, Happening, Need, Response
from sgc.runtime.model.terms import Deed, Moment, Way

if TYPE_CHECKING:
    from sgc.runtime.model.pieces import Piece

Wanted = Callable[[Cards], object]


def open_window(usages: Sequence[tuple[CardKind, Usage]], event: Happening) -> None:
    """Goes round the table once, letting each fighter answer as often as it likes."""
    encounter = event.piece.game.encounter
    waiting = encounter.fighters if encounter else []
    while encounter and waiting and event.open:
        if not _answer(waiting[0], usages, event):
            waiting.pop(0)
        elif isinstance(event, Effect):
            # The answer may itself have been cancelled, so those who passed think again.
            waiting = encounter.fighters


def _answer(piece: Piece, usages: Sequence[tuple[CardKind, Usage]], event: Happening) -> bool:
    fitting = [(kind, usage) for kind, usage in usages if usage.applies(kind, piece, event)]
    if not fitting or not piece.fighting:
        return False
    terms = targeting.Terms(event, tuple(usage for _, usage in fitting), counted=True)
    test = offers.use_test(piece, terms)
    card = _obtain(piece, Way.USE, test, [kind for kind, _ in fitting], True, event)
    return card is not None and using.use_card(piece, card, terms)


def _obtain(
    piece: Piece,
    way: Way,
    test: offers.Test,
    kinds: Iterable[CardKind],
    optional: bool,
    cause: Happening | None = None,
) -> Cards | None:
    """Abilities may supply a virtual card before the piece is asked for a real one."""
    if piece.game.listeners.of(Trigger, Deed.NEEDS, Moment.DURING):
        for kind in kinds:
            need = Need(piece, Cards((), kind), way)
            if piece.fighting and test(need.card) is not None:
                triggers.announce(Deed.NEEDS, Moment.DURING, need)
                if need.supplied:
                    return need.card
    if not piece.fighting or (cause and not cause.open):
        return None
    offer = ask(piece, Question.ANSWER, offers.offers(piece, way, test), optional)
    return offer() if offer else None


def supply(need: Need, name: str) -> bool:
    need.supplied = need.card.is_a(name)
    return need.supplied


def _test(piece: Piece, wanted: Wanted, terms: targeting.Terms) -> offers.Test:
    legal = offers.use_test(piece, terms)
    return lambda card: legal(card) if wanted(card) else None


def can_use(piece: Piece, wanted: Wanted, target: Piece | None, anywhere: bool) -> bool:
    terms = targeting.Terms(ignore_distance=anywhere, target=target)
    return piece.fighting and bool(offers.offers(piece, Way.USE, _test(piece, wanted, terms)))


def use(
    piece: Piece, wanted: Wanted, target: Piece | None, anywhere: bool, optional: bool = False
) -> bool:
    """A use that an effect calls for neither checks nor adds to the card's count."""
    terms = targeting.Terms(ignore_distance=anywhere, target=target)
    kinds = piece.game.content.cards.values()
    card = _obtain(piece, Way.USE, _test(piece, wanted, terms), kinds, optional)
    return card is not None and using.use_card(piece, card, terms)


def can_use_virtual(piece: Piece, name: str, target: Piece | None) -> bool:
    card = Cards((), piece.game.content.cards[name])
    terms = targeting.Terms(ignore_distance=True, target=target)
    return piece.fighting and targeting.plan(piece, card, terms) is not None


def use_virtual(piece: Piece, name: str, target: Piece | None) -> bool:
    card = Cards((), piece.game.content.cards[name])
    return using.use_card(piece, card, targeting.Terms(ignore_distance=True, target=target))


def _play_test(piece: Piece, wanted: Wanted) -> offers.Test:
    return lambda c: () if wanted(c) and not targeting.is_banned(piece, c, Way.PLAY) else None


def can_respond(piece: Piece, wanted: Wanted) -> bool:
    return piece.fighting and bool(offers.offers(piece, Way.PLAY, _play_test(piece, wanted)))


def respond(piece: Piece, wanted: Wanted, optional: bool = False) -> bool:
    game = piece.game
    kinds = game.content.cards.values()
    card = _obtain(piece, Way.PLAY, _play_test(piece, wanted), kinds, optional)
    if card is None:
        return False
    game.note("{}打出{}", piece, card)
    moving.spend(piece, card)
    triggers.happen(Deed.RESPONDED, Response(piece, card))
    moving.sweep(game, card)
    return True
