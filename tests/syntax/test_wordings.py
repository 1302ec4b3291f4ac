"""The ways in which cards say one thing all compile to one program."""

import pytest

from sgc.compiler.ir.meaning import meaning
from tests.helpers.skill_maker import NAMED
from tests.helpers.support import ROOT, compiled, general

FILES = sorted((ROOT / "tests" / "data" / "wordings").glob("*.txt"))


def pairs(path):
    lines = path.read_text("utf-8").splitlines()
    return [line.split(" = ") for line in lines if line.strip() and not line.startswith("#")]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_each_wording_means_its_standard_form(path):
    texts = list(dict.fromkeys(text for pair in pairs(path) for text in pair))
    source = NAMED + "".join(general(f"说法{n}之", text) for n, text in enumerate(texts))
    generals = compiled(source).program.generals[-len(texts) :]
    skills = [one.skills[0] for one in generals]
    meant = [meaning((sorted(one.tags), one.abilities), any_order=True) for one in skills]
    meant = dict(zip(texts, meant, strict=True))
    assert [one for one, other in pairs(path) if meant[one] != meant[other]] == []
