"""Puts a question and its options into words, from the decision's own data."""

from sgc.compiler.apps.playing import causes
from sgc.compiler.apps.playing.building import Built
from sgc.compiler.apps.playing.causes import Names
from sgc.runtime import Act, Question, View
from sgc.runtime.model.decisions import DECLINING
from sgc.runtime.model.requests import Purpose
from sgc.runtime.model.terms import Deed
from sgc.runtime.outlook import Good
from sgc.runtime.views.grounds import Cause, Declining
from sgc.runtime.views.posed import Posed

# What is picked, with its measure word.
_THINGS = {
    Question.TARGET: "个目标",
    Question.PIECE: "名角色",
    Question.CARD: "张牌",
    Question.CELL: "个格子",
    Question.OPTION: "项",
}
# What becomes of cards that are picked, by the operations that take them.
_FATES = {
    "弃置": "discard",
    "重铸": "recast",
    "展示": "show",
    "明置": "expose",
    "观看": "look",
    "获得": "gain",
    "使用": "use_these",
    "转化": "use_made",
    "交出": "give",
    "分配": "distribute deal_out",
    "交换": "trade swap_cards",
    "移动": "shift",
    "移去": "put_away",
    "移出游戏": "banish",
    "用来拼点": "contest",
    "用来改判": "replace_judgement substitute_judgement",
    "放入牌堆": "put_on_deck put_on_either_end arrange",
    "置于武将牌上": "put_on_pile",
    "置入装备区": "equip",
    "置入判定区": "put_delayed",
}
_FATE_OF = {operation: fate for fate, some in _FATES.items() for operation in some.split()}
_AMOUNTS = {"lose_hp": "选择失去几点体力", "remove_marks": "选择移去几枚标记"}
_ORDERING = {
    Purpose.TOP: "排列放到牌堆顶的牌",
    Purpose.BOTTOM: "排列放到牌堆底的牌",
    Purpose.TOP_THEN_BOTTOM: "排列放到牌堆顶的牌，其余的放到牌堆底",
}
_DECLINING = {
    Declining.END_PHASE: "不再出牌，进入下一个阶段",
    Declining.END_TURN: "战略回合结束，剩下的行动点作废",
    Declining.NO_FIGHT: "留在原地，不开战",
    Declining.FIGHT_ON: "留在遭遇战里，照常进行回合",
    Declining.NO_SKILL: "这一次不发动",
    Declining.STAY_HIDDEN: "保持暗置，这一次技能不生效",
    Declining.NO_ANSWER: "不出牌，照常结算",
    Declining.LOSE_DUEL: "轮流出牌到此为止，你输",
    Declining.STOP_MOVING: "只走到已经选好的那一格",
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

    def question(self, is_brief: bool = False) -> str:
        """A brief one is for a screen that shows the asker and the consequence beside it."""
        posed, name = self.posed, self.names.name(self.posed.piece)
        # At a table, a player has only the one piece.
        who = "" if is_brief and self.content.table else name
        match posed.question:
            case Question.GENERAL if self.content.table:
                return "挑选你的武将"
            case Question.GENERAL:
                has_lord = any(one.side == posed.side for one in self.view.pieces)
                return "挑选一名武将" if has_lord else "挑选你的主公"
            case Question.STRATEGY:
                return f"你的战略回合，还有 {self.view.points} 个行动点"
            case Question.PLAY:
                return f"{who or '你'}的出牌阶段"
            case Question.FIGHT:
                return f"{who}与敌军接触，是否触发遭遇战？"
            case Question.RETREAT:
                return f"{who}没有手牌，是否撤退？"
            case Question.SKILL if posed.refusal:
                return f"{who}是否发动{self._skills()}？"
            case Question.SKILL:
                return f"{who}先发动哪个技能？"
            case Question.REVEAL:
                return f"暗置的{who}有技能用得上，是否明置？"
            case Question.ANSWER:
                return ("" if is_brief else self._answer_heading()) + self._answer(who)
        if self.grounds.purpose is Purpose.HAND_LIMIT:
            return f"{who and who + '的'}手牌超过上限，弃置{self._how_many()}张"
        if ordering := self.grounds.purpose and _ORDERING.get(self.grounds.purpose):
            return who + ordering if is_brief else f"{self._heading()}{who}{ordering}（先选的在上）"
        return ("" if is_brief else self._heading()) + who + self._request()

    def _heading(self) -> str:
        asker = self.grounds.asker
        return f"{self.texts.bracketed(asker.name)}：" if asker else ""

    def _skills(self) -> str:
        names = dict.fromkeys(one.name for one in self.posed.options if one.name)
        return "或".join(map(self.texts.bracketed, names))

    def _how_many(self) -> str:
        least, most = self.grounds.least, self.grounds.most
        if least >= most or most == 1:
            return _number(most)
        return f"{_number(least)}至{_number(most)}" if least > 1 else f"至多{_number(most)}"

    def _request(self) -> str:
        question, grounds, matter = self.posed.question, self.grounds, self.grounds.matter
        things = self._how_many() + _THINGS.get(question, "")
        match question:
            case Question.AGREE:
                return f"是否执行“{matter}”？" if matter else "是否执行其中可选的效果？"
            case Question.NUMBER:
                return _AMOUNTS.get(matter, "选择数量")
            case Question.DECLARE:
                return f"选择一种{matter or '牌' * bool(self.posed.options[0].card)}"
            case Question.TARGET if grounds.most == 1:
                return "选择目标"
            case Question.CELL if grounds.purpose is Purpose.STEP:
                return "选择接着走到哪一格"
            case Question.CELL if grounds.shifted is not None:
                return f"选择{self.names.name(grounds.shifted)}要去的格子"
            case Question.CELL if self.posed.intent:
                return f"选择要作用的{things}"
            case Question.CARD if fate := self._fate():
                return f"选择要{fate}的{things}"
        return f"选择{things}"

    def _fate(self) -> str:
        if self.grounds.purpose is Purpose.CONVERSION:
            return "转化"
        return _FATE_OF.get(self.grounds.matter, "获得" * (self.posed.intent > 0))

    @property
    def _window(self) -> Cause | None:
        return self.grounds.cause if self.grounds.declining is Declining.NO_ANSWER else None

    def _answer_heading(self) -> str:
        if self._window and causes.is_effect(self._window) and self.content.table:
            # At a table, a card has many targets, and is answered for one of them at a time.
            return f"{causes.outcome(self._window, self.names)}，"
        return "" if self._window or self._is_asked_by_a_card() else self._heading()

    def _answer(self, who: str) -> str:
        options, window = self.posed.options, self._window
        if self.is_idle:
            return f"{who}没有可以出的牌"
        verb = "打出" if any(one.act is Act.PLAY for one in options) else "使用"
        kinds = [self.content.cards[one.card.name] for one in options if one.card]
        families = dict.fromkeys(f"【{kind.family}】" for kind in kinds)
        deed = f"{verb}{'或'.join(families) if len(families) < 3 else '一张牌'}"
        deed = deed if kinds else f"发动{self._skills()}出牌"
        if window and window.deed is Deed.AWAITING_RESCUE:
            hp = f"濒死（体力 {self.pieces[window.piece or 0].hp}）"
            if window.piece == self.posed.piece:
                return f"{who or '你'}{hp}，是否{deed}自救？"
            return f"{self.names.name(window.piece)}{hp}，{who}是否{deed}相救？"
        aimed = {number for one in options for number in one.targets}
        if len(aimed) == 1 and self.posed.piece not in aimed:
            deed = f"对{self.names.name(aimed.pop())}{deed}"
        return f"{who}是否{deed}？" if self.posed.refusal else f"{who}须{deed}"

    def asker(self) -> str:
        if (asker := self.grounds.asker) is None:
            return ""
        is_owned = asker.piece is not None and asker.kind != "rule"
        return f"{self.names.name(asker.piece)}的" * is_owned + self.texts.bracketed(asker.name)

    @property
    def answers_a_card(self) -> bool:
        is_a_cards = causes.is_effect(self._window) or self._is_asked_by_a_card()
        return self.posed.question is Question.ANSWER and is_a_cards

    def _is_asked_by_a_card(self) -> bool:
        """By its effect, that is."""
        cause, asker = self.grounds.cause, self.grounds.asker
        if not (cause and cause.card and asker and asker.name == cause.card.name):
            return False
        return cause.deed is Deed.USED and not self._window

    def why(self) -> str:
        cause, asker = self.grounds.cause, self.grounds.asker
        if cause is None:
            if not asker or asker.piece in (None, self.posed.piece) or asker.kind == "rule":
                return ""
            deed = "发动" if asker.kind == "skill" else "触发"
            return f"{self.names.name(asker.piece)}{deed}{self.texts.bracketed(asker.name)}"
        is_use = self.answers_a_card or self._is_asked_by_a_card()
        return causes.use(cause, self.names) if is_use else causes.timing(cause, self.names)

    def declining(self) -> str:
        declining, window = self.grounds.declining, self._window
        if window and causes.is_effect(window):
            return causes.outcome(window, self.names)
        if window and window.deed is Deed.AWAITING_RESCUE:
            return f"若没有人相救，{self.names.name(window.piece)}将死亡"
        if declining and self.grounds.purpose is Purpose.TOP_THEN_BOTTOM:
            return "剩下的牌都放到牌堆底"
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
