"""Finds .sg files and decodes them."""

import codecs
import re
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from sgc.compiler.diagnostics import Fault, SourceFile, Span

BUNDLED = Path(str(files("sgc.cards")))
# Chat programs leave these in pasted text, and nobody can see them to delete them.
_INVISIBLE = re.compile("[\u200b-\u200d\u2060\ufeff]")


def find(path: Path) -> Iterator[Path]:
    """The file itself, or the .sg files under a folder, in an order that no system changes."""
    if not path.is_dir():
        yield path
        return
    for found in sorted(path.rglob("*"), key=lambda one: one.parts):
        # Editors' lock files and hidden folders are not content.
        hidden = any(part.startswith((".", "~$")) for part in found.relative_to(path).parts)
        if found.suffix.lower() == ".sg" and not hidden and not found.is_dir():
            yield found


def load(path: Path) -> SourceFile:
    start = Span(SourceFile(str(path)), 1, 1, 1)
    try:
        text = _decode(path.read_bytes())
    except OSError as error:
        raise Fault(start, "unreadable", f"无法读取这个文件（{error.strerror}）。") from None
    if text is None or "\0" in text:
        hint = "请用记事本等文本编辑器把它另存为 UTF-8 编码。"
        raise Fault(start, "encoding", "这不是文本文件，或者它的编码无法识别。", hint)
    return SourceFile(str(path), tuple(re.split(r"\r\n|\r|\n", _INVISIBLE.sub("", text))))


def _decode(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    else:
        # Chinese text in GBK is all but never valid UTF-8, so the order settles it.
        encodings = ["utf-8"] if data.startswith(codecs.BOM_UTF8) else ["utf-8", "gb18030"]
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None
