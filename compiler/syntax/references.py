"""What a sentence speaks of without naming it, and which clauses could have named that."""

from collections.abc import Iterable
from enum import Enum, auto

from sgc.compiler.syntax.parts import CHOICES
from sgc.compiler.syntax.tree import Clause, phrases, steps


class Thing(Enum):
    PIECE = auto()
    CARDS = auto()
    JUDGEMENT = auto()
    CONTEST = auto()
    CELL = auto()
    # Any action, for 以此法.
    ACTION = auto()
    # What the last action handled, for 等量, and whether it was done.
    OUTCOME = auto()


_REFERS = {
    name: thing
    for thing, names in {
        Thing.PIECE: "that_piece those_pieces",
        Thing.CARDS: "that_card that_kind those_cards those_counted them the_rest"
        " among remaining shown_cards chosen_cards this_use",
        Thing.JUDGEMENT: "judgement judged_card",
        Thing.CONTEST: "won did_not_win contest_card contest_cards has_won has_not_won"
        " contest_tied",
        Thing.CELL: "that_cell those_tokens",
        Thing.ACTION: "thus thus_cards this_run",
        Thing.OUTCOME: "as_many done_so guessed",
    }.items()
    for name in names.split()
}
_NAMES = {
    "judge": (Thing.JUDGEMENT, Thing.CARDS),
    "contest": (Thing.CONTEST,),
    **dict.fromkeys(
        ("lay_tokens", "hide_tokens", "pick_cells", "reshape", "move_to"), (Thing.CELL,)
    ),
    **dict.fromkeys(CHOICES, (Thing.PIECE,)),
    **dict.fromkeys(("selection", "draw", "use", "use_virtual"), (Thing.CARDS,)),
}


def needed(said: object) -> set[Thing]:
    """What any part of the tree refers to before it has named such a thing itself."""
    found, named = set[Thing](), set[Thing]()
    for phrase in phrases(said):
        if (thing := _REFERS.get(phrase.name)) and thing not in named:
            found.add(thing)
        named.update(_NAMES.get(phrase.name, ()))
    return found


def brought(clauses: Iterable[Clause]) -> set[Thing]:
    """What their actions leave to be referred to."""
    done = steps([*clauses])
    said = phrases([(step.subject, step.ordered, step.verb) for step in done])
    found = {thing for phrase in said for thing in _NAMES.get(phrase.name, ())}
    return found | {Thing.ACTION, Thing.OUTCOME} if done else found
