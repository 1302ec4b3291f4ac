"""Every phrase and keyword has help that a designer can read, and an example that can be copied."""

import re

import pytest

from sgc import grammar
from sgc.compiler.backends.python.loader import load, run
from sgc.compiler.vocabulary import ENTRIES
from sgc.compiler.vocabulary.examples import example_line
from sgc.compiler.vocabulary.keywords import KEYWORDS, is_whole_file
from sgc.compiler.vocabulary.shapes import shape
from tests.helpers.support import compiled, general

RULES = grammar.source(grammar.STRUCTURE)
# A keyword's key is the word itself for these closed lists.
WORD_LISTS = ("block_kind", "skill_key", "text_key", "number_key", "card_key", "body_key", "tag")
WORD_LISTS += ("mode_member", "mode_text", "mode_number", "mode_list", "role_flag")
# Aliases that only carry a word of those lists, a phrase or punctuation.
CARRIERS = {"skill_header", "text_field", "number_field", "card_field", "body_field"}
CARRIERS |= {"with_each", "as_if", "impersonal", "colon", "comma", "stop"}
CARRIERS |= {"mode_header", "mode_field", "holder_does", "semicolon", "or_else", "step"}
# The parts of 当…时, and of 若…为：…, whose keywords explain them.
CARRIERS |= {"timing", "sequel", "case", "case_value", "case_deed"}
CARRIERS |= {"card_topic", "number_topic", "piece_topic"}
# It would take the whole folder out of the map game.
APART = "modes_only_field"
DEFINED = re.compile(r"^(?:\S+| +技能| +衍生技) (\S+)$", re.MULTILINE)


def words(rule):
    [body] = re.findall(rf"^!{rule}: (.*(?:\n +\|.*)*)", RULES, re.MULTILINE)
    return re.findall('"(.+?)"', body)


def test_each_block_kind_field_tag_and_alias_has_a_keyword():
    wanted = {word for rule in WORD_LISTS for word in words(rule)}
    wanted |= set(re.findall(r"-> (\w+)", RULES)) - CARRIERS - set(ENTRIES)
    assert wanted - set(KEYWORDS) == set()
    # The rest are named after rules.
    assert set(KEYWORDS) - wanted <= set(re.findall(r"^[!?]?(\w+):", RULES, re.MULTILINE))


def test_each_meaning_is_one_short_chinese_sentence():
    def is_sound(meaning):
        is_chinese = len(re.findall("[一-鿿]", meaning)) > len(meaning) / 3
        return is_chinese and re.fullmatch(r"[^。|,;:\s]{5,40}。", meaning)

    helped = [*ENTRIES.items(), *KEYWORDS.items()]
    assert [key for key, one in helped if not is_sound(one.meaning)] == []


def test_each_shape_names_its_parts():
    shapes = [*map(shape, ENTRIES.values()), *(one.shape for one in KEYWORDS.values())]
    assert [one for one in shapes if not one or re.search(r"……|〈〉|[a-z{}|!()\[\]]", one)] == []


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("any_of", "〈条件〉或〈条件〉"),
        ("seated_by", "〈角色〉的〈上家/下家〉"),
        ("damage", "对〈角色〉造成〈数〉点［〈火焰/雷电〉］伤害"),
        ("damage_is", "此伤害〈为/不为〉〈火焰/雷电/属性〉伤害"),
        ("discarded", "当〈角色〉弃置［一张］〈种类〉〈时/后〉"),
    ],
)
def test_shape(name, expected):
    assert shape(ENTRIES[name]) == expected


def test_no_example_is_a_free_action_without_a_limit():
    lines = [*map(example_line, ENTRIES.values()), *(one.example for one in KEYWORDS.values())]
    free = re.compile("(?<!的)(出牌阶段|战略回合)[，：](?!弃置|消耗|将一张牌置于)")
    assert [line for line in lines if free.search(line)] == []


def as_file(number, keyword):
    """Its names are numbered, so examples that share a compile neither clash nor lend any."""
    if not is_whole_file(keyword):
        return general(f"例{number}", keyword.example)
    text = keyword.example
    # A folder is one pack, so the examples of a pack's fields all describe the same one.
    for name in set(DEFINED.findall(text)) - {"江湖"}:
        text = re.sub(f"(?<=[ ：【〖“]){name}(?=$|[，】〗”])", f"{name}{number}", text, flags=re.M)
    return text


def compiled_together(with_tests):
    """Tests are kept apart from the examples that change the map, the rules or the deck."""
    files = [
        as_file(number, keyword)
        for number, keyword in enumerate(KEYWORDS.values())
        if ("\n测试 " in keyword.example) == with_tests and keyword.key != APART
    ]
    compilation = compiled("\n".join(files))
    # A map is noted as taking the bundled one's place.
    # One example has a map of its own, and one names a picture that is not there.
    others = [one for one in compilation.diagnostics if "里的地图" not in one.message]
    assert [one.code for one in others] == ["bad-picture"] * (not with_tests)
    return compilation, files


def test_each_example_compiles():
    load(compiled_together(with_tests=False)[0].program)
    assert "江湖" not in compiled(KEYWORDS[APART].example).program.packs


def test_each_example_of_a_test_passes():
    compilation, files = compiled_together(with_tests=True)
    content = load(compilation.program)
    assert [run(content, one).failure or "" for one in compilation.scenarios] == [""] * len(files)
