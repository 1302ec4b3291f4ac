"""What stands at a place in a file, and where it is defined."""

from collections.abc import Iterator

from sgc.compiler.check.specs import card_spec
from sgc.compiler.check.world import World
from sgc.compiler.diagnostics import Fault
from sgc.compiler.source import Span
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.definitions import ParsedFile
from sgc.compiler.syntax.folding import name_key
from sgc.compiler.syntax.lines import TERRAINS
from sgc.compiler.syntax.outline import Line, walk


def nodes_at(parsed: ParsedFile, line: int, column: int) -> list[tree.Node]:
    """Innermost first. At the very end of the line, those of its last character."""
    if (reading := parsed.readings.get(line)) is None:
        return []
    column -= column == reading.line.span.end
    return [node for node in tree.nodes(reading.phrase) if node.span.covers(line, column)][::-1]


def units(parsed: ParsedFile) -> Iterator[tuple[tree.Definition, Line]]:
    """Each definition and then each of its skills, with the line that heads it."""
    for top, definition in parsed.blocks.items():
        if definition:
            yield definition, top
        if isinstance(definition, tree.GeneralDef):
            headers = {line.span.line: line for line in top.children}
            yield from ((skill, headers[skill.span.line]) for skill in definition.skills)


def last_line(heading: Line) -> Line:
    return last_line(heading.children[-1]) if heading.children else heading


def around(parsed: ParsedFile, line: int) -> list[tuple[tree.Definition, Line]]:
    """The definition that a line is in, and then the skill, if it is in one."""
    return [
        (one, heading)
        for one, heading in units(parsed)
        if heading.span.line <= line <= last_line(heading).span.line
    ]


def named_by(world: World, parsed: ParsedFile, word: tree.Word) -> tree.Definition | None:
    owners = [one for one, _ in around(parsed, word.span.line)]
    try:
        match word.kind:
            case "CARD" if word.text not in world.skills or word.text in world.cards:
                return world.cards[card_spec(world, word, events=True).name]
            case "CARD" | "SKILL":
                asking = next((one for one in owners if isinstance(one, tree.GeneralDef)), None)
                return world.skill(word, asking)
            case "LABEL":
                return world.generals.get(word.text)
            case "QUOTED":
                return world.traits.get(word.text)
    except Fault:
        pass
    return None


def definition_at(world: World, parsed: ParsedFile, line: int, column: int) -> Span | None:
    word = next(iter(nodes_at(parsed, line, column)), None)
    if not isinstance(word, tree.Word):
        return None
    if named := named_by(world, parsed, word):
        return named.span
    givers = {"PILE": world.piles, "MARK": world.marks, "TOKEN": world.tokens}
    if word.kind in givers:
        return giver.span if (giver := givers[word.kind].get(word.text)) else None
    if word.kind in ("usual_terrain", *TERRAINS):
        return terrain.span if (terrain := world.terrains.get(word.text)) else None
    headings = [heading for _, heading in around(parsed, line)[-1:]]
    readings = [parsed.readings.get(one.span.line) for one in walk(headings)]
    for phrase in tree.phrases([reading.phrase for reading in readings if reading]):
        if (own := _introduced(phrase, word.kind)) and name_key(own.text) == name_key(word.text):
            return own.span
    return None


def _introduced(phrase: tree.Phrase, kind: str) -> tree.Word | None:
    """The X, the 代号 or the test's label that a phrase brings in."""
    if (kind, phrase.name) in (("VARIABLE", "define"), ("PIECE", "seat"), ("PIECE", "role_seat")):
        return phrase.word(0 if kind == "VARIABLE" else 1)
    last = (
        phrase.parts[-1] if phrase.name.endswith(("_piece", "_pieces")) and phrase.parts else None
    )
    return last if isinstance(last, tree.Word) and last.kind == kind == "ALIAS" else None
