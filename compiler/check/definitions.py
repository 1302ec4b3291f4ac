"""Checks the definitions of one file against the game, and lowers them."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from sgc.compiler import ir
from sgc.compiler.check import abilities, looks, modes, names, readings, terrain
from sgc.compiler.check.paper import Paper, bracketed
from sgc.compiler.check.scenarios import check_test
from sgc.compiler.check.scope import Recovery, Scope
from sgc.compiler.check.usages import check_card, paper_card
from sgc.compiler.check.world import World
from sgc.compiler.diagnostics import Diagnostic, Fault, Report
from sgc.compiler.syntax import texts, tree
from sgc.compiler.syntax.definitions import ParsedFile
from sgc.compiler.syntax.texts import leading_tags


@dataclass
class Checked:
    """What came of the definitions. One with a mistake is left out."""

    worded: dict[tree.Printed, ir.Worded] = field(default_factory=dict)
    scenarios: list[ir.Test] = field(default_factory=list)
    mode: ir.Mode | None = None
    # Why each paper one is.
    stops: dict[tree.Printed, Diagnostic] = field(default_factory=dict)
    # The paper ones that each of the others names, and where.
    lacks: dict[tree.Printed, dict[tree.Printed, tree.Word]] = field(default_factory=dict)

    def skill(self, source: tree.SkillDef) -> ir.Skill:
        found = self.worded[source]
        assert isinstance(found, ir.Skill)
        return found

    def card(self, source: tree.CardDef) -> ir.Card:
        found = self.worded[source]
        assert isinstance(found, ir.Card)
        return found


def check_file(world: World, parsed: ParsedFile, checked: Checked, report: Report) -> None:
    names.bind(world, parsed)
    report.add(*parsed.diagnostics)
    paper = Paper(world, _trial)
    for printed in tree.printed(one for one in parsed.definitions if not world.has_replaced(one)):
        if (doubt := paper.doubt(printed)) and not printed.is_text:
            report.add(doubt)
    names.check(world, parsed, report)
    for one in parsed.definitions:
        if world.has_replaced(one):
            continue
        for printed in tree.printed([one]):
            with report.catching():
                _check_printed(paper, printed, checked, report)
        if isinstance(one, tree.LookDef):
            with report.catching():
                looks.check(world, one)
        elif isinstance(one, tree.ModeDef):
            with report.catching():
                _check_mode(world, one, checked)
        elif isinstance(one, tree.TestDef):
            if one.mode and modes.key_of(one.mode.text) not in world.modes:
                report.add(modes.unknown(world, one.mode).diagnostic)
            elif _is_for(world, one):
                checked.scenarios.append(check_test(world, one, report))


def _is_for(world: World, test: tree.TestDef) -> bool:
    if test.mode is None:
        return world.board is not None
    mode = world.modes[modes.key_of(test.mode.text)]
    return mode is world.mode and not mode.broken


def _check_mode(world: World, mode: tree.ModeDef, checked: Checked) -> None:
    for one in tree.printed([mode]):
        if stop := checked.stops.get(one):
            message = f"模式里的“{one.name}”必须能玩，不能只印不玩。{stop.message}"
            raise Fault(stop.span, "bad-mode", message, "把它的效果写成句子。")
    if not mode.broken and all(one in checked.worded for one in tree.printed([mode])):
        checked.mode = modes.lower(world, mode, checked.skill)


def as_described(world: World, printed: tree.Printed) -> ir.Worded | None:
    """What its 描述 would do if it stood alone. None if that would stay on paper."""
    twin = replace(printed, clauses=[], is_text=True)
    texts.read(twin)
    names.bind_words(world, twin.effect_words)

    def trial(world: World, twin: tree.Printed, report: Report) -> ir.Worded | None:
        general = world.general_of(printed)
        return _lower(Scope(world, recovery=Recovery(report), general=general), twin)

    with suppress(Fault):
        readings.settle(world, twin, trial)
        return None if twin.stop else trial(world, twin, Report())
    return None


def _trial(world: World, printed: tree.Printed, report: Report) -> ir.Worded | None:
    return _lower(Scope(world, recovery=Recovery(report)), printed)


def _check_printed(paper: Paper, printed: tree.Printed, checked: Checked, report: Report) -> None:
    world = paper.world
    found: ir.Worded | None = None
    if stop := paper.stop(printed):
        checked.stops[printed] = stop
        if isinstance(printed, tree.SkillDef):
            found = ir.Skill(source=printed, tags=leading_tags(printed), paper=True)
        elif isinstance(printed, tree.CardDef):
            # Only its text can have said what it counts as, and none of that is played.
            printed.counts_as = None
            found = paper_card(world, printed)
    else:
        scope = Scope(world, recovery=Recovery(report), on_paper=paper.stop)
        found = paper.tried(printed) or _lower(scope, printed)
        checked.lacks[printed] = paper.lacks(printed)
    if isinstance(found, ir.Skill):
        found = replace(found, lacks=tuple(map(bracketed, checked.lacks.get(printed, ()))))
    if found:
        checked.worded[printed] = found


def _lower(scope: Scope, printed: tree.Printed) -> ir.Skill | ir.Card | None:
    report = scope.recovery.report
    errors = report.error_count
    if isinstance(printed, tree.CardDef):
        base = scope.world.cards.get(printed.counts_as.text) if printed.counts_as else None
        card = None if printed.broken or (base and base.broken) else check_card(scope, printed)
        return card if report.error_count == errors else None
    assert isinstance(printed, tree.SkillDef)
    clauses, general = printed.clauses, scope.general or scope.world.general_of(printed)
    if isinstance(printed, tree.MapRuleDef):
        scope, clauses = terrain.scope_of(scope, printed), terrain.clauses_of(printed)
    tags, definitions = tree.tags_of(clauses), abilities.definitions(clauses)
    scope = replace(scope, definitions=definitions, general=general, tags=tags)
    lowered = abilities.lower(scope, clauses)
    if printed.broken or report.error_count > errors:
        return None
    if scope.rule:
        terrain.check(scope, scope.rule, lowered)
    if not (lowered or isinstance(printed, tree.TerrainDef)):
        hint = "再写一行它做什么，如“你的手牌上限+1”。"
        raise Fault(printed.span, "empty", f"技能〖{printed.name}〗没有效果。", hint)
    return ir.Skill(source=printed, tags=tags, abilities=lowered, goal=terrain.goal(scope, printed))
