"""Makes the TextMate grammar that colours .sg files, from the language's own grammar.

Run `python -m sgc.compiler.apps.editor.highlighting` to rewrite grammar/vscode/sg.tmLanguage.json.
The patterns keep to what Oniguruma and Python's `re` read alike, so that tests can run them.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from pathlib import Path

from sgc import grammar
from sgc.compiler.syntax import modes
from sgc.compiler.syntax.definitions import RULE_NUMBERS
from sgc.compiler.syntax.folding import narrow
from sgc.compiler.syntax.lexicon import lexicon
from sgc.compiler.syntax.lines import CARD_PREFIXES
from sgc.compiler.syntax.members import FIELDS
from sgc.compiler.vocabulary import ENTRIES
from sgc.compiler.vocabulary.entry import Sort
from sgc.grammar.rules import Rule
from sgc.grammar.samples import SAMPLES

FILE = Path(grammar.__file__).parent / "vscode" / "sg.tmLanguage.json"
COMMAND = "python -m sgc.compiler.apps.editor.highlighting"

# Scopes that the usual themes tell apart. A plain word has no colour, but is matched all the
# same, so that no shorter word is coloured inside it.
PLAIN = "meta.word.sg"
TAG = "storage.modifier.tag.sg"
CONTROL = "keyword.control.sg"
TIMING = "support.type.timing.sg"
PIECE = "variable.other.piece.sg"
ACTION = "support.function.action.sg"
BLOCK = "storage.type.sg"
FIELD = "keyword.other.field.sg"
NAME = "entity.name.type.sg"
TEXT = "string.unquoted.sg"
NUMBER = "constant.numeric.sg"
COMMENT = "comment.line.number-sign.sg"

# The words of these rules, and of the phrases of these sorts. A word with several jobs goes by
# the first, so 的 and 牌 are plain although actions have them, and 使用 is always an action.
_JOBS: tuple[tuple[str, str, tuple[Sort, ...]], ...] = (
    (PLAIN, "zone comparison", (Sort.CARDS, Sort.AMOUNT, Sort.SOURCE, Sort.KIND, Sort.PLACE)),
    (PLAIN, "", (Sort.ATTRIBUTE, Sort.NUMBER, Sort.CONDITION, Sort.SKILL)),
    (TAG, "tag switch", ()),
    (TIMING, "moment phase period each_period turn_side limit key again nth duration", ()),
    (CONTROL, "when if_ else_ may must repeat for_each for_pieces joint chance instead", ()),
    (PIECE, "role usual_role neighbour side gender team", (Sort.PIECE,)),
    (PLAIN, "", (Sort.TRAIT,)),
    (ACTION, "fetch step usage laying play plain_play", (Sort.ACTION, Sort.MODIFIER)),
    (TIMING, "", (Sort.TIMING, Sort.CIRCUMSTANCE, Sort.DURATION)),
)
# Punctuation, measure words and the like, which the table would take for what they stand beside.
_PLAIN_WORDS = ", : ; 。 名 点 个 枚 项 对 从 至 于 体力 标记 势力 护甲 先手 随机事件"
# These turn up inside other phrases too, but are known by their first job.
_PINNED = {
    CONTROL: "可以 须 若 否则 当 然后",
    PIECE: "你 其 目标 角色 其他 伤害来源 使用者 敌军 友军",
    TIMING: "时 后 回合 阶段 出牌阶段 摸牌阶段 本回合 本阶段 每回合",
    ACTION: "摸 弃置 获得 使用 打出 失去 回复 造成 受到 展示 令",
}

_ALONE = ("可以重铸", "只印不玩", "只用于模式")

Pattern = dict[str, object]


def scopes() -> dict[str, str]:
    """The scope of each spelling of each word."""
    jobs: dict[str, int] = {}
    for rule in grammar.load().rules:
        job = _job(rule)
        for word in _words(rule):
            jobs[word] = min(job, jobs.get(word, job))
    found = {word: _JOBS[job][0] if job < len(_JOBS) else PLAIN for word, job in jobs.items()}
    found |= dict.fromkeys(_PLAIN_WORDS.split(), PLAIN)
    found |= {word: scope for scope, words in _PINNED.items() for word in words.split()}
    found = {word: scope for word, scope in found.items() if not re.fullmatch("[0-9A-Z]", word)}
    others = {other: found[word] for word in found for other in lexicon().synonyms.get(word, ())}
    return others | found


def _job(rule: Rule) -> int:
    origin, entry = rule.origin, ENTRIES.get(rule.name)
    by_rule = [job for job, (_, rules, _) in enumerate(_JOBS) if origin in rules.split()]
    by_sort = [job for job, (_, _, sorts) in enumerate(_JOBS) if entry and entry.sort in sorts]
    return [*by_rule, *by_sort, len(_JOBS)][0]


def _words(rule: Rule) -> list[str]:
    known = lexicon().words
    names = [name for name in rule.symbols if name in known or name in SAMPLES]
    # The other terminals are names and numbers, which have patterns of their own.
    listed = [name for name in names if name not in ("NUMBER", "VARIABLE", "ALIAS", "RANK")]
    return [
        word for name in listed for word in ([known[name]] if name in known else _samples(name))
    ]


def _samples(terminal: str) -> list[str]:
    return [word for word in SAMPLES.get(terminal, ()) if not _is_count(word)]


def _is_count(word: str) -> bool:
    """一张 is one word to the parser, but should look like 两张."""
    return bool(re.fullmatch(f"(?:{_terminal('NUMBER')})[张点个]?", word))


def _listed(*rules: str) -> list[str]:
    words = [w for rule in grammar.load().rules if rule.origin in rules for w in _words(rule)]
    return [spelling for word in words for spelling in (word, *lexicon().synonyms.get(word, ()))]


@cache
def _typed_as() -> dict[str, str]:
    """Every character that is read as each of the grammar's."""
    found = defaultdict[str, str](str)
    for char in map(chr, range(0x10000)):
        if narrow(char) != char:
            found[narrow(char)] += char
    return dict(found)


def _chars(chars: str) -> str:
    """For the inside of a character class."""
    return re.escape("".join(char + _typed_as().get(char, "") for char in chars))


def _one(char: str) -> str:
    return f"[{_chars(char)}]" if char in _typed_as() else re.escape(char)


def _any(words: Iterable[str]) -> str:
    ordered = sorted(set(words), key=lambda word: (-len(word), word))
    return "|".join("".join(map(_one, word)) for word in ordered)


def _terminal(name: str) -> str:
    return lexicon().patterns[name].pattern.replace("0-9", "0-9０-９")


def _between(left: str, right: str) -> str:
    return f"{_one(left)}[^{_chars(left + right)}]+{_one(right)}"


def _whole(scope: str, pattern: str) -> Pattern:
    return {"name": scope, "match": pattern}


def _parts(pattern: str, *scopes: str) -> Pattern:
    captures = {str(group): {"name": scope} for group, scope in enumerate(scopes, 1)}
    return {"match": pattern, "captures": captures}


def _line_openings() -> list[Pattern]:
    colon, blocks = rf"\s*{_one(':')}", _any(_listed("block_kind"))
    rest = rf"(.*?)(?=\s+{_one('#')}|\s*$)"
    label = rf"[^\s{_chars(':,、#')}]+"
    keys = {key for keys in FIELDS.values() for key in keys if key}
    keys |= {*RULE_NUMBERS, *_listed("pile"), "武将池", "应有", "模式"}
    keys |= {key for keys in modes.FIELDS.values() for key in keys}
    return [
        _parts(rf"^({blocks}){rest}", BLOCK, NAME),
        # A file may be indented as a whole.
        _parts(rf"^\s+({blocks})(?=\s+[^\s{_chars(':')}]){rest}", BLOCK, NAME),
        _parts(rf"^\s*({_any(_listed('skill_key'))}){rest}", BLOCK, NAME),
        # In the designer's own prose, # starts no comment.
        _parts(rf"^\s*(描述|裁定|台词|势力颜色){colon}(.*)", FIELD, TEXT),
        _parts(rf"^\s*({_any(_listed('text_key'))}){colon}{rest}", FIELD, TEXT),
        _parts(rf"^\s*({_any(keys)})(?={colon})", FIELD),
        _parts(rf"^\s*({_any([*_listed('role_flag'), *_ALONE])})(?=[\s。]|$)", FIELD),
        _parts(rf"^\s+(身份)(?=\s){rest}", BLOCK, NAME),
        _parts(
            rf"^\s*({_any(_listed('team'))})\s*({label}){colon}\s*({label})", FIELD, PIECE, NAME
        ),
    ]


def _vocabulary() -> list[Pattern]:
    """Of two patterns that match at one place the earlier wins, so longer words come first."""
    words = sorted(
        (-len(word), scope, word) for word, scope in scopes().items() if not _is_count(word)
    )
    return [
        _whole(scope, _any(word for _, _, word in group))
        for (_, scope), group in groupby(words, key=lambda one: one[:2])
    ]


def text() -> str:
    """What the file should hold."""
    letter = "a-zA-Z"
    patterns = [
        _whole(COMMENT, rf"(?<!\S){_one('#')}.*"),
        *_line_openings(),
        _whole("string.other.card.sg", f"[{CARD_PREFIXES}]?{_between('【', '】')}"),
        _whole("string.other.skill.sg", _between("〖", "〗")),
        _whole("string.quoted.double.sg", "|".join([_between("“", "”"), _between('"', '"')])),
        *_vocabulary(),
        _whole(NUMBER, _terminal("CELL")),
        _whole(NUMBER, _terminal("NUMBER")),
        # Alone, or else pinyin that is being typed would flicker.
        _whole(NUMBER, f"(?<![{letter}])[{_chars('XYxyJQK')}](?![{letter}])"),
        _whole(PIECE, f"(?<![{letter}])[{_chars('ABCD')}](?![{letter}])"),
    ]
    whole = {
        "comment": f"Generated. To rewrite it, run: {COMMAND}",
        "scopeName": "source.sg",
        "patterns": patterns,
    }
    return json.dumps(whole, ensure_ascii=False, indent=1) + "\n"


if __name__ == "__main__":
    FILE.write_text(text(), encoding="utf-8", newline="\n")
