"""Any well-typed skill compiles, gets card text and plays. tests/soak.py tries many more."""

from random import Random

import pytest

from audit import play_with
from sgc.compiler.emit.loader import load
from skill_maker import NAMED, SkillMaker
from support import compiled, general


def try_skills(seed, count=24):
    maker = SkillMaker(Random(seed))
    names = [f"造{number}" for number in range(count)]
    program = compiled(NAMED + "".join(general(name, maker.skill()) for name in names)).program
    content = load(program)
    skills = [content.generals[name].skills[0] for name in names]
    assert all(skill.__doc__.endswith("。") and "{" not in skill.__doc__ for skill in skills)
    fired = set()
    for start in range(0, count, 3):
        fired |= set(play_with(content, skills[start : start + 3], seed + start))
    return len(fired & {skill.name for skill in skills})


@pytest.mark.parametrize("seed", range(3))
def test_made_up_skills(seed):
    assert try_skills(seed) > 12
