"""The Lark grammar of the .sg language, loaded as plain rules."""

from contextlib import suppress
from functools import cache
from importlib.resources import files

from sgc.grammar.rules import Grammar, Rule, expand
from sgc.grammar.stored import fetch, keep, key_of

START_RULES = (
    *("top_line", "member_line", "card_text"),
    *("deck_line", "map_line", "rule_line", "mode_line", "test_line", "seated_line"),
)
# A file can extend the rules of those before it.
STRUCTURE = ("sg", "clauses", "timings", "folded", "texts")
PHRASES = (
    *("pieces", "numbers", "conditions", "cards", "times"),
    *("using", "moving", "health", "status", "rates", "cells", "map"),
)


def read(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


@cache
def source(parts: tuple[str, ...] = (*STRUCTURE, *PHRASES, "slashes")) -> str:
    return "\n".join(read(f"{name}.lark") for name in parts)


def version() -> str:
    return key_of(read("rules.py"), *START_RULES, source())


@cache
def load() -> Grammar:
    """Expanding the rules takes longer than a whole compile, so they are kept between runs."""
    with suppress(TypeError, ValueError):
        rules, *rest = fetch(version())
        return Grammar([Rule(*one) for one in rules], *rest)
    keep(version(), built := expand(source(), START_RULES))
    return built
