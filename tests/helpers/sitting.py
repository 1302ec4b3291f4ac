"""Plays at a browser table through its links, as a page would."""

import json
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sgc.compiler.apps.playing.building import build
from sgc.compiler.apps.playing.opening import new_save
from sgc.compiler.apps.playing.saves import SaveFile
from sgc.compiler.apps.setup import Setup
from sgc.compiler.apps.table.table import Table
from tests.helpers.support import ROOT, _read

JIN = ROOT / "docs" / "examples" / "jin"


@cache
def built(mode=None, players=None, text="", roots=(), without=()):
    """The bundled packs, with `text` as mine.sg."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "mine.sg")
        path.write_text(text, encoding="utf-8")
        return build([*roots, *[path] * bool(text)], Setup(without, mode, players), _read)


def open_table(game, players, seed=1, generals=None, path=None):
    save = new_save(game, path or Path("g.json"), players, seed, generals or {})
    return Table(game, save, path and SaveFile(path))


class Page:
    def __init__(self, table, seats, **how):
        self.table, self.messages, self.log, self.state = table, [], [], None
        self.link = table.connect(seats, self._hear, **how)
        table.settle()

    def _hear(self, message):
        self.messages.append(message := json.loads(json.dumps(message)))
        if message["type"] == "state":
            self.state = message
            self.log[message["log"]["from"] :] = [one["text"] for one in message["log"]["lines"]]

    @property
    def prompt(self):
        return self.state["prompt"]

    def piece(self, name):
        return next(one for one in self.state["view"]["pieces"] if one["name"] == name)

    def post(self, message):
        """The messages that come back."""
        heard = len(self.messages)
        self.link.send(message)
        self.table.settle()
        return self.messages[heard:]

    def do(self, kind, **fields):
        replies = self.post({"type": kind, "prompt": self.prompt and self.prompt["id"], **fields})
        assert replies and all(one["type"] != "refused" for one in replies), (replies, fields)

    def refusal(self, kind, **fields):
        [reply] = self.post({"type": kind, "prompt": self.prompt and self.prompt["id"], **fields})
        return reply["code"]

    def ids(self, word):
        return [one["id"] for one in self.prompt["options"] if word in one["label"]]

    def pick(self, *words, sure=False):
        """Clicks the first option whose label has the word, for each in turn."""
        for word in words:
            assert self.ids(word), (word, [one["label"] for one in self.prompt["options"]])
            self.do("pick", options=self.ids(word)[:1], sure=sure)

    def play(self, *words):
        self.pick(*words)
        if self.prompt and self.prompt["question"] == "CONFIRM":
            self.do("confirm")

    def decline(self):
        self.do(
            "pick", options=[x["id"] for x in self.prompt["options"] if x["declines"]], sure=True
        )


class Clicker:
    """Clicks at random, but heads for a fight. It sometimes changes its mind."""

    def __init__(self, seed, dithers=0.1):
        self.random, self.dithers = Random(seed), dithers

    def click(self, page):
        if page.state["curtain"]:
            return page.do("uncover", seat=page.state["curtain"]["seat"])
        prompt, roll = page.prompt, self.random.random()
        if prompt["draft"] and roll < self.dithers / 2:
            return page.do("cancel")
        if prompt["draft"] and roll < self.dithers:
            return page.do("unpick", index=self.random.randrange(len(prompt["draft"])))
        if prompt["question"] == "CONFIRM":
            return page.do("confirm")
        eager = [one for one in prompt["options"] if not one["declines"]]
        if ends := prompt["arrange"]:
            ids = self.random.sample([one["id"] for one in eager], len(eager))
            split = self.random.randint(len(ids) * (not ends["bottom"]), len(ids) * ends["top"])
            return page.do("arrange", top=ids[:split], bottom=ids[split:])
        options = eager if eager and self.random.random() < 0.85 else prompt["options"]
        if prompt["question"] == "STRATEGY" and self.random.random() < 0.7:
            options = sorted(options, key=lambda one: self._gap(page, one))[:2]
        return page.do("pick", options=[self.random.choice(options)["id"]])

    def _gap(self, page, option):
        pieces, cell = page.state["view"]["pieces"], option["cell"]
        lord = next(x["cell"] for x in pieces if x["lord"] and x["seat"] != page.state["seat"])
        return sum(abs(ord(a) - ord(b)) for a, b in zip(lord, cell, strict=True)) if cell else 3


def asked(pages):
    return next((one for one in pages if one.prompt or one.state["curtain"]), None)
