"""A person at the table's page in Chromium, who sees what is drawn and clicks on it."""

import json
import random

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}
# Only a limit on a test that has gone wrong. Nothing waits for a time.
PATIENCE = 120_000
READY = ".prompt.asking[aria-busy=false]"
expect.set_options(timeout=PATIENCE)

# Once the page wants something: what it is, and a visible point of each thing that can be clicked.
_LOOK = """(ready) => {
  const one = (selector) => document.querySelector(selector);
  if (one(".ending")) return { question: "END" };
  if (!one(ready) && !one(".curtain button")) return null;
  const groups = {
    curtain: ".curtain button", confirm: ".confirm:enabled", cell: ".stage .cell.lit",
    thing: ".stage :is(.card, .figure, .counter).lit",
    option: ".option, .own .skill-chip.lit", decline: ".decline",
  };
  const found = Object.entries(groups).map(([name, selector]) => [
    name, [...document.querySelectorAll(selector)].filter((element) => element.offsetWidth),
  ]);
  window.clickable = Object.fromEntries(found);
  const counts = found.map(([name, elements]) => [name, elements.length]);
  return { question: one(ready)?.dataset.question ?? "CURTAIN", ...Object.fromEntries(counts) };
}"""
_AIM = """([group, index]) => {
  const element = window.clickable[group][index];
  element.scrollIntoView({ block: "nearest", inline: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  const shares = [0.5, 0.15, 0.85, 0.05];
  const points = shares.flatMap((a) => shares.map((b) => [x + a * width, y + b * height]));
  const point = points.find((one) => element.contains(document.elementFromPoint(...one)));
  if (!point) throw new Error(`Nobody could click on ${element.outerHTML.slice(0, 200)}`);
  return point;
}"""


def person(general=None, **more):
    """A seat of a new game."""
    return {"player": "human", "general": general} | more


def bot(general=None, **more):
    return person(general, player="smart", **more)


def _cards(names):
    """Each is "杀", or "杀 黑桃 7"."""
    fields = (zip(("name", "suit", "rank"), one.split(), strict=False) for one in names)
    return [{key: int(word) if key == "rank" else word for key, word in one} for one in fields]


class Person:
    def __init__(self, browser, site, device=DESKTOP, is_host=True, pace=0, motion="reduce"):
        self.site, self.has_touch = site, device.get("has_touch", False)
        self.context = browser.new_context(**device, reduced_motion=motion)
        self.context.set_default_timeout(PATIENCE)
        self.errors, self.addresses, self.asked = [], [], []
        self.context.on("weberror", lambda error: self.errors.append(error.error.stack))
        self.context.on("request", lambda request: self.addresses.append(request.url))
        self.context.on("console", self._hear)
        settings = json.dumps(json.dumps({"pace": pace}))
        self.context.add_init_script(
            f"if (location.host) localStorage['sgc.settings'] ??= {settings}"
        )
        # The page declines an idle question after a random pause, which must not race a click.
        self.context.add_init_script("Math.random = () => window.luck ?? 1e4")
        self.page = self.context.new_page()
        self.page.on("websocket", lambda socket: self.addresses.append(socket.url))
        self.dice = random.Random(0)
        if is_host:
            self.context.request.get(site.server.door.host_link)

    def _hear(self, message):
        """The browser reports here what the page's policy has blocked."""
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def go(self, path):
        self.page.goto(self.site.url + path)

    def sit(self, seats, **wishes):
        """Starts a game without the lobby's form, and takes its first seat."""
        self.game = self.site.post("/games", **{"seats": seats, "seed": 1} | wishes)
        self.go(self.game["url"])
        return self.game

    def deal(self, top=(), **pieces):
        """By general: its hand as names, through the sandbox's route. Waits until that is drawn."""
        path = f"/games/{self.game['id']}/sandbox"
        before = self.asked_for("PLAY").get_attribute("data-prompt")
        ids = {one["title"].split()[-1]: one["id"] for one in self.site.get(path)["pieces"]}
        hands = [{"id": ids[name], "hand": _cards(hand)} for name, hand in pieces.items()]
        self.site.post(path, pieces=hands, **({"top": _cards(top)} if top else {}))
        self.page.locator(f'{READY}:not([data-prompt="{before}"])').wait_for()

    def card(self, name):
        return self.page.locator(f'.hand .card[aria-label^="{name} "]')

    def figure(self, general):
        return self.page.locator(f'.figure[aria-label="{general}"]')

    def confirm(self):
        self.touch(f"{READY} .confirm:enabled")

    def decline(self, question):
        self.touch(self.asked_for(question).locator(".decline"))

    def touch(self, target):
        """Clicks or taps, near the left edge since cards overlap."""
        target = self.page.locator(target).first if isinstance(target, str) else target
        (target.tap if self.has_touch else target.click)(position={"x": 10, "y": 16})

    def press(self, name):
        self.touch(self.page.get_by_role("button", name=name, exact=True).last)

    def tool(self, name):
        if self.has_touch:
            self.press("菜单")
        self.press(name)

    def asked_for(self, question):
        """Waits for that question, and gives its strip."""
        strip = self.page.locator(f"{READY}[data-question={question}]")
        strip.wait_for()
        self.asked.append(question)
        return strip

    def look(self, wait=True):
        if wait:
            return self.page.wait_for_function(_LOOK, arg=READY, polling=10).json_value()
        return self.page.evaluate(_LOOK, READY)

    def step(self, seen):
        """Makes one click that the page invites. It declines little, so that games move on."""
        self.asked.append(seen["question"])
        group = next((one for one in ("curtain", "confirm", "cell") if seen[one]), None)
        if group is None:
            groups = [one for one in ("thing", "option") for _ in range(seen[one])]
            declines = seen["decline"] and (not groups or self.dice.random() < 0.15)
            group = "decline" if declines else self.dice.choice(groups)
        # The first cell is the furthest forward.
        index = 0 if group == "cell" else self.dice.randrange(seen[group])
        point = self.page.evaluate(_AIM, [group, index])
        (self.page.touchscreen.tap if self.has_touch else self.page.mouse.click)(*point)

    def play_until(self, *questions, most=3000):
        for _ in range(most):
            if (seen := self.look())["question"] in questions:
                return
            assert seen["question"] != "END", f"The game ended before {questions}."
            self.step(seen)
        raise AssertionError(f"No {questions} in {most} clicks.")

    def decline_until(self, question):
        while (seen := self.look())["question"] != question:
            self.step(seen | dict.fromkeys(["cell", "thing", "option"] * seen["decline"], 0))
        self.asked.append(question)

    def sees_in_log(self, text):
        expect(self.page.locator("aside .log")).to_contain_text(text)

    def log(self):
        return self.page.locator("aside .log p").all_text_contents()
