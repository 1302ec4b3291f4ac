"""No word is skipped: changing one that matters changes the program, or has the text refused."""

from random import Random

import pytest

from tests.helpers.senses import unchanged
from tests.helpers.skill_maker import ON_THE_MAP, example_line
from tests.syntax.test_wordings import FILES, pairs

SOURCES = {path.stem: [wording for wording, _ in pairs(path)] for path in FILES}
SOURCES["examples"] = [example_line(entry) for entry in ON_THE_MAP.values()]


@pytest.mark.parametrize("name", SOURCES)
def test_a_changed_word_changes_the_program(name):
    texts = Random(name).sample(SOURCES[name], min(len(SOURCES[name]), 150))
    same, read = unchanged(texts)
    assert same == [] and read >= len(texts) / 2
