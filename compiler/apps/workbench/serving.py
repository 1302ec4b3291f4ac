"""Runs the workbench: watches, rebuilds and shows, until it is stopped."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from sgc.compiler.apps.playing.building import COMPILING
from sgc.compiler.apps.setup import Setup
from sgc.compiler.apps.watching import Watcher
from sgc.compiler.apps.workbench import page
from sgc.compiler.apps.workbench.bench import Bench, Draw
from sgc.compiler.backends.html.reference import emit_reference
from sgc.compiler.check.packs import BadSetup
from sgc.compiler.syntax.files import BUNDLED


class Snapshot(NamedTuple):
    html: str
    # PNG images by their addresses.
    images: dict[str, bytes]
    # Makes the reference page of all that can be played, if anything can.
    reference: Callable[[], str] | None = None


class Serving:
    def __init__(
        self,
        roots: Sequence[Path],
        setup: Setup,
        font: str | None,
        were_typed: bool,
        show: Callable[[Snapshot], None],
    ) -> None:
        self.font, self.show = font, show
        self.watcher = Watcher(roots or [BUNDLED])
        self.notices: list[str] = []
        self.bench = Bench(roots, setup, None, were_typed)

    def _drawing(self) -> Draw | None:
        from sgc.compiler.backends.print.preview import NoFont, Previewer

        try:
            return Previewer(self.font).faces
        except NoFont as error:
            self.notices.append(f"画不出牌面，只显示文字：{error}")
            return None

    def run(self) -> None:
        """Until the watcher is stopped."""
        self.bench.draw = self._drawing()
        for _ in self.watcher.changes():
            self._update()

    def _update(self) -> None:
        steps = self.bench.update()
        try:
            for step in count():
                # A game that is starting has to wait only for the next pause.
                with COMPILING:
                    if next(steps, True):
                        return
                if not step and self.bench.project:
                    self.watcher.follow_pictures(self.bench.project)
                self._show()
                if self.watcher.has_changed or self.watcher.stop.is_set():
                    return
        except BadSetup as error:
            self._show(str(error))
        # Whatever one save does to the compiler, the next may undo.
        except Exception as error:
            if os.environ.get("SGC_TRACEBACK"):
                raise
            self._show(f"sgc 自己出了故障，这不是你的错（{type(error).__name__}: {error}）。")

    def _show(self, trouble: str = "") -> None:
        bench = self.bench
        images = {face.address: face.png for face in bench.faces.values()}
        reference = partial(emit_reference, bench.program, "") if bench.program else None
        self.show(Snapshot(page.body(bench, self.notices, trouble), images, reference))
