"""What one seat sees, as the page's JSON. docs/internals/table.md describes that."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from sgc.compiler.apps.playing import lines
from sgc.runtime import CardView, PieceView, View
from sgc.runtime.model.secrecy import UNSEEN_GENERAL
from sgc.runtime.model.table import seat_name
from sgc.runtime.views.happenings import Seen
from sgc.runtime.views.view import HIDDEN

Json = dict[str, Any]
_LAST_DISCARDS = 12
_AS_THEY_ARE = (
    *("name", "hp", "max_hp", "role", "distance", "face_up", "fighting", "cell"),
    *("shield", "flipped", "chained", "marks", "hand_size"),
)
_LEVELS = {lines.STRATEGIC_TURN: 0, lines.TURN: 1}


def face(card: CardView | None) -> Json:
    return card._asdict() if card else {"name": None, "suit": "", "rank": None}


def card_id(place: str, card: CardView | None, twin: int) -> str:
    """It says no more than the face does. Cards that are alike are numbered as they lie."""
    return f"{place}/{f'{card.name}{card.suit}{card.rank or 0}' if card else ''}/{twin}"


def cards(place: str, faces: Iterable[CardView | None]) -> list[Json]:
    found, met = [], Counter[CardView | None]()
    for card in faces:
        found.append({"id": card_id(place, card, met[card]), **face(card)})
        met[card] += 1
    return found


def zones(piece: PieceView) -> dict[str, Sequence[CardView | None]]:
    hand = piece.exposed if piece.hand is None else piece.hand
    piled = [card for _, card in piece.piles]
    return {"hand": hand, "equipment": piece.equipment, "delayed": piece.delayed, "pile": piled}


def log_line(line: str) -> Json:
    mark, _, rest = line.partition(" ")
    return {
        "text": lines.shortened(rest if mark in _LEVELS else line),
        "level": _LEVELS.get(mark, 2),
    }


def happening(seen: Seen, line: str, ids: Sequence[str]) -> Json:
    pieces = [ids[number] for number in seen.pieces]
    facts = {
        "who": pieces[0] if pieces else None,
        "targets": pieces[1:] or None,
        "cards": [*map(face, seen.cards)] or None,
        **{key: getattr(seen, key) for key in ("name", "amount", "cell", "side")},
    }
    told = {
        "kind": seen.kind.name.lower() if seen.kind else "other",
        "text": log_line(line)["text"],
    }
    return told | {key: value for key, value in facts.items() if value is not None}


class Scene:
    """One moment for one viewer. `ids` are the pieces' aliases, by their numbers."""

    def __init__(self, view: View, ids: Sequence[str], log: Sequence[str], length: int) -> None:
        self.view, self.ids = view, ids
        # The log goes on growing.
        self._log, self._length = log, length

    @property
    def log(self) -> list[str]:
        return list(self._log[: self._length])

    @cached_property
    def pieces(self) -> dict[int, PieceView]:
        return {one.number: one for one in (*self.view.pieces, *self.view.dead)}

    def id_of(self, number: int | None) -> str | None:
        return None if number is None else self.ids[number]

    def order(self, number: int) -> tuple[int, str]:
        """Pieces are listed by this, since their numbers would tell the face-down ones apart."""
        seat = self.pieces[number].seat
        return self.pieces[number].side if seat is None else seat, self.ids[number]

    def name(self, number: int | None, placed: bool = False) -> str:
        if (piece := self.pieces.get(-1 if number is None else number)) is None:
            return ""
        if piece.name or piece.seat is not None:
            return piece.name or seat_name(piece.seat or 0)
        return f"{UNSEEN_GENERAL}（{piece.cell or '待命'}）"

    def card(self, card: CardView) -> str:
        return f"【{f'{card.name} {lines.face_of(card)}'.rstrip()}】"

    def cell(self, cell: str) -> str:
        return cell

    def discards(self) -> list[Json]:
        return cards("discard", self.view.discard)

    def drawn(self) -> Json:
        view, is_seated = self.view, self.view.mover < 0
        listed = self.pieces if is_seated else [one.number for one in view.pieces]
        return {
            "pieces": [self._piece(self.pieces[n]) for n in sorted(listed, key=self.order)],
            "current": self.id_of(view.current),
            "phase": view.phase and str(view.phase),
            "round": view.round,
            "fighters": [self.ids[number] for number in view.fighters],
            "deck": view.deck_size,
            "top_event": view.top_event,
            "discard": {
                "size": len(view.discard),
                "cards": cards("discard", view.discard[-_LAST_DISCARDS:]),
            },
            "processing": cards("processing", view.processing),
            "shown": cards("shown", view.shown),
            "map": None if is_seated else self._map(),
        }

    def _map(self) -> Json:
        view = self.view
        return {
            "mover": view.mover,
            "points": view.points,
            "turn": view.strategic_turn,
            "owed": list(view.points_owed),
            "durability": view.durability,
            "closed": list(view.closed),
            "patches": [
                dict(zip(("cell", "terrain", "side"), x, strict=True)) for x in view.patches
            ],
            "tokens": [one._asdict() for one in view.tokens],
            "holds": [one._asdict() for one in view.holds],
            "picks": [list(names) for names in view.picks],
        }

    def _piece(self, piece: PieceView) -> Json:
        alias, is_seated = self.ids[piece.number], piece.seat is not None
        held = {zone: cards(f"{alias}/{zone}", some) for zone, some in zones(piece).items()}
        piles: dict[str, list[Json]] = {}
        for (name, _), card in zip(piece.piles, held.pop("pile"), strict=True):
            piles.setdefault(name, []).append(card)
        return {
            "id": alias,
            "label": self.name(piece.number) if piece.name or is_seated else UNSEEN_GENERAL,
            "seat": piece.number if is_seated else piece.side,
            "side": None if piece.side == HIDDEN else piece.side,
            "place": piece.seat,
            "lord": piece.is_lord,
            "alive": all(one is not piece for one in self.view.dead),
            "abolished": [*map(str, piece.abolished)],
            "skills": list(piece.skills),
            **{key: getattr(piece, key) for key in _AS_THEY_ARE},
            **held,
            "piles": [{"name": name, "cards": some} for name, some in piles.items()],
        }
