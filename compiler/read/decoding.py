"""Tells a file's encoding by which one makes it speak the language."""

import codecs
import re

from sgc.compiler.diagnostics import Fault
from sgc.compiler.source import SourceFile, Span

_MARKED = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNMARKED = ("utf-8", "gb18030", "cp950", "utf-16-le", "utf-16-be")
# Every file that defines anything has one of these, and no wrong decoding makes one by chance.
_KEYWORD = re.compile(
    "武[将將器]|[势勢]力|技能|效果|[锦錦]囊|基本牌|防具|坐[骑騎]|[宝寶]物|事件|特[征徵]|牌堆"
    "|地[图圖]|规则|規則|卡包|测试|測試"
)
_DOCUMENTS = (b"PK\x03\x04", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"%PDF")
_RESAVE = "用记事本打开它，选“另存为”，把编码设为 UTF-8。"
_RETYPE = "删掉乱码，重新输入，再把文件另存为 UTF-8 编码。"


def decode(path: str, data: bytes) -> SourceFile:
    start = Span(SourceFile(path), 1, 1, 1)
    if data.startswith(_DOCUMENTS):
        hint = "把里面的文字复制到记事本里，再存成 .sg 文件。"
        raise Fault(start, "encoding", "这是 Word、PDF 之类的文档，不是纯文本。", hint)
    encodings = [name for mark, name in _MARKED if data.startswith(mark)][:1] or _fitting(data)
    if len(encodings) > 1:
        message = "这个文件里混有不止一种编码，分不清该按哪一种读。"
        raise Fault(_first_bad(path, data, encodings[0]), "encoding", message, _RETYPE)
    if not encodings:
        raise Fault(start, "encoding", "这不是文本文件，或者看不出它是哪种编码。", _RESAVE)
    try:
        text = data.decode(encodings[0])
    except UnicodeDecodeError:
        message = "这里有乱码：文件损坏了，或者混进了另一种编码的文字。"
        raise Fault(_first_bad(path, data, encodings[0]), "encoding", message, _RETYPE) from None
    if "\0" in text:
        raise Fault(start, "encoding", "这不是文本文件：里面有空字节。", _RESAVE)
    return SourceFile(path, text, encodings[0])


def _fitting(data: bytes) -> list[str]:
    if b"\0" not in data and _decodes(data, "utf-8"):
        return ["utf-8"]
    found = [name for name in _UNMARKED if _KEYWORD.search(data.decode(name, "replace"))]
    # A file of nothing but comments means the same in any encoding.
    idle = all(line.strip()[:1] in (b"", b"#") for line in data.splitlines())
    return found or (["gb18030"] if idle and _decodes(data, "gb18030") else [])


def _decodes(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def _first_bad(path: str, data: bytes, encoding: str) -> Span:
    file = SourceFile(path, data.decode(encoding, "replace"))
    line, column = file.place(max(file.text.find("\ufffd"), 0))
    return Span(file, line, column, column + 1)
