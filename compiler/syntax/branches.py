"""Places a 若 or 否则 among the open branches, and completes a condition left half said."""

from dataclasses import replace

from sgc.compiler.diagnostics import Fault
from sgc.compiler.source import Span
from sgc.compiler.syntax import cases, subjects
from sgc.compiler.syntax.cases import Question
from sgc.compiler.syntax.nesting import Nest
from sgc.compiler.syntax.references import Thing, brought, needed
from sgc.compiler.syntax.tree import (
    Branching,
    Clause,
    During,
    If,
    Limit,
    May,
    Opener,
    Phrase,
    Step,
    Switch,
    When,
    spoken,
    steps,
    walk,
)

CONDITIONS = ("if_", "cases", "case")
_ANEW = {Thing.JUDGEMENT, Thing.CONTEST}


def read(nest: Nest, part: Phrase, joint: str) -> tuple[If, Question, int | None]:
    """The branch, what it asks about, and the place of the branch that it is another case of."""
    said = part.phrase(-1)
    asked = [(n, level.question) for n, level in enumerate(nest.open) if level.question][::-1]
    if part.name == "cases":
        question = Question.of_head(part)
        return If(part.span, question.answered(said)), question, None
    if part.name == "case":
        for place, question in sorted(asked, key=lambda pair: not pair[1].is_head):
            if question.fits(said):
                return If(part.span, question.answered(said)), question, place
        hint = "写出完整的条件，如“若此牌为红色”。"
        raise Fault(part.span, "misplaced", f"看不出“{part.span.text}”说的是什么。", hint)
    if cases.is_elliptical(said):
        said = _completed(nest, said, asked)
    places = (place for place, _ in asked if _is_case(nest, place, said, joint))
    return If(part.span, said), Question.of_condition(said), next(places, None)


def _completed(nest: Nest, said: Phrase, asked: list[tuple[int, Question]]) -> Phrase:
    """若为红色 is about the card of the 若 before it, unless another has been named since."""
    for place, question in asked:
        if question.fits(said):
            whole, body = question.answered(said), nest.open[place].body
            if cases.exclusive(_condition(nest, place), whole) or Thing.CARDS not in brought(body):
                return whole
    last = steps([*nest.root.body])[-1:]
    name = "judgement" if last and last[0].verb.name == "judge" else "them"
    return Question(Phrase(name, (), said.span), "ditto_cards").answered(said)


def _condition(nest: Nest, place: int) -> Phrase:
    branch = nest.openers[place]
    assert isinstance(branch, If)
    return branch.condition


def _is_case(nest: Nest, place: int, said: Phrase, joint: str) -> bool:
    """Nested, a case that its 若 rules out could never hold, so it stands beside it."""
    earlier = _condition(nest, place)
    if needed(said) & _ANEW & brought(nest.open[place].body):
        return False
    excluded = cases.exclusive(earlier, said)
    if any(map(cases.is_settled, excluded)):
        return True
    is_next = joint in ("stop", "semicolon") and place == nest.nearest(If)
    return is_next and (bool(excluded) or cases.parallel(earlier, said))


def follow(nest: Nest, place: int, case: If) -> None:
    """Ends the case before. What that one does must not bring about the one that it rules out."""
    before, first = nest.openers[place], place
    assert isinstance(before, If)
    while first and nest.open[first - 1].is_rung:
        first -= 1
    earlier = [_condition(nest, n) for n in range(first, place + 1)]
    is_rung = is_effect(before) and all(cases.alternative(one, case.condition) for one in earlier)
    nest.close_from(place, rungs=not is_rung)
    if is_rung:
        nest.push(before, before.orelse, nest.top.subject).is_rung = True


def is_effect(branch: If) -> bool:
    """Whether it does things there and then, and has no 否则."""
    has_timing = any(isinstance(one, When | During | Limit) for one in walk(branch.body[:1]))
    return bool(steps(branch.body)) and not (has_timing or branch.orelse)


def is_refusal(nest: Nest, branch: If) -> bool:
    """After 你可以A, 若未如此做 opens the 可以's 否则: inside, it could never see a refusal."""
    offer, condition = nest.top.opener, branch.condition
    if not (condition.name == "done_so" and condition.negated and _is_one_action(offer)):
        return False
    _reopen(nest, len(nest) - 1)
    return True


def _is_one_action(offer: Opener | None) -> bool:
    if not isinstance(offer, May) or offer.must or offer.orelse:
        return False
    own = [one for one in spoken(offer.body) if not isinstance(one, If)]
    match own:
        case [Step(ordered=None, subject=None, is_dispensable=False), *others]:
            return all(isinstance(one, Step) and one.joined for one in others)
    return False


def _reopen(nest: Nest, place: int) -> None:
    branch, subject = nest.openers[place], nest.open[place].subject
    assert isinstance(branch, Branching)
    nest.close_from(place, rungs=False)
    nest.push(branch, branch.orelse, subject if isinstance(branch, May) else nest.top.subject)


def insist(nest: Nest, latest: Clause | None) -> None:
    """With no 若 or 须 to belong to, the 否则 of 令其A，否则B makes that 其须A."""
    free = (one for one in nest.openers if isinstance(one, Branching) and not one.orelse)
    if any(not isinstance(one, May) or one.must for one in free):
        return
    if isinstance(latest, Step) and latest.ordered and nest.top.body[-1:] == [latest]:
        *picks, step = subjects.chosen_first(latest)
        assert isinstance(step, Step)
        who, own = step.ordered or step.subject, replace(step, subject=None, ordered=None)
        own.joined = False
        must = May(latest.span, who, must=True, body=[own])
        nest.top.body[-1:] = [*picks, must]
        nest.push(must, must.body, subjects.each(who))


def otherwise(nest: Nest, span: Span, previous: list[Opener]) -> None:
    """`previous` are the openers of the line before, if the 否则 begins its line."""
    is_leading = bool(previous) and not nest
    openers = previous if is_leading else nest.openers
    free = [one for one in openers if isinstance(one, Branching) and not one.orelse]
    # 若 and 须 call for a 否则 in a way that 可以 does not.
    free = [one for one in free if not isinstance(one, May) or one.must] or free
    if not free:
        hint = "“否则”要紧跟在“若……”或“须……”之后，并与它对齐。"
        raise Fault(span, "misplaced", "这个“否则”前面没有对应的“若”或“须”。", hint)
    if is_leading and len(free) > 1:
        hint = "把它们分成几行，再让“否则”与其中之一对齐。"
        raise Fault(span, "ambiguous", "上一行有不止一个“若”或“须”，分不清“否则”属于哪个。", hint)
    if is_leading:
        nest.push(free[-1], free[-1].orelse, None)
        return
    place, branch = openers.index(free[-1]), free[-1]
    is_done = isinstance(branch, If) and branch.condition.name == "done_so"
    _reopen(nest, place - (is_done and _is_one_action(nest.around(place).opener)))


class Sides:
    """The two states of a 转换技. A sentence that only the last has after it is said of both."""

    def __init__(self) -> None:
        # Where the first side ends, if it is one sentence with no timing of its own.
        self._first: list[Clause] | None = None
        self._has_tail = False
        # The list that takes the last side's further sentences, and where they begin.
        self._tail: tuple[list[Clause], int] | None = None

    def turn(self, nest: Nest) -> None:
        """阴 ends the 阳 before it."""
        place = nest.nearest(Switch)
        self._first = None if self._has_tail else _end_of_side(nest)
        self._has_tail = False
        nest.close_from(place)

    def mark(self, nest: Nest) -> None:
        """A sentence begins."""
        end = _end_of_side(nest)
        if end is nest.top.body and not self._has_tail:
            self._tail = (end, len(end)) if self._first is not None else None
        self._has_tail |= nest.has(Switch)

    def finish(self) -> None:
        if self._first is not None and self._tail:
            body, start = self._tail
            self._first += [replace(one) for one in body[start:]]
        self._first = self._tail = None


def _end_of_side(nest: Nest) -> list[Clause] | None:
    levels = nest.open[nest.nearest(Switch) :]
    if not levels or any(isinstance(one.opener, When | During | Limit) for one in levels):
        return None
    return levels[len(levels) > 1 and isinstance(levels[1].opener, May)].body
