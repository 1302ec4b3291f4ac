"""One entry for each phrase of the grammar: its parts, wording, Python, example and meaning."""

from sgc.compiler.syntax.tree import Part, Phrase
from sgc.compiler.vocabulary import actions, cards, changes, conditions, modifiers, pieces, timings
from sgc.compiler.vocabulary.entry import Entry

ENTRIES: dict[str, Entry] = {
    entry.name: entry
    for module in (pieces, cards, conditions, actions, changes, timings, modifiers)
    for entry in module.ENTRIES
}


def parts_of(phrase: Phrase) -> dict[str, Part]:
    """A phrase's parts by their names in its entry."""
    names = (slot.name for slot in ENTRIES[phrase.name].slots)
    return dict(zip(names, phrase.parts, strict=True))
