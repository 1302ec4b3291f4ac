"""The reference page: one HTML file that needs nothing else."""

from collections import Counter
from collections.abc import Callable, Iterable
from importlib.resources import files
from typing import TypeVar

from sgc.compiler import ir
from sgc.compiler.syntax.definitions import RULE_NUMBERS
from sgc.runtime.model.board import SIDE_NAMES, Board
from sgc.runtime.model.terms import COLOURS, RANK_LETTERS, Category, Terrain

T = TypeVar("T")
_FACTIONS = {"蜀": "shu", "魏": "wei", "吴": "wu", "群": "qun"}
_SUIT_SIGNS = {"黑桃": "♠", "红桃": "♥", "梅花": "♣", "方块": "♦"}


def emit_reference(program: ir.Program, mark: str) -> str:
    import jinja2

    templates = files(__package__).joinpath("templates")
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    page = environment.from_string(templates.joinpath("index.jinja").read_text(encoding="utf-8"))
    counts = Counter(row.name for row in program.deck)
    by_category = _group(program.cards, lambda card: card.source.category)
    return page.render(
        mark=mark,
        style=templates.joinpath("reference.css").read_text(encoding="utf-8"),
        program=program,
        factions=_group(program.generals, lambda general: general.source.faction),
        faction_styles=_FACTIONS,
        categories={name: by_category[name] for name in Category if name in by_category},
        counts=counts,
        originals=_originals(program),
        suits=_SUIT_SIGNS,
        colours=COLOURS,
        ranks={rank: RANK_LETTERS.get(rank, str(rank)) for rank in range(1, 14)},
        deck=_group(program.deck, lambda row: f"{row.suit}{row.rank}"),
        board=Board(*program.board.rows) if program.board else None,
        terrain_styles={terrain: terrain.name.lower() for terrain in Terrain},
        side_names=SIDE_NAMES,
        rule_labels={name: label for label, (name, _) in RULE_NUMBERS.items()},
    )


def _group(items: Iterable[T], key: Callable[[T], str]) -> dict[str, list[T]]:
    groups: dict[str, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def _originals(program: ir.Program) -> dict[str, list[str]]:
    """For each replacement, the cards whose places it takes in the deck."""
    groups = _group((row for row in program.deck if row.name != row.original), lambda row: row.name)
    return {name: list(dict.fromkeys(r.original for r in rows)) for name, rows in groups.items()}
