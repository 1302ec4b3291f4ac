"""Messages about .sg files. They are data, which the terminal, `--json` and the editor render."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

from sgc.compiler.source import Edit, Span, edited_lines


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


TITLES = {Severity.ERROR: "错误", Severity.WARNING: "警告", Severity.NOTE: "说明"}


@dataclass(frozen=True)
class Fix:
    title: str
    edits: tuple[Edit, ...]
    # Nothing else can have been meant, so `sgc check --fix` applies it unasked.
    certain: bool = False

    @property
    def lines(self) -> list[tuple[int, str]]:
        """What it writes, with the number that each line will have."""
        found: list[tuple[int, str]] = []
        added = 0
        for number, text in edited_lines(self.edits).items():
            old, new = self.edits[0].span.file.lines[number - 1], text.split("\n")
            found += [
                (n, one) for n, one in enumerate(new, number + added) if one != old and one.strip()
            ]
            added += len(new) - 1
        return found


@dataclass(frozen=True)
class Diagnostic:
    span: Span
    # One of `advice.codes.CODES`.
    code: str
    message: str
    hint: str
    severity: Severity = Severity.ERROR
    # The likeliest first.
    fixes: tuple[Fix, ...] = ()
    # Other places that it is about, each with what is there.
    related: tuple[tuple[Span, str], ...] = ()

    @property
    def is_error(self) -> bool:
        return self.severity is Severity.ERROR

    @property
    def certain_fix(self) -> Fix | None:
        return self.fixes[0] if self.fixes and self.fixes[0].certain else None

    @property
    def whole_hint(self) -> str:
        """The likeliest fix and the hint as one text, for a reader who sees nothing else."""
        lines = []
        for fix in self.fixes[:1]:
            lines += [fix.title + ("：" if fix.lines else "。")]
            lines += [text.strip() if len(fix.lines) == 1 else text for _, text in fix.lines]
        return "\n".join([*lines, self.hint] if self.hint else lines)

    def as_json(self) -> dict[str, object]:
        return {
            **_place(self.span),
            "severity": self.severity.value,
            "code": self.code,
            "message": self.message,
            "hint": self.whole_hint,
            "fixes": [
                {
                    "title": fix.title,
                    "certain": fix.certain,
                    "edits": [_place(edit.span) | {"text": edit.text} for edit in fix.edits],
                }
                for fix in self.fixes
            ],
            "related": [_place(span) | {"message": what} for span, what in self.related],
        }


def _place(span: Span) -> dict[str, object]:
    column, end = (span.file.saved_column(span.line, one) for one in (span.column, span.end))
    return {"file": span.file.path, "line": span.line, "column": column, "end_column": end}


def in_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    return sorted(diagnostics, key=lambda d: (d.span.file.path, d.span.line, d.span.column))


class Fault(Exception):
    """Abandons the line or clause at hand. `Report.catching` records it and goes on."""

    def __init__(
        self,
        span: Span,
        code: str,
        message: str,
        hint: str,
        related: tuple[tuple[Span, str], ...] = (),
    ) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic(span, code, message, hint, related=related)


class Report:
    def __init__(self) -> None:
        # A clause can be checked more than once, as under two timings, and is reported once.
        self._found: dict[Diagnostic, None] = {}
        self.error_count = 0

    def add(self, *diagnostics: Diagnostic) -> None:
        for diagnostic in diagnostics:
            self._found[diagnostic] = None
            self.error_count += diagnostic.is_error

    def error(self, span: Span, code: str, message: str, hint: str) -> None:
        self.add(Diagnostic(span, code, message, hint))

    def since(self, mark: int = 0) -> list[Diagnostic]:
        """In the order found. The length of one answer is the mark for the next."""
        return list(islice(self._found, mark, None))

    def withdraw(self, diagnostics: Iterable[Diagnostic]) -> None:
        for diagnostic in diagnostics:
            del self._found[diagnostic]
            self.error_count -= diagnostic.is_error

    @contextmanager
    def catching(self) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            self.add(fault.diagnostic)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return in_order(self._found)
