"""Content that is ready to be played."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from threading import RLock

from sgc.compiler.analysis.fingerprints import fingerprint
from sgc.compiler.apps.playing.texts import Texts
from sgc.compiler.apps.setup import Setup
from sgc.compiler.backends.python.loader import load
from sgc.compiler.check.packs import BadSetup, Reader
from sgc.compiler.ir import Program
from sgc.compiler.pipeline import Project
from sgc.runtime.errors import INCOMPLETE
from sgc.runtime.model.content import Content
from sgc.runtime.modes.seated.picking import too_few

# The parser's caches are not safe to share between threads.
COMPILING = RLock()
# The rest are marked wherever their text is shown.
_MOST_IDLE = 40


class CannotPlay(Exception):
    """The message is for whoever wanted to."""


@dataclass(frozen=True, eq=False)
class Built:
    """Play changes nothing in it, so any number of games may share one."""

    roots: list[Path]
    setup: Setup
    project: Project
    program: Program
    content: Content

    @cached_property
    def texts(self) -> Texts:
        return Texts(self.program)

    @cached_property
    def fingerprint(self) -> dict[str, str]:
        return fingerprint(self.program)

    @property
    def seats(self) -> int:
        return self.program.mode.players if self.program.mode else 2

    @property
    def warnings(self) -> list[str]:
        """What a player should hear before starting."""
        idle = self.program.idle
        more = f"等 {len(idle)} 项" * (len(idle) > _MOST_IDLE)
        return [f"只印不玩，在对局里不起作用：{'、'.join(idle[:_MOST_IDLE])}{more}。"] * bool(idle)


Builder = Callable[[Sequence[Path], Setup], Built]


def build(roots: Sequence[Path], setup: Setup, read: Reader | None = None) -> Built:
    if not read and (lost := [root for root in roots if not os.path.exists(root)]):  # noqa: PTH110
        raise CannotPlay(f"找不到这一局用的 {lost[0]}。")
    with COMPILING:
        try:
            project = setup.open(roots, read=read)
        except BadSetup as error:
            raise CannotPlay(str(error)) from None
        compilation = project.compile()
        if compilation.program is None:
            first, *more = (one for one in compilation.diagnostics if one.is_error)
            others = f"（另有 {len(more)} 处）" * bool(more)
            raise CannotPlay(f"文件里有错误：{first.span} {first.message}{others}")
        return loaded(roots, setup, project, compilation.program)


def loaded(roots: Sequence[Path], setup: Setup, project: Project, program: Program) -> Built:
    if not program.is_playable:
        raise CannotPlay(INCOMPLETE)
    if program.mode and len(program.generals) < program.mode.players:
        raise CannotPlay(too_few(len(program.generals), program.mode.players))
    return Built(list(roots), setup, project, program, load(program))
