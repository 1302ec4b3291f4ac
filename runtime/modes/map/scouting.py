"""Looking at generals that lie face down, and turning them either way."""

from sgc.runtime.engine.asking import ask
from sgc.runtime.model.decisions import Act, Option, Question
from sgc.runtime.model.happenings import Happening
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.requests import Request
from sgc.runtime.model.secrecy import knows_general


def can_scout(piece: Piece, other: Piece) -> bool:
    return other.alive and not knows_general(piece.controller, other)


def scout(piece: Piece, other: Piece) -> bool:
    if not can_scout(piece, other):
        return False
    other.known_to |= piece.viewers
    piece.game.note("{}观看{}的武将牌", piece, other)
    return True


def can_unmask(piece: Piece) -> bool:
    return piece.alive and not piece.face_up


def unmask(piece: Piece) -> bool:
    if not can_unmask(piece):
        return False
    piece.face_up = True
    piece.game.note(Happening.REVEAL, piece)
    return True


def can_mask(piece: Piece) -> bool:
    return piece.alive and piece.face_up and not (piece.is_lord or piece.fighting)


def mask(piece: Piece) -> bool:
    """Nobody forgets what it was."""
    if not can_mask(piece):
        return False
    piece.known_to = frozenset(range(piece.game.mode.player_count))
    piece.face_up = False
    piece.game.note("{}暗置", piece)
    return True


def guess(piece: Piece, truth: float) -> bool:
    numbers = [(Option(Act.PICK, name=str(n), number=n), n) for n in range(10)]
    if (said := ask(piece, Question.DECLARE, numbers, about=Request(matter="数字"))) is not None:
        piece.game.note("{}猜{}，{}", piece, said, "猜对了" if said == truth else "猜错了")
    return said == truth
