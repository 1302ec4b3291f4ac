"""Puts a question and its options into words, from the decision's own data."""

from sgc.compiler.apps.playing import causes
from sgc.compiler.apps.playing.building import Built
from sgc.compiler.apps.playing.causes import Names
from sgc.runtime import Act, Question, View
from sgc.runtime.model.decisions import DECLINING
from sgc.runtime.model.requests import Purpose
from sgc.runtime.model.terms import Deed
from sgc.runtime.outlook import Good
from sgc.runtime.views.grounds import Declining
from sgc.runtime.views.posed import Posed

_REQUESTS = {
    Question.AGREE: "是否执行其中可选的效果？",
    Question.TARGET: "选择目标",
    Question.OPTION: "选择一项",
    Question.NUMBER: "选择数量",
    Question.DECLARE: "选择一种",
}
# What is picked, with its measure word.
_THINGS = {
    Question.TARGET: ("名", "目标"),
    Question.PIECE: ("名", "角色"),
    Question.CARD: ("张", "牌"),
    Question.CELL: ("个", "格子"),
    Question.OPTION: ("项", ""),
}
_ORDERING = {
    Purpose.TOP: "排列放到牌堆顶的牌，先选的在上",
    Purpose.BOTTOM: "排列放到牌堆底的牌，先选的在上",
    Purpose.TOP_THEN_BOTTOM: "排列放到牌堆顶的牌，先选的在上，其余的放到牌堆底",
}
_DECLINING = {
    Declining.END_PHASE: "出牌阶段结束",
    Declining.END_TURN: "战略回合结束，剩下的行动点作废",
    Declining.NO_FIGHT: "留在原地，不开战",
    Declining.FIGHT_ON: "留在遭遇战里，照常进行回合",
    Declining.NO_SKILL: "这一次不发动",
    Declining.STAY_HIDDEN: "保持暗置，这一次技能不生效",
    Declining.NO_ANSWER: "不出牌，照常结算",
    Declining.ENOUGH: "只用已经选好的",
    Declining.GO_WITHOUT: "不做这一步，效果继续结算",
}
_LOSSES: dict[str, str] = {Good.HEALTH: "体力", Good.CARDS: "牌", Good.HAND: "手牌"}


def _number(count: int) -> str:
    return "零一两三四五六七八九十"[count] if count <= 10 else f" {count} "


class Wording:
    """Knows only what the player who is asked may know."""

    def __init__(self, posed: Posed, view: View, built: Built, names: Names) -> None:
        self.posed, self.grounds, self.view, self.names = posed, posed.grounds, view, names
        self.content, self.texts = built.content, built.texts
        self.pieces = {one.number: one for one in (*view.pieces, *view.dead)}

    @property
    def is_idle(self) -> bool:
        return self.posed.question is Question.ANSWER and not self._offers

    @property
    def _offers(self) -> bool:
        return any(one.act not in DECLINING for one in self.posed.options)

    def question(self) -> str:
        posed, who = self.posed, self.names.name(self.posed.piece)
        match posed.question:
            case Question.GENERAL if self.content.table:
                return "挑选你的武将"
            case Question.GENERAL:
                has_lord = any(one.side == posed.side for one in self.view.pieces)
                return "挑选一名武将" if has_lord else "挑选你的主公"
            case Question.STRATEGY:
                return f"你的战略回合，还有 {self.view.points} 个行动点"
            case Question.PLAY:
                return f"{who}的出牌阶段"
            case Question.FIGHT:
                return f"{who}与敌军接触，是否触发遭遇战？"
            case Question.RETREAT:
                return f"{who}没有手牌，是否撤退？"
            case Question.SKILL if posed.refusal:
                skills = dict.fromkeys(one.name for one in posed.options if one.name)
                return f"{who}是否发动{'或'.join(map(self.texts.bracketed, skills))}？"
            case Question.SKILL:
                return f"{who}先发动哪个技能？"
            case Question.REVEAL:
                return f"暗置的{who}有技能用得上，是否明置？"
            case Question.ANSWER:
                return self._answer(who)
        if self.grounds.purpose is Purpose.HAND_LIMIT:
            return f"{who}的手牌超过上限，弃置{self._how_many()}张"
        return f"{self._heading()}{who}{self._request()}"

    def _heading(self) -> str:
        asker = self.grounds.asker
        return f"{self.texts.bracketed(asker.name)}：" if asker else ""

    def _how_many(self) -> str:
        least, most = self.grounds.least, self.grounds.most
        if least >= most:
            return _number(most)
        return f"{_number(least)}至{_number(most)}" if least > 1 else f"至多{_number(most)}"

    def _request(self) -> str:
        question, intent, grounds = self.posed.question, self.posed.intent, self.grounds
        if grounds.purpose in _ORDERING:
            return _ORDERING[grounds.purpose]
        if question not in _THINGS or (grounds.most == 1 and question in _REQUESTS):
            return _REQUESTS.get(question, str(question))
        things = self._how_many() + "".join(_THINGS[question])
        if question is Question.CARD and grounds.purpose is Purpose.CONVERSION:
            return f"选择要转化的{things}"
        if question is Question.CARD and intent > 0:
            return f"选择要得到的{things}"
        if question is Question.CARD and intent < 0 and grounds.costs_card:
            return f"选择{things}（持有者将失去它）"
        return f"选择{'要作用的' * bool(question is Question.CELL and intent)}{things}"

    def _answer(self, who: str) -> str:
        options, cause = self.posed.options, self.grounds.cause
        verb = "打出" if any(one.act is Act.PLAY for one in options) else "使用"
        kinds = [self.content.cards[one.card.name] for one in options if one.card]
        families = dict.fromkeys(f"【{kind.family}】" for kind in kinds)
        deed = f"{verb}{'或'.join(families) if len(families) < 3 else '一张牌'}"
        deed = deed if kinds else "用技能出牌"
        if self.is_idle:
            return f"{who}没有可以出的牌"
        if cause and cause.deed is Deed.AWAITING_RESCUE:
            hp = f"濒死（体力 {self.pieces[cause.piece or 0].hp}）"
            if cause.piece == self.posed.piece:
                return f"{who}{hp}，是否{deed}自救？"
            return f"{self.names.name(cause.piece)}{hp}，{who}是否{deed}相救？"
        heading = "" if cause else self._heading()
        if cause and causes.is_effect(cause) and self.content.table:
            # At a table, a card has many targets, and is answered for one of them at a time.
            heading = f"{causes.outcome(cause, self.names)}，"
        return heading + (f"{who}是否{deed}？" if self.posed.refusal else f"{who}须{deed}")

    def asker(self) -> str:
        if (asker := self.grounds.asker) is None:
            return ""
        is_owned = asker.piece is not None and asker.kind != "rule"
        return f"{self.names.name(asker.piece)}的" * is_owned + self.texts.bracketed(asker.name)

    @property
    def answers_a_card(self) -> bool:
        cause = self.grounds.cause
        is_answer = self.posed.question is Question.ANSWER
        return is_answer and (causes.is_effect(cause) or self._is_asked_by_a_card())

    def _is_asked_by_a_card(self) -> bool:
        """It is the effect of a card in use that asks."""
        cause, is_window = self.grounds.cause, self.grounds.declining is Declining.NO_ANSWER
        is_use = cause is not None and cause.deed is Deed.USED
        return is_use and not is_window and self.posed.question is not Question.SKILL

    def why(self) -> str:
        if (cause := self.grounds.cause) is None:
            return ""
        is_use = self.answers_a_card or self._is_asked_by_a_card()
        return causes.use(cause, self.names) if is_use else causes.timing(cause, self.names)

    def declining(self) -> str:
        declining, cause = self.grounds.declining, self.grounds.cause
        if declining is Declining.NO_ANSWER and cause and causes.is_effect(cause):
            return causes.outcome(cause, self.names)
        if declining is Declining.NO_ANSWER and cause and cause.deed is Deed.AWAITING_RESCUE:
            return f"若没有人相救，{self.names.name(cause.piece)}将死亡"
        losses = [f"{self.names.name(n)}将失去{_LOSSES[good]}" for n, good in self.grounds.losses]
        return "，".join(losses) or (_DECLINING[declining] if declining else "")

    def about(self) -> list[str]:
        """The names of whatever is asking or on offer, whose texts are worth showing."""
        asker, options = self.grounds.asker, self.posed.options
        names = [asker.name] if asker else []
        if self.posed.question in (Question.SKILL, Question.REVEAL, Question.ANSWER):
            names += [one.name for one in options if one.name]
        if self.posed.question is Question.ANSWER and not asker:
            names += [one.card.name for one in options if one.card]
        return list(dict.fromkeys(names))
