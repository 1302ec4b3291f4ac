"""When two people pass the keyboard for nothing, so that passing it gives nothing away."""

from collections.abc import Sequence

from sgc.compiler.apps.playing.texts import Texts
from sgc.runtime import Act, Decision, Question, View
from sgc.runtime.model.board import Board
from sgc.runtime.model.secrecy import is_secret_question
from sgc.runtime.model.terms import EQUIPMENT, Tag
from sgc.runtime.session.record import SavedChoice


def can_stop_for_a_blind(decision: Decision, view: View) -> bool:
    """Not before a question that is itself a secret: the other side would count the stops."""
    pieces = {piece.number: piece for piece in view.pieces}
    current = pieces.get(-1 if view.current is None else view.current)
    if decision.side != (current.side if current else view.mover):
        return False
    face_up = all(one.face_up for one in view.pieces if one.number == decision.piece)
    is_secret = is_secret_question(decision.question, face_up)
    return not is_secret and decision.question is not Question.GENERAL


def enemy_might_have_answered(
    view: View,
    choices: Sequence[SavedChoice],
    enemy_picks: Sequence[str],
    texts: Texts,
    printed: Board | None,
) -> bool:
    """Whether, for all that this side knows, the other could have been asked about its last choice.

    The game asks only those who have an answer. If the keyboard changed hands only then, that
    alone would give away a hand, a hidden general or a token, so it changes hands as a blind.
    """
    last = next(choice for choice in reversed(choices) if choice.was_asked)
    enemies = [piece for piece in view.pieces if piece.side != view.side]
    card = last.option.card if last.option.act is Act.USE else None
    equipped = card and texts.cards[card.name].source.category in EQUIPMENT
    if not equipped and any(piece.fighting and piece.hand_size for piece in enemies):
        return True
    if last.option.cell and any(token.name is None for token in view.tokens):
        return True
    hidden = [piece for piece in enemies if piece.name is None]
    suspects = set(enemy_picks) - {piece.name for piece in view.pieces}
    # Generals drawn later could be anyone.
    names = suspects if len(suspects) >= len(hidden) else texts.generals
    tags = {tag for name in names for skill in texts.generals[name].skills for tag in skill.tags}
    board = printed.patched(view.patches) if printed else None
    thrones = [cell for cell in board.cells if board.at(cell).is_throne] if board else []
    return any(
        piece.cell and (Tag.MAP in tags or (Tag.LORD in tags and piece.cell in thrones))
        for piece in hidden
    )


def without_secrets(view: View) -> View:
    """The map as both sides may see it together."""
    return view._replace(
        pieces=tuple(one if one.face_up else one._replace(name=None) for one in view.pieces),
        tokens=tuple(one._replace(name=None) if one.face_down else one for one in view.tokens),
    )
