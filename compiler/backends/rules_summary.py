"""The rulebook in brief, with the numbers of this build. It has to fit one page beside the map."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from sgc.compiler import ir
from sgc.compiler.backends.legend import Key, legend
from sgc.compiler.backends.supplies import Supplies, supplies
from sgc.compiler.vocabulary.spelling import numeral
from sgc.compiler.wording.roles import role_text
from sgc.runtime.model.board import NORTH, SOUTH, Board
from sgc.runtime.model.content import Rules
from sgc.runtime.model.terms import Tag

_TAG_MEANINGS = {
    Tag.MAP: "拥有者在地图上而没有参战时有效。",
    Tag.ALLIED: "拥有者与友军接触时有效。",
    Tag.LOCKED: "满足条件就生效，不能放弃。",
    Tag.LIMITED: "整局只能发动一次。",
    Tag.AWAKENING: "满足条件就发动，每场遭遇战一次。",
    Tag.SWITCH: "从阳开始，每发动一次换一面。",
}


_AT_A_TABLE = {Tag.AWAKENING: "满足条件就发动，整局一次。"}


def tag_meanings(program: ir.Program) -> dict[Tag, str]:
    if program.mode is None:
        thrones = _either(key for key in legend(program) if key.facts.is_throne)
        where = f"拥有者在{thrones or '宫殿'}里才有效，是主公还是武将都行。"
        return {Tag.LORD: where} | _TAG_MEANINGS
    has_lord = any(role.source.is_lord for role in program.mode.roles)
    lord = "拥有者是主公才有效。" if has_lord else "在这种模式里无效。"
    return {Tag.LORD: lord} | _TAG_MEANINGS | _AT_A_TABLE


class Section(NamedTuple):
    title: str
    points: tuple[str, ...]


def summary(program: ir.Program) -> list[Section]:
    """A build without a map or rules keeps only what holds in any fight."""
    if program.mode:
        return _of_table(program, program.mode)
    rules = Rules(**program.rules.numbers) if program.rules else None
    board, keys = program.ground, legend(program)
    camps = _either(key for key in keys if key.facts.is_camp)
    events = min(rules.events, len(program.events)) if rules else len(program.events)
    campaign = {}
    if rules and board:
        campaign = {
            "胜负": _winning(rules, program),
            "准备": _setting_up(rules, board, events, len(program.events)),
            "战略回合": _strategy(rules, camps),
            "地图上的变化": _upkeep(supplies(program.worded)),
        }
    sections = campaign | {
        "遭遇战": _encounter(rules, len(program.deck)),
        "回合": _turn(rules),
        "用牌与伤害": _fighting(keys if rules else ()),
        "战后": _aftermath(rules, camps) if rules and board else [],
        "随机事件": _events() if events else [],
        "技能标签": _tags(program),
    }
    return [Section(title, tuple(points)) for title, points in sections.items() if points]


def _of_table(program: ir.Program, mode: ir.Mode) -> list[Section]:
    numbers = mode.source.numbers
    events = min(numbers["events"], len(program.events))
    ending = ["死者与同阵营的人一起获胜。几方同时达成条件，算列在前面的。"]
    ending.append(f"打满 {numbers['max_rounds']} 轮仍无胜负，是平局。")
    sections = {
        "身份和胜负": [*(point for role in mode.roles for point in _role(mode, role)), *ending],
        "准备": _seating(mode, len(program.deck)),
        "回合": _turn(Rules(draw=numbers["draw"])),
        "用牌与伤害": [
            "距离：沿座位数存活的角色，取较近的一边，再算坐骑和技能，至少是 1。"
            "没有武器时，攻击范围是 1。",
            *_fighting(())[1:],
        ],
        mode.name + "的规则": [f"{one.source.name}：{one.text}" for one in mode.rules],
        "随机事件": _events() if events else [],
        "技能标签": _tags(program),
    }
    return [Section(title, tuple(points)) for title, points in sections.items() if points]


def _role(mode: ir.Mode, role: ir.Role) -> list[str]:
    name = role.source.name
    skills = [f"{name}拥有〖{one.source.name}〗：{one.text}" for one in role.skills]
    return [f"{name}：{role_text(mode, role)}", *skills]


def _seating(mode: ir.Mode, deck: int) -> list[str]:
    points = [mode.source.description] * bool(mode.source.description)
    for players in sorted(mode.source.seatings):
        runs = [(name, len(list(run))) for name, run in groupby(mode.seating(players))]
        said = "、".join(f"{numeral(count)}名" * (count > 1) + name for name, count in runs)
        points.append(f"{players} 人：{said}。")
    is_secret = not all(role.source.is_open for role in mode.roles)
    points.append(f"从一号位起照上面的顺序入座{'，不公开的身份洗混后暗发' * is_secret}。")
    usual = mode.source.numbers["candidates"]
    special = [one.source for one in mode.roles if one.source.picks_first or one.source.numbers]
    for role in special:
        lords = role.numbers.get("lord_candidates")
        among = f" {lords} 名有主公技的武将和另外" * bool(lords)
        count = role.numbers.get("candidates", usual)
        first, shown = ("先", "，亮出") if role.picks_first else ("", "")
        points.append(f"{role.name}{first}从{among} {count} 名武将里挑一名{shown}。")
    who = "其余的人" if special else "每人"
    points.append(f"{who}从 {usual} 名武将里暗中挑一名，一起亮出。")
    hand = mode.source.numbers["opening_hand"]
    return [*points, f"洗匀全部 {deck} 张游戏牌，每人发 {hand} 张，从一号位起轮流进行回合。"]


def _either(keys: Iterable[Key]) -> str:
    return "或".join(key.name for key in keys)


def _winning(rules: Rules, program: ir.Program) -> list[str]:
    of_the_map = [one for one in (*program.map_rules, *program.terrains) if one.goal]
    others = "".join(
        ("〖{}〗" if isinstance(one, ir.Skill) else "【{}】").format(one.source.name)
        for one in program.worded
        if one.goal and one not in of_the_map
    )
    return [
        "先杀死对方主公的一方获胜。",
        *(f"{one.source.name}：{one.text}" for one in of_the_map),
        *[f"{others}也能决定胜负。"] * bool(others),
        f"两位主公同时死亡，或双方合计 {rules.max_strategic_turns} 个战略回合仍无胜负，是平局。",
    ]


def _setting_up(rules: Rules, board: Board, drawn: int, events: int) -> list[str]:
    south, north = (board.thrones(side)[0] for side in (SOUTH, NORTH))
    throne = "或".join(dict.fromkeys(board.terrain[cell] for cell in (south, north)))
    points = [
        "抽签定先后。各挑一名有主公技的武将作主公，"
        f"明置在己方{throne}（南方 {south}，北方 {north}）。"
    ]
    if rules.standby:
        points.append(
            f"轮流各挑 {rules.standby} 名武将，暗置待命。武将参战或发动技能时明置，不再翻回。"
        )
    if drawn:
        points.append(f"从 {events} 张随机事件牌里抽 {drawn} 张，整局只用这些。")
    return points


def _strategy(rules: Rules, camps: str) -> list[str]:
    placing = f"放置（{rules.place_cost} 点）：把一名待命的武将放到己方的空{camps}。"
    return [
        f"双方轮流，每回合有 {rules.action_points} 个行动点，剩下的不保留。",
        f"移动（{rules.move_cost} 点）：一名角色走到相邻的空格，不能斜走。",
        (placing if camps else "待命的武将只能靠效果上场。")
        + f"除主公外，每方在地图上至多有 {rules.generals_on_map} 名武将。",
        "移动后与敌军相邻（接触），可以触发遭遇战，并且先手。",
    ]


def _upkeep(needed: Supplies) -> list[str]:
    """How to keep track, at a table, of what this game's effects do to the map."""
    points = {
        "标记：放在格子上，用自己一方的。不挡路，可以叠放，放置者死后还在。": needed.tokens,
        "暗置的标记：背面朝上，对方只知道是谁的；移去时先亮出。": any(needed.tokens.values()),
        "地形改变：盖上地形块，到期拿走；上面的角色和标记不动。": needed.tiles,
        "不能通行：放一枚“禁”。谁也不能进入，已经在上面的可以离开。": needed.closes,
        "观看武将牌：只给观看的一方看，它仍是暗置的。": needed.scouts,
        "连续几个战略回合：己方战略回合结束时条件成立，就拿一枚计数标记；"
        "条件一中断，全部退回。": needed.holds,
        "行动点：可以多于每回合的点数。留到下个战略回合的增减，用行动点标记记下。": needed.owes,
    }
    return [point for point, is_needed in points.items() if is_needed]


def _encounter(rules: Rules | None, deck: int) -> list[str]:
    cards = f"全部 {deck} 张游戏牌" if deck else "游戏牌"
    deal = f"每人发 {rules.opening_hand} 张" if rules else "发起始手牌"
    return [
        f"一对一开战，体力为满。洗匀{cards}，{deal}，从先手起轮流进行回合。",
        "回合开始时没有手牌的角色可以撤退：弃掉所有的牌，体力回满。",
    ]


def _turn(rules: Rules | None) -> list[str]:
    points = [
        "依次是准备、判定、摸牌、出牌、弃牌、结束六个阶段。",
        "判定阶段：结算延时锦囊，后放的先结算。",
        "出牌阶段：用牌不限张数，但【杀】只能用一张。",
        "弃牌阶段：把手牌弃到不多于当前体力值。",
    ]
    if rules:
        points.insert(2, f"摸牌阶段：摸 {rules.draw} 张牌。")
    return points


def _fighting(keys: Sequence[Key]) -> list[str]:
    points = [
        "交战角色之间的距离是 1；没有武器时，攻击范围也是 1。",
        "拼点：各亮一张手牌，点数大的赢（A 最小，K 最大），相同则都没赢。",
        "体力值小于 1 即濒死，依座次求【桃】；回不到 1 就死亡，本局不再上场。",
    ]
    walled = [f"每座{k.name}有 {k.facts.durability} 点" for k in keys if k.facts.durability]
    if walled:
        points.append(f"{'、'.join(walled)}城池耐久值，先于其中角色的体力扣除，整局不回复。")
    return points


def _aftermath(rules: Rules, camps: str) -> list[str]:
    points = [
        "一方没有角色在战，遭遇战就结束。杀死或俘获对方武将的一方、撤退的一方，得到新的战略回合。",
        f"打满 {rules.max_rounds} 轮或同时离开，战略回合归开战时不在行动的一方。",
    ]
    if rules.replenishment:
        points.append(
            f"一方的武将全没了，抽 {rules.replenishment} 名与主公同势力的武将，"
            + (f"暗置在己方的空{camps}，放不下的待命。" if camps else "暗置待命。")
        )
    return points


def _events() -> list[str]:
    return [
        "发完起始手牌，把事件牌正面朝上混入牌堆。",
        "摸到就执行，再移出本场遭遇战；它占一张摸牌的名额。判定、观看时略过它。",
    ]


def _tags(program: ir.Program) -> list[str]:
    used = {tag for general in program.generals for skill in general.skills for tag in skill.tags}
    return [f"{tag}：{meaning}" for tag, meaning in tag_meanings(program).items() if tag in used]
