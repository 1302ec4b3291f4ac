"""Reads the fields, skills and clauses inside a general, skill, card or event."""

from dataclasses import replace

from sgc.compiler.diagnostics import Diagnostic, Fault
from sgc.compiler.source import Span
from sgc.compiler.syntax import clauses, parts, rivals, texts, timings, values
from sgc.compiler.syntax.folding import name_key
from sgc.compiler.syntax.lines import LineParser
from sgc.compiler.syntax.outline import Line, walk
from sgc.compiler.syntax.tree import (
    CardDef,
    Clause,
    GeneralDef,
    LookDef,
    MapRuleDef,
    PackDef,
    Phrase,
    SkillDef,
    TerrainDef,
    TraitDef,
    Unread,
    UsageDef,
    Word,
)
from sgc.compiler.syntax.values import EXAMPLES, name_of
from sgc.runtime.model.terms import EQUIPMENT, MAX_SHIELD, Category, Phase

Owner = GeneralDef | SkillDef | CardDef | TraitDef | PackDef | LookDef

# The key of each line that does not carry one. A line of clauses has the key "".
KEYS = {
    "recast_field": "可以重铸",
    "paper_field": "只印不玩",
    "modes_only_field": "只用于模式",
    "health_field": "体力",
    "framing_field": "取景",
    "target_field": "目标",
    "timing_field": "时机",
    "condition_field": "条件",
    "limit_field": "次数",
    "clauses": "",
}
_TEXT = ("描述", "裁定", "只印不玩")
_PICTURE = ("图片", "取景", "画师")
_LOOK = ("称号", "编号", *_PICTURE, "设计", "台词", "样式")
_CARD = (*_TEXT, *_PICTURE, "替换", "点数", "可以重铸")
_USAGE = ("次数", "条件", "目标", "效果", "使用时", "使用后", "被抵消后")
_TERRAIN_FLAGS = {"分属双方": "is_sided", "可以放置武将": "is_camp", "主公的起点": "is_throne"}
FIELDS: dict[str, tuple[str, ...]] = {
    "武将": ("势力", "体力", "护甲", "性别", *_LOOK, "技能", "衍生技"),
    "技能": ("", *_TEXT),
    "地形": ("符号", "颜色", "耐久值", *_TERRAIN_FLAGS, "", *_TEXT, *_PICTURE),
    "地图规则": ("", *_TEXT),
    "特征": ("包括",),
    "卡包": ("名称", "描述", "标签", "势力颜色", "样式", "只用于模式"),
    "牌面": _LOOK,
    Category.BASIC: ("时机", *_USAGE, "视同", *_CARD),
    Category.TRICK: ("时机", *_USAGE, "视同", *_CARD),
    Category.DELAYED: (*_USAGE, "持续", *_CARD),
    Category.EVENT: ("效果", *_TEXT, *_PICTURE),
    **dict.fromkeys(EQUIPMENT, ("", *_CARD)),
    Category.WEAPON: ("", "攻击范围", *_CARD),
}
_REQUIRED = {"武将": ("势力", "体力"), "特征": ("包括",), Category.WEAPON: ("攻击范围",)}
_REPEATABLE = ("", "技能", "衍生技", "描述", "裁定", "时机", "台词", "势力颜色")
_KIND_NAMES = {
    GeneralDef: "武将",
    SkillDef: "技能",
    TerrainDef: "地形",
    MapRuleDef: "地图规则",
    TraitDef: "特征",
    PackDef: "卡包",
    LookDef: "牌面",
}


def kind_of(owner: Owner) -> str:
    """Its key in `FIELDS`."""
    return owner.category if isinstance(owner, CardDef) else _KIND_NAMES[type(owner)]


def read(owner: Owner, body: list[Line], parser: LineParser) -> None:
    errors, said = parser.error_count, len(parser.since())
    _read(owner, body, parser)
    owner.broken = parser.error_count > errors
    if isinstance(owner, SkillDef | CardDef) and not owner.is_text:
        printed = owner

        def again(replay: LineParser) -> SkillDef | CardDef:
            blank = replace(printed, clauses=[], description=[], rulings=[])
            if isinstance(blank, CardDef):
                blank.usages = []
            _read(blank, body, replay)
            return blank

        if rivals.find(printed, walk(body), parser, again, not owner.broken) and owner.broken:
            owner.broken = False
            parser.withdraw(parser.since(said))


def _read(owner: Owner, body: list[Line], parser: LineParser) -> None:
    reader = _Reader(owner, parser)
    for line in body:
        with reader.block.reading(line):
            reader.read(line)
    reader.finish()


class _Reader:
    def __init__(self, owner: Owner, parser: LineParser) -> None:
        self.owner = owner
        self.parser = parser
        self.seen: set[str] = set()
        # Where it says 只印不玩.
        self.withheld: Span | None = None
        self.kind = kind_of(owner)
        own_clauses = owner.clauses if isinstance(owner, SkillDef | CardDef) else []
        self.block = clauses.Block(own_clauses, parser)

    def read(self, line: Line) -> None:
        phrase = self.parser.parse(line, "member_line")
        key = KEYS[phrase.name] if phrase.name in KEYS else phrase.word(0).text
        self._admit(key, line.span)
        owner = self.owner
        if not key:
            self.block.add(phrase, line.children)
        elif isinstance(owner, GeneralDef) and phrase.name == "skill_header":
            self._skill(owner, phrase, line.children)
        elif isinstance(owner, CardDef) and key == "可以重铸":
            owner.recastable = True
            clauses.forbid(line.children)
        elif isinstance(owner, PackDef) and key == "只用于模式":
            owner.is_for_modes = True
            clauses.forbid(line.children)
        elif isinstance(owner, TerrainDef) and key in _TERRAIN_FLAGS:
            setattr(owner, _TERRAIN_FLAGS[key], True)
            clauses.forbid(line.children)
        elif key == "只印不玩":
            self.withheld = line.span
            clauses.forbid(line.children)
        elif isinstance(owner, CardDef) and phrase.name == "body_field":
            self._body(owner, key, phrase, line)
        else:
            self._field(key, phrase)
            clauses.forbid(line.children)

    def _admit(self, key: str, span: Span) -> None:
        allowed = FIELDS[self.kind]
        if key not in allowed:
            what = f"“{key}”" if key else "这句话"
            hint = f"{self.kind}里可以写：{'、'.join(one or '技能的句子' for one in allowed)}。"
            if not key and "效果" in allowed:
                hint = "把它写在“效果：”后面，或缩进到“效果：”下面。"
            elif not key and "技能" in allowed:
                hint = "先写一行“技能 名字”，再把它缩进到下面。"
            raise Fault(span, "misplaced", f"{what}不能直接写在{self.kind}里。", hint)
        if key == "时机" and self.seen & {"时机", "效果"}:
            # A second way to use the card begins.
            assert isinstance(self.owner, CardDef)
            self.owner.usages.append(UsageDef(span))
            self.seen -= set(_USAGE)
        if key in self.seen and key not in _REPEATABLE:
            raise Fault(span, "duplicate", f"“{key}”写了两次。", "只留下其中一行。")
        self.seen.add(key)

    def _skill(self, general: GeneralDef, header: Phrase, body: list[Line]) -> None:
        name = header.word(1)
        skill = SkillDef(name_of(name), name.span, derived=header.word(0).text == "衍生技")
        for other in general.skills:
            if name_key(other.name) == name_key(skill.name):
                message = f"{general.name}已经有技能〖{skill.name}〗了。"
                hint = "换个名字，或者把两个技能的句子合在一处。"
                raise Fault(name.span, "duplicate", message, hint, ((other.span, "第一个在这里"),))
        general.skills.append(skill)
        read(skill, body, self.parser)

    def _usage(self, card: CardDef, span: Span) -> UsageDef:
        if not card.usages:
            card.usages.append(UsageDef(span))
        return card.usages[-1]

    def _body(self, card: CardDef, key: str, phrase: Phrase, line: Line) -> None:
        body: list[Clause] = card.clauses if key == "持续" else []
        if key != "持续":
            self._usage(card, line.span).bodies[key] = body
        block = clauses.Block(body, self.parser)
        if phrase.parts[1] is not None:
            block.add(phrase.phrase(1), line.children)
        elif line.children:
            block.read(line.children)
        else:
            raise Fault(line.span, "empty", f"“{key}：”后面缺少内容。", "接着写，或者换行并缩进。")

    def _field(self, key: str, phrase: Phrase) -> None:
        owner, value = self.owner, phrase.parts[-1]
        names = [part for part in phrase.parts[1:] if isinstance(part, Word)]
        match owner, key, value:
            case GeneralDef(), "势力", Word():
                owner.faction_words = values.factions(value)
            case GeneralDef(), "体力", _:
                owner.hp, owner.max_hp = values.health(phrase)
            case GeneralDef(), "护甲", Word():
                owner.shield = values.within(value, key, 0, MAX_SHIELD)
            case GeneralDef(), "性别", Word():
                owner.gender = name_of(value).removesuffix("性")
                if owner.gender not in ("男", "女"):
                    raise Fault(value.span, "bad-value", "性别应是“男”或“女”。", "如“性别：女”。")
            case SkillDef() | CardDef() | PackDef(), "描述", Word():
                owner.description.append(value)
            case SkillDef() | CardDef(), "裁定", Word():
                owner.rulings.append(value.text)
            case PackDef(), "名称", Word():
                owner.title = name_of(value)
            case PackDef(), "标签", Word():
                owner.tags = values.tags(value)
            case PackDef(), "势力颜色", Word():
                owner.colours |= values.colours(value)
            case TerrainDef(), "符号", Word():
                owner.symbol = values.symbol(value)
            case TerrainDef(), "颜色", Word():
                owner.colour = values.colour(value)
            case TerrainDef(), "耐久值", Word():
                owner.durability = values.within(value, key, 0, 99)
            case GeneralDef() | CardDef() | PackDef() | LookDef() | TerrainDef(), _, _ if (
                key in _LOOK
            ):
                owner.look = values.look_with(owner.look, key, phrase)
            case TraitDef(), _, _:
                owner.cards = names
            case CardDef(), "替换", _:
                owner.replaces = names
            case CardDef(), "视同", Word():
                if len(names) > 1 or value.kind != "CARD":
                    message = "“视同”后面只能写一张牌的名字。"
                    raise Fault(value.span, "bad-value", message, "如“视同：【杀】”。")
                owner.counts_as = value
            case CardDef(), "点数", Word():
                owner.rank = values.within(value, key, 1, 13)
            case CardDef(), "攻击范围", Word():
                owner.attack_range = values.within(value, key, 0, 99)
            case CardDef(), _, Word() | Phrase():
                _usage_field(self._usage(owner, phrase.span), key, value)

    def finish(self) -> None:
        owner = self.owner
        # What seems to be missing may be a line that could not be read.
        unread = [one for one in self.block.clauses if isinstance(one, Unread)]
        for key in _REQUIRED.get(self.kind, ()):
            if key not in self.seen and not unread:
                hint = f"加上一行，如“{key}：{EXAMPLES[key]}”。"
                self.parser.error(owner.span, "missing", f"{owner.name}缺少“{key}”。", hint)
        if isinstance(owner, TerrainDef):
            self._finish_terrain(owner)
        elif isinstance(owner, SkillDef) and not (owner.clauses or owner.description):
            hint = "在下一行缩进，写出它的效果。"
            self.parser.error(owner.span, "empty", f"{self.kind}〖{owner.name}〗没有内容。", hint)
        elif isinstance(owner, SkillDef | CardDef):
            self._read_text(owner)

    def _finish_terrain(self, terrain: TerrainDef) -> None:
        """Its symbol is its first character, and its colour one that goes with its name."""
        if "符号" not in self.seen:
            if values.is_symbol(first := terrain.name[0]):
                terrain.symbol = first
            else:
                message = f"“{first}”不能当作这种地形在地图上的符号。"
                self.parser.error(terrain.span, "missing", message, "加一行，如“符号：山”。")
        terrain.colour = terrain.colour or values.colour_for(terrain.name)
        if terrain.is_throne and not terrain.is_sided:
            message, hint = "主公的起点必须分属双方。", "加一行“分属双方”。"
            self.parser.error(terrain.span, "missing", message, hint)
        self._read_text(terrain)

    def _read_text(self, owner: SkillDef | CardDef) -> None:
        has_use = isinstance(owner, CardDef) and (owner.usages or owner.counts_as)
        owner.is_text = bool(owner.description) and not (owner.clauses or has_use)
        if self.withheld and owner.is_text:
            owner.is_withheld = True
            owner.stop = Diagnostic(self.withheld, "paper", "这是设计者指定的。", "")
        elif self.withheld:
            hint = "删掉这一行；或者写上“描述：”，并删掉效果。"
            message = "只有“描述”、没有别的效果时，才能写“只印不玩”。"
            self.parser.error(self.withheld, "misplaced", message, hint)
        elif owner.is_text:
            texts.read(owner)


def _usage_field(usage: UsageDef, key: str, value: Word | Phrase) -> None:
    match key, value:
        case "目标", _:
            usage.target = value
        case "时机", Word(text=phase) if phase != Phase.PLAY:
            hint = f"写成“时机：当你的{phase}开始时”。"
            raise Fault(value.span, "bad-timing", "只有出牌阶段可以随时使用牌。", hint)
        case "时机", Phrase():
            usage.timing = timings.timing(value)
        case "条件", Phrase():
            usage.condition = value
        case "次数", Phrase():
            usage.limit = parts.limit(value)
