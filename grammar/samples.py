"""What to offer a designer for each terminal that is not one fixed word."""

# Each matches its terminal. Where there are few spellings, these are all of them.
SAMPLES: dict[str, tuple[str, ...]] = {
    "NUMBER": ("一", "两", "三", "1", "2", "3"),
    "VARIABLE": ("X", "Y"),
    "ALIAS": ("A", "B", "C", "D"),
    "RANK": ("A", *map(str, range(2, 11)), "J", "Q", "K"),
    "SEVERAL": ("两", "三", "任意"),
    "CIRCLED": ("①",),
    "_NTH": ("一", "二", "三"),
    "OWN_NATURE": ("“冰”属性",),
    "ANY_COUNT": ("任意",),
    "CLASS_NAME": ("基本", "锦囊", "装备", "武器", "防具", "宝物", "坐骑"),
    "_HARM": ("伤害",),
    "_ITS_CARDS": ("其",),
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
    "_THOSE_MARKS": "“标记名”",
    "TOKEN": "“标记名”",
    "TERRAIN": "地形名",
    "LONG_TERRAIN": "地形名",
    "SYMBOL": "地形的符号",
    "FACTION": "势力名",
    "OWN_TAG": "标签名",
    "ROLE": "身份名",
    "WINNER": "身份名",
    "ITEM": "名字",
    "NEW_PIECE": "角色的称呼",
    "PIECE": "已登场的角色",
    "LABEL": "名字",
    "TEXT": "文字",
}
