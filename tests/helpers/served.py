"""A server on this machine's loopback, and people who reach it over real sockets."""

import json
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from unittest.mock import patch

import httpx
from websockets.sync.client import connect

from sgc.compiler.apps.web import rooms
from sgc.compiler.apps.web.addresses import listen
from sgc.compiler.apps.web.server import Server, Settings
from sgc.grammar import stored

PATIENCE = 60
# There is none of this name, so no time goes on drawing cards.
NO_FONT = "No Such Font"


class Seat:
    """A socket, with the latest of what has come over it."""

    def __init__(self, socket):
        self.socket, self.state, self.room = socket, None, None
        self.heard, self.log = [], []

    def receive(self):
        message = json.loads(self.socket.recv(PATIENCE))
        self.heard.append(message)
        if message["type"] == "room":
            self.room = message
        elif message["type"] == "state":
            self.state = message
            self.log[message["log"]["from"] :] = [one["text"] for one in message["log"]["lines"]]
        return message

    def until(self, holds):
        while not holds(message := self.receive()):
            pass
        return message

    def next_prompt(self):
        return self.until(lambda one: one.get("prompt") or one.get("result") or one.get("failure"))

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    @property
    def prompt(self):
        return self.state["prompt"]

    def pick(self, **wanted):
        """Picks the first option that has these fields, and waits to be asked again."""
        before = self.prompt["id"]
        option = next(one for one in self.prompt["options"] if _has(one, wanted))
        self.send("pick", prompt=before, options=[option["id"]], sure=True)
        while (self.next_prompt()["prompt"] or {}).get("id") == before:
            pass

    def go_to(self, question):
        """Declines whatever can be declined on the way."""
        if not (self.state and self.prompt):
            self.next_prompt()
        while self.prompt["question"] != question:
            self.pick(declines=any(one["declines"] for one in self.prompt["options"]))


def _has(data, wanted):
    return all(
        _has(data[key] or {"name": None}, value) if isinstance(value, dict) else data[key] == value
        for key, value in wanted.items()
    )


class Site:
    """`host` keeps cookies, as the host's browser does. `guest` has none."""

    def __init__(self, url, stack):
        self.url, self._stack = url.rstrip("/"), stack
        self.port = httpx.URL(url).port
        self.host = stack.enter_context(self.client())

    def client(self, **headers):
        return httpx.Client(base_url=self.url, headers=headers, timeout=PATIENCE, trust_env=False)

    def guest(self, path, method="GET", headers=(), **request):
        with self.client(**dict(headers)) as client:
            return client.request(method, path, **request)

    def post(self, path, **body):
        reply = self.host.post(f"/api{path}", json=body)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def get(self, path):
        return self.host.get(f"/api{path}").raise_for_status().json()

    def refusal(self, path, **body):
        reply = self.host.post(f"/api{path}", json=body)
        assert 400 <= reply.status_code < 500, reply.text
        return reply.json()["error"]

    def duel(self, general="关羽", rival="smart", rival_general="许褚", **more):
        seats = [
            {"player": "human", "general": general},
            {"player": rival, "general": rival_general},
        ]
        return self.post("/games", **{"mode": "单挑", "seats": seats, "seed": 1} | more)

    def sit(self, path, as_host=False, origin=None):
        cookies = "; ".join(map("=".join, self.host.cookies.items()))
        headers = {"Cookie": cookies} if as_host else {}
        address = f"ws{self.url[4:]}{path}/socket"
        socket = connect(
            address, origin=origin, additional_headers=headers, proxy=None, max_queue=None
        )
        return Seat(self._stack.enter_context(socket))


@contextmanager
def serving(folder, roots=(), port=0, font=NO_FONT, **settings):
    with ExitStack() as stack:
        stack.enter_context(links_kept_in(folder))
        server = Server(listen(port), Settings(roots, folder=folder, font=font, **settings))
        stack.enter_context(server)
        site = Site(server.url, stack)
        site.server = server
        yield site


@contextmanager
def links_kept_in(folder):
    """So that a test leaves no links in the user's cache folder."""

    def keep(key, data):
        (folder / key).write_text(json.dumps(data), encoding="utf-8")

    def fetch(key):
        return json.loads((folder / key).read_bytes()) if (folder / key).exists() else None

    with patch.object(
        rooms, "stored", SimpleNamespace(key_of=stored.key_of, keep=keep, fetch=fetch)
    ):
        yield
