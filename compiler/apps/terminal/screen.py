"""The terminal: colour, clearing, columns and reading a line."""

import io
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from unicodedata import normalize

import click

from sgc.compiler.apps.console import Console

SIDE_COLOURS = ("bright_cyan", "bright_yellow")
_WIDEST = 110
# Of each channel, in the colour cube of a terminal with 256 colours.
_LEVELS = (0, 95, 135, 175, 215, 255)
Shade = str | int | tuple[int, int, int]
_CLOSERS = "，。；：、）】〗”"


class Screen:
    def __init__(self) -> None:
        self.console = Console.of(sys.stdout)
        self.is_live = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        self.has_colour = self.is_live and not os.environ.get("NO_COLOR")
        if isinstance(sys.stdin, io.TextIOWrapper):
            # Bytes in another encoding are just one more wrong key.
            sys.stdin.reconfigure(errors="replace")

    @property
    def columns(self) -> int:
        # A Windows console wraps as soon as its last column is filled.
        return max(min(shutil.get_terminal_size().columns - 1, _WIDEST), 20)

    @property
    def rows(self) -> int:
        return shutil.get_terminal_size().lines

    def paint(
        self, text: str, fg: str | None = None, bg: Shade | None = None, bold: bool = False
    ) -> str:
        return click.style(text, fg=fg, bg=bg, bold=bold or None) if self.has_colour else text

    def shade(self, colour: str) -> Shade:
        """The nearest to #rrggbb that the terminal has."""
        red, green, blue = channels = bytes.fromhex(colour[1:])
        if os.name == "nt" or os.environ.get("COLORTERM") in ("truecolor", "24bit"):
            return red, green, blue
        red, green, blue = (min(range(6), key=lambda n: abs(_LEVELS[n] - c)) for c in channels)
        return 16 + 36 * red + 6 * green + blue

    def width(self, text: str) -> int:
        return self.console.width(click.unstyle(text))

    def pad(self, text: str, width: int) -> str:
        return text + " " * (width - self.width(text))

    def wrap(self, text: str, indent: str = "") -> list[str]:
        """For text without colour. Closing punctuation hangs rather than start a line."""
        lines, used, room = [""], 0, self.columns - len(indent) - 2
        for char in self.console.shown(text):
            used += (width := self.width(char))
            if used > (room + 2 if char in _CLOSERS else room):
                lines.append("")
                used = width
            lines[-1] += char
        return [indent + line for line in lines]

    def flow(self, label: str, items: Sequence[str], gap: str = " ") -> list[str]:
        """As many items to a line as fit, none of them broken."""
        lines = [label]
        for item in items:
            if lines[-1] != label and self.width(lines[-1] + item) > self.columns:
                lines.append(" " * self.width(label))
            lines[-1] += item + gap
        return [line.rstrip() for line in lines]

    def in_columns(self, items: Sequence[str], most_rows: int) -> list[str]:
        """Down and then across, in as few columns as keep within `most_rows`."""
        width = max(map(self.width, items), default=0) + 2
        across = max(min(-(-len(items) // most_rows), self.columns // width), 1)
        down = -(-len(items) // across)
        return ["".join(self.pad(x, width) for x in items[n::down]).rstrip() for n in range(down)]

    def say(self, *lines: str) -> None:
        click.echo("\n".join(lines))

    def clear(self, history: bool = False) -> None:
        """With `history`, what has scrolled away goes too."""
        if not self.is_live:
            self.say("\n" * self.rows if history and sys.stdout.isatty() else "")
            return
        if os.name == "nt":
            # On the old console, only `cls` is sure to empty the whole buffer.
            subprocess.run("cls", shell=True, check=False)
        # Some terminals clear by scrolling, so the history has to go second.
        sys.stdout.write("\x1b[H\x1b[2J" + "\x1b[3J" * history)
        sys.stdout.flush()

    def read(self, prompt: str) -> str:
        """Raises EOFError at the end of input. A Chinese input method's wide keys count too."""
        click.echo(prompt, nl=False)
        line = sys.stdin.readline() if sys.stdin else ""
        if not line:
            raise EOFError
        if not sys.stdin.isatty():
            self.say(self.console.shown(line.strip()))
        return normalize("NFKC", line).replace("\ufeff", "").strip()
