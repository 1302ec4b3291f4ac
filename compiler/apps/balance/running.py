"""Plays a range of seeds on several cores, and hands the games back in order."""

from __future__ import annotations

import gc
import multiprocessing
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import TYPE_CHECKING, NamedTuple

from sgc.compiler.backends.python.importing import import_package
from sgc.runtime.errors import explain
from sgc.runtime.game import Result
from sgc.runtime.model.content import Content
from sgc.runtime.simulation import Match, play_match

if TYPE_CHECKING:
    from multiprocessing.synchronize import Event

# A game's result, or what went wrong with it.
Outcome = Result | str
# A seed, and its game in each version of the content.
Played = tuple[int, list[Outcome]]


class Entry(NamedTuple):
    """One version of the content: its generated package, by file name, and how it is played."""

    package: Mapping[str, str]
    match: Match


# More than this, and Windows refuses to wait on them.
MOST_JOBS = 61
_BIGGEST_BATCH, _BATCHES_AHEAD = 8, 8


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


class _Table:
    def __init__(self, entries: Sequence[Entry], stopped: Callable[[], bool]) -> None:
        self._versions = [(import_package(package), match) for package, match in entries]
        self._stopped = stopped
        gc.set_threshold(20_000)

    def play(self, seeds: range) -> Generator[Played]:
        for seed in seeds:
            outcomes = []
            for content, match in self._versions:
                if self._stopped():
                    return
                outcomes.append(_game(content, match, seed))
                # A finished game is all cycles, and is cheapest to clear while it is in the cache.
                gc.collect(0)
            yield seed, outcomes


def _game(content: Content, match: Match, seed: int) -> Outcome:
    try:
        return play_match(content, match, seed)
    except Exception as error:
        # One broken game must not cost the designer the rest.
        return explain(error)


# A worker's own.
_table: _Table


def _start_worker(entries: Path, stop: Event) -> None:
    global _table
    # Ctrl-C reaches every process of the console, and it is the parent's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_die_with_parent, daemon=True).start()
    _table = _Table(pickle.loads(entries.read_bytes()), stop.is_set)


@contextmanager
def _shielding_children() -> Iterator[None]:
    """A process started meanwhile is deaf to Ctrl-C even before it can run any code of ours."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _workers(jobs: int, entries: Sequence[Entry]) -> Iterator[Executor]:
    with TemporaryDirectory(prefix="sgc-sim-", ignore_cleanup_errors=True) as folder:
        # Too big for the pipe to a new process, which would block for ever if that one died.
        file = Path(folder, "entries.pickle")
        file.write_bytes(pickle.dumps(entries))
        stop = multiprocessing.Event()
        pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(file, stop))
        try:
            with _shielding_children():
                # A worker starts only when there is a task for it.
                for _ in range(jobs):
                    pool.submit(int)
            yield pool
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play_batch(seeds: range) -> list[Played]:
    return list(_table.play(seeds))


def play_all(
    entries: Sequence[Entry], seeds: range, jobs: int, stopped: Callable[[], bool]
) -> Generator[Played]:
    """Once `stopped`, it ends early with no gaps. Raises `BrokenExecutor` if a worker is killed."""
    jobs = min(jobs, seeds.stop - seeds.start, MOST_JOBS)
    if jobs == 1:
        yield from _Table(entries, stopped).play(seeds)
        return
    pending: deque[Future[list[Played]]] = deque()
    first = seeds.start
    with _workers(jobs, entries) as pool:
        while (seeds or pending) and not stopped():
            while seeds and len(pending) < jobs * _BATCHES_AHEAD:
                # Small batches show progress at the start, and let the workers finish together.
                to_an_end = min(seeds.start - first, seeds.stop - seeds.start)
                size = max(min(to_an_end // (4 * jobs), _BIGGEST_BATCH // len(entries)), 1)
                pending.append(pool.submit(_play_batch, seeds[:size]))
                seeds = seeds[size:]
            # Windows does not deliver Ctrl-C during a wait.
            if wait([pending[0]], timeout=0.1).done:
                yield from pending.popleft().result()
