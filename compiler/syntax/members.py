"""Reads the fields, skills and clauses inside a general, skill, card or event."""

from sgc.compiler.diagnostics import Fault
from sgc.compiler.read.folding import fold, name_key
from sgc.compiler.read.outline import Line
from sgc.compiler.source import Span
from sgc.compiler.syntax import clauses, parts
from sgc.compiler.syntax.lines import LineParser
from sgc.compiler.syntax.tree import (
    CardDef,
    Clause,
    GeneralDef,
    PackDef,
    Phrase,
    SkillDef,
    TraitDef,
    Unread,
    UsageDef,
    Word,
)
from sgc.runtime.model.terms import EQUIPMENT, Category, Phase

Owner = GeneralDef | SkillDef | CardDef | TraitDef | PackDef

# The key of each line that does not carry one. A line of clauses has the key "".
KEYS = {
    "recast_field": "可以重铸",
    "target_field": "目标",
    "timing_field": "时机",
    "condition_field": "条件",
    "limit_field": "次数",
    "clauses": "",
}
_TEXT = ("描述", "裁定")
_CARD = (*_TEXT, "图片", "替换", "点数", "可以重铸")
_USAGE = ("次数", "条件", "目标", "效果", "使用时", "使用后", "被抵消后")
FIELDS: dict[str, tuple[str, ...]] = {
    "武将": ("势力", "体力", "性别", "图片", "技能", "衍生技"),
    "技能": ("", *_TEXT),
    "特征": ("包括",),
    "卡包": ("描述",),
    Category.BASIC: ("时机", *_USAGE, "视同", *_CARD),
    Category.TRICK: ("时机", *_USAGE, "视同", *_CARD),
    Category.DELAYED: (*_USAGE, "持续", *_CARD),
    Category.EVENT: ("效果", *_TEXT, "图片"),
    **dict.fromkeys(EQUIPMENT, ("", *_CARD)),
    Category.WEAPON: ("", "攻击范围", *_CARD),
}
_REQUIRED = {"武将": ("势力", "体力"), "特征": ("包括",), Category.WEAPON: ("攻击范围",)}
EXAMPLES = {"势力": "蜀", "体力": "4", "包括": "【杀】", "攻击范围": "2", "点数": "7"}
_REPEATABLE = ("", "技能", "衍生技", "裁定", "时机")
FACTIONS = ("蜀", "魏", "吴", "群")


def name_of(word: Word) -> str:
    """A name may be typed in the brackets that it has elsewhere, or with a colon beside it."""
    name = word.text.strip(":： \u3000\xa0\t").rstrip("。｡，,；; \u3000\xa0\t")
    # Any space will do between a name's words, and a tab or a wide one is not printable.
    name = " ".join(name.split())
    if len(name) > 2 and fold(name[0] + name[-1]) in ("【】", "〖〗"):
        name = name[1:-1].strip()
    if not name or any(char in "【】〖〗" or not char.isprintable() for char in name):
        message = "名字不能是空的，也不能含有【】〖〗或看不见的字符。"
        raise Fault(word.span, "bad-name", message, "这一行只写名字，如“技能 还击”。")
    return name


def kind_of(owner: Owner) -> str:
    """Its key in `FIELDS`."""
    kinds = {GeneralDef: "武将", SkillDef: "技能", TraitDef: "特征", PackDef: "卡包"}
    return owner.category if isinstance(owner, CardDef) else kinds[type(owner)]


def read(owner: Owner, body: list[Line], parser: LineParser) -> None:
    reader, errors = _Reader(owner, parser), parser.error_count
    for line in body:
        with reader.block.reading(line):
            reader.read(line)
    reader.finish()
    owner.broken = parser.error_count > errors


class _Reader:
    def __init__(self, owner: Owner, parser: LineParser) -> None:
        self.owner = owner
        self.parser = parser
        self.seen: set[str] = set()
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
        owner, value = self.owner, phrase.node(-1)
        names = [part for part in phrase.parts[1:] if isinstance(part, Word)]
        match owner, key, value:
            case GeneralDef(), "势力", Word():
                name, owner.faction_span = name_of(value), value.span
                owner.faction = fold(name) if fold(name) in FACTIONS else name
            case GeneralDef(), "体力", Word():
                owner.hp = _within(value, key, 1, 99)
            case GeneralDef(), "性别", Word():
                owner.gender = name_of(value).removesuffix("性")
                if owner.gender not in ("男", "女"):
                    raise Fault(value.span, "bad-value", "性别应是“男”或“女”。", "如“性别：女”。")
            case SkillDef() | CardDef() | PackDef(), "描述", Word():
                owner.description = value
            case SkillDef() | CardDef(), "裁定", Word():
                owner.rulings.append(value.text)
            case GeneralDef() | CardDef(), "图片", Word():
                owner.picture = value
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
                owner.rank = _within(value, key, 1, 13)
            case CardDef(), "攻击范围", Word():
                owner.attack_range = _within(value, key, 0, 99)
            case CardDef(), _, _:
                _usage_field(self._usage(owner, phrase.span), key, value)

    def finish(self) -> None:
        owner = self.owner
        # What seems to be missing may be a line that could not be read.
        unread = [one for one in self.block.clauses if isinstance(one, Unread)]
        for key in _REQUIRED.get(self.kind, ()):
            if key not in self.seen and not unread:
                hint = f"加上一行，如“{key}：{EXAMPLES[key]}”。"
                self.parser.error(owner.span, "missing", f"{owner.name}缺少“{key}”。", hint)
        if isinstance(owner, SkillDef) and not owner.clauses:
            hint = "在下一行缩进，写出它的效果。"
            self.parser.error(owner.span, "empty", f"技能〖{owner.name}〗没有内容。", hint)


def _usage_field(usage: UsageDef, key: str, value: Word | Phrase) -> None:
    match key, value:
        case "目标", _:
            usage.target = value
        case "时机", Word(text=phase) if phase != Phase.PLAY:
            hint = f"写成“时机：当你的{phase}开始时”。"
            raise Fault(value.span, "bad-timing", "只有出牌阶段可以随时使用牌。", hint)
        case "时机", Phrase():
            usage.timing = parts.timing(value)
        case "条件", Phrase():
            usage.condition = value
        case "次数", Phrase():
            usage.limit = parts.limit(value)


def _within(word: Word, key: str, least: int, most: int) -> int:
    if not least <= int(word.text) <= most:
        hint = f"如“{key}：{EXAMPLES[key]}”。"
        raise Fault(word.span, "bad-number", f"{key}应在{least}到{most}之间。", hint)
    return int(word.text)
