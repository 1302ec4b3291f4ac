"""What stands between two clauses, so that each opener is read as reaching just as far as it does.

This is the other side of `syntax/sentences.py`. Where no punctuation will do, braces do.
"""

from collections.abc import Sequence

from sgc.compiler.syntax import cases, timings
from sgc.compiler.syntax.references import Thing, brought, needed
from sgc.compiler.syntax.tree import (
    Branching,
    During,
    ForEach,
    ForPieces,
    If,
    Lasting,
    Limit,
    May,
    Opener,
    Repeat,
    Standing,
    Step,
    Switch,
    Tagged,
    Until,
    When,
)
from sgc.compiler.wording.outline import Line
from sgc.compiler.wording.subjects import is_described

_LOOPS = (Repeat, ForEach, ForPieces)


def punctuate(lines: Sequence[Line], is_insisted: bool = False, owner: Line | None = None) -> None:
    """`is_insisted` says that an open branch would take a 否则, and `owner` has one coming."""
    for index, line in enumerate(lines):
        line.is_braced = bool(line.orelse and is_insisted and not _insists(line))
        inside = is_insisted and not line.is_braced
        punctuate(line.body, inside or _insists(line), line if line.orelse else None)
        punctuate(line.orelse, inside)
        _keep_inside(line)
        for option in line.options:
            punctuate(option, inside)
            # The next option's number would be taken for one of a menu left open.
            is_open = any(one.options for one in left_open(option[-1]))
            option[-1].is_braced |= is_open and option is not line.options[-1]
        if index:
            before, following = lines[index - 1], lines[index + 1 :]
            before.is_braced |= _between(before, line, following, index == 1) is None
            line.joint = _between(before, line, following, index == 1) or ""
    if owner and lines:
        # After 令其…, a 否则 would be what follows if that piece does not.
        inner = (
            one.options[-1] if one.options else one.orelse or one.body
            for one in left_open(lines[-1])
        )
        last = [lines[-1], *(some[-1] for some in inner if some)][-1]
        lines[-1].is_braced |= bool(getattr(last.clause, "ordered", None)) and not _insists(owner)
        rivals = (one for one in left_open(lines[-1]) if isinstance(one.clause, Branching))
        lines[-1].is_braced |= any(
            not one.orelse and (_insists(one) or not _insists(owner)) for one in rivals
        )


def _keep_inside(line: Line) -> None:
    """Braces the branches under it that would be read as standing beside it, or as its 否则."""
    clause = line.clause
    for inner in (one for some in line.body for one in some.walk()):
        if not isinstance(inner.clause, If):
            continue
        asked = inner.clause.condition
        if isinstance(clause, If) and not isinstance(clause, Switch):
            inner.is_braced |= any(map(cases.is_settled, cases.exclusive(clause.condition, asked)))
        elif isinstance(clause, May) and inner in line.body and asked.name == "done_so":
            is_asked = not getattr(line.body[0].clause, "is_dispensable", False)
            inner.is_braced |= is_asked and (asked.negated or bool(inner.orelse))


def left_open(line: Line) -> list[Line]:
    """The openers and menus that would govern whatever came straight after the line."""
    is_opener = isinstance(line.clause, Opener) and not isinstance(line.clause, Until)
    if line.is_braced or line.is_either or not (is_opener or line.options):
        return []
    last = line.options[-1] if line.options else line.orelse or line.body
    return [line, *(left_open(last[-1]) if last else ())]


def starts_afresh(line: Line) -> bool:
    """A full stop before it ends everything."""
    clause = line.clause
    is_turn = isinstance(clause, If) and bool(clause.lead) and not isinstance(clause, Switch)
    return is_turn or isinstance(clause, When | During | Limit | Tagged)


def _insists(line: Line) -> bool:
    """若 and 须 call for a 否则 in a way that 可以 does not."""
    return isinstance(line.clause, If) or (isinstance(line.clause, May) and line.clause.must)


def between_abilities(before: Line, line: Line) -> str | None:
    """At the outermost level. None if only numbering them will part them."""
    tail = left_open(before)
    if isinstance(line.clause, Switch):
        return "；" if isinstance(before.clause, Switch) else None if tail else "。"
    if not tail:
        return "；" if isinstance(before.clause, Standing) and not line.body else "。"
    if isinstance(before.clause, If) and not _has(tail[1:], If) and not starts_afresh(line):
        return "；" if isinstance(line.clause, If) else "。"
    last = tail[-1].orelse or tail[-1].body or tail[-1].options[-1]
    acts = isinstance(last[-1].clause, Step) and not _has(tail, Lasting)
    converts = isinstance(before.clause, May) and isinstance(line.clause, May) and _spends(before)
    is_parted = starts_afresh(line) or converts or (acts and isinstance(line.clause, Standing))
    return "。" if is_parted else None


def _spends(may: Line) -> bool:
    return isinstance(step := may.body[0].clause, Step) and step.verb.name == "convert"


def _between(before: Line, line: Line, following: Sequence[Line], is_second: bool) -> str | None:
    """Under an opener. None if `before` has to be put in braces."""
    clause, tail = line.clause, left_open(before)
    if isinstance(clause, Switch):
        return "；"
    if isinstance(clause, Standing | When) and isinstance(before.clause, Standing):
        # A semicolon would seem to end the 若 or 本回合 that governs both.
        return "，且"
    if not tail:
        return _plain(before, line, following)
    if all(isinstance(one.clause, Lasting) for one in tail) and not isinstance(clause, Standing):
        return "，然后" if isinstance(clause, Step | May) else "，"
    if isinstance(before.clause, May) and not _has(tail[1:], May):
        return None if before.clause.must or before.orelse else "。无论是否如此做，"
    is_awaited = isinstance(clause, When) and timings.is_delayed(clause.timing.deed)
    if (starts_afresh(line) and not is_awaited) or (isinstance(clause, Step) and clause.joined):
        return None
    ended_by_then = [one for one in tail if one.options or isinstance(one.clause, (If, *_LOOPS))]
    # What speaks of a thing that a branch has named would be taken for part of that branch.
    shared = _needed([line, *following]) & brought([before.clause])
    if isinstance(before.clause, Step):
        shared = shared.difference(*map(brought, before.clause.options[:-1]))
    if not isinstance(before.clause, If) or _has(tail[1:], If):
        return "。然后" if ended_by_then == [before] and not shared else None
    if is_second and shared - {Thing.PIECE, Thing.CARDS}:
        return None
    if isinstance(clause, If):
        return None if cases.alternative(before.clause.condition, clause.condition) else "；"
    if isinstance(clause, Standing):
        return "；"
    # A 若 that opens an effect would reach past a full stop.
    return "。然后" if ended_by_then == [before] and not (shared or is_second) else "；然后"


def _needed(lines: list[Line]) -> set[Thing]:
    """A subject that the source left unsaid may have to be printed as 其."""
    found, first = needed([one.clause for one in lines]), lines[0]
    subject = None if getattr(first.clause, "subject", None) else first.subject
    return found | {Thing.PIECE} if subject and is_described(subject.words) else found


def _has(lines: Sequence[Line], kind: type) -> bool:
    return any(isinstance(one.clause, kind) for one in lines)


def echo(following: Sequence[Line]) -> str:
    """Before one more object of the same verb: A、B和C."""
    return "、" if any(getattr(one.clause, "echoes", False) for one in following[:1]) else "和"


def _plain(before: Line, line: Line, following: Sequence[Line]) -> str:
    clause = line.clause
    if isinstance(before.clause, Step) and before.clause.verb.name == "instead":
        return ""
    if not isinstance(clause, Step):
        return "，然后" if isinstance(clause, May | Repeat | Until) else "，"
    if clause.joined:
        if clause.echoes:
            return echo(following)
        return "，且" if clause.subject or before.is_either else "并"
    if clause.verb.name == "instead":
        return "，"
    later = (one.clause for one in following)
    more = next((one for one in later if not (isinstance(one, Step) and one.joined)), None)
    return "，" if isinstance(more, Step) else "，然后"
