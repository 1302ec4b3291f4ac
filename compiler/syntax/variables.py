"""Cards define X anew for each effect. Here each further X gets a letter of its own."""

from typing import NamedTuple

from sgc.compiler.syntax.tree import Clause, Define, Node, Phrase, Word, phrases, walk, words

LETTERS = "XYZW"
_ENDS_SENTENCE = ("stop", "semicolon", "afterwards", "numbered")
_BEGINS_ABILITY = ("when", "during", "limit", "label", "numbered")


class _Place(NamedTuple):
    ability: int
    sentence: int
    part: int


def tell_apart(parts: list[Phrase], before: list[Clause]) -> None:
    """Renames the words of one line. Only a definition in brackets belongs to its own sentence."""
    earlier = {one.variable for one in walk(before) if isinstance(one, Define)}
    placed = _placed(parts)
    taken = earlier | {word.text for _, word, _ in placed}
    for letter in LETTERS:
        own = [(place, word, defines) for place, word, defines in placed if word.typed == letter]
        definitions = {place: word for place, word, defines in own if defines}
        uses: dict[_Place, list[Word]] = {place: [] for place in definitions}
        for place, word, defines in own:
            if definitions and not defines:
                uses[_definition_of(place, [*definitions])].append(word)
        if not all(uses.values()):
            continue
        for place in [*definitions][letter not in earlier :]:
            fresh = next((one for one in LETTERS if one not in taken), letter)
            taken.add(fresh)
            for word in (definitions[place], *uses[place]):
                word.text = fresh


def define(value: Node, line: Phrase, block: list[Clause]) -> Word:
    """Gives a number that the text has left unnamed a letter of its own."""
    taken = {word.text for word in words((line, block)) if word.kind == "VARIABLE"}
    taken |= {one.variable for one in walk(block) if isinstance(one, Define)}
    letter = next((one for one in LETTERS if one not in taken), LETTERS[-1])
    block.append(Define(value.span, letter, value))
    return Word("VARIABLE", letter, value.span)


def _placed(parts: list[Phrase]) -> list[tuple[_Place, Word, bool]]:
    """Each X or Y, with whether it is the one that brackets define."""
    found, ability, sentence = [], 0, 0
    for index, part in enumerate(parts):
        is_first = not index or parts[index - 1].name in _ENDS_SENTENCE
        ability += is_first and part.name in _BEGINS_ABILITY
        sentence += is_first and part.name != "aside"
        defines = [one for one in phrases(part) if one.name == "define" and part.name == "aside"]
        heads = [one.parts[0] for one in defines]
        variables = (word for word in words(part) if word.kind == "VARIABLE")
        found += [(_Place(ability, sentence, index), word, word in heads) for word in variables]
    return found


def _definition_of(use: _Place, definitions: list[_Place]) -> _Place:
    """The next one, unless the last is nearer by sentence or by ability."""
    last = max((one for one in definitions if one < use), default=None)
    following = min((one for one in definitions if one >= use), default=None)
    if last and following:
        is_nearer = following.sentence == use.sentence or last.ability != use.ability
        return following if is_nearer else last
    return last or definitions[0]
