"""Who plays in `sgc sim`: pools, one set against another, pairs, and how long for."""

import shlex
from collections import Counter

import pytest

from sgc.compiler.apps.balance import page, summary
from sgc.compiler.backends.python.loader import load
from sgc.runtime.model.dealer import Dealer
from sgc.runtime.modes.seated.places import deal_places
from sgc.runtime.simulation import Match, bot_order, lineup_of, play_match
from tests.helpers.simulated import LORD, MODES, RANDOM, SMALL, options, program, studied
from tests.helpers.support import general

WEI = "".join(
    general(name, *[LORD] * (name in "子丑"), hp=1).replace("群", "魏") for name in "子丑寅卯辰"
)
BOTH = SMALL + WEI
# Each side has room for a recruit, and soon needs one.
RECRUITING = BOTH.replace("补充武将数：0", "补充武将数：1")


def fielded(found):
    return {name for name, one in found["generals"].items() if one["games"]}


@pytest.mark.parametrize("mode", MODES)
def test_a_pool_is_all_who_play(run, mode):
    call = ("sim", "a.sg", *options(mode), "--games", 8, "--json")
    status, found, _ = run(*call, "--pool", "魏", "丁", "--draft", a=RECRUITING)
    assert status == 0 and fielded(found) <= set(found["generals"]) == set("子丑寅卯辰丁")
    assert sum(one["games"] for one in found["generals"].values()) >= 8 * found.get("players", 4)


def test_a_pool_may_be_written_in_several_ways_and_takes_in_the_focus(run):
    call = ("sim", *options(None), "--games", 1, "--json", "--brief")
    ways = (
        ("a.sg", "--pool", "甲、乙,丁"),
        ("--pool=甲", "乙", "--pool", "丁", "a.sg"),
        ("a.sg", "--pool", "甲", "乙", "--focus", "丁"),
    )
    assert [run(*call, *way, a=BOTH)[1]["pool"] for way in ways] == [["甲", "乙", "丁"]] * 3
    assert len(run(*call, "a.sg", "--pool", "自制")[1]["pool"]) == 11


def test_a_folder_stands_for_its_generals_in_the_old_version_too(run, tmp_path):
    for folder in ("新", "旧"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "b.sg").write_text(WEI, encoding="utf-8")
    call = ("sim", "a.sg", "新", *options("单挑"), "--games", 8, "--json", "--pool", "新", "丁")
    found = run(*call, "--against", "a.sg", "--against", "旧", a=SMALL)[1]
    assert set(found["pool"]) == set(found["comparison"]["old"]["generals"]) == set("子丑寅卯辰丁")


def test_a_large_set_goes_by_the_name_that_was_typed(run):
    call = ("sim", "a.sg", *options("单挑"), "--games", 2)
    said = run(*call, "--pool", "魏", "甲", "乙", "--versus", "丁", a=BOTH)[1]
    assert "“魏、甲、乙”（7 名）对“丁”" in said
    assert "“其余武将”（10 名，含甲）对“丁”" in run(*call, "--versus", "丁", "--focus", "甲")[1]


def test_the_help_has_no_formulas(run):
    assert "x>=" not in (said := run("sim", "--help")[1]) and "<=x" not in said


def test_recruits_come_from_the_pool_and_from_their_own_set():
    content = load(program(RECRUITING))
    pooled = Match(RANDOM.bots, pool=tuple("甲乙丁戊己"))
    split = Match(RANDOM.bots, pool=tuple("甲丁戊"), versus=tuple("乙丙己"), paired=True)
    for match, sets in ((pooled, [pooled.pool]), (split, [split.pool, split.versus])):
        armies = [army for n in range(30) for army in play_match(content, match, n).generals]
        assert any(len(army) > 2 for army in armies)
        assert all(any(set(army) <= set(one) for one in sets) for army in armies)


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("--pool 张非", "是不是“张飞”"),
        ("--pool 蜀国", "是不是“蜀”"),
        ("--pool 蜀 --versus campain", "--versus：地图模式里没有叫“campain”"),
        ("--pool 谁", "势力有蜀、魏"),
        ("--pool base", "卡包“base”里没有能参加地图模式的武将"),
        ("--pool 张飞 刘备", "这里只有 1 名。可以加上：刘禅"),
        ("--mode 身份局 --pool 张飞 刘备", "只有 2 名，不够 5 个人"),
        ("--pool 蜀 --versus 蜀", "同一批武将"),
        ("--versus 蜀 --draft", "--draft"),
        ("--precision 0", "0.1 到 25"),
        ("--precision nan", "0.1 到 25"),
        ("--suggest", "--focus"),
        ("--steps 2", "--suggest"),
        ("--focus 张飞 --suggest --against 自带", "不能和 --against 一起用"),
        ("--focus 张飞 --focus 关羽", "一次只能看一名"),
        ("--focus 张飞，关羽", "一次只能看一名"),
        ("--focus 咆哮", "是张飞的技能"),
        ("--games 0", "至少为 1"),
        ("--jobs 两", "至少为 1"),
    ],
)
def test_a_wrong_call_says_what_is_wrong(run, call, said):
    status, out, err = run("sim", *call.split())
    assert (status, out) == (2, "") and said in err


@pytest.mark.parametrize("mode", [None, "身份局"])
@pytest.mark.parametrize(
    "chosen", ["--pool 魏 丁 --paired --focus 丁 --brief", "--pool 甲 丁 --versus 魏 --focus 丁"]
)
def test_the_replay_command_gives_the_same_game(run, mode, chosen):
    call = ("sim", "a.sg", *options(mode), *chosen.split(), "--games", 1, "--seed", 7, "--json")
    found = run(*call, a=BOTH)[1]
    [won] = [one for one in found["victories"] if one["games"]]
    status, log, _ = run(*shlex.split(won["replay"])[1:])
    match = Match(RANDOM.bots, False, "丁", tuple(found["pool"]), tuple(found["versus"]), True)
    game = play_match(load(program(BOTH, mode)), match, 7, log=True)
    assert status == 0 and game.turns == found["turns"]
    assert {name for army in game.generals for name in army} == fielded(found)
    rest = "".join(log.split())
    for line in game.log:
        _, seen, rest = rest.partition("".join(line.split()).strip("=-"))
        assert seen, line


def test_an_old_version_may_lack_some_of_the_pool(run):
    call = ("sim", "a.sg", "--against", "b.sg", *options(None), "--games", 2, "--json")
    status, found, _ = run(*call, "--pool", "甲", "乙", "魏", a=BOTH, b=SMALL)
    old = found["comparison"]["old"]
    assert status == 0 and set(old["generals"]) == {"甲", "乙"}
    assert "--pool 甲 --pool 乙 --without" in old["victories"][0]["replay"]


def sides_of(content, match, seed):
    """By general."""
    seats = lineup_of(content, match, seed).seats
    if table := content.table:
        places = deal_places(table, table.players, Dealer(match.deal(seed).number))
        return {name: places[seat].side for (seat, _), name in seats.items()}
    return {name: side for (side, _), name in seats.items()}


@pytest.mark.parametrize("mode", MODES)
def test_the_general_in_focus_changes_sides_in_a_pair_and_is_seated_fairly(mode):
    content, match = load(program(BOTH, mode)), Match(RANDOM.bots, focus="丁", paired=True)
    seats, bots = Counter(), Counter()
    for seed in range(0, 400, 2):
        assert match.deal(seed).number == match.deal(seed + 1).number != match.deal(seed + 2).number
        assert sides_of(content, match, seed)["丁"] != sides_of(content, match, seed + 1)["丁"]
        for one in (seed, seed + 1):
            [seat] = [
                at for (at, _), n in lineup_of(content, match, one).seats.items() if n == "丁"
            ]
            seats[seat] += 1
            bots[bot_order(content, match, one)[seat]] += 1
    mean = 400 / len(seats)
    assert len(seats) == (content.table.players if mode else 2) and min(bots.values()) > 100
    assert all(abs(count - mean) < 4 * mean**0.5 for count in seats.values())


@pytest.mark.parametrize("mode", MODES)
def test_without_a_focus_a_pair_has_the_same_generals_on_other_sides(mode):
    content, match = load(program(BOTH, mode)), Match(RANDOM.bots, paired=True)
    for seed in range(0, 20, 2):
        first, second = sides_of(content, match, seed), sides_of(content, match, seed + 1)
        assert first.keys() == second.keys() and first != second


@pytest.mark.parametrize("mode", MODES)
def test_identical_generals_split_every_pair(mode):
    match = Match(RANDOM.bots, pool=("丁",), versus=("戊",), paired=True)
    found = studied(SMALL, games=20, match=match, mode=mode)
    contest = found["contest"]
    assert (contest["rate"], contest["significant"]) == (0.5, False)
    assert contest["filled_in"] == (0 if mode == "单挑" else 20)
    assert "看不出哪一边更强" in summary.summary(found, len)


@pytest.mark.parametrize("mode", MODES)
def test_the_stronger_set_is_found(run, mode):
    text = SMALL + WEI.replace("体力：1", "体力：2\n  护甲：5")
    call = ("sim", "a.sg", *options(mode), "--pool", "群", "--versus", "魏", "--games", 24)
    found = run(*call, "--json", a=text)[1]
    assert found["contest"]["significant"] and found["contest"]["high"] < 0.5
    assert not found["contest"]["filled_in"] and "后者更强" in page.render(found, "")


def test_a_small_set_can_face_everyone_else_unless_seats_stay_empty(run):
    call = ("sim", "a.sg", *options("2v2"), "--versus", "庚", "--games", 12)
    found = run(*call, "--json", a=SMALL + general("庚", "游戏开始时，所有敌军死亡"))[1]
    assert (found["contest"]["rate"], found["contest"]["filled_in"]) == (0, 12)
    status, _, err = run(*call, a=general("己") + general("庚"))
    assert status == 2 and "不够" in err
    status, _, err = run(
        "sim", "a.sg", *options(None), "--versus", "丁", a=SMALL.replace("主公技", "锁定技")
    )
    assert status == 2 and "能当主公的武将不够" in err


def test_a_general_in_both_sets_plays_for_the_smaller(run):
    call = ("sim", "a.sg", *options("单挑"), "--games", 2, "--json")
    found = run(*call, "--pool", "魏", "--versus", "寅", a=BOTH)[1]
    assert (found["pool"], found["versus"]) == (list("子丑卯辰"), ["寅"])


def test_a_run_stops_at_its_precision_whatever_the_jobs(run):
    call = ("sim", "a.sg", *options("单挑"), "--focus", "丁", "--precision", "15%", "--json")
    status, found, _ = run(*call, a=SMALL)
    rate = found["generals"]["丁"]["overall"]
    assert status == 0 and found["precision"]["reached"] and found["anytime"]
    assert 0.2 < rate["high"] - rate["low"] <= 0.3 and found["games"] % 2 == 0
    assert run(*call, "--jobs", 2)[1] | {"seconds": 0} == found | {"seconds": 0}
    status, capped, _ = run(*call, "--games", 10)
    assert (status, capped["games"], capped["precision"]["reached"]) == (0, 10, False)
    assert "没有达到要求的 ±15" in summary.summary(capped, len)


def test_a_comparison_runs_to_the_precision_of_its_difference():
    strong = SMALL.replace(general("丁", hp=1), general("丁", hp=4))
    match = Match(RANDOM.bots, focus="丁", paired=True)
    found = studied(strong, SMALL, games=999, match=match, mode="单挑", precision=0.2)
    change = found["comparison"]["generals"]["丁"]
    assert found["games"] < 999 and change["high"] - change["low"] <= 0.4
    assert change["significant"] and change["low"] > 0


def test_a_run_in_which_nobody_ever_wins_gives_up():
    doom = general("庚", "游戏开始时，所有角色死亡")
    match = Match(RANDOM.bots, focus="庚", paired=True)
    found = studied(SMALL + doom, games=10**6, match=match, mode="单挑", precision=0.01)
    assert found["draws"] == found["games"] < 100 and not found["precision"]["reached"]
    assert "算不出胜率" in summary.summary(found, len)
