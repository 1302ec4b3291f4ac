"""Each design warning is given when it should be, and not otherwise."""

import pytest

from sgc.compiler.pipeline import compile_paths
from tests.helpers.skill_maker import examples, written
from tests.helpers.support import ROOT, codes, compile_text, diagnose, general, shown

HURT = "当你受到伤害后，"
WARNED = {
    "never-fires": [
        "地图技，当你使用【杀】后，摸一张牌",
        "地图技，结束阶段，令一名友军摸一张牌",
        "地图技，出牌阶段限一次，令一名友军摸一张牌",
        "地图技，当一名敌军对你造成伤害后，令其翻面",
        "地图技，你的手牌上限+1",
        "地图技，你可以将一张红色牌当【杀】使用",
        "地图技，当友军受到伤害后，你可以弃置一张牌并令其摸一张牌",
    ],
    "no-supply": ["你可以将一张【赤兔】当【杀】使用", "你不能成为【闪电】或【过河拆桥】的目标"],
    "mark-never-given": [f"{HURT}你可以移去一枚“无源”标记并摸一张牌"],
    "unused": [f"{HURT}摸X张牌（X为1，Y为2）"],
    "locked-optional": ["觉醒技，准备阶段，你可以摸一张牌"],
    "free-action": [
        "出牌阶段，你可以弃置一名敌军的一张牌",
        "出牌阶段，若你已受伤，令一名敌军失去1点体力",
        "出牌阶段，翻面并摸一张牌",
        "战略回合，移动一格",
        "你可以视为使用一张【桃】",
    ],
    "misleading": [
        f"{HURT}你可以可以摸一张牌",
        f"{HURT}令一名敌军弃置两张牌，然后摸等量的牌",
        f"{HURT}弃置一张基本牌和锦囊牌",
        f"{HURT}你可以：1.摸一张牌；2.回复1点体力",
        f"{HURT}获得一名敌军区域内的各一张牌",
        f"{HURT}选择一名敌军，弃置你与其手牌中的两张花色不同的牌",
        "当你成为【杀】的目标后，视为对使用者使用一张【决斗】，此牌不能被响应",
        "其他角色使用【杀】时，须弃置一张牌",
        "其他角色的摸牌阶段，少摸一张牌",
        f"{HURT}将一张装备牌或延时锦囊牌置入一名友军的装备区",
        "地图技，当你移动后，你可以回到陆地",
        "若你位于敌方海洋格子，你的手牌上限+1",
        f"{HURT}若你的体力值为1，回复1点体力，若你的体力值为3，摸两张牌",
        f"{HURT}若你已受伤，摸一张牌，若你未受伤，翻面",
        f"{HURT}若你的手牌数大于2，翻面，若你的手牌数不大于2，摸一张牌",
    ],
}
SOUND = [
    f"{HURT}你可以依次执行：1.摸一张牌；2.回复1点体力",
    f"{HURT}获得两名敌军区域内的各一张牌",
    f"{HURT}选择一名敌军，弃置你与其的各两张牌",
    "其他角色使用【杀】时，其须弃置一张牌",
    f"{HURT}须弃置一张牌",
    f"{HURT}令一名敌军弃置两张牌，然后其摸等量的牌",
    f"{HURT}进行判定，若结果为红色，回复1点体力；若结果为黑色，摸两张牌",
    f"{HURT}进行判定，若结果为红色，回复1点体力，若结果为红桃，摸两张牌",
    f"{HURT}进行判定，若结果为红色，进行判定，若结果为黑色，摸两张牌",
    "地图技，当友军受到伤害后，令其摸一张牌",
    "地图技，当你移动后，你可以移动一格",
    "地图技，当你移动至海洋格子后，你可以回到城池",
    "若你位于敌方城池，你的手牌上限+1",
    "地图技，友军的手牌上限+1",
    "地图技，其他角色的出牌阶段限一次，其可以摸一张牌",
    "你不能成为【乐不思蜀】或【顺手牵羊】的目标",
    "你可以将一张方块牌当【乐不思蜀】使用\n当你使用【乐不思蜀】后，摸一张牌",
    "锁定技，当你受到伤害后，伤害来源可以摸一张牌",
    "锁定技，你于出牌阶段可以额外使用一张【杀】",
    "出牌阶段，你可以失去1点体力，摸两张牌",
    "出牌阶段，你可以将任意张手牌交给一名友军",
    "限定技，出牌阶段，摸三张牌",
    "每轮限一次\n出牌阶段，摸一张牌",
    "出牌阶段，若你本阶段未发动过此技能，摸一张牌",
    "出牌阶段，你可以将一张红色牌当【杀】使用",
    "战略回合，消耗一个行动点，然后移动两格",
]


@pytest.mark.parametrize(("code", "text"), [(c, t) for c, texts in WARNED.items() for t in texts])
def test_a_doubtful_design_is_warned_of(code, text):
    assert set(codes(general("某", text))) == {code}


@pytest.mark.parametrize("text", SOUND)
def test_a_sound_design_is_not(text):
    assert shown(diagnose(general("某", text))) == ""


def test_a_warning_does_not_stop_the_build():
    assert compile_text(general("某", "出牌阶段，摸一张牌")).program


def test_what_one_skill_reads_another_may_provide():
    assert (
        codes(general("某", f"{HURT}获得一枚“共”标记") + general("另", "有“共”标记的角色不能撤退"))
        == []
    )


def test_a_derived_skill_needs_something_to_give_it():
    derived = "  衍生技 后手\n    你的手牌上限+1\n"
    assert codes(general("某") + derived) == ["never-fires"]
    assert codes(general("某", f"{HURT}获得〖后手〗") + derived) == []


def test_a_card_that_forgets_its_target_is_warned_of():
    card = "锦囊 某\n  替换：【火攻】\n  目标：一名敌军\n  效果：{}失去1点体力\n"
    assert [codes(card.format(who)) for who in ("", "其", "你")] == [["misleading"], [], []]
    delayed = "延时锦囊 某\n  替换：【火攻】\n  目标：一名敌军\n  效果：{}进行判定，其翻面\n"
    assert [codes(delayed.format(who)) for who in ("", "其")] == [["misleading"], []]


@pytest.mark.parametrize("heading", ["武圣（锁定技）", "二 掠阵", "掠阵 主动", "掠阵：受伤后摸牌"])
def test_more_than_a_name_on_a_heading_is_warned_of(heading):
    assert codes(f"{general('某')}  技能 {heading}\n    你的手牌上限+1\n") == ["odd-name"]


LOGIC = "出牌阶段限一次，你可以弃置两张【杀】，对一名敌军造成1点伤害，然后摸三张牌"
TRIGGER = "每回合限两次，当你受到伤害后，你可以摸一张牌"


@pytest.mark.parametrize(
    ("logic", "description", "named"),
    [
        (LOGIC, LOGIC.replace("三", "四"), "摸四张"),
        (LOGIC, LOGIC.replace("1点", "2点"), "造成2点"),
        (LOGIC, LOGIC.replace("两", "_").replace("三", "两").replace("_", "三"), "弃置三张"),
        (LOGIC, LOGIC.replace("【杀】", "【闪】"), "【闪】"),
        (LOGIC, LOGIC.replace("【杀】", "火【杀】"), "【火杀】"),
        (LOGIC, f"限定技，{LOGIC}", "限定技"),
        (LOGIC, LOGIC.replace("限一次", ""), "限一次"),
        (LOGIC, LOGIC.replace("限一次", "限两次"), "限两次"),
        (TRIGGER, TRIGGER.replace("回合", "轮"), "每轮限两次"),
        (TRIGGER, TRIGGER.replace("可以", ""), "可以"),
        (TRIGGER.replace("可以", ""), TRIGGER, "可以"),
        ("锁定技，你的手牌上限+1", "你的手牌上限+1", "锁定技"),
        ("结束阶段，你可以回复1点体力", "结束阶段，你可以失去1点体力", "失去"),
        ("你可以将一张红色牌当【杀】使用", "你可以将一张黑色牌当杀使用", "黑色"),
        ("你的手牌上限+1", "你的手牌上限-1", "-1"),
        ("若你的体力值不大于2，你不能撤退", "体力不大于3时不能撤退", "3"),
    ],
)
def test_a_description_that_disagrees_is_warned_of(logic, description, named):
    [found] = diagnose(general("某", f"{logic}\n描述：{description}"))
    assert found.code == "description" and named in found.message


@pytest.mark.parametrize(
    ("logic", "description"),
    [
        (LOGIC, "阶段技。弃2张杀，给一个敌人一点伤害，再抽3张牌。"),
        (LOGIC, "出牌階段限1次，你可棄置兩張[殺]，對敵軍造成1點傷害，然後摸三張牌。"),
        (TRIGGER, "受伤之后可摸牌（每回合最多发动两次）。"),
        ("锁定技，你的手牌上限+1", "锁定技，你的手牌上限加一。"),
        ("你不能成为【无懈可击】的目标", "【无懈可击】不可指定你。"),
    ],
)
def test_a_description_in_other_words_is_not(logic, description):
    assert shown(diagnose(general("某", f"{logic}\n描述：{description}"))) == ""


def test_no_generated_text_disagrees_with_its_own_logic():
    skills = [one for name, one in written(examples()).items() if "装备" not in one.text]
    texts = [one.text for one in skills if "某个" not in one.text][::3]
    found = diagnose(general("某", *(f"{text}\n描述：{text}" for text in texts)))
    assert len(texts) > 100 and [one.code for one in found].count("description") == 0


FREE = "出牌阶段，摸一张牌"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (general("某", f"{FREE}  # 忽略 free-action：试玩用"), []),
        (general("某", f"＃忽略 free-action，试玩用\n{FREE}"), []),
        (general("某", f"{FREE}\n# 忽略 free-action：试玩用", "你不能撤退"), []),
        ("# 忽略 free-action：试玩用\n" + general("某", FREE, FREE), []),
        (general("某", f"# 忽略 free-action：试玩用\n{FREE}", FREE), ["free-action"]),
        (general("某", f"# 忽略 free-action\n{FREE}"), ["bad-silence", "free-action"]),
        (general("某", f"# 忽略 unused：试玩用\n{FREE}"), ["bad-silence", "free-action"]),
        (general("某", "# 忽略 syntax：试玩用\n结束阶段，摸鱼"), ["syntax"]),
    ],
)
def test_a_warning_is_silenced_in_place_with_a_reason(text, expected):
    assert codes(text) == expected


@pytest.mark.parametrize("paths", [[], [ROOT / "cards"]])
def test_the_bundled_packs_have_no_warning_and_silence_none(paths):
    assert shown(compile_paths(paths).diagnostics) == ""
    sources = [file for path in paths for file in path.rglob("*.sg")]
    assert not any("# 忽略" in file.read_text(encoding="utf-8") for file in sources)
