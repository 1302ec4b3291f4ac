"""Searches for the closest lines that the grammar can read.

Each step makes one proposed change where the line fails, and is kept if the line then gets further.
The effort is counted in tries and stacks, not in time, so advice is the same on any machine.
"""

import heapq
from collections.abc import Sequence
from typing import NamedTuple

from sgc.compiler.advice.proposals import Change, Names, leads_on, propose
from sgc.compiler.syntax.folding import fold, widen
from sgc.compiler.syntax.lexer import Search
from sgc.compiler.syntax.outline import comment_start
from sgc.compiler.syntax.spacing import Squeezed, squeeze

MAX_STEPS = 12
MAX_TRIES_A_STEP = 24
MAX_EFFORT = 8_000
# A repair has only to be read somehow, and its meaning is checked later by a full search.
_WIDTH = 48
_MOST_ENDINGS = 3
MAX_LENGTH = 300
# Repairs that cost this much more than the cheapest are no rivals to it.
MARGIN = 0.45
# With more guessing than this, almost any line can be made into some other that reads.
_MOST_GUESSED = 2.0
_MOST_GUESSED_TOGETHER = 1.7
# What each character still unread counts for, against the cost of the changes made.
_UNREAD = 0.12


class Repair(NamedTuple):
    cost: float
    text: str
    sure: bool
    # The part of the cost that went on blind changes.
    guessed: float = 0
    # The kinds of `meaning` that it adds to the line.
    guesses: tuple[str, ...] = ()


class _Attempt:
    def __init__(self, repair: Repair, start: str, pieces: Sequence[str]) -> None:
        self.repair = repair
        folded = fold(repair.text)
        self.squeezed: Squeezed = squeeze(folded[: comment_start(folded)])
        self.search = Search(self.squeezed.text, start, pieces, _WIDTH)
        self.reads = not self.squeezed.text or self.search.run()
        self.unread = 0 if self.reads else len(self.squeezed.text) - self.search.farthest


def repairs(text: str, start: str, pieces: Sequence[str], names: Names) -> list[Repair]:
    """`text` is as typed, and what is not changed stays so. The cheapest come first."""
    if len(text) > MAX_LENGTH:
        return []
    first = _Attempt(Repair(0, text, sure=True), start, pieces)
    most = 1.3 + 0.07 * len(text)
    found: list[Repair] = []
    seen, effort = {text}, 0
    queue = [(0.0, 0, first)] if not first.reads else []
    for step in range(MAX_STEPS):
        queue = [one for one in queue if one[2].repair.cost + 0.25 <= most]
        # A line that is half typed can be finished in any number of ways.
        if not first.unread and step == _MOST_ENDINGS:
            break
        if not queue or effort > MAX_EFFORT:
            break
        heapq.heapify(queue)
        attempt = heapq.heappop(queue)[2]
        old, tries = attempt.repair, 0
        for change in sorted(set(propose(attempt.search, names))):
            cost = old.cost + change.cost
            if cost > most or tries == MAX_TRIES_A_STEP or effort > MAX_EFFORT:
                break
            begin, end = attempt.squeezed.origin(change.start, change.end)
            rest = old.text[end:].lstrip() if change.text.endswith((":", ",")) else old.text[end:]
            changed = old.text[:begin] + widen(change.text) + rest
            guessed = old.guessed + change.cost * change.blind
            is_first = not old.guessed
            if changed in seen or (
                change.blind and guessed > (_MOST_GUESSED if is_first else _MOST_GUESSED_TOGETHER)
            ):
                continue
            # A line that lacks something is completed only if all else in it is beyond doubt.
            if (change.guesses and not old.sure) or (old.guesses and not change.sure):
                continue
            # What an earlier change wrote must not be dropped, or any word could be got rid of.
            if change.blind and not change.text and old.cost:
                continue
            effort -= attempt.search.effort
            is_hopeless = change.blind and not leads_on(attempt.search, change)
            effort += attempt.search.effort
            if is_hopeless:
                continue
            seen.add(changed)
            tries += 1
            sure, guesses = old.sure and change.sure, old.guesses + change.guesses
            new = _Attempt(Repair(cost, changed, sure, guessed, guesses), start, pieces)
            effort += new.search.effort
            if new.reads:
                found.append(new.repair)
                most = min(most, cost + MARGIN)
            elif _got_past(attempt, change, new):
                heapq.heappush(queue, (cost + _UNREAD * new.unread, len(seen), new))
    return sorted(found)


def _got_past(old: _Attempt, change: Change, new: _Attempt) -> bool:
    """A known habit need only do no harm, since two can stand side by side. A guess has to help."""
    left = min(old.unread, len(old.squeezed.text) - change.end)
    if not change.blind:
        return new.unread <= old.unread
    return new.unread < left or (bool(change.text) and new.unread == left == 0)
