"""A question as the terminal lays it out: its keys, and the texts that go with it."""

from sgc.compiler.apps.playing.building import Built
from sgc.compiler.apps.playing.labels import label
from sgc.compiler.apps.playing.wording import Wording
from sgc.compiler.apps.terminal.table import Table
from sgc.runtime import Decision, Option, Question
from sgc.runtime.model.decisions import DECLINING, FREE_ACTIONS
from sgc.runtime.views.posed import posed

_MOST_INTRODUCED = 8
_BY_PIECE = (Question.FIGHT, Question.PIECE, Question.TARGET)


class Prompt(Wording):
    def __init__(self, decision: Decision, table: Table, built: Built) -> None:
        super().__init__(posed(decision), table.view, built, table)
        self.table = table

    def keys(self) -> dict[str, Option]:
        """Declining is always on the key 0."""
        options = [one for one in self.posed.options if one.act not in DECLINING]
        if self.posed.question in _BY_PIECE:
            places = {number: place for place, number in enumerate(self.table.pieces)}
            options.sort(key=lambda one: places.get(one.piece or 0, -1))
        keys = {str(number): one for number, one in enumerate(options, 1)}
        return keys | {"0": self.posed.refusal} if self.posed.refusal else keys

    def occasion(self) -> str:
        why = self.why()
        return why and f"{'响应' if self.answers_a_card else '时机'}：{why}"

    def reminders(self) -> list[str]:
        """The text of whatever is asking or on offer."""
        question, asker = self.posed.question, self.grounds.asker
        if question is Question.GENERAL and self.content.table:
            return self._introductions()
        texts = list(filter(None, map(self.texts.summary, self.about())))
        is_other = asker is not None and asker.piece not in (None, self.posed.piece)
        if asker and is_other and question is not Question.ANSWER and "你" in "".join(texts):
            owner = self.pieces.get(asker.piece or 0)
            texts.append(f"这里的“你”指{(owner and owner.name) or '发动它的角色'}。")
        return texts

    def consequence(self) -> str:
        declining = "" if self.posed.question in FREE_ACTIONS else self.declining()
        return declining and f"选 0：{declining}。"

    def _introductions(self) -> list[str]:
        """The player's role, and the few generals that it may pick from."""
        texts, options = self.texts, self.posed.options
        role = texts.role(self.pieces[self.posed.side].role or "")
        return role + ["".join(texts.general(one.name or "")) for one in options[:_MOST_INTRODUCED]]

    def picked(self) -> list[str]:
        is_card = self.posed.question is Question.CARD
        picked = self.grounds.picked
        return ["【暗牌】" if is_card and not one.card else label(self, one) for one in picked]
