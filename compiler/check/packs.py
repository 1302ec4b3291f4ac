"""Gathers the bundled packs and the user's files, in the order in which they stack."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sgc.compiler.diagnostics import Report
from sgc.compiler.read import files
from sgc.compiler.syntax.definitions import parse_file
from sgc.compiler.syntax.tree import Definition, PackDef, TestDef

# The pack of the user's files that lie in no folder with a 卡包 line.
CUSTOM = "custom"


class UnknownPack(Exception):
    def __init__(self, name: str, known: Iterable[str]) -> None:
        super().__init__(f"没有叫“{name}”的卡包。现有的卡包：{'、'.join(known)}。")


@dataclass
class Pack:
    name: str
    definitions: list[Definition] = field(default_factory=list)
    description: str = ""


def gather(
    paths: Sequence[Path], without: Sequence[str], with_tests: bool, report: Report
) -> list[Pack]:
    """Later packs lie on top."""
    own = _read(paths, with_tests, report)
    packs: dict[str, Pack] = {}
    for folder in sorted(p for p in files.BUNDLED.iterdir() if any(p.glob("*.sg"))):
        if folder.name in own or folder.name in without:
            packs[folder.name] = Pack(folder.name)
        else:
            packs |= _read([folder], with_tests and not paths, report)
    # A copy of a bundled pack takes its place in the stack; loose files go on top.
    packs |= dict(sorted(own.items(), key=lambda item: item[0] == CUSTOM))
    for name in without:
        if name not in packs:
            raise UnknownPack(name, packs)
    return [pack for pack in packs.values() if pack.name not in without]


def _read(paths: Sequence[Path], with_tests: bool, report: Report) -> dict[str, Pack]:
    found: dict[Path, tuple[Path, Path]] = {}
    for root in paths:
        for path in files.find(root):
            found.setdefault(path.resolve(), (path, root if root.is_dir() else root.parent))

    parsed: list[tuple[Path, Path, list[Definition]]] = []
    for path, root in found.values():
        with report.catching():
            parsed.append((path, root, parse_file(files.load(path), report, with_tests)))

    folders = _pack_folders(parsed, report)
    packs: dict[str, Pack] = {}
    for path, root, definitions in parsed:
        home = next((folder for folder in path.parents if folder in folders), None)
        name = CUSTOM if home is None else folders[home]
        inner = path.relative_to(home or root).as_posix()
        for definition in definitions:
            definition.span.file.name = inner if home is None else f"{name}/{inner}"
            definition.span.file.pack = name
        pack = packs.setdefault(name, Pack(name))
        for one in definitions:
            if isinstance(one, PackDef):
                pack.description += one.description or ""
            else:
                pack.definitions.append(one)
    return packs


def _pack_folders(
    parsed: list[tuple[Path, Path, list[Definition]]], report: Report
) -> dict[Path, str]:
    """A 卡包 line claims the folder that its file lies in."""
    folders: dict[Path, str] = {}
    for path, _, definitions in parsed:
        for pack in definitions:
            if (
                isinstance(pack, PackDef)
                and folders.setdefault(path.parent, pack.name) != pack.name
            ):
                message = f"这个文件夹已经是卡包“{folders[path.parent]}”了。"
                report.error(pack.span, "duplicate", message, "每个卡包放在各自的文件夹里。")
    return folders


def tests_of(packs: list[Pack]) -> list[TestDef]:
    return [one for pack in packs for one in pack.definitions if isinstance(one, TestDef)]
