"""In Chinese, the findings that say what to do: worth, company and suggested edits."""

from typing import NamedTuple

from sgc.compiler.apps.balance import words
from sgc.compiler.apps.balance.comparing import Json

_NAMED = 3
_COMPANY = {
    "opponents": ("最好打的对手", "最难打的对手"),
    "partners": ("最合拍的队友", "最不合拍的队友"),
}
_TOO_FEW = "局数太少，还说不准"
_VERDICTS = {
    "inside": "已确认在范围内",
    "likely": "大概在范围内，区间还有一部分在外",
    "outside": "仍在范围外",
}


class Suggestion(NamedTuple):
    heading: str
    lines: list[Json]
    remarks: list[str]


def post(found: Json, key: str) -> str:
    """Says nothing where a general has only one rate."""
    return words.ratings(found)[key] if "mode" not in found else ""


def worth(found: Json) -> list[str]:
    lines = []
    for one in found.get("worth", ()):
        without, whole, by, interval = words.change(one)
        said = "不像是运气" if one["significant"] else "可能只是运气"
        where = post(found, one["rating"])
        lines.append(
            f"  {where}{'时' * bool(where)}〖{one['name']}〗值 {by} 个百分点（{interval}）："
            f"有它 {whole}，没有它 {without}，{said}。"
        )
    return [f"{found['focus']}的技能值多少胜率（同样的种子，去掉它再打一遍）：", *lines] * bool(
        lines
    )


def extremes(found: Json) -> list[tuple[str, list[Json]]]:
    """The best few and the worst few of each sort, under their headings."""
    groups = []
    for key, (best, worst) in _COMPANY.items():
        above = [one for one in found.get(key, ()) if one["rate"] > one["par"]]
        below = [one for one in found.get(key, ()) if one["rate"] < one["par"]][::-1]
        groups += [
            (title, some[:_NAMED]) for title, some in ((best, above), (worst, below)) if some
        ]
    return groups


def company_note(found: Json) -> str:
    if any(one["significant"] for _, some in extremes(found) for one in some):
        return "带 * 的超出了运气的范围，其余的可能只是碰巧。"
    return "这些高低都可能只是碰巧。"


def company(found: Json) -> list[str]:
    lines = [
        f"{title}："
        + "、".join(
            f"{one['name']}{'*' * one['significant']} {one['rate']:.0%}（{one['games']} 局）"
            for one in some
        )
        for title, some in extremes(found)
    ]
    return [*lines, f"以上是{found['focus']}的胜率。{company_note(found)}"] * bool(lines)


def rates(found: Json, edit: Json) -> str:
    return "；".join(
        f"{post(found, key)}胜率 {words.percent(one['rate'])}（{words.span(one)}）"
        + f"，基准 {words.percent(one['par'])}" * ("mode" in found)
        for key, one in edit["ratings"].items()
    )


def _in_range(found: Json) -> list[Json]:
    return [one for one in found["suggestions"]["edits"] if one["verdict"] != "outside"]


def _is_ruled_out(edit: Json, tolerance: float) -> bool:
    return any(
        max(one["low"] - one["par"], one["par"] - one["high"]) > tolerance
        for one in edit["ratings"].values()
    )


def _is_vague(measured: Json, tolerance: float) -> bool:
    """An interval that is wider than the range says little of being in it."""
    return measured["verdict"] == "likely" and any(
        one["high"] - one["low"] > 2 * tolerance for one in measured["ratings"].values()
    )


def _verdict(edit: Json, tolerance: float) -> str:
    return _TOO_FEW if _is_vague(edit, tolerance) else _VERDICTS[edit["verdict"]]


def headline(found: Json) -> str:
    search, name = found["suggestions"], found["focus"]
    by = 100 * search["tolerance"]
    within = f"基准上下 {by:g} 个百分点" if "mode" in found else f"{50 - by:g}%～{50 + by:g}%"
    within, tried = f"范围（{within}）", len(search["screened"])
    if search["verdict"] == "unjudged":
        return f"评不了{name}的强弱，所以没有修改建议。"
    if search["verdict"] == "inside":
        return f"{name}已确认在{within}内，不用改。"
    cut = "" if search["complete"] else "还没有试完。"
    more = "" if cut else "如果写了 --games，请把它加大。"
    if _is_vague(search, search["tolerance"]):
        return f"{cut}{_TOO_FEW}{name}是否在{within}内，所以没有试改。{more}"
    if search["verdict"] == "likely":
        return (
            f"{cut}{name}大概已在{within}内，所以没有试改。区间还有一部分在外，多打几局才能确认。"
        )
    if edits := _in_range(found):
        if all(_is_vague(one, search["tolerance"]) for one in edits):
            return f"{cut}试了 {tried} 种改法。{_TOO_FEW}以下的能否把{name}带进{within}。{more}"
        sure = sum(one["verdict"] == "inside" for one in edits)
        said = f"以下的{'能' if sure else '看来能'}把{name}带进{within}"
        if 0 < sure < len(edits):
            which = "第 1 种" if sure == 1 else f"前 {sure} 种"
            said = f"下面的{which}能把{name}带进{within}，其余的还没有确认"
        return f"{cut}试了 {tried} 种改法，{said}。没有改动任何文件。"
    if cut and not tried:
        return "还没有开始试改，所以没有修改建议。"
    if cut:
        return f"{cut}初选了 {tried} 种改法，还没有哪一种经复核能把{name}带进{within}。"
    if not tried:
        return f"{name}不在{within}内，但找不到可以试的小改动。"
    further = "可以加大 --steps 多改几处，或者改技能本身。" * search["out_of_steps"]
    nearest = "最接近的是：" * bool(search["edits"])
    if search["edits"] and not _is_ruled_out(search["edits"][0], search["tolerance"]):
        said = f"看来都不足以把{name}带进{within}，不过误差还大。{further}"
    else:
        said = f"没有一种足以把{name}带进{within}。{further or '恐怕要改技能本身。'}"
    return f"试了 {tried} 种改法，{said}{nearest}"


def suggestions(found: Json) -> list[Suggestion]:
    """Those in range, or else the nearest."""
    return [
        Suggestion(
            "；".join(one["changes"]),
            one["lines"],
            [
                f"{rates(found, one)}。{_verdict(one, found['suggestions']['tolerance'])}。",
                f"复核用的是新种子：从 {one['seed']} 起的 {one['games']} 局。",
                *(f"〖{name}〗的描述也要跟着改。" for name in one["misdescribed"]),
            ],
        )
        for one in _in_range(found) or found["suggestions"]["edits"][:1]
    ]
