"""What can come next at a place in a line: the words that the parser would accept there."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from sgc.compiler import pinyin
from sgc.compiler.check.world import World
from sgc.compiler.syntax import files, modes, tree
from sgc.compiler.syntax.automaton import automaton
from sgc.compiler.syntax.definitions import RULE_NUMBERS, ParsedFile, names_a_mode
from sgc.compiler.syntax.folding import fold, widen
from sgc.compiler.syntax.lexer import Search
from sgc.compiler.syntax.lexicon import lexicon
from sgc.compiler.syntax.members import FIELDS, Owner, kind_of
from sgc.compiler.syntax.outline import MAX_LINE_LENGTH, Line, comment_start, widths
from sgc.compiler.syntax.spacing import squeeze
from sgc.compiler.syntax.values import FACTIONS
from sgc.compiler.vocabulary.spelling import say
from sgc.grammar.samples import SAMPLES

_ROWS = {
    tree.DeckDef: "deck_line",
    tree.MapDef: "map_line",
    tree.RulesDef: "rule_line",
    tree.TestDef: "test_line",
}
_ALL_FIELDS = {key for keys in FIELDS.values() for key in keys if key}
# The longest word that can be half typed, in pinyin.
_LONGEST = 30


class Completion(NamedTuple):
    text: str
    # The column from which it replaces what has been typed.
    column: int
    is_name: bool


class _Context(NamedTuple):
    start: str
    pieces: tuple[str, ...] = ()
    # The keys that may begin the line, with "" for a sentence.
    fields: tuple[str, ...] = ("",)


def complete(world: World, parsed: ParsedFile, line: int, column: int) -> list[Completion]:
    typed = parsed.file.lines[line - 1][: column - 1]
    text = fold(typed).lstrip()
    margin = len(typed) - len(text)
    if comment_start(text) < len(text) or len(text) > MAX_LINE_LENGTH:
        return []
    contexts = _contexts(world, parsed, line, typed[:margin])
    squeezed, found = squeeze(text), dict[str, Completion]()
    for context, version in product(contexts, dict.fromkeys((text, squeezed.text))):
        for word, position, is_name in _words(world, version, context):
            start = position if version is text else squeezed.origins[position]
            one = Completion(word, margin + start + 1, is_name)
            # Finishing a word that is half typed comes before starting another.
            found[word] = min(one, found.get(word, one))

    def rank(one: Completion) -> tuple[int, list[int], int, str]:
        lead = f"\n{text[: one.column - margin - 1]}"
        uses = [-_uses(before + fold(one.text)) for before in (lead[-2:], lead[-1:], "")]
        return one.column, uses, len(one.text), one.text

    return sorted(found.values(), key=rank)


@lru_cache(4096)
def _uses(text: str) -> int:
    """An editor shows a dozen words of a hundred, so those that usually follow come first."""
    return _bundled_text().count(text)


@cache
def _bundled_text() -> str:
    """The bundled packs without their tests, decks, prose, comments and indents."""
    paths = files.find(files.BUNDLED)
    text = fold("\n".join(path.read_text(encoding="utf-8", errors="replace") for path in paths))
    blocks = (one for one in re.split(r"\n(?=\S)", text) if not one.startswith(("测试", "牌堆")))
    lines = (line[: comment_start(line)].strip() for one in blocks for line in one.splitlines())
    return "\n".join(line for line in lines if not line.startswith(("描述", "裁定")))


def _contexts(world: World, parsed: ParsedFile, number: int, indent: str) -> list[_Context]:
    """The kinds of line that may stand here."""
    parents: list[Line] = []
    level: Iterable[Line] = parsed.blocks
    while above := [one for one in level if one.span.line < number]:
        if widths(above[-1].indent) >= widths(indent):
            break
        parents.append(above[-1])
        level = above[-1].children
    if not parents:
        return [_Context("top_line")]
    owner = parsed.blocks[parents[0]]
    if owner is None:
        return []
    if isinstance(owner, Owner):
        if len(parents) == 1:
            return [_Context("member_line", fields=FIELDS[kind_of(owner)])]
        in_skill = isinstance(owner, tree.GeneralDef) and len(parents) == 2
        return [_Context("member_line", fields=FIELDS["技能"] if in_skill else ("",))]
    if isinstance(owner, tree.ModeDef):
        if any(one.text.startswith(("规则", "技能")) for one in parents[1:]):
            return [_Context("member_line")]
        return [_Context("mode_line", fields=modes.FIELDS["身份" if parents[1:] else "模式"])]
    lines = owner.lines if isinstance(owner, tree.TestDef) else []
    seats = [one for one in lines if one.name in ("seat", "role_seat") and one.span.line < number]
    found = [_Context(_ROWS[type(owner)], tuple(fold(seat.word(1).text) for seat in seats))]
    if isinstance(owner, tree.TestDef) and names_a_mode(parents[0].children):
        found.append(_Context("seated_line", tuple(_roles(world))))
    return found


def _roles(world: World) -> list[str]:
    return list(dict.fromkeys(role.name for one in world.modes.values() for role in one.roles))


def _words(world: World, text: str, context: _Context) -> Iterator[tuple[str, int, bool]]:
    search = Search(text, context.start, context.pieces)
    search.run()
    places = {
        at: automaton().expected(stacks)
        for at, stacks in search.places.items()
        if len(text) - at <= _LONGEST
    }
    # 可以 has been typed, and not 可 with the start of 以此法.
    last_word = min(
        (
            position
            for position, terminals in places.items()
            for spelling, terminal in lexicon().by_initial.get(text[position : position + 1], ())
            if spelling == text[position:] and terminal in terminals
        ),
        default=len(text),
    )
    for position, terminals in places.items():
        if last_word < position < len(text):
            continue
        rest = text[position:]
        for terminal in terminals:
            names = _names(world, terminal, text[:position], context)
            for word in names or _spellings(terminal, text[:position], bool(rest)):
                begins_line = not position and context.start == "member_line"
                if _continues(rest, word) and (not begins_line or _may_begin(word, context)):
                    yield word, position, bool(names)


def _may_begin(word: str, context: _Context) -> bool:
    # 目标 is a field of a card, and also a piece.
    is_sentence = word not in _ALL_FIELDS or word == "目标"
    return word in context.fields or (is_sentence and "" in context.fields)


def _spellings(terminal: str, lead: str, begun: bool) -> list[str]:
    """Other spellings are offered only to someone who has begun to type one."""
    known = lexicon()
    if word := known.words.get(terminal):
        return [widen(one) for one in (word, *(lexicon().synonyms.get(word, ()) if begun else ()))]
    samples = SAMPLES.get(terminal, ())
    return [widen(one) for one in samples if known.patterns[terminal].match(lead + one, len(lead))]


def _names(world: World, terminal: str, lead: str, context: _Context) -> list[str]:
    match terminal:
        case "CARD":
            return [f"【{name}】" for name in world.cards]
        case "SKILL":
            return [f"〖{name}〗" for name in world.skills]
        case "QUOTED" | "PILE" | "MARK" | "TOKEN":
            return [f"“{name}”" for name in world.names[terminal].values()]
        case "TERRAIN":
            return [
                say(tree.Word(terminal, name, one.span)) for name, one in world.terrains.items()
            ]
        case "SYMBOL":
            return [mark for one in world.terrains.values() for mark in one.facts.marks]
        case "FACTION":
            return [f"{name if len(name) == 1 else f'“{name}”'}势力" for name in world.factions]
        case "ROLE" | "WINNER":
            names = [name if len(name) == 2 else f"“{name}”" for name in _roles(world)]
            return names if terminal == "ROLE" else [f"{name}已获胜" for name in names]
        case "ITEM" if lead.startswith("模式"):
            return [one.name for one in world.modes.values()]
        case "CELL":
            return list(world.board.cells) if world.board else []
        case "PIECE":
            return list(context.pieces)
        case "LABEL":
            return list(RULE_NUMBERS if context.start == "rule_line" else world.generals)
        case "TEXT" if lead.startswith(("势力:", "性别")):
            return list(dict.fromkeys([*FACTIONS, *world.factions]) if "势" in lead else "男女")
        case "TEXT" if lead.startswith("样式"):
            return list(tree.Style)
    return []


def _continues(typed: str, word: str) -> bool:
    """Whether the word begins with what has been typed, the end of which may be pinyin."""
    folded = fold(word)
    if folded.startswith(typed):
        return folded != typed
    letters = re.search("[a-z]+$", typed)
    if letters is None or not folded.startswith(typed[: letters.start()]):
        return False
    return pinyin.starts_with(folded[letters.start() :], letters[0])
