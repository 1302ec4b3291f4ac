"""Turns a stretch of a game into the text of a 测试.

A test lays out less than a game holds, and has no chance. So each way of laying it out is played
beside the game's own trace, and only what comes out the same in both is written as expected.
"""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from sgc.compiler.apps.sandbox import facts, lines
from sgc.compiler.apps.sandbox.facts import Facts, Key
from sgc.compiler.apps.sandbox.following import Answer, Follower, needed
from sgc.compiler.apps.sandbox.retracing import Opening, Trace
from sgc.runtime.model.content import Content
from sgc.runtime.scenario.model import Scenario

_WHY = "除了摆不出的东西，测试也不记得起点之前发生过的事，而且“随机”总是取第一个。"
_MOST_DIFFERENCES = 3


class NoTest(Exception):
    """The message is for the designer."""


class Draft(NamedTuple):
    # Below the heading, and not indented.
    lines: list[str]
    # What could not be carried over.
    notes: list[str]


class _Attempt:
    """One way to lay the test out, played as far as it goes."""

    def __init__(self, trace: Trace, opening: Opening, scenario: Scenario, stops: int) -> None:
        self.trace, self.opening, self.scenario = trace, opening, scenario
        self.stops = trace.stops[opening.stop : stops]
        rounds = [opening.moves, *(one.moves for one in self.stops[:-1])]
        self.run = Follower(trace.game.content, scenario, opening.position, rounds)

    def truth(self, stop: int) -> Facts:
        """The game's facts, by the test's numbers."""
        number = self.opening.position.number_in_test
        return {
            (None if piece is None else number(piece), what): fact
            for (piece, what), fact in self.stops[stop].facts.items()
            if piece is None or number(piece) is not None
        }

    @property
    def agreed(self) -> int:
        """The last of the trace's stops at which the test stands as the game did, or -1."""
        same = (n for n, one in enumerate(self.run.reached) if one.facts == self.truth(n))
        return max((self.opening.stop + n for n in same), default=-1)

    def until(self, stop: int, scenario: Scenario | None = None) -> "_Attempt":
        return _Attempt(self.trace, self.opening, scenario or self.scenario, stop + 1)

    @property
    def outcome(self) -> object:
        return self.run.layout.game.log, self.run.reached


def draft(trace: Trace) -> Draft:
    """Raises `NoTest`."""
    if not trace.openings or len(trace.stops) < trace.openings[-1].stop + 2:
        raise NoTest("从起点到现在还没有走完一步。出一张牌或者发动一个技能，等它结算完再存。")
    first, last = trace.openings[-1].stop, _last_stop(trace)
    attempts = []
    for attempt in _attempts(trace):
        attempts.append(attempt)
        if attempt.agreed == last:
            break
    best = max(attempts, key=lambda one: one.agreed)
    end = best.agreed
    if end <= first:
        # Not even the first action comes out the same. It may still be worth having.
        best, end = attempts[0], first + min(len(attempts[0].run.reached) - 1, 1)
    while end > first:
        short = _trimmed(best.until(end), end)
        answers = needed(trace.game.content, short.scenario, short.run.answers)
        if not isinstance(answers, int):
            return Draft(list(_lines(short, answers)), list(_notes(short, first, end)))
        end = min(end - 1, best.opening.stop + answers - 1)
    lost = "、".join(trace.openings[-1].position.lost)
    raise NoTest("第一步在测试里就走不出来。" + (f"测试摆不出：{lost}。" if lost else _WHY))


def _last_stop(trace: Trace) -> int:
    """A test has one deck, from which it could not deal a second fight as the game did."""
    opening = trace.openings[-1]
    same_deck = sum(one.deals <= opening.deals for one in trace.stops)
    return max(same_deck - 1, opening.stop + 1)


def _attempts(trace: Trace) -> Iterator[_Attempt]:
    """From an earlier opening, the moves in between bring back what a test cannot lay out."""
    for opening in [one for one in trace.openings[::-1] if one.deals >= trace.openings[-1].deals]:
        pool = list(dict.fromkeys(opening.recruits)) or None
        laid, deck = replace(opening.position.scenario, pool=pool), opening.deck or []
        with_refills = replace(laid, deck_top=deck + opening.refills)
        for scenario in (with_refills, replace(laid, deck_top=deck, whole_deck=False)):
            yield _Attempt(trace, opening, scenario, _last_stop(trace) + 1)


def _trimmed(attempt: _Attempt, end: int) -> _Attempt:
    """Without the discards, recruits and part of the deck that make no difference."""

    def fits(scenario: Scenario) -> bool:
        return attempt.until(end, scenario).outcome == attempt.outcome

    laid = attempt.scenario
    for less in (replace(laid, discard=[]), replace(laid, discard=[], pool=None)):
        laid = less if fits(less) else laid
    tops = [replace(laid, deck_top=laid.deck_top[:n]) for n in range(len(laid.deck_top))]
    # With nothing beneath, no card is left out for being where the unshuffled deck has it anyway.
    beneath = not fits(replace(laid, whole_deck=False))

    def is_enough(top: Scenario) -> bool:
        return fits(replace(top, whole_deck=beneath)) and (beneath or fits(top))

    shortest = bisect_left(tops, True, key=is_enough) if laid.whole_deck else len(tops)
    return attempt.until(end, tops[shortest] if tops[shortest:] else laid)


def _lines(attempt: _Attempt, answers: list[Answer]) -> Iterator[str]:
    content: Content = attempt.trace.game.content
    reached = attempt.run.reached
    yield from lines.setting_lines(content, attempt.scenario)
    said, has_checked = reached[0].facts, False
    for stop, now in enumerate(reached):
        yield from lines.step_lines(content, [one for one in answers if one.stop == stop])
        news, truth = _news(attempt, said, stop), attempt.truth(stop)
        is_last, has_fired = stop == len(reached) - 1, now.fired > reached[max(stop - 1, 0)].fired
        if not (is_last or has_fired):
            news = {key: text for key, text in news.items() if key[1] not in facts.ROUTINE}
        if not is_last:
            news = {key: text for key, text in news.items() if key[1] != facts.PLAYING}
        if is_last and not (news or has_checked):
            # That nothing has changed is what there is to say.
            same = {key: one for key, one in now.facts.items() if truth.get(key) == one}
            news = {key: one.said for key, one in same.items() if key[1] in ("体力值", "位置")}
        yield from (f"应有：{text}" for text in _sentences(attempt, news))
        has_checked = has_checked or bool(news)
        pending = {key for key in (*said, *now.facts) if key[1] in facts.ROUTINE} - news.keys()
        said = {key: one for key, one in now.facts.items() if key not in pending} | {
            key: one for key, one in said.items() if key in pending and key in now.facts
        }


def _news(attempt: _Attempt, said: Facts, stop: int) -> dict[Key, str]:
    """What has changed in the test as it did in the game."""
    in_game = facts.changes(said, attempt.truth(stop))
    in_test = facts.changes(said, attempt.run.reached[stop].facts)
    return {key: text for key, text in in_test.items() if in_game.get(key) == text}


def _sentences(attempt: _Attempt, news: dict[Key, str]) -> list[str]:
    """One for each piece, and one for the rest. Recruits have no labels to be named by."""
    labels = [*enumerate(seat.label for seat in attempt.scenario.seats), (None, "")]
    about = [[label + text for key, text in news.items() if key[0] == n] for n, label in labels]
    return ["且".join(some) for some in about if some]


def _notes(attempt: _Attempt, first: int, end: int) -> Iterator[str]:
    trace, opening = attempt.trace, attempt.opening
    if trace.starts_late:
        yield "起点之后用过沙盒或者换过内容，所以测试从那以后开始。"
    if opening is not trace.openings[-1]:
        yield "起点的局面不能完全摆出来，所以测试从更早的地方开始。"
    if lost := opening.position.lost:
        yield f"测试摆不出：{'；'.join(lost)}。"
    in_test, in_game = attempt.run.reached[-1].facts, attempt.truth(end - opening.stop)
    if differences := _sentences(attempt, facts.changes(in_test, in_game))[:_MOST_DIFFERENCES]:
        yield f"对局里最后是{'，'.join(differences)}。测试里不是这样，所以没有写进“应有”。"
    if cut := _last_stop(trace) - end:
        yield f"只带上了前 {end - first} 个行动，再往后测试就走得和对局不一样了。"
    elif end < len(trace.stops) - 1:
        yield "一个测试只能摆一场遭遇战的牌，所以到下一场开始之前为止。"
    elif trace.stops[-1].moves:
        yield "最后一个行动还没有结算完，没有带上。"
    if differences or cut:
        yield _WHY
