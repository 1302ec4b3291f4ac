"""The saved games that the lobby offers. A request can name no other file."""

import time
from functools import lru_cache
from pathlib import Path
from typing import Any

from sgc.compiler.apps.playing import saves
from sgc.compiler.apps.playing.building import CannotPlay
from sgc.compiler.syntax import files

# The table's own saves go here. The terminal's lie beside it.
_SUBFOLDER = "对局"
_MOST_LISTED, _MOST_COMPLAINTS = 60, 3


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def new_path(self) -> Path:
        """`SaveFile` numbers it if it is taken."""
        try:
            (self.folder / _SUBFOLDER).mkdir(exist_ok=True)
        except OSError as error:
            raise CannotPlay(
                f"无法建立存档的文件夹“{_SUBFOLDER}”：{files.reason(error)}。"
            ) from None
        return self.folder / _SUBFOLDER / time.strftime(f"对局-%m%d-%H%M{saves.SUFFIX}")

    def name_of(self, path: Path) -> str:
        path, folder = path.absolute(), self.folder.absolute()
        return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()

    def path_of(self, name: str) -> Path:
        if path := next((one for one in self._paths() if self.name_of(one) == name), None):
            return path
        raise CannotPlay(f"找不到存档 {name}。")

    def listing(self) -> list[dict[str, Any]]:
        """Newest first."""
        found = []
        for path in self._paths():
            if described := summary(path):
                found.append({"file": self.name_of(path), **described})
            if len(found) == _MOST_LISTED:
                break
        return found

    def complaints(self) -> list[str]:
        """Why the newest of the saves that are missing from the listing cannot be read."""
        found = (_summary(path, files.stamp(path)) for path in self._paths()[:_MOST_LISTED])
        return [one for one in found if one and isinstance(one, str)][:_MOST_COMPLAINTS]

    def _paths(self) -> list[Path]:
        folders = (self.folder, self.folder / _SUBFOLDER)
        paths = [path for one in folders for path in one.glob(f"*{saves.SUFFIX}")]
        return sorted(paths, key=_time, reverse=True)


def summary(path: Path) -> dict[str, Any] | None:
    """None unless it is a save that can be read."""
    found = _summary(path, files.stamp(path))
    return None if isinstance(found, str) else found


@lru_cache(maxsize=512)
def _summary(path: Path, stamp: object) -> dict[str, Any] | str:
    """Or else what is wrong with it, which is nothing if it is some other JSON."""
    try:
        return facts(saves.read(path)) | {"time": int(_time(path))}
    except saves.BadSave as error:
        return "" if isinstance(error, saves.NotASave) else str(error)


def facts(save: saves.Save) -> dict[str, Any]:
    names, stand_ins = dict(enumerate(save.names)), dict(enumerate(save.stand_ins))
    return {
        "mode": save.mode,
        "players": save.players,
        "seats": [
            {"name": names.get(seat, ""), "player": stand_ins.get(seat) or player}
            for seat, player in enumerate(save.players)
        ],
        "over": save.over,
        "moves": len(save.record.choices),
    }


def _time(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0
