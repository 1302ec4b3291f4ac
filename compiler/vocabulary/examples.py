"""Puts each entry's example into a whole line, which can be compiled and shown to a reader."""

from sgc.compiler.vocabulary.entry import Entry, Sort

_LINES = {
    Sort.PIECE: "出牌阶段限一次，令{}摸一张牌",
    Sort.TRAIT: "出牌阶段限一次，令一名{}的角色摸一张牌",
    Sort.ATTRIBUTE: "结束阶段，若你的{}大于1，摸一张牌",
    Sort.CARDS: "出牌阶段，弃置{}",
    Sort.AMOUNT: "出牌阶段，弃置{}手牌",
    Sort.TOGETHER: "出牌阶段，弃置两张{}手牌",
    Sort.SOURCE: "出牌阶段限一次，获得{}一张牌",
    Sort.KIND: "出牌阶段，弃置一张{}",
    Sort.MADE: "你可以将一张红色手牌当{}使用",
    Sort.SKILL: "结束阶段，若你拥有{}，摸一张牌",
    Sort.CIRCUMSTANCE: "当你{}失去牌后，你可以摸一张牌",
    Sort.DURATION: "结束阶段，{}，你的手牌上限+1",
    Sort.PLACE: "结束阶段，若你位于{}，摸一张牌",
    Sort.NUMBER: "结束阶段，摸X张牌，X为{}",
    Sort.CONDITION: "结束阶段，若{}，摸一张牌",
    Sort.ACTION: "出牌阶段限一次，{}",
    Sort.TIMING: "当{}，你可以摸一张牌",
    Sort.MODIFIER: "{}",
}


def example_line(entry: Entry) -> str:
    is_whole = "，" in entry.example or "：" in entry.example
    return entry.example if is_whole else _LINES[entry.sort].format(entry.example)
