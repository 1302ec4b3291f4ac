"""What the page's search has to know about characters. It reads the texts from the page itself."""

from collections.abc import Iterator

from sgc.compiler.backends.html.entries import Catalogue
from sgc.compiler.backends.rules_summary import Section
from sgc.compiler.pinyin import all_readings, readings
from sgc.compiler.syntax.folding import fold, traditional_forms


def dictionary(catalogue: Catalogue, rules: list[Section]) -> dict[str, dict[str, str]]:
    """By character, so it stays small however many entries there are."""
    skills = [skill for general in catalogue.generals for skill in general.skills]
    cards = [*catalogue.cards, *catalogue.events]
    of_map = [*catalogue.terrains, *catalogue.map_rules]
    names = [one.name for group in (catalogue.generals, skills, cards, of_map) for one in group]
    in_names = set("".join(names))
    sounds: dict[str, dict[str, None]] = {}
    for char in sorted(in_names.union(*_texts(catalogue, rules))):
        # Names keep old readings alive, which would only mislead in ordinary text.
        found = all_readings(char) if char in in_names else readings(char)
        sounds.setdefault(fold(char), {}).update(dict.fromkeys(found))
    return {
        "sounds": {char: " ".join(found) for char, found in sounds.items() if found},
        "simple": {old: new for old, new in traditional_forms().items() if new in sounds},
    }


def _texts(catalogue: Catalogue, rules: list[Section]) -> Iterator[str]:
    cards = [*catalogue.cards, *catalogue.events]
    wordings = [skill.wording for general in catalogue.generals for skill in general.skills]
    of_map = [*catalogue.terrains, *catalogue.map_rules]
    wordings += [one.wording for one in of_map]
    yield from ["地形 地图规则 胜利条件 分属双方"] * bool(of_map)
    yield from (one.key.purpose for one in catalogue.terrains)
    for wording in wordings + [card.wording for card in cards]:
        yield from (part for text in (wording.text, *wording.rulings) for part, _ in text)
    yield from (text for card in cards for text in (card.category, *card.traits))
    yield from (text for section in rules for text in (section.title, *section.points))
    yield from (name for general in catalogue.generals for name in general.factions)
    for look in (one.look for one in (*catalogue.generals, *cards, *of_map)):
        yield from (look.title, look.artist, look.designer, *look.quotes)
    yield from catalogue.tags + catalogue.packs
