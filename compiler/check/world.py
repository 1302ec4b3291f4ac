"""The names that a game defines, and the checks that a use of one is sound."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from sgc.compiler.check.leaving import Name
from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.folding import name_key
from sgc.compiler.syntax.lines import TERRAINS
from sgc.compiler.syntax.tree import CardDef, GeneralDef, TraitDef, Word
from sgc.compiler.syntax.values import FACTIONS
from sgc.runtime.model.board import Board
from sgc.runtime.model.terms import CLASSES, REVISED, Category

# Official ones, which a text may name though no general in the game has them.
_RARER_FACTIONS = ("晋", "神")


@dataclass
class World:
    generals: dict[str, GeneralDef] = field(default_factory=dict)
    # Random events too: both are written in 【】.
    cards: dict[str, CardDef] = field(default_factory=dict)
    traits: dict[str, TraitDef] = field(default_factory=dict)
    board: Board | None = None
    terrains: dict[str, tree.TerrainDef] = field(default_factory=dict)
    map_rules: dict[str, tree.MapRuleDef] = field(default_factory=dict)
    # The one being played, if not the map game; and all that there are, by `modes.key_of`.
    mode: tree.ModeDef | None = None
    modes: dict[str, tree.ModeDef] = field(default_factory=dict)
    # Why each general that cannot play in it cannot, and every name that it goes without.
    left_out: dict[str, str] = field(default_factory=dict)
    gone: set[Name] = field(default_factory=set)
    # Where a clause first gives each name to cards, with 称为 or 标记为, and gives each mark.
    piles: dict[str, Word] = field(default_factory=dict)
    marks: dict[str, Word] = field(default_factory=dict)
    # Likewise, each token that is laid on cells.
    tokens: dict[str, Word] = field(default_factory=dict)
    # Those that packs have declared.
    tags: frozenset[str] = frozenset()
    # The cards that the deck has, or had before they were replaced.
    dealt: frozenset[str] = frozenset()

    def add(self, definitions: Iterable[tree.Definition]) -> None:
        """To be called before anything is looked up."""
        for one in definitions:
            match one:
                case GeneralDef():
                    self.generals[one.name] = one
                case CardDef():
                    self.cards[one.name] = one
                case TraitDef():
                    self.traits[one.name] = one
                case tree.TerrainDef():
                    self.terrains[one.name] = one
                case tree.MapRuleDef():
                    self.map_rules[one.name] = one
                case tree.PackDef():
                    self.tags |= {*one.tags}
                case tree.ModeDef() if self.mode and self.mode.name == one.name:
                    self.mode = one
            for verb in (verb for printed in tree.printed([one]) for verb in printed.verbs):
                for word in (part for part in verb.parts if isinstance(part, Word)):
                    if word.kind == "PILE":
                        self.piles.setdefault(word.typed, word)
                    elif word.kind == "MARK" and verb.name in ("gain_marks", "gain_mark"):
                        self.marks.setdefault(word.typed, word)
                    elif word.kind == "TOKEN":
                        self.tokens.setdefault(word.typed, word)

    def including(self, definitions: Iterable[tree.Definition]) -> "World":
        """The same game with these on top, to try a change out."""
        world = replace(self, generals={**self.generals}, cards={**self.cards})
        world.traits, world.tokens = {**self.traits}, {**self.tokens}
        world.terrains, world.map_rules = {**self.terrains}, {**self.map_rules}
        world.piles, world.marks = {**self.piles}, {**self.marks}
        world.add(definitions)
        return world

    @cached_property
    def skills(self) -> dict[str, list[GeneralDef]]:
        """The generals that have a skill of each name."""
        owners: dict[str, list[GeneralDef]] = {}
        for general in self.generals.values():
            for skill in general.skills:
                owners.setdefault(skill.name, []).append(general)
        return owners

    @cached_property
    def factions(self) -> dict[str, None]:
        named = (faction for general in self.generals.values() for faction in general.factions)
        return dict.fromkeys([*FACTIONS, *_RARER_FACTIONS, *named])

    @cached_property
    def names(self) -> dict[str, dict[str, str]]:
        """For each kind of word that is a name: the names, by what their spellings share."""
        kinds: dict[str, Iterable[str]] = {
            "CARD": self.cards,
            "SKILL": self.skills,
            "LABEL": self.generals,
            "QUOTED": self.traits,
            "PILE": self.piles,
            "MARK": self.marks,
            "TOKEN": self.tokens,
            "TERRAIN": self.terrains,
            "FACTION": self.factions,
        }
        found: dict[str, dict[str, str]] = {kind: {} for kind in kinds}
        for kind, names in kinds.items():
            for name in names:
                found[kind].setdefault(name_key(name), name)
        return found

    def spelling(self, kind: str, typed: str) -> str:
        """The name as its definition has it: 【殺】 is 【杀】."""
        if typed in (self.skills if kind == "SKILL" else self.cards if kind == "CARD" else ()):
            return typed
        return self.names.get(kind, {}).get(name_key(typed), typed)

    def has_replaced(self, one: tree.Definition | None) -> bool:
        """Whether a pack further up has its own definition of that name, or it is left out."""
        if isinstance(one, tree.ModeDef):
            return one is not self.mode
        if not isinstance(one, GeneralDef | CardDef | TraitDef | tree.MapRuleDef):
            return False
        named = (self.generals, self.cards, self.traits, self.terrains, self.map_rules)
        return all(found.get(one.name) is not one for found in named)

    def traits_of(self, card: CardDef) -> tuple[str, ...]:
        """A variant has the traits of the card that it counts as."""
        names = (card.name, card.counts_as.text if card.counts_as else None)
        return tuple(
            trait.name
            for trait in self.traits.values()
            if any(
                word.text in names if word.kind == "CARD" else card.category in CLASSES[word.text]
                for word in trait.cards
            )
        )

    def any_card(self, word: Word) -> CardDef:
        if word.text not in self.cards:
            hint = f"若它是新牌，先用“锦囊 {word.text}”或“基本牌 {word.text}”这样的一段定义它。"
            raise Fault(word.span, "unknown-card", f"没有叫【{word.text}】的牌。", hint)
        return self.cards[word.text]

    def card(self, word: Word) -> CardDef:
        card = self.any_card(word)
        if card.category == Category.EVENT:
            message = f"【{card.name}】是随机事件，这里需要一张游戏牌。"
            hint = f"要让它发生，写“视为触发随机事件【{card.name}】”。"
            raise Fault(word.span, "wrong-kind", message, hint)
        return card

    def event(self, word: Word) -> CardDef:
        card = self.any_card(word)
        if card.category != Category.EVENT:
            hint = f"要用这张牌，写“视为使用一张【{card.name}】”。"
            raise Fault(word.span, "wrong-kind", f"【{card.name}】不是随机事件。", hint)
        return card

    def named_by(self, word: Word) -> list[str]:
        """The cards that a name or a class, such as 坐骑牌, stands for."""
        if word.kind == "CARD":
            return [self.any_card(word).name]
        return [name for name, card in self.cards.items() if card.category in CLASSES[word.text]]

    def general(self, word: Word) -> GeneralDef:
        if why := self.left_out.get(word.text):
            message = f"{word.text}不参加{self.mode.name if self.mode else '地图模式'}：{why}。"
            raise Fault(word.span, "bad-test", message, "换一名武将，或者换一个“模式：”。")
        if word.text not in self.generals:
            hint = f"先用“武将 {word.text}”定义它；若它在别的文件里，把那个文件也写在命令后面。"
            raise Fault(word.span, "unknown-general", f"没有叫“{word.text}”的武将。", hint)
        return self.generals[word.text]

    def dressed_by(self, block: tree.LookDef) -> GeneralDef | CardDef:
        general, card = (self.spelling(kind, block.name) for kind in ("LABEL", "CARD"))
        if general in self.generals and not block.is_card:
            return self.generals[general]
        if card in self.cards or block.is_card:
            return self.any_card(Word("CARD", card, block.span))
        return self.general(Word("LABEL", general, block.span))

    def trait(self, word: Word) -> str:
        if word.text not in self.traits:
            hint = f"先用“特征 {word.text}”定义它。"
            raise Fault(word.span, "unknown-name", f"没有叫“{word.text}”的特征。", hint)
        return word.text

    def cell(self, word: Word) -> str:
        if self.board is None or word.text not in self.board.cells:
            cells = self.board.cells if self.board else ()
            hint = f"地图的格子从{cells[0]}到{cells[-1]}。" if cells else "这个游戏还没有“地图”。"
            raise Fault(word.span, "unknown-cell", f"地图上没有{word.text}这个格子。", hint)
        return word.text

    def terrain(self, word: Word) -> tree.TerrainDef | None:
        """None for a usual one in a game with no map, where it is never asked for."""
        found = self.terrains.get(self.spelling("TERRAIN", word.text))
        if found is None and (self.terrains or word.kind in TERRAINS):
            known = f"现有的地形：{'、'.join(self.terrains)}。" * bool(self.terrains)
            hint = f"{known}新地形先用“地形 {word.text}”定义。"
            raise Fault(word.span, "unknown-name", f"没有叫“{word.text}”的地形。", hint)
        return found

    def token(self, word: Word) -> str:
        if word.text not in self.tokens:
            hint = f"先在某处写“在……格子上放置一枚“{word.text}””。"
            raise Fault(word.span, "unknown-name", f"没有哪句话把“{word.text}”放到格子上。", hint)
        return word.text

    def _refuse_token(self, word: Word) -> None:
        """A name is a token's in a file that lays it, unless that file also gives it to a piece."""
        file, laid = word.span.file, self.tokens.get(word.text)
        given = [one[word.text] for one in (self.marks, self.piles) if word.text in one]
        if laid and all(laid.span.file is file is not one.span.file for one in given):
            hint = f"写成“有“{word.text}”的格子”或“移去该格子上的“{word.text}””。"
            raise Fault(word.span, "wrong-kind", f"“{word.text}”是格子上的标记。", hint)

    def faction(self, word: Word) -> str:
        if word.text not in self.factions:
            hint = f"现有的势力：{'、'.join(self.factions)}。名字不止一个字的势力要加引号。"
            raise Fault(word.span, "unknown-name", f"没有叫“{word.text}”的势力。", hint)
        return word.text

    def role(self, word: Word) -> str:
        if self.mode is None:
            hint = "身份只在“模式”里才有。在命令后面加上 --mode，或在测试里写“模式：”。"
            raise Fault(word.span, "unknown-role", f"地图模式里没有“{word.text}”这个身份。", hint)
        return self.mode.role(word).name

    def pile(self, word: Word) -> str:
        """A name that nothing gives at all is warned of, as a mark's is."""
        self._refuse_token(word)
        if word.text in self.marks and word.text not in self.piles:
            hint = f"若它是标记，请写“{word.text}”标记；若是牌，先用“将……置于武将牌上，称为”命名。"
            raise Fault(word.span, "unknown-name", f"没有哪句话把牌称为“{word.text}”。", hint)
        if word.text not in self.piles and name_key(word.text) in self.names["CARD"]:
            message = f"没有哪句话把牌称为“{word.text}”。"
            raise Fault(word.span, "unknown-name", message, f"牌名要写成【{word.text}】。")
        own = (one for general in self.skills.get(word.text, ()) for one in general.skills)
        if word.text not in self.piles and any(word in one.words for one in own):
            hint = f"若指用这个技能得到的牌，写“因〖{word.text}〗获得的牌”。"
            raise Fault(word.span, "unknown-name", f"没有哪句话把牌称为“{word.text}”。", hint)
        return word.text

    def tag(self, word: Word) -> str:
        if word.text not in self.tags:
            hint = f"若它只是印在牌上、没有效果，在“卡包”下面写一行“标签：{word.text}”。"
            raise Fault(word.span, "unknown-name", f"没有叫“{word.text}”的标签。", hint)
        return word.text

    def mark(self, word: Word) -> str:
        """A name that is given to cards is a mark's too only if the word 标记 says so."""
        self._refuse_token(word)
        if (
            word.text in self.piles
            and word.span.between(word.span.end, word.span.end + 2).text != "标记"
        ):
            hint = f"若指同名的标记，请写“{word.text}”标记。"
            raise Fault(word.span, "wrong-kind", f"“{word.text}”是牌，不是标记。", hint)
        return word.text

    @staticmethod
    def revision(skill: Word) -> Word:
        """The name of the 衍生技 that 修改 turns the skill into."""
        return Word(skill.kind, skill.text + REVISED, skill.span)

    def skill_owners(self, word: Word) -> list[GeneralDef]:
        if word.text not in self.skills:
            hint = f"若它是新技能，在武将里用“衍生技 {word.text}”定义它。"
            raise Fault(word.span, "unknown-skill", f"没有叫〖{word.text}〗的技能。", hint)
        return self.skills[word.text]

    def general_of(self, printed: tree.Printed) -> GeneralDef | None:
        return next(
            (one for one in self.skills.get(printed.name, ()) if printed in one.skills), None
        )

    def skill(self, word: Word, asking: GeneralDef | None) -> tree.SkillDef:
        return next(one for one in self.skill_owner(word, asking).skills if one.name == word.text)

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
