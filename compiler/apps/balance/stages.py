"""Plays one stage of a run after another, each until it has enough, or until Ctrl-C."""

import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing, contextmanager

from sgc.compiler.apps.balance.progress import Progress
from sgc.compiler.apps.balance.running import Entry, Played, play_all

# In seeds. Looking costs nothing in validity, only a little time.
_FIRST_LOOK, _BETWEEN_LOOKS = 40, 10


class Stages:
    def __init__(self, seed: int, jobs: int, progress: Progress) -> None:
        # The first that no stage has used.
        self.seed = seed
        self.jobs, self.progress = jobs, progress
        # Of all versions together.
        self.games = 0
        # By Ctrl-C, and by a worker's being killed.
        self.interrupted = self.broken = False

    @property
    def is_cut_short(self) -> bool:
        return self.interrupted or self.broken

    def skip_to_a_pair(self) -> None:
        self.seed += self.seed % 2

    def play(
        self,
        label: str,
        entries: Sequence[Entry],
        seeds: range,
        wanted: Callable[[], int] | None = None,
        later: int = 0,
    ) -> Iterator[Played]:
        """`wanted` guesses how many more of the seeds are needed, and 0 ends the stage.

        It is asked only after whole pairs, and at seeds that no number of jobs changes.
        `later` is how many games the stages after this one are expected to take.
        """
        if self.is_cut_short or not seeds:
            return
        most, each = len(seeds), len(entries)
        end, look = min(most, wanted() or _FIRST_LOOK) if wanted else most, _FIRST_LOOK
        try:
            with closing(play_all(entries, seeds, self.jobs, lambda: self.interrupted)) as games:
                for done, (seed, outcomes) in enumerate(games, 1):
                    self.seed = max(self.seed, seed + 1)
                    self.games += each
                    yield seed, outcomes
                    if wanted and done >= look and seed % 2:
                        if not (more := wanted()):
                            return
                        end = min(done + more, most)
                        look = done + max(min(more, done) // 4, _BETWEEN_LOOKS)
                    left = max(end - done, 0)
                    self.progress.advance(label, each, done * each, left * each, later)
        except BrokenExecutor:
            # The games played before a worker was killed still count.
            self.broken = True

    @contextmanager
    def running(self) -> Iterator[None]:
        """One Ctrl-C is only noted, so that no game is half counted. A second acts as usual."""

        def note(*_: object) -> None:
            self.interrupted = True
            signal.signal(signal.SIGINT, usual)

        usual = signal.signal(signal.SIGINT, note)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, usual)
            self.progress.say("")
