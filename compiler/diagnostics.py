"""Messages about .sg files. They are data, which the terminal and `--json` both render."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum
from unicodedata import east_asian_width


@dataclass(eq=False)
class SourceFile:
    # As the user would find it, for messages.
    path: str
    lines: tuple[str, ...] = ()
    # Relative to its pack, so that a build does not depend on where the files lie.
    name: str = ""
    pack: str = ""


@dataclass(frozen=True)
class Span:
    """Part of one line. Lines and columns count from 1, and `end` is the column after it."""

    file: SourceFile
    line: int
    column: int
    end: int

    @property
    def text(self) -> str:
        return self.file.lines[self.line - 1][self.column - 1 : self.end - 1]

    def __str__(self) -> str:
        return f"{self.file.path}:{self.line}:{self.column}"


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


_TITLES = {Severity.ERROR: "错误", Severity.WARNING: "警告", Severity.NOTE: "说明"}


@dataclass(frozen=True)
class Diagnostic:
    span: Span
    code: str
    message: str
    hint: str | None = None
    severity: Severity = Severity.ERROR

    def as_json(self) -> dict[str, object]:
        return {
            "file": self.span.file.path,
            "line": self.span.line,
            "column": self.span.column,
            "severity": self.severity.value,
            "code": self.code,
            "message": self.message,
            "hint": self.hint,
        }

    def __str__(self) -> str:
        span = self.span
        parts = [f"{span}: {_TITLES[self.severity]}：{self.message}"]
        if span.line <= len(span.file.lines) and self.severity is not Severity.NOTE:
            line = "".join(c if c.isprintable() else " " for c in span.file.lines[span.line - 1])
            start, marked = line[: span.column - 1], line[span.column - 1 : span.end - 1]
            parts += [f"    {line}", f"    {' ' * _width(start)}{'^' * max(_width(marked), 1)}"]
        if self.hint:
            parts.append(f"  提示：{self.hint}")
        return "\n".join(parts)


def _width(text: str) -> int:
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in text)


class Fault(Exception):
    """Abandons the line or ability at hand. `Report.catching` records it and goes on."""

    def __init__(self, span: Span, code: str, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic(span, code, message, hint)


class Report:
    def __init__(self) -> None:
        self._found: list[Diagnostic] = []

    def add(self, diagnostic: Diagnostic) -> None:
        if diagnostic not in self._found:
            self._found.append(diagnostic)

    def error(self, span: Span, code: str, message: str, hint: str | None = None) -> None:
        self.add(Diagnostic(span, code, message, hint))

    @contextmanager
    def catching(self) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            self.add(fault.diagnostic)

    @property
    def error_count(self) -> int:
        return sum(one.severity is Severity.ERROR for one in self._found)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return sorted(self._found, key=lambda d: (d.span.file.path, d.span.line, d.span.column))


def did_you_mean(name: str, known: Iterable[str], brackets: str = "“”") -> str | None:
    close = get_close_matches(name, sorted(known), n=3, cutoff=0.5)
    names = "或".join(f"{brackets[0]}{one}{brackets[1]}" for one in close)
    return f"是不是想写{names}？" if close else None
