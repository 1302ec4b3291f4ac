"""Takes apart the clauses that say several abilities at once, so that each can be lowered alone."""

from dataclasses import replace

from sgc.compiler.check import conversions
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.parts import is_yours
from sgc.compiler.syntax.tree import Clause


def apart(clauses: list[Clause]) -> list[Clause]:
    return [one for clause in _switches_outermost(clauses) for one in _limited_apart(clause)]


def _switches_outermost(clauses: list[Clause]) -> list[Clause]:
    """当…时，阳：A；阴：B is two abilities, 阳：当…时，A and 阴：当…时，B."""
    found: list[Clause] = []
    for clause in clauses:
        if isinstance(clause, tree.Tagged):
            found.append(replace(clause, body=_switches_outermost(clause.body)))
            continue
        is_open = isinstance(clause, tree.Opener) and not getattr(clause, "orelse", None)
        if isinstance(clause, tree.Opener) and is_open and not isinstance(clause, tree.Switch):
            body = _switches_outermost(tree.spoken(clause.body))
            sides = [one for one in body if isinstance(one, tree.Switch)]
            if sides and len(sides) == len(body):
                found += [replace(one, body=[replace(clause, body=one.body)]) for one in sides]
                continue
        found.append(clause)
    return found


def _limited_apart(clause: Clause) -> list[Clause]:
    """Over several abilities and no menu, 每项限一次 counts each ability for itself."""
    if not (isinstance(clause, tree.Limit) and clause.key and clause.key.text == "每项"):
        return [clause]
    items = tree.spoken(clause.body)
    are_abilities = all(
        isinstance(one, tree.When | tree.During) or conversions.step_of(one, True) for one in items
    )
    if len(items) < 2 or not are_abilities or any(one.options for one in tree.steps(items)):
        return [clause]
    return [replace(clause, span=replace(clause.span), key=None, body=[one]) for one in items]


def on_the_map(clause: tree.When, is_outside: bool) -> tree.When | None:
    """What a timing means there, if that is another. `is_outside` says that 你 never fights."""
    timing = clause.timing
    if clause.others or timing.nth or timing.once:
        return None
    if timing.deed.name == "game_starts" and is_outside:
        first = replace(timing.deed, name="first_strategy_starts")
        return replace(clause, timing=replace(timing, deed=first))
    is_in_a_fight = bool(timing.circumstance and timing.circumstance.name == "in_encounter")
    is_past = (is_in_a_fight and is_outside) or timing.deed.name == "retreating"
    looks_back = is_past and timing.moment.text == "后" and is_yours(timing.subject)
    return _after_the_encounter(clause) if looks_back else None


def in_their_turn(offer: tree.May) -> tree.During:
    """友军可以消耗一个行动点 is 友军的战略回合，其可以…."""
    stage = tree.Word("strategic_turn", "战略回合", offer.span)
    theirs = replace(offer, subject=tree.Phrase("that_piece", (), offer.span))
    return tree.During(offer.span, stage, offer.subject, body=[theirs])


def _after_the_encounter(clause: tree.When) -> tree.When:
    """当你的遭遇战结束后，若你本场遭遇战…过."""
    timing, span = clause.timing, clause.timing.span
    you, period = tree.Phrase("you", (), span), tree.Word("period", "本场遭遇战", span)
    did = tree.Phrase("has_done", (you, period, None, timing.deed), span)
    ended = tree.Timing(
        timing.subject, tree.Phrase("encounter_ends", (), span), timing.moment, span
    )
    return tree.When(clause.span, ended, body=[tree.If(span, did, body=clause.body)])
