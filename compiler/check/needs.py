"""Finds what a definition needs that a kind of game lacks: the map, open sides, or roles."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from sgc.compiler.source import Span
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.folding import name_key
from sgc.compiler.syntax.lines import BRACKETED, TERRAINS
from sgc.compiler.syntax.parts import is_yours
from sgc.compiler.syntax.tree import ModeDef, Phrase, Word
from sgc.compiler.vocabulary import ENTRIES
from sgc.compiler.vocabulary.entry import PieceScope, Sort
from sgc.compiler.vocabulary.spelling import say
from sgc.runtime.model.terms import STRATEGIC_TURN, Category, Tag

# These are about the map although they reach no piece on it.
_OF_THE_MAP = frozenset(
    """
    retreat withdraw join capture recruit end_encounter cancel_encounter spend_points take_turn
    give_turn durability points_left strategic_turn_of attacked was_attacked entering retreating
    points_spent all_points_spent touched moved extra_steps free_placing ignore_palace
    gain_points lose_points gain_points_later lose_points_later entered_cell left_cell was_placed
    strategy_starts strategy_ends each_strategy_starts each_strategy_ends next_strategy_starts
    next_strategy_ends first_strategy_starts end_strategy token_laid token_taken
    this_strategy_ends encounter_ends this_encounter_ends
    """.split()  # noqa: SIM905
)
# A timing has this scope merely for coming on the map too.
_REACHING = (PieceScope.MAP, PieceScope.IN_SERVICE)
_PARTIES = ("named_side", "side_of_piece")
_OF_SIDES = ("enemies", "allies")
_OF_ROLES = ("of_role", "has_role", "role_won")


class Lack(NamedTuple):
    span: Span
    # A clause of Chinese, with no full stop.
    why: str


# An editor asks again at each keystroke, of the many definitions that have not changed.
@lru_cache(1024)
def lack_of(one: tree.Definition, mode: ModeDef | None, roles: frozenset[str]) -> Lack | None:
    """`roles` are those of any mode, by `name_key`. Any other role is a mistake, and no need."""
    is_event = isinstance(one, tree.CardDef) and one.category == Category.EVENT
    if is_event and mode and not mode.numbers["events"]:
        return Lack(one.span, "这个模式没有随机事件")
    for printed in tree.printed([one]):
        # On the map, a 描述 that speaks of roles merely stays on paper.
        if not printed.stop and (mode or not printed.is_text):
            for lack in _lacks(printed, mode, roles):
                return lack
    return None


def _lacks(printed: tree.Printed, mode: ModeDef | None, roles: Collection[str]) -> Iterator[Lack]:
    if mode:
        clauses = [one for block in printed.blocks for one in tree.walk(block)]
        for tag in clauses:
            if isinstance(tag, tree.Tag) and tag.name in (Tag.MAP, Tag.ALLIED):
                yield _needs_map(tag.span)
        # Any two characters may be read as a terrain. Such a text merely stays on paper.
        if not (printed.is_text and any(word.kind in TERRAINS for word in printed.words)):
            yield from of_the_map(printed)
        yield from of_sides(printed, mode, is_secret=not all(one.is_open for one in mode.roles))
        yield from _of_hidden_roles(printed, clauses, mode)
    absent = set(roles).difference(name_key(role.name) for role in (mode.roles if mode else ()))
    for phrase in printed.phrases:
        if phrase.name in _OF_ROLES and name_key(phrase.word(0).text) in absent:
            yield Lack(phrase.span, f"这种玩法里没有{phrase.word(0).text}这个身份")


def _needs_map(span: Span) -> Lack:
    return Lack(span, f"“{span.text}”要用到地图")


def of_the_map(thing: object) -> Iterator[Lack]:
    for node in tree.nodes(thing):
        if isinstance(node, Word):
            if STRATEGIC_TURN in node.text and node.kind not in ("TEXT", *BRACKETED):
                yield _needs_map(node.span)
        elif entry := ENTRIES.get(node.name):
            reaches = entry.scope in _REACHING and entry.sort is not Sort.TIMING
            is_place = entry.sort is Sort.PLACE and node.name not in _PARTIES
            if reaches or is_place or node.name in _OF_THE_MAP:
                yield _needs_map(node.span)


def of_sides(thing: object, mode: ModeDef, is_secret: bool) -> Iterator[Lack]:
    for node in tree.nodes(thing):
        is_side = isinstance(node, Word) and node.kind == "side"
        name, said = "" if isinstance(node, Word) else node.name, node.span.text
        if is_secret and (is_side or name in _OF_SIDES):
            yield Lack(node.span, f"身份不公开，“{said}”会泄露谁和谁是一伙")
        elif name == "lord_of" and not any(role.is_lord for role in mode.roles):
            yield Lack(node.span, "这个模式没有主公")
        elif is_side and say(node) == "敌方" and max(map(mode.team_count, mode.seatings)) > 2:
            yield Lack(node.span, "阵营不止两个，分不清“敌方”是哪一个")


def _of_hidden_roles(
    printed: tree.Printed, clauses: list[tree.Clause], mode: ModeDef
) -> Iterator[Lack]:
    hidden = {name_key(role.name) for role in mode.roles if not role.is_open}
    harmless = set(tree.phrases(list(_about_the_known(printed.phrases, clauses))))
    for phrase in printed.phrases:
        asks = phrase.name in _OF_ROLES[:2] and phrase not in harmless
        if asks and name_key(name := phrase.word(0).text) in hidden:
            yield Lack(phrase.span, f"{name}不公开，这句话会泄露谁是{name}")


def _about_the_known(phrases: list[Phrase], clauses: list[tree.Clause]) -> Iterator[tree.Part]:
    """What speaks of your own role, of those of the dead, or of how many are left of each."""
    for phrase in phrases:
        if phrase.name in ("piece_count", "exists") or (
            phrase.name == "piece_is" and is_yours(phrase.parts[0])
        ):
            yield from _bare_roles(phrase.parts[-1])
        elif phrase.name == "killed":
            yield from _bare_roles(phrase.parts[0])
        elif phrase.name == "group" and any(p.name == "dead" for p in _traits(phrase.parts[0])):
            yield from (phrase.parts[1], *_bare_roles(phrase.parts[0]))
    for clause in clauses:
        if isinstance(clause, tree.When) and not clause.others:
            subject, deed = clause.timing.subject, clause.timing.deed.name
            if deed == "died":
                yield from _bare_roles(subject)
            if deed == ("killed" if is_yours(subject) else "died"):
                for fact in tree.phrases(clause.body):
                    if fact.name == "piece_is" and _is(fact.parts[0], "that_piece"):
                        yield from _bare_roles(fact.parts[1])


def _is(part: tree.Part, *names: str) -> bool:
    return isinstance(part, Phrase) and part.name in names


def _traits(part: tree.Part) -> list[Phrase]:
    if not isinstance(part, Phrase):
        return []
    is_pair = _is(part, "both_traits", "both_states")
    return _traits(part.parts[0]) + _traits(part.parts[1]) if is_pair else [part]


def _bare_roles(part: tree.Part) -> Iterator[Phrase]:
    """Its words for roles, unless it also says something that tells one piece from another."""
    plain = ("group", "some_pieces", "is_piece", "both_traits", "both_states", "anyone", "others")
    inner = tree.phrases(part)
    if all(_is(one, *plain, *_OF_ROLES, "living", "alive", "dead") for one in inner):
        yield from inner
