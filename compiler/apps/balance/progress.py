"""One line on a terminal that says how far the games have got, and how long the rest will take."""

import time
from collections.abc import Callable

_BAR, _REDRAW_SECONDS = 16, 0.2
# The first games say more about how long workers take to start.
_FEWEST_TIMED = 8


class Progress:
    def __init__(
        self, write: Callable[[str], object] = len, clock: Callable[[], float] = time.monotonic
    ) -> None:
        """Unless told where to `write`, it shows nothing."""
        self._write, self._clock = write, clock
        self._started = self._drawn = 0.0
        self._played = self._columns = 0

    def say(self, text: str) -> None:
        # Old Windows consoles have no code for clearing a line.
        self._write(f"\r{' ' * self._columns}\r{text}")
        self._columns, self._drawn = sum(2 - char.isascii() for char in text), self._clock()

    def advance(self, label: str, games: int, done: int, left: int, later: int) -> None:
        """`games` have just ended. `done` and `left` are this stage's, and `later` will follow."""
        now = self._clock()
        self._started = self._started if self._played else now
        self._played += games
        if now - self._drawn < _REDRAW_SECONDS:
            return
        filled = _BAR * done // (done + left)
        text = f"{label} [{'#' * filled:-<{_BAR}}] {done}/{done + left} 局"
        if (timed := self._played - games) >= _FEWEST_TIMED:
            text += f"，还要约 {_duration((now - self._started) / timed * (left + later))}"
        self.say(text)


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(round(seconds), 1)} 秒"
    return f"{round(seconds / 60)} 分钟" if seconds < 5400 else f"{seconds / 3600:.1f} 小时"
