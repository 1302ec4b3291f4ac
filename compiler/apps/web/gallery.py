"""Draws every picture of an edition in the background, and keeps them from one run to the next.

Nothing is drawn on request. If it were, a quick reply would show that another seat had asked first.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from queue import SimpleQueue
from threading import Thread
from typing import Any

from sgc.compiler import ir
from sgc.compiler.backends.print import screen
from sgc.compiler.backends.print.fonts import NoFont
from sgc.compiler.backends.print.screen import Painter, Wanted
from sgc.grammar import stored

_GROUPS = ("backs", "generals", "portraits", "cards", "roles", "cells", "tiles")
_AT_ONCE = 8
# About 60 MB.
_MOST_KEPT = 2000


class Album:
    """The addresses of one edition's pictures, so far."""

    def __init__(self) -> None:
        self._entries: list[tuple[str, str, str]] = []
        self.is_done = False

    def add(self, group: str, name: str, file: str) -> None:
        self._entries.append((group, name, f"/pictures/{file}"))

    def data(self) -> dict[str, Any]:
        data: dict[str, Any] = {"done": self.is_done} | {group: {} for group in _GROUPS}
        for group, name, address in self._entries[:]:
            data[group][name] = address
        return data


class Gallery:
    def __init__(self, font: str | None) -> None:
        # By their names, which are digests of what they show.
        self.files: dict[str, bytes] = {}
        self.notice = ""
        self._font = font
        self._painter: Painter | None = None
        self._jobs: SimpleQueue[tuple[ir.Program, Album] | None] = SimpleQueue()
        self._is_closed = False
        self._thread = Thread(target=self._work, daemon=True)
        self._thread.start()

    def album(self, program: ir.Program) -> Album:
        album = Album()
        self._jobs.put((program, album))
        return album

    def close(self) -> None:
        """Waits, since Python cannot exit cleanly while Typst is at work."""
        self._is_closed = True
        self._jobs.put(None)
        self._thread.join()

    def _work(self) -> None:
        # The latest edition goes first: it is the one that somebody is looking at.
        started: list[Iterator[None]] = []
        while not self._is_closed:
            if not (started and self._jobs.empty()):
                if job := self._jobs.get():
                    started.append(self._fill(*job))
            elif next(started[-1], True):
                started.pop()

    def _fill(self, program: ir.Program, album: Album) -> Iterator[None]:
        try:
            wanted = screen.wanted(program)
            for one in (one for one in wanted if one.group == "generals"):
                data, suffix = screen.portrait(one.face)
                self.files[file := f"{sha256(data).hexdigest()[:24]}.{suffix}"] = data
                album.add("portraits", one.name, file)
            self._painter = self._painter or Painter(self._font)
            for start in range(0, len(wanted), _AT_ONCE):
                self._draw(self._painter, wanted[start : start + _AT_ONCE], album)
                yield
            _prune()
        except NoFont as error:
            self.notice = f"画不出牌面，只显示文字：{error}"
        # The game can be played without them.
        except Exception as error:
            self.notice = f"有些牌面没能画出来（{type(error).__name__}: {error}）。"
        album.is_done = True

    def _draw(self, painter: Painter, some: Sequence[Wanted], album: Album) -> None:
        files = [f"{painter.digest(one.face)}.webp" for one in some]
        new = {file: one.face for file, one in zip(files, some, strict=True) if not self._has(file)}
        for file, data in zip(new, painter.webps([*new.values()]) if new else (), strict=True):
            self.files[file] = data
            stored.keep_bytes(f"pictures/{file}", data)
        for file, one in zip(files, some, strict=True):
            album.add(one.group, one.name, file)

    def _has(self, file: str) -> bool:
        if file not in self.files:
            with suppress(OSError, RuntimeError):
                self.files[file] = (stored.folder() / "pictures" / file).read_bytes()
        return file in self.files


def _prune() -> None:
    with suppress(OSError, RuntimeError):
        kept = sorted((stored.folder() / "pictures").iterdir(), key=lambda one: one.stat().st_mtime)
        for path in kept[:-_MOST_KEPT]:
            path.unlink()
