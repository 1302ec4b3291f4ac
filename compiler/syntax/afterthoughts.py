"""Words that come after what they govern: a duration, a limit, 直到 or an exception."""

from dataclasses import replace
from itertools import takewhile

from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax import subjects, variables
from sgc.compiler.syntax.nesting import Level, Nest, Option
from sgc.compiler.syntax.parts import CHOICES, is_several, is_until, is_yours
from sgc.compiler.syntax.tree import (
    Clause,
    ForPieces,
    If,
    Lasting,
    Limit,
    May,
    Part,
    Phrase,
    Standing,
    Step,
    Tagged,
    Until,
    Word,
    phrases,
    skeleton,
    spoken,
    steps,
    words,
)


def dangling(limit: Limit) -> Fault:
    message = f"看不出“{limit.span.text}”管的是哪句话。"
    return Fault(limit.span, "empty", message, "把次数移到它要管的那句话前面。")


def limit_ability(nest: Nest, limit: Limit, base: int) -> None:
    """A limit that ends an ability is that of the whole ability."""
    outer = (n for n, one in enumerate(nest.openers) if n >= base and not isinstance(one, Tagged))
    if (place := next(outer, None)) is not None:
        nest.wrap(place, limit)
    elif (body := nest.top.body) and isinstance(body[-1], Standing):
        limit.body, body[-1] = [body[-1]], limit
    else:
        raise dangling(limit)


def limit_nearest(nest: Nest, limit: Limit) -> None:
    """A limit in brackets is that of the 可以, 若 or timing nearest before it."""
    openers = nest.openers
    place = max((n for n, one in enumerate(openers) if not isinstance(one, Lasting)), default=-1)
    if place < 0 or isinstance(openers[place], Option | Tagged):
        raise dangling(limit)
    if isinstance(openers[place], May):
        nest.wrap(place, limit)
        return
    level = nest.open[place]
    limit.body, level.body[:] = [*level.body], [limit]
    nest.open.insert(place + 1, Level(limit, limit.body, level.subject, level.doer))


def limit_lasting(nest: Nest, part: Phrase) -> None:
    """（限两次） counts for as long as what it limits has been granted."""
    place = nest.nearest(Lasting)
    lasting = nest.openers[place] if place < len(nest) else None
    if not (isinstance(lasting, Lasting) and isinstance(period := lasting.duration, Word)):
        message = f"没有说明是多长时间里“{part.span.text}”。"
        raise Fault(part.span, "misplaced", message, "如“每回合限一次”。")
    each = Word("each_period", period.text.replace("本战", "每个战").replace("本", "每"), part.span)
    limit_nearest(nest, Limit(part.span, each, None, part.node(0)))


def end_conversion(nest: Nest) -> None:
    """An action after 本回合你可以将…当…使用 is done now, and is no part of what is granted."""
    place = nest.nearest(Lasting)
    match nest.openers[place:]:
        case [_, May(body=[Step(verb=Phrase("convert"))])]:
            nest.close_from(place)


def last_until(nest: Nest, beside: list[Clause], latest: Clause | None, part: Phrase) -> None:
    """A 直到… governs the modifiers before it, or else the one action."""
    top, line = nest.top, part.span.line
    is_open = beside is top.body or isinstance(latest, Standing)
    if not (is_open and beside[-1:] == [latest] and is_until(part)):
        raise _nothing_lasts(part)
    if isinstance(latest, Step):
        body = _lasting_action(nest, latest)
    else:
        run = takewhile(
            lambda one: isinstance(one, Standing) and one.span.line == line, beside[::-1]
        )
        body = [*run][::-1]
        # The first under a 本回合 has that for its duration.
        body = body[beside is not top.body or isinstance(top.opener, Lasting) :]
        if not body:
            raise _nothing_lasts(part)
        del beside[-len(body) :]
        if isinstance(top.opener, Lasting):
            nest.open.pop()
    nest.top.body.append(Lasting(body[0].span, part.node(0), body=body))


def _lasting_action(nest: Nest, step: Step) -> list[Clause]:
    """Takes it from where it stands, with its 可以 if it is a conversion."""
    top = nest.top
    if step.verb.name == "convert" and isinstance(top.opener, May) and top.body == [step]:
        nest.open.pop()
        return [nest.top.body.pop(nest.top.body.index(top.opener))]
    echoes = [*takewhile(lambda one: getattr(one, "echoes", False), top.body[::-1])][::-1]
    first = top.body[-len(echoes) - 1]
    assert isinstance(first, Step)
    del top.body[-len(echoes) - 1 :]
    if first.joined and not (first.subject or first.ordered or is_yours(top.doer)):
        first = replace(first, subject=top.doer)
    *picks, own = subjects.chosen_first(replace(first, joined=False))
    top.body += picks
    return [own, *echoes]


def _nothing_lasts(part: Phrase) -> Fault:
    hint = "把它写在一个没有别的期限的持续效果后面。"
    return Fault(part.span, "misplaced", f"看不出“{part.span.text}”管的是哪句话。", hint)


def threat(nest: Nest, latest: Clause | None, part: Phrase) -> Clause:
    """Takes the action that a 除非 follows from where it stands."""
    if not isinstance(latest, Step) or latest.joined or nest.top.body[-1:] != [latest]:
        hint = "写成“除非其……，否则……”。"
        raise Fault(part.span, "misplaced", "看不出“除非”管的是哪句话。", hint)
    *picks, step = subjects.chosen_first(latest)
    assert isinstance(step, Step)
    nest.top.body[-1:] = picks
    return replace(step, subject=step.subject or nest.top.subject or Phrase("you", (), step.span))


def each_in_turn(nest: Nest, latest: Clause | None, branch: If) -> None:
    """After several pieces have acted, 若其如此做 is asked of each as it acts."""
    asked = branch.condition
    is_of_one = asked.name == "done_so" and asked.span.text.startswith(("其", "该"))
    if not (is_of_one and isinstance(latest, Step) and nest.top.body[-1:] == [latest]):
        return
    pieces, each = latest.ordered or latest.subject, Phrase("that_piece", (), latest.span)
    if pieces and is_several(pieces):
        step = replace(latest, subject=each, ordered=None, joined=False)
        nest.top.body[-1] = loop = ForPieces(latest.span, pieces, body=[step])
        nest.push(loop, loop.body, each)


def recount(nest: Nest, latest: Clause | None, part: Phrase, line: Phrase) -> None:
    """摸一张牌（若…则改为两张） is 摸X张牌, with an X that depends on the condition."""
    unit = part.word(2).text
    numbers = [word for word in words(latest) if word.kind in ("NUMBER", "VARIABLE")]
    found = [
        one for one in numbers if one.span.between(one.span.end, one.span.end + 1).text == unit
    ]
    if not isinstance(latest, Step) or latest.options or len(found) != 1:
        hint = "把动作写全，如“（若……则改为摸两张牌）”。"
        raise Fault(part.span, "ambiguous", f"看不出“{part.span.text}”改的是哪个数。", hint)
    value = Phrase("unless_so", (replace(found[0]), *part.parts[:2]), part.span)
    letter = variables.define(value, line, nest.root.body)
    found[0].kind, found[0].text = letter.kind, letter.text


def dispense(nest: Nest, latest: Clause | None, part: Phrase) -> None:
    """没有则… is said of an action that takes one card or all, and so cannot be half done."""
    sizes = [one.parts[0] for one in phrases(latest) if one.name == "exactly"]
    is_whole = all(isinstance(size, Word) and size.text == "1" for size in sizes)
    takes = any(one.name in ("selection", *CHOICES) for one in phrases(latest))
    if not (isinstance(latest, Step) and nest.top.body[-1:] == [latest] and takes and is_whole):
        hint = "把它紧跟在“弃置一张牌”这样的动作后面；几张牌的，写“（不足则全弃）”。"
        raise Fault(part.span, "misplaced", f"看不出“{part.span.text}”说的是没有什么。", hint)
    latest.is_dispensable = True


def repeat_until(nest: Nest, latest: Clause | None, part: Phrase) -> None:
    """重复此流程，直到… is not offered once the condition holds."""
    top = nest.top
    if not (isinstance(latest, Step) and latest.verb.name == "start_over"):
        hint = "要让持续效果到某时结束，写“直到你的下回合开始”这样的期限。"
        raise Fault(part.span, "misplaced", f"“{part.span.text}”要跟在“重复此流程”后面。", hint)
    repeated: Clause = replace(latest, joined=False)
    if isinstance(top.opener, May) and top.body == [latest]:
        nest.open.pop()
        repeated = top.opener
    nest.top.body[-1] = Until(repeated.span, part.phrase(0), body=[repeated])


def replaces(nest: Nest, step: Step, who: Part, is_aside: bool) -> bool:
    """摸一张牌，若…，改为摸两张牌: the action before moves to the 若's 否则."""
    branch, outer = nest.top.opener, nest.around(max(len(nest) - 1, 0))
    if not isinstance(branch, If) or branch.body or len(nest) < 2:
        return False
    before = [None, *spoken(outer.body)][-2]
    like = [one for one in steps(outer.body) if one.verb.name == step.verb.name]
    if not (like or is_aside):
        return False
    doer, named = outer.doer, step.ordered or step.subject or who
    is_same = not named or (is_yours(doer) and is_yours(named)) or skeleton(named) == skeleton(doer)
    is_plain = isinstance(before, Step) and not before.options and not subjects.has_choice(before)
    if not (isinstance(before, Step) and is_plain and is_same and (is_aside or before in like)):
        hint = "写成“若……，……；否则……”。"
        raise Fault(step.span, "ambiguous", "看不出“改为”要换掉的是哪件事。", hint)
    outer.body.remove(before)
    branch.orelse = [replace(before, subject=doer, ordered=None, joined=False)]
    nest.top.doer = doer
    return True
