"""Names what a suggestion does, from its lines before and after, however many steps led there."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

_STOPS = re.compile("[，,。；;：:（(）)#]")


def of_field(key: str, old: str, new: str) -> list[str]:
    return [f"{key} {was} 改为 {now}" for was, now in _differences(old, new)]


def of_skill(name: str, old: str, new: str) -> list[str]:
    return [
        f"〖{name}〗" + (f"“{was}”改为“{now}”" if was else f"加上“{now}”")
        for was, now in _differences(old, new)
    ]


def _differences(old: str, new: str) -> Iterator[tuple[str, str]]:
    """In whole clauses. An edit rewords one or puts one in, but never takes one out."""
    was, now = ([one.strip() for one in _STOPS.split(line)] for line in (old, new))
    opcodes = SequenceMatcher(None, was, now, autojunk=False).get_opcodes()
    runs = [(was[a:b], now[c:d]) for _, a, b, c, d in opcodes]
    # A clause that has come to read like its neighbour can be matched with the wrong one.
    if any(len(before) > len(after) for before, after in runs):
        runs = [(was, now)]
    for before, after in runs:
        if len(before) == len(after):
            yield from (pair for pair in zip(before, after, strict=True) if pair[0] != pair[1])
        else:
            yield "，".join(before), "，".join(after)
