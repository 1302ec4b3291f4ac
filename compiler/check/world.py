"""The names that a game defines, and the checks that a use of one is sound."""

from dataclasses import dataclass, field

from sgc.compiler.diagnostics import Fault, did_you_mean
from sgc.compiler.syntax.tree import CardDef, GeneralDef, TraitDef, Word
from sgc.runtime.model.board import Board
from sgc.runtime.model.terms import CLASSES, Category


@dataclass
class World:
    generals: dict[str, GeneralDef] = field(default_factory=dict)
    # Random events too: both are written in 【】.
    cards: dict[str, CardDef] = field(default_factory=dict)
    traits: dict[str, TraitDef] = field(default_factory=dict)
    board: Board | None = None
    # The names that some clause gives to cards, with 称为 or 标记为.
    piles: set[str] = field(default_factory=set)

    def any_card(self, word: Word) -> CardDef:
        if word.text not in self.cards:
            hint = did_you_mean(word.text, self.cards, "【】")
            raise Fault(word.span, "unknown-card", f"没有叫【{word.text}】的牌。", hint)
        return self.cards[word.text]

    def card(self, word: Word) -> CardDef:
        card = self.any_card(word)
        if card.category == Category.EVENT:
            raise Fault(word.span, "wrong-kind", f"【{card.name}】是随机事件，这里需要一张游戏牌。")
        return card

    def event(self, word: Word) -> CardDef:
        card = self.any_card(word)
        if card.category != Category.EVENT:
            raise Fault(word.span, "wrong-kind", f"【{card.name}】不是随机事件。")
        return card

    def named_by(self, word: Word) -> list[str]:
        """The cards that a name or a class, such as 坐骑牌, stands for."""
        if word.kind == "CARD":
            return [self.any_card(word).name]
        return [name for name, card in self.cards.items() if card.category in CLASSES[word.text]]

    def general(self, word: Word) -> GeneralDef:
        if word.text not in self.generals:
            hint = did_you_mean(word.text, self.generals)
            raise Fault(word.span, "unknown-general", f"没有叫“{word.text}”的武将。", hint)
        return self.generals[word.text]

    def trait(self, word: Word) -> str:
        if word.text not in self.traits:
            hint = did_you_mean(word.text, self.traits) or f"先用“特征 {word.text}”定义它。"
            raise Fault(word.span, "unknown-name", f"没有叫“{word.text}”的特征。", hint)
        return word.text

    def cell(self, word: Word) -> str:
        if self.board is None or word.text not in self.board.cells:
            cells = self.board.cells if self.board else ()
            hint = f"地图的格子从{cells[0]}到{cells[-1]}。" if cells else None
            raise Fault(word.span, "unknown-cell", f"地图上没有{word.text}这个格子。", hint)
        return word.text

    def faction(self, word: Word) -> str:
        factions = dict.fromkeys(
            ["蜀", "魏", "吴", "群", *(g.faction for g in self.generals.values())]
        )
        if word.text not in factions:
            hint = f"现有的势力：{'、'.join(factions)}。名字不止一个字的势力要加引号。"
            raise Fault(word.span, "unknown-name", f"没有叫“{word.text}”的势力。", hint)
        return word.text

    def pile(self, word: Word) -> str:
        if word.text not in self.piles:
            hint = f"若它是标记，请写“{word.text}”标记；若是牌，先用“将……置于武将牌上，称为”命名。"
            raise Fault(word.span, "unknown-name", f"没有哪句话把牌称为“{word.text}”。", hint)
        return word.text

    def skill_owners(self, word: Word) -> list[GeneralDef]:
        """The generals that have a skill of this name."""
        owners = [g for g in self.generals.values() if any(s.name == word.text for s in g.skills)]
        if not owners:
            names = {skill.name for general in self.generals.values() for skill in general.skills}
            hint = did_you_mean(word.text, names, "〖〗") or f"可以用“衍生技 {word.text}”定义它。"
            raise Fault(word.span, "unknown-skill", f"没有叫〖{word.text}〗的技能。", hint)
        return owners

    def skill_owner(self, word: Word, asking: GeneralDef | None) -> GeneralDef:
        """Whose skill is meant: the asking general's, or else one in the same file or pack."""
        owners = self.skill_owners(word)
        file = word.span.file
        for near in (
            [one for one in owners if one is asking],
            [one for one in owners if one.span.file is file],
            [one for one in owners if one.span.file.pack == file.pack],
        ):
            if near:
                owners = near
                break
        if len(owners) > 1:
            message = (
                f"{'和'.join(one.name for one in owners)}都有〖{word.text}〗，分不清是哪一个。"
            )
            hint = f"在这名武将里用“衍生技 {word.text}”写出你要的那一个。"
            raise Fault(word.span, "ambiguous", message, hint)
        return owners[0]
