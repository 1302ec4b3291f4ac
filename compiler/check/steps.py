"""Lowers one step: who does it, what has to be chosen first, and what it leaves behind."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

from sgc.compiler import ir
from sgc.compiler.check import binders, cards, mentions, pieces, uses, verbs
from sgc.compiler.check.binders import Binder, PickCards, PickPieces, Pieces
from sgc.compiler.check.lowering import Lowering
from sgc.compiler.check.scope import CROWD, IN_TURN, Mention, Scope
from sgc.compiler.diagnostics import Fault
from sgc.compiler.source import Span
from sgc.compiler.syntax.parts import is_yours
from sgc.compiler.syntax.tree import Clause, Part, Phrase, Step, phrases, steps
from sgc.compiler.vocabulary import ACTS, parts_of, verb_entry
from sgc.compiler.vocabulary.entry import SlotType, Verb
from sgc.compiler.vocabulary.spelling import say
from sgc.compiler.vocabulary.terms import (
    FALSE,
    NONE,
    ONE,
    TRUE,
    YOU,
    ZERO,
    Call,
    Function,
    Term,
    Var,
    all_of,
    any_of,
    fill,
    free,
    get,
    op,
    opened,
    shared,
    subterms,
    where,
)

# The counts that can be named apart from 等量, by the operation that gives them.
_COUNTS = {"recover": "hp recovered", "lose_hp": "hp lost"} | dict.fromkeys(
    ("remove_marks", "sweep_marks"), "marks removed"
)
_PICKS = (PickCards, PickPieces, binders.PickCells)
_SHARES = "shares"
_ON_DEMAND = (_SHARES, uses.NOTED)
_ARRIVING = ("move_to", "send", "deploy", "go_to")
_OF_TWO = ("swap_of_two", "swap_between")
_NEEDING_ROOM = ("move_equipment", "shift_to")
_OF_THE_HAND = ("discard_to", "adjust_to", "use", "respond", "show_together")
# How the results of a loop's passes add up, and from what.
_GATHERED = (ir.Gathering.CARDS, op.batch())
_SUMS = {"cards": _GATHERED, "shown": _GATHERED, "count": (ir.Gathering.COUNT, ZERO)}
_RESULT_NAMES = {"": "done", "cards": "moved"}


@dataclass
class Lowered:
    """A clause, short of being wrapped in its binders."""

    binders: list[Binder]
    able: Term
    body: ir.Body
    span: Span
    # The variables that exist only once the step has run.
    results: tuple[Var, ...] = ()
    # What has to come before the loops, if there are any.
    preface: ir.Body = ()
    # Whether it could be done if no card were kept back for the steps joined to it.
    unspared: Term | None = None
    # If it can be done, whether that would come to anything.
    matters: Term = TRUE
    # It brings its doer cards, so what can be paid afterwards cannot be told before.
    gains: bool = False
    # Likewise, the mark that it brings.
    mark: Term | None = None
    # Whether it may be only for want of cards that it cannot be done.
    lacks: Term = FALSE
    # How many of the steps after it have been taken into its loop.
    taken: int = 0

    @cached_property
    def _narrowed(self) -> tuple[list[Binder], Term]:
        return binders.narrow(self.binders, self.able)

    @cached_property
    def doable(self) -> Term:
        """Not to be asked until what follows has been joined to it."""
        return shared("can_act", self._narrowed[1])

    def statements(self, held: set[Var]) -> ir.Body:
        def is_read(one: ir.Statement) -> bool:
            return not isinstance(one, ir.Let) or one.var.hint not in _ON_DEMAND or one.var in held

        body = [_holding(one) if getattr(one, "result", None) in held else one for one in self.body]
        wrapped = binders.wrap(self._narrowed[0], tuple(filter(is_read, body)), self.span)
        return (*filter(is_read, self.preface), *wrapped)

    def join(self, following: Lowered) -> None:
        """Steps joined by 并 are offered only together, as far as that can be told beforehand."""
        chosen = {b.var for b in self.binders if isinstance(b, binders.PickCards)}
        groups = {b.group for b in self.binders if isinstance(b, Pieces)}
        if set(free(following.doable)) & {*self.results, *chosen, *groups}:
            return
        if self.gains and any(isinstance(one, PickCards) for one in following.binders):
            return
        if self.mark and self.mark in subterms(opened(following.doable)):
            return
        if self.gains and following.lacks is not FALSE:
            self.able = all_of(self.able, any_of(following.doable, following.lacks))
            return
        # Trying each cost against each way to pay the next would take exponential time.
        rest = following.unspared or following.doable
        cost = self.binders[-1] if self.binders else None
        spares = isinstance(cost, PickCards) and cost.most == ONE and bool(following.binders)
        if spares or following.unspared:
            self.unspared = shared("can_act", binders.doable(self.binders, all_of(self.able, rest)))
        self.able = all_of(self.able, following.doable)
        if spares and isinstance(cost, PickCards):
            # A card cannot be the cost if the next step's choice depends on it, as on a weapon.
            card = Var("spent")
            cost.pool = where(card, cost.pool, op.without(YOU, card, Function(None, rest)))


def _holding(step: ir.Statement) -> ir.Step:
    """A judgement or 拼点 keeps its cards from the discard pile, for a later clause to take."""
    assert isinstance(step, ir.Step) and isinstance(step.action, Call)
    options = (*step.action.options, ("hold", TRUE))
    return replace(step, action=replace(step.action, options=options))


def subject(lowering: Lowering, written: Part, clause: Clause, intent: int) -> tuple[Term, Mention]:
    """A clause with no subject carries on from its line, or else takes its block's."""
    if written is not None:
        piece, found = pieces.one(lowering, written, intent)
        pieces.take_in_turn(lowering, piece, found)
        return piece, found._replace(words=written)
    line, last_subject, last_doer = lowering.scope.last
    found = last_subject if line == clause.span.line else lowering.scope.subject
    if isinstance(clause, Step) and verb_entry(clause.verb).impersonal:
        # Nobody does it, so it is done once, and seen from where its block stands.
        found = lowering.scope.subject
    elif isinstance(clause, Step) and clause.joined and clause.ordered is None:
        found = last_doer
    piece = pieces.single(lowering, found)
    pieces.take_in_turn(lowering, piece, found)
    return piece, found


# Lowers a 选择一项 for the given chooser and subject.
Menu = Callable[[Scope, Step, Mention, ir.Subject], ir.Menu]


def lower(scope: Scope, step: Step, joined: list[Step], alone: bool, menu: Menu) -> Lowered:
    """`joined` are the steps that 并 gives the same doer."""
    verbs.check_echo(step)
    step = verbs.as_meant(scope, step)
    verb = verb_entry(step.verb)
    event = verbs.check_timing(scope, step, verb)
    inner = scope.child()
    lowering = Lowering(inner, verb=verb, doer=scope.subject.term, alone=alone)
    own_intent = verb.on_doer if step.ordered is None else 0
    lowering.doer, speaker = subject(lowering, step.subject, step, own_intent)
    doer, said = speaker, scope.as_subject(speaker)
    if step.ordered is not None:
        lowering.at_random = step.random_doer
        lowering.doer, doer = subject(lowering, step.ordered, step, verb.on_doer)
    lowering.at_random = step.random_object

    if step.options:
        found = menu(inner, step, doer._replace(term=lowering.doer), said)
        able = any_of(*(option.able for option in found.options))
        lowered = Lowered(lowering.binders, able, (found,), step.span)
        export(scope, inner, lowering.binders)
    elif joined and verb.together != "doer" and any(map(binders.is_loop, lowering.binders)):
        one = doer._replace(term=lowering.doer, plural=False)
        lowered = _in_turn(scope, lowering, [step, *joined], event, said, one, menu)
    else:
        is_bounty = all(verb_entry(one.verb).on_doer > 0 for one in (step, *joined))
        lowered = _act(scope, step, lowering, event, said, is_bounty and bool(joined))
    if not verb.impersonal or step.subject is not None:
        kept = scope.last[1] if step.joined and step.subject is None else speaker
        scope.last = (step.span.line, kept, doer)
    return lowered


def _in_turn(
    scope: Scope,
    lowering: Lowering,
    run: list[Step],
    event: Term,
    said: ir.Subject,
    doer: Mention,
    menu: Menu,
) -> Lowered:
    """Of several pieces, one does all the steps before the next begins."""
    first, span, inner = run[0], run[0].span, lowering.scope.child()
    own = replace(lowering, scope=inner.child(), binders=[], alone=False)
    found = [_act(inner, first, own, event, said)]
    inner.named[IN_TURN] = doer
    for step in run[1:]:
        inner.last = (span.line, doer, doer)
        found.append(lower(inner, step, [], False, menu))
    for before, after in zip(found[-2::-1], found[::-1], strict=False):
        before.join(after)
    body = [statement for one in found for statement in one.statements(scope.held)]
    export(scope, lowering.scope, lowering.binders)

    # What they leave behind is known afterwards for all the pieces together.
    totals: dict[Var, Term] = {}

    def total(one: Mention, start: Term, add: Callable[[Term, Term], Term]) -> Mention:
        totals[var := Var("total")] = start
        body.append(ir.Let(span, var, add(var, one.term)))
        return Mention(one.label, var, plural=True)

    batches = {
        one: total(one, op.batch(), lambda old, new: op.union(op.list(old, new)))
        for one in inner.cards
        if one not in scope.cards
    }
    scope.cards += batches.values()
    for key, one in inner.named.items():
        if key in ("done", "many") and one != scope.named.get(key):
            scope.named[key] = total(one, *((FALSE, any_of) if key == "done" else (ZERO, op.plus)))
        elif key == "shown" and one in batches:
            scope.named[key] = batches[one]
    preface: ir.Body = tuple(ir.Let(span, var, start) for var, start in totals.items())
    starts, notes = _note_shares(scope, lowering.binders, [*totals], span)
    preface, body = (*preface, *starts), [*body, *notes]
    able = all_of(found[0].doable, does_something(found) if lowering.alone else TRUE)
    return Lowered(
        lowering.binders, able, tuple(body), span, _set_by(preface), preface, taken=len(run) - 1
    )


def does_something(clauses: list[Lowered], is_first_doable: bool = True) -> Term:
    """Whether any of them would.

    While none has, nothing has changed, so each can be judged beforehand.
    """
    tests, unknown = list[Term](), set[Var]()
    for one in clauses:
        tests.append(all_of(TRUE if is_first_doable and not tests else one.doable, one.matters))
        if unknown.intersection(free(tests[-1])):
            return TRUE
        if tests[-1] is TRUE:
            break
        unknown |= {*one.results, *binders.bound(one.binders)}
    return any_of(*tests)


def _count_name(scope: Scope, parts: dict[str, Term], verb: Phrase) -> Term | None:
    """Under 每种牌名限一次, narrows the kinds of card to choose from."""
    made = parts_of(verb).get("made")
    choosing = isinstance(made, Phrase) and made.name.startswith("any_kind")
    tally = (
        scope.keyed.take("每种牌名") if choosing and scope.keyed and verb.name != "supply" else None
    )
    if tally:
        kinds = parts["made"]
        assert isinstance(kinds, Function) and kinds.param
        allowed = op.allows(tally, get.family(get.kind(kinds.param)))
        parts["made"] = replace(kinds, body=all_of(kinds.body, allowed))
    return tally


def _choose_count(lowering: Lowering, phrase: Phrase, parts: dict[str, Term]) -> None:
    """任意 and 至多两 leave the number to the doer."""
    count, var = parts_of(phrase).get("count"), parts.get("count")
    if not (isinstance(count, Phrase) and isinstance(var, Var) and count.name.endswith("_count")):
        return
    bounds = [lowering.testing().term(count.node(0))] if count.name == "up_to_count" else []
    if most := verb_entry(phrase).most:
        bounds.append(fill(most, parts))
    if not bounds:
        raise Fault(
            count.span, "bad-number", "这里的“任意”没有上限。", "写成“至多三张”这样的形式。"
        )
    limit = bounds[0] if len(bounds) == 1 else op.least(*bounds)
    lowering.binders.append(binders.PickNumber(var, lowering.doer, limit))


def _act(
    scope: Scope,
    step: Step,
    lowering: Lowering,
    event: Term,
    speaker: ir.Subject,
    is_bounty: bool = False,
) -> Lowered:
    """`is_bounty` says that this and all that is joined to it only help, so none is a condition."""
    verb, found = verb_entry(step.verb), lowering.binders
    verbs.refuse_reflexive(step.verb, lowering)
    keyed = lowering.scope.keyed
    if "made" in parts_of(step.verb) and keyed and keyed.key.text == "每种牌名":
        # It is the name of the card made that counts, not of those spent on it.
        lowering.scope.keyed = None
    parts = lowering.parts(step.verb) | {"event": event}
    tally = _count_name(scope, parts, step.verb)
    _choose_count(lowering, step.verb, parts)
    if step.random_object and not any(isinstance(b, _PICKS) for b in found):
        message = "这个动作没有要挑选的东西，不能“随机”。"
        raise Fault(step.span, "misplaced", message, "去掉“随机”。")
    _offer_what_fits(verb, parts, found)
    if verb.name == "give_to":
        _share_out(found)
    able = fill(verb.able, parts)
    if isinstance(verb.term, Call) and verb.term.op in ACTS:
        able = all_of(able, op.may(fill(verb.term.args[0], parts), verb.term.op))
    sizes = [b.most for b in found if isinstance(b, PickCards) and b.least == b.most]
    if isinstance(top := parts.get("cards"), Call) and top.op == "top_cards":
        sizes.append(top.args[1])
    matters = all_of(fill(verb.matters, parts), *(op.compare(n, "大于", 0) for n in sizes))
    named = parts_of(step.verb).get("cards")
    is_known = isinstance(named, Phrase) and named.name != "selection"
    narrowed = fill(verb.narrows, parts) if verb.narrows and is_known else TRUE
    matters = TRUE if scope.comes_later else all_of(matters, narrowed, _is_some(verb, parts))
    if lowering.alone:
        able, matters = all_of(able, matters), TRUE
    elif verb.on_doer > 0 or _only_helps(verb, found):
        # What only helps is no cost: it need not be possible for the rest to be worth doing.
        able, matters = TRUE, all_of(able, matters)
    if matters is not TRUE or is_bounty:
        matters = binders.doable(found, all_of(able, matters))
    if is_bounty:
        found[:] = [one for one in found if not isinstance(one, binders.Require)]
    handled = _known_cards(lowering, step.verb)
    if verb.name in _ARRIVING:
        lowering.scope.named["cell"] = Mention(
            say(step.verb), op.cells_under(op.list(parts.get("piece", parts["doer"])))
        )
    scope.verbs.append(verb.name)
    export(scope, lowering.scope, found)
    result = Var(_RESULT_NAMES.get(verb.gives, verb.gives))
    scope.named["done"] = Mention("", result)

    several = Mention("", result, plural=True)
    crowd = [b for b in found if isinstance(b, Pieces) and b.var is parts.get(verb.together)]
    is_crowd = bool(crowd) and binders.is_loop(crowd[0])
    if is_crowd:
        crowd[0].at_once, parts[verb.together] = True, crowd[0].group
    elif verb.together == "doer":
        parts["doer"] = op.list(lowering.doer)
    # 你与某角色交换 names a partner rather than a pair.
    is_pair = is_crowd and not (isinstance(step.subject, Phrase) and step.subject.name == "both")
    if verb.name in _OF_TWO and not is_pair:
        raise Fault(
            step.verb.span, "not-one", "没有说明是哪两名角色交换。", "如“与一名敌军交换手牌”。"
        )
    verbs.refuse_sharing(step, found)
    gathering, preface = None, cast("ir.Body", ())
    if any(map(binders.is_loop, found)):
        gathering, start = _SUMS.get(verb.gives, (ir.Gathering.ANY, FALSE))
        preface = (ir.Let(step.span, result, start),)
        if verb.gives in _SUMS:
            _name_result(scope, step.verb, result, several, lowering.doer)
    elif verb.gives:
        scope.cards = [mention for mention in scope.cards if mention is not handled]
        _name_result(scope, step.verb, result, several if is_crowd else handled, lowering.doer)
    if verb.name == "convert" and not gathering:
        scope.named.setdefault("many", Mention(say(step.verb), op.size(op.faces(parts["cards"]))))
    action = fill(verb.term or NONE, parts)
    body: ir.Body = (ir.Step(step.span, result, action, gathering, parts, step, speaker),)
    if tally:
        body += (ir.Do(step.span, op.count(tally, result)),)
    noted = () if gathering else uses.note(scope, step.verb, result, step.span)
    body += noted
    if verb.gives in _SUMS:
        totals = list(dict.fromkeys((result, scope.named["many"].term)))
        before, after = _note_shares(scope, found, totals, step.span)
        preface, body = preface + before, body + after
    gains = (verb.gives == "cards" and verb.on_doer > 0) or verb.name == "draw_extra"
    results = (result, *_set_by(preface + noted))
    lowered = Lowered(found, able, body, step.span, results, preface, matters=matters)
    mark = parts["mark"] if verb.name in ("gain_marks", "gain_mark") else None
    return replace(lowered, gains=gains, mark=mark, lacks=_lacks(step.verb, lowering))


def _only_helps(verb: Verb, found: list[Binder]) -> bool:
    """As 复原你的武将牌 does: it hands nothing over, and has nobody to choose."""
    is_gift = verb.on_doer < 0 or any(slot.type is SlotType.CARDS for slot in verb.slots)
    return verb.on_object > 0 and not is_gift and not any(isinstance(b, Pieces) for b in found)


def _share_out(found: list[Binder]) -> None:
    """One who gives cards to each of several can choose only as many as the cards go round."""
    match found:
        case [*_, PickPieces(single=False) as takers, PickCards(intent=intent) as each]:
            needs = {takers.var, takers.group}.intersection(free(op.list(each.pool, each.least)))
            if intent < 0 and each.required and each.chooser is takers.chooser and not needs:
                enough = op.divided(op.size(each.pool), each.least, "向下取整")
                takers.most = enough if takers.most == NONE else op.least(takers.most, enough)
                found.insert(-2, binders.Require(op.compare(enough, "不小于", takers.least)))


def _offer_what_fits(verb: Verb, parts: dict[str, Term], found: list[Binder]) -> None:
    """Where one of the cards and the piece is already known, the other has to fit it."""
    if verb.name == "convert" and found and isinstance(aim := found[-1], PickPieces):
        # A weapon that is spent on it gives no range.
        aim.late = op.makeable(parts["doer"], parts["made"], target=aim.var, cards=parts["cards"])
    if verb.name in _NEEDING_ROOM and found and isinstance(pick := found[-1], PickCards):
        card = Var("card")
        pick.pool = where(card, pick.pool, fill(verb.able, parts | {"cards": op.list(card)}))


def needs_hand(clause: Clause) -> bool:
    """Whether it has you spend cards of your own."""
    own = [one for one in steps([clause])[:1] if is_yours(one.subject) and not one.ordered]
    return any(
        one.name in (*_OF_THE_HAND, "contest") or (one.name == "selection" and not one.parts[0])
        for one in phrases(own)
    )


def _lacks(phrase: Phrase, lowering: Lowering) -> Term:
    """For an action that finds its doer's cards for itself, with no choice made beforehand."""
    if lowering.doer in binders.bound(lowering.binders):
        return FALSE
    if phrase.name == "contest":
        return op.compare(op.hand_size(lowering.doer), "为", 0)
    cards = parts_of(phrase).get("cards")
    is_own = isinstance(cards, Phrase) and cards.name == "selection" and cards.parts[0] is None
    return TRUE if is_own or phrase.name in _OF_THE_HAND else FALSE


def _note_shares(
    scope: Scope, found: list[Binder], totals: list[Term], span: Span
) -> tuple[ir.Body, ir.Body]:
    """What goes before a loop and after each pass, to tell each piece's part of the totals."""
    loop = next((b for b in found if isinstance(b, Pieces) and binders.is_loop(b)), None)
    if loop is None or loop.var not in scope.crowds:
        return (), ()
    before, after = list[ir.Statement](), list[ir.Statement]()
    for total in totals:
        scope.shares[total, scope.crowds[loop.var]] = shares = Var(_SHARES)
        before.append(ir.Let(span, shares, op.list()))
        after.append(ir.Let(span, shares, op.with_share(shares, loop.var, total)))
    return tuple(before), tuple(after)


def _set_by(preface: ir.Body) -> tuple[Var, ...]:
    return tuple(one.var for one in preface if isinstance(one, ir.Let))


def _is_some(verb: Verb, parts: dict[str, Term]) -> Term:
    """An amount of none does nothing. A number to be brought to, as in 摸至, is no amount."""
    if "count" not in parts or "至{count}" in verb.text:
        return TRUE
    return op.compare(parts["count"], "不为" if "sign" in parts else "大于", 0)


def _known_cards(lowering: Lowering, verb: Phrase) -> Mention | None:
    """The mention that the action's result replaces, if it moves cards already named."""
    named = parts_of(verb).get("cards")
    moves = verb_entry(verb).gives in ("cards", "shown")
    if moves and isinstance(named, Phrase) and named.name in mentions.PRONOUNS:
        return mentions.known(lowering, named)
    return None


def _name_result(
    scope: Scope, phrase: Phrase, result: Var, replaced: Mention | None, doer: Term
) -> None:
    gives = verb_entry(phrase).gives
    origin = result if gives in ("judgement", "contest") else None
    mention = Mention(say(phrase), result, origin=origin, words=phrase, doer=doer)
    if gives in ("cards", "shown", "judgement"):
        mention = mention._replace(plural=cards.is_plural(phrase, replaced))
        scope.cards.append(mention)
    if gives == "tokens":
        scope.named["cell"] = Mention(mention.label, op.cells_with(result))
    if gives in ("cards", "shown"):
        scope.named["many"] = Mention(mention.label, op.size(get.all(result)))
    if isinstance(action := verb_entry(phrase).term, Call) and action.op in _COUNTS:
        scope.named[_COUNTS[action.op]] = mention
    count = parts_of(phrase).get("count")
    # Beside an amount that varies, nobody says 等量 for a 1点 recovered on the way.
    is_passing = phrase.name == "recover" and getattr(count, "text", "") == "1"
    is_passing = is_passing and "many" in scope.named
    if gives != "cards" and not is_passing:
        scope.named["many" if gives == "count" else gives] = mention


def export(scope: Scope, inner: Scope, found: list[Binder]) -> None:
    """Makes known what the step named. After a loop, its piece stands for all of them."""
    loops = [b for b in found if isinstance(b, Pieces) and binders.is_loop(b)]
    inside = found[found.index(loops[0]) + 1 :] if loops else []
    gone = set(binders.bound(inside))

    def outside(mention: Mention) -> Mention | None:
        if loops and mention.term is loops[0].var:
            return mention._replace(term=loops[0].group, plural=True)
        return None if mention.term in gone else mention

    scope.pieces = [kept for mention in inner.pieces if (kept := outside(mention))]
    scope.named = {key: kept for key, one in inner.named.items() if (kept := outside(one))}
    scope.named.pop(CROWD, None)


def under(scope: Scope, piece: Mention, line: int) -> Scope:
    """The scope of a block whose steps are done by `piece` unless they say otherwise."""
    mention = piece._replace(plural=False)
    return replace(scope.child(), subject=mention, last=(line, mention, mention))
