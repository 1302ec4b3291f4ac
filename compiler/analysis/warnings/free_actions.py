"""Warns of an ability that can be used without end."""

from collections.abc import Iterator

from sgc.compiler import ir
from sgc.compiler.analysis.warnings.warning import spends_cards, warning
from sgc.compiler.diagnostics import Diagnostic, Fix
from sgc.compiler.ir.walking import parts, terms
from sgc.compiler.source import after, before
from sgc.compiler.syntax import tree
from sgc.compiler.vocabulary import parts_of, verb_entry
from sgc.compiler.vocabulary.entry import HARMS
from sgc.compiler.vocabulary.terms import YOU, Call, Field, Term, get
from sgc.runtime.model.terms import Stat

# After one of these the action cannot simply be taken again.
_ENDINGS = (
    *("end_phase", "end_turn", "end_encounter", "cancel_encounter", "give_turn"),
    *("retreat", "withdraw", "start_encounter", "become_lord", "lose_marks", "clear_marks"),
    *("use", "contest", "draw_to", "adjust_to", "unchain", "restore", "reopen"),
    *("request_use", "give_marks", "give_all_marks", "clear_all_marks"),
)


def review(printed: ir.Worded) -> Iterator[Diagnostic]:
    yield from filter(None, map(_free_action, printed.abilities))


def _free_action(ability: ir.Ability) -> Diagnostic | None:
    if ability.limits or any(isinstance(head, tree.Limit) for head, _ in ability.heads):
        return None
    if isinstance(ability, ir.Action) and _is_free(ability):
        message = "这个行动没有代价，也不限次数，可以无休止地发动。"
        hint = "也可以在开头写一项代价，如“弃置一张牌”。"
        fix = Fix("加上次数", (after(ability.span, "限一次"),))
        return warning(ability.span, "free-action", message, hint, fix)
    if isinstance(ability, ir.Conversion) and not (ability.pool or _counts_uses(ability.applies)):
        message = "这样不花牌，也不限次数，可以无休止地使用。"
        hint = "也可以写成“将一张牌当……使用”。"
        mays = (head.span for head, _ in ability.heads if isinstance(head, tree.May))
        fix = Fix("加上次数", (before(next(mays, ability.span), "每回合限一次，"),))
        return warning(ability.span, "free-action", message, hint, fix)
    return None


def _counts_uses(test: Term) -> bool:
    """A condition on what has happened, or on marks, is a limit made by hand."""
    for term in terms(test):
        match term:
            case Call("history" | "allows") | Field(_, "marks"):
                return True
    return False


def _is_free(action: ir.Action) -> bool:
    payers = (YOU, get.piece(action.event))
    for one in parts(action.body):
        match one:
            case ir.If() if _counts_uses(one.test):
                return False
            case ir.Modifier(stat=Stat.DISABLED) if "skill" in parts_of(one.source.modifier):
                return False
            case ir.Step() if _is_cost(one.source, one.parts["doer"] in payers):
                return False
    return not _counts_uses(action.applies)


def _is_cost(step: tree.Step, by_you: bool) -> bool:
    doer = step.ordered or step.subject
    # Turning over costs nothing when it can be done again.
    harms = verb_entry(step.verb).on_doer == HARMS and step.verb.name != "flip"
    own = by_you or (isinstance(doer, tree.Phrase) and doer.name == "both")
    return step.verb.name in _ENDINGS or (own and (harms or spends_cards(step)))
