"""Chooses among the readings of a skill or card: by types, then by convention, and else not."""

from collections.abc import Callable
from itertools import groupby

from sgc.compiler import ir
from sgc.compiler.check import names
from sgc.compiler.check.world import World
from sgc.compiler.diagnostics import Fault, Report
from sgc.compiler.ir.meaning import meaning
from sgc.compiler.syntax.rivals import Rivals, Way
from sgc.compiler.syntax.tree import Node, Part, Phrase, Printed, Word, skeleton
from sgc.compiler.vocabulary import ENTRIES

# Checks a skill or card as if nothing were on paper.
Trial = Callable[[World, Printed, Report], ir.Worded | None]
# A reading with only these is the one meant: it lacks a name, or has to be put more clearly.
_NO_RIVAL = {"unknown-skill", "unknown-card", "ambiguous"}


def settle(world: World, printed: Printed, trial: Trial) -> ir.Worded | None:
    """Gives it the reading that is meant, and returns that as checked.

    If none is sound, it gets the nearest to being so.
    """
    if (rivals := printed.rivals) is None:
        return None

    def take(way: Way) -> bool:
        fits = rivals.take(way)
        names.bind_words(world, [word for line in rivals.lines for word in line.names])
        return fits

    failed: dict[Way, int] = {}
    for _, equals in groupby(rivals.ways(), key=lambda pair: pair[0]):
        sound: dict[Way, ir.Worded] = {}
        for way in filter(take, (way for _, way in equals)):
            with (report := Report()).catching():
                names.check_words(world, printed.effect_words, report)
                found = trial(world, printed, report)
                if found and not report.error_count:
                    sound[way] = found
            failed[way] = sum(one.code not in _NO_RIVAL for one in report.diagnostics)
        if sound:
            first, *others = sound
            differing = [way for way in others if _sense(sound[way]) != _sense(sound[first])]
            doubt = _doubt(rivals, first, differing[0]) if differing else None
            is_current = rivals.taken == first
            take(first)
            if doubt:
                raise doubt
            # A program holds on to the clauses that it was made from.
            return sound[first] if is_current else trial(world, printed, Report())
        if 0 in failed.values():
            break
    take(min(failed, key=lambda way: bool(failed[way])))
    return None


def _sense(one: ir.Worded) -> tuple[str, ...]:
    return meaning((getattr(one, "tags", ()), one.everything), any_order=True)


def _doubt(rivals: Rivals, first: Way, second: Way) -> Fault:
    line, *pair = next(z for z in zip(rivals.lines, first, second, strict=True) if z[1] != z[2])
    one, other = _narrowest(*(line.choose(index) for index in pair))
    rivals.take(second)
    shown = [_shown(node, other if node is one else one) for node in (one, other)]
    hint = f"一是{shown[0]}；二是{shown[1]}。请换个说法，或者分成两句。"
    return Fault(one.span, "ambiguous", f"“{one.span.text}”有两种读法，意思不同。", hint)


def _narrowest(one: Node, other: Node) -> tuple[Node, Node]:
    """The smallest stretch of the line that two trees read differently."""
    if isinstance(one, Phrase) and isinstance(other, Phrase) and one.name == other.name:
        pairs = zip(one.parts, other.parts, strict=False)
        for left, right in (pair for pair in pairs if skeleton(pair[0]) != skeleton(pair[1])):
            if left and right and left.span.text == right.span.text:
                return _narrowest(left, right)
            break
    return one, other


def _shown(node: Node, rival: Node) -> str:
    """With its parts in brackets, and what it means if those do not tell it from its rival."""
    text, entry = _bracketed(node), ENTRIES.get(node.name) if isinstance(node, Phrase) else None
    is_plain = entry is None or text != _bracketed(rival)
    return f"“{text}”" + (f"（{entry.meaning.rstrip('。')}）" if entry and not is_plain else "")


def _bracketed(node: Node) -> str:
    text, start = node.span.text, node.span.column
    parts: tuple[Part, ...] = () if isinstance(node, Word) else node.parts
    inner = [one for one in parts if one and len(one.span.text) > 1]
    for part in sorted(inner, key=lambda one: -one.span.column):
        said = _bracketed(part) if part.span.text == node.span.text else f"〈{part.span.text}〉"
        text = text[: part.span.column - start] + said + text[part.span.end - start :]
    return text
