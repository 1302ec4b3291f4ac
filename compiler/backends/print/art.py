"""The vector pictures on cards and map cells. The same name always gets the same landscape."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from random import Random
from typing import NamedTuple

from sgc.compiler.backends.look import GOLD, PAPER, Colours

_MOTIF = re.compile(r'^<g id="(\w+)">.*?(?=^<g id=|^<!--|^</svg>)', re.S | re.M)


class Art(NamedTuple):
    # A key of `_SCENES`.
    scene: str
    colours: Colours
    motif: str = ""
    seed: str = ""


def mix(one: str, other: str, share: float = 0.5) -> str:
    """`share` is how much of `other` goes in."""
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def blend(one: Colours, other: Colours, share: float = 0.5) -> Colours:
    return Colours(*(mix(a, b, share) for a, b in zip(one, other, strict=True)))


BRIGHT_GOLD = mix(GOLD, "#ffe9a8", 0.45)


@lru_cache(512)
def svg(art: Art, save_ink: bool) -> bytes:
    draw, width, height = _SCENES[art.scene]
    body = draw(art.motif, Random(art.seed))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        'stroke-linejoin="round" stroke-linecap="round">'
        f"{_outlines(art.colours) if save_ink else _paints(art.colours)}"
        f"<defs>{''.join(_needed(body).values())}</defs>{body}</svg>"
    ).encode()


@cache
def _motifs() -> dict[str, str]:
    text = files(__package__).joinpath("templates", "motifs.svg").read_text(encoding="utf-8")
    return {found[1]: found[0] for found in _MOTIF.finditer(text)}


def _needed(drawing: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for name in dict.fromkeys(re.findall(r'href="#(\w+)"', drawing)):
        found |= {name: _motifs()[name], **_needed(_motifs()[name])}
    return found


def _paints(colours: Colours) -> str:
    """Nothing is transparent, since that makes printers slow."""
    main, dark, pale = colours
    mist = mix(pale, PAPER, 0.6)
    fades = {
        "sky": (mix(mix(pale, main, 0.16), BRIGHT_GOLD, 0.16), mist),
        "night": (dark, main),
        "far": (mix(pale, main, 0.38), mist),
        "middle": (mix(pale, main, 0.75), mist),
        "near": (mix(main, dark, 0.3), mix(pale, main, 0.3)),
        "wave": (mix(pale, main, 0.5), pale),
    }
    fills = {"dark": dark, "main": main, "half": mix(pale, main, 0.4), "pale": pale}
    fills |= {"paper": PAPER, "gold": BRIGHT_GOLD}
    rules = [
        f".{name}{{fill:{fill};stroke:{dark};stroke-width:.7}}" for name, fill in fills.items()
    ]
    rules += [f".{name}{{fill:url(#{name})}}" for name in fades]
    rules += [
        f".middle,.near{{stroke:{BRIGHT_GOLD};stroke-width:.35}}",
        f".wave{{stroke:{PAPER};stroke-width:.8}}",
        f".shade{{fill:{dark}}}.sun{{fill:{BRIGHT_GOLD}}}.mist{{fill:{PAPER}}}",
        f".haze{{fill:{mist}}}",
        f".halo{{fill:none;stroke:{PAPER};stroke-width:.6}}",
        f".line{{fill:none;stroke:{dark};stroke-width:.7}}",
        f".gilt{{fill:none;stroke:{BRIGHT_GOLD};stroke-width:.7}}",
        f".vein{{fill:none;stroke:{mist};stroke-width:.3}}",
        f".smoke{{fill:none;stroke:{PAPER};stroke-width:1.4}}",
        f".studs{{fill:none;stroke:{dark};stroke-width:2;stroke-dasharray:.01 5.96}}",
    ]
    gradients = "".join(
        f'<linearGradient id="{name}" x2="0" y2="1"><stop stop-color="{top}"/>'
        f'<stop offset=".9" stop-color="{bottom}"/></linearGradient>'
        for name, (top, bottom) in fades.items()
    )
    return f"<style>{''.join(rules)}</style>{gradients}"


def _outlines(colours: Colours) -> str:
    faint = mix(colours.main, "#ffffff", 0.55)
    return (
        f"<style>svg{{fill:#fff;stroke:{colours.main};stroke-width:.55}}"
        ".line,.gilt,.smoke,.studs{fill:none}.studs{stroke-width:1.5;stroke-dasharray:.01 5.96}"
        f".far,.middle,.near,.wave,.sun,.mist{{stroke:{faint};stroke-width:.35}}"
        ".sky,.haze,.halo,.vein{display:none}</style>"
    )


def _put(motif: str, x: float, y: float, size: float = 1) -> str:
    return f'<use href="#{motif}" transform="translate({x:.1f} {y:.1f})scale({size:.2f})"/>'


def _smooth(points: Sequence[tuple[float, float]]) -> str:
    path = f"M{points[0][0]:.1f} {points[0][1]:.1f}"
    for (x, y), (next_x, next_y) in zip(points[1:], [*points[2:], points[-1]], strict=True):
        path += f"Q{x:.1f} {y:.1f} {(x + next_x) / 2:.1f} {(y + next_y) / 2:.1f}"
    return path


def _peak(random: Random, kind: str, x: float, foot: float, width: float, height: float) -> str:
    profile = (0, 0.14, 0.5, 0.5, 0.95, 1.06, 0.68, 0.66, 0.3, 0.1, 0)[:: random.choice((1, -1))]
    points = [
        (
            x + width * (step - 5 + random.uniform(-0.3, 0.3)) / 10,
            foot - height * level * random.uniform(0.88, 1.1),
        )
        for step, level in enumerate(profile)
    ]
    drawn = f'<path class="{kind}" d="{_smooth(points)}"/>'
    if kind == "far":
        return drawn
    veins = (
        _smooth([(x + (px - x) * k, foot + (py - foot) * (k + 0.08)) for px, py in points[1:8]])
        for k in (0.72, 0.48)
    )
    return f'{drawn}<path class="vein" d="{"".join(veins)}"/>'


def _range(random: Random, kind: str, foot: float, height: float, count: int = 4) -> str:
    places = [126 * (n + random.uniform(0.1, 0.9)) / count - 4 for n in range(count)]
    random.shuffle(places)
    return "".join(
        _peak(random, kind, x, foot, random.uniform(50, 68), height * random.uniform(0.6, 1))
        for x in places
    )


def _backdrop(kind: str) -> str:
    return f'<path class="{kind}" d="M-2-2H128V178H-2Z"/>'


def _sky(height: int) -> str:
    """It fades into the haze that the mountains rise from, so that their feet do not show."""
    return f'{_backdrop("haze")}<path class="sky" d="M-2-2H128V{height}H-2Z"/>'


def _mist(x: float, y: float) -> str:
    bars = ((0, 0, 26), (9, 2, 9), (6, 4, 28))
    return "".join(
        f'<rect class="mist" x="{x + dx:.1f}" y="{y + dy:.1f}" width="{w}" height="2.2" rx="1.1"/>'
        for dx, dy, w in bars
    )


def _waves(top: float, bottom: float, radius: float) -> str:
    drawn = []
    for row in range(round((bottom - top) / radius * 2) + 1):
        y = top + radius + row * radius / 2
        for column in range(round(63 / radius) + 2):
            x = (2 * column - row % 2) * radius
            arcs = (
                f"M{x - r:.1f} {y:.1f}a{r:.1f} {r:.1f} 0 0 1 {2 * r:.1f} 0"
                for r in (radius, radius * 0.74, radius * 0.48)
            )
            drawn.append(f'<path class="wave" d="{"".join(arcs)}"/>')
    return "".join(drawn)


def _banner(_: str, random: Random) -> str:
    """A war flag among mountains. cards.typ writes the general's surname at (77, 45.5)."""
    ground = [(-4, 104), (-4, 92), (24, 96), (44, 89), (62, 87), (80, 95), (102, 88), (130, 94)]
    landmark = random.choice(("pine", "pagoda", "tents"))
    return "".join([
        _sky(84),
        f'<circle class="sun" cx="{random.uniform(38, 48):.1f}" cy="{random.uniform(28, 38):.1f}"'
        f' r="{random.uniform(8, 13):.1f}"/>',
        _range(random, "far", 82, 50),
        _mist(random.uniform(20, 34), random.uniform(38, 46)),
        _range(random, "middle", 94, 50),
        _range(random, "near", 108, 40, 3),
        _put("birds", random.uniform(84, 96), random.uniform(19, 22), 0.8),
        f'<path class="shade" d="{_smooth([*ground, (130, 112)])}H-4Z"/>',
        _put(landmark, random.uniform(96, 102), 91, 0.75),
        _put("pine", random.uniform(34, 44), 93, random.uniform(0.5, 0.8)),
        _put("flag", 59, 90),
    ])  # fmt: skip


def _halo(x: float, y: float, radius: float) -> str:
    return "".join(
        f'<circle class="halo" cx="{x}" cy="{y}" r="{radius + gap}"/>' for gap in (4, 9, 16, 25)
    )


def _roundel(motif: str, x: float, y: float, radius: float) -> str:
    rings = (("paper", radius + 3), ("night", radius), ("gilt", radius - 1.8))
    circles = (f'<circle class="{kind}" cx="{x}" cy="{y}" r="{r}"/>' for kind, r in rings)
    return "".join(circles) + (_put(motif, x, y, radius / 54) if motif else "")


def _emblem(motif: str, random: Random) -> str:
    hills = _range(random, "far", 104, 46) + _range(random, "middle", 110, 34)
    clouds = _put("cloud", 98, 70, 0.27) + _put("cloud", 42, 15, 0.19)
    return _sky(104) + _halo(69, 46, 37) + hills + _roundel(motif, 69, 46, 34) + clouds


def _omen(motif: str, random: Random) -> str:
    stars = "".join(
        f'<circle class="sun" cx="{random.uniform(2, 110):.1f}" cy="{random.uniform(2, 80):.1f}"'
        f' r="{random.uniform(0.2, 0.6):.1f}"/>'
        for _ in range(40)
    )
    rings = "".join(f'<circle class="gilt" cx="56" cy="58" r="{r}"/>' for r in (30, 32))
    sky = _backdrop("night") + stars + rings + _put(motif, 56, 58, 0.6)
    return (
        sky
        + _range(random, "near", 110, 26)
        + _put("cloud", 20, 74, 0.3)
        + _put("cloud", 92, 40, 0.2)
    )


def _back(motif: str, _: Random) -> str:
    sea = _waves(140, 176, 10.5)
    clouds = _put("cloud", 28, 24, 0.3) + _put("cloud", 100, 33, 0.24)
    return _backdrop("night") + clouds + sea + _roundel(motif, 63, 68, 33)


def _land(_: str, random: Random) -> str:
    pines = "".join(
        _put("pine", x + random.uniform(-8, 8), y, random.uniform(0.7, 1.1))
        for x, y in ((24, 146), (44, 152), (100, 148))
    )
    ranges = (("far", 84, 54), ("middle", 112, 56), ("near", 144, 50))
    ground = [(-4, 180), (-4, 140), (30, 142), (64, 152), (100, 142), (130, 146), (130, 180)]
    return "".join([
        _sky(90),
        *(_range(random, kind, foot, height) for kind, foot, height in ranges),
        _mist(random.uniform(10, 80), random.uniform(52, 66)),
        _put("birds", random.uniform(50, 96), random.uniform(18, 26)),
        _range(random, "near", 160, 26),
        f'<path class="wave" d="{_smooth(ground)}"/>',
        pines,
    ])  # fmt: skip


def _sea(_: str, random: Random) -> str:
    boat = _put("boat", random.uniform(48, 78), 88, 1.2)
    far = _backdrop("far") + _put("birds", random.uniform(80, 100), 22) + _waves(40, 80, 12)
    return far + boat + _waves(88, 176, 12)


def _stronghold(motif: str, random: Random) -> str:
    ground = '<path class="near" d="M-2 124H128V178H-2Z"/>'
    road = '<path class="pale" d="M51 124H75L92 178H34Z"/>'
    glory = _halo(63, 66, 34) + '<circle class="sun" cx="63" cy="66" r="34"/>'
    glory += _put("cloud", 24, 56, 0.34) + _put("cloud", 102, 42, 0.28)
    behind = glory if motif == "palace" else _range(random, "far", 112, 76) + _mist(80, 44)
    return _sky(126) + behind + ground + road + _put(motif, 63, 124)


def _terrain(motif: str, random: Random) -> str:
    """Open ground that suits any name. cells.typ writes the symbol in the roundel at (63, 52)."""

    def rise(kind: str, top: float) -> str:
        crest = [(x, top + random.uniform(-7, 7)) for x in range(-4, 140, 27)]
        return f'<path class="{kind}" d="{_smooth(crest)}V180H-4Z"/>'

    return "".join([
        _backdrop("pale"),
        _halo(63, 52, 29),
        _range(random, "far", 112, 34),
        rise("middle", 108),
        _put(motif, 63, 120, 1.5 if motif == "tents" else 0.5) if motif else "",
        rise("wave", 122),
        rise("near", 138),
        rise("wave", 156),
        _roundel("", 63, 52, 26),
        _put("cloud", 100, 72, 0.27),
        _put("cloud", 26, 42, 0.2),
    ])  # fmt: skip


# Each with its width and height, in half millimetres on a card of the usual size.
_SCENES = {
    "banner": (_banner, 112, 100),
    "emblem": (_emblem, 112, 100),
    "omen": (_omen, 112, 100),
    "back": (_back, 126, 176),
    "land": (_land, 126, 176),
    "sea": (_sea, 126, 176),
    "stronghold": (_stronghold, 126, 176),
    "terrain": (_terrain, 126, 176),
}
