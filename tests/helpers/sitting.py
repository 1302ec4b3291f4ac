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
from sgc.runtime.rules import moving
from tests.helpers.support import ROOT, _read, general

JIN = ROOT / "docs" / "examples" / "jin"
# Between them, 百事 and the rules ask every kind of question.
CAST = (
    general(
        "百事",
        "主公技，出牌阶段限一次，失去任意点体力，然后摸等量的牌",
        "出牌阶段限一次，选择一种花色，然后摸一张牌",
        "出牌阶段限一次，卜算3",
        "出牌阶段限一次，弃置两张手牌，然后对一名其他角色造成1点伤害",
        "结束阶段，你可以摸一张牌",
        "出牌阶段限一次，选择一项：\n  摸一张牌\n  获得1点护甲",
        "出牌阶段限一次，摸一张牌，然后你可以获得1点护甲",
        "你可以将两张手牌当【杀】使用",
        "出牌阶段限一次，选择一名其他角色，若其有【闪】，你弃置一张手牌",
        hp=5,
    )
    + general("走卒", "地图技，你移动时，可以额外移动一格")
    + "".join(general(f"路人{name}", "锁定技，你的手牌上限+9") for name in "甲乙丙丁")
)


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
        if option["act"] == "PLACE":
            return 0
        pieces, cell = page.state["view"]["pieces"], option["cell"]
        lord = next(x["cell"] for x in pieces if x["lord"] and x["seat"] != page.state["seat"])
        return sum(abs(ord(a) - ord(b)) for a, b in zip(lord, cell, strict=True)) if cell else 3


def asked(pages):
    return next((one for one in pages if one.prompt or one.state["curtain"]), None)


def play_on(pages, clicker, until=lambda: False, most=3000):
    """Until nobody is asked any more."""
    for _ in range(most):
        if until() or not (page := asked(pages)):
            return
        clicker.click(page)
    raise AssertionError("the game goes on and on")


def pass_until(pages, page, question):
    """Everyone does as little as they may, until that page has the question."""
    for _ in range(200):
        if page.prompt and page.prompt["question"] == question:
            return
        if (one := asked(pages)).state["curtain"]:
            one.do("uncover", seat=one.state["curtain"]["seat"])
        else:
            one.do("pick", options=[one.prompt["options"][-1]["id"]], sure=True)
    raise AssertionError(f"{question} is never asked")


def edit(table, change):
    table.edit(change).result()
    table.settle()


def deal(table, hands, top=""):
    """Gives pieces, by their generals, these cards and no others. All is written with spaces."""

    def change(game):
        pieces = [one for one in game.pieces if one.label in hands]
        moving.move_quietly(game, [card for one in pieces for card in one.hand.cards], game.deck)
        left = sorted(game.deck.cards, key=game.cards.index)

        def take(name):
            left.remove(card := next(one for one in left if one.printed.name == name))
            return card

        first = [*map(take, top.split())]
        for name, cards in hands.items():
            [piece] = (one for one in pieces if one.label == name)
            moving.move_quietly(game, [*map(take, cards.split())], piece.hand)
        game.deck.cards[:] = first + left

    edit(table, change)
