"""Terrains, tokens and map rules: in print, on the reference page and in the manifest."""

import json
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest
from PIL import Image

from sgc.compiler.backends.html.reference import emit_reference
from sgc.compiler.backends.manifest import manifest
from tests.helpers.frontier import ENGINEER, FRONTIER, HOSTILE, LONG, RULES, TERRAINS
from tests.helpers.printed import OUT, cards, pages, printer
from tests.helpers.support import FONT, bundled, compiled, general, sgc

PICTURED = FRONTIER.replace("  符号：营\n", "  符号：营\n  图片：camp.png\n  画师：青山\n")
BYSTANDER = general("路人", "结束阶段，摸一张牌")


@pytest.fixture(scope="module")
def done(tmp_path_factory):
    folder = tmp_path_factory.mktemp("frontier")
    (folder / "mine.sg").write_text(PICTURED, encoding="utf-8")
    Image.new("RGB", (300, 400), "#00ff00").save(folder / "camp.png")
    only = ("--card", "工匠、城池耐久值")
    for command in (("print", "--font", FONT, "--tts", *only), ("build",)):
        result = sgc(*command, "mine.sg", cwd=folder)
        assert result.returncode == 0, result.stderr.decode("utf-8")
    return folder / OUT


def colour_at(page, box, x, y):
    return page.picture(4).getpixel((round(4 * (box.x + x)), round(4 * (box.y + y))))


def test_a_cell_shows_its_symbol_text_and_name_and_a_made_terrain_has_tiles(done):
    texts = [page.text(box) for page, box in cards(done / "map.pdf")]
    cells = {text[-2:]: text[:-2] for text in texts if re.search(r"[a-c]\d$", text)}
    assert len(cells) == 9 and (cells["b2"], cells["b3"]) == ("陆地", "帐耐久值3北方王帐")
    assert re.fullmatch("雪.*两个行动点。雪原", cells["c1"])
    assert cells["a2"] == f"迹耐久值7{LONG}" and cells["a1"] == "南方营寨画师青山"
    assert cells["c3"] == f"怪<script>alert(1)</script>$x${HOSTILE}"
    assert texts[9:] == ["火火海"] * 6
    assert [one.name for one in (done / "tts").glob("地形*")] == ["地形-1-火海.png"]


def test_a_picture_fills_its_cell_and_a_pale_colour_stays_pale(done):
    cells = {page.text(box)[-2:]: (page, box) for page, box in cards(done / "map.pdf")}
    assert colour_at(*cells["a1"], 31, 40) == pytest.approx((0, 255, 0), abs=6)
    assert colour_at(*cells["c1"], 59, 4) == pytest.approx((0xF4, 0xF8, 0xFF), abs=3)


def test_each_cell_with_durability_has_a_card_that_counts_it(done):
    texts = [page.text(box) for page, box in cards(done / "cards.pdf")]
    tracks = (re.match(r"城池耐久值(\d+)(.+?)：", text) for text in texts)
    assert Counter(one.groups() for one in tracks if one) == {
        ("7654321", LONG): 1,
        ("321", "王帐"): 2,
    }


def test_tokens_say_whose_they_are_and_none_is_mistaken_for_a_mark(done):
    flat = pages(done / "tokens.pdf")[0]
    expected = {"禁不能通行": 8, "+1行动点": 4, "-1行动点": 4}
    for side in ("南方", "北方"):
        expected |= {f"粮{side}": 6, f"粮{side}×5": 2, f"踏雪{side}计数": 2}
    assert Counter(flat.text(box) for box in flat.sized(22, 22)) == expected


def test_a_sides_face_down_tokens_all_have_one_back(done):
    folded = pages(done / "tokens.pdf")[1]
    boxes, picture = folded.sized(22, 22), folded.picture(8)
    backs = {}
    for back, front in zip(boxes[::2], boxes[1::2], strict=True):
        x, y = round(8 * back.x), round(8 * back.y)
        drawn = picture.crop((x + 16, y + 16, x + 160, y + 160)).reduce(16)
        backs[folded.text(front)] = sorted(folded.text(back)), list(drawn.tobytes())
    assert set(backs) == {name + side for name in ("陷阱", "疑兵") for side in ("南方", "北方")}
    for side in "南北":
        (words, one), (same, other) = backs[f"陷阱{side}方"], backs[f"疑兵{side}方"]
        assert words == same == sorted(f"{side}暗置") and one == pytest.approx(other, abs=12)


def test_the_aid_tells_of_this_games_ground_and_ways_to_win(done):
    aid, legend, *_ = (page.text() for page in pages(done / "reference.pdf"))
    assert re.search("先杀死对方主公的一方获胜。·踏雪：若连续两个战略回合", aid)
    assert "己方王帐（南方b1，北方b3）" in aid and "己方的空营寨" in aid and "宫殿" not in aid
    assert f"每座{LONG}有7点、每座王帐有3点" in aid and "暗置的标记：" in aid
    assert legend.startswith("地图速览") and "火海由效果变出" in legend and "荒漠" not in legend
    assert all(words in legend for words in ("被推进去不算。", "放火", "见〖放火〗。", HOSTILE))


def test_only_the_printed_cards_and_the_map_bring_tokens(run):
    assert printer(run)(FRONTIER + BYSTANDER, "--card", "路人")[0] == 0
    [sheet] = pages(OUT / "tokens.pdf")
    assert {sheet.text(box) for box in sheet.sized(22, 22)} == {"踏雪南方计数", "踏雪北方计数"}


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("  符号：雪\n", "  符号：雪\n  图片：没有.png\n", "印不出来"),
        ("被推进去", "\U00013000", "missing-glyph"),
        ("见〖放火〗", "\U00013000", "missing-glyph"),
    ],
)
def test_what_would_spoil_the_map_stops_the_print(run, old, new, code):
    status, _, err = printer(run)((TERRAINS + RULES + BYSTANDER).replace(old, new))
    assert status == 1 and code in err and not OUT.exists()


def test_since_reprints_the_map_when_only_a_terrain_has_changed(run):
    def since(text):
        shutil.rmtree(OUT, ignore_errors=True)
        options = ("--font", FONT, "--without", "expansion", "--since", "old.json")
        assert run("print", "mine.sg", *options, mine=text)[0] == 0
        return {one.stem for one in OUT.glob("*.pdf")}

    assert run("build", "mine.sg", "--without", "expansion", mine=TERRAINS)[0] == 0
    shutil.copy(Path("out", "manifest.json"), "old.json")
    assert since(TERRAINS.replace("被推进去", "被拉进去")) == set()
    assert since(TERRAINS.replace("#f4f8ff", "#ffffff")) == {"map", "reference"}
    assert since(TERRAINS.replace("耐久值：7", "耐久值：6")) == {"cards", "map", "reference"}


def test_the_manifest_describes_the_map(done):
    found = json.loads((done.parent / "manifest.json").read_bytes())
    terrains = {one["name"]: one for one in found["terrains"]}
    assert found["format"] == 1 and found["map"][2] == ["南营", "南帐", "雪"]
    facts = {"symbol": "帐", "sided": True, "throne": True, "camp": False, "durability": 3}
    assert terrains["王帐"].items() >= facts.items() and len(terrains["营寨"]["picture"]) == 64
    assert [(one["name"], one["wins"]) for one in found["map_rules"]] == [
        ("放火", False),
        ("踏雪", True),
    ]
    tokens = {one["name"]: one["face_down"] for one in found["tokens"]}
    assert tokens == {"粮": False, "陷阱": True, "疑兵": True}
    assert manifest(bundled().program)["tokens"] == []


def test_a_usual_terrain_keeps_its_drawing_in_a_new_colour():
    page = emit_reference(compiled("地形 海洋\n  颜色：#123456\n" + ENGINEER).program, "mark")
    [style] = set(re.findall(r'<td class="(\S+) sea">', page))
    assert f".{style} {{ --main: #123456;" in page and 'id="terrains"' not in page


def test_the_page_draws_explains_finds_and_links_the_map(done, browser):
    troubles = []
    with browser.new_page(viewport={"width": 360, "height": 800}) as page:
        page.on("console", lambda one: troubles.append(one.text))
        page.goto((done.parent / "reference" / "index.html").as_uri())
        names = page.locator(".legend b").all_text_contents()
        assert set(names) == {"陆地", "海洋", "雪原", LONG, HOSTILE, "王帐", "营寨", "火海"}
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        snow = page.locator(".board td", has_text="c1")
        assert snow.locator("text").text_content() == "雪"
        style = "one => getComputedStyle(one).background"
        assert "rgb(244, 248, 255)" in snow.evaluate(style)
        assert "data:image/jpeg" in page.locator(".board .view").first.evaluate(style)
        assert "<script>alert(1)</script>" in page.inner_text("#terrains")
        links = page.locator("#rule-踏雪 .body a").evaluate_all(
            "all => all.map(one => one.getAttribute('href'))"
        )
        assert links == ["#terrain-雪原", "#rule-放火"]
        page.fill("#query", "xueyuan")
        assert page.locator(".entry:visible h4").all_text_contents() == ["雪原", "踏雪"]
    assert troubles == []
