"""The language server, through a real client. 𠮷 is two UTF-16 units and one character."""

from random import Random

import pytest
from lsprotocol import types

from sgc.compiler.apps.editor.completion import complete
from sgc.compiler.pipeline import Project
from sgc.compiler.syntax import lexer
from sgc.compiler.syntax.folding import fold
from sgc.compiler.syntax.lexicon import lexicon
from tests.helpers.editor_client import Editor, applied, covered, position_of
from tests.helpers.support import ROOT, diagnose, general, scenario

MARKS = "当你受到伤害后，获得一枚“𠮷”标记"
ROLES = ["主公", "忠臣", "反贼", "内奸", "先手", "后手", "龙队", "虎队"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("我的 卡包").resolve()


@pytest.fixture(scope="module")
def editor(folder):
    editor = Editor(folder)
    yield editor
    editor.quit()


@pytest.fixture
def uri(folder):
    return (folder / "新 武将.sg").as_uri()


@pytest.fixture
def at(editor, uri):
    """Writes a text, and makes a request at its »."""

    def at(method, make, marked):
        editor.write(uri, marked.replace("»", ""))
        params = make(text_document=types.TextDocumentIdentifier(uri), position=position_of(marked))
        return editor.ask(f"text_document_{method}", params)

    return at


def test_diagnostics_follow_each_edit_and_are_those_of_the_command_line(editor, uri):
    text = general("𠮷", f"{MARKS}，\u200b然后莫一张牌", "出牌阶段，摸一张牌")
    found = editor.write(uri, text)
    assert [(one.code, one.severity, covered(text, one.range)) for one in found] == [
        ("syntax", types.DiagnosticSeverity.Error, "莫"),
        ("free-action", types.DiagnosticSeverity.Warning, "出牌阶段"),
    ]
    assert [one.message for one in found] == [
        f"{d.message}\n{d.whole_hint}" for d in diagnose(text)
    ]
    assert editor.write(uri, general("𠮷", MARKS)) == []


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_quick_fix_mends_the_line(editor, uri, newline):
    right = general("𠮷", f"{MARKS}，视为使用一张【杀】").replace("\n", newline)
    wrong = right.replace("【杀】", "杀")
    [found] = editor.write(uri, wrong)
    asking = types.CodeActionParams(
        types.TextDocumentIdentifier(uri), found.range, types.CodeActionContext([found])
    )
    [action] = editor.ask("text_document_code_action", asking)
    assert action.is_preferred and applied(wrong, action.edit.changes[uri]) == right


def offered(at, marked):
    return [one.label for one in at("completion", types.CompletionParams, marked).items]


def test_completion_offers_just_what_can_come_next(at):
    assert set(offered(at, general("𠮷", f"{MARKS}并回复1点»"))) == {"体力值"}
    assert set(offered(at, "武将 𠮷\n  »")) == {
        *("势力", "体力", "护甲", "性别", "技能", "衍生技"),
        *("称号", "编号", "图片", "取景", "画师", "设计", "台词", "样式"),
    }
    assert set(offered(at, "武将 𠮷\n  势力：»")) == set("蜀魏吴群晋神")
    assert "武将" in offered(at, "»") and "摸" not in offered(at, "»")
    assert offered(at, general("𠮷", "# 当你»")) == []
    table = ("我方 𠮷：张辽", "敌方 乙：关羽")
    assert set(offered(at, scenario(*table, "𠮷对»"))) == {"𠮷", "乙"}
    assert "张辽" in offered(at, scenario("我方 𠮷：张»"))


def test_completion_seats_people_only_in_a_test_with_a_mode(at):
    table = ("模式：身份局", "主公 𠮷：张辽")
    assert {"反贼", "𠮷", "应有"} <= set(offered(at, scenario(*table, "»")))
    assert "反贼" not in offered(at, scenario("我方 𠮷：张辽", "»"))
    assert "关羽" in offered(at, scenario(*table, "反贼 乙：关»"))
    assert "手牌" in offered(at, scenario(*table, "反贼 乙：关羽，»"))


@pytest.mark.parametrize(
    ("typed", "word", "result"),
    [
        ("，进行»", "进行判定", "，进行判定"),
        ("，jxpd»", "进行判定", "，进行判定"),
        ("，jinxingp»", "进行判定", "，进行判定"),
        ("，cz»", "重铸", "，重铸"),
        ("，视为使用一张wzs»", "【无中生有】", "，视为使用一张【无中生有】"),
        ("，视为使用一张【无»】", "【无中生有】", "，视为使用一张【无中生有】"),
        ("，失去〖tq»", "〖铁骑〗", "，失去〖铁骑〗"),
    ],
)
def test_completion_finishes_a_word_begun_in_chinese_or_pinyin(at, typed, word, result):
    marked = general("𠮷", MARKS + typed)
    items = at("completion", types.CompletionParams, marked).items
    [item] = [one for one in items if one.label == word]
    assert applied(marked.replace("»", ""), [item.text_edit]) == general("𠮷", MARKS + result)
    assert items.index(item) < 8


def kinds_of_line(parsed, reading):
    """A line of a test with a mode may turn out to be a seat or a step. Others have one kind."""
    [block] = [one for one in parsed.blocks if one.span.line <= reading.line.span.line][-1:]
    steps = [parsed.readings[one.span.line] for one in block.children if block.text[:2] == "测试"]
    seats = [one for one in steps if one.start == "seated_line"]
    if not seats or reading not in steps:
        return [(reading.start, reading.pieces)]
    labels = [one.phrase.word(1).text for one in seats[: steps.index(reading)]]
    return [("test_line", labels), ("seated_line", ROLES)]


def test_completion_is_exact_on_the_bundled_lines():
    """At a sample of places: the word that does come next is offered, and nothing that cannot."""
    project, random = Project([ROOT / "cards"], with_tests=True), Random(0)
    lines = [(parsed, one) for parsed in project.files for one in parsed.readings.values()]
    sentences = [pair for pair in lines if pair[1].phrase.name == "clauses"]
    for parsed, reading in random.sample(sentences, 60) + random.sample(lines, 30):
        line = reading.line
        word = random.choice(list(reading.parses[0].lexemes))
        column = line.span.column + word.start
        found = complete(project.game.world, parsed, line.span.line, column)
        if word.terminal in lexicon().words and word.end > word.start:
            assert word.text in [fold(one.text) for one in found], (line.text, word)
        for one in random.sample(found, min(len(found), 15)):
            text = line.text[: one.column - line.span.column] + fold(one.text)
            searches = [lexer.Search(text, *kind) for kind in kinds_of_line(parsed, reading)]
            assert any(s.run() or s.farthest == len(text) for s in searches), text


def test_hover_gives_the_phrases_meaning_and_the_card_text(at):
    marked = general("𠮷", f"{MARKS}\n结束阶段：\n  若你有“𠮷”标记：失»去1点体力")
    found = at("hover", types.HoverParams, marked)
    assert covered(marked.replace("»", ""), found.range) == "失去1点体力"
    assert (
        "失去〈数〉点体力" in found.contents.value
        and "伤害" in found.contents.value.split("---")[0]
    )
    assert "你获得一枚“𠮷”标记。结束阶段，若你有“𠮷”标记，你失去1点体力。" in found.contents.value


def test_hover_on_a_name_gives_its_text_and_never_markup(at):
    text = at("hover", types.HoverParams, general("<b>*", "你不能使用【无»中生有】")).contents.value
    assert "摸两张牌" in text and "<b>" not in text


@pytest.mark.parametrize(
    ("marked", "target"),
    [
        (general("𠮷", MARKS, "拥有〖𠮷»1〗的角色不能撤退"), "𠮷1"),
        (general("𠮷", MARKS, "有“»𠮷”标记的角色不能撤退"), "“𠮷”"),
        (general("𠮷", "你的手牌上限+»X\nX为2"), "X"),
        (general("𠮷") + scenario("我方 甲：»𠮷"), "𠮷"),
        (scenario("我方 𠮷：张辽", "应有：»𠮷未死亡"), "𠮷"),
        (scenario("模式：身份局", "主公 𠮷：张辽", "应有：»𠮷未死亡"), "𠮷"),
    ],
)
def test_definition_in_the_same_file(at, uri, marked, target):
    found = at("definition", types.DefinitionParams, marked)
    assert (found.uri, covered(marked.replace("»", ""), found.range)) == (uri, target)
    assert found.range.start.line != position_of(marked).line


def test_definition_in_a_bundled_pack(at):
    found = at("definition", types.DefinitionParams, general("𠮷", "你不能使用【»決鬥】"))
    tricks = ROOT / "cards" / "base" / "tricks.sg"
    assert found.uri.endswith("/base/tricks.sg")
    assert covered(tricks.read_text(encoding="utf-8"), found.range) == "决斗"


def test_outline(editor, uri):
    text = general("𠮷", MARKS, "结束阶段，摸鱼") + scenario("我方 甲：𠮷")
    editor.write(uri, text)
    asking = types.DocumentSymbolParams(types.TextDocumentIdentifier(uri))
    hero, test = editor.ask("text_document_document_symbol", asking)
    assert [one.name for one in (hero, *hero.children, test)] == ["𠮷", "𠮷1", "𠮷2", "试"]
    assert covered(text, hero.children[0].range) == f"技能 𠮷1\n    {MARKS}"
    assert covered(text, hero.selection_range) == "𠮷"


def test_formatting_leaves_a_file_with_errors_alone(editor, uri):
    asking = types.DocumentFormattingParams(
        types.TextDocumentIdentifier(uri), types.FormattingOptions(4, True)
    )
    editor.write(uri, text := "武将 某\n\t体力:3\n\t势力:𠮷")
    edits = editor.ask("text_document_formatting", asking)
    assert applied(text, edits) == "武将 某\n  体力：3\n  势力：𠮷\n"
    editor.write(uri, "武将 某\n\t体力:3")
    assert not editor.ask("text_document_formatting", asking)


def test_an_edit_brings_out_and_clears_errors_in_a_file_that_is_not_open(editor, folder):
    pack = folder / "pack"
    (pack / "deep").mkdir(parents=True)
    tests = "卡包 甲\n" + scenario("我方 甲：𠮷", "敌方 乙：关羽", "应有：甲未死亡")
    (pack / "tests.sg").write_bytes(tests.encode("gb18030"))
    mine, other = (pack / "deep" / "a.sg").as_uri(), (pack / "tests.sg").as_uri()
    assert editor.write(mine, general("改了名")) == []
    assert [one.code for one in editor.diagnostics(other)] == ["unknown-general"]
    editor.write(mine, general("𠮷"))
    assert editor.diagnostics(other) == []
    editor.close(mine)


def test_a_buffer_that_was_never_saved_is_checked(editor):
    assert [one.code for one in editor.write("untitled:Untitled-1", "武将 某")] == ["missing"] * 2
