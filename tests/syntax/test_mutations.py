"""Whatever is done to any kind of block or line, the result is a build or located messages.

For a longer run: python -m tests.syntax.test_mutations FIRST_SEED COUNT.
"""

import re
import sys
from collections import defaultdict
from functools import cache
from random import Random
from typing import NamedTuple

from sgc import grammar
from sgc.compiler.advice.codes import CODES
from sgc.compiler.apps.editor.completion import complete
from sgc.compiler.apps.editor.hover import hover
from sgc.compiler.apps.editor.navigation import definition_at
from sgc.compiler.apps.tools.formatting import formatted
from sgc.compiler.backends.python.loader import load
from sgc.compiler.check.packs import read_file
from sgc.compiler.source import SourceFile
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.members import FIELDS, KEYS
from tests.helpers.support import ROOT, bundled, compiled, project_of, shown
from tests.scripts.mistakes import game_of

DATA = ROOT / "tests" / "data"
# These leave no phrase of their own name.
NO_LINE = "phase_skill just_once for_good mark_aside caused_state"
ODD = [
    *"，：；。、（）【】〖〗“”#+-.XxA0 \t\n\r\u3000\u200b\u2028𠮷\x00\x1b\\{}",
    "9999",
    "否则",
    "\n  ",
]


class Sample(NamedTuple):
    """A whole block that compiles by itself, and one of its lines."""

    lines: tuple[str, ...]
    at: int


@cache
def samples():
    """By kind of line: each rule of the grammar that it uses, and each field and block."""
    found = defaultdict(list)
    paths = [*(ROOT / "cards").rglob("*.sg"), DATA / "rare-lines.sg"]
    for parsed in (read_file(path, True) for path in sorted(paths)):
        for top in parsed.blocks:
            readings, first = parsed.under(top), top.span.line
            lines = parsed.file.lines[first - 1 : readings[-1].line.span.line]
            for reading in readings:
                for kind, line in kinds_of(reading):
                    found[kind].append(Sample(lines, line.span.line - first))
    return dict(sorted(found.items()))


def kinds_of(reading):
    phrase, line = reading.phrase, reading.line
    names = [one.name for one in tree.phrases(phrase)]
    if reading.start == "member_line":
        yield f"field {KEYS[phrase.name] if phrase.name in KEYS else phrase.word(0).text}", line
    elif reading.start == "mode_line" and phrase.name in ("mode_field", "mode_header"):
        yield f"mode {phrase.word(0).text}", line
    elif reading.start == "top_line":
        yield f"block {phrase.word(0).text}", line
    yield from ((f"rule {name}", line) for name in names if name in line_rules())
    if "menu" in names:
        yield from (("option", one) for one in line.children)


@cache
def line_rules():
    """Those of sg.lark that make a line or a clause. The phrases inside have tests of their own."""
    own = grammar.source(("sg", "clauses"))
    named = re.findall(r"-> (\w+)", own) + re.findall(r"^([a-z]\w+):", own, re.MULTILINE)
    made = {rule.name for rule in grammar.load().rules}
    return frozenset(named) & made - frozenset(NO_LINE.split())


def mutated(seed):
    """The seeds take the kinds of line in turn, and the first change is to a line of that kind."""
    random, kinds = Random(seed), list(samples().values())
    lines, at = random.choice(kinds[seed % len(kinds)])

    def change(text):
        donor = "\n".join(random.choice(random.choice(kinds)).lines)
        return random.choice(MUTATIONS)(random, text or " ", donor)

    text = "\n".join([*lines[:at], change(lines[at]), *lines[at + 1 :], ""])
    for _ in range(random.choice((0, 0, 0, 1, 4))):
        text = change(text)
    data = text.encode(random.choice(("utf-8", "utf-8", "utf-16", "gb18030")))
    if random.random() < 0.05:
        at = random.randrange(len(data) + 1)
        data = data[:at] + random.randbytes(random.randrange(3)) + data[at + 1 :]
    return data


def splice(random, text, donor):
    """Pieces of other lines get further than noise does."""
    at, start = random.randrange(len(text)), random.randrange(len(donor))
    return text[:at] + donor[start : start + random.randrange(6)] + text[at + random.randrange(4) :]


def scribble(random, text, _):
    at = random.randrange(len(text))
    return text[:at] + random.choice(ODD) + text[at + random.randrange(2) :]


def stutter(random, text, _):
    at = random.randrange(len(text))
    return (
        text[:at] + text[at : at + random.randrange(1, 9)] * random.choice((1, 3, 30)) + text[at:]
    )


def truncate(random, text, _):
    return text[: random.randrange(len(text))]


def swap_parts(separator):
    def swap(random, text, donor):
        parts = text.split(separator)
        at = random.randrange(len(parts))
        parts[at : at + random.randrange(2)] = random.sample(
            donor.split(separator), random.randrange(2)
        )
        return separator.join(parts)

    return swap


def reindent(random, text, _):
    lines = text.split("\n")
    at = random.randrange(len(lines))
    lines[at] = random.choice(("", " ", "  ", "    ", "      ", "\t")) + lines[at].strip()
    return "\n".join(lines)


MUTATIONS = (splice, splice, scribble, stutter, truncate, reindent, *map(swap_parts, "\n，"))


HOLDERS = (
    "武将 试\n  势力：群\n  体力：4\n  技能 试\n  ",
    *(f"{kind} 试\n" for kind in ("锦囊", "基本牌", "延时锦囊", "防具", "随机事件")),
)


def described(seed):
    """A skill, card or event with nothing but a 描述: a printed text, damaged a little."""
    random, program = Random(seed), bundled().program
    skills = [skill.text for general in program.generals for skill in general.skills]
    cards = [card.text for card in program.cards + program.events]
    holder = random.choice((HOLDERS[0], random.choice(HOLDERS)))
    texts = skills if holder is HOLDERS[0] else cards
    text = random.choice(texts)
    for _ in range(random.choice((0, 1, 1, 2))):
        text = random.choice(MUTATIONS)(random, text or " ", random.choice(texts))
    head, _, margin = holder.rpartition("\n")
    lines = [line for line in SourceFile("", text.replace("\0", "")).lines if line.strip()]
    return head + "".join(f"\n{margin}  描述：{line}" for line in lines or ["无"]) + "\n"


def plays(seed):
    compilation = compiled(described(seed))
    load(compilation.program)
    return "paper" not in [one.code for one in compilation.diagnostics]


def survives(seed):
    """Whether it built."""
    project = project_of(mutated(seed))
    [parsed] = project.own_files
    lines, found = parsed.file.lines, project.diagnose(parsed)
    for one in found:
        span = one.span
        assert 1 <= span.column <= span.end <= len(lines[span.line - 1]) + 2
        assert one.code in CODES and shown([one]) and one.as_json()
        assert one.whole_hint or not one.is_error
    random = Random(seed)
    line = random.randrange(len(lines)) + 1
    place = (line, random.randrange(len(lines[line - 1]) + 1) + 1)
    complete(project.game.world, parsed, *place)
    definition_at(project.game.world, parsed, *place)
    hover(project, parsed, *place)
    if any(one.is_error for one in found):
        return False
    tidy = formatted(parsed)
    assert formatted(project_of(tidy).own_files[0]) == tidy
    assert game_of(tidy) == game_of(parsed.file.text)
    assert tidy.count("#") + tidy.count("＃") == parsed.file.text.count("#")
    # A new card or general can still upset another that names it.
    program = project.compile().program
    return bool(program and load(program))


def test_every_kind_of_block_and_line_has_a_sample():
    blocks = re.search("!block_kind:((?:.|\n )*)", grammar.source(grammar.STRUCTURE))[1]
    kinds = {f"block {one}" for one in re.findall('"(.+?)"', blocks)}
    kinds |= {f"field {key}" for keys in FIELDS.values() for key in keys}
    kinds |= {f"rule {name}" for name in line_rules()}
    assert (kinds | {"option"}) - set(samples()) == set()


def test_the_rare_lines_compile_until_they_are_mutated():
    compiled((DATA / "rare-lines.sg").read_text(encoding="utf-8"))


def test_a_mutated_file_builds_or_gets_located_messages():
    seeds = range(len(samples()))
    assert 5 <= sum(map(survives, seeds)) <= len(seeds) - 5


def test_no_description_stops_a_build():
    assert 3 <= sum(map(plays, range(30))) <= 27


if __name__ == "__main__":
    start, count = map(int, sys.argv[1:])
    print(f"{sum(map(survives, range(start, start + count)))} of {count} built")
    print(f"{sum(map(plays, range(start, start + count)))} of {count} descriptions played")
