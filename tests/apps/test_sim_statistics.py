"""The statistics of `sgc sim` that may be stopped at will, on made-up games with known chances."""

import pickle
from math import comb, sqrt
from random import Random

import pytest

from sgc.compiler.apps.balance.focus import Company
from sgc.compiler.apps.balance.progress import Progress
from sgc.compiler.apps.balance.stats import DRAW, WIN, Paired, Record, games_wanted
from sgc.compiler.apps.balance.tally import Tally
from sgc.runtime.game import Result, SeatResult
from sgc.runtime.simulation import Match
from tests.helpers.simulated import RANDOM, SMALL, program

RUNS = 200


def most_by_chance(runs, chance=0.05):
    """More alarms than this come less than once in a thousand times."""
    tail = 0
    for alarms in range(runs, -1, -1):
        tail += comb(runs, alarms) * chance**alarms * (1 - chance) ** (runs - alarms)
        if tail > 0.001:
            return alarms
    return 0


def independent(random, rate):
    return [WIN * (random.random() < rate) for _ in range(2)]


def repeated(random, rate):
    """The second game of the pair tells nothing new."""
    return independent(random, rate)[:1] * 2


def often_drawn(random, rate):
    return [DRAW if random.random() < 0.4 else one for one in independent(random, rate)]


def fill(record, pair, random, rate, pairs):
    for number in pairs:
        for half, outcome in enumerate(pair(random, rate)):
            record.add(outcome, 2 * number + half)
    return record


def false_alarms(precision, pair, rate):
    """Of runs that look after every fifth pair, and stop as soon as they see a difference."""
    random, alarms = Random(1), 0
    for _ in range(RUNS):
        record = Record(precision)
        looks = (fill(record, pair, random, rate, range(n, n + 5)) for n in range(0, 150, 5))
        alarms += any(one.against(rate) <= 0.05 for one in looks)
    return alarms


@pytest.mark.parametrize(
    ("pair", "rate"), [(independent, 0.5), (repeated, 0.5), (often_drawn, 0.5), (independent, 0.1)]
)
def test_looking_often_raises_no_more_false_alarms_than_promised(pair, rate):
    assert false_alarms(0.1, pair, rate) <= most_by_chance(RUNS)


def test_the_usual_test_would_not_stand_such_looking():
    assert false_alarms(None, independent, 0.5) > most_by_chance(RUNS)


def test_the_interval_holds_just_the_rates_that_the_test_does_not_rule_out():
    record = fill(Record(0.05), independent, Random(2), 0.7, range(300))
    low, high = record.interval()
    assert low < record.rate < high and low < 0.7 < high
    assert [record.against(low), record.against(high)] == pytest.approx([0.05] * 2, abs=0.001)
    assert Record(0.05).interval() == (0, 1)


def test_no_verdict_comes_sooner_than_a_fair_coin_allows():
    # Five pairs all fall one way or all the other once in 16 times, which is more than 5%.
    record = fill(Record(0.25), repeated, Random(), 1, range(5))
    assert record.against(0.5) >= 2 / 2**5
    assert fill(record, repeated, Random(), 1, range(5, 12)).against(0.5) < 0.05


def games_to(precision, pair):
    record, random, forecasts = Record(precision), Random(3), []
    while not record.games or (more := games_wanted([record], precision, record.games)):
        forecasts += [record.games + more] if record.games else []
        fill(record, pair, random, 0.5, range(record.games // 2, record.games // 2 + 50))
    return record.games, forecasts


def test_a_precision_costs_little_more_than_it_must_and_is_foreseen():
    games, forecasts = games_to(0.03, independent)
    # The best single bet needs 2 ln 40 variances over the precision squared.
    least = 2 * 3.689 * 0.25 / 0.03**2
    assert 0.9 * least < games < 1.35 * least
    assert all(0.75 * games < one < 1.35 * games for one in forecasts[1:])


def test_luck_that_cancels_within_pairs_saves_games():
    def lopsided(random, _):
        luck = random.choice((0.1, 0.9))
        return [WIN * (random.random() < chance) for chance in (luck, 1 - luck)]

    assert games_to(0.03, lopsided)[0] < 0.65 * games_to(0.03, independent)[0]


def test_a_difference_is_found_where_there_is_one():
    random, same, better = Random(4), Paired(WIN, 0.05), Paired(WIN, 0.05)
    for seed in range(1000):
        old, other = independent(random, 0.4)
        same.add(old, other, seed)
        # A quarter of the 60% of losses become wins.
        better.add(old, WIN if random.random() < 0.25 else old, seed)
    (low, high), (least, most) = same.interval(), better.interval()
    assert low < 0 < high and same.p > 0.05
    assert 0 < least < 0.15 < most and better.p < 0.001
    assert most - least < 2 * 4 * sqrt(0.15 * 0.85 / 1000) + 0.02


def test_memory_does_not_grow_with_the_games():
    few, many = (fill(Record(0.01), often_drawn, Random(5), 0.5, range(n)) for n in (500, 20_000))
    assert len(pickle.dumps(many)) < len(pickle.dumps(few)) + 30


def company(chance):
    """甲 is a loner with no partner in half of the games, and the others are drawn by lot."""
    random, match = Random(6), Match(RANDOM.bots, focus="甲")
    found = Company(Tally(program(SMALL, "身份局"), match))
    for seed in range(3000):
        friend, *foes = random.sample("乙丙丁戊己庚辛壬癸", 3)
        role, sides = ("内奸", (0, 1, 1, 1)) if seed % 2 else ("反贼", (0, 0, 1, 1))
        names = zip(("甲", friend, *foes), sides, strict=True)
        seats = tuple(SeatResult(role, name, side, False) for name, side in names)
        winner = int(random.random() > chance(role, foes))
        found.add(seed, Result(winner, 0, 1, (), {}, (), seats=seats))
    return found.findings()


def test_only_a_real_nemesis_is_marked_whatever_the_roles_win():
    by_role = {"内奸": 0.2, "反贼": 0.7}
    plain = company(lambda role, _: by_role[role])
    assert not any(one["significant"] for one in plain["opponents"] + plain["partners"])
    assert all(one["par"] == pytest.approx(0.7, abs=0.04) for one in plain["partners"])
    worst = company(lambda role, foes: by_role[role] / (2 if "丁" in foes else 1))["opponents"][-1]
    assert (worst["name"], worst["significant"]) == ("丁", True)


def test_progress_tells_the_time_left_from_the_pace_so_far():
    shown, now = [], [0]
    progress = Progress(shown.append, lambda: now[0])
    for done in range(1, 26):
        now[0] += 2
        progress.advance("对战中", 1, done, 100 - done, later=45)
    # 120 games at two seconds each.
    assert shown[-1].endswith("\r对战中 [####------------] 25/100 局，还要约 4 分钟")
