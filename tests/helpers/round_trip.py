"""Reads each skill's printed text as a 描述, and compares that program with the skill's own."""

from dataclasses import replace
from typing import NamedTuple

from sgc.compiler.check.definitions import as_described
from sgc.compiler.ir.meaning import meaning
from sgc.compiler.source import SourceFile
from sgc.compiler.syntax import texts, tree
from tests.helpers.skill_maker import NAMED, SkillMaker
from tests.helpers.support import general, project_of, shown


class Outcome(NamedTuple):
    text: str
    # Empty if the programs are the same.
    fault: str


def outcomes(project, prefix=""):
    compilation = project.compile()
    assert compilation.program, shown(one for one in compilation.diagnostics if one.is_error)
    generals = [one for one in compilation.program.generals if one.source.name.startswith(prefix)]
    return [_outcome(project.game.world, skill) for one in generals for skill in one.skills]


def _outcome(world, skill):
    source, text = skill.source, skill.reading
    file = SourceFile(source.span.file.path, text, pack=source.span.file.pack)
    span = replace(source.span, file=file, line=1).between(1, len(text) + 1)
    source.description = [tree.Word("TEXT", text, span)]
    told = as_described(world, source)
    if told is None:
        texts.read(twin := replace(source, clauses=[]))
        return Outcome(text, twin.stop.code if twin.stop else "unchecked")
    one, other = (meaning((sorted(one.tags), one.abilities)) for one in (skill, told))
    return Outcome(text, "" if one == other else "differs")


def try_made_up(random, count, depth):
    maker = SkillMaker(random)

    def skill():
        head, *_, modifier, whole, _ = maker.skill().split("\n")
        others = random.sample([modifier, whole], random.randrange(3))
        return "\n".join([head, *maker.indented(depth), *others, "X为你的体力值"])

    source = "".join(general(f"造{number}", skill()) for number in range(count))
    return outcomes(project_of(NAMED + source), "造")
