"""What to offer a designer for each terminal that is not one fixed word."""

_FACETS = ("花色", "颜色", "点数", "类别", "牌名")

# Each matches its terminal. Where there are few spellings, these are all of them.
SAMPLES: dict[str, tuple[str, ...]] = {
    "NUMBER": ("一", "两", "三", "1", "2", "3"),
    "VARIABLE": ("X", "Y"),
    "ALIAS": ("A", "B", "C", "D"),
    "RANK": ("A", *map(str, range(2, 11)), "J", "Q", "K"),
    "SEVERAL": ("两", "三", "任意"),
    "PAST_VERB": ("使用过的", "打出过的", "使用或打出过的", "获得的", "失去的", "弃置的"),
    "SAME_FACET": tuple(f"{facet}相同的" for facet in _FACETS),
    "DIFFERENT_FACET": tuple(f"{facet}各不相同的" for facet in _FACETS),
    "THUS_CARDS": ("以此法获得的牌", "以此法失去的牌", "以此法弃置的牌"),
    "AREA_OF": ("手牌区里的", "装备区里的"),
    "CIRCLED": ("①",),
    "_NTH": ("一", "二", "三"),
    "OWN_NATURE": ("“冰”属性",),
    "ANY_COUNT": ("任意",),
}

# The rest are names, which come from the game or from the designer.
PLACEHOLDERS: dict[str, str] = {
    "CELL": "格子（如b2）",
    "CARD": "【牌名】",
    "_THAT_NAME": "【牌名】",
    "SKILL": "〖技能名〗",
    "QUOTED": "“特征名”",
    "PILE": "“牌的称呼”",
    "MARK": "“标记名”",
    "FACTION": "势力名",
    "ROLE": "身份名",
    "WINNER": "身份名",
    "ITEM": "名字",
    "NEW_PIECE": "角色的称呼",
    "PIECE": "已登场的角色",
    "LABEL": "名字",
    "TEXT": "文字",
}
