"""Who asks a question, why, and what declining does, as plain data that the player may know."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import NamedTuple

from sgc.runtime.model import events, secrecy
from sgc.runtime.model.cards import Card, Cards
from sgc.runtime.model.content import CardKind, Skill, Source
from sgc.runtime.model.decisions import (
    DECLINING,
    Act,
    CardView,
    Option,
    Question,
    card_view,
    face_view,
)
from sgc.runtime.model.frames import Frame
from sgc.runtime.model.listeners import Listener
from sgc.runtime.model.pieces import Piece, Referee
from sgc.runtime.model.requests import Purpose, Request
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import Category, Deed, Moment, Phase
from sgc.runtime.outlook import Good, Who, guessed


class Asker(NamedTuple):
    name: str
    # "card", "skill", or "rule" for a terrain's, a map's or a table's.
    kind: str
    # Its 你, or None for a rule that is no piece's.
    piece: int | None


class Cause(NamedTuple):
    """What is happening to `piece`. For a card's use, `other` is the user."""

    deed: Deed
    moment: str
    piece: int | None
    other: int | None = None
    # Only a card that everyone has seen.
    card: CardView | None = None
    targets: tuple[int, ...] = ()
    amount: int = 0
    # A phase, a nature of damage, a skill, a mark or a cell.
    detail: str = ""
    # What the card was used to answer, or is needed to.
    answers: Cause | None = None
    # The card was not used just now, but lay in its target's 判定区.
    is_delayed: bool = False


class Declining(StrEnum):
    END_PHASE = auto()
    END_TURN = auto()
    NO_FIGHT = auto()
    FIGHT_ON = auto()
    NO_SKILL = auto()
    STAY_HIDDEN = auto()
    # The cause takes its course.
    NO_ANSWER = auto()
    LOSE_DUEL = auto()
    STOP_MOVING = auto()
    # What has been picked so far stands.
    ENOUGH = auto()
    # The effect goes on without this part, and with any `losses`.
    GO_WITHOUT = auto()


class Grounds(NamedTuple):
    # None when the rules of the game ask.
    asker: Asker | None = None
    cause: Cause | None = None
    # None when there is no option to decline.
    declining: Declining | None = None
    # What the effect takes from whom if the player declines: each a piece and a `Good`.
    losses: tuple[tuple[int, str], ...] = ()
    purpose: Purpose | None = None
    # How many are picked in all, one a question, and those picked so far.
    least: int = 1
    most: int = 1
    picked: tuple[Option, ...] = ()
    # The faces of the cards that are left to pick, with two that are alike there twice.
    cards: tuple[CardView, ...] = ()
    # The operation that cards or a number are for, the facet to name, or the words to agree to.
    matter: str = ""
    # The piece that goes to the cell that is picked, unless the chooser is moving itself.
    shifted: int | None = None


_DECLINING = {
    Question.PLAY: Declining.END_PHASE,
    Question.STRATEGY: Declining.END_TURN,
    Question.FIGHT: Declining.NO_FIGHT,
    Question.RETREAT: Declining.FIGHT_ON,
    Question.SKILL: Declining.NO_SKILL,
    Question.REVEAL: Declining.STAY_HIDDEN,
}
_LOSSES = (Good.HEALTH, Good.CARDS, Good.HAND)
_DETAILS = ("phase", "nature", "skill", "mark", "destination", "cell")


def grounds_of(
    game: State, question: Question, outcomes: Mapping[Option, object], about: object
) -> Grounds:
    request = about if isinstance(about, Request) else Request()
    is_window = isinstance(about, events.Event)
    is_the_rules = question in _DECLINING or is_window or request.purpose is Purpose.HAND_LIMIT
    frame = None if is_the_rules or request.source else _running(game)
    asker = _asker(frame.source, frame.you) if frame else None
    cause = _cause_of_effect(frame) if frame else None
    if request.source:
        asker = _asker(request.source, None)
    elif isinstance(about, events.Event):
        asker, cause = _about_event(outcomes, about)
    elif question is Question.REVEAL:
        first = next(iter(outcomes))
        asker = Asker(first.name or "", "skill", first.piece)
    declining = None
    if any(one.act in DECLINING for one in outcomes):
        within = Declining.ENOUGH if request.chosen else Declining.GO_WITHOUT
        if frame and frame.is_duelling and question is Question.ANSWER:
            within = Declining.LOSE_DUEL
        elif request.purpose is Purpose.STEP:
            within = Declining.STOP_MOVING
        declining = _DECLINING.get(question, Declining.NO_ANSWER if is_window else within)
    left = (option.card for option, one in request.among if one not in request.chosen)
    return Grounds(
        asker,
        cause,
        declining,
        _losses(frame) if frame and declining is Declining.GO_WITHOUT else (),
        request.purpose,
        request.least,
        request.most,
        tuple(_option_of(one, request) for one in request.chosen),
        tuple(filter(None, left)),
        request.matter,
        _number(about),
    )


def _option_of(outcome: object, request: Request) -> Option:
    if isinstance(outcome, Card) and not request.among:
        holder = outcome.zone.owner
        return Option(Act.PICK, holder.number if holder else None, card_view(outcome))
    return next(option for option, one in request.among if one == outcome)


def _running(game: State) -> Frame | None:
    """A skill that starts an encounter runs throughout it, without asking its questions."""
    frames = game.frames
    outside = frames.fight_depth if game.encounter else 0
    return frames.stack[-1] if len(frames.stack) > outside else None


def _asker(source: Source, you: Piece | None) -> Asker:
    kinds = ((CardKind, "card"), (Skill, "skill"))
    kind = next((word for shape, word in kinds if isinstance(source, shape)), "rule")
    return Asker(source.name, kind, _number(you))


def _number(piece: object) -> int | None:
    return (
        piece.number if isinstance(piece, Piece) and piece and type(piece) is not Referee else None
    )


def _about_event(
    outcomes: Mapping[Option, object], event: events.Event
) -> tuple[Asker | None, Cause | None]:
    """Skills that it sets off ask for themselves. A window is the card's that is answered."""
    listeners = [one for one in outcomes.values() if isinstance(one, Listener)]
    cause = _cause(event, *event.timing) if event.timing else None
    if listeners:
        return _asker(listeners[0].source, listeners[0].owner), cause
    use = event.use if isinstance(event, events.Aim) else event
    return (_asker(use.card.kind, use.piece) if isinstance(use, events.Use) else None), cause


def _cause_of_effect(frame: Frame) -> Cause | None:
    if frame.use:
        return _cause(frame.use, Deed.USED, Moment.DURING)
    return _cause(frame.cause, *frame.cause.timing) if frame.cause and frame.cause.timing else None


def _cause(event: events.Event, deed: Deed, moment: str) -> Cause:
    details = ("origin",) if deed is Deed.LEFT_CELL else _DETAILS
    detail = next(filter(None, (getattr(event, name, "") for name in details)), "")
    other = _number(getattr(event, "source", None) or getattr(event, "other", None))
    cause = Cause(deed, moment, _number(event.piece), other, detail=str(detail))
    use = event.use if isinstance(event, events.Aim) else event
    if isinstance(use, events.Use):
        answers = None
        if isinstance(use.cause, events.Effect):
            answers = _cause(use.cause, Deed.TAKES_EFFECT, Moment.BEFORE)
        targets = tuple(one.number for one in use.targets if one)
        return cause._replace(
            other=_number(use.piece),
            card=_face(use.card),
            targets=targets,
            answers=answers,
            is_delayed=use.card.kind.category == Category.DELAYED
            and event.current_phase == Phase.JUDGE,
        )
    if isinstance(event, events.Need):
        wanting = event.frame.use if event.frame else None
        if event.cause and event.cause.timing:
            cause = cause._replace(answers=_cause(event.cause, *event.cause.timing))
        elif wanting and not event.at_will:
            cause = cause._replace(answers=_cause(wanting, Deed.USED, Moment.DURING))
    if isinstance(event, events.CardEvent | events.Need | events.Damage) or (
        isinstance(event, events.CardsMoved)
        and all(secrecy.sees_card(secrecy.SPECTATOR, one) for one in event.card.all)
    ):
        cause = cause._replace(card=_face(event.card))
    return cause._replace(amount=int(getattr(event, "amount", 0)))


def _face(card: Cards) -> CardView | None:
    return face_view(card.kind.name, card.suit, card.rank) if card.kind.name else None


def _losses(frame: Frame) -> tuple[tuple[int, str], ...]:
    if not frame.foreseen or len(frame.foreseen[3]) != 2:
        return ()
    you, event, chosen, (_, declined) = frame.foreseen
    subject = event.piece if event else None
    parties: dict[str, object] = {
        Who.YOU: you,
        Who.TARGET: subject,
        Who.SUBJECT: subject,
        Who.SOURCE: getattr(event, "source", None),
        Who.CHOSEN: chosen[0] if chosen else None,
    }
    found = (
        (_number(parties.get(who)), good)
        for who, good, amount, _ in guessed(declined)
        if amount < 0 and good in _LOSSES
    )
    return tuple(dict.fromkeys((piece, good) for piece, good in found if piece is not None))
