"""Whole games, and the bot's plans, on a map with terrain, tokens and a victory of its own."""

from contextlib import suppress
from dataclasses import replace
from functools import cache

import pytest

from sgc.compiler.backends.python.loader import load
from sgc.compiler.pipeline import compile_paths
from sgc.runtime import Act, Question, SmartBot
from sgc.runtime.game import play_out
from sgc.runtime.model.state import GameOver
from sgc.runtime.scenario.actor import Stop
from sgc.runtime.scenario.layout import Layout
from sgc.runtime.simulation import Match, play_match
from sgc.runtime.views import view as views
from tests.helpers.audit import AuditedGame, audited_games, jin_content
from tests.helpers.restoring import check_restoring
from tests.helpers.support import JIN, compiled, general, scenario


@cache
def short_games():
    content = jin_content()
    content.rules = replace(content.rules, max_strategic_turns=40, max_rounds=3)
    return content


def test_random_games_keep_every_invariant_and_secret():
    fired = audited_games(short_games(), range(6))
    assert {"屯田", "烧锁", "磁石", "刺探", "平吴"} <= set(fired)


@pytest.mark.parametrize(
    ("question", "answer"), [("sees_token", True), ("knows_general", True), ("sees_token", False)]
)
def test_the_audit_catches_a_view_that_shows_too_much_or_forgets(monkeypatch, question, answer):
    monkeypatch.setattr(views, question, lambda *_: answer)
    with pytest.raises(AssertionError):
        play_out(AuditedGame(short_games(), 0))


def test_games_restored_at_random_free_actions_finish_identically():
    assert sum(check_restoring(short_games(), short_games(), seed) for seed in range(4)) > 8


def test_smart_games_are_won_in_both_ways():
    content, ways = load(compile_paths([JIN]).program), set()
    for seed in range(60):
        if (result := play_match(content, Match(("smart", "smart")), seed)).winner is not None:
            ways.add(result.won_by)
        if len(ways) > 1:
            break
    assert ways == {"", "夺城"}


# The map and its rule, with generals that have no skill to distract the bot.
PLAIN = (
    (JIN / "pack.sg").read_text("utf-8")
    + general("白丁")
    + general("弱卒", hp=1)
    + general("伏兵", "地图技，战略回合限一次，在一个空格子上暗置一枚“陷阱”")
)


def first_turn(*lines):
    """The pieces, once the bot has played the south's strategic turn or started a fight."""

    class OneTurn(SmartBot):
        def choose(self, decision):
            if decision.side or decision.question is Question.PLAY:
                raise Stop
            if (option := super().choose(decision)).act is Act.FIGHT:
                fought.append(option)
                raise Stop
            return option

    fought = []
    compilation = compiled(PLAIN + scenario(*lines, "从我方的战略回合开始", "应有：甲未死亡"))
    table = Layout(load(compilation.program), compilation.scenarios[0].table, OneTurn())
    with suppress(Stop, GameOver):
        table.play()
    return table.pieces, fought


def test_it_takes_the_second_city_that_its_victory_needs():
    pieces, _ = first_turn(
        "我方 甲：白丁，位于b5", "我方 丙：白丁，位于e4", "敌方 乙：白丁，位于a1"
    )
    assert (pieces["甲"].cell, pieces["丙"].cell) == ("b5", "d5")


def test_it_attacks_a_holder_of_its_cities_and_not_a_weaker_enemy():
    pieces, fought = first_turn(
        "我方 甲：白丁，位于b3",
        "敌方 乙：白丁，位于b1",
        "敌方 丙：白丁，位于d1",
        "敌方 丁：弱卒，位于b5",
    )
    assert fought and pieces["甲"].cell == "b2"


def test_it_goes_round_a_mountain_when_that_costs_less():
    pieces, fought = first_turn("我方 甲：白丁，位于a3", "敌方 乙：弱卒，位于b5")
    assert fought and pieces["甲"].cell == "b4"


def test_it_keeps_off_a_token_that_it_has_not_seen():
    lines = ("我方 甲：白丁，位于d4", "敌方 乙：弱卒，位于e1")
    ends = {
        cell: first_turn(*lines, f"{cell}上：乙暗置的“陷阱”")[0]["甲"].cell for cell in ("d2", "e3")
    }
    assert all(end != cell for cell, end in ends.items())
