"""What two people at one keyboard must not learn of each other."""

from collections.abc import Sequence

from sgc.compiler.terminal.prompts import Move
from sgc.compiler.terminal.texts import Texts
from sgc.runtime.choices import Act, Question
from sgc.runtime.model.terms import EQUIPMENT, Tag
from sgc.runtime.view import View


def common_line(truth: str, south: str, north: str) -> str:
    """A line of the log as both sides may read it."""
    if north in (truth, south):
        return south
    return north if south == truth else "（这一行双方各有秘密）"


def enemy_might_have_answered(
    view: View, moves: Sequence[Move], lines: int, enemy_picks: Sequence[str], texts: Texts
) -> bool:
    """Whether, for all that this side knows, the other could have been asked since its last move.

    The game asks only those who have an answer. If the keyboard changed hands only then, that
    alone would give away a hand or a hidden general.
    """
    last = next(move for move in reversed(moves) if move.was_asked)
    passed = last.decision.question is Question.ANSWER and last.option.act is Act.PASS
    if last.decision.question is Question.GENERAL or (lines == last.lines and not passed):
        return False
    enemies = [piece for piece in view.pieces if piece.side != view.side]
    card = last.option.card if last.option.act is Act.USE else None
    equipped = card and texts.cards[card.name].source.category in EQUIPMENT
    if not equipped and any(piece.fighting and piece.hand_size for piece in enemies):
        return True
    hidden = [piece for piece in enemies if piece.name is None]
    suspects = set(enemy_picks) - {piece.name for piece in view.pieces}
    # Generals drawn later could be anyone.
    names = suspects if len(suspects) >= len(hidden) else texts.generals
    tags = {tag for name in names for skill in texts.generals[name].skills for tag in skill.tags}
    return any(
        piece.cell and (Tag.MAP in tags or (Tag.LORD in tags and piece.cell in view.durability))
        for piece in hidden
    )
