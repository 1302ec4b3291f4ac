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
        self.counters: dict[str, frozenset[str]] = {}
        # What each card is worth, while several are picked and nothing else changes.
        self.worths: dict[Option, float] = {}
        # The glimpses that are out of date: by encounter, holder and place.
        self._gone: set[tuple[int, int, int]] = set()

    def seen_in(self, sight: Sight, holder: int, size: int) -> list[str]:
        """What a hand still holds of the cards that were shown, unless one has left it unseen."""
        if not (glimpses := sight.glimpses(holder)):
            return []
        keys = {face: (sight.encounters, holder, place) for place, face in enumerate(glimpses)}
        held = [x for x in keys if keys[x] not in self._gone and not sight.is_in_view(x)]
        # If too many are left, there is no telling which.
        held = held if len(held) <= size else []
        self._gone.update(key for face, key in keys.items() if face not in held)
        return [face.name for face in held]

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
