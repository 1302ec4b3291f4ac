"""Beginning a game, and taking a saved one up again."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from secrets import randbelow
from typing import NamedTuple

from sgc.compiler.analysis.fingerprints import changes
from sgc.compiler.apps.playing.building import Builder, Built, CannotPlay, build
from sgc.compiler.apps.playing.saves import HUMAN, BadSave, Save, read
from sgc.compiler.apps.playing.sources import adopt, kept_build
from sgc.compiler.syntax.folding import name_key
from sgc.runtime import simulation
from sgc.runtime.bots import BOTS
from sgc.runtime.model.dealer import Dealer
from sgc.runtime.modes.seated.places import deal_places
from sgc.runtime.session.record import Record
from sgc.runtime.session.resuming import Fit, Resumed, resume


def new_seed(has_guests: bool = False) -> int:
    # A guest could try every short seed until one dealt their own hand, and so learn the others.
    return randbelow(2**53 if has_guests else 10**9)


def new_save(
    built: Built,
    path: Path,
    players: Sequence[str],
    seed: int | None = None,
    generals: Mapping[int, Sequence[str]] = {},
    names: Sequence[str] = (),
) -> Save:
    if len(players) != built.seats or HUMAN not in players:
        raise CannotPlay(f"这一局有 {built.seats} 个座位，其中至少一个要是玩家。")
    if unknown := [one for one in players if one != HUMAN and one not in BOTS]:
        raise CannotPlay(f"没有叫 {unknown[0]} 的机器人。")
    wishes = [list(generals.get(seat, ())) for seat in range(built.seats)]
    wished = [name for some in wishes for name in some]
    for name in wished:
        if name not in built.content.generals:
            raise CannotPlay(f"这一局里没有叫“{name}”的武将。")
        if wished.count(name) > 1:
            raise CannotPlay(f"{name}只有一名，不能给两次。")
    record, mode = Record(new_seed() if seed is None else seed), built.program.mode
    save = Save(record, list(players), [], list(built.setup.without), [], {})
    save.mode, save.wishes, save.names = mode.name if mode else "", wishes, [*names][: built.seats]
    save.set_roots(built.roots, path)
    adopt(built, save)
    return save


def seat_for(built: Built, role: str | None, seed: int) -> int:
    """One that the seed's deal gives that role, or any."""
    table = built.content.table
    assert table
    roles = [place.role for place in deal_places(table, table.players, Dealer(seed))]
    seats = [n for n, one in enumerate(roles) if not role or name_key(one) == name_key(role)]
    if not seats:
        known = "、".join(dict.fromkeys(table.seating[table.players]))
        raise CannotPlay(f"这一桌没有叫“{role}”的身份，可选：{known}。")
    return Random(f"person {seed}").choice(seats)


def read_save(path: Path) -> Save:
    try:
        return read(path)
    except BadSave as error:
        raise CannotPlay(str(error)) from None


class Reopened(NamedTuple):
    built: Built
    resumed: Resumed
    notices: list[str]
    # The files as they are now, if the game goes on with the save's copies instead.
    passed_over: Built | None = None


def reopen(save: Save, path: Path, builder: Builder = build) -> Reopened:
    """With the files as they are now, or with the save's copies if only they will do."""

    def fitted(built: Built, *notices: str) -> Reopened:
        resumed = resume(built.content, save.record, save.new_mode)
        return Reopened(built, resumed, [*filter(None, notices), *replaced])

    replaced, instead = _replace_lost_bots(save), "所以这一局仍用存档里保存的那一份。"
    try:
        built = builder(save.roots(path), save.setup)
    except CannotPlay as error:
        if kept := kept_build(save, path):
            return fitted(kept, f"注意：{error}", f"现在的文件用不了，{instead}")
        raise
    now = fitted(built, changed := change_since(save, built))
    if changed and now.resumed.fit is Fit.SAME:
        now.notices.insert(1, "已经走过的部分不受影响，下面按现在的内容继续。")
    elif changed and (kept := kept_build(save, path)):
        before = fitted(kept, changed, f"现在的内容接不上这一局，{instead}")
        if before.resumed.fit is Fit.SAME:
            return before._replace(passed_over=built)
    adopt(built, save)
    return now


def change_since(save: Save, built: Built) -> str:
    names = changes(save.fingerprint, built.fingerprint) if save.fingerprint else ""
    return names and f"注意：存档之后，游戏内容变了（{names}）。"


def _replace_lost_bots(save: Save) -> list[str]:
    usual, notices = simulation.DEFAULT_BOTS[0], []
    for seats in (save.players, save.stand_ins):
        for seat, name in enumerate(seats):
            if name not in BOTS and name != (HUMAN if seats is save.players else ""):
                seats[seat] = usual
                notices.append(f"这个版本没有机器人 {name}，改由 {usual} 接手。")
    return notices


def misfit(resumed: Resumed, wanted: Record) -> str:
    """How a game has come out otherwise than it was recorded. Empty if it has not."""
    done, stored = len(resumed.record.choices), len(wanted.choices)
    if resumed.fit is Fit.SHORT:
        return f"原来的 {stored} 步只能重现前 {min(done, stored - 1)} 步"
    return "每一步都还能走，但经过和原来不同" * (resumed.fit is Fit.DIFFERENT)
