"""The balance report: one HTML file that needs nothing else."""

from collections import Counter
from collections.abc import Mapping
from itertools import count

from sgc.compiler.apps.balance import answers, words
from sgc.compiler.apps.balance.comparing import Json
from sgc.compiler.backends import look
from sgc.compiler.backends.html import pages

_MOST_BARS = 24


def render(found: Json, mark: str, colours: Mapping[str, str] | None = None) -> str:
    """`colours` are those that packs give their factions."""
    page = pages.templates(__package__).get_template("report.jinja")
    return page.render(
        found=found,
        mark=mark,
        colours=colours,
        words=words,
        answers=answers,
        look=look,
        histogram=_histogram,
    )


def _histogram(counts: list[list[int]]) -> tuple[int, list[int]]:
    """A round width for the bars, and the games in each."""
    longest = counts[-1][0]
    widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(one for one in widths if longest < one * _MOST_BARS)
    bars: Counter[int] = Counter()
    for length, games in counts:
        bars[length // width] += games
    return width, [bars[n] for n in range(longest // width + 1)]
