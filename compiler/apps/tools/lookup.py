"""Answers `sgc doc`: the phrases, keywords and message codes that a word calls to mind."""

import re
from textwrap import indent
from typing import NamedTuple

from sgc.compiler import pinyin
from sgc.compiler.advice.codes import CODES, Code
from sgc.compiler.advice.phrases import like
from sgc.compiler.syntax.folding import fold
from sgc.compiler.syntax.lexicon import lexicon
from sgc.compiler.vocabulary import ENTRIES
from sgc.compiler.vocabulary.entry import Sort
from sgc.compiler.vocabulary.examples import example_line
from sgc.compiler.vocabulary.keywords import KEYWORDS
from sgc.compiler.vocabulary.shapes import shape

MAX_GUESSES = 8
_KEYWORD = "句式和项目"


class Topic(NamedTuple):
    group: str
    shape: str
    meaning: str
    example: str

    @property
    def wording(self) -> list[str]:
        """Its fixed words, with the optional ones and without."""
        fixed = re.sub("〈[^〉/]*〉", "", self.shape)
        return [re.sub("[［］〈〉]", "", one) for one in (fixed, re.sub("［.*?］", "", fixed))]


def topic(key: str) -> Topic | None:
    """By a phrase's name, a rule's name or a keyword."""
    if entry := ENTRIES.get(key):
        return Topic(entry.sort.value, shape(entry), entry.meaning, example_line(entry))
    if keyword := KEYWORDS.get(key):
        return Topic(_KEYWORD, keyword.shape, keyword.meaning, keyword.example)
    return None


def topics() -> list[Topic]:
    return [found for key in (*KEYWORDS, *ENTRIES) if (found := topic(key))]


def answer(query: str) -> str | None:
    word = fold(query).strip(" 【】“”\"'")
    if not word:
        return _contents()
    if code := CODES.get(word.lower()):
        return explain(word.lower(), code)
    found = [one for one in topics() if one.group == word] + _matching(word)
    codes = [f"{name}：{code.title}" for name, code in CODES.items() if word in name + code.title]
    parts = [_listed(list(dict.fromkeys(found)))] if found else []
    parts += ["消息的代号\n" + indent("\n".join(codes), "  ")] if codes else []
    if not parts and (guesses := _guesses(word)):
        parts = [f"没有正好是“{query}”的说法。相近的有：", _listed(guesses)]
    return "\n\n".join(parts) or None


def _matching(word: str) -> list[Topic]:
    if word.isascii() and word.isalpha() and word.upper() not in "XY":
        letters = word.lower()
        return [
            one
            for one in topics()
            if any(pinyin.starts_with(text.removeprefix("当"), letters) for text in one.wording)
        ]
    standard = [key for key, others in lexicon().synonyms.items() if word in others]
    spellings = {word, word.upper(), lexicon().standard(word), *standard}
    found = [t for t in topics() if any(s in text for s in spellings for text in t.wording)]
    found.sort(key=lambda one: len(one.wording[1]))
    return found or [t for t in topics() if any(s in t.meaning + t.example for s in spellings)]


def _guesses(word: str) -> list[Topic]:
    names = [name for name, score in like(lexicon().standard(word))[:MAX_GUESSES] if score > 1]
    return [found for name in names if (found := topic(name))]


def _listed(found: list[Topic]) -> str:
    groups: dict[str, list[str]] = {}
    for one in found:
        example = f"\n{indent(one.example, '      ')}" if "\n" in one.example else one.example
        entry = f"  {one.shape}\n    {one.meaning}\n    例：{example}"
        groups.setdefault(one.group, []).append(entry)
    return "\n\n".join("\n".join([group, *entries]) for group, entries in groups.items())


def explain(name: str, code: Code) -> str:
    parts = [f"{name}：{code.title}（{code.kind}）", code.explanation]
    if code.wrong:
        parts += [
            f"例如：\n{indent(code.wrong, '    ')}",
            f"应写成：\n{indent(code.right, '    ')}",
        ]
    return "\n\n".join(parts)


def _contents() -> str:
    groups = "、".join([_KEYWORD, *(sort.value for sort in Sort)])
    codes = "\n".join(f"  {name:18}{code.title}" for name, code in CODES.items())
    return (
        "查一个词，如：sgc doc 拼点，或者用拼音：sgc doc pd\n\n"
        f"列出一整类，如：sgc doc 时机。类别有：\n  {groups}\n\n"
        f"查消息的代号，如：sgc doc syntax。代号有：\n{codes}"
    )
