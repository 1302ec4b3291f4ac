"""The workbench as HTML."""

from functools import cache
from importlib.resources import files

import jinja2

from sgc.compiler.cli.messages import TITLES
from sgc.compiler.workbench.bench import Bench


def asset(name: str) -> str:
    return files(__package__).joinpath("templates", name).read_text(encoding="utf-8")


@cache
def _template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.from_string(asset(name))


def body(bench: Bench, notices: list[str]) -> str:
    """The part of the page that changes."""
    messages = {sheet.path: bench.messages(sheet) for sheet in bench.sheets}
    results = [failure for sheet in bench.sheets for _, failure in sheet.results or ()]
    return _template("bench.jinja").render(
        sheets=[one for one in bench.sheets if one.cards or one.tests or messages[one.path]],
        faces=bench.faces,
        messages=messages,
        notices=notices,
        titles=TITLES,
        errors=sum(one.is_error for some in messages.values() for one in some),
        failed=sum(failure is not None for failure in results),
        passed=results.count(None),
    )


def whole(inner: str, version: str) -> str:
    return _template("page.jinja").render(inner=inner, version=version)
