"""Reads a card as a test names it: 【杀】, 【杀♠7】 or 【杀黑桃7】."""

import re

from sgc.compiler.check.world import World
from sgc.compiler.diagnostics import Fault
from sgc.compiler.read.outline import fold
from sgc.compiler.syntax.definitions import RANKS
from sgc.compiler.syntax.tree import Word
from sgc.grammar.spellings import SYNONYMS
from sgc.runtime.model.terms import COLOURS
from sgc.runtime.scenario.model import CardSpec

_SUITS = {spelling: suit for suit in COLOURS for spelling in (suit, *SYNONYMS[suit])}
# A suit symbol may come with the selector that makes it an emoji.
_FACE = re.compile(rf"(.+?)\s*({'|'.join(_SUITS)})\ufe0f?\s*([0-9]+|[AJQKajqk])?")


def card_spec(world: World, word: Word, events: bool = False) -> CardSpec:
    look_up = world.any_card if events else world.card
    face = _FACE.fullmatch(fold(word.text))
    if word.text in world.cards or face is None:
        return CardSpec(look_up(word).name)
    card = look_up(Word(word.kind, word.text[: face.end(1)], word.span))
    if face[3] and face[3].upper() not in RANKS:
        raise Fault(word.span, "bad-number", "点数应是1到13，或A、J、Q、K。")
    return CardSpec(card.name, _SUITS[face[2]], RANKS[face[3].upper()] if face[3] else None)
