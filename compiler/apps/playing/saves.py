"""The saved game, and the file that keeps it. docs/reference/formats.md describes it."""

import json
import os
from dataclasses import dataclass, field, fields, replace
from itertools import count
from pathlib import Path
from typing import Any

from sgc.compiler.apps.setup import Setup
from sgc.compiler.syntax import files
from sgc.runtime.model.mode import Mode
from sgc.runtime.model.state import State
from sgc.runtime.modes.choosing import mode_of
from sgc.runtime.modes.seated.mode import SeatedMode
from sgc.runtime.session.record import Damaged, Record, choice_data, from_data, take, to_data

KIND, FORMAT, SUFFIX = "sgc saved game", 2, ".json"
HUMAN = "human"
_A_LINE_EACH = ("sources", "choices", "chances", "log", "open_log", "snapshots")
_BY_SEAT = {"names": str, "stand_ins": str, "wishes": list, "preferences": dict, "mutes": dict}
_dump = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class BadSave(Exception):
    """The message is for the player."""


class NotASave(BadSave):
    pass


@dataclass
class Save:
    record: Record
    # South first, or by seat: HUMAN, or the name of a bot.
    players: list[str]
    # Relative to the save's folder, where they can be.
    paths: list[str]
    without: list[str]
    # Generals that the bot leaves for the person to pick. At a table, the person's general.
    reserved: list[str]
    # Empty if it is not known.
    fingerprint: dict[str, str]
    # The `pack`, `name` and `text` of each file in `paths`.
    sources: list[dict[str, str]] = field(default_factory=list)
    over: bool = False
    # The log without what any person at the keyboard must not know yet.
    open_log: list[str] = field(default_factory=list)
    # Empty for the map game.
    mode: str = ""
    # The rest are the browser table's. Each is by seat, or empty.
    names: list[str] = field(default_factory=list)
    # The bot that plays for a person, or "".
    stand_ins: list[str] = field(default_factory=list)
    # The generals that are kept for the seat.
    wishes: list[list[str]] = field(default_factory=list)
    # By skill, "always" or "never".
    preferences: list[dict[str, str]] = field(default_factory=list)
    # By card, the number of the turn in which the seat is not to be asked for it.
    mutes: list[dict[str, int]] = field(default_factory=list)

    def fill_seats(self) -> None:
        """Gives each of the lists that are by seat an entry for every seat."""
        for name, blank in _BY_SEAT.items():
            entries = getattr(self, name)
            entries += [blank() for _ in self.players[len(entries) :]]

    @property
    def setup(self) -> Setup:
        return Setup(tuple(self.without), self.mode or None, len(self.players))

    def new_mode(self, game: State) -> Mode:
        wishes = {self.players.index(HUMAN): self.reserved}
        wishes |= {seat: names for seat, names in enumerate(self.wishes) if names}
        given = {
            seat: names[0]
            for seat, names in wishes.items()
            if names and names[0] in game.content.generals
        }
        return SeatedMode(game, given=given) if self.mode and given else mode_of(game)

    def roots(self, file: Path) -> list[Path]:
        return [Path(os.path.normpath(file.parent / path)) for path in self.paths]

    def set_roots(self, roots: list[Path], file: Path) -> None:
        self.paths = [_relative(root, file.parent).as_posix() for root in roots]


def _relative(path: Path, folder: Path) -> Path:
    try:
        return Path(os.path.relpath(path, folder))
    except ValueError:
        # It is on another drive.
        return path.absolute()


def read(path: Path) -> Save:
    try:
        if path.exists() and not path.is_file():
            raise NotASave(f"{path} 不是 sgc 的存档。")
        text = path.read_bytes().decode("utf-8-sig", "replace")
    except OSError as error:
        raise BadSave(f"无法读取 {path}：{files.reason(error)}。") from None
    damaged = BadSave(f"存档 {path} 已损坏，无法打开。它可能被别的程序改过，或者没有复制完整。")
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        if KIND in text:
            raise damaged from None
        data = None
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise NotASave(f"{path} 不是 sgc 的存档。")
    if type(version := data.get("format")) is int and version > FORMAT:
        raise BadSave(f"存档 {path} 出自更新版本的 sgc（格式 {version}），请先升级 sgc。")
    try:
        return _decode(data)
    except Damaged:
        raise damaged from None


def _decode(data: dict[str, Any]) -> Save:
    if take(data, "format", int) < 1:
        raise Damaged
    if data["format"] == 1:
        # Its digests were of one release's generated code, and say nothing about another's.
        data = data | {"fingerprint": {}, "sources": []}
    data = {"mode": ""} | {name: [] for name in _BY_SEAT} | data
    save = Save(from_data(data), *(take(data, one.name, one.type) for one in fields(Save)[1:]))
    sources_fit = all(one.keys() >= {"pack", "name", "text"} for one in save.sources)
    if (len(save.players) != 2 and not save.mode) or HUMAN not in save.players or not sources_fit:
        raise Damaged
    if any(len(getattr(save, name)) > len(save.players) for name in _BY_SEAT):
        raise Damaged
    return save


class _Encoder:
    """A line for each choice and each line of the log, so that a person can read it.

    A game is saved after every move, so the lines that were written last time are used again.
    """

    def __init__(self) -> None:
        self._written: dict[str, tuple[list[Any], list[str]]] = {}

    def encode(self, save: Save) -> bytes:
        record = save.record
        settings = {k: v for k, v in vars(save).items() if k not in _BY_SEAT or any(v)}
        del settings["record"]
        played = to_data(replace(record, choices=[])) | {"choices": record.choices}
        entries = []
        for key, value in {"kind": KIND, "format": FORMAT, **settings, **played}.items():
            if key in _A_LINE_EACH and value:
                entries.append(f'"{key}": [\n ' + ",\n ".join(self._lines(key, value)) + "\n]")
            else:
                entries.append(f'"{key}": {_dump(value)}')
        return ("{\n" + ",\n".join(entries) + "\n}\n").encode("utf-8", "backslashreplace")

    def _lines(self, key: str, items: list[Any]) -> list[str]:
        before, lines = self._written.get(key, ([], []))
        if items[: len(before)] != before:
            lines = []
        new = items[len(lines) :]
        lines = [*lines, *map(_dump, map(choice_data, new) if key == "choices" else new)]
        self._written[key] = items[:], lines
        return lines


class SaveFile:
    """Replaces only the very file that it read or last wrote, and otherwise takes a new name."""

    def __init__(self, path: Path, is_ours: bool = False) -> None:
        self.path = path
        self._stamp = files.stamp(path) if is_ours else None
        self._encoder = _Encoder()

    def write(self, save: Save) -> None:
        data = self._encoder.encode(save)
        if self._stamp and self._stamp == files.stamp(self.path):
            files.save(self.path, data)
        else:
            self._create(data)
        self._stamp = files.stamp(self.path)

    def _create(self, data: bytes) -> None:
        for number in count(1):
            path = self.path.with_stem(f"{self.path.stem}-{number}") if number > 1 else self.path
            if os.path.lexists(path):
                continue
            path.touch(exist_ok=False)
            try:
                files.save(path, data)
            except BaseException:
                path.unlink()
                raise
            self.path = path
            return

    def leave(self) -> None:
        """Keeps the file as it is: what follows goes into a new one."""
        self._stamp = None
