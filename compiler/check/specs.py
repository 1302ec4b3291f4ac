"""Reads a card as a test names it: 【杀】, 【杀♠7】 or 【杀黑桃7】."""

import re

from sgc.compiler.check.world import World
from sgc.compiler.syntax.definitions import RANKS, bad_rank
from sgc.compiler.syntax.folding import fold
from sgc.compiler.syntax.lexicon import lexicon
from sgc.compiler.syntax.tree import Word
from sgc.runtime.model.terms import COLOURS
from sgc.runtime.scenario.model import CardSpec

_SUITS = {spelling: suit for suit in COLOURS for spelling in lexicon().spellings(suit)}
FACE = re.compile(rf"(.+?)\s*({'|'.join(_SUITS)})\s*([0-9]+|[AJQKajqk])?")


def card_spec(world: World, word: Word, events: bool = False) -> CardSpec:
    look_up = world.any_card if events else world.card
    face = FACE.fullmatch(fold(word.text))
    if word.text in world.cards or face is None:
        return CardSpec(look_up(word).name)
    card = look_up(Word(word.kind, world.spelling("CARD", word.text[: face.end(1)]), word.span))
    if face[3] and face[3].upper() not in RANKS:
        raise bad_rank(word)
    return CardSpec(card.name, _SUITS[face[2]], RANKS[face[3].upper()] if face[3] else None)


def bare_name(typed: str) -> str:
    """Without its suit and rank."""
    face = FACE.fullmatch(typed)
    return face[1] if face else typed
