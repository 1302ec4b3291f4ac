"""A generalised LR(0) parser's states and stacks, each made when it is first reached.

Nothing is built in advance, so the grammar's size costs nothing at start-up. Where the grammar
allows several moves all are made, and equal stacks are one object, which remembers its moves.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, reduce
from operator import or_

from sgc import grammar
from sgc.grammar.rules import Rule

END = "$END"
# An editor that has met this many stacks starts afresh.
_MOST_KEPT = 300_000
# An empty rule may come before any other, but not for ever.
_MOST_EMPTY = 2
# A bit that is no symbol's, so that a stack that nothing can follow still shows as reduced.
_REDUCED = 1

# A rule's number, and how many of its symbols have been read.
Item = tuple[int, int]
# The stack after a word, and the rules that were finished before it.
Move = tuple["Stack", tuple[Rule, ...]]


class Automaton:
    """Sets of symbols are the bits of an int."""

    def __init__(self) -> None:
        starts = [Rule(f"${s}", (s, END), "", (), False, False, 0) for s in grammar.START_RULES]
        self.rules = [*starts, *grammar.load().rules]
        self.beginning_with: dict[str, list[int]] = defaultdict(list)
        self.empty = [rule for rule in self.rules if not rule.symbols]
        symbols = {symbol: None for rule in self.rules for symbol in (rule.origin, *rule.symbols)}
        self.bits = {symbol: 2 << index for index, symbol in enumerate(symbols)}
        self._firsts: dict[str, set[str]] = defaultdict(set)
        for number, rule in enumerate(self.rules):
            self._firsts[rule.origin].update(rule.symbols[:1])
            if rule.symbols:
                self.beginning_with[rule.symbols[0]].append(number)
        self.terminals = [symbol for symbol in symbols if symbol not in self._firsts]
        self._corners: dict[str, int] = {}
        self._states: dict[frozenset[Item], State] = {}
        self._roots: dict[str, Stack] = {}
        self.stack_count = 0

    def start(self, rule: str) -> Stack:
        if self.stack_count > _MOST_KEPT:
            self._roots, self.stack_count = {}, 0
        if rule not in self._roots:
            first = self.state(frozenset([(grammar.START_RULES.index(rule), 0)]))
            self._roots[rule] = Stack(first, None, 0)
        return self._roots[rule]

    def state(self, items: frozenset[Item]) -> State:
        if items not in self._states:
            self._states[items] = State(self, items)
        return self._states[items]

    def allowed(self, stacks: Iterable[Stack]) -> int:
        return reduce(or_, (one.next or one.reduce() for one in stacks), 0)

    def expected(self, stacks: Iterable[Stack]) -> list[str]:
        """The terminals that can come next on any of them."""
        allowed = self.allowed(stacks)
        return sorted(one for one in self.terminals if allowed & self.bits[one])

    def corners(self, symbol: str) -> int:
        """The symbols with which it can begin, and itself."""
        if symbol not in self._corners:
            found, todo = {symbol}, [symbol]
            while todo:
                todo += (new := self._firsts.get(todo.pop(), set()) - found)
                found |= new
            self._corners[symbol] = sum(self.bits[one] for one in found)
        return self._corners[symbol]


automaton = cache(Automaton)


class State:
    __slots__ = ("_after", "_waiting", "finished", "machine", "next")

    def __init__(self, machine: Automaton, items: frozenset[Item]) -> None:
        self.machine = machine
        self.finished: list[Rule] = []
        self._waiting: dict[str, list[Item]] = {}
        for number, read in sorted(items):
            rule = machine.rules[number]
            if read == len(rule.symbols):
                self.finished.append(rule)
            else:
                self._waiting.setdefault(rule.symbols[read], []).append((number, read + 1))
        self.next = reduce(or_, map(machine.corners, self._waiting), 0)
        self.finished += [one for one in machine.empty if self.next & machine.bits[one.origin]]
        self._after: dict[str, State] = {}

    def after(self, symbol: str) -> State:
        if symbol not in self._after:
            machine = self.machine
            begun = [
                (number, 1)
                for number in machine.beginning_with.get(symbol, ())
                if self.next & machine.bits[machine.rules[number].origin]
            ]
            self._after[symbol] = machine.state(frozenset(begun + self._waiting.get(symbol, [])))
        return self._after[symbol]


class Stack:
    __slots__ = ("_above", "_below", "_empties", "_moves", "_reduced", "_state", "depth", "next")

    def __init__(self, state: State, below: Stack | None, empties: int) -> None:
        self._state = state
        self._below = below or self
        self._empties = empties
        self.depth: int = below.depth + (not empties) if below else 0
        self._above: dict[State, Stack] = {}
        self._moves: dict[str, list[Move]] = {}
        self._reduced: list[tuple[Stack, Rule]] = []
        # The symbols that can come next, now or after finishing some rules. 0 until `reduce`.
        self.next = 0
        state.machine.stack_count += 1

    def _push(self, symbol: str, is_empty: bool = False) -> Stack:
        state = self._state.after(symbol)
        if state not in self._above:
            self._above[state] = Stack(state, self, self._empties + 1 if is_empty else 0)
        return self._above[state]

    def reduce(self) -> int:
        """Finishes every rule that can be, and returns `next`."""
        found = self.next = self._state.next | _REDUCED
        for rule in self._state.finished:
            below = self
            for _ in rule.symbols:
                below = below._below
            if rule.symbols or self._empties < _MOST_EMPTY:
                reduced = below._push(rule.origin, not rule.symbols)
                self._reduced.append((reduced, rule))
                found |= reduced.next or reduced.reduce()
        self.next = found
        return found

    def moves(self, terminal: str) -> list[Move]:
        """Every way to read one more word, which the stack allows."""
        if terminal not in self._moves:
            bit = self._state.machine.bits[terminal]
            found = self._moves[terminal] = []
            if self._state.next & bit:
                found.append((self._push(terminal), ()))
            for reduced, rule in self._reduced:
                if reduced.next & bit:
                    found += [(after, (rule, *rules)) for after, rules in reduced.moves(terminal)]
        return self._moves[terminal]
