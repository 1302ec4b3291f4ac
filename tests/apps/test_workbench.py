"""`sgc serve` and `sgc build --watch`, each in a process of its own, following real files."""

import json
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.helpers.support import general, scenario

PATIENCE = 60
# In one step, since the page may be redrawn between finding an element and measuring it.
BOXES = "all => all.map(one => document.querySelector(one).getBoundingClientRect().toJSON())"


def design(count="一", expected=1, name="镖师"):
    return general(name, f"出牌阶段限一次，摸{count}张牌") + scenario(
        f"我方 甲：{name}", "敌方 乙：关羽", f"甲发动〖{name}1〗", f"应有：甲的手牌数为{expected}"
    )


def save(path, text):
    """As an editor does it: beside the file, and then over it."""
    path.with_suffix(".tmp").write_text(text, encoding="utf-8")
    path.with_suffix(".tmp").replace(path)


@contextmanager
def running(*arguments, cwd):
    command = [sys.executable, "-X", "utf8", "-m", "sgc", *arguments]
    with subprocess.Popen(command, cwd=cwd, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process
            assert process.poll() is None
        finally:
            process.kill()


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("home")
    (folder / "我的 卡包").mkdir()
    (folder / "我的 卡包" / "secret.txt").write_text("secret", encoding="utf-8")
    save(folder / "我的 卡包" / "a.sg", design())
    return folder


@pytest.fixture(scope="module")
def url(home):
    with running("serve", "我的 卡包", "--port", "0", cwd=home) as process:
        yield process.stdout.readline().removeprefix("工作台：").strip()


@pytest.fixture
def pack(home):
    folder = home / "我的 卡包"
    folder.mkdir(exist_ok=True)
    (folder / "b.sg").unlink(missing_ok=True)
    save(folder / "a.sg", design())
    return folder


@pytest.fixture
def page(browser, url, pack):
    expect.set_options(timeout=PATIENCE * 1000)
    page, requests = browser.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(url)
    expect(page.locator(".summary")).to_have_text("没有错误 · 1 个测试通过")
    expect(page.locator("figure")).to_have_count(1)
    expect(page.locator("figure")).to_contain_text("摸一张牌")
    expect(page.locator("figure img")).to_have_count(1)
    yield page
    page.close()
    assert [one for one in requests if not one.startswith(url)] == []


def face(page):
    image = page.locator("figure img").first
    expect(image).to_have_js_property("complete", True)
    assert image.evaluate("image => image.naturalWidth") > 300
    return page.request.get(image.evaluate("image => image.src")).body()


def test_a_save_brings_the_new_face_and_the_results_of_its_scenarios(page, pack):
    before = face(page)
    page.evaluate("window.wasNotReloaded = true")
    save(pack / "a.sg", design("三"))
    expect(page.locator(".failed")).to_contain_text("甲的手牌数为3")
    expect(page.locator("figure")).to_contain_text("摸三张牌")
    assert face(page) != before
    save(pack / "a.sg", design("三", expected=3))
    expect(page.locator(".summary")).to_have_text("没有错误 · 1 个测试通过")
    assert page.evaluate("window.wasNotReloaded")


def test_a_text_is_shown_with_its_reading_or_as_on_paper(page, pack):
    save(pack / "a.sg", general("镖师", "描述：结束阶段,你可摸2张牌。", "描述：你唱一首歌。"))
    expect(page.locator(".summary")).to_have_text("没有错误 · 1 处只印不玩")
    expect(page.locator(".reading")).to_have_text(
        ["镖师1sgc 读作结束阶段，你可以摸两张牌。", "镖师2只印不玩"]
    )
    expect(page.locator(".message.warning mark")).to_contain_text("唱")


def test_a_mistake_is_shown_beside_the_last_good_face(page, pack):
    before = face(page)
    save(pack / "a.sg", design().replace("摸", "莫"))
    expect(page.locator(".message.error mark")).to_have_text("莫")
    expect(page.locator(".mended")).to_contain_text("出牌阶段限一次，摸一张牌")
    expect(page.locator("figure.stale")).to_contain_text("摸一张牌")
    assert face(page) == before
    card, message = page.evaluate(BOXES, ["figure", ".message.error"])
    assert card["x"] + card["width"] <= message["x"] and message["y"] < card["y"] + card["height"]
    # Another file can be worked on meanwhile.
    save(pack / "b.sg", design("两", 2, name="郎中"))
    expect(page.locator("figure:not(.stale)")).to_contain_text("摸两张牌")
    expect(page.locator(".summary")).to_have_text("1 处错误 · 1 个测试通过")


def test_it_survives_half_written_binary_and_deleted_files(page, pack):
    (pack / "a.sg").write_bytes(b"")
    expect(page.locator("figure")).to_have_count(0)
    (pack / "a.sg").write_bytes(design().encode("utf-8")[:40])
    expect(page.locator(".message.error")).to_have_count(1)
    expect(page.locator("figure.stale")).to_contain_text("摸一张牌")
    (pack / "a.sg").write_bytes(b"PK\x03\x04\x00")
    expect(page.locator(".message.error")).to_contain_text("不是纯文本")
    (pack / "a.sg").unlink()
    expect(page.locator("main")).to_contain_text("还没有武将")
    shutil.rmtree(pack)
    expect(page.locator(".message.error")).to_contain_text("找不到")
    pack.mkdir()
    save(pack / "a.sg", design("两", 2))
    expect(page.locator("figure")).to_contain_text("摸两张牌")


def test_a_picture_saved_anew_is_drawn_anew(page, pack):
    save(pack / "a.sg", design().replace("  性别", "  图片：画.png\n  性别"))
    expect(page.locator(".message.warning")).to_contain_text("找不到图片")
    faces = []
    for colour in ("red", "blue"):
        old = page.locator("figure").get_attribute("data-key")
        Image.new("RGB", (60, 40), colour).save(pack / "画.tmp", "PNG")
        (pack / "画.tmp").replace(pack / "画.png")
        expect(page.locator(f"figure:not([data-key='{old}']) img")).to_have_count(1)
        faces.append(face(page))
    assert faces[0] != faces[1]
    expect(page.locator(".message")).to_have_count(0)


def test_text_too_long_to_print_is_reported_where_the_card_now_is(page, pack):
    wordy = general("话痨", f"你不能撤退\n描述：{'很' * 900}")
    for gap in ("", "\n\n"):
        save(pack / "a.sg", gap + wordy)
        expect(page.locator(".message .number")).to_have_text(str(len(gap) + 1))
        expect(page.locator(".message")).to_contain_text("“话痨”的文字太长")


def test_a_designers_text_is_never_markup(page, pack):
    hostile = '<img src=x onerror="window.hit=1">'
    save(pack / "a.sg", general(hostile, "你不能撤退"))
    expect(page.locator("figure h3")).to_have_text(hostile)
    save(pack / "a.sg", general("某", hostile))
    expect(page.locator(".message.error pre").first).to_contain_text(hostile)
    assert page.locator("img[src=x]").count() == 0


def test_trying_a_general_opens_a_table_where_it_plays(page):
    with page.expect_popup() as opened:
        page.get_by_role("button", name="试玩镖师").click()
    table = opened.value
    table.wait_for_url("**/seat/*")
    expect(table.locator(".stage")).to_contain_text("镖师")
    table.close()


def get(url, path, host=None, method="GET"):
    address = urlsplit(url)
    connection = HTTPConnection(address.hostname, address.port, timeout=PATIENCE)
    connection.request(method, path, headers={"Host": host or address.netloc})
    reply = connection.getresponse()
    found = reply.status, reply.read()
    connection.close()
    return found


def test_it_serves_only_its_own_output(url, page, home):
    assert get(url, "/reference")[0] == 200 and "镖师".encode() in get(url, "/reference")[1]
    outside = ["/a.sg", "/secret.txt", "/../secret.txt", "/faces/../bench.css", "/%2e%2e/a.sg"]
    outside += ["/bench.jinja", "/faces/", "/faces/0.png", "/..\\secret.txt"]
    assert {get(url, path)[0] for path in outside} == {404}
    assert get(url, "/", method="POST")[0] == 501


def test_it_listens_on_loopback_and_checks_the_host(url):
    port = urlsplit(url).port
    assert url.startswith("http://127.0.0.1:") and get(url, "/", f"localhost:{port}")[0] == 200
    for host in (f"cards.invalid:{port}", f"localhost.cards.invalid:{port}", "127.0.0.1:1"):
        status, body = get(url, "/changes", host)
        assert status == 403 and b"version" not in body


def test_a_port_in_use_is_a_wrong_call(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = run("serve", "--port", taken.getsockname()[1])
    assert status == 2 and "端口" in err


def test_build_watch_rebuilds_and_keeps_the_last_good_build(tmp_path):
    def texts():
        manifest = json.loads((tmp_path / "out" / "manifest.json").read_text(encoding="utf-8"))
        return [skill["text"] for skill in manifest["generals"][-1]["skills"]]

    def wait_for_a_round(process):
        assert any("等待" in line for line in process.stdout)
        # Two saves within one tick of a coarse file clock would look like one.
        time.sleep(0.05)

    save(tmp_path / "a.sg", design())
    with running("build", "a.sg", "--watch", cwd=tmp_path) as process:
        for text, built in (
            (None, "一"),
            (design("两"), "两"),
            ("武将", "两"),
            (design("三"), "三"),
        ):
            if text:
                save(tmp_path / "a.sg", text)
            wait_for_a_round(process)
            assert texts() == [f"出牌阶段限一次，你摸{built}张牌。"]
