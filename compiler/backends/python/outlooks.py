"""The module that holds the bots' outlooks, out of the way of the classes that refer to them."""

from typing import Any

from sgc.compiler.analysis.gauges import Gauge
from sgc.compiler.backends.python.expressions import Speller, call, constant, unique
from sgc.compiler.backends.python.layout import Code, Level, bracketed
from sgc.compiler.backends.python.writer import Writer

MODULE = "outlooks"


class OutlookTable:
    """An outlook contains those of the questions after it, so each is spelt out only once."""

    def __init__(self, heading: str) -> None:
        self.out = Writer()
        self.out.line(f"# {heading}")
        self.out.docstring("For bots: who stands to gain or lose what by each ability and answer.")
        self.out.line("from sgc.runtime import script as rt")
        self._names: dict[tuple[Any, ...] | Gauge, str] = {}
        self._taken: set[str] = set()
        self._owner = ""

    def begin(self, owner: str) -> None:
        """What follows is named after that class."""
        self._owner, self._names = f"of_{owner}", {}

    def name(self, data: tuple[Any, ...]) -> str:
        """Of an outlook, or of one for each answer."""
        return f"{MODULE}.{self._define(data)}"

    def _define(self, data: tuple[Any, ...]) -> str:
        if data not in self._names:
            self._names[data] = self._write(self._spell(data))
        return self._names[data]

    def _write(self, code: Code) -> str:
        name = unique(self._owner, self._taken)
        self.out.code(f"{name} = ", code)
        return name

    def _gauge(self, gauge: Gauge) -> str:
        if gauge not in self._names:
            spell = Speller({})
            head = f"lambda {', '.join(map(spell.bind, gauge.needs))}: "
            facts = tuple(one.hint for one in gauge.needs), gauge.guess, gauge.doubt
            read = spell(gauge.term).around(head, level=Level.LAMBDA)
            self._names[gauge] = self._write(call("rt.Gauge", read, *map(constant, facts)))
        return self._names[gauge]

    def _spell(self, data: tuple[Any, ...]) -> Code:
        items = []
        for index, item in enumerate(data):
            if index and (rest := self._names.get(data[index:])):
                items.append(Code(f"*{rest}"))
                break
            if item and isinstance(item[0], str | Gauge):
                who, good, amount, detail = item
                party = self._gauge(who) if isinstance(who, Gauge) else repr(who)
                inner = repr(detail) if isinstance(detail, str) else self._spell(detail).flat
                items.append(Code(f"({party}, {good!r}, {amount!r}, {inner})"))
            else:
                items.append(Code(self._define(item) if item else "()"))
        return bracketed("(", items, ")") if len(items) > 1 else items[0].around("(", ",)")
