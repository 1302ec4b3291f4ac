"""The cells of the map as one side sees them now: their terrain, and what lies on them."""

from collections import Counter

from sgc.compiler.apps.terminal.screen import Screen
from sgc.compiler.backends.look import is_pale, terrain_colours
from sgc.runtime import View
from sgc.runtime.model.board import SIDE_NAMES, STANDARD, Board

# The terminal's own shades of the usual colours, which every terminal has.
_NAMED = dict(
    zip((one.colour for one in STANDARD), ("green", "blue", "bright_black", "red"), strict=True)
)
# One long name would widen every cell, so its symbol stands for it.
LONGEST_NAME = 4
_CLOSED = "不能通行"


class Ground:
    def __init__(self, screen: Screen, printed: Board, view: View) -> None:
        self.screen, self.view, self.printed = screen, view, printed
        self.board = printed.patched(view.patches)

    def name(self, cell: str, is_brief: bool = False) -> str:
        owner, terrain = self.board.owner[cell], self.board.at(cell)
        what = terrain.symbol if is_brief and len(terrain.name) > LONGEST_NAME else terrain.name
        return f"{cell} {'' if owner is None else SIDE_NAMES[owner][0]}{what}"

    def heading(self, cell: str) -> str:
        is_changed = any(one.cell == cell for one in self.view.patches)
        return f"{self.name(cell, True)}{self.view.durability.get(cell) or ''}{'*' * is_changed}"

    def lying(self, cell: str) -> list[str]:
        """Sorted, so that their order says nothing of what is hidden."""
        tokens = Counter(
            (one.side, one.face_down, one.name or "")
            for one in self.view.tokens
            if one.cell == cell
        )
        return [_CLOSED] * (cell in self.view.closed) + [
            f"{SIDE_NAMES[side][0]}{'暗' * face_down}{f'“{name}”' if name else '标记'}"
            + f"x{count}" * (count > 1)
            for (side, face_down, name), count in sorted(tokens.items())
        ]

    def account(self, cell: str) -> str:
        """All that is known of it, in a sentence."""
        facts = [self.name(cell), *self.lying(cell)]
        if cell in self.view.durability:
            facts.append(f"耐久值 {self.view.durability[cell]}")
        if self.board.terrain[cell] != self.printed.terrain[cell]:
            facts.append(f"原来是{self.printed.terrain[cell]}")
        return "，".join(facts) + "。"

    def paint(self, text: str, terrain: str) -> str:
        facts = self.board.terrains[terrain]
        if named := _NAMED.get(facts.colour):
            return self.screen.paint(text, "bright_white", named)
        if is_pale(facts.colour):
            return self.screen.paint(text, "black", self.screen.shade(facts.colour))
        shade = self.screen.shade(terrain_colours(facts).main)
        return self.screen.paint(text, "bright_white", shade)
