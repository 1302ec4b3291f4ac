"""The whole state of a game at a free action, as JSON data."""

import json
from collections.abc import Callable
from hashlib import sha256
from typing import Any

from sgc.runtime.engine import skills
from sgc.runtime.model.pieces import Piece, Referee
from sgc.runtime.model.state import State
from sgc.runtime.modes.map.state import MapState
from sgc.runtime.session.objects import Reader, Unstorable, Writer

Data = dict[str, Any]
# To add a field to a stored class takes nothing here. To rename or remove one, or a class, or to
# change what one means, add a step that turns the last version's data into the new.
_UPGRADES: list[Callable[[Data], Data]] = []
VERSION = 1 + len(_UPGRADES)


class BadSnapshot(Exception):
    """It is damaged, comes from a later release, or needs something that the content lacks."""


def take(game: State) -> Data:
    """For `on_free_action`. The logs are left out."""
    if game.frames.stack:
        raise Unstorable("an ability is running")
    game.periods.make_deferred()
    writer, listeners = Writer(game), game.listeners
    # A skill or card is stored whole, so that it gets the abilities that it has by then.
    in_play: dict[int, object] = {
        one.attached: one for found in listeners.all.values() for one in found if one.granted
    }
    declined = []
    for holder, held in listeners.held.items():
        if isinstance(held[0].owner, Referee):
            # A new game has these already.
            continue
        in_play[held[0].attached] = (holder, held[0].source, held[0].owner, held[0].you)
        declined += [(holder, n) for n, one in enumerate(held) if one in listeners.declined]
    data = {
        "version": VERSION,
        "printed": [[one.name for one in piece.general.skills] for piece in game.pieces],
        "listeners": writer.write([in_play[order] for order in sorted(in_play)]),
        "declined": writer.write(declined),
        "dealer": list(game.dealer.random.getstate()[1]),
        **writer.table(),
    }
    return data | {"digest": _digest(data)}


def _digest(data: Data) -> str:
    stored = {key: value for key, value in data.items() if key != "digest"}
    return sha256(json.dumps(stored, sort_keys=True).encode("ascii")).hexdigest()[:16]


def restore(data: Data, game: State) -> None:
    """Turns a new game into the stored one, which `play_out` then finishes."""
    try:
        if data["digest"] != _digest(data) or not 1 <= data["version"] <= VERSION:
            raise ValueError("not as it was written")
        for upgrade in _UPGRADES[data["version"] - 1 :]:
            data = upgrade(data)
        _fill(data, game)
    except Exception as error:
        raise BadSnapshot from error


def _fill(data: Data, game: State) -> None:
    reader, listeners, board = Reader(game, data), game.listeners, game.content.board
    game.dealer.random.setstate((3, tuple(data["dealer"]), None))
    for entry in reader.read(data["listeners"]):
        if isinstance(entry, tuple):
            listeners.attach(*entry)
        else:
            listeners.add(entry)
    for holder, number in reader.read(data["declined"]):
        listeners.declined.update(listeners.held.get(holder, [])[number : number + 1])
    for piece, printed in zip(game.pieces, data["printed"], strict=True):
        if piece.cell and not (board and piece.cell in board.cells):
            raise KeyError(piece.cell)
        _catch_up_with_content(piece, printed)
    if isinstance(game.mode, MapState):
        game.mode.catch_up()


def _catch_up_with_content(piece: Piece, printed: list[str]) -> None:
    """Since the snapshot, a general may have got a skill, or a paper one its abilities."""
    for skill in piece.general.skills:
        if skill.name not in printed:
            skills.attach(piece, skill)
            piece.status.skills.append(skill)
    for skill in piece.skills:
        if (piece, skill.name) not in piece.game.listeners.held:
            piece.game.listeners.attach((piece, skill.name), skill(), piece, piece)
