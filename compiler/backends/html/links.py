"""Anchors, and the names in a text that lead to them."""

import re
from collections.abc import Iterator, Sequence

from sgc.compiler import ir
from sgc.compiler.backends.legend import legend
from sgc.compiler.syntax.folding import name_key
from sgc.compiler.syntax.tree import Word

_NAMED = re.compile("(【[^【】]+】|〖[^〖〗]+〗)")
# Pieces of a text, each with the anchor that it leads to or "".
Linked = list[tuple[str, str]]


def anchor(kind: str, *names: str) -> str:
    """Made of the names alone, so it outlives other edits. No two names escape alike."""
    return "-".join([kind, *("".join(map(_escaped, name)) for name in names)])


def _escaped(char: str) -> str:
    return char if char.isalnum() else f"_{ord(char):x}_"


def skill_anchor(general: ir.General, skill: ir.Skill) -> str:
    return anchor("skill", general.source.name, skill.source.name)


class Links:
    def __init__(self, program: ir.Program) -> None:
        self._cards = {
            name_key(card.source.name): anchor("card", card.source.name)
            for card in program.cards + program.events
        }
        self._terrains = {
            name_key(key.name): anchor("terrain", key.name)
            for key in legend(program)
            if not key.is_usual
        }
        rules = [one.source.name for one in program.map_rules if program.ground]
        self._skills = self._terrains | {name_key(one): anchor("rule", one) for one in rules}
        for general in reversed(program.generals):
            self._skills.update(_skills_of(general))

    def split(self, text: str, owner: ir.General | None = None) -> Linked:
        """Of two skills with one name, the owner's is meant, or else the first."""
        return [
            (part, self._target(part, owner) if index % 2 else "")
            for index, part in enumerate(_NAMED.split(text))
            if part
        ]

    def with_terrains(self, text: Linked, words: Sequence[Word]) -> Linked:
        """A terrain has no brackets, so only those that the sentences name are looked for."""
        named = {word.text for word in words if word.kind.endswith("TERRAIN")}
        names = sorted((n for n in named if name_key(n) in self._terrains), key=len, reverse=True)
        if not names:
            return text
        pattern = re.compile(f"({'|'.join(map(re.escape, names))})")
        return [
            (piece, self._terrains[name_key(piece)] if index % 2 else target)
            for part, target in text
            for index, piece in enumerate([part] if target else pattern.split(part))
            if piece
        ]

    def _target(self, bracketed: str, owner: ir.General | None) -> str:
        key = name_key(bracketed[1:-1])
        card = self._cards.get(key, "")
        if card and bracketed[0] == "【":
            return card
        # In a ruling, either kind of name may be in either kind of bracket.
        own = dict(_skills_of(owner)) if owner else {}
        return own.get(key) or self._skills.get(key) or card


def _skills_of(general: ir.General) -> Iterator[tuple[str, str]]:
    return ((name_key(one.source.name), skill_anchor(general, one)) for one in general.skills)
