"""Small changes that might get a line past the place where it stops making sense."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from sgc.compiler import likeness, pinyin
from sgc.compiler.advice import meaning
from sgc.compiler.advice.habits import HABITS
from sgc.compiler.syntax.automaton import Stack, automaton
from sgc.compiler.syntax.lexer import Search
from sgc.compiler.syntax.lexicon import lexicon
from sgc.grammar.samples import SAMPLES

# A wrong word can be read some way before anything fails.
_LOOK_BACK = 8
_FAR = 0.1
# What people leave out, and how much each guesses at what they meant.
_LEFT_OUT = {
    **dict.fromkeys(("的", "张", "点", "牌", "名", "枚", "标记"), 0.6),
    **dict.fromkeys((",", ":", ")", "、", "为", "后", "你", "次", "当", "若"), 0.65),
    **dict.fromkeys(("时", "一张", "一名", "一", "1点", "令", "将", "结果"), 0.7),
    **dict.fromkeys(("此牌", "此", "所有", "的目标", "目标", "区", "格", "进行"), 0.75),
    **dict.fromkeys(("其", "对", "与", "于", "在", "一枚", "限", "内", "开始时"), 0.8),
    "之": 0.85,
}
_FILLER = frozenset("的地着,:;。、 ")
# Doubled, one of these may still be meant twice.
_WEIGHTY = frozenset("不未没无非否每限0123456789两二三四五XY")
_DIGITS = frozenset("0123456789")
_OPENING, _CLOSING = "【〖《〈<(“”\"'‘", "】〗》〉>)”“\"'’"


class Change(NamedTuple):
    cost: float
    start: int
    end: int
    text: str
    sure: bool = False
    # It follows no known habit and no likeness of sound.
    blind: bool = False
    # The kinds of `meaning` that it adds.
    guesses: tuple[str, ...] = ()


# A name as it is matched, and the ways of writing it: 杀 as 【杀】.
Names = dict[str, list[str]]


def propose(search: Search, names: Names) -> Iterator[Change]:
    """`search` has failed."""
    text, stuck = search.text, search.farthest
    near = _near(search)
    # A slip can be read as the start of some other phrase, far past the place where it is.
    clause = max(text.rfind(mark, 0, stuck) for mark in ",:;。") + 1
    yield from _habits(text, min(clause, stuck - 2), stuck)
    changes = [*_dropped(text, stuck), *_swapped(text, stuck, sorted(near))]
    for position, stacks in near.items():
        yield from _bracketed(text, position, stuck, names)
        changes += _misspelt(search, position, stacks, stuck)
        if position >= stuck - 3:
            changes += _inserted(position, stacks, stuck)
    for one in changes:
        old = text[one.start : one.end]
        if not one.blind:
            yield one
        elif not meaning.drops(old, one.text):
            yield one._replace(guesses=meaning.altered(old, one.text))


def _near(search: Search) -> dict[int, list[Stack]]:
    return {at: some for at, some in search.places.items() if at >= search.farthest - _LOOK_BACK}


def leads_on(search: Search, change: Change) -> bool:
    """Most blind changes fail at the very next word, which is quick to see from the one before."""
    text, stuck, near = search.text, search.farthest, _near(search)
    changed = text[: change.start] + change.text + text[change.end :]
    resumed = change.start + len(change.text)
    # It must get past the change and the old failure, unless nothing is left to get past.
    goal = min(resumed + max(stuck - change.end, 0) + 1, len(changed))
    again = Search(changed, search.start, search.pieces, search.width)
    starts = [position for position in sorted(near, reverse=True) if position <= change.start]
    gets_there = any(again.reaches(goal, position, near[position]) for position in starts[:2])
    search.effort += again.effort
    return gets_there


def _habits(text: str, start: int, stuck: int) -> Iterator[Change]:
    for habit in HABITS:
        for match in habit.pattern.finditer(text):
            is_near = match.end() >= stuck - (2 if match[0] else 1)
            if match.start() <= stuck + 2 and (is_near or (match[0] and match.start() >= start)):
                new = habit.rewrite(match)
                guesses = meaning.altered(match[0], new) if habit.is_guess else ()
                cost = habit.cost + _FAR * (not is_near)
                yield Change(cost, *match.span(), new, habit.sure, guesses=guesses)


def _bracketed(text: str, position: int, stuck: int, names: Names) -> Iterator[Change]:
    """A name with no brackets, the wrong ones, or only one."""
    start = position + (text[position : position + 1] in tuple(_OPENING))
    for end in range(start + 1, min(start + 9, len(text) + 1)):
        closed = end + (text[end : end + 1] in tuple(_CLOSING))
        if closed >= stuck:
            for written in names.get(text[start:end], ()):
                yield Change(0.25, position, closed, written, sure=True)
                yield Change(0.6, position, closed, f"一张{written}", guesses=("数量",))
    if wrapped := re.compile("[〖《〈<(“]([^,:;。]{1,8}?)[】〗》〉>)”]").match(text, position):
        yield Change(0.6, *wrapped.span(), f"【{wrapped[1]}】")


@cache
def _spellings() -> dict[str, list[tuple[str, str]]]:
    """Each spelling and its terminal, under the sounds of its first two characters."""
    pairs = [pair for found in lexicon().by_initial.values() for pair in found]
    pairs += [(one, terminal) for terminal, some in SAMPLES.items() for one in some]
    index: dict[str, list[tuple[str, str]]] = {}
    for pair in pairs:
        if not pair[0].isascii():
            for sound in {sound for char in pair[0][:2] for sound in likeness.blurred(char)}:
                index.setdefault(sound, []).append(pair)
    return index


def _misspelt(search: Search, position: int, stacks: list[Stack], stuck: int) -> Iterator[Change]:
    text = search.text
    sounds = {sound for char in text[position : position + 2] for sound in likeness.blurred(char)}
    pairs = [pair for sound in sorted(sounds) for pair in _spellings().get(sound, ())]
    letters = re.compile("[a-z]{2,}").match(text, position)
    if letters:
        pairs = [pair for found in _spellings().values() for pair in found]
    allowed, bits = automaton().allowed(stacks), automaton().bits
    for word, terminal in dict.fromkeys(pairs):
        if position + len(word) + 1 < stuck or not allowed & bits[terminal]:
            continue
        if letters:
            spelt = "".join(next(iter(pinyin.readings(char)), "") for char in word)
            costs = [(likeness.NEAR_SOUND, len(spelt))] if letters[0] == spelt else []
        else:
            found = likeness.distances(text[position : position + len(word) + 2], word)
            costs = sorted((cost, size) for size, cost in enumerate(found) if size)[:2]
        for cost, size in costs:
            if 0 < cost <= likeness.tolerance(word) and position + size >= stuck:
                typed = text[position : position + size]
                sure = likeness.sounds_the_same(typed, word) or sorted(typed) == sorted(word)
                blind = cost > 0.7 and not sure
                if not blind or _is_slip(typed, word):
                    yield Change(cost, position, position + size, word, sure, blind)


@cache
def _known_characters() -> frozenset[str]:
    return frozenset("".join(word for pairs in _spellings().values() for word, _ in pairs))


def _is_slip(typed: str, word: str) -> bool:
    """Some of the word is there and nothing else is, but for characters that sound like it."""
    sounds = {sound for char in word for sound in likeness.blurred(char)}
    is_like = all(not sounds.isdisjoint(likeness.blurred(char)) for char in typed)
    return is_like and not (len(typed) == 1 and meaning.altered(typed, word))


@cache
def _first_terminals(word: str) -> list[str]:
    known = lexicon()
    fixed = [name for one, name in known.by_initial.get(word[0], ()) if word.startswith(one)]
    return fixed + [name for name, some in SAMPLES.items() if word.startswith(some)]


def _inserted(position: int, stacks: list[Stack], stuck: int) -> Iterator[Change]:
    allowed, bits = automaton().allowed(stacks), automaton().bits
    for word, cost in _LEFT_OUT.items():
        if any(allowed & bits[terminal] for terminal in _first_terminals(word)):
            yield Change(cost + 0.02 * (position < stuck), position, position, word, blind=True)


def _dropped(text: str, stuck: int) -> Iterator[Change]:
    for start in range(max(stuck - 3, 0), stuck + 1):
        for end in range(max(stuck, start + 1), min(start + 6, len(text)) + 1):
            gone = text[start:end]
            # Two numbers run together would make a third that nobody wrote.
            joins = start and _DIGITS.issuperset(text[start - 1] + (text[end : end + 1] or " "))
            if set(gone) & set("【】〖〗“”") or joins:
                continue
            is_stray = len(gone) == 1 and gone not in _known_characters() and not gone.isascii()
            if text.endswith(gone, 0, start) and not set(gone) & _WEIGHTY:
                yield Change(0.3, start, end, "", sure=True)
            elif is_stray or _FILLER.issuperset(gone):
                yield Change(
                    0.55 + (0.45 if is_stray else 0.3 * len(gone)), start, end, "", blind=True
                )


def _swapped(text: str, stuck: int, boundaries: list[int]) -> Iterator[Change]:
    """The last word or two that were read belong after what comes next."""
    for start in [one for one in boundaries if one < stuck][-3:]:
        for end in range(stuck + 1, min(stuck + 6, len(text)) + 1):
            if not set(text[start:end]) & set(",:;。 ."):
                yield Change(1.0, start, end, text[stuck:end] + text[start:stuck], blind=True)
