"""What drawing a game needs, whatever its mode."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from sgc.compiler.apps.playing.lines import face_of
from sgc.compiler.apps.terminal import story
from sgc.compiler.apps.terminal.screen import Screen
from sgc.runtime import CardView, PieceView, Question, View


class Table(ABC):
    """`picks` are the generals that each player has picked."""

    def __init__(self, screen: Screen, view: View, pieces: Iterable[PieceView]) -> None:
        self.screen, self.view = screen, view
        # In the order in which they are listed.
        self.pieces = {one.number: one for one in pieces}

    @abstractmethod
    def name(self, number: int | None, placed: bool = False) -> str: ...

    @abstractmethod
    def scene(self, question: Question, picks: Sequence[Sequence[str]]) -> list[str]:
        """What stands above the question."""

    @abstractmethod
    def overview(self, picks: Sequence[Sequence[str]] | None) -> list[str]:
        """The whole game at a glance. With no `picks`, as it has ended."""

    def cell(self, cell: str) -> str:
        return cell

    def legend(self) -> list[str]:
        """The texts of what belongs to the table itself."""
        return []

    def explain(self, word: str) -> list[str]:
        """What there is to say of a place, if the word names one."""
        return []

    def card(self, card: CardView) -> str:
        return story.card_text(self.screen, card.name, face_of(card))

    def cards(self, label: str, cards: Iterable[CardView | None]) -> list[str]:
        items = [self.card(card) if card else "【扣置的牌】" for card in cards]
        return self.screen.flow(label, items) if items else []

    def laid(self, piece: PieceView, indent: str) -> list[str]:
        """The cards in front of it."""
        lines = self.cards(f"{indent}装备：", piece.equipment)
        lines += self.cards(f"{indent}判定区：", piece.delayed)
        for pile in dict.fromkeys(name for name, _ in piece.piles):
            cards = [card for name, card in piece.piles if name == pile]
            lines += self.cards(f"{indent}{pile or '武将牌上'}：", cards)
        return lines + self.cards(f"{indent}明置的手牌：", piece.exposed)

    def states(self, piece: PieceView) -> list[str]:
        found = [f"护甲 {piece.shield}"] * bool(piece.shield)
        return found + ["已翻面"] * piece.flipped + ["已横置"] * piece.chained + self.marks(piece)

    def marks(self, piece: PieceView) -> list[str]:
        return [f"“{name}”{count} 枚" for name, count in piece.marks.items()]
