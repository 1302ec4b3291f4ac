"""Which cards to print."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from sgc.compiler import ir
from sgc.compiler.backends.legend import needs_explaining
from sgc.compiler.backends.manifest import FORMAT, manifest
from sgc.compiler.backends.print import faces, ground
from sgc.compiler.backends.print.changes import has_new_map, unchanged
from sgc.compiler.backends.print.faces import Face
from sgc.compiler.syntax.files import reason
from sgc.compiler.syntax.folding import name_key
from sgc.compiler.syntax.tree import Style

_USUAL_GENERALS_ON_MAP = 2


class BadSelection(Exception):
    """Its text is a message for the designer."""


@dataclass(frozen=True)
class Selection:
    """A card is printed if it meets every condition that is given."""

    packs: tuple[str, ...] = ()
    factions: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    replacements: bool = False
    since: Path | None = None


class _Piece(NamedTuple):
    face: Face
    pack: str
    row: ir.DeckRow | None = None
    factions: tuple[str, ...] = ()


def select(program: ir.Program, wanted: Selection, style: Style | None = None) -> list[Face]:
    """A face for each physical card. Only `since` can leave none without being a mistake."""
    pieces = list(_pieces(program, style))
    # A card that is in no deck is printed only when asked for by name.
    dealt = {row.name for row in program.deck}
    spare = [
        _Piece(faces.card_face(program, c), c.pack)
        for c in program.cards
        if c.source.name not in dealt
    ]
    titles = {name: pack.title for name, pack in program.packs.items()}
    named = _known("卡包", wanted.packs, [*titles, *titles.values()])
    packs = {name for name, title in titles.items() if named & {name, title}}
    factions = _known("势力", wanted.factions, (one for piece in pieces for one in piece.factions))
    names = _known("牌", wanted.names, (piece.face.name for piece in pieces + spare))
    pieces = [
        piece
        for piece in pieces + spare * bool(names)
        if (not packs or piece.pack in packs)
        and (not factions or factions.intersection(piece.factions))
        and (not names or piece.face.name in names)
        and (not wanted.replacements or _is_replacement(piece))
    ]
    if not pieces:
        narrowed = wanted != Selection(since=wanted.since)
        raise BadSelection("没有同时符合这些条件的牌。" if narrowed else "没有可以打印的牌。")
    if wanted.since:
        pieces = _changed(pieces, program, wanted.since)
    return [piece.face for piece in pieces]


def _pieces(program: ir.Program, style: Style | None) -> Iterator[_Piece]:
    cards = {card.source.name: card for card in program.cards}
    order = {name: index for index, name in enumerate(cards)}
    for general in program.generals:
        face = faces.general_face(program, general, style)
        yield _Piece(face, general.pack, factions=general.source.factions)
    drawn = {row: faces.card_face(program, cards[row.name], row) for row in program.deck}
    for row in sorted(program.deck, key=lambda row: (order[row.name], row.suit, row.rank)):
        yield _Piece(drawn[row], cards[row.name].pack, row)
    for event in program.events:
        yield _Piece(faces.card_face(program, event), event.pack)
    if program.mode:
        yield from _for_the_table(program, program.mode)
        return
    numbers = program.rules.numbers if program.rules else {}
    pack = program.rules.span.file.pack if program.rules else ""
    if program.generals:
        # Everyone on the map can end up in one encounter.
        fighters = 1 + numbers.get("generals_on_map", _USUAL_GENERALS_ON_MAP)
        health = faces.health_face(faces.most_health(one.source.max_hp for one in program.generals))
        yield from [_Piece(health, pack)] * min(2 * fighters, max(len(program.generals), 2))
    yield from (_Piece(face, pack) for face in ground.durability_faces(program) if program.rules)


def _for_the_table(program: ir.Program, mode: ir.Mode) -> Iterator[_Piece]:
    """A role card and a 体力 card for each seat."""
    pack, seats = mode.source.span.file.pack, Counter(mode.seating(mode.players))
    for role in sorted(
        mode.roles, key=lambda one: [*seats, one.source.name].index(one.source.name)
    ):
        if count := seats[role.source.name]:
            yield from [_Piece(faces.role_face(mode, role), pack)] * count
    extra = max(role.source.extra_hp for role in mode.roles)
    most = faces.most_health(one.source.max_hp + extra for one in program.generals)
    yield from [_Piece(faces.health_face(most), pack)] * mode.players


def _is_replacement(piece: _Piece) -> bool:
    return piece.row.name != piece.row.original if piece.row else piece.face.kind == faces.EVENT


def _known(noun: str, given: Iterable[str], existing: Iterable[str]) -> set[str]:
    """A name may itself hold a comma, so a list is split only if it is not one."""
    by_key = {name_key(name): name for name in existing}
    found = set()
    for text in given:
        parts = [text] if name_key(text) in by_key else re.split("[,，、]", text)
        for part in [one.strip(" 【】") for one in parts if one.strip()] or [text]:
            if name_key(part) not in by_key:
                near = get_close_matches(part, by_key.values(), cutoff=0.4)
                choices = near if noun == "牌" else list(by_key.values())
                hint = f"可以选：{'、'.join(choices)}。" if choices else ""
                raise BadSelection(f"没有叫“{part}”的{noun}。{hint}")
            found.add(by_key[name_key(part)])
    return found


def map_has_changed(program: ir.Program, path: Path) -> bool:
    with _reading(path) as old:
        return has_new_map(old, _as_read(program), needs_explaining(program))


def _as_read(program: ir.Program) -> Any:
    return json.loads(json.dumps(manifest(program)))


@contextmanager
def _reading(path: Path) -> Iterator[Any]:
    try:
        old = json.loads(path.read_bytes())
        if old["format"] != FORMAT:
            raise ValueError(old["format"])
        yield old
    except OSError as error:
        raise BadSelection(f"无法读取 {path}：{reason(error)}。") from None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise BadSelection(f"{path} 不是 sgc build 生成的 manifest.json。") from None


def _changed(pieces: list[_Piece], program: ir.Program, path: Path) -> list[_Piece]:
    with _reading(path) as old:
        same = unchanged(old, _as_read(program))
        owned = Counter((row["name"], row["suit"], row["rank"]) for row in old["deck"])
    changed = []
    for piece in pieces:
        is_owned = (piece.face.kind, piece.face.name) in same
        if row := piece.row:
            owned[key := (row.name, row.suit, row.rank)] -= 1
            is_owned = is_owned and owned[key] >= 0
        if not is_owned:
            changed.append(piece)
    return changed
