"""Writes a drafted test beside the designer's files, once it has passed as `sgc test` runs it."""

import os
import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from sgc.compiler.apps.sandbox.drafting import Draft, NoTest
from sgc.compiler.apps.setup import Setup
from sgc.compiler.backends.python.loader import load, run
from sgc.compiler.check.packs import BadSetup, read_file
from sgc.compiler.source import SourceFile
from sgc.compiler.syntax import files
from sgc.compiler.syntax.definitions import ParsedFile, parse_file

_LONGEST_NAME = 40


def block(name: str, draft: Draft) -> str:
    """Raises `NoTest`."""
    name = " ".join(name.split())
    if (
        not name
        or len(name) > _LONGEST_NAME
        or "#" in name
        or "＃" in name
        or not name.isprintable()
    ):
        raise NoTest(f"请给测试起个名字：最多 {_LONGEST_NAME} 个字，不能有“#”。")
    body = [*(f"# {note}" for note in draft.notes), *draft.lines]
    return "".join([f"测试 {name}\n", *(f"  {line}\n" for line in body)])


def new_path(name: str, roots: Sequence[Path], folder: Path) -> Path:
    """In the last of the designer's packs, which sees all the others."""
    if roots:
        folder = roots[-1] if roots[-1].is_dir() else roots[-1].parent
    stem = "测试-" + re.sub(r"\W+", "-", name).strip("-")
    paths = (folder / f"{stem}{f'-{n}' * (n > 1)}.sg" for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def verify(text: str, path: Path, roots: Sequence[Path], setup: Setup) -> None:
    """With the files as they are now, but without their own tests. Raises `NoTest`."""

    def read(file: Path, with_tests: bool) -> ParsedFile:
        if file == path:
            return parse_file(SourceFile(str(path), text), True)
        return read_file(file, False)

    try:
        compilation = setup.open([*roots, path], True, read).compile()
    except BadSetup as error:
        raise NoTest(str(error)) from None
    if compilation.program is None:
        mistake = next(one for one in compilation.diagnostics if one.is_error)
        where = "写出的测试" if mistake.span.file.path == str(path) else mistake.span.file.name
        raise NoTest(f"没有保存，因为{where}的第 {mistake.span.line} 行有错误：{mistake.message}")
    [test] = compilation.scenarios
    if failure := run(load(compilation.program), test).failure:
        raise NoTest(
            "没有保存，因为按现在的文件，这个测试通不过。若是改过文件，请先换用新版本，再重新录。\n"
            + failure.partition("\n局面：")[0]
        )


def write(text: str, path: Path) -> None:
    """Raises `NoTest`."""
    try:
        path.touch(exist_ok=False)
        try:
            files.save(path, text.encode())
        except OSError:
            path.unlink()
            raise
    except OSError as error:
        raise NoTest(f"无法写入 {path}：{files.reason(error)}。") from None
