"""The game's visual identity, which the reference page and the printed set share."""

from collections.abc import Mapping
from colorsys import hls_to_rgb, rgb_to_hls
from typing import NamedTuple
from zlib import crc32

from sgc.compiler.syntax.folding import fold
from sgc.runtime.model.board import STANDARD, Terrain


class Colours(NamedTuple):
    # Dark enough for white text on it, and for use as text on paper.
    main: str
    dark: str
    # A wash to put dark text on.
    pale: str


PAPER, INK, GOLD, RED_SUIT = "#f7f1e3", "#26201b", "#b8923f", "#b3261e"

# WCAG's least contrast for small text.
_READABLE = 4.5

_FACTIONS = {
    "蜀": Colours("#a8321f", "#5e1a10", "#f4ddd2"),
    "魏": Colours("#27518a", "#142a4a", "#d9e3f0"),
    "吴": Colours("#2d6e3c", "#173c20", "#dbead6"),
    "群": Colours("#625b52", "#322e29", "#e7e2d8"),
    "神": Colours("#95640a", "#4d300a", "#f8ecc0"),
    "晋": Colours("#7a3384", "#3f1746", "#eedcf0"),
}
_OTHER_FACTIONS = (
    Colours("#6b3f8f", "#38204c", "#e7dcf0"),
    Colours("#8a5f0c", "#4a3305", "#f3e6c4"),
    Colours("#176b72", "#0b393d", "#d3e9ea"),
    Colours("#992f5e", "#521731", "#f3d9e4"),
)
# The rules name these colours: green, blue, grey and red.
LAND = Colours("#4a7434", "#2a451c", "#c8dca6")
SEA = Colours("#2f6f8f", "#1a4257", "#b9d9e3")
CITY = Colours("#646464", "#363636", "#cfcfcc")
PALACE = Colours("#a8281f", "#5e130e", "#eeaa9c")
_USUAL_SHADES = {one.main: one for one in (LAND, SEA, CITY, PALACE)}
_DRAWINGS = dict(zip((t.name for t in STANDARD), ("land", "sea", "city", "palace"), strict=True))
# South and north. They differ in lightness too, and each token also says whose it is.
SIDES = (Colours("#b5482a", "#6b2412", "#f6ddd0"), Colours("#24467a", "#111f3a", "#d9e3f0"))


def faction_colours(name: str, given: Mapping[str, str] | None = None) -> Colours:
    """A pack's own faction gets the same colours in every build, whatever else is in it."""
    if given and name in given:
        return _shades(given[name])
    other = _OTHER_FACTIONS[crc32(name.encode()) % len(_OTHER_FACTIONS)]
    return _FACTIONS.get(fold(name), other)


def drawing(terrain: Terrain) -> str:
    """Only the usual four have one of their own. Any other is known by its symbol."""
    return _DRAWINGS.get(terrain.name, "")


def terrain_colours(terrain: Terrain) -> Colours:
    """A pale colour is itself the wash, so that snow or sand does not come out as mud."""
    if usual := _USUAL_SHADES.get(terrain.colour):
        return usual
    wash = terrain.colour if is_pale(terrain.colour) else _shades(terrain.colour, 0.8).pale
    return _shades(terrain.colour)._replace(pale=wash)


def is_pale(colour: str) -> bool:
    return _luminance(colour) > 0.45


def _shades(colour: str, wash: float = 0.9) -> Colours:
    """The colour itself is the main one, unless it must be darkened to carry text."""
    hue, lightness, saturation = rgb_to_hls(*_channels(colour))

    def shade(lightness: float, saturation: float) -> str:
        return "#" + bytes(round(255 * one) for one in hls_to_rgb(hue, lightness, saturation)).hex()

    while (_luminance(PAPER) + 0.05) / (_luminance(colour) + 0.05) < _READABLE:
        lightness -= 0.01
        # A pastel is fully saturated by this measure, and would turn garish as it darkened.
        colour = shade(lightness, saturation := min(saturation, 0.7))
    return Colours(colour, shade(lightness * 0.52, saturation), shade(wash, saturation * 0.7))


def _channels(colour: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(colour[1:])]


def _luminance(colour: str) -> float:
    red, green, blue = (
        one / 12.92 if one <= 0.04045 else float(((one + 0.055) / 1.055) ** 2.4)
        for one in _channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
