"""The reference page: one HTML file that needs nothing else."""

from base64 import b64encode
from hashlib import sha256

from sgc.compiler import ir
from sgc.compiler.backends import look, tables
from sgc.compiler.backends.html import pages, search
from sgc.compiler.backends.html.entries import Catalogue
from sgc.compiler.backends.html.links import Links, anchor
from sgc.compiler.backends.rules_summary import summary, tag_meanings

_PACKAGE = "sgc.compiler.backends.html"
_STYLES = ("page.css", "entries.css", "tables.css", "print.css")


def emit_reference(program: ir.Program, mark: str) -> str:
    environment = pages.templates(_PACKAGE, keep_trailing_newline=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.globals["tag_meanings"] = tag_meanings(program)
    environment.globals["anchor"] = anchor
    links = Links(program)
    catalogue = Catalogue(program, links)
    rules = summary(program)
    theme = environment.get_template("theme.jinja").render(
        look=look, factions=catalogue.factions, given=program.colours, legend=catalogue.legend
    )
    style = "".join([theme, *(pages.asset(_PACKAGE, name) for name in _STYLES)])
    script = pages.asset(_PACKAGE, "search.js")
    named = program.mode or program.rules
    return environment.get_template("index.jinja").render(
        mark=mark,
        policy=_policy(style, script),
        style=style,
        script=script,
        title=named.name if named and named.name != "规则" else "三国杀",
        program=program,
        catalogue=catalogue,
        links=links,
        suits=tables.SUITS,
        deck=tables.deck(program),
        board=tables.board(program),
        numbers=tables.numbers(program),
        rules=rules,
        dictionary=search.dictionary(catalogue, rules),
    )


def _policy(style: str, script: str) -> str:
    """The browser may run this style and this script, and may fetch nothing."""
    style_hash, script_hash = (
        b64encode(sha256(text.encode("utf-8")).digest()).decode("ascii") for text in (style, script)
    )
    return (
        f"default-src 'none'; img-src data:; style-src 'sha256-{style_hash}'; "
        f"script-src 'sha256-{script_hash}'; base-uri 'none'; form-action 'none'"
    )
