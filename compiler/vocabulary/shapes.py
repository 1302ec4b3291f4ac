"""A phrase's shape: its card wording, with 〈a label〉 for each part and ［what is optional］."""

import re
from functools import cache

from sgc import grammar
from sgc.compiler.vocabulary import ENTRIES
from sgc.compiler.vocabulary.entry import Entry, Slot, SlotType, Sort, TimingEntry
from sgc.compiler.vocabulary.spelling import POLARITY

# A part is shown by the first of these tables that knows it. `〈!name〉` stands for the words of
# that closed list in the grammar.
_BY_ENTRY: dict[str, dict[str, str]] = {
    "seated_by": {"which": "〈!neighbour〉"},
    "of_role": {"name": "〈!usual_role〉"},
    "in_seat": {"count": "〈数字〉"},
    "named_skill": {"name": "〖〈技能名〉〗"},
    "thus_cards": {"source": "以此法〈获得/弃置等〉的"},
    "from_area": {"where": "〈!own_zone〉"},
    "of_nature": {"element": "〈!card_nature〉"},
    "court_rank": {"letter": "〈!court_letter〉"},
    "unlike_any": {"left": "〈此牌等〉", "right": "〈这些牌等〉"},
    "alike_in_two": {"left": "〈此牌等〉", "right": "〈此牌等〉"},
    "multiple": {"left": "〈数字〉", "right": "〈X/Y〉"},
    "piece_count": {"who": "〈身份〉"},
    "compare": {"left": "〈数〉", "right": "〈数或角色〉"},
    "compare_each": {"left": "〈数〉", "right": "〈数或角色〉"},
    "cards_alike": {"left": "〈此牌等〉", "right": "〈此牌等〉"},
    "cards_unlike": {"left": "〈此牌等〉", "right": "〈此牌等〉"},
    "cell_is": {"left": "〈格子〉", "right": "〈格子〉"},
    "card_is": {"kind": "〈种类或修饰〉"},
    "all_are": {"kinds": "〈种类或修饰〉"},
    "long_menu": {"count": "〈两/三/四/五/任意〉"},
    "use_these": {"cards": "〈此牌等〉"},
    "exchange": {"others": "〈这些牌等〉"},
    "guarded": {"how": "〈弃置/获得〉"},
    "discarded_from": {"how": "〈弃置/弃置或获得〉"},
    "parted": {"how": "〈弃置/获得〉"},
    "has_slots": {"which": "〈!slot_state〉"},
    "slot_count": {"which": "〈!slot_state〉"},
    "abolished": {"slot": "〈!slot〉"},
    "supply": {"ways": "〈!supplied〉"},
    "go_home": {"terrain": "〈城池/宫殿〉"},
    "aimed": {"one": "一个"},
    "countered": {"target": "〈!the_target〉"},
    "such_that": {"condition": "〈你对其做过某事〉"},
    "such_a_turn_ends": {"condition": "〈角色做过某事〉"},
    "unless_so": {"usual": "〈数〉", "condition": "〈条件〉", "other": "〈数〉"},
    "has_done_too": {"condition": "〈做过某事〉", "word": "〈!also_word〉"},
    "both_circumstances": {"left": "〈于回合外等〉", "right": "〈因某技能〉"},
    "until_either": {"duration": "〈直到下回合开始等〉"},
    "until": {"deed": "〈做某事〉"},
    "ban": {"deed": "〈做某事〉"},
    "such_cells": {"limit": "〈空/相邻的等〉"},
    "held_for": {"condition": "〈条件〉"},
    "any_tokens": {"face_down": "暗置"},
    "times": {"deed": "〈做某事〉"},
}
_BY_TYPE: dict[SlotType, str] = {
    SlotType.PIECE: "〈角色〉",
    SlotType.OWNER: "〈角色〉",
    SlotType.PIECES: "〈身份〉",
    SlotType.MEASURE: "〈数值〉",
    SlotType.CARDS: "〈牌〉",
    SlotType.KINDS: "〈种类〉",
    SlotType.CLASS: "〈!disabled〉",
    SlotType.NATURE: "〈火焰/雷电〉",
    SlotType.REASON: "〈因弃置而等〉",
    SlotType.FACTION: "〈势力名〉",
    SlotType.ROLE_NAME: "〈身份名〉",
    SlotType.PILE: "“〈名字〉”",
    SlotType.DEEDS: "〈使用/获得/弃置等〉",
    SlotType.SKILL: "〈技能〉",
    SlotType.SKILL_CLASS: "〈技能〉",
    SlotType.REVISION: "〈技能〉",
    SlotType.INVOCABLE: "〈技能〉",
    SlotType.SIDE: "〈!side〉",
    SlotType.PERIOD: "〈本回合等〉",
    SlotType.WAYS: "〈!usage〉",
    SlotType.CELL: "〈格子名〉",
    SlotType.CELLS: "〈格子〉",
    SlotType.TOKENS: "〈格子上的标记〉",
    SlotType.TERRAIN: "〈地形〉",
    SlotType.TOKEN: "“〈名字〉”",
    SlotType.CARD_NAME: "【〈牌名〉】",
    SlotType.ANY_NAME: "【〈牌名〉】",
    SlotType.EVENT_NAME: "【〈事件名〉】",
    SlotType.TRAIT_NAME: "“〈特征名〉”",
}
_BY_NAME: dict[str, str] = {
    "count": "〈数〉",
    "number": "〈数〉",
    "option": "〈数〉",
    "per": "〈每有一份什么〉",
    "value": "〈数或角色〉",
    "operator": "〈为/大于等〉",
    "sign": "〈!sign〉",
    "rounding": "（〈向上/向下〉取整）",
    "parity": "〈!parity〉",
    "which": "〈!extreme〉",
    "who": "〈角色〉",
    "group": "〈身份〉",
    "role": "〈身份〉",
    "traits": "〈状态〉",
    "states": "〈状态〉",
    "alias": "〈代号〉",
    "gender": "〈!gender〉",
    "attribute": "〈数值〉",
    "mark": "“〈名字〉”",
    "name": "“〈名字〉”",
    "state": "〈!switch〉",
    "card": "〈此牌等〉",
    "other": "〈此牌等〉",
    "these": "〈这些牌等〉",
    "source": "〈来处〉",
    "amount": "〈张数〉",
    "together": "〈合起来的要求〉",
    "kind": "〈种类〉",
    "kinds": "〈种类〉",
    "quality": "〈修饰〉",
    "category": "〈基本牌/锦囊牌/装备牌等〉",
    "colour": "〈!colour〉",
    "suit": "〈!suit〉",
    "facet": "〈!facet〉",
    "second": "〈!facet〉",
    "joint": "〈!facet_joint〉",
    "made": "〈当作什么牌〉",
    "manners": "〈无距离限制等〉",
    "times": "〈数〉",
    "span": "〈每回合等〉",
    "start": "",
    "zone": "〈装备区等〉",
    "end": "〈!deck_end〉",
    "most": "〈数〉",
    "limit": "〈至多摸/至多摸至〉",
    "what": "〈!swapped〉",
    "slot": "〈!slot〉",
    "such": "〈有来源的等〉",
    "past": "〈角色做过某事〉",
    "tag": "〈锁定技等〉",
    "face": "〈!face〉",
    "rank": "〈点数〉",
    "place": "〈格子〉",
    "origin": "〈格子〉",
    "destination": "〈格子〉",
    "anchor": "〈角色或格子〉",
    "avoided": "〈角色或格子〉",
    "tokens": "〈格子上的标记〉",
    "line": "〈!line〉",
    "heading": "〈!heading〉",
    "party": "〈己方/敌方/角色〉",
    "direction": "〈!direction〉",
    "phase": "〈阶段〉",
    "deed": "〈做过某事〉",
    "doing": "〈做某事〉",
    "run": "〈以此法/因此〉",
    "also": "〈做过某事〉",
    "circumstance": "〈于回合外等〉",
    "duration": "〈本回合等〉",
    "edge": "〈!turn_edge〉",
    # Flags, which are written as they stand or not at all.
    "anywhere": "（无距离限制）",
    "clear": "且不得接触敌军",
    "not_user": "（不能是使用者）",
    "strict": "（有距离和次数限制）",
    "single": "一张",
    "face_down": "扣",
    "openly": "正面朝上",
    "point": "1点",
    "anew": "未以此法声明过的",
    "only": "唯一",
    "up_to": "至多",
    "thus": "以此法",
}
# The two halves of a phrase that joins two of its own sort.
_HALVES: dict[Sort, str] = {
    Sort.PIECE: "〈角色〉",
    Sort.TRAIT: "〈状态〉",
    Sort.ATTRIBUTE: "〈数值〉",
    Sort.KIND: "〈种类〉",
    Sort.MADE: "〈牌名或要求〉",
    Sort.PLACE: "〈格子〉",
    Sort.NUMBER: "〈数〉",
    Sort.CONDITION: "〈条件〉",
}
_PUNCTUATION = str.maketrans("[]", "［］", "|")


def shape(entry: Entry) -> str:
    # By name, because a timing's entry holds a dict and cannot be hashed.
    return _shape(entry.name)


def bannable() -> str:
    """Whatever can follow 不能, by example."""
    timings = [one for one in ENTRIES.values() if isinstance(one, TimingEntry) and one.ban]
    return "、".join(
        re.sub(r"^(当?你|一名\w\w)|[时后](，.*)?$", "", one.example) for one in timings
    )


@cache
def _shape(name: str) -> str:
    entry = ENTRIES[name]
    slots = {slot.name: slot for slot in entry.slots}

    def fill(match: re.Match[str]) -> str:
        # {过} and {doer} are no parts, and leave nothing.
        slot = slots.get(match[1])
        return _label(entry, slot) + ("的" if match[2] else "") if slot else ""

    text = POLARITY.sub(
        lambda one: f"〈{one[1]}/{one[2]}〉" if one[1] else f"［{one[2]}］", entry.text
    )
    text = re.sub(r"\{(\w+)(:\w+)?\}", fill, text).translate(_PUNCTUATION)
    text = re.sub(r"!(\w+)", lambda match: _closed_lists()[match[1]], text)
    if isinstance(entry, TimingEntry):
        lead = "当〈角色〉" if entry.subject else "当" if entry.slots else ""
        moments = "/".join(entry.moments)
        return lead + text + (f"〈{moments}〉" if len(entry.moments) > 1 else moments)
    return text or "（不写）"


def _label(entry: Entry, slot: Slot) -> str:
    if own := _BY_ENTRY.get(entry.name, {}).get(slot.name):
        return own
    if slot.type is SlotType.NATURE and slot.field:
        # 属性 can be asked about, but not dealt.
        return "〈!nature〉"
    if slot.name in ("left", "right"):
        return _HALVES[entry.sort]
    return _BY_TYPE.get(slot.type) or _BY_NAME[slot.name]


@cache
def _closed_lists() -> dict[str, str]:
    """Read from the grammar's text, which is far quicker than loading its parser."""
    rules = re.findall(r"^!(\w+): (.*(?:\n +\|.*)*)", grammar.source(), re.MULTILINE)
    return {name: "/".join(re.findall('"(.+?)"', words)) for name, words in rules}
