"""Looks at a running game on behalf of one viewer or another."""

from collections.abc import Sequence

from sgc.compiler.apps.table.scenes import Json, Scene, happening
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.secrecy import ALL_SEEING, SPECTATOR, common_line
from sgc.runtime.model.state import State
from sgc.runtime.views.aliases import Aliases
from sgc.runtime.views.happenings import seen
from sgc.runtime.views.view import view_of


class Stage:
    """A viewer is a seat, SPECTATOR or ALL_SEEING."""

    def __init__(self, game: State, seed: int) -> None:
        self.game, self.aliases = game, Aliases(game, seed)
        self._common: list[str] = []

    def log(self, viewer: int) -> list[str]:
        game, truth = self.game, self.game.log or []
        if viewer != SPECTATOR:
            return truth if viewer == ALL_SEEING else game.player_logs[viewer]
        unread = (log[len(self._common) :] for log in (truth, *game.player_logs))
        self._common += list(map(common_line, *unread))
        return self._common

    def scene(self, viewer: int) -> Scene:
        log = self.log(viewer)
        return Scene(view_of(self.game, viewer), self.aliases.of(viewer), log, len(log))

    def happening(
        self, viewer: int, template: str, things: Sequence[object], only: Piece | None
    ) -> Json:
        """Of the line that has just been logged."""
        line, ids = self.log(viewer)[-1], self.aliases.of(viewer)
        return happening(seen(template, things, only, viewer), line, ids)
