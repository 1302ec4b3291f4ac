"""Realistic mistakes are located, and their hints mend them."""

import re

import pytest

from sgc.compiler.syntax.lexicon import lexicon
from sgc.grammar.samples import PLACEHOLDERS, SAMPLES
from tests.helpers.support import diagnose, general, scenario
from tests.scripts import mistakes


@pytest.fixture(scope="module")
def scores():
    return {case.title: mistakes.score(case) for case in mistakes.cases()}


def test_each_mistake_gets_one_message_on_its_line(scores):
    assert len(scores) >= 50
    assert [title for title, score in scores.items() if not score.located] == []


def test_nine_hints_in_ten_mend_the_mistake(scores):
    assert sum(score.mended for score in scores.values()) >= 0.9 * len(scores)


def test_a_certain_fix_is_always_what_was_meant(scores):
    assert sum(score.certain for score in scores.values()) >= 0.25 * len(scores)
    assert [title for title, score in scores.items() if score.certain and not score.as_meant] == []


def test_no_message_shows_the_grammars_own_names(scores):
    names = {name for name in (*lexicon().words, *lexicon().patterns) if len(name) > 2}
    words = {
        word for score in scores.values() for word in re.findall(r"[\w$]+", score.message, re.ASCII)
    }
    assert words & {*names, "$END"} == set()


def test_each_terminal_can_be_shown_to_a_designer():
    known = lexicon()
    assert set(known.patterns) - set(known.words) == {*SAMPLES, *PLACEHOLDERS} - {"PIECE"}
    for terminal, samples in SAMPLES.items():
        assert [
            one for one in samples if not known.patterns[terminal].fullmatch(f"张{one}", 1)
        ] == []


def first_fix(text):
    [found] = diagnose(text)
    return found.fixes[0].edits[0].text if found.fixes else None


def test_a_misspelt_name_gets_the_nearest_of_its_own_kind():
    assert first_fix(general("某", "你不能使用【武中生有】")) == "【无中生有】"
    assert first_fix(general("某", "你视为拥有〖铁奇〗")) == "〖铁骑〗"
    assert first_fix(scenario("我方 甲：张聊", "敌方 乙：关羽", "应有：甲未死亡")) == "张辽"
    # 铁骑 is a skill, and no card is like it.
    assert first_fix(general("某", "你不能使用【铁奇】")) is None


def test_short_names_are_no_typos_of_each_other():
    assert first_fix(general("某", "你不能使用【躲】")) is None
    assert first_fix(general("某", "你不能使用【沙】")) == "【杀】"


@pytest.mark.parametrize(
    "text",
    ["当你受到伤害，摸一张牌", "结束阶段，令敌军翻面", "你不能使用【南蛮】", "结束阶段，摸X张牌"],
)
def test_a_fix_that_chooses_for_the_designer_is_not_certain(text):
    [found] = diagnose(general("某", text))
    assert found.fixes and found.certain_fix is None


def test_an_unknown_word_gets_phrases_that_fit_its_place():
    """The same word is an action in one place and a timing in another."""
    [action] = diagnose(general("某", "结束阶段，你可以大幅度回复全军的士气和体力"))
    [timing] = diagnose(general("某", "当你大幅度回复全军的士气和体力后，摸一张牌"))
    assert "回复〈数〉点体力，如：" in action.hint and "当〈角色〉回复" not in action.hint
    assert "当〈角色〉回复" in timing.hint and "如：当你回复体力后" in timing.hint


@pytest.mark.parametrize("comment", ["#原来是弃2张", "//原来是弃2张"])
def test_a_fix_leaves_a_comments_words_alone(comment):
    [found] = diagnose(general("某", f"结束阶段，摸一张牌{comment}"))
    assert found.span.file.edited(found.fixes[0].edits).endswith("原来是弃2张\n")


@pytest.mark.parametrize("text", ["结束阶段，受到1.5点伤害", "结束阶段，摸1 2张牌"])
def test_no_fix_runs_two_numbers_together(text):
    [found] = diagnose(general("某", text))
    assert not [fix for fix in found.fixes if re.search("[0-9]{2}", fix.lines[0][1])]


def mended(*fields):
    """A general's fields after the first fix, and whether that was certain."""
    [found] = diagnose("武将 某\n  势力：群\n" + "".join(f"  {one}\n" for one in fields))
    lines = found.span.file.edited(found.fixes[0].edits).splitlines()[2:]
    return [line.strip() for line in lines if line], found.certain_fix is not None


def test_a_line_for_the_health_limit_joins_the_health():
    assert mended("体力上限：4") == (["体力：4"], True)
    assert mended("体力：3", "体力上限：4") == (["体力：3/4"], True)
    assert mended("体力上限：４", "体力: 3  # 暂定") == (["体力: 3/4  # 暂定"], True)
    assert mended("体力：4", "体力上限：4") == (["体力：4"], True)
    assert mended("体力：5", "体力上限：4")[1] is False


@pytest.mark.parametrize(
    ("typed", "meant", "certain"),
    [
        ("设计师：青山", "设计：青山", True),
        ("画家：青山", "画师：青山", True),
        ("称号 大侠", "称号：大侠", True),
        ("初始护甲：1", "护甲：1", True),
        ("护甲：1点", "护甲：1", True),
        ("作者：青山", "设计：青山", False),
        ("阵亡台词：后会无期", "台词：后会无期", False),
        ("取景：放大150%", "取景：缩放150%", False),
    ],
)
def test_a_mistyped_field_of_the_card_is_mended(typed, meant, certain):
    assert mended("体力：3", typed) == (["体力：3", meant], certain)


def offered(text):
    """Each fix for a skill's first error, as its title and the line that it gives."""
    first = diagnose(general("某", text))[0]
    return [(fix.title, "".join(line.strip() for _, line in fix.lines)) for fix in first.fixes]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("当你没有手牌时，你不能成为【杀】的目标", "若你没有手牌，你不能成为【杀】的目标"),
        ("结束阶段，摸一张牌，并获得1点护甲", "结束阶段，摸一张牌并获得1点护甲"),
        ("结束阶段，你可以让一个队友翻面", "结束阶段，你可以令一名友军翻面"),
    ],
)
def test_every_rewrite_keeps_the_meaning(typed, meant):
    """A wording that the language has come to read needs no rewrite."""
    found = diagnose(general("某", typed))
    lines = [line for _, line in offered(typed)] if found else [typed]
    assert {
        mistakes.game_of(general("某", one)) == mistakes.game_of(general("某", meant))
        for one in lines
    } == {True}


@pytest.mark.parametrize(
    "text",
    [
        "当你受到或挨到伤害后，摸一张牌",
        "结束阶段，若你的手牌数不为全场倒数最多，摸一张牌",
        "结束阶段，视为使用一张无花色限制的【杀】",
        "当邻座角色令你回复体力后，摸一张牌",
        "结束阶段，你可以翻面或横置，再吃火锅",
        "结束阶段，摸一张牌（若天黑了则不摸）",
        "火锅：结束阶段，你可以吃火锅",
    ],
)
def test_words_that_cannot_be_read_are_not_simply_left_out(text):
    assert offered(text) == []


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("当你受到伤害，摸一张牌", "时机"),
        ("摸一张牌", "时机"),
        ("当你受到伤害后，你不能摸牌", "期限"),
        ("结束阶段，若你造成了伤害，摸一张牌", "期限"),
        ("结束阶段，回复体力", "数量"),
        ("结束阶段，令敌军翻面", "数量"),
        ("当你受到伤害后，其摸一张牌", "对象"),
    ],
)
def test_a_fix_says_what_it_guesses(text, kind):
    titles = [title for title, _ in offered(text)]
    assert kind in titles[0] and all("猜的" in title for title in titles)


@pytest.mark.parametrize("text", ["结束阶段，请大家吃火锅", "结束阶段，选择所有天气中的晴天"])
def test_no_unrelated_phrase_is_listed(text):
    [found] = diagnose(general("某", text))
    assert "能用的说法" not in found.hint
