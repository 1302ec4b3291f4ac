"""Finds the deeds that a build asks about afterwards, so that play need not record the rest."""

import re
from collections.abc import Iterable

from sgc.runtime.model.terms import Deed

_DECLARED = re.compile(r"\bdeeds=\((?:\s*rt\.Deed\.\w+,?)+\s*\)")
_NAMED = re.compile(r"rt\.Deed\.(\w+)")


def recalled(modules: Iterable[str]) -> list[str]:
    """Code names a deed either to declare a timing or to ask about the past."""
    named = {name for source in modules for name in _NAMED.findall(_DECLARED.sub("", source))}
    # The card used last is asked about without naming a deed.
    named.add(Deed.USED.name)
    return [f"rt.Deed.{deed.name}" for deed in Deed if deed.name in named]
