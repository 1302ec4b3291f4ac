"""Warns of a card, mark or skill that is asked for, when nothing in the game can provide it."""

from collections.abc import Iterable, Iterator

from sgc.compiler.analysis.warnings.warning import warning
from sgc.compiler.check.game import Game
from sgc.compiler.diagnostics import Diagnostic, Fix, Severity
from sgc.compiler.source import Edit
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.definitions import ParsedFile
from sgc.compiler.syntax.folding import fold, name_key
from sgc.runtime.model.terms import REVISED, Category

# The phrases that bring into play the card or skill that they name.
_MAKE_CARDS = ("named_kind", "create", "rename", "identity", "wears")
_GIVE_SKILLS = ("gain_skill", "borrows", "replace_skill")
_ALTERNATIVES = ("kind_list", "kind_and", "kind_or")


class Supply:
    def __init__(self, game: Game, files: list[ParsedFile]) -> None:
        self.world = world = game.world
        self.replaced = {row.original: row.name for row in game.deck if row.original != row.name}
        self.cards = {row.name for row in game.deck}
        self.cards |= {n for n, card in world.cards.items() if card.category == Category.EVENT}
        self.skills: set[str] = set()
        # The game's own list was made before any choice among readings.
        self.marks = set(world.marks)
        everything = list(tree.printed([*world.generals.values(), *world.cards.values()]))
        for printed in everything:
            for phrase in printed.phrases:
                if phrase.name in _MAKE_CARDS:
                    self.cards |= _named(phrase.parts, "CARD")
                elif phrase.name == "gain" and phrase.phrase(0).parts[:1] == (None,):
                    self.cards |= _named(tree.words(phrase), "CARD")
                elif phrase.name in ("gain_marks", "gain_mark"):
                    self.marks |= _named(phrase.parts, "MARK")
                elif phrase.name in _GIVE_SKILLS:
                    self.skills |= _named(tree.words(phrase), "SKILL")
                elif phrase.name == "revise_skill":
                    self.skills |= {one + REVISED for one in _named(tree.words(phrase), "SKILL")}
        self.cards |= {
            card.counts_as.text
            for name, card in world.cards.items()
            if card.counts_as and name in self.cards
        }
        # What seems to be lacking may be provided by a line that could not be read.
        readings = (one for file in files if file.diagnostics for one in file.readings.values())
        unread = [one.line.text for one in readings if one.phrase is None]
        unread += [fold(one.described) for one in everything if one.stop]
        self.unread = "\n".join(unread).replace(" ", "")

    def review(self, printed: tree.Printed) -> Iterator[Diagnostic]:
        if isinstance(printed, tree.CardDef) and printed.name not in self.cards:
            misspelt = any(
                w.kind == "CARD" and w.text not in self.world.cards for w in printed.replaces
            )
            if (
                printed.name not in self.replaced
                and self._is_lacking(printed.name)
                and not misspelt
            ):
                yield _not_dealt(printed)
            return
        is_derived = isinstance(printed, tree.SkillDef) and printed.derived
        if is_derived and printed.name not in self.skills and self._is_lacking(printed.name):
            message = f"没有哪句话让角色获得衍生技〖{printed.name}〗，它永远不会生效。"
            hint = f"在别的技能里写“获得〖{printed.name}〗”；若一开始就有，把“衍生技”改成“技能”。"
            yield warning(printed.span, "never-fires", message, hint)
        yield from self._cards(printed)
        yield from self._marks(printed)
        yield from self._piles(printed)

    def _is_lacking(self, name: str) -> bool:
        return name_key(name) not in self.unread

    def _cards(self, printed: tree.Printed) -> Iterator[Diagnostic]:
        # 【杀】或【乐不思蜀】 works as long as either is there.
        lists = [one for one in printed.phrases if one.name in _ALTERNATIVES and self._exists(one)]
        excused = set(tree.phrases(lists))
        for phrase in printed.phrases:
            if phrase.name == "named_card" and phrase not in excused and not self._exists(phrase):
                yield self._no_card(phrase.word(0))

    def _exists(self, kind: tree.Phrase) -> bool:
        if kind.name == "named_card":
            name = kind.word(0).text
            return name in self.cards or not self._is_lacking(name)
        inner = [one for one in kind.parts if isinstance(one, tree.Phrase)]
        return kind.name not in _ALTERNATIVES or any(map(self._exists, inner))

    def _no_card(self, word: tree.Word) -> Diagnostic:
        message = f"游戏里不会出现【{word.text}】，所以这句话永远用不上。"
        hint = f"要用它，就写一段“牌堆”把它加进去，如“【{word.text}】：黑桃 7”。"
        if new := self.replaced.get(word.text):
            message = f"【{word.text}】已经全部换成了【{new}】，所以这句话永远用不上。"
            fix = Fix(f"是不是想写【{new}】", (Edit(word.span, f"【{new}】"),))
            return warning(word.span, "no-supply", message, hint, fix)
        return warning(word.span, "no-supply", message, hint)

    def _marks(self, printed: tree.Printed) -> Iterator[Diagnostic]:
        parts = (part for phrase in printed.phrases for part in phrase.parts)
        marks = [one for one in parts if isinstance(one, tree.Word) and one.kind == "MARK"]
        for name, word in {one.text: one for one in reversed(marks)}.items():
            if name not in self.marks and self._is_lacking(name):
                message = f"没有哪句话给出“{name}”标记，所以它的数量永远是0。"
                hint = f"在某个效果里写“获得一枚“{name}”标记”。"
                fixes = _respelt(word, self.world.marks)
                yield warning(word.span, "mark-never-given", message, hint, *fixes)

    def _piles(self, printed: tree.Printed) -> Iterator[Diagnostic]:
        named = [one.word(0) for one in printed.phrases if one.name == "pile_card"]
        for name, word in {one.text: one for one in reversed(named)}.items():
            if name not in self.world.piles and self._is_lacking(name):
                message = f"没有哪句话把牌称为“{name}”，所以永远没有这样的牌。"
                hint = f"在某个效果里写“将……置于武将牌上，称为“{name}””；若它是标记，加上“标记”。"
                fixes = _respelt(word, self.world.piles)
                yield warning(word.span, "no-supply", message, hint, *fixes)


def _respelt(word: tree.Word, names: dict[str, tree.Word]) -> list[Fix]:
    from sgc.compiler.likeness import nearest

    return [
        Fix(f"是不是想写“{name}”", (Edit(word.span, f"“{name}”"),))
        for _, name in nearest(word.text, names)[:1]
    ]


def _named(parts: Iterable[tree.Part], kind: str) -> set[str]:
    return {one.text for one in parts if isinstance(one, tree.Word) and one.kind == kind}


def _not_dealt(card: tree.CardDef) -> Diagnostic:
    message = f"【{card.name}】不在任何牌堆里，对局中摸不到它。"
    hint = f"加一段“牌堆 名字”，在下面写“【{card.name}】：黑桃 7”；或者用“替换：”换掉别的牌。"
    return Diagnostic(card.span, "not-dealt", message, hint, Severity.NOTE)
