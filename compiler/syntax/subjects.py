"""Supplies the subject that a clause leaves out, where the checker would not carry it on."""

from dataclasses import replace

from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax.parts import CHOICES, OF_DAMAGE_DEALT, card_topic, is_several
from sgc.compiler.syntax.tree import (
    Clause,
    Part,
    Phrase,
    Standing,
    Step,
    Word,
    phrases,
)

# The modifiers whose first part is not the piece that they are said of.
OF_NO_PIECE = ("immune", "duel_answers", "closed", "wins")
# In these it comes after what is counted.
RATES = ("limit_per", "range_per", "distance_per")


def has_choice(said: object) -> bool:
    return any(phrase.name in CHOICES for phrase in phrases(said))


def again(piece: Part) -> Part:
    """Words for a piece that has been named. Saying 一名… once more would choose anew."""
    if not (isinstance(piece, Phrase) and has_choice(piece)):
        return piece
    alias = piece.parts[-1]
    is_alias = isinstance(alias, Word) and alias.kind == "ALIAS"
    return alias if is_alias else Phrase("that_piece", (), piece.span)


def each(piece: Part) -> Part:
    """Several pieces choose one by one, so under the choice the subject is the one that does."""
    return Phrase("that_piece", (), piece.span) if piece and is_several(piece) else again(piece)


def holder(standing: Standing) -> Part:
    """The piece that a modifier is said of, if there is one."""
    modifier = standing.modifier
    if modifier.name in OF_NO_PIECE:
        return None
    return modifier.parts[modifier.name in RATES]


def is_a_kind(piece: Part) -> bool:
    """A modifier can be said of 敌军, but it takes 一名 or 每名 to do an action."""
    is_group = isinstance(piece, Phrase) and piece.name == "group"
    return is_group and phrases(piece)[-1].name not in ("targets", "lords")


def is_dropped(standing: Standing) -> bool:
    return isinstance(piece := holder(standing), Phrase) and piece.name == "no_subject"


def said_of(standing: Standing, piece: Part, before: Clause | None) -> Standing:
    """你不能A，且不能B is 你不能A，你不能B."""
    modifier, span = standing.modifier, standing.span
    if isinstance(before, Standing) and holder(before) is None:
        hint = "写出它的主语，如“你”或“其”。"
        raise Fault(span, "misplaced", f"看不出“{span.text}”说的是谁。", hint)
    place = int(modifier.name in RATES)
    counted, rest = modifier.parts[:place], [*modifier.parts[place + 1 :]]
    if modifier.name in OF_DAMAGE_DEALT and rest[0] is None and isinstance(before, Standing):
        rest[0] = card_topic(before.modifier)
    piece = piece or Phrase("you", (), span)
    return replace(standing, modifier=replace(modifier, parts=(*counted, piece, *rest)))


def goes_on_for_doer(before: Clause | None, step: Clause) -> bool:
    """After 令其…，an action is still that piece's if it could hardly be yours.

    That is handing cards to you, or taking yours.
    """
    if not (isinstance(before, Step) and before.ordered and isinstance(step, Step)):
        return False
    owners = [one.parts[0] for one in phrases(step.verb) if one.name in ("owned", "in_zone")]
    pieces = {"gain": owners, "give": step.verb.parts, "give_to": step.verb.parts}
    return any(isinstance(p, Phrase) and p.name == "you" for p in pieces.get(step.verb.name, ()))


def chosen_first(clause: Clause) -> list[Clause]:
    """What lasts is about a piece that is settled: 令一名敌军… is 选择一名敌军，其…."""
    if not isinstance(clause, Step | Standing):
        return [clause]
    piece = holder(clause) if isinstance(clause, Standing) else clause.ordered or clause.subject
    if not (isinstance(piece, Phrase) and piece.name in CHOICES):
        return [clause]
    chooser = clause.subject if isinstance(clause, Step) and clause.ordered else None
    pick = Step(piece.span, chooser, None, Phrase("pick", (piece,), piece.span))
    if isinstance(clause, Standing):
        return [pick, said_of(clause, again(piece), None)]
    pick.random_object = clause.random_doer
    return [pick, replace(clause, subject=again(piece), ordered=None, random_doer=False)]
