"""The Lark grammar of the .sg language, loaded as plain rules."""

import json
import os
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from tempfile import NamedTemporaryFile

from sgc.grammar.rules import Grammar, Rule, expand

START_RULES = (
    *("top_line", "member_line", "card_text"),
    *("deck_line", "map_line", "rule_line", "mode_line", "test_line", "seated_line"),
)
# A file can extend the rules of those before it.
STRUCTURE = ("sg", "clauses", "timings", "folded", "texts")
PHRASES = (
    *("pieces", "numbers", "conditions", "cards", "times"),
    *("using", "moving", "health", "status", "map"),
)


def read(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


@cache
def source(parts: tuple[str, ...] = (*STRUCTURE, *PHRASES, "slashes")) -> str:
    return "\n".join(read(f"{name}.lark") for name in parts)


@cache
def load() -> Grammar:
    """Expanding the rules takes longer than a whole compile, so they are kept between runs."""
    key = sha256(f"{read('rules.py')} {START_RULES} {source()}".encode()).hexdigest()[:16]
    # With no cache, or a broken one, they are simply expanded again.
    with suppress(OSError, RuntimeError, ValueError, TypeError):
        rules, *rest = json.loads((_cache_folder() / f"{key}.json").read_bytes())
        return Grammar([Rule(*one) for one in rules], *rest)
    built = expand(source(), START_RULES)
    with suppress(OSError, RuntimeError):
        _cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        # Another process may be reading, so the file appears whole or not at all.
        with NamedTemporaryFile(dir=_cache_folder(), delete=False) as partial:
            partial.write(json.dumps(built).encode())
        Path(partial.name).replace(_cache_folder() / f"{key}.json")
    return built


def _cache_folder() -> Path:
    """Never a shared temporary folder, nor one that depends on where the command is run."""
    base = Path(os.environ.get("LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME", ""))
    return (base if base.is_absolute() else Path.home() / ".cache") / "sgc"
