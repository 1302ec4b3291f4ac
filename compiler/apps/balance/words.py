"""The findings in Chinese: the sentences that the terminal and the page share."""

from collections.abc import Sequence

from sgc.compiler.apps.balance.comparing import Json

BOTS_NOT_PEOPLE = "这些是机器人对战的结果，不是真人的。机器人用不好的技能，在真人手里可能很强。"
PAR = "这名武将当过的那些身份，平均能赢多少。强弱是和它比，不是和五成比。"
_MOST_LISTED = 6
CAUSES = {
    "both_lords": "两位主公同时死亡",
    "turn_limit": "打到战略回合上限仍未分胜负",
    "round_limit": "打到轮数上限仍未分胜负",
    "no_survivor": "所有角色同时死亡",
    "held": "一方可以永远占有战略回合",
    "regained": "一方靠没有次数限制的技能，不交战就又得到一个战略回合，也许能一直重复",
    "standoff": "双方长期不交战，拖到战略回合上限",
    "deadlock": "遭遇战打到了轮数上限",
}
MEASURES = {
    "contest": "--pool 一方的胜率",
    "first_move": "先手胜率",
    "draws": "平局比例",
    "errors": "出错比例",
    "turns": "每局遭遇战回合数",
    "strategic_turns": "每局战略回合数",
}


def ratings(found: Json) -> dict[str, str]:
    """The keys under which a general is rated, each with its heading."""
    return {"overall": "武将"} if "mode" in found else {"as_general": "当武将", "as_lord": "当主公"}


def turn_unit(found: Json) -> str:
    return "回合" if "mode" in found else "遭遇战回合"


def lengths(found: Json) -> list[tuple[str, str]]:
    """The keys under which games are measured, each with its unit."""
    longer = ("rounds", "轮") if "mode" in found else ("strategic_turns", "战略回合")
    return [longer, ("turns", turn_unit(found))]


def measure(found: Json, key: str) -> str:
    return MEASURES[key].replace("遭遇战回合", turn_unit(found))


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def span(rate: Json) -> str:
    return f"{rate['low']:.0%}～{rate['high']:.0%}"


def verdict(rate: Json, idle: Sequence[str] = ()) -> str:
    if idle:
        return "不评"
    return (
        ("偏强" if rate["rate"] > rate.get("par", 0.5) else "偏弱") if rate["significant"] else ""
    )


def ranked(found: Json, role: str) -> list[tuple[str, Json]]:
    rates = [(name, one[role]) for name, one in found["generals"].items() if one[role]["games"]]
    return sorted(rates, key=lambda row: (row[1]["rate"] is None, -_lead(row[1])))


def _lead(rate: Json) -> float:
    return float((rate["rate"] or 0) - (rate.get("par") or 0))


def setting(found: Json) -> list[str]:
    first, second = found["bots"]
    lines = [
        f"共 {found['games']} 局，{found['turns']} 个{turn_unit(found)}，"
        f"用时 {found['seconds']:.1f} 秒。"
        f"种子从 {found['seed']} 起，武将{'由机器人挑选' if found['draft'] else '随机分配'}。",
        f"第一个机器人（{first}）胜 {found['wins'][0]} 局，第二个（{second}）胜 "
        f"{found['wins'][1]} 局，平 {found['draws']} 局，出错 {found['errors']} 局。",
    ]
    if "mode" in found:
        lines[0] = f"{found['mode']}，{found['players']} 人。{lines[0]}"
        lines[1] = "第一个机器人轮流操作各个阵营，第二个操作其余的人。" + lines[1]
        lines = lines[: 1 + (first != second)] + [
            f"平 {found['draws']} 局，出错 {found['errors']} 局。"
        ] * (first == second)
        lines += [f"不能参加这种模式：{'、'.join(found['left_out'])}。"] * bool(found["left_out"])
    if found["interrupted"] or found["broken"]:
        why = "已中断" if found["interrupted"] else "对战的进程意外退出了"
        is_fixed = not (found["precision"] or "suggestions" in found)
        planned = f"原定 {found['planned']} 局，" * is_fixed
        lines.insert(0, f"{why}：{planned}以下是前 {found['games']} 局的结果。")
    lines += _method(found)
    if found["errors"]:
        lines.append("出错的对局没有计入，所以胜率和生效次数可能失真。请先改正错误。")
    if found["draft"]:
        lines.append("胜率里混有机器人挑人的偏好。要看武将本身的强弱，请去掉 --draft。")
    if focus := found["focus"]:
        lines.append(f"{focus}每局都上场。其他人多半是其对手，胜率会受影响，所以不评他们的强弱。")
    return lines + idle(found)


def _method(found: Json) -> list[str]:
    lines = [f"只用这 {len(found['pool'])} 名武将：{listed(found['pool'])}。"]
    lines *= bool(found["pool"] and not found["versus"])
    if found["played"] > found["games"]:
        lines.append(f"用时里还有用来比较的对局，连同它们一共打了 {found['played']} 局。")
    if found["anytime"]:
        lines.append("每两局用同一副牌，交换位置再打。区间随时停下都有效，所以略宽一些。")
    if precision := found["precision"]:
        wanted = f"±{100 * precision['wanted']:g} 个百分点"
        if precision["reached"]:
            lines.append(f"误差已不超过 {wanted}。")
        elif precision["got"] is None:
            lines.append("没有分出胜负的对局，算不出胜率。")
        else:
            lines.append(f"误差还有 ±{100 * precision['got']:.1f}，没有达到要求的 {wanted}。")
    return lines


def listed(names: Sequence[str]) -> str:
    return "、".join(names[:_MOST_LISTED]) + "等" * (len(names) > _MOST_LISTED)


def _set(name: str, members: Sequence[str], focus: str | None) -> str:
    if len(members) <= _MOST_LISTED:
        return f"“{listed(members)}”"
    among = f"，含{focus}" * (focus in members)
    return f"“{name or listed(members)}”（{len(members)} 名{among}）"


def contest(found: Json) -> list[str]:
    rate = found["contest"]
    first, second = (
        _set(name, found[key], found["focus"])
        for name, key in zip(rate["names"], ("pool", "versus"), strict=True)
    )
    if rate["idle"]:
        said = f"{listed(rate['idle'])}有只印不玩的技能，所以不评强弱"
    elif rate["significant"]:
        said = "前者更强" if rate["rate"] > 0.5 else "后者更强"
    else:
        said = "看不出哪一边更强"
    lines = [
        f"{first}对{second}：前者胜率 {percent(rate['rate'])}（{span(rate)}），"
        f"{rate['games']} 局，{said}。"
    ]
    return lines + ["两边上场的人数按少的一边算，剩下的位置随机补齐。"] * bool(rate["filled_in"])


def focused(found: Json) -> list[str]:
    """How often each skill of the general in focus came into play."""
    uses = [
        f"〖{one['name']}〗每局 {one['count'] / one['games']:.2f} 次"
        for one in found["skills"]
        if one["general"] == found["focus"] and one["games"]
    ]
    return [f"{found['focus']}的技能：{'，'.join(uses)}。"] * bool(uses)


def idle(found: Json) -> list[str]:
    generals = [
        name + "".join(one["idle"]) for name, one in found["generals"].items() if one["idle"]
    ]
    cards = "".join(f"【{name}】" for name in found["paper_cards"])
    lines = [f"只印不玩，在对局里不起作用，所以不评这些武将的强弱：{'、'.join(generals)}。"]
    return lines * bool(generals) + [f"只印不玩的牌和事件：{cards}。"] * bool(cards)


def balance(found: Json) -> list[str]:
    is_seated = "mode" in found
    lines = [
        f"{name}{'' if is_seated else label}{verdict(rate) or '看不出偏强或偏弱'}："
        f"胜率 {percent(rate['rate'])}（{span(rate)}），{rate['games']} 局。"
        + (f"同样的身份，平均能赢 {percent(rate['par'])}。" if is_seated else "")
        for role, label in ratings(found).items()
        for name, rate in ranked(found, role)
        if rate["significant"] or name == found["focus"]
    ]
    if found["versus"] and not found["focus"]:
        return contest(found)
    if (focus := found["focus"]) and (lacking := found["generals"][focus]["idle"]):
        return [f"不评{focus}的强弱：{''.join(lacking)}只印不玩，这些对局里的不是完整的{focus}。"]
    if is_seated and focus:
        lines += [
            f"{focus}当{role}：胜率 {percent(rate['rate'])}（{span(rate)}），{rate['games']} 局；"
            f"这个身份平均 {percent(found['roles'][role]['rate'])}。"
            for role in found["roles"]
            if (rate := found["generals"][focus]["roles"].get(role))
        ]
    lines += contest(found) if found["versus"] else []
    par = "基准" if is_seated else "五成"
    return lines or [
        f"没有谁的胜率偏离{par}到运气解释不了的程度。这不等于平衡：局数越多，看得越细。"
    ]


def by_role(found: Json) -> str:
    rates = (f"{name} {percent(one['rate'])}" for name, one in found["roles"].items())
    return f"各身份的胜率：{'，'.join(rates)}。"


def first_move(found: Json) -> str:
    rate = found["first_move"]
    if rate["rate"] is None:
        return "没有分出胜负的对局，看不出先手是否占优。"
    side = "先手占优" if rate["rate"] > 0.5 else "后手占优"
    said = side if rate["significant"] else "看不出哪一方占优"
    return f"先手胜率 {percent(rate['rate'])}（{span(rate)}），{said}。"


def length(spread: Json, unit: str) -> str:
    whole, short = (unit, unit) if unit == "轮" else (f"个{unit}", "个")
    return (
        f"每局平均 {spread['mean']:.1f} {whole}，一半的对局不超过 {spread['median']} {short}，"
        f"九成不超过 {spread['p90']} {short}，最长 {spread['max']} {short}。"
    )


def events(found: Json) -> str:
    games = sum(one["games"] for one in found["decided_by_event"])
    if not games:
        return "没有哪一局由随机事件直接决定。"
    each = "、".join(f"【{one['name']}】{one['games']} 局" for one in found["decided_by_event"])
    share = percent(games / (found["games"] - found["errors"]))
    return f"随机事件直接决定了 {games} 局（{share}）：{each}。"


def victory(found: Json, one: Json) -> str:
    return f"“{one['by']}”" if one["by"] else "身份的胜利条件" if "mode" in found else "杀死主公"


def victory_share(found: Json, one: Json) -> float:
    """Of the games that somebody won."""
    return float(one["games"] / max(sum(each["games"] for each in found["victories"]), 1))


def victories(found: Json) -> list[str]:
    """Nothing, in a game with only the one way to win."""
    each = [
        f"{victory(found, one)} {one['games']} 局（{percent(victory_share(found, one))}）"
        for one in found["victories"]
    ]
    return [f"获胜的方式：{'；'.join(each)}。"] * (len(each) > 1)


def silent(found: Json) -> list[str]:
    never = [
        f"{one['general']}〖{one['name']}〗" if "general" in one else f"【{one['name']}】"
        for one in (*found["skills"], *found["cards"], *found["events"])
        if one["games"] and not one["count"]
    ]
    absent = [name for name, one in found["generals"].items() if not one["games"]]
    lists = {"从未生效": never, "没有上过场": absent}
    return [f"{title}：{'、'.join(names)}" for title, names in lists.items() if names]


def stalls(found: Json) -> list[tuple[str, str]]:
    """Each sort of stall, and the command that replays one."""
    lines = []
    for one in found["stalls"]:
        names = "、".join(f"{name} {games} 局" for name, games in one.get("culprits", {}).items())
        what = "可疑" if one["kind"] == "regained" else "僵持"
        text = f"{one['games']} 局{what}：{CAUSES[one['kind']]}。"
        text += f"涉及{names}。" * bool(names)
        if one["kind"] == "held":
            text += "请给技能加上次数限制，如“对方的两个战略回合之间限一次”。"
        lines.append((text, one["replay"]))
    return lines


def failures(found: Json) -> list[tuple[str, str]]:
    lines = [
        (f"{one['games']} 局出错：{one['message']}", one["replay"]) for one in found["failures"]
    ]
    if "comparison" in found:
        lines += [(f"旧版 {text}", how) for text, how in failures(found["comparison"]["old"])]
    return lines


def change(one: Json, key: str = "") -> tuple[str, str, str, str]:
    """The old value, the new one, their difference and its interval."""
    scale, sign = (1, "") if key.endswith("turns") else (100, "%")
    old, new, by, low, high = (scale * one[k] for k in ("old", "new", "difference", "low", "high"))
    return f"{old:.1f}{sign}", f"{new:.1f}{sign}", f"{by:+.1f}", f"{low:+.1f}～{high:+.1f}"


def comparison(found: Json) -> list[str]:
    both = found["comparison"]
    if both["significant"]:
        headline = "两版的差别超出了运气的范围。"
    else:
        headline = "两版的差别没有超出运气的范围。这不等于没有差别：局数越多，看得越细。"
    lines = [
        f"新版是“{both['names']['new']}”，旧版是“{both['names']['old']}”。",
        f"{headline}同样的 {both['pairs']} 局里，有 {both['other_winner']} 局胜负不同。",
    ]
    for key, title in (("edited", "改动"), ("added", "新增"), ("removed", "去掉")):
        if both[key]:
            lines.append(f"{title}的武将：{'、'.join(both[key])}。")
    asked = (*both["edited"], found["focus"])
    rows = [(f"{n}的胜率", one, "", n in asked) for n, one in both["generals"].items()]
    if both["unjudged"]:
        lines.append(f"有只印不玩的技能，不作比较：{'、'.join(both['unjudged'])}。")
    rows += [(measure(found, key), one, key, False) for key, one in both["measures"].items()]
    for title, one, key, is_asked in rows:
        if one["significant"] or is_asked:
            old, new, by, interval = change(one, key)
            said = "不像是运气" if one["significant"] else "可能只是运气"
            unit = " 个百分点" * old.endswith("%")
            lines.append(
                f"{title}：旧版 {old}，新版 {new}，相差 {by}{unit}（{interval}），{said}。"
            )
    return lines
