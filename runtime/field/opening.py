"""Setting up a game: the cards, the lot and the picks."""

from sgc.runtime.choices import Act, Option, Question
from sgc.runtime.engine.asking import ask_side
from sgc.runtime.errors import ContentError
from sgc.runtime.field import fate
from sgc.runtime.model.cards import Card
from sgc.runtime.model.content import General
from sgc.runtime.model.pieces import Piece, Side
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import Tag, Terrain


def set_up(game: State) -> None:
    content = game.content
    if len(_lords(game)) < len(game.sides):
        raise ContentError("拥有主公技的武将不足两名，无法开始游戏。")
    for name, suit, rank in content.deck:
        game.add_card(Card(content.cards[name], suit, rank))
    for kind in game.dealer.shuffled(content.events)[: game.rules.events]:
        game.add_card(Card(kind))

    order = game.dealer.shuffled(game.sides)
    game.mover = order[0]
    for side in order:
        lord = _pick(game, side, _lords(game))
        lord.is_lord = lord.face_up = True
        lord.cell = game.board.find(Terrain.PALACE, side.index)[0]
    for side in order * game.rules.standby:
        if game.pool:
            _pick(game, side, game.pool)


def _lords(game: State) -> list[General]:
    return [g for g in game.pool if any(Tag.LORD in skill.tags for skill in g.skills)]


def _pick(game: State, side: Side, among: list[General]) -> Piece:
    choices = [(Option(Act.PICK, name=general.name), general) for general in among]
    piece = fate.enlist(game, side, ask_side(game, side, Question.GENERAL, choices))
    game.note("{}选择{}", side, piece)
    return piece
