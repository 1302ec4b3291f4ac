"""The grammar and the vocabulary agree, and every phrase works from source to play."""

import logging
import re
from dataclasses import fields, is_dataclass

import lark
import pytest

from audit import AuditedGame
from sgc import grammar
from sgc.compiler.emit.loader import load
from sgc.compiler.syntax.tree import Phrase
from sgc.compiler.vocabulary import ENTRIES
from sgc.compiler.vocabulary.examples import example_line
from sgc.grammar.spellings import SYNONYMS
from sgc.runtime import script
from sgc.runtime.game import play_out
from support import compiled, general

NAMED = "随机事件 某个事件\n  效果：摸一张牌\n" + general("某人").replace(
    "男\n", "男\n  技能 某个技能\n    结束阶段，你可以摸一张牌\n"
)


def test_grammar_has_no_conflicts(caplog):
    with caplog.at_level(logging.DEBUG, logger=lark.logger.name):
        grammar.build(debug=True)
    assert [record.message for record in caplog.records if "conflict" in record.message] == []


def test_each_phrase_of_the_grammar_has_one_entry():
    phrases = grammar.read("phrases.lark")
    assert set(re.findall(r"-> (\w+)", phrases)) == set(ENTRIES)


def test_synonyms_stand_for_words_of_the_grammar():
    assert set(SYNONYMS) <= {terminal.pattern.value for terminal in grammar.parser().terminals}


def test_templates_call_only_what_the_runtime_offers():
    templates = " ".join(e.python + " " + getattr(e, "able", "") for e in ENTRIES.values())
    assert [name for name in re.findall(r"rt\.(\w+)", templates) if not hasattr(script, name)] == []


def phrases_in(node):
    if isinstance(node, Phrase):
        yield node.name
    if isinstance(node, list | tuple):
        for item in node:
            yield from phrases_in(item)
    elif isinstance(node, dict):
        yield from phrases_in(list(node.values()))
    elif is_dataclass(node):
        yield from phrases_in([getattr(node, f.name) for f in fields(node) if f.name != "span"])


def holder(name, entry, line):
    if entry.refers == "equipment":
        return f"防具 {name}\n  {line}\n牌堆 {name}\n  【{name}】：黑桃 1 2 3 4 5 6 7 8 9\n"
    return general(name, line)


def written(compilation):
    program = compilation.program
    skills = {g.source.name: g.skills[0] for g in program.generals if g.pack == "custom"}
    return skills | {card.source.name: card for card in program.cards if card.pack == "custom"}


@pytest.fixture(scope="module")
def examples():
    return compiled(NAMED + "".join(holder(n, e, example_line(e)) for n, e in ENTRIES.items()))


def test_each_example_uses_its_phrase(examples):
    found = written(examples)
    unused = [name for name in ENTRIES if name not in phrases_in(found[name].source.clauses)]
    # The parser rewrites 其本回合… as 本回合，其…, so that phrase leaves no trace.
    assert unused == ["timed"]


def test_card_text_of_an_example_is_source_that_prints_the_same(examples):
    """Where the text uses only the language's own words, a designer can paste it back."""
    texts = {name: one.text for name, one in written(examples).items()}
    # These print words or layout that only a card has.
    texts = {n: t for n, t in texts.items() if not re.search("1\\.|本方", t)}
    again = compiled(NAMED + "".join(holder(n, ENTRIES[n], text) for n, text in texts.items()))
    assert {name: one.text for name, one in written(again).items()} == texts


def test_each_example_survives_random_play(examples):
    """Both lords get a few examples at a time, and so meet them in fights and on the map."""
    content = load(examples.program)
    holders = [content.generals[name] for name in ENTRIES if name in content.generals]
    fired = set()
    for seed, start in enumerate(range(0, len(holders), 8)):
        extra = tuple(one.skills[0] for one in holders[start : start + 8])
        game = AuditedGame(content, seed)
        game.rules = type(game.rules)(
            **vars(game.rules) | {"max_strategic_turns": 60, "max_rounds": 3}
        )
        game.pool = [
            type(one)(**vars(one) | {"skills": one.skills + extra}) for one in game.pool[:16]
        ]
        fired |= set(play_out(game).fired)
    assert len(fired & {f"{name}1" for name in ENTRIES}) > len(holders) / 2
