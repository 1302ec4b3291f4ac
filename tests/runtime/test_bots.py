"""The smart bot, and the outlooks that it plays by."""

import ast
from collections import Counter
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from sgc.compiler.backends.python.loader import load
from sgc.compiler.pipeline import compile_paths
from sgc.compiler.vocabulary import ENTRIES
from sgc.compiler.vocabulary.entry import ModifierEntry, Verb
from sgc.runtime import Act, Question, RandomBot, Sight, SmartBot, play
from sgc.runtime.bots import BOTS
from sgc.runtime.game import Game, play_out
from sgc.runtime.model.dealer import Dealer
from sgc.runtime.model.secrecy import sees_token
from sgc.runtime.model.state import GameOver
from sgc.runtime.model.terms import Deed
from sgc.runtime.outlook import guessed
from sgc.runtime.scenario.actor import Stop
from sgc.runtime.scenario.layout import Layout
from sgc.runtime.views import covering
from tests.helpers.audit import crowded, jin_content, mixed_content, names_in
from tests.helpers.support import (
    PHRASES,
    ROOT,
    bundled,
    bundled_content,
    compiled,
    general,
    scenario,
)


def mirror(content, seed, log=False):
    return play(content, [SmartBot(seed), SmartBot(-seed - 1)], seed, log=log)


def test_it_beats_random_from_either_side():
    wins = 0
    for seed in range(40):
        side = seed % 2
        players = [BOTS["smart" if index == side else "random"](str(seed)) for index in (0, 1)]
        wins += play(bundled_content(), players, seed).winner == side
    assert wins >= 36


def test_mirror_games_are_decided_with_the_standard_generals_and_the_replaced_cards_too():
    winners = [mirror(mixed_content(), seed).winner for seed in range(12)]
    assert winners.count(None) <= 1


def test_a_seed_determines_its_game():
    first, again, other = (mirror(bundled_content(), seed, log=True).log for seed in (1, 1, 2))
    assert first == again != other


def test_every_verb_and_modifier_has_a_worth():
    # These only choose, ask or note. A ban has the worth that its deed gives it.
    neutral = "menu long_menu declare forget stop_here pick show_together turn_over pass_on judge"
    neutral += " counted_menu spent_menu assigned_menu declare_card pick_cards pick_cells put_back"
    acting = [one for one in ENTRIES.values() if isinstance(one, Verb | ModifierEntry)]
    assert {one.name for one in acting if not one.worth} == {*neutral.split(), "ban"}


def test_its_code_names_no_general_skill_or_card():
    program = bundled().program
    names = {*names_in(program), *(one.source.name for one in program.generals)}
    paths = [*(ROOT / "runtime" / "bots").glob("*.py"), ROOT / "runtime" / "views" / "sight.py"]
    paths += [ROOT / "compiler" / "analysis" / name for name in ("outlooks.py", "stakes.py")]
    for path in [*paths, ROOT / "compiler" / "vocabulary" / "worths.py"]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                assert not [name for name in names if name in node.value], path


def test_a_pick_looks_at_only_a_few_generals():
    class Counting(dict):
        def __getitem__(self, name):
            looked.append(name)
            return super().__getitem__(name)

    class Picker(SmartBot):
        def choose(self, decision):
            if decision.question is not Question.GENERAL:
                raise Stop
            return super().choose(decision)

    looked, content = [], load(bundled().program)
    content.generals = Counting(content.generals)
    with suppress(Stop):
        play(content, [Picker(0), Picker(1)])
    assert 8 <= len(looked) <= 24


@contextmanager
def reshuffled(game, side, random):
    """Deals the cards that the side cannot see afresh, and swaps its hidden enemies for others."""
    enemies, shown = game.sides[side].opponent.pieces, list(game.shown[side])
    cards = [card for enemy in enemies for card in enemy.hand.cards] + game.deck.cards
    cards += [card for enemy in enemies for card in enemy.piles.cards if card.face_down]
    cards = [
        card for card in cards if card not in shown and not (card.is_random_event or card.exposed)
    ]
    masked = [enemy for enemy in enemies if not (enemy.face_up or side in enemy.known_to)]
    tokens = [one for one in game.mode.tokens if not sees_token(side, one)]
    face = ("printed", "role", "printed_suit", "rank")
    fields = [(card, face) for card in cards]
    fields += [(enemy, ("general", "hp", "max_hp", "skills")) for enemy in masked]
    fields += [(token, ("name",)) for token in tokens]
    kept = [(thing, {name: getattr(thing, name) for name in names}) for thing, names in fields]
    faces = [values for _, values in kept[: len(cards)]]
    changes = list(zip(cards, random.sample(faces, len(faces)), strict=True))
    for enemy in masked:
        other = random.choice(list(game.pool.generals.values()))
        hp = random.randint(1, 9)
        changes.append((enemy, {"general": other, "hp": hp, "max_hp": hp, "skills": other.skills}))
    changes += [(token, {"name": random.choice(["粮", "陷阱", "旗"])}) for token in tokens]
    for assignments in (changes, None, kept):
        if assignments is None:
            yield
        for thing, values in assignments or ():
            for name, value in values.items():
                setattr(thing, name, value)


def compare_under_reshuffling(seeds, content=None):
    """The questions at which a twin of the bot, shown the reshuffled game, chose the same."""
    asked = Counter()

    class Twins:
        def __init__(self, seed):
            self.bot = SmartBot(seed)
            self.twin, self.random = deepcopy(self.bot), Random(seed)

        def choose(self, decision):
            with reshuffled(game, decision.side, self.random):
                other = self.twin.choose(decision)
            assert self.bot.choose(decision) == other
            asked[decision.question] += 1
            return other

    for seed in seeds:
        players = [Twins(seed), Twins(-seed - 1)]
        game = Game(content or bundled_content(), players, Dealer(seed), False)
        game.rules = replace(game.rules, max_strategic_turns=14)
        play_out(game)
    return asked


def test_reshuffling_what_it_cannot_see_changes_no_choice():
    asked = compare_under_reshuffling(range(6))
    assert asked.total() > 1500 and len(asked) >= 10


def test_nor_does_renaming_the_tokens_that_it_has_not_seen():
    assert compare_under_reshuffling(range(3), jin_content())[Question.STRATEGY] > 60


def with_readers(content, seed):
    """Every general also has some of the skills whose outlooks read the table."""

    def reads(skill):
        return any(guessed(one.outlook) != one.outlook for one in skill.abilities)

    skills = [skill for one in content.generals.values() for skill in one.skills]
    chosen = Random(seed).sample([*filter(reads, skills)], 6) + Random(seed).sample(skills, 4)
    return crowded(content, chosen, max_rounds=3)


def test_nor_does_it_where_conditions_and_numbers_of_every_kind_are_read():
    content = load(compile_paths([PHRASES]).program)
    asked = sum(
        (compare_under_reshuffling([n], with_readers(content, n)) for n in range(2)), Counter()
    )
    assert asked[Question.PLAY] > 50


def test_nor_where_it_foresees_what_a_loss_a_recovery_or_a_death_sets_off():
    content = load(compile_paths([PHRASES]).program)
    skills = [skill for one in content.generals.values() for skill in one.skills]
    asked = Counter()
    for seed, deeds in enumerate([{Deed.LOST, Deed.PARTED}, {Deed.RECOVERED, Deed.DIED}]):
        heard = [x for x in skills if any(deeds & set(one.topics[0]) for one in x.abilities)]
        game = crowded(content, Random(seed).sample(heard, 5), max_rounds=3)
        asked += compare_under_reshuffling([seed], game)
    assert asked[Question.PLAY] > 50


def test_the_reshuffling_catches_a_gauge_that_reads_a_hidden_hand(monkeypatch):
    text = "出牌阶段限一次，你可以选择一名敌军，若其有红色手牌，你摸两张牌；否则你失去1点体力"
    content = load(compiled(general("探", text)).program)
    [skill] = content.generals["探"].skills
    generals = (replace(one, skills=(*one.skills, skill)) for one in content.generals.values())
    content.pool = type(content.pool)(one for one in generals if one.name != "探")
    content.generals = content.pool.generals
    compare_under_reshuffling(range(2), content)
    monkeypatch.setattr(covering, "sees_card", lambda player, card: True)
    with pytest.raises(AssertionError):
        compare_under_reshuffling(range(2), content)


def test_the_reshuffling_catches_a_sight_that_shows_enemy_hands(monkeypatch):
    def peek(self, number):
        return [card.kind.name for card in self._game.pieces[number].hand.cards]

    monkeypatch.setattr(Sight, "hand", peek)
    with pytest.raises(AssertionError):
        compare_under_reshuffling(range(6))


SKILLS = {
    "赠": "出牌阶段限一次，你可以令一名其他角色摸两张牌",
    "刺": "出牌阶段限一次，你可以对一名角色造成1点伤害",
    "亏": "出牌阶段限一次，你可以失去2点体力，然后摸一张牌",
    "赚": "出牌阶段限一次，你可以弃置一张牌，然后摸三张牌",
    "择": "出牌阶段限一次，选择一项：\n  摸一张牌\n  摸三张牌\n  失去1点体力",
    "诱": "出牌阶段限一次，摸两张牌，然后你可以弃置一张牌并令一名敌军摸两张牌",
    "闲": "出牌阶段，你可以摸一张牌，然后弃置一张牌，然后获得一枚“闲”标记",
    "化": "你可以将一张黑色手牌当【闪】使用或打出",
    "护": "当一名角色受到伤害时，你可以防止此伤害",
    "积": "出牌阶段限一次，你可以将一张手牌置于武将牌上，称为“粮”\n你的手牌上限+X（X为你的“粮”数）",
    "庸": "你的手牌上限+1",
}
ENEMY = "敌方 乙：庸"
TRIO = (ENEMY, "我方 丙：庸，位于c2")
# Each table, with lines that the log of the first turn must hold, and lines that it must not.
CASES = {
    "helps an ally": (("我方 甲：赠", *TRIO), ["丙摸到"], ["乙摸到"]),
    "does not help an enemy": (("我方 甲：赠", ENEMY), [], ["甲发动"]),
    "harms an enemy": (("我方 甲：刺", *TRIO), ["乙受到1点"], ["丙受到", "甲受到"]),
    "declines a bad bargain": (("我方 甲：亏", ENEMY), [], ["甲发动"]),
    "pays with its worst card": (
        ("我方 甲：赚，手牌【桃】、【闪】、【闪】", ENEMY, "牌堆顶：【闪】、【闪】、【闪】"),
        ["甲发动〖赚1〗\n甲弃置【闪"],
        [],
    ),
    "takes the better option": (
        ("我方 甲：择", ENEMY, "牌堆顶：【闪♥2】、【闪♦2】、【闪♦3】"),
        ["【闪方块3】"],
        ["甲失去"],
    ),
    "declines half way": (
        ("我方 甲：诱", ENEMY, "牌堆顶：【闪】、【闪】"),
        ["甲发动"],
        ["甲弃置", "乙摸到"],
    ),
    "stops a free action": (("我方 甲：闲，手牌【闪】", ENEMY), ["甲发动"], ["增至20枚"]),
    "converts a card to answer": (
        ("我方 甲：庸，手牌【杀】", "敌方 乙：化，手牌【杀♠7】"),
        ["被抵消"],
        ["乙受到"],
    ),
    "shields only its own side": (
        ("我方 甲：护，手牌【南蛮入侵】", ENEMY),
        ["乙受到1点"],
        ["甲发动"],
    ),
    "stores cards": (("我方 甲：积，体力1，手牌【闪】、【闪】、【闪】", ENEMY), ["甲发动"], []),
    "rescues its lord": (
        (
            "我方 甲：庸，手牌【杀】，位于b2",
            "敌方 乙：庸，主公，体力1，位于b3",
            "敌方 丙：庸，手牌【桃】，位于c3",
        ),
        ["丙对乙使用【桃"],
        ["乙死亡"],
    ),
    "rescues no enemy": (
        ("我方 甲：庸，手牌【杀】、【桃】", "敌方 乙：庸，体力1"),
        ["乙死亡"],
        ["使用【桃"],
    ),
    "boosts before it strikes": (("我方 甲：庸，手牌【杀】、【酒】", ENEMY), ["乙受到2点"], []),
    "wastes no card": (
        ("我方 甲：庸，手牌【酒】、【无懈可击】、【无中生有】", ENEMY, "牌堆顶：【闪】、【闪】"),
        ["使用【无中生有"],
        ["使用【酒", "使用【无懈可击"],
    ),
}


@cache
def fresh():
    """Generals that the bot has never met, and a table for each case."""
    text = "".join(general(name, skill) for name, skill in SKILLS.items())
    for number, (lines, _, _) in enumerate(CASES.values()):
        text += f"测试 局{number}\n" + "".join(f"  {line}\n" for line in lines)
        text += "  应有：甲未死亡\n"
    compilation = compiled(text)
    return load(compilation.program), dict(
        zip(CASES, (one.table for one in compilation.scenarios), strict=True)
    )


@pytest.mark.parametrize("case", CASES)
def test_it_plays_new_skills_sensibly(case):
    class OnePhase(SmartBot):
        def choose(self, decision):
            option = super().choose(decision)
            if option.act is Act.END_PHASE or decision.question is Question.STRATEGY:
                raise Stop
            return option

    content, scenarios = fresh()
    table = Layout(content, scenarios[case], OnePhase())
    with suppress(Stop, GameOver):
        table.play()
    log, (_, wanted, unwanted) = "\n".join(table.game.log), CASES[case]
    assert all(one in log for one in wanted) and not any(one in log for one in unwanted), log


@pytest.mark.parametrize(("others", "uses"), [("", (0,)), ("、【南蛮入侵】", (1, 2))])
def test_it_fetches_back_only_what_it_has_spent_and_not_in_a_circle(others, uses):
    class OneTurn(SmartBot):
        def choose(self, decision):
            if decision.piece != 0:
                raise Stop
            return super().choose(decision)

    # 围歼 rules out the card's other use.
    hand = f"手牌【鸣金收军♥5】、【鸣金收军♠5】{others}"
    seats = (f"我方 甲：张飞，判定区【围歼】，{hand}", "敌方 乙：程昱")
    compilation = compiled(scenario(*seats, "应有：甲未死亡"))
    table = Layout(bundled_content(), compilation.scenarios[0].table, OneTurn())
    with suppress(Stop):
        table.play()
    assert table.game.fired["鸣金收军"] in uses and table.pieces["甲"].fighting


def test_its_lord_keeps_to_the_palace_while_its_generals_advance():
    class Watched(SmartBot):
        def choose(self, decision):
            option = super().choose(decision)
            if option.act in (Act.MOVE, Act.PLACE):
                acts[option.act, decision.sight.figure(option.piece).is_lord] += 1
            return option

    acts = Counter()
    for seed in range(6):
        play(bundled_content(), [Watched(seed), RandomBot(seed)], seed)
    assert acts[Act.PLACE, False] >= 6 and acts[Act.MOVE, False] >= 12 and not acts[Act.MOVE, True]
