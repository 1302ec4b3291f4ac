"""The table's server, over real sockets on loopback."""

import io
import json
import re
from contextlib import ExitStack

import pytest
import segno
from PIL import Image
from websockets.exceptions import ConnectionClosed, InvalidStatus

from sgc.compiler.apps.web import addresses
from sgc.compiler.apps.web.rooms import Rooms
from sgc.compiler.apps.web.server import Server
from sgc.compiler.backends.print import screen
from tests.helpers.served import NO_FONT, Site, links_kept_in, serving
from tests.helpers.support import FONT, general

TUNNEL = "https://table.invalid"
HOSTS_ONLY = ["/", "/lobby", "/api/lobby", "/api/edition", "/bench", "/changes", "/reference"]
# Its skill sets itself off without end.
ENDLESS = general(
    "祸根", "出牌阶段，摸一张牌", "锁定技\n当你摸牌后，若你处于出牌阶段，摸一张牌并弃置一张牌"
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """With a tunnel, so that its guests come from loopback as the host does."""
    folder = tmp_path_factory.mktemp("home")
    (folder / "mine.sg").write_text(ENDLESS, encoding="utf-8")
    with serving(folder, [folder / "mine.sg"], public=(TUNNEL,)) as site:
        site.host.get(site.server.door.host_link)
        site.folder = folder
        yield site


def closing_code(seat):
    with pytest.raises(ConnectionClosed) as caught:
        seat.until(lambda message: False)
    return caught.value.rcvd.code


def test_the_lobby_offers_every_mode_and_lists_games_and_saves(site):
    game, lobby = site.duel(), site.get("/lobby")
    sizes = {one["name"]: one["players"] for one in lobby["modes"]}
    assert sizes == {"": [2], "身份局": [4, 5, 6, 7, 8], "单挑": [2], "2v2": [4]}
    assert lobby["games"][0]["id"] == game["id"]
    [save] = [one for one in lobby["saves"] if one["file"] == game["file"]]
    assert (save["mode"], save["players"], save["over"]) == ("单挑", ["human", "smart"], False)
    # Two tables must not write one file.
    assert site.post("/games", save=game["file"])["id"] == game["id"]


def test_a_damaged_save_is_named_and_other_json_is_passed_over(site):
    whole = (site.folder / site.duel()["file"]).read_bytes()
    (site.folder / "half.json").write_bytes(whole[:200])
    (site.folder / "other.json").write_text("{}", encoding="utf-8")
    lobby = site.get("/lobby")
    [said] = [one for one in lobby["notices"] if ".json" in one]
    assert "half.json 已损坏" in said
    assert not {"half.json", "other.json"} & {one["file"] for one in lobby["saves"]}


def test_a_seat_gets_the_role_and_general_that_were_asked_for(site):
    wish = {"player": "human", "general": "张飞", "role": "内奸", "name": "<b>阿明"}
    game = site.post("/games", mode="身份局", seats=[wish] + [{"player": "smart"}] * 4, seed=3)
    me = site.sit(game["url"])
    state = me.next_prompt()
    [mine] = [one for one in state["view"]["pieces"] if one["seat"] == state["seat"]]
    assert (mine["name"], mine["role"]) == ("张飞", "内奸")
    assert state["seats"][state["seat"]]["name"] == "<b>阿明"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"seats": [{"player": "smart"}] * 2}, "至少要有一个座位是玩家"),
        ({"seats": [{"player": "human"}, {"player": "clever"}]}, "clever"),
        ({"seats": [{"player": "human", "general": "无名"}, {"player": "smart"}]}, "无名"),
        ({"seats": [{"player": "human", "general": "关羽"}] * 2}, "只有一名"),
        ({"seats": [{"player": "human", "role": "主公"}] * 2}, "主公"),
        ({"seats": [{"player": "human", "name": "长" * 21}] * 2}, "20 个字"),
        ({"seats": [{"player": "human"}] * 3}, "人"),
        ({"seats": "两个"}, "seats"),
        ({"seed": "七"}, "seed"),
        ({"devices": "many"}, "devices"),
        ({"mode": "国战"}, "国战"),
        ({"save": "../mine.sg"}, "找不到存档"),
    ],
)
def test_a_bad_new_game_is_refused_and_leaves_no_file(site, change, said):
    before = sorted(site.folder.rglob("*.json"))
    body = {"mode": "单挑", "seats": [{"player": "human"}, {"player": "smart"}]} | change
    assert said in site.refusal("/games", **body)
    assert sorted(site.folder.rglob("*.json")) == before


def test_a_body_has_to_be_a_small_json_object(site):
    def status(content, kind="application/json"):
        reply = site.host.post("/api/games", content=content, headers={"Content-Type": kind})
        return reply.status_code

    assert status("{}", "text/plain") == 415
    assert status(json.dumps({"try": "长" * 70_000})) == 413
    assert {status(one) for one in ("", "[]", "[" * 30_000, '{"seed": NaN}', b"\xff")} == {400}


def test_a_guest_from_loopback_gets_only_its_seat(site):
    game = site.duel(rival="human")
    path, own = game["links"][1]["path"], f"/api/games/{game['id']}"
    assert game["links"][1]["url"] == TUNNEL + path and len(path) >= len("/seat/") + 22
    for address in (*HOSTS_ONLY, own, f"{own}/sandbox", f"{own}/qr/0.svg", "/host/guess"):
        reply = site.guest(address)
        assert reply.status_code == 403 and "set-cookie" not in reply.headers
    assert site.guest(own, "DELETE").status_code == 403
    assert site.guest("/static/../lobby.py").status_code == 403
    assert site.guest("/static/..%2flobby.py").status_code == 404
    assert site.guest("/seat/guess").status_code == 404
    page = site.guest(path, headers={"Host": "table.invalid"})
    assert page.status_code == 200 and "set-cookie" not in page.headers
    guest = site.sit(path, origin=TUNNEL)
    state = guest.until(lambda one: one["type"] == "state")
    assert (state["seat"], state["host"], guest.room["game"]) == (1, False, None)
    guest.send("bot", seat=0, bot="smart")
    assert guest.until(lambda one: one["type"] == "refused")["code"] == "forbidden"
    assert closing_code(site.sit("/seat/guess")) == 4404


def test_another_site_is_turned_away_even_with_the_hosts_cookie(site):
    url = site.duel()["url"]
    for headers in ({"Host": f"cards.invalid:{site.port}"}, {"Origin": "http://cards.invalid"}):
        assert site.host.get("/api/lobby", headers=headers).status_code == 403
        assert site.host.get(url, headers=headers).status_code == 403
    for origin in ("http://cards.invalid", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"):
            site.sit(url, as_host=True, origin=origin)


def test_the_sandbox_is_shut_when_people_have_their_own_devices(site):
    game = site.duel(rival="human", devices="own")
    assert site.host.get(f"/api/games/{game['id']}/sandbox").status_code == 403
    assert "沙盒" in site.refusal(f"/games/{game['id']}/test/start")


def test_malformed_and_oversized_messages_change_nothing(site):
    game = site.duel()
    me = site.sit(game["url"])
    me.go_to("PLAY")
    prompt, saved = me.prompt, (site.folder / game["file"]).read_bytes()
    ending = {"type": "pick", "prompt": prompt["id"], "options": [prompt["options"][-1]["id"]]}
    padded = json.dumps(ending) + " " * 20_000
    for frame in ("", "{", "[" * 9000, "null", '"\\ud800"', json.dumps(ending).encode(), padded):
        me.socket.send(frame)
        assert me.receive()["code"] == "malformed"
    me.socket.send(" " * 300_000)
    assert closing_code(me) == 1009
    again = site.sit(game["url"])
    assert again.next_prompt()["prompt"] == prompt
    assert (site.folder / game["file"]).read_bytes() == saved


def test_a_skill_that_fails_ends_only_its_own_game(site):
    other, doomed = site.sit(site.duel()["url"]), site.sit(site.duel("祸根")["url"])
    other.go_to("PLAY")
    doomed.go_to("PLAY")
    doomed.pick(name="祸根1")
    while not doomed.state["failure"]:
        doomed.pick()
    assert "mine.sg:9" in doomed.state["failure"]["text"]
    other.pick(act="END_PHASE")
    assert other.state["failure"] is None and other.prompt


def test_a_bot_takes_an_abandoned_seat_and_closing_kills_the_links(site):
    game = site.duel(rival="human", devices="own")
    own, second = f"/games/{game['id']}", site.sit(game["links"][1]["path"])
    assert "不是玩家" in site.refusal(f"{own}/seats/2", player="smart")
    assert site.post(f"{own}/seats/0", player="smart")["seats"][0]["player"] == "smart"
    second.go_to("PLAY")
    assert [one["connected"] for one in site.get(own)["seats"]] == [False, True]
    site.host.delete(f"/api{own}")
    assert closing_code(second) == 4404 and site.guest(game["url"]).status_code == 404
    resumed = site.post("/games", save=game["file"], devices="own")
    assert resumed["url"] != game["url"]
    assert site.sit(resumed["links"][1]["path"]).next_prompt()["view"] == second.state["view"]


def test_a_simulated_game_is_replayed_as_the_command_prints_it(site, run):
    viewer = site.sit(site.post("/replays", mode="单挑", seed=5)["url"])
    steps = viewer.until(lambda one: one["type"] == "state")["replay"]["steps"]
    viewer.send("replay", step=steps - 1)
    viewer.until(lambda one: one["type"] == "state")
    printed = run("replay", site.folder / "mine.sg", "--mode", "单挑", "--seed", 5)[1]
    hurts = [line for line in viewer.log if "受到" in line]
    assert hurts and hurts == re.findall(r"\S+受到\S+", printed)
    assert viewer.room["replay"] and viewer.log[-1].endswith("获胜")


def test_links_and_the_hosts_key_outlast_a_restart(tmp_path):
    with serving(tmp_path) as site:
        # Until there are guests, being at this machine is enough, unless a tunnel says otherwise.
        assert site.guest("/api/lobby", headers={"X-Forwarded-For": "x"}).status_code == 403
        assert site.guest("/lobby").status_code == 200
        game = site.duel(rival="human", devices="own")
        assert site.guest("/lobby").status_code == 403
        first = site.sit(game["url"])
        first.go_to("PLAY")
        first.pick(act="USE")
        cookies, before = site.host.cookies, first.state
    assert not any(
        one["path"][6:] in (tmp_path / game["file"]).read_text("utf-8") for one in game["links"]
    )
    with serving(tmp_path, port=site.port) as site:
        assert site.guest("/lobby").status_code == 403
        site.host.cookies = cookies
        assert site.get("/lobby")["games"][0]["links"] == game["links"]
        after = site.sit(game["url"]).until(lambda one: one["type"] == "state")
        assert after["view"] == before["view"]


def test_lan_prints_a_link_and_a_code_for_each_seat_and_for_spectators(run, tmp_path, monkeypatch):
    """The network is pretended: it listens on loopback, where a guest gives another name."""
    asked, games, listen = [], [], addresses.listen
    monkeypatch.setattr(addresses, "lan_addresses", lambda: ("lan.invalid",))
    monkeypatch.setattr(addresses, "listen", lambda port, lan: asked.append(lan) or listen(port))

    def play(server):
        with ExitStack() as stack:
            site, guest = Site(server.url, stack), {"Host": f"lan.invalid:{server.port}"}
            assert site.guest("/lobby", headers=guest).status_code == 403
            games.append(game := site.duel(rival="human"))
            assert site.guest(game["url"], headers=guest).status_code == 200
            assert site.host.get(game["links"][0]["qr"]).text.count("<svg") == 1

    monkeypatch.setattr(Server, "wait", play)
    with links_kept_in(tmp_path):
        status, out, _ = run("table", "--mode", "单挑", "--lan", "--port", 0, "--font", NO_FONT)
    assert status == 0 and asked == [True]
    links = games[0]["links"]
    assert [one["seats"] for one in links] == [[0], [1], []]
    for link in links:
        code = io.StringIO()
        segno.make_qr(link["url"]).terminal(code, border=2, compact=True)
        assert link["url"].startswith("http://lan.invalid:")
        assert f"{link['title']}：{link['url']}\n{code.getvalue()}" in out


def test_a_save_on_the_command_line_is_resumed_with_its_files(site, run, tmp_path, monkeypatch):
    game, seen = site.duel("祸根"), []
    site.host.delete(f"/api/games/{game['id']}")

    def play(server):
        with ExitStack() as stack:
            state = Site(server.url, stack).sit(server.rooms.games[0].url).next_prompt()
            seen.extend([state["view"]["pieces"][0]["name"], *server.settings.roots])

    monkeypatch.setattr(Server, "wait", play)
    with links_kept_in(tmp_path):
        status = run("table", site.folder / game["file"], "--port", 0, "--font", NO_FONT)[0]
    assert (status, seen) == (0, ["祸根", site.folder / "mine.sg"])


def test_replay_opens_a_simulated_game_in_the_browser(run, tmp_path, monkeypatch):
    states = []

    def watch(server):
        with ExitStack() as stack:
            viewer = Site(server.url, stack).sit(opened[0].url)
            states.append(viewer.until(lambda one: one["type"] == "state"))

    opened, add = [], Rooms.add
    monkeypatch.setattr(Rooms, "add", lambda *given: opened.append(add(*given)) or opened[0])
    monkeypatch.setattr(screen, "wanted", lambda program: [])
    monkeypatch.setattr(Server, "wait", watch)
    with links_kept_in(tmp_path):
        status, out, _ = run("replay", "--mode", "单挑", "--seed", 5, "--browser")
    assert status == 0 and out.splitlines()[0].endswith(opened[0].url)
    assert states[0]["replay"]["step"] == 0 < states[0]["replay"]["steps"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--public", "https://table.invalid/sgc"], "--public"),
        (["--mode", "国战"], "国战"),
        (["a.json", "b.json"], "一个存档"),
        (["none.json", "--port", 0], "none.json"),
    ],
)
def test_a_wrong_call_is_told(run, arguments, said):
    status, _, err = run("table", *arguments)
    assert status == 2 and said in err


def test_pictures_are_the_printed_faces_and_the_same_for_every_seat(tmp_path, monkeypatch):
    wanted, shown = screen.wanted, ("关羽", "杀 黑桃 7", "a1")
    monkeypatch.setattr(screen, "wanted", lambda it: [x for x in wanted(it) if x.name in shown])
    with serving(tmp_path, font=FONT) as site:
        game = site.post("/games", seats=[{"player": "human"}] * 2, devices="own")
        rooms = [site.sit(one["path"]).receive() for one in game["links"]]
        assert rooms[0] == rooms[1] == rooms[2]
        edition = rooms[0]["edition"]
        while not (album := site.guest(edition["pictures"]).json())["done"]:
            pass
        catalogue = site.guest(edition["catalogue"]).json()
        assert "与一名敌军拼点" in catalogue["skills"]["武圣"]["text"]
        assert {"cell": "b1", "terrain": "宫殿", "side": 0} in catalogue["map"][-1]
        for group, name in zip(("generals", "cards", "cells"), shown, strict=True):
            image = Image.open(io.BytesIO(site.guest(album[group][name]).content))
            assert image.width / image.height == pytest.approx(63 / 88, abs=0.01)
            assert len(image.getcolors(1 << 20)) > 100
