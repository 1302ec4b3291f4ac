"""The thread that a game runs on, and the links that lead to it."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Thread
from typing import TypeVar

from sgc.compiler.apps.playing.building import Built, CannotPlay
from sgc.compiler.apps.table import messages
from sgc.compiler.apps.table.link import Link, Listener
from sgc.compiler.apps.table.scenes import Json

T = TypeVar("T")


class Worker:
    """Other threads only post jobs, so the game needs no locks."""

    def __init__(self, built: Built) -> None:
        self.built = built
        self.links: list[Link] = []
        self._is_closing = False
        # None is the last.
        self._jobs = SimpleQueue[Callable[[], object] | None]()
        self._posting = Lock()
        self._thread = Thread(target=self._work, name="table", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def connect(
        self, seats: Sequence[int], listener: Listener, host: bool = False, curtain: bool = True
    ) -> Link:
        def tell(message: Json) -> None:
            # One broken connection is no reason to end the game.
            try:
                listener(message)
            except Exception:
                logging.getLogger(__name__).exception("a listener failed")
                link.close()

        def join() -> None:
            self.links.append(link)
            self.joined(link)

        link = Link(self, seats, tell, host, curtain)
        self.post(join)
        return link

    def post(self, job: Callable[[], object]) -> bool:
        """False once it is closed."""
        with self._posting:
            if not self._is_closing:
                self._jobs.put(job)
            return not self._is_closing

    def call(self, work: Callable[[], T]) -> Future[T]:
        def job() -> None:
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

        future = Future[T]()
        if not self.post(job):
            future.set_exception(CannotPlay("这一局已经关闭了。"))
        return future

    def settle(self) -> None:
        with suppress(CannotPlay):
            self.call(tuple).result()

    def close(self) -> None:
        """What has been posted is done first."""
        self._take_no_more()
        self._thread.join()

    def _take_no_more(self) -> None:
        with self._posting:
            self._is_closing = True
            self._jobs.put(None)

    def _work(self) -> None:
        try:
            self.run()
        finally:
            # However it has ended, nobody is left waiting for a job.
            self._take_no_more()
            while self.do_next():
                pass

    def do_next(self) -> bool:
        """Waits for a job and does it. False if there will be no more."""
        if (job := self._jobs.get()) is None:
            self._jobs.put(None)
            return False
        try:
            job()
        except Exception:
            logging.getLogger(__name__).exception("a table's job failed")
        return True

    def deliver(self, link: Link, message: object) -> None:
        if link not in self.links:
            return
        try:
            self.receive(link, messages.checked(message))
        except messages.Refused as refusal:
            link.listener(refusal.reply)

    def drop(self, link: Link) -> None:
        if link in self.links:
            self.links.remove(link)
            self.left()

    def run(self) -> None:
        while self.do_next():
            pass

    def joined(self, link: Link) -> None:
        raise NotImplementedError

    def receive(self, link: Link, message: Json) -> None:
        raise NotImplementedError

    def left(self) -> None:
        """A link has closed."""
