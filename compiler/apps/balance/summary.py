"""The findings on a terminal. The conclusions come last, where they stay in sight."""

from collections.abc import Callable, Iterator

from sgc.compiler.apps.balance import answers, words
from sgc.compiler.apps.balance.comparing import Json
from sgc.compiler.source import is_printable

Width = Callable[[str], int]


def summary(found: Json, width: Width) -> str:
    sections = [list(_table(found, role, width)) for role in words.ratings(found)]
    is_seated = "mode" in found
    if is_seated and found["length"]["turns"]:
        sections[0].append(f"基准：{words.PAR}")
    sections.append(words.setting(found))
    if found["length"]["turns"]:
        draws = [f"{words.CAUSES[one['cause']]} {one['games']} 局" for one in found["draw_causes"]]
        key, unit = words.lengths(found)[0]
        sections += [
            [
                words.by_role(found) if is_seated else words.first_move(found),
                words.length(found["length"][key], unit),
                *words.victories(found),
                *[f"平局的原因：{'；'.join(draws)}。"] * bool(draws),
                *[words.events(found)] * (not is_seated or bool(found["events"])),
                *words.silent(found),
            ],
            with_replays(words.stalls(found)),
            answers.company(found),
            answers.worth(found),
            words.balance(found) + words.focused(found),
        ]
    if "comparison" in found:
        sections.append(words.comparison(found))
    if "suggestions" in found:
        sections.append(list(_suggestions(found)))
    sections.append([words.BOTS_NOT_PEOPLE])
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def with_replays(problems: list[tuple[str, str]]) -> list[str]:
    return [f"{text}\n  重现：{command}" for text, command in problems]


def _suggestions(found: Json) -> Iterator[str]:
    yield answers.headline(found)
    for number, one in enumerate(answers.suggestions(found), 1):
        yield f"\n{number}. {one.heading}"
        for line in one.lines:
            yield f"   {line['file']}:{line['line']}"
            yield f"   - {_shown(line['old'])}"
            yield f"   + {_shown(line['new'])}"
        yield from (f"   {remark}" for remark in one.remarks)


def _shown(line: str) -> str:
    """A comment may hold anything, even codes that a terminal would obey."""
    return "".join(char if is_printable(char) else " " for char in line).strip()


def _table(found: Json, role: str, width: Width) -> Iterator[str]:
    rates = words.ranked(found, role)
    if not rates:
        return
    rows = [
        [words.ratings(found)[role], "局数", "胜率", "95% 区间", *["基准"] * ("mode" in found), ""]
    ]
    for name, one in rates:
        verdict = words.verdict(one, found["generals"][name]["idle"])
        par = [words.percent(one["par"])] if "par" in one else []
        rate = [words.percent(one["rate"]), words.span(one)]
        rows.append([name, str(one["games"]), *rate, *par, verdict])
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (most - width(cell)) for cell, most in zip(row, widths, strict=True)]
        numbers = (gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))
        yield "  ".join([row[0] + gaps[0], *numbers]).rstrip()
