"""What a test can check of a game, in the words of a 应有 line."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.state import State
from sgc.runtime.modes.map.state import MapState

_SIDES = ("己方", "敌方")
# These change with nearly every move, and are no news until the end.
PLAYING = "轮到"
ROUTINE = frozenset({"手牌数", "位置", "行动点", PLAYING})


class Fact(NamedTuple):
    # With a piece, these follow its label.
    said: str
    # What holds once there is no such fact, such as after a mark's last removal.
    gone: str = ""


# By the number of the piece that it is about, if any, and what it is about.
Key = tuple[int | None, str]
Facts = dict[Key, Fact]


def facts_of(game: State) -> Facts:
    found: Facts = {(one.number, what): fact for one in game.pieces for what, fact in _of(one)}
    return found | {(None, what): fact for what, fact in _of_the_game(game)}


def _count(what: str, count: int, stays: bool = False) -> tuple[str, Fact]:
    return what, Fact(f"的{what}为{count}", "" if stays else f"的{what}为0")


def _of(piece: Piece) -> Iterator[tuple[str, Fact]]:
    if not piece.alive:
        yield "死亡", Fact("已死亡")
        return
    if not piece.role:
        yield "位置", Fact(f"位于{piece.cell}" if piece.cell else "待命")
        yield "阵营", Fact(f"是{_SIDES[piece.side.index]}{'主公' if piece.is_lord else '武将'}")
        yield "明置", Fact("已明置" if piece.face_up else "暗置")
    for name, count in (+piece.marks).items():
        yield _count(f"“{name}”标记数", count)
    for skill in piece.skills:
        if skill not in piece.general.skills and not _is_the_roles(piece, skill):
            yield str(skill()), Fact(f"拥有{skill()}", f"没有{skill()}")
    for skill in piece.general.skills:
        if skill not in piece.skills:
            yield str(skill()), Fact(f"没有{skill()}", f"拥有{skill()}")
    if piece.fighting:
        yield from _of_fighter(piece)


def _is_the_roles(piece: Piece, skill: object) -> bool:
    table = piece.game.content.table
    return table is not None and skill in table.role[piece.role].skills


def _of_fighter(piece: Piece) -> Iterator[tuple[str, Fact]]:
    fight, status = piece.game.encounter, piece.status
    if piece.hp >= 0:
        yield _count("体力值", piece.hp, stays=True)
    yield _count("体力上限", piece.max_hp, stays=True)
    yield _count("手牌数", len(piece.hand.cards), stays=True)
    if status.shield:
        yield _count("护甲值", status.shield)
    for zone in (piece.equipment, piece.delayed):
        for name in (f"【{card.role.name}】" for card in zone.cards):
            yield zone.area + name, Fact(f"的{zone.area}有{name}", f"的{zone.area}没有{name}")
    for name, count in Counter(card.pile for card in piece.piles.cards if card.pile).items():
        yield _count(f"“{name}”数", count)
    for state, holds in (("横置", status.chained), ("翻面", status.flipped)):
        if holds:
            yield state, Fact(f"已{state}", f"未{state}")
    if fight and fight.current is piece and not piece.game.over:
        yield PLAYING, Fact("处于出牌阶段")


def _of_the_game(game: State) -> Iterator[tuple[str, Fact]]:
    state = game.mode if isinstance(game.mode, MapState) else None
    if game.over:
        yield "胜负", Fact(_verdict(game))
    if state is None:
        return
    if game.encounter:
        yield "遭遇战", Fact("正在进行遭遇战")
    elif not game.over:
        side = _SIDES[state.mover.index]
        yield "战略回合", Fact(f"当前是{side}的战略回合")
        yield "行动点", Fact(f"{side}的行动点为{state.mover.points}")
    for cell, left in state.durability.items():
        yield f"{cell}的耐久值", Fact(f"{cell}的耐久值为{left}")
    for (lying, name), count in Counter((one.cell, one.name) for one in state.tokens).items():
        what = f"{lying}上的“{name}”数"
        yield what, Fact(f"{what}为{count}", f"{what}为0")
    for change in state.changes:
        now, printed = (
            f"{change.cell}是{one.at(change.cell).name}" for one in (state.ground, state.board)
        )
        yield f"{change.cell}的地形", Fact(now, printed)


def _verdict(game: State) -> str:
    winners = [one for one in game.pieces if one.side is game.winner]
    if not (game.winner and winners):
        return "游戏已结束"
    if role := winners[0].role:
        return f"{role if len(role) == 2 else f'“{role}”'}已获胜"
    return f"{_SIDES[game.winner.index]}已获胜"


def changes(before: Facts, after: Facts) -> dict[Key, str]:
    """Nothing is said of what a piece loses by dying or by leaving the fight."""
    found = {key: fact.said for key, fact in after.items() if before.get(key) != fact}
    for (piece, what), fact in before.items():
        has_left = (piece, "体力上限") in before and (piece, "体力上限") not in after
        if fact.gone and (piece, what) not in after and not (has_left or (piece, "死亡") in after):
            found[piece, what] = fact.gone
    # Nor of what it has by sitting down.
    entered = {piece for piece, what in after.keys() - before.keys() if what == "体力上限"}
    usual = ("体力值", "体力上限", "明置")
    return {key: said for key, said in found.items() if not (key[0] in entered and key[1] in usual)}
