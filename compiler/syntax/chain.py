"""Nests the flat chain of parts on one line into clauses, from left to right."""

from collections import deque
from dataclasses import replace
from itertools import takewhile

from sgc.compiler.diagnostics import Fault
from sgc.compiler.source import Span
from sgc.compiler.syntax import (
    afterthoughts,
    branches,
    menus,
    parts,
    timings,
    variables,
)
from sgc.compiler.syntax.nesting import Option, empty
from sgc.compiler.syntax.placing import Placer
from sgc.compiler.syntax.sentences import HEADINGS, JOINTS, STOPS, Sentence
from sgc.compiler.syntax.tree import (
    Clause,
    Define,
    During,
    If,
    Lasting,
    Limit,
    May,
    Opener,
    Phrase,
    Standing,
    Step,
    Switch,
    Tag,
    Tagged,
)

# Python allows twenty nested loops, and a step may add a few of its own.
MAX_NESTING = 12


class Chain(Placer):
    """Reads one line, or what is inside one pair of braces."""

    def __init__(self, clauses: list[Clause], phrase: Phrase, depth: int) -> None:
        super().__init__(clauses, phrase)
        self.depth = depth
        # The openers of the line before, to one of which a leading 否则 may belong.
        self.previous: list[Opener] = []
        # Lines are indented under it, so an opener at its end is not left empty.
        self.is_continued = False
        self._whole = phrase
        # If its abilities are numbered, how many openers they all stand under.
        self._base: int | None = None
        # The 出牌阶段 that stands before the first number, and whether it has said 各限一次.
        self._stage: During | Limit | None = None
        self._is_each_limited = False
        # The menu that 或 has made, for as long as nothing else has followed.
        self._either: Step | None = None
        self._sides = branches.Sides()

    def read(self) -> None:
        while self._todo:
            self._add(self._todo.popleft())
            if self.depth + len(self.nest) + bool(self.menu) > MAX_NESTING:
                hint = "把里面的几层拆成另一条能力或另一个技能。"
                raise Fault(self._whole.span, "too-big", f"句子不能套过{MAX_NESTING}层。", hint)
        self._sides.finish()

    def _add(self, part: Phrase) -> None:
        if part.name in JOINTS:
            self._join(part)
            return
        if part.name == "aside":
            self._aside(part)
            return
        match part.name:
            case "numbered":
                self._numbered(part)
            case "likewise":
                self._joint = "together"
                self._clause(parts.likewise(self.latest, part), part)
            case "alternative":
                self._alternative([one for one in part.parts if isinstance(one, Phrase)])
            case "trailing":
                self._trail(part)
            case "lasting" if parts.trails(part) and self._is_last() and self._can_trail():
                self._trail(part)
            case "limit" if self.acts and self._ends_ability():
                afterthoughts.limit_ability(self.nest, parts.limit(part), self._base or 0)
            case "until_so":
                afterthoughts.repeat_until(self.nest, self.latest, part)
            case "last_ditch":
                self._last_ditch()
            case "all_options":
                menus.repeat_options(self.nest, part.span)
            case "other_count":
                afterthoughts.recount(self.nest, self.latest, part, self._whole)
            case "ladder":
                self._ladder(part)
            case "unless" if not any(one.name == "else_" for one in self._rest_of_sentence()):
                self._unless(part)
            case "limit_or_when":
                self._limit_or_when(part)
            case "if_able":
                self._if_able(part)
            case "exception":
                self._exception(part)
            case "else_":
                branches.insist(self.nest, self.latest)
                branches.otherwise(self.nest, part.span, [] if self._joint else self.previous)
                self.latest = None
            case _:
                self._part(part)
        self._joint, self.nest.last = "", part.span

    def _join(self, part: Phrase) -> None:
        top = self.nest.top
        if self._either and self._either is self.latest and part.span.text == "并":
            raise _mixed(part.span)
        is_handed = top.doer is not top.subject or isinstance(self.latest, Standing)
        self._handed = top.doer if part.name == "together" and is_handed else None
        self._joint = part.name
        if (
            part.name == "semicolon"
            and len(part.span.text) > 1
            and menus.unnumbered(self.nest) is not None
        ):
            # ；且 goes on after the options, and is not another of them.
            self._joint = "afterwards"
        if part.name == "regardless":
            if not self.nest.has(May):
                hint = "它要跟在“你可以……”的后面；否则去掉它。"
                raise Fault(part.span, "misplaced", "“无论是否如此做”前面没有“可以”。", hint)
            self.nest.close_from(self.nest.nearest(May))

    def _aside(self, aside: Phrase) -> None:
        for part in (aside.phrase(index) for index in range(len(aside.parts))):
            if part.name == "bare_limit":
                afterthoughts.limit_lasting(self.nest, part)
            elif part.name == "limit":
                afterthoughts.limit_nearest(self.nest, parts.limit(part))
            else:
                self.nest.root.body.append(parts.clause(part))

    def _is_last(self) -> bool:
        """Whether the part in hand ends its clause, and opens no indented lines."""
        following = self._todo[0].name if self._todo else "stop"
        return following in (*JOINTS, "aside") and following != "colon"

    def _ends_ability(self) -> bool:
        rest = [one.name for one in self._todo if one.name not in (*STOPS, "aside")]
        return rest[0] == "numbered" and self._base is not None if rest else not self.is_continued

    def _rest_of_sentence(self) -> list[Phrase]:
        return [*takewhile(lambda one: one.name not in (*STOPS, "numbered"), self._todo)]

    # ---- Numbers and options

    def _numbered(self, number: Phrase) -> None:
        """A number begins an option; or else an ability, or is only decoration."""
        nest, place = self.nest, menus.continued_by(self.nest, number, self._base is not None)
        if isinstance(may := nest.top.opener, May) and not nest.top.body:
            if self._limits_each_option():
                self._append(Step(number.span, None, None, Phrase("menu", (), number.span)))
            elif self._joint == "colon":
                may.list_opens = number.span.between(may.span.end, number.span.column)
        if menu := self.menu:
            self.menu = None
            menus.open_option(nest, menu, menus.style_of(number))
        elif place is not None:
            menus.next_option(nest, place)
        elif (listing := self._listing()) is not None and not self._is_next_ability(number):
            nest.close_from(listing + 1)
        elif self._stage and self._todo and self._todo[0].name == "may" and self.acts:
            self._next_action(self._stage, number)
        elif self._base is not None:
            self._close_from(self._base)
        elif not (self.depth or self.acts) and all(isinstance(o, Limit) for o in nest.openers):
            self._base, self._stage = len(nest), _sole_stage(nest.openers)
        elif nest and not (self.depth or self.acts):
            self._stage = _sole_stage(nest.openers)
        elif not (self.depth or nest):
            self._base = 0

    def _next_action(self, stage: During | Limit, number: Phrase) -> None:
        """出牌阶段，①你可以…。②你可以… are two actions, and not two steps of one."""
        if isinstance(stage, Limit) and stage.key and stage.key.text == "每项":
            stage.key = None
            self._is_each_limited = True
        if isinstance(stage, Limit) and not self._is_each_limited:
            hint = "各有次数，写“各限一次”；只能做一项，写“选择一项”；都要做，就用“然后”连起来。"
            raise Fault(number.span, "ambiguous", f"看不出“{stage.span.text}”怎样管这几项。", hint)
        self._close_from(0)
        self._append(replace(stage, span=replace(stage.span), body=[]))

    def _limits_each_option(self) -> bool:
        keys = (one.key for one in self.nest.openers if isinstance(one, Limit))
        return any(key and key.text == "每项" for key in keys)

    def _listing(self) -> int | None:
        """The place of an open 获得以下效果."""
        return next((n for n, level in enumerate(self.nest.open) if level.is_list), None)

    def _is_next_ability(self, number: Phrase) -> bool:
        is_circled = self._base is not None and menus.style_of(number) == "①"
        return is_circled and bool(self.nest.top.body) and self._joint == "stop"

    def _ladder(self, part: Phrase) -> None:
        """依次执行前X项：1.A；2.B is 若X不小于1，A；若X不小于2，B."""
        self._end_sentence(part)
        size = part.node(0)
        if isinstance(size, Phrase):
            size = variables.define(size, self._whole, self.nest.root.body)
        self._todo = deque(menus.as_branches(size, [*self._todo], part.span))

    def _last_ditch(self) -> None:
        """背水： begins an option, if no number has."""
        if self.nest.has(Option) and self.nest.top.body:
            menus.next_option(self.nest, self.nest.nearest(Option))

    def _alternative(self, said: list[Phrase]) -> None:
        nest, first = self.nest, self.latest
        if not isinstance(first, Step) or nest.top.body[-1:] != [first]:
            hint = "“或”要写在两个动作之间；几件事里挑一件，也可以写“选择一项：”。"
            raise Fault(said[0].span, "misplaced", "这个“或”前面不是一个动作。", hint)
        place, rest = menus.unnumbered(nest), self._rest_of_sentence()
        is_sole = isinstance(own := nest.top.opener, Option) and len(own.menu.options) == 1
        more = [one.name for one in self._todo][: len(rest) + 1]
        if place is not None and is_sole and not {"semicolon", "or_else"} & {*more}:
            menus.next_option(nest, place)
            self._todo.extendleft(reversed(said))
            return
        if self._joint == "or_else" and (run := menus.joined_run(nest)):
            menus.open_option(nest, run, "")
            self._todo.extendleft(reversed(said))
            return
        if first is not self._either:
            before = nest.top.body[-2:][0]
            if first.joined and not (isinstance(before, Step) and before.verb.name == "instead"):
                raise _mixed(said[0].span)
            self._either = nest.top.body[-1] = first = menus.either(first, parts.clause(said[-1]))
        menus.open_option(nest, first, "")
        place = len(nest) - 1
        if not first.ordered:
            nest.top.subject = nest.top.doer = nest.around(place).subject
        self.latest = None
        for part in said:
            self._joint = ""
            self._part(part)
        nest.close_from(place)
        self.latest = first

    # ---- Clauses

    def _part(self, part: Phrase) -> None:
        nest = self.nest
        if menu := self.menu:
            self.menu = None
            menus.open_option(nest, menu, "")
        elif self._joint == "or_else" and self._needs_second_option():
            menus.next_option(nest, nest.nearest(Option))
            self._joint = ""
        elif self._joint == "or_else" and menus.unnumbered(nest) is None:
            self._alternative([part])
            return
        if part.name in branches.CONDITIONS:
            self._condition(part)
            return
        if part.name == "side_of":
            self._sides.turn(nest)
        else:
            self._end_sentence(part)
        if part.name == "braced":
            self._braced(part)
        elif part.name == "draw_offer":
            self._append(parts.draw_offer(part), opens=False)
        elif part.name in ("instead", "who_instead"):
            self._instead(part, self._todo[0] if self._todo else None)
        else:
            self._clause(self._scoped(parts.clause(part)), part)

    def _needs_second_option(self) -> bool:
        options = [one for one in self.nest.openers if isinstance(one, Option)]
        is_sole = bool(options) and len(options[-1].menu.options) == 1
        return is_sole and all(one.name != "numbered" for one in self._todo)

    def _condition(self, part: Phrase) -> None:
        clause, question, place = branches.read(self.nest, part, self._joint)
        if place is None:
            self._end_sentence(part)
        else:
            branches.follow(self.nest, place, clause)
        afterthoughts.end_conversion(self.nest)
        afterthoughts.each_in_turn(self.nest, self.latest, clause)
        self._end_lasting(clause)
        if not branches.is_refusal(self.nest, clause):
            self._append(clause)
            self.nest.top.question = question

    def _end_sentence(self, part: Phrase) -> None:
        nest, joint = self.nest, self._joint
        if joint == "comma" and part.name == "when" and self._is_conversion():
            # It is an ability at hand all the time, so no timing can be part of its effect.
            joint = "stop"
        if joint not in (*STOPS, "or_else"):
            return
        if isinstance(nest.top.opener, Tagged | Limit | During) and not nest.top.body:
            return
        option, listing = menus.unnumbered(nest), self._listing()
        if listing is not None and joint == "semicolon":
            nest.close_from(listing + 1)
            return
        is_next = joint == "or_else" or (joint == "semicolon" and part.name not in HEADINGS)
        if option is not None and is_next:
            menus.next_option(nest, option)
            return
        if listing is not None:
            nest.close_from(listing)
        number = next((one for one in self._todo if one.name == "numbered"), None)
        is_mid_menu = number is not None and menus.is_next(nest, number)
        said = [part, *self._rest_of_sentence()]
        sentence = Sentence(nest, joint, said, bool(self.depth), is_mid_menu)
        self._close_from(sentence.ends(self._base or 0))
        if joint != "semicolon":
            self._sides.mark(nest)

    def _is_conversion(self) -> bool:
        is_step = isinstance(self.latest, Step) and self.latest.verb.name == "convert"
        return is_step and not self.depth and [*map(type, self.nest.openers)] == [May]

    def _close_from(self, place: int) -> None:
        if place <= self.nest.nearest(Switch) < len(self.nest):
            self._sides.finish()
        self.nest.close_from(place)

    def _braced(self, part: Phrase) -> None:
        """Nothing that opens inside braces reaches past them."""
        found: list[Clause] = []
        inner = Chain(found, part, self.depth + len(self.nest) + 1)
        inner.nest.root.subject = inner.nest.root.doer = self.nest.top.subject
        inner.read()
        if inner.menu or not found:
            raise empty(inner.menu.span if inner.menu else part.span)
        inner.nest.close_from(0)
        self._end_lasting(found[0])
        self._append(found[0], opens=False)
        self.nest.top.body.extend(found[1:])
        self.acts, self.latest = True, None

    def _instead(self, part: Phrase, following: Phrase | None, is_aside: bool = False) -> None:
        """改为 stands in for the action before its 若, or else for what is happening."""
        step = parts.clause(following) if following and following.name in parts.STEPS else None
        who = part.parts[0] if part.parts else None
        if isinstance(step, Step) and afterthoughts.replaces(self.nest, step, who, is_aside):
            self._handed = self.nest.top.doer
            return
        self._clause(Step(part.span, None, None, Phrase("instead", (), part.span)), part)
        self._handed = who

    def _exception(self, part: Phrase) -> None:
        """（若…则改为…）"""
        place = len(self.nest)
        self._append(If(part.span, part.phrase(0)))
        self._instead(part.phrase(1), part.phrase(2), is_aside=True)
        self._clause(parts.clause(part.phrase(2)), part.phrase(2))
        self.nest.close_from(place)

    def _unless(self, part: Phrase) -> None:
        """A，除非其B is 其须B，否则A."""
        otherwise = afterthoughts.threat(self.nest, self.latest, part)
        self._append(May(part.span, part.parts[0], must=True, orelse=[otherwise]))

    def _limit_or_when(self, part: Phrase) -> None:
        """出牌阶段限一次或当…时 is two abilities with one effect, and only the first is limited."""
        self._end_sentence(part)
        limit, when = parts.limit(part.phrase(0)), timings.when(part.phrase(1))
        limit.body = when.body
        self._append(limit, opens=False)
        self._append(when)

    def _if_able(self, part: Phrase) -> None:
        afterthoughts.dispense(self.nest, self.latest, part)
        if part.parts:
            place, doer = len(self.nest), self.nest.top.doer
            self._append(If(part.span, Phrase("done_so", (), part.span, negated=True)))
            self._handed = doer
            self._part(part.phrase(0))
            self.nest.close_from(place)

    def _scoped(self, clause: Clause) -> Clause:
        """A tag that does not open the skill is only that of the ability after it."""
        said = self.nest.root.body
        is_later = self._base is not None or any(not isinstance(c, Tag | Define) for c in said)
        outer = self.nest.openers[self._base or 0 :]
        is_outermost = not self.depth and all(isinstance(one, Tagged) for one in outer)
        if isinstance(clause, Tag) and is_later and is_outermost:
            return Tagged(clause.span, clause.name)
        return clause

    # ---- A duration that follows what it governs

    def _can_trail(self) -> bool:
        """If not, a 直到… between commas opens what follows."""
        is_more = bool(self._rest_of_sentence()) and self._rest_of_sentence()[0].name == "comma"
        if isinstance(self.latest, Standing):
            return (
                self._joint == "comma"
                and not self.nest.has(Lasting)
                and (self._beside is self.nest.top.body)
            )
        return isinstance(self.latest, Step) and not (is_more or self.is_continued)

    def _trail(self, part: Phrase) -> None:
        afterthoughts.last_until(self.nest, self._beside, self.latest, part)


def _sole_stage(openers: list[Opener]) -> During | Limit | None:
    match openers:
        case [During(stage=word) as one] | [Limit(period=word) as one] if (
            word.text in parts.AT_WILL
        ):
            return one
    return None


def _mixed(span: Span) -> Fault:
    hint = "写成“选择一项：1.……；2.……”，把一起做的事放在同一项里。"
    return Fault(span, "ambiguous", "“并”和“或”连用，看不出哪些事是一组。", hint)
