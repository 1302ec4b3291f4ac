"""Changes a game from outside its rules, as the sandbox does."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from sgc.compiler.apps.playing.building import CannotPlay
from sgc.runtime.game import Game
from sgc.runtime.model.content import Content
from sgc.runtime.session import snapshots
from sgc.runtime.session.playing import NewMode, Playback
from sgc.runtime.session.record import Record, Snapshot

T = TypeVar("T")


def edited(
    content: Content, record: Record, new_mode: NewMode, change: Callable[[Game], T]
) -> tuple[Record, T]:
    """The change is made to a copy of the record's last snapshot, which the result replaces."""
    if not record.snapshots:
        raise CannotPlay("现在的局面存不下来，所以不能改。")
    start, copy = record.snapshots[-1], Playback(content, record, new_mode)
    copy.coming.clear()
    outcome = change(copy.game)
    # Without a line of its own, the game would seem to come out the same from its first move.
    if copy.place[2] == start.lines:
        copy.game.note("沙盒改动了局面")
    earlier = [one for one in record.snapshots if one.choices < start.choices]
    latest = Snapshot(*copy.place, snapshots.take(copy.game))
    changed = replace(copy.record, snapshots=[*earlier, latest])
    # This raises if the game cannot go on from there.
    Playback(content, changed, new_mode)
    return changed, outcome
