"""The edits that `sgc sim --suggest` would try."""

from sgc.compiler.apps.balance.edits import changes
from sgc.compiler.pipeline import Project
from tests.helpers.support import general


def test_a_count_of_pieces_is_raised_only_where_it_is_a_most(tmp_path):
    path = tmp_path / "mine.sg"
    skills = ("结束阶段，令一名敌军弃置一张牌", "准备阶段，令至多两名角色各摸一张牌")
    path.write_text(general("游侠", *skills), encoding="utf-8")
    project = Project([path])
    [mine] = [one for one in project.compile().program.generals if one.source.name == "游侠"]
    titles = "\n".join(one.title for one in changes(mine, project.own_files[0], False, -1))
    assert "令一名敌军弃置两张牌" in titles and "至多三名" in titles and "至多一名" in titles
    assert "两名敌军" not in titles
