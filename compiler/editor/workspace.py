"""The files that an editor has open, and the game that each belongs to."""

from pathlib import Path

from sgc.compiler.check.packs import read_file
from sgc.compiler.pipeline import Project
from sgc.compiler.read import files
from sgc.compiler.source import SourceFile
from sgc.compiler.syntax.definitions import ParsedFile, parse_file
from sgc.compiler.syntax.tree import PackDef

# How far above a file the top of its pack is looked for.
_MAX_CLIMB = 4


class Workspace:
    def __init__(self) -> None:
        # The folders that the editor has open.
        self.folders: list[Path] = []
        self._open: dict[Path, str] = {}
        # Each with the text, or the size and time, that it was parsed from.
        self._parsed: dict[tuple[Path, bool], tuple[object, ParsedFile]] = {}
        self._projects: dict[Path, Project] = {}

    def edit(self, path: Path, text: str | None) -> None:
        """None closes the file, after which it is read from disk."""
        if text is None:
            self._open.pop(path, None)
        else:
            self._open[path] = text
        self.refresh()

    def refresh(self) -> None:
        self._projects.clear()

    def locate(self, path: Path) -> tuple[Project, ParsedFile]:
        if path not in self._projects:
            # The file itself comes last, in case it has not been saved yet.
            self._projects[path] = Project([*self._roots(path), path], (), True, self._read)
        return self._projects[path], self._read(path, True)

    def _roots(self, path: Path) -> list[Path]:
        """What `sgc check` would be given: a `cards` folder, a pack, or the files beside it."""
        above = list(path.parents)[:_MAX_CLIMB]
        if cards := [folder for folder in above if folder.name == "cards"]:
            return cards[:1]
        for folder in above:
            beside = (self._read(one, True) for one in _sources_in(folder))
            if any(isinstance(d, PackDef) for parsed in beside for d in parsed.definitions):
                return [folder]
            if folder in self.folders:
                break
        is_inside = any(path.is_relative_to(folder) for folder in self.folders)
        return _sources_in(path.parent) if is_inside else []

    def _read(self, path: Path, with_tests: bool) -> ParsedFile:
        text = self._open.get(path)
        stamp = _stamp(path) if text is None else text
        known = self._parsed.get((path, with_tests))
        if known is None or known[0] != stamp:
            file = SourceFile(str(path), text or "")
            parsed = read_file(path, with_tests) if text is None else parse_file(file, with_tests)
            known = self._parsed[path, with_tests] = (stamp, parsed)
        return known[1]


def _sources_in(folder: Path) -> list[Path]:
    try:
        return sorted(
            one for one in folder.iterdir() if files.is_source(one.name) and one.is_file()
        )
    except OSError:
        return []


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
