"""The grammar and the vocabulary agree, and every phrase works from source to play."""

import ast
import re
from functools import cache
from inspect import signature

from sgc import grammar
from sgc.compiler.backends.python.loader import load
from sgc.compiler.backends.python.package import emit_package
from sgc.compiler.check.scope import NEEDS
from sgc.compiler.ir.walking import terms
from sgc.compiler.pipeline import compile_paths
from sgc.compiler.syntax.lexicon import lexicon
from sgc.compiler.syntax.subjects import OF_NO_PIECE, RATES
from sgc.compiler.syntax.tree import phrases
from sgc.compiler.vocabulary import ENTRIES
from sgc.compiler.vocabulary.entry import ModifierEntry
from sgc.compiler.vocabulary.terms import Call
from sgc.runtime import script
from tests.helpers.audit import play_with
from tests.helpers.skill_maker import NAMED, OF_ROLES, examples, holders, seated_examples, written
from tests.helpers.support import PHRASES, ROOT, compiled, general

# Brings about what chance seldom does.
STAGE_HAND = """
    回合开始时，令一名友军加入遭遇战
    当你进入遭遇战后：
      获得两枚“忍”标记并获得2点护甲，横置，获得〖某个技能〗，废除宝物栏
      明置一张手牌，洗牌，重铸一张牌，将一张牌置于武将牌上，称为“粮”
    每场遭遇战限一次，结束阶段，复原武将牌，移去一张“粮”，获得一个额外的回合
    每场遭遇战限一次，当你受到伤害后，翻面，跳过出牌阶段
    每场遭遇战限一次，准备阶段，加1点体力上限，减1点体力上限，将一张手牌交给一名其他角色
"""
# By line: those that cannot hold where their example stands; that fire uncounted; and that need
# more luck than short games have. Each has a scenario.
NEVER_FIRE = """
    is_dying on_standby not_fighting face_down recorded beside terrain_beside has_won_game game_over
    change_suit disable disable_all identity
    invoke_more set_invocations
    other_gender unlike_gender killed no_distance_limit may_reach one_from gained_by guarded as_held
"""
# What no example needs.
RARE = general(
    "少见",
    "当你需要打出【闪】时，你可以视为打出一张【闪】",
    "结束阶段，令一名友军获得此技能\n你的手牌上限-X，X为轮数",
    "出牌阶段，清除记录",
)


def test_each_phrase_of_the_grammar_has_one_entry():
    phrases, structure = (
        set(re.findall(r"-> (\w+)", grammar.source(parts)))
        for parts in (grammar.PHRASES, grammar.STRUCTURE)
    )
    assert phrases <= set(ENTRIES) <= phrases | structure


def test_each_wording_has_the_parts_of_its_entry():
    arities = grammar.load().arities
    assert [name for name, one in ENTRIES.items() if arities[name] != len(one.slots)] == []


def test_each_reference_has_a_message_for_when_nothing_is_there_to_refer_to():
    assert {one.refers for one in ENTRIES.values()} - {""} <= set(NEEDS)


def test_synonyms_stand_for_words_of_the_grammar():
    assert set(lexicon().synonyms) - set(lexicon().words.values()) == set()


@cache
def programs():
    return [examples().program, compile_paths([PHRASES]).program, compiled(RARE).program]


def test_each_operation_of_the_vocabulary_and_the_checker_is_in_a_program_tried_here():
    paths = [p for name in ("vocabulary", "check") for p in (ROOT / "compiler" / name).glob("*.py")]
    written = {name for p in paths for name in re.findall(r"\bop\.(\w+)", p.read_text("utf-8"))}
    abilities = [one.everything for program in programs() for one in program.worded]
    assert written - {one.op for one in terms(abilities) if isinstance(one, Call)} == set()


def test_generated_code_calls_only_what_the_runtime_offers_as_it_offers_it():
    sources = [source for program in programs() for source in emit_package(program).values()]
    calls = [
        n for source in sources for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Call)
    ]
    ours = [one for one in calls if re.fullmatch(r"rt\.\w+", ast.unparse(one.func))]
    assert len({one.func.attr for one in ours}) > 180
    for one in ours:
        keywords = {keyword.arg: None for keyword in one.keywords}
        signature(getattr(script, one.func.attr)).bind(*one.args, **keywords)


def test_each_example_uses_its_phrase():
    found = written(seated_examples("身份局")) | written(examples())
    unused = [
        name for name in ENTRIES if name not in (one.name for one in phrases(found[name].source))
    ]
    # The parser rewrites 其本回合… as 本回合，其…, so that phrase leaves no trace.
    assert unused == ["timed"]


def test_card_text_of_an_example_is_source_that_prints_the_same():
    """A designer can paste a card's text back."""
    texts = {name: one.text for name, one in written(examples()).items()}
    assert {name: one.text for name, one in written(compiled(holders(texts))).items()} == texts
    texts = {name: written(seated_examples("身份局"))[name].text for name in OF_ROLES}
    again = compiled(holders(texts), mode="身份局")
    assert {name: one.text for name, one in written(again).items()} == texts


def test_each_example_fires_in_random_play():
    content = load(examples().program)
    waiting = [content.generals[name].skills[0] for name in ENTRIES if name in content.generals]
    waiting = [skill for skill in waiting if skill.name[:-1] not in NEVER_FIRE.split()]
    hand = load(compiled(NAMED + general("场务", STAGE_HAND)).program).generals["场务"].skills
    # The first round is audited. The rest are quicker, and have help.
    for seed in range(0, 800, 40):
        fired, helpers = set(), hand if seed else ()
        for number, start in enumerate(range(0, len(waiting), 12)):
            skills = [*helpers, *waiting[start : start + 12]]
            fired |= set(play_with(content, skills, seed + number, audited=not seed))
        waiting = [skill for skill in waiting if skill.name not in fired]
    assert " ".join(skill.name[:-1] for skill in waiting) == ""


def test_only_a_piece_is_carried_on_from_a_modifier_as_the_next_subject():
    modifiers = [one for one in ENTRIES.values() if isinstance(one, ModifierEntry)]
    carried = [one for one in modifiers if one.name not in OF_NO_PIECE]
    assert {one.slots[one.name in RATES].type for one in carried} == {"piece"}
