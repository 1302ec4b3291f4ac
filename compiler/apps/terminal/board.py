"""Draws what one side can see: the map, the two armies and the encounter."""

from collections.abc import Sequence

from sgc.compiler.apps.terminal.screen import SIDE_COLOURS, Screen
from sgc.compiler.apps.terminal.table import Table
from sgc.runtime import PieceView, Question, View
from sgc.runtime.model.board import SIDE_NAMES, Board

_GROUNDS = {
    "宫殿": "red",
    "城池": "bright_black",
    "陆地": "green",
    "海洋": "blue",
}


def public_order(piece: PieceView) -> tuple[int, bool, bool, str, str]:
    """Pieces are numbered as they were picked, in the open, so that order would name them."""
    return piece.side, not piece.is_lord, piece.cell is None, piece.cell or "", piece.name or ""


class MapTable(Table):
    def __init__(self, screen: Screen, board: Board, view: View) -> None:
        super().__init__(screen, view, sorted(view.pieces, key=public_order))
        self.board = board

    def scene(self, question: Question, picks: Sequence[Sequence[str]]) -> list[str]:
        if question is Question.GENERAL:
            return [f"{self.side(n)}已挑：{'、'.join(picks[n]) or '无'}" for n in (1, 0)]
        if self.view.current is None or question is Question.CELL:
            return self.overview(picks)
        return self.encounter()

    def overview(self, picks: Sequence[Sequence[str]] | None) -> list[str]:
        return self.map() + (self.armies(picks) if picks else [])

    def name(self, number: int | None, placed: bool = False) -> str:
        """One who is not in the fight is also told by where it stands, if `placed`."""
        piece = self.pieces.get(-1 if number is None else number)
        if piece is None:
            return "阵亡的角色"
        place = f"（{piece.cell or '待命'}）"
        if piece.name is None or (placed and not piece.fighting):
            return self._in_colour(piece.side, piece.name or "暗置的武将") + place
        return self._in_colour(piece.side, piece.name)

    def cell(self, cell: str) -> str:
        owner = self.board.owner[cell]
        return f"{cell} {'' if owner is None else SIDE_NAMES[owner][0]}{self.board.terrain[cell]}"

    def map(self) -> list[str]:
        """A map wider than the screen comes in strips, west first."""
        standing = {piece.cell: piece for piece in self.pieces.values()}
        boxes = {cell: self._box(cell, standing.get(cell)) for cell in self.board.cells}
        width = max(self.screen.width(text) for box in boxes.values() for text in box) + 1
        letters = sorted({cell[0] for cell in boxes})
        across = max((self.screen.columns - 1) // (width + 1), 1)
        wall = " " if self.screen.has_colour else "|"
        lines: list[str] = []
        for start in range(0, len(letters), across):
            strip = letters[start : start + across]
            rule = [] if self.screen.has_colour else ["+" + ("-" * width + "+") * len(strip)]
            lines += [""] * bool(start) + rule
            for row in range(len(self.board.rows), 0, -1):
                cells = [f"{letter}{row}" for letter in strip]
                for half in (0, 1):
                    texts = [
                        self._on_ground(
                            self.screen.pad(boxes[cell][half], width),
                            cell,
                            standing.get(cell) if half else None,
                        )
                        for cell in cells
                    ]
                    lines.append(wall + wall.join(texts) + wall)
                lines += rule
        return lines

    def _box(self, cell: str, piece: PieceView | None) -> tuple[str, str]:
        heading = f"{self.cell(cell)}{self.view.durability.get(cell) or ''}"
        if piece is None:
            return heading, ""
        mark = "主" if piece.is_lord else "暗" if piece.name and not piece.face_up else ""
        return heading, f"{SIDE_NAMES[piece.side][0]}{mark}:{piece.name or '暗将'}"

    def _on_ground(self, text: str, cell: str, piece: PieceView | None) -> str:
        if piece:
            return self.screen.paint(text, "black", SIDE_COLOURS[piece.side])
        return self.screen.paint(text, "bright_white", _GROUNDS[self.board.terrain[cell]])

    def armies(self, picks: Sequence[Sequence[str]]) -> list[str]:
        """What the map does not show. `picks` are the generals that each side took in the open."""
        lines = []
        for side in (1, 0):
            pieces = [piece for piece in self.pieces.values() if piece.side == side]
            waiting = [piece.name or "暗将" for piece in pieces if piece.cell is None]
            items = [f"待命：{'、'.join(waiting) or '无'}"]
            if side != self.view.side and not all(piece.name for piece in pieces):
                items.append(f" 开局挑了：{'、'.join(picks[side])}")
            items += [
                f" {self.name(piece.number)}：{' '.join(self.marks(piece))}"
                for piece in pieces
                if piece.marks and not piece.fighting
            ]
            lines += self.screen.flow(f"{self.side(side)}  ", items)
        return lines

    def side(self, side: int) -> str:
        who = "你" if side == self.view.side else "敌"
        return self._in_colour(side, f"{SIDE_NAMES[side]}（{who}）")

    def encounter(self) -> list[str]:
        """The enemy above, and the player's own hand last, next to the question."""
        view = self.view
        facts = [f"{self.name(view.current)}的{view.phase or '回合'}", f"牌堆 {view.deck_size} 张"]
        facts += [f"牌堆顶是随机事件【{view.top_event}】"] * bool(view.top_event)
        lines = [f"遭遇战：{'，'.join(facts)}"]
        lines += self.cards("  处理区：", view.processing) + self.cards("  看到的牌：", view.shown)
        fighters = [piece for piece in self.pieces.values() if piece.fighting]
        for piece in sorted(fighters, key=lambda piece: piece.side == view.side):
            lines += self._fighter(piece)
        return lines

    def _fighter(self, piece: PieceView) -> list[str]:
        facts = [f"体力 {piece.hp}/{piece.max_hp}", f"手牌 {piece.hand_size} 张"]
        if durability := self.view.durability.get(piece.cell or ""):
            facts.append(f"城池耐久值 {durability}")
        facts += self.states(piece)
        title = f"{self.side(piece.side)}{'主公 ' * piece.is_lord}{self.name(piece.number)}"
        lines = self.screen.flow(f"{title}（{piece.cell}） ", [f"{fact} " for fact in facts])
        return lines + self.laid(piece, "  ") + self.cards("  手牌：", piece.hand or ())

    def _in_colour(self, side: int, text: str) -> str:
        return self.screen.paint(text, SIDE_COLOURS[side])
