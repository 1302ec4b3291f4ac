"""What the runtime keeps or skips for speed must never change a game."""

import re
from collections import Counter
from copy import copy
from itertools import permutations

import pytest

from sgc.compiler.backends.python.importing import import_package
from sgc.compiler.backends.python.loader import load, run
from sgc.compiler.backends.python.package import emit_package
from sgc.runtime import RandomBot, play
from sgc.runtime.game import Game, play_out
from sgc.runtime.model.content import General
from sgc.runtime.model.dealer import Dealer
from sgc.runtime.model.hooks import Watcher
from sgc.runtime.model.pool import Pool
from sgc.runtime.model.terms import Deed, Phase
from sgc.runtime.modes.map import passage
from sgc.runtime.rules import card_events, listing
from tests.helpers.audit import mixed_content, mixed_program, with_skills
from tests.helpers.support import bundled_content, compiled, general, passes, scenario


class CheckedGame(Game):
    def note(self, template, *things, only=None):
        listeners, awake = self.listeners, {}
        for topic, everyone in listeners.all.items():
            name = topic if isinstance(topic, str) else topic[0]
            assert all(one.attached for one in everyone)
            if found := tuple(one for one in everyone if not one.sleeps(name)):
                awake[topic] = found
            if not isinstance(topic, str):
                owned = listeners.owned[topic]
                assert {one for own in owned.values() for one in own} == set(everyone)
        assert listeners.awake == awake
        assert listeners.deeds == {key[0] for key in listeners.all if isinstance(key, tuple)}
        assert listeners.awake_deeds == {key[0] for key in awake if isinstance(key, tuple)}
        assert listeners.stats == {key for key in awake if isinstance(key, str)}
        for deed, watched in listeners.watched_phases.items():
            named = {one.ability.phase for key in awake if key[0] == deed for one in awake[key]}
            assert watched >= (set(Phase) if "" in named else named)
        if encounter := self.encounter:
            start = encounter.seats.index(encounter.current)
            order = encounter.seats[start:] + encounter.seats[:start]
            assert list(encounter.fighters) == [piece for piece in order if piece.fighting]


def bots(seed):
    return [RandomBot(f"{seed} {side}") for side in (0, 1)]


def test_the_indexes_keep_up_with_the_game():
    for seed in range(20):
        play_out(CheckedGame(mixed_content(), bots(seed), Dealer(seed), keep_log=False))


def without_hints(program):
    files = emit_package(program)
    hint = re.compile(r"\bown=True,?|\bphase='\w+',?")
    bare = {name: hint.sub("", source) for name, source in files.items()}
    assert bare != files
    return import_package(bare)


def test_a_game_is_the_same_when_every_ability_is_asked_about_every_piece_and_phase():
    hinted, bare = mixed_content(), without_hints(mixed_program())
    for seed in range(20):
        assert play(hinted, bots(seed), seed, log=True) == play(bare, bots(seed), seed, log=True)


def games(watcher=None):
    """Each with all that it counted, and with every option that it offered."""
    for seed in range(12):
        game, offered = Game(mixed_content(), bots(seed), Dealer(seed), keep_log=True), []
        game.watcher = watcher
        game.on_free_action = lambda game=game, seen=offered: seen.append(list(game.offered))
        yield play_out(game), offered


def test_a_game_is_the_same_without_the_short_ways_to_list_options(monkeypatch):
    short = list(games())
    monkeypatch.setattr(listing, "is_plain", lambda piece: False)
    monkeypatch.setattr(passage, "has_bans", lambda game: True)
    assert list(games()) == short


def test_a_game_is_the_same_when_a_watcher_has_every_ability_asked():
    assert list(games(Watcher())) == list(games())


def test_a_deferred_event_is_what_it_would_have_been_at_the_time(monkeypatch):
    def described(cards):
        faces = [(str(card), card.moves) for card in cards.all]
        return str(cards), cards.area, cards.colour, faces, len(list(cards))

    def piled(seed):
        content = copy(bundled_content())
        content.lasting = frozenset({Deed.PILED})
        play_out(game := Game(content, bots(seed), Dealer(seed), keep_log=False))
        for one in game.periods.since(0, (Deed.PILED,)):
            when = str(one.current), one.current_phase, one.by
            cards = list(map(described, [one.card, *one.faces]))
            yield one.piece.number, one.origin.number, one.reason, when, cards

    deferred = [one for seed in range(6) for one in piled(seed)]
    monkeypatch.setattr(card_events, "_JUST_PILED", None)
    assert deferred and [one for seed in range(6) for one in piled(seed)] == deferred


def test_a_rewriting_in_play_does_not_put_other_cards_to_the_test():
    skills = ("你的【酒】均视为【桃】", "你使用的【杀】不能被响应")
    steps = ("甲对乙使用【杀】", "应有：乙的体力值为3")
    table = ("我方 甲：改写，手牌【杀】", "敌方 乙：改写，手牌【闪】、【杀】、【杀】、【酒】")
    compilation = compiled(general("改写", *skills) + scenario(*table, *steps))
    outcome = run(load(compilation.program), compilation.scenarios[0])
    # Only the 闪 could have answered.
    assert not outcome.failure and outcome.fired["改写2"] == 1


def test_the_pool_draws_each_unused_general_of_the_faction_equally_often():
    members = [General(name, "吴" if name == "戊" else "魏", 4, "男", ()) for name in "甲乙丙丁戊"]
    pool, dealer, taken = Pool(members), Dealer(0), {"甲", "戊", "别处的"}
    wei, wu, shu = (General("某", faction, 4, "", ()) for faction in "魏吴蜀")
    assert (pool.left(wei, taken), pool.left(wu, taken), pool.left(shu, taken)) == (3, 0, 0)
    pairs = Counter(
        "".join(one.name for one in pool.draw(wei, 2, taken, dealer)) for _ in range(1200)
    )
    assert set(pairs) == set(map("".join, permutations("乙丙丁", 2)))
    assert all(150 < count < 250 for count in pairs.values())
    assert len(pool.draw(wei, 9, taken, dealer)) == 3 and not pool.draw(shu, 1, taken, dealer)


def with_whole_history(content):
    content = copy(content)
    content.recalled = content.lasting = frozenset(Deed)
    return content


def test_a_game_is_the_same_with_its_whole_history_kept():
    content = mixed_content()
    for seed in range(20):
        whole = play(with_whole_history(content), bots(seed), seed, log=True)
        assert play(content, bots(seed), seed, log=True) == whole


def test_a_question_about_the_whole_game_reaches_back_to_earlier_encounters():
    skill = "回合开始时，若你本局游戏受到过伤害，摸一张牌"
    content = load(compiled(general("记事", skill)).program)
    assert Deed.DAMAGED in content.lasting
    diarist = content.generals["记事"].skills

    def logs(content):
        for seed in range(5):
            game = Game(content, bots(seed), Dealer(seed), keep_log=True)
            game.pool = with_skills(content.generals.values(), diarist)
            yield play_out(game).log

    assert list(logs(content)) == list(logs(with_whole_history(content)))


@pytest.mark.parametrize("timing", ["当一名角色受到伤害后", "当一名角色失去牌后"])
def test_a_piece_brought_into_the_fight_reacts_to_what_brought_it_in(timing):
    text = general("求援", f"{timing}，令一名遭遇战外的友军加入遭遇战")
    text += general("援兵", f"{timing}，获得一枚“到”标记")
    table = ("我方 甲：求援，手牌【杀】", "我方 丙：援兵，遭遇战外", "敌方 乙：张飞")
    passes(text + scenario(*table, "甲对乙使用【杀】", "应有：丙有“到”标记"))
