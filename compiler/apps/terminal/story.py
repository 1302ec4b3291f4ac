"""The log, laid out to be read."""

import re
from collections.abc import Iterable

from sgc.compiler.apps.playing.lines import STRATEGIC_TURN, TURN, shortened
from sgc.compiler.apps.terminal.screen import Screen
from sgc.runtime.model.terms import COLOURS
from sgc.runtime.simulation.stalls import STALL_MARK

_CARD = re.compile(rf"【([^【】]+?)((?:{'|'.join(COLOURS)})(?:[AJQK]|\d+)?)?】")


def card_text(screen: Screen, name: str, face: str) -> str:
    if not face:
        return f"【{name}】"
    return f"【{name} {screen.paint(face, 'bright_red') if COLOURS[face[:2]] == '红色' else face}】"


def told(screen: Screen, line: str) -> str:
    plain = shortened(screen.console.shown(line))
    return _CARD.sub(lambda found: card_text(screen, found[1], found[2]), plain)


def lay_out(screen: Screen, log: Iterable[str], spaced: bool = False) -> list[str]:
    """Turns stand out, and what happens in them is indented."""
    lines: list[str] = []
    for line in log:
        if line.startswith(STRATEGIC_TURN):
            lines += [""] * spaced + [screen.paint(told(screen, line), bold=True)]
        elif line.startswith(TURN):
            lines.append("  " + screen.paint(told(screen, line), bold=True))
        elif line.startswith(STALL_MARK):
            lines.append(screen.paint(told(screen, line), "bright_red", bold=True))
        elif screen.is_live:
            lines += screen.flow("    ", re.split("(?<=、)", told(screen, line)), gap="")
        else:
            lines.append("    " + told(screen, line))
    return lines
