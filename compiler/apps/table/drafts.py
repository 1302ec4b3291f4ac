"""An action that a person is putting together. None of it is in the game until confirmed."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sgc.compiler.apps.table import messages
from sgc.compiler.apps.table.offers import Offer, offers
from sgc.compiler.apps.table.scenes import Scene
from sgc.runtime import Act, Option, Question
from sgc.runtime.model.decisions import DECLINING
from sgc.runtime.model.requests import Purpose
from sgc.runtime.session.rehearsal import Rehearsal
from sgc.runtime.views.grounds import Declining
from sgc.runtime.views.posed import Posed

# Whether cards that are ordered may go on top of the deck, and under it.
ENDS: dict[Purpose | None, tuple[bool, bool]] = {
    Purpose.TOP: (True, False),
    Purpose.BOTTOM: (False, True),
    Purpose.TOP_THEN_BOTTOM: (True, True),
}
# These are whole actions, and need no rehearsal to show it.
_WHOLE = {*DECLINING, Act.PLACE, Act.FIGHT, Act.RETREAT}
_NO_SUCH_OPTION = "现在不能这样选。"


class Entry(NamedTuple):
    step: Posed
    offer: Offer
    # There was no other option, so it was picked unasked.
    is_forced: bool = False


@dataclass(frozen=True)
class Draft:
    rehearsal: Rehearsal
    # The question that the game itself is waiting on, and what its player saw then.
    root: Posed
    scene: Scene
    # The next step. None if only confirming is left.
    step: Posed | None
    entries: Sequence[Entry] = ()

    @property
    def offers(self) -> dict[str, Offer]:
        return self._offers(self.step, self.entries) if self.step else {}

    def _offers(self, step: Posed, entries: Sequence[Entry]) -> dict[str, Offer]:
        # A card is picked afresh at each step of a skill, but only once in each.
        picked = entries[len(entries) - len(step.grounds.picked) :]
        spent = [
            one for one in entries if one.step.intent < 0 or one.offer.option.act is not Act.PICK
        ]
        return offers(step, self.scene, {one.offer.card or "" for one in (*picked, *spent)})

    @property
    def declines(self) -> bool:
        return all(one.offer.option.act in DECLINING for one in self.entries)

    def cancelled(self) -> "Draft":
        return replace(self, step=self.root, entries=())

    def extended(self, ids: Sequence[str]) -> "Draft":
        if ids[0] not in self.offers:
            raise messages.malformed(_NO_SUCH_OPTION)
        return self._tried([*(one.offer.id for one in self.entries), *ids], is_strict=True)

    def finished(self) -> "Draft":
        """Where enough have been picked, to confirm is to say so."""
        if self.step and self.step.grounds.declining in (Declining.ENOUGH, Declining.STOP_MOVING):
            return self.extended([*self.offers][-1:])
        if self.step:
            raise messages.malformed("还没有选完。")
        return self

    def without(self, index: int) -> "Draft":
        """A step that was forced goes with the one that led to it."""
        if not 0 <= index < len(self.entries):
            raise messages.malformed(_NO_SUCH_OPTION)
        while self.entries[index].is_forced:
            index -= 1
        later = [
            one
            for one in self.entries[index + 1 :]
            if not one.is_forced and one.offer.option.act not in DECLINING
        ]
        kept = [one.offer.id for one in (*self.entries[:index], *later)]
        return self._tried(kept, is_strict=False)

    def arranged(self, top: Sequence[str], bottom: Sequence[str]) -> "Draft":
        purpose = self.step.grounds.purpose if self.step else None
        may_top, may_bottom = ENDS.get(purpose, (False, False))
        cards = [one.id for one in self.offers.values() if one.option.act is Act.PICK]
        is_whole = cards and sorted([*top, *bottom]) == sorted(cards)
        if not is_whole or (top and not may_top) or (bottom and not may_bottom):
            raise messages.malformed("每一张牌都要放好，而且只放一次。")
        enough = [*self.offers][-1:] * (may_top and bool(bottom))
        return self.extended([*top, *enough, *bottom])

    def _tried(self, ids: Sequence[str], is_strict: bool) -> "Draft":
        wanted, entries = deque(ids), list[Entry]()
        reached: list[Posed] = []

        def answer(step: Posed) -> Option | None:
            step = step if entries else self.root
            offered = self._offers(step, entries)
            while not is_strict and wanted and wanted[0] not in offered and len(step.options) > 1:
                wanted.popleft()
            is_forced = bool(entries) and len(step.options) == 1
            if wanted and wanted[0] in offered:
                entries.append(Entry(step, offered[wanted.popleft()], is_forced))
            elif is_forced:
                entries.append(Entry(step, next(iter(offered.values())), is_forced))
            else:
                reached.append(step)
                return None
            return entries[-1].offer.option

        first = self._offers(self.root, ()).get(ids[0]) if ids else None
        is_whole = not first or first.option.act in _WHOLE or self.root.question is Question.GENERAL
        # To put no card on top leaves them all to be ordered for the bottom.
        if not is_whole or (first and self.root.grounds.purpose in ENDS):
            self.rehearsal.try_out(answer)
        if not (entries or reached):
            answer(self.root)
        if wanted and is_strict:
            raise messages.malformed(_NO_SUCH_OPTION)
        return replace(self, step=reached[0] if reached else None, entries=entries)
