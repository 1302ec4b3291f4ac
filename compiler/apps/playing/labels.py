"""What each option of a question is called."""

from sgc.compiler.apps.playing.wording import Wording
from sgc.runtime import Act, Option, Question
from sgc.runtime.model.requests import Purpose

_REFUSALS = {
    Question.FIGHT: "不开战",
    Question.RETREAT: "不撤退",
    Question.SKILL: "不发动",
    Question.REVEAL: "保持暗置",
    Question.ANSWER: "不出牌",
    Question.AGREE: "不执行",
}


def label(words: Wording, option: Option) -> str:
    names = words.names
    card = names.card(option.card) if option.card else ""
    cell = names.cell(option.cell) if option.cell else ""
    match option.act:
        case Act.PICK if words.posed.question is Question.GENERAL:
            general = words.content.generals[option.name or ""]
            limit = f"/{general.max_hp}" * bool(general.wounds)
            return f"{general.name} {'/'.join(general.factions)}{general.hp}{limit}"
        case Act.PICK if words.posed.question is Question.CARD:
            return _card(words, option, card)
        case Act.PICK:
            return card or option.name or cell or names.name(option.piece, True)
        case Act.USE if option.targets in ((), (option.piece,)):
            return f"使用{card}"
        case Act.USE:
            targets = "、".join(map(names.name, option.targets))
            many = len(option.targets) > 1
            return f"使用{card}（可指定{targets}）" if many else f"对{targets}使用{card}"
        case Act.PLAY | Act.RECAST:
            return f"{option.act}{card}"
        case Act.SKILL:
            return _skill(words, option)
        case Act.MOVE:
            origin = words.pieces[option.piece or 0].cell
            return f"{names.name(option.piece)} {origin} -> {cell}{_price(words, option)}"
        case Act.PLACE:
            return f"放置{names.name(option.piece)}于 {cell}"
        case Act.FIGHT:
            return f"与{names.name(option.piece, placed=True)}开战"
        case Act.AGREE:
            return "执行"
        case Act.PASS if words.grounds.purpose is Purpose.STEP:
            return "不再走"
        case Act.PASS:
            return _REFUSALS.get(words.posed.question, "选好了" if words.grounds.picked else "不选")
    return str(option.act)


def _price(words: Wording, option: Option) -> str:
    """Only where it is not the rules' own."""
    rules, cost = words.content.rules, words.posed.costs.get(option)
    if not rules or cost in (None, rules.move_cost):
        return ""
    return f"，消耗 {cost} 个行动点" if cost else "，不消耗行动点"


def _skill(words: Wording, option: Option) -> str:
    question, piece = words.posed.question, words.pieces.get(option.piece or 0)
    skill = words.texts.bracketed(option.name or "")
    if question is Question.REVEAL:
        return f"明置，让{skill}生效"
    # A rule's action is offered in the lord's name, but is the whole side's.
    is_named = question is Question.STRATEGY and not words.texts.is_of_the_map(option.name)
    who = words.names.name(option.piece) if is_named else ""
    twins = [
        one
        for one in words.posed.options
        if (one.act, one.piece, one.name) == (option.act, option.piece, option.name)
    ]
    which = f"的第 {option.number} 个效果" if len(twins) > 1 and option.number else ""
    return f"{who}{'明置并' if piece and not piece.face_up else ''}发动{skill}{which}"


def _card(words: Wording, option: Option, card: str) -> str:
    holder = words.pieces.get(-1 if option.piece is None else option.piece)
    if holder is None:
        return card or f"第 {option.number} 张牌（看不到）"
    who = words.names.name(option.piece)
    if not card:
        what = "暗牌" if any(card is None for _, card in holder.piles) else "手牌"
        return f"{who}的第 {option.number} 张{what}（看不到）"
    owner = "" if holder.number == words.posed.piece else f"{who}的"
    if option.card in holder.equipment:
        return f"{owner}装备{card}"
    return f"{owner}判定区的{card}" if option.card in holder.delayed else owner + card
