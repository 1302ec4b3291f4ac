"""Lowers the name of a skill, as the phrase around it needs it."""

from sgc.compiler.check.scope import Scope
from sgc.compiler.diagnostics import Fault
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.parts import is_yours
from sgc.compiler.vocabulary import verb_entry
from sgc.compiler.vocabulary.entry import SlotType
from sgc.compiler.vocabulary.terms import SELF, YOU, Const, Term, get, op

SLOTS = (SlotType.SKILL, SlotType.SKILL_CLASS, SlotType.REVISION, SlotType.INVOCABLE)
_STAGES = ("turn_starts", "turn_ends", "phase_starts", "phase_ends")


def named(scope: Scope, phrase: tree.Phrase, wanted: SlotType) -> Term:
    if phrase.name == "this_skill":
        return _this_skill(scope, phrase, wanted)
    world, word = scope.world, phrase.word(0)
    if wanted is SlotType.SKILL:
        world.skill_owners(word)
        return Const(word.text)
    if wanted is SlotType.REVISION:
        word = world.revision(word)
    if wanted is SlotType.INVOCABLE and not _stands_alone(world.skill(word, scope.general)):
        hint = "只能这样发动出牌阶段的技能，或者在自己的某个阶段发动的技能；别的请把效果写出来。"
        raise Fault(word.span, "wrong-kind", f"〖{word.text}〗离不开它的时机。", hint)
    return op.skill(YOU, world.skill_owner(word, scope.general).name, word.text)


def _this_skill(scope: Scope, phrase: tree.Phrase, wanted: SlotType) -> Term:
    hint = "写出技能的名字，加上〖〗。"
    if scope.general is None:
        raise Fault(phrase.span, "no-referent", "“此技能”只能写在武将的技能里。", hint)
    if wanted in (SlotType.REVISION, SlotType.INVOCABLE):
        raise Fault(phrase.span, "no-referent", "这里不能写“此技能”。", hint)
    return op.class_of(SELF) if wanted is SlotType.SKILL_CLASS else get.name(SELF)


def _stands_alone(skill: tree.SkillDef) -> bool:
    """Whether it is one effect, at a stage of its owner's turn which that does not change."""
    clauses = [one for one in tree.spoken(skill.clauses) if not isinstance(one, tree.Tag)]
    if len(clauses) != 1 or any(verb_entry(one.verb).needs for one in tree.steps(clauses)):
        # What could not be read has been reported already.
        return skill.broken or skill.stop is not None
    match head := clauses[0]:
        case tree.During(stage=stage, owner=None) | tree.Limit(period=stage, owner=None):
            return stage.kind == "phase" and _is_effect(head)
        case tree.When(others=[]):
            return is_yours(head.timing.subject) and head.timing.deed.name in _STAGES
    return False


def _is_effect(head: tree.Opener) -> bool:
    """Under 出牌阶段 there may instead be a timing, a conversion or a standing effect."""
    inner = tree.spoken(head.body)
    while inner and isinstance(inner[0], tree.If | tree.May | tree.Limit):
        inner = tree.spoken(inner[0].body)
    return bool(inner) and isinstance(inner[0], tree.Step) and inner[0].verb.name != "convert"
