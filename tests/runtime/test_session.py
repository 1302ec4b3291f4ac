"""A stored game goes on as it would have, whatever a later release changes around it."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from sgc.compiler.backends.python.loader import load
from sgc.compiler.pipeline import compile_paths
from sgc.runtime import Act, Question
from sgc.runtime.engine import asking
from sgc.runtime.game import Game
from sgc.runtime.model import state
from sgc.runtime.model.dealer import Dealer
from sgc.runtime.session import snapshots
from sgc.runtime.session.objects import stored_fields
from sgc.runtime.session.playing import Session
from sgc.runtime.session.record import from_data, to_data
from sgc.runtime.session.resuming import Fit, resume
from tests.helpers.audit import crowded, mixed_content, mixed_program
from tests.helpers.restoring import check_restoring
from tests.helpers.support import PHRASES, ROOT, bundled_content

RELEASE = ROOT / "tests" / "data" / "release" / "saves"
SAVED = ROOT / "tests" / "data" / "saved"


def test_games_restored_at_random_free_actions_finish_identically():
    rebuilt = load(mixed_program())
    assert sum(check_restoring(mixed_content(), rebuilt, seed) for seed in range(5)) > 10


def test_so_do_games_in_which_each_general_has_several_skills_of_the_phrase_tests():
    content = load(compile_paths([PHRASES]).program)
    skills = [skill for general in content.generals.values() for skill in general.skills]
    lasting = [skill for skill in skills if hasattr(skill, "lasting_1")]
    restored = 0
    for seed in range(6):
        random = Random(seed)
        extra = random.sample(skills, 4) + random.sample(lasting, 4)
        game = crowded(content, extra, max_strategic_turns=30, max_rounds=3)
        restored += check_restoring(game, game, seed)
    assert restored > 10


class Left(Exception):
    pass


class Leaver:
    def choose(self, decision):
        raise Left


def stored(content, record):
    """What the file holds once the record has been played and the next question asked."""
    session = Session(content, record, [Leaver()] * 2)
    with suppress(Left):
        session.play()
    return from_data(json.loads(json.dumps(to_data(session.record))))


@cache
def own_program():
    return compile_paths([RELEASE / "mine.sg"]).program


@cache
def own_content():
    return load(own_program())


def released(name):
    return from_data(json.loads((RELEASE / f"{name}.json").read_text(encoding="utf-8")))


@cache
def games():
    """The release's games, migrated, and cut off in the middle of an effect that asks again."""
    found = []
    for name in ("own-finished", "own-menu", "own-random-target"):
        record = resume(own_content(), released(name)).record
        menus = [n for n, one in enumerate(record.choices[:-1]) if one.question is Question.OPTION]
        blind = [n for n, one in enumerate(record.choices[:-1]) if one.unseen]
        fights = [n for n, one in enumerate(record.choices[:-1]) if one.option.act is Act.FIGHT]
        for place in menus[-1:] + blind[-1:] + fights[-1:]:
            found.append(stored(own_content(), record.before(place + 1)))
    assert len(found) > 6 and all(record.snapshots for record in found)
    return found


def test_a_session_stored_at_any_choice_finishes_identically():
    nested = 0
    for name in ("own-finished", "bot-finished", "hotseat-finished"):
        content, old = own_content() if "own" in name else bundled_content(), released(name)
        record = resume(content, old).record
        assert record.log[-1] == old.log[-1]
        # No snapshot is taken in a fight that a skill has started.
        choices = enumerate(record.choices)
        inside = [n for n, one in choices if one.source and one.question is Question.PLAY][-1:]
        nested += len(inside)
        for place in Random(name).sample(range(len(record.choices)), 2) + inside:
            part = stored(content, record.before(place))
            rest = replace(part, choices=part.choices + record.choices[place:])
            assert stored(content, rest).log == record.log
    assert nested


def reword_menus(monkeypatch):
    ask = asking._pick_some

    def reworded(chooser, question, choices, *arguments, **keywords):
        if question is Question.OPTION:
            choices = [(option._replace(name=option.name[::-1]), n) for option, n in choices]
        return ask(chooser, question, choices, *arguments, **keywords)

    monkeypatch.setattr(asking, "_pick_some", reworded)


def reword_the_log(monkeypatch):
    line = state.log_line
    monkeypatch.setattr(state, "log_line", lambda template, *rest: line(f"记：{template}", *rest))


def deal_otherwise(monkeypatch):
    def shuffled(self, items):
        self.random.random()
        return self.random.sample(list(items)[::-1], len(items))

    monkeypatch.setattr(Dealer, "shuffled", shuffled)
    monkeypatch.setattr(Dealer, "position", lambda self, size: self.random.randrange(size // 2))


def drop_forced_questions(monkeypatch):
    decide = Game.decide

    def unless_forced(game, player, piece, question, outcomes, *rest):
        if len(outcomes) == 1:
            return next(iter(outcomes))
        return decide(game, player, piece, question, outcomes, *rest)

    monkeypatch.setattr(Game, "decide", unless_forced)


def add_forced_questions(monkeypatch):
    decide = Game.decide

    def confirmed(game, player, piece, *rest):
        decide(game, player, piece, Question.AGREE, {asking.PASS: None}, 0, None)
        return decide(game, player, piece, *rest)

    monkeypatch.setattr(Game, "decide", confirmed)


CHANGES = [
    reword_menus,
    reword_the_log,
    deal_otherwise,
    drop_forced_questions,
    add_forced_questions,
]


def story(record):
    return [line.removeprefix("记：") for line in record.log]


@pytest.mark.parametrize("change", CHANGES)
def test_a_later_release_loses_no_game(monkeypatch, change):
    records = games()
    change(monkeypatch)
    for record in records:
        resumed = resume(own_content(), record)
        assert resumed.fit is Fit.SAME
        assert story(resumed.record)[: len(record.log)] == record.log


@pytest.mark.parametrize("change", CHANGES)
def test_undo_still_reaches_the_start(monkeypatch, change):
    first = min(games(), key=lambda one: len(one.choices))
    change(monkeypatch)
    record = resume(own_content(), first).record
    while record.choices:
        place = len(record.choices) // 3
        lines, (record, fit) = (
            record.choices[place].lines,
            resume(own_content(), record.before(place)),
        )
        assert fit is Fit.SAME and story(record)[:lines] == first.log[:lines]
    assert record.log == []


def test_the_first_format_does_not_go_by_the_words_of_a_menu(monkeypatch):
    old = released("own-menu")
    assert any(one.question is Question.OPTION for one in old.choices)
    reword_menus(monkeypatch)
    resumed = resume(own_content(), old)
    assert resumed.fit is Fit.SAME and resumed.record.log == old.log


def without(choices, is_gone):
    kept = [one for one in choices if not is_gone(one)]
    assert len(kept) < len(choices)
    return kept


def is_(question, act):
    return lambda choice: (choice.question, choice.option.act) == (question, act)


@pytest.mark.parametrize(
    "is_new",
    [is_(Question.SKILL, Act.PASS), is_(Question.SKILL, Act.SKILL), is_(Question.ANSWER, Act.PASS)],
)
def test_the_migration_supplies_the_answers_that_the_log_shows(is_new):
    """As if the release that wrote it had not asked these."""
    old = released("own-hotseat-play")
    resumed = resume(own_content(), replace(old, choices=without(old.choices, is_new)))
    assert resumed.fit is Fit.SAME and resumed.record.log == old.log


@pytest.mark.parametrize("act", [Act.PASS, Act.SKILL])
def test_the_migration_drops_the_answers_to_questions_that_have_gone(act):
    old, choices = released("own-hotseat-play"), []
    stale = next(filter(is_(Question.SKILL, act), old.choices))
    for place, choice in enumerate(old.choices):
        choices += [choice] + [stale] * (place % 3 + 1) * (place % 20 == 19)
    resumed = resume(own_content(), replace(old, choices=choices))
    assert resumed.fit is Fit.SAME and resumed.record.log == old.log


def test_the_migration_does_not_pass_off_another_game_as_the_stored_one():
    old = released("own-hotseat-play")
    assert resume(own_content(), replace(old, seed=old.seed + 1)).fit is Fit.SHORT


def test_every_field_of_the_last_snapshot_version_is_still_there():
    """If one has to go, add a step to `snapshots._UPGRADES`, and then write this file anew."""
    pinned = json.loads((SAVED / "snapshot-fields.json").read_text(encoding="utf-8"))
    now = stored_fields(Game(own_content(), (), Dealer(0), False))
    assert pinned.pop("version") == snapshots.VERSION
    assert {kind: set(names.split()) - set(now[kind]) for kind, names in pinned.items()} == {
        kind: set() for kind in pinned
    }


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data["rows"].append(["Popen", ["calc"]]),
        lambda data: data["rows"][0].__setitem__(-1, {"eval": "1"}),
        lambda data: data["rows"][0].__setitem__(-1, {"content": ["general", "没有的人"]}),
        lambda data: data["columns"]["game"].__setitem__(0, "decide"),
        lambda data: data["columns"]["Card"].__setitem__(0, "__class__"),
        lambda data: data.update(version=snapshots.VERSION + 1),
        lambda data: data.update(dealer=[]),
    ],
)
def test_a_snapshot_makes_and_sets_only_what_is_listed(spoil):
    data = json.loads(json.dumps(games()[0].snapshots[-1].state))
    snapshots.restore(data, Game(own_content(), (), Dealer(0), False))
    spoil(data)
    data["digest"] = snapshots._digest(data)
    with pytest.raises(snapshots.BadSnapshot):
        snapshots.restore(data, Game(own_content(), (), Dealer(0), False))
