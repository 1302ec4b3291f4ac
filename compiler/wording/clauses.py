"""Joins clauses into sentences.

The source shows structure by lines and indentation, which a card lacks. So the text restates a
subject wherever a reader could lose track of it, and closes each branch with punctuation.
"""

from collections.abc import Callable
from itertools import count

from sgc.compiler import ir
from sgc.compiler.syntax.parts import (
    CHOICES,
    OF_DAMAGE_DEALT,
    OUTCOMES,
    card_topic,
    is_several,
    is_yours,
)
from sgc.compiler.syntax.tree import (
    Clause,
    Define,
    During,
    ForEach,
    ForPieces,
    If,
    Lasting,
    Limit,
    May,
    Node,
    Part,
    Phrase,
    Repeat,
    Standing,
    Step,
    Tagged,
    Until,
    When,
    tags_of,
    walk,
    words,
)
from sgc.compiler.vocabulary import ENTRIES, rates, verb_entry
from sgc.compiler.vocabulary.spelling import (
    TOPIC_END,
    counted,
    possessive,
    say,
    say_subject,
    say_with_topic,
)
from sgc.compiler.wording import joints
from sgc.compiler.wording.outline import Line, of_abilities, of_statements
from sgc.compiler.wording.subjects import Names, is_same
from sgc.compiler.wording.timings import say_timing

# In the order in which they are printed.
TAGS = ("主公技", "地图技", "会师技", "转换技", "限定技", "觉醒技", "锁定技")


def say_limit(limit: Limit) -> str:
    key = say(limit.key) if limit.key else ""
    return f"{_whose(limit.owner)}{limit.period.text}{key}限{counted(limit.times)}次"


def _say_condition(condition: Phrase) -> str:
    """若为红色 is about the cards named last."""
    text = say(condition)
    return text.removeprefix("之") if text.startswith(("之为", "之不为", "之与")) else text


def _whose(owner: Part) -> str:
    return possessive(owner) if owner else ""


def _say_value(value: Node) -> str:
    """等量 cannot stand by itself."""
    return "上一步的数量" if isinstance(value, Phrase) and value.name == "as_many" else say(value)


def say_definitions(clauses: list[Clause]) -> str:
    found = [f"{c.variable}为{_say_value(c.value)}" for c in walk(clauses) if isinstance(c, Define)]
    return f"（{'，'.join(found)}）" if found else ""


def say_abilities(one: ir.Worded) -> str:
    """A skill's or equipment's whole text."""
    written, lines = one.source.clauses, of_abilities(one.abilities)
    own = tags_of(written)
    tags = "".join(f"{tag}，" for tag in TAGS if tag in own)
    tags += "".join(f"{tag}，" for tag in own if tag not in TAGS)
    asides = _asides(lines, written)
    text = _spoken(lines, lambda speaker: speaker.abilities(lines, asides))
    return f"{tags}{text}。" if text else ""


def _asides(lines: list[Line], written: list[Clause]) -> dict[Line, list[Clause]]:
    """Each definition goes after the last ability that uses it."""
    found: dict[Line, list[Clause]] = {}
    for define in walk(written):
        if isinstance(define, Define) and lines:
            said = {one: words([inner.clause for inner in one.walk()]) for one in lines}
            users = [one for one in lines if any(w.text == define.variable for w in said[one])]
            found.setdefault((users or lines)[-1], []).append(define)
    return found


def say_effect(lines: list[Line], is_about_you: bool = False) -> str:
    """`is_about_you` says that the reader already has 你 in mind."""
    joints.punctuate(lines)
    return _spoken(lines, lambda speaker: speaker.under(None, lines, is_about_you))


def say_option(menu: ir.Menu, option: ir.Option) -> str:
    joints.punctuate(lines := of_statements(option.body))
    return _Speaker(Names(None)).under(menu.source.ordered or menu.subject.words, lines)


def say_offer(offer: ir.Offer) -> str:
    """What a player is asked to agree to."""
    joints.punctuate(lines := of_statements(offer.body))
    return _Speaker(Names(None)).under(offer.subject.words, lines)


def _spoken(lines: list[Line], speak: Callable[["_Speaker"], str]) -> str:
    """A 代号 is found to be needed only after the place where it has to be given."""
    names = Names(lambda: words([line.clause for line in lines]))
    text = speak(_Speaker(names))
    return speak(_Speaker(names)) if names.aliases else text


class _Speaker:
    def __init__(self, names: Names) -> None:
        self.names = names
        # The subject that the reader has in mind, if there is one.
        self.in_focus: tuple[Part] | None = None
        # It has just handed an action to someone else, and can only do so again unsaid.
        self.has_ordered = False
        # Straight after 可以, another piece's action needs a 令 to be a sentence.
        self.permitted = False
        # The subject and the doer that a clause with no subject would be read as carrying on.
        self.carried: tuple[Part, Part] = (None, None)

    def abilities(self, lines: list[Line], asides: dict[Line, list[Clause]]) -> str:
        match lines:
            case [Line(clause=Limit() as limit, body=[_, _, *_] as shared)] if all(
                isinstance(one.clause, When) for one in shared
            ):
                aside = say_definitions(asides.get(lines[0], []))
                return f"{say_limit(limit)}。{self._numbered(shared)}{aside}"
        for line in lines:
            joints.punctuate([line])
        found = ["", *map(joints.between_abilities, lines, lines[1:])]
        is_list = None in found or (len(lines) > 1 and isinstance(lines[0].clause, Tagged))
        text, numbers = "", count(ord("①"))
        for index, line in enumerate(lines):
            said = self.under(None, [line], is_in_focus=False)
            if isinstance(line.clause, Step) and line.clause.echoes:
                text += joints.echo(lines[index + 1 :]) + said
            elif is_list:
                text += "。" * bool(index) + chr(next(numbers)) + said
            else:
                text += (index and _comment(lines[index - 1], line)) or f"{found[index]}{said}"
            text += say_definitions(asides.get(line, []))
        return text

    def _numbered(self, lines: list[Line]) -> str:
        for line in lines:
            joints.punctuate([line])
        said = (self.under(None, [line], is_in_focus=False) for line in lines)
        return "。".join(chr(ord("①") + index) + one for index, one in enumerate(said))

    def under(self, subject: Part, lines: list[Line], is_in_focus: bool = True) -> str:
        speaker = _Speaker(self.names)
        speaker.in_focus, speaker.carried = (subject,) if is_in_focus else None, (subject, subject)
        return speaker.block(lines)

    def block(self, lines: list[Line]) -> str:
        """Its subjects are forgotten at its end, as the checker forgets them."""
        text, carried = "", self.carried
        for index, line in enumerate(lines):
            if line.joint.startswith(("。", "；")):
                self.in_focus = None
            self.permitted &= not line.is_braced
            said = self._line(line)
            if line.is_braced:
                said, self.in_focus = f"｛{said}｝", None
            text += (index and _comment(lines[index - 1], line)) or line.joint + said
        self.carried = carried
        return text

    def _subject(self, line: Line, written: Part, default: Part) -> tuple[Part, bool]:
        """Who it is, and whether that goes without saying."""
        who = written or (line.subject.words if line.subject else None)
        if not is_same(who, default):
            return who, False
        if isinstance(step := line.clause, Step) and step.joined and not (written or step.ordered):
            return who, True
        is_orderly = not self.has_ordered or bool(getattr(line.clause, "ordered", None))
        is_pair = isinstance(who, Phrase) and who.name == "both"
        return who, is_pair or bool(self.in_focus and is_same(who, *self.in_focus) and is_orderly)

    def _name(self, line: Line, written: Part) -> str:
        if written or not line.subject:
            return self.names.introduce(written)
        return self.names.recall(line.subject)

    def _line(self, line: Line) -> str:
        match clause := line.clause:
            case Step():
                return self._step(clause, line)
            case Standing():
                self.in_focus = None
                return say(clause.modifier)
            case Tagged():
                head = clause.name + ("：" if clause.name in OUTCOMES else "，")
            case May():
                who, is_known = self._subject(line, clause.subject, self.carried[0])
                lead = "" if is_known and not is_yours(who) else self._name(line, clause.subject)
                lead = "：" * self.permitted + lead
                self.in_focus, self.has_ordered, self.permitted = (who,), False, True
                carried, self.carried = self.carried, (who, who)
                text, self.carried = self._governed(line), carried
                return f"{lead}{'须' if clause.must else '可以'}{text}"
            case Until():
                return f"{self.block(line.body)}，直到{say(clause.condition)}"
            case If():
                head = clause.lead or f"若{_say_condition(clause.condition)}，"
            case When():
                others = "".join(f"或{say_timing(one)}" for one in clause.others)
                head = f"{say_timing(clause.timing)}{others}，"
            case During():
                others = "".join(f"或{say_timing(one)}" for one in clause.others)
                head = f"{_whose(clause.owner)}{clause.stage.text}{others}，"
            case Limit():
                shared = sum(isinstance(one.clause, When | During) for one in line.body) > 1
                head = f"以下效果合计{say_limit(clause)}：" if shared else f"{say_limit(clause)}，"
            case Lasting():
                duration = say(clause.duration)
                is_short = len(duration) < 4 and not isinstance(line.body[0].clause, When)
                head = duration if is_short else f"{duration}，"
                if inverted := self._subject_first(duration, line):
                    return inverted
            case ForPieces():
                head = f"依次对{say(clause.pieces)}执行："
            case ForEach():
                source = say(clause.source).removesuffix("的")
                head = f"{source}每有一张{say(clause.kinds)}，"
            case Repeat(times=Phrase() as times) if ENTRIES[times.name] in rates.UNITS:
                head = f"{say(times)}，"
            case _:
                assert isinstance(clause, Repeat)
                self.permitted = False
                return f"重复{counted(clause.times)}次：{self.block(line.body)}"
        # Only a verb can follow 可以.
        head = "执行以下效果：" * self.permitted + head
        self.in_focus, self.permitted = None, False
        return head + self._governed(line)

    def _subject_first(self, duration: str, line: Line) -> str:
        """After 可以, and for a piece's own next turn: 令其本回合不能…, 其下回合内不能…"""
        body, permitted = line.body, self.permitted
        if not isinstance(body[0].clause, Standing) or not all(map(_comment, body, body[1:])):
            return ""
        text, who = self.under(None, body), say_subject(body[0].clause.modifier.parts[0])
        rest, lead = text.removeprefix(who), "令" * permitted
        is_own_turn = duration in (f"{who}的下回合内", f"{who}下回合内") and not rest.startswith(
            "的"
        )
        # 令其可以… would be an offer.
        is_offer = permitted and rest.startswith("可以")
        if who not in ("你", "其") or not text.startswith(who) or is_offer:
            return ""
        if is_own_turn:
            text = f"{who}下回合内{rest}"
        elif permitted and duration.startswith("本"):
            text = f"{who}{duration}{rest}"
        elif permitted and duration.endswith(("下回合开始", "下回合结束")):
            text = f"{text}，{duration}"
        else:
            return ""
        self.in_focus, self.permitted = None, False
        return lead + text

    def _governed(self, line: Line) -> str:
        text = self.block(line.body)
        if not line.orelse:
            return text
        self.in_focus = None
        return f"{text}{'；' if isinstance(line.clause, If) else '，'}否则{self.block(line.orelse)}"

    def _step(self, step: Step, line: Line) -> str:
        if step.echoes:
            return say(step.verb.node(-1))
        entry, default = verb_entry(step.verb), self.carried[step.joined and step.ordered is None]
        who, is_known = self._subject(line, step.subject, default)
        # An impersonal action is somebody's if the text names another than the one in mind.
        is_personal = not entry.impersonal or bool(step.subject and not is_same(who, default))
        name = "" if is_known or not is_personal else self._name(line, step.subject)
        # Some verbs carry their doer inside them, as 视为你使用 does.
        inside = "{doer}" in entry.text and step.ordered is None
        text = "" if inside else "令" * bool(name and self.permitted) + name
        if self.permitted and name.startswith("你和") and not (inside or step.ordered):
            text = f"与{name.removeprefix('你和')}"
        elif self.permitted and entry.impersonal and entry.text.startswith("此"):
            text = "令"
        self.permitted = False
        if step.ordered:
            text += f"{'随机' * step.random_doer}令{self.names.introduce(step.ordered)}"
        named, doer = step.ordered or step.subject, step.ordered or who
        is_each = isinstance(named, Phrase) and named.name in ("both", *CHOICES)
        is_each = (is_each and is_several(named)) or getattr(named, "name", "") == "those_pieces"
        is_joint = inside or entry.together == "doer" or entry.text.startswith("成为")
        text += "各" * (is_each and not (is_joint or entry.impersonal))
        if not line.is_either:
            text += "随机" * step.random_object + say_with_topic(step.verb, doer=name * inside)
        text += "（没有则不做）" * step.is_dispensable
        if is_personal:
            self.in_focus, self.has_ordered = (who,), step.ordered is not None
            self.carried = self.carried[0] if step.joined and is_known else who, doer
        if line.is_either:
            return text + "或".join(self.under(doer, one) for one in line.options)
        options = (f"{n}.{self.under(doer, one)}" for n, one in enumerate(line.options, 1))
        return text + "：" * bool(line.options) + "；".join(options)


def _comment(before: Line, line: Line) -> str:
    """A modifier that shares its topic with the one before need not repeat it."""
    if not (isinstance(before.clause, Standing) and isinstance(line.clause, Standing)):
        return ""
    last, this = before.clause.modifier, line.clause.modifier
    topic, shares, comment = say_with_topic(this).rpartition(TOPIC_END)
    if this.name in OF_DAMAGE_DEALT:
        said = [[say_subject(one.parts[0]), say_subject(card_topic(one))] for one in (last, this)]
        is_shared = said[0] == said[1] and last.name != "immune"
    else:
        is_shared = bool(shares) and say_with_topic(last).startswith(topic + TOPIC_END)
    return f"，且{comment}" if is_shared else ""
