"""A saved game's content: the files as they are now, or the copies that the save keeps."""

import re
from dataclasses import replace
from pathlib import Path

from sgc.compiler.apps.playing.building import Built, CannotPlay, build
from sgc.compiler.apps.playing.saves import Save
from sgc.compiler.check.packs import read_file
from sgc.compiler.source import SourceFile
from sgc.compiler.syntax.definitions import ParsedFile, parse_file


def adopt(built: Built, save: Save) -> None:
    """Makes it the save's content. The bundled packs come with sgc, and are not copied."""
    files = [parsed.file for parsed in built.project.own_files if save.paths]
    save.fingerprint = built.fingerprint
    save.sources = [{"pack": one.pack, "name": one.name, "text": one.text} for one in files]


def kept_build(save: Save, path: Path) -> Built | None:
    """Compiled from memory, as if the save were a folder with a folder for each pack."""
    packs = list(dict.fromkeys(source["pack"] for source in save.sources))
    texts = {
        path / str(packs.index(one["pack"])) / f"{n}-{_last_part(one['name'])}": one["text"]
        for n, one in enumerate(save.sources, 1)
    }

    def read(file: Path, with_tests: bool) -> ParsedFile:
        if file not in texts:
            return read_file(file, with_tests)
        return parse_file(SourceFile(file.name, texts[file]), with_tests)

    try:
        kept = build(list(texts), save.setup, read) if texts else None
    except CannotPlay:
        return None
    return kept and replace(kept, roots=save.roots(path))


def _last_part(name: str) -> str:
    """Only for messages, so whatever could be more than a name is left out."""
    return re.sub(r"[^\w.]", "", name.rpartition("/")[2])[-40:]
