"""One entry for each phrase of the grammar: its parts, wording, meaning and example."""

from sgc.compiler.syntax.tree import Part, Phrase
from sgc.compiler.vocabulary import (
    card_facts,
    cards,
    cells,
    common,
    conditions,
    contests,
    damage,
    flow,
    health,
    kinds,
    manners,
    map,
    moved,
    moving,
    pieces,
    rates,
    skills,
    slots,
    status,
    times,
    use_changes,
    use_limits,
    use_timings,
    using,
)
from sgc.compiler.vocabulary.entry import Entry, TimingEntry, Verb

ENTRIES: dict[str, Entry] = {
    entry.name: entry
    for module in (
        pieces,
        cards,
        kinds,
        conditions,
        card_facts,
        flow,
        moving,
        moved,
        slots,
        using,
        manners,
        use_changes,
        use_timings,
        use_limits,
        damage,
        health,
        contests,
        status,
        rates,
        skills,
        times,
        cells,
        map,
    )
    for entry in module.ENTRIES
}
_DEEDS = [common.of_verb(one) for one in ENTRIES.values() if isinstance(one, Verb) and one.deed]
ENTRIES |= {one.name: one for one in _DEEDS}
# The operations that 不能 can forbid, which are possible only where it has not.
ACTS = {one.ban.act for one in ENTRIES.values() if isinstance(one, TimingEntry) and one.ban} - {""}


def verb_entry(verb: Phrase) -> Verb:
    entry = ENTRIES[verb.name]
    assert isinstance(entry, Verb)
    return entry


def timing_entry(deed: Phrase) -> TimingEntry:
    entry = ENTRIES[deed.name]
    assert isinstance(entry, TimingEntry)
    return entry


def parts_of(phrase: Phrase) -> dict[str, Part]:
    """A phrase's parts by their names in its entry."""
    names = (slot.name for slot in ENTRIES[phrase.name].slots)
    return dict(zip(names, phrase.parts, strict=True))
