"""The workbench as HTML."""

from functools import partial

from sgc.compiler.apps.workbench.bench import Bench
from sgc.compiler.backends.html import pages
from sgc.compiler.diagnostics import TITLES

asset = partial(pages.asset, __package__)
_template = pages.templates(__package__).get_template


def body(bench: Bench, notices: list[str], trouble: str = "") -> str:
    """The part of the page that changes. With `trouble`, the rest is out of date."""
    messages = {sheet.path: bench.messages(sheet) for sheet in bench.sheets}
    results = [failure for sheet in bench.sheets for _, failure in sheet.results or ()]
    cards = [card for sheet in bench.sheets for card in sheet.cards]
    return _template("bench.jinja").render(
        sheets=[one for one in bench.sheets if one.cards or one.tests or messages[one.path]],
        faces=bench.faces,
        playable={one.source.name for one in bench.program.generals} if bench.program else (),
        messages=messages,
        notices=notices,
        trouble=trouble,
        not_read=bench.not_read,
        is_testing=any(one.is_testing for one in bench.sheets),
        titles=TITLES,
        errors=sum(one.is_error for some in messages.values() for one in some),
        paper=sum(one.paper for card in cards for _, one in card.texts),
        failed=sum(failure is not None for failure in results),
        passed=results.count(None),
    )


def whole(inner: str, version: str) -> str:
    return _template("page.jinja").render(inner=inner, version=version)
