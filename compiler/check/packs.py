"""Gathers the bundled packs and the user's files, in the order in which they stack."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sgc.compiler.diagnostics import Fault, Report
from sgc.compiler.syntax import files
from sgc.compiler.syntax.definitions import ParsedFile, parse_file
from sgc.compiler.syntax.folding import name_key
from sgc.compiler.syntax.memory import memory
from sgc.compiler.syntax.tree import Definition, PackDef, TestDef

# The pack of the user's files that lie in no folder with a 卡包 line.
CUSTOM = "custom"
# Takes a path, and whether its tests are wanted. An editor has its own, for unsaved text.
Reader = Callable[[Path, bool], ParsedFile]


# The file in which a bundled pack keeps its modes, which --without leaves in place.
_MODES = "modes.sg"


class BadSetup(Exception):
    """The command line names what is not there. The message is for the designer."""


class UnknownPack(BadSetup):
    def __init__(self, name: str, known: Iterable[str]) -> None:
        super().__init__(f"没有叫“{name}”的卡包。现有的卡包：{'、'.join(known)}。")


@dataclass
class Pack:
    name: str
    files: list[ParsedFile] = field(default_factory=list)
    # The user named it, as opposed to its lying under what they named.
    is_own: bool = True
    # It has the name of a bundled pack, of which it may be a copy.
    is_bundled: bool = False
    # It was named by --without, and has nothing left but its modes.
    is_dropped: bool = False

    @property
    def is_for_modes(self) -> bool:
        return any(one.is_for_modes for one in self.headers)

    def answers_to(self, name: str) -> bool:
        return name_key(name) in (name_key(self.name), name_key(self.title))

    @property
    def definitions(self) -> list[Definition]:
        return [one for parsed in self.files for one in parsed.definitions]

    @property
    def headers(self) -> list[PackDef]:
        return [one for one in self.definitions if isinstance(one, PackDef)]

    @property
    def title(self) -> str:
        given = [one.title for one in self.headers if one.title]
        return given[-1] if given else "自制" if self.name == CUSTOM else self.name

    @property
    def description(self) -> str:
        return "".join(word.text for one in self.headers for word in one.description)


def read_file(path: Path, with_tests: bool) -> ParsedFile:
    try:
        return parse_file(files.load(path), with_tests)
    except Fault as fault:
        return ParsedFile(fault.diagnostic.span.file, [fault.diagnostic])


def gather(
    paths: Sequence[Path],
    without: Sequence[str],
    with_tests: bool,
    report: Report,
    read: Reader = read_file,
) -> list[Pack]:
    """Those of every game. Later packs lie on top."""
    own = _read(paths, with_tests, report, read)
    with memory().keeping():
        packs = _bundled(own, without, with_tests, not paths, report, read)
    # A copy of a bundled pack takes its place in the stack; loose files go on top.
    bundled = set(packs)
    for name in sorted(own, key=lambda name: name == CUSTOM):
        packs[name] = packs.get(name, Pack(name)) if name in without else own[name]
    for name in without:
        if name not in packs:
            raise UnknownPack(name, packs)
    return [
        replace(pack, is_bundled=name in bundled, is_dropped=name in without)
        for name, pack in packs.items()
    ]


def _bundled(
    own: Container[str],
    without: Sequence[str],
    with_tests: bool,
    are_own: bool,
    report: Report,
    read: Reader,
) -> dict[str, Pack]:
    """With no paths given, they `are_own`. One that the designer has a copy of is left empty."""
    packs: dict[str, Pack] = {}
    for folder in sorted(p for p in files.BUNDLED.iterdir() if any(p.glob("*.sg"))):
        if folder.name in without and (folder / _MODES).exists():
            packs |= _read([folder / "pack.sg", folder / _MODES], False, report, read)
            packs[folder.name].is_own = False
        elif folder.name in own or folder.name in without:
            packs[folder.name] = Pack(folder.name)
        else:
            found = _read([folder], with_tests and are_own, report, read)
            packs |= {name: replace(pack, is_own=are_own) for name, pack in found.items()}
    return packs


def _read(paths: Sequence[Path], with_tests: bool, report: Report, read: Reader) -> dict[str, Pack]:
    found: dict[Path, tuple[Path, Path]] = {}
    for root in paths:
        for path in files.find(root):
            found.setdefault(files.identity(path), (path, root if root.is_dir() else root.parent))
    parsed = {path: read(path, with_tests) for path, _ in found.values()}

    folders = _pack_folders(parsed, report)
    packs: dict[str, Pack] = {}
    for path, root in found.values():
        home = next((folder for folder in path.parents if folder in folders), None)
        name = CUSTOM if home is None else folders[home]
        inner = path.relative_to(home or root).as_posix()
        file = parsed[path].file
        file.name, file.pack = inner if home is None else f"{name}/{inner}", name
        packs.setdefault(name, Pack(name)).files.append(parsed[path])
    return packs


def _pack_folders(parsed: dict[Path, ParsedFile], report: Report) -> dict[Path, str]:
    """A 卡包 line claims the folder that its file lies in."""
    folders: dict[Path, str] = {}
    for path, one in parsed.items():
        for pack in one.definitions:
            if (
                isinstance(pack, PackDef)
                and folders.setdefault(path.parent, pack.name) != pack.name
            ):
                message = f"这个文件夹已经是卡包“{folders[path.parent]}”了。"
                report.error(pack.span, "duplicate", message, "每个卡包放在各自的文件夹里。")
    return folders


def tests_of(packs: list[Pack]) -> list[TestDef]:
    return [one for pack in packs for one in pack.definitions if isinstance(one, TestDef)]
