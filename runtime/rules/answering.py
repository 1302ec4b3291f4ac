"""Asking a piece for a card: in answer to an event, or because an effect says so."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial

from sgc.runtime.engine import frames, triggers
from sgc.runtime.engine.asking import ask, choose_kind
from sgc.runtime.model.cards import Card, Cards
from sgc.runtime.model.content import CardKind, Usage
from sgc.runtime.model.decisions import Question
from sgc.runtime.model.events import CardEvent, Effect, Event, Need, Use
from sgc.runtime.model.happenings import Happening
from sgc.runtime.model.hooks import Answers
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import Deed, Moment, Reason, Way
from sgc.runtime.rules import bans, moving, offers, targeting, using
from sgc.runtime.rules.manners import Made, Mannered, Manners

Targets = Piece | list[Piece] | None
Wanted = Callable[[Cards], object]
_NEEDS, _USE = (Deed.NEEDS, Moment.DURING), Way.USE
_PLAY, _ANSWER = Way.PLAY, Question.ANSWER


def open_window(answers: Answers, event: Event) -> None:
    """Goes round the table once, letting each fighter answer as often as it likes."""
    game = event.piece.game
    encounter = game.encounter
    waiting = encounter.fighters if encounter else ()
    while waiting:
        for piece in waiting:
            if game.watcher and event.open:
                game.watcher.before_answer(piece, answers, event)
            # An ability might supply any of them.
            any_will_do = _NEEDS in game.listeners.awake
            if kinds := answers if any_will_do else offers.possible_kinds(piece, answers):
                if not event.open:
                    return
                if _answer(piece, kinds, answers, event):
                    break
            if game.watcher and event.open:
                game.watcher.after_no_answer(piece, answers, event)
        else:
            return
        # The answer to an effect may itself have been cancelled, so those who passed think again.
        assert encounter
        waiting = (
            encounter.fighters if isinstance(event, Effect) else waiting[waiting.index(piece) :]
        )


def can_answer(game: State, kinds: Collection[CardKind]) -> bool:
    """False only if no fighter could come up with a card of these kinds."""
    for piece in game.encounter.fighters if game.encounter else ():
        if offers.possible_kinds(piece, kinds):
            return True
    return _NEEDS in game.listeners.awake or game.watcher is not None


def _answer(piece: Piece, kinds: Iterable[CardKind], answers: Answers, event: Event) -> bool:
    fitting: list[CardKind] = []
    usages: tuple[Usage, ...] = ()
    for kind in kinds:
        for usage in answers[kind]:
            if usage.applies(kind, piece, event):
                fitting.append(kind)
                usages += (usage,)
    if not fitting or not piece.fighting:
        return False
    answered = event.use if isinstance(event, Effect) else None
    if answered and not bans.may_counter(piece, answered):
        return False
    context = targeting.UseContext(event, usages, True)
    card = _obtain(piece, _USE, _use_test(piece, None, context, answered), fitting, True, event)
    return card is not None and using.use_card(piece, card, context)


def _use_asking(piece: Piece) -> Use | None:
    """The card whose effect is asking.

    A skill that its effect sets off asks for itself, even while it is only being considered.
    """
    running = piece.game.frames
    return running.stack[-1].use if 0 < len(running.stack) != running.reacting_at else None


def _use_under_way(piece: Piece) -> Use | None:
    """The same, unless it is asking its own user."""
    use = _use_asking(piece)
    return use if use and use.piece is not piece else None


def _obtain(
    piece: Piece,
    way: Way,
    test: offers.Test,
    kinds: Sequence[CardKind] | None,
    optional: bool,
    cause: Event | None = None,
) -> Cards | None:
    """Abilities may supply a virtual card before the piece is asked for a real one."""
    if _NEEDS in piece.game.listeners.awake:
        asked: set[str] = set()
        blanks, virtual = (
            offers.blanks(piece.game.content),
            offers.virtual_kinds(piece.game.content),
        )
        for kind in blanks if kinds is None else kinds:
            if kind not in virtual or (asked and kind.family in asked):
                continue
            if piece.fighting and test(blanks[kind]) is not None:
                asked.add(kind.family)
                need = Need(piece, Cards((), kind), way, test, cause=cause)
                triggers.announce(*_NEEDS, need)
                if need.supplied:
                    return need.card
    if not piece.fighting or (cause and not cause.open):
        return None
    # A window tells the watcher itself.
    if watcher := None if cause else piece.game.watcher:
        watcher.before_answer(piece, {}, None)
    found = offers.offers(piece, way, test, kinds)
    offer = ask(piece, _ANSWER, found, optional, 0, cause)
    if watcher and offer is None:
        watcher.after_no_answer(piece, {}, None)
    return offer() if callable(offer) else offer


def fits_need(need: Need, made: Made | None = None) -> bool:
    made = made.kinds if isinstance(made, Mannered) else made
    return made is None or bool(need.card.is_a(made) if isinstance(made, str) else made(need.card))


def supply(need: Need, made: Made | None = None) -> bool:
    need.supplied = fits_need(need, made)
    if need.supplied:
        need.card.made_by = need.piece.game.frames.stack[-1].source.name
        need.card.manners = made.manners if isinstance(made, Mannered) else ()
    return need.supplied


def _use_test(
    piece: Piece, wanted: Wanted | None, context: targeting.UseContext, answered: Use | None
) -> offers.Test:
    def test(card: Cards) -> Sequence[Piece] | None:
        if (wanted and not wanted(card)) or not bans.may_answer(piece, card, answered, _USE):
            return None
        found = targeting.plan(piece, card, context)
        return None if found is None else found[1]

    return test


def _aim(
    user: Piece, target: Targets, fits: Callable[[Piece], object]
) -> tuple[Piece | None, list[Piece]]:
    """Of several pieces, the first that the card can be used on, and those after it."""
    if not isinstance(target, list):
        return target, []
    found = ((one, target[n + 1 :]) for n, one in enumerate(target) if fits(one))
    return next(found, (user.game.nobody, []))


def can_use(
    piece: Piece,
    wanted: Wanted,
    target: Piece | None = None,
    anywhere: bool = False,
    manners: Manners = (),
) -> bool:
    context = targeting.UseContext(ignore_distance=anywhere, target=target, manners=manners)
    test = _use_test(piece, wanted, context, _use_under_way(piece))
    return piece.fighting and bool(offers.offers(piece, Way.USE, test))


def use(
    piece: Piece,
    wanted: Wanted,
    target: Targets = None,
    anywhere: bool = False,
    optional: bool = False,
    manners: Manners = (),
) -> bool:
    """A use that an effect calls for neither checks nor adds to the card's count."""
    first, also = _aim(piece, target, lambda one: can_use(piece, wanted, one, anywhere, manners))
    context = targeting.UseContext(
        ignore_distance=anywhere, target=first, also=also, manners=manners
    )
    test = _use_test(piece, wanted, context, _use_under_way(piece))
    card = _obtain(piece, Way.USE, test, None, optional)
    return card is not None and using.use_card(piece, card, context)


def usable(
    piece: Piece,
    cards: Iterable[Card],
    target: Piece | None = None,
    manners: Manners = (),
    counted: bool = False,
) -> list[Card]:
    context = targeting.UseContext(counted=counted, target=target, manners=manners)
    return [
        card for card in cards if piece.fighting and targeting.plan(piece, Cards([card]), context)
    ]


def use_these(piece: Piece, cards: Cards, target: Targets = None, manners: Manners = ()) -> bool:
    """Uses each of the cards that can be used, wherever it lies."""
    used = False
    for card in cards.all:
        first, also = _aim(piece, target, partial(usable, piece, [card], manners=manners))
        if card in usable(piece, cards, first, manners):
            context = targeting.UseContext(target=first, also=also, manners=manners)
            used |= using.use_card(piece, Cards([card]), context)
    return used


def makeable(
    piece: Piece,
    made: Made,
    target: Piece | None = None,
    cards: Iterable[Card] | None = None,
    strict: bool = False,
) -> list[CardKind]:
    """The kinds that the cards could be used as: None for a virtual card, () if not chosen yet."""
    context = targeting.UseContext(
        counted=strict, ignore_distance=cards is None and not strict, target=target
    )
    kinds = offers.kinds_of(piece, made, cards or ())
    tries = [offers.make(cards or (), kind, made) for kind in kinds]
    legal = [c for c in tries if piece.fighting and targeting.plan(piece, c, context)]
    return [card.kind for card in legal if cards == () or offers.is_possible(card)]


def is_targetable(piece: Piece, user: Piece, name: str) -> bool:
    card = Cards((), piece.game.content.cards[name])
    return (
        user.fighting and targeting.plan(user, card, targeting.UseContext(target=piece)) is not None
    )


def use_made(
    piece: Piece,
    made: Made,
    target: Targets = None,
    cards: Iterable[Card] | None = None,
    strict: bool = False,
    proof_against: str | None = None,
) -> str:
    """Uses the cards, or none, as another card. Returns its name if it was used."""
    spent = None if cards is None else list(cards)
    first, also = _aim(piece, target, lambda one: makeable(piece, made, one, spent, strict))
    kind = None if spent == [] else choose_kind(piece, makeable(piece, made, first, spent, strict))
    if kind is None:
        return ""
    card = offers.make(spent or (), kind, made, piece.game.frames.stack[-1].source.name)
    context = targeting.UseContext(
        None, (), strict, spent is None and not strict, first, proof_against, also
    )
    return kind.family if using.use_card(piece, card, context) else ""


def use_several(piece: Piece, made: Made, target: Targets = None, times: float = 0) -> bool:
    return bool([done for done in frames.repeat(piece, times) if use_made(piece, made, target)])


def _play_test(piece: Piece, wanted: Wanted) -> offers.Test:
    answered = _use_under_way(piece)

    def test(card: Cards) -> Sequence[Piece] | None:
        allowed = wanted(card) and bans.may_spend(piece, card, _PLAY)
        return () if allowed and bans.may_answer(piece, card, answered, _PLAY) else None

    return test


def can_respond(piece: Piece, wanted: Wanted) -> bool:
    return piece.fighting and bool(offers.offers(piece, Way.PLAY, _play_test(piece, wanted)))


def respond(piece: Piece, wanted: Wanted, optional: bool = False, times: int = 1) -> bool:
    """Plays a card, or as many as the card being answered needs."""
    game, answered = piece.game, _use_asking(piece)
    played = 0
    while played < times:
        if (card := play_wanted(piece, wanted, optional)) is None:
            return False
        moving.sweep(game, card)
        played += 1
        if answered:
            times = max(times, bans.answers_needed(piece, card, answered))
    return True


def play_wanted(piece: Piece, wanted: Wanted, optional: bool = True) -> Cards | None:
    """The card that the piece has played, if it has."""
    card = _obtain(piece, Way.PLAY, _play_test(piece, wanted), None, optional)
    if card is not None:
        play(piece, card)
    return card


def play(piece: Piece, card: Cards) -> None:
    """Leaves the card in the 处理区."""
    piece.game.note(Happening.PLAY, piece, card)
    moving.spend(piece, card, Reason.PLAY)
    triggers.announce_invoking(card.invocation)
    triggers.emit(Deed.RESPONDED, CardEvent(piece, card))
    answered = _use_under_way(piece)
    if answered and (answer := using.begin_answer(piece, card, Way.PLAY, answered)):
        triggers.announce(Deed.ANSWERED, Moment.AFTER, answer)
    triggers.announce_invoked(card.invocation)
