"""For words that mean nothing where they stand: the nearest phrases that would."""

import math
import re
from collections import Counter
from contextlib import suppress
from functools import cache

from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax.automaton import END, automaton
from sgc.compiler.syntax.folding import widen
from sgc.compiler.syntax.lexer import Search
from sgc.compiler.syntax.lexicon import lexicon
from sgc.compiler.syntax.lines import LineParser, Reading
from sgc.compiler.syntax.outline import Line
from sgc.compiler.syntax.spacing import squeeze
from sgc.compiler.syntax.tree import phrases
from sgc.compiler.vocabulary import ENTRIES
from sgc.compiler.vocabulary.entry import Sort
from sgc.compiler.vocabulary.examples import example_line
from sgc.compiler.vocabulary.shapes import shape
from sgc.grammar.samples import PLACEHOLDERS, SAMPLES

MAX_SHOWN = 3
_MAX_TRIED = 16
_MAX_LISTED = 12
_MOST_COMPARED = 8
# So many phrases have these that sharing one says nothing.
_COMMON = re.compile(
    "角色|一[名张]|其他|可以|本?回合|阶段|目标|使用|手牌|武将牌|所有|任意|结算结束|选择(?!一[项种])"
    "|[的了于为与和或以你其此牌]"
)
# A phrase is listed only if it is nearly as like the words as the likest.
_NEARLY = 0.7


def _grams(text: str) -> set[str]:
    runs = re.findall("[一-鿿]+", text)
    return {run[n : n + size] for run in runs for size in (1, 2) for n in range(len(run))}


def _pairs(text: str) -> set[str]:
    """The words of two characters that could tell what it is about."""
    return {gram for gram in _grams(_COMMON.sub(" ", text)) if len(gram) == 2}


def _wording(name: str) -> str:
    return re.sub(r"\{.*?\}", " ", ENTRIES[name].text)


@cache
def _index() -> dict[str, dict[str, float]]:
    """For each character and pair, the phrases that have it, weighted by how telling it is."""
    wording = {name: _grams(_wording(name)) for name in ENTRIES}
    meaning = {name: _grams(one.meaning) for name, one in ENTRIES.items()}
    index: dict[str, dict[str, float]] = {}
    for grams, weight in ((meaning, 0.12), (wording, 1.0)):
        counts = Counter(gram for found in grams.values() for gram in found)
        for name, found in grams.items():
            for gram in found:
                rarity = math.log(len(ENTRIES) / counts[gram])
                index.setdefault(gram, {})[name] = (
                    weight * rarity / len(wording[name] or "?") ** 0.3
                )
    return index


def like(text: str) -> list[tuple[str, float]]:
    """The names of the phrases that share most with the text, the nearest first."""
    scores: dict[str, float] = {}
    for gram in sorted(_grams(text)):
        for name, weight in _index().get(gram, {}).items():
            scores[name] = scores.get(name, 0) + weight
    return sorted(scores.items(), key=lambda pair: -pair[1])


@cache
def _fragment(name: str) -> str:
    """The part of its example that is the phrase itself."""
    for text in example_line(ENTRIES[name]).split("\n"):
        folded = squeeze(Line.alone(text).text).text
        with suppress(Fault):
            phrase = LineParser().parse(Line.alone(folded), "member_line")
            for found in phrases(phrase):
                if found.name == name:
                    return found.span.text
    return ""


def suggestions(reading: Reading) -> str:
    """Empty if there is nothing better to say than the general hint."""
    text = squeeze(reading.line.text).text
    search = Search(text, reading.start, reading.pieces)
    if search.run():
        return ""
    lines = _next_words(search)
    if reading.start == "member_line" or text.startswith("应有"):
        lines += _nearest(search, reading)
    return "\n".join(lines)


def _next_words(search: Search) -> list[str]:
    stuck = search.farthest
    terminals = automaton().expected(search.places[stuck])
    words = dict.fromkeys(map(_describe, terminals))
    return [f"这里可以接：{'、'.join(words)}。"] if stuck and len(words) <= _MAX_LISTED else []


def _describe(terminal: str) -> str:
    if terminal == END:
        return "行尾"
    if terminal in ("NUMBER", "SEVERAL", "RANK"):
        return "数字"
    if terminal in PLACEHOLDERS:
        return PLACEHOLDERS[terminal]
    return f"“{widen(lexicon().words.get(terminal) or SAMPLES[terminal][0])}”"


def _nearest(search: Search, reading: Reading) -> list[str]:
    text, stuck = search.text, search.farthest
    start = max(text.rfind(mark, 0, stuck) for mark in ",:;。") + 1
    unknown = re.split("[,:;。]", text[stuck:])[0]
    # The word at the failure, and the two characters before it, which may be its beginning.
    around = text[max(start, stuck - 2) : stuck] + unknown[:_MOST_COMPARED]
    related = [
        one
        for one in like(around + unknown[_MOST_COMPARED:])
        if _pairs(around) & _pairs(_wording(one[0]))
        and not text[:stuck].endswith(ENTRIES[one[0]].text)
        # After 你可以, a timing would be a far-fetched way to go on.
        and (ENTRIES[one[0]].sort is not Sort.TIMING or "可以" not in text[start:stuck])
    ]
    ranked = [name for name, score in related if score >= _NEARLY * related[0][1]]
    places = sorted(position for position in search.places if position >= start)
    fitting = [
        name
        for name in ranked[:_MAX_TRIED]
        if any(_fits(name, text[:n], reading) for n in places if _begins(name, text[n:stuck]))
    ][:MAX_SHOWN]
    shown = [f"{shape(ENTRIES[n])}，如：{_example(n, reading)}" for n in fitting]
    return ["这里能用的说法有：", *shown] if shown else []


def _example(name: str, reading: Reading) -> str:
    if reading.start in ("test_line", "seated_line"):
        return widen(_fragment(name))
    return example_line(ENTRIES[name]).replace("\n  ", " / ")


def _begins(name: str, read: str) -> bool:
    """Whether what has been read could be the start of the phrase, and not something before it."""
    return (
        not read
        or (_fragment(name)[:1] == read[0] and read[0] in ENTRIES[name].text)
        or (ENTRIES[name].sort is Sort.MODIFIER and read[-1] in ENTRIES[name].text)
    )


def _fits(name: str, lead: str, reading: Reading) -> bool:
    fragment = _fragment(name)
    if reading.pieces:
        fragment = fragment.replace("你", reading.pieces[0])
    search = Search(lead + fragment, reading.start, reading.pieces)
    return bool(fragment) and (search.run() or search.farthest == len(search.text))
