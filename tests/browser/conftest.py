"""Every test here also shows that the page raises no error and asks nothing of any other site."""

import pytest

from tests.helpers.clicking import Person
from tests.helpers.served import serving
from tests.helpers.support import ROOT


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("table"), [ROOT / "tests/data/table.sg"]) as site:
        site.get("/lobby")
        yield site


@pytest.fixture
def visit(browser):
    people = []

    def visit(site, **how):
        people.append(Person(browser, site, **how))
        return people[-1]

    yield visit
    for person in people:
        person.context.close()
    for person in people:
        own = (f"{person.site.url}/", f"ws{person.site.url[4:]}/", "data:")
        assert person.addresses
        assert [one for one in person.addresses if not one.startswith(own)] == []
        assert person.errors == []
