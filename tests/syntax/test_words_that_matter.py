"""No word is skipped: changing one that matters changes the program, or has the text refused."""

import pytest

from tests.helpers.senses import unchanged
from tests.helpers.skill_maker import ON_THE_MAP, example_line
from tests.syntax.test_wordings import FILES, pairs

SOURCES = {path.stem: [wording for wording, _ in pairs(path)] for path in FILES}
SOURCES["examples"] = [example_line(entry) for entry in ON_THE_MAP.values()]


@pytest.mark.parametrize("name", SOURCES)
def test_a_changed_word_changes_the_program(name):
    same, read = unchanged(SOURCES[name])
    assert same == [] and read >= len(SOURCES[name]) / 2
