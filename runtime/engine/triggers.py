"""Announces events, and runs the abilities that they set off in the order of the rules."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, partial

from sgc.runtime.engine import frames, skills
from sgc.runtime.engine.asking import PASS, ask_player
from sgc.runtime.engine.listeners import is_enabled, is_ready
from sgc.runtime.model.content import Ability, Action, TableRule, Topic, Trigger
from sgc.runtime.model.decisions import Act, Option, Question
from sgc.runtime.model.events import Aim, Damage, Dying, Event
from sgc.runtime.model.frames import Frame
from sgc.runtime.model.listeners import Listener
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import BEYOND_FIGHTS, Deed, Moment

_DURING, _AFTER, _INVOKED = Moment.DURING, Moment.AFTER, Deed.INVOKED


def emit(deed: Deed, event: Event) -> None:
    """Records something that nobody can change any more, and announces both its moments."""
    game = event.piece.game
    if deed in game.periods.recalled:
        game.periods.record(deed, event)
    announce(deed, _DURING, event)
    announce(deed, _AFTER, event)


def emit_if_heard(deed: Deed, event: Event) -> None:
    """As `emit`, but a deed that nothing waits for gives no hidden general a new chance to show."""
    if deed in event.piece.game.listeners.awake_deeds:
        emit(deed, event)
    else:
        event.piece.game.periods.record(deed, event)


def has_listeners(game: State, deed: Deed) -> bool:
    """Whether anything could react to a deed that is happening.

    If not, this call stands for its announcement, and no event need be made for that.
    """
    listeners = game.listeners
    if listeners.declined:
        listeners.declined.clear()
    if deed in listeners.awake_deeds:
        return True
    return deed in game.content.answered and game.can_answer(game.content.answered[deed])


def is_attended(game: State, deed: Deed) -> bool:
    """False only if none of the abilities that are awake to a deed could react just now."""
    awake = game.listeners.awake
    for one in awake.get((deed, _DURING), ()) + awake.get((deed, _AFTER), ()):
        if not one.is_conditional or is_enabled(one):
            return True
    return game.watcher is not None


def is_observed(game: State, deed: Deed) -> bool:
    """Whether anything could react to a deed that is happening, or recall it."""
    listeners = game.listeners
    if listeners.declined or deed in listeners.noted:
        return has_listeners(game, deed) or deed in game.periods.recalled
    return deed in listeners.awake_deeds


def is_phase_observed(game: State, deed: Deed, phase: str) -> bool:
    """As `is_observed`, for the start or the end of that one phase."""
    listeners = game.listeners
    if listeners.declined:
        listeners.declined.clear()
    if phase not in listeners.watched_phases[deed]:
        return False
    if phase in listeners.awake_phases[deed] or deed in game.periods.recalled:
        return True
    return game.can_answer(game.content.answered_in[deed, phase])


def announce(deed: Deed, moment: Moment, event: Event) -> None:
    """Skills react first, then cards."""
    game = event.piece.game
    listeners = game.listeners
    if listeners.declined:
        listeners.declined.clear()
    if deed in listeners.awake_deeds:
        for one in listeners.awake.get(timing := (deed, moment), ()):
            is_about = one.you is event.piece or not one.ability.own
            if is_about and (not one.is_conditional or is_enabled(one) or game.watcher):
                _call_round(deed, timing, event)
                break
    if deed in game.content.answered and (answers := game.content.answers.get((deed, moment))):
        event.timing = deed, moment
        game.open_window(answers, event)


def _call_round(deed: Deed, timing: Topic, event: Event) -> None:
    """Each owner in turn, with any whose turn is still to come when it gains an ability."""
    game = event.piece.game
    listeners, frames = game.listeners, game.frames
    # Those that sleep are in too, since one ability may bring another's owner into the fight.
    known, start = listeners.owned[timing], listeners.added
    owners = _in_order(known, event) if len(known) > 1 else [*known]
    before, frames.reacting_at = frames.reacting_at, len(frames.stack)
    try:
        # 下一次 means this occurrence, whatever comes of it.
        spent = _spend_once(timing, event) if listeners.once else ()
        while owners:
            _resolve(owner := owners.pop(0), timing, deed, event, start)
            if listeners.added != start and (new := listeners.owned[timing].keys() - known):
                known = {**known, **listeners.owned[timing]}
                owners = _admit(new, owner, owners, event)
    finally:
        frames.reacting_at = before
    for listener in spent:
        listeners.remove(listener)


def _admit(new: set[Piece], owner: Piece, waiting: list[Piece], event: Event) -> list[Piece]:
    """Those still waiting, with the new owners that come after this one."""
    order = _in_order({owner, *waiting, *new}, event)
    later = order[order.index(owner) :]
    return [one for one in order if one in waiting or (one in new and one in later)]


def _spend_once(timing: Topic, event: Event) -> list[Listener[Trigger]]:
    """The 下一次 that this occurrence meets. They stop waiting for their other timings."""
    listeners, spent = event.piece.game.listeners, []
    for one in listeners.once:
        if timing in one.topics:
            occurs = one.ability.occurs or one.ability.applies
            spent += [one] * bool(occurs(one.source, one.you, event))
    if spent:
        clauses = list(map(_clause_of, spent))
        for rival in listeners.once[:]:
            if rival not in spent and _clause_of(rival) in clauses:
                listeners.remove(rival)
    return spent


def _clause_of(listener: Listener[Trigger]) -> object:
    """The same for the timings that share one 下一次."""
    if listener.made_by is None:
        return listener
    method, values, index = listener.made_by
    return listener.source, listener.you, method, values, index - listener.ability.rivals


def emit_for(deed: Deed, piece: Piece) -> None:
    """As `emit`, for a deed of which there is nothing to say but whose it is."""
    if is_observed(piece.game, deed):
        emit(deed, Event(piece))


def announce_to(
    lapsed: Sequence[Listener[Trigger]], deed: Deed, moment: Moment, event: Event
) -> None:
    """Abilities that the event's piece has just lost stand in for those in play."""
    game, timing = event.piece.game, (deed, moment)
    game.listeners.declined.clear()
    _resolve(event.piece, timing, deed, event, 0, [one for one in lapsed if timing in one.topics])
    if timing in game.content.answers:
        event.timing = timing
        game.open_window(game.content.answers[timing], event)


def is_registered(game: State, deed: Deed, moment: Moment) -> bool:
    """Whether anything could react, for announcements that are costly to prepare."""
    return (deed, moment) in game.listeners.all or (deed, moment) in game.content.answers


def _in_order(owners: Collection[Piece], event: Event) -> list[Piece]:
    """Fighters from the current turn, then the pieces outside."""
    game = event.piece.game
    fighters = game.encounter.fighters if game.encounter else ()
    order = [piece for piece in fighters if piece in owners]
    if len(order) < len(owners):
        outside = [piece for piece in owners if piece not in fighters]
        order += game.mode.order_outsiders(outside, event) if len(outside) > 1 else outside
    return order


def _resolve(
    owner: Piece,
    timing: Topic,
    deed: Deed,
    event: Event,
    start: int,
    lapsed: list[Listener[Trigger]] | None = None,
) -> None:
    """Conditions are tested again after each ability, and none is offered twice.

    A skill or card that has come into play since `start` is in time. A lasting effect is not.
    """
    game = owner.game
    done: list[Ability] = []
    while game.encounter or deed in BEYOND_FIGHTS:
        is_gone = not (owner.alive or (deed is Deed.DIED and event.piece is owner))
        ready = []
        heard = game.listeners.owned[timing].get(owner, ()) if lapsed is None else lapsed
        if game.watcher:
            game.watcher.before_reactions(owner, event, heard)
        for listener in heard:
            ability = listener.ability
            if (ability.own and listener.you is not event.piece) or ability in done:
                continue
            if is_gone and not listener.is_bequest:
                continue
            is_in_time = not listener.granted or listener.attached <= start
            if is_in_time and event.open and is_ready(listener, deed, event):
                ready.append(listener)
        if not ready:
            return
        ready = _foremost(ready) if len(ready) > 1 else ready
        event.timing = deed, timing[1]
        if (chosen := _choose(owner, ready, event)) is None:
            done += [one.ability for one in ready]
            continue
        # A 转换技's other state is not for the same event.
        done += chosen.source.abilities if skills.switches(chosen) else [chosen.ability]
        if chosen.ability.once:
            game.listeners.remove(chosen)
        fire(chosen, event)


def _foremost(ready: list[Listener[Trigger]]) -> list[Listener[Trigger]]:
    """A general's skills come first, then the abilities of cards, then a table's rules."""
    before_rules = [one for one in ready if not isinstance(one.source, TableRule)]
    return [one for one in ready if one.is_skill] or before_rules or ready[:1]


def _choose(owner: Piece, ready: list[Listener[Trigger]], event: Event) -> Listener[Trigger] | None:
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
    return ask_player(
        owner.game, owner.controller, Question.SKILL, choices, owner.number, about=event
    )


def option_for(listener: Listener[Ability], taker: Piece | None = None) -> Option:
    abilities = listener.source.abilities
    index = abilities.index(listener.ability) + 1 if listener.ability in abilities else None
    return _option((taker or listener.owner).number, listener.source.name, index)


@lru_cache(maxsize=1 << 12)
def _option(piece: int, name: str, number: int | None) -> Option:
    return Option(Act.SKILL, piece, name=name, number=number)


def actions(piece: Piece, stage: str) -> list[tuple[Option, Callable[[], None]]]:
    """What the piece may do at will just now, with its own abilities and others' shared ones."""
    found: list[tuple[Option, Callable[[], None]]] = []
    event = None
    for one in piece.game.listeners.awake.get(stage, ()):
        is_offered = not one.hidden if one.ability.shared else one.owner is piece
        if is_offered and (not one.is_conditional or is_enabled(one)):
            event = event or Event(piece)
            if is_ready(one, stage, event):
                found.append((option_for(one, piece), partial(fire, one, event)))
    return found


def fire(listener: Listener[Trigger | Action], event: Event | None) -> None:
    owner = listener.owner
    invocation = skills.invoke(listener)
    announce_invoking(invocation)
    # A death skill starts with its owner dead, and runs to its end.
    frame = Frame(listener.source, listener.ability.line, owner if owner.alive else None)
    frame.cause = event
    frames.run(frame, listener.ability.run, listener.you, event)
    frame.cause = None
    if invocation:
        invocation.targets = frame.chosen or _parties(event, owner)
    announce_invoked(invocation)


def _parties(event: Event | None, owner: Piece) -> tuple[Piece, ...]:
    """A skill that chooses nobody is used on the other piece in its timing, or else its owner."""
    if event is None or event.piece is not owner:
        return (event.piece,) if event else ()
    other = event.source if isinstance(event, Damage | Dying) else None
    return (event.user if isinstance(event, Aim) else other or owner,)


def announce_invoking(invocation: Event | None) -> None:
    if invocation:
        announce(_INVOKED, _DURING, invocation)


def announce_invoked(invocation: Event | None) -> None:
    if invocation:
        announce(_INVOKED, _AFTER, invocation)
