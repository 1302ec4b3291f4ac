"""A decision as plain data, which stays good when the game has gone on."""

from collections.abc import Mapping
from typing import NamedTuple

from sgc.runtime.model.decisions import DECLINING, Act, Option, Question
from sgc.runtime.views.grounds import Grounds
from sgc.runtime.views.player import Decision


class Posed(NamedTuple):
    side: int
    piece: int | None
    question: Question
    options: tuple[Option, ...]
    intent: int
    grounds: Grounds
    # In action points, of each option that moves or places a piece.
    costs: Mapping[Option, int]

    @property
    def refusal(self) -> Option | None:
        return next((one for one in self.options if one.act in DECLINING), None)


def posed(decision: Decision) -> Posed:
    costs, sight = {}, decision.sight
    if sight and (rules := sight.content.rules):
        for one in decision.options:
            if one.act is Act.MOVE:
                costs[one] = sight.cost(one.piece or 0, one.cell or "")
            elif one.act is Act.PLACE:
                costs[one] = rules.place_cost
    asked = (decision.side, decision.piece, decision.question)
    return Posed(*asked, decision.options, decision.intent, decision.grounds, costs)
