"""Announces happenings, and runs the abilities that they set off in the order of the rules."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import TYPE_CHECKING

from sgc.runtime.choices import Act, Option, Question
from sgc.runtime.engine import skills
from sgc.runtime.engine.asking import PASS, ask_side
from sgc.runtime.engine.frames import Frame
from sgc.runtime.engine.listeners import Listener
from sgc.runtime.fight import answering, moving
from sgc.runtime.model.content import Ability, Action, Method, Trigger
from sgc.runtime.model.happenings import Happening, Move
from sgc.runtime.model.terms import BEYOND_FIGHTS, Deed, Moment

if TYPE_CHECKING:
    from sgc.runtime.model.pieces import Piece
    from sgc.runtime.model.state import State

_DURING, _AFTER = Moment.DURING, Moment.AFTER


def happen(deed: Deed, event: Happening) -> None:
    """Records something that nobody can change any more, and announces both its moments."""
    event.piece.game.periods.record(deed, event)
    announce(deed, _DURING, event)
    announce(deed, _AFTER, event)


def stirs(game: State, deed: Deed) -> bool:
    """Whether anything could react to a deed that is happening.

    If not, this call stands for its announcement, and no happening need be made for that.
    """
    listeners = game.listeners
    if listeners.declined:
        listeners.declined.clear()
    if deed in listeners.awake_deeds:
        return True
    return deed in game.content.answered and answering.is_open(game, game.content.answered[deed])


def matters(game: State, deed: Deed) -> bool:
    """Whether anything could react to a deed that is happening, or recall it."""
    return stirs(game, deed) or deed in game.periods.recalled


def phase_matters(game: State, deed: Deed, phase: str) -> bool:
    """As `matters`, for the start or the end of that one phase."""
    listeners = game.listeners
    if listeners.declined:
        listeners.declined.clear()
    watched = listeners.awake_phases[deed]
    if phase in watched or "" in watched or deed in game.periods.recalled:
        return True
    kinds = game.content.answered_in.get((deed, phase))
    return kinds is not None and answering.is_open(game, kinds)


def announce(deed: Deed, moment: Moment, event: Happening) -> None:
    """Skills react first, then cards."""
    game, timing = event.piece.game, (deed, moment)
    listeners = game.listeners
    if listeners.declined:
        listeners.declined.clear()
    if timing in listeners.awake:
        # Those that sleep are in too, since one ability may bring another's owner into the fight.
        owned = listeners.owned[timing]
        for owner in _in_order(owned, event) if len(owned) > 1 else owned:
            _resolve(owner, owned[owner], deed, event, True)
    if timing in game.content.answers:
        answering.open_window(game.content.answers[timing], event)


def mark(deed: Deed, piece: Piece) -> None:
    """As `happen`, for a deed of which there is nothing to say but whose it is."""
    if matters(piece.game, deed):
        happen(deed, Happening(piece))


def announce_to(
    lapsed: Sequence[Listener[Trigger]], deed: Deed, moment: Moment, event: Happening
) -> None:
    """Abilities that the happening's piece has just lost stand in for those in play."""
    game, timing = event.piece.game, (deed, moment)
    game.listeners.declined.clear()
    _resolve(event.piece, [one for one in lapsed if timing in one.topics], deed, event, False)
    if timing in game.content.answers:
        answering.open_window(game.content.answers[timing], event)


def is_heard(game: State, deed: Deed, moment: Moment) -> bool:
    """Whether anything could react, for announcements that are costly to prepare."""
    return (deed, moment) in game.listeners.all or (deed, moment) in game.content.answers


def _in_order(owners: Collection[Piece], event: Happening) -> list[Piece]:
    """Fighters from the current turn, then the pieces outside, the acting side's first."""
    game = event.piece.game
    fighters = game.encounter.fighters if game.encounter else ()
    order = [piece for piece in fighters if piece in owners]
    if len(order) < len(owners):
        lead = event.piece.side if isinstance(event, Move) else game.mover
        outside = [piece for piece in owners if piece not in fighters]
        if len(outside) > 1:
            outside.sort(key=lambda piece: (piece.side is not lead, piece.number))
        order += outside
    return order


def _resolve(
    owner: Piece, waiting: list[Listener[Trigger]], deed: Deed, event: Happening, in_play: bool
) -> None:
    """Conditions are tested again after each ability, and none is offered twice."""
    game = owner.game
    while waiting and event.open and (game.encounter or deed in BEYOND_FIGHTS):
        if not (owner.alive or (deed is Deed.DIED and event.piece is owner)):
            return
        ready = []
        for listener in waiting:
            if listener.ability.own and listener.you is not event.piece:
                continue
            if (listener.in_play or not in_play) and listener.ready(deed, event):
                ready.append(listener)
        if not ready:
            return
        # A general's skills come before the abilities of cards.
        ready = [one for one in ready if one.is_skill] or ready
        chosen = _choose(owner, ready, event)
        waiting = [one for one in waiting if one not in ([chosen] if chosen else ready)]
        if chosen and skills.switches(chosen):
            # Its other state is not for the same happening.
            waiting = [one for one in waiting if one.source is not chosen.source]
        if chosen:
            if chosen.ability.once:
                game.listeners.remove(chosen)
            fire(chosen, event)


def _choose(
    owner: Piece, ready: list[Listener[Trigger]], event: Happening
) -> Listener[Trigger] | None:
    # A hidden general may stay hidden rather than use even a compulsory skill.
    due = [one for one in ready if not one.ability.optional and not one.hidden]
    if len(due) == len(ready) == 1:
        return due[0]
    ordered = due + [one for one in ready if one not in due]
    choices: list[tuple[Option, Listener[Trigger] | None]] = [
        (option_for(one), one) for one in ordered
    ]
    if not due:
        choices.append((PASS, None))
    return ask_side(owner.game, owner.side, Question.SKILL, choices, owner.number, about=event)


def option_for(listener: Listener[Ability], taker: Piece | None = None) -> Option:
    abilities = listener.source.abilities
    index = abilities.index(listener.ability) + 1 if listener.ability in abilities else None
    return Option(
        Act.SKILL, (taker or listener.owner).number, name=listener.source.name, number=index
    )


def actions(piece: Piece, stage: str) -> list[tuple[Option, Callable[[], None]]]:
    """What the piece may do at will just now, with its own abilities and others' shared ones."""
    found: list[tuple[Option, Callable[[], None]]] = []
    event = None
    for one in piece.game.listeners.awake.get(stage, ()):
        if not one.hidden if one.ability.shared else one.owner is piece:
            event = event or Happening(piece)
            if one.ready(stage, event):
                found.append((option_for(one, piece), partial(fire, one, event)))
    return found


def fire(listener: Listener[Trigger | Action], event: Happening | None) -> None:
    owner = listener.owner
    invocation = skills.invoke(listener)
    # A death skill starts with its owner dead, and runs to its end.
    frame = Frame(listener.source, listener.ability.line, owner if owner.alive else None)
    run(frame, listener.ability.run, listener.you, event)
    if invocation:
        conclude(invocation)


def conclude(invocation: Happening) -> None:
    announce(Deed.INVOKED, Moment.AFTER, invocation)


def run(frame: Frame, method: Method, you: Piece, event: Happening | None) -> None:
    game = you.game
    game.frames.run(frame, method, you, event)
    for cards in frame.held:
        moving.sweep(game, cards)
    game.frames.cut_if_due()
