"""Puts a decision and its options into the words of the table."""

import re
from collections.abc import Sequence
from itertools import takewhile

from sgc.compiler.apps.terminal import story
from sgc.compiler.apps.terminal.table import Table
from sgc.compiler.apps.terminal.texts import Texts
from sgc.runtime import Act, Decision, Option, PieceView, Question
from sgc.runtime.model.content import Content
from sgc.runtime.model.decisions import DECLINING, FREE_ACTIONS
from sgc.runtime.model.terms import Deed, Phase
from sgc.runtime.outlook import Good
from sgc.runtime.session.record import SavedChoice

_REFUSALS = {
    Question.FIGHT: "不开战",
    Question.RETREAT: "不撤退",
    Question.SKILL: "不发动",
    Question.REVEAL: "保持暗置",
    Question.ANSWER: "不出牌",
    Question.AGREE: "不执行",
}
_REQUESTS = {
    Question.AGREE: "是否执行其中可选的效果？",
    Question.TARGET: "选择目标",
    Question.PIECE: "选择一名角色",
    Question.CARD: "选择一张牌",
    Question.CELL: "选择一个格子",
    Question.OPTION: "选择一项",
    Question.NUMBER: "选择数量",
    Question.DECLARE: "选择一种",
}
_MOST_INTRODUCED = 8


def is_worth_asking(question: Question, forced: bool) -> bool:
    """A player is shown their own turn even when there is nothing to do in it."""
    return not forced or question in FREE_ACTIONS


def was_asked(choice: SavedChoice) -> bool:
    return is_worth_asking(choice.question, choice.forced)


class Prompt:
    """Knows only the side's own view, log and earlier choices."""

    def __init__(
        self,
        decision: Decision,
        table: Table,
        log: Sequence[str],
        choices: Sequence[SavedChoice],
        content: Content,
        texts: Texts,
    ) -> None:
        self.decision, self.table, self.log = decision, table, log
        self.choices, self.content, self.texts = choices, content, texts
        self.view = table.view
        self._picked = self._picked_so_far()
        self._source = None if self._is_inside_source() else decision.source

    def _is_inside_source(self) -> bool:
        """A skill that starts an encounter runs throughout it, without asking its questions."""
        question, source = self.decision.question, self.decision.source
        discards = question is Question.CARD and self.view.phase == Phase.DISCARD
        if not source or not (discards or question is Question.ANSWER):
            return False
        this_turn = takewhile(lambda line: not line.startswith(story.TURN), reversed(self.log))
        return not any(f"〖{source}" in line or f"【{source}" in line for line in this_turn)

    def keys(self) -> dict[str, Option]:
        """Declining is always on the key 0."""
        options = [one for one in self.decision.options if one.act not in DECLINING]
        if self.decision.question in (Question.FIGHT, Question.PIECE, Question.TARGET):
            places = {number: place for place, number in enumerate(self.table.pieces)}
            options.sort(key=lambda one: places.get(one.piece or 0, -1))
        endings = [one for one in self.decision.options if one.act in DECLINING]
        keys = {str(number): one for number, one in enumerate(options, 1)}
        return keys | {"0": endings[0]} if endings else keys

    def question(self) -> str:
        decision, who = self.decision, self.table.name(self.decision.piece)
        match decision.question:
            case Question.GENERAL if self.content.table:
                return "挑选你的武将"
            case Question.GENERAL:
                has_lord = any(one.side == decision.side for one in self.view.pieces)
                return "挑选一名武将" if has_lord else "挑选你的主公"
            case Question.STRATEGY:
                return f"你的战略回合，还有 {self.view.points} 个行动点"
            case Question.PLAY:
                return f"{who}的出牌阶段"
            case Question.FIGHT:
                return f"{who}与敌军接触，是否触发遭遇战？"
            case Question.RETREAT:
                return f"{who}没有手牌，是否撤退？"
            case Question.SKILL if self._may_pass:
                return f"{who}是否发动技能？"
            case Question.SKILL:
                return f"{who}先发动哪个技能？"
            case Question.REVEAL:
                return f"暗置的{who}有技能用得上，是否明置？"
            case Question.ANSWER:
                return self._answer(who)
            case Question.CARD if self.view.phase == Phase.DISCARD and not self._subject():
                return f"{who}的手牌超过上限，弃置一张"
        request = _REQUESTS.get(decision.question, str(decision.question))
        if decision.question is Question.CARD and decision.intent > 0:
            request = "选择要得到的一张牌"
        elif decision.question is Question.CARD and decision.intent < 0 and self._costs_cards():
            request += "（持有者将失去它）"
        elif decision.question is Question.CELL and decision.intent:
            request = "选择要作用的一个格子"
        subject = self._subject()
        return f"{self.texts.bracketed(subject)}：{who}{request}" if subject else who + request

    def _costs_cards(self) -> bool:
        """To show a card is against its holder too, and loses nothing."""
        prospect = self.decision.sight.prospect() if self.decision.sight else None
        stakes = prospect.outlooks[0][:1] if prospect else ()
        return any(good == Good.CARDS and amount < 0 for _, good, amount, _ in stakes)

    def _answer(self, who: str) -> str:
        options = self.decision.options
        verb = "打出" if any(one.act is Act.PLAY for one in options) else "使用"
        kinds = [self.content.cards[one.card.name] for one in options if one.card]
        families = dict.fromkeys(f"【{kind.family}】" for kind in kinds)
        deed = f"{verb}{'或'.join(families) if len(families) < 3 else '一张牌'}"
        deed = deed if kinds else "用技能出牌"
        if dying := self._dying():
            hp = f"濒死（体力 {dying.hp}）"
            if dying.number == self.decision.piece:
                return f"{who}{hp}，是否{deed}自救？"
            return f"{self.table.name(dying.number)}{hp}，{who}是否{deed}相救？"
        source = self._source
        cause = f"{self.texts.bracketed(source)}：" if source and not self._use_under_way() else ""
        cause = self._effect() or cause
        return cause + (f"{who}是否{deed}？" if self._may_pass else f"{who}须{deed}")

    def _effect(self) -> str:
        """At a table, a card has many targets, and is answered for one of them at a time."""
        occasion = self.decision.sight.occasion() if self.decision.sight else None
        if not (self.content.table and occasion and occasion.card):
            return ""
        answers = 0
        while occasion.cause and occasion.cause.card:
            occasion, answers = occasion.cause, answers + 1
        if occasion.subject is None:
            return ""
        effect = f"【{occasion.card}】对{self.table.name(occasion.subject)}"
        return f"{effect}{'将被抵消' if answers % 2 else '即将生效'}，"

    def _dying(self) -> PieceView | None:
        """Whom the cards on offer would save, if that is what they are for."""
        for option in self.decision.options:
            usages = self.content.cards[option.card.name].usages if option.card else None
            if usages is not None and not any(Deed.AWAITING_RESCUE in u.deeds for u in usages):
                return None
        aimed = {number for option in self.decision.options for number in option.targets}
        dying = [one for one in self.view.pieces if one.fighting and (one.hp or 0) < 1]
        return max(dying, key=lambda one: one.number in aimed, default=None)

    def occasion(self) -> str:
        """What has brought the question about."""
        question, screen = self.decision.question, self.table.screen
        if question is Question.ANSWER and not self._dying() and (use := self._use_under_way()):
            return f"响应：{story.told(screen, use)}"
        if question in (Question.ANSWER, Question.SKILL, Question.REVEAL) and self.log:
            return f"刚才：{story.told(screen, self.log[-1].lstrip('=— '))}"
        return ""

    def _use_under_way(self) -> str:
        """The latest use of a card that has not left the table."""
        source = self._source
        invoked = f"发动{self.texts.bracketed(source or '')}"
        on_table = {story.face_of(card) for card in self.view.processing}
        for age, line in enumerate(reversed(self.log)):
            if line.startswith(story.TURN) or line.endswith(invoked):
                break
            if ("使用【" in line or line.endswith("开始结算")) and (
                card := story.CARD.search(line)
            ):
                # A card with no face cannot be seen there, but an answer is over at once.
                kind = self.content.cards.get(card[1])
                lasts = not age or (kind and not all(usage.deeds for usage in kind.usages))
                if card[2] in on_table if card[2] else lasts:
                    return line
        return ""

    def reminders(self) -> list[str]:
        """The text of whatever is asking, or on offer."""
        question = self.decision.question
        if question is Question.GENERAL and self.content.table:
            return self._introductions()
        names = [self._subject()] if question in _REQUESTS else []
        if question in (Question.SKILL, Question.REVEAL, Question.ANSWER):
            names = [one.name for one in self.decision.options if one.act is Act.SKILL]
        if question is Question.ANSWER and not self._dying():
            card = story.CARD.search(self._use_under_way())
            offered = [one.card.name for one in self.decision.options if one.card]
            cause = card[1] if card else self._source
            names = [cause, *names] if cause else [*offered, *names]
        texts = [self.texts.summary(name) for name in dict.fromkeys(names) if name]
        if question in _REQUESTS and "你" in "".join(texts) and (owner := self._other_owner()):
            texts.append(f"这里的“你”指{owner}。")
        return texts

    def _introductions(self) -> list[str]:
        """The player's role, and the few generals that it may pick from."""
        texts, options = self.texts, self.decision.options
        role = texts.role(self.table.pieces[self.decision.side].role or "")
        return role + ["".join(texts.general(one.name or "")) for one in options[:_MOST_INTRODUCED]]

    def _other_owner(self) -> str | None:
        """Who invoked or used what is asking, if it was not the piece that is being asked."""
        subject = self._subject()
        if subject != self._source:
            return None
        deed = re.compile(rf"(发动|使用|随机事件)[〖【]{re.escape(subject or '')}")
        for line in reversed(self.log):
            if line.startswith((story.TURN, story.STRATEGIC_TURN)):
                break
            if deed.search(line):
                doers = [one for one in self.view.pieces if one.name and line.startswith(one.name)]
                doer = max(doers, key=lambda one: len(one.name or ""), default=None)
                return doer.name if doer and doer.number != self.decision.piece else None
        return None

    def _subject(self) -> str | None:
        """The card or skill that the player has begun to use, or else the one that is running."""
        for choice in reversed(self.choices):
            option = choice.option
            # Until a card is on the table, nothing is logged but the skill that makes it.
            if not all(line.endswith("〗") for line in self.log[choice.lines :]):
                break
            if choice.question in (Question.PLAY, Question.ANSWER):
                return option.card.name if option.card else option.name or self._source
        return self._source

    def _picked_so_far(self) -> list[Option]:
        """Several cards or targets are picked one at a time, with nothing happening between."""
        picked: list[Option] = []
        for choice in reversed(self.choices):
            same = choice.question is self.decision.question and choice.lines == len(self.log)
            if not (same and choice.option.act is Act.PICK and choice.by is not None):
                break
            picked.insert(0, choice.option)
        return picked

    def picked(self) -> list[str]:
        """Unseen cards are numbered afresh for each pick, so their numbers would mislead."""
        is_card = self.decision.question is Question.CARD
        return ["【暗牌】" if is_card and not x.card else self.label(x) for x in self._picked]

    @property
    def _may_pass(self) -> bool:
        return any(one.act is Act.PASS for one in self.decision.options)

    def label(self, option: Option) -> str:
        table, question = self.table, self.decision.question
        who = table.name(option.piece)
        card = table.card(option.card) if option.card else ""
        match option.act:
            case Act.PICK:
                return self._pick(option, card)
            case Act.USE:
                targets = "、".join(table.name(number) for number in option.targets)
                if option.targets in ((), (option.piece,)):
                    return f"使用{card}"
                many = len(option.targets) > 1
                return f"使用{card}（可指定{targets}）" if many else f"对{targets}使用{card}"
            case Act.PLAY | Act.RECAST:
                return f"{option.act}{card}"
            case Act.SKILL:
                return self._skill(option)
            case Act.MOVE:
                origin = table.pieces[option.piece or 0].cell
                return f"{who} {origin} -> {self._cell(option)}{self._price(option)}"
            case Act.PLACE:
                return f"放置{who}于 {self._cell(option)}"
            case Act.FIGHT:
                return f"与{table.name(option.piece, placed=True)}开战"
            case Act.AGREE:
                return "执行"
            case Act.PASS:
                return _REFUSALS.get(question, "选好了" if self._picked else "不选")
        return str(option.act)

    def _price(self, option: Option) -> str:
        """Only where it is not the rules' own."""
        sight, rules = self.decision.sight, self.content.rules
        if not (sight and rules and option.cell):
            return ""
        if (cost := sight.cost(option.piece or 0, option.cell)) == rules.move_cost:
            return ""
        return f"，消耗 {cost} 个行动点" if cost else "，不消耗行动点"

    def _cell(self, option: Option) -> str:
        return self.table.cell(option.cell) if option.cell else ""

    def _skill(self, option: Option) -> str:
        question, piece = self.decision.question, self.table.pieces.get(option.piece or 0)
        skill = self.texts.bracketed(option.name or "")
        if question is Question.REVEAL:
            return f"明置，让{skill}生效"
        # A rule's action is offered in the lord's name, but is the whole side's.
        is_named = question is Question.STRATEGY and not self.texts.is_of_the_map(option.name)
        who = self.table.name(option.piece) if is_named else ""
        twins = [
            one.number
            for one in self.decision.options
            if (one.act, one.piece, one.name) == (option.act, option.piece, option.name)
        ]
        which = f"的第 {option.number} 个效果" if len(twins) > 1 and option.number else ""
        return f"{who}{'明置并' if piece and not piece.face_up else ''}发动{skill}{which}"

    def _pick(self, option: Option, card: str) -> str:
        question, who = self.decision.question, self.table.name(option.piece)
        if question is Question.GENERAL:
            general = self.content.generals[option.name or ""]
            limit = f"/{general.max_hp}" * bool(general.wounds)
            return f"{general.name} {'/'.join(general.factions)}{general.hp}{limit}"
        if question is not Question.CARD:
            return card or option.name or self._cell(option) or self.table.name(option.piece, True)
        holder = self.table.pieces.get(-1 if option.piece is None else option.piece)
        if holder is None:
            return card or f"第 {option.number} 张牌（看不到）"
        if not card:
            what = "暗牌" if any(card is None for _, card in holder.piles) else "手牌"
            return f"{who}的第 {option.number} 张{what}（看不到）"
        owner = "" if holder.number == self.decision.piece else f"{who}的"
        if option.card in holder.equipment:
            return f"{owner}装备{card}"
        return f"{owner}判定区的{card}" if option.card in holder.delayed else owner + card
