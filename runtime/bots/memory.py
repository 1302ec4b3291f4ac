"""What the bot carries from one decision to the next."""

from sgc.runtime.model.decisions import Act, CardView, Option, Question
from sgc.runtime.model.terms import Category
from sgc.runtime.outlook import Good
from sgc.runtime.views.player import Decision
from sgc.runtime.views.sight import Prospect, Sight

# Looking up a member of an enumeration is slow, and these are needed at every decision.
_CARD, _DECLARE, _ANSWER = Question.CARD, Question.DECLARE, Question.ANSWER
_PLAY, _PICK, _SKILL = Question.PLAY, Act.PICK, Act.SKILL
_FLEETING = (Category.BASIC, Category.TRICK)


class Memory:
    def __init__(self) -> None:
        # It has chosen a conversion, whose cards come next.
        self.converting = False
        # The prospect for which it has already chosen a card.
        self.prospect: Prospect | None = None
        # The cards that it has answered with since it last acted freely.
        self.answered: set[CardView] = set()
        # The cards used in its latest 出牌阶段, and whether that has ended.
        self.spent: list[str] = []
        self._ended = True
        # The piece that has just been asked for an answer between that phase and its discards.
        self.too_late: int | None = None
        # The card that it has last chosen to use, whose targets may come next.
        self.using: CardView | None = None
        # By card, the cards that can answer it.
        self.counters: dict[str, list[str]] = {}
        # The cards that it has been shown in hidden hands, with their holders.
        self._seen: dict[CardView, int] = {}

    def look(self, sight: Sight) -> None:
        """At every decision, since cards stay shown only until others are."""
        if self._seen:
            fighters = sight.fighters()
            self._seen = {face: who for face, who in self._seen.items() if who in fighters}
        for holder, face in sight.shown():
            self._seen[face] = holder

    def forget_hands(self) -> None:
        self._seen.clear()

    def seen_in(self, sight: Sight, holder: int, size: int) -> list[str]:
        """What the hand still holds of those, unless a card has left it unseen."""
        held = [face for face, who in self._seen.items() if who == holder]
        gone = [face for face in held if sight.is_in_view(face)]
        for face in gone if len(held) - len(gone) <= size else held:
            del self._seen[face]
        return [face.name for face in held if face in self._seen]

    def note(self, decision: Decision, option: Option) -> None:
        question = decision.question
        if question is not _ANSWER or option.card is None:
            self.too_late = None
        if question is _CARD:
            sight = decision.sight
            self.prospect = sight.prospect() if sight and option.act is _PICK else None
        elif question is not _DECLARE:
            self.prospect = None
            self.converting = question is _ANSWER and option.act is _SKILL
            if question is _PLAY or question is _ANSWER:
                self.using = option.card or _made(decision, option)
            if question is _PLAY:
                self.answered.clear()
                self._count(decision, option)
            elif question is _ANSWER and option.card:
                self.answered.add(option.card)

    def _count(self, decision: Decision, option: Option) -> None:
        if self._ended:
            self.spent = []
        self._ended = option is decision.options[-1]
        # Equipment and delayed tricks stay on the table.
        if (card := option.card) and (sight := decision.sight):
            self.spent += [card.name] * (sight.content.cards[card.name].category in _FLEETING)


def _made(decision: Decision, option: Option) -> CardView | None:
    """The card that a skill on offer would have its owner use, as far as that is known."""
    outlook = decision.sight.ability(option)[1] if decision.sight and option.act is _SKILL else ()
    names = (str(stake[3]) for stake in outlook if stake[1] == Good.USE and stake[3])
    return next((CardView(name, "", None) for name in names), None)
