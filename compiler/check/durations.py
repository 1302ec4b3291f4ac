"""Lowers what an effect leaves behind it: abilities that last, and timings that it waits for."""

from __future__ import annotations

from dataclasses import replace

from sgc.compiler import ir
from sgc.compiler.check import abilities, cells, effects, history, patterns, references
from sgc.compiler.check.binders import Fix
from sgc.compiler.check.lowering import Lowering
from sgc.compiler.check.scope import YOURSELF, Mention, Scope
from sgc.compiler.diagnostics import Fault
from sgc.compiler.source import Span
from sgc.compiler.syntax import timings, tree
from sgc.compiler.syntax.tree import Phrase, Timing, Word
from sgc.compiler.vocabulary import timing_entry, verb_entry
from sgc.compiler.vocabulary.entry import PieceScope
from sgc.compiler.vocabulary.terms import TRUE, YOU, Const, Term, Var, negate, op
from sgc.runtime.model.terms import Deed, Period, Phase, Tag

_THIS_TURNS = {
    "turn_ends": "this_turn_ends",
    "phase_starts": "this_turns_phase_starts",
    "phase_ends": "this_turns_phase_ends",
}
# The timings that come once are awaited for this turn, but for these.
_AWAITED_FOR = {
    "this_round_ends": Period.ROUND,
    "next_round_starts": Period.ENCOUNTER,
    "this_encounter_ends": Period.STRATEGIC_TURN,
    "this_strategy_ends": Period.STRATEGIC_TURN,
    "next_strategy_starts": Period.GAME,
}
_OF_ENCOUNTERS = ("encounter_starts", "encounter_ends", "entered", "attacked", "was_attacked")
# What is fixed as an ability is granted: always, and unless it has actions of its own to mean.
_OF_NOW = ("from_now", "use_awaited")
_OF_THIS_RUN = ("thus", "thus_cards", "this_run", "as_a_result")
_PHASES = [phase.value for phase in Phase]


def lasting(
    lowering: Lowering, written: tree.Node, clauses: list[tree.Clause], span: Span
) -> tuple[ir.Body, Term]:
    """Grants abilities, or gives a duration to the actions that can take one.

    The term says whether that can be done, which only a want of cells can keep it from.
    """
    _refuse_doubt(lowering.scope, written.span)
    _refuse_piling_up(lowering.scope, written, clauses)
    _refuse_looking_back(lowering.scope, written, clauses)
    duration, provided = _duration(lowering, written)
    actions = [one for one in clauses if _lasts(one)]
    if actions and provided is not TRUE:
        hint = f"改写成“{written.span.text}，你视为拥有〖技能〗”或“……〖技能〗失效”。"
        raise Fault(actions[0].span, "misplaced", "这样的期限只能用于持续效果。", hint)
    acting = effects.block(replace(lowering.scope.child(), duration=duration), actions)
    standing = [one for one in tree.spoken(clauses) if one not in actions]
    able = acting.doable if actions and cells.acts_on_some(actions[0]) else TRUE
    return acting.statements + _grant(lowering, duration, provided, standing, span), able


def _refuse_piling_up(scope: Scope, written: tree.Node, clauses: list[tree.Clause]) -> None:
    """A bare 获得以下效果 that can be had again may or may not be meant to add up."""
    is_bare = isinstance(written, Word) and written.span.text.endswith(("效果:", "效果："))
    is_once = _is_for_good(scope) or Tag.LIMITED in scope.tags
    is_the_same = not any(map(references.is_pronoun, tree.phrases(_timings(clauses))))
    if is_bare and not is_once and _timings(clauses) and is_the_same:
        hint = "每次都多得一份，就写“本局游戏，当……”；只要一份，就把“当……”单独写成一句。"
        raise Fault(written.span, "ambiguous", "看不出再次发动时这些效果是否叠加。", hint)


def _refuse_looking_back(scope: Scope, written: tree.Node, clauses: list[tree.Clause]) -> None:
    """As a turn closes, 本回合你每造成1点伤害 counts what has been done, not what is to come."""
    is_this_turn = isinstance(written, Word) and written.text in ("本回合", "本阶段")
    for one in _timings(clauses) if is_this_turn and history.closes(scope) else ():
        if one.is_bare:
            raise history.counts_the_past(one.span)


def _timings(clauses: list[tree.Clause]) -> list[Timing]:
    return [one.timing for one in clauses if isinstance(one, tree.When) and not one.timing.once]


def _lasts(clause: tree.Clause) -> bool:
    return isinstance(clause, tree.Step) and verb_entry(clause.verb).lasts


def _duration(lowering: Lowering, written: tree.Node) -> tuple[Term, Term]:
    """How long it is held, and what has to be so meanwhile for it to work."""
    if isinstance(written, Word):
        return Const(lowering.scope.period(patterns.period_of(written))), TRUE
    match written.name:
        case "until":
            return _longest(lowering.scope), _not_yet(lowering, written.node(0), written.phrase(1))
        case "until_either":
            pending = _not_yet(lowering, written.node(1), written.phrase(2))
            return lowering.term(written.node(0)), pending
        case "until_resolved":
            use = lowering.scope.lookup("use", written.span).term
            return Const(Period.TURN.value), op.is_resolving(use)
        case "phase_within":
            in_phase = op.in_phase(op.current_piece(YOU), written.word(1).text)
            return Const(patterns.period_of(written.word(0))), in_phase
    return lowering.term(written), TRUE


def _longest(scope: Scope) -> Term:
    return Const((Period.ENCOUNTER if scope.in_fight else Period.GAME).value)


def _not_yet(lowering: Lowering, who: tree.Node, deed: Phrase) -> Term:
    lowering.binders.append(Fix(start := Var("start"), op.now(YOU)))
    fixed = _fixed(lowering, [one for one in tree.phrases(deed) if one.name in _OF_THIS_RUN])
    inside = Lowering(replace(lowering.scope, fixed=fixed), lowering.binders)
    events = op.since(YOU, start, timing_entry(deed).deeds)
    return negate(history.among(inside, events, who, None, deed))


def _fixed(lowering: Lowering, said: list[Phrase]) -> dict[Phrase, Term]:
    """Works these out now, for what is granted to read later."""
    fixed = dict(lowering.scope.fixed)
    for phrase in said:
        lowering.binders.append(Fix(var := Var("thus"), lowering.term(phrase)))
        fixed[phrase] = var
    return fixed


def _grant(
    lowering: Lowering, duration: Term, provided: Term, clauses: list[tree.Clause], span: Span
) -> ir.Body:
    scope = lowering.scope
    # X in a granted modifier is fixed now, when it is granted.
    modifiers = [inner for inner in tree.walk(clauses) if isinstance(inner, tree.Standing)]
    for word in tree.words(modifiers):
        if word.kind == "VARIABLE":
            lowering.term(word)
    of_this_run = tree.phrases(modifiers if len(tree.steps(clauses)) > 1 else clauses)
    of_this_run = [one for one in of_this_run if one.name in _OF_THIS_RUN]
    said = tree.phrases(clauses)
    fixed = _fixed(lowering, [one for one in said if one.name in _OF_NOW or one in of_this_run])
    later = replace(
        scope.child(),
        subject=YOURSELF,
        happenings=(),
        keyed=None,
        in_effect=False,
        fixed=fixed,
        provided=provided,
    )
    later.named["granted for"] = Mention("", duration)
    granted = abilities.lower(later, clauses, granted=True)
    return (ir.Grant(span, duration, granted),) if granted else ()


def delayed(lowering: Lowering, clause: tree.Clause) -> ir.Body | None:
    """For a timing or a modifier inside an effect, if its own words say how long it is awaited."""
    scope = lowering.scope
    if isinstance(clause, tree.During) and clause.stage.text in _PHASES:
        if clause.stage.text == Phase.PLAY:
            return None
        start = timings.phase_start(clause.owner, clause.stage)
        clause = tree.When(clause.span, start, body=clause.body)
    if isinstance(clause, tree.When):
        clause = replace(clause, timing=_in_this_turn(scope, clause.timing))
        duration = _of_a_card(scope, clause.timing) or _awaited(lowering, clause)
    else:
        duration = _of_a_modifier(scope, clause) if isinstance(clause, tree.Standing) else None
    return _grant(lowering, duration, TRUE, [clause], clause.span) if duration else None


def _of_a_modifier(scope: Scope, clause: tree.Standing) -> Term | None:
    """Cards that are spared as the 弃牌阶段 starts are spared for that phase."""
    is_discarding = any(
        one.phase == Phase.DISCARD and one.timings == ((Deed.PHASE_STARTS, "时"),)
        for one in scope.happenings
    )
    if is_discarding and clause.modifier.name == "beyond_hand_limit":
        return Const(Period.PHASE.value)
    return _of_a_card(scope, clause)


def _of_a_card(scope: Scope, words: object) -> Term | None:
    """此【杀】 is done with before the turn is, and 下一张 is awaited until it comes."""
    names = {one.name for one in tree.phrases(words)}
    laid, cell = scope.named.get("tokens"), scope.named.get("cell")
    if "that_cell" in names and laid and cell and cell.term == op.cells_with(laid.term):
        # What is said of the cell that a token was laid on holds for as long as it lies.
        return op.while_lying(laid.term)
    if "this_use" in names:
        return Const(Period.TURN.value)
    return _longest(scope) if "from_now" in names else None


def _in_this_turn(scope: Scope, timing: Timing) -> Timing:
    """In an effect, a turn or phase that is nobody's in particular is the present turn's."""
    if timing.subject or timing.once or timing.nth or timing.deed.name not in _THIS_TURNS:
        return timing
    phase = patterns.phase_of(timing)
    now = next((one.phase for one in scope.happenings if one.phase), "")
    is_past = phase and now and _PHASES.index(phase) < _PHASES.index(now)
    if is_past or (phase == now and timing.deed.name == "phase_starts") or _is_for_good(scope):
        return timing if phase else _renamed(timing)
    return _renamed(timing)


def _renamed(timing: Timing) -> Timing:
    return replace(timing, deed=replace(timing.deed, name=_THIS_TURNS[timing.deed.name]))


def _is_for_good(scope: Scope) -> bool:
    """What is set up as the game starts, or on dying or waking, may be meant for every turn."""
    deeds = {deed for one in scope.happenings for deed, _ in one.timings}
    return bool(deeds & {Deed.ENTERED, Deed.DIED}) or Tag.AWAKENING in scope.tags


def _awaited(lowering: Lowering, clause: tree.When) -> Term | None:
    scope, timing = lowering.scope, clause.timing
    name, phase = timing.deed.name, patterns.phase_of(timing)
    if timing_entry(timing.deed).once:
        _refuse_doubt(scope, timing.span)
        if name == "next_strategy_ends":
            return op.next_strategic_turn(lowering.term(timing.deed.node(0)), "内")
        return Const(_AWAITED_FOR.get(name, Period.TURN).value)
    is_owned = name in _THIS_TURNS and not clause.others and not timing.nth
    owner = _owner(lowering, timing.subject) if is_owned else None
    if timing.once:
        # The turn or phase that is under way is not the next, though its end is still to come.
        if owner and name == "turn_ends":
            return op.next_turn(owner, "内")
        if owner and name == "phase_ends":
            return op.next_phase(owner, phase, "内")
        is_beyond = name in _OF_ENCOUNTERS or timing_entry(timing.deed).scope is PieceScope.MAP
        return Const(Period.GAME.value) if is_beyond else _longest(scope)
    if owner and timing.subject and phase != Phase.PREPARE and not _is_for_good(scope):
        return op.until_turn_ends(owner)
    return None


def _owner(lowering: Lowering, subject: tree.Part) -> Term | None:
    if subject is None:
        return YOU
    if not references.is_reference(subject):
        return None
    found = references.reference(replace(lowering, scope=lowering.scope.child()), subject)
    return None if found.plural else found.term


def _refuse_doubt(scope: Scope, span: Span) -> None:
    """After an extra turn or phase has been gained, 此回合 and 此阶段 may well mean that."""
    for verb, noun in (("extra_turn", "回合"), ("extra_phase", "阶段")):
        if verb in scope.verbs and any(f"{this}{noun}" in span.text for this in "此该"):
            hint = f"指正在进行的，写“本{noun}”；指额外的，写“你的下个……”。"
            raise Fault(span, "ambiguous", f"“{span.text}”也可能指那个额外的{noun}。", hint)


def implied(clause: tree.Clause) -> Timing | None:
    """你可以跳过弃牌阶段 needs no timing: it is asked as the phase comes."""
    inner = clause.body[0] if isinstance(clause, tree.May) and clause.body else clause
    if not (isinstance(inner, tree.Step) and inner.verb.name == "skip_phase") or inner.ordered:
        return None
    owner = clause.subject if isinstance(clause, tree.May | tree.Step) else None
    if owner and not (isinstance(owner, Phrase) and owner.name == "you"):
        return None
    start = timings.phase_start(None, inner.verb.word(0))
    return replace(start, moment=Word("moment", "前", start.span))
