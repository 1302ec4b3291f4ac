"""Reads a card as a test names it: 【杀】, 【杀♠7】 or 【杀黑桃7】."""

import re
from functools import cache

from sgc.compiler.check.world import World
from sgc.compiler.syntax.definitions import RANKS, bad_rank
from sgc.compiler.syntax.folding import fold
from sgc.compiler.syntax.lexicon import lexicon
from sgc.compiler.syntax.tree import Word
from sgc.runtime.model.terms import COLOURS
from sgc.runtime.scenario.model import CardSpec


@cache
def _suits() -> dict[str, str]:
    return {spelling: suit for suit in COLOURS for spelling in lexicon().spellings(suit)}


def face_of(text: str) -> re.Match[str] | None:
    """Its name, suit and rank."""
    return re.fullmatch(rf"(.+?)\s*({'|'.join(_suits())})\s*([0-9]+|[AJQKajqk])?", text)


def card_spec(world: World, word: Word, events: bool = False) -> CardSpec:
    look_up = world.any_card if events else world.card
    face = face_of(fold(word.text))
    if word.text in world.cards or face is None:
        return CardSpec(look_up(word).name)
    card = look_up(Word(word.kind, world.spelling("CARD", word.text[: face.end(1)]), word.span))
    if face[3] and face[3].upper() not in RANKS:
        raise bad_rank(word)
    return CardSpec(card.name, _suits()[face[2]], RANKS[face[3].upper()] if face[3] else None)


def bare_name(typed: str) -> str:
    """Without its suit and rank."""
    face = face_of(typed)
    return face[1] if face else typed
