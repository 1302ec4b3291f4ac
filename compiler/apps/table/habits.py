"""What a person has said in advance: to use a skill always or never, or to keep a card back."""

from collections.abc import Sequence

from sgc.compiler.apps.playing.saves import Save
from sgc.compiler.apps.table import messages
from sgc.compiler.apps.table.scenes import Json
from sgc.runtime import Option, Question
from sgc.runtime.model.content import CardKind, Modifier, Trigger
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import Category
from sgc.runtime.views.posed import Posed

ALWAYS, NEVER, ASK = "always", "never", "ask"


class Habits:
    """One seat's. They are kept in the save."""

    def __init__(self, game: State, save: Save, seat: int) -> None:
        self._game, self._seat = game, seat
        self._preferences, self._mutes = save.preferences[seat], save.mutes[seat]
        # The skills that have asked although they have no 可以 of their own at the start.
        self._met: dict[str, None] = {}
        answering = (kind for kinds in game.content.answers.values() for kind in kinds)
        tricks = (one for one in answering if one.category == Category.TRICK)
        self._mutable = [*dict.fromkeys(one.name for one in tricks if one in game.content.in_deck)]

    def _optional(self) -> list[str]:
        """A face-down general is asked even about what is compulsory."""
        return [
            one.source.name
            for held in self._game.listeners.held.values()
            if held[0].owner.controller == self._seat and self._game.mode.is_in_play(held[0].owner)
            for one in held
            if (isinstance(one.ability, Trigger) and one.ability.optional)
            or (one.hidden and not one.needs_seat and isinstance(one.ability, Trigger | Modifier))
        ]

    def _skills(self) -> list[str]:
        return [*dict.fromkeys([*self._optional(), *self._met, *self._preferences])]

    def listed(self) -> Json:
        return {
            "skills": [{"name": x, "value": self._preferences.get(x, ASK)} for x in self._skills()],
            "mutes": [{"name": name, "on": self._is_muted(name)} for name in self._mutable],
        }

    def prefer(self, skill: str, value: str) -> None:
        if skill not in self._skills():
            raise messages.malformed("你没有这个可选的技能。")
        self._preferences[skill] = value
        if value == ASK:
            del self._preferences[skill]

    def mute(self, card: str, is_on: bool) -> None:
        if card not in self._mutable:
            raise messages.malformed("这种牌不能设为不询问。")
        self._mutes[card] = self._game.turns
        if not is_on:
            del self._mutes[card]

    def _is_muted(self, card: str) -> bool:
        return self._mutes.get(card) == self._game.turns

    def ignores(self, kinds: Sequence[CardKind]) -> bool:
        """Whether it wants to hear nothing of a window in which these could be used."""
        return bool(kinds) and all(self._is_muted(kind.name) for kind in kinds)

    def answer(self, step: Posed) -> Option | None:
        asker, refusal = step.grounds.asker, step.refusal
        offered = [one for one in step.options if one != refusal]
        if refusal and step.question in (Question.SKILL, Question.REVEAL):
            names = [one.name or "" for one in offered]
        elif step.question is Question.AGREE and asker and not self._is_switched(asker.name):
            names = [asker.name]
        else:
            return None
        self._met |= dict.fromkeys(name for name in names if name not in self._optional())
        values = [self._preferences.get(name, ASK) for name in names]
        if ALWAYS in values:
            return offered[values.index(ALWAYS)]
        return refusal if set(values) == {NEVER} else None

    def _is_switched(self, skill: str) -> bool:
        """To invoke a skill always is not to agree to all that it goes on to offer."""
        return skill in self._optional()
