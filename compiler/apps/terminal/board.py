"""Draws what one side can see: the map, the two armies and the encounter."""

from collections.abc import Sequence

from sgc.compiler.apps.playing.texts import Texts
from sgc.compiler.apps.terminal.ground import Ground
from sgc.compiler.apps.terminal.screen import SIDE_COLOURS, Screen
from sgc.compiler.apps.terminal.table import Table
from sgc.runtime import PieceView, Question, View
from sgc.runtime.model.board import SIDE_NAMES, Board


def public_order(piece: PieceView) -> tuple[int, bool, bool, str, str]:
    """Pieces are numbered as they were picked, in the open, so that order would name them."""
    return piece.side, not piece.is_lord, piece.cell is None, piece.cell or "", piece.name or ""


class MapTable(Table):
    def __init__(self, screen: Screen, board: Board, view: View, texts: Texts) -> None:
        super().__init__(screen, view, sorted(view.pieces, key=public_order))
        self.ground, self.texts = Ground(screen, board, view), texts
        self.board = self.ground.board

    def scene(self, question: Question, picks: Sequence[Sequence[str]]) -> list[str]:
        if question is Question.GENERAL:
            return [f"{self.side(n)}已挑：{'、'.join(picks[n]) or '无'}" for n in (1, 0)]
        if self.view.current is None or question is Question.CELL:
            return self.overview(picks)
        return self.encounter()

    def overview(self, picks: Sequence[Sequence[str]] | None) -> list[str]:
        if not picks:
            return self.map()
        return self.map() + self._key() + self.armies(picks) + self._progress()

    def _key(self) -> list[str]:
        """Names what has a text to read."""
        items = [self.ground.paint(name, name) for name in self.texts.terrains]
        items += map(self.texts.bracketed, self.texts.map_rules)
        items += ["*地形变过"] * bool(self.view.patches)
        return self.screen.flow("图例（m 看说明）：", items) if items else []

    def legend(self) -> list[str]:
        texts = self.texts
        found = [
            *map(texts.explain_terrain, texts.terrains),
            *map(texts.explain_rule, texts.map_rules),
        ]
        return [line for text, *_ in found for line in self.screen.wrap(text, "  ")]

    def explain(self, word: str) -> list[str]:
        if (cell := word.lower()) not in self.board.cells:
            return []
        return [self.ground.account(cell), *self.texts.explain_terrain(self.board.terrain[cell])]

    def _progress(self) -> list[str]:
        view = self.view
        lines = [
            f"{self.side(one.side)}  {self.texts.bracketed(one.name)}的条件成立"
            + f"，已保持 {one.held}/{one.turns} 个战略回合" * bool(one.turns)
            for one in view.holds
        ]
        return lines + [
            f"{self.side(side)}  下个战略回合{'多' if owed > 0 else '少'} {abs(owed)} 个行动点"
            for side, owed in enumerate(view.points_owed)
            if owed
        ]

    def name(self, number: int | None, placed: bool = False) -> str:
        """One who is not in the fight is also told by where it stands, if `placed`."""
        piece = self.pieces.get(-1 if number is None else number)
        if piece is None:
            names = (one.name for one in self.view.dead if one.number == number)
            return next(names, None) or "阵亡的角色"
        place = f"（{piece.cell or '待命'}）"
        if piece.name is None or (placed and not piece.fighting):
            return self._in_colour(piece.side, piece.name or "暗置的武将") + place
        return self._in_colour(piece.side, piece.name)

    def cell(self, cell: str) -> str:
        lying = self.ground.lying(cell)
        return self.ground.name(cell) + f"（{'，'.join(lying)}）" * bool(lying)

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
                for line in range(max(len(boxes[cell]) for cell in cells)):
                    texts = [
                        self._on_ground(
                            self.screen.pad("".join(boxes[cell][line : line + 1]), width),
                            cell,
                            standing.get(cell) if line == 1 else None,
                        )
                        for cell in cells
                    ]
                    lines.append(wall + wall.join(texts) + wall)
                lines += rule
        return lines

    def _box(self, cell: str, piece: PieceView | None) -> list[str]:
        who = ""
        if piece:
            mark = "主" if piece.is_lord else "暗" if piece.name and not piece.face_up else ""
            mark = "探" if self._is_scouted(piece) else mark
            who = f"{SIDE_NAMES[piece.side][0]}{mark}:{piece.name or '暗将'}"
        return [self.ground.heading(cell), who, *self.ground.lying(cell)]

    def _is_scouted(self, piece: PieceView) -> bool:
        return bool(piece.name) and not piece.face_up and piece.side != self.view.side

    def _on_ground(self, text: str, cell: str, piece: PieceView | None) -> str:
        if piece:
            return self.screen.paint(text, "black", SIDE_COLOURS[piece.side])
        return self.ground.paint(text, self.board.terrain[cell])

    def armies(self, picks: Sequence[Sequence[str]]) -> list[str]:
        """What the map does not show. `picks` are the generals that each side took in the open."""
        lines = []
        for side in (1, 0):
            pieces = [piece for piece in self.pieces.values() if piece.side == side]
            waiting = [
                (piece.name or "暗将") + "（已探明）" * self._is_scouted(piece)
                for piece in pieces
                if piece.cell is None
            ]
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
        return lines[:1] + self._progress() + lines[1:]

    def _fighter(self, piece: PieceView) -> list[str]:
        facts = [f"体力 {piece.hp}/{piece.max_hp}", f"手牌 {piece.hand_size} 张"]
        if durability := self.view.durability.get(piece.cell or ""):
            facts.append(f"城池耐久值 {durability}")
        facts += self.states(piece)
        title = f"{self.side(piece.side)}{'主公 ' * piece.is_lord}{self.name(piece.number)}"
        place = cell = piece.cell or ""
        if cell and (self.board.terrain[cell] in self.texts.terrains or self.ground.lying(cell)):
            place = " ".join([self.ground.name(cell, True), *self.ground.lying(cell)])
        lines = self.screen.flow(f"{title}（{place}） ", [f"{fact} " for fact in facts])
        return lines + self.laid(piece, "  ") + self.cards("  手牌：", piece.hand or ())

    def _in_colour(self, side: int, text: str) -> str:
        return self.screen.paint(text, SIDE_COLOURS[side])
