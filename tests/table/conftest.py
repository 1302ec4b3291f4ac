"""Tables that are closed when the test ends."""

import pytest

from sgc.compiler.apps.playing.saves import HUMAN
from tests.helpers.sitting import CAST, Page, built, open_table, pass_until


@pytest.fixture
def tables(caplog):
    """Takes a table, and gives it back. A job that fails is only logged, so that is checked too."""
    opened = []
    yield lambda table: opened.append(table) or table
    for table in opened:
        table.close()
    assert not caplog.get_records("call")


@pytest.fixture
def sit(tables):
    """A 身份局 of four, at the 出牌阶段 of the lord 百事. Gives it, and the people's pages."""

    def sit(people=1, path=None, text=CAST, seed=1):
        players = [HUMAN] * people + ["smart"] * (4 - people)
        generals = dict(enumerate([["百事"], ["路人甲"], ["路人乙"], ["路人丙"]]))
        table = tables(open_table(built("身份局", 4, text), players, seed, generals, path))
        pages = [Page(table, [seat], host=not seat) for seat in range(people)]
        pass_until(pages, pages[0], "PLAY")
        return table, *pages

    return sit
