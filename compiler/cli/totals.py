"""The results of `sgc sim`, for people and as JSON."""

from collections.abc import Sequence

from sgc.compiler.ir import Program
from sgc.runtime.simulation.totals import Totals


def _fired(totals: Totals, program: Program) -> dict[str, int]:
    """Every skill, card and event, so that one that never fired shows as 0."""
    skills = [skill.source for general in program.generals for skill in general.skills]
    cards = [card.source for card in program.cards + program.events]
    return {one.name: totals.fired[one.name] for one in (*skills, *cards)}


def as_json(totals: Totals, program: Program, seconds: float) -> dict[str, object]:
    names = [general.source.name for general in program.generals]
    return {
        "games": totals.games,
        "wins": totals.wins,
        "draws": totals.draws,
        "errors": len(totals.failures),
        "turns": totals.turns,
        "seconds": round(seconds, 3),
        "generals": {n: {"games": totals.played[n], "wins": totals.won[n]} for n in names},
        "fired": _fired(totals, program),
    }


def describe(totals: Totals, program: Program, bots: Sequence[str], seconds: float) -> str:
    lines = [
        f"共 {totals.games} 局，{totals.turns} 个遭遇战回合，用时 {seconds:.1f} 秒。",
        f"第一个机器人（{bots[0]}）胜 {totals.wins[0]} 局，"
        f"第二个（{bots[1]}）胜 {totals.wins[1]} 局，"
        f"平 {totals.draws} 局，出错 {len(totals.failures)} 局。",
    ]
    for general in program.generals:
        if played := totals.played[name := general.source.name]:
            lines.append(f"  {name}：上场 {played} 局，胜 {totals.won[name]} 局")
    absent = {card.source.name for card in program.cards} - {row.name for row in program.deck}
    fired = _fired(totals, program)
    if silent := [name for name, count in fired.items() if not count and name not in absent]:
        lines.append(f"从未生效：{'、'.join(silent)}")
    return "\n".join(lines)


def describe_failures(totals: Totals) -> list[str]:
    """One line for each distinct failure, with a seed that repeats it."""
    seeds: dict[str, list[int]] = {}
    for seed, message in totals.failures:
        seeds.setdefault(message, []).append(seed)
    return [
        f"{len(found)} 局出错：{message}\n  重现：加上 --games 1 --seed {found[0]}"
        for message, found in seeds.items()
    ]
