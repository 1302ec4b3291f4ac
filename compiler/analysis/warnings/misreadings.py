"""Warns where the language gives a meaning to words that printed cards also use otherwise."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sgc.compiler.analysis.warnings.warning import warning
from sgc.compiler.check.cards import is_one, split_amount
from sgc.compiler.check.uses import is_use
from sgc.compiler.diagnostics import Diagnostic, Fix
from sgc.compiler.source import Edit, before
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.parts import is_several, is_yours
from sgc.compiler.vocabulary import verb_entry
from sgc.compiler.vocabulary.spelling import say

_THIS = re.compile("[此该](?:牌|(【[^【】]+】))")
_OF_THE_DRAW = ("draw_extra", "draw_less", "forgo_draw")
_ONE_PIECE = ("some_pieces", "you", "that_piece", "damage_source", "current_piece", "user")


def of_clauses(printed: tree.Printed, clauses: list[tree.Clause]) -> Iterator[Diagnostic]:
    yield from _one_of_both(printed)
    yield from _who_draws(clauses)
    yield from _which_use(clauses)
    yield from _who_must(clauses)
    yield from _options_or_steps(clauses)
    for selection in (one for one in printed.phrases if one.name == "selection"):
        if getattr(selection.parts[0], "name", "") in ("owned", "in_zone"):
            yield from _each_or_in_all(selection)


def _one_of_both(printed: tree.Printed) -> Iterator[Diagnostic]:
    for phrase in printed.phrases:
        amount, kinds = phrase.parts[1:] if phrase.name == "selection" else (None, None)
        if getattr(amount, "name", "") == "exactly" and getattr(kinds, "name", "") == "kind_and":
            message = f"“{phrase.span.text}”是从这几种牌里一共挑这么多张，而不是每种各挑。"
            yield warning(phrase.span, "misleading", message, "正是此意就写“或”；否则分成两句。")


def _who_draws(clauses: list[tree.Clause]) -> Iterator[Diagnostic]:
    """Printed cards mean 令其弃置…，然后摸等量的牌 both ways."""
    for first, step in pairwise(one for one in clauses if isinstance(one, tree.Step)):
        is_refill = (first.verb.name, step.verb.name) == ("discard", "draw") and "等量" in say(
            step.verb
        )
        is_unsaid = not (step.subject or step.ordered or step.joined)
        if first.ordered and is_refill and is_unsaid and first.span.line == step.span.line:
            message = f"“{step.span.text}”没写主语，所以摸牌的是你，而不是弃牌的角色。"
            fix = Fix("若该由弃牌的角色摸，加上“其”", (before(step.span, "其"),))
            yield warning(step.span, "misleading", message, "若该由你摸，加上“你”。", fix)


def _which_use(clauses: list[tree.Clause]) -> Iterator[Diagnostic]:
    """Straight after 使用一张【杀】, 此牌 looks like that card, which is past changing."""
    for first, step in pairwise(one for one in clauses if isinstance(one, tree.Step)):
        entry = verb_entry(step.verb)
        is_change = entry.refers == "use" and entry.needs and first.span.line == step.span.line
        said = _THIS.search(step.span.text) if is_change and is_use(first) else None
        if said and (said[1] is None or said[1] in say(first.verb)):
            message = f"“{said[0]}”指时机里的牌，而不是刚使用的那一张。"
            hint = "若说的是刚使用的，写在它前面，如“一张不能被响应的【杀】”。"
            yield warning(step.span, "misleading", message, hint)


def _who_must(clauses: list[tree.Clause]) -> Iterator[Diagnostic]:
    """In 其他角色使用【杀】时，须…, the subject that is left out is 你."""
    for outer in clauses:
        if isinstance(outer, tree.When | tree.During) and outer.body:
            whose = outer.timing.subject if isinstance(outer, tree.When) else outer.owner
            if not is_yours(whose) and _is_duty_of_nobody(first := outer.body[0]):
                message = f"“{first.span.text}”没写主语，所以说的是你，而不是时机里的角色。"
                fix = Fix("若说的是那名角色，加上“其”", (before(first.span, "其"),))
                yield warning(first.span, "misleading", message, "若说的是你，加上“你”。", fix)


def _is_duty_of_nobody(clause: tree.Clause) -> bool:
    if isinstance(clause, tree.May):
        return clause.must and clause.subject is None
    if not isinstance(clause, tree.Step) or clause.subject or clause.ordered:
        return False
    return clause.verb.name in _OF_THE_DRAW


def _options_or_steps(clauses: list[tree.Clause]) -> Iterator[Diagnostic]:
    for may in (one for one in clauses if isinstance(one, tree.May)):
        if may.list_opens and isinstance(may.body[0], tree.Step):
            message = f"“{may.span.text}”后面编了号的几项会依次全做，而不是挑一项。"
            fixes = (
                Fix(why, (Edit(may.list_opens, f"{words}："),))
                for why, words in (("若是挑一项", "选择一项"), ("若是全做", "依次执行"))
            )
            yield warning(may.span, "misleading", message, "", *fixes)


def _each_or_in_all(selection: tree.Phrase) -> Iterator[Diagnostic]:
    """各 is read as one lot from each piece, and several pieces give a lot each without it too."""
    source, amount, span = selection.phrase(0), selection.phrase(1), selection.span
    owner, zone = source.parts[0], source.parts[-1]
    says_each = span.between(source.span.end, amount.span.column).text == "各"
    if isinstance(owner, tree.Phrase) and owner.name in _ONE_PIECE and not is_several(owner):
        if says_each and isinstance(zone, tree.Word) and zone.text == "区域":
            message = f"“{span.text}”只从这名角色那里挑一次，而不是每个区域各挑一次。"
            fix = Fix("若每个区域都要挑", (before(zone.span, "每个"),))
            yield warning(span, "misleading", message, "正是此意就去掉“各”。", fix)
    elif getattr(owner, "name", "") == "both" and not says_each and _is_two_or_more(amount):
        message = f"“{span.text}”是从每名角色那里各挑这么多张，而不是一共。"
        fix = Fix("若正是此意，加上“各”", (before(amount.span, "各"),))
        yield warning(span, "misleading", message, "一共几张，写“弃置你与其的共计……张牌”。", fix)


def _is_two_or_more(amount: tree.Phrase) -> bool:
    amount = split_amount(amount)[0]
    return amount.name in ("exactly", "at_most") and not is_one(amount)
