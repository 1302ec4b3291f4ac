"""What effects put on the map, and so what has to be in the box."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from sgc.compiler import ir
from sgc.compiler.syntax.folding import name_key
from sgc.compiler.syntax.tree import Phrase, Word

_POINTS = ("gain_points", "lose_points", "gain_points_later", "lose_points_later")
# The cells of a terrain can be told without a marker.
_WHOLE_TERRAINS = ("this_terrain", "terrain_cells")
# For a number of turns that is only known in play.
_SOME_TURNS = 8


@dataclass
class Supplies:
    # By name: whether it is ever laid face down.
    tokens: dict[str, bool] = field(default_factory=dict)
    # The name keys of the terrains that a cell can turn into.
    tiles: set[str] = field(default_factory=set)
    # By the name of a way to win: the most strategic turns for which it has to hold.
    holds: dict[str, int] = field(default_factory=dict)
    closes: bool = False
    scouts: bool = False
    # Action points can be carried to a later strategic turn.
    owes: bool = False


def supplies(worded: Iterable[ir.Worded]) -> Supplies:
    found = Supplies()
    for one in worded:
        for phrase in one.source.phrases:
            _note(found, phrase, one.source.name)
    return found


def _note(found: Supplies, phrase: Phrase, source: str) -> None:
    match phrase.name, phrase.parts:
        case "lay_tokens" | "hide_tokens", (*_, Word(text=name)):
            found.tokens[name] = found.tokens.get(name, False) or phrase.name == "hide_tokens"
        case "reshape", (_, Word(text=terrain)):
            found.tiles.add(name_key(terrain))
        case "held_for", (Word(text=count), _):
            turns = int(count) if count.isdecimal() else _SOME_TURNS
            found.holds[source] = max(found.holds.get(source, 0), turns)
        case "closed", (Phrase(name=place),):
            found.closes |= place not in _WHOLE_TERRAINS
        case "scout", _:
            found.scouts = True
        case verb, _ if verb in _POINTS:
            found.owes = True
