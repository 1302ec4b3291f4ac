"""The designer's files as compiled for each mode, shared by all the games that play them."""

import gc
import json
import secrets
from collections.abc import Sequence
from pathlib import Path
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

from sgc.compiler.apps.playing.building import COMPILING, Built, build
from sgc.compiler.apps.setup import Setup
from sgc.compiler.apps.web.catalogue import catalogue
from sgc.compiler.apps.web.gallery import Gallery
from sgc.compiler.check.packs import BadSetup
from sgc.compiler.syntax import files

MAP_GAME = "地图模式"


class Edition:
    def __init__(self, built: Built, gallery: Gallery) -> None:
        self.id, self.built = secrets.token_urlsafe(16), built
        self.catalogue = json.dumps(catalogue(built.program)).encode()
        self.album = gallery.album(built.program)

    @property
    def addresses(self) -> dict[str, str]:
        return {part: f"/editions/{self.id}/{part}" for part in ("catalogue", "pictures")}


class Library:
    """Compiling takes a second or so, which is too long for the event loop."""

    def __init__(self, roots: Sequence[Path], setup: Setup, gallery: Gallery) -> None:
        self.roots, self.setup, self.gallery = list(roots), setup, gallery
        # One lasts for as long as it is the latest, or a room has it.
        self.editions = WeakValueDictionary[str, Edition]()
        self._latest: dict[object, tuple[object, Edition]] = {}
        self._modes: tuple[object, list[dict[str, Any]]] = (None, [])
        self._lock = Lock()

    def setup_for(self, mode: str | None, players: int | None) -> Setup:
        return Setup(self.setup.without, mode or None, players)

    def build(self, roots: Sequence[Path], setup: Setup) -> Built:
        """Anew only if a file has changed. Raises `CannotPlay`."""
        with COMPILING:
            game = (*map(files.identity, roots), setup.without, setup.mode)
            stamps = _stamps(roots)
            known, edition = self._latest.get((game, setup.players), (None, None))
            if edition is None or known != stamps:
                is_revision = edition is not None
                edition = self.edition_of(build(roots, setup))
                mode = edition.built.program.mode
                for players in (setup.players, mode.players if mode else 2):
                    self._latest[game, players] = stamps, edition
                _spare_the_collector(is_revision)
            return edition.built

    def edition_of(self, built: Built) -> Edition:
        with self._lock:
            edition = next((one for one in self.editions.values() if one.built is built), None)
            edition = edition or Edition(built, self.gallery)
            self.editions[edition.id] = edition
            return edition

    def modes(self) -> list[dict[str, Any]]:
        if self._modes[0] != (stamps := _stamps(self.roots)):
            with COMPILING:
                self._modes = stamps, self._find_modes()
        return self._modes[1]

    def _find_modes(self) -> list[dict[str, Any]]:
        try:
            world = self.setup_for(None, None).open(self.roots).game.world
        except BadSetup:
            return []
        on_map = [{"name": "", "title": MAP_GAME, "players": [2], "usual": 2}] * bool(world.board)
        return on_map + [
            {
                "name": mode.name,
                "title": mode.name,
                "players": sorted(mode.seatings),
                "usual": mode.numbers["players"],
            }
            for mode in world.modes.values()
            if not mode.broken
        ]


def _spare_the_collector(is_revision: bool) -> None:
    """Looking through a compiled game takes it over 100 ms, during which no click is answered."""
    if is_revision:
        # Earlier versions may be garbage by now.
        gc.unfreeze()
    gc.collect()
    gc.freeze()


def _stamps(roots: Sequence[Path]) -> object:
    return [files.stamp(path) for root in roots for path in files.find(root)]
