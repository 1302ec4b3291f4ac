"""Twenty tables on one `sgc table`, each with a person who clicks about once a second."""

import asyncio
import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from itertools import count, cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from websockets.asyncio.client import connect

from tests.helpers.served import Site
from tests.helpers.support import FONT

TABLES, SECONDS, LIMIT = 20, 60, 100
# Each mode, with its number of seats.
KINDS = [(None, 2), ("身份局", 5), ("身份局", 8), ("2v2", 4)]


class Person:
    def __init__(self, site, kind, number):
        self.site, self.kind, self.random = site, kind, Random(number)
        self.seeds = count(1000 * number)
        # In milliseconds from a click: to its answer, and to the next question after any bots.
        self.answers, self.questions, self.games = [], [], 0

    def new_game(self):
        mode, seats = self.kind
        players = [{"player": "human"}] + [{"player": "smart"}] * (seats - 1)
        return self.site.post("/games", mode=mode, seats=players, seed=next(self.seeds))

    async def play(self):
        while True:
            game = await asyncio.to_thread(self.new_game)
            address = f"ws{self.site.url[4:]}{game['url']}/socket"
            async with connect(address, proxy=None, max_size=None) as socket:
                await self.play_game(socket)
            self.games += 1

    async def play_game(self, socket):
        clicked, is_answered = None, True
        async for text in socket:
            now, message = time.perf_counter(), json.loads(text)
            assert message["type"] != "refused" and not message.get("failure"), message
            if not is_answered:
                self.answers.append(1000 * (now - clicked))
                is_answered = True
            if message.get("result"):
                return
            if prompt := message.get("prompt"):
                self.questions += [1000 * (now - clicked)] if clicked else []
                await asyncio.sleep(self.random.uniform(0.2, 1.8))
                clicked, is_answered = time.perf_counter(), False
                await socket.send(json.dumps(self.click(prompt) | {"prompt": prompt["id"]}))

    def click(self, prompt):
        ids = [one["id"] for one in prompt["options"]]
        if prompt["question"] == "CONFIRM":
            return {"type": "confirm"}
        if prompt["arrange"]:
            end, other = ("top", "bottom") if prompt["arrange"]["top"] else ("bottom", "top")
            return {"type": "arrange", end: ids, other: []}
        return {"type": "pick", "options": [self.random.choice(ids)]}


async def _play(people):
    tasks = [asyncio.create_task(one.play()) for one in people]
    failed, _ = await asyncio.wait(tasks, timeout=SECONDS, return_when="FIRST_EXCEPTION")
    for task in failed:
        task.result()


def _draw_pictures(site):
    """Once for each mode, as on the first evening."""
    for mode, seats in KINDS:
        pictures = site.get(f"/edition?mode={mode or ''}&players={seats}")["pictures"]
        while not site.host.get(pictures).json()["done"]:
            time.sleep(0.5)


def _spread(times):
    times = sorted(times)
    shares = {"median": 50, "95th percentile": 95, "99th": 99}
    said = [f"{name} {times[len(times) * share // 100]:.0f} ms" for name, share in shares.items()]
    return f"{', '.join(said)}, slowest {times[-1]:.0f} ms"


def measure():
    """Fails unless 99 clicks in 100 are answered within the limit."""
    with TemporaryDirectory() as folder, ExitStack() as stack:
        command = [sys.executable, "-X", "utf8", "-m", "sgc", "table", "--port", "0"]
        env = os.environ | {"XDG_CACHE_HOME": folder, "LOCALAPPDATA": folder}
        options = {"cwd": folder, "env": env, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        server = stack.enter_context(subprocess.Popen([*command, "--font", FONT], **options))
        stack.callback(server.kill)
        site = Site(server.stdout.readline().partition("：")[2].strip(), stack)
        started = time.perf_counter()
        _draw_pictures(site)
        print(f"table: {time.perf_counter() - started:.0f} s to compile and draw four modes anew")
        people = [Person(site, *one[::-1]) for one in enumerate(islice(cycle(KINDS), TABLES))]
        asyncio.run(_play(people))
        if (status := Path(f"/proc/{server.pid}/status")).exists():
            kilobytes = int(status.read_text().partition("VmHWM:")[2].split()[0])
            print(f"table: at most {kilobytes / 1024:.0f} MB")
    answers = sorted(one for person in people for one in person.answers)
    print(
        f"table: {TABLES} tables, {len(answers)} clicks, {sum(x.games for x in people)} games ended"
    )
    print(f"table: a click is answered in: {_spread(answers)}")
    print(f"table: the next question comes in: {_spread(t for x in people for t in x.questions)}")
    assert answers[len(answers) * 99 // 100] <= LIMIT
