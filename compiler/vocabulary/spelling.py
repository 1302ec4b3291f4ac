"""A phrase in its standard words, as cards and messages give it."""

import re

from sgc.compiler.syntax.folding import fold
from sgc.compiler.syntax.lines import MAYBE_QUOTED, TERRAINS
from sgc.compiler.syntax.parts import CHOICES, is_several
from sgc.compiler.syntax.tree import Node, Part, Phrase, Word
from sgc.compiler.vocabulary import ENTRIES, parts_of
from sgc.compiler.vocabulary.entry import Sort

_OPTIONAL = re.compile(r"\[([^\]]*)\]")
POLARITY = re.compile(r"\{(\w*)/(\w+)\}")
_NAMED_CARD = re.compile("[此该](【[^【】]+】)")
_SLOT = re.compile(r"\{(\w+)(?::(de|of))?\}(?=(.?))")
# Cards, pieces and uses are counted in Chinese numerals; points and modifiers in digits.
CLASSIFIERS = ("张", "名", "次", "格", "个", "枚", "号")
_COUNTED = re.compile(r"([至到为]?)(\{(\w+)\})[张点名枚个]")
_SHORT_COUNTS = ("multiple", "as_many", "any_count", "up_to_count")
_OF_A_SLOT = ("is_abolished", "is_vacant")
_CHANGES = {"hp_changed": "体力值", "hand_changed": "手牌数"}
_BRACKETS = {"CARD": "【{}】", "SKILL": "〖{}〗"}
_BRACKETS |= dict.fromkeys(("QUOTED", "PILE", "MARK", "TOKEN"), "“{}”")
# Where two phrases that are each right read badly side by side.
_SMOOTHING = {
    "等量张": "等量的",
    "等量点": "等量的",
    "等量枚": "等量的",
    "的每有": "每有",
    "其中牌": "其中的牌",
    "造成伤害的牌为牌": "此伤害的渠道为牌",
    "没有有": "没有拥有",
    "虚拟的牌": "虚拟牌",
    "一张任意一种": "任意一种",
    "其的下回合": "其下回合",
    "你的此技能": "此技能",
    "你身份": "你的身份",
    "等量名": "等量的",
    "在攻击范围内": "攻击范围内",
    "与距离": "距离",
    "与座次相邻": "相邻",
    "武将牌上内": "武将牌上",
    "被的【": "被【",
    "格子的格子": "的格子",
    "与相邻的": "相邻的",
    "与相距": "相距",
    "与同一": "同一",
    "与处于同一": "同一",
    "己方角色占领": "己方占领",
    "敌方角色占领": "敌方占领",
    "牌手牌": "手牌",
    "过伤害的总点数": "伤害的总点数",
    "过体力的总点数": "体力的总点数",
    "两号位": "二号位",
    "第两": "第二",
}
_CLUMSY = re.compile("|".join(_SMOOTHING))
# A count is 多 or 少, where other numbers are 大 or 小.
_MOST = re.compile("(?<![点字]数)(?<=数)((?:不?为全场)?(?:唯一)?最)([大小])")
_AMONG = re.compile("((?:至多|至少)?[^，]{1,2}名)这些角色中的")
_PLAIN_TERRAIN = re.compile("[^的格或和与且时后你其上区]{2,3}")
_AWAY = re.compile("相距(为|不大于)(\\w{1,3})格")
_WIDE = str.maketrans("()", "（）")
# In place of the template's `|`, which a designer's name might contain. Names are printable.
TOPIC_END = "\x1f"


def numeral(number: int) -> str:
    """The number as it is said before a classifier: 两, never 二."""
    digits = "零一二三四五六七八九"
    tens, units = divmod(number, 10)
    if number == 2 or number >= 100:
        return "两" if number == 2 else str(number)
    if tens == 0:
        return digits[units]
    return f"{digits[tens] if tens > 1 else ''}十{digits[units] if units else ''}"


def counted(node: Node) -> str:
    is_number = (
        isinstance(node, Word) and node.kind in ("NUMBER", "SEVERAL") and node.text.isdigit()
    )
    return numeral(int(say(node))) if is_number else say(node)


def say(node: Node) -> str:
    return say_with_topic(node).replace(TOPIC_END, "")


def say_with_topic(node: Node, past: bool = False, doer: str = "") -> str:
    if isinstance(node, Word):
        return _say_word(node)
    if node.name == "target" and "受" in node.span.text:
        # Beside a card's own targets, 目标 would be taken for one of those.
        return "受到伤害的角色"
    if node.name == "has_done" and node.phrase(-1).name in _CHANGES and node.parts[2] is None:
        whose, stat = possessive(node.node(0)), _CHANGES[node.phrase(-1).name]
        if period := say(node.node(1)):
            return f"{whose}{stat}{period}{'未' * node.negated}发生过变化"
    if node.name == "selection" and _lists_one_of_each(node):
        return f"{say(node.node(0))}{say(node.node(2))}各一张"
    parts = parts_of(node)
    named = "此牌" in ENTRIES[node.name].text and _NAMED_CARD.search(fold(node.span.text))
    # Where the designer wrote 此【杀】, so does the card.
    extras = {"过": "过" * past, "doer": doer, "此牌": f"此{named[1]}" if named else "此牌"}

    def optional(match: re.Match[str]) -> str:
        present = all(parts[slot[0]] is not None for slot in _SLOT.findall(match[1]))
        return match[1] if present else ""

    def inline(match: re.Match[str]) -> str:
        lead, slot, name = match.groups()
        if not _is_spelt_out(parts.get(name)):
            return match[0]
        return f"{lead}{slot}" if lead else f"等同于{slot}的"

    def fill(match: re.Match[str]) -> str:
        name, case, following = match.groups()
        part = parts.get(name)
        return extras[name] if part is None else _say_part(node, name, part, case, following)

    template = POLARITY.sub(lambda one: one[1 + node.negated], ENTRIES[node.name].text)
    template = template.replace("使用", f"{_counted_within(parts.get('kinds'))}使用", 1)
    template = _COUNTED.sub(inline, _OPTIONAL.sub(optional, template))
    text = _SLOT.sub(fill, template.replace("|", TOPIC_END).replace("此牌", "{此牌}"))
    text = _CLUMSY.sub(lambda one: _SMOOTHING[one[0]], text)
    text = _AWAY.sub(lambda one: f"相距{one[2]}格{'以内' * (one[1] != '为')}", text)
    if node.name in CHOICES and (among := _AMONG.match(text)):
        text = f"其中{among[1]}{text[among.end() :]}"
    return _MOST.sub(lambda one: one[1] + "多少"[one[2] == "小"], text)


def _lists_one_of_each(selection: Phrase) -> bool:
    """In 红色牌和黑色牌各一张, the amount has no words apart from the list."""
    amount = selection.phrase(1)
    return amount.name == "one_of_each" and amount.span == selection.span


def _counted_within(kinds: Part) -> str:
    """The 每回合 of 每回合使用的第二张牌 belongs to the card, but stands before the verb."""
    if not (isinstance(kinds, Phrase) and kinds.name in ("nth_used", "first_used")):
        return ""
    span = kinds.parts[0]
    return "" if span is None else f"于{say(span)}内" if say(span)[0] not in "每本" else say(span)


def _is_spelt_out(number: Part) -> bool:
    """Whether it is a number that takes no classifier, as 你的体力值 is."""
    if not isinstance(number, Phrase):
        return False
    if number.name in ("plus", "minus"):
        return any(map(_is_spelt_out, number.parts))
    return ENTRIES[number.name].sort is Sort.NUMBER and number.name not in _SHORT_COUNTS


def _say_word(word: Word) -> str:
    if word.kind in _BRACKETS:
        return _BRACKETS[word.kind].format(word.text)
    if word.kind in TERRAINS and not _PLAIN_TERRAIN.fullmatch(word.text):
        return f"“{word.text}”"
    if word.kind in MAYBE_QUOTED:
        return word.text if len(word.text) == MAYBE_QUOTED[word.kind] else f"“{word.text}”"
    return word.text.translate(_WIDE)


def _say_part(whole: Phrase, name: str, part: Node, case: str | None, following: str) -> str:
    """A part's wording can depend on the phrase around it."""
    if case:
        # 你已损失的体力值 reads better with one 的 than with two.
        crowded = whole.name in ("attribute_of", "is_extreme") and "的" in say(whole.node(1))
        return say(part) if whole.name == "in_zone" else possessive(part, case == "of" or crowded)
    match whole.name, name:
        case _, "deed":
            return say_with_topic(part, past=whole.name not in ("times", "until", "ban"))
        case "selection", "source" if whole.phrase(1).name == "one_per_zone":
            return _each_zone(whole.phrase(0))
        case "piece_is", "piece" if getattr(whole.parts[1], "name", "") in _OF_A_SLOT:
            return possessive(part)
        case "is_abolished", _ if say(part) == "装备栏" and not whole.negated:
            return "所有装备栏均"
        case "selection", "amount" if say(part) not in ("所有", "各一张", "") and _is_shared_out(
            whole.parts[0]
        ):
            return f"各{say(part)}"
        case "selection", "source" if say(part) == "其中" and not say(whole.node(1)):
            return "其中的"
        case "selection", "kinds" if not part.span.text and say_subject(whole.parts[0]) == "其中":
            return ""
        case "damage" | "give_to", "piece" if is_several(part) or say(part) == "这些角色":
            return f"{say(part)}各"
        case "piece_count", _ if isinstance(part, Word):
            return f"{say(part)}的人"
        case "measured" | "compare", "operator" if say(part) == "为" and _is_named(whole.node(2)):
            return "等于"
        case "damage_is_nth", "past":
            return say(part).removesuffix("过伤害")
        case "card_is", "card" if say(part) == "判定结果":
            return "结果"
        case "card_is", "kind" if say(part).endswith("的"):
            return f"{say(part)}牌"
        case "capture" | "pick", _ if say(part) == "其":
            # 其 cannot end a clause as a verb's own object.
            return "该角色"
        case _, "place" if following == "上" and say(part) == "格子":
            return "地图"
        case "long_menu" | "up_to_count", _:
            return counted(part)
    return counted(part) if following in CLASSIFIERS else say(part)


def _each_zone(source: Phrase) -> str:
    zones = "手牌区和装备区" if source.name == "owned" else "每个区域"
    return f"{say(source.node(0)) if source.parts[0] else ''}{zones}内的"


def _is_named(value: Node) -> bool:
    return isinstance(value, Phrase) and (
        ENTRIES[value.name].sort is Sort.PIECE or value.name in ("attribute_of", "card_count")
    )


def _is_shared_out(source: Part) -> bool:
    """Whether an amount is taken from each of several pieces."""
    return (
        isinstance(source, Phrase)
        and source.name in ("owned", "in_zone")
        and is_several(source.parts[0])
    )


def possessive(node: Node, bare: bool = False) -> str:
    text = say(node)
    return text if text in ("其", "") or (bare and len(text) == 1) else f"{text}的"


def say_subject(subject: Part) -> str:
    return "你" if subject is None else say(subject)
